//! What a child takes on from its ancestors. Nothing is cached: a chain is at most 16 links long.

use glam::{BVec2, DMat2, DVec2, DVec3};

use super::pixel_grid::PixelGrid;
use crate::limits::ATTACHMENTS;
use crate::scene::store::kind::{Kind, Place, Space};
use crate::scene::{Id, Image, Layer, LayerKind, Scene, Sprite, rotation};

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
    /// The turn about the vertical, and any mirror, of ancestors that are models. A card does not roll with it.
    pub(in crate::scene) turn: DMat2,
    /// Whether the parent is a model, whose children turn with it along the ground.
    is_on_model: bool,
    pub(crate) opacity: f32,
    pub(crate) visible: bool,
    /// The parent's layer, whose kind gives the plane in which `axes` turn an offset.
    pub(in crate::scene) plane: &'a Layer,
    /// Whether an ancestor has a path or spins.
    pub(in crate::scene) is_animated: bool,
}

impl Lineage<'_> {
    /// The child's world position, without any layer's offset.
    pub(crate) fn position(&self) -> DVec3 {
        self.root_position + self.offset
    }

    /// What a model inherits, or an offset from one. The rotation of a card counts as a turn about the vertical.
    pub(in crate::scene) fn ground_axes(&self) -> GroundAxes {
        let (across, scale) = self.axes.x_axis.normalize_and_length();
        let own = DMat2::from_cols(across, across.perp() * self.axes.determinant().signum());
        GroundAxes { turn: self.turn * own, scale }
    }

    /// The world offset of a child at `position` from the parent.
    fn offset_of(&self, position: DVec3, grid: PixelGrid) -> DVec3 {
        if self.is_on_model { self.ground_axes().apply(position) } else { grid.offset(self.plane, self.axes, position) }
    }
}

/// How a model is turned and scaled.
#[derive(Clone, Copy)]
pub(in crate::scene) struct GroundAxes {
    /// A rotation about the vertical, which may also mirror.
    pub(in crate::scene) turn: DMat2,
    pub(in crate::scene) scale: f64,
}

impl GroundAxes {
    /// A sprite's own, with its flips as a mirror about its pivot.
    pub(in crate::scene) fn of_model(sprite: &Sprite, time: f64) -> Self {
        let degrees = f64::from(sprite.direction_at(time)) - 90.0 + f64::from(sprite.rotation);
        let mirror = DMat2::from_diagonal(flips(sprite) * sprite.scale.signum().as_dvec2());
        Self { turn: rotation(degrees + f64::from(sprite.spin) * time) * mirror, scale: sprite.scale.x.abs().into() }
    }

    /// The axes of a child that has `inner` as its own.
    pub(in crate::scene) fn then(self, inner: Self) -> Self {
        Self { turn: self.turn * inner.turn, scale: self.scale * inner.scale }
    }

    pub(in crate::scene) fn apply(&self, vector: DVec3) -> DVec3 {
        (self.turn * vector.truncate()).extend(vector.z) * self.scale
    }
}

impl Scene {
    /// The lineage of a child that is at `position` from `parent`'s pivot.
    ///
    /// `None` if an ancestor or its layer was removed, or if the chain is a ring or is too long.
    pub(crate) fn lineage(&self, parent: Id<Sprite>, position: DVec3, grid: PixelGrid) -> Option<Lineage<'_>> {
        self.lineage_at(parent, position, None, grid)
    }

    /// The same at another time. `None` is now, for each ancestor by its own layer's clock.
    pub(in crate::scene) fn lineage_at(
        &self,
        parent: Id<Sprite>,
        position: DVec3,
        time: Option<f64>,
        grid: PixelGrid,
    ) -> Option<Lineage<'_>> {
        let mut lineage = self.lineage_at_pivot(parent, time, grid, ATTACHMENTS)?;
        lineage.offset += lineage.offset_of(position, grid);
        Some(lineage)
    }

    /// The lineage of a child that stands on the pivot of `id`.
    fn lineage_at_pivot(
        &self,
        id: Id<Sprite>,
        time: Option<f64>,
        grid: PixelGrid,
        links: usize,
    ) -> Option<Lineage<'_>> {
        let sprite = self.get(id).filter(|_| links > 0)?;
        let above = match sprite.parent {
            Some(parent) => Some(self.lineage_at_pivot(parent, time, grid, links - 1)?),
            None => None,
        };
        let layer_id = sprite.layer.or(above.and_then(|above| above.layer));
        let layer = self.layer_of(layer_id)?;
        let time = time.unwrap_or_else(|| self.layer_time(layer));
        let position = self.own_position(sprite, time);
        let own = Lineage {
            root: id,
            root_sprite: sprite,
            root_position: position,
            layer: layer_id,
            offset: DVec3::ZERO,
            axes: axes_for_children(sprite, time),
            turn: DMat2::IDENTITY,
            is_on_model: false,
            opacity: if sprite.opacity > 0.0 { sprite.opacity.min(1.0) } else { 0.0 },
            visible: sprite.visible,
            plane: layer,
            is_animated: sprite.path.is_some() || sprite.spin != 0.0,
        };
        let lineage = above.map_or(own, |above| Lineage {
            layer: own.layer,
            offset: above.offset + grid.snap(layer, above.offset_of(position, grid)),
            axes: above.axes * own.axes,
            opacity: above.opacity * own.opacity,
            visible: above.visible && own.visible,
            plane: own.plane,
            is_animated: above.is_animated || own.is_animated,
            is_on_model: false,
            ..above
        });
        if layer.kind != LayerKind::Upright
            || !sprite.image.and_then(|image| self.get(image)).is_some_and(Image::has_models)
        {
            return Some(lineage);
        }
        let own = GroundAxes::of_model(sprite, time);
        let GroundAxes { turn, scale } = above.map_or(own, |above| above.ground_axes().then(own));
        Some(Lineage { axes: DMat2::IDENTITY * scale, turn, is_on_model: true, ..lineage })
    }

    /// Where a sprite is at a time, through its path and its parents, without any layer's offset.
    #[inline]
    pub(crate) fn world_position(&self, sprite: &Sprite, time: f64, grid: PixelGrid) -> Option<DVec3> {
        let position = self.own_position(sprite, time);
        sprite
            .parent
            .map_or(Some(position), |parent| Some(self.lineage_at(parent, position, Some(time), grid)?.position()))
    }

    /// The layer that an item with these fields is on. `None` if it or an ancestor was removed.
    pub(crate) fn inherited_layer(&self, layer: Option<Id<Layer>>, parent: Option<Id<Sprite>>) -> Option<&Layer> {
        match (layer, parent) {
            (None, Some(parent)) => self.layer_through(parent),
            _ => self.layer_of(layer),
        }
    }

    /// The layer that an item is on, if it is of a kind that has one.
    pub(crate) fn layer_holding(&self, item: &impl Kind) -> Option<&Layer> {
        let Place { space: Space::Layer(layer), parent, .. } = item.place()? else { return None };
        self.inherited_layer(layer, parent)
    }

    /// The ancestor of a sprite that has no parent, or the sprite itself if it has none.
    pub(super) fn root_of<'a>(&'a self, sprite: &'a Sprite) -> Option<&'a Sprite> {
        let chain = std::iter::successors(Some(sprite), |child| self.get(child.parent?));
        chain.take(ATTACHMENTS + 1).find(|ancestor| ancestor.parent.is_none())
    }

    /// The layer that a child of this sprite takes on. `None` wherever its lineage is.
    pub(in crate::scene) fn layer_through(&self, parent: Id<Sprite>) -> Option<&Layer> {
        let chain = || std::iter::successors(self.get(parent), |child| self.get(child.parent?)).take(ATTACHMENTS);
        chain().last().filter(|root| root.parent.is_none())?;
        let layer = chain().find_map(|ancestor| ancestor.layer);
        self.layer_of(layer).filter(|_| chain().all(|ancestor| self.layer_of(ancestor.layer).is_some()))
    }

    /// How far its layer has moved a family from its root's position.
    pub(in crate::scene) fn layer_shift(&self, layer: Option<Id<Layer>>) -> DVec3 {
        let shift = |layer: &Layer| layer.origin() + (layer.velocity * self.layer_time(layer)).extend(0.0);
        self.layer_of(layer).map_or(DVec3::ZERO, shift)
    }

    /// Where a sprite is now in the world, through its path and its parents.
    ///
    /// `None` if it or one of its ancestors is not in the scene.
    pub fn position(&self, sprite: Id<Sprite>) -> Option<DVec3> {
        self.position_on(sprite, self.pixel_grid())
    }

    /// The same, through any camera.
    pub(crate) fn position_on(&self, sprite: Id<Sprite>, grid: PixelGrid) -> Option<DVec3> {
        let sprite = self.get(sprite)?;
        self.world_position(sprite, self.time_of(sprite), grid)
    }

    /// The time on the clock of a sprite's layer.
    pub(in crate::scene) fn time_of(&self, sprite: &Sprite) -> f64 {
        if self.screen_time() == self.time() {
            return self.time();
        }
        self.inherited_layer(sprite.layer, sprite.parent).map_or(self.time(), |layer| self.layer_time(layer))
    }
}

/// A sprite's own transform, with its flips as a mirror about its pivot.
fn axes_for_children(sprite: &Sprite, time: f64) -> DMat2 {
    let stretch = DMat2::from_diagonal(sprite.scale.as_dvec2() * flips(sprite));
    let degrees = f64::from(sprite.rotation) + f64::from(sprite.spin) * time;
    if degrees == 0.0 { stretch } else { rotation(degrees) * stretch }
}

fn flips(sprite: &Sprite) -> DVec2 {
    DVec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), DVec2::NEG_ONE, DVec2::ONE)
}
