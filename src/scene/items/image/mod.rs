//! Art: immutable bitmaps, and the images whose frames are rectangles of them.

mod bitmap;
mod frames;
mod light_maps;

pub(crate) use bitmap::{Bitmap, Cel, LightMap};
pub(crate) use frames::Guides;
pub use frames::Image;
