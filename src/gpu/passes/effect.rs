//! Runs a user's shader over a view's world, or over the whole output.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2};
use wgpu::TextureFormat;

use super::framing::{Alpha, Framing};
use super::sheet::Picture;
use crate::error::RenderError;
use crate::frame::draw::{FrameEffect, shader_time};
use crate::frame::layout::ScaleOffset;
use crate::gpu::quads::QuadBatcher;
use crate::gpu::resources::{
    BlendMode, Draw, Pass, PassKind, PipelineKey, Program, Recorder, Switches, Target, Texture, blended, padded,
};
use crate::projection::Rect;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct EffectDraw {
    pub(crate) ground_from_at: [[f32; 4]; 3],
    pub(crate) viewport: [f32; 4],
    pub(crate) bounds: [f32; 4],
    pub(crate) behind: [f32; 4],
    pub(crate) target_origin: [f32; 2],
    pub(crate) source_origin: [f32; 2],
    pub(crate) size: [f32; 2],
    pub(crate) material: [u32; 2],
    pub(crate) density: f32,
    pub(crate) time: f32,
    pub(crate) output_scale: f32,
    pub(crate) unused: f32,
}

/// What an effect reads, and how its `at` is measured.
struct EffectSource<'a> {
    textures: [Option<&'a Texture>; 2],
    /// The texels that hold the picture.
    rect: Rect,
    output_from_at: ScaleOffset,
    texture_from_output: ScaleOffset,
    size: DVec2,
    view: usize,
    time: f64,
}

/// A draw over `rect` of a target in which the source's texels lie `shift` further on.
fn draw(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    effect: FrameEffect,
    source: EffectSource,
    key: PipelineKey,
    (viewport, rect, shift): ([f32; 4], Rect, DVec2),
) -> Result<Draw, RenderError> {
    let (layout, at) = (&quads.frame.layout, source.output_from_at);
    let view = &layout.views[source.view];
    let grid = view.grid(DVec2::ONE).inverse();
    let grid_from_at =
        DMat3::from_scale_angle_translation(DVec2::splat(grid.scale * at.scale), 0.0, grid.point(at.origin));
    let origin = source.texture_from_output.point(at.origin);
    let uniforms = rec.data.push_uniforms(&EffectDraw {
        ground_from_at: padded(view.projector(DVec2::ONE).ground_from_grid(DVec2::ZERO) * grid_from_at),
        viewport,
        bounds: Rect::new(source.rect.min, source.rect.max - 1.0).to_edges(),
        behind: if quads.frame.is_opaque() { blended(layout.params.background, rec.blending).into() } else { [0.0; 4] },
        target_origin: (origin + shift).as_vec2().into(),
        source_origin: origin.as_vec2().into(),
        size: source.size.as_vec2().into(),
        material: quads.materials.address(effect),
        density: (source.texture_from_output.scale * at.scale) as f32,
        time: shader_time(source.time),
        output_scale: layout.params.screen.scale as f32,
        unused: 0.0,
    });
    let own = quads.materials.textures[effect.shader as usize].iter().map(Option::as_ref);
    let key = PipelineKey { user: Some((&quads.frame.data.styles.shaders[effect.shader as usize]).into()), ..key };
    rec.rect(&key, [uniforms, 0], &source.textures.into_iter().chain(own).collect::<Vec<_>>(), rect)
}

/// Adds a world effect on a picture of one plane to a pass, whose first plane must be the same.
pub(crate) fn add_world(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    pass: &mut Pass,
    effect: FrameEffect,
    view: usize,
    picture: &Picture,
) -> Result<(), RenderError> {
    let (params, slot) = (&quads.frame.layout.params, &picture.sheet.slots[0]);
    let (design, rect) = (params.picture.whole(), slot.surface().rect);
    let source = EffectSource {
        textures: [Some(&picture.texture), picture.thresholds.as_ref()],
        rect,
        output_from_at: ScaleOffset { origin: params.screen.point(design.min), ..params.screen },
        texture_from_output: slot.texture_from_output(),
        size: design.size(),
        view,
        time: quads.frame.effects.world_time,
    };
    let switches = rec.switches() | Switches::DITHER.when(pass.thresholds.is_some());
    let key = PipelineKey::new(Program::Effect, switches, BlendMode::Replace, rec.format());
    pass.draws.push(draw(rec, quads, effect, source, key, (pass.viewport(), rect, DVec2::ZERO))?);
    Ok(())
}

/// A world effect in a pass of its own.
pub(crate) fn record_world<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    effect: FrameEffect,
    view: usize,
    picture: Picture<'a>,
) -> Result<Picture<'a>, RenderError> {
    let mut pass = rec.begin(PassKind::Effect, picture.sheet.size, rec.format(), picture.thresholds.is_some())?;
    add_world(rec, quads, &mut pass, effect, view, &picture)?;
    [&picture.texture].into_iter().chain(&picture.thresholds).for_each(|texture| rec.targets.release(texture));
    Ok(Picture { sheet: picture.sheet, thresholds: pass.thresholds.clone(), texture: rec.end(pass) })
}

/// Where the upscale goes if output effects are to read it: all the output, or as much around the
/// visible part as one texture holds.
pub(crate) fn output_source(framing: &Framing, output: DVec2, largest_side: u32) -> Framing {
    let spare = ((f64::from(largest_side) - framing.visible.size()) / 2.0).floor().max(DVec2::ZERO);
    let spare = DVec2::select(output.cmple(DVec2::splat(largest_side.into())), output, spare);
    let visible = framing.visible.grown(spare).intersection(Rect::new(DVec2::ZERO, output));
    Framing { target: Target::new(TextureFormat::Rgba8Unorm), alpha: Alpha::Straight, visible, corner: -visible.min }
}

/// An output effect on `texture`, which holds what `from` frames. `viewport` is that of the pass that takes it.
pub(crate) fn output_draw(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    effect: FrameEffect,
    (texture, from): (&Texture, &Framing),
    (to, viewport): (&Framing, [f32; 4]),
) -> Result<Draw, RenderError> {
    let source = EffectSource {
        textures: [Some(texture), None],
        rect: from.visible.moved(from.corner),
        output_from_at: ScaleOffset::IDENTITY,
        texture_from_output: ScaleOffset::IDENTITY.moved(from.corner),
        size: quads.frame.viewport().size.as_dvec2(),
        view: 0,
        time: quads.frame.effects.screen_time,
    };
    let key = to.key(rec.gpu, Program::Effect, Switches::OUTPUT_EFFECT);
    draw(rec, quads, effect, source, key, (viewport, to.visible.moved(to.corner), to.corner - from.corner))
}
