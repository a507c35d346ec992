//! What an `.aseprite` file is read for.

use super::{flatten, parse};
use crate::import::budget::Budget;
use crate::import::fault::Warnings;
use crate::scene::{Color, Image};

pub(in crate::import) fn decode(bytes: &[u8], budget: &mut Budget, warnings: &mut Warnings) -> Result<Image, String> {
    let document = parse::document(bytes, warnings)?;
    flatten::animation(document, budget, warnings)?.into_image(budget, warnings)
}

/// The entries of its first frame's palette.
pub(in crate::import) fn palette(bytes: &[u8]) -> Result<Vec<Color>, String> {
    let document = parse::document(bytes, &mut Warnings::new())?;
    let length = document.palette_length;
    let entries = document.frames[0].palette.get(..length);
    let entries = entries.ok_or_else(|| format!("its palette has {length} colours, and may have 256"))?;
    Ok(entries.iter().copied().map(Color::from).collect())
}
