//! How world offsets meet the pixels of one camera and canvas.

use glam::{DMat2, DVec2, DVec3};

use crate::projection::{ScreenAxes, snap2};
use crate::scene::{Camera, Canvas, Layer, LayerKind, Scene};

/// What a child's place depends on besides its family: its offset turns in the screen's plane, and snaps to pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelGrid {
    axes: ScreenAxes,
    yaw: f64,
    snaps: bool,
}

impl PixelGrid {
    /// Straight down, with no snapping.
    pub(super) const PLAIN: Self =
        Self { axes: ScreenAxes { height: DVec2::NEG_Y, ..ScreenAxes::PLAN }, yaw: 0.0, snaps: false };

    pub(crate) fn new(canvas: &Canvas, camera: &Camera) -> Self {
        let yaw = if camera.yaw.is_finite() { camera.yaw } else { 0.0 };
        Self { axes: camera.axes(), yaw, snaps: canvas.snap || !canvas.native }
    }

    /// The ground that one pixel across the screen covers.
    pub(super) fn units_per_pixel(self) -> f64 {
        self.axes.right().length()
    }

    /// The yaw with which a layer is seen, in degrees.
    pub(crate) fn yaw_on(self, layer: &Layer) -> f64 {
        if layer.turns && layer.kind != LayerKind::Screen { self.yaw } else { 0.0 }
    }

    /// The world offset of a child at `position` from a parent with these axes. On a card, x is to the right on
    /// screen and y towards the camera, so that what a hero holds stays in their hand as the camera turns.
    pub(super) fn offset(self, parent: &Layer, axes: DMat2, position: DVec3) -> DVec3 {
        let offset = self.turn(parent.kind, axes, position);
        let is_card = parent.kind == LayerKind::Upright && parent.turns;
        if is_card { self.axes.unturned(offset.truncate()).extend(offset.z) } else { offset }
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
            axes.x_axis.x * vector.x + axes.y_axis.x * (vector.y * self.axes.squash.y - vector.z),
            axes.y_axis.y * vector.y,
            axes.y_axis.y * vector.z - axes.x_axis.y * vector.x,
        )
    }

    /// The offset, moved along the ground so that it projects to whole pixels on a layer.
    pub(super) fn snap(self, layer: &Layer, offset: DVec3) -> DVec3 {
        if !self.snaps {
            return offset;
        }
        let axes = match (layer.kind, layer.turns) {
            (LayerKind::Screen, _) => Self::PLAIN.axes,
            (_, true) => self.axes,
            (_, false) => self.axes.facing_north(),
        };
        // The bias keeps the rounding of the yaw and its inverse from deciding a tie.
        let shown = axes.uv(offset);
        offset + axes.ground_at(snap2(shown + 1e-9) - shown).extend(0.0)
    }
}

impl Scene {
    /// The grid of the scene's own camera and canvas.
    pub(crate) fn pixel_grid(&self) -> PixelGrid {
        PixelGrid::new(&self.canvas, &self.camera)
    }
}
