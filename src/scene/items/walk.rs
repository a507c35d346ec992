//! A sprite's clips for walking and standing, in up to eight directions.

/// Degrees within which two clips count as equally near, so that rounding does not decide a tie.
const TIE: f64 = 1e-3;

/// The clips that a sprite shows for the way that it faces on screen: its `direction` less the camera's `yaw`.
///
/// ```
/// use pixloom::{DirectionClips, Walk};
///
/// let four_ways = Walk::new("north", "south", "west", "east");
/// let eight_ways = Walk::from(DirectionClips::eight("walk-")).with_idle(DirectionClips::eight("stand-"));
/// assert_eq!(eight_ways.idle.down_left.as_deref(), Some("stand-down-left"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walk {
    /// Shown while its path or [`Sprite::step`](crate::Sprite::step) moves it.
    pub moving: DirectionClips,
    /// Shown while it stands still, once it `has_direction`.
    pub idle: DirectionClips,
    /// Whether its `direction` was chosen. Until then, a sprite that faces the default way shows its own `clip` or
    /// `frame`. Walking sets this, and so does [`Sprite::facing`](crate::Sprite::facing).
    pub has_direction: bool,
    /// Whether its last step moved it.
    pub is_moving: bool,
    /// Seconds added to the time that its clips have played, so that a change of speed does not make them jump.
    pub phase: f64,
}

impl Walk {
    /// A walking clip for each of four directions, by its name in the sprite's image.
    pub fn new(up: &str, down: &str, left: &str, right: &str) -> Self {
        DirectionClips::four(up, down, left, right).into()
    }

    /// The same, with clips for standing still.
    #[must_use]
    pub fn with_idle(self, idle: DirectionClips) -> Self {
        Self { idle, ..self }
    }

    /// The name of every clip that it can show.
    pub(in crate::scene) fn clips(&self) -> impl Iterator<Item = &String> {
        self.moving.clockwise().into_iter().chain(self.idle.clockwise()).flatten()
    }
}

impl From<DirectionClips> for Walk {
    fn from(moving: DirectionClips) -> Self {
        Self { moving, ..Self::default() }
    }
}

/// The names of clips in a sprite's image, by direction on screen. A direction with none shows the nearest.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct DirectionClips {
    pub up: Option<String>,
    pub down: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
    pub up_left: Option<String>,
    pub up_right: Option<String>,
    pub down_left: Option<String>,
    pub down_right: Option<String>,
}

impl DirectionClips {
    /// A clip for each of four directions.
    pub fn four(up: &str, down: &str, left: &str, right: &str) -> Self {
        let [up, down, left, right] = [up, down, left, right].map(|name| Some(name.to_owned()));
        Self { up, down, left, right, ..Self::default() }
    }

    /// Eight clips, named by a prefix and then `up`, `up-right`, `right`, `down-right` and so on.
    pub fn eight(prefix: &str) -> Self {
        let names = ["up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"];
        let [up, down, left, right, up_left, up_right, down_left, down_right] =
            names.map(|name| Some(format!("{prefix}{name}")));
        Self { up, down, left, right, up_left, up_right, down_left, down_right }
    }

    /// In steps of 45 degrees from the right.
    fn clockwise(&self) -> [&Option<String>; 8] {
        let Self { up, down, left, right, up_left, up_right, down_left, down_right } = self;
        [right, down_right, down, down_left, left, up_left, up, up_right]
    }

    /// The clip nearest to an angle, in degrees clockwise from the right. A tie goes to the one clockwise of it.
    pub(super) fn nearest(&self, degrees: f64) -> Option<&str> {
        let degrees = degrees.rem_euclid(360.0) + TIE;
        let distance = |step: u8| {
            let apart = (degrees - 45.0 * f64::from(step)).abs();
            apart.min(360.0 - apart)
        };
        let given = (0..).zip(self.clockwise()).filter_map(|(step, name)| Some((distance(step), name.as_deref()?)));
        given.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
    }
}
