//! Finds the sprite or the shape that a mask names.

use super::mask::{Mask, MaskKind};
use super::primitive::Primitive;
use super::sprite::Sprite;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;

impl MaskKind for Sprite {}
impl MaskKind for Primitive {}

#[derive(Clone, Copy)]
pub(crate) enum MaskSource<'a> {
    Sprite(Id<Sprite>, &'a Sprite),
    Shape(Id<Primitive>, &'a Primitive),
}

impl<'a> MaskSource<'a> {
    /// The mask that cuts this one.
    pub(crate) fn mask(self) -> Option<&'a Mask> {
        match self {
            Self::Sprite(_, sprite) => sprite.mask.as_deref(),
            Self::Shape(_, shape) => shape.mask.as_deref(),
        }
    }
}

impl Scene {
    /// `None` if the sprite or the shape has been removed.
    pub(crate) fn mask_source(&self, mask: &Mask) -> Option<MaskSource<'_>> {
        let sprite = self.get(mask.source.cast()).map(|sprite| MaskSource::Sprite(mask.source.cast(), sprite));
        sprite.or_else(|| self.get(mask.source.cast()).map(|shape| MaskSource::Shape(mask.source.cast(), shape)))
    }

    /// A mask, the mask of its sprite or shape, and so on. A ring has no end.
    pub(crate) fn mask_chain<'a>(&'a self, first: &'a Mask) -> impl Iterator<Item = &'a Mask> {
        std::iter::successors(Some(first), |mask| self.mask_source(mask)?.mask())
    }
}
