use std::sync::Arc;

use glam::{BVec2, DVec2, UVec2};

use super::layer::{MapContent, MapLayer};
use super::object::MapObject;
use super::property::Properties;
use crate::projection::Rect;
use crate::scene::{Color, Tile, TileArt, TileKind, Tileset};

/// A level from a map editor, or a world of levels: what to draw, and the data that a game needs.
#[derive(Clone, Debug, Default)]
pub struct Map {
    /// Back to front, with groups flattened.
    pub layers: Vec<MapLayer>,
    /// Its class, or nothing.
    pub class: String,
    /// The map's custom properties.
    pub properties: Properties,
    /// The colour that the editor shows behind it. It is not drawn.
    pub background: Option<Color>,
    pub(crate) size: UVec2,
    pub(crate) cell_size: UVec2,
    /// The box around its cells, unless it is infinite.
    pub(crate) frame: Option<Rect>,
    /// Every tile that the map can use, by global id.
    pub(crate) tileset: Arc<Tileset>,
    /// Those of an LDtk project or a Tiled world.
    pub(crate) levels: Arc<[Level]>,
}

/// One map of a world.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(crate) name: String,
    /// Where its origin is in the world.
    pub(crate) position: DVec2,
    /// The box around its cells, in the world.
    pub(crate) area: Rect,
    pub(crate) map: Arc<Map>,
}

impl Map {
    /// Its columns and rows. An infinite map may have tiles outside them.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The width and height of a cell, in art pixels.
    pub fn cell_size(&self) -> UVec2 {
        self.cell_size
    }

    /// The name of each level of an LDtk project or a Tiled world, and the art pixels that it covers in its world.
    pub fn levels(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.levels.iter().map(|level| (level.name.as_str(), level.area))
    }

    /// One of its [`levels`](Self::levels) as it was loaded, with its corner at the origin.
    pub fn level(&self, name: &str) -> Option<Self> {
        self.levels.iter().find(|level| level.name == name).map(|level| Self::clone(&level.map))
    }

    /// The hindmost layer of this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The hindmost layer of this name, to change it.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut MapLayer> {
        self.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// The objects of every layer, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(MapLayer::objects)
    }

    /// Every tile that it can use, numbered by Tiled's global ids. The maps of a Tiled world may each number theirs
    /// differently, so there ask a layer's grid or a [`level`](Self::level).
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The class, properties and collision shapes of a tile.
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.tileset.kind(tile)
    }

    /// The whole pixels that show all of it: its cells at each visible layer's offset, and any art
    /// that sticks out of them. Parallax is left out, and an image that repeats adds nothing that way.
    pub fn bounds(&self) -> Rect {
        let frame = self.frame.unwrap_or(Rect::NOTHING);
        // A world's frame covers all its levels, so it does not move with one layer.
        let cells = if self.levels.is_empty() { frame } else { Rect::NOTHING };
        let layers = self.layers.iter().filter(|layer| layer.visible).map(|layer| {
            let art = match &layer.content {
                // An LDtk layer ends at its level's edge, whatever its offset.
                MapContent::Tiles(grid) if grid.level_frame.is_some() => grid.bounds().unwrap_or(Rect::NOTHING),
                MapContent::Tiles(grid) => cells.union(grid.bounds().unwrap_or(cells)),
                MapContent::Objects(objects) => {
                    Rect::around(objects.iter().filter_map(|object| self.art_corners(object)).flatten())
                }
                MapContent::Image { cel, repeat } => {
                    let image = Rect::new(DVec2::ZERO, cel.size.as_dvec2());
                    let repeat = if self.frame.is_some() { *repeat } else { BVec2::FALSE };
                    let min = DVec2::select(repeat, Rect::NOTHING.min, image.min);
                    Rect::new(min, DVec2::select(repeat, Rect::NOTHING.max, image.max))
                }
            };
            art.moved(layer.offset)
        });
        let bounds = layers.fold(frame, Rect::union);
        if bounds.is_empty() { Rect::new(DVec2::ZERO, self.cell_size.as_dvec2()) } else { bounds.whole() }
    }

    /// About how many bytes a clone takes.
    pub(crate) fn clone_bytes(&self) -> u64 {
        self.layers.iter().map(|layer| layer.clone_bytes() as u64).sum()
    }

    fn art_corners(&self, object: &MapObject) -> Option<[DVec2; 4]> {
        let TileArt { cel, foot, corner, axes, .. } = self.tileset.object_art(object, 0.0)?;
        Some(Rect::new(DVec2::ZERO, cel.size.as_dvec2()).corners().map(|point| foot + corner + axes * point))
    }
}
