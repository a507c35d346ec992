//! A spatial index of the sprites that nobody is changing, so that they cost nothing out of sight.
//!
//! Writing to a sprite wakes it, and every frame looks at each sprite that is awake. Now and then
//! a sweep files those that were not written since the last one into cells of the ground.

use glam::{DVec2, IVec2, U8Vec2};
use rustc_hash::FxHashMap;

use super::store::Store;
use super::{Id, Image, Layer, Pivot, Scene, Sprite};
use crate::projection::Rect;

const CELL: f64 = 128.0;
/// A larger or higher sprite stays awake: it would widen the search for all the others.
const MAX_REACH: f64 = 256.0;
/// A sprite beyond this has no cell.
const FARTHEST: f64 = CELL * i32::MAX as f64;
/// Advances between sweeps: enough that a sprite which moves every few frames stays awake.
const SWEEP_EVERY: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Written,
    Idle,
    /// At this place in its cell.
    Filed(u32),
}

/// A sprite and its whole pixel within its cell, so that a search need not touch the sprite.
#[derive(Clone, Copy, Debug)]
struct Filed {
    id: Id<Sprite>,
    pixel: U8Vec2,
}

/// The resting sprites of one layer.
#[derive(Clone, Debug, Default)]
struct LayerGrid {
    cells: FxHashMap<IVec2, Vec<Filed>>,
    /// No filed pixel is farther than this from its sprite's ground point.
    reach: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SpatialIndex {
    /// By slot.
    states: Vec<State>,
    /// It may also hold removed sprites, until the next sweep.
    awake: Vec<Id<Sprite>>,
    shelves: FxHashMap<Option<Id<Layer>>, LayerGrid>,
    /// The least reach that each image had when a sprite was filed with it.
    image_reach: FxHashMap<Id<Image>, f64>,
    advances: u32,
}

fn cell_of(ground: DVec2) -> IVec2 {
    (ground / CELL).floor().as_ivec2()
}

impl LayerGrid {
    /// Adds the sprites whose ground point is in `area`, or within a pixel of it.
    fn search(&self, area: Rect, found: &mut Vec<Id<Sprite>>) {
        let mut search_cell = |(key, cell): (&IVec2, &Vec<Filed>)| {
            let area = area.moved(-key.as_dvec2() * CELL).grown(DVec2::splat(1.5));
            found.extend(cell.iter().filter(|filed| area.contains(filed.pixel.as_dvec2())).map(|filed| filed.id));
        };
        let (low, high) = (cell_of(area.min), cell_of(area.max));
        let keys = high.as_dvec2() - low.as_dvec2() + 1.0;
        if keys.abs().element_product() > self.cells.len() as f64 {
            self.cells.iter().filter(|(key, _)| key.cmpge(low).all() && key.cmple(high).all()).for_each(search_cell);
        } else if keys.min_element() > 0.0 {
            let keys = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
            keys.filter_map(|key| self.cells.get_key_value(&key)).for_each(&mut search_cell);
        }
    }
}

impl SpatialIndex {
    pub(super) fn admit(&mut self, id: Id<Sprite>, sprites: &Store<Sprite>) {
        if sprites.get(id).is_none() {
            return;
        }
        self.states.resize(self.states.len().max(id.slot() + 1), State::Idle);
        self.states[id.slot()] = State::Idle;
        if self.awake.len() > 2 * self.states.len() {
            self.awake.retain(|id| sprites.get(*id).is_some());
        }
        self.awake.push(id);
    }

    #[inline]
    pub(super) fn wake(&mut self, id: Id<Sprite>, sprites: &Store<Sprite>) {
        let Some(sprite) = sprites.get(id) else { return };
        if let State::Filed(place) = std::mem::replace(&mut self.states[id.slot()], State::Written) {
            self.unfile(id, sprite, place);
        }
    }

    #[cold]
    fn unfile(&mut self, id: Id<Sprite>, sprite: &Sprite, place: u32) {
        let key = cell_of(sprite.position.truncate());
        let shelf = self.shelves.entry(sprite.layer).or_default();
        let cell = shelf.cells.entry(key).or_default();
        cell.swap_remove(place as usize);
        if let Some(moved) = cell.get(place as usize) {
            self.states[moved.id.slot()] = State::Filed(place);
        }
        if cell.is_empty() {
            shelf.cells.remove(&key);
        }
        if shelf.cells.is_empty() {
            self.shelves.remove(&sprite.layer);
        }
        self.awake.push(id);
    }

    pub(super) fn sweep(&mut self, sprites: &Store<Sprite>, images: &Store<Image>) {
        let due = self.advances.is_multiple_of(SWEEP_EVERY);
        self.advances = self.advances.wrapping_add(1);
        if !due {
            return;
        }
        if self.is_outgrown(images) {
            self.image_reach.clear();
            for Filed { id, .. } in self.shelves.drain().flat_map(|(_, shelf)| shelf.cells.into_values()).flatten() {
                self.states[id.slot()] = State::Idle;
                self.awake.push(id);
            }
        }
        self.image_reach.retain(|id, _| images.get(*id).is_some());
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&id| {
            sprites.get(id).is_some_and(|sprite| {
                let written = std::mem::replace(&mut self.states[id.slot()], State::Idle) == State::Written;
                written || !self.file(id, sprite, images)
            })
        });
        awake.sort();
        awake.shrink_to(2 * awake.len());
        self.awake = awake;
    }

    /// Files a sprite, if its place depends on nothing but its `position`.
    fn file(&mut self, id: Id<Sprite>, sprite: &Sprite, images: &Store<Image>) -> bool {
        let image = sprite.image.and_then(|id| Some((id, images.get(id)?.reach())));
        let extent = image.map_or(0.0, |(_, reach)| reach)
            + sprite.size.map_or(0.0, |size| size.as_dvec2().length())
            + sprite.pivot.map_or(0.0, Pivot::reach);
        let reach = extent * f64::from(sprite.scale.abs().max_element()) + sprite.position.z.abs();
        let rests = reach <= MAX_REACH
            && sprite.position.abs().cmplt(glam::DVec3::splat(FARTHEST)).all()
            && sprite.path.is_none();
        if rests {
            if let Some((id, reach)) = image {
                self.image_reach.entry(id).and_modify(|least| *least = least.min(reach)).or_insert(reach);
            }
            let shelf = self.shelves.entry(sprite.layer).or_default();
            shelf.reach = shelf.reach.max(reach);
            let key = cell_of(sprite.position.truncate());
            let cell = shelf.cells.entry(key).or_default();
            self.states[id.slot()] = State::Filed(cell.len() as u32);
            cell.push(Filed { id, pixel: (sprite.position.truncate() - key.as_dvec2() * CELL).as_u8vec2() });
        }
        rests
    }

    /// Whether an image was replaced by a larger one, so that no shelf's reach holds.
    fn is_outgrown(&self, images: &Store<Image>) -> bool {
        self.image_reach.iter().any(|(id, reach)| images.get(*id).is_some_and(|image| image.reach() > *reach))
    }
}

impl Scene {
    /// The sprites that may be in sight, in the order in which they were added.
    ///
    /// `area` gives, for a layer and a reach, the ground on which a sprite of that reach can be seen.
    pub(crate) fn sprites_near(
        &self,
        area: &dyn Fn(Option<Id<Layer>>, f64) -> Vec<Rect>,
    ) -> impl Iterator<Item = (Id<Sprite>, &Sprite)> + use<'_> {
        let outgrown = self.sprite_index.is_outgrown(&self.images);
        let mut filed = Vec::new();
        for (layer, shelf) in &self.sprite_index.shelves {
            let areas = if outgrown { vec![Rect::EVERYTHING] } else { area(*layer, shelf.reach) };
            areas.into_iter().for_each(|area| shelf.search(area, &mut filed));
        }
        let awake = &self.sprite_index.awake;
        let ids = if filed.is_empty() && awake.is_sorted() {
            std::borrow::Cow::Borrowed(awake.as_slice())
        } else {
            filed.sort_unstable();
            filed.dedup();
            filed.extend(awake);
            filed.sort();
            filed.into()
        };
        (0..ids.len()).filter_map(move |index| Some((ids[index], self.sprites.get(ids[index])?)))
    }
}
