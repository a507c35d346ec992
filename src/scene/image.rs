use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::UVec2;
use image::{Rgba, RgbaImage};

use super::{Clip, Pivot};
use crate::error::DataError;
use crate::limits;

/// Pixels that never change, so that their address can key the atlas.
pub(crate) struct Bitmap(pub(crate) RgbaImage);

impl Bitmap {
    pub(crate) fn size(&self) -> UVec2 {
        self.0.dimensions().into()
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({})", self.size())
    }
}

/// A rectangle of a bitmap: one frame, tile or glyph.
#[derive(Clone, Debug)]
pub(crate) struct Cel {
    pub(crate) bitmap: Arc<Bitmap>,
    pub(crate) origin: UVec2,
    pub(crate) size: UVec2,
}

impl Cel {
    pub(crate) fn whole(pixels: RgbaImage) -> Self {
        let bitmap = Arc::new(Bitmap(pixels));
        Self { origin: UVec2::ZERO, size: bitmap.size(), bitmap }
    }

    /// The one white pixel of which solid rectangles are made.
    pub(crate) fn white() -> &'static Self {
        static WHITE: LazyLock<Cel> = LazyLock::new(|| Cel::whole(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));
        &WHITE
    }

    /// A part of this cel, unless it sticks out.
    pub(crate) fn part(&self, origin: UVec2, size: UVec2) -> Option<Self> {
        let inside = origin.checked_add(size)?.cmple(self.size).all();
        inside.then(|| Self { bitmap: self.bitmap.clone(), origin: self.origin + origin, size })
    }

    pub(crate) fn pixel(&self, at: UVec2) -> Rgba<u8> {
        let at = self.origin + at;
        *self.bitmap.0.get_pixel(at.x, at.y)
    }
}

/// Art for sprites and tiles: frames, and the clips that play them. Clones share their pixels.
///
/// ```
/// use pixloom::{Clip, Image, Repeat, glam::UVec2, image::RgbaImage};
///
/// let mut hero = Image::sheet(RgbaImage::new(64, 16), UVec2::splat(16))?;
/// hero.clips.insert("walk".into(), Clip::new(0..4, 8.0, Repeat::Loop));
/// assert_eq!(hero.frame_count(), 4);
/// # Ok::<(), pixloom::DataError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    /// The default for sprites that use it.
    pub pivot: Option<Pivot>,
    /// `[left, top, right, bottom]`: edges that keep their size when a sprite has a `size`.
    pub slices: Option<[u32; 4]>,
    /// Animations by name.
    pub clips: BTreeMap<String, Clip>,
    /// Every frame of an animated file for its own duration, looping.
    pub(crate) timeline: Option<Clip>,
    frames: Arc<[Cel]>,
    largest: UVec2,
}

impl Image {
    /// An image of one frame, from sRGB pixels with straight alpha.
    pub fn new(pixels: RgbaImage) -> Self {
        Self::from_cels(vec![Cel::whole(pixels)])
    }

    /// An image cut into frames that touch, numbered from 0 along rows.
    pub fn sheet(pixels: RgbaImage, frame_size: UVec2) -> Result<Self, DataError> {
        Self::new(pixels).cut(frame_size, 0, 0)
    }

    pub(crate) fn from_cels(frames: Vec<Cel>) -> Self {
        let largest = frames.iter().fold(UVec2::ZERO, |largest, cel| largest.max(cel.size));
        Self { pivot: None, slices: None, clips: BTreeMap::new(), timeline: None, frames: frames.into(), largest }
    }

    /// Cuts the first frame into frames, with `margin` around the sheet and `spacing` between them.
    pub fn cut(self, frame_size: UVec2, margin: u32, spacing: u32) -> Result<Self, DataError> {
        let image = self.frame_size(0).unwrap_or_default();
        let pitch = frame_size.as_u64vec2() + u64::from(spacing);
        let room = image.saturating_sub(UVec2::splat(margin.saturating_mul(2)));
        if frame_size.min_element() == 0 || frame_size.cmpgt(room).any() {
            return Err(DataError::NoFrameFits { frame: frame_size, image });
        }
        let count = (room.as_u64vec2() + u64::from(spacing)) / pitch;
        if count.element_product() > limits::IMAGE_FRAMES {
            return Err(DataError::TooManyFrames { count: count.element_product(), limit: limits::IMAGE_FRAMES });
        }
        let cells = (0..count.y).flat_map(|row| (0..count.x).map(move |column| glam::u64vec2(column, row)));
        let frames = cells.filter_map(|cell| self.frames[0].part((cell * pitch).as_uvec2() + margin, frame_size));
        Ok(Self { frames: frames.collect(), largest: frame_size, timeline: None, ..self })
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> u32 {
        self.frames.len() as u32
    }

    /// The size of one frame, if there is such a frame.
    pub fn frame_size(&self, frame: u32) -> Option<UVec2> {
        self.cel(frame).map(|cel| cel.size)
    }

    #[inline]
    pub(crate) fn cel(&self, frame: u32) -> Option<&Cel> {
        self.frames.get(frame as usize)
    }

    /// No pixel of any frame is farther than this from the image's pivot.
    pub(crate) fn reach(&self) -> f64 {
        self.largest.as_dvec2().length() + self.pivot.map_or(0.0, Pivot::reach)
    }
}
