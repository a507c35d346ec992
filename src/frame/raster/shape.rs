//! Transforms and clips a primitive, and hands it to the code for its kind.

use glam::{DMat2, IVec2, UVec2};

use super::rows::Sink;
use super::{boxed, polyline};
use crate::projection::Rect;
use crate::scene::{Color, Geometry, Primitive};

impl Primitive {
    /// Emits the corner, size and colour of disjoint rectangles that make up its pixels within `clip`.
    ///
    /// All are in pixels from its pivot. The shape is transformed first, so a turned line is still thin and unbroken.
    pub(in crate::frame) fn rasterize(&self, axes: DMat2, clip: Rect, emit: &mut impl FnMut(IVec2, UVec2, Color)) {
        let wanted = self.bounds(axes).intersection(clip.whole());
        let Some(outline) = self.edge_color().filter(|_| !wanted.is_empty()) else { return };
        let (min, max) = (wanted.min.as_i64vec2(), wanted.max.as_i64vec2());
        let mut sink = Sink { outline, fill: self.fill, min, max, emit };
        match &self.geometry {
            Geometry::Line(points) | Geometry::Polygon(points) => {
                let width = self.brush_width(axes);
                let corners: Vec<_> =
                    points.iter().map(|point| Primitive::brush_corner(*point, axes, width).as_i64vec2()).collect();
                polyline::draw(&corners, matches!(self.geometry, Geometry::Polygon(_)), width as i64, &mut sink);
            }
            Geometry::Rect(size) | Geometry::Ellipse(size) => {
                let is_round = matches!(self.geometry, Geometry::Ellipse(_));
                boxed::draw(size.as_dvec2(), is_round, self.width.into(), axes, &mut sink);
            }
        }
    }
}
