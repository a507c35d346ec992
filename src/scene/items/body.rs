//! How a sprite meets floors and walls.

/// How a sprite walks among solids, on a path or through [`Scene::slide`](crate::Scene::slide).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// From its pivot to each side of the square that solids and walls stop. It is at most 1,024.
    pub radius: f64,
    /// The highest ledge that it climbs.
    pub step: f64,
    /// Whether anything stops it.
    pub collides: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self { radius: 4.0, step: 4.0, collides: true }
    }
}

impl Body {
    /// The largest `radius`, which bounds the solids that one step looks at.
    pub(crate) const LARGEST_RADIUS: f64 = 1024.0;

    /// A copy with its numbers in range. One that is not a number counts as 0.
    pub(in crate::scene) fn sanitized(self) -> Self {
        let within = |number: f64, most: f64| if number > 0.0 { number.min(most) } else { 0.0 };
        Self { radius: within(self.radius, Self::LARGEST_RADIUS), step: within(self.step, 1e9), ..self }
    }
}
