//! Draws the quads of a stack of planes, lit and blended, into one texture.

use super::ground_effects::GroundTextures;
use super::packing::{PackedPlanes, Picture};
use crate::error::RenderError;
use crate::gpu::quads::{Contents, QuadBatcher, QuadInputs, QuadPass};
use crate::gpu::recorder::{Recorder, blended};
use crate::gpu::resources::{Pass, PassKind};
use crate::scene::{Blend, Color};

/// Begins the pass for some planes. The caller may add draws that go under them, and then calls [`record`].
pub(crate) fn begin(rec: &mut Recorder, quads: &QuadBatcher, packed: &PackedPlanes) -> Result<Pass, RenderError> {
    let mut pass = rec.begin(PassKind::Color, packed.size, rec.format(), quads.frame.dither_side().is_some())?;
    let [r, g, b, a] = blended(clear_color(packed), rec.blending).as_dvec4().to_array();
    pass.clear = wgpu::Color { r, g, b, a };
    Ok(pass)
}

/// A texture with a single plane is cleared to that plane's fill, which saves a draw.
fn clear_color(packed: &PackedPlanes) -> Color {
    if let [only] = &packed.slots[..] { only.plane.fill } else { Color::TRANSPARENT }
}

/// Draws the planes, and ends the pass. `ground` has the light, shadows and mirror images that fall on them.
pub(crate) fn record<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    mut pass: Pass,
    packed: PackedPlanes<'a>,
    ground: Option<&GroundTextures>,
) -> Result<Picture<'a>, RenderError> {
    profiling::scope!("pixloom color");
    let (data, none) = (&quads.frame.data, QuadInputs::default());
    for slot in &packed.slots {
        let contents = if slot.plane.blend == Blend::Normal { quads.contents } else { Contents::Group };
        let plain = |at| QuadPass::new(slot.surface_at(at), contents, &none);
        if slot.plane.fill != clear_color(&packed) {
            quads.fill(rec, &mut pass, plain(slot.at), slot.plane.fill)?;
        }
        if let Some(at) = slot.transmittance_at {
            quads.fill(rec, &mut pass, plain(at), Color::WHITE)?;
        }
        for (index, draw) in slot.plane.draws.iter().enumerate() {
            let (list, inputs) = (&data[draw.list], ground.map(|ground| ground.inputs(draw, data)).unwrap_or_default());
            let scissors = slot.visibility.draws.get(index);
            let how = QuadPass { inputs: &inputs, effects: Some(&draw.effects), scissors, ..plain(slot.at) };
            quads.add(rec, &mut pass, how, list, &draw.quads)?;
            if let Some(at) = slot.transmittance_at {
                let how = QuadPass { surface: slot.surface_at(at), contents: Contents::Transmittance, ..how };
                quads.add(rec, &mut pass, how, list, &draw.quads)?;
            }
        }
    }
    Ok(Picture { packed, thresholds: pass.thresholds.clone(), texture: rec.end(pass) })
}
