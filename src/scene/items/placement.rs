//! Points and edges of rectangles, by name.

use glam::IVec2;

/// One of a rectangle's nine points. Halves round down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// This point of a rectangle of the given size, from its top left corner.
    #[inline]
    pub(crate) fn of(self, size: IVec2) -> IVec2 {
        let halves = glam::i64vec2(self as i64 % 3, self as i64 / 3);
        ((size.as_i64vec2() * halves) >> 1_i32).as_ivec2()
    }
}

/// The point of a sprite or text that stands at its position, and about which it turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pivot {
    /// One of its nine points.
    At(Anchor),
    /// Whole pixels from its top left corner.
    Pixels(IVec2),
}

impl Pivot {
    #[inline]
    pub(crate) fn of(self, size: IVec2) -> IVec2 {
        match self {
            Self::At(anchor) => anchor.of(size),
            Self::Pixels(pixels) => pixels,
        }
    }

    /// The most that this pivot can lie outside its rectangle.
    pub(crate) fn reach(self) -> f64 {
        self.of(IVec2::ZERO).as_dvec2().length()
    }
}

impl From<Anchor> for Pivot {
    fn from(anchor: Anchor) -> Self {
        Self::At(anchor)
    }
}

/// The part of the picture that a sprite on a screen layer covers, whatever the window's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    /// The camera's left inset.
    Left,
    /// Its right inset.
    Right,
    /// Its top inset.
    Top,
    /// Its bottom inset.
    Bottom,
    /// The whole picture, as for a fade.
    All,
}
