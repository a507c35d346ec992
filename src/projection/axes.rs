//! How yaw, pitch, the ground scale and the height axis put the world's axes on the screen.

use glam::{DMat2, DVec2, DVec3};

/// An orthographic view, without its position.
///
/// It works in two steps. The ground is first turned into *camera coordinates*, `(right, near)`, in
/// which the camera always looks along -y. Those are then squashed by the pitch into `(u, v)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScreenAxes {
    /// The ground to `(right, near)`.
    pub(crate) turn: DMat2,
    /// The ground to `(u, v)`.
    pub(crate) ground: DMat2,
    /// The `(u, v)` of one unit of height.
    pub(crate) height: DVec2,
    /// `(right, near)` to `(u, v)`: 1 by the sine of the pitch.
    pub(crate) squash: DVec2,
}

/// Removes the rounding error from sines such as that of 30 degrees, which would decide every tie of a snap.
pub(super) fn exact(coefficient: f64) -> f64 {
    let half = (2.0 * coefficient).round() / 2.0;
    if (coefficient - half).abs() < 1e-9 { half } else { coefficient }
}

/// The ground to `(right, near)`.
pub(super) fn turn_matrix(yaw: f64, ground_scale: f64) -> DMat2 {
    let (sin, cos) = (yaw % 360.0).to_radians().sin_cos();
    DMat2::from_cols_array(&[cos, -sin, sin, cos].map(|coefficient| exact(ground_scale * coefficient)))
}

impl ScreenAxes {
    /// Straight down and facing north, with height ignored.
    pub(crate) const PLAN: Self =
        Self { turn: DMat2::IDENTITY, ground: DMat2::IDENTITY, height: DVec2::ZERO, squash: DVec2::ONE };

    pub(crate) fn new(yaw: f64, pitch: f64, ground_scale: f64, height: DVec2) -> Self {
        let (turn, squash) = (turn_matrix(yaw, ground_scale), DVec2::new(1.0, exact(pitch.to_radians().sin())));
        let ground = DMat2::from_cols_array(&(DMat2::from_diagonal(squash) * turn).to_cols_array().map(exact));
        Self { turn, ground, height, squash }
    }

    /// The same with no yaw and no ground scale.
    pub(crate) fn facing_north(&self) -> Self {
        Self { turn: DMat2::IDENTITY, ground: DMat2::from_diagonal(self.squash), ..*self }
    }

    /// Whether the yaw or the ground scale has any effect.
    #[inline]
    pub(crate) fn is_turned(&self) -> bool {
        self.turn != DMat2::IDENTITY
    }

    /// Whether the ground's axes lie along the screen's, as they do at each quarter turn.
    pub(crate) fn is_square(&self) -> bool {
        self.turn.x_axis.x == 0.0 || self.turn.x_axis.y == 0.0
    }

    /// Whether one unit of ground is one pixel along either axis of the screen.
    pub(crate) fn keeps_ground(&self) -> bool {
        self.is_square() && self.ground.x_axis.length() == 1.0 && self.ground.y_axis.length() == 1.0
    }

    /// The `(u, v)` of a world offset.
    #[inline]
    pub(crate) fn uv(&self, offset: DVec3) -> DVec2 {
        self.ground * offset.truncate() + offset.z * self.height
    }

    /// How far towards the camera a ground offset leads.
    #[inline]
    pub(crate) fn near(&self, offset: DVec2) -> f64 {
        self.turn.x_axis.y * offset.x + self.turn.y_axis.y * offset.y
    }

    /// The ground offset with these camera coordinates.
    pub(crate) fn unturned(&self, turned: DVec2) -> DVec2 {
        self.turn.transpose() * turned / self.turn.determinant()
    }

    /// The ground offset with this `(u, v)`.
    pub(crate) fn ground_at(&self, uv: DVec2) -> DVec2 {
        self.unturned(uv / self.squash)
    }

    /// The step along the ground for one pixel to the right on screen.
    pub(crate) fn right(&self) -> DVec2 {
        self.unturned(DVec2::X)
    }
}
