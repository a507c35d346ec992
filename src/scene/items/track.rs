//! Tracks: one field as a function of the time.

use std::fmt;
use std::sync::Arc;

use super::clip::{EARLY, Repeat};
use crate::scene::store::kind::Kind;
use crate::scene::{Block, Emitter, Id, Layer, Primitive, Scene, Sprite, Text};

/// Changes one field as time passes: a scene file's `[[track]]`.
///
/// [`Scene::start`] runs one from now and removes it at its end. One that is [added](Scene::add) counts from
/// time 0, and holds its first and last values for ever. [`Scene::remove`] stops either, and leaves the field as it is.
///
/// ```
/// use pixloom::{Color, Ease, Scene, Sprite, Track, glam::UVec2};
///
/// let mut scene = Scene::new();
/// let ghost = scene.add(Sprite::solid(UVec2::new(8, 16), Color::WHITE));
/// let fade = scene.start(Track::new(ghost, |ghost| &mut ghost.opacity, [(0.0, 1.0), (2.0, 0.0)]));
/// scene.start(Track::on_scene(|scene| &mut scene.camera.zoom, [(0.0, 1.0), (0.5, 2.0)]).eased(Ease::Out));
///
/// scene.advance(1.0);
/// assert_eq!((scene[ghost].opacity, scene.camera.zoom), (0.5, 2.0));
/// assert!(!scene.track_ended(fade));
/// ```
#[derive(Clone)]
pub struct Track {
    /// How it passes from each value to the next.
    pub ease: Ease,
    /// What it does after its last time.
    pub repeat: Repeat,
    /// The time from which its own times count.
    pub start: f64,
    /// Whether it keeps the [screen's time](Scene::screen_time). A track on a screen layer, on an item of one or on an
    /// output effect always does.
    pub runs_paused: bool,
    /// Never falling.
    times: Arc<[f64]>,
    pub(in crate::scene) subject: Subject,
    channel: Arc<dyn Channel>,
    /// Whether the scene removes it at its end.
    pub(in crate::scene) is_temporary: bool,
}

/// How a [`Track`] passes from one value to the next, where f is the share of the time that has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ease {
    /// Evenly.
    #[default]
    Linear,
    /// It starts slowly: f².
    In,
    /// It ends slowly: 1 - (1 - f)².
    Out,
    /// It starts and ends slowly: 3f² - 2f³.
    InOut,
    /// It holds each value until the next time.
    Step,
}

impl Ease {
    pub(crate) fn of(self, f: f64) -> f64 {
        match self {
            Self::Linear => f,
            Self::In => f * f,
            Self::Out => f * (2.0 - f),
            Self::InOut => f * f * (3.0 - 2.0 * f),
            Self::Step => 0.0,
        }
    }
}

/// What a track writes to, as far as cameras and trails need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::scene) enum Subject {
    Scene,
    Sprite(Id<Sprite>),
    Block(Id<Block>),
    Emitter(Id<Emitter>),
    Layer(Id<Layer>),
    Text(Id<Text>),
    Shape(Id<Primitive>),
    /// Another kind of item, by its slot.
    Other(usize),
}

/// How far a track has got: the index of the last value that it has reached, and the share of the way to the next.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    index: usize,
    share: f64,
}

impl Progress {
    #[inline]
    pub(crate) fn value<V: Clone>(self, values: &[V], mix: impl Fn(&V, &V, f64) -> V) -> V {
        let from = &values[self.index];
        if self.share > 0.0 { mix(from, &values[self.index + 1], self.share) } else { from.clone() }
    }
}

/// Sets one field of a `T` to a track's value.
pub(crate) type Writer<T> = Box<dyn Fn(&mut T, Progress) + Send + Sync>;

/// The way to a track's field, with its types erased. `track_target.rs` implements it.
pub(super) trait Channel: Send + Sync {
    fn write(&self, scene: &mut Scene, progress: Progress);
    fn field(&self, scene: &mut Scene) -> Option<usize>;
    fn is_on_screen(&self, scene: &Scene) -> Option<bool>;
}

impl Track {
    pub(super) fn through(times: Vec<f64>, subject: Subject, channel: Arc<dyn Channel>) -> Self {
        let (ease, repeat, times) = (Ease::Linear, Repeat::Once, times.into());
        Self { ease, repeat, start: 0.0, runs_paused: false, times, subject, channel, is_temporary: false }
    }

    /// The same track with another ease.
    #[must_use]
    pub fn eased(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// The same track, repeating over the span from its first time to its last.
    #[must_use]
    pub fn repeated(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    fn keeps_screen_time(&self, scene: &Scene) -> bool {
        self.runs_paused || self.channel.is_on_screen(scene) == Some(true)
    }

    /// The time on its clock now.
    pub(in crate::scene) fn clock(&self, scene: &Scene) -> f64 {
        let (world, screen) = (scene.time(), scene.screen_time());
        if world != screen && self.keeps_screen_time(scene) { screen } else { world }
    }

    pub(in crate::scene) fn has_target(&self, scene: &Scene) -> bool {
        self.channel.is_on_screen(scene).is_some()
    }

    /// The address of its field, until the scene next changes. A file's track has none.
    pub(in crate::scene) fn field(&self, scene: &mut Scene) -> Option<usize> {
        self.channel.field(scene)
    }

    #[inline]
    pub(in crate::scene) fn write(&self, scene: &mut Scene, seconds_ago: f64) {
        if let Some(progress) = self.progress(self.clock(scene) - seconds_ago - self.start) {
            self.channel.write(scene, progress);
        }
    }

    fn progress(&self, time: f64) -> Option<Progress> {
        let (first, last) = (*self.times.first()?, *self.times.last()?);
        let (span, elapsed) = (last - first, time - first);
        let time = match self.repeat {
            Repeat::Loop if elapsed > 0.0 && span > 0.0 => first + wrapped(elapsed + EARLY, span) - EARLY,
            Repeat::PingPong if elapsed > 0.0 && span > 0.0 => last - (wrapped(elapsed, 2.0 * span) - span).abs(),
            _ => time,
        };
        let next = self.times.partition_point(|reached| *reached <= time + EARLY);
        let share = match self.times.get(next.wrapping_sub(1)..=next) {
            Some(&[from, to]) => self.ease.of(((time - from) / (to - from)).max(0.0)),
            _ => 0.0,
        };
        Some(Progress { index: next.saturating_sub(1), share })
    }

    pub(in crate::scene) fn has_ended(&self, scene: &Scene) -> bool {
        let (Some(first), Some(last)) = (self.times.first(), self.times.last()) else { return true };
        (self.repeat == Repeat::Once || first == last) && self.clock(scene) - self.start + EARLY >= *last
    }
}

/// `time % period`, to within a rounding error. The exact remainder is a slow library call.
fn wrapped(time: f64, period: f64) -> f64 {
    (time - (time / period) as u64 as f64 * period).clamp(0.0, period)
}

impl Kind for Track {
    const NAME: &'static str = "track";

    fn is_animated(&self, scene: &Scene) -> bool {
        (!scene.paused || self.keeps_screen_time(scene)) && !self.has_ended(scene) && self.has_target(scene)
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ease, repeat, start, times, .. } = self;
        write!(f, "Track {{ times: {times:?}, ease: {ease:?}, repeat: {repeat:?}, start: {start}, .. }}")
    }
}
