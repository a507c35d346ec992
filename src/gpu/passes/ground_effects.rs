//! Draws the sun's shadows and the mirror images into textures, which the ground then samples.
//!
//! So they fall only on the ground's own pixels, and overlapping shadows are no darker than one.

use super::packing::PackedPlanes;
use crate::error::RenderError;
use crate::frame::draw::{GroundEffects, ListId};
use crate::gpu::pipelines::BlendMode;
use crate::gpu::quads::{QuadBatcher, QuadInputs, QuadPass};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{PassKind, Texture};

/// One texture for each distinct set of shadow lists or mirror lists, laid out as the planes are.
pub(crate) struct GroundTextures<'a> {
    /// The lighting, which mirror images need too.
    inputs: QuadInputs,
    shadows: Vec<(&'a [ListId], Texture)>,
    mirrors: Vec<(&'a [ListId], [Option<Texture>; 2])>,
}

impl GroundTextures<'_> {
    /// The textures that quads read if these effects fall on them.
    pub(crate) fn inputs(&self, effects: &GroundEffects) -> QuadInputs {
        QuadInputs {
            shadows: self
                .shadows
                .iter()
                .find(|(lists, _)| *lists == effects.shadows)
                .map(|(_, texture)| texture.clone()),
            mirror: self
                .mirrors
                .iter()
                .find(|(lists, _)| *lists == effects.mirrored)
                .map(|(_, it)| it.clone())
                .unwrap_or_default(),
            ..self.inputs.clone()
        }
    }
}

pub(crate) fn record<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    packed: &PackedPlanes<'a>,
    inputs: QuadInputs,
) -> Result<GroundTextures<'a>, RenderError> {
    type Select = fn(&GroundEffects) -> &[ListId];
    let mut draw = |kind, select: Select, lists: &[ListId], blend| {
        let mut pass = rec.begin(kind, packed.size, rec.format(), false)?;
        if blend == BlendMode::Occlude {
            pass.clear = wgpu::Color::WHITE;
        }
        for slot in
            packed.slots.iter().filter(|slot| slot.plane.draws.iter().any(|draw| select(&draw.effects) == lists))
        {
            let scissors = match kind {
                PassKind::Reflection => quads.culler(slot.surface()).mirror(lists, &slot.visibility),
                _ => Vec::new(),
            };
            for (index, list) in lists.iter().enumerate() {
                let how = QuadPass { scissors: scissors.get(index), ..QuadPass::new(slot.surface(), blend, &inputs) };
                quads.add_list(rec, &mut pass, how, &quads.frame.data[*list])?;
            }
        }
        Ok::<_, RenderError>(rec.end(pass))
    };

    let mut shadows: Vec<(&[ListId], _)> = Vec::new();
    let mut mirrors: Vec<(&[ListId], _)> = Vec::new();
    for GroundEffects { shadows: cast, mirrored, .. } in
        packed.slots.iter().flat_map(|slot| &slot.plane.draws).map(|draw| &draw.effects)
    {
        if !cast.is_empty() && shadows.iter().all(|(known, _)| known != cast) {
            shadows.push((cast, draw(PassKind::SunShadows, |effects| &effects.shadows, cast, BlendMode::Max)?));
        }
        if !mirrored.is_empty() && mirrors.iter().all(|(known, _)| known != mirrored) {
            let mut mirror = |blend| draw(PassKind::Reflection, |effects| &effects.mirrored, mirrored, blend);
            let multiplies = mirrored.iter().any(|list| quads.frame.data[*list].multiplies);
            mirrors.push((
                mirrored,
                [Some(mirror(BlendMode::Over)?), multiplies.then(|| mirror(BlendMode::Occlude)).transpose()?],
            ));
        }
    }
    Ok(GroundTextures { inputs, shadows, mirrors })
}
