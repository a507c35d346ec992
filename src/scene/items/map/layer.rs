use std::sync::Arc;

use glam::{BVec2, DVec2};

use super::auto_layer::{AutoLayer, LayerKey};
use super::object::MapObject;
use super::property::{Properties, properties_bytes};
use crate::scene::{Blend, Cel, Color, Squares, TileGrid};

/// One layer of a [`Map`](crate::Map), with the settings of its groups folded in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// Its custom properties, over those of its groups.
    pub properties: Properties,
    /// On an upright layer: how far it is above that layer's z. Tiled's property `z` sets it, or else an isometric,
    /// staggered or hexagonal layer's upward offset.
    pub z: f64,
    /// On an upright layer: the height of its tiles as solids. Tiled's property `height` sets it.
    pub height: Option<f64>,
    /// Whether its tiles may be solids. Tiled's property `solid` sets it.
    pub solid: bool,
    /// Whether its solids are left out of a view whose target is beneath them. Tiled's property `cutaway` sets it.
    pub cutaway: bool,
    /// How much of the upward part of `offset` may stand for `z`.
    pub(crate) lift: f64,
    /// Only a layer of an isometric map has these. Their origin counts from the map's.
    pub(crate) squares: Option<Squares>,
    /// The names of the groups that it is in.
    pub(crate) groups: Vec<String>,
    pub(crate) offset: DVec2,
    pub(crate) parallax: DVec2,
    /// The view centre, from the map's origin, at which parallax does not move it.
    pub(crate) parallax_origin: DVec2,
    pub(crate) blend: Blend,
    pub(crate) tint: Color,
    pub(crate) opacity: f32,
    pub(crate) int_grid: Option<Box<TileGrid>>,
    /// Only a layer of LDtk's has one.
    pub(crate) key: Option<LayerKey>,
    pub(crate) auto: Option<Arc<AutoLayer>>,
    pub(crate) content: MapContent,
}

#[derive(Clone, Debug)]
pub(crate) enum MapContent {
    Tiles(Box<TileGrid>),
    /// In drawing order.
    Objects(Vec<MapObject>),
    Image {
        cel: Cel,
        repeat: BVec2,
    },
}

impl MapLayer {
    pub(crate) fn new(name: &str, content: MapContent) -> Self {
        Self {
            name: name.to_owned(),
            class: String::new(),
            visible: true,
            properties: Properties::new(),
            z: 0.0,
            height: None,
            solid: true,
            cutaway: false,
            lift: 0.0,
            squares: None,
            groups: Vec::new(),
            offset: DVec2::ZERO,
            parallax: DVec2::ONE,
            parallax_origin: DVec2::ZERO,
            blend: Blend::Normal,
            tint: Color::WHITE,
            opacity: 1.0,
            int_grid: None,
            key: None,
            auto: None,
            content,
        }
    }

    /// About how many bytes a clone takes. It shares its grids' chunks.
    pub(crate) fn clone_bytes(&self) -> usize {
        let names: usize = [&self.name, &self.class].into_iter().chain(&self.groups).map(|name| 32 + name.len()).sum();
        let chunks: usize = self.tiles().into_iter().chain(self.int_grid()).map(TileGrid::chunk_count).sum();
        let objects: usize = self.objects().iter().map(MapObject::clone_bytes).sum();
        size_of::<Self>() + names + properties_bytes(&self.properties) + 512 * chunks.min(64) + 32 * chunks + objects
    }

    /// Where its tiles and objects count from, in art pixels from the map's origin.
    pub fn offset(&self) -> DVec2 {
        self.offset
    }

    /// Its grid, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileGrid> {
        if let MapContent::Tiles(grid) = &self.content { Some(grid) } else { None }
    }

    /// Its grid, to change a tile.
    pub fn tiles_mut(&mut self) -> Option<&mut TileGrid> {
        if let MapContent::Tiles(grid) = &mut self.content { Some(grid) } else { None }
    }

    /// Its values, if it is an IntGrid layer of LDtk. A cell's [`Tile::index`](crate::Tile::index) is its value, and its
    /// kind's `class` is that value's name. They are not drawn. [`Map::set_int_grid`](crate::Map::set_int_grid) changes one.
    pub fn int_grid(&self) -> Option<&TileGrid> {
        self.int_grid.as_deref()
    }

    /// Its objects in drawing order. Only an object layer has any.
    pub fn objects(&self) -> &[MapObject] {
        if let MapContent::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// Its objects, to move or hide one.
    pub fn objects_mut(&mut self) -> &mut [MapObject] {
        if let MapContent::Objects(objects) = &mut self.content { objects } else { &mut [] }
    }

    /// Makes it look as it does in an editor's exported picture.
    pub(crate) fn remove_parallax(&mut self) {
        self.parallax = DVec2::ONE;
        if let Some(frame) = self.tiles_mut().and_then(|grid| grid.level_frame.as_mut()) {
            frame.scale = 1.0;
        }
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.groups.iter().any(|group| group == name)
    }
}
