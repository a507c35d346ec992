//! Walks a plane's quads from front to back, and finds the cells in which each large one shows.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::placed_quad::PlacedQuad;
use super::source_coverage::SourceCoverage;
use crate::frame::draw::{DrawData, DrawList, ListId, Plane};
use crate::gpu::quads::Surface;
use crate::gpu::quads::sources::Sources;
use crate::gpu::resources::Opacity;
use crate::projection::Rect;

/// The least side of a cell, in pixels.
const SMALLEST_CELL: f64 = 32.0;
/// The least area, in cells, of a quad that is culled. A smaller one would save less than its extra draws cost.
const SMALLEST_QUAD: f64 = 24.0;
const LONGEST_LIST: usize = 2048;
/// Bounds the CPU's work for a plane, in tests of a rectangle. A scissor counts as several.
const WORK: usize = 1 << 14;
const WORK_PER_SCISSOR: usize = 32;

/// The only pixels in which to draw each culled quad, from the surface's corner, by the quad's index in its list.
pub(crate) type Scissors = FxHashMap<usize, Vec<Rect>>;

/// What can be seen of a plane. The default culls nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Visibility {
    /// The scissors for each of the plane's draws.
    pub(crate) draws: Vec<Scissors>,
    /// The cells in which a mirror image shows.
    mirrors: Option<Cells>,
}

pub(crate) struct Culler<'a> {
    data: &'a DrawData,
    sources: &'a Sources,
    /// The surface, moved so that its corner is at zero.
    surface: Surface,
    cell_side: f64,
    /// The cells that nothing in front hides.
    open: Cells,
    work_left: usize,
}

impl<'a> Culler<'a> {
    pub(in crate::gpu::quads) fn new(data: &'a DrawData, sources: &'a Sources, surface: Surface) -> Self {
        let Rect { min, .. } = surface.rect;
        Self {
            data,
            sources,
            surface: Surface { rect: surface.rect.moved(-min), origin: surface.origin - min, ..surface },
            cell_side: (surface.rect.size().max_element() / Cells::SIDE as f64).ceil().max(SMALLEST_CELL),
            open: Cells::ALL,
            work_left: WORK,
        }
    }

    pub(crate) fn plane(mut self, plane: &Plane) -> Visibility {
        if !plane.native {
            return Visibility::default();
        }
        let (mut draws, mut mirrors) = (vec![Scissors::default(); plane.draws.len()], Cells::NONE);
        for (draw, scissors) in plane.draws.iter().zip(&mut draws).rev() {
            let shown = self.list(&self.data[draw.list], &draw.quads, scissors);
            if !draw.effects.mirrored.is_empty() {
                mirrors = mirrors.union(&shown);
            }
        }
        Visibility { draws, mirrors: Some(mirrors) }
    }

    /// The scissors for each list of a mirror image that falls on a plane.
    pub(crate) fn mirror(mut self, lists: &[ListId], plane: &Visibility) -> Vec<Scissors> {
        let Some(open) = plane.mirrors else { return Vec::new() };
        self.open = open;
        let mut all = vec![Scissors::default(); lists.len()];
        for (list, scissors) in lists.iter().map(|list| &self.data[*list]).zip(&mut all).rev() {
            self.list(list, std::slice::from_ref(&(0..list.quads.len())), scissors);
        }
        all
    }

    /// Fills `scissors`, and returns the cells in which any of the quads may show.
    fn list(&mut self, list: &DrawList, ranges: &[Range<usize>], scissors: &mut Scissors) -> Cells {
        let Some(clip) = self.surface.scissor(list) else { return Cells::NONE };
        if list.quads.len() > LONGEST_LIST || list.depth.is_some() {
            return self.open;
        }
        let mut all = Cells::NONE;
        for index in ranges.iter().cloned().flatten().rev() {
            let (quad, open) = (PlacedQuad::new(self.data, list, &list.quads[index], &self.surface), self.open);
            let area = quad.bounds.intersection(clip).size().max(DVec2::ZERO).element_product();
            if area < SMALLEST_QUAD * self.cell_side.powi(2) || self.work_left == 0 {
                all = all.union(&open);
                continue;
            }
            let shown = if list.fills { open } else { self.quad(&quad, clip).intersection(&open) };
            let rects = self.scissors(shown);
            self.work_left = self.work_left.saturating_sub(WORK_PER_SCISSOR * rects.len());
            scissors.insert(index, rects);
            all = all.union(&shown);
        }
        all
    }

    /// Rectangles that cover `shown` or, once the work is spent, the box around it.
    fn scissors(&self, shown: Cells) -> Vec<Rect> {
        let all: Vec<_> = shown.rects().map(|cells| self.pixels(cells)).filter(|rect| !rect.is_empty()).collect();
        if WORK_PER_SCISSOR * all.len() <= self.work_left {
            all
        } else {
            Vec::from_iter(all.into_iter().reduce(Rect::union))
        }
    }

    /// Closes the cells that a quad hides, and returns those in which it is not empty.
    fn quad(&mut self, quad: &PlacedQuad, clip: Rect) -> Cells {
        let coverage = SourceCoverage::new(self.data, self.sources, quad.transform.source);
        let (opacity, mut shown) = (quad.opacity(coverage), Cells::NONE);
        let mut pending = vec![clip.map(|corner| corner / self.cell_side).whole()];
        while let Some(cells) = pending.pop() {
            if !self.open.touches(cells) {
                continue;
            }
            self.work_left = self.work_left.saturating_sub(1);
            let (pixels, can_split) = (self.pixels(cells), cells.size().max_element() > 1.0 && self.work_left > 0);
            let (found, is_unclipped) = (opacity(pixels.intersection(clip)), pixels.union(clip) == clip);
            match found {
                Opacity::Empty => continue,
                Opacity::Opaque if !quad.style.hides() => (),
                Opacity::Opaque if is_unclipped => self.open.remove(cells),
                _ if can_split => {
                    pending.extend(cells.halves());
                    continue;
                }
                _ => (),
            }
            shown.insert(cells);
        }
        shown
    }

    fn pixels(&self, cells: Rect) -> Rect {
        cells.map(|corner| corner * self.cell_side).intersection(self.surface.rect)
    }
}
