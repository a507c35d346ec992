//! How the editor sees the scene: its own camera, and where each item is on screen.

mod camera;
mod floor;
mod handles;
mod space;
mod stage;

pub(super) use camera::FreeCamera;
pub(super) use floor::{Floor, floor_under};
pub(super) use handles::{BlockShape, Grip, LightShape};
pub(super) use space::Space;
pub(super) use stage::Stage;
