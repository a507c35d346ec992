//! The order of a frame's passes. Each runs only if the frame needs it, so the simplest frame has
//! one colour pass and the upscale.

use super::passes::destination::{Destination, ViewTile};
use super::passes::upscale::FinishedTile;
use super::passes::{bake, color, composite, effect, ground_effects, ground_light, ids, quantize, upscale};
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
    for ViewTile { view, rect, mut planes, over_effects, divider } in upscaled.tiles(frame, largest_side)? {
        // A software rasteriser skips the hidden parts of large `native` quads.
        for slot in planes.slots.iter_mut().filter(|_| rec.gpu.tuning == Tuning::Cpu) {
            slot.visibility = quads.culler(slot.surface()).plane(slot.plane);
        }

        // 2. The light on the ground.
        let lighting = lights.of(view);
        let ground_light = ground_light::record(rec, frame, view, &planes, lighting)?;

        // 3. In each space that has solids, the face that is nearest at each pixel.
        let ids = ids::record(rec, quads, view, planes.rect)?;

        // 4. The sun's shadows and the mirror images.
        let ground = ground_effects::record(
            rec,
            quads,
            &planes,
            QuadInputs { lighting, ground_light, ids, ..QuadInputs::default() },
        )?;

        // 5. The planes. Whatever does not lie on the ground is lit here, pixel by pixel.
        let pass = color::begin(rec, quads, &planes)?;
        let mut picture = color::record(rec, quads, pass, planes, Some(&ground))?;

        // 6. World effects, then the screen layers over them.
        if let Some((last, earlier)) = effects.world.split_last() {
            if frame.views[view].composites {
                picture = composite::record(rec, frame, &picture)?;
            }
            for effect in earlier {
                picture = effect::record_world(rec, quads, *effect, view, picture)?;
            }
            let mut pass = color::begin(rec, quads, &over_effects)?;
            effect::add_world(rec, quads, &mut pass, *last, view, &picture)?;
            picture = color::record(rec, quads, pass, over_effects, None)?;
        }

        // 7. The screen layers once more, where they cross a divider.
        let pass = (!divider.slots.is_empty()).then(|| color::begin(rec, quads, &divider)).transpose()?;
        let mut divider = pass.map(|pass| color::record(rec, quads, pass, divider, None)).transpose()?;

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
