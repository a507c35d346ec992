//! Finds the few sprites that need more than drawing, so that floors cost nothing in a scene without them.

use crate::scene::{Image, Scene, Sprite};

/// With more sprites awake than this, they are counted only as often as the spatial index is swept.
const MOST_COUNTED: usize = 4096;

impl Scene {
    pub(super) fn take_census(&mut self) {
        self.census.has_solid_sprites = self.may_have_solid_sprites();
        let newest = self.added_after::<Sprite>(self.census.newest).next().map(|(id, _)| id);
        self.census.newest = newest.or(self.census.newest);
        if !self.is_sweep_due() && self.awake_count::<Sprite>() > MOST_COUNTED {
            return;
        }
        let mut census = std::mem::take(&mut self.census);
        census.path_walkers.clear();
        census.has_solid_sprites |= self.iter::<Image>().any(|(_, image)| image.form.is_some() || image.has_models());
        for (id, sprite) in self.awake::<Sprite>() {
            census.has_solid_sprites |= sprite.form.is_some();
            if sprite.path.is_some() && sprite.may_be_grounded() {
                census.path_walkers.push(id);
            }
        }
        self.census = census;
    }

    /// `false` if it is known that no sprite is a solid.
    pub(super) fn may_have_solid_sprites(&self) -> bool {
        self.census.has_solid_sprites || self.added_after(self.census.newest).any(|(_, sprite)| self.is_solid(sprite))
    }
}
