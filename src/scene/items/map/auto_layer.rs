//! Keeps the tiles of an LDtk layer in step with the IntGrid that its rules read.

use glam::{IVec2, UVec2};

use super::tile_placer::TilePlacer;
use crate::autotile::{IntGridWindow, RuleSet, RuleTile};
use crate::scene::{LooseOrder, LooseTile, TileGrid};

/// Tells one layer of one level from all others in an LDtk project.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayerKey {
    pub(crate) level: usize,
    /// The editor's number for the layer's definition.
    pub(crate) definition: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct AutoLayer {
    pub(crate) rules: RuleSet,
    pub(crate) placer: TilePlacer,
    /// The layer whose IntGrid the rules read, which may be the layer itself.
    pub(crate) source: LayerKey,
    /// A layer whose tiles keep the rules from their cells.
    pub(crate) blocker: Option<LayerKey>,
}

/// The grids of a layer's `source` and `blocker`.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub(super) values: &'a TileGrid,
    pub(super) blocker: Option<&'a TileGrid>,
}

/// New tiles in place of those that some cells placed.
pub(super) struct Retiling {
    /// The rows and columns of those cells, in rising order.
    sources: Vec<[i32; 2]>,
    /// The first and last cells that may hold a tile of theirs.
    region: [IVec2; 2],
    tiles: Vec<LooseTile>,
}

impl AutoLayer {
    /// What has to change in `grid` now that a cell's value is no longer `old`.
    pub(super) fn after_edit(&self, grid: &TileGrid, inputs: Inputs, cell: IVec2, old: u32) -> Retiling {
        let window = inputs.window([cell; 2], 2 * self.rules.radius);
        self.run(grid, inputs, self.rules.affected(cell, [old, inputs.value(cell)], &window), &window)
    }

    /// What the rules place from the cells from `first` to `last`.
    pub(super) fn over(&self, grid: &TileGrid, inputs: Inputs, [first, last]: [IVec2; 2]) -> Retiling {
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        self.run(grid, inputs, cells.collect(), &inputs.window([first, last], self.rules.radius))
    }

    fn run(&self, grid: &TileGrid, inputs: Inputs, cells: Vec<IVec2>, window: &IntGridWindow) -> Retiling {
        let (side, mut tiles) = (grid.cell_size().as_dvec2(), Vec::new());
        for &cell in cells.iter().filter(|cell| inputs.blocker.is_none_or(|grid| grid.get(**cell).is_none())) {
            let mut index = 0;
            self.rules.run(cell, window, |RuleTile { rule, tile, offset }| {
                let order = LooseOrder { rank: rule.rank, source: [cell.y, cell.x], index };
                let position = cell.as_dvec2() * side + offset.as_dvec2();
                tiles.extend(self.placer.place(grid, tile, position, rule.opacity, order));
                index += 1;
            });
        }
        let reach = (self.rules.reach.as_dvec2() / side).ceil().as_ivec2();
        let bound = |pick: fn(IVec2, IVec2) -> IVec2| cells.iter().copied().reduce(pick).unwrap_or_default();
        let region = [bound(IVec2::min).saturating_sub(reach), bound(IVec2::max).saturating_add(reach)];
        let mut sources = Vec::from_iter(cells.iter().map(|cell| [cell.y, cell.x]));
        sources.sort_unstable();
        Retiling { sources, region, tiles }
    }
}

impl Inputs<'_> {
    fn value(self, cell: IVec2) -> u32 {
        self.values.get(cell).map_or(0, |tile| tile.index())
    }

    fn window(self, [first, last]: [IVec2; 2], margin: i32) -> IntGridWindow {
        let size = self.values.size.unwrap_or(UVec2::ZERO);
        IntGridWindow::new([first - margin, last + margin], size, |cell| self.value(cell))
    }
}

impl Retiling {
    pub(super) fn apply(self, grid: &mut TileGrid) {
        let Self { sources, region, tiles } = self;
        if !sources.is_empty() {
            grid.replace_loose(region, |loose| sources.binary_search(&loose.order.source).is_ok(), tiles);
        }
    }
}
