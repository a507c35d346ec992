use glam::{I64Vec2, IVec2};

use super::chunks::Chunks;
use super::tile::Tile;

/// The height of each cell of a terrain, in steps of its `rise`. It takes no room where that is 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heights {
    /// A cell's height is stored as the number of a tile.
    levels: Chunks,
    /// No cell has ever been higher.
    pub(super) tallest: u32,
}

impl Heights {
    pub(super) fn get(&self, cell: IVec2) -> u32 {
        self.levels.get(cell.into()).map_or(0, Tile::index)
    }

    pub(super) fn near<const N: usize>(&self, middle: I64Vec2, cells: [I64Vec2; N]) -> [u32; N] {
        self.levels.near(middle, cells).map(|level| level.map_or(0, Tile::index))
    }

    pub(super) fn set(&mut self, cell: IVec2, height: u32) {
        if height == 0 { self.levels.clear(cell.into()) } else { self.fill([(cell, height)].into_iter()) }
    }

    /// Sets many cells, faster than one by one.
    pub(crate) fn fill(&mut self, heights: impl Iterator<Item = (IVec2, u32)>) {
        let levels = heights.map(|(cell, height)| (cell.into(), Tile::new(height)));
        self.levels.fill(levels.inspect(|(_, level)| self.tallest = self.tallest.max(level.index())));
    }
}
