//! The scene: its settings, and access to its items by handle.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::camera::{Camera, Shadow, Split};
use super::canvas::Canvas;
use super::items::emitter::Emitter;
use super::items::layer::{Layer, LayerKind};
use super::items::light::{Fog, Lighting};
use super::items::palette::Palette;
use super::pool::VecPool;
use super::store::id::Id;
use super::store::kinds::{Item, Items};
use super::temporary::Temporary;
use super::update::follow::Tracker;
use super::update::trail::Trail;

/// Everything that is drawn, as plain data.
///
/// Items of every kind go in through [`add`](Self::add) and are reached by their [`Id`].
/// `scene[id]` is short for [`get`](Self::get) and panics where that gives `None`.
///
/// ```
/// use pixloom::glam::{DVec3, UVec2};
/// use pixloom::{Color, Scene, Sprite};
///
/// let mut scene = Scene::new();
/// let hero = scene.add_named("hero", Sprite::solid(UVec2::new(8, 16), Color::WHITE));
/// scene.camera.follow = vec![hero];
///
/// scene[hero].position += DVec3::X;
/// scene.advance(1.0 / 60.0);
///
/// assert_eq!(scene.find("hero"), Some(hero));
/// scene.remove(hero);
/// assert!(scene.get(hero).is_none());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The design area, and how it meets the output.
    pub canvas: Canvas,
    /// What the world is seen through.
    pub camera: Camera,
    /// How several followed sprites share the picture.
    pub split: Split,
    /// When present, what stands on upright layers casts shadows.
    pub shadow: Option<Shadow>,
    /// The ambient light. Lighting is on if this is present, or if the scene has a [`Light`](crate::Light).
    pub lighting: Option<Lighting>,
    /// When present, the world fades out with distance.
    pub fog: Option<Fog>,
    /// When present, the picture holds only these colours.
    pub palette: Option<Palette>,
    /// While `true`, [`advance`](Self::advance) moves only the [clock of screen layers](Self::screen_time).
    pub paused: bool,
    pub(super) items: Items,
    pub(crate) pool: VecPool,
    pub(super) tracker: Tracker,
    pub(super) trails: FxHashMap<Id<Emitter>, Trail>,
    pub(super) temporary: Temporary,
    pub(super) time: f64,
    /// Seconds spent paused, by which the screen layers' clock is ahead.
    pub(super) time_paused: f64,
}

impl Scene {
    /// An empty scene on a black 320 x 180 canvas.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item after all others of its kind.
    ///
    /// A scene holds 16,777,215 items of each kind. Past that, the handle finds nothing.
    pub fn add<T: Item>(&mut self, item: T) -> Id<T> {
        let id = T::store_mut(&mut self.items).add(item);
        T::added(&mut self.items, id);
        id
    }

    /// Adds an item that [`find`](Self::find) can find. It takes the name from any other item of
    /// its kind.
    pub fn add_named<T: Item>(&mut self, name: impl Into<String>, item: T) -> Id<T> {
        let id = self.add(item);
        T::store_mut(&mut self.items).set_name(id, name.into());
        id
    }

    /// Takes an item out. Whatever needs it, as a sprite needs its image and its layer, is no
    /// longer drawn.
    pub fn remove<T: Item>(&mut self, id: Id<T>) -> Option<T> {
        T::changing(&mut self.items, id);
        T::store_mut(&mut self.items).remove(id)
    }

    /// The item, unless it was removed or belongs to another scene.
    #[inline]
    pub fn get<T: Item>(&self, id: Id<T>) -> Option<&T> {
        T::store(&self.items).get(id)
    }

    /// The item to change or replace, unless it was removed or belongs to another scene.
    #[inline]
    pub fn get_mut<T: Item>(&mut self, id: Id<T>) -> Option<&mut T> {
        T::changing(&mut self.items, id);
        T::store_mut(&mut self.items).get_mut(id)
    }

    /// The item of this kind that has the name.
    pub fn find<T: Item>(&self, name: &str) -> Option<Id<T>> {
        T::store(&self.items).find(name)
    }

    /// The item's name, if it has one.
    pub fn name<T: Item>(&self, id: Id<T>) -> Option<&str> {
        T::store(&self.items).name(id)
    }

    /// Every item of one kind, in the order in which they were added.
    pub fn iter<T: Item>(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        T::store(&self.items).in_order().into_iter()
    }

    /// Every item of one kind, to change, in the order in which they were added.
    ///
    /// All of them count as changed, so those that were standing still out of sight cost as much as
    /// moving ones for the next 64 frames at most.
    pub fn iter_mut<T: Item>(&mut self) -> impl Iterator<Item = (Id<T>, &mut T)> {
        T::all_changing(&mut self.items);
        T::store_mut(&mut self.items).in_order_mut().into_iter()
    }

    /// Removes the items of one kind for which `keep` returns `false`. It sees them in the order in
    /// which they were added.
    pub fn retain<T: Item>(&mut self, mut keep: impl FnMut(Id<T>, &T) -> bool) {
        let unwanted: Vec<_> = self.iter().filter(|(id, item)| !keep(*id, item)).map(|(id, _)| id).collect();
        for id in unwanted {
            self.remove(id);
        }
    }

    /// Seconds on the scene's clock, which drives clips, paths, drift and damping.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Seconds on the clock of screen layers and output effects, which also runs while the scene is
    /// [`paused`](Self::paused). In a scene that never was, it equals [`time`](Self::time).
    pub fn screen_time(&self) -> f64 {
        self.time + self.time_paused
    }

    /// The time for everything on a layer.
    #[inline]
    pub(crate) fn layer_time(&self, layer: &Layer) -> f64 {
        if layer.kind == LayerKind::Screen { self.screen_time() } else { self.time }
    }

    /// The lighting that is in force, or `None` if lighting is off.
    pub(crate) fn active_lighting(&self) -> Option<Lighting> {
        self.lighting.or_else(|| (!self.items.lights.is_empty()).then(Lighting::default))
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
