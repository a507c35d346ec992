//! What a user makes, and the parts that several kinds of item share.

pub(super) mod blend;
pub(super) mod block;
pub(super) mod body;
pub(super) mod builders;
pub(super) mod clip;
pub(super) mod effect;
pub(super) mod emitter;
pub(super) mod face_art;
pub(super) mod footsteps;
pub(super) mod form;
pub(super) mod glow;
pub(super) mod image;
pub(super) mod layer;
pub(super) mod light;
pub(super) mod lighting;
pub(super) mod map;
pub(super) mod mask;
pub(super) mod mask_source;
pub(super) mod material;
pub(super) mod mix;
pub(super) mod palette;
pub(super) mod path;
pub(super) mod placement;
pub(super) mod playback;
pub(super) mod primitive;
pub(super) mod resample;
mod shared_kinds;
pub(super) mod sprite;
pub(super) mod text;
#[cfg(test)]
mod text_tests;
pub(super) mod tiles;
pub(super) mod track;
mod track_target;
pub(super) mod walk;
