//! The tiles of an isometric, staggered or hexagonal grid as drawn art that stands on a footprint.

use glam::{BVec2, DMat2, DVec2, IVec2, uvec2};
use rustc_hash::FxHashMap;

use super::grid::TileGrid;
use super::joining::Corners;
use super::place::GridPlace;
use super::tile::{Tile, TileArt, rotation};
use super::tileset::TileKind;
use crate::projection::{Rect, snap2};
use crate::scene::{Cel, Shape};
use crate::solid::{Footprint, Outline, Prism};

#[derive(Clone, Copy)]
pub(crate) struct DrawnSolids<'a> {
    pub(crate) grid: &'a TileGrid,
    pub(crate) place: GridPlace,
    /// The height of a tile that has none of its own. `None` is that of its art.
    pub(crate) height: Option<f64>,
}

impl<'a> DrawnSolids<'a> {
    /// No art is farther than this from the middle of its cell, across or up.
    pub(crate) fn reach(&self) -> DVec2 {
        let art = self.grid.overhang.moved(-self.grid.lattice.outline().center());
        art.min.abs().max(art.max.abs()) + 1.0
    }

    /// Visits at least the tiles whose footprint touches an area of the world's ground. Each comes with its prism, whose
    /// origin is the middle of its cell, and with its art, whose `corner` counts from there.
    pub(crate) fn visit(&self, area: Rect, time: f64, mut visit: impl FnMut(&'a TileKind, Prism, TileArt<'a>)) {
        let Self { grid, place, .. } = *self;
        let Some(slots) = grid.slots(place.pixels(area), grid.overhang) else { return };
        let (middle, mut shapes) = (grid.lattice.outline().center(), FxHashMap::<Tile, _>::default());
        grid.chunks.visit(slots, BVec2::FALSE, |slot, tile| {
            let (Some(kind), middle) = (grid.tileset.kind(tile), grid.lattice.origin(slot) + middle) else { return };
            let Some((footprint, height)) = shapes.entry(tile).or_insert_with(|| self.shape(tile, kind)) else {
                return;
            };
            grid.arts((slot, tile), 0, (time, Corners::Own), |art, _| {
                let outline = Outline::Polygon(footprint.clone());
                let prism =
                    Prism { origin: place.point(middle), turn: DMat2::IDENTITY, outline, height: *height, slope: None };
                visit(kind, prism, TileArt { corner: art.foot + art.corner - snap2(middle), ..art });
            });
        });
    }

    /// The z of the top of the tile in a cell.
    pub(crate) fn top(&self, cell: IVec2) -> Option<f64> {
        Some(self.place.origin.z + self.shape(self.grid.get(cell)?, self.grid.kind(cell)?)?.1)
    }

    /// A tile's footprint around the middle of its cell, and its height.
    fn shape(&self, tile: Tile, kind: &TileKind) -> Option<(Footprint, f64)> {
        let (lattice, cel) = (&self.grid.lattice, kind.cel.as_ref()?);
        let (corner, axes) = kind.fit(tile, kind.size(), kind.target(lattice), lattice.is_hexagonal());
        let middle = lattice.outline().center();
        let footprint = |points: Vec<DVec2>| {
            let back = points.iter().map(|point| point.y).fold(f64::INFINITY, f64::min);
            Some((Footprint::new(points.iter().map(|point| self.place.step(point - middle))).ok()?, back))
        };
        let polygon = kind.objects.iter().find_map(|object| {
            let Shape::Polygon(points) = &object.shape else { return None };
            Some(
                points
                    .iter()
                    .map(|point| corner + axes * (object.position + rotation(object.rotation) * point))
                    .collect(),
            )
        });
        let (footprint, back) = polygon.and_then(footprint).or_else(|| footprint(lattice.corners()))?;
        let risen = || {
            let opaque = Some(*kind.opaque.get_or_init(|| opaque_box(cel))).filter(|opaque| !opaque.is_empty());
            opaque.map_or(0.0, |opaque| back - (corner.y + opaque.transformed(axes).min.y))
        };
        Some((footprint, kind.height.or(self.height).unwrap_or_else(risen).max(0.0)))
    }
}

fn opaque_box(cel: &Cel) -> Rect {
    let pixels = (0..cel.size.y).flat_map(|y| (0..cel.size.x).map(move |x| uvec2(x, y)));
    Rect::around(pixels.filter(|at| cel.pixel(*at)[3] >= 128).flat_map(|at| [at.as_dvec2(), at.as_dvec2() + 1.0]))
}
