//! Adds, finds and removes a scene's items.

use std::ops::{Index, IndexMut};

use super::id::Id;
use super::kinds::{Item, for_each_kind};
use super::slots::Store;
use crate::scene::items::layer::{Layer, LayerKind};
use crate::scene::items::sprite::Sprite;
use crate::scene::root::Scene;

impl Scene {
    #[inline]
    pub(super) fn store<T: Item>(&self) -> &Store<T> {
        T::store(&self.items)
    }

    #[inline]
    pub(super) fn store_mut<T: Item>(&mut self) -> &mut Store<T> {
        T::store_mut(&mut self.items)
    }

    /// Adds an item after all others of its kind.
    ///
    /// # Panics
    ///
    /// If the scene already holds 16,777,215 items of this kind.
    pub fn add<T: Item>(&mut self, item: T) -> Id<T> {
        self.store_mut::<T>().add(item)
    }

    /// Adds an item that [`find`](Self::find) can find. It takes the name from any other item of
    /// its kind.
    pub fn add_named<T: Item>(&mut self, name: impl Into<String>, item: T) -> Id<T> {
        let id = self.add(item);
        self.store_mut::<T>().set_name(id, name.into());
        id
    }

    /// Takes an item out. Whatever needs it, as a sprite needs its image and its layer, is no
    /// longer drawn.
    pub fn remove<T: Item>(&mut self, id: Id<T>) -> Option<T> {
        self.mark_written(id);
        self.store_mut::<T>().remove(id)
    }

    /// The item, unless it was removed or belongs to another scene.
    #[inline]
    pub fn get<T: Item>(&self, id: Id<T>) -> Option<&T> {
        self.store::<T>().get(id)
    }

    /// The item to change or replace, unless it was removed or belongs to another scene.
    #[inline]
    pub fn get_mut<T: Item>(&mut self, id: Id<T>) -> Option<&mut T> {
        self.mark_written(id);
        self.store_mut::<T>().get_mut(id)
    }

    /// The item of this kind that has the name.
    pub fn find<T: Item>(&self, name: &str) -> Option<Id<T>> {
        self.store::<T>().find(name)
    }

    /// The item's name, if it has one.
    pub fn name<T: Item>(&self, id: Id<T>) -> Option<&str> {
        self.store::<T>().name(id)
    }

    /// Every item of one kind, in the order in which they were added.
    pub fn iter<T: Item>(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.store::<T>().iter()
    }

    /// Every item of one kind, to change, in the order in which they were added.
    ///
    /// All of them count as changed, so those that were standing still out of sight cost as much as
    /// moving ones for the next 64 frames at most.
    pub fn iter_mut<T: Item>(&mut self) -> impl Iterator<Item = (Id<T>, &mut T)> {
        for id in self.iter::<T>().map(|(id, _)| id).collect::<Vec<_>>() {
            self.mark_written(id);
        }
        self.store_mut::<T>().iter_mut()
    }

    /// Removes the items of one kind for which `keep` returns `false`. It sees them in the order in
    /// which they were added.
    pub fn retain<T: Item>(&mut self, mut keep: impl FnMut(Id<T>, &T) -> bool) {
        let unwanted: Vec<_> = self.iter().filter(|(id, item)| !keep(*id, item)).map(|(id, _)| id).collect();
        for id in unwanted {
            self.remove(id);
        }
    }

    /// Removes a sprite with all that is its child or is attached to it, and theirs in turn.
    ///
    /// It looks at each item that has moved lately, so it is slower than [`remove`](Self::remove).
    pub fn remove_with_children(&mut self, sprite: Id<Sprite>) -> Option<Sprite> {
        // This wakes its children, and attached items never sleep.
        let removed = self.remove(sprite)?;
        let mut parents = vec![sprite];
        while !parents.is_empty() {
            let children = self.awake_children::<Sprite>(&parents);
            for_each_kind!(T => for child in self.awake_children::<T>(&parents) {
                self.remove(child);
            });
            parents = children;
            parents.sort_unstable();
        }
        Some(removed)
    }

    /// The awake items whose `parent` or `attach` is among these sorted sprites.
    fn awake_children<T: Item>(&self, parents: &[Id<Sprite>]) -> Vec<Id<T>> {
        let links = |item: &T| item.place().map_or([None; 2], |place| [place.parent, place.attach]);
        let is_child = |item: &T| links(item).iter().flatten().any(|link| parents.binary_search(link).is_ok());
        self.awake().filter(|(_, item)| is_child(item)).map(|(id, _)| id).collect()
    }

    /// How many items of one kind there are.
    pub fn count<T: Item>(&self) -> usize {
        self.store::<T>().len()
    }

    /// The time for everything on a layer.
    #[inline]
    pub(crate) fn layer_time(&self, layer: &Layer) -> f64 {
        if layer.kind == LayerKind::Screen { self.screen_time() } else { self.time }
    }

    /// The layer of an item that names none: the one called `default`, if the scene has it.
    pub(crate) fn default_layer(&self) -> Option<Id<Layer>> {
        self.find("default")
    }

    /// The layer that an item's `layer` field means.
    pub(crate) fn layer_of(&self, layer: Option<Id<Layer>>) -> Option<&Layer> {
        layer.or_else(|| self.default_layer()).map_or(Some(Layer::implicit()), |id| self.get(id))
    }
}

const STALE: &str = "the handle's item was removed, or belongs to another scene";

/// # Panics
///
/// If the item was removed, or belongs to another scene.
impl<T: Item> Index<Id<T>> for Scene {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect(STALE)
    }
}

/// # Panics
///
/// If the item was removed, or belongs to another scene.
impl<T: Item> IndexMut<Id<T>> for Scene {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.get_mut(id).expect(STALE)
    }
}
