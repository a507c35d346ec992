use std::ops::Range;

use glam::dcamera::rh::proj::directx;
use glam::{DMat4, DVec2, DVec3};

use super::{Insets, Rect};

/// Whether things shrink with distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Projection {
    /// They do not, and every sprite keeps to one grid.
    #[default]
    Orthographic,
    /// They do.
    Perspective,
    /// As `Orthographic`, but an isometric map lies on square cells, which the camera's yaw turns into
    /// diamonds. [`Camera::isometric`](crate::Camera::isometric) has the angles that go with it.
    Isometric,
}

/// An off-centre frustum whose line of sight passes through the middle of the play area.
///
/// `fov` is the play area's vertical field of view in degrees. The frustum is widened by the
/// insets in proportion, so the play area looks as a screen of its size would.
///
/// ```
/// use pixloom::glam::{DVec2, DVec3};
/// use pixloom::projection::{Insets, perspective};
///
/// let panel = Insets { left: 100.0, ..Insets::default() };
/// let frustum = perspective(60.0, DVec2::new(400.0, 200.0), panel, 1.0..100.0);
/// // Straight ahead is a quarter of the way from the centre to the right edge.
/// assert!((frustum.project_point3(DVec3::NEG_Z * 10.0).x - 0.25).abs() < 1e-12);
/// ```
pub fn perspective(fov: f64, resolution: DVec2, insets: Insets, depth: Range<f64>) -> DMat4 {
    let Rect { min, max } = window(2.0 * depth.start * (fov.to_radians() / 2.0).tan(), resolution, insets);
    directx::frustum(min.x, max.x, -max.y, -min.y, depth.start, depth.end)
}

/// The orthographic twin of [`perspective`], for a play area that is `height` world units high.
///
/// ```
/// use pixloom::glam::{DVec2, DVec3};
/// use pixloom::projection::{Insets, orthographic};
///
/// let bar = Insets { bottom: 50.0, ..Insets::default() };
/// let frustum = orthographic(150.0, DVec2::new(400.0, 200.0), bar, 1.0..100.0);
/// assert!((frustum.project_point3(DVec3::new(0.0, 75.0, -10.0)).y - 1.0).abs() < 1e-12);
/// ```
pub fn orthographic(height: f64, resolution: DVec2, insets: Insets, depth: Range<f64>) -> DMat4 {
    let Rect { min, max } = window(height, resolution, insets);
    directx::orthographic(min.x, max.x, -max.y, -min.y, depth.start, depth.end)
}

/// The screen around the play area's centre, y down, in units that make the play area `height` high.
fn window(height: f64, resolution: DVec2, insets: Insets) -> Rect {
    let play = insets.play_area(resolution);
    Rect::new(DVec2::ZERO, resolution).map(|corner| (corner - play.center()) * height / play.size().y)
}

/// Clip space to pixels from the top left, keeping depth.
pub(crate) fn screen_from_clip(resolution: DVec2) -> DMat4 {
    let half = resolution / 2.0;
    DMat4::from_translation(half.extend(0.0)) * DMat4::from_scale(DVec3::new(half.x, -half.y, 1.0))
}
