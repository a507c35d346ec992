//! What the passes allocate and share. All of it is kept, so a steady frame creates nothing.
//!
//! The renderer owns the atlas and the pipelines. Each output owns its render targets, its frame data
//! and its bind groups.

mod atlas;
mod bindings;
mod buffers;
mod commands;
mod context;
mod coverage;
mod palette_cache;
mod palette_tables;
mod pipeline_cache;
mod pipeline_key;
mod recorder;
mod target;
mod target_pool;
mod texture;

pub(super) use atlas::{Atlas, AtlasEntry, PAGE_SIDE};
pub(super) use bindings::{BindGroupCache, Group};
pub(super) use buffers::{DataTexel, FrameData, padded};
pub(super) use commands::{Draw, Geometry, Pass, PassKind, encode, quad_indices, replay};
pub(super) use context::Gpu;
pub(super) use coverage::{Coverage, Opacity};
pub(super) use palette_cache::PaletteCache;
pub(super) use pipeline_cache::PipelineCache;
pub(super) use pipeline_key::{BlendMode, PipelineKey, Program, Reading, Switches, UserCode};
pub(super) use recorder::{Recorder, blended, color_format};
pub use target::Target;
pub(super) use target_pool::RenderTargetPool;
pub(super) use texture::Texture;
