//! What a winit and wgpu app has before it meets Pixloom: a window, a device, a surface and a loop.
//! It runs on the desktop and in a browser.

#![allow(dead_code, unused_imports, reason = "each example uses a part")]

mod app;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod platform;
mod screen;

pub use app::run;
pub use screen::{Gesture, Gpu, Pointer, Result, Tick, clear};
