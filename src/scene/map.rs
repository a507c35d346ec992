use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{BVec2, DMat2, DVec2, UVec2};

use super::tiles::rotation;
use super::{Cel, Color, Tile, TileGrid, TileKind, Tileset};
use crate::projection::Rect;

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A switch.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text.
    String(String),
    /// A file, as a path that a [`Loader`](crate::Loader) can open. It is empty if none was chosen.
    File(PathBuf),
    /// A colour. It is transparent if none was chosen.
    Color(Color),
    /// The `id` of another object.
    Object(u32),
    /// The members of a class.
    Class(Properties),
    /// Several values.
    List(Vec<Property>),
}

impl Property {
    /// Its value, if it is a switch.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// Its value, if it is a whole number.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    /// Its value, if it is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Float(value) = self { Some(*value) } else { self.as_i64().map(|value| value as f64) }
    }

    /// Its value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(value) = self { Some(value) } else { None }
    }
}

/// A level from a map editor: what to draw, and the data that a game needs.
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
    /// The view centre at which layers with parallax line up.
    pub(crate) parallax_origin: DVec2,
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

    /// Every tile that it can use, numbered by Tiled's global ids.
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
        let layers = self.layers.iter().filter(|layer| layer.visible).map(|layer| {
            let art = match &layer.content {
                MapContent::Tiles(grid) => frame.union(grid.bounds().unwrap_or(frame)),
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

    fn art_corners(&self, object: &MapObject) -> Option<[DVec2; 4]> {
        let look = object.look.as_ref().filter(|_| object.visible)?;
        let art = Rect::new(DVec2::ZERO, self.tileset.cel(look.tile, 0.0)?.size.as_dvec2());
        Some(art.corners().map(|point| object.position + look.axes * (look.corner + point)))
    }
}

/// One layer of a [`Map`], with the settings of its groups folded in.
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
    /// The names of the groups that it is in.
    pub(crate) groups: Vec<String>,
    pub(crate) offset: DVec2,
    pub(crate) parallax: DVec2,
    pub(crate) tint: Color,
    pub(crate) opacity: f32,
    pub(crate) content: MapContent,
}

#[derive(Clone, Debug)]
pub(crate) enum MapContent {
    Tiles(TileGrid),
    /// In drawing order.
    Objects(Vec<MapObject>),
    Image {
        cel: Cel,
        repeat: BVec2,
    },
}

impl MapLayer {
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

    /// Its objects in drawing order. Only an object layer has any.
    pub fn objects(&self) -> &[MapObject] {
        if let MapContent::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// Its objects, to move or hide one.
    pub fn objects_mut(&mut self) -> &mut [MapObject] {
        if let MapContent::Objects(objects) = &mut self.content { objects } else { &mut [] }
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.groups.iter().any(|group| group == name)
    }
}

/// A spawn point, a wall, a prop: anything placed freely on a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapObject {
    /// Unique in its map.
    pub id: u32,
    /// Its name, or nothing.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// In art pixels from the map's origin, before its layer's [`offset`](MapLayer::offset).
    pub position: DVec2,
    /// Degrees clockwise about `position`.
    pub rotation: f64,
    /// Its outline.
    pub shape: Shape,
    /// Whether a tile object is drawn.
    pub visible: bool,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties,
    pub(crate) look: Option<ObjectLook>,
    /// Where `position` is in a tile object's box, from 0 to 1.
    pub(crate) alignment: DVec2,
}

impl MapObject {
    /// The box around its shape, turned and at its position. A turned ellipse or capsule counts as
    /// its rectangle.
    pub fn bounds(&self) -> Rect {
        let turn = rotation(self.rotation);
        let around = |points: &[DVec2]| Rect::around(points.iter().map(|point| self.position + turn * *point));
        match self.shape {
            Shape::Polygon(ref points) | Shape::Polyline(ref points) if !points.is_empty() => around(points),
            Shape::Point | Shape::Polygon(_) | Shape::Polyline(_) => around(&[DVec2::ZERO]),
            Shape::Rectangle(size)
            | Shape::Ellipse(size)
            | Shape::Capsule(size)
            | Shape::Text(_, size)
            | Shape::Tile(_, size) => around(&Rect::new(DVec2::ZERO, size).moved(-self.alignment * size).corners()),
        }
    }
}

/// How a tile object is drawn: its art's point `p` lands on `position + axes * (corner + p)`.
#[derive(Clone, Debug)]
pub(crate) struct ObjectLook {
    /// An index into the map's tileset.
    pub(crate) tile: u32,
    pub(crate) axes: DMat2,
    pub(crate) corner: DVec2,
}

/// The outline of a [`MapObject`], measured from its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A place with no size.
    Point,
    /// A rectangle of this size.
    Rectangle(DVec2),
    /// The ellipse that fills a rectangle of this size.
    Ellipse(DVec2),
    /// A rectangle of this size whose shorter sides are half circles.
    Capsule(DVec2),
    /// A closed outline.
    Polygon(Vec<DVec2>),
    /// An open line.
    Polyline(Vec<DVec2>),
    /// Text in a box of this size. It is not drawn.
    Text(String, DVec2),
    /// A tile, drawn at this size.
    Tile(Tile, DVec2),
}
