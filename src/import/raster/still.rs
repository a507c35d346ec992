//! Decodes a file's still image within the budget.

use std::io::Cursor;

use glam::UVec2;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::import::budget::{Budget, area, check_size};
use crate::import::kind::format_name;

/// The work of decoding a pixel, in the budget's steps.
pub(super) const STEPS_PER_PIXEL: u64 = 4;

pub(super) fn decode(bytes: &[u8], format: ImageFormat, budget: &mut Budget) -> Result<RgbaImage, String> {
    let unreadable = |error| match error {
        ImageError::Unsupported(error) => format!("this kind of {} image is not read: {error}", format_name(format)),
        error => format!("it is not a whole {} image: {error}", format_name(format)),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (size, color) = (UVec2::from(decoder.dimensions()), decoder.color_type());
    check_size(size)?;
    if area(size) == 0 {
        return Err(format!("it is empty: {}x{}", size.x, size.y));
    }
    budget.work(STEPS_PER_PIXEL * area(size))?;
    let mut pixels = budget.pixels(size)?;
    let mut samples = budget.scratch(if color == ColorType::Rgba8 { 0 } else { decoder.total_bytes() })?;

    let mut orientation = Orientation::NoTransforms;
    if matches!(format, ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Gif) {
        // These decoders allocate whole pictures of their own.
        budget.lend(working_bytes(size))?;
        decoder.set_limits(limits(size)).map_err(unreadable)?;
        orientation = decoder.orientation().unwrap_or(orientation);
    }
    if color == ColorType::Rgba8 {
        decoder.read_image(&mut pixels).map_err(unreadable)?;
    } else {
        decoder.read_image(&mut samples).map_err(unreadable)?;
        to_rgba(&samples, color, &mut pixels);
    }
    let mut image = DynamicImage::from(pixels);
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// `image` converts too, but only into a buffer of its own, whose allocation cannot fail gracefully.
fn to_rgba(samples: &[u8], color: ColorType, pixels: &mut [u8]) {
    let (channels, bytes) = (usize::from(color.channel_count()), usize::from(color.bytes_per_pixel()));
    for (pixel, stored) in pixels.as_chunks_mut().0.iter_mut().zip(samples.chunks_exact(bytes)) {
        let wide = |at: usize| u32::from(u16::from_ne_bytes([stored[2 * at], stored[2 * at + 1]]));
        let level = |at: usize| if bytes == channels { stored[at] } else { ((wide(at) + 128) / 257) as u8 };
        *pixel = match channels {
            1 => [level(0), level(0), level(0), 255],
            2 => [level(0), level(0), level(0), level(1)],
            3 => [level(0), level(1), level(2), 255],
            _ => [level(0), level(1), level(2), level(3)],
        };
    }
}

/// The most that a decoder holds at once: the canvas before and after a frame, the frame, and the result.
pub(super) fn working_bytes(size: UVec2) -> u64 {
    4 * 4 * area(size) + (1 << 20)
}

/// A GIF's frame may claim to be far larger than its canvas.
pub(super) fn limits(size: UVec2) -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(working_bytes(size));
    limits
}

/// A premultiplied pixel, with straight alpha.
pub(in crate::import) fn straightened([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let level =
        |level: u8| (u32::from(level) * 255 + u32::from(a) / 2).checked_div(a.into()).unwrap_or(0).min(255) as u8;
    [level(r), level(g), level(b), a]
}
