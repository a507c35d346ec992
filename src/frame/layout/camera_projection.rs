use glam::{DMat3, DMat4, DVec2, DVec3};

use crate::projection::{self, Insets, Projection, ScreenAxes};
use crate::scene::Camera;

/// Perspective draws from this many times nearer than the camera's position to as many times farther.
const DEPTH_RANGE: f64 = 16.0;

/// The camera's projection, without its position. Depths here are `near`, in camera coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraProjection {
    pub(crate) axes: ScreenAxes,
    /// A world offset to homogeneous design pixels from the focus, with wgpu's depth.
    pub(crate) perspective: Option<DMat4>,
    /// A point at `(u, v)` is shown at `(u, v) * focal / (distance - cos_pitch * near)`.
    pub(crate) focal: f64,
    pub(crate) distance: f64,
    pub(crate) cos_pitch: f64,
}

impl CameraProjection {
    pub(crate) fn orthographic(axes: ScreenAxes) -> Self {
        Self { axes, perspective: None, focal: 1.0, distance: 1.0, cos_pitch: 0.0 }
    }

    pub(crate) fn new(camera: &Camera, resolution: DVec2, insets: Insets) -> Self {
        let orthographic = Self::orthographic(camera.axes());
        if camera.projection != Projection::Perspective {
            return orthographic;
        }
        let play = insets.play_area(resolution);
        let focal = play.size().y / 2.0 / (camera.fov.to_radians() / 2.0).tan();
        let distance = camera.distance.unwrap_or(focal);
        let matrix = DMat4::from_translation(-play.center().extend(0.0))
            * projection::screen_from_clip(resolution)
            * projection::perspective(camera.fov, resolution, insets, distance / DEPTH_RANGE..distance * DEPTH_RANGE)
            * projection::view(DVec2::ZERO, camera.pitch, distance, camera.height_axis)
            * projection::turn(DVec2::ZERO, camera.yaw, camera.ground_scale);
        Self { perspective: Some(matrix), focal, distance, cos_pitch: camera.pitch.to_radians().cos(), ..orthographic }
    }

    /// A world offset to homogeneous design pixels from the focus.
    pub(crate) fn matrix(&self) -> DMat4 {
        self.perspective.unwrap_or_else(|| {
            let [x, y, z] = DVec3::AXES.map(|axis| self.uv(axis).extend(0.0));
            DMat4::from_mat3(DMat3::from_cols(x, y, z))
        })
    }

    /// The orthographic `(u, v)` of a world offset.
    #[inline]
    pub(crate) fn uv(&self, offset: DVec3) -> DVec2 {
        self.axes.uv(offset)
    }

    /// Units of `right` for each design pixel at this depth.
    pub(crate) fn units_per_pixel_at(&self, near: f64) -> f64 {
        (self.distance - self.cos_pitch * near) / self.focal
    }

    /// The least and the greatest depth that are drawn.
    pub(crate) fn depth_limits(&self) -> (f64, f64) {
        let span = self.distance / self.cos_pitch;
        (span * (1.0 - DEPTH_RANGE), span * (1.0 - 1.0 / DEPTH_RANGE))
    }

    /// The depth at which a point that is `lift` above its ground shows `row` below the focus.
    pub(crate) fn depth_at_row(&self, row: f64, lift: f64) -> Option<f64> {
        let slope = self.axes.squash.y + row * self.cos_pitch / self.focal;
        let (far, near) = self.depth_limits();
        (slope > 0.0).then(|| ((row * self.distance / self.focal + lift) / slope).clamp(far, near))
    }
}
