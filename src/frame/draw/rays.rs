//! The line of sight through each pixel. `quad/depth.wgsl` uses the same numbers.

use glam::{DMat3, DVec2, DVec3};

use crate::frame::layout::Projector;
use crate::projection::snap2;
use crate::solid::FacePlane;

/// With a flatter height axis than this, a perspective has no eye to draw rays from.
const LEAST_RISE: f64 = 1e-3;

/// The grid point `anchor + q` shows the world points `start * (q, 1) + depth * step * (q, 1)`, which count
/// from the view's world origin. A greater depth is nearer to the eye.
///
/// Every face finds its depth by meeting this ray with its plane, so faces in one plane tie exactly. In an
/// orthographic view the depth is the point's z, and no number here depends on where the camera is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rays {
    pub(crate) anchor: DVec2,
    pub(crate) start: DMat3,
    pub(crate) step: DMat3,
    /// The direction along the ground towards the camera.
    pub(crate) near: DVec2,
    /// The eye is at `eye / eye_weight`, which is endlessly far in an orthographic view.
    eye: DVec3,
    eye_weight: f64,
}

impl Rays {
    /// The rays of a view. With `mirrored`, they are those that meet the world's mirror image in the ground.
    pub(crate) fn new(projector: &Projector, world_origin: DVec3, mirrored: bool) -> Self {
        let (projection, axes) = (&projector.projection, &projector.projection.axes);
        let (camera, flip) = (projector.eye - world_origin, DVec3::new(1.0, 1.0, if mirrored { -1.0 } else { 1.0 }));
        let columns = |at: &dyn Fn(DVec2) -> DVec3, last: DVec3| {
            let [across, down] = DVec2::AXES.map(|axis| at(axis) * flip);
            DMat3::from_cols(across, down, last * flip)
        };
        let near = axes.unturned(DVec2::Y).normalize();
        if projection.perspective.is_none() {
            let origin = -axes.uv(camera);
            let (whole, to_eye) = (snap2(origin), axes.ground_at(-axes.height).extend(1.0));
            return Self {
                anchor: projector.centre + whole,
                start: columns(&|q| axes.ground_at(q).extend(0.0), axes.ground_at(whole - origin).extend(0.0)),
                step: columns(&|_| DVec3::ZERO, to_eye),
                near,
                eye: to_eye * flip,
                eye_weight: 0.0,
            };
        }
        // The offset from the camera that has this `(u, v)` and this `near`, which serves as the depth.
        let rise = if axes.height.y.abs() < LEAST_RISE { -LEAST_RISE } else { axes.height.y };
        let offset = |uv: DVec2, near: f64| {
            let z = (uv.y - near * axes.squash.y) / rise;
            axes.unturned(DVec2::new(uv.x - z * axes.height.x, near)).extend(z)
        };
        let (to_eye, eye_weight) = (offset(DVec2::ZERO, 1.0), projection.cos_pitch / projection.distance);
        Self {
            anchor: projector.centre,
            start: columns(&|q| offset(q * projection.distance / projection.focal, 0.0), camera),
            step: columns(&|q| offset(-q * projection.cos_pitch / projection.focal, 0.0), to_eye),
            near,
            eye: (to_eye + camera * eye_weight) * flip,
            eye_weight,
        }
    }

    /// Whether a plane is turned to the camera.
    #[inline]
    pub(crate) fn sees(&self, plane: FacePlane) -> bool {
        plane.normal.dot(self.eye) - plane.offset * self.eye_weight > 1e-9
    }

    /// The depth and the point at which the ray through a grid point meets a plane.
    pub(crate) fn meet(&self, grid: DVec2, plane: FacePlane) -> (f64, DVec3) {
        let q = (grid - self.anchor).extend(1.0);
        let (start, step) = (self.start * q, self.step * q);
        let depth = -plane.distance(start) / plane.normal.dot(step);
        (depth, start + depth * step)
    }

    /// A number that is greater for a point nearer to the eye, to sort by.
    pub(crate) fn nearness(&self, point: DVec3) -> f64 {
        point.dot(self.step.z_axis.normalize())
    }
}
