//! Draws what water seen from the side mirrors: the earlier layers, as far above the waterline as the picture
//! reaches below it. They are drawn the right way up, so light and shadows need no change, and read upside down.

use super::color::{ColorInputs, Purpose};
use super::packing::{PackedPlanes, Slot};
use super::{ids, planes};
use crate::error::RenderError;
use crate::frame::draw::Plane;
use crate::gpu::quads::{QuadBatcher, QuadInputs};
use crate::gpu::recorder::Recorder;
use crate::projection::{Rect, snap};
use crate::scene::Color;

/// Gives each slot a texture, laid out as the planes are, for each waterline of the layers on it.
pub(crate) fn record(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    view: usize,
    packed: &mut PackedPlanes,
    inputs: &QuadInputs,
) -> Result<(), RenderError> {
    for slot in &mut packed.slots {
        let mut wanted: Vec<_> = slot.plane.draws.iter().filter_map(|draw| draw.effects.waterline).collect();
        wanted.dedup();
        for index in wanted {
            let waterline = &quads.frame.views[view].waterlines[index];
            let (fill, draws) = (Color::TRANSPARENT, waterline.draws.clone());
            let plane = &Plane { fill, draws, has_transmittance: false, ..*slot.plane };
            let twice_row = snap(2.0 * plane.texel_from_grid.point(glam::DVec2::splat(waterline.row)).y);
            let Rect { min, max } = slot.texels;
            let texels = Rect::new(min.with_y(twice_row - max.y), max.with_y(twice_row - min.y));
            let mirrored = PackedPlanes {
                rect: plane.output_from_texel.rect(texels),
                slots: vec![Slot::new(plane, texels, slot.at)],
                size: packed.size,
            };
            let inputs =
                &QuadInputs { ids: ids::record(rec, quads, view, mirrored.rect, &inputs.masks)?, ..inputs.clone() };
            let picture = planes::record(rec, quads, view, mirrored, ColorInputs::new(inputs, Purpose::Mirror))?;
            slot.waterlines.push((index, picture.texture));
        }
    }
    Ok(())
}
