use glam::{DVec2, DVec3};

use super::grid::TileGrid;
use crate::scene::{Color, Id, Layer, Material, Recolor};

/// A [`TileGrid`] at a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tilemap {
    /// The tiles.
    pub grid: TileGrid,
    /// `None` is the default layer.
    pub layer: Option<Id<Layer>>,
    /// Where the top left corner of cell (0, 0) is.
    pub position: DVec3,
    /// Multiplies every colour.
    pub tint: Color,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is drawn. A hidden one blocks no light either.
    pub visible: bool,
    /// A shader and its values, in place of its layer's.
    pub material: Option<Box<Material>>,
    /// A colour swap, in place of its layer's.
    pub recolor: Option<Id<Recolor>>,
}

impl Tilemap {
    /// The grid at the origin.
    pub fn new(grid: TileGrid) -> Self {
        Self {
            grid,
            layer: None,
            position: DVec3::ZERO,
            tint: Color::WHITE,
            opacity: 1.0,
            visible: true,
            material: None,
            recolor: None,
        }
    }

    /// This tilemap at a point on the ground.
    #[must_use]
    pub fn at(self, ground: impl Into<DVec2>) -> Self {
        Self { position: ground.into().extend(0.0), ..self }
    }

    /// This tilemap on a layer.
    #[must_use]
    pub fn on(self, layer: Id<Layer>) -> Self {
        Self { layer: Some(layer), ..self }
    }
}
