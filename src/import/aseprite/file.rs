//! What an `.aseprite` file is read for.

use std::path::Path;

use super::{flatten, parse};
use crate::import::budget::Budget;
use crate::import::fault::{Fault, Warnings};
use crate::import::files::Files;
use crate::scene::{Color, Image};

pub(in crate::import) fn decode(bytes: &[u8], budget: &mut Budget, warnings: &mut Warnings) -> Result<Image, String> {
    let document = parse::document(bytes, warnings)?;
    flatten::animation(document, budget, warnings)?.into_image(budget, warnings)
}

/// The entries of its first frame's palette.
pub(in crate::import) fn palette(files: &mut Files, path: &Path) -> Result<Vec<Color>, Fault> {
    let bytes = files.bytes(path)?;
    let document = parse::document(&bytes, &mut Warnings::new()).map_err(|message| Fault::new(path, message))?;
    let length = document.palette_length;
    let entries = document.frames[0].palette.get(..length);
    let entries =
        entries.ok_or_else(|| Fault::new(path, format!("its palette has {length} colours, and may have 256")))?;
    Ok(entries.iter().map(|&[red, green, blue, alpha]| Color::rgba(red, green, blue, alpha)).collect())
}
