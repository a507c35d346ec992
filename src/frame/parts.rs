//! Turns tile grids, and a map's objects and images, into pieces.

use glam::{BVec2, DMat2, DVec2, Vec4};

use super::Sheaf;
use super::painter::{Painter, Piece, Stance};
use super::stamps::Stamp;
use super::strata::{Part, PartContent};
use crate::limits::SPRITE_SIDE;
use crate::projection::Rect;
use crate::scene::{Cel, MapObject, TileArt, TileGrid, Tileset};

impl<'a> Part<'a> {
    pub(super) fn paint(&self, painter: &mut Painter, time: f64, sheaf: &mut Sheaf) {
        match self.content {
            PartContent::Tiles(grid) => self.paint_tiles(grid, painter, time, sheaf),
            PartContent::Objects(objects, tileset) => {
                self.objects(objects, tileset, time).for_each(|(cel, piece)| painter.repeated(cel, &piece, sheaf));
            }
            PartContent::Image(cel, repeat) => self.paint_image(cel, repeat, painter, sheaf),
        }
    }

    /// The box around it, seen from above.
    pub(super) fn bounds(&self) -> Rect {
        match self.content {
            PartContent::Tiles(grid) => grid.bounds().unwrap_or(Rect::NOTHING).moved(self.origin.truncate()),
            PartContent::Objects(objects, tileset) => {
                let boxes =
                    self.objects(objects, tileset, 0.0).map(|(_, piece)| piece.extent().moved(piece.pivot.truncate()));
                boxes.fold(Rect::NOTHING, Rect::union)
            }
            PartContent::Image(cel, _) => Rect::new(DVec2::ZERO, cel.size.as_dvec2()).moved(self.origin.truncate()),
        }
    }

    fn objects(
        &self,
        objects: &'a [MapObject],
        tileset: &'a Tileset,
        time: f64,
    ) -> impl Iterator<Item = (&'a Cel, Piece)> {
        objects.iter().filter(|object| object.visible).filter_map(move |object| {
            let look = object.look.as_ref()?;
            let cel = tileset.cel(look.tile, time)?;
            let piece = Piece::new(self.origin + object.position.extend(0.0), cel.size, self.tint);
            Some((cel, Piece { axes: look.axes, corner: look.axes * look.corner, ..piece }))
        })
    }

    fn paint_tiles(&self, grid: &TileGrid, painter: &mut Painter, time: f64, sheaf: &mut Sheaf) {
        let Some(bounds) = grid.bounds() else { return };
        let lying = painter.stance == Stance::Lying;
        let reach = if lying { DVec2::ZERO } else { grid.standing_reach() } + DVec2::Y * self.origin.z.abs();
        let ground = painter.ground_in_sight(reach).moved(-self.origin.truncate());
        let plain = painter.keeps_art && lying && self.tint == Vec4::ONE;
        for step in painter.copies(bounds, ground, sheaf) {
            let paint = |TileArt { cel, foot, corner, axes }| {
                // A foot that is not a whole pixel would be snapped apart from its neighbours.
                let slide = foot.floor();
                let piece = Piece::new(self.origin, cel.size, self.tint);
                let corner = corner + (foot - slide);
                if plain
                    && axes == DMat2::IDENTITY
                    && corner == corner.floor()
                    && let Some(mut stamp) = Stamp::new(cel, corner)
                {
                    painter.plain(&mut stamp, self.origin + slide.extend(0.0), None, sheaf);
                } else {
                    painter.piece(cel, &Piece { slide: slide + step, axes, corner, welded: true, ..piece }, sheaf);
                }
            };
            if lying {
                grid.lying(ground.moved(-step), time, paint)
            } else {
                grid.standing(ground.moved(-step), time, paint)
            }
        }
    }

    /// An image that repeats is one piece, tiled over whole copies that cover what is in sight.
    fn paint_image(&self, cel: &Cel, repeat: BVec2, painter: &mut Painter, sheaf: &mut Sheaf) {
        let size = cel.size.as_dvec2();
        let ground = painter.ground_in_sight(size).moved(-self.origin.truncate());
        let copies = ground.map(|corner| corner / size).whole();
        let first = DVec2::select(repeat, copies.min, DVec2::ZERO) * size;
        let area = (DVec2::select(repeat, copies.size(), DVec2::ONE) * size).min(DVec2::splat(f64::from(SPRITE_SIDE)));
        let foot = DVec2::Y * area.y;
        let piece = Piece { slide: first + foot, corner: -foot, ..Piece::new(self.origin, area.as_uvec2(), self.tint) };
        painter.repeated(cel, &piece, sheaf);
    }
}
