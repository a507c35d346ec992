//! A slot map with names. Slots are reused, so memory stays flat while items come and go.

use rustc_hash::FxHashMap;

use super::id::Id;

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
    ids: FxHashMap<String, Id<T>>,
    names: FxHashMap<Id<T>, String>,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), ids: FxHashMap::default(), names: FxHashMap::default() }
    }
}

impl<T> Store<T> {
    pub(in crate::scene) fn add(&mut self, item: T) -> Id<T> {
        if self.free.is_empty() && self.slots.len() < Id::<T>::SLOTS {
            self.free.push(self.slots.len());
            self.slots.push(None);
        }
        let Some(slot) = self.free.pop() else {
            return Id::fresh(Id::<T>::SLOTS);
        };
        let id = Id::fresh(slot);
        self.slots[slot] = Some((id, item));
        id
    }

    pub(in crate::scene) fn remove(&mut self, id: Id<T>) -> Option<T> {
        let (_, item) = self.slots.get_mut(id.slot())?.take_if(|(held, _)| *held == id)?;
        self.free.push(id.slot());
        if let Some(name) = self.names.remove(&id) {
            self.ids.remove(&name);
        }
        Some(item)
    }

    #[inline]
    pub(in crate::scene) fn get(&self, id: Id<T>) -> Option<&T> {
        match self.slots.get(id.slot())? {
            Some((held, item)) if *held == id => Some(item),
            _ => None,
        }
    }

    /// The same, for a loop that reads whole items in order.
    #[inline]
    pub(in crate::scene) fn get_in_turn(&self, id: Id<T>) -> Option<&T> {
        let (held, item) = self.slots.get(id.slot())?.as_ref().filter(|(held, _)| *held == id)?;
        prefetch_ahead(held, size_of::<T>().div_ceil(CACHE_LINE));
        Some(item)
    }

    #[inline]
    pub(in crate::scene) fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        let (held, item) = self.slots.get_mut(id.slot())?.as_mut().filter(|(held, _)| *held == id)?;
        prefetch_ahead(held, 1);
        Some(item)
    }

    /// Every item, oldest first.
    pub(in crate::scene) fn in_order(&self) -> Vec<(Id<T>, &T)> {
        let mut items: Vec<_> = self.entries().collect();
        items.sort_by_key(|(id, _)| *id);
        items
    }

    pub(in crate::scene) fn in_order_mut(&mut self) -> Vec<(Id<T>, &mut T)> {
        let mut items: Vec<_> = self.slots.iter_mut().flatten().map(|(id, item)| (*id, item)).collect();
        items.sort_by_key(|(id, _)| *id);
        items
    }

    /// Every item, in no particular order.
    pub(in crate::scene) fn entries(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.slots.iter().flatten().map(|(id, item)| (*id, item))
    }

    pub(in crate::scene) fn is_empty(&self) -> bool {
        self.free.len() == self.slots.len()
    }

    pub(in crate::scene) fn set_name(&mut self, id: Id<T>, name: String) {
        if let Some(earlier) = self.ids.insert(name.clone(), id) {
            self.names.remove(&earlier);
        }
        self.names.insert(id, name);
    }

    pub(in crate::scene) fn find(&self, name: &str) -> Option<Id<T>> {
        self.ids.get(name).copied()
    }

    pub(in crate::scene) fn name(&self, id: Id<T>) -> Option<&str> {
        self.names.get(&id).map(String::as_str)
    }
}
