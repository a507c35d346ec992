//! A solid with vertical sides, and a top that is flat, a ramp or stairs.

use glam::{DMat2, DVec2, DVec3};

use super::face::FacePlane;
use super::outline::{Outline, edges};
use crate::projection::Rect;

/// A side of a block, before the block's rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compass {
    /// Towards -y.
    North,
    /// Towards +x.
    East,
    /// Towards +y.
    South,
    /// Towards -x.
    West,
}

impl Compass {
    /// The sides in the order of a box's edges, so that `side as usize` indexes them.
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// One unit this way along the ground.
    pub fn step(self) -> DVec2 {
        [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// The top of a box that rises towards one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slope {
    pub(crate) towards: Compass,
    /// The height from the foot of the slope to its top. It is at most the prism's height.
    pub(crate) rise: f64,
    /// The number of equal stairs, or 0 for a ramp.
    pub(crate) steps: u32,
}

impl Slope {
    pub(crate) const MOST_STEPS: u32 = 1024;
}

/// A convex outline, raised from a flat bottom.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prism {
    /// The world point of its own origin, which is on its bottom.
    pub(crate) origin: DVec3,
    /// A rotation from its own frame to the world's.
    pub(crate) turn: DMat2,
    pub(crate) outline: Outline,
    /// The height from the prism's bottom to its highest point. It is 0 for a floor.
    pub(crate) height: f64,
    /// Only a box may have a slope.
    pub(crate) slope: Option<Slope>,
}

impl Prism {
    /// A box to the east, south and up from `origin`.
    pub(crate) fn block(origin: DVec3, size: DVec3) -> Self {
        Self { origin, turn: DMat2::IDENTITY, outline: Outline::Box(size.truncate()), height: size.z, slope: None }
    }

    /// A ground point of the world in its own frame.
    pub(crate) fn local(&self, point: DVec2) -> DVec2 {
        self.turn.transpose() * (point - self.origin.truncate())
    }

    /// Its corners on the world's ground, clockwise seen from above.
    pub(crate) fn corners(&self) -> Vec<DVec2> {
        self.outline.with_corners(|corners| corners.iter().map(|at| self.origin.truncate() + self.turn * at).collect())
    }

    /// The box around it on the world's ground.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        let local = match &self.outline {
            Outline::Box(size) => Rect::new(DVec2::ZERO, *size),
            Outline::Polygon(footprint) => Rect::around(footprint.points().iter().copied()),
        };
        local.transformed(self.turn).moved(self.origin.truncate())
    }

    /// The distance along the ground from a point to its outline, or zero inside it.
    pub(crate) fn distance(&self, point: DVec2) -> f64 {
        self.outline.distance(self.local(point))
    }

    /// Whether it meets another, or all but does. A slope counts as its whole box.
    pub(crate) fn touches(&self, other: &Self) -> bool {
        let gap = FacePlane::THICKNESS;
        let is_apart = |own: &Self, other: &Self| {
            let corners = other.corners();
            let separates =
                |[from, to]: [DVec2; 2]| corners.iter().all(|at| (to - from).normalize().perp_dot(at - from) < -gap);
            own.origin.z + own.height + gap < other.origin.z || edges(&own.corners()).any(separates)
        };
        !is_apart(self, other) && !is_apart(other, self)
    }

    /// The z of its top over a ground point, or over the nearest point of its outline.
    pub(crate) fn top_at(&self, point: DVec2) -> f64 {
        let Some((slope, size)) = self.sloped_box() else { return self.origin.z + self.height };
        let step = slope.towards.step();
        let share = ((self.local(point) / size - 0.5).dot(step) + 0.5).clamp(0.0, 1.0);
        let steps = f64::from(slope.steps);
        let share = if slope.steps == 0 { share } else { ((share * steps).floor() + 1.0).min(steps) / steps };
        self.origin.z + self.height - slope.rise * (1.0 - share)
    }

    pub(super) fn sloped_box(&self) -> Option<(Slope, DVec2)> {
        match self.outline {
            Outline::Box(size) => Some((self.slope?, size)),
            Outline::Polygon(_) => None,
        }
    }

    /// The change in the height of its top for one unit east and one south, in its own frame. Stairs count as their ramp.
    pub(super) fn gradient(&self) -> DVec2 {
        self.sloped_box().map_or(DVec2::ZERO, |(slope, size)| slope.towards.step() * slope.rise / size)
    }

    /// The height of that ramp over a point of its own frame.
    pub(super) fn ramp_height(&self, local: DVec2) -> f64 {
        self.sloped_box().map_or(self.height, |(slope, size)| {
            self.height - slope.rise / 2.0 + self.gradient().dot(local - size / 2.0)
        })
    }

    /// Calls `visit` with each plane that bounds it in the world, and with the number of the edge if that is a side.
    /// Stairs count as their ramp.
    pub(crate) fn planes(&self, mut visit: impl FnMut(Option<usize>, FacePlane)) {
        let up = (self.turn * -self.gradient()).extend(1.0).normalize();
        visit(None, FacePlane::through(self.origin + DVec3::Z * self.ramp_height(DVec2::ZERO), up));
        visit(None, FacePlane::through(self.origin, DVec3::NEG_Z));
        self.outline.with_corners(|corners| {
            for (index, [from, to]) in edges(corners).enumerate() {
                let outward = self.turn * -(to - from).normalize().perp();
                visit(
                    Some(index),
                    FacePlane::through(self.origin + (self.turn * from).extend(0.0), outward.extend(0.0)),
                );
            }
        });
    }
}
