//! Takes a picture of one plane to the palette's colours.

use glam::DVec2;

use super::packing::Picture;
use crate::error::RenderError;
use crate::gpu::pipelines::{Attachments, BlendMode, PipelineKey, ProgramKey, QuantizeKey};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{PassKind, Texture};
use crate::projection::Rect;
use crate::scene::Blending;

pub(crate) fn key(blending: Blending, dithers: bool) -> PipelineKey {
    Attachments::colors(blending, BlendMode::Replace).key(ProgramKey::Quantize(QuantizeKey { dithers }))
}

pub(crate) fn record<'a>(
    rec: &mut Recorder,
    picture: Picture<'a>,
    tables: &Texture,
) -> Result<Picture<'a>, RenderError> {
    profiling::scope!("pixloom quantize");
    let mut pass = rec.begin(PassKind::Quantize, picture.packed.size, rec.format(), false)?;
    let key = key(rec.blending, picture.thresholds.is_some());
    let uniforms = rec.data.push_uniforms(&pass.viewport());
    let textures = [Some(&picture.texture), picture.thresholds.as_ref(), Some(tables)];
    pass.draws.push(rec.rect(
        &key,
        [uniforms, 0],
        &textures,
        Rect::new(DVec2::ZERO, picture.packed.size.as_dvec2()),
    )?);
    Ok(Picture { packed: picture.packed, texture: rec.end(pass), thresholds: None })
}
