//! Takes a picture of one plane to the palette's colours.

use glam::DVec2;

use super::sheet::Picture;
use crate::error::RenderError;
use crate::gpu::resources::{BlendMode, PassKind, PipelineKey, Program, Recorder, Switches, Texture};
use crate::projection::Rect;

pub(crate) fn record<'a>(
    rec: &mut Recorder,
    picture: Picture<'a>,
    tables: &Texture,
) -> Result<Picture<'a>, RenderError> {
    let mut pass = rec.begin(PassKind::Quantize, picture.sheet.size, rec.format(), false)?;
    let switches = rec.switches() | Switches::DITHER.when(picture.thresholds.is_some());
    let key = PipelineKey::new(Program::Quantize, switches, BlendMode::Replace, rec.format());
    let uniforms = rec.data.push_uniforms(&pass.viewport());
    let textures = [Some(&picture.texture), picture.thresholds.as_ref(), Some(tables)];
    pass.draws.push(rec.rect(&key, [uniforms, 0], &textures, Rect::new(DVec2::ZERO, picture.sheet.size.as_dvec2()))?);
    Ok(Picture { sheet: picture.sheet, texture: rec.end(pass), thresholds: None })
}
