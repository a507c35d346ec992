use glam::DVec3;

use super::grid::TileGrid;
use crate::scene::{Id, Layer};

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
}

impl Tilemap {
    /// The grid at the origin.
    pub fn new(grid: TileGrid) -> Self {
        Self { grid, layer: None, position: DVec3::ZERO }
    }
}
