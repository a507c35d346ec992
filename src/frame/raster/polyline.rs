//! Lines and polygons, by a scan line with an active edge list.
//!
//! A line has Bresenham's pixels, solved for each row in integers so that a clipped part equals that
//! part of the whole. A wide line is those pixels stamped with a square brush.

use glam::I64Vec2;

use super::rows::{Sink, Span};

/// A line whose ends are in order from the top, so that it has the same pixels whichever way it is given.
#[derive(Clone, Copy)]
struct Edge {
    top: I64Vec2,
    bottom: I64Vec2,
}

impl Edge {
    fn new(a: I64Vec2, b: I64Vec2) -> Self {
        if a.y <= b.y { Self { top: a, bottom: b } } else { Self { top: b, bottom: a } }
    }

    /// The first and last x of the one-pixel line in one of its rows.
    fn pixels(self, y: i64) -> [i64; 2] {
        let (delta, row) = (self.bottom - self.top, y - self.top.y);
        let run = delta.x.abs();
        let steps = if delta.y == 0 {
            [0, run]
        } else if delta.y >= run {
            [(2 * run * row + delta.y) / (2 * delta.y); 2]
        } else {
            // The first step whose y rounds to a row, by a division that rounds up.
            let first_step = |row: i64| ((2 * row - 1) * run + 2 * delta.y - 1).div_euclid(2 * delta.y);
            [first_step(row).max(0), (first_step(row + 1) - 1).min(run)]
        };
        steps.map(|step| self.top.x + step * delta.x.signum())
    }

    /// What a brush of this width covers in a row, when its top left pixel follows the line.
    fn stroke(self, y: i64, width: i64) -> Span {
        let [first, _] = self.pixels((y - width + 1).max(self.top.y));
        let [_, last] = self.pixels(y.min(self.bottom.y));
        first.min(last)..first.max(last) + width
    }

    /// The first pixel whose centre is not left of the edge. The bottom row does not count, so that a
    /// vertex between two edges is crossed once.
    fn crossing(self, y: i64) -> Option<i64> {
        let delta = self.bottom - self.top;
        (self.top.y..self.bottom.y).contains(&y).then(|| self.top.x - (-delta.x * (y - self.top.y)).div_euclid(delta.y))
    }
}

/// Draws through `points`, each of which is the top left pixel of the brush.
pub(super) fn draw(points: &[I64Vec2], closed: bool, width: i64, sink: &mut Sink<'_>) {
    let closing = points.first().filter(|_| closed || points.len() == 1);
    let mut waiting: Vec<_> =
        points.iter().zip(points.iter().skip(1).chain(closing)).map(|(a, b)| Edge::new(*a, *b)).collect();
    waiting.sort_unstable_by_key(|edge| -edge.top.y);
    let (mut active, mut crossings) = (Vec::new(), Vec::new());
    let (fills, brush_center) = (closed && sink.fill.is_some(), (width - 1) / 2);
    sink.rows(|y, row| {
        active.extend(std::iter::from_fn(|| waiting.pop_if(|edge| edge.top.y <= y)));
        active.retain(|edge| y < edge.bottom.y + width);
        row.outline.extend(active.iter().map(|edge| edge.stroke(y, width)));
        if fills {
            crossings.clear();
            crossings.extend(active.iter().filter_map(|edge| edge.crossing(y - brush_center)));
            crossings.sort_unstable();
            row.fill.extend(crossings.chunks_exact(2).map(|pair| pair[0] + brush_center..pair[1] + brush_center));
        }
    });
}
