//! Sums the light on the ground under each plane that has flat, lit quads. See `ground_light.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2};
use wgpu::TextureFormat;

use super::packing::{PackedPlanes, Slot};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::gpu::pipelines::{Attachments, BlendMode, GroundLightKey, LightFeatures, PipelineKey, ProgramKey};
use crate::gpu::quads::ViewLighting;
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{PassKind, Target, Texture, Tuning, padded};
use crate::projection::snap2;
use crate::scene::Blending;

const FORMAT: TextureFormat = TextureFormat::Rgba16Uint;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct GroundLightDraw {
    pub(crate) ground_from_grid: [[f32; 4]; 3],
    pub(crate) origin: [f32; 2],
    pub(crate) target_size: [f32; 2],
    pub(crate) scale: f32,
    pub(crate) by_grid: f32,
    pub(crate) unused: [f32; 2],
}

pub(crate) fn key(tuning: Tuning, lights: LightFeatures) -> PipelineKey {
    let attachments =
        Attachments { target: Target::new(FORMAT), ..Attachments::colors(Blending::Srgb, BlendMode::Replace) };
    attachments.key(ProgramKey::GroundLight(GroundLightKey(tuning.compiled(lights))))
}

/// Returns the light in a texture that is laid out as the planes are, or `None` if no quad would read it.
pub(crate) fn record(
    rec: &mut Recorder,
    frame: &Frame,
    view: usize,
    packed: &PackedPlanes,
    lighting: ViewLighting,
) -> Result<Option<Texture>, RenderError> {
    profiling::scope!("pixloom ground light");
    let is_read = |slot: &&Slot| {
        let mut lists = slot.plane.draws.iter().flat_map(|draw| draw.effects.mirrored.iter().chain([&draw.list]));
        lists.any(|list| frame.data[*list].reads_ground_light())
    };
    if !packed.slots.iter().any(|slot| is_read(&slot)) {
        return Ok(None);
    }
    let (view, key) = (&frame.layout.views[view], key(rec.gpu.tuning, lighting.features));
    let ground_from_grid = view.projector(DVec2::ONE).ground_from_grid(view.world_origin().truncate());
    let origin_on_grid = ground_from_grid.inverse().z_axis;
    let mut pass = rec.begin(PassKind::GroundLight, packed.size, FORMAT, false)?;
    let surfaces = |slot: &Slot| [Some(slot.at), slot.transmittance_at].map(|at| at.map(|at| slot.surface_at(at)));
    for surface in packed.slots.iter().filter(is_read).flat_map(surfaces).flatten() {
        // A turned matrix rounds. Counting pixels from a point of the world makes it round alike as the camera moves.
        let params = &frame.layout.params;
        let anchor = match params.projection.axes.is_turned() && params.has_ground_grid() && !surface.native {
            true => snap2(origin_on_grid.truncate() / origin_on_grid.z),
            false => DVec2::ZERO,
        };
        let uniforms = rec.data.push_uniforms(&GroundLightDraw {
            ground_from_grid: padded(ground_from_grid * DMat3::from_translation(anchor)),
            origin: (surface.origin + surface.scale * anchor).as_vec2().into(),
            target_size: pass.target.size.as_vec2().into(),
            scale: surface.scale.x as f32,
            by_grid: (surface.native && params.has_ground_grid()).into(),
            unused: [0.0; 2],
        });
        pass.draws.push(rec.rect(&key, [uniforms, lighting.uniforms], &[], surface.rect)?);
    }
    Ok(Some(rec.end(pass)))
}
