//! The viewer: a window that plays a scene and reloads it when its files change.

mod app;
mod editing;
mod keys;
mod overlay;
mod panels;
mod players;
mod screen;
mod session;
mod settings;
mod start;
mod ui;
mod watch;

pub use start::{edit, run};
