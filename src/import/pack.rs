//! Keeps an image's frames in one roughly square bitmap.

use glam::{UVec2, uvec2};
use image::{GenericImage, Rgba, RgbaImage, math::Rect};

use super::budget::{Budget, area};
use crate::limits::IMAGE_PIXELS;
use crate::scene::{Cel, shelves};

pub(super) struct Packed {
    pixels: RgbaImage,
    /// Each frame's origin and size.
    frames: Vec<(UVec2, UVec2)>,
}

impl Packed {
    /// Transparent frames of these sizes.
    pub(super) fn new(sizes: &[UVec2], budget: &mut Budget) -> Result<Self, String> {
        let too_many = |pixels| format!("its frames unpack to {pixels} pixels, and the limit is {IMAGE_PIXELS}");
        let total = sizes.iter().copied().map(area).fold(0, u64::saturating_add);
        if total > IMAGE_PIXELS {
            return Err(too_many(total));
        }
        let (origins, extent) = shelves(sizes);
        let frames = origins.into_iter().zip(sizes.iter().copied()).collect();
        // Equal frames leave less than half of the bitmap empty, but a very tall one and a very wide one need not.
        if extent.element_product() > 2 * IMAGE_PIXELS {
            return Err(too_many(extent.element_product()));
        }
        budget.work(2 * total)?;
        Ok(Self { pixels: budget.pixels(extent.as_uvec2())?, frames })
    }

    /// Sets every pixel of a frame. `source` counts from the frame's corner.
    pub(super) fn fill(&mut self, frame: usize, source: impl Fn(UVec2) -> [u8; 4]) {
        let (origin, size) = self.frames[frame];
        for y in 0..size.y {
            for x in 0..size.x {
                self.pixels.put_pixel(origin.x + x, origin.y + y, Rgba(source(uvec2(x, y))));
            }
        }
    }

    /// Makes `frame` a copy of `original`, which has the same size.
    pub(super) fn copy(&mut self, original: usize, frame: usize) {
        let ((from, size), (to, _)) = (self.frames[original], self.frames[frame]);
        self.pixels.copy_within(Rect { x: from.x, y: from.y, width: size.x, height: size.y }, to.x, to.y);
    }

    pub(super) fn into_cels(self) -> Vec<Cel> {
        let whole = Cel::whole(self.pixels);
        self.frames.into_iter().map(|(origin, size)| Cel { origin, size, ..whole.clone() }).collect()
    }
}
