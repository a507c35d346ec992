//! Deals a layer's tiles out to as few grids as will draw them in the file's order.

use glam::{I64Vec2, IVec2, Vec2Swizzles, i64vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::budget::Budget;
use crate::scene::Tile;

/// Tiles of one opacity, at most one to a cell.
pub(super) struct Stack {
    pub(super) alpha: f32,
    pub(super) tiles: Vec<(IVec2, Tile)>,
    cells: FxHashSet<IVec2>,
}

/// A tile that has been placed: the pixels that it covers, its cell and its stack.
#[derive(Clone, Copy)]
struct Placed {
    min: I64Vec2,
    max: I64Vec2,
    cell: IVec2,
    stack: usize,
}

pub(super) struct Stacking {
    /// Back to front.
    pub(super) stacks: Vec<Stack>,
    /// A spatial hash of squares as large as a tile, so that a tile touches at most four.
    buckets: FxHashMap<I64Vec2, Vec<Placed>>,
    bucket_side: i64,
}

impl Stacking {
    pub(super) fn new(tile_side: u32) -> Self {
        Self { stacks: Vec::new(), buckets: FxHashMap::default(), bucket_side: tile_side.max(1).into() }
    }

    /// Adds a tile in front of all earlier ones. Its art has this `corner` and `size`.
    pub(super) fn push(
        &mut self,
        (cell, tile): (IVec2, Tile),
        [corner, size]: [I64Vec2; 2],
        alpha: f32,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let (min, max) = (corner, corner + size - 1);
        let [first, last] = [min, max].map(|point| point.div_euclid(I64Vec2::splat(self.bucket_side)));
        let keys = || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| i64vec2(x, y)));
        let near = || keys().filter_map(|key| self.buckets.get(&key)).flatten();
        budget.work(8 * (near().count() + self.stacks.len()) as u64)?;

        // A grid draws row by row, so a tile can share a grid with one that it covers only from a later cell.
        let covered = near().filter(|other| other.min.cmple(max).all() && min.cmple(other.max).all());
        let lowest = covered.map(|other| other.stack + usize::from(other.cell.yx().to_array() >= cell.yx().to_array()));
        let fits = |stack: &usize| self.stacks[*stack].alpha == alpha && !self.stacks[*stack].cells.contains(&cell);
        let stack = (lowest.max().unwrap_or(0)..self.stacks.len()).find(fits).unwrap_or(self.stacks.len());
        if stack == self.stacks.len() {
            self.stacks.push(Stack { alpha, tiles: Vec::new(), cells: FxHashSet::default() });
        }
        self.stacks[stack].cells.insert(cell);
        self.stacks[stack].tiles.push((cell, tile));
        keys().for_each(|key| self.buckets.entry(key).or_default().push(Placed { min, max, cell, stack }));
        Ok(())
    }
}
