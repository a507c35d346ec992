//! Draws the quads of a stack of planes, lit and blended, into one texture.

use super::glow::HalfBlurred;
use super::ground_effects::GroundTextures;
use super::packing::{PackedPlanes, Picture};
use crate::error::RenderError;
use crate::gpu::pipelines::{QuadFeatures, when};
use crate::gpu::quads::{Contents, QuadBatcher, QuadInputs, QuadPass};
use crate::gpu::recorder::{Recorder, blended};
use crate::gpu::resources::{Pass, PassKind};
use crate::scene::{Blend, Color};

/// What some planes are drawn for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Picture,
    Masks,
    /// For water seen from the side to mirror.
    Mirror,
    /// For the glow to blur. Only the light that glows is drawn.
    Glow,
}

#[derive(Clone, Copy)]
pub(crate) struct ColorInputs<'a> {
    pub(crate) purpose: Purpose,
    pub(crate) quads: &'a QuadInputs,
    /// The shadows and mirror images that fall on the planes.
    pub(crate) ground: Option<&'a GroundTextures<'a>>,
    pub(crate) glow: Option<&'a HalfBlurred<'a>>,
}

impl<'a> ColorInputs<'a> {
    pub(crate) fn new(quads: &'a QuadInputs, purpose: Purpose) -> Self {
        Self { purpose, quads, ground: None, glow: None }
    }
}

/// Begins the pass for some planes. The caller may add draws that go under them, and then calls [`record`].
pub(crate) fn begin(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    packed: &PackedPlanes,
    purpose: Purpose,
) -> Result<Pass, RenderError> {
    let kind = match purpose {
        Purpose::Picture => PassKind::Color,
        Purpose::Masks => PassKind::Masks,
        Purpose::Mirror => PassKind::Waterline,
        Purpose::Glow => PassKind::Glowing,
    };
    let dithers = purpose == Purpose::Picture && quads.frame.dither_side().is_some();
    let mut pass = rec.begin(kind, packed.size, rec.format(), dithers)?;
    let [r, g, b, a] = blended(clear_color(packed), rec.blending).as_dvec4().to_array();
    pass.clear = wgpu::Color { r, g, b, a };
    Ok(pass)
}

/// A texture with a single plane is cleared to that plane's fill, which saves a draw.
fn clear_color(packed: &PackedPlanes) -> Color {
    if let [only] = &packed.slots[..] { only.plane.fill } else { Color::TRANSPARENT }
}

/// Draws the planes, and ends the pass.
pub(crate) fn record<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    mut pass: Pass,
    packed: PackedPlanes<'a>,
    ColorInputs { purpose, quads: inputs, ground, glow }: ColorInputs,
) -> Result<Picture<'a>, RenderError> {
    profiling::scope!("pixloom color");
    let (data, features) = (&quads.frame.data, when(purpose == Purpose::Glow, QuadFeatures::GLOWS));
    for slot in &packed.slots {
        let contents = match purpose {
            Purpose::Picture if slot.plane.blend == Blend::Normal => quads.contents,
            Purpose::Mirror => Contents::Overlay,
            Purpose::Glow => Contents::Glow,
            _ => Contents::Group,
        };
        let plain = |at| QuadPass { features, ..QuadPass::new(slot.surface_at(at), contents, inputs) };
        if slot.plane.fill != clear_color(&packed) {
            quads.fill(rec, &mut pass, plain(slot.at), slot.plane.fill)?;
        }
        if let Some(at) = slot.transmittance_at {
            quads.fill(rec, &mut pass, plain(at), Color::WHITE)?;
        }
        for (index, draw) in slot.plane.draws.iter().enumerate() {
            if data[draw.list].stands_for_glow {
                glow.map(|glow| glow.add(rec, &mut pass, slot)).transpose()?;
                continue;
            }
            let (list, mut inputs) =
                (&data[draw.list], ground.map_or_else(|| inputs.clone(), |it| it.inputs(draw, data)));
            if let Some((_, mirror)) = slot.waterlines.iter().find(|(index, _)| Some(*index) == draw.effects.waterline)
            {
                inputs.mirror = Some(mirror.clone());
            }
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
