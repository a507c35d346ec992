//! How LDtk shows a layer: cut off at its level's edge, and scaled for parallax.

use glam::{DMat2, DVec2, dvec2};

use super::tile::TileArt;
use crate::projection::{Rect, snap2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelFrame {
    /// The level, from the grid's origin. No art shows outside it.
    pub(crate) area: Rect,
    /// Art is drawn at this scale, about the level's top left corner.
    pub(crate) scale: f64,
}

impl LevelFrame {
    /// Where a point of the grid is drawn.
    pub(super) fn scaled(&self, point: DVec2) -> DVec2 {
        snap2(self.area.min + (point - self.area.min) * self.scale)
    }

    /// At least the points of the grid that are drawn in `area`.
    pub(super) fn unscaled(&self, area: Rect) -> Rect {
        area.grown(DVec2::ONE).map(|point| self.area.min + (point - self.area.min) / self.scale)
    }

    /// Visits what is drawn of `art`, whose sides must run along the grid's.
    pub(super) fn show(&self, art: TileArt, visit: &mut impl FnMut(TileArt)) {
        let (start, whole) = (art.foot + art.corner, Rect::new(DVec2::ZERO, art.cel.size.as_dvec2()));
        let covered = Rect::around([start, start + art.axes * whole.max]);
        if self.area.union(covered) == self.area {
            return visit(self.rescale(art));
        }
        let shown = self.area.moved(-start).transformed(art.axes.inverse()).intersection(whole);
        for (top, bottom) in spans(shown.min.y, shown.max.y) {
            for (left, right) in spans(shown.min.x, shown.max.x) {
                let part = Rect::new(dvec2(left, top), dvec2(right, bottom));
                let texels = part.whole();
                let Some(cel) = art.cel.part(texels.min.as_uvec2(), texels.size().as_uvec2()) else { continue };
                let axes = art.axes * DMat2::from_diagonal(part.size() / texels.size());
                visit(self.rescale(TileArt { cel: &cel, corner: art.corner + art.axes * part.min, axes, ..art }));
            }
        }
    }

    /// Each edge of the scaled art is rounded to a whole pixel, so that neighbours meet with no crack.
    fn rescale<'a>(&self, art: TileArt<'a>) -> TileArt<'a> {
        if self.scale == 1.0 {
            return art;
        }
        let (start, diagonal) = (art.foot + art.corner, art.axes * art.cel.size.as_dvec2());
        let [foot, from, to] = [art.foot, start, start + diagonal].map(|point| self.scaled(point));
        TileArt { foot, corner: from - foot, axes: DMat2::from_diagonal((to - from) / diagonal) * art.axes, ..art }
    }
}

/// Splits a range of texels into a part of one, whole ones, and a part of one. A part is drawn as a narrower texel.
fn spans(from: f64, to: f64) -> impl Iterator<Item = (f64, f64)> {
    let first = from.ceil().min(to);
    let last = to.floor().max(first);
    [(from, first), (first, last), (last, to)].into_iter().filter(move |(start, end)| from < to && start < end)
}
