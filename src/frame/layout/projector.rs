use glam::{DMat3, DMat4, DVec2, DVec3, Vec4Swizzles};

use super::CameraProjection;
use crate::projection::{Rect, ScreenToGround, snap2};

/// Projects world points onto the grid, for one view of one layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projector {
    pub(crate) projection: CameraProjection,
    /// Subtracted from a world point before it is projected.
    pub(crate) eye: DVec2,
    /// Added to it afterwards. It is whole wherever sprites snap.
    pub(crate) centre: DVec2,
    pub(crate) snaps: bool,
}

/// Fractions of a pixel that a pivot keeps on its way to the vertex shader. So few bits are exact
/// in `f32`, which makes the shader's snap agree with the CPU's at every tie.
const SUBPIXELS: f64 = 16.0;
/// Adding 1.5 * 2^52 would round to an integer, so this rounds to a subpixel.
const ROUNDER: f64 = (3_u64 << 51) as f64 / SUBPIXELS;

impl Projector {
    /// A top-down projector: the grid is the world, translated.
    pub(crate) fn flat(eye: DVec2, centre: DVec2, snaps: bool) -> Self {
        Self { projection: CameraProjection::plan_view(), eye, centre, snaps }
    }

    /// The point's offset from `centre`, and the scale of art there, unless it is out of range.
    pub(crate) fn project(&self, point: DVec3) -> Option<(DVec2, f64)> {
        let offset = point - self.eye.extend(0.0);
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

    /// The ground that a step of whole grid pixels crosses.
    pub(crate) fn ground_step(&self, step: DVec2) -> DVec3 {
        (step / self.projection.squash()).extend(0.0)
    }

    /// A world point with its ground point moved onto the grid. In perspective the ground has no grid.
    pub(crate) fn snap_ground(&self, point: DVec3) -> DVec3 {
        let squash = self.projection.squash();
        let snaps = self.snaps && self.projection.perspective.is_none();
        if snaps { (snap2(point.truncate() * squash) / squash).extend(point.z) } else { point }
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

    /// World offsets from `eye` to the homogeneous grid.
    pub(crate) fn matrix(&self) -> DMat4 {
        DMat4::from_translation(self.centre.extend(0.0)) * self.projection.perspective.unwrap_or(self.projection.flat)
    }

    /// The ground that is drawn at a grid point.
    pub(crate) fn ground(&self, point: DVec2) -> Option<DVec2> {
        Some(ScreenToGround::invert(self.matrix()).at(point)? + self.eye)
    }

    /// The homography that [`ground`](Self::ground) applies, to points measured from `origin`.
    pub(crate) fn ground_from_grid(&self, origin: DVec2) -> DMat3 {
        let rebased = self.matrix() * DMat4::from_translation((origin - self.eye).extend(0.0));
        ScreenToGround::invert(rebased).matrix()
    }

    /// The bounding box of the ground points that project to within `margin`, in `(u, v)`, of `area`.
    pub(crate) fn ground_under(&self, area: Rect, margin: DVec2) -> Rect {
        let (projection, area) = (&self.projection, area.moved(-self.centre));
        let (far, near) = projection.depth_limits();
        let north = projection.depth_at_row(area.min.y, -margin.y).unwrap_or(far);
        let south = projection.depth_at_row(area.max.y, margin.y).unwrap_or(if margin.y > 0.0 { near } else { far });
        let row = |dy: f64| [area.min.x, area.max.x].map(|x| DVec2::new(x * projection.units_per_pixel_at(dy), dy));
        Rect::around([north, south].into_iter().flat_map(row)).grown(DVec2::new(margin.x, 0.0)).moved(self.eye)
    }
}
