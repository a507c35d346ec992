//! The scenes that are playing, and which of them an entity belongs to.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use pixloom::{Id, Item, Scene};

use crate::asset::PixloomSceneFile;

/// Plays a scene file: this entity gets a [`PixloomScene`] when the file has loaded, and a new one when it changes.
///
/// Set another handle to change levels. The old scene plays on until the new one has loaded.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(SceneOrder)]
pub struct PixloomSceneRoot(pub Handle<PixloomSceneFile>);

/// A playing [`Scene`], for all that components do not cover: its camera, tiles, effects and the rest.
///
/// A reload removes this component and adds another, so `Added<PixloomScene>` is the time to set it up. To play a scene
/// that was built in code, insert `PixloomScene::from(scene)` in place of a [`PixloomSceneRoot`].
#[derive(Component, Debug, Deref, DerefMut)]
#[require(SceneOrder)]
pub struct PixloomScene {
    #[deref]
    scene: Scene,
    file: Option<AssetId<PixloomSceneFile>>,
    warnings: HashSet<String>,
}

impl From<Scene> for PixloomScene {
    fn from(scene: Scene) -> Self {
        Self { scene, file: None, warnings: default() }
    }
}

impl PixloomScene {
    /// The item that a component names. `kind` is for the warning if there is none.
    pub(crate) fn find_or_warn<T: Item>(&mut self, kind: &str, name: &str) -> Option<Id<T>> {
        let id = self.find(name);
        if id.is_none() {
            self.warn_once(format!("the Pixloom scene has no {kind} named `{name}`"));
        }
        id
    }

    pub(crate) fn warn_once(&mut self, message: String) {
        if !self.warnings.contains(&message) {
            warn!("{message}");
            self.warnings.insert(message);
        }
    }
}

/// Puts an item or a camera in the scene of another entity.
///
/// Without it, an entity is in its own scene if it has one, or else in the scene that was spawned first.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct InScene(#[entities] pub Entity);

/// When a scene was spawned. Entities are reused, and files load in any order, so neither can tell.
#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SceneOrder(u64);

impl Default for SceneOrder {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

type HasScene = Or<(With<PixloomSceneRoot>, With<PixloomScene>)>;

/// Applies the rule of [`InScene`].
#[derive(SystemParam)]
pub(crate) struct SceneFinder<'w, 's> {
    scenes: Query<'w, 's, (Entity, &'static SceneOrder), HasScene>,
    members: Query<'w, 's, &'static InScene>,
}

impl SceneFinder<'_, '_> {
    pub(crate) fn scene_of(&self, entity: Entity) -> Option<Entity> {
        if let Ok(InScene(scene)) = self.members.get(entity) {
            return Some(*scene);
        }
        let scene = self.scenes.get(entity).ok().or_else(|| self.scenes.iter().min_by_key(|(_, order)| *order));
        scene.map(|(scene, _)| scene)
    }
}

pub(crate) fn load_scenes(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<PixloomSceneFile>>,
    files: Res<Assets<PixloomSceneFile>>,
    roots: Query<(Entity, &PixloomSceneRoot, Option<&PixloomScene>)>,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, root, playing) in &roots {
        let playing = playing.filter(|playing| playing.file == Some(root.id()));
        if playing.is_some() && !events.iter().any(|event| event.is_modified(root.id())) {
            continue;
        }
        let Some(file) = files.get(root.id()) else { continue };
        let mut scene = PixloomScene { file: Some(root.id()), ..file.0.clone().into() };
        if let Some(playing) = playing {
            scene.paused = playing.paused;
            scene.set_time(playing.time());
            // Entities are about to put their items back, and the camera must not glide after them.
            scene.cut_camera();
        }
        commands.entity(entity).try_remove::<PixloomScene>().try_insert(scene);
    }
}

pub(crate) fn advance_scenes(time: Res<Time>, mut scenes: Query<&mut PixloomScene>) {
    for mut scene in &mut scenes {
        scene.advance(time.delta_secs_f64());
    }
}
