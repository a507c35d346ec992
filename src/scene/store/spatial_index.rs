//! A loose grid over the items that nobody is changing, so that they cost nothing out of sight.
//!
//! An item is *awake* or *asleep*, as in a physics engine. Writing to it wakes it, and every search
//! returns all that are awake. A periodic sweep puts those that were not written since the last one
//! to sleep, in the grid cell of their ground point. Each layer has one grid for each size class, so
//! that one large item does not widen the search for all the small ones.

use std::borrow::Cow;

use glam::{DVec2, IVec2, U8Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::id::Id;
use super::kind::{Reach, Space};
use crate::projection::Rect;
use crate::scene::items::sprite::Sprite;

/// Steps along a cell's side in which an entry's place is kept. At level 0 a step is one world unit.
const STEPS: f64 = 128.0;
/// The largest reach at level 0. Each further level has four times the reach and the cell size.
const BASE_REACH: f64 = 256.0;
const LEVELS: u8 = 8;
/// Beyond this, a cell's coordinates overflow.
const FARTHEST: f64 = STEPS * i32::MAX as f64;

/// Where a sleeping item is, and how far from there it can show.
pub(super) struct Extent {
    /// The space in which it is drawn.
    pub(super) space: Space,
    /// The space of `center`. A child moves with its family's root, which may be on another layer.
    pub(super) root_space: Space,
    pub(super) center: DVec2,
    pub(super) reach: Reach,
    pub(super) parent: Option<Id<Sprite>>,
}

impl Extent {
    /// Whether any grid can hold it.
    pub(super) fn fits(&self) -> bool {
        level_of(self.reach).is_some() && self.center.abs().cmplt(DVec2::splat(FARTHEST)).all()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// Awake, and written since the last sweep.
    Written,
    Awake,
    Asleep,
}

/// Where a sleeping item's entry is.
#[derive(Clone, Copy, Debug, Default)]
struct Address {
    grid: u32,
    cell: IVec2,
    index: u32,
}

/// An item and its place within its cell, so that a search need not touch the item.
#[derive(Clone, Debug)]
struct Entry<T> {
    id: Id<T>,
    step: U8Vec2,
}

#[derive(Clone, Debug)]
struct Grid<T> {
    cells: FxHashMap<IVec2, Vec<Entry<T>>>,
    /// The largest of any item that it has held.
    reach: Reach,
}

#[derive(Clone, Debug)]
pub(super) struct SpatialIndex<T> {
    /// It may also hold removed items, until the next sweep.
    pub(super) awake: Vec<Id<T>>,
    /// By slot.
    states: Vec<State>,
    /// By slot. They are apart from `states`, which every write touches.
    addresses: Vec<Address>,
    grids: Vec<Grid<T>>,
    /// By an extent's two spaces and its level.
    grid_indices: FxHashMap<(Space, Space, u8), u32>,
    /// The sleeping items that have a parent, by that parent.
    children: FxHashMap<Id<Sprite>, FxHashSet<Id<T>>>,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        let (grid_indices, children) = Default::default();
        Self { awake: Vec::new(), states: Vec::new(), addresses: Vec::new(), grids: Vec::new(), grid_indices, children }
    }
}

/// World units in one step.
fn step_size(level: u8) -> f64 {
    f64::from(1 << (2 * level))
}

fn level_of(reach: Reach) -> Option<u8> {
    (0..LEVELS).find(|level| reach.art + reach.ground <= BASE_REACH * step_size(*level))
}

/// The cell of a point that is measured in steps.
fn cell_of(steps: DVec2) -> IVec2 {
    (steps / STEPS).floor().as_ivec2()
}

impl<T> Grid<T> {
    /// Adds the items whose ground point is in `area`, or within a step of it. `area` is in steps.
    fn search(&self, area: Rect, found: &mut Vec<Id<T>>) {
        let mut search_cell = |(key, cell): (&IVec2, &Vec<Entry<T>>)| {
            let area = area.moved(-key.as_dvec2() * STEPS).grown(DVec2::splat(1.5));
            found.extend(cell.iter().filter(|entry| area.contains(entry.step.as_dvec2())).map(|entry| entry.id));
        };
        let (low, high) = (cell_of(area.min), cell_of(area.max));
        let keys = high.as_dvec2() - low.as_dvec2() + 1.0;
        if keys.abs().element_product() > self.cells.len() as f64 {
            self.cells.iter().filter(|(key, _)| key.cmpge(low).all() && key.cmple(high).all()).for_each(search_cell);
        } else if keys.min_element() > 0.0 {
            let keys = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
            keys.filter_map(|key| self.cells.get_key_value(&key)).for_each(&mut search_cell);
        }
    }
}

impl<T> SpatialIndex<T> {
    /// Takes in a new item, awake.
    pub(super) fn insert(&mut self, id: Id<T>) {
        self.states.resize(self.states.len().max(id.slot() + 1), State::Awake);
        self.states[id.slot()] = State::Awake;
        self.awake.push(id);
    }

    pub(super) fn is_asleep(&self, id: Id<T>) -> bool {
        self.states[id.slot()] == State::Asleep
    }

    /// Returns whether the item was asleep. If so, the caller must [`wake`](Self::wake) it.
    #[inline]
    pub(super) fn mark_written(&mut self, id: Id<T>) -> bool {
        std::mem::replace(&mut self.states[id.slot()], State::Written) == State::Asleep
    }

    /// Returns whether an awake item was written since the last call.
    pub(super) fn take_written(&mut self, id: Id<T>) -> bool {
        std::mem::replace(&mut self.states[id.slot()], State::Awake) == State::Written
    }

    /// Counts every awake item as not written.
    pub(super) fn forget_writes(&mut self) {
        self.states.iter_mut().filter(|state| **state == State::Written).for_each(|state| *state = State::Awake);
    }

    /// Takes a sleeping item out of its grid.
    pub(super) fn wake(&mut self, id: Id<T>, parent: Option<Id<Sprite>>) {
        self.awake.push(id);
        if let Some(siblings) = parent.and_then(|parent| self.children.get_mut(&parent)) {
            siblings.remove(&id);
        }
        let address = self.addresses[id.slot()];
        let grid = &mut self.grids[address.grid as usize];
        let cell = grid.cells.entry(address.cell).or_default();
        cell.swap_remove(address.index as usize);
        if let Some(moved) = cell.get(address.index as usize) {
            self.addresses[moved.id.slot()] = address;
        }
        if cell.is_empty() {
            grid.cells.remove(&address.cell);
        }
        if grid.cells.is_empty() {
            grid.reach = Reach::default();
        }
    }

    /// Files an item that the caller takes out of `awake`. Its extent must fit.
    pub(super) fn sleep(&mut self, id: Id<T>, Extent { space, root_space, center, reach, parent }: Extent) {
        let level = level_of(reach).unwrap_or(LEVELS);
        let grid_index = *self.grid_indices.entry((space, root_space, level)).or_insert_with(|| {
            self.grids.push(Grid { cells: FxHashMap::default(), reach });
            self.grids.len() as u32 - 1
        });
        let Grid { cells, reach: most } = &mut self.grids[grid_index as usize];
        *most = Reach {
            art: most.art.max(reach.art),
            ground: most.ground.max(reach.ground),
            scale: most.scale.max(reach.scale),
        };
        let steps = center / step_size(level);
        let key = cell_of(steps);
        let cell = cells.entry(key).or_default();
        self.states[id.slot()] = State::Asleep;
        self.addresses.resize(self.states.len(), Address::default());
        self.addresses[id.slot()] = Address { grid: grid_index, cell: key, index: cell.len() as u32 };
        cell.push(Entry { id, step: (steps - key.as_dvec2() * STEPS).as_u8vec2() });
        if let Some(parent) = parent {
            self.children.entry(parent).or_default().insert(id);
        }
    }

    pub(super) fn sleeping(&self) -> Vec<Id<T>> {
        self.grids.iter().flat_map(|grid| grid.cells.values().flatten()).map(|entry| entry.id).collect()
    }

    /// The sleeping children of a sprite, which the caller then wakes.
    pub(super) fn take_children(&mut self, parent: Id<Sprite>) -> FxHashSet<Id<T>> {
        self.children.remove(&parent).unwrap_or_default()
    }

    /// Every item that is awake or that sleeps in one of the areas, in the order in which they were added.
    ///
    /// `areas` gives, for an extent's two spaces and its reach, the ground on which its centre must be to matter.
    pub(super) fn search(&self, areas: &dyn Fn(Space, Space, Reach) -> Vec<Rect>) -> Cow<'_, [Id<T>]> {
        let mut found = Vec::new();
        for (&(space, root_space, level), &index) in &self.grid_indices {
            let grid = &self.grids[index as usize];
            if !grid.cells.is_empty() {
                for area in areas(space, root_space, grid.reach) {
                    grid.search(area.map(|corner| corner / step_size(level)), &mut found);
                }
            }
        }
        if found.is_empty() && self.awake.is_sorted() {
            return Cow::Borrowed(&self.awake);
        }
        found.sort_unstable();
        found.dedup();
        found.extend(&self.awake);
        found.sort();
        found.into()
    }
}
