use glam::DVec2;

use crate::projection::Rect;

/// A scale and a shift: a point `p` goes to `origin + scale * p`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScaleOffset {
    pub(crate) origin: DVec2,
    pub(crate) scale: f64,
}

impl ScaleOffset {
    pub(crate) const IDENTITY: Self = Self { origin: DVec2::ZERO, scale: 1.0 };

    pub(crate) fn point(self, point: DVec2) -> DVec2 {
        self.origin + self.scale * point
    }

    pub(crate) fn rect(self, rect: Rect) -> Rect {
        rect.map(|corner| self.point(corner))
    }

    pub(crate) fn inverse(self) -> Self {
        Self { origin: -self.origin / self.scale, scale: 1.0 / self.scale }
    }

    pub(crate) fn moved(self, shift: DVec2) -> Self {
        Self { origin: self.origin + shift, ..self }
    }
}
