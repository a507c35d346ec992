use glam::IVec2;

use super::tile::Tile;

/// A tile that may share its cell with others, lie off the grid and have an opacity of its own, as LDtk's tiles do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LooseTile {
    pub(crate) tile: Tile,
    /// The cell that it is nearest to.
    pub(crate) cell: IVec2,
    /// Art pixels from where the grid would put a tile of that cell.
    pub(crate) offset: IVec2,
    pub(crate) opacity: f32,
    pub(crate) order: LooseOrder,
}

/// A loose tile's place in the drawing order: by rank, then along the rows of the cells that placed the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LooseOrder {
    pub(crate) rank: u32,
    /// The row and column of the cell that placed it. A stamp places tiles in other cells than its own.
    pub(crate) source: [i32; 2],
    /// Its number among the tiles of this rank that the cell placed.
    pub(crate) index: u32,
}

impl LooseOrder {
    pub(crate) const BEFORE_ALL: Self = Self { rank: 0, source: [i32::MIN; 2], index: 0 };

    /// The place of a tile that is drawn after this one. It has `rank` unless that would put it earlier.
    pub(crate) fn next(self, rank: u32, source: [i32; 2]) -> Self {
        let rank = rank.max(self.rank + u32::from(source < self.source));
        let index = if (rank, source) == (self.rank, self.source) { self.index + 1 } else { 0 };
        Self { rank, source, index }
    }
}

impl LooseTile {
    /// A tile as any grid would hold it.
    pub(crate) fn plain(cell: IVec2, tile: Tile) -> Self {
        let order = LooseOrder { source: [cell.y, cell.x], ..LooseOrder::default() };
        Self { tile, cell, offset: IVec2::ZERO, opacity: 1.0, order }
    }
}
