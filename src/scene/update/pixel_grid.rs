//! How world offsets meet the pixels of one camera and canvas.

use glam::{DMat2, DVec2, DVec3};

use crate::projection::snap2;
use crate::scene::{Camera, Canvas, LayerKind, Scene};

/// What a child's place depends on besides its family: its offset turns in the screen's plane, and snaps to pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelGrid {
    /// How far down the screen one unit south goes.
    squash: f64,
    height_axis: DVec2,
    snaps: bool,
}

impl PixelGrid {
    /// Straight down, with no snapping.
    pub(super) const PLAIN: Self = Self { squash: 1.0, height_axis: DVec2::NEG_Y, snaps: false };

    pub(crate) fn new(canvas: &Canvas, camera: &Camera) -> Self {
        Self { squash: camera.squash(), height_axis: camera.finite_height_axis(), snaps: canvas.snap || !canvas.native }
    }

    /// Transforms a world vector by 2D axes, in the plane in which the art of a layer of this kind lies.
    #[inline]
    pub(super) fn turn(self, kind: LayerKind, axes: DMat2, vector: DVec3) -> DVec3 {
        if kind != LayerKind::Upright {
            return (axes * vector.truncate()).extend(vector.z);
        }
        // The result shows on screen as `axes * (x, y * squash - z)`. What a rotation moves from x
        // goes into height, so that a swung sword does not sweep the ground.
        DVec3::new(
            axes.x_axis.x * vector.x + axes.y_axis.x * (vector.y * self.squash - vector.z),
            axes.y_axis.y * vector.y,
            axes.y_axis.y * vector.z - axes.x_axis.y * vector.x,
        )
    }

    /// The offset, moved along the ground so that it projects to whole pixels on a layer of this kind.
    pub(super) fn snap(self, kind: LayerKind, offset: DVec3) -> DVec3 {
        if !self.snaps {
            return offset;
        }
        let (squash, height_axis) = match kind {
            LayerKind::Screen => (DVec2::ONE, DVec2::NEG_Y),
            _ => (DVec2::new(1.0, self.squash), self.height_axis),
        };
        let shown = offset.truncate() * squash + offset.z * height_axis;
        offset + ((snap2(shown) - shown) / squash).extend(0.0)
    }
}

impl Scene {
    /// The grid of the scene's own camera and canvas.
    pub(crate) fn pixel_grid(&self) -> PixelGrid {
        PixelGrid::new(&self.canvas, &self.camera)
    }
}
