//! What the camera remembers between frames.

mod tracker;

pub(crate) use tracker::{Pose, Tracker};
