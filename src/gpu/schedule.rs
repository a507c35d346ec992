//! The order of a frame's passes. Each runs only if the frame needs it, so the simplest frame has
//! one colour pass and the upscale.

use super::passes::color::{ColorInputs, Purpose};
use super::passes::destination::{Destination, ViewTile};
use super::passes::glow::HalfBlurred;
use super::passes::upscale::FinishedTile;
use super::passes::{bake, color, composite, effect, ids, masks, planes, quantize, upscale, waterline};
use super::quads::{LightGrids, QuadBatcher, QuadInputs};
use super::recorder::Recorder;
use super::resources::{Draw, PassKind, Texture, Tuning};
use crate::error::RenderError;

/// Records the off-screen passes, and returns the draws for the host's pass. `palette` holds the
/// lookup tables of the frame's palette.
pub(super) fn record(
    rec: &mut Recorder,
    quads: &mut QuadBatcher,
    destination: &Destination,
    palette: Option<&Texture>,
) -> Result<Vec<Draw>, RenderError> {
    let (frame, largest_side) = (quads.frame, rec.gpu.largest_side);
    let effects = &frame.effects;
    let upscaled = match effects.output.is_empty() {
        true => *destination,
        false => effect::output_source(destination, frame.viewport().size.as_dvec2(), largest_side),
    };

    // 1. Ground that leaves the grid is baked from above.
    bake::record(rec, quads)?;

    let lights = LightGrids::new(rec.data, &frame.layout, frame.lights.as_ref());
    let mut finished = Vec::new();
    for tile in upscaled.tiles(frame, largest_side)? {
        let ViewTile { view, rect, planes: mut packed, over_effects, divider, masks, glowing, ids_rect } = tile;
        // A software rasteriser skips the hidden parts of large `native` quads.
        for slot in packed.slots.iter_mut().filter(|_| rec.gpu.tuning == Tuning::Cpu) {
            slot.visibility = quads.culler(slot.surface()).plane(slot.plane);
        }

        // 2. The masks. Then, in each space that has solids, the face that is nearest at each pixel.
        let masks = Some(masks::record(rec, quads, view, masks)?);
        let ids = ids::record(rec, quads, view, ids_rect, &masks)?;
        let inputs = &QuadInputs { lighting: lights.of(view), masks, ids, ..QuadInputs::default() };
        let plain = ColorInputs::new(inputs, Purpose::Picture);

        // 3. What water seen from the side mirrors.
        waterline::record(rec, quads, view, &mut packed, inputs)?;

        // 4. What glows, and the first half of its blur.
        let mut glow = None;
        if let Some(found) = frame.views[view].glow.as_ref().filter(|_| !glowing.slots.is_empty()) {
            let source = planes::record(rec, quads, view, glowing, ColorInputs::new(inputs, Purpose::Glow))?;
            glow = Some(HalfBlurred::record(rec, &frame.layout.params, found, &source)?);
        }

        // 5. The planes, after the light, shadows and mirror images that they read.
        let mut picture = planes::record(rec, quads, view, packed, ColorInputs { glow: glow.as_ref(), ..plain })?;

        // 6. World effects, then the screen layers over them.
        if let Some((last, earlier)) = effects.world.split_last() {
            if frame.views[view].composites {
                picture = composite::record(rec, frame, &picture)?;
            }
            for effect in earlier {
                picture = effect::record_world(rec, quads, *effect, view, picture)?;
            }
            let mut pass = color::begin(rec, quads, &over_effects, Purpose::Picture)?;
            effect::add_world(rec, quads, &mut pass, *last, view, &picture)?;
            picture = color::record(rec, quads, pass, over_effects, plain)?;
        }

        // 7. The screen layers once more, where they cross a divider.
        let pass =
            (!divider.slots.is_empty()).then(|| color::begin(rec, quads, &divider, Purpose::Picture)).transpose()?;
        let mut divider = pass.map(|pass| color::record(rec, quads, pass, divider, plain)).transpose()?;

        // 8. The palette.
        if let Some(tables) = palette {
            for picture in [&mut picture].into_iter().chain(&mut divider) {
                if picture.packed.slots.len() > 1 {
                    *picture = composite::record(rec, frame, picture)?;
                }
                *picture = quantize::record(rec, picture.clone(), tables)?;
            }
        }
        finished.push(FinishedTile { view, rect, picture, divider });
    }

    // 9. The upscale, with the border and the dividers.
    let Some((last, earlier)) = effects.output.split_last() else {
        return upscale::record(rec, frame, (destination, destination.viewport()), &finished);
    };
    let (size, format) = (upscaled.visible.size().as_uvec2(), upscaled.target.format);
    let mut pass = rec.begin(PassKind::Upscale, size, format, false)?;
    pass.draws = upscale::record(rec, frame, (&upscaled, pass.viewport()), &finished)?;
    let mut texture = rec.end(pass);

    // 10. Output effects. The last is drawn in the host's pass.
    for effect in earlier {
        let mut pass = rec.begin(PassKind::Effect, size, format, false)?;
        pass.draws =
            vec![effect::output_draw(rec, quads, *effect, (&texture, &upscaled), (&upscaled, pass.viewport()))?];
        rec.targets.release(&texture);
        texture = rec.end(pass);
    }
    Ok(vec![effect::output_draw(rec, quads, *last, (&texture, &upscaled), (destination, destination.viewport()))?])
}
