//! What a frame draws. The other steps fill this data, and `gpu/` reads it.

mod blend;
mod budget;
mod casters;
mod color;
mod data;
mod depth;
mod lights;
mod list;
mod list_id;
mod mask;
mod plane;
mod quad;
mod rays;
mod sort;
mod sorted;
mod style;
mod tiles;
mod unsorted;

pub(crate) use blend::{BlendMethod, DisjointRects, quad_bounds};
pub(crate) use budget::Budget;
pub(crate) use casters::{Caster, CasterMask, FrameSun, LampCaster, Mask, SunCaster};
pub(crate) use data::{Bake, DrawData, Source, has_maps};
pub(crate) use depth::{CardDepth, DepthData, DepthRole, FaceDepth, QuadDepth, ShownSolid, SpaceId, SpaceView, family};
pub(crate) use lights::{Cone, FrameFog, FrameLight, FrameLights};
pub(crate) use list::{DrawList, ListLighting};
pub(crate) use list_id::ListId;
pub(crate) use mask::{FrameMask, MaskRef, Masks};
pub(crate) use plane::{
    DrawRange, EffectStack, FrameEffect, GroundEffects, Plane, Sampling, ViewGlow, ViewPlanes, Waterline,
};
pub(crate) use quad::{Quad, QuadFlags, SAMPLE_BIAS, Transform, WorldFrame, frame_texel};
pub(crate) use rays::Rays;
pub(crate) use sort::SortKey;
pub(crate) use sorted::SortedQuads;
pub(crate) use style::{MaterialId, RecolorId, Style, StyleId, Styles, shader_time};
pub(crate) use tiles::{ListTiles, TileRef};
pub(crate) use unsorted::{ExplicitOrder, UnsortedQuads};
