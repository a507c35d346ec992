//! A map's orientation: where it puts cells and objects.

use glam::{DMat2, DVec2, UVec2, dvec2};

use super::context::Context;
use super::document::Node;
use crate::import::fault::Fault;
use crate::scene::{Lattice, RenderOrder, Stagger};

/// From the coordinates that a file gives its objects to art pixels as drawn.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub(super) origin: DVec2,
    pub(super) axes: DMat2,
    pub(super) hexagonal: bool,
}

impl Space {
    pub(super) const FLAT: Self = Self { origin: DVec2::ZERO, axes: DMat2::IDENTITY, hexagonal: false };

    /// Objects count along the grid's lines, where a cell's side is the cell's height.
    pub(super) fn isometric(cell: DVec2, origin: DVec2) -> Self {
        let across = cell.x / cell.y / 2.0;
        Self { origin, axes: DMat2::from_cols(dvec2(across, 0.5), dvec2(-across, 0.5)), ..Self::FLAT }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Orthogonal,
    Oblique,
    Isometric,
    Staggered,
    Hexagonal,
}

pub(super) struct Layout {
    /// In cells.
    pub(super) size: UVec2,
    pub(super) lattice: Lattice,
    pub(super) order: RenderOrder,
    pub(super) space: Space,
    /// That of tile objects whose tileset names none.
    pub(super) alignment: DVec2,
}

impl Layout {
    pub(super) fn read(context: &mut Context, map: Node) -> Result<Self, Fault> {
        let orientations = [
            ("orthogonal", Orientation::Orthogonal),
            ("oblique", Orientation::Oblique),
            ("isometric", Orientation::Isometric),
            ("staggered", Orientation::Staggered),
            ("hexagonal", Orientation::Hexagonal),
        ];
        let orientation = map.choice("orientation", &orientations)?.ok_or_else(|| map.lacks("orientation"))?;
        let size = UVec2::new(map.required_count("width")?, map.required_count("height")?);
        let tile = map.tile_size()?;
        let plain = Self {
            size,
            lattice: Lattice::orthogonal(tile),
            order: RenderOrder::default(),
            space: Space::FLAT,
            alignment: DVec2::Y,
        };
        let DVec2 { x: width, y: height } = tile.as_dvec2();

        Ok(match orientation {
            Orientation::Orthogonal => Self { order: order(context, map), ..plain },
            Orientation::Oblique => {
                let skew = map.vector(["skewx", "skewy"], 0.0)?.trunc();
                let lattice = Lattice::oblique(tile, skew).ok_or_else(|| map.fault("its skew leaves cells no area"))?;
                let axes = DMat2::from_cols(dvec2(1.0, skew.y / width), dvec2(skew.x / height, 1.0));
                Self { lattice, order: order(context, map), space: Space { axes, ..Space::FLAT }, ..plain }
            }
            Orientation::Isometric => {
                let space = Space::isometric(tile.as_dvec2(), dvec2((f64::from(size.y) * width / 2.0).floor(), 0.0));
                Self { lattice: Lattice::isometric(tile, size.y), space, alignment: dvec2(0.5, 1.0), ..plain }
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let columns = map.choice("staggeraxis", &[("x", true), ("y", false)])?.unwrap_or(false);
                let even = map.choice("staggerindex", &[("even", true), ("odd", false)])?.unwrap_or(false);
                let stagger = match (columns, even) {
                    (false, false) => Stagger::OddRows,
                    (false, true) => Stagger::EvenRows,
                    (true, false) => Stagger::OddColumns,
                    (true, true) => Stagger::EvenColumns,
                };
                let hexagonal = orientation == Orientation::Hexagonal;
                let side = if hexagonal { map.count("hexsidelength")?.or(Some(0)) } else { None };
                let space = Space { hexagonal, ..Space::FLAT };
                Self { lattice: Lattice::staggered(tile, stagger, side), space, ..plain }
            }
        })
    }
}

fn order(context: &mut Context, map: Node) -> RenderOrder {
    let orders = [
        ("right-down", (false, false)),
        ("right-up", (false, true)),
        ("left-down", (true, false)),
        ("left-up", (true, true)),
    ];
    let (leftwards, upwards) = context.or_absent(map.choice("renderorder", &orders)).unwrap_or_default();
    RenderOrder { leftwards, upwards }
}
