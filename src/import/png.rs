//! PNG, as plain sRGB: gamma and colour profiles are ignored.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{ColorType, DynamicImage, ImageDecoder, RgbaImage};

use super::{Fault, Files};
use crate::limits::IMAGE_PIXELS;

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<RgbaImage, Fault> {
    let unreadable = |error| Fault::new(path, format!("it is not a whole PNG image: {error}"));
    let decoder = PngDecoder::new(Cursor::new(files.bytes(path)?)).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > IMAGE_PIXELS {
        return Err(Fault::new(path, format!("it is {width}x{height}, and the limit is {IMAGE_PIXELS} pixels")));
    }
    files.count_pixels(path, u64::from(width) * u64::from(height))?;
    // The decoder would abort where memory is capped, so ask first: for its pixels, and for ours.
    let converted = if decoder.color_type() == ColorType::Rgba8 { 0 } else { 4 * width as usize * height as usize };
    if Vec::<u8>::new().try_reserve_exact(decoder.total_bytes() as usize + converted).is_err() {
        return Err(Fault::new(path, format!("there is not enough memory for its {width}x{height} pixels")));
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8())
}
