//! What sprites that show the same frame have in common, worked out once for all of them.

use super::resolved_sprite::ResolvedSprite;
use crate::frame::queue::PlainFrame;
use crate::scene::{Id, Image, Layer, Pivot, Scene, Sprite};

/// Entries in the direct-mapped cache.
const ENTRIES: usize = 64;

#[derive(Clone, Copy)]
struct Key {
    image: Id<Image>,
    frame: u32,
    pivot: Option<Pivot>,
}

/// The frames that one layer used last.
pub(super) struct SpriteCache<'a> {
    entries: Box<[Option<(Key, PlainFrame<'a>)>; ENTRIES]>,
    /// The yaw with which the layer is seen, which chooses among a sprite's clips.
    yaw: f64,
}

impl<'a> SpriteCache<'a> {
    pub(super) fn new(yaw: f64) -> Self {
        Self { entries: Box::new([None; ENTRIES]), yaw }
    }

    /// The frame of a sprite that has an image, if that can be drawn as a plain one.
    #[inline]
    pub(super) fn frame(
        &mut self,
        scene: &'a Scene,
        sprite: &'a Sprite,
        layer: &Layer,
        time: f64,
    ) -> Option<&mut PlainFrame<'a>> {
        let image = sprite.image?;
        let frame = if sprite.plays() { sprite.frame_at(scene.get(image)?, time, self.yaw) } else { sprite.frame };
        let entry = &mut self.entries[(frame as usize).wrapping_add(17 * image.slot()) % ENTRIES];
        let matches = |key: &Key| key.image == image && key.frame == frame && key.pivot == sprite.pivot;
        if !entry.as_ref().is_some_and(|(key, _)| matches(key)) {
            std::hint::cold_path();
            *entry =
                Some((Key { image, frame, pivot: sprite.pivot }, Self::resolve(scene, sprite, layer, time, self.yaw)?));
        }
        entry.as_mut().map(|(_, frame)| frame)
    }

    #[inline(never)]
    fn resolve(scene: &'a Scene, sprite: &'a Sprite, layer: &Layer, time: f64, yaw: f64) -> Option<PlainFrame<'a>> {
        let resolved = ResolvedSprite::new(scene, sprite, layer, time, yaw)
            .filter(|resolved| resolved.form.is_none() && !resolved.is_model)?;
        PlainFrame::new(resolved.cel, resolved.corner(resolved.cel.size))
    }
}
