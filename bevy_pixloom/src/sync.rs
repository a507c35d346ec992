//! Keeps the items of scenes in step with their entities.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use pixloom::Sprite;

use crate::axes::{Pose, from_pixloom};
use crate::item::{Binding, ItemComponent, Keep, MovedByScene, PixloomId};
use crate::scene::{InScene, PixloomScene, SceneFinder};

type IdOf<C> = PixloomId<<C as ItemComponent>::Item>;
type BindingOf<C> = Binding<<C as ItemComponent>::Item>;

/// Adds the systems and observers of one kind of item. The kinds do not affect each other, so their order is free.
pub(crate) fn register<C: ItemComponent>(app: &mut App, attach: impl SystemSet + Copy, sync: impl SystemSet + Copy) {
    app.add_systems(
        PostUpdate,
        (attach_items::<C>.in_set(attach).ambiguous_with(attach), sync_items::<C>.in_set(sync).ambiguous_with(sync)),
    )
    .add_observer(|event: On<Remove<C>>, mut commands: Commands| {
        commands.entity(event.entity).try_remove::<(IdOf<C>, BindingOf<C>)>();
    })
    // Without its handle, the entity is attached again, to its new scene or item.
    .add_observer(|event: On<Insert<(InScene, BindingOf<C>)>>, mut commands: Commands| {
        commands.entity(event.entity).try_remove::<IdOf<C>>();
    })
    .add_observer(|event: On<Remove<InScene>>, mut commands: Commands| {
        commands.entity(event.entity).try_remove::<IdOf<C>>();
    })
    .add_observer(forget_scene::<C>)
    .add_observer(hide_disabled::<C>)
    .add_observer(|event: On<Remove<Disabled>>, mut items: Query<&mut C, Allow<Disabled>>| {
        if let Ok(mut component) = items.get_mut(event.entity) {
            component.set_changed();
        }
    });
}

type Unattached<'a, C> = (Entity, &'a mut C, Option<&'a mut BindingOf<C>>, &'a mut Transform, &'a mut Visibility);

/// Adds or finds the item of each entity that has none, as soon as its scene is there.
pub(crate) fn attach_items<C: ItemComponent>(
    mut commands: Commands,
    finder: SceneFinder,
    mut scenes: Query<&mut PixloomScene>,
    mut entities: Query<Unattached<C>, Without<IdOf<C>>>,
) {
    for (entity, mut component, binding, mut transform, mut visibility) in &mut entities {
        let Some(scene_entity) = finder.scene_of(entity) else { continue };
        let Ok(mut scene) = scenes.get_mut(scene_entity) else { continue };
        let id = if let Some(mut binding) = binding {
            let Some(id) = scene.find_or_warn::<C::Item>(C::KIND, &binding.name) else { continue };
            let item: &mut C::Item = &mut component;
            item.clone_from(&scene[id]);
            let shown = if *C::visible(item) { Visibility::Inherited } else { Visibility::Hidden };
            adopt(&mut *transform, &mut binding.transform, C::pose(item).into());
            adopt(&mut *visibility, &mut binding.visibility, shown);
            id
        } else {
            scene.add(C::Item::clone(&component))
        };
        component.set_changed();
        commands.entity(entity).try_insert(PixloomId { id, scene: Some(scene_entity) });
    }
}

/// Takes a value from the file, unless the game has set its own since it last took one.
fn adopt<T: Copy + PartialEq>(value: &mut T, last_taken: &mut T, in_file: T) {
    if value == last_taken {
        (*value, *last_taken) = (in_file, in_file);
    }
}

type Follower<'a> = (Ref<'a, PixloomId<Sprite>>, &'a mut MovedByScene, &'a mut Transform, Option<&'a ChildOf>);

/// Copies the position of each sprite that is [`MovedByScene`] to its transform.
pub(crate) fn follow_sprites(
    scenes: Query<&PixloomScene>,
    parents: Query<&GlobalTransform>,
    mut sprites: Query<Follower>,
) {
    for (id, mut moved, mut transform, child_of) in &mut sprites {
        moved.teleports = id.is_added() || moved.translation != Some(transform.translation);
        if !moved.teleports
            && let Some(scene) = id.scene.and_then(|scene| scenes.get(scene).ok())
            && let Some(sprite) = scene.get(id.id)
        {
            // The transform of a sprite with a `parent` counts from that, as its `position` does.
            let position = scene.position(id.id).filter(|_| sprite.parent.is_none()).unwrap_or(sprite.position);
            let mut translation = from_pixloom(position);
            if let Some(parent) = child_of.and_then(|child_of| parents.get(child_of.parent()).ok()) {
                translation = parent.affine().inverse().transform_point3(translation);
            }
            transform.reborrow().map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
        }
        moved.translation = Some(transform.translation);
    }
}

type Attached<'a, C> =
    (&'a mut C, Ref<'a, IdOf<C>>, &'a GlobalTransform, &'a InheritedVisibility, Option<&'a MovedByScene>);
type AnyChange<C> = Or<(Changed<GlobalTransform>, Changed<InheritedVisibility>, Changed<C>)>;

/// Writes to the items of changed entities alone, so that the rest can sleep in the scene's spatial index.
fn sync_items<C: ItemComponent>(
    mut scenes: Query<(Entity, &mut PixloomScene)>,
    mut changed: Query<Attached<C>, AnyChange<C>>,
) {
    for (scene_entity, scene) in &mut scenes {
        let scene = scene.into_inner();
        changed.iter_mut().for_each(|(mut component, id, transform, visibility, moved)| {
            if id.scene != Some(scene_entity) {
                return;
            }
            if component.is_changed() && scene.get(id.id).is_some() {
                let keep = Keep { clip: !id.is_added(), motion: moved.is_some() };
                component.bypass_change_detection().write(scene, id.id, keep);
            }
            let Some(item) = scene.get_mut(id.id) else { return };
            let mut pose = Pose::from(transform);
            if C::CAN_WALK && moved.is_some_and(|moved| !moved.teleports) {
                pose.position = C::pose(item).position;
            }
            component.place(item, pose);
            *C::visible(item) = visibility.get();
        });
    }
}

/// Frees the entities of a scene that is going, so that they attach to the one that takes its place.
fn forget_scene<C: ItemComponent>(
    event: On<Discard<PixloomScene>>,
    mut commands: Commands,
    mut ids: Query<(Entity, &mut IdOf<C>), Allow<Disabled>>,
) {
    for (entity, mut id) in ids.iter_mut().filter(|(_, id)| id.scene == Some(event.entity)) {
        // Copies of one file share handles, so dropping this one must not remove an item from the next scene.
        id.scene = None;
        commands.entity(entity).try_remove::<IdOf<C>>();
    }
}

/// No query sees a disabled entity, so its item would stay as it was.
fn hide_disabled<C: ItemComponent>(
    event: On<Add<Disabled>>,
    ids: Query<&IdOf<C>, Allow<Disabled>>,
    mut scenes: Query<&mut PixloomScene>,
) {
    if let Ok(&PixloomId { id, scene: Some(scene) }) = ids.get(event.entity)
        && let Ok(mut scene) = scenes.get_mut(scene)
        && let Some(item) = scene.get_mut(id)
    {
        *C::visible(item) = false;
    }
}
