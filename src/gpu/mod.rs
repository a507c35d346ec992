//! Draws a frame. Everything here stays within WebGL2's limits and needs no optional feature.

mod atlas;
mod batches;
mod headless;
mod memory;
mod panes;
mod renderer;
mod resources;
#[cfg(test)]
mod shader_tests;
mod sprite;
#[cfg(test)]
mod steady_tests;
mod target;
mod upscale;

pub use headless::Headless;
pub use renderer::{Output, Renderer};
pub use target::Target;
