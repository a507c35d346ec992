//! What the scene needs to know about each kind of item.

use glam::DVec3;

use super::checker::Checker;
use super::id::Id;
use crate::scene::items::layer::Layer;
use crate::scene::items::path::Path;
use crate::scene::items::sprite::Sprite;
use crate::scene::root::Scene;

/// A kind of item. One that gives its [`place`](Self::place) and [`reach`](Self::reach) is kept in a spatial index
/// while nobody writes to it, and `Scene::near` finds it.
pub trait Kind: Sized + 'static {
    /// What messages call it.
    const NAME: &'static str;

    /// Where it is. An asset such as an image has no place.
    fn place(&self) -> Option<Place<'_>> {
        None
    }

    /// How far from its place it can show, until it is next written. With `None`, every frame visits it.
    fn reach(&self, _: &Scene) -> Option<Reach> {
        None
    }

    /// Whether it can look different later without being written.
    fn is_animated(&self, _: &Scene) -> bool {
        false
    }

    /// Reports why it is not drawn as its fields ask.
    fn check(&self, _: &mut Checker) {}

    /// Called before the item is written or removed.
    #[inline]
    fn before_write(_: &mut Scene, _: Id<Self>) {}

    /// Called as the item is about to enter the spatial index. With `false` it stays awake.
    fn prepare_to_sleep(_: &mut Scene, _: Id<Self>) -> bool {
        true
    }

    /// Called as the item leaves the spatial index, before it or its ancestor is written.
    fn on_wake(_: &mut Scene, _: Id<Self>) {}
}

/// The fields that say where an item is.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    pub(crate) space: Space,
    pub(crate) position: DVec3,
    pub(crate) path: Option<&'a Path>,
    pub(crate) parent: Option<Id<Sprite>>,
    pub(crate) attach: Option<Id<Sprite>>,
}

impl Place<'_> {
    /// A fixed place on a layer.
    pub(crate) fn on(layer: Option<Id<Layer>>, position: DVec3) -> Self {
        Self { space: Space::Layer(layer), position, ..Self::default() }
    }
}

/// What a position counts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Space {
    /// The world's origin, for an item that is on no layer.
    #[default]
    World,
    /// A layer's offset and drift. `None` is the parent's layer, or else the default layer.
    Layer(Option<Id<Layer>>),
}

/// How far from its place an item can show, in world units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    /// The radius of its art, which lies flat or stands as its layer says.
    pub(crate) art: f64,
    /// The radius that it covers along the ground, on any layer.
    pub(crate) ground: f64,
    /// The scale of its art, by which a shader's margin adds to `art`.
    pub(crate) scale: f64,
}

impl Reach {
    /// Art of this radius, drawn at a scale.
    pub(crate) fn art(radius: f64, scale: f64) -> Self {
        Self { art: radius * scale, ground: 0.0, scale }
    }

    /// A radius along the ground.
    pub(crate) fn ground(radius: f64) -> Self {
        Self { ground: radius, ..Self::default() }
    }
}
