//! The outline of a grid's filled cells, which blocks light.

use glam::{BVec2, DVec2, I64Vec2};

use super::grid::TileGrid;
use crate::projection::Rect;

impl TileGrid {
    /// Visits the edges between filled and empty cells, for at least the cells that touch `area`. Each runs clockwise
    /// around its filled cell. On an orthogonal grid, edges that continue each other are joined.
    pub(crate) fn block_edges(&self, area: Rect, mut visit: impl FnMut([DVec2; 2])) {
        let Self { lattice, chunks, .. } = self;
        let Some(slots @ [first, last]) = self.slots(area, lattice.outline()) else { return };
        let (corners, center) = (lattice.corners(), lattice.outline().center());
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| from != to);
        for (&from, &to) in sides {
            // The neighbour's centre is this cell's, mirrored through the middle of the edge.
            let is_open = |slot| chunks.get(lattice.slot_at(lattice.origin(slot) + from + to - center)).is_none();
            let along = ((to - from) / lattice.size()).as_i64vec2();
            let continues = |slot: &I64Vec2| {
                let is_visited = slot.clamp(first, last) == *slot;
                lattice.is_orthogonal() && is_visited && chunks.get(*slot).is_some() && is_open(*slot)
            };
            chunks.visit(slots, BVec2::FALSE, |slot, _| {
                if is_open(slot) && !continues(&(slot - along)) {
                    let end = (1..).map(|step| slot + along * step).take_while(continues).last().unwrap_or(slot);
                    visit([lattice.origin(slot) + from, lattice.origin(end) + to]);
                }
            });
        }
    }
}
