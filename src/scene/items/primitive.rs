//! Lines, polygons, rectangles and ellipses on the pixel grid.

mod bitmap;

use glam::{DMat2, DVec2, DVec3, UVec2};

use self::bitmap::ShapeBitmap;
use super::builders::builders;
use super::layer::Layer;
use super::mask::Mask;
use super::placement::Anchor;
use super::sprite::Sprite;
use crate::projection::{Rect, snap, snap2};
use crate::scene::Blend;
use crate::scene::color::Color;
use crate::scene::root::Scene;
use crate::scene::store::checker::Checker;
use crate::scene::store::id::Id;
use crate::scene::store::kind::{Kind, Place, Reach};

/// A shape that reaches farther from its pivot is not drawn. Within it, products of coordinates fit an `i64`.
const FARTHEST: f64 = (1 << 29) as f64;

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
    /// On a screen layer: the sprite from whose shown point `position` counts.
    pub attach: Option<Id<Sprite>>,
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// The colour of the line or the outline.
    pub color: Option<Color>,
    /// The colour of the inside. A line has none.
    pub fill: Option<Color>,
    /// The outline's width in pixels. In a rectangle or an ellipse it grows inwards.
    pub width: u32,
    /// From 0 to 1.
    pub opacity: f32,
    /// From 0 to 1: the share of its light that spreads, if the scene has a [`Glow`](crate::Glow).
    pub glow: f32,
    /// The sprite or shape that says where it shows.
    pub mask: Option<Box<Mask>>,
    /// As a sprite's.
    pub order: i32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether light and fog change it.
    pub lit: bool,
    #[doc(hidden)]
    pub bitmap: ShapeBitmap,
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

builders!(Primitive: at, on, child_of, anchored, with_order, with_opacity, unlit);

impl Primitive {
    /// A one-pixel outline, at the origin.
    pub fn new(geometry: Geometry, color: Color) -> Self {
        Self {
            geometry,
            layer: None,
            position: DVec3::ZERO,
            parent: None,
            anchor: Anchor::default(),
            attach: None,
            blend: Blend::default(),
            color: Some(color),
            fill: None,
            width: 1,
            opacity: 1.0,
            glow: 0.0,
            mask: None,
            order: 0,
            visible: true,
            lit: true,
            bitmap: ShapeBitmap::default(),
        }
    }

    /// A line through points.
    pub fn line(points: impl IntoIterator<Item = impl Into<DVec2>>, color: Color) -> Self {
        Self::new(Geometry::Line(points.into_iter().map(Into::into).collect()), color)
    }

    /// The outline of a polygon.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<DVec2>>, color: Color) -> Self {
        Self::new(Geometry::Polygon(points.into_iter().map(Into::into).collect()), color)
    }

    /// The outline of a box whose top left corner is the position.
    pub fn rect(size: impl Into<UVec2>, color: Color) -> Self {
        Self::new(Geometry::Rect(size.into()), color)
    }

    /// The outline of the ellipse in such a box.
    pub fn ellipse(size: impl Into<UVec2>, color: Color) -> Self {
        Self::new(Geometry::Ellipse(size.into()), color)
    }

    /// The outline of a circle around a ground point.
    pub fn circle(center: impl Into<DVec2>, radius: u32, color: Color) -> Self {
        Self::ellipse(UVec2::splat(radius.saturating_mul(2).saturating_add(1)), color)
            .at(center.into() - f64::from(radius))
    }

    /// The same shape with its inside in a colour.
    #[must_use]
    pub fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// The same shape with an outline of this many pixels. With 0 it has only its inside.
    #[must_use]
    pub fn with_width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    /// A box around its pixels, measured from its pivot, when it is drawn through a parent's `axes`.
    ///
    /// It is empty if the shape cannot be drawn.
    pub(crate) fn bounds(&self, axes: DMat2) -> Rect {
        let bounds = match &self.geometry {
            Geometry::Line(points) | Geometry::Polygon(points) if points.iter().all(|point| point.is_finite()) => {
                let width = self.brush_width(axes);
                let corners = Rect::around(points.iter().map(|point| Self::brush_corner(*point, axes, width)));
                Rect::new(corners.min, corners.max + width)
            }
            Geometry::Rect(size) | Geometry::Ellipse(size) if size.min_element() > 0 => {
                Rect::around(Rect::new(DVec2::ZERO, size.as_dvec2()).corners().map(|corner| axes * corner)).whole()
            }
            _ => Rect::NOTHING,
        };
        let is_near = bounds.min.abs().max(bounds.max.abs()).max_element() <= FARTHEST;
        if is_near && axes.determinant().is_normal() { bounds } else { Rect::NOTHING }
    }

    /// Without an outline, the fill takes the pixels of a thin one. `None` if it has neither.
    pub(crate) fn edge_color(&self) -> Option<Color> {
        self.outline().or(self.fill.filter(|_| !matches!(self.geometry, Geometry::Line(_))))
    }

    fn outline(&self) -> Option<Color> {
        self.color.filter(|_| self.width > 0)
    }

    pub(crate) fn brush_width(&self, axes: DMat2) -> f64 {
        let width = if self.outline().is_some() { self.width.into() } else { 1.0 };
        snap(width * axes.determinant().abs().sqrt()).max(1.0)
    }

    /// The top left pixel of a square brush centred on the pixel that a point names. An even one leans right and down.
    pub(crate) fn brush_corner(point: DVec2, axes: DMat2, width: f64) -> DVec2 {
        snap2(axes * (snap2(point) + 0.5) - width / 2.0)
    }
}

impl Kind for Primitive {
    const NAME: &str = "shape";

    fn place(&self) -> Option<Place<'_>> {
        Some(Place { parent: self.parent, attach: self.attach, ..Place::on(self.layer, self.position) })
    }

    fn reach(&self, _: &Scene) -> Option<Reach> {
        let Rect { min, max } = self.bounds(DMat2::IDENTITY);
        // A turned brush stays square, so its corners reach further.
        Some(Reach::art(min.abs().max(max.abs()).length() + f64::from(self.width) + 2.0, 1.0))
    }

    fn check(&self, checker: &mut Checker) {
        checker.mask(self.mask.as_deref());
        let layer = checker.place(self.position, self.layer, self.parent);
        checker.mount(layer, self.anchor, self.attach);
        checker.warn_if(self.edge_color().is_none(), "it has neither an outline nor an inside to fill");
        let is_empty = self.bounds(DMat2::IDENTITY).is_empty();
        checker.warn_if(is_empty, "its `geometry` is empty, too large, or has a point that is not finite");
    }
}
