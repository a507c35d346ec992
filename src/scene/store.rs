//! Slots that are reused, so that memory stays flat while items come and go.

use rustc_hash::FxHashMap;

use super::{Font, Id, Image, Layer, Map, Scene, Sprite, Text, Tilemap};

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
    pub(super) fn add(&mut self, item: T) -> Id<T> {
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

    pub(super) fn remove(&mut self, id: Id<T>) -> Option<T> {
        let (_, item) = self.slots.get_mut(id.slot())?.take_if(|(held, _)| *held == id)?;
        self.free.push(id.slot());
        if let Some(name) = self.names.remove(&id) {
            self.ids.remove(&name);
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

    #[inline]
    pub(super) fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        match self.slots.get_mut(id.slot())? {
            Some((held, item)) if *held == id => Some(item),
            _ => None,
        }
    }

    /// Every item, oldest first.
    pub(super) fn in_order(&self) -> Vec<(Id<T>, &T)> {
        let mut items: Vec<_> = self.slots.iter().flatten().map(|(id, item)| (*id, item)).collect();
        items.sort_by_key(|(id, _)| *id);
        items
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

/// What a [`Scene`] holds: [`Image`], [`Font`], [`Map`], [`Layer`], [`Sprite`], [`Tilemap`] and
/// [`Text`]. It cannot be implemented outside this crate.
pub trait Item: Stored {}

/// Seals [`Item`], and tells the scene where an item lives.
pub trait Stored: Sized + 'static {
    fn store(scene: &Scene) -> &Store<Self>;
    fn store_mut(scene: &mut Scene) -> &mut Store<Self>;
    fn added(_: &mut Scene, _: Id<Self>) {}
    /// Called before an item is changed or removed.
    fn changing(_: &mut Scene, _: Id<Self>) {}
}

macro_rules! item {
    ($item:ty, $field:ident $(, $($hook:tt)*)?) => {
        impl Item for $item {}

        impl Stored for $item {
            #[inline]
            fn store(scene: &Scene) -> &Store<Self> {
                &scene.$field
            }

            #[inline]
            fn store_mut(scene: &mut Scene) -> &mut Store<Self> {
                &mut scene.$field
            }

            $($($hook)*)?
        }
    };
}

item!(Image, images);
item!(Font, fonts);
item!(Map, maps);
item!(Layer, layers);
item!(Tilemap, tilemaps);
item!(Text, texts);
item! {
    Sprite,
    sprites,
    fn added(scene: &mut Scene, id: Id<Self>) {
        scene.sprite_index.admit(id, &scene.sprites);
    }

    #[inline]
    fn changing(scene: &mut Scene, id: Id<Self>) {
        scene.sprite_index.wake(id, &scene.sprites);
    }
}
