//! The scene: its settings and its state. `store` has the calls that reach its items, and `update` moves it on.

use rustc_hash::FxHashMap;

use super::camera::{Camera, Shadow, Split};
use super::canvas::Canvas;
use super::items::glow::Glow;
use super::items::image::Image;
use super::items::lighting::{Fog, Lighting};
use super::items::palette::Palette;
use super::store::id::Id;
use super::store::kinds::Items;
use super::update::floor_state::{Census, Sleepers};
use super::update::follow::Tracker;
use super::update::temporary::Temporary;
use super::update::trail::Trails;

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
    /// With `None`, nothing glows.
    pub glow: Option<Glow>,
    /// When present, the picture holds only these colours.
    pub palette: Option<Palette>,
    /// While `true`, [`advance`](Self::advance) moves only the [clock of screen layers](Self::screen_time).
    pub paused: bool,
    pub(super) items: Items,
    /// The reach that each image had before it was first written since the last sweep of the spatial index.
    pub(super) written_images: FxHashMap<Id<Image>, f64>,
    /// How often the clock has been moved.
    pub(super) advances: u32,
    pub(super) tracker: Tracker,
    pub(super) trails: Trails,
    pub(super) census: Census,
    pub(super) sleepers: Sleepers,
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

    /// Seconds on the scene's clock, which drives clips, paths, drift and damping.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Seconds on the clock of screen layers and output effects, which also runs while the scene is
    /// [`paused`](Self::paused). In a scene that never was, it equals [`time`](Self::time).
    pub fn screen_time(&self) -> f64 {
        self.time + self.time_paused
    }
}
