//! Draws baked ground from above, unlit. `frame/queue/ground_bake.rs` says why.

use glam::DVec2;

use crate::error::RenderError;
use crate::frame::draw::{Sampling, Source};
use crate::frame::layout::ScaleOffset;
use crate::gpu::pipelines::QuadFeatures;
use crate::gpu::quads::{Contents, QuadBatcher, QuadInputs, QuadPass, Surface};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::PassKind;
use crate::projection::Rect;
use crate::scene::Blending;

pub(crate) fn record(rec: &mut Recorder, quads: &mut QuadBatcher) -> Result<(), RenderError> {
    profiling::scope!("pixloom bake");
    let (frame, blending) = (quads.frame, rec.blending);
    for (index, source) in frame.data.sources.iter().enumerate() {
        let Source::Baked(bake) = source else { continue };
        let rect = Rect::new(DVec2::ZERO, bake.size.as_dvec2());
        let surface = Surface {
            rect,
            scale: bake.stride.recip(),
            origin: DVec2::ZERO,
            native: false,
            output_from_target: ScaleOffset::IDENTITY,
        };
        let outputs = [QuadFeatures::empty(), QuadFeatures::BAKES_NORMALS, QuadFeatures::BAKES_EMISSION];
        let mut textures = Vec::new();
        for &features in &outputs[..if bake.has_maps && frame.lights.is_some() { 3 } else { 1 }] {
            // Maps are stored as they are, whatever space colours blend in.
            rec.blending = if features.is_empty() { blending } else { Blending::Srgb };
            let mut pass = rec.begin(PassKind::Bake, bake.size, rec.format(), false)?;
            let inputs = &QuadInputs::default();
            let how = QuadPass {
                sampling: Some(Sampling::Nearest),
                features,
                ..QuadPass::new(surface, Contents::Group, inputs)
            };
            quads.add_list(rec, &mut pass, how, &frame.data[bake.list])?;
            textures.push(rec.end(pass));
            rec.blending = blending;
        }
        quads.set_baked(rec, index, &textures)?;
    }
    Ok(())
}
