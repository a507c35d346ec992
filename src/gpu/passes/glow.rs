//! Blurs what glows, and adds it to the picture. `glow.wgsl` has the technique.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, UVec4};
use wgpu::TextureFormat;

use super::packing::{Picture, Slot};
use crate::error::RenderError;
use crate::frame::draw::ViewGlow;
use crate::frame::layout::{FrameParams, ScaleOffset};
use crate::gpu::pipelines::{Attachments, BlendMode, GlowKey, PipelineKey, ProgramKey};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{Draw, Geometry, Group, Pass, PassKind, Target, Texture};
use crate::projection::Rect;
use crate::scene::{Blend, Blending};

const ACROSS_FORMAT: TextureFormat = TextureFormat::Rgba16Uint;
/// The blur runs only in the cells, of this many texels a side, that something glowing can reach.
const CELL: f64 = 4.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct GlowDraw {
    pub(crate) bounds: [f32; 4],
    pub(crate) origin: [f32; 2],
    pub(crate) target_size: [f32; 2],
    pub(crate) step: f32,
    pub(crate) reach: f32,
    pub(crate) falloff: f32,
    pub(crate) gain: f32,
}

/// The first pass blurs across, and the second blurs down as it adds to a plane that may have dither thresholds.
pub(crate) fn keys(blending: Blending, thresholds: bool) -> [PipelineKey; 2] {
    let across =
        Attachments { target: Target::new(ACROSS_FORMAT), ..Attachments::colors(blending, BlendMode::Replace) };
    let down = Attachments { thresholds, ..Attachments::colors(blending, BlendMode::Over) };
    [across.key(ProgramKey::Glow(GlowKey::Across)), down.key(ProgramKey::Glow(GlowKey::Down))]
}

/// A view's glow, blurred across but not yet down. The blur's texels are grid pixels, or coarser in a tiny picture.
pub(crate) struct HalfBlurred<'a> {
    glow: &'a ViewGlow,
    texture: Texture,
    size: UVec2,
    texel_from_grid: ScaleOffset,
}

impl<'a> HalfBlurred<'a> {
    /// `source` is the glow's plane, drawn with only the light that glows.
    pub(crate) fn record(
        rec: &mut Recorder,
        params: &FrameParams,
        glow: &'a ViewGlow,
        source: &Picture,
    ) -> Result<Self, RenderError> {
        let surface = source.packed.slots[0].surface();
        let source_from_grid = ScaleOffset { origin: surface.origin, scale: surface.scale.x };
        let scale = params.density(glow.grid.scale, false);
        let area = source_from_grid.inverse().rect(surface.rect).map(|corner| (corner * scale).round());
        let size = area.size().as_uvec2().max(UVec2::ONE);
        let mut pass = rec.begin(PassKind::Glow, size, ACROSS_FORMAT, false)?;
        let blurred = Self {
            glow,
            texture: pass.target.clone(),
            size,
            texel_from_grid: ScaleOffset { origin: -area.min, scale },
        };

        let step = source_from_grid.scale / scale;
        let uniforms = GlowDraw {
            bounds: surface.rect.to_edges(),
            origin: (source_from_grid.origin + step * area.min).as_vec2().into(),
            step: step as f32,
            ..blurred.kernel(&pass, 1.0)
        };
        let (rects, whole) = (blurred.reached(DVec2::X), Rect::new(DVec2::ZERO, size.as_dvec2()));
        let [key, _] = keys(rec.blending, false);
        pass.draws.push(draw(rec, &key, &uniforms, [Some(&source.texture), None, None], &rects, whole)?);
        rec.end(pass);
        Ok(blurred)
    }

    /// Blurs down, and adds the result to a slot of a colour pass.
    pub(crate) fn add(&self, rec: &mut Recorder, pass: &mut Pass, slot: &Slot) -> Result<(), RenderError> {
        let surface = slot.surface();
        let scale = surface.scale.x / self.texel_from_grid.scale;
        let target_from_texel = ScaleOffset { origin: surface.origin - scale * self.texel_from_grid.origin, scale };
        let place = |rect: Rect| target_from_texel.rect(rect).map(DVec2::round).intersection(surface.rect);
        let rects: Vec<_> = self.reached(DVec2::ONE).into_iter().map(place).filter(|rect| !rect.is_empty()).collect();
        let Some(all) = rects.iter().copied().reduce(Rect::union) else { return Ok(()) };

        // On a plane of its own there is nothing behind it, and the upscale does the adding.
        let backdrop = (slot.plane.blend == Blend::Normal).then(|| rec.backdrop(pass)).transpose()?;
        pass.copies.extend(backdrop.as_ref().map(|_| (pass.draws.len(), origin_and_size(all))));
        let uniforms = GlowDraw {
            bounds: Rect::new(DVec2::ZERO, self.size.as_dvec2()).to_edges(),
            origin: target_from_texel.origin.as_vec2().into(),
            step: scale as f32,
            ..self.kernel(pass, self.glow.glow.strength)
        };
        let [_, key] = keys(rec.blending, pass.thresholds.is_some());
        pass.draws.push(draw(rec, &key, &uniforms, [None, backdrop.as_ref(), Some(&self.texture)], &rects, all)?);
        Ok(())
    }

    /// The number of texels that the blur reads to each side, which is three sigmas.
    fn reach(&self) -> f64 {
        (f64::from(self.glow.glow.radius) * self.texel_from_grid.scale).ceil()
    }

    /// The uniforms that describe the Gaussian, scaled to sum to `sum`.
    fn kernel(&self, pass: &Pass, sum: f32) -> GlowDraw {
        let sigma = (f64::from(self.glow.glow.radius) * self.texel_from_grid.scale / 3.0).max(1e-3);
        let (falloff, reach) = ((-0.5 / (sigma * sigma)).exp(), self.reach() as i32);
        let total: f64 = (-reach..=reach).map(|offset| falloff.powi(offset * offset)).sum();
        GlowDraw {
            target_size: pass.target.size.as_vec2().into(),
            reach: reach as f32,
            falloff: falloff as f32,
            gain: sum / total as f32,
            ..GlowDraw::zeroed()
        }
    }

    /// Rectangles, which do not overlap, over all the texels that a blur along these axes reaches.
    fn reached(&self, axes: DVec2) -> Vec<Rect> {
        let cells = self.size.map(|side| side.div_ceil(CELL as u32));
        let mut is_reached = vec![false; cells.element_product() as usize];
        for source in &self.glow.sources {
            let reached =
                self.texel_from_grid.rect(*source).grown(axes * self.reach()).map(|corner| corner / CELL).whole();
            let [from, to] = [reached.min, reached.max].map(|corner| corner.as_uvec2().min(cells));
            (from.y..to.y)
                .for_each(|y| is_reached[(y * cells.x) as usize..][from.x as usize..to.x as usize].fill(true));
        }
        let (mut rects, mut top) = (Vec::new(), 0.0);
        let rows: Vec<_> = is_reached.chunks(cells.x as usize).collect();
        for band in rows.chunk_by(|above, below| above == below) {
            let (mut left, bottom) = (0.0, top + CELL * band.len() as f64);
            for run in band[0].chunk_by(|one, next| one == next) {
                let right = left + CELL * run.len() as f64;
                rects
                    .extend(run[0].then(|| {
                        Rect::new(DVec2::new(left, top), DVec2::new(right, bottom).min(self.size.as_dvec2()))
                    }));
                left = right;
            }
            top = bottom;
        }
        rects
    }
}

fn origin_and_size(rect: Rect) -> UVec4 {
    UVec4::from((rect.min.as_uvec2(), rect.size().as_uvec2()))
}

/// `textures` are what glows, the copy of the picture, and the result of the first pass.
fn draw(
    rec: &mut Recorder,
    key: &PipelineKey,
    uniforms: &GlowDraw,
    textures: [Option<&Texture>; 3],
    rects: &[Rect],
    scissor: Rect,
) -> Result<Draw, RenderError> {
    let first = rec.data.end();
    rects.iter().for_each(|rect| _ = rec.data.push(&rect.to_edges()));
    Ok(Draw {
        pipeline: rec.pipelines.get(rec.gpu, key)?,
        uniforms: [rec.data.push_uniforms(uniforms), 0],
        groups: vec![rec.group(Group::EarlierPasses, &[textures[0], None, textures[1], None, textures[2]])?],
        first,
        count: rects.len() as u32,
        geometry: Geometry::Quads {
            texels: 1,
            per_call: rec.gpu.tuning.quads_per_draw(),
            scissor: origin_and_size(scissor),
        },
    })
}
