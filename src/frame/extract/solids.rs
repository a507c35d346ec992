//! Hands solids to the queues of their space: blocks, sprites whose art is a solid, and tiles that stand as walls.

use glam::{DVec2, DVec3};

use super::cutaway::{cutaways, key};
use super::extractor::Extractor;
use crate::frame::draw::Style;
use crate::frame::layout::{Attachment, Correction, LayerCamera, Placement};
use crate::frame::queue::{DrawItem, PaintedFace, SolidItem, SolidPlace, SolidShape, copies};
use crate::projection::Rect;
use crate::scene::{Anchor, Block, Cel, Color, Form, Id, SolidId, Sprite};
use crate::solid::Neighbours;

impl Extractor<'_> {
    /// Adds a solid to every view of its group's space. `steady` gives its correction, if it moves.
    pub(super) fn add_solid(&mut self, group: usize, solid: &SolidItem, steady: impl Fn(&LayerCamera) -> Correction) {
        let (extractor, scene) = (&self.groups[group], self.scene);
        let Some(space) = extractor.space else { return };
        let layer = extractor.group.layer;
        let solid = &SolidItem { style: Style { lit: solid.style.lit && layer.lit, ..solid.style }, ..*solid };
        for (view, (space, queue)) in self.spaces[space].queues.iter_mut().zip(&extractor.queues).enumerate() {
            let dissolved = if solid.cutaway || layer.cutaway {
                let bottom = match solid.shape {
                    SolidShape::Prism(prism, ..) | SolidShape::Drawn(prism, ..) => prism.origin.z,
                    _ => 0.0,
                };
                let targets = self.layout.views[view].targets().iter().filter_map(|id| scene.position(*id));
                let all = self.cutaways[view].get_or_insert_with(|| cutaways(scene, targets));
                all.get(&key(solid.id, solid.cell, bottom)).copied().unwrap_or(0.0)
            } else {
                0.0
            };
            let (drift, period) = (queue.camera.drift, queue.main.settings.period);
            let at = SolidPlace { moved: drift.extend(0.0), correction: steady(&queue.camera), group, dissolved };
            if period == DVec2::ZERO {
                space.add(solid, &at, &mut self.data);
                continue;
            }
            let (bounds, height) = solid.bounds();
            for step in copies(period, bounds, space.ground_in_sight(height).moved(-drift), &mut self.data) {
                space.add(solid, &SolidPlace { moved: (drift + step).extend(0.0), ..at }, &mut self.data);
            }
        }
    }

    /// The ground on which a solid of a group matters to each view, if the solid reaches this far up or down.
    pub(super) fn solid_areas(&self, group: usize, height: f64) -> impl Iterator<Item = Rect> {
        let extractor = &self.groups[group];
        let spaces = extractor.space.into_iter().flat_map(|space| &self.spaces[space].queues);
        spaces.zip(&extractor.queues).map(move |(space, queue)| {
            let endless = DVec2::select(queue.main.settings.repeats(), DVec2::splat(1e12), DVec2::ZERO);
            space.ground_in_sight(height).moved(-queue.camera.drift).grown(endless)
        })
    }
}

pub(super) fn extract_blocks(walk: &mut Extractor) {
    for (id, block) in walk.scene.near::<Block>(&|layer, reach| walk.areas_in_sight(layer, reach)) {
        add_block(walk, id, block);
    }
}

fn add_block(walk: &mut Extractor, id: Id<Block>, block: &Block) -> Option<()> {
    let (scene, params) = (walk.scene, &walk.layout.params);
    let place =
        Placement::new(scene, params, (block.layer, block.parent), Attachment::Picture(Anchor::TopLeft), |time| {
            block.position_at(time)
        })?;
    let group = walk.group_of(place.layer_id).filter(|_| block.visible && place.visible)?;
    let prism = scene.block_prism(block, params.grid)?;
    let (bounds, height) = (prism.bounds(), prism.origin.z.abs() + prism.height);
    walk.solid_areas(group, height).find(|area| area.overlaps(bounds))?;

    let mut faces = Vec::with_capacity(6);
    prism.faces(&Neighbours::default(), |facing, face| {
        let art = block.art(facing).map_or(Some((Cel::white(), block.color)), |art| art.at(scene, place.time));
        faces.extend(art.map(|(cel, color)| PaintedFace::new(face, cel, color)));
    });
    let style =
        walk.style(group, (block.tint, block.opacity.min(1.0) * place.opacity), block.lit, block.material.as_deref());
    let mut style = walk.with_glow_and_mask(style, block.glow, None);
    style.recolor = walk.materials.recolor(scene, block.recolor, place.time, &mut walk.data.styles).or(style.recolor);

    let velocity = scene.block_velocity(id, block);
    let rests = !place.is_child && block.path.is_none() && velocity == DVec3::ZERO;
    // Blocks at rest on whole positions snap together, so that neighbours meet with no crack.
    let is_on_world = rests && prism.origin == prism.origin.round();
    let solid = SolidItem {
        anchor: if is_on_world { DVec3::ZERO } else { place.pivot },
        offset: if place.is_child { prism.origin - place.pivot } else { DVec3::ZERO },
        shade: block.shade.unwrap_or(place.layer.shade),
        order: block.order,
        shadow: block.shadow,
        reflection: block.reflection,
        pickable: block.pickable,
        cutaway: block.cutaway,
        ..SolidItem::new(SolidId::Block(id), SolidShape::Prism(&prism, Neighbours::default(), &faces), style)
    };
    walk.add_solid(group, &solid, |camera| camera.correction_of(scene, &Placement { velocity, ..place }));
    Some(())
}

/// Adds a sprite as a solid, unless its form leaves it a card. `item` is its art at `place`.
pub(super) fn add_sprite(
    walk: &mut Extractor,
    (group, place): (usize, &Placement),
    (id, sprite, form): (Id<Sprite>, &Sprite, &Form),
    (cel, item): (&Cel, &DrawItem),
) -> Option<()> {
    let (foot, direction) = (place.pivot + place.offset, walk.scene.facing(sprite, place.time));
    let prism = form.solid(foot, item.art_extent(), direction)?;
    let face = form.face_axes(direction).map(|axes| PaintedFace::of_item(cel, item, foot, axes));
    let shape = face.as_ref().map_or(SolidShape::Drawn(&prism, cel, item), SolidShape::TwoSided);
    add_sprite_shape(walk, (group, place), (id, sprite, form), (shape, item.style));
    Some(())
}

pub(super) fn add_model(
    walk: &mut Extractor,
    (group, place): (usize, &Placement),
    (id, sprite, form): (Id<Sprite>, &Sprite, &Form),
    style: Style,
) -> Option<()> {
    let model = walk.scene.placed_model(sprite, (place.layer, place.pivot + place.offset), walk.layout.params.grid)?;
    let hull = model.hull();
    walk.solid_areas(group, hull.origin.z.abs() + hull.height)
        .find(|area| area.overlaps(hull.bounds().grown(DVec2::ONE)))?;
    let faces: Vec<_> = model.faces().map(|(face, cel)| PaintedFace::new(face, cel, Color::WHITE)).collect();
    add_sprite_shape(walk, (group, place), (id, sprite, form), (SolidShape::Mesh(&hull, &faces), style));
    Some(())
}

fn add_sprite_shape(
    walk: &mut Extractor,
    (group, place): (usize, &Placement),
    (id, sprite, form): (Id<Sprite>, &Sprite, &Form),
    (shape, style): (SolidShape, Style),
) {
    let solid = SolidItem {
        anchor: place.pivot,
        offset: place.offset,
        shade: form.shade.unwrap_or(place.layer.shade),
        order: sprite.order,
        shadow: sprite.shadow,
        reflection: sprite.reflection,
        pickable: sprite.pickable,
        cutaway: form.cutaway,
        silhouette: sprite.silhouette,
        outline: if matches!(shape, SolidShape::Mesh(..)) { sprite.outline } else { Color::TRANSPARENT },
        ..SolidItem::new(SolidId::Sprite(id), shape, style)
    };
    let scene = walk.scene;
    walk.add_solid(group, &solid, |camera| camera.correction_of(scene, place));
}

/// Makes faces of the standing tiles that the lists of cards have passed on. Those lists still cast their shadows.
pub(super) fn add_wall_tiles(walk: &mut Extractor) {
    for (group, extractor) in walk.groups.iter_mut().enumerate() {
        let (Some(space), layer) = (extractor.space, extractor.group.layer) else { continue };
        for (space, queue) in walk.spaces[space].queues.iter_mut().zip(&mut extractor.queues) {
            let at = SolidPlace {
                moved: queue.camera.drift.extend(0.0),
                correction: Correction::default(),
                group,
                dissolved: 0.0,
            };
            let projector = queue.camera.projector;
            for (mirrored, (cel, item, tile)) in queue.take_wall_tiles() {
                // Its plane is that of its caster, or it would shadow itself.
                let anchor = projector.snap_ground(item.pivot);
                let face = PaintedFace::of_item(&cel, &item, anchor + item.slide.extend(0.0), [DVec3::X, DVec3::NEG_Z]);
                let style = Style { lit: item.style.lit && layer.lit, ..item.style };
                let solid = SolidItem::new(tile.solid, SolidShape::TwoSided(&face), style);
                let solid = SolidItem { cell: tile.cell, anchor, shade: layer.shade, ..solid };
                space.add_wall_tile(&solid, &at, mirrored, &mut walk.data);
            }
        }
    }
}
