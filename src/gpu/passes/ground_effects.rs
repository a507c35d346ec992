//! Draws the sun's shadows and the mirror images into textures, which the ground then samples.
//!
//! So they fall only on the ground's own pixels, and overlapping shadows are no darker than one.

use super::packing::PackedPlanes;
use crate::error::RenderError;
use crate::frame::draw::{DrawData, DrawRange, ListId};
use crate::gpu::pipelines::QuadFeatures;
use crate::gpu::quads::{Contents, QuadBatcher, QuadInputs, QuadPass};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{PassKind, Texture};
use crate::scene::Blend;

/// What one texture of shadows or of mirror images shows.
#[derive(Clone, Copy, PartialEq)]
struct Recipe<'a> {
    kind: PassKind,
    lists: &'a [ListId],
    /// The ground, which is drawn first if a mirror image has a blend mode and so needs something to blend with.
    underlay: Option<ListId>,
}

impl<'a> Recipe<'a> {
    /// The shadows and the mirror image that fall on a draw.
    fn of(draw: &'a DrawRange, data: &DrawData) -> [Self; 2] {
        let needs_ground = |blend: Blend| !matches!(blend, Blend::Normal | Blend::Add);
        let mut quads =
            draw.effects.mirrored.iter().flat_map(|list| data[*list].quads.range(0..data[*list].quads.len()));
        let blends = data.styles.blends.iter().any(|blend| needs_ground(*blend))
            && quads.any(|quad| needs_ground(data.styles[quad.flags.style()].blend));
        [
            Self { kind: PassKind::SunShadows, lists: &draw.effects.shadows, underlay: None },
            Self { kind: PassKind::Reflection, lists: &draw.effects.mirrored, underlay: blends.then_some(draw.list) },
        ]
    }
}

/// One texture for each distinct set of shadows or mirror images, laid out as the planes are.
pub(crate) struct GroundTextures<'a> {
    /// The lighting, which mirror images need too.
    inputs: QuadInputs,
    textures: Vec<(Recipe<'a>, Texture)>,
}

impl GroundTextures<'_> {
    /// The textures that a draw's quads read.
    pub(crate) fn inputs(&self, draw: &DrawRange, data: &DrawData) -> QuadInputs {
        let [shadows, mirror] = Recipe::of(draw, data).map(|recipe| self.find(recipe).cloned());
        QuadInputs { shadows, mirror, ..self.inputs.clone() }
    }

    fn find(&self, recipe: Recipe) -> Option<&Texture> {
        self.textures.iter().find(|(known, _)| *known == recipe).map(|(_, texture)| texture)
    }
}

pub(crate) fn record<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    packed: &PackedPlanes<'a>,
    inputs: &QuadInputs,
) -> Result<GroundTextures<'a>, RenderError> {
    profiling::scope!("pixloom shadows and mirrors");
    let (data, mut all) = (&quads.frame.data, GroundTextures { inputs: inputs.clone(), textures: Vec::new() });
    let recipes: Vec<Vec<_>> = packed
        .slots
        .iter()
        .map(|slot| slot.plane.draws.iter().flat_map(|draw| Recipe::of(draw, data)).collect())
        .collect();
    for &recipe in recipes.iter().flatten() {
        if recipe.lists.is_empty() || all.find(recipe).is_some() {
            continue;
        }
        let mut pass = rec.begin(recipe.kind, packed.size, rec.format(), false)?;
        for (slot, _) in packed.slots.iter().zip(&recipes).filter(|(_, wanted)| wanted.contains(&recipe)) {
            let how = |contents| QuadPass::new(slot.surface(), contents, &all.inputs);
            if let Some(ground) = recipe.underlay {
                let how = QuadPass { features: QuadFeatures::UNDERLAY, ..how(Contents::Group) };
                quads.add_list(rec, &mut pass, how, &data[ground])?;
            }
            let (contents, scissors) = match recipe.kind {
                PassKind::Reflection => {
                    (Contents::Opaque, quads.culler(slot.surface()).mirror(recipe.lists, &slot.visibility))
                }
                _ => (Contents::SunShadows, Vec::new()),
            };
            for (index, list) in recipe.lists.iter().enumerate() {
                quads.add_list(
                    rec,
                    &mut pass,
                    QuadPass { scissors: scissors.get(index), ..how(contents) },
                    &data[*list],
                )?;
            }
        }
        all.textures.push((recipe, rec.end(pass)));
    }
    Ok(all)
}
