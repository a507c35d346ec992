//! Puts items that nobody writes to sleep in the spatial index, and wakes them when they are written.
//!
//! A child sleeps only while its parent does, and waking a sprite wakes its children first.

use std::f64::consts::SQRT_2;

use glam::{DVec3, UVec2};

use super::id::Id;
use super::kind::{Kind, Place, Reach, Space};
use super::kinds::{Item, for_each_kind};
use super::spatial_index::Extent;
use crate::scene::{Block, Image, Scene, Sprite};

/// Advances between sweeps: enough that an item which moves every few frames stays awake.
const SWEEP_EVERY: u32 = 32;
/// The most ground that snapping a child's offset can cross: half a pixel at a pitch of 1 degree.
const SNAP_DISTANCE: f64 = 29.0;

impl Scene {
    /// Marks an item as written. Call it before the item is changed or removed.
    #[inline]
    pub(in crate::scene) fn mark_written<T: Item>(&mut self, id: Id<T>) {
        T::before_write(self, id);
        if self.store_mut::<T>().mark_written(id) {
            self.wake(id);
        }
    }

    #[cold]
    fn wake<T: Item>(&mut self, id: Id<T>) {
        let parent = self[id].place().and_then(|place| place.parent);
        self.store_mut::<T>().index.wake(id, parent);
        T::on_wake(self, id);
    }

    /// Wakes every item of a kind, because something that their reach depends on has changed.
    pub(in crate::scene) fn wake_all<T: Item>(&mut self) {
        for id in self.store::<T>().index.sleeping() {
            self.mark_written(id);
        }
    }

    pub(in crate::scene) fn wake_children(&mut self, parent: Id<Sprite>) {
        for_each_kind!(T => for child in self.store_mut::<T>().index.take_children(parent) {
            self.mark_written(child);
        });
    }

    pub(in crate::scene) fn is_sweep_due(&self) -> bool {
        self.advances.is_multiple_of(SWEEP_EVERY)
    }

    /// Before the first advance: lets all that was built go to sleep at the first sweep. Blocks do so at once, since
    /// replaying a grounded path looks for many floors.
    pub(in crate::scene) fn settle_if_new(&mut self) {
        if self.advances == 0 {
            for_each_kind!(T => self.store_mut::<T>().index.forget_writes());
            self.sweep::<Block>();
        }
    }

    /// Call it once for each advance of the clock.
    pub(in crate::scene) fn sweep_if_due(&mut self) {
        if self.is_sweep_due() {
            if self.has_image_grown() {
                for_each_kind!(T => self.wake_all::<T>());
            }
            self.written_images.clear();
            for_each_kind!(T => self.sweep::<T>());
        }
        self.advances = self.advances.wrapping_add(1);
    }

    /// Whether an image was replaced by a larger one since the last sweep, so that reaches may be too small.
    pub(super) fn has_image_grown(&self) -> bool {
        self.written_images.iter().any(|(id, reach)| self.get(*id).is_some_and(|image| image.reach() > *reach))
    }

    /// Puts to sleep the items that were not written since the last sweep.
    fn sweep<T: Item>(&mut self) {
        let mut awake = std::mem::take(&mut self.store_mut::<T>().index.awake);
        awake.sort();
        awake.retain(|&id| self.get(id).is_some() && (self.store_mut().index.take_written(id) || !self.sleep(id)));
        awake.shrink_to(2 * awake.len());
        self.store_mut::<T>().index.awake = awake;
    }

    /// Returns `false` if the item has to stay awake.
    fn sleep<T: Item>(&mut self, id: Id<T>) -> bool {
        let Some(extent) = self.extent(&self[id]).filter(Extent::fits) else { return false };
        T::prepare_to_sleep(self, id).then(|| self.store_mut().index.sleep(id, extent)).is_some()
    }

    /// The radius of art that is an image's frame, or fills an area of this size.
    pub(in crate::scene) fn art_radius(&self, image: Option<Id<Image>>, size: Option<UVec2>) -> f64 {
        image.and_then(|id| self.get(id)).map_or(0.0, Image::reach) + size.map_or(0.0, |size| size.as_dvec2().length())
    }

    /// All that an item can cover, at any time and through any camera, until it or an ancestor is written.
    fn extent<T: Item>(&self, item: &T) -> Option<Extent> {
        // An attached item is placed on screen, wherever its sprite is shown.
        let mut place = item.place().filter(|place| place.attach.is_none())?;
        let (mut reach, mut space, parent) = (item.reach(self)?, place.space, place.parent);
        // The distance from `place` to the item's pivot, whichever way the ancestors turn.
        let mut offset = 0.0;
        while let Some(id) = place.parent {
            let sprite = self.get(id).filter(|_| self.store::<Sprite>().index.is_asleep(id))?;
            let scale = f64::from(sprite.scale.abs().max_element()).max(1.0);
            let (center, radius) = bounding_sphere(place);
            // Turning in the screen's plane mixes depth and height, which lengthens a vector by up to root 2.
            offset += SQRT_2 * (center.length() + radius + std::mem::take(&mut reach.ground));
            offset = offset * scale + if place.parent == parent { 0.0 } else { SNAP_DISTANCE };
            reach = Reach {
                art: reach.art * scale + 1.0 + self.floor_reach(sprite),
                ground: 0.0,
                scale: reach.scale * scale,
            };
            place = sprite.place()?;
            if space == Space::Layer(None) {
                space = place.space;
            }
        }
        let (center, radius) = bounding_sphere(place);
        let reach = Reach {
            art: reach.art + center.z.abs() + radius + offset,
            ground: reach.ground + radius + offset,
            ..reach
        };
        Some(Extent { space, root_space: place.space, center: center.truncate(), reach, parent })
    }
}

/// The centre and radius of a sphere around every position of a place.
fn bounding_sphere(place: Place) -> (DVec3, f64) {
    place.path.map_or((place.position, 0.0), |path| path.bounding_sphere())
}
