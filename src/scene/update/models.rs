//! Where the models that sprites show are, and the space that they take.

use glam::{BVec2, DMat2, DMat3, DVec2, DVec3, U16Vec3};

use super::hierarchy::GroundAxes;
use super::pixel_grid::PixelGrid;
use crate::projection::Rect;
use crate::scene::{Anchor, Cel, Layer, LayerKind, Model, Pivot, Scene, Sprite};
use crate::solid::{Face, Prism};

/// A model as one sprite shows it.
pub(crate) struct PlacedModel<'a> {
    model: &'a Model,
    /// The world point of its grid's first corner.
    corner: DVec3,
    axes: GroundAxes,
}

impl Scene {
    /// The model of a sprite on this layer whose pivot is at `foot`, if the sprite shows one as a solid.
    pub(crate) fn placed_model(
        &self,
        sprite: &Sprite,
        (layer, foot): (&Layer, DVec3),
        grid: PixelGrid,
    ) -> Option<PlacedModel<'_>> {
        let image = self.get(sprite.image?).filter(|image| image.has_models() && layer.kind == LayerKind::Upright)?;
        let time = self.layer_time(layer);
        let frame = sprite.frame_at(image, time, grid.yaw_on(layer));
        let (model, mut axes) = (image.model(frame)?, GroundAxes::of_model(sprite, time));
        if let Some(parent) = sprite.parent {
            axes = self.lineage(parent, DVec3::ZERO, grid)?.ground_axes().then(axes);
        }
        // Flips mirror it inside its base, and not about its pivot.
        let base = model.size().truncate().as_ivec2();
        let pivot = sprite.pivot.or(image.frame_pivot(frame)).unwrap_or(Pivot::At(Anchor::Center)).of(base).as_dvec2();
        let pivot = DVec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), base.as_dvec2() - pivot, pivot);
        let corner = foot - axes.apply(pivot.extend(0.0));
        (corner.is_finite() && axes.scale > 0.0).then_some(PlacedModel { model, corner, axes })
    }
}

impl<'a> PlacedModel<'a> {
    pub(crate) fn faces(&self) -> impl Iterator<Item = (Face, &'a Cel)> {
        let [x, y, z] = DVec3::AXES.map(|axis| self.axes.apply(axis));
        let (basis, corner, edge) = (DMat3::from_cols(x, y, z), self.corner, self.axes.scale);
        self.model.mesh().patches().map(move |(patch, cel)| (patch.face(corner, &basis, edge), cel))
    }

    /// The box around its whole grid.
    pub(crate) fn hull(&self) -> Prism {
        self.prism([U16Vec3::ZERO, self.model.size().as_u16vec3()])
    }

    /// Boxes that hold exactly its cubes, among them all those that touch an area of the ground.
    pub(crate) fn prisms_near(&self, area: Rect) -> impl Iterator<Item = Prism> {
        let area = area.moved(-self.corner.truncate()).transformed(self.axes.turn.transpose() / self.axes.scale);
        let touches = move |[corner, size]: &&[U16Vec3; 2]| {
            let (low, high) = (corner.truncate().as_dvec2(), (corner + size).truncate().as_dvec2());
            low.cmple(area.max).all() && high.cmpge(area.min).all()
        };
        let is_near = touches(&&[U16Vec3::ZERO, self.model.size().as_u16vec3()]);
        is_near.then(|| self.model.boxes()).into_iter().flatten().filter(touches).map(|it| self.prism(*it))
    }

    fn prism(&self, [corner, size]: [U16Vec3; 2]) -> Prism {
        // A prism cannot be mirrored, so a mirrored box starts from its other side.
        let GroundAxes { turn, scale } = self.axes;
        let corner = if turn.determinant() < 0.0 { corner + U16Vec3::Y * size } else { corner };
        let block = Prism::block(self.corner + self.axes.apply(corner.as_dvec3()), size.as_dvec3() * scale);
        Prism { turn: DMat2::from_cols(turn.x_axis, turn.x_axis.perp()), ..block }
    }
}
