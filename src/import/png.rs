//! PNG, as plain sRGB: gamma and colour profiles are ignored.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{ColorType, DynamicImage, ImageDecoder, RgbaImage};

use super::{Fault, Files};
use crate::limits::{IMAGE_PIXELS, has_room};

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<RgbaImage, Fault> {
    let unreadable = |error| Fault::new(path, format!("it is not a whole PNG image: {error}"));
    let decoder = PngDecoder::new(Cursor::new(files.bytes(path)?)).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > IMAGE_PIXELS {
        return Err(Fault::new(path, format!("it is {width}x{height}, and the limit is {IMAGE_PIXELS} pixels")));
    }
    files.count_pixels(path, u64::from(width) * u64::from(height))?;
    let converted = if decoder.color_type() == ColorType::Rgba8 { 0 } else { 4 * u64::from(width) * u64::from(height) };
    if !has_room(decoder.total_bytes() + converted) {
        return Err(Fault::new(path, format!("there is not enough memory for its {width}x{height} pixels")));
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8())
}
