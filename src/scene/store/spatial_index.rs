//! A loose grid over the items that nobody is changing, so that they cost nothing out of sight.
//!
//! An item is *awake* or *asleep*, as in a physics engine. Writing to it wakes it, and every search
//! returns all that are awake. A periodic sweep puts those that were not written since the last one
//! to sleep, in the grid cell of their ground point. Each layer has one grid for each size class, so
//! that one large item does not widen the search for all the small ones.

use std::borrow::Cow;

use glam::{DVec2, IVec2, U8Vec2};
use rustc_hash::FxHashMap;

use super::id::Id;
use super::slots::Store;
use crate::projection::Rect;
use crate::scene::items::layer::Layer;

/// Steps along a cell's side in which an entry's place is kept. At level 0 a step is one world unit.
const STEPS: f64 = 128.0;
/// The largest reach at level 0. Each further level has four times the reach and the cell size.
const BASE_REACH: f64 = 256.0;
const LEVELS: u8 = 8;
/// Beyond this, a cell's coordinates overflow.
const FARTHEST: f64 = STEPS * i32::MAX as f64;

/// An item that can be indexed. Both values may change only when the item is written.
pub trait Located {
    fn layer(&self) -> Option<Id<Layer>>;
    fn ground(&self) -> DVec2;
}

/// How far from its ground point an item can show.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::scene) struct Reach {
    pub(in crate::scene) distance: f64,
    /// The item's scale, by which a shader's margin adds to the distance.
    pub(in crate::scene) scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// Awake, and written since the last sweep.
    Written,
    Awake,
    Asleep {
        level: u8,
        index_in_cell: u32,
    },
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
pub(in crate::scene) struct SpatialIndex<T> {
    /// By slot.
    states: Vec<State>,
    /// It may also hold removed items, until the next sweep.
    awake: Vec<Id<T>>,
    /// By layer and level.
    grids: FxHashMap<(Option<Id<Layer>>, u8), Grid<T>>,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { states: Vec::new(), awake: Vec::new(), grids: FxHashMap::default() }
    }
}

/// World units in one step.
fn step_size(level: u8) -> f64 {
    f64::from(1 << (2 * level))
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

impl<T: Located> SpatialIndex<T> {
    /// Takes in a new item: asleep if its reach is given, and otherwise awake.
    pub(in crate::scene) fn insert(&mut self, id: Id<T>, items: &Store<T>, reach: impl FnOnce(&T) -> Option<Reach>) {
        let Some(item) = items.get(id) else { return };
        self.states.resize(self.states.len().max(id.slot() + 1), State::Awake);
        self.states[id.slot()] = State::Awake;
        if self.awake.len() > 2 * self.states.len() {
            self.awake.retain(|id| items.get(*id).is_some());
        }
        if !reach(item).is_some_and(|reach| self.put_to_sleep(id, item, reach)) {
            self.awake.push(id);
        }
    }

    /// Call it before an item is changed or removed.
    #[inline]
    pub(in crate::scene) fn wake(&mut self, id: Id<T>, items: &Store<T>) {
        let Some(item) = items.get(id) else { return };
        if let State::Asleep { level, index_in_cell } = std::mem::replace(&mut self.states[id.slot()], State::Written) {
            self.take_from_grid(id, item, level, index_in_cell);
        }
    }

    /// Call it before every item is changed.
    pub(in crate::scene) fn wake_all(&mut self) {
        let entries = self.grids.drain().flat_map(|(_, grid)| grid.cells.into_values()).flatten();
        self.awake.extend(entries.map(|entry| entry.id));
        self.states.fill(State::Written);
    }

    #[cold]
    fn take_from_grid(&mut self, id: Id<T>, item: &T, level: u8, index_in_cell: u32) {
        self.awake.push(id);
        let key = cell_of(item.ground() / step_size(level));
        let Some(grid) = self.grids.get_mut(&(item.layer(), level)) else { return };
        let cell = grid.cells.entry(key).or_default();
        cell.swap_remove(index_in_cell as usize);
        if let Some(moved) = cell.get(index_in_cell as usize) {
            self.states[moved.id.slot()] = State::Asleep { level, index_in_cell };
        }
        if cell.is_empty() {
            grid.cells.remove(&key);
        }
        if grid.cells.is_empty() {
            self.grids.remove(&(item.layer(), level));
        }
    }

    /// Puts to sleep the items that were not written since the last sweep. `reach` is `None` for one
    /// that can move without being written.
    pub(in crate::scene) fn sweep(&mut self, items: &Store<T>, mut reach: impl FnMut(&T) -> Option<Reach>) {
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&id| {
            items.get(id).is_some_and(|item| {
                let written = std::mem::replace(&mut self.states[id.slot()], State::Awake) == State::Written;
                written || !reach(item).is_some_and(|reach| self.put_to_sleep(id, item, reach))
            })
        });
        awake.sort();
        awake.shrink_to(2 * awake.len());
        self.awake = awake;
    }

    /// Returns `false` if no grid can hold the item.
    fn put_to_sleep(&mut self, id: Id<T>, item: &T, reach: Reach) -> bool {
        let ground = item.ground();
        let level = (0..LEVELS).find(|level| reach.distance <= BASE_REACH * step_size(*level));
        let Some(level) = level.filter(|_| ground.abs().cmplt(DVec2::splat(FARTHEST)).all()) else { return false };
        let grid = self.grids.entry((item.layer(), level)).or_insert(Grid { cells: FxHashMap::default(), reach });
        grid.reach.distance = grid.reach.distance.max(reach.distance);
        grid.reach.scale = grid.reach.scale.max(reach.scale);
        let steps = ground / step_size(level);
        let key = cell_of(steps);
        let cell = grid.cells.entry(key).or_default();
        self.states[id.slot()] = State::Asleep { level, index_in_cell: cell.len() as u32 };
        cell.push(Entry { id, step: (steps - key.as_dvec2() * STEPS).as_u8vec2() });
        true
    }

    /// The items that are awake, and some that have been removed.
    pub(in crate::scene) fn awake(&self) -> &[Id<T>] {
        &self.awake
    }

    /// Every item that is awake or that sleeps in one of the areas, in the order in which they were added.
    ///
    /// `areas` gives, for a layer and a reach, the ground from which an item of that reach matters.
    pub(in crate::scene) fn search<'a>(
        &'a self,
        items: &'a Store<T>,
        areas: &dyn Fn(Option<Id<Layer>>, Reach) -> Vec<Rect>,
    ) -> impl Iterator<Item = (Id<T>, &'a T)> + use<'a, T> {
        let mut found = Vec::new();
        for (&(layer, level), grid) in &self.grids {
            for area in areas(layer, grid.reach) {
                grid.search(area.map(|corner| corner / step_size(level)), &mut found);
            }
        }
        let ids = if found.is_empty() && self.awake.is_sorted() {
            Cow::Borrowed(self.awake.as_slice())
        } else {
            found.sort_unstable();
            found.dedup();
            found.extend(&self.awake);
            found.sort();
            found.into()
        };
        (0..ids.len()).filter_map(move |index| Some((ids[index], items.get_in_turn(ids[index])?)))
    }
}
