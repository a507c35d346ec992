//! A looping GIF with a palette for each frame.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use pixloom::glam::UVec2;
use pixloom::image::RgbaImage;
use rustc_hash::FxHashSet;

use super::palette::{Palette, Pixel};

/// Pixels in one frame. The largest canvas fits.
pub const MAX_PIXELS: u32 = 8192 * 8192;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    /// The last frame, which is written once the next one shows whether it must be wiped.
    pending: Option<Frame<'static>>,
    /// What a player shows after the last frame.
    shown: Vec<Pixel>,
    /// The last frame before its colours were reduced.
    drawn: Vec<Pixel>,
    /// Whether the first frame has clear pixels, through which the last must not show as the clip loops.
    starts_clear: bool,
}

impl<W: Write> GifWriter<W> {
    pub fn new(file: W, size: UVec2) -> io::Result<Self> {
        let mut encoder = Encoder::new(file, size.x as u16, size.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, pending: None, shown: Vec::new(), drawn: Vec::new(), starts_clear: false })
    }

    /// `delay` is in hundredths of a second.
    pub fn add(&mut self, picture: &RgbaImage, delay: u16) -> io::Result<()> {
        let whole: Vec<Pixel> = picture.pixels().map(|&pixel| Pixel::from(pixel)).collect();
        let has_clear = whole.contains(&Pixel::Clear);
        self.starts_clear |= has_clear && self.pending.is_none();
        self.write_pending(has_clear)?;
        // An opaque frame can store its unchanged pixels as transparent, which compresses better.
        let (changes, mut palette) = match (!has_clear).then(|| self.changes(&whole)).flatten() {
            Some((changes, palette)) => (Some(changes), palette),
            None => (None, Palette::new(&whole)),
        };
        let indices: Vec<u8> = changes.as_ref().unwrap_or(&whole).iter().map(|&pixel| palette.index(pixel)).collect();
        self.shown.resize(indices.len(), Pixel::Clear);
        for (shown, &index) in self.shown.iter_mut().zip(&indices) {
            if changes.is_none() || palette.color(index) != Pixel::Clear {
                *shown = palette.color(index);
            }
        }
        self.drawn = whole;
        // Some players wipe a frame that has no clear entry to a solid colour.
        palette.reserve_clear();
        self.pending = Some(Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay,
            transparent: palette.clear_index(),
            palette: Some(palette.to_rgb()),
            buffer: indices.into(),
            ..Frame::default()
        });
        Ok(())
    }

    fn write_pending(&mut self, wipe: bool) -> io::Result<()> {
        let Some(frame) = self.pending.take() else { return Ok(()) };
        let dispose = if wipe { DisposalMethod::Background } else { DisposalMethod::Keep };
        self.encoder.write_frame(&Frame { dispose, ..frame }).map_err(io::Error::other)
    }

    /// The frame with unchanged pixels made transparent, if that has fewer runs and loses no colour.
    fn changes(&self, whole: &[Pixel]) -> Option<(Vec<Pixel>, Palette)> {
        let runs = |pixels: &[Pixel]| pixels.chunk_by(|left, right| left == right).count();
        // A frame of up to 256 colours must come out exact. A richer one keeps the nearby colours that are
        // already shown: choosing them again would make still pixels flicker, and store them all again.
        let mut colors = FxHashSet::default();
        let exact = whole.iter().all(|pixel| !colors.insert(pixel) || colors.len() <= 256);
        let earlier = if exact { &self.shown } else { &self.drawn };
        let changes: Vec<_> =
            whole.iter().zip(earlier).map(|(&new, &old)| if new == old { Pixel::Clear } else { new }).collect();
        if changes.is_empty() || runs(&changes) > runs(whole) {
            return None;
        }
        let palette = Palette::new(&changes);
        (palette.is_exact() || !exact).then_some((changes, palette))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_pending(self.starts_clear)?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use pixloom::image::Rgba;

    use super::*;

    /// What a player shows at each frame.
    fn played(pictures: &[RgbaImage]) -> Vec<RgbaImage> {
        let mut file = Vec::new();
        let mut writer = GifWriter::new(&mut file, pictures[0].dimensions().into()).unwrap();
        pictures.iter().for_each(|picture| writer.add(picture, 5).unwrap());
        writer.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut screen = RgbaImage::new(pictures[0].width(), pictures[0].height());
        let frames = options.read_info(Cursor::new(file)).unwrap().into_iter().map(Result::unwrap).map(|frame| {
            for (shown, new) in screen.pixels_mut().zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0) {
                shown.0.copy_from_slice(new);
            }
            let shown = screen.clone();
            if frame.dispose == DisposalMethod::Background {
                screen.fill(0);
            }
            shown
        });
        frames.collect()
    }

    #[test]
    fn a_frame_of_256_colours_is_exact_whatever_came_before() {
        let ramp = |shift: u32| {
            RgbaImage::from_fn(256, 8, |x, y| Rgba([(x + if y == 0 { shift } else { 0 }) as u8, 7, 7, 255]))
        };
        let rich = RgbaImage::from_fn(256, 8, |x, y| Rgba([x as u8, 7 + y as u8, 7, 255]));
        let pictures = [rich, ramp(0), ramp(1), ramp(1)];
        assert!(played(&pictures)[1..] == pictures[1..]);
    }

    #[test]
    fn still_pixels_of_a_rich_frame_hold_still() {
        let picture = |top: u8| {
            RgbaImage::from_fn(64, 64, |x, y| Rgba([4 * x as u8, 4 * y as u8, if y < 8 { top } else { 0 }, 255]))
        };
        let shown = played(&[picture(0), picture(200)]);
        let still = 4 * 64 * 8..;
        assert!(shown[0].as_raw()[still.clone()] == shown[1].as_raw()[still]);
        assert_eq!(shown[1][(9, 3)][2], 200);
    }

    #[test]
    fn what_moves_over_a_clear_background_leaves_no_trail() {
        let dot = |at| RgbaImage::from_fn(4, 1, |x, _| Rgba([0, 0, 0, if x == at { 255 } else { 0 }]));
        let pictures = [dot(0), dot(1), dot(9), dot(3)];
        assert_eq!(played(&pictures), pictures);
    }

    #[test]
    fn a_hole_may_open_and_close_in_an_opaque_clip() {
        let wall = |hole| RgbaImage::from_fn(9, 1, |x, _| Rgba(if x < hole { [0; 4] } else { [9, 8, 7, 255] }));
        let pictures = [0, 0, 2, 5, 0, 0, 1].map(wall);
        assert_eq!(played(&pictures), pictures);
    }
}
