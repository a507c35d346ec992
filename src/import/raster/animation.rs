//! The frames of an animated GIF, PNG or WebP, and the clip that plays them.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::{gif::GifDecoder, webp::WebPDecoder};
use image::metadata::LoopCount;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageError, ImageFormat, ImageResult};

use super::apng::Apng;
use super::still::{STEPS_PER_PIXEL, limits, working_bytes};
use crate::import::budget::{Budget, area};
use crate::import::fault::Warnings;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Clip, Image, Repeat};

/// What a frame takes besides its pixels.
const BYTES_PER_FRAME: u64 = 256;

pub(super) struct Animation<'a> {
    frames: Frames<'a>,
    /// How many times it plays. `None` is without end.
    passes: Option<u32>,
    starts_with_still: bool,
}

pub(super) fn open(bytes: &[u8], format: ImageFormat, size: UVec2) -> ImageResult<Option<Animation<'_>>> {
    fn of<'a>(decoder: impl AnimationDecoder<'a>) -> Animation<'a> {
        let passes = if let LoopCount::Finite(count) = decoder.loop_count() { Some(count.get()) } else { None };
        Animation { frames: decoder.into_frames(), passes, starts_with_still: true }
    }
    let file = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(file)?;
            decoder.set_limits(limits(size))?;
            Some(Animation { passes: gif_passes(bytes), ..of(decoder) })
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

/// A GIF with no loop block plays once, which `image` reports as playing for ever.
fn gif_passes(bytes: &[u8]) -> Option<u32> {
    let repeats = bytes.array_windows::<17>().find_map(|[block @ .., low, high]| {
        let is_loop = matches!(block, b"\xff\x0bNETSCAPE2.0\x03\x01" | b"\xff\x0bANIMEXTS1.0\x03\x01");
        is_loop.then_some(u16::from_le_bytes([*low, *high]))
    });
    // The block counts the passes after the first, and 0 is without end.
    repeats.map_or(Some(1), |repeats| (repeats > 0).then_some(u32::from(repeats) + 1))
}

fn png_error(error: png::DecodingError) -> ImageError {
    ImageError::IoError(error.into())
}

impl Animation<'_> {
    /// `None` if there is only the still image.
    pub(super) fn decode(
        self,
        still: &Cel,
        budget: &mut Budget,
        warnings: &mut Warnings,
    ) -> Result<Option<Image>, String> {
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
