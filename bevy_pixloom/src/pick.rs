//! Finds the entity, the cell and the surface under the cursor.

use bevy::camera::{NormalizedRenderTarget, RenderTarget};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use pixloom::{Block, Id, Item, Pick, SolidId, Sprite};

use crate::axes::from_pixloom;
use crate::camera::PixloomFrame;
use crate::item::PixloomId;

/// What lies under a point of a camera's picture. Points are in Bevy's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PixloomPick {
    /// The camera that shows it.
    pub camera: Entity,
    /// The entity of the topmost sprite there or, if no sprite is there, of the block. An item of the file has one only
    /// if it is bound.
    pub entity: Option<Entity>,
    /// The column and the row of the tile there, counted east and south as in a map editor.
    pub cell: Option<IVec2>,
    /// The point of the topmost face or tile there, even if a sprite is in front of it.
    pub surface: Option<Vec3>,
    /// The point at z = 0 that is drawn there.
    pub ground: Option<Vec3>,
    /// Pixloom's own answer, with the handles of the items.
    pub raw: Pick,
}

/// Picks in the frames that were planned last, pixel for pixel as they are drawn.
#[derive(SystemParam)]
pub struct PixloomPicker<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static RenderTarget, &'static PixloomFrame)>,
    windows: Query<'w, 's, &'static Window>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
    sprites: Query<'w, 's, (Entity, &'static PixloomId<Sprite>)>,
    blocks: Query<'w, 's, (Entity, &'static PixloomId<Block>)>,
}

impl PixloomPicker<'_, '_> {
    /// What is under the cursor, through the topmost camera whose viewport holds it.
    pub fn cursor(&self) -> Option<PixloomPick> {
        let picks = self.cameras.iter().filter_map(|(id, camera, ..)| Some((camera.order, self.cursor_in(id)?)));
        picks.max_by_key(|(order, _)| *order).map(|(_, pick)| pick)
    }

    /// What is under the cursor through one camera, if that draws to the window that the cursor is in.
    pub fn cursor_in(&self, camera: Entity) -> Option<PixloomPick> {
        let (_, _, target, _) = self.cameras.get(camera).ok()?;
        let NormalizedRenderTarget::Window(window) = target.normalize(self.primary_window.single().ok())? else {
            return None;
        };
        self.at(camera, self.windows.get(window.entity()).ok()?.physical_cursor_position()?)
    }

    /// What is at a point of a camera's target, in physical pixels from its top left. `None` is outside its viewport.
    pub fn at(&self, camera: Entity, point: Vec2) -> Option<PixloomPick> {
        let planned = self.cameras.get(camera).ok()?.3.0.as_ref()?;
        let point = pixloom::glam::dvec2(point.x.into(), point.y.into());
        let viewport = planned.frame.viewport();
        let inside = point - viewport.origin.as_dvec2();
        if !(inside.min_element() >= 0.0 && inside.cmplt(viewport.size.as_dvec2()).all()) {
            return None;
        }
        let raw = planned.frame.pick(point);
        let entity = match (raw.sprite, raw.solid) {
            (Some(sprite), _) => owner(&self.sprites, sprite, planned.scene),
            (None, Some(SolidId::Block(block))) => owner(&self.blocks, block, planned.scene),
            _ => None,
        };
        Some(PixloomPick {
            camera,
            entity,
            cell: raw.cell.map(|cell| cell.to_array().into()),
            surface: raw.surface.map(from_pixloom),
            ground: raw.ground.map(|ground| from_pixloom(ground.extend(0.0))),
            raw,
        })
    }
}

fn owner<T: Item>(ids: &Query<(Entity, &PixloomId<T>)>, item: Id<T>, scene: Entity) -> Option<Entity> {
    ids.iter().find(|(_, id)| id.id == item && id.scene == Some(scene)).map(|(entity, _)| entity)
}
