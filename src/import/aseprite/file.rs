//! What an `.aseprite` file is read for.

use super::document::LayerKind;
use super::{flatten, parse};
use crate::import::budget::Budget;
use crate::import::fault::Warnings;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Color, Image};

pub(in crate::import) fn decode(bytes: &[u8], budget: &mut Budget, warnings: &mut Warnings) -> Result<Image, String> {
    let document = parse::document(bytes, warnings)?;
    flatten::animation(document, budget, warnings)?.into_image(budget, warnings)
}

/// Each visible layer by itself, as a frame: those of the first frame from the back, then those of the next.
pub(in crate::import) fn layers(bytes: &[u8], budget: &mut Budget) -> Result<Image, String> {
    // Reading the file as a whole gives its warnings.
    let warnings = &mut Warnings::new();
    let mut document = parse::document(bytes, warnings)?;
    document.merges_groups = false;
    let mut shown = Vec::new();
    for (index, layer) in document.layers.iter_mut().enumerate() {
        shown.extend((std::mem::take(&mut layer.shown) && layer.kind != LayerKind::Group).then_some(index));
    }
    let count = shown.len() as u64 * document.frames.len() as u64;
    if !(1..=IMAGE_FRAMES).contains(&count) {
        return Err(format!("its visible layers make {count} slices, and may make 1 to {IMAGE_FRAMES}"));
    }
    let mut layers = Vec::new();
    for index in shown {
        document.layers[index].shown = true;
        layers.push(flatten::frames(&document, budget, warnings)?);
        document.layers[index].shown = false;
    }
    let slices = (0..document.frames.len()).flat_map(|frame| layers.iter().map(move |cels| cels[frame].clone()));
    Ok(Image::from_cels(slices.collect()))
}

/// The entries of its first frame's palette.
pub(in crate::import) fn palette(bytes: &[u8]) -> Result<Vec<Color>, String> {
    let document = parse::document(bytes, &mut Warnings::new())?;
    let length = document.palette_length;
    let entries = document.frames[0].palette.get(..length);
    let entries = entries.ok_or_else(|| format!("its palette has {length} colours, and may have 256"))?;
    Ok(entries.iter().copied().map(Color::from).collect())
}
