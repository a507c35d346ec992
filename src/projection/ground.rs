use glam::{DMat3, DMat4, DVec2, Vec4Swizzles};

use super::screen_from_clip;

/// Finds the ground under points of the screen. Make it once and use it for many points.
///
/// Without its height column and its depth row, a view-projection takes the ground to the screen
/// one to one, so it has an inverse even when the whole matrix has none.
///
/// ```
/// use pixloom::glam::DVec2;
/// use pixloom::projection::{self, Insets, ScreenToGround};
///
/// let resolution = DVec2::new(320.0, 180.0);
/// let clip_from_world = projection::perspective(60.0, resolution, Insets::default(), 1.0..999.0)
///     * projection::view(DVec2::ZERO, 20.0, 100.0, DVec2::NEG_Y);
/// let ground = ScreenToGround::new(clip_from_world, resolution);
/// assert!(ground.at(DVec2::new(160.0, 170.0)).is_some_and(|point| point.y > 0.0));
/// assert_eq!(ground.at(DVec2::new(160.0, 0.0)), None); // the sky
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenToGround(DMat3);

impl ScreenToGround {
    /// For a view-projection that fills a screen of this resolution.
    pub fn new(clip_from_world: DMat4, resolution: DVec2) -> Self {
        Self::invert(screen_from_clip(resolution) * clip_from_world)
    }

    pub(crate) fn invert(screen_from_world: DMat4) -> Self {
        let DMat4 { x_axis, y_axis, w_axis, .. } = screen_from_world;
        Self(DMat3::from_cols(x_axis.xyw(), y_axis.xyw(), w_axis.xyw()).try_inverse().unwrap_or(DMat3::ZERO))
    }

    pub(crate) fn matrix(&self) -> DMat3 {
        self.0
    }

    /// The ground under a point, or `None` at or above the horizon.
    pub fn at(&self, point: DVec2) -> Option<DVec2> {
        let ground = self.0 * point.extend(1.0);
        Some(ground.truncate() / ground.z).filter(|point| ground.z > 1e-15 && point.is_finite())
    }
}
