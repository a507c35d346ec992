//! The bookkeeping for items that the scene removes by itself.

use std::collections::VecDeque;

use crate::scene::{Emitter, Id, Primitive, Sprite, Track};

#[derive(Clone, Debug, Default)]
pub(in crate::scene) struct Temporary {
    /// The debug shapes that were drawn since the last advance.
    pub(super) new_shapes: Vec<Id<Primitive>>,
    /// Those from before it, oldest first. Each new shape replaces one, so a frame has one set of shapes whether a
    /// game draws them before its advance, after it or both.
    pub(super) old_shapes: VecDeque<Id<Primitive>>,
    pub(super) bursts: Vec<Id<Emitter>>,
    /// How many bursts there have been, which seeds the next.
    pub(super) burst_count: u32,
    /// The sprites whose path goes at its end.
    pub(super) walkers: Vec<Id<Sprite>>,
    /// The camera's latest turn, and the yaw at which it ends.
    pub(super) turn: Option<(Id<Track>, f64)>,
}

impl Temporary {
    pub(super) fn has_debug_shapes(&self) -> bool {
        !(self.new_shapes.is_empty() && self.old_shapes.is_empty())
    }
}
