//! Finds the items near some ground, through the spatial indexes.

use glam::DVec2;

use super::id::Id;
use crate::projection::Rect;
use crate::scene::items::layer::Layer;
use crate::scene::items::light::Wall;
use crate::scene::items::primitive::Primitive;
use crate::scene::items::sprite::Sprite;
use crate::scene::root::Scene;
use crate::scene::text::Text;

impl Scene {
    /// The sprites that may be in sight, in the order in which they were added. Those with a path,
    /// a parent or an attachment are always among them.
    ///
    /// `areas` gives, for a layer and a reach, the ground on which a sprite of that reach can be seen.
    pub(crate) fn sprites_near(
        &self,
        areas: &dyn Fn(Option<Id<Layer>>, f64) -> Vec<Rect>,
    ) -> impl Iterator<Item = (Id<Sprite>, &Sprite)> + use<'_> {
        let (stale, margin) = (self.items.has_image_grown(), self.shader_margin());
        self.items.sprite_index.search(&self.items.sprites, &|layer, reach| {
            if stale { vec![Rect::EVERYTHING] } else { areas(layer, reach.distance + margin * reach.scale) }
        })
    }

    /// As [`sprites_near`](Self::sprites_near), for texts.
    pub(crate) fn texts_near(
        &self,
        areas: &dyn Fn(Option<Id<Layer>>, f64) -> Vec<Rect>,
    ) -> impl Iterator<Item = (Id<Text>, &Text)> + use<'_> {
        let margin = self.shader_margin();
        self.items
            .text_index
            .search(&self.items.texts, &|layer, reach| areas(layer, reach.distance + margin * reach.scale))
    }

    /// The sprites that can have moved lately: those that were written, and those with a path, a parent
    /// or an attachment. Some may have been removed.
    pub(crate) fn awake_sprites(&self) -> &[Id<Sprite>] {
        self.items.sprite_index.awake()
    }

    /// Every shape, in the order in which they were added.
    pub(crate) fn primitives(&self) -> impl Iterator<Item = (Id<Primitive>, &Primitive)> {
        self.iter()
    }

    /// The walls whose bounding box touches one of the areas, in the order in which they were added.
    pub(crate) fn walls_near<'a>(&'a self, areas: &'a [Rect]) -> impl Iterator<Item = &'a Wall> {
        let found = self.items.wall_index.search(&self.items.walls, &|_, reach| grown(areas, reach.distance));
        found.map(|(_, wall)| wall).filter(|wall| {
            let bounds = wall.bounds().grown(DVec2::ONE);
            wall.height > 0.0
                && wall.points.iter().all(|point| point.is_finite())
                && areas.iter().any(|area| area.overlaps(bounds))
        })
    }

    /// The most by which any shader moves a frame's corner outwards.
    fn shader_margin(&self) -> f64 {
        let margin = self.items.shaders.entries().map(|(_, shader)| shader.margin).max();
        margin.map_or(0.0, |margin| f64::from(margin) * std::f64::consts::SQRT_2)
    }
}

pub(in crate::scene) fn grown(areas: &[Rect], margin: f64) -> Vec<Rect> {
    areas.iter().map(|area| area.grown(DVec2::splat(margin))).collect()
}
