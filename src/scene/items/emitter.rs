//! A source of particles, as plain data.

use std::ops::RangeInclusive;

use glam::{DVec3, UVec2};

use super::blend::Blend;
use super::builders::builders;
use super::image::Image;
use super::layer::Layer;
use super::mask::Mask;
use super::material::Material;
use super::path::Path;
use super::sprite::Sprite;
use crate::scene::color::Color;
use crate::scene::root::Scene;
use crate::scene::store::checker::Checker;
use crate::scene::store::id::Id;
use crate::scene::store::kind::{Kind, Place, Reach};

/// A source of particles. Each one's place is a formula of the time, so nothing is stepped or stored.
///
/// Particles stay where they were thrown when the emitter moves on. Every other field applies to the
/// living particles too, so to stop a stream gently, set `duration` and leave `rate` alone.
///
/// ```
/// use pixloom::{Color, Emitter, Scene, glam::DVec3};
///
/// let smoke = Emitter {
///     velocity: DVec3::new(0.0, 0.0, 20.0),
///     scatter: DVec3::new(4.0, 0.0, 2.0),
///     life: 1.0..=2.0,
///     colors: vec![Color::WHITE, Color::rgba(90, 90, 90, 0)],
///     ..Emitter::default()
/// };
/// Scene::new().add(smoke);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// As a sprite's.
    pub position: DVec3,
    /// `None` is its parent's layer, or else the default layer.
    pub layer: Option<Id<Layer>>,
    /// A walk that replaces `position`.
    pub path: Option<Box<Path>>,
    /// As a sprite's. `velocity`, `scatter` and `area` turn with it, and `gravity` does not.
    pub parent: Option<Id<Sprite>>,
    /// Each particle's art, centred on its place. `None` is a solid rectangle.
    pub image: Option<Id<Image>>,
    /// The frame shown without a `clip`.
    pub frame: u32,
    /// A clip of the image, which each particle plays from its birth.
    pub clip: Option<String>,
    /// As a sprite's. `None` is the frame's size, or 1 x 1 without an image.
    pub size: Option<UVec2>,
    /// Multiplies every colour.
    pub tint: Color,
    /// More tints, blended evenly in sRGB over each particle's life.
    pub colors: Vec<Color>,
    /// How particles mix with what is behind them.
    pub blend: Blend,
    /// From 0 to 1.
    pub opacity: f32,
    /// From 0 to 1: the share of its light that spreads, if the scene has a [`Glow`](crate::Glow).
    pub glow: f32,
    /// The sprite or shape that says where it shows.
    pub mask: Option<Box<Mask>>,
    /// A shader for the particles. `None` is the layer's.
    pub material: Option<Box<Material>>,
    /// As a sprite's.
    pub order: i32,
    /// Whether the particles are drawn.
    pub visible: bool,
    /// Whether light and fog change them.
    pub lit: bool,
    /// Particles a second. Particle `i` is born at `start + i / rate`.
    pub rate: f64,
    /// How many more are born at `start`.
    pub burst: u32,
    /// When it begins, on its layer's clock.
    pub start: f64,
    /// For how many seconds particles are born. `None` has no end.
    pub duration: Option<f64>,
    /// The least and the most seconds that a particle lives.
    pub life: RangeInclusive<f64>,
    /// World units a second, at birth.
    pub velocity: DVec3,
    /// Each particle adds up to this to its velocity, either way.
    pub scatter: DVec3,
    /// The size of the box, centred on the emitter, in which particles are born.
    pub area: DVec3,
    /// An acceleration, in world units a second squared.
    pub gravity: DVec3,
    /// The rate at which velocity decays, for each second.
    pub drag: f64,
    /// Chooses the random numbers. `None` differs from one emitter to the next.
    pub seed: Option<u32>,
}

builders!(Emitter: at, on, child_of, with_order, with_opacity, unlit);

impl Emitter {
    /// The most particles that one emitter has alive. Past it, the oldest are left out.
    pub const MAX_PARTICLES: u32 = 1 << 20;

    pub(in crate::scene) fn shortest_life(&self) -> f64 {
        self.life.start().min(*self.life.end()).max(0.0)
    }

    pub(in crate::scene) fn longest_life(&self) -> f64 {
        self.life.start().max(*self.life.end()).max(0.0)
    }

    /// How far a unit of velocity, and a unit of acceleration, have moved a particle of this age.
    #[inline]
    pub(in crate::scene) fn flight(&self, age: f64) -> (f64, f64) {
        let decay = self.drag.max(0.0) * age;
        if decay < 1e-4 {
            // The Taylor series, since the exact form divides by the drag.
            return (age * (1.0 - decay / 2.0), age * age / 2.0 * (1.0 - decay / 3.0));
        }
        let coast = -(-decay).exp_m1() / self.drag;
        (coast, (age - coast) / self.drag)
    }

    /// The most particles that its numbers ask to have alive at once.
    pub(crate) fn peak_particles(&self) -> f64 {
        let seconds = self.duration.map_or(self.longest_life(), |duration| duration.min(self.longest_life()));
        f64::from(self.burst) + (self.rate * seconds).max(0.0).ceil()
    }

    /// Whether any particle is alive at this time, or will be later.
    pub(in crate::scene) fn is_running(&self, time: f64) -> bool {
        let births = if self.rate > 0.0 { self.duration.unwrap_or(f64::INFINITY).max(0.0) } else { 0.0 };
        self.is_finite() && self.peak_particles() > 0.0 && time < self.start + births + self.longest_life()
    }

    pub(in crate::scene) fn is_finite(&self) -> bool {
        let numbers = [self.rate, self.start, self.drag, *self.life.start(), *self.life.end(), self.opacity.into()];
        [self.position, self.velocity, self.scatter, self.area, self.gravity].into_iter().all(DVec3::is_finite)
            && numbers.into_iter().all(f64::is_finite)
    }
}

/// Ten white pixels a second, which stand still for a second each.
impl Default for Emitter {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            layer: None,
            path: None,
            parent: None,
            image: None,
            frame: 0,
            clip: None,
            size: None,
            tint: Color::WHITE,
            colors: Vec::new(),
            blend: Blend::default(),
            opacity: 1.0,
            glow: 0.0,
            mask: None,
            material: None,
            order: 0,
            visible: true,
            lit: true,
            rate: 10.0,
            burst: 0,
            start: 0.0,
            duration: None,
            life: 1.0..=1.0,
            velocity: DVec3::ZERO,
            scatter: DVec3::ZERO,
            area: DVec3::ZERO,
            gravity: DVec3::ZERO,
            drag: 0.0,
            seed: None,
        }
    }
}

impl Kind for Emitter {
    const NAME: &str = "emitter";

    fn place(&self) -> Option<Place<'_>> {
        Some(Place { path: self.path.as_deref(), parent: self.parent, ..Place::on(self.layer, self.position) })
    }

    fn reach(&self, scene: &Scene) -> Option<Reach> {
        let (coast, fall) = self.flight(self.longest_life());
        let thrown =
            self.area.abs() / 2.0 + (self.velocity.abs() + self.scatter.abs()) * coast + self.gravity.abs() * fall;
        let art = scene.art_radius(self.image, self.size.or(Some(UVec2::ONE))) + thrown.z;
        Some(Reach { art, ground: thrown.length(), scale: 1.0 })
    }

    fn is_animated(&self, scene: &Scene) -> bool {
        self.visible && scene.running_time_of(self.layer, self.parent).is_some_and(|time| self.is_running(time))
    }

    fn check(&self, checker: &mut Checker) {
        checker.mask(self.mask.as_deref());
        checker.place(self.position, self.layer, self.parent);
        checker.art(self.image, self.frame, &self.clip);
        checker.warn_if(self.position.is_finite() && !self.is_finite(), "one of its numbers is not finite");
        let (count, limit) = (self.peak_particles(), Emitter::MAX_PARTICLES);
        checker.warn_if(count == 0.0 || self.longest_life() == 0.0, "it needs a `life`, and a `rate` or a `burst`");
        checker
            .warn_if(count > limit.into(), format_args!("it asks for {count} particles, and only {limit} are drawn"));
        checker.material(self.material.as_deref());
    }

    fn prepare_to_sleep(scene: &mut Scene, id: Id<Self>) -> bool {
        scene.drop_trail(id)
    }

    fn on_wake(scene: &mut Scene, id: Id<Self>) {
        scene.restore_trail(id);
    }
}
