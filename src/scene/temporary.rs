//! The bookkeeping for items that the scene removes by itself.

use std::sync::atomic::{AtomicBool, Ordering};

use super::items::emitter::Emitter;
use super::items::primitive::Primitive;
use super::store::id::Id;

#[derive(Debug, Default)]
pub(super) struct Temporary {
    pub(super) debug_shapes: Vec<Id<Primitive>>,
    /// Advances of the clock since the oldest of `debug_shapes` was added.
    pub(super) debug_age: u32,
    /// Whether a frame was planned since the last shape was added. Planning has only `&Scene`.
    pub(super) planned: AtomicBool,
    pub(super) bursts: Vec<Id<Emitter>>,
    /// How many bursts there have been, which seeds the next.
    pub(super) burst_count: u32,
}

impl Clone for Temporary {
    fn clone(&self) -> Self {
        Self {
            debug_shapes: self.debug_shapes.clone(),
            planned: self.planned.load(Ordering::Relaxed).into(),
            bursts: self.bursts.clone(),
            ..*self
        }
    }
}
