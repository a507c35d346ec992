use glam::{IVec2, UVec2};

/// A rectangle of a render target, in physical pixels. It may lie partly outside the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Viewport {
    /// Its top left corner.
    pub origin: IVec2,
    /// Its width and height. With a side of zero, nothing is drawn.
    pub size: UVec2,
}

impl Viewport {
    /// A viewport in the target's top left corner.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { origin: IVec2::ZERO, size: UVec2::new(width, height) }
    }

    /// The same viewport with its top left corner elsewhere.
    #[must_use]
    pub const fn at(self, origin: IVec2) -> Self {
        Self { origin, ..self }
    }
}
