use super::follower::Follower;
use super::motion::{Motion, Motions};
use crate::scene::{Block, Camera, Id, Sprite};

/// All that a scene remembers for its cameras.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracker {
    /// The follower of the scene's own camera.
    pub(super) follower: Follower,
    /// The motion of that camera's `position`.
    pub(super) free_motion: Motion,
    /// The motion of its yaw, along x.
    pub(super) yaw_motion: Motion,
    /// A follower for each camera that was added as an item.
    pub(super) others: Vec<(Id<Camera>, Follower)>,
    /// By slot. It is empty while no camera follows or moves, as nothing can tremble then.
    pub(super) sprites: Motions<Sprite>,
    /// A block that moves snaps by itself, so these are always measured.
    pub(super) blocks: Motions<Block>,
}
