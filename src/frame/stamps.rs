//! What plain sprites that show the same frame have in common, worked out once for all of them.

use glam::DVec2;

use super::Sheaf;
use super::figure::Figure;
use crate::scene::{Cel, Id, Image, Layer, Pivot, Scene, Sprite};

/// Frames that a layer remembers at a time.
const REMEMBERED: usize = 64;

/// A cel, ready to be put down unchanged.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub(super) cel: &'a Cel,
    /// From the pivot to the top left corner.
    pub(super) corner: DVec2,
    pub(super) size: DVec2,
    /// Known once it has been seen, so that art out of sight is not uploaded.
    source: Option<u32>,
}

impl<'a> Stamp<'a> {
    pub(super) fn new(cel: &'a Cel, corner: DVec2) -> Option<Self> {
        (cel.size.min_element() > 0).then(|| Self { cel, corner, size: cel.size.as_dvec2(), source: None })
    }

    #[inline]
    pub(super) fn source(&mut self, sheaf: &mut Sheaf) -> u32 {
        *self.source.get_or_insert_with(|| sheaf.art(self.cel))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Key {
    image: Id<Image>,
    frame: u32,
    pivot: Option<Pivot>,
}

/// The stamps that one layer used last.
pub(super) struct Stamps<'a>(Box<[Option<(Key, Stamp<'a>)>; REMEMBERED]>);

impl<'a> Stamps<'a> {
    pub(super) fn new() -> Self {
        Self(Box::new([None; REMEMBERED]))
    }

    /// The stamp of a sprite that has an image and can be drawn.
    #[inline]
    pub(super) fn of(
        &mut self,
        scene: &'a Scene,
        id: Id<Sprite>,
        sprite: &'a Sprite,
        layer: &Layer,
    ) -> Option<&mut Stamp<'a>> {
        let image = sprite.image?;
        let frame = if sprite.plays() { sprite.frame_at(scene.get(image)?, scene.time()) } else { sprite.frame };
        let key = Key { image, frame, pivot: sprite.pivot };
        let line = &mut self.0[(frame as usize).wrapping_add(17 * image.slot()) % REMEMBERED];
        if !line.as_ref().is_some_and(|(known, _)| *known == key) {
            *line = Some((key, Self::make(scene, id, sprite, layer)?));
        }
        line.as_mut().map(|(_, stamp)| stamp)
    }

    #[inline(never)]
    fn make(scene: &'a Scene, id: Id<Sprite>, sprite: &'a Sprite, layer: &Layer) -> Option<Stamp<'a>> {
        let figure = Figure::new(scene, id, sprite, layer)?;
        Stamp::new(figure.cel, figure.corner(figure.cel.size))
    }
}
