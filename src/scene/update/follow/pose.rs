use glam::{DVec2, DVec3};

use super::rooms::FadingBounds;
use crate::scene::{Id, Sprite};

/// One target at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    /// Its ground point.
    pub(crate) target: DVec2,
    pub(crate) height: f64,
    /// The height that its camera is aimed at, which lags behind the floor under it.
    pub(crate) floor: f64,
    /// The point that its camera is aimed at, which lags behind it.
    pub(crate) aim: DVec2,
    /// Of its layer.
    pub(crate) parallax: DVec2,
}

impl Pose {
    pub(super) fn place(self) -> DVec3 {
        self.target.extend(self.height)
    }

    pub(super) fn lerp(self, to: Self, share: f64) -> Self {
        Self {
            target: self.target.lerp(to.target, share),
            height: self.height + (to.height - self.height) * share,
            floor: self.floor + (to.floor - self.floor) * share,
            aim: self.aim.lerp(to.aim, share),
            ..to
        }
    }
}

/// What a camera follows.
#[derive(Clone, Debug)]
pub(crate) struct Followed {
    /// `None` for one that has left, while its view glides away.
    pub(crate) id: Option<Id<Sprite>>,
    pub(crate) pose: Pose,
    /// Its pose [`EARLIER`](Self::EARLIER) seconds ago, had it moved steadily.
    pub(crate) earlier: Pose,
    /// For each axis: every target's pose when this one last stepped to another pixel.
    pub(crate) last_steps: Option<[Vec<Pose>; 2]>,
}

impl Followed {
    pub(crate) const EARLIER: f64 = 1.0 / 60.0;

    pub(super) fn at_rest(id: Option<Id<Sprite>>, pose: Pose) -> Self {
        Self { id, pose, earlier: pose, last_steps: None }
    }
}

/// What one camera follows in one frame.
pub(crate) struct Following {
    pub(crate) targets: Vec<Followed>,
    /// With no targets: the velocity at which the game is moving the camera, if it is.
    pub(crate) free_velocity: Option<DVec3>,
    /// Whether its yaw is changing.
    pub(crate) is_turning: bool,
    pub(crate) bounds: FadingBounds,
    /// The bounds of [`Followed::EARLIER`] seconds ago.
    pub(crate) earlier_bounds: FadingBounds,
}
