use glam::{DMat2, DVec2, DVec3};

use crate::projection::Rect;

/// Where the art pixels of a grid, or of a map's objects, are in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridPlace {
    pub(crate) origin: DVec3,
    /// For an isometric map under the isometric camera: from a step in its picture to one on its square cells.
    pub(crate) unprojection: Option<DMat2>,
}

impl GridPlace {
    /// The step along the ground for a step in art pixels.
    #[inline]
    pub(crate) fn step(&self, pixels: DVec2) -> DVec2 {
        self.unprojection.map_or(pixels, |matrix| matrix * pixels)
    }

    pub(crate) fn point(&self, pixel: DVec2) -> DVec3 {
        self.origin + self.step(pixel).extend(0.0)
    }

    /// The box on the world's ground around a box of art pixels.
    pub(crate) fn ground(&self, pixels: Rect) -> Rect {
        let matrix = self.unprojection.filter(|_| !pixels.is_empty());
        matrix.map_or(pixels, |matrix| pixels.transformed(matrix)).moved(self.origin.truncate())
    }

    /// The box of art pixels around a box on the world's ground.
    pub(crate) fn pixels(&self, ground: Rect) -> Rect {
        let ground = ground.moved(-self.origin.truncate());
        let matrix = self.unprojection.filter(|_| ground.min.cmple(ground.max).all());
        // The bound keeps an endless area from becoming a sum of infinities.
        matrix.map_or(ground, |matrix| ground.map(|at| at.clamp(-FAR, FAR)).transformed(matrix.inverse()))
    }
}

const FAR: DVec2 = DVec2::splat(1e15);
