use glam::{DMat2, DVec2};

use super::property::{Properties, properties_bytes};
use crate::projection::Rect;
use crate::scene::{Tile, rotation};

/// A spawn point, a wall, a prop: anything placed freely on a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapObject {
    /// Unique in its Tiled map or LDtk project.
    pub id: u32,
    /// Its name, or nothing.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// In art pixels from the map's origin, before its layer's [`offset`](crate::MapLayer::offset).
    pub position: DVec2,
    /// Degrees clockwise about `position`.
    pub rotation: f64,
    /// Its outline.
    pub shape: Shape,
    /// Whether a tile object is drawn.
    pub visible: bool,
    /// From 0 to 1. It multiplies the opacity of a tile object's layer.
    pub opacity: f32,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties,
    pub(crate) look: Option<ObjectLook>,
    /// Where `position` is in a tile object's box, from 0 to 1.
    pub(crate) alignment: DVec2,
}

impl MapObject {
    /// About how many bytes a clone takes.
    pub(crate) fn clone_bytes(&self) -> usize {
        let shape = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
            Shape::Text(text, _) => text.len(),
            _ => 0,
        };
        size_of::<Self>() + self.name.len() + self.class.len() + shape + properties_bytes(&self.properties)
    }

    /// A tile object's art point `p` lands on `position + drawn_axes() * (look.corner + p)`.
    pub(crate) fn drawn_axes(&self) -> DMat2 {
        rotation(self.rotation) * self.look.as_ref().map_or(DMat2::IDENTITY, |look| look.axes)
    }

    /// The size that a tile object is drawn at.
    pub(crate) fn drawn_size(&self) -> DVec2 {
        if let Shape::Tile(_, size) = self.shape { size } else { DVec2::ONE }
    }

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

/// How a tile object is drawn, apart from its position and rotation.
#[derive(Clone, Debug)]
pub(crate) struct ObjectLook {
    /// An index into the map's tileset.
    pub(crate) tile: u32,
    /// Its scale and flips.
    pub(crate) axes: DMat2,
    /// The art's top left corner from the object's position, in the art's own pixels.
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
