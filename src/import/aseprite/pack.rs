//! Keeps an animation's frames in one roughly square bitmap.

use std::cmp::Reverse;

use glam::{U64Vec2, UVec2, u64vec2, uvec2};
use image::{Rgba, RgbaImage};

use super::blend::Pixel;
use crate::limits::{IMAGE_PIXELS, has_room};
use crate::scene::Cel;

pub(super) struct Packed {
    pixels: RgbaImage,
    /// Each frame's origin and size.
    frames: Vec<(UVec2, UVec2)>,
}

impl Packed {
    /// Transparent frames of these sizes, on shelves from the tallest down.
    pub(super) fn new(sizes: &[UVec2]) -> Result<Self, String> {
        let too_many = |pixels| format!("its frames unpack to {pixels} pixels, and the limit is {IMAGE_PIXELS}");
        let area = sizes.iter().map(|size| size.as_u64vec2().element_product()).fold(0, u64::saturating_add);
        if area > IMAGE_PIXELS {
            return Err(too_many(area));
        }
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&frame| Reverse(sizes[frame].y));

        let mut frames = vec![(UVec2::ZERO, UVec2::ZERO); sizes.len()];
        let (mut next, mut extent) = (U64Vec2::ZERO, U64Vec2::ZERO);
        let shelf = area.isqrt();
        for frame in order {
            if next.x >= shelf {
                next = u64vec2(0, extent.y);
            }
            frames[frame] = (next.as_uvec2(), sizes[frame]);
            extent = extent.max(next + sizes[frame].as_u64vec2());
            next.x += u64::from(sizes[frame].x);
        }
        // Equal frames leave less than half of the bitmap empty, but a very tall one and a very wide one need not.
        if extent.element_product() > 2 * IMAGE_PIXELS {
            return Err(too_many(extent.element_product()));
        }
        if !has_room(4 * extent.element_product()) {
            return Err(format!("there is not enough memory for the {area} pixels of its frames"));
        }
        Ok(Self { pixels: RgbaImage::new(extent.x as u32, extent.y as u32), frames })
    }

    /// Sets every pixel of a frame. `source` counts from the frame's corner.
    pub(super) fn fill(&mut self, frame: usize, source: impl Fn(UVec2) -> Pixel) {
        let (origin, size) = self.frames[frame];
        for y in 0..size.y {
            for x in 0..size.x {
                self.pixels.put_pixel(origin.x + x, origin.y + y, Rgba(source(uvec2(x, y))));
            }
        }
    }

    pub(super) fn into_cels(self) -> Vec<Cel> {
        let whole = Cel::whole(self.pixels);
        self.frames.into_iter().map(|(origin, size)| Cel { origin, size, ..whole.clone() }).collect()
    }
}
