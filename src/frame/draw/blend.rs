//! Sorts blend modes by what they need to know of the pixels behind them.

use glam::DVec2;

use super::{DrawData, DrawList, Quad};
use crate::projection::{Rect, snap2};
use crate::scene::Blend;

/// What a blend mode asks of the plane that it is drawn on, if other planes lie behind that one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlendMethod {
    /// The plane's premultiplied colours hold the result.
    Over,
    /// The result is a colour plus a share of each channel behind. The plane keeps that *transmittance* too.
    Transmittance,
    /// The result needs the colour behind. The quads get a plane of their own, which the upscale blends.
    OwnPlane(Blend),
}

impl BlendMethod {
    /// The method for `blend` in a picture that is or is not `opaque`.
    pub(crate) fn new(blend: Blend, opaque: bool) -> Self {
        match (blend, opaque) {
            (Blend::Normal, _) | (Blend::Add, true) => Self::Over,
            (Blend::Add, false) | (Blend::Screen, _) | (Blend::Multiply, true) => Self::Transmittance,
            _ => Self::OwnPlane(blend),
        }
    }
}

/// The box around a quad in its list's space, with its shader's margin and `more` texels of its art.
pub(crate) fn quad_bounds(data: &DrawData, list: &DrawList, quad: &Quad, more: u32) -> Rect {
    let transform = data.transform(list, quad);
    if transform.height != 0.0 {
        return Rect::EVERYTHING;
    }
    let margin = data.styles[quad.flags.style()].margin() + more;
    let local = Rect::new(DVec2::ZERO, transform.size.as_dvec2()).grown(DVec2::splat(margin.into()));
    local.transformed(transform.axes.as_dmat2()).moved(snap2(quad.at.as_dvec2()) + transform.shift.as_dvec2())
}

/// Rectangles that do not overlap. Quads with such bounds can all blend with one copy of what is behind them.
#[derive(Default)]
pub(crate) struct DisjointRects {
    /// Runs of rectangles, each with the box around it. Tiles come in rows, so most runs are skipped whole.
    runs: Vec<(Rect, Vec<Rect>)>,
}

impl DisjointRects {
    const RUN: usize = 32;

    pub(crate) fn of(rect: Rect) -> Self {
        Self { runs: vec![(rect, vec![rect])] }
    }

    /// Adds a rectangle and returns true, unless it overlaps one that is already there.
    pub(crate) fn insert(&mut self, rect: Rect) -> bool {
        if self.runs.iter().any(|(all, run)| all.overlaps(rect) && run.iter().any(|other| other.overlaps(rect))) {
            return false;
        }
        match self.runs.last_mut().filter(|(_, run)| run.len() < Self::RUN) {
            Some((all, run)) => {
                *all = all.union(rect);
                run.push(rect);
            }
            None => self.runs.push((rect, vec![rect])),
        }
        true
    }
}
