//! Plans each camera's frame in the main world.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use pixloom::{Frame, PlanOptions, Viewport};

use crate::scene::{PixloomScene, SceneFinder};

/// Makes a 2D camera draw a scene into its target and viewport, under Bevy's own sprites and UI.
///
/// The scene's [`Camera`](pixloom::Camera) decides what is seen, and this entity's `Transform` and `Projection` do not.
/// Multisampling and tonemapping default to off, since pixel art gains nothing from them.
#[derive(Component, Clone, Debug)]
#[require(Camera2d, PixloomFrame, Msaa::Off, Tonemapping::None)]
pub struct PixloomCamera {
    /// Another camera, canvas or choice of layers than the scene's own, as for a minimap.
    pub options: PlanOptions,
    /// Whether a new scene's first frame waits for [all the pipelines](pixloom::Renderer::warm_up) that it can need, so
    /// that no later frame does. It does by default in release builds. In others the wait is long.
    pub warm_up: bool,
}

impl Default for PixloomCamera {
    fn default() -> Self {
        Self { options: default(), warm_up: !cfg!(debug_assertions) }
    }
}

/// The frame that a [`PixloomCamera`] planned last. In `Update`, that is the picture that the player is reacting to.
#[derive(Component, Debug, Default)]
pub struct PixloomFrame(pub(crate) Option<Planned>);

#[derive(Debug)]
pub(crate) struct Planned {
    /// The render world draws it while the main world picks in it.
    pub(crate) frame: Arc<Frame>,
    pub(crate) scene: Entity,
}

impl PixloomFrame {
    /// `None` while the camera is inactive, or has no scene or no target.
    pub fn get(&self) -> Option<&Frame> {
        self.0.as_ref().map(|planned| &*planned.frame)
    }
}

pub(crate) fn plan_frames(
    finder: SceneFinder,
    scenes: Query<&PixloomScene>,
    mut cameras: Query<(Entity, &Camera, Option<&PixloomCamera>, &mut PixloomFrame)>,
) {
    for (entity, camera, settings, mut frame) in &mut cameras {
        frame.0 = settings.filter(|_| camera.is_active).and_then(|settings| {
            let area = camera.physical_viewport_rect()?;
            let viewport = Viewport::new(area.width(), area.height()).at(area.min.as_ivec2().to_array().into());
            let scene = finder.scene_of(entity)?;
            Some(Planned { frame: Arc::new(scenes.get(scene).ok()?.plan_with(viewport, &settings.options)), scene })
        });
    }
}
