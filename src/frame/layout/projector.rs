use glam::{DMat3, DMat4, DVec2, DVec3, Vec4Swizzles};

use super::CameraProjection;
use crate::projection::{Rect, ScreenAxes, ScreenToGround, snap2};

/// Projects world points onto the grid, for one view of one layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projector {
    pub(crate) projection: CameraProjection,
    /// This is subtracted from a world point before it is projected.
    pub(crate) eye: DVec3,
    /// This is added to the projected point. It is whole wherever sprites snap.
    pub(crate) centre: DVec2,
    /// Whether pivots are rounded to the grid.
    pub(crate) snaps: bool,
    /// Whether the grid is fixed to the ground. It is not in perspective, nor while the camera turns.
    pub(crate) has_ground_grid: bool,
}

/// Fractions of a pixel that a pivot keeps on its way to the vertex shader. So few bits are exact
/// in `f32`, which makes the shader's snap agree with the CPU's at every tie.
const SUBPIXELS: f64 = 16.0;
/// Adding 1.5 * 2^52 would round to an integer, so this rounds to a subpixel.
const ROUNDER: f64 = (3_u64 << 51) as f64 / SUBPIXELS;

impl Projector {
    /// A top-down projector: the grid is the world, translated.
    pub(crate) fn flat(eye: DVec2, centre: DVec2, snaps: bool) -> Self {
        let projection = CameraProjection::orthographic(ScreenAxes::PLAN);
        Self { projection, eye: eye.extend(0.0), centre, snaps, has_ground_grid: snaps }
    }

    /// The point's offset from `centre`, and the scale of art there, unless it is out of range.
    pub(crate) fn project(&self, point: DVec3) -> Option<(DVec2, f64)> {
        let offset = point - self.eye;
        let Some(matrix) = self.projection.perspective else {
            return Some((self.projection.uv(offset), 1.0)).filter(|(uv, _)| uv.is_finite());
        };
        let clip = matrix * offset.extend(1.0);
        (clip.is_finite() && (0.0..=clip.w).contains(&clip.z))
            .then(|| (clip.xy() / clip.w, self.projection.focal / clip.w))
    }

    pub(crate) fn snapped(&self, offset: DVec2) -> DVec2 {
        if self.snaps { snap2(offset) } else { offset }
    }

    /// The grid pixels from a family's root to a child that is `offset` from it, where art has this scale.
    pub(crate) fn child_offset(&self, offset: DVec3, scale: f64) -> DVec2 {
        // The offset has been through the yaw and its inverse, whose rounding must not decide a tie.
        let shown = self.projection.uv(offset) * scale;
        if self.snaps { snap2(shown + 1e-9) } else { shown }
    }

    /// The ground that a step of whole grid pixels crosses.
    pub(crate) fn ground_step(&self, step: DVec2) -> DVec3 {
        self.projection.axes.ground_at(step).extend(0.0)
    }

    /// A world point with its ground point moved onto the grid, if the ground has one.
    pub(crate) fn snap_ground(&self, point: DVec3) -> DVec3 {
        let axes = &self.projection.axes;
        if self.has_ground_grid { axes.ground_at(snap2(axes.ground * point.truncate())).extend(point.z) } else { point }
    }

    /// A projected offset as the vertex shader gets it: on the grid, moved by `whole` pixels, and still to be snapped.
    #[inline]
    pub(crate) fn unsnapped(&self, offset: DVec2, whole: DVec2) -> DVec2 {
        // Rounds down to a subpixel. `floor` is a library call on baseline x86-64.
        let shifted = offset + 0.5;
        let nearest = shifted + ROUNDER - ROUNDER;
        let excess = DVec2::select(nearest.cmpgt(shifted), DVec2::splat(1.0 / SUBPIXELS), DVec2::ZERO);
        nearest + (self.centre - 0.5 + whole) - excess
    }

    /// World offsets from the ground under `eye` to the homogeneous grid.
    pub(crate) fn matrix(&self) -> DMat4 {
        DMat4::from_translation(self.centre.extend(0.0))
            * self.projection.matrix()
            * DMat4::from_translation(DVec3::NEG_Z * self.eye.z)
    }

    /// The ground that is drawn at a grid point.
    pub(crate) fn ground(&self, point: DVec2) -> Option<DVec2> {
        Some(ScreenToGround::invert(self.matrix()).at(point)? + self.eye.truncate())
    }

    /// The homography that [`ground`](Self::ground) applies, to points measured from `origin`.
    pub(crate) fn ground_from_grid(&self, origin: DVec2) -> DMat3 {
        let rebased = self.matrix() * DMat4::from_translation((origin - self.eye.truncate()).extend(0.0));
        ScreenToGround::invert(rebased).matrix()
    }

    /// The depth at which a point that is `lift` pixels above the ground shows on a row of the grid.
    pub(crate) fn depth_at_row(&self, row: f64, lift: f64) -> Option<f64> {
        self.projection.depth_at_row(row - self.centre.y, lift + self.eye.z * self.projection.axes.height.y)
    }

    /// The bounding box of the ground points that project to within `margin`, in `(u, v)`, of `area`.
    pub(crate) fn ground_under(&self, area: Rect, margin: DVec2) -> Rect {
        let projection = &self.projection;
        let (farthest, nearest) = projection.depth_limits();
        let far = self.depth_at_row(area.min.y, -margin.y).unwrap_or(farthest);
        let is_raised = margin.y + self.eye.z * projection.axes.height.y > 0.0;
        let near = self.depth_at_row(area.max.y, margin.y).unwrap_or(if is_raised { nearest } else { farthest });
        let shift = self.eye.z * projection.axes.height.x;
        let corners = [far, near].into_iter().flat_map(|depth| {
            let right = |x: f64| (x - self.centre.x) * projection.units_per_pixel_at(depth) + shift;
            [right(area.min.x) - margin.x, right(area.max.x) + margin.x].map(|right| DVec2::new(right, depth))
        });
        match projection.axes.is_turned() {
            true => Rect::around(corners.map(|corner| projection.axes.unturned(corner))),
            false => Rect::around(corners),
        }
        .moved(self.eye.truncate())
    }
}
