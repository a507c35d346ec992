use glam::{BVec2, DVec2};

use crate::projection::{Rect, snap2};
use crate::scene::{LooseOrder, LooseTile, Tile, TileGrid};

/// Turns a tile at one of LDtk's positions into a loose tile of a grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TilePlacer {
    /// The side of a tile in its sheet, which need not be that of a cell.
    pub(crate) tile_side: f64,
    /// Where a tile of another size than its cell meets the cell, from 0 to 1.
    pub(crate) pivot: DVec2,
}

impl TilePlacer {
    /// `None` if the tile has no art, or none of it is inside the level.
    pub(crate) fn place(
        &self,
        grid: &TileGrid,
        tile: Tile,
        position: DVec2,
        opacity: f32,
        order: LooseOrder,
    ) -> Option<LooseTile> {
        let (side, size) = (grid.cell_size().as_dvec2(), grid.tileset().kind(tile)?.cel.as_ref()?.size.as_dvec2());
        // A flip mirrors the pivot, and the whole square of a tile that its sheet's edge cuts short.
        let (flips, slack) = (BVec2::new(tile.flip_x(), tile.flip_y()), side - self.tile_side);
        let mirrored = (1.0 - self.pivot) * slack + self.tile_side - size;
        let corner = snap2(position + DVec2::select(flips, mirrored, self.pivot * slack));
        let cell = snap2(position / side);
        // A grid puts art at its cell's bottom left corner.
        let offset = corner - cell * side - DVec2::Y * (side - size);
        let is_shown = grid.level_frame.is_none_or(|frame| frame.area.overlaps(Rect::new(corner, corner + size)));
        is_shown.then(|| LooseTile { tile, cell: cell.as_ivec2(), offset: offset.as_ivec2(), opacity, order })
    }
}
