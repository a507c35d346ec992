//! Art: immutable bitmaps, models of cubes, and the images whose frames are either.

mod bitmap;
mod frames;
mod light_maps;
mod model;

pub(crate) use bitmap::{AlphaKind, Bitmap, Cel, LightMap};
pub(crate) use frames::Guides;
pub use frames::Image;
pub use model::{Cube, Model};
