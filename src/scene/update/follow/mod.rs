//! What cameras remember between frames: damping, glides, and how fast things move.
//!
//! None of it knows a viewport. `frame/layout` turns the [`Pose`]s from here into cameras.

mod follower;
mod glide;
mod motion;
mod pose;
mod rooms;
mod tracker;
mod update;

pub(super) use follower::ticks;
pub(super) use motion::TrackedMotion;
pub(crate) use pose::{Followed, Following, Pose};
pub(crate) use rooms::{Bounds, FadingBounds};
pub(crate) use tracker::Tracker;
