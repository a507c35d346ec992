//! The shape of a solid, seen from above.

use std::sync::Arc;

use glam::DVec2;

use crate::error::DataError;
use crate::projection::Rect;

/// A convex polygon on the ground, around the pivot of the art that stands on it.
///
/// ```
/// use pixloom::{Footprint, glam::DVec2};
///
/// let table = Footprint::rectangle(DVec2::new(40.0, 16.0))?;
/// assert_eq!(table.points()[0], DVec2::new(-20.0, -8.0));
/// assert!(Footprint::new([DVec2::ZERO, DVec2::X]).is_err());
/// # Ok::<(), pixloom::DataError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint(Arc<[DVec2]>);

impl Footprint {
    /// The most corners that one may have.
    pub const MOST_POINTS: usize = 32;

    /// A polygon with these corners, in either order.
    ///
    /// # Errors
    ///
    /// If it is not convex, has no area, or has more than [`MOST_POINTS`](Self::MOST_POINTS) corners.
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Result<Self, DataError> {
        let mut points: Vec<DVec2> = points.into_iter().collect();
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        if points.len() > Self::MOST_POINTS {
            return Err(DataError::BadFootprint("has at most 32 corners"));
        }
        let area: f64 = edges(&points).map(|[from, to]| from.perp_dot(to)).sum();
        if area < 0.0 {
            points.reverse();
        }
        let is_inside = |point: &DVec2, [from, to]: [DVec2; 2]| (to - from).normalize().perp_dot(point - from) > -1e-6;
        if !edges(&points).all(|edge| points.iter().all(|point| is_inside(point, edge))) {
            return Err(DataError::BadFootprint("must be convex"));
        }
        match area.is_normal() {
            true => Ok(Self(points.into())),
            false => Err(DataError::BadFootprint("needs at least 3 corners that are not in a line")),
        }
    }

    /// A rectangle of this width and depth, centred on the pivot.
    ///
    /// # Errors
    ///
    /// If a side is not above zero.
    pub fn rectangle(size: DVec2) -> Result<Self, DataError> {
        match size.min_element() > 0.0 {
            true => Self::new(Rect::new(-size / 2.0, size / 2.0).corners()),
            false => Err(DataError::BadFootprint("needs a width and a depth above 0")),
        }
    }

    /// The distance from the pivot to its farthest corner.
    pub(crate) fn radius(&self) -> f64 {
        self.0.iter().map(|point| point.length()).fold(0.0, f64::max)
    }

    /// Its corners, clockwise seen from above.
    pub fn points(&self) -> &[DVec2] {
        &self.0
    }
}

/// A prism's outline in its own frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    /// A rectangle of this size, to the east and south of the origin.
    Box(DVec2),
    Polygon(Footprint),
}

impl Outline {
    /// Calls `read` with its corners, clockwise seen from above. A box starts at its north-west corner.
    #[inline]
    pub(crate) fn with_corners<T>(&self, read: impl FnOnce(&[DVec2]) -> T) -> T {
        match self {
            Self::Box(size) => read(&Rect::new(DVec2::ZERO, *size).corners()),
            Self::Polygon(footprint) => read(footprint.points()),
        }
    }

    /// The distance from a point to the outline, or zero inside it.
    pub(crate) fn distance(&self, point: DVec2) -> f64 {
        let corners = match self {
            Self::Box(size) => return (-point).max(point - size).max(DVec2::ZERO).length(),
            Self::Polygon(footprint) => footprint.points(),
        };
        let outside = edges(corners).filter(|[from, to]| (to - from).perp_dot(point - from) < 0.0);
        outside.map(|edge| distance_to_segment(point, edge)).reduce(f64::min).unwrap_or(0.0)
    }
}

/// The two ends of each side of a polygon.
pub(crate) fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

pub(crate) fn distance_to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(point)
}
