//! Palettes: lists of colours as `text` or in `binary` form, and the colours of Aseprite files and images.

mod binary;
mod text;

use std::path::Path;

use super::fault::Fault;
use super::files::Files;
use super::kind::Kind;
use super::paths::extension;
use super::{aseprite, picture};
use crate::scene::{Color, Palette, PaletteError};

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<Palette, Fault> {
    let bytes = files.bytes(path)?;
    let fault = |message| Fault::new(path, message);
    let palette = match (Kind::of(path, &bytes), binary::parse(&bytes, &extension(path))) {
        (Kind::Aseprite, None) => visible(aseprite::palette(&bytes).map_err(fault)?),
        (Kind::Raster(_), None) => {
            let image = picture::decode(files, path, &bytes)?;
            visible(image.cels()[0].pixels().map(|pixel| Color::from(pixel.0)))
        }
        (_, Some(colors)) => visible(colors.map_err(fault)?),
        (Kind::Palette | Kind::Unknown, None) if !bytes.contains(&0) => {
            visible(text::parse(&bytes).map_err(|(line, message)| fault(message).at_line(line))?)
        }
        (Kind::Palette, None) => return Err(fault("it is a binary file of an unknown kind".into())),
        (other, None) => return Err(other.is_not(path, "a palette or an image")),
    };
    palette.map_err(|error| Fault::new(path, error))
}

/// A fully transparent entry is no colour.
fn visible(colors: impl IntoIterator<Item = Color>) -> Result<Palette, PaletteError> {
    Palette::new(colors.into_iter().filter(|color| color.a > 0))
}
