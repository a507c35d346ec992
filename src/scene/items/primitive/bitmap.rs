//! A shape as one bitmap, which a shader needs in order to read a pixel's neighbours.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use glam::UVec2;
use image::{Rgba, RgbaImage};

use crate::scene::{Cel, Color};

/// The top left corner, size and colour of a rectangle.
type Patch = (UVec2, UVec2, Color);
/// A bitmap, and the patches that it was made of.
type Painted = (Vec<Patch>, Cel);

/// The last bitmap of a shape, kept so that it is not uploaded again in every frame.
#[derive(Default)]
pub struct ShapeBitmap(Mutex<Option<Box<Painted>>>);

impl ShapeBitmap {
    /// A bitmap of this size, painted with the patches.
    pub(crate) fn of(&self, size: UVec2, patches: Vec<Patch>) -> Cel {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|kept| kept.0 != patches || kept.1.size != size);
        let paint = || {
            let mut pixels = RgbaImage::new(size.x, size.y);
            for &(corner, size, Color { r, g, b, a }) in &patches {
                let points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| corner + UVec2::new(x, y)));
                points.for_each(|at| pixels.put_pixel(at.x, at.y, Rgba([r, g, b, a])));
            }
            Box::new((patches, Cel::whole(pixels)))
        };
        kept.get_or_insert_with(paint).1.clone()
    }
}

impl Clone for ShapeBitmap {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A cache is no part of a shape's value.
impl PartialEq for ShapeBitmap {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for ShapeBitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
