//! Draws a view's planes, after the passes that their quads read.

use super::color::{self, ColorInputs};
use super::packing::{PackedPlanes, Picture};
use super::{ground_effects, ground_light};
use crate::error::RenderError;
use crate::gpu::quads::{QuadBatcher, QuadInputs};
use crate::gpu::recorder::Recorder;

/// `inputs` has what does not depend on how the planes are packed, such as the view's lights, masks and id buffers.
pub(crate) fn record<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    view: usize,
    packed: PackedPlanes<'a>,
    inputs: ColorInputs,
) -> Result<Picture<'a>, RenderError> {
    // The light on the ground.
    let ground_light = ground_light::record(rec, quads.frame, view, &packed, inputs.quads.lighting)?;

    // The sun's shadows and the mirror images.
    let lit = &QuadInputs { ground_light, ..inputs.quads.clone() };
    let ground = ground_effects::record(rec, quads, &packed, lit)?;

    // The planes. Whatever does not lie on the ground is lit here, pixel by pixel.
    let inputs = ColorInputs { quads: lit, ground: Some(&ground), ..inputs };
    let pass = color::begin(rec, quads, &packed, inputs.purpose)?;
    color::record(rec, quads, pass, packed, inputs)
}
