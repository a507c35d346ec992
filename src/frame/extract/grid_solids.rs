//! Hands the tiles that are solids to the queues of their space: columns, and drawn art on a footprint.

use glam::{DVec2, DVec3};

use super::extractor::Extractor;
use super::layers::{SubLayer, SubLayerSolids};
use crate::frame::draw::Style;
use crate::frame::layout::Correction;
use crate::frame::queue::{DrawItem, LayerQueue, PaintedFace, SolidItem, SolidShape, SolidSight, SpaceQueue};
use crate::projection::Rect;
use crate::scene::{Cel, Color, Column, Columns, DrawnSolids, GridSolids, LooseTops, TileArt};
use crate::solid::{Facing, Neighbours};

pub(super) fn extract(walk: &mut Extractor) {
    for group in 0..walk.groups.len() {
        for index in 0..walk.groups[group].group.sub_layers.len() {
            let sub_layer = walk.groups[group].group.sub_layers[index];
            let Some(solids) = sub_layer.solids.filter(|_| sub_layer.style.tint.w > 0.0) else { continue };
            match solids.grid {
                GridSolids::Columns(columns) => add_columns(walk, group, (&sub_layer, &solids), columns),
                GridSolids::Drawn(tiles) => add_drawn(walk, group, (&sub_layer, &solids), tiles),
            }
        }
    }
}

fn add_columns(
    walk: &mut Extractor,
    group: usize,
    (sub_layer, solids): (&SubLayer, &SubLayerSolids),
    columns: Columns,
) {
    let (time, size) = (walk.groups[group].time, columns.grid.cell_size().as_dvec2());
    let side = solids.side.and_then(|art| art.at(walk.scene, time));
    // A grid on a whole position snaps with the world, as blocks do, so that they meet with no crack.
    let anchor = if columns.origin == columns.origin.round() { DVec3::ZERO } else { columns.origin };
    let tallest = columns.reach();
    let sights = walk.solid_sights(group, tallest, size.length() / 2.0);
    for (view, sight) in sights.iter().enumerate() {
        let (loose, mut faces) = (columns.loose_tops(sight.ground, time), Vec::new());
        let may_matter = |middle| sight.takes(middle, tallest);
        columns.visit_where(sight.ground, may_matter, |column| {
            let (middle, reach) =
                (column.prism.origin.truncate() + size / 2.0, column.prism.origin.z.abs() + column.prism.height);
            // Every view gets a column from the first that it matters to.
            if walk.data.budget.is_spent() || sights.iter().position(|it| it.takes(middle, reach)) != Some(view) {
                return;
            }
            let neighbours = columns.neighbours(&column);
            faces.clear();
            paint(&columns, (&column, &neighbours), (&loose, side, time), &mut faces);
            let shape = SolidShape::Prism(&column.prism, neighbours, &faces);
            let solid = SolidItem { cell: Some(column.cell), anchor, ..solids.item(shape, sub_layer.style) };
            walk.add_solid(group, &solid, |_| Correction::default());
        });
    }
}

/// Adds the open faces of a column to `faces`. `side` is its layer's art for sides.
#[inline]
fn paint<'a>(
    columns: &Columns<'a>,
    (column, neighbours): (&Column<'a>, &Neighbours),
    (loose, side, time): (&'a LooseTops, Option<(&'a Cel, Color)>, f64),
    faces: &mut Vec<PaintedFace<'a>>,
) {
    column.prism.faces(neighbours, |facing, face| match (facing, side) {
        (Facing::Top | Facing::Bottom, _) => columns.paint_top((column, face), (loose, time), |face, cel, opacity| {
            faces.push(PaintedFace::new(face, cel, Color { a: (opacity * 255.0).round() as u8, ..Color::WHITE }));
        }),
        (Facing::Side(_), Some((cel, color))) if column.kind.side.is_empty() => {
            faces.push(PaintedFace::new(face, cel, color))
        }
        (Facing::Side(side), _) => {
            columns.paint_side((column, face), (side, time), |face, cel| {
                faces.push(PaintedFace::new(face, cel, Color::WHITE))
            });
        }
    });
}

fn add_drawn(
    walk: &mut Extractor,
    group: usize,
    (sub_layer, solids): (&SubLayer, &SubLayerSolids),
    tiles: DrawnSolids,
) {
    let (time, art) = (walk.groups[group].time, tiles.reach() + f64::from(sub_layer.style.margin()));
    let reach = tiles.place.origin.z.abs() + art.y.max(tiles.height.unwrap_or(0.0));
    let sights =
        walk.solid_sights(group, reach, art.x / walk.layout.params.projection.axes.turn.x_axis.length().min(1.0));
    for (view, sight) in sights.iter().enumerate() {
        tiles.visit(sight.ground, time, |_, prism, TileArt { cel, corner, axes, cell, .. }| {
            if walk.data.budget.is_spent()
                || sights.iter().position(|it| it.takes(prism.origin.truncate(), reach)) != Some(view)
            {
                return;
            }
            let item = DrawItem { axes, corner, abuts: true, ..DrawItem::new(prism.origin, cel.size, sub_layer.style) };
            let solid = solids.item(SolidShape::Drawn(&prism, cel, &item), sub_layer.style);
            // A floor on the ground has no shadow to cast.
            let shadow = prism.origin.z + prism.height > 0.0;
            walk.add_solid(group, &SolidItem { cell, anchor: prism.origin, shadow, ..solid }, |_| {
                Correction::default()
            });
        });
    }
}

impl Extractor<'_> {
    /// For each view, where a cell of a group's grids matters. None reaches farther than `height` up or down, or than
    /// `radius` from its middle.
    fn solid_sights(&self, group: usize, height: f64, radius: f64) -> Vec<SolidSight> {
        let extractor = &self.groups[group];
        let spaces = extractor.space.into_iter().flat_map(|space| &self.spaces[space].queues);
        let sight = |((space, queue), ground): ((&SpaceQueue, &LayerQueue), Rect)| {
            let ground = ground.grown(DVec2::splat(radius));
            match queue.main.settings.repeats().any() {
                true => SolidSight::all_of(ground),
                false => space.sight(ground, queue.camera.drift, radius),
            }
        };
        spaces.zip(&extractor.queues).zip(self.solid_areas(group, height)).map(sight).collect()
    }
}

impl SubLayerSolids<'_> {
    fn item<'a>(&self, shape: SolidShape<'a>, style: Style) -> SolidItem<'a> {
        let Self { id, shade, cutaway, .. } = *self;
        SolidItem { shade, cutaway, ..SolidItem::new(id, shape, style) }
    }
}
