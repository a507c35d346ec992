use std::sync::{Mutex, MutexGuard, PoisonError};

use super::follower::Follower;
use super::motion::Motion;
use crate::scene::{Camera, Id, Sprite};

/// All that a scene remembers for its cameras.
#[derive(Debug, Default)]
pub(crate) struct Tracker {
    /// Of the scene's own camera.
    pub(super) follower: Follower,
    /// Of that camera's `position`.
    pub(super) free_motion: Motion,
    /// Planning adds to these, and has only `&Scene`.
    others: Mutex<Vec<OtherCamera>>,
    /// By slot. It is empty while no camera follows or moves, as nothing can tremble then.
    pub(super) sprites: Vec<Option<(Id<Sprite>, Motion)>>,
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
        Self { follower: self.follower.clone(), others, sprites: self.sprites.clone(), ..*self }
    }
}
