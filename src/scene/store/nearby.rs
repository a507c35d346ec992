//! Finds the items near some ground, through the spatial index.

use glam::DVec2;

use super::id::Id;
use super::kind::{Reach, Space};
use super::kinds::Item;
use crate::projection::Rect;
use crate::scene::items::layer::Layer;
use crate::scene::items::light::Wall;
use crate::scene::root::Scene;
use crate::shader::Shader;

impl Scene {
    /// The items of one kind that may be in sight, in the order in which they were added. All that are awake are
    /// among them.
    ///
    /// `areas` gives, for a layer and a radius, the ground of that layer on which art of that radius can be seen. For
    /// a kind that is on no layer, it gives ground in the world.
    pub(crate) fn near<T: Item>(
        &self,
        areas: &dyn Fn(Option<Id<Layer>>, f64) -> Vec<Rect>,
    ) -> impl Iterator<Item = (Id<T>, &T)> + use<'_, T> {
        let (is_stale, margin) = (self.has_image_grown(), self.shader_margin());
        let shift = |space| match space {
            Space::World => DVec2::ZERO,
            Space::Layer(layer) => self.layer_shift(layer).truncate(),
        };
        let store = self.store::<T>();
        let ids = store.index.search(&|space, root_space, Reach { art, ground, scale }| {
            if is_stale {
                return vec![Rect::EVERYTHING];
            }
            let layer = if let Space::Layer(layer) = space { layer } else { None };
            let to_root = if space == root_space { DVec2::ZERO } else { shift(space) - shift(root_space) };
            let areas = areas(layer, art + margin * scale).into_iter();
            areas.map(|area| area.moved(to_root).grown(DVec2::splat(ground))).collect()
        });
        (0..ids.len()).filter_map(move |index| Some((ids[index], store.get_in_turn(ids[index])?)))
    }

    /// The items of one kind that are not asleep in the spatial index, in no particular order.
    pub(crate) fn awake<T: Item>(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.store::<T>().index.awake.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    /// No fewer than [`awake`](Self::awake) gives. It costs nothing to find.
    pub(in crate::scene) fn awake_count<T: Item>(&self) -> usize {
        self.store::<T>().index.awake.len()
    }

    /// The items that were added after this one, newest first.
    pub(in crate::scene) fn added_after<T: Item>(&self, id: Option<Id<T>>) -> impl Iterator<Item = (Id<T>, &T)> {
        let newer = self.store::<T>().order.iter().rev().take_while(move |other| Some(**other) > id);
        newer.filter_map(|&id| Some((id, self.get(id)?)))
    }

    /// The walls whose bounding box touches one of the areas, in the order in which they were added.
    pub(crate) fn walls_near<'a>(&'a self, areas: &'a [Rect]) -> impl Iterator<Item = &'a Wall> {
        self.near::<Wall>(&|_, _| areas.to_vec()).map(|(_, wall)| wall).filter(|wall| {
            let bounds = wall.bounds().grown(DVec2::ONE);
            wall.height > 0.0
                && wall.points.iter().all(|point| point.is_finite())
                && areas.iter().any(|area| area.overlaps(bounds))
        })
    }

    /// The most by which any shader moves a frame's corner outwards.
    fn shader_margin(&self) -> f64 {
        let margin = self.iter::<Shader>().map(|(_, shader)| shader.margin).max();
        margin.map_or(0.0, |margin| f64::from(margin) * std::f64::consts::SQRT_2)
    }
}
