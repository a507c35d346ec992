//! Writing pictures and animations to files.

mod destination;
mod gif;
mod palette;
mod png;
mod render;
mod timeline;

pub use render::{is_opaque, run, save_new};
