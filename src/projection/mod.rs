//! The maths of a turned, tilted and inset camera, useful without the renderer.
//!
//! World space has x east, y south and z up. View space is right-handed with y up, looking along
//! -z, and clip space is wgpu's, with depth from 0 to 1. Screen points are pixels from the top left.
//!
//! ```
//! use pixloom::glam::{DVec2, DVec3};
//! use pixloom::projection::{self, Insets, ScreenToGround};
//!
//! let resolution = DVec2::new(320.0, 180.0);
//! let panel = Insets { left: 80.0, ..Insets::default() };
//! let camera = DVec2::new(500.0, 400.0);
//! let clip_from_world = projection::perspective(60.0, resolution, panel, 10.0..2500.0)
//!     * projection::view(camera, 30.0, 156.0, DVec2::NEG_Y);
//!
//! // The camera's position is shown in the middle of what the panel leaves.
//! let ground = ScreenToGround::new(clip_from_world, resolution).at(DVec2::new(200.0, 90.0));
//! assert!(ground.unwrap().abs_diff_eq(camera, 1e-9));
//! ```

mod axes;
mod fit;
mod frustum;
mod ground;
mod insets;
mod rect;
mod view;

pub(crate) use axes::ScreenAxes;
pub use fit::Fit;
pub(crate) use frustum::screen_from_clip;
pub use frustum::{Projection, orthographic, perspective};
pub use ground::ScreenToGround;
pub use insets::{Insets, UiMatch, UiScale};
pub use rect::Rect;
pub use view::{mirror, shadow, turn, view};

/// The nearest whole number, with halves going up: the one rounding of positions, on CPU and GPU.
///
/// Unlike `round`, it commutes with whole steps, so nothing jumps as it crosses zero.
///
/// ```
/// use pixloom::projection::snap;
///
/// assert_eq!([snap(-1.5), snap(-0.5), snap(0.5)], [-1.0, 0.0, 1.0]);
/// ```
#[inline]
pub fn snap(value: f64) -> f64 {
    (value + 0.5).floor()
}

#[inline]
pub(crate) fn snap2(point: glam::DVec2) -> glam::DVec2 {
    point.map(snap)
}
