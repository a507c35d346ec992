//! PNG, JPEG, GIF, BMP, TGA, WebP and QOI, as plain sRGB: gamma and colour profiles are ignored.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::{gif::GifDecoder, webp::WebPDecoder};
use image::metadata::{LoopCount, Orientation};
use image::{AnimationDecoder, ColorType, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader};
use image::{ImageResult, Limits, RgbaImage};

use super::apng::Apng;
use super::budget::{Budget, area, check_size};
use super::fault::Warnings;
use super::kind::format_name;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Clip, Image, Repeat};

/// The work of decoding a pixel, in the budget's steps.
const STEPS_PER_PIXEL: u64 = 4;
/// What a frame takes besides its pixels.
const BYTES_PER_FRAME: u64 = 256;

/// Frame 0 is the still image. If that is not part of the file's animation, the animation's frames follow it.
pub(super) fn decode(
    bytes: &[u8],
    format: ImageFormat,
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<Image, String> {
    let still = Cel::whole(still(bytes, format, budget)?);
    let animated = animation(bytes, format, still.size).map_err(|error| error.to_string());
    let animated = animated.and_then(|frames| frames.map(|it| it.decode(&still, budget, warnings)).transpose());
    let animated = animated.unwrap_or_else(|cause| {
        warnings.insert(format!("only its still image is read, not its animation: {cause}"));
        None
    });
    Ok(animated.flatten().unwrap_or_else(|| Image::from_cels(vec![still])))
}

fn still(bytes: &[u8], format: ImageFormat, budget: &mut Budget) -> Result<RgbaImage, String> {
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
fn working_bytes(size: UVec2) -> u64 {
    4 * 4 * area(size) + (1 << 20)
}

/// A GIF's frame may claim to be far larger than its canvas.
fn limits(size: UVec2) -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(working_bytes(size));
    limits
}

struct Animation<'a> {
    frames: Frames<'a>,
    /// How many times it plays. `None` is without end.
    passes: Option<u32>,
    starts_with_still: bool,
}

fn animation(bytes: &[u8], format: ImageFormat, size: UVec2) -> ImageResult<Option<Animation<'_>>> {
    fn of<'a>(decoder: impl AnimationDecoder<'a>) -> Animation<'a> {
        let passes = if let LoopCount::Finite(count) = decoder.loop_count() { Some(count.get()) } else { None };
        Animation { frames: decoder.into_frames(), passes, starts_with_still: true }
    }
    let file = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(file)?;
            decoder.set_limits(limits(size))?;
            let animation = of(decoder);
            // A GIF counts the passes after the first.
            Some(Animation { passes: animation.passes.map(|passes| passes + 1), ..animation })
        }
        ImageFormat::WebP => Some(WebPDecoder::new(file)?).filter(WebPDecoder::has_animation).map(of),
        ImageFormat::Png => Apng::open(bytes).map_err(png_error)?.map(|apng| Animation {
            passes: apng.passes,
            starts_with_still: apng.starts_with_still,
            frames: Frames::new(Box::new(apng.map(|frame| frame.map_err(png_error)))),
        }),
        _ => None,
    })
}

fn png_error(error: png::DecodingError) -> ImageError {
    ImageError::IoError(error.into())
}

impl Animation<'_> {
    /// `None` if there is only the still image.
    fn decode(self, still: &Cel, budget: &mut Budget, warnings: &mut Warnings) -> Result<Option<Image>, String> {
        let Self { mut frames, passes, starts_with_still } = self;
        let (mut cels, mut steps) = (vec![still.clone()], Vec::new());
        let frame_bytes = 4 * area(still.size) + BYTES_PER_FRAME;
        let mut kept = 0;
        let mut decode_all = || loop {
            budget.work(STEPS_PER_PIXEL * area(still.size) + BYTES_PER_FRAME)?;
            budget.lend(working_bytes(still.size))?;
            let frame = match frames.next() {
                None => return Ok(()),
                Some(Ok(frame)) => frame,
                Some(Err(error)) => {
                    warnings.insert(format!("its animation is read only up to frame {}: {error}", steps.len()));
                    return Ok(());
                }
            };
            // Viewers show a frame of 10 ms or less for 100 ms, and files rely on it.
            let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
            let seconds = if seconds > 0.0105 { seconds } else { 0.1 };
            if !(steps.is_empty() && starts_with_still) {
                // One animation must leave the rest of the scene room to load.
                if kept + frame_bytes > budget.limit() / 4 || cels.len() as u64 == IMAGE_FRAMES {
                    return Err("it passes the limit of a quarter of `--memory` or `Loader::budget`".to_owned());
                }
                budget.keep(frame_bytes)?;
                kept += frame_bytes;
                cels.push(Cel::whole(frame.into_buffer()));
            }
            steps.push((cels.len() as u32 - 1, seconds));
        };
        decode_all().inspect_err(|_| budget.refund(kept))?;
        if cels.len() == 1 || steps.is_empty() {
            return Ok(None);
        }

        let mut image = Image::from_cels(cels);
        let looping = Clip::timed(steps.iter().copied(), Repeat::Loop);
        let passes = passes.map(u64::from).filter(|passes| passes * steps.len() as u64 <= IMAGE_FRAMES);
        budget.keep(16 * passes.unwrap_or(0) * steps.len() as u64)?;
        let clip = passes.map_or(looping.clone(), |passes| Clip::timed(steps.repeat(passes as usize), Repeat::Once));
        image.clips.insert(Image::DEFAULT_CLIP.into(), clip);
        (image.timeline, image.has_still) = (Some(looping), true);
        Ok(Some(image))
    }
}
