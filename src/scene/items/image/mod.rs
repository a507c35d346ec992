//! Art: immutable bitmaps, models of cubes, and the images whose frames are either.

mod bitmap;
mod frames;
mod light_maps;
mod mesh;
mod model;
mod outline;
mod shelves;

pub(crate) use bitmap::{AlphaKind, ArtOutline, Bitmap, Cel, LightMap};
pub(crate) use frames::Guides;
pub use frames::Image;
pub use model::{Cube, Model};
pub(crate) use shelves::shelves;
