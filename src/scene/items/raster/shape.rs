//! Transforms and clips a primitive, and hands it to the code for its kind.

use glam::{DMat2, DVec2, IVec2, UVec2};

use super::rows::Sink;
use super::{boxed, polyline};
use crate::projection::{Rect, snap, snap2};
use crate::scene::{Color, Geometry, Primitive};

/// A shape that reaches farther from its pivot is not drawn. Within it, products of coordinates fit an `i64`.
const FARTHEST: f64 = (1 << 29) as f64;

impl Primitive {
    /// A box around its pixels, measured from its pivot, when it is drawn through a parent's `axes`.
    ///
    /// It is empty if the shape cannot be drawn.
    pub(crate) fn bounds(&self, axes: DMat2) -> Rect {
        let bounds = match &self.geometry {
            Geometry::Line(points) | Geometry::Polygon(points) if points.iter().all(|point| point.is_finite()) => {
                let width = self.brush_width(axes);
                let corners = Rect::around(points.iter().map(|point| brush_corner(*point, axes, width)));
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

    /// Emits the corner, size and colour of disjoint rectangles that make up its pixels within `clip`.
    ///
    /// All are in pixels from its pivot. The shape is transformed first, so a turned line is still thin and unbroken.
    pub(crate) fn rasterize(&self, axes: DMat2, clip: Rect, emit: &mut impl FnMut(IVec2, UVec2, Color)) {
        let wanted = self.bounds(axes).intersection(clip.whole());
        let Some(outline) = self.edge_color().filter(|_| !wanted.is_empty()) else { return };
        let (min, max) = (wanted.min.as_i64vec2(), wanted.max.as_i64vec2());
        let mut sink = Sink { outline, fill: self.fill, min, max, emit };
        match &self.geometry {
            Geometry::Line(points) | Geometry::Polygon(points) => {
                let width = self.brush_width(axes);
                let corners: Vec<_> =
                    points.iter().map(|point| brush_corner(*point, axes, width).as_i64vec2()).collect();
                polyline::draw(&corners, matches!(self.geometry, Geometry::Polygon(_)), width as i64, &mut sink);
            }
            Geometry::Rect(size) | Geometry::Ellipse(size) => {
                let is_round = matches!(self.geometry, Geometry::Ellipse(_));
                boxed::draw(size.as_dvec2(), is_round, self.width.into(), axes, &mut sink);
            }
        }
    }

    /// Without an outline, the fill takes the pixels of a thin one. `None` if it has neither.
    pub(in crate::scene) fn edge_color(&self) -> Option<Color> {
        self.outline().or(self.fill.filter(|_| !matches!(self.geometry, Geometry::Line(_))))
    }

    fn outline(&self) -> Option<Color> {
        self.color.filter(|_| self.width > 0)
    }

    fn brush_width(&self, axes: DMat2) -> f64 {
        let width = if self.outline().is_some() { self.width.into() } else { 1.0 };
        snap(width * axes.determinant().abs().sqrt()).max(1.0)
    }
}

/// The top left pixel of a square brush centred on the pixel that a point names. An even one leans right and down.
fn brush_corner(point: DVec2, axes: DMat2, width: f64) -> DVec2 {
    snap2(axes * (snap2(point) + 0.5) - width / 2.0)
}
