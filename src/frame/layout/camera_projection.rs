use glam::{DMat4, DVec2, DVec3};

use crate::projection::{self, Insets, Projection};
use crate::scene::Camera;

/// Perspective draws from this many times nearer than the camera's position to as many times farther.
const DEPTH_RANGE: f64 = 16.0;

/// The camera's projection, without its position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraProjection {
    /// A world offset to its orthographic `(u, v)`.
    pub(crate) flat: DMat4,
    /// A world offset to homogeneous design pixels from the focus, with wgpu's depth.
    pub(crate) perspective: Option<DMat4>,
    /// A point at `(u, v)` is shown at `(u, v) * focal / (distance - cos_pitch * dy)`.
    pub(crate) focal: f64,
    pub(crate) distance: f64,
    pub(crate) cos_pitch: f64,
}

impl CameraProjection {
    /// Straight down, with height ignored.
    pub(crate) fn plan_view() -> Self {
        Self::orthographic(90.0, DVec2::ZERO)
    }

    fn orthographic(pitch: f64, height_axis: DVec2) -> Self {
        // One unit is one pixel, so the frustum is only a flip of y, which is exact.
        let flat =
            DMat4::from_scale(DVec3::new(1.0, -1.0, 0.0)) * projection::view(DVec2::ZERO, pitch, 0.0, height_axis);
        Self { flat, perspective: None, focal: 1.0, distance: 1.0, cos_pitch: 0.0 }
    }

    pub(crate) fn new(camera: &Camera, resolution: DVec2, insets: Insets) -> Self {
        let orthographic = Self::orthographic(camera.pitch, camera.height_axis);
        if camera.projection == Projection::Orthographic {
            return orthographic;
        }
        let play = insets.play_area(resolution);
        let focal = play.size().y / 2.0 / (camera.fov.to_radians() / 2.0).tan();
        let distance = camera.distance.unwrap_or(focal);
        let matrix = DMat4::from_translation(-play.center().extend(0.0))
            * projection::screen_from_clip(resolution)
            * projection::perspective(camera.fov, resolution, insets, distance / DEPTH_RANGE..distance * DEPTH_RANGE)
            * projection::view(DVec2::ZERO, camera.pitch, distance, camera.height_axis);
        Self { perspective: Some(matrix), focal, distance, cos_pitch: camera.pitch.to_radians().cos(), ..orthographic }
    }

    /// The size of one unit of ground in `(u, v)`: 1 by the sine of the pitch.
    #[inline]
    pub(crate) fn squash(&self) -> DVec2 {
        DVec2::new(1.0, self.flat.y_axis.y)
    }

    /// The orthographic `(u, v)` of a world offset.
    #[inline]
    pub(crate) fn uv(&self, offset: DVec3) -> DVec2 {
        offset.truncate() * self.squash() + offset.z * DVec2::new(self.flat.z_axis.x, self.flat.z_axis.y)
    }

    /// World units for each design pixel, across the screen, at `dy` south of the camera.
    pub(crate) fn units_per_pixel_at(&self, dy: f64) -> f64 {
        (self.distance - self.cos_pitch * dy) / self.focal
    }

    /// The northmost and southmost `dy` that are drawn.
    pub(crate) fn depth_limits(&self) -> (f64, f64) {
        let span = self.distance / self.cos_pitch;
        (span * (1.0 - DEPTH_RANGE), span * (1.0 - 1.0 / DEPTH_RANGE))
    }

    /// The `dy` at which a point that is `lift` above its ground shows `row` below the focus.
    pub(crate) fn depth_at_row(&self, row: f64, lift: f64) -> Option<f64> {
        let slope = self.squash().y + row * self.cos_pitch / self.focal;
        let (far, near) = self.depth_limits();
        (slope > 0.0).then(|| ((row * self.distance / self.focal + lift) / slope).clamp(far, near))
    }
}
