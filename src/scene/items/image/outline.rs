//! Art with an outline drawn around it. The result is ordinary art, so it is lit, cast and picked as any is.

use std::sync::{Arc, PoisonError};

use glam::{IVec2, UVec2};
use image::RgbaImage;

use super::bitmap::{ArtOutline, Bitmap, Cel};
use crate::limits::OUTLINED_PIXELS;
use crate::scene::color::Color;

/// What a cached outline counts as at least, in pixels. A colour that changes every frame makes many small ones.
const LEAST_COST: u64 = 1024;

impl Cel {
    /// Art of `outline.area` with a margin of one pixel, unless that is too large. `source` gives this cel's texel for
    /// each point of the area, and must depend on nothing but `outline`.
    pub(crate) fn outlined(&self, outline: ArtOutline, source: impl Fn(UVec2) -> UVec2) -> Option<Self> {
        let cost = |size: UVec2| size.as_u64vec2().element_product().max(LEAST_COST);
        if outline.area.min_element() == 0 || cost(outline.area) > OUTLINED_PIXELS {
            return None;
        }
        let mut cache = self.bitmap.outlines.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.origin, self.size, outline);
        if !cache.contains_key(&key) && cache.values().map(|cel| cost(cel.size)).sum::<u64>() > 2 * OUTLINED_PIXELS {
            cache.clear();
        }
        Some(cache.entry(key).or_insert_with(|| self.draw_outline(outline, source)).clone())
    }

    fn draw_outline(&self, ArtOutline { area, base, color, .. }: ArtOutline, source: impl Fn(UVec2) -> UVec2) -> Self {
        let size = area + 2;
        let texel = |map: &RgbaImage, at: IVec2| {
            let inside = UVec2::try_from(at - 1).ok().filter(|at| at.cmplt(area).all());
            inside.map_or([0; 4], |at| map[(self.origin + source(at)).into()].0)
        };
        let picture = |pixel: &dyn Fn(IVec2) -> [u8; 4]| {
            RgbaImage::from_fn(size.x, size.y, |x, y| pixel(UVec2::new(x, y).as_ivec2()).into())
        };
        let art = self.bitmap.pixels();
        let is_outline = |at: IVec2| {
            let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            texel(art, at)[3] == 0 && sides.iter().any(|side| texel(art, at + side)[3] >= 128)
        };
        let pixels = picture(&|at| if is_outline(at) { color } else { Color::from(texel(art, at)) * base }.into());
        // Whatever a map holds under transparent art must not show on the outline.
        let maps = [self.bitmap.normals(), self.bitmap.emission()]
            .map(|map| map.map(|map| picture(&|at| if is_outline(at) { [0; 4] } else { texel(map, at) })));
        Self { bitmap: Arc::new(Bitmap::with_maps(pixels, maps)), origin: UVec2::ZERO, size }
    }
}
