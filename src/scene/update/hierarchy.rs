//! What a child takes on from its ancestors. Nothing is cached: a chain is at most 16 links long.

use glam::{BVec2, DMat2, DVec2, DVec3};

use crate::limits::ATTACHMENTS;
use crate::projection::snap2;
use crate::scene::items::emitter::Emitter;
use crate::scene::items::layer::{Layer, LayerKind};
use crate::scene::items::light::Light;
use crate::scene::items::primitive::Primitive;
use crate::scene::items::sprite::Sprite;
use crate::scene::items::tiles::rotation;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;
use crate::scene::store::kinds::Item;
use crate::scene::text::Text;

/// A child's place in its family, and what it inherits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lineage<'a> {
    /// The ancestor that has no parent. The family is placed and sorted by it.
    pub(crate) root: Id<Sprite>,
    pub(crate) root_sprite: &'a Sprite,
    /// Without its layer's offset.
    pub(crate) root_position: DVec3,
    /// The parent's layer, which is the child's unless it has its own.
    pub(crate) layer: Option<Id<Layer>>,
    /// In world units from `root_position`. Every link but the last projects to whole pixels.
    pub(crate) offset: DVec3,
    /// The ancestors' rotation, scale and flips, with x right and y down.
    pub(crate) axes: DMat2,
    pub(crate) opacity: f32,
    pub(crate) visible: bool,
    /// The plane in which the parent's art lies, and in which `axes` turn an offset.
    pub(in crate::scene) plane: Plane,
    /// Whether an ancestor has a path or spins.
    pub(in crate::scene) is_animated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::scene) enum Plane {
    Flat,
    /// The screen's, in which a step south shows as `squash` steps down.
    Upright {
        squash: f64,
    },
}

impl Plane {
    /// Transforms a world vector by 2D axes in this plane.
    #[inline]
    pub(in crate::scene) fn turn(self, axes: DMat2, vector: DVec3) -> DVec3 {
        match self {
            Self::Flat => (axes * vector.truncate()).extend(vector.z),
            // The result shows on screen as `axes * (x, y * squash - z)`. What a rotation moves from x
            // goes into height, so that a swung sword does not sweep the ground.
            Self::Upright { squash } => DVec3::new(
                axes.x_axis.x * vector.x + axes.y_axis.x * (vector.y * squash - vector.z),
                axes.y_axis.y * vector.y,
                axes.y_axis.y * vector.z - axes.x_axis.y * vector.x,
            ),
        }
    }
}

impl Lineage<'_> {
    /// The child's world position, without any layer's offset.
    pub(crate) fn position(&self) -> DVec3 {
        self.root_position + self.offset
    }
}

impl Scene {
    /// The lineage of a child that is at `position` from `parent`'s pivot.
    ///
    /// `None` if an ancestor or its layer was removed, or if the chain is a ring or is too long.
    pub(crate) fn lineage(&self, parent: Id<Sprite>, position: DVec3) -> Option<Lineage<'_>> {
        self.lineage_at(parent, position, None)
    }

    /// The same at another time. `None` is now, for each ancestor by its own layer's clock.
    pub(in crate::scene) fn lineage_at(
        &self,
        parent: Id<Sprite>,
        position: DVec3,
        time: Option<f64>,
    ) -> Option<Lineage<'_>> {
        let mut lineage = self.lineage_at_pivot(parent, time, ATTACHMENTS)?;
        lineage.offset += lineage.plane.turn(lineage.axes, position);
        Some(lineage)
    }

    /// The lineage of a child that stands on the pivot of `id`.
    fn lineage_at_pivot(&self, id: Id<Sprite>, time: Option<f64>, links: usize) -> Option<Lineage<'_>> {
        let sprite = self.get(id).filter(|_| links > 0)?;
        let above = match sprite.parent {
            Some(parent) => Some(self.lineage_at_pivot(parent, time, links - 1)?),
            None => None,
        };
        let layer_id = sprite.layer.or(above.and_then(|above| above.layer));
        let layer = self.layer_of(layer_id)?;
        let time = time.unwrap_or_else(|| self.layer_time(layer));
        let position = sprite.position_at(time);
        let own = Lineage {
            root: id,
            root_sprite: sprite,
            root_position: position,
            layer: layer_id,
            offset: DVec3::ZERO,
            axes: axes_for_children(sprite, time),
            opacity: if sprite.opacity > 0.0 { sprite.opacity.min(1.0) } else { 0.0 },
            visible: sprite.visible,
            plane: match layer.kind {
                LayerKind::Upright => Plane::Upright { squash: self.camera.squash() },
                _ => Plane::Flat,
            },
            is_animated: sprite.path.is_some() || sprite.spin != 0.0,
        };
        Some(above.map_or(own, |above| Lineage {
            layer: own.layer,
            offset: above.offset + self.on_grid(above.plane.turn(above.axes, position), layer.kind),
            axes: above.axes * own.axes,
            opacity: above.opacity * own.opacity,
            visible: above.visible && own.visible,
            plane: own.plane,
            is_animated: above.is_animated || own.is_animated,
            ..above
        }))
    }

    /// The offset, moved along the ground so that it projects to whole pixels.
    fn on_grid(&self, offset: DVec3, kind: LayerKind) -> DVec3 {
        if self.canvas.native && !self.canvas.snap {
            return offset;
        }
        let (squash, height_axis) = match kind {
            LayerKind::Screen => (DVec2::ONE, DVec2::NEG_Y),
            _ => (DVec2::new(1.0, self.camera.squash()), self.camera.finite_height_axis()),
        };
        let shown = offset.truncate() * squash + offset.z * height_axis;
        offset + ((snap2(shown) - shown) / squash).extend(0.0)
    }

    /// Where a sprite is at a time, through its path and its parents, without any layer's offset.
    #[inline]
    pub(crate) fn world_position(&self, sprite: &Sprite, time: f64) -> Option<DVec3> {
        let position = sprite.position_at(time);
        sprite.parent.map_or(Some(position), |parent| Some(self.lineage_at(parent, position, Some(time))?.position()))
    }

    /// The layer that an item with these fields is on. `None` if it or an ancestor was removed.
    pub(crate) fn inherited_layer(&self, layer: Option<Id<Layer>>, parent: Option<Id<Sprite>>) -> Option<&Layer> {
        match (layer, parent) {
            (None, Some(parent)) => self.layer_of(self.lineage(parent, DVec3::ZERO)?.layer),
            _ => self.layer_of(layer),
        }
    }

    /// How far its layer has moved a family from its root's position.
    pub(in crate::scene) fn layer_shift(&self, layer: Option<Id<Layer>>) -> DVec3 {
        let shift = |layer: &Layer| layer.offset + layer.velocity * self.layer_time(layer);
        self.layer_of(layer).map_or(DVec2::ZERO, shift).extend(0.0)
    }

    /// Where a sprite is now in the world, through its path and its parents.
    ///
    /// `None` if it or one of its ancestors is not in the scene.
    pub fn position(&self, sprite: Id<Sprite>) -> Option<DVec3> {
        let sprite = self.get(sprite)?;
        self.world_position(sprite, self.time_of(sprite))
    }

    /// The time on the clock of a sprite's layer.
    pub(in crate::scene) fn time_of(&self, sprite: &Sprite) -> f64 {
        if self.screen_time() == self.time() {
            return self.time();
        }
        self.inherited_layer(sprite.layer, sprite.parent).map_or(self.time(), |layer| self.layer_time(layer))
    }

    /// Removes a sprite with all that is its child or is attached to it, and theirs in turn.
    ///
    /// It looks at each item that has moved lately or has a parent, so it is slower than [`remove`](Self::remove).
    pub fn remove_with_children(&mut self, sprite: Id<Sprite>) -> Option<Sprite> {
        let removed = self.remove(sprite)?;
        let mut parents = vec![sprite];
        while !parents.is_empty() {
            let is_gone = |id: Option<Id<Sprite>>| id.is_some_and(|id| parents.binary_search(&id).is_ok());
            self.remove_awake::<Text>(|text| is_gone(text.parent) || is_gone(text.attach));
            self.remove_awake::<Primitive>(|primitive| is_gone(primitive.parent));
            self.remove_awake::<Emitter>(|emitter| is_gone(emitter.parent));
            self.remove_awake::<Light>(|light| is_gone(light.parent));
            parents = self.remove_awake::<Sprite>(|sprite| is_gone(sprite.parent) || is_gone(sprite.attach));
        }
        Some(removed)
    }

    /// Removes matching items, and gives their sorted handles. Those asleep have no parent, and are skipped.
    fn remove_awake<T: Item>(&mut self, matches: impl Fn(&T) -> bool) -> Vec<Id<T>> {
        let mut ids = T::awake(&self.items);
        ids.retain(|id| self.get(*id).is_some_and(&matches));
        ids.sort_unstable();
        for id in &ids {
            self.remove(*id);
        }
        ids
    }
}

/// A sprite's own transform, with its flips as a mirror about its pivot.
fn axes_for_children(sprite: &Sprite, time: f64) -> DMat2 {
    let mirror = DVec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), DVec2::NEG_ONE, DVec2::ONE);
    let stretch = DMat2::from_diagonal(sprite.scale.as_dvec2() * mirror);
    let degrees = f64::from(sprite.rotation) + f64::from(sprite.spin) * time;
    if degrees == 0.0 { stretch } else { rotation(degrees) * stretch }
}
