//! Flattens several planes into one at the output's resolution, for an effect or a palette to read.
//!
//! Planes on different grids have no common low-resolution picture. The upscale's shader does the work.

use super::destination::Destination;
use super::packing::{PackedPlanes, Picture};
use super::upscale::{self, UpscaleDraw, UpscaleInput};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::frame::layout::CoverRect;
use crate::gpu::pipelines::{UpscaleFeatures, when};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{PassKind, Target};

pub(crate) fn record<'a>(rec: &mut Recorder, frame: &'a Frame, picture: &Picture) -> Result<Picture<'a>, RenderError> {
    profiling::scope!("pixloom composite");
    let rect = picture.packed.rect;
    let packed =
        PackedPlanes::new(&frame.layout.params, std::slice::from_ref(&frame.output_plane), rect, rec.gpu.largest_side);
    let mut pass = rec.begin(PassKind::Composite, packed.size, rec.format(), picture.thresholds.is_some())?;
    let destination =
        Destination { target: Target::offscreen(rec.blending), visible: rect, corner: -packed.slots[0].texels.min };
    let input = UpscaleInput {
        picture,
        divider: None,
        uniforms: UpscaleDraw { viewport: pass.viewport(), ..UpscaleDraw::new(&destination, &picture.texture) },
        features: when(frame.is_opaque(), UpscaleFeatures::OPAQUE),
    };
    pass.draws = upscale::draws(rec, frame, &destination, input, &[CoverRect { rect, mask: None }])?;
    Ok(Picture { packed, thresholds: pass.thresholds.clone(), texture: rec.end(pass) })
}
