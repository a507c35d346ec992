use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use glam::UVec2;
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

use crate::scene::color::Color;

/// A picture that goes with a bitmap's colours and is read by lighting.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LightMap {
    Normals,
    Emission,
}

/// The least demanding way in which all of some pixels can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AlphaKind {
    Opaque,
    /// Each is opaque or empty.
    Cutout,
    Translucent,
}

impl AlphaKind {
    fn of(pixels: impl Iterator<Item = Rgba<u8>>) -> Self {
        let kind = |pixel: Rgba<u8>| match pixel[3] {
            255 => Self::Opaque,
            0 => Self::Cutout,
            _ => Self::Translucent,
        };
        pixels.map(kind).max().unwrap_or(Self::Opaque)
    }
}

/// Colours, and a picture of the same size for each [`LightMap`] that it has.
///
/// It is never changed once it is in an `Arc`, because that address is its key in the GPU atlas.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pixels: Arc<RgbaImage>,
    normals: Option<Arc<RgbaImage>>,
    emission: Option<Arc<RgbaImage>>,
    alpha: OnceLock<AlphaKind>,
    pub(super) outlines: OutlineCache,
}

/// A colour and its emission.
pub(super) type Texel = [[u8; 4]; 2];

/// What the outlined form of a cel depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ArtOutline {
    /// The area that the cel is tiled over, and the edges of the cel that do not repeat.
    pub(crate) area: UVec2,
    pub(crate) slices: [UVec2; 2],
    /// Multiplies the art, and not the outline.
    pub(crate) base: Color,
    pub(crate) color: Color,
}

/// The outlined forms of a bitmap's cels, by their origin and size.
#[derive(Default)]
pub(super) struct OutlineCache(pub(super) Mutex<FxHashMap<(UVec2, UVec2, ArtOutline), Cel>>);

/// A bitmap is cloned in order to be changed, so the copy starts with none.
impl Clone for OutlineCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Bitmap {
    /// `maps` are the normal map and the emission map.
    pub(super) fn with_maps(pixels: RgbaImage, maps: [Option<RgbaImage>; 2]) -> Self {
        let [normals, emission] = maps.map(|map| map.map(Arc::new));
        Self { normals, emission, ..pixels.into() }
    }

    /// These texels on a background. It has an emission map if it `shines`.
    pub(super) fn of_texels(
        size: UVec2,
        background: [u8; 4],
        shines: bool,
        texels: impl Iterator<Item = (UVec2, Texel)>,
    ) -> Arc<Self> {
        let mut pixels = RgbaImage::from_pixel(size.x, size.y, Rgba(background));
        let mut emission = shines.then(|| RgbaImage::new(size.x, size.y));
        texels.for_each(|(at, [color, shine])| {
            pixels[at.into()].0 = color;
            emission.iter_mut().for_each(|map| map[at.into()].0 = shine);
        });
        Arc::new(Self::with_maps(pixels, [None, emission]))
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.pixels.dimensions().into()
    }

    /// sRGB with straight alpha.
    pub(crate) fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    /// A texel with alpha 0 has no normal.
    pub(crate) fn normals(&self) -> Option<&RgbaImage> {
        self.normals.as_deref()
    }

    pub(crate) fn emission(&self) -> Option<&RgbaImage> {
        self.emission.as_deref()
    }

    /// Other colours of the same size, with the same light maps.
    pub(crate) fn with_pixels(&self, pixels: RgbaImage) -> Self {
        Self { pixels: Arc::new(pixels), alpha: OnceLock::new(), ..self.clone() }
    }

    /// The same colours, with the colours of a bitmap of the same size as a light map.
    pub(super) fn with_map(&self, kind: LightMap, map: &Self) -> Self {
        let map = Some(map.pixels.clone());
        match kind {
            LightMap::Normals => Self { normals: map, ..self.clone() },
            LightMap::Emission => Self { emission: map, ..self.clone() },
        }
    }
}

impl From<RgbaImage> for Bitmap {
    fn from(pixels: RgbaImage) -> Self {
        Self {
            pixels: Arc::new(pixels),
            normals: None,
            emission: None,
            alpha: OnceLock::new(),
            outlines: OutlineCache::default(),
        }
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
        let bitmap = Arc::new(Bitmap::from(pixels));
        Self { origin: UVec2::ZERO, size: bitmap.size(), bitmap }
    }

    /// One white pixel, which solid rectangles stretch and tint.
    pub(crate) fn white() -> &'static Self {
        static WHITE: LazyLock<Cel> = LazyLock::new(|| Cel::whole(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));
        &WHITE
    }

    /// A part of this cel, unless it sticks out.
    pub(crate) fn part(&self, origin: UVec2, size: UVec2) -> Option<Self> {
        let inside = origin.checked_add(size)?.cmple(self.size).all();
        inside.then(|| Self { bitmap: self.bitmap.clone(), origin: self.origin + origin, size })
    }

    #[inline]
    pub(crate) fn pixel(&self, at: UVec2) -> Rgba<u8> {
        let at = self.origin + at;
        *self.bitmap.pixels.get_pixel(at.x, at.y)
    }

    /// Whether the pixel in its middle is translucent, as those of water or glass are. Such art is no floor.
    pub(crate) fn is_see_through(&self) -> bool {
        self.size.min_element() > 0 && !self.pixel(self.size / 2)[3].is_multiple_of(255)
    }

    /// Its pixels, row after row.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = Rgba<u8>> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.pixel(UVec2::new(x, y))))
    }

    /// It reads the cel's pixels, unless the whole bitmap has the answer.
    pub(crate) fn alpha(&self) -> AlphaKind {
        let whole = *self.bitmap.alpha.get_or_init(|| AlphaKind::of(self.bitmap.pixels.pixels().copied()));
        if whole == AlphaKind::Opaque || self.size == self.bitmap.size() {
            return whole;
        }
        AlphaKind::of((0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| self.pixel(UVec2::new(x, y)))))
    }

    /// Copies its pixels into `target`, which must hold all of them from `corner` on.
    pub(crate) fn copy_to(&self, target: &mut RgbaImage, corner: UVec2) {
        let start = |image: &RgbaImage, at: UVec2| 4 * (at.y as usize * image.width() as usize + at.x as usize);
        let (source, length) = (self.bitmap.pixels(), 4 * self.size.x as usize);
        for row in (0..self.size.y).map(|y| UVec2::new(0, y)) {
            let (from, to) = (start(source, self.origin + row), start(target, corner + row));
            (**target)[to..to + length].copy_from_slice(&source.as_raw()[from..from + length]);
        }
    }
}
