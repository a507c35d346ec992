//! Rectangles and ellipses. Both are convex, so each row is one span, which is solved directly.

use glam::{DMat2, DVec2};

use super::rows::{Sink, Span};
use crate::projection::{Rect, snap2};

/// Taken from an ellipse's radii, so that a small one loses its corners: 3 x 3 is a cross.
const RADIUS_BIAS: f64 = 0.1;
const NO_SPAN: Span = 0..0;

/// A box or its ellipse under a linear transform. It holds the pixels whose centres are inside.
#[derive(Clone, Copy)]
struct Convex {
    center: DVec2,
    /// Half the box's size, before the transform.
    radii: DVec2,
    box_from_pixel: DMat2,
    is_round: bool,
}

impl Convex {
    fn span(self, y: i64) -> Span {
        if self.radii.min_element() <= 0.0 {
            return NO_SPAN;
        }
        // In units of the radii, the row's points are `origin + x * step`.
        let radii = if self.is_round { (self.radii - RADIUS_BIAS).max(self.radii / 2.0) } else { self.radii };
        let origin = self.box_from_pixel.y_axis * (y as f64 + 0.5 - self.center.y) / radii;
        let step = self.box_from_pixel.x_axis / radii;
        let (left, right) = if self.is_round {
            let middle = -origin.dot(step) / step.length_squared();
            let half = ((1.0 - (origin + middle * step).length_squared()) / step.length_squared()).sqrt();
            (middle - half, middle + half)
        } else {
            let (low, high) = ((-1.0 - origin) / step, (1.0 - origin) / step);
            (low.min(high).max_element(), low.max(high).min_element())
        };
        // A row that misses the ellipse has the root of a negative number, and fails this too.
        if left <= right {
            (self.center.x + left - 0.5).ceil() as i64..(self.center.x + right + 0.5).floor() as i64
        } else {
            NO_SPAN
        }
    }

    /// As `span`, but for an ellipse whose box is on the grid. However thin it is, it touches all four sides.
    fn span_in_box(self, y: i64) -> Span {
        let from_middle = (y as f64 + 0.5 - self.center.y).abs();
        if from_middle >= self.radii.y {
            return NO_SPAN;
        }
        let (left, right) = ((self.center.x - self.radii.x) as i64, (self.center.x + self.radii.x) as i64);
        let most = (right - left - 1) / 2;
        // Both ends come from one number, so that rounding cannot break the symmetry.
        let inset = match self.span(y) {
            _ if from_middle < 1.0 => 0,
            span if span.is_empty() => most,
            span => (span.start - left).clamp(0, most),
        };
        left + inset..right - inset
    }
}

/// Draws a box of `size`, or its ellipse, through `axes`. The outline grows inwards by `width`.
pub(super) fn draw(size: DVec2, is_round: bool, width: f64, axes: DMat2, sink: &mut Sink<'_>) {
    let is_aligned = (axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0) || (axes.x_axis.x == 0.0 && axes.y_axis.y == 0.0);
    if !is_aligned {
        let outer = Convex { center: axes * size / 2.0, radii: size / 2.0, box_from_pixel: axes.inverse(), is_round };
        let is_wide = width * axes.x_axis.length().max(axes.y_axis.length()) >= 1.5;
        return outline(|y| outer.span(y), is_wide.then_some(Convex { radii: outer.radii - width, ..outer }), sink);
    }
    let area = Rect::around([DVec2::ZERO, axes * size]).map(snap2);
    let width = snap2((axes * DVec2::splat(width)).abs()).max(DVec2::ONE);
    if area.is_empty() {
        return;
    }
    if is_round {
        let outer =
            Convex { center: area.center(), radii: area.size() / 2.0, box_from_pixel: DMat2::IDENTITY, is_round };
        let inner = (width != DVec2::ONE).then_some(Convex { radii: outer.radii - width, ..outer });
        return outline(|y| outer.span_in_box(y), inner, sink);
    }
    let (min, max) = (area.min.as_i64vec2(), area.max.as_i64vec2());
    let inside = area.grown(-width);
    if inside.is_empty() || sink.fill == Some(sink.outline) {
        return sink.rect(min.x..max.x, min.y..max.y, sink.outline);
    }
    let (low, high) = (inside.min.as_i64vec2(), inside.max.as_i64vec2());
    sink.rect(min.x..max.x, min.y..low.y, sink.outline);
    sink.rect(min.x..low.x, low.y..high.y, sink.outline);
    sink.rect(high.x..max.x, low.y..high.y, sink.outline);
    sink.rect(min.x..max.x, high.y..max.y, sink.outline);
    if let Some(fill) = sink.fill {
        sink.rect(low.x..high.x, low.y..high.y, fill);
    }
}

/// A pixel is inside if its four neighbours are in the shape, which closes the outline, and if it is in `inner`.
fn outline(span: impl Fn(i64) -> Span, inner: Option<Convex>, sink: &mut Sink<'_>) {
    sink.rows(|y, row| {
        let outer = span(y);
        if outer.is_empty() {
            return;
        }
        let limits = [span(y - 1), span(y + 1)].into_iter().chain(inner.map(|inner| inner.span(y)));
        let inside = limits.fold(outer.start + 1..outer.end - 1, |a, b| a.start.max(b.start)..a.end.min(b.end));
        if inside.is_empty() {
            row.outline.push(outer);
        } else {
            row.outline.extend([outer.start..inside.start, inside.end..outer.end]);
            row.fill.push(inside);
        }
    });
}
