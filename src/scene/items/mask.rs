use crate::scene::store::id::Id;

/// Shows an item only where a sprite or a shape has a pixel that is at least half opaque, or only elsewhere.
///
/// That sprite or shape need not be visible, and its opacity does not count. It may be on any layer, and may
/// have a mask of its own. If it has been removed, the item is drawn whole.
///
/// ```
/// use pixloom::{Color, Mask, Scene, Sprite, glam::UVec2};
///
/// let mut scene = Scene::new();
/// let window = scene.add(Sprite { visible: false, ..Sprite::solid(UVec2::splat(8), Color::WHITE) });
/// let view = scene.add(Sprite::solid(UVec2::splat(64), Color::WHITE));
/// scene[view].mask = Some(Mask::by(window).into());
/// assert_eq!(scene.to_image(320, 180)?[(9, 9)].0, [0, 0, 0, 255]);
/// # Ok::<(), pixloom::RenderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    /// The handle of the sprite or the shape. No handle is ever given out twice, so it needs no type.
    pub(crate) source: Id<()>,
    /// Whether the item shows only where the sprite or the shape has no such pixel.
    pub invert: bool,
}

/// The kinds of item that can be a [`Mask`]: sprites and shapes.
pub trait MaskKind {}

impl Mask {
    /// The most masks in a chain, in which each masks the one before. Any after those are ignored.
    pub(crate) const LONGEST_CHAIN: usize = 8;

    /// Shows an item only inside this sprite or shape.
    pub fn by(source: Id<impl MaskKind>) -> Self {
        Self { source: source.cast(), invert: false }
    }

    /// Shows an item only outside this sprite or shape.
    pub fn outside(source: Id<impl MaskKind>) -> Self {
        Self { invert: true, ..Self::by(source) }
    }
}
