//! Turns rows of overlapping spans into disjoint rectangles.

use std::ops::Range;

use glam::{I64Vec2, IVec2, UVec2};

use crate::scene::Color;

/// A run of pixels along one row.
pub(super) type Span = Range<i64>;

/// What a shape covers in one row. Spans may overlap, and come in any order.
#[derive(Default)]
pub(super) struct Row {
    pub(super) outline: Vec<Span>,
    /// The fill shows where the outline does not.
    pub(super) fill: Vec<Span>,
}

/// The colours of a shape, the pixels that are wanted, and where its rectangles go.
pub(super) struct Sink<'a> {
    pub(super) outline: Color,
    pub(super) fill: Option<Color>,
    pub(super) min: I64Vec2,
    pub(super) max: I64Vec2,
    pub(super) emit: &'a mut dyn FnMut(IVec2, UVec2, Color),
}

impl Sink<'_> {
    /// Emits the part of a rectangle that is wanted.
    pub(super) fn rect(&mut self, x: Span, y: Span, color: Color) {
        let (min, max) = (I64Vec2::new(x.start, y.start).max(self.min), I64Vec2::new(x.end, y.end).min(self.max));
        if min.cmplt(max).all() && color.a > 0 {
            (self.emit)(min.as_ivec2(), (max - min).as_uvec2(), color);
        }
    }

    /// Asks for each wanted row from the top, and emits a run of equal rows as one set of rectangles.
    pub(super) fn rows(&mut self, mut spans_of: impl FnMut(i64, &mut Row)) {
        let (mut row, mut current, mut pending) = (Row::default(), Vec::new(), Vec::new());
        let mut top = self.min.y;
        for y in self.min.y..=self.max.y {
            current.clear();
            if y < self.max.y {
                row.outline.clear();
                row.fill.clear();
                spans_of(y, &mut row);
                self.paint(&mut row, &mut current);
            }
            if current != pending {
                pending.drain(..).for_each(|(span, color)| self.rect(span, top..y, color));
                std::mem::swap(&mut current, &mut pending);
                top = y;
            }
        }
    }

    /// The row as disjoint spans: the outline, then the fill with the outline cut out of it.
    fn paint(&self, row: &mut Row, painted: &mut Vec<(Span, Color)>) {
        self.unite(&mut row.outline);
        painted.extend(row.outline.iter().map(|span| (span.clone(), self.outline)));
        let Some(fill) = self.fill else { return };
        self.unite(&mut row.fill);
        for span in &row.fill {
            let mut start = span.start;
            let covers = &row.outline[row.outline.partition_point(|cover| cover.end <= span.start)..];
            for cover in covers.iter().take_while(|cover| cover.start < span.end) {
                painted.extend((start < cover.start).then_some((start..cover.start, fill)));
                start = cover.end;
            }
            painted.extend((start < span.end).then_some((start..span.end, fill)));
        }
    }

    /// Clips and sorts spans, and joins those that touch.
    fn unite(&self, spans: &mut Vec<Span>) {
        spans.retain_mut(|span| {
            *span = span.start.max(self.min.x)..span.end.min(self.max.x);
            span.start < span.end
        });
        spans.sort_unstable_by_key(|span| span.start);
        spans.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
    }
}
