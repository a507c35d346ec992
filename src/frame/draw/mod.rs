//! What a frame draws. The other steps fill this data, and `gpu/` reads it.

mod blend;
mod budget;
mod color;
mod data;
mod lights;
mod list;
mod plane;
mod quad;
mod sort;
mod sorted;
mod style;
mod unsorted;

pub(crate) use blend::{BlendMethod, DisjointRects, quad_bounds};
pub(crate) use budget::Budget;
pub(crate) use data::{Bake, DrawData, ListId, Source, has_maps};
pub(crate) use lights::{Caster, Cone, FrameFog, FrameLight, FrameLights, Mask};
pub(crate) use list::{DrawList, ListLighting};
pub(crate) use plane::{DrawRange, EffectStack, FrameEffect, GroundEffects, Plane, Sampling, ViewPlanes};
pub(crate) use quad::{Quad, QuadFlags, SAMPLE_BIAS, Transform, WorldFrame, frame_texel};
pub(crate) use sort::SortKey;
pub(crate) use sorted::SortedQuads;
pub(crate) use style::{MaterialId, RecolorId, Style, StyleId, Styles, shader_time};
pub(crate) use unsorted::{Tie, UnsortedQuads};
