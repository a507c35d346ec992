//! Writes quads to the frame's data, and joins neighbours that share a pipeline and a page.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, UVec4};

use super::instance::{GeneralQuad, SmallQuad};
use super::materials::Materials;
use super::occlusion::{Culler, Scissor, Scissors};
use super::sources::{PageId, Placement, Sources};
use super::surface::{QuadDraw, Surface};
use super::{ViewLighting, magnification};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::frame::draw::{DrawList, GroundEffects, ListLighting, Quad, Sampling, Source, Style, StyleId};
use crate::gpu::resources::{
    Atlas, AtlasEntry, BlendMode, Draw, Geometry, Group, Opacity, Pass, PipelineKey, Program, Recorder, Switches,
    Texture,
};
use crate::projection::Rect;
use crate::scene::{Blend, Cel, Color};

/// Fewer small quads than this, among others, are not worth a batch of their own.
const SHORTEST_SMALL_BATCH: usize = 64;
const UNCULLED: Scissor = Scissor { rect: Rect::EVERYTHING, opacity: Opacity::Mixed };

/// The earlier passes that some quads read.
#[derive(Clone, Default)]
pub(crate) struct QuadInputs {
    pub(crate) lighting: ViewLighting,
    pub(crate) ground_light: Option<Texture>,
    pub(crate) shadows: Option<Texture>,
    /// The mirror image and, if it multiplies, its transmittance.
    pub(crate) mirror: [Option<Texture>; 2],
}

/// How some quads are drawn.
#[derive(Clone, Copy)]
pub(crate) struct QuadPass<'a> {
    pub(crate) surface: Surface,
    pub(crate) blend: BlendMode,
    /// `None` is what the frame's filter calls for.
    pub(crate) sampling: Option<Sampling>,
    pub(crate) switches: Switches,
    pub(crate) inputs: &'a QuadInputs,
    pub(crate) effects: Option<&'a GroundEffects>,
    pub(crate) scissors: Option<&'a Scissors>,
}

impl<'a> QuadPass<'a> {
    pub(crate) fn new(surface: Surface, blend: BlendMode, inputs: &'a QuadInputs) -> Self {
        Self { surface, blend, sampling: None, switches: Switches::empty(), inputs, effects: None, scissors: None }
    }
}

/// Quads that are drawn together.
struct Batch<'a> {
    program: Program,
    switches: Switches,
    blend: BlendMode,
    page: PageId,
    shader: Option<u32>,
    /// Of a culled quad, which is drawn once in each.
    scissors: Option<&'a [Scissor]>,
    /// The row of the target from which on it takes [`Switches::MAGNIFIED`].
    magnified_from: f64,
    first: u32,
    count: u32,
}

pub(crate) struct QuadBatcher<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) materials: Materials,
    sources: Sources,
    /// By style: whether it leaves art that has no translucent texel with none.
    keeps_cutout: Vec<bool>,
}

impl<'a> QuadBatcher<'a> {
    /// Uploads the frame's styles and its new art. `held` keeps that art in the atlas.
    pub(crate) fn new(
        rec: &mut Recorder,
        atlas: &mut Atlas,
        frame: &'a Frame,
        held: &mut Vec<Arc<AtlasEntry>>,
    ) -> Result<Self, RenderError> {
        let styles = &frame.data.styles;
        Ok(Self {
            materials: Materials::new(rec, atlas, styles, held)?,
            sources: Sources::new(rec, atlas, &frame.data.sources, held)?,
            keeps_cutout: styles.all.iter().map(Style::hides).collect(),
            frame,
        })
    }

    /// Says which textures a baked source was drawn into.
    pub(crate) fn set_baked(
        &mut self,
        rec: &mut Recorder,
        source: usize,
        textures: &[Texture],
    ) -> Result<(), RenderError> {
        self.sources.placements[source] =
            vec![Placement { page: self.sources.page(rec, textures)?, origin: IVec2::ZERO }];
        Ok(())
    }

    pub(crate) fn culler(&self, surface: Surface) -> Culler<'_> {
        Culler::new(&self.frame.data, &self.sources, surface)
    }

    /// Adds draws of a whole list to a pass.
    pub(crate) fn add_list(
        &self,
        rec: &mut Recorder,
        pass: &mut Pass,
        how: QuadPass,
        list: &DrawList,
    ) -> Result<(), RenderError> {
        self.add(rec, pass, how, list, std::slice::from_ref(&(0..list.quads.len())))
    }

    /// Adds a draw that fills the whole surface with a colour.
    pub(crate) fn fill(
        &self,
        rec: &mut Recorder,
        pass: &mut Pass,
        how: QuadPass,
        color: Color,
    ) -> Result<(), RenderError> {
        let fills = &self.frame.fills;
        let Some((_, list)) = fills.iter().find(|(known, _)| *known == color) else { return Ok(()) };
        let surface = Surface { scale: how.surface.rect.size(), origin: how.surface.rect.min, ..how.surface };
        self.add_list(rec, pass, QuadPass { surface, ..how }, &self.frame.data[*list])
    }

    /// Adds draws of some of a list's quads to a pass.
    pub(crate) fn add(
        &self,
        rec: &mut Recorder,
        pass: &mut Pass,
        how: QuadPass,
        list: &DrawList,
        ranges: &[Range<usize>],
    ) -> Result<(), RenderError> {
        let Some(clip) = how.surface.scissor(list) else { return Ok(()) };
        let sampling = Sampling::new(&self.frame.layout.params, how.surface.native, list.perspective.is_some());
        let sampling = if list.fills { Sampling::Nearest } else { how.sampling.unwrap_or(sampling) };
        let QuadInputs { lighting, ground_light, shadows, mirror } = how.inputs;
        let switches = how.switches
            | rec.switches()
            | Switches::DITHER.when(pass.thresholds.is_some())
            | (Switches::GROUND_LIT | (lighting.switches & Switches::FOG)).when(list.lighting != ListLighting::Unlit)
            | Switches::RECEIVES.when(shadows.is_some() || mirror[0].is_some())
            | Switches::MIRROR_MULTIPLIES.when(mirror[1].is_some());
        let how = QuadPass { switches, ..how };

        let mut batches = Vec::new();
        let takes_small = (sampling == Sampling::Nearest && !list.fills)
            && how.surface.is_on_texels()
            && !switches.intersects(Switches::BAKES_NORMALS | Switches::BAKES_EMISSION);
        for mut range in ranges.iter().cloned() {
            while !range.is_empty() {
                let small = takes_small.then(|| self.small_batch(rec, how, list, range.clone())).flatten();
                let run = range.start..range.start + small.as_ref().map_or(1, |batch| batch.count as usize);
                range.start = run.end;
                match small {
                    Some(batch) if run.len() >= SHORTEST_SMALL_BATCH || range.is_empty() => join(&mut batches, batch),
                    _ => {
                        rec.data.texels.truncate(small.map_or(usize::MAX, |batch| batch.first as usize));
                        run.for_each(|index| self.general(rec, &mut batches, (how, sampling), list, index));
                    }
                }
            }
        }

        let uniforms = [rec.data.push_uniforms(&self.uniforms(how, list, pass)), lighting.uniforms];
        let earlier =
            rec.group(Group::EarlierPasses, &[shadows, &mirror[0], &mirror[1], ground_light].map(Option::as_ref))?;
        for Batch { program, switches, blend, page, shader, scissors, magnified_from, first, count } in batches {
            let user = shader.map(|index| (&self.frame.data.styles.shaders[index as usize]).into());
            let key = PipelineKey { user, ..PipelineKey::new(program, switches, blend, pass.target.format()) };
            let textures = shader
                .map_or([None; 4], |index| self.materials.textures[index as usize].each_ref().map(Option::as_ref));
            let groups = vec![earlier.clone(), self.sources.group(page), rec.group(Group::Material, &textures)?];
            let texels = if matches!(program, Program::GeneralQuads(_)) { GeneralQuad::TEXELS } else { 1 };
            for (is_magnified, rows) in [false, true].into_iter().zip(clip.cut(1, magnified_from)) {
                for Scissor { rect, opacity } in scissors.unwrap_or(&[UNCULLED]) {
                    let rect = rect.moved(how.surface.rect.min).intersection(clip).intersection(rows);
                    if !rect.is_empty() {
                        let key = if is_magnified { &key.magnified(*opacity) } else { &key };
                        let scissor = UVec4::from((rect.min.as_uvec2(), rect.size().as_uvec2()));
                        let (pipeline, groups) = (rec.pipelines.get(rec.gpu, key)?, groups.clone());
                        let geometry = Geometry::Quads { texels, scissor };
                        pass.draws.push(Draw { pipeline, uniforms, groups, first, count, geometry });
                    }
                }
            }
        }
        Ok(())
    }

    fn uniforms(&self, how: QuadPass, list: &DrawList, pass: &Pass) -> QuadDraw {
        let params = &self.frame.layout.params;
        let flags = [
            (QuadDraw::UPRIGHT, list.upright),
            (QuadDraw::SHADOWS_ONLY, how.effects.is_some_and(|effects| effects.shadows_only)),
            (QuadDraw::AMBIENT_ONLY, list.lighting == ListLighting::Ambient),
            (QuadDraw::DITHERS_BY_QUAD, list.dither_origin.is_none()),
            (QuadDraw::LIGHTS_BY_GRID, how.surface.native && params.has_ground_grid()),
        ];
        QuadDraw {
            output_scale: params.screen.scale as f32,
            reflection: how.effects.map_or(0.0, |effects| effects.reflection),
            dither_side: self.frame.dither_side().unwrap_or(1) as f32,
            first_style: self.materials.first_style,
            flags: flags.iter().map(|(flag, on)| flag * u32::from(*on)).sum(),
            ..how.surface.uniforms(list, pass.target.size)
        }
    }

    /// Writes the leading quads that are small and on one page, if the first is small.
    #[inline(never)]
    fn small_batch(
        &self,
        rec: &mut Recorder,
        how: QuadPass,
        list: &DrawList,
        range: Range<usize>,
    ) -> Option<Batch<'static>> {
        let (sources, keeps_cutout) = (&self.sources.small[..], &self.keeps_cutout[..]);
        let source = |quad: &Quad| {
            let is_small = quad.flags.is_small() && quad.flags.style().0 < SmallQuad::STYLES;
            if is_small { sources[quad.index as usize].as_ref() } else { None }
        };
        let (page, first) = (source(&list.quads[range.start])?.page, rec.data.end());
        let (mut is_cutout, mut is_plain) = (how.blend == BlendMode::Over, true);
        // A local vector keeps its length in a register.
        let mut texels = std::mem::take(&mut rec.data.texels);
        for quad in list.quads.range(range) {
            let Some(source) = source(quad).filter(|source| source.page == page) else { break };
            is_cutout &= source.is_cutout & keeps_cutout[quad.flags.style().0 as usize];
            is_plain &= quad.flags.style() == StyleId::PLAIN;
            texels.push(bytemuck::cast(source.quad.placed(quad.at, quad.flags)));
        }
        rec.data.texels = texels;
        Some(Batch {
            program: if is_plain { Program::PlainQuads } else { Program::TintedQuads },
            switches: how.switches | Switches::CUTOUT.when(is_cutout),
            blend: if is_cutout { BlendMode::Replace } else { how.blend },
            page,
            shader: None,
            scissors: None,
            magnified_from: f64::INFINITY,
            first,
            count: rec.data.end() - first,
        })
    }

    fn general<'b>(
        &self,
        rec: &mut Recorder,
        batches: &mut Vec<Batch<'b>>,
        (how, sampling): (QuadPass<'b>, Sampling),
        list: &DrawList,
        index: usize,
    ) {
        let (data, quad) = (&self.frame.data, &list.quads[index]);
        let scissors = how.scissors.and_then(|scissors| scissors.get(&index)).map(Vec::as_slice);
        let (transform, style) = (data.transform(list, quad), &data.styles[quad.flags.style()]);
        let source = &data.sources[transform.source as usize];
        let (mut switches, mut blend) = (how.switches, how.blend);
        if list.lighting != ListLighting::Unlit && transform.world.is_some_and(|world| world.has_own_light) {
            switches = (switches - Switches::GROUND_LIT) | Switches::PIXEL_LIT | how.inputs.lighting.switches;
        }
        let reads_maps = switches.intersects(
            Switches::GROUND_LIT | Switches::PIXEL_LIT | Switches::BAKES_NORMALS | Switches::BAKES_EMISSION,
        );
        let is_baked = matches!(source, Source::Baked(_));
        switches |= Switches::PERSPECTIVE.when(list.perspective.is_some())
            | Switches::BAKED.when(is_baked)
            | Switches::FILLS.when(list.fills)
            | Switches::MAPS.when(reads_maps && source.has_maps())
            | Switches::RECOLORS.when(!data.styles.swaps.is_empty() && !is_baked && !list.fills)
            | Switches::SHADED.when(style.material.is_some());
        if style.blend == Blend::Multiply {
            // What it multiplies already has its shadows and its mirror image.
            switches = (switches - Switches::RECEIVES - Switches::MIRROR_MULTIPLIES) | Switches::MULTIPLIES;
            blend = BlendMode::Multiply;
        }
        let solid = matches!(source, Source::Art(cel) if Arc::ptr_eq(&cel.bitmap, &Cel::white().bitmap));
        let placements = &self.sources.placements[transform.source as usize];
        let magnified_from = match how.surface.native && placements.len() == 1 && switches.may_be_magnified(sampling) {
            true => magnification::first_row(&how.surface, list, quad, &transform),
            false => f64::INFINITY,
        };
        for &Placement { page, origin } in placements {
            let first = rec.data.push(&GeneralQuad::new(quad, &transform, style, (origin, source.size()), solid));
            let (program, shader) = (Program::GeneralQuads(sampling), style.material.map(|material| material.shader));
            join(batches, Batch { program, switches, blend, page, shader, scissors, magnified_from, first, count: 1 });
        }
    }
}

/// `batch`'s records must follow those of the last one.
fn join<'a>(batches: &mut Vec<Batch<'a>>, batch: Batch<'a>) {
    let state =
        |batch: &Batch<'a>| (batch.program, batch.switches, batch.blend, batch.page, batch.shader, batch.scissors);
    match batches.last_mut() {
        Some(last) if state(last) == state(&batch) => {
            last.count += batch.count;
            last.magnified_from = last.magnified_from.max(batch.magnified_from);
        }
        _ => batches.push(batch),
    }
}
