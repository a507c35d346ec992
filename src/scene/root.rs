use std::ops::{Index, IndexMut};

use glam::DVec3;

use super::camera::{Camera, Shadow, Split};
use super::canvas::Canvas;
use super::follow::Tracker;
use super::id::Id;
use super::image::Image;
use super::items::{Item, Items};
use super::layer::{Layer, LayerKind};
use super::light::{Fog, Lighting};
use super::palette::Palette;
use super::pool::VecPool;
use super::sprite::{Playback, Sprite};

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
    time: f64,
    /// Seconds spent paused, by which the screen layers' clock is ahead.
    time_paused: f64,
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

    /// Moves the clock on. Call it once a frame, after moving sprites and before planning.
    ///
    /// A step that is negative or not finite counts as zero.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        if self.paused {
            self.time_paused += seconds;
        }
        self.set_time(if self.paused { self.time } else { self.time + seconds });
    }

    /// Moves the clock to a time. Going back replays the camera's damping from zero, and a time
    /// that is not finite is ignored.
    pub fn set_time(&mut self, time: f64) {
        if !time.is_finite() {
            return;
        }
        self.advance_cameras(time);
        self.time = time;
        self.items.sweep_if_due();
    }

    /// Where a sprite is now: on its path if it has one, and otherwise at its `position`.
    pub fn position(&self, sprite: Id<Sprite>) -> Option<DVec3> {
        Some(self.get(sprite)?.position_at(self.time))
    }

    /// Starts one of the clips of a sprite's image now, unless the sprite is already playing it.
    ///
    /// Returns `false`, and changes nothing, if there is no such sprite or clip.
    pub fn play(&mut self, sprite: Id<Sprite>, clip: &str) -> bool {
        let Some(current) = self.get(sprite) else { return false };
        let known = self.image_of(current).is_some_and(|image| image.clips.contains_key(clip));
        let playing = current.clip.as_ref().is_some_and(|playback| playback.name == clip);
        if known && (!playing || self.clip_ended(sprite)) {
            self[sprite].clip = Some(Box::new(Playback::new(clip, self.time)));
        }
        known
    }

    /// Whether the sprite's clip has run to its end. One that loops never has.
    pub fn clip_ended(&self, sprite: Id<Sprite>) -> bool {
        let ended = || {
            let sprite = self.get(sprite)?;
            let playback = sprite.clip.as_ref()?;
            Some(self.image_of(sprite)?.clips.get(&playback.name)?.has_ended(self.time - playback.start))
        };
        ended().unwrap_or(false)
    }

    fn image_of(&self, sprite: &Sprite) -> Option<&Image> {
        self.get(sprite.image?)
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

impl<T: Item> Index<Id<T>> for Scene {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.get(id).expect(STALE)
    }
}

impl<T: Item> IndexMut<Id<T>> for Scene {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.get_mut(id).expect(STALE)
    }
}
