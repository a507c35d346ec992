//! Flattens several planes into one at the output's resolution, for an effect or a palette to read.
//!
//! Planes on different grids have no common low-resolution picture. This is the upscale's shader.

use super::framing::{Alpha, Framing};
use super::sheet::{Picture, Sheet};
use super::upscale::{self, UpscaleDraw};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::frame::layout::CoverRect;
use crate::gpu::resources::{PassKind, Recorder, Switches, Target};

pub(crate) fn record<'a>(rec: &mut Recorder, frame: &'a Frame, picture: &Picture) -> Result<Picture<'a>, RenderError> {
    let rect = picture.sheet.rect;
    let sheet = Sheet::new(&frame.layout.params, std::slice::from_ref(&frame.output_plane), rect, rec.gpu.largest_side);
    let mut pass = rec.begin(PassKind::Composite, sheet.size, rec.format(), picture.thresholds.is_some())?;
    let framing = Framing {
        target: Target::new(rec.format()),
        alpha: Alpha::Premultiplied,
        visible: rect,
        corner: -sheet.slots[0].texels.min,
    };
    let block = UpscaleDraw { viewport: pass.viewport(), ..UpscaleDraw::new(&framing, &picture.texture) };
    let switches = Switches::DITHER.when(pass.thresholds.is_some()) | Switches::OPAQUE.when(frame.is_opaque());
    let cover = [CoverRect { rect, mask: None }];
    upscale::draws(
        rec,
        frame,
        &framing,
        (block, switches),
        (picture, picture.thresholds.as_ref()),
        &cover,
        &mut pass.draws,
    )?;
    Ok(Picture { sheet, thresholds: pass.thresholds.clone(), texture: rec.end(pass) })
}
