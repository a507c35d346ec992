//! The space that a sprite takes: as a model, in a pose or on a footprint, and as a walker.

use glam::{DMat2, DVec2, DVec3};

use super::solids::{Solid, SolidId};
use crate::projection::Rect;
use crate::scene::{Anchor, Cel, Form, Id, Image, LayerKind, Pivot, Scene, Sprite, SpritePose, rotation};
use crate::solid::{Footprint, Prism};

impl Scene {
    /// Whether a sprite is a solid: a model, or art with a form, on an upright layer.
    #[inline]
    pub(crate) fn is_solid(&self, sprite: &Sprite) -> bool {
        let image = sprite.image.and_then(|image| self.get(image));
        let has_form = sprite.form.is_some() || image.is_some_and(|image| image.form.is_some());
        (image.is_some_and(Image::has_models) || has_form && self.form_of(sprite).is_some_and(|form| form.is_solid()))
            && self.inherited_layer(sprite.layer, sprite.parent).is_some_and(|layer| layer.kind == LayerKind::Upright)
    }

    fn form_of(&self, sprite: &Sprite) -> Option<Form> {
        Form::merged(sprite.form.as_deref(), sprite.image.and_then(|image| self.get(image)?.form.as_ref()))
    }

    /// The box around a standing sprite's art, in pixels right of and below its pivot, through its parents' `axes`.
    pub(super) fn art_extent(&self, sprite: &Sprite, axes: DMat2) -> Option<Rect> {
        let (image, time) = (sprite.image.and_then(|image| self.get(image)), self.time());
        let frame = image.map_or(0, |image| sprite.frame_at(image, time, self.yaw_of(sprite)));
        let size = sprite.size.or_else(|| Some(image?.cel(frame)?.size))?;
        let lies_flat = self.form_of(sprite).is_some_and(|form| form.pose == Some(SpritePose::Floor));
        let default = Pivot::At(if lies_flat { Anchor::TopLeft } else { Anchor::Bottom });
        let pivot = sprite.pivot.or(image.and_then(|image| image.frame_pivot(frame))).unwrap_or(default);
        let turn = rotation(f64::from(sprite.rotation) + f64::from(sprite.spin) * time);
        let art = Rect::from_size(-pivot.of(size.as_ivec2()).as_dvec2(), size);
        Some(art.transformed(axes * turn * DMat2::from_diagonal(sprite.scale.as_dvec2())))
    }

    /// The height of a sprite's art or model above its pivot.
    pub(super) fn height_of(&self, sprite: &Sprite) -> f64 {
        let model = self
            .layer_of(sprite.layer)
            .and_then(|it| self.placed_model(sprite, (it, sprite.position), self.pixel_grid()));
        let art = || self.art_extent(sprite, DMat2::IDENTITY).map_or(0.0, |extent| -extent.min.y);
        model.map_or_else(art, |model| model.hull().height)
    }

    /// A sprite's `direction` in the world, with the turn of any models that carry it.
    pub(crate) fn facing(&self, sprite: &Sprite, time: f64) -> f64 {
        let own = f64::from(sprite.direction_at(time));
        let turn =
            sprite.parent.and_then(|parent| self.lineage(parent, DVec3::ZERO, self.pixel_grid())).map(|it| it.turn);
        turn.filter(|turn| *turn != DMat2::IDENTITY)
            .map_or(own, |turn| (turn * rotation(own).x_axis).to_angle().to_degrees())
    }

    /// One prism around a solid. Only a model has more than one of its own.
    pub(crate) fn hull_of(&self, solid: &Solid) -> Prism {
        let of_sprite = || {
            let SolidId::Sprite(id) = solid.id else { return None };
            self.sprite_hull(&self[id], self.position(id)? + self.layer_shift(self.root_of(&self[id])?.layer))
        };
        of_sprite().unwrap_or_else(|| solid.prism.clone())
    }

    /// One prism around a solid sprite whose pivot is at the world point `foot`.
    pub(crate) fn sprite_hull(&self, sprite: &Sprite, foot: DVec3) -> Option<Prism> {
        let layer = self.inherited_layer(sprite.layer, sprite.parent).filter(|_| self.is_solid(sprite))?;
        if let Some(model) = self.placed_model(sprite, (layer, foot), self.pixel_grid()) {
            return Some(model.hull());
        }
        let lineage = sprite.parent.and_then(|parent| self.lineage(parent, DVec3::ZERO, self.pixel_grid()));
        let extent = self.art_extent(sprite, lineage.map_or(DMat2::IDENTITY, |lineage| lineage.axes));
        self.form_of(sprite)?.solid(foot, extent.unwrap_or_default(), self.facing(sprite, self.time()))
    }

    /// Calls `visit` with the prisms of a solid sprite that may touch `area`.
    pub(super) fn visit_sprite(
        &self,
        id: Id<Sprite>,
        sprite: &Sprite,
        area: Rect,
        visit: &mut dyn FnMut(Solid),
    ) -> Option<()> {
        let layer = self.inherited_layer(sprite.layer, sprite.parent)?;
        (layer.is_in_space() && layer.visible && sprite.visible).then_some(())?;
        let (grid, time, form) = (self.pixel_grid(), self.time(), self.form_of(sprite).unwrap_or_default());
        let (foot, axes, opacity) = match sprite.parent {
            Some(parent) => {
                let lineage = self.lineage(parent, sprite.position_at(time), grid).filter(|lineage| lineage.visible)?;
                (lineage.position() + self.layer_shift(lineage.root_sprite.layer), lineage.axes, lineage.opacity)
            }
            None => {
                // Its floor is looked for only if it is near.
                let art = self.art_radius(sprite.image, sprite.size) + sprite.pivot.map_or(0.0, Pivot::reach);
                let radius = 2.0 * art * f64::from(sprite.scale.abs().max_element())
                    + form.footprint.as_ref().map_or(0.0, Footprint::radius);
                let shift = self.layer_shift(sprite.layer);
                area.grown(DVec2::splat(radius + 1.0))
                    .contains((sprite.position_at(time) + shift).truncate())
                    .then_some(())?;
                (self.own_position(sprite, time) + shift, DMat2::IDENTITY, 1.0)
            }
        };
        let image = sprite
            .image
            .and_then(|image| self.get(image))
            .filter(|image| !image.has_models() && form.footprint.is_none());
        let art = image.and_then(|image| image.cel(sprite.frame_at(image, time, self.yaw_of(sprite))));
        let is_translucent = opacity * sprite.tint.faded(sprite.opacity).w * layer.tint.faded(layer.opacity).w < 1.0
            || art.is_some_and(Cel::is_see_through);
        let cutaway = layer.cutaway || form.cutaway;
        let mut visit = |prism| visit(Solid { id: SolidId::Sprite(id), cell: None, prism, cutaway, is_translucent });
        match self.placed_model(sprite, (layer, foot), grid) {
            Some(model) => model.prisms_near(area).for_each(visit),
            None => {
                let extent = self.art_extent(sprite, axes).unwrap_or_default();
                let prism = form.solid(foot, extent, self.facing(sprite, time))?;
                (prism.bounds().intersection(area).size().min_element() >= 0.0).then(|| visit(prism))?;
            }
        }
        Some(())
    }
}
