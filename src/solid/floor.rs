//! The floor under a point.

use glam::{DVec2, DVec3};

use super::collider::Collider;

/// Heights within this of each other count as equal, so that rounding leaves no gap in a stack of solids.
pub(super) const SAME_HEIGHT: f64 = 1e-6;

/// The top of the stack of solids that a point is inside, or else the highest top at or below it.
pub(crate) fn top_under(colliders: &[Collider], point: DVec3) -> Option<f64> {
    let mut spans: Vec<_> = spans(colliders, point.truncate()).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.into_iter().fold(None, |floor: Option<f64>, (bottom, top)| {
        let is_reached = bottom <= floor.unwrap_or(point.z).max(point.z) + SAME_HEIGHT;
        if is_reached { Some(floor.unwrap_or(top).max(top)) } else { floor }
    })
}

/// The bottom and the top of each solid that is over or under a ground point.
pub(super) fn spans(colliders: &[Collider], point: DVec2) -> impl Iterator<Item = (f64, f64)> {
    let covering = colliders.iter().filter(move |collider| collider.covers(point));
    covering.map(move |collider| (collider.bottom, collider.top_at(point)))
}
