//! Turns draw lists into batches, and adds those as draws to a pass that the caller has begun.

mod batch;
mod bins;
mod blending;
mod depth;
mod general;
mod instance;
mod light_grid;
mod magnification;
mod masks;
mod materials;
mod occlusion;
mod resolve;
mod sources;
mod surface;

pub(super) use batch::{QuadBatcher, QuadInputs, QuadPass};
pub(super) use blending::Contents;
pub(super) use depth::IdBuffers;
#[cfg(test)]
pub(super) use instance::{GeneralQuad, SmallQuad};
#[cfg(test)]
pub(super) use light_grid::Lighting;
pub(super) use light_grid::{LightGrids, ViewLighting};
pub(super) use masks::{MaskPlace, ViewMasks};
pub(super) use occlusion::Visibility;
pub(super) use surface::Surface;
#[cfg(test)]
pub(super) use surface::{QuadDraw, SpaceDraw};
