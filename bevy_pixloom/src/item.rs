//! What ties an entity to an item of a scene, whatever its kind.

use std::marker::PhantomData;
use std::ops::DerefMut;

use bevy::ecs::component::Mutable;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use pixloom::{Id, Item, Scene};

use crate::axes::Pose;
use crate::scene::PixloomScene;

/// A component that holds an item, and stands for it in a scene.
pub(crate) trait ItemComponent: Component<Mutability = Mutable> + DerefMut<Target = Self::Item> {
    type Item: Item + Clone;

    /// What messages call it.
    const KIND: &str;
    /// Whether [`MovedByScene`] applies to it.
    const CAN_WALK: bool = false;

    /// Copies the component over its item, and looks up its names.
    fn write(&mut self, scene: &mut PixloomScene, id: Id<Self::Item>, keep: Keep);

    /// The pose that [`place`](Self::place) would give the item again.
    fn pose(item: &Self::Item) -> Pose;

    fn place(&self, item: &mut Self::Item, pose: Pose);

    fn visible(item: &mut Self::Item) -> &mut bool;
}

/// The state of a sprite that the scene owns, and that a changed component must leave alone.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    pub(crate) clip: bool,
    pub(crate) motion: bool,
}

/// The handle of an entity's item, for calls such as [`Scene::play_once`] and [`Scene::slide`].
///
/// The plug-in adds it once the item is in a scene. A reload gives it a new handle, so do not keep a copy.
#[derive(Component, Debug, Deref)]
#[component(on_discard = remove_item::<T>)]
pub struct PixloomId<T: Item> {
    #[deref]
    pub(crate) id: Id<T>,
    /// `None` once that scene has gone.
    pub(crate) scene: Option<Entity>,
}

fn remove_item<T: Item>(mut world: DeferredWorld, context: HookContext) {
    if let Some(&PixloomId { id, scene: Some(scene) }) = world.get::<PixloomId<T>>(context.entity)
        && let Some(mut scene) = world.get_mut::<PixloomScene>(scene)
    {
        Scene::remove(&mut scene, id);
    }
}

/// Makes an entity take over the scene's item of this name, rather than add one.
#[derive(Component)]
pub(crate) struct Binding<T: Item> {
    pub(crate) name: String,
    /// What the entity last took from the file. While it still has these, it takes the file's edits too.
    pub(crate) transform: Transform,
    pub(crate) visibility: Visibility,
    kind: PhantomData<fn() -> T>,
}

impl<T: Item> Binding<T> {
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), transform: default(), visibility: default(), kind: PhantomData }
    }
}

/// Lets the scene move a [`PixloomSprite`](crate::PixloomSprite), and makes its [`Transform`] follow.
///
/// Use it for a sprite that has a `path`, or that you walk with [`Scene::steer`] or [`Scene::slide`]. The scene then owns
/// its position and the way that it faces. Setting its translation still teleports it.
#[derive(Component, Clone, Debug, Default)]
pub struct MovedByScene {
    /// The translation as this plug-in last saw or set it.
    pub(crate) translation: Option<Vec3>,
    /// Whether the transform has the say in this frame.
    pub(crate) teleports: bool,
}
