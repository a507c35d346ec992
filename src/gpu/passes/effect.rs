//! Runs a user's shader over a view's world, or over the whole output.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2};

use super::destination::Destination;
use super::packing::Picture;
use crate::error::RenderError;
use crate::frame::draw::{FrameEffect, shader_time};
use crate::frame::layout::ScaleOffset;
use crate::gpu::pipelines::{Attachments, BlendMode, EffectKey, PipelineKey, ProgramKey};
use crate::gpu::quads::QuadBatcher;
use crate::gpu::recorder::{Recorder, blended};
use crate::gpu::resources::{Draw, Gpu, Pass, PassKind, Target, Texture, padded};
use crate::projection::Rect;
use crate::scene::Blending;
use crate::shader::Shader;

pub(crate) fn world_key(shader: &Shader, blending: Blending, thresholds: bool) -> PipelineKey {
    let program = ProgramKey::Effect(EffectKey { user: shader.into(), on_output: false });
    Attachments { thresholds, ..Attachments::colors(blending, BlendMode::Replace) }.key(program)
}

pub(crate) fn output_key(gpu: &Gpu, shader: &Shader, to: &Destination) -> PipelineKey {
    let program = ProgramKey::Effect(EffectKey { user: shader.into(), on_output: true });
    to.attachments(gpu, Blending::Srgb, false).key(program)
}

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

/// Where an effect is drawn.
struct EffectTarget {
    /// The origin and size of the pass's viewport.
    viewport: [f32; 4],
    rect: Rect,
    /// From a texel of the source to the same pixel in the target.
    shift: DVec2,
}

fn draw(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    effect: FrameEffect,
    source: EffectSource,
    key: PipelineKey,
    EffectTarget { viewport, rect, shift }: EffectTarget,
) -> Result<Draw, RenderError> {
    profiling::scope!("pixloom effect");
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
    rec.rect(&key, [uniforms, 0], &source.textures.into_iter().chain(own).collect::<Vec<_>>(), rect)
}

/// Adds a world effect to a pass. `picture` must have one plane, laid out as the pass's first plane is.
pub(crate) fn add_world(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    pass: &mut Pass,
    effect: FrameEffect,
    view: usize,
    picture: &Picture,
) -> Result<(), RenderError> {
    let (params, slot) = (&quads.frame.layout.params, &picture.packed.slots[0]);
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
    let key = world_key(quads.shader(effect), rec.blending, pass.thresholds.is_some());
    pass.draws.push(draw(
        rec,
        quads,
        effect,
        source,
        key,
        EffectTarget { viewport: pass.viewport(), rect, shift: DVec2::ZERO },
    )?);
    Ok(())
}

/// Runs a world effect in a pass of its own, and returns the result.
pub(crate) fn record_world<'a>(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    effect: FrameEffect,
    view: usize,
    picture: Picture<'a>,
) -> Result<Picture<'a>, RenderError> {
    let mut pass = rec.begin(PassKind::Effect, picture.packed.size, rec.format(), picture.thresholds.is_some())?;
    add_world(rec, quads, &mut pass, effect, view, &picture)?;
    [&picture.texture].into_iter().chain(&picture.thresholds).for_each(|texture| rec.targets.release(texture));
    Ok(Picture { packed: picture.packed, thresholds: pass.thresholds.clone(), texture: rec.end(pass) })
}

/// The upscale's destination when output effects are to read it. It is the whole output, or as much around the
/// visible part as one texture holds.
pub(crate) fn output_source(destination: &Destination, output: DVec2, largest_side: u32) -> Destination {
    let spare = ((f64::from(largest_side) - destination.visible.size()) / 2.0).floor().max(DVec2::ZERO);
    let spare = DVec2::select(output.cmple(DVec2::splat(largest_side.into())), output, spare);
    let visible = destination.visible.grown(spare).intersection(Rect::new(DVec2::ZERO, output));
    Destination { target: Target::IMAGE, visible, corner: -visible.min }
}

/// The draw of an output effect that reads `texture`, laid out as `from`, and writes to `to` in a pass with `viewport`.
pub(crate) fn output_draw(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    effect: FrameEffect,
    (texture, from): (&Texture, &Destination),
    (to, viewport): (&Destination, [f32; 4]),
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
    let key = output_key(rec.gpu, quads.shader(effect), to);
    draw(
        rec,
        quads,
        effect,
        source,
        key,
        EffectTarget { viewport, rect: to.visible.moved(to.corner), shift: to.corner - from.corner },
    )
}
