use std::sync::{Mutex, MutexGuard, PoisonError};

use super::follower::Follower;
use super::motion::{Motion, Motions};
use crate::scene::{Block, Camera, Layer, Primitive, Sprite, Text};

/// All that a scene remembers for its cameras.
#[derive(Debug, Default)]
pub(crate) struct Tracker {
    /// The follower of the scene's own camera.
    pub(super) follower: Follower,
    /// The motion of that camera's `position`.
    pub(super) free_motion: Motion,
    /// The motion of its yaw, along x. It keeps the screen's time, since a camera can turn while the scene is paused.
    pub(super) yaw_motion: Motion,
    /// Whether a track gives that motion. One that a pause has stopped keeps its velocity.
    pub(super) yaw_is_tracked: bool,
    /// Planning adds to these, and has only `&Scene`. It takes the lock only for a second camera that follows.
    others: Mutex<Vec<OtherCamera>>,
    /// By slot. These four are empty while no camera follows or moves, as nothing can tremble then.
    pub(super) sprites: Motions<Sprite>,
    pub(super) texts: Motions<Text>,
    pub(super) shapes: Motions<Primitive>,
    /// The motions of layers' offsets.
    pub(super) layers: Motions<Layer>,
    /// A block that moves snaps by itself, so these are always measured.
    pub(super) blocks: Motions<Block>,
}

/// A following camera that was given in `PlanOptions`.
#[derive(Clone, Debug)]
pub(super) struct OtherCamera {
    pub(super) camera: Camera,
    pub(super) follower: Follower,
    /// Advances since a frame was planned with it.
    pub(super) idle: u32,
}

impl Tracker {
    pub(super) fn others(&self) -> MutexGuard<'_, Vec<OtherCamera>> {
        self.others.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Tracker {
    fn clone(&self) -> Self {
        let others = Mutex::new(self.others().clone());
        Self {
            follower: self.follower.clone(),
            others,
            sprites: self.sprites.clone(),
            texts: self.texts.clone(),
            shapes: self.shapes.clone(),
            layers: self.layers.clone(),
            blocks: self.blocks.clone(),
            ..*self
        }
    }
}
