//! Turns tile grids, and a map's objects and images, into items.

use glam::{BVec2, DMat2, DVec2, DVec3, IVec2};

use super::layers::{Part, PartContent};
use crate::frame::draw::{DrawData, QuadFlags, Style, TileRef};
use crate::frame::queue::{DrawItem, DrawListBuilder, ItemKind, Orientation, PlainFrame};
use crate::limits::SPRITE_SIDE;
use crate::projection::Rect;
use crate::scene::{Cel, Color, MapObject, TileArt, TileGrid, Tileset};
use crate::solid::FacePlane;

impl<'a> Part<'a> {
    /// `kind` is that of the tiles of a grid.
    pub(super) fn add_to(&self, builder: &mut DrawListBuilder, kind: ItemKind, data: &mut DrawData) {
        match self.content {
            PartContent::Tiles(grid) => self.add_tiles(grid, kind, builder, data),
            PartContent::Objects(objects, tileset) => {
                for (cel, item) in self.objects(objects, tileset, builder.settings.time) {
                    self.add_tile(builder, None, item.pivot, |builder| builder.add_repeated(cel, &item, data));
                }
            }
            PartContent::Image(cel, repeat) => self.add_image(cel, repeat, builder, data),
        }
    }

    /// The box around it, seen from above.
    pub(super) fn bounds(&self) -> Rect {
        match self.content {
            PartContent::Tiles(grid) => grid.bounds().unwrap_or(Rect::NOTHING).moved(self.origin.truncate()),
            PartContent::Objects(objects, tileset) => {
                let boxes =
                    self.objects(objects, tileset, 0.0).map(|(_, item)| item.art_extent().moved(item.pivot.truncate()));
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
    ) -> impl Iterator<Item = (&'a Cel, DrawItem)> {
        objects.iter().filter_map(move |object| {
            let TileArt { cel, foot, corner, axes, opacity } = tileset.object_art(object, time)?;
            let style = Style { tint: self.style.tint * Color::WHITE.faded(opacity), ..self.style };
            Some((cel, DrawItem { axes, corner, ..DrawItem::new(self.origin + foot.extend(0.0), cel.size, style) }))
        })
    }

    fn add_tiles(&self, grid: &TileGrid, kind: ItemKind, builder: &mut DrawListBuilder, data: &mut DrawData) {
        let Some(bounds) = grid.bounds().filter(|_| self.style.tint.w > 0.0) else { return };
        let (flat, time) = (builder.settings.orientation == Orientation::Flat, builder.settings.time);
        let reach = if flat { DVec2::ZERO } else { grid.standing_reach() } + DVec2::Y * self.origin.z.abs();
        let ground = builder.ground_in_sight(reach + f64::from(self.style.margin())).moved(-self.origin.truncate());
        let is_plain =
            flat && kind == ItemKind::Tile && builder.takes_plain(self.origin.z) && self.style.suits_small_quads();
        let look = is_plain.then(|| QuadFlags::new(data.styles.add(&self.style), BVec2::FALSE, false));
        for step in builder.copies(bounds, ground, data) {
            if data.budget.is_spent() {
                return;
            }
            let add = |TileArt { cel, foot, corner, axes, opacity }: TileArt| {
                // A foot that is not a whole pixel would be snapped apart from its neighbours.
                let slide = foot.floor();
                let (corner, at) = (corner + (foot - slide), self.origin + (slide + step).extend(0.0));
                if let Some(look) =
                    look.filter(|_| opacity == 1.0 && axes == DMat2::IDENTITY && corner == corner.floor())
                    && let Some(mut frame) = PlainFrame::new(cel, corner)
                {
                    self.add_tile(builder, None, at, |builder| {
                        builder.add_plain(&mut frame, (at, DVec2::ZERO), look, None, data)
                    });
                } else {
                    let style = Style { tint: self.style.tint.with_w(self.style.tint.w * opacity), ..self.style };
                    let item = DrawItem::new(self.origin, cel.size, style);
                    let item = DrawItem { slide: slide + step, axes, corner, abuts: true, kind, ..item };
                    self.add_tile(builder, None, at, |builder| builder.add(cel, &item, data));
                }
            };
            if flat {
                grid.lying(ground.moved(-step), time, add)
            } else {
                grid.standing(ground.moved(-step), time, add)
            }
        }
    }

    /// Calls `add`, and notes for picks that what it adds is a tile whose foot is at `foot`.
    #[inline]
    fn add_tile(
        &self,
        builder: &mut DrawListBuilder,
        cell: Option<IVec2>,
        foot: DVec3,
        add: impl FnOnce(&mut DrawListBuilder),
    ) {
        let Some(solid) = self.solid else { return add(builder) };
        let normal = if builder.settings.orientation == Orientation::Flat { DVec3::Z } else { DVec3::Y };
        builder
            .add_tile(TileRef { solid, cell, plane: self.is_in_world.then(|| FacePlane::through(foot, normal)) }, add);
    }

    /// An image that repeats is one item, tiled over whole copies that cover what is in sight.
    fn add_image(&self, cel: &Cel, repeat: BVec2, builder: &mut DrawListBuilder, data: &mut DrawData) {
        let size = cel.size.as_dvec2();
        let ground = builder.ground_in_sight(size).moved(-self.origin.truncate());
        let copies = ground.map(|corner| corner / size).whole();
        let first = DVec2::select(repeat, copies.min, DVec2::ZERO) * size;
        let area = (DVec2::select(repeat, copies.size(), DVec2::ONE) * size).min(DVec2::splat(f64::from(SPRITE_SIDE)));
        let foot = DVec2::Y * area.y;
        let item = DrawItem::new(self.origin, area.as_uvec2(), self.style);
        builder.add_repeated(cel, &DrawItem { slide: first + foot, corner: -foot, kind: ItemKind::Tile, ..item }, data);
    }
}
