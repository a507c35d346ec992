//! Joins levels into one map, for LDtk projects and Tiled worlds.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use crate::projection::Rect;
use crate::scene::{Level, Map, MapContent, MapLayer, Tile, Tileset};

/// Levels with different tilesets give their tile objects numbers from here, where no cell has one.
const OBJECT_TILES: u32 = 1 << 27;

/// A level whose origin is at `position` in its world.
pub(super) fn level(name: String, position: DVec2, map: Arc<Map>) -> Level {
    Level { name, position, area: map.frame.unwrap_or_else(|| map.bounds()).moved(position), map }
}

/// A map with the layers of every level, in the order of `key`, which is given each layer and its level's index.
pub(super) fn join<K: Ord>(
    levels: Vec<Level>,
    budget: &mut Budget,
    key: impl Fn(usize, &MapLayer) -> K,
) -> Result<Map, String> {
    let Some(first) = levels.first().map(|level| &level.map) else { return Ok(Map::default()) };
    let is_uniform = levels.iter().all(|level| Arc::ptr_eq(&level.map.tileset, &first.tileset));
    let (mut layers, mut object_tiles) = (Vec::new(), ObjectTiles::default());
    let mut ground = None;
    for (index, level) in levels.iter().enumerate() {
        budget.keep(level.map.clone_bytes())?;
        for layer in &level.map.layers {
            let (offset, parallax_origin) = (layer.offset + level.position, layer.parallax_origin + level.position);
            // All levels lie on the first one's ground, so that they meet as they do in the editor.
            let squares = layer.squares.map(|own| *ground.get_or_insert(own));
            let mut placed = MapLayer { offset, parallax_origin, squares, ..layer.clone() };
            if !is_uniform {
                object_tiles.adopt(&mut placed, &level.map.tileset);
            }
            layers.push((key(index, layer), placed));
        }
    }
    layers.sort_by(|(a, _), (b, _)| a.cmp(b));
    let frame = levels.iter().fold(Rect::NOTHING, |frame, level| frame.union(level.area));
    Ok(Map {
        layers: layers.into_iter().map(|(_, layer)| layer).collect(),
        size: (frame.size() / first.cell_size.as_dvec2()).ceil().as_uvec2(),
        cell_size: first.cell_size,
        frame: Some(frame),
        tileset: if is_uniform { first.tileset.clone() } else { Arc::new(object_tiles.tileset) },
        levels: levels.into(),
        ..Map::default()
    })
}

/// The tiles that a world's objects show. A grid has its own tileset, but an object draws from its map's.
#[derive(Default)]
struct ObjectTiles {
    tileset: Tileset,
    /// By a level's tileset and a number in it.
    numbers: FxHashMap<(*const Tileset, u32), u32>,
}

impl ObjectTiles {
    fn adopt(&mut self, layer: &mut MapLayer, from: &Arc<Tileset>) {
        let MapContent::Objects(objects) = &mut layer.content else { return };
        for look in objects.iter_mut().filter_map(|object| object.look.as_mut()) {
            look.tile = *self.numbers.entry((Arc::as_ptr(from), look.tile)).or_insert_with(|| {
                let number = self.tileset.end().max(OBJECT_TILES);
                self.tileset.push(number, from.kind(Tile::new(look.tile)).cloned().unwrap_or_default());
                number
            });
        }
    }
}
