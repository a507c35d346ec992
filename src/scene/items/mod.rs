//! What a user makes, and the parts that several kinds of item share.

pub(super) mod clip;
pub(super) mod emitter;
pub(super) mod image;
pub(super) mod layer;
pub(super) mod light;
pub(super) mod map;
pub(super) mod material;
pub(super) mod palette;
pub(super) mod particles;
#[cfg(test)]
mod particles_tests;
pub(super) mod path;
pub(super) mod placement;
pub(super) mod playback;
pub(super) mod primitive;
pub(super) mod raster;
pub(super) mod sprite;
pub(super) mod tiles;
