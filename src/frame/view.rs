use glam::{DVec2, DVec3};

use super::lens::Lens;
use super::{Stage, Zoom};
use crate::projection::snap2;
use crate::scene::{Id, LayerKind, Scene, Sprite};

/// One camera of a [`Frame`](crate::Frame). A split screen has several.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) stage: Stage,
    pub(super) targets: Vec<Id<Sprite>>,
    pub(super) camera: DVec2,
    /// The design point that shows the camera's position.
    pub(super) focus: DVec2,
    /// The camera's `(u, v)` on the grid.
    pub(super) snapped_camera: DVec2,
}

impl View {
    /// The followed sprites that share this view.
    pub fn targets(&self) -> &[Id<Sprite>] {
        &self.targets
    }

    /// The ground point at the focus, before snapping.
    pub fn camera(&self) -> DVec2 {
        self.camera
    }

    /// Output pixels for each art pixel of the world: the frame's scale, zoomed.
    pub fn scale(&self) -> f64 {
        self.stage.world_scale
    }

    /// The point of the render target that shows a world point, on a layer without parallax.
    ///
    /// It inverts [`ground`](Self::ground). A sprite's pivot also snaps to the grid, which
    /// [`Frame::locate`](crate::Frame::locate) allows for. `None` is out of the perspective's range.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let lens = self.lens(DVec2::ONE, DVec2::ZERO);
        let (offset, _) = lens.project(point)?;
        Some(self.grid(DVec2::ONE).point(lens.centre + offset) + self.stage.corner())
    }

    /// The ground under a point of the render target, even one outside this view's cell.
    ///
    /// `None` is at or above the horizon.
    pub fn ground(&self, point: DVec2) -> Option<DVec2> {
        self.lens(DVec2::ONE, DVec2::ZERO).ground(self.grid(DVec2::ONE).inverse().point(point - self.stage.corner()))
    }

    /// For a layer with this parallax that has drifted this far.
    pub(super) fn lens(&self, parallax: DVec2, drift: DVec2) -> Lens {
        let Stage { optics, snaps, .. } = self.stage;
        if optics.perspective.is_some() {
            return Lens { optics, eye: parallax * self.camera - drift, centre: self.focus, snaps };
        }
        // Drift is snapped on its own, so that the layer moves as one.
        let centre = self.stage.snapped(drift * optics.squash()) - self.scroll(parallax);
        Lens { optics, eye: DVec2::ZERO, centre, snaps }
    }

    fn scroll(&self, parallax: DVec2) -> DVec2 {
        self.stage.snapped(parallax * (self.snapped_camera - self.focus))
    }

    /// Takes the grid of a layer with this parallax to the output.
    pub(super) fn grid(&self, parallax: DVec2) -> Zoom {
        self.grid_holding(parallax, DVec2::ZERO)
    }

    /// The same, for a followed sprite at `uv`. Smooth scrolling takes the sprite's own rest off
    /// before it rounds, so that the sprite does not wobble.
    pub(super) fn grid_holding(&self, parallax: DVec2, uv: DVec2) -> Zoom {
        let scale = self.stage.world_scale;
        let zoomed = Zoom { origin: self.stage.screen.point(self.focus) - scale * self.focus, scale };
        if !self.stage.smooth {
            return zoomed;
        }
        let exact = parallax * (self.camera * self.stage.optics.squash() - self.focus) - uv;
        let whole = self.scroll(parallax) - snap2(uv);
        let shift = if self.targets.is_empty() {
            -snap2(scale * (exact - whole))
        } else {
            // The same at a whole scale. At any other, rounding the rest alone can step back by a
            // fraction of a pixel as the grid steps on, so the whole distance is rounded instead.
            scale * (whole + self.focus) - snap2(scale * (exact + self.focus) + 1e-6)
        };
        zoomed.moved(shift)
    }

    /// The output point of the pivot of a sprite on a world layer.
    pub(super) fn locate(&self, scene: &Scene, id: Id<Sprite>) -> Option<DVec2> {
        let sprite = scene.get(id)?;
        let layer = scene.layer_of(sprite.layer).filter(|layer| layer.kind != LayerKind::Screen)?;
        let position = sprite.position_at(self.stage.time) + layer.offset.extend(0.0);
        let held = if self.targets.contains(&id) { self.stage.optics.uv(position) } else { DVec2::ZERO };
        let pivot = self.lens(layer.parallax, layer.velocity * self.stage.time).pivot(position)?;
        Some(self.grid_holding(layer.parallax, held).point(pivot)).filter(|point| point.is_finite())
    }
}
