//! Composites the frames of an animated PNG.
//!
//! `image` does this too, but it refuses 16 bits a channel, and a frame that restores the previous canvas brings back
//! what the frame before it had cleared.

use std::io::Cursor;

use image::{Delay, DynamicImage, Frame, GrayAlphaImage, RgbaImage, imageops};
use png::{BlendOp, ColorType, Decoder, DecodingError, DisposeOp, Reader, Transformations};

pub(super) struct Apng<'a> {
    reader: Reader<Cursor<&'a [u8]>>,
    /// What the next frame is drawn on. It is empty until the first is.
    canvas: RgbaImage,
    remaining: u32,
    /// How many times it plays. `None` is without end.
    pub(super) passes: Option<u32>,
    /// Whether the still image is the animation's first frame.
    pub(super) starts_with_still: bool,
}

impl<'a> Apng<'a> {
    /// `None` if the PNG is not animated.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Option<Self>, DecodingError> {
        let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: usize::MAX });
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let reader = decoder.read_info()?;
        let (control, starts_with_still) = (reader.info().animation_control, reader.info().frame_control.is_some());
        Ok(control.map(|control| Self {
            reader,
            canvas: RgbaImage::default(),
            remaining: control.num_frames,
            passes: Some(control.num_plays).filter(|passes| *passes > 0),
            starts_with_still,
        }))
    }

    fn frame(&mut self) -> Result<Frame, DecodingError> {
        let mut samples = vec![0; self.reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
        if self.canvas.is_empty() {
            self.canvas = RgbaImage::new(self.reader.info().width, self.reader.info().height);
            if !self.starts_with_still {
                self.reader.next_frame(&mut samples)?;
            }
        }
        let part = self.reader.next_frame(&mut samples)?;
        samples.truncate(part.buffer_size());
        let pixels = match part.color_type {
            ColorType::GrayscaleAlpha => {
                GrayAlphaImage::from_raw(part.width, part.height, samples).map(|it| DynamicImage::from(it).into_rgba8())
            }
            _ => RgbaImage::from_raw(part.width, part.height, samples),
        };
        let pixels = pixels.ok_or(DecodingError::LimitsExceeded)?;

        let control = self.reader.info().frame_control.unwrap_or_default();
        let (x, y, mut shown) = (control.x_offset.into(), control.y_offset.into(), self.canvas.clone());
        match control.blend_op {
            BlendOp::Source => imageops::replace(&mut shown, &pixels, x, y),
            BlendOp::Over => imageops::overlay(&mut shown, &pixels, x, y),
        }
        if control.dispose_op != DisposeOp::Previous {
            self.canvas.clone_from(&shown);
        }
        if control.dispose_op == DisposeOp::Background {
            imageops::replace(&mut self.canvas, &RgbaImage::new(part.width, part.height), x, y);
        }
        // A denominator of 0 means hundredths of a second.
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        Ok(Frame::from_parts(shown, 0, 0, Delay::from_numer_denom_ms(1000 * u32::from(control.delay_num), per_second)))
    }
}

impl Iterator for Apng<'_> {
    type Item = Result<Frame, DecodingError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        Some(self.frame())
    }
}
