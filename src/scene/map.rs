use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{BVec2, DMat2, DVec2};

use super::{Cel, Color, Tile, TileGrid, Tileset};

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
    /// Text, or a file's path.
    String(String),
    /// A colour.
    Color(Color),
    /// The `id` of another object.
    Object(u32),
    /// The members of a class.
    Class(Properties),
}

/// A level from a map editor: what to draw, and the data that a game needs.
#[derive(Clone, Debug, Default)]
pub struct Map {
    /// Back to front, with groups flattened.
    pub layers: Vec<MapLayer>,
    /// The map's custom properties.
    pub properties: Properties,
    /// Every tile that the map can use, by global id.
    pub(crate) tileset: Arc<Tileset>,
    /// The view centre at which layers with parallax line up.
    pub(crate) parallax_origin: DVec2,
}

/// One layer of a [`Map`], with the settings of its groups folded in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name, which need not be unique.
    pub name: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// Its custom properties.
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
    /// In art pixels from the map's origin.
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
    /// A closed outline.
    Polygon(Vec<DVec2>),
    /// An open line.
    Polyline(Vec<DVec2>),
    /// Text in a box of this size. It is not drawn.
    Text(String, DVec2),
    /// A tile, drawn at this size.
    Tile(Tile, DVec2),
}
