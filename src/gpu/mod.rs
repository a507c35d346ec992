//! Draws a frame. Everything here stays within WebGL2's limits and needs no optional feature.
//!
//! Each folder uses only those above it:
//!
//! - `resources`: textures, buffers and bind groups, and a frame's passes as data.
//! - `pipelines`: a key type for each shader program, and the cache of pipelines.
//! - `quads`: turns draw lists into batches. It never starts a pass.
//! - `passes`: one file for each pass.
//! - `schedule.rs`: the order of the passes, in one function.

mod headless;
mod passes;
mod pipelines;
mod quads;
mod recorder;
mod renderer;
mod resources;
mod schedule;
#[cfg(test)]
mod tests;
mod warm_up;

pub use headless::Headless;
pub use renderer::{Output, Renderer};
pub use resources::{Alpha, DrawStats, FloatValues, Target};
