//! Lays tiles on the faces of columns.

use glam::{DMat2, DVec2, DVec3, IVec2, dvec2, ivec2};
use rustc_hash::FxHashMap;

use super::columns::{Column, Columns};
use super::joining::{Corners, roll};
use super::tile::{Tile, TileArt};
use super::tileset::Join;
use crate::autotile::STEPS;
use crate::projection::{Rect, snap2};
use crate::scene::Cel;
use crate::solid::{Compass, Face};

/// A column's side is cut into at most this many rows of joining tiles.
const MOST_ROWS: u32 = 1024;

/// A loose tile, or a part of one, on the top of a column. Its art's point `p` is at `corner + axes * p` of the top.
pub(crate) struct LooseTop {
    cel: Cel,
    corner: DVec2,
    axes: DMat2,
    opacity: f32,
}

/// By cell, back to front.
pub(crate) type LooseTops = FxHashMap<IVec2, Vec<LooseTop>>;

impl<'a> Columns<'a> {
    /// The loose tiles over an area of the world's ground, each under every cell that it reaches into.
    pub(crate) fn loose_tops(&self, area: Rect, time: f64) -> LooseTops {
        let (mut tops, size) = (LooseTops::default(), self.grid.lattice.size());
        let area =
            if self.grid.is_loose { area.grown(2.0 * size).moved(-self.origin.truncate()) } else { Rect::NOTHING };
        self.grid.lying(area, time, |TileArt { cel, foot, corner, axes, opacity, .. }| {
            let covered = Rect::new(DVec2::ZERO, cel.size.as_dvec2()).transformed(axes).moved(foot + corner);
            let cells = covered.intersection(area).map(|point| point / size).whole();
            let [first, end] = [cells.min, cells.max].map(|cell| cell.as_ivec2());
            for cell in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
                let corner = foot + corner - DVec2::from(cell) * size;
                tops.entry(cell).or_default().push(LooseTop { cel: cel.clone(), corner, axes, opacity });
            }
        });
        tops
    }

    /// Calls `paint` with each part of a top or a bottom that one tile covers, and with that tile's opacity.
    #[inline]
    pub(crate) fn paint_top(
        &self,
        (column, face): (&Column, Face),
        (loose, time): (&'a LooseTops, f64),
        mut paint: impl FnMut(Face, &'a Cel, f32),
    ) {
        if self.grid.is_loose {
            for LooseTop { cel, corner, axes, opacity } in loose.get(&column.cell).into_iter().flatten() {
                under(&face, cel, *corner, *axes).into_iter().for_each(|face| paint(face, cel, *opacity));
            }
            return;
        }
        let start = DVec2::from(column.cell) * self.grid.lattice.size();
        self.grid.arts((column.cell.into(), column.tile), 0, (time, Corners::All), |art, _| {
            under(&face, art.cel, art.foot + art.corner - start, art.axes)
                .into_iter()
                .for_each(|it| paint(it, art.cel, 1.0));
        });
    }

    /// The tiles of a column's sides, from the top down. With none, they show the column's own tile.
    pub(crate) fn sides_of(&self, column: &Column<'a>) -> &'a [Tile] {
        if column.kind.side.is_empty() { self.side } else { &column.kind.side }
    }

    /// Calls `paint` with each part of a side or a riser that one tile covers, or over which one repeats.
    #[inline]
    pub(crate) fn paint_side(
        &self,
        (column, face): (&Column<'a>, Face),
        (side, time): (Compass, f64),
        mut paint: impl FnMut(Face, &'a Cel),
    ) {
        let (tiles, tall) = (self.sides_of(column), self.grid.lattice.size().y);
        let Some(last) = tiles.len().checked_sub(1) else {
            return column.kind.cel_at(time).into_iter().for_each(|cel| paint(face, cel));
        };
        let first = (face.rect.min.y / tall) as u32;
        for row in (first..first.saturating_add(MOST_ROWS)).take_while(|row| f64::from(*row) * tall < face.rect.max.y) {
            let (tile, top) = (tiles[last.min(row as usize)], f64::from(row) * tall);
            let Some(kind) = self.grid.tileset.kind(tile) else { continue };
            if let Some(join) = &kind.join {
                self.paint_joined((column, face), (side, top, time), (tile, join), &mut paint);
                continue;
            }
            let repeats = row as usize >= last;
            let rows =
                Rect::new(dvec2(0.0, top), dvec2(f64::INFINITY, if repeats { f64::INFINITY } else { top + tall }));
            kind.cel_at(time)
                .into_iter()
                .for_each(|cel| paint(Face { rect: face.rect.intersection(rows), ..face }, cel));
            if repeats {
                return;
            }
        }
    }

    /// Paints the row of a side that starts `top` below the column's highest point. It joins the same tile in its wall.
    fn paint_joined(
        &self,
        (column, face): (&Column<'a>, Face),
        (side, top, time): (Compass, f64, f64),
        joining: (Tile, &Join),
        paint: &mut impl FnMut(Face, &'a Cel),
    ) {
        let (right, size) = (-side.step().perp(), self.grid.lattice.size());
        let (size, z) = (dvec2(size.dot(right.abs()), size.y), column.prism.height - top);
        // The next rows are looked for just inside their edges, because the lowest row may be cut short.
        let heights = [z + size.y / 16.0, z - size.y / 16.0, z - size.y * 17.0 / 16.0];
        let around = STEPS.map(|step| {
            self.wall_tile(column.cell.saturating_add(right.as_ivec2() * step.x), side, heights[(step.y + 1) as usize])
        });
        let roll = roll(self.grid.seed ^ (top.to_bits() + side as u64), column.cell);
        let row = Face { rect: face.rect.intersection(Rect::new(DVec2::ZERO, size).moved(DVec2::Y * top)), ..face };
        self.grid.tileset.join(joining, around, (roll, Corners::All), |tile, corner| {
            let Some(cel) = self.grid.tileset.kind(tile).and_then(|kind| kind.cel_at(time)) else { return };
            let corner = DVec2::Y * top
                + corner.map_or(DVec2::ZERO, |corner| snap2(STEPS[corner.place].as_dvec2() * size / 2.0));
            under(&row, cel, corner, DMat2::from_diagonal(size / cel.size.as_dvec2()))
                .into_iter()
                .for_each(|it| paint(it, cel));
        });
    }

    /// The tile that a cell's side shows at a height above its bottom, unless it ends below that or is covered there.
    fn wall_tile(&self, cell: IVec2, side: Compass, height: f64) -> Option<Tile> {
        let column = self.at(cell)?;
        let covered = self.at(cell.saturating_add(side.step().as_ivec2())).map_or(0.0, |front| front.prism.height);
        let (tiles, depth) = (self.sides_of(&column), column.prism.height - height);
        let row = (depth / self.grid.lattice.size().y) as usize;
        tiles.get(row).or(tiles.last()).copied().filter(|_| depth > 0.0 && height > covered)
    }
}

/// The part of a face under one copy of some art, whose point `p` is at `corner + axes * p` of the face.
#[inline]
fn under(face: &Face, cel: &Cel, corner: DVec2, axes: DMat2) -> Option<Face> {
    let whole = Rect::new(DVec2::ZERO, cel.size.as_dvec2());
    let moved = if corner == DVec2::ZERO && axes == DMat2::IDENTITY {
        *face
    } else {
        let along = |step: DVec2| step.x * face.axes[0] + step.y * face.axes[1];
        Face {
            origin: face.point(corner),
            axes: [along(axes.x_axis), along(axes.y_axis)],
            rect: face.rect.moved(-corner).transformed(axes.inverse()),
            cut: DVec3::from((axes.transpose() * face.cut.truncate(), face.cut.dot(corner.extend(1.0)))),
            normal: face.normal,
        }
    };
    let rect = moved.rect.intersection(whole);
    (!face.rect.is_empty() && !rect.is_empty()).then_some(Face { rect, ..moved })
}
