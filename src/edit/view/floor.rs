//! Finds the floor under the pointer.

use glam::{DVec2, DVec3};

use super::space::Space;
use crate::frame::Frame;
use crate::scene::Scene;

/// A point at most this far below a top counts as on it.
const TOLERANCE: f64 = 1.0;

pub(crate) enum Floor {
    /// The pointer is on the ground or on the top of a solid, at this point.
    Seen(DVec3),
    /// The pointer is on a side, and this is the floor just in front of that side.
    BelowSide(DVec3),
}

impl Floor {
    pub(crate) fn point(self) -> DVec3 {
        let (Self::Seen(point) | Self::BelowSide(point)) = self;
        point
    }
}

pub(crate) fn floor_under(frame: &Frame, scene: &Scene, pointer: DVec2) -> Option<Floor> {
    let (world, centre) = (Space::world(&frame.layout), frame.views()[0].camera());
    let Some(surface) = frame.pick(pointer).surface else {
        return world.level(pointer, centre.extend(0.0)).map(Floor::Seen);
    };
    let towards = world.right().truncate().normalize_or_zero().perp().extend(0.0);
    // Just behind a side is the inside of its solid, whose floor is that solid's top.
    if scene.floor(surface - towards / 4.0) <= surface.z + TOLERANCE {
        // A pick is at the centre of an art pixel, and the pointer may be anywhere in that.
        let point = world.level(pointer, surface).unwrap_or(surface);
        return Some(Floor::Seen(point.with_z(surface.z.round())));
    }
    let front = surface + 2.0 * towards;
    Some(Floor::BelowSide(front.with_z(scene.floor(front).round())))
}
