//! The items of one kind: a slot map with names and a spatial index.
//!
//! Slots are reused, so memory stays flat while items come and go.

use rustc_hash::FxHashMap;

use super::id::Id;
use super::spatial_index::SpatialIndex;

const CACHE_LINE: usize = 64;
/// In slots.
const PREFETCH_DISTANCE: usize = 32;

/// Starts to load the first cache lines of a slot further on. Games visit items in the order of adding, and the
/// processor's own prefetcher stops at the end of each page, which holds only 21 sprites.
#[inline]
fn prefetch_ahead<T>(held: &Id<T>, lines: usize) {
    for line in 0..lines {
        let bytes = PREFETCH_DISTANCE * size_of::<Option<(Id<T>, T)>>() + line * CACHE_LINE;
        prefetch_index::prefetch_index(std::slice::from_ref(held), bytes / size_of::<Id<T>>());
    }
}

#[derive(Clone, Debug)]
pub struct Store<T> {
    slots: Vec<Option<(Id<T>, T)>>,
    free: Vec<usize>,
    /// In the order of adding. Removed items stay in it until they are half of it.
    pub(super) order: Vec<Id<T>>,
    ids: FxHashMap<String, Id<T>>,
    names: FxHashMap<Id<T>, String>,
    pub(super) index: SpatialIndex<T>,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        let (slots, free, order, ids, names, index) = Default::default();
        Self { slots, free, order, ids, names, index }
    }
}

impl<T> Store<T> {
    pub(super) fn add(&mut self, item: T) -> Id<T> {
        if self.free.is_empty() && self.slots.len() < Id::<T>::SLOTS {
            self.free.push(self.slots.len());
            self.slots.push(None);
        }
        let Some(slot) = self.free.pop() else {
            panic!("a scene holds at most {} items of one kind", Id::<T>::SLOTS);
        };
        let id = Id::fresh(slot);
        self.slots[slot] = Some((id, item));
        self.order.push(id);
        self.index.insert(id);
        id
    }

    pub(super) fn remove(&mut self, id: Id<T>) -> Option<T> {
        let (_, item) = self.slots.get_mut(id.slot())?.take_if(|(held, _)| *held == id)?;
        self.free.push(id.slot());
        if let Some(name) = self.names.remove(&id) {
            self.ids.remove(&name);
        }
        if self.order.len() > 2 * self.len() {
            let is_held = |id: &Id<T>| self.slots[id.slot()].as_ref().is_some_and(|(held, _)| held == id);
            self.order.retain(is_held);
            self.index.awake.retain(is_held);
        }
        Some(item)
    }

    #[inline]
    pub(super) fn get(&self, id: Id<T>) -> Option<&T> {
        match self.slots.get(id.slot())? {
            Some((held, item)) if *held == id => Some(item),
            _ => None,
        }
    }

    /// The same, for a loop that reads whole items in order.
    #[inline]
    pub(super) fn get_in_turn(&self, id: Id<T>) -> Option<&T> {
        let (held, item) = self.slots.get(id.slot())?.as_ref().filter(|(held, _)| *held == id)?;
        prefetch_ahead(held, size_of::<T>().div_ceil(CACHE_LINE));
        Some(item)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        let (held, item) = self.slots.get_mut(id.slot())?.as_mut().filter(|(held, _)| *held == id)?;
        prefetch_ahead(held, 1);
        Some(item)
    }

    /// Returns whether the item was asleep, and must be woken.
    #[inline]
    pub(super) fn mark_written(&mut self, id: Id<T>) -> bool {
        self.get(id).is_some() && self.index.mark_written(id)
    }

    /// Every item, oldest first.
    pub(in crate::scene) fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.order.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (Id<T>, &mut T)> {
        let mut items: Vec<_> = self.slots.iter_mut().flatten().map(|(id, item)| (*id, item)).collect();
        items.sort_by_key(|(id, _)| *id);
        items.into_iter()
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(super) fn set_name(&mut self, id: Id<T>, name: String) {
        if let Some(earlier) = self.ids.insert(name.clone(), id) {
            self.names.remove(&earlier);
        }
        self.names.insert(id, name);
    }

    pub(super) fn find(&self, name: &str) -> Option<Id<T>> {
        self.ids.get(name).copied()
    }

    pub(super) fn name(&self, id: Id<T>) -> Option<&str> {
        self.names.get(&id).map(String::as_str)
    }
}
