//! Lights, and the walls that block them.

use glam::{DVec2, DVec3};

use super::builders::{builders, setters};
use super::path::Path;
use super::sprite::Sprite;
use crate::projection::Rect;
use crate::scene::color::Color;
use crate::scene::root::Scene;
use crate::scene::store::checker::Checker;
use crate::scene::store::id::Id;
use crate::scene::store::kind::{Kind, Place, Reach};

/// A point light, or a cone. One with a number that is not finite is left out.
///
/// ```
/// use pixloom::glam::{DVec3, UVec2};
/// use pixloom::{Color, Light, Scene, Sprite};
///
/// let mut scene = Scene::new();
/// let hero = scene.add(Sprite::solid(UVec2::new(8, 16), Color::WHITE));
/// let mut torch = Light::new(Color::rgb(255, 190, 120), 90.0).child_of(hero);
/// (torch.position, torch.flicker) = (DVec3::new(6.0, 0.0, 12.0), 0.15);
/// scene.add(torch);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// As a sprite's. Its height sets the length of its shadows.
    pub position: DVec3,
    /// A walk that replaces `position`.
    pub path: Option<Box<Path>>,
    /// The sprite that carries it, and whose heading and visibility it takes on. That sprite does not block it.
    pub parent: Option<Id<Sprite>>,
    /// Its colour at full strength.
    pub color: Color,
    /// Multiplies `color`, in linear light.
    pub intensity: f32,
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// The heading of a cone on the ground, in degrees clockwise from east.
    pub direction: f32,
    /// The cone's full width in degrees. 360 shines all round.
    pub angle: f32,
    /// The degrees just inside each edge of the cone over which it fades.
    pub softness: f32,
    /// The share by which `intensity` wavers either way, from 0 to 1.
    pub flicker: f32,
    /// Whether upright art and walls block it.
    pub shadows: bool,
    /// Whether it shines.
    pub visible: bool,
}

builders!(Light: at, child_of);
setters!(Light: set_radius => radius, set_intensity => intensity, set_direction => direction, set_angle => angle);

impl Light {
    /// A point light at the origin.
    pub fn new(color: Color, radius: impl Into<f64>) -> Self {
        Self {
            position: DVec3::ZERO,
            path: None,
            parent: None,
            color,
            intensity: 1.0,
            radius: radius.into() as f32,
            direction: 0.0,
            angle: 360.0,
            softness: 10.0,
            flicker: 0.0,
            shadows: true,
            visible: true,
        }
    }

    pub(in crate::scene) fn is_finite(&self) -> bool {
        let numbers = [self.intensity, self.radius, self.direction, self.angle, self.softness, self.flicker];
        self.position.is_finite() && numbers.into_iter().all(f32::is_finite)
    }
}

impl Default for Light {
    fn default() -> Self {
        Self::new(Color::WHITE, 64.0)
    }
}

impl Kind for Light {
    const NAME: &str = "light";

    fn place(&self) -> Option<Place<'_>> {
        Some(Place { position: self.position, path: self.path.as_deref(), parent: self.parent, ..Place::default() })
    }

    fn reach(&self, _: &Scene) -> Option<Reach> {
        Some(Reach::ground(self.radius.max(0.0).into()))
    }

    fn is_animated(&self, scene: &Scene) -> bool {
        let walks = self.path.as_ref().is_some_and(|path| path.is_running(scene.time()));
        !scene.paused && self.visible && (self.flicker > 0.0 || walks)
    }

    fn check(&self, checker: &mut Checker) {
        checker.ancestors(self.parent);
        checker.warn_if(!self.is_finite(), "one of its numbers is not finite");
        checker.warn_if(self.radius <= 0.0, "its `radius` is not above 0");
    }
}

/// A line on the ground that blocks light. It is not drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    /// Its corners. It needs at least two.
    pub points: Vec<DVec2>,
    /// Whether the last point joins the first.
    pub closed: bool,
    /// How high it stands. `f64::INFINITY` blocks light at every height.
    pub height: f64,
}

impl Wall {
    /// An open wall of endless height.
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self { points: points.into_iter().collect(), closed: false, height: f64::INFINITY }
    }

    /// The two ends of each straight part.
    pub fn segments(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let closing = self.points.first().filter(|_| self.closed && self.points.len() > 2);
        self.points.iter().zip(self.points.iter().skip(1).chain(closing)).map(|(from, to)| [*from, *to])
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }
}

impl Kind for Wall {
    const NAME: &str = "wall";

    fn place(&self) -> Option<Place<'_>> {
        Some(Place { position: self.bounds().center().extend(0.0), ..Place::default() })
    }

    fn reach(&self, _: &Scene) -> Option<Reach> {
        Some(Reach::ground(self.bounds().size().max_element() / 2.0))
    }

    fn check(&self, checker: &mut Checker) {
        checker.warn_if(self.points.len() < 2, "it needs at least 2 `points`");
        checker.warn_if(!self.points.iter().all(|point| point.is_finite()), "one of its `points` is not finite");
        checker.warn_if(self.height <= 0.0 || self.height.is_nan(), "its `height` is not above 0");
    }
}
