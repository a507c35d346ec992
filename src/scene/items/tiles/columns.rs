//! The filled cells of an orthogonal grid as columns: terrain, or a map's layer with a height.

use glam::{BVec2, DVec2, DVec3, IVec2};

use super::grid::TileGrid;
use super::heights::Heights;
use super::tile::Tile;
use super::tileset::TileKind;
use crate::projection::Rect;
use crate::solid::{Compass, Neighbours, Prism, Slope};

#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub(crate) grid: &'a TileGrid,
    /// The north-west bottom corner of cell (0, 0).
    pub(crate) origin: DVec3,
    /// Without these, every column is one `rise` high and none has a slope.
    pub(crate) heights: Option<&'a Heights>,
    pub(crate) rise: f64,
    /// The sides of a tile that has none of its own.
    pub(crate) side: &'a [Tile],
}

pub(crate) struct Column<'a> {
    pub(crate) cell: IVec2,
    pub(super) tile: Tile,
    pub(crate) kind: &'a TileKind,
    pub(crate) prism: Prism,
}

impl<'a> Columns<'a> {
    /// No column reaches farther than this from z = 0.
    pub(crate) fn reach(&self) -> f64 {
        self.origin.z.abs() + self.rise * f64::from(self.heights.map_or(0, |heights| heights.tallest) + 1)
    }

    /// Visits at least the columns that touch an area of the world's ground, along their rows.
    pub(crate) fn visit(&self, area: Rect, visit: impl FnMut(Column<'a>)) {
        self.visit_where(area, |_| true, visit);
    }

    /// The same, but it builds only those columns whose middle on the ground `matters`.
    pub(crate) fn visit_where(&self, area: Rect, matters: impl Fn(DVec2) -> bool, mut visit: impl FnMut(Column<'a>)) {
        let (grid, corner) = (self.grid, self.origin.truncate());
        if let Some(slots) = grid.slots(area.moved(-corner), grid.lattice.outline()) {
            grid.chunks.visit(slots, BVec2::FALSE, |slot, tile| {
                if matters(corner + (slot.as_dvec2() + 0.5) * grid.lattice.size())
                    && let Some(column) = self.holding(slot.as_ivec2(), tile)
                {
                    visit(column);
                }
            });
        }
    }

    pub(crate) fn at(&self, cell: IVec2) -> Option<Column<'a>> {
        self.holding(cell, self.grid.get(cell)?)
    }

    /// What the next cells cover of a column.
    pub(crate) fn neighbours(&self, own: &Column) -> Neighbours {
        let middle = own.cell.as_i64vec2();
        let cells = Compass::ALL.map(|side| middle + side.step().as_i64vec2());
        let levels = self.heights.map_or([1; 4], |heights| heights.near(middle, cells));
        let mut neighbours = Neighbours::default();
        neighbours.below = self.origin.z <= 0.0;
        for ((side, tile), level) in Compass::ALL.into_iter().zip(self.grid.chunks.near(middle, cells)).zip(levels) {
            // A bank shows through the water beside it, and a wall through a fence.
            let covers =
                |kind: &&TileKind| std::ptr::eq(*kind, own.kind) || kind.middle_alpha() >= own.kind.middle_alpha();
            if let Some(kind) = tile.and_then(|tile| self.grid.tileset.kind(tile)).filter(covers) {
                neighbours.add(&own.prism, side, &self.prism(own.cell, kind, level));
            }
        }
        neighbours
    }

    #[inline]
    fn holding(&self, cell: IVec2, tile: Tile) -> Option<Column<'a>> {
        let kind = self.grid.tileset.kind(tile)?;
        let prism = self.prism(cell, kind, self.heights.map_or(1, |heights| heights.get(cell)));
        Some(Column { cell, tile, kind, prism })
    }

    #[inline]
    fn prism(&self, cell: IVec2, kind: &TileKind, level: u32) -> Prism {
        let (size, rise) = (self.grid.lattice.size(), self.rise);
        let slope = kind.slope.filter(|_| self.heights.is_some() && rise > 0.0);
        let slope = slope.map(|towards| Slope { towards, rise, steps: kind.steps.min(Slope::MOST_STEPS) });
        let height = rise * f64::from(level + u32::from(slope.is_some()));
        Prism { slope, ..Prism::block(self.origin + (DVec2::from(cell) * size).extend(0.0), size.extend(height)) }
    }
}
