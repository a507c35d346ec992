//! One flat face, and the plane that it lies in.

use glam::{DMat2, DVec2, DVec3};

use crate::projection::Rect;

/// The points `p` for which `normal . p = offset`. The normal has length 1 and points out of the solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FacePlane {
    pub(crate) normal: DVec3,
    pub(crate) offset: f64,
}

impl FacePlane {
    /// A point this close behind a plane counts as on it.
    pub(crate) const THICKNESS: f64 = 1.0 / 16.0;

    pub(crate) fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    pub(crate) fn moved(self, offset: DVec3) -> Self {
        Self { offset: self.offset + self.normal.dot(offset), ..self }
    }

    /// How far in front of the plane a point is.
    pub(crate) fn distance(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub(crate) fn is_in_front_of(self, point: DVec3) -> bool {
        self.distance(point) < -Self::THICKNESS
    }
}

/// A rectangle of repeating art in space, with at most one corner cut off. Art point `p` is at
/// `origin + p.x * axes[0] + p.y * axes[1]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    /// Where the art's top left corner is. It need not be on the face.
    pub(crate) origin: DVec3,
    pub(crate) axes: [DVec3; 2],
    /// The art points that the face covers. None is negative.
    pub(crate) rect: Rect,
    /// The face has only the art points for which `cut . (x, y, 1)` is not negative.
    pub(crate) cut: DVec3,
    pub(crate) normal: DVec3,
}

impl Face {
    /// The `cut` of a whole rectangle.
    pub(crate) const UNCUT: DVec3 = DVec3::Z;

    /// A whole rectangle of this many art pixels.
    pub(crate) fn new(origin: DVec3, axes: [DVec3; 2], size: DVec2, normal: DVec3) -> Self {
        Self { origin, axes, rect: Rect::new(DVec2::ZERO, size), cut: Self::UNCUT, normal }
    }

    #[inline]
    pub(crate) fn point(&self, art: DVec2) -> DVec3 {
        self.origin + art.x * self.axes[0] + art.y * self.axes[1]
    }

    /// The corners of its rectangle, before the cut.
    #[inline]
    pub(crate) fn corners(&self) -> [DVec3; 4] {
        self.rect.corners().map(|corner| self.point(corner))
    }

    /// The part of it that is not below the ground. A face that is cut already is kept whole, or not at all.
    #[inline]
    pub(crate) fn above_ground(&self) -> Option<Self> {
        let heights = DVec3::new(self.axes[0].z, self.axes[1].z, self.origin.z);
        let (middle, reach) =
            (heights.dot(self.rect.center().extend(1.0)), heights.truncate().abs().dot(self.rect.size()) / 2.0);
        if middle - reach > -FacePlane::THICKNESS {
            return Some(*self);
        }
        (middle + reach > 0.0).then(|| Self { cut: if self.cut == Self::UNCUT { heights } else { self.cut }, ..*self })
    }

    /// The same face, seen from behind.
    pub(crate) fn reversed(&self) -> Self {
        Self { normal: -self.normal, ..*self }
    }

    pub(crate) fn moved(&self, offset: DVec3) -> Self {
        Self { origin: self.origin + offset, ..*self }
    }

    pub(crate) fn plane(&self) -> FacePlane {
        FacePlane::through(self.origin, self.normal)
    }

    /// The face after a turn about the vertical and then a move.
    #[inline]
    pub(crate) fn placed(&self, turn: DMat2, position: DVec3) -> Self {
        let turned = |vector: DVec3| (turn * vector.truncate()).extend(vector.z);
        Self {
            origin: position + turned(self.origin),
            axes: self.axes.map(turned),
            normal: turned(self.normal),
            ..*self
        }
    }
}
