use std::collections::BTreeMap;
use std::sync::Arc;

use glam::UVec2;
use image::{RgbaImage, imageops};

use super::bitmap::{Bitmap, Cel};
use super::model::Model;
use crate::error::DataError;
use crate::limits;
use crate::scene::items::resample::Resample;
use crate::scene::{Clip, Form, Pivot, Tileset};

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
    /// The default for sprites that use it. It overrides the pivots that a file gives to single frames.
    pub pivot: Option<Pivot>,
    /// `[left, top, right, bottom]`: edges that keep their size when a sprite has a `size`.
    pub slices: Option<[u32; 4]>,
    /// How sprites and particles read it where it is turned, or scaled by a fraction.
    pub resample: Resample,
    /// Makes the sprites that show it solids, on an upright layer.
    pub form: Option<Form>,
    /// Animations by name.
    pub clips: BTreeMap<String, Clip>,
    /// Every frame of an animated file for its own duration, looping.
    pub(crate) timeline: Option<Clip>,
    /// Whether it is an animated GIF, PNG or WebP, whose frame 0 is the picture that a still viewer shows.
    pub(crate) has_still: bool,
    /// The frames of an atlas, by the names of its regions.
    pub(crate) names: Arc<BTreeMap<String, u32>>,
    /// The Tiled tileset whose tiles are its frames.
    pub(crate) tileset: Option<Arc<Tileset>>,
    /// At least one.
    frames: Arc<[Cel]>,
    largest: UVec2,
    /// One for each frame, or none if `pivot` and `slices` hold for all of them.
    guides: Arc<[Guides]>,
    /// The most that a pivot in `guides` lies outside its frame.
    guide_reach: f64,
    /// One for each frame, or none. The frames are then the models seen from above.
    models: Arc<[Model]>,
    /// The height of the tallest model.
    tallest: u32,
}

/// The pivot and the nine-slice edges of one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Guides {
    pub(crate) pivot: Option<Pivot>,
    pub(crate) slices: Option<[u32; 4]>,
}

impl Image {
    /// The clip that plays an animated GIF, PNG or WebP.
    pub(crate) const DEFAULT_CLIP: &str = "default";

    /// An image of one frame, from sRGB pixels with straight alpha.
    pub fn new(pixels: RgbaImage) -> Self {
        Self::from_cels(vec![Cel::whole(pixels)])
    }

    /// An image cut into frames that touch, numbered from 0 along rows.
    ///
    /// # Errors
    ///
    /// As [`cut`](Self::cut).
    pub fn sheet(pixels: RgbaImage, frame_size: UVec2) -> Result<Self, DataError> {
        Self::new(pixels).cut(frame_size, 0, 0)
    }

    /// An image whose frames are these rectangles of `pixels`, each a top left corner and a size.
    ///
    /// # Errors
    ///
    /// If a rectangle is empty or sticks out, or if there are none or more than 2^20.
    pub fn from_rects(pixels: RgbaImage, rects: impl IntoIterator<Item = (UVec2, UVec2)>) -> Result<Self, DataError> {
        let (sheet, limit) = (Cel::whole(pixels), limits::IMAGE_FRAMES);
        let rects = rects.into_iter().take(limit as usize + 1);
        let frames: Vec<_> = rects.map(|(origin, size)| part_of(&sheet, origin, size)).collect::<Result<_, _>>()?;
        match frames.len() as u64 {
            0 => Err(DataError::NoSuchFrame(0)),
            count if count > limit => Err(DataError::TooManyFrames { count, limit }),
            _ => Ok(Self::from_cels(frames)),
        }
    }

    /// An image whose frames are models. On an upright layer a sprite shows one as a solid, and anywhere else it is
    /// seen from above.
    ///
    /// # Errors
    ///
    /// If there are none.
    pub fn from_models(models: impl IntoIterator<Item = Model>) -> Result<Self, DataError> {
        let models: Arc<[Model]> = models.into_iter().collect();
        (!models.is_empty()).then(|| Self::of_models(models)).ok_or(DataError::NoSuchFrame(0))
    }

    fn of_models(models: Arc<[Model]>) -> Self {
        let top_views = models.iter().map(|model| model.top_view().clone()).collect();
        let tallest = models.iter().map(|model| model.size().z).max().unwrap_or(0);
        Self { models, tallest, ..Self::from_cels(top_views) }
    }

    /// The model that a frame shows, if the frames are models.
    #[inline]
    pub fn model(&self, frame: u32) -> Option<&Model> {
        self.models.get(frame as usize)
    }

    #[inline]
    pub(crate) fn has_models(&self) -> bool {
        !self.models.is_empty()
    }

    /// Changes the model of a frame, for every sprite that shows this image. Clones of the image keep the old one.
    ///
    /// The model is meshed again when it is next drawn, so make all of a moment's changes in one call.
    ///
    /// # Errors
    ///
    /// If that frame is no model, or with the error of `edit`, whose earlier changes then stay.
    pub fn edit_model(
        &mut self,
        frame: u32,
        edit: impl FnOnce(&mut Model) -> Result<(), DataError>,
    ) -> Result<(), DataError> {
        let model = Arc::make_mut(&mut self.models).get_mut(frame as usize).ok_or(DataError::NoSuchFrame(frame))?;
        let result = edit(model);
        (self.largest, self.tallest) = (self.largest.max(model.size().truncate()), self.tallest.max(model.size().z));
        Arc::make_mut(&mut self.frames)[frame as usize] = model.top_view().clone();
        result
    }

    pub(crate) fn from_cels(frames: Vec<Cel>) -> Self {
        let largest = frames.iter().fold(UVec2::ZERO, |largest, cel| largest.max(cel.size));
        Self {
            pivot: None,
            slices: None,
            resample: Resample::Nearest,
            form: None,
            clips: BTreeMap::new(),
            timeline: None,
            has_still: false,
            names: Arc::default(),
            tileset: None,
            frames: frames.into(),
            largest,
            guides: Arc::default(),
            guide_reach: 0.0,
            models: Arc::default(),
            tallest: 0,
        }
    }

    /// Gives each frame its guides. A value that all the frames share becomes the image's.
    pub(crate) fn set_guides(&mut self, mut guides: Vec<Guides>) {
        if guides.array_windows().all(|[this, next]| this.pivot == next.pivot) {
            self.pivot = guides.iter_mut().fold(None, |_, guide| guide.pivot.take());
        }
        if guides.array_windows().all(|[this, next]| this.slices == next.slices) {
            self.slices = guides.iter_mut().fold(None, |_, guide| guide.slices.take());
        }
        self.guide_reach = guides.iter().filter_map(|guide| guide.pivot).map(Pivot::reach).fold(0.0, f64::max);
        if guides.iter().any(|guide| guide.pivot.is_some() || guide.slices.is_some()) {
            self.guides = guides.into();
        }
    }

    /// Cuts the first frame into frames, with `margin` around the sheet and `spacing` between them.
    ///
    /// # Errors
    ///
    /// If no frame fits, or more than 2^20 do.
    pub fn cut(mut self, frame_size: UVec2, margin: u32, spacing: u32) -> Result<Self, DataError> {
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
        let frames = frames.collect();
        self.tileset = None;
        if self.has_still {
            self.clips.remove(Self::DEFAULT_CLIP);
        }
        Ok(Self {
            pivot: self.pivot,
            slices: self.slices,
            resample: self.resample,
            clips: self.clips,
            ..Self::from_cels(frames)
        })
    }

    /// Replaces the pixels of a frame from `corner` on, alpha too. Frames that overlap it in the sheet change with it.
    ///
    /// Clones of the image, and tilesets made from it, keep the old pixels. Each call copies the sheet, and the next
    /// draw uploads it again, so give art that changes every frame an image of its own.
    ///
    /// # Errors
    ///
    /// If there is no such frame, or `pixels` is empty or sticks out of it.
    pub fn paint(&mut self, frame: u32, corner: UVec2, pixels: &RgbaImage) -> Result<(), DataError> {
        let frame = self.cel(frame).ok_or(DataError::NoSuchFrame(frame))?;
        let Cel { bitmap: old, origin, .. } = part_of(frame, corner, pixels.dimensions().into())?;
        let mut sheet = old.pixels().clone();
        imageops::replace(&mut sheet, pixels, origin.x.into(), origin.y.into());
        let new = Arc::new(old.with_pixels(sheet));
        self.replace_bitmaps(|bitmap| if Arc::ptr_eq(bitmap, &old) { new.clone() } else { bitmap.clone() });
        Ok(())
    }

    pub(super) fn replace_bitmaps(&mut self, new: impl Fn(&Arc<Bitmap>) -> Arc<Bitmap>) {
        self.frames = self.frames.iter().map(|cel| Cel { bitmap: new(&cel.bitmap), ..*cel }).collect();
    }

    /// Frame 0 by itself.
    pub(crate) fn still(&self) -> Self {
        Self::from_cels(vec![self.frames[0].clone()])
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> u32 {
        self.frames.len() as u32
    }

    /// The size of one frame, if there is such a frame.
    pub fn frame_size(&self, frame: u32) -> Option<UVec2> {
        self.cel(frame).map(|cel| cel.size)
    }

    /// The default pivot of a sprite that shows `frame`: [`pivot`](Self::pivot), or else the one that the file gives
    /// to that frame.
    pub fn frame_pivot(&self, frame: u32) -> Option<Pivot> {
        self.pivot.or_else(|| self.guides.get(frame as usize)?.pivot)
    }

    /// The nine-slice edges of `frame`: [`slices`](Self::slices), or else those that the file gives to that frame.
    pub fn frame_slices(&self, frame: u32) -> Option<[u32; 4]> {
        self.slices.or_else(|| self.guides.get(frame as usize)?.slices)
    }

    /// The number of the frame that an atlas calls `name`.
    pub fn frame_named(&self, name: &str) -> Option<u32> {
        self.names.get(name).copied()
    }

    /// Every name that [`frame_named`](Self::frame_named) knows, in alphabetical order.
    pub fn frame_names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    pub(crate) fn cels(&self) -> &[Cel] {
        &self.frames
    }

    #[inline]
    pub(crate) fn cel(&self, frame: u32) -> Option<&Cel> {
        self.frames.get(frame as usize)
    }

    /// No pixel of any frame is farther than this from the image's pivot.
    pub(crate) fn reach(&self) -> f64 {
        self.largest.extend(self.tallest).as_dvec3().length() + self.pivot.map_or(self.guide_reach, Pivot::reach)
    }
}

/// An image of one frame, which is the model.
impl From<Model> for Image {
    fn from(model: Model) -> Self {
        Self::of_models([model].into())
    }
}

fn part_of(cel: &Cel, origin: UVec2, size: UVec2) -> Result<Cel, DataError> {
    let part = cel.part(origin, size).filter(|_| size.min_element() > 0);
    part.ok_or(DataError::OutsideImage { origin, size, image: cel.size })
}
