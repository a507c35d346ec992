//! Lines, polygons, rectangles and ellipses on the pixel grid.

use glam::{DVec2, DVec3, UVec2};

use super::layer::Layer;
use super::placement::Anchor;
use super::sprite::Sprite;
use crate::scene::color::Color;
use crate::scene::store::id::Id;

/// A shape with hard edges on the pixel grid: a scene file's `[[shape]]`. No pixel of it is painted twice.
///
/// ```
/// use pixloom::glam::{DVec2, UVec2};
/// use pixloom::{Color, Primitive, Scene};
///
/// let mut scene = Scene::new();
/// scene.add(Primitive::line([DVec2::ZERO, DVec2::new(40.0, 9.0)], Color::WHITE));
/// scene.add(Primitive::ellipse(UVec2::new(15, 7), Color::WHITE).filled(Color::BLACK).at(DVec2::new(8.0, 20.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Primitive {
    /// What it draws, measured from `position`.
    pub geometry: Geometry,
    /// `None` is its parent's layer, or else the default layer.
    pub layer: Option<Id<Layer>>,
    /// As a sprite's.
    pub position: DVec3,
    /// As a sprite's.
    pub parent: Option<Id<Sprite>>,
    /// On a screen layer: the point of the picture from which `position` counts.
    pub anchor: Anchor,
    /// The colour of the line or the outline.
    pub color: Option<Color>,
    /// The colour of the inside. A line has none.
    pub fill: Option<Color>,
    /// The outline's width in pixels. In a rectangle or an ellipse it grows inwards.
    pub width: u32,
    /// From 0 to 1.
    pub opacity: f32,
    /// As a sprite's.
    pub order: i32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether light and fog change it.
    pub lit: bool,
}

/// The form of a [`Primitive`]. A point names the pixel that it snaps to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// Straight lines from each point to the next, with both ends.
    Line(Vec<DVec2>),
    /// The same, closed. Where it crosses itself, the inside goes by the even-odd rule.
    Polygon(Vec<DVec2>),
    /// A box of this size, right of and below the position.
    Rect(UVec2),
    /// The ellipse that touches all four sides of such a box.
    Ellipse(UVec2),
}

impl Primitive {
    /// A one-pixel outline, at the origin.
    pub fn new(geometry: Geometry, color: Color) -> Self {
        Self {
            geometry,
            layer: None,
            position: DVec3::ZERO,
            parent: None,
            anchor: Anchor::default(),
            color: Some(color),
            fill: None,
            width: 1,
            opacity: 1.0,
            order: 0,
            visible: true,
            lit: true,
        }
    }

    /// A line through points.
    pub fn line(points: impl IntoIterator<Item = DVec2>, color: Color) -> Self {
        Self::new(Geometry::Line(points.into_iter().collect()), color)
    }

    /// The outline of a polygon.
    pub fn polygon(points: impl IntoIterator<Item = DVec2>, color: Color) -> Self {
        Self::new(Geometry::Polygon(points.into_iter().collect()), color)
    }

    /// The outline of a box whose top left corner is the position.
    pub fn rect(size: UVec2, color: Color) -> Self {
        Self::new(Geometry::Rect(size), color)
    }

    /// The outline of the ellipse in such a box.
    pub fn ellipse(size: UVec2, color: Color) -> Self {
        Self::new(Geometry::Ellipse(size), color)
    }

    /// The outline of a circle around a ground point.
    pub fn circle(center: DVec2, radius: u32, color: Color) -> Self {
        Self::ellipse(UVec2::splat(radius.saturating_mul(2).saturating_add(1)), color).at(center - f64::from(radius))
    }

    /// The same shape with its inside in a colour.
    #[must_use]
    pub fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// The same shape at a ground point.
    #[must_use]
    pub fn at(self, ground: DVec2) -> Self {
        Self { position: ground.extend(self.position.z), ..self }
    }

    /// The same shape on a layer.
    #[must_use]
    pub fn on(self, layer: Id<Layer>) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// The same shape as a sprite's child.
    #[must_use]
    pub fn child_of(self, parent: Id<Sprite>) -> Self {
        Self { parent: Some(parent), ..self }
    }
}
