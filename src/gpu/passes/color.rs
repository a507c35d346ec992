//! Draws the quads of a stack of planes, lit and blended, into their sheet.

use super::ground_effects::GroundTextures;
use super::sheet::{Picture, Sheet};
use crate::error::RenderError;
use crate::gpu::quads::{QuadBatcher, QuadInputs, QuadPass};
use crate::gpu::resources::{BlendMode, Pass, PassKind, Recorder, blended};
use crate::scene::Color;

/// An empty pass for a sheet, to which something may be added before its planes are.
pub(crate) fn begin(rec: &mut Recorder, quads: &QuadBatcher, sheet: &Sheet) -> Result<Pass, RenderError> {
    let mut pass = rec.begin(PassKind::Color, sheet.size, rec.format(), quads.frame.dither_side().is_some())?;
    let [r, g, b, a] = blended(clear_color(sheet), rec.blending).as_dvec4().to_array();
    pass.clear = wgpu::Color { r, g, b, a };
    Ok(pass)
}

/// A lone plane's fill is the pass's clear.
fn clear_color(sheet: &Sheet) -> Color {
    if let [only] = &sheet.slots[..] { only.plane.fill } else { Color::TRANSPARENT }
}

pub(crate) fn record<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    mut pass: Pass,
    sheet: Sheet<'a>,
    ground: Option<&GroundTextures>,
) -> Result<Picture<'a>, RenderError> {
    let (data, none) = (&quads.frame.data, QuadInputs::default());
    for slot in &sheet.slots {
        let plain = |at, blend| QuadPass::new(slot.surface_at(at), blend, &none);
        if slot.plane.fill != clear_color(&sheet) {
            quads.fill(rec, &mut pass, plain(slot.at, BlendMode::Replace), slot.plane.fill)?;
        }
        if let Some(at) = slot.transmittance_at {
            quads.fill(rec, &mut pass, plain(at, BlendMode::Replace), Color::WHITE)?;
        }
        for (index, draw) in slot.plane.draws.iter().enumerate() {
            let (list, inputs) =
                (&data[draw.list], ground.map(|ground| ground.inputs(&draw.effects)).unwrap_or_default());
            // The background is the first thing on its plane, so it needs no blending.
            let blend = if list.fills && !draw.effects.shadows_only { BlendMode::Replace } else { BlendMode::Over };
            let scissors = slot.visibility.draws.get(index);
            let how = QuadPass { inputs: &inputs, effects: Some(&draw.effects), scissors, ..plain(slot.at, blend) };
            quads.add(rec, &mut pass, how, list, &draw.quads)?;
            if let Some(at) = slot.transmittance_at {
                let how = QuadPass { surface: slot.surface_at(at), blend: BlendMode::Occlude, ..how };
                quads.add(rec, &mut pass, how, list, &draw.quads)?;
            }
        }
    }
    Ok(Picture { sheet, thresholds: pass.thresholds.clone(), texture: rec.end(pass) })
}
