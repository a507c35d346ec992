//! Finds the art of a grid that is in an area, in drawing order.

use glam::{BVec2, DMat2, DVec2, I64Vec2, UVec2, dvec2};
use rustc_hash::FxHashMap;

use super::grid::TileGrid;
use super::joining::{Corners, OnCorner, roll};
use super::loose::LooseTile;
use super::tile::{Tile, TileArt};
use super::tileset::TileKind;
use crate::autotile::STEPS;
use crate::projection::{Rect, snap2};

impl TileGrid {
    /// The box around the cells that hold tiles, with art that sticks out of them, as it is drawn.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let shown = self.level_frame.map_or(self.bounds, |frame| self.bounds.intersection(frame.area));
        (!shown.is_empty()).then(|| self.level_frame.map_or(shown, |frame| shown.map(|point| frame.scaled(point))))
    }

    /// No art is farther than this, in x or in y, from the foot that `standing` tiles have.
    pub(crate) fn standing_reach(&self) -> DVec2 {
        let mut art = self.overhang.moved(-self.foot());
        if self.lattice.is_orthogonal() {
            let above = self.longest_run.get_or_init(|| self.chunks.longest_run()).saturating_sub(1);
            art.min.y -= above as f64 * self.lattice.size().y;
        }
        let reach = art.min.abs().max(art.max.abs());
        self.level_frame.map_or(reach, |frame| reach * frame.scale + 1.0)
    }

    /// Visits in drawing order at least the tiles whose flat art touches `area`.
    pub(crate) fn lying(&self, area: Rect, time: f64, mut visit: impl FnMut(TileArt)) {
        let Some(slots) = self.drawn_slots(area, self.overhang) else { return };
        if self.is_loose {
            return self.sorted_loose(slots).into_iter().for_each(|loose| self.show_loose(loose, 0, time, &mut visit));
        }
        // Tiles on corners reach into the cells around them, so they come last, in their tileset's order.
        let mut on_corners = Vec::new();
        self.chunks.visit(slots, self.backwards(), |slot, tile| {
            if self.tileset.has_corners && self.tileset.kind(tile).is_some_and(TileKind::joins_at_corners) {
                on_corners.push((slot, tile));
            } else {
                self.show((slot, tile), 0, (time, Corners::Own), &mut visit);
            }
        });
        on_corners.sort_by_key(|(_, tile)| tile.index());
        on_corners.into_iter().for_each(|(slot, tile)| self.show((slot, tile), 0, (time, Corners::Own), &mut visit));
    }

    /// Visits at least the tiles whose foot is in `area`. A vertical run shares its lowest foot.
    pub(crate) fn standing(&self, area: Rect, time: f64, mut visit: impl FnMut(TileArt)) {
        let Some(slots @ [mut first, last]) = self.drawn_slots(area, Rect::new(self.foot(), self.foot())) else {
            return;
        };
        let has_runs = self.lattice.is_orthogonal();
        let corners = if has_runs { Corners::OwnHalves } else { Corners::Own };
        let (mut run, mut storeys) = (Vec::new(), FxHashMap::default());
        self.chunks.visit(slots, self.backwards(), |slot, tile| {
            run.clear();
            if !has_runs {
                run.push((0, tile));
            } else if self.chunks.get(slot + I64Vec2::Y).is_none() {
                run.extend((0..).zip(self.chunks.run(slot, -1)));
            }
            if !self.order.upwards {
                run.reverse();
            }
            for &(storey, tile) in &run {
                let slot = slot - I64Vec2::Y * storey;
                if self.is_loose {
                    first = first.min(slot);
                    storeys.insert(slot, storey);
                } else {
                    self.show((slot, tile), storey, (time, corners), &mut visit);
                }
            }
        });
        if self.is_loose {
            for loose in self.sorted_loose([first, last]) {
                if let Some(&storey) = storeys.get(&loose.cell.into()) {
                    self.show_loose(loose, storey, time, &mut visit);
                }
            }
        }
    }

    fn drawn_slots(&self, area: Rect, part: Rect) -> Option<[I64Vec2; 2]> {
        self.slots(self.level_frame.map_or(area, |frame| frame.unscaled(area)), part)
    }

    fn backwards(&self) -> BVec2 {
        BVec2::new(self.order.leftwards, self.order.upwards)
    }

    fn sorted_loose(&self, slots: [I64Vec2; 2]) -> Vec<&LooseTile> {
        let mut tiles = Vec::from_iter(self.chunks.loose(slots));
        // The stable sort merges the chunks' runs, which are sorted already.
        tiles.sort_by_key(|loose| loose.order);
        tiles
    }

    /// The middle of a cell's bottom edge, from its origin.
    #[inline]
    fn foot(&self) -> DVec2 {
        self.lattice.anchor() + dvec2(f64::from(self.cell_size().x / 2), 0.0)
    }

    /// Visits the art of a tile that stands on the cell `storey` rows below its own.
    #[inline]
    fn show(&self, tile: (I64Vec2, Tile), storey: i64, how: (f64, Corners), visit: &mut impl FnMut(TileArt)) {
        self.arts(tile, storey, how, |art, corner| {
            let Some(corner) = corner.filter(|corner| corner.is_halved) else { return self.show_framed(art, visit) };
            // The cell's own half of a tile on its east side is the left one.
            let (size, middle) = (art.cel.size, art.cel.size.x / 2);
            let (left, right) = if STEPS[corner.place].x > 0 { (0, middle) } else { (middle, size.x) };
            if let Some(cel) = &art.cel.part(UVec2::X * left, size.with_x(right - left)) {
                self.show_framed(TileArt { cel, corner: art.corner + art.axes.x_axis * f64::from(left), ..art }, visit);
            }
        });
    }

    /// Visits the art of a tile, or of the tiles that it shows if it joins.
    #[inline]
    pub(super) fn arts<'a>(
        &'a self,
        (slot, tile): (I64Vec2, Tile),
        storey: i64,
        (time, corners): (f64, Corners),
        mut visit: impl FnMut(TileArt<'a>, Option<OnCorner>),
    ) {
        let Some(kind) = self.tileset.kind(tile) else { return };
        let Some(join) = &kind.join else {
            return self.art(slot, (tile, kind), storey, time).into_iter().for_each(|art| visit(art, None));
        };
        let around = STEPS.map(|step| self.lattice.beside(slot, step));
        let roll = roll(self.seed, self.lattice.cell(slot));
        self.tileset.join((tile, join), self.chunks.near(slot, around), (roll, corners), |tile, corner| {
            if let Some(art) = self.tileset.kind(tile).and_then(|kind| self.art(slot, (tile, kind), storey, time)) {
                let halfway = |corner: OnCorner| {
                    snap2((self.lattice.origin(around[corner.place]) - self.lattice.origin(slot)) / 2.0)
                };
                visit(TileArt { corner: art.corner + corner.map_or(DVec2::ZERO, halfway), ..art }, corner);
            }
        });
    }

    fn show_loose(&self, loose: &LooseTile, storey: i64, time: f64, visit: &mut impl FnMut(TileArt)) {
        let kind = self.tileset.kind(loose.tile);
        if let Some(art) = kind.and_then(|kind| self.art(loose.cell.into(), (loose.tile, kind), storey, time)) {
            let corner = art.corner + loose.offset.as_dvec2();
            self.show_framed(TileArt { corner, opacity: loose.opacity, ..art }, visit);
        }
    }

    #[inline]
    fn show_framed(&self, art: TileArt, visit: &mut impl FnMut(TileArt)) {
        match &self.level_frame {
            Some(frame) => frame.show(art, visit),
            None => visit(art),
        }
    }

    #[inline]
    fn art<'a>(
        &self,
        slot: I64Vec2,
        (tile, kind): (Tile, &'a TileKind),
        storey: i64,
        time: f64,
    ) -> Option<TileArt<'a>> {
        let cel = kind.cel_at(time)?;
        let (size, target) = (cel.size.as_dvec2(), kind.target(&self.lattice));
        let (corner, axes) = if tile.is_plain() && size == target.size() && size == kind.size() {
            (target.min + kind.sizing.offset, DMat2::IDENTITY)
        } else {
            kind.fit(tile, size, target, self.lattice.is_hexagonal())
        };
        let foot = self.foot() + DVec2::Y * (storey as f64 * self.lattice.size().y);
        let cell = Some(self.lattice.cell(slot));
        Some(TileArt { cel, foot: self.lattice.origin(slot) + foot, corner: corner - foot, axes, opacity: 1.0, cell })
    }
}
