//! Turns tile grids, and a map's objects and images, into items.

use glam::{BVec2, DMat2, DVec2, DVec3, IVec2};

use super::layers::{SubLayer, SubLayerContent};
use crate::frame::draw::{DrawData, QuadFlags, Style, TileRef};
use crate::frame::queue::{DrawItem, DrawListBuilder, ItemKind, ListSettings, Orientation, PlainFrame};
use crate::limits::SPRITE_SIDE;
use crate::projection::Rect;
use crate::scene::{Cel, Color, MapObject, TileArt, TileGrid, Tileset, rotation};
use crate::solid::FacePlane;

impl<'a> SubLayer<'a> {
    /// `kind` is that of the tiles of a grid.
    pub(super) fn add_to(&self, builder: &mut DrawListBuilder, kind: ItemKind, data: &mut DrawData) {
        match self.content {
            SubLayerContent::Tiles(grid) => self.add_tiles(grid, kind, builder, data),
            SubLayerContent::Objects(objects, tileset) => {
                for (cel, item) in self.objects(objects, tileset, builder.settings.time) {
                    let item = self.unprojected(item, &builder.settings);
                    self.add_tile(builder, None, item.pivot, |builder| builder.add_repeated(cel, &item, data));
                }
            }
            SubLayerContent::Image(cel, repeat) => self.add_image(cel, repeat, builder, data),
        }
    }

    /// The box around it, seen from above.
    pub(super) fn bounds(&self) -> Rect {
        match self.content {
            SubLayerContent::Tiles(grid) => {
                let bounds = grid.bounds().unwrap_or(Rect::NOTHING);
                self.place.ground(bounds).grown(self.turning_reach(grid))
            }
            SubLayerContent::Objects(objects, tileset) => {
                let boxes =
                    self.objects(objects, tileset, 0.0).map(|(_, item)| item.art_extent().moved(item.pivot.truncate()));
                boxes.fold(Rect::NOTHING, Rect::union)
            }
            SubLayerContent::Image(cel, _) => self.place.ground(Rect::new(DVec2::ZERO, cel.size.as_dvec2())),
        }
    }

    fn objects(
        &self,
        objects: &'a [MapObject],
        tileset: &'a Tileset,
        time: f64,
    ) -> impl Iterator<Item = (&'a Cel, DrawItem)> {
        objects.iter().filter_map(move |object| {
            let art = tileset.object_art(object, time)?;
            Some((art.cel, self.item(&art, self.place.point(art.foot))))
        })
    }

    fn item(&self, art: &TileArt, pivot: DVec3) -> DrawItem {
        let style = Style { tint: self.style.tint * Color::WHITE.faded(art.opacity), ..self.style };
        DrawItem { axes: art.axes, corner: art.corner, ..DrawItem::new(pivot, art.cel.size, style) }
    }

    /// Lays flat isometric art on square cells, so that the nearest quarter turn of the camera shows it as it is drawn.
    fn unprojected(&self, item: DrawItem, settings: &ListSettings) -> DrawItem {
        let Some(matrix) = self.place.unprojection.filter(|_| settings.orientation == Orientation::Flat) else {
            return item;
        };
        let matrix = quarter_turn(settings) * matrix;
        DrawItem { axes: matrix * item.axes, corner: matrix * item.corner, ..item }
    }

    /// How far from its cell that may put a tile's art.
    fn turning_reach(&self, grid: &TileGrid) -> DVec2 {
        let reach = |matrix: DMat2| {
            ((matrix.x_axis.abs() + matrix.y_axis.abs()) * grid.standing_reach().max_element()).max_element()
        };
        DVec2::splat(self.place.unprojection.map_or(0.0, reach))
    }

    fn add_tiles(&self, grid: &TileGrid, kind: ItemKind, builder: &mut DrawListBuilder, data: &mut DrawData) {
        let Some(bounds) = grid.bounds().filter(|_| self.style.tint.w > 0.0) else { return };
        let (flat, time, origin) =
            (builder.settings.orientation == Orientation::Flat, builder.settings.time, self.place.origin);
        let reach = if flat { DVec2::ZERO } else { grid.standing_reach() } + DVec2::Y * origin.z.abs();
        let ground = builder.ground_in_sight(reach + f64::from(self.style.margin()));
        // Diamonds and hexagons make no walls, so they face a turned camera.
        let are_cards = !flat && grid.lattice.interlocks() && builder.settings.projector.projection.axes.is_turned();
        let kind = if are_cards { ItemKind::Free } else { kind };
        if self.place.unprojection.is_some() {
            return self.add_on_squares(grid, (kind, ground), builder, data);
        }
        let ground = ground.moved(-origin.truncate());
        let is_plain =
            flat && kind == ItemKind::Tile && builder.takes_plain(origin.z) && self.style.suits_small_quads();
        let look = is_plain.then(|| QuadFlags::new(data.styles.add(&self.style), BVec2::FALSE, false));
        for step in builder.copies(bounds, ground, data) {
            if data.budget.is_spent() {
                return;
            }
            let add = |art @ TileArt { cel, foot, axes, opacity, cell, .. }: TileArt| {
                // A foot that is not a whole pixel would be snapped apart from its neighbours.
                let slide = foot.floor();
                let (corner, at) = (art.corner + (foot - slide), origin + (slide + step).extend(0.0));
                if let Some(look) =
                    look.filter(|_| opacity == 1.0 && axes == DMat2::IDENTITY && corner == corner.floor())
                    && let Some(mut frame) = PlainFrame::new(cel, corner)
                {
                    self.add_tile(builder, cell, at, |builder| {
                        builder.add_plain(&mut frame, (at, DVec2::ZERO), look, None, data)
                    });
                } else {
                    let item = DrawItem { slide: slide + step, corner, abuts: true, kind, ..self.item(&art, origin) };
                    self.add_tile(builder, cell, at, |builder| builder.add(cel, &item, data));
                }
            };
            if flat {
                grid.lying(ground.moved(-step), time, add)
            } else {
                grid.standing(ground.moved(-step), time, add)
            }
        }
    }

    /// Adds an isometric grid under the isometric camera. Each tile turns about the middle of its cell.
    fn add_on_squares(
        &self,
        grid: &TileGrid,
        (kind, ground): (ItemKind, Rect),
        builder: &mut DrawListBuilder,
        data: &mut DrawData,
    ) {
        let (place, mut tiles) = (self.place, Vec::new());
        for step in builder.copies(self.bounds(), ground, data) {
            let area = place.pixels(ground.moved(-step).grown(self.turning_reach(grid)));
            grid.lying(area, builder.settings.time, |art| {
                let middle = art.cell.map_or(art.foot, |cell| grid.cell_center(cell));
                let (slide, corner) = (place.step(middle) + step, art.foot + art.corner - middle);
                let item = DrawItem { slide, corner, abuts: true, kind, ..self.item(&art, place.origin) };
                if data.budget.spend_repeats(1.0) {
                    tiles.push((art.cel.clone(), art.cell, self.unprojected(item, &builder.settings)));
                }
            });
        }
        // The order is that of the nearest quarter turn, whose picture the art was drawn for.
        let towards = quarter_turn(&builder.settings) * DVec2::ONE;
        let key = |item: &DrawItem| [towards, -towards.perp()].map(|axis| item.slide.dot(axis).round() as i64);
        tiles.sort_by_key(|(.., item)| key(item));
        for (cel, cell, item) in &tiles {
            self.add_tile(builder, *cell, item.pivot + item.slide.extend(0.0), |builder| builder.add(cel, item, data));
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
        let ground = self.place.pixels(builder.ground_in_sight(size));
        let copies = ground.map(|corner| corner / size).whole();
        let first = DVec2::select(repeat, copies.min, DVec2::ZERO) * size;
        let area = (DVec2::select(repeat, copies.size(), DVec2::ONE) * size).min(DVec2::splat(f64::from(SPRITE_SIDE)));
        let foot = DVec2::Y * area.y;
        let item = DrawItem::new(self.place.origin, area.as_uvec2(), self.style);
        let item = DrawItem { slide: self.place.step(first + foot), corner: -foot, kind: ItemKind::Tile, ..item };
        // Under the isometric camera, a flat image turns with the ground that it shows, and a standing one is a card.
        let item = match self.place.unprojection {
            Some(axes) if builder.settings.orientation == Orientation::Flat => {
                DrawItem { axes, corner: axes * -foot, ..item }
            }
            Some(_) => DrawItem { kind: ItemKind::Free, ..item },
            None => item,
        };
        builder.add_repeated(cel, &item, data);
    }
}

/// The quarter turn that is nearest to how far a list's camera has turned from the isometric one.
fn quarter_turn(settings: &ListSettings) -> DMat2 {
    let right = settings.projector.projection.axes.right();
    rotation(90.0 * (right.to_angle().to_degrees() / 90.0 + 0.5).round())
}
