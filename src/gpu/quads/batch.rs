//! Writes quads to the frame's data, and joins neighbours that share a pipeline and a page.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, UVec4};

use super::depth::{DepthTables, IdBuffers, list_features};
use super::general::{GeneralWriter, QuadTraits, Run};
use super::instance::{GeneralQuad, SmallQuad};
use super::materials::Materials;
use super::occlusion::{Culler, Scissors};
use super::sources::{PageId, Placement, Sources};
use super::surface::{QuadDraw, Surface};
use super::{Contents, ViewLighting, ViewMasks, magnification, resolve};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::frame::draw::{
    DepthRole, DisjointRects, DrawList, GroundEffects, ListLighting, Masks, MaterialId, Quad, Sampling, Style, StyleId,
    quad_bounds,
};
use crate::gpu::pipelines::{Attachments, BlendMode, ProgramKey, QuadFeatures as Features, QuadKey, QuadKind, when};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{Alpha, Atlas, AtlasEntry, Draw, Geometry, Group, Pass, Texture, Tuning};
use crate::projection::Rect;
use crate::scene::{Blend, Color};
use crate::shader::Shader;

/// The most times that one pass is interrupted to copy what blend modes read.
const MOST_COPIES: usize = 4096;

/// The results of earlier passes that quads may read.
#[derive(Clone, Default)]
pub(crate) struct QuadInputs {
    pub(crate) lighting: ViewLighting,
    /// `None` for a pass that no mask cuts, such as a bake.
    pub(crate) masks: Option<ViewMasks>,
    pub(crate) ground_light: Option<Texture>,
    pub(crate) ids: Vec<IdBuffers>,
    pub(crate) shadows: Option<Texture>,
    pub(crate) mirror: Option<Texture>,
}

/// The settings with which a list's quads are drawn into a pass.
#[derive(Clone, Copy)]
pub(crate) struct QuadPass<'a> {
    pub(crate) surface: Surface,
    pub(crate) contents: Contents,
    /// With `None`, the frame's filter decides.
    pub(crate) sampling: Option<Sampling>,
    pub(crate) features: Features,
    pub(crate) inputs: &'a QuadInputs,
    pub(crate) effects: Option<&'a GroundEffects>,
    pub(crate) scissors: Option<&'a Scissors>,
}

impl<'a> QuadPass<'a> {
    pub(crate) fn new(surface: Surface, contents: Contents, inputs: &'a QuadInputs) -> Self {
        Self { surface, contents, sampling: None, features: Features::empty(), inputs, effects: None, scissors: None }
    }

    /// Which of a general quad's own features apply in this pass.
    fn allowed_features(&self, tuning: Tuning) -> Features {
        let (to_ids, is_lit) =
            (matches!(self.contents, Contents::Ids { .. }), self.features.contains(Features::GROUND_LIT));
        let reads_maps = is_lit || self.features.intersects(Features::BAKES_NORMALS | Features::BAKES_EMISSION);
        let ruled_out = when(!is_lit, Features::GROUND_LIT | Features::PIXEL_LIT)
            | when(!reads_maps, Features::MAPS)
            | when(self.inputs.masks.is_none(), Features::MASKED)
            | if to_ids { Features::CLEAN } else { Features::OPAQUE_ART }
            | when(!to_ids || !self.features.is_empty() || tuning == Tuning::Gpu, Features::PLAIN_FACE);
        ruled_out.complement()
    }
}

/// What quads must share to be in one batch.
#[derive(PartialEq)]
struct BatchState<'a> {
    key: QuadKey,
    blend: BlendMode,
    page: PageId,
    /// An index into the frame's shaders.
    shader: Option<u32>,
    masks: Masks,
    /// The rectangles in which a culled quad shows. It is drawn once in each.
    scissors: Option<&'a [Rect]>,
}

/// Quads that are drawn together, and whose records are next to each other in the frame's data.
struct Batch<'a> {
    state: BatchState<'a>,
    /// The row of the target from which on every quad is [`Features::MAGNIFIED`].
    magnified_from: f64,
    /// If its shader reads what is behind it: the bounds of its quads, and the box around those.
    backdrop: Option<(DisjointRects, Rect)>,
    first: u32,
    count: u32,
}

pub(crate) struct QuadBatcher<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) materials: Materials,
    sources: Sources,
    depth: DepthTables,
    /// Each list of opaque faces, with its records.
    faces: Vec<(&'a DrawList, Vec<Run>)>,
    /// What the frame's planes hold.
    pub(crate) contents: Contents,
    /// For each style: `None` if the shader of small quads cannot draw it, or else whether it keeps opaque texels opaque.
    small_styles: Vec<Option<bool>>,
}

impl<'a> QuadBatcher<'a> {
    /// Uploads the frame's styles and its new art. `held` keeps that art in the atlas. `alpha` is the final target's.
    pub(crate) fn new(
        rec: &mut Recorder,
        atlas: &mut Atlas,
        frame: &'a Frame,
        alpha: Alpha,
        held: &mut Vec<Arc<AtlasEntry>>,
    ) -> Result<Self, RenderError> {
        let styles = &frame.data.styles;
        let contents = Contents::of_planes(frame.is_opaque(), alpha);
        let small_style = |(index, style): (u32, &Style)| {
            (index < SmallQuad::STYLES && contents.state(style.blend).1.is_empty()).then(|| style.hides())
        };
        let materials = Materials::new(rec, atlas, styles, held)?;
        let (sources, depth) =
            (Sources::new(rec, atlas, &frame.data.sources, held)?, DepthTables::new(rec.data, frame));
        let writer = GeneralWriter { data: &frame.data, sources: &sources, depth: &depth };
        let faces = frame.data.depth.spaces.iter().flat_map(|space| &space.opaque).map(|list| &frame.data[*list]);
        Ok(Self {
            faces: faces.map(|list| (list, writer.write_list(rec.data, list))).collect(),
            materials,
            sources,
            depth,
            small_styles: (0..).zip(&styles.all).map(small_style).collect(),
            contents,
            frame,
        })
    }

    /// Records which textures a baked source was drawn into.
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

    pub(crate) fn shader(&self, material: MaterialId) -> &Shader {
        &self.frame.data.styles.shaders[material.shader as usize]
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
        let to_ids = matches!(how.contents, Contents::Ids { .. });
        let QuadInputs { lighting, masks: view_masks, ids, ground_light, shadows, mirror } = how.inputs;
        let features = how.features
            | list_features(&self.frame.data.depth, list, to_ids)
            | Features::sampling(sampling)
            | when(list.perspective.is_some(), Features::PERSPECTIVE)
            | when(list.fills, Features::FILLS)
            | when(list.lighting != ListLighting::Unlit && !to_ids, Features::GROUND_LIT)
            | when(shadows.is_some() || mirror.is_some(), Features::RECEIVES);
        let how = QuadPass { features, ..how };

        let (mut batches, shortest) = (Vec::new(), rec.gpu.tuning.shortest_small_batch());
        let takes_small = sampling == Sampling::Nearest
            && list.transforms.len() < list.quads.len()
            && how.surface.is_on_texels()
            && !features.intersects(Features::FILLS | Features::BAKES_NORMALS | Features::BAKES_EMISSION);
        let written = self.faces.iter().find(|(faces, _)| std::ptr::eq(*faces, list));
        for mut range in ranges.iter().cloned() {
            if let Some((_, runs)) = written {
                self.add_faces(rec.gpu.tuning, &mut batches, how, runs, range);
                continue;
            }
            while !range.is_empty() {
                let small = takes_small.then(|| self.small_batch(rec, how, list, range.clone())).flatten();
                let run = range.start..range.start + small.as_ref().map_or(1, |batch| batch.count as usize);
                range.start = run.end;
                match small {
                    Some(batch) if run.len() >= shortest || range.is_empty() => join(&mut batches, batch),
                    _ => {
                        rec.data.texels.truncate(small.map_or(usize::MAX, |batch| batch.first as usize));
                        run.for_each(|index| self.general(rec, &mut batches, how, list, index));
                    }
                }
            }
        }

        let ids = ids.iter().find(|ids| list.depth.is_some_and(|(space, _)| space == ids.space));
        let space = ids.map(|ids| self.depth.uniforms(self.frame, ids, &how.surface)).unwrap_or_default();
        let ids =
            ids.map_or(
                &None,
                |ids| if features.contains(Features::SILHOUETTE) && !to_ids { &ids.cards } else { &ids.faces },
            );
        let allowed_features = how.allowed_features(rec.gpu.tuning).bits();
        let block = QuadDraw { space, allowed_features, ..self.uniforms(how, list, pass) };
        let unmasked = rec.data.push_uniforms(&block);
        let mask_planes = view_masks.as_ref().map_or(&None, |masks| &masks.texture);
        let backdrop = batches.iter().any(|batch| batch.backdrop.is_some()).then(|| rec.backdrop(pass)).transpose()?;
        let earlier = rec.group(
            Group::EarlierPasses,
            &[shadows, mirror, &backdrop, mask_planes, ground_light, ids].map(Option::as_ref),
        )?;
        let (thresholds, per_call) = (pass.thresholds.is_some(), rec.gpu.tuning.quads_per_draw());
        let origin_and_size = |rect: Rect| UVec4::from((rect.min.as_uvec2(), rect.size().as_uvec2()));
        for Batch { state, magnified_from, backdrop, first, count } in batches {
            if let Some(rect) = backdrop.map(|(_, bounds)| how.surface.texels_under(list, bounds).intersection(clip)) {
                if pass.copies.len() == MOST_COPIES {
                    return Err(RenderError::TooLarge(format!(
                        "its blend modes overlap more than {MOST_COPIES} times"
                    )));
                }
                pass.copies.extend((!rect.is_empty()).then(|| (pass.draws.len(), origin_and_size(rect))));
            }
            let BatchState { key, blend, page, shader, masks, scissors } = state;
            let masked = view_masks.as_ref().filter(|_| masks != Masks::NONE).map(|view_masks| {
                let masks = view_masks.write(rec.data, &self.frame.data.masks, masks, &how.surface);
                rec.data.push_uniforms(&QuadDraw { masks, ..block })
            });
            let uniforms = [masked.unwrap_or(unmasked), lighting.uniforms];
            let resolved = key.resolved().filter(|_| scissors.is_none());
            let resolved = resolved.and_then(|key| Some((key, resolve::write_table(rec.data, first, count, clip)?, 1)));
            let (key, first, count) = resolved.unwrap_or((key, first, count));
            let to = match blend {
                BlendMode::Nearest { only_green } => Attachments::ids(only_green),
                _ => Attachments { thresholds, ..Attachments::colors(rec.blending, blend) },
            };
            let textures = shader
                .map_or([None; 4], |index| self.materials.textures[index as usize].each_ref().map(Option::as_ref));
            let groups = vec![earlier.clone(), self.sources.group(page), rec.group(Group::Material, &textures)?];
            let texels = record_texels(key.kind);
            for (key, rows) in [Some(key.clone()), key.magnified()].into_iter().zip(clip.cut(1, magnified_from)) {
                let rects = scissors.unwrap_or(&[Rect::EVERYTHING]).iter();
                let rects = rects.map(|rect| rect.moved(how.surface.rect.min).intersection(clip).intersection(rows));
                let Some(key) = key.map(|key| to.key(ProgramKey::Quads(key))) else { continue };
                for rect in rects.filter(|rect| !rect.is_empty()) {
                    let (pipeline, groups) = (rec.pipelines.get(rec.gpu, &key)?, groups.clone());
                    let geometry = Geometry::Quads { texels, per_call, scissor: origin_and_size(rect) };
                    pass.draws.push(Draw { pipeline, uniforms, groups, first, count, geometry });
                }
            }
        }
        Ok(())
    }

    fn uniforms(&self, how: QuadPass, list: &DrawList, pass: &Pass) -> QuadDraw {
        let params = &self.frame.layout.params;
        let waterline = how.effects.and_then(|effects| effects.waterline);
        let flags = [
            (QuadDraw::UPRIGHT, list.upright),
            (QuadDraw::BEHIND_TRANSLUCENT, matches!(list.depth, Some((_, DepthRole::CardsBehindTranslucent)))),
            (QuadDraw::SHADOWS_ONLY, how.effects.is_some_and(|effects| effects.shadows_only)),
            (QuadDraw::AMBIENT_ONLY, list.lighting == ListLighting::Ambient),
            (QuadDraw::DITHERS_BY_QUAD, list.dither_origin.is_none()),
            (QuadDraw::LIGHTS_BY_GRID, how.surface.native && params.has_ground_grid()),
        ];
        QuadDraw {
            output_scale: params.screen.scale as f32,
            reflection: how.effects.map_or(0.0, |effects| effects.reflection),
            mirror_flip: waterline.map_or(0.0, |_| (how.surface.rect.min.y + how.surface.rect.max.y) as f32),
            dither_side: self.frame.dither_side().unwrap_or(1) as f32,
            first_style: self.materials.first_style,
            flags: flags.iter().map(|(flag, on)| flag * u32::from(*on)).sum(),
            features: how.features.bits(),
            ..how.surface.uniforms(list, pass.target.size)
        }
    }

    /// Writes the longest run of small quads on one page that starts the range. It is `None` if the first is not small.
    #[inline(never)]
    fn small_batch(
        &self,
        rec: &mut Recorder,
        how: QuadPass,
        list: &DrawList,
        range: Range<usize>,
    ) -> Option<Batch<'static>> {
        let (sources, styles) = (&self.sources.small[..], &self.small_styles[..]);
        let source = |quad: &Quad| match quad.flags.is_small() {
            true => sources[quad.index as usize].as_ref().zip(styles[quad.flags.style().0 as usize]),
            false => None,
        };
        let (page, first) = (source(&list.quads[range.start])?.0.page, rec.data.end());
        let blend = how.contents.state(Blend::Normal).0;
        let (mut is_cutout, mut is_plain) = (blend == BlendMode::Over && rec.gpu.tuning == Tuning::Cpu, true);
        // A local vector keeps its length in a register.
        let mut texels = std::mem::take(&mut rec.data.texels);
        for quad in list.quads.range(range) {
            let Some((source, hides)) = source(quad).filter(|(source, _)| source.page == page) else { break };
            is_cutout &= source.is_cutout & hides;
            is_plain &= quad.flags.style() == StyleId::PLAIN;
            texels.push(bytemuck::cast(source.quad.placed(quad.at, quad.flags)));
        }
        rec.data.texels = texels;
        let kind = if is_plain { QuadKind::Plain } else { QuadKind::Tinted };
        let features = how.features | when(is_cutout, Features::CUTOUT);
        let key = QuadKey::new(rec.gpu.tuning, kind, features, how.inputs.lighting.features);
        let blend = if is_cutout { BlendMode::Replace } else { blend };
        let state = BatchState { key, blend, page, shader: None, masks: Masks::NONE, scissors: None };
        Some(Batch { state, magnified_from: f64::INFINITY, backdrop: None, first, count: rec.data.end() - first })
    }

    /// Writes one quad as a general quad, and adds it to the batches.
    fn general<'b>(
        &self,
        rec: &mut Recorder,
        batches: &mut Vec<Batch<'b>>,
        how: QuadPass<'b>,
        list: &DrawList,
        index: usize,
    ) {
        let (data, quad, tuning) = (&self.frame.data, &list.quads[index], rec.gpu.tuning);
        let scissors = how.scissors.and_then(|scissors| scissors.get(&index)).map(Vec::as_slice);
        let style = &data.styles[quad.flags.style()];
        // What glows itself adds its own light, whatever its mode.
        let contents = if how.contents == Contents::Glow && style.glow > 0 { Contents::Group } else { how.contents };
        let (mut blend, blending) = contents.state(style.blend);
        // A fill is the first thing on its plane, so a software rasteriser can skip blending it.
        if list.fills && !how.effects.is_some_and(|it| it.shadows_only) && tuning == Tuning::Cpu {
            blend = BlendMode::Replace;
        }
        let writer = GeneralWriter { data, sources: &self.sources, depth: &self.depth };
        writer.write(rec.data, list, index, blending, |traits, first| {
            let state = BatchState { scissors, ..self.general_state(tuning, how, traits, blend) };
            let may_magnify = how.surface.native && state.key.magnified().is_some();
            let magnified_from = may_magnify
                .then(|| data.transform(list, quad))
                .filter(|transform| self.sources.placements[transform.source as usize].len() == 1)
                .map_or(f64::INFINITY, |transform| magnification::first_row(&how.surface, list, quad, &transform));
            let backdrop = blending.contains(Features::READS_BACKDROP).then(|| quad_bounds(data, list, quad, 0));
            let backdrop = backdrop.map(|bounds| (DisjointRects::of(bounds), bounds));
            join(batches, Batch { state, magnified_from, backdrop, first, count: 1 });
        });
    }

    /// Adds a range of faces whose records are already written.
    fn add_faces(&self, tuning: Tuning, batches: &mut Vec<Batch>, how: QuadPass, runs: &[Run], range: Range<usize>) {
        let runs = runs[runs.partition_point(|run| run.quads.end <= range.start)..].iter();
        for Run { traits, quads, first } in runs.take_while(|run| run.quads.start < range.end) {
            let (start, end) = (quads.start.max(range.start), quads.end.min(range.end));
            let (first, count) = (first + (start - quads.start) as u32 * GeneralQuad::TEXELS, (end - start) as u32);
            let state = self.general_state(tuning, how, *traits, how.contents.state(Blend::Normal).0);
            join(batches, Batch { state, magnified_from: f64::INFINITY, backdrop: None, first, count });
        }
    }

    fn general_state(
        &self,
        tuning: Tuning,
        how: QuadPass,
        traits: QuadTraits,
        blend: BlendMode,
    ) -> BatchState<'static> {
        let QuadTraits { features, page, material, masks } = traits;
        // `general_corner` in `quad/general.wgsl` does the same.
        let features = (how.features - Features::GROUND_LIT) | (features & how.allowed_features(tuning));
        let (kind, features) = match how.contents {
            _ if features.contains(Features::PLAIN_FACE) => (QuadKind::PlainFaces, Features::empty()),
            Contents::Ids { .. } => (QuadKind::Ids, features),
            _ => (QuadKind::General, features),
        };
        let key = QuadKey::new(tuning, kind, features, how.inputs.lighting.features)
            .with_shader(material.map(|material| self.shader(material).into()));
        BatchState { key, blend, page, shader: material.map(|material| material.shader), masks, scissors: None }
    }
}

fn record_texels(kind: QuadKind) -> u32 {
    match kind {
        QuadKind::General | QuadKind::Ids | QuadKind::PlainFaces => GeneralQuad::TEXELS,
        QuadKind::Plain | QuadKind::Tinted | QuadKind::Resolve => 1,
    }
}

/// Adds a batch, or extends the last one with it if their records are next to each other.
fn join<'a>(batches: &mut Vec<Batch<'a>>, batch: Batch<'a>) {
    let follows = |last: &Batch| last.first + last.count * record_texels(last.state.key.kind) == batch.first;
    let Some(last) = batches.last_mut().filter(|last| last.state == batch.state && follows(last)) else {
        return batches.push(batch);
    };
    match (&mut last.backdrop, &batch.backdrop) {
        (None, None) => (),
        (Some((taken, all)), Some((_, bounds))) => match taken.insert(*bounds) {
            true => *all = all.union(*bounds),
            false => return batches.push(batch),
        },
        _ => return batches.push(batch),
    }
    last.count += batch.count;
    last.magnified_from = last.magnified_from.max(batch.magnified_from);
}
