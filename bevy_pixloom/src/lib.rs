#![doc = include_str!("../README.md")]

mod asset;
mod axes;
mod camera;
mod item;
mod kinds;
mod pick;
mod render;
mod scene;
mod sync;

use bevy::asset::AssetTrackingSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

pub use pixloom;

pub use asset::PixloomSceneFile;
pub use axes::{from_pixloom, to_pixloom};
pub use camera::{PixloomCamera, PixloomFrame};
pub use item::{MovedByScene, PixloomId};
pub use kinds::{PixloomBlock, PixloomLight, PixloomSprite, PixloomText};
pub use pick::{PixloomPick, PixloomPicker};
pub use scene::{InScene, PixloomScene, PixloomSceneRoot};

/// All that most games need. None of it clashes with Bevy's prelude.
pub mod prelude {
    pub use crate::{
        InScene, MovedByScene, PixloomBlock, PixloomCamera, PixloomId, PixloomLight, PixloomPicker, PixloomPlugin,
        PixloomScene, PixloomSceneRoot, PixloomSprite, PixloomText, from_pixloom, to_pixloom,
    };
}

/// Loads, drives and draws Pixloom scenes. Add it after Bevy's `DefaultPlugins`.
///
/// In an app with no renderer, such as a server, it does all but draw.
#[derive(Debug, Default)]
pub struct PixloomPlugin;

/// The plug-in's steps, in the order in which they run. All but the first are in [`PostUpdate`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PixloomSystems {
    /// In [`PreUpdate`]: gives each [`PixloomSceneRoot`] its [`PixloomScene`], once its file has loaded or changed.
    Load,
    /// Before transforms propagate: gives new entities their items, and moves those that are [`MovedByScene`].
    Attach,
    /// After transforms and visibility propagate: copies what has changed into the scenes.
    Sync,
    /// Moves the scenes' clocks on by Bevy's virtual time.
    Advance,
    /// Plans each camera's [`PixloomFrame`].
    Plan,
}

impl Plugin for PixloomPlugin {
    fn build(&self, app: &mut App) {
        use PixloomSystems::{Advance, Attach, Load, Plan, Sync};

        app.configure_sets(PreUpdate, Load.after(AssetTrackingSystems))
            .configure_sets(
                PostUpdate,
                (
                    Attach.before(TransformSystems::Propagate),
                    Sync.after(TransformSystems::Propagate).after(VisibilitySystems::VisibilityPropagate),
                    Advance,
                    Plan.after(CameraUpdateSystems),
                )
                    .chain(),
            )
            .add_systems(PreUpdate, scene::load_scenes.in_set(Load))
            .add_systems(
                PostUpdate,
                (
                    sync::follow_sprites.in_set(Attach).after(sync::attach_items::<PixloomSprite>),
                    scene::advance_scenes.in_set(Advance),
                    camera::plan_frames.in_set(Plan),
                ),
            )
            .add_plugins((asset::plugin, render::plugin));

        sync::register::<PixloomSprite>(app, Attach, Sync);
        sync::register::<PixloomLight>(app, Attach, Sync);
        sync::register::<PixloomBlock>(app, Attach, Sync);
        sync::register::<PixloomText>(app, Attach, Sync);
    }
}
