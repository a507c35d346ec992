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
mod target;
mod target_pool;
mod texture;
mod tuning;

pub(super) use atlas::{Atlas, AtlasEntry, PAGE_SIDE};
pub(super) use bindings::{BindGroupCache, Group, Layouts};
pub(super) use buffers::{DataTexel, FrameData, padded};
pub use commands::DrawStats;
pub(super) use commands::{DEPTH_FORMAT, Draw, Geometry, ID_FORMAT, Pass, PassKind, QuadIndices, encode, replay};
pub(super) use context::Gpu;
pub(super) use coverage::{Coverage, Opacity};
pub(super) use palette_cache::PaletteCache;
pub use target::{Alpha, FloatValues, Target};
pub(super) use target_pool::RenderTargetPool;
pub(super) use texture::{Texture, WeakKey};
pub(super) use tuning::Tuning;
