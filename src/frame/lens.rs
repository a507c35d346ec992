use glam::{DMat4, DVec2, DVec3, Vec4Swizzles};

use super::stage::{Optics, Stage};
use crate::projection::{Rect, ScreenToGround, snap2};
use crate::scene::Layer;

/// Takes the world to the grid, for one view of one layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub(super) optics: Optics,
    /// Taken from a world point before it is projected.
    pub(super) eye: DVec2,
    /// Added to it afterwards. It is whole wherever sprites snap.
    pub(super) centre: DVec2,
    pub(super) snaps: bool,
}

/// Fractions of a pixel that a pivot keeps on its way to the vertex shader. So few bits are exact
/// in `f32`, which makes the shader's snap agree with the CPU's at every tie.
const SUBPIXELS: f64 = 16.0;
/// A sum with this has no bits left for a fraction.
const DROPS_FRACTIONS: f64 = (3_u64 << 51) as f64;

impl Lens {
    /// World and grid are the same, but for a shift.
    pub(super) fn flat(eye: DVec2, centre: DVec2, snaps: bool) -> Self {
        Self { optics: Optics::plan_view(), eye, centre, snaps }
    }

    /// The point's offset from `centre`, and the scale of art there, unless it is out of range.
    pub(super) fn project(&self, point: DVec3) -> Option<(DVec2, f64)> {
        let offset = point - self.eye.extend(0.0);
        let Some(matrix) = self.optics.perspective else {
            return Some((self.optics.uv(offset), 1.0)).filter(|(uv, _)| uv.is_finite());
        };
        let clip = matrix * offset.extend(1.0);
        (clip.is_finite() && (0.0..=clip.w).contains(&clip.z)).then(|| (clip.xy() / clip.w, self.optics.focal / clip.w))
    }

    /// The grid point on which a pivot lands.
    pub(super) fn pivot(&self, point: DVec3) -> Option<DVec2> {
        let (offset, _) = self.project(point)?;
        Some(self.centre + if self.snaps { snap2(offset) } else { offset })
    }

    /// A projected offset as the vertex shader gets it: on the grid, and still to be snapped.
    #[inline]
    pub(super) fn unsnapped(&self, offset: DVec2) -> DVec2 {
        // A floor in three instructions. `floor` is a library call on baseline x86-64.
        let steps = (offset + 0.5) * SUBPIXELS;
        let nearest = steps + DROPS_FRACTIONS - DROPS_FRACTIONS;
        let floor = nearest - DVec2::select(nearest.cmpgt(steps), DVec2::ONE, DVec2::ZERO);
        floor / SUBPIXELS + (self.centre - 0.5)
    }

    /// World offsets from `eye` to the homogeneous grid.
    pub(super) fn matrix(&self) -> DMat4 {
        DMat4::from_translation(self.centre.extend(0.0)) * self.optics.perspective.unwrap_or(self.optics.flat)
    }

    /// The ground that is drawn at a grid point.
    pub(super) fn ground(&self, point: DVec2) -> Option<DVec2> {
        Some(ScreenToGround::invert(self.matrix()).at(point)? + self.eye)
    }

    /// A box around the ground on which something must stand to touch `window`, if it sticks out
    /// from there by up to `margin` in `(u, v)`.
    pub(super) fn ground_under(&self, window: Rect, margin: DVec2) -> Rect {
        let (optics, window) = (&self.optics, window.moved(-self.centre));
        let (far, near) = optics.depth_limits();
        let north = optics.depth_at_row(window.min.y, -margin.y).unwrap_or(far);
        let south = optics.depth_at_row(window.max.y, margin.y).unwrap_or(if margin.y > 0.0 { near } else { far });
        let row = |dy: f64| [window.min.x, window.max.x].map(|x| DVec2::new(x * optics.shrink_at(dy), dy));
        Rect::around([north, south].into_iter().flat_map(row)).grown(DVec2::new(margin.x, 0.0)).moved(self.eye)
    }
}

impl Stage {
    pub(super) fn screen_lens(&self, layer: &Layer) -> Lens {
        Lens::flat(DVec2::ZERO, self.snapped(layer.velocity * self.time), self.snaps)
    }
}
