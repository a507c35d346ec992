//! Solids as floors and walkers meet them.

use glam::DVec2;

use super::outline::{Outline, edges};
use super::prism::{Prism, Slope};
use crate::projection::Rect;

/// A point on an edge belongs to the solid east or south of it, as it does to a tile's cell. The two parts differ so
/// that a diagonal edge is decided too.
const EDGE_BIAS: DVec2 = DVec2::new(1e-7, 1.3e-7);

/// A convex solid in the world whose top is one plane: a box, a ramp, one stair, or a wall with no thickness.
#[derive(Clone, Debug)]
pub(crate) struct Collider {
    /// Clockwise, seen from above.
    pub(super) outline: Vec<DVec2>,
    pub(super) bottom: f64,
    /// The z of its top at the first corner.
    top: f64,
    /// The rise of its top for one unit east and one south.
    pub(super) gradient: DVec2,
}

impl Collider {
    /// A wall between two ground points. It is no floor.
    pub(crate) fn wall(ends: [DVec2; 2], bottom: f64, height: f64) -> Self {
        Self { outline: ends.into(), bottom, top: bottom + height, gradient: DVec2::ZERO }
    }

    pub(super) fn top_at(&self, point: DVec2) -> f64 {
        self.top + self.gradient.dot(point - self.outline[0])
    }

    /// Whether it is over or under a ground point.
    pub(super) fn covers(&self, point: DVec2) -> bool {
        self.outline.len() > 2
            && edges(&self.outline).all(|[from, to]| (to - from).perp_dot(point - from + EDGE_BIAS) > 0.0)
    }

    /// The ground point under it that is nearest to `point`.
    pub(super) fn nearest_point(&self, point: DVec2) -> DVec2 {
        let on_edge = |[from, to]: [DVec2; 2]| {
            let share = (point - from).dot(to - from) / from.distance_squared(to);
            if share > 0.0 { from.lerp(to, share.min(1.0)) } else { from }
        };
        let nearest = edges(&self.outline).map(on_edge).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        nearest.filter(|_| !self.covers(point)).unwrap_or(point)
    }
}

impl Prism {
    /// Adds it to `colliders`. Of stairs, it adds each one that may touch `area`.
    pub(crate) fn add_colliders(&self, area: Rect, colliders: &mut Vec<Collider>) {
        let Some((Slope { towards, rise, steps: steps @ 1.. }, size)) = self.sloped_box() else {
            let top = self.origin.z + self.ramp_height(DVec2::ZERO);
            let gradient = self.turn * self.gradient();
            return colliders.push(Collider { outline: self.corners(), bottom: self.origin.z, top, gradient });
        };
        let steps = f64::from(steps);
        let stairs = area.corners().map(|corner| ((self.local(corner) / size - 0.5).dot(towards.step()) + 0.5) * steps);
        let first = stairs.into_iter().fold(steps, f64::min) - 1.0;
        let last = stairs.into_iter().fold(0.0, f64::max) + 1.0;
        for stair in (first as u32..last.ceil().min(steps) as u32).map(f64::from) {
            let ends = [stair, stair + 1.0].map(|at| (towards.step() * (at / steps - 0.5) + 0.5) * size);
            let tread = Rect::around(ends).grown(towards.step().perp().abs() * size / 2.0);
            let origin = self.origin + (self.turn * tread.min).extend(0.0);
            let height = self.height - rise * (1.0 - (stair + 1.0) / steps);
            Self { origin, turn: self.turn, outline: Outline::Box(tread.size()), height, slope: None }
                .add_colliders(area, colliders);
        }
    }
}
