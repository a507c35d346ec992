//! Draws all of a view's masks into one texture.

use super::color::{self, ColorInputs, Purpose};
use super::packing::PackedPlanes;
use crate::error::RenderError;
use crate::frame::draw::Plane;
use crate::gpu::quads::{MaskPlace, QuadBatcher, QuadInputs, ViewMasks};
use crate::gpu::recorder::Recorder;

/// `packed` holds those of the view's mask planes that are in sight.
pub(crate) fn record(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    view: usize,
    packed: PackedPlanes,
) -> Result<ViewMasks, RenderError> {
    if packed.slots.is_empty() {
        return Ok(ViewMasks::default());
    }
    let mut slots = packed.slots.iter().peekable();
    let place = |plane: &Plane| {
        let slot = slots.next_if(|slot| std::ptr::eq(slot.plane, plane))?;
        Some(MaskPlace { rect: slot.surface().rect, texture_from_output: slot.texture_from_output() })
    };
    let places = quads.frame.views[view].masks.iter().map(place).collect();
    let pass = color::begin(rec, quads, &packed, Purpose::Masks)?;
    let picture = color::record(rec, quads, pass, packed, ColorInputs::new(&QuadInputs::default(), Purpose::Masks))?;
    Ok(ViewMasks { texture: Some(picture.texture), places })
}
