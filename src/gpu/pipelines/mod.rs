//! The pipeline cache, and a key type for each shader program.
//!
//! A program's optional steps are its *features*, a set of flags that its WGSL tests with `uses(FLAG)`. On a
//! graphics card those are branches on the draw's data, so a scene needs few pipelines. A software rasteriser
//! runs both sides of a branch, so there each set of features is compiled into a pipeline of its own.

mod cache;
mod key;
mod program;
mod quads;
mod upscale;

pub(super) use cache::PipelineCache;
pub(super) use key::{
    Attachments, BlendMode, EffectKey, GlowKey, GroundLightKey, PipelineKey, ProgramKey, QuantizeKey,
};
pub(super) use program::{LightFeatures, UserCode, when};
pub(super) use quads::{QuadFeatures, QuadKey, QuadKind};
pub(super) use upscale::{UpscaleFeatures, UpscaleKey};
