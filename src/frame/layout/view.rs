use glam::{DVec2, DVec3};

use super::{FrameParams, Projector, ScaleOffset};
use crate::projection::snap2;
use crate::scene::{Id, Layer, Sprite};

/// One camera of a [`Frame`](crate::Frame). A split screen has several.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) params: FrameParams,
    pub(super) targets: Vec<Id<Sprite>>,
    /// The world point at the focus.
    pub(super) camera: DVec3,
    /// The camera's `(u, v)`.
    pub(super) exact_camera: DVec2,
    /// The design point that shows the camera's position.
    pub(super) focus: DVec2,
    /// The camera's `(u, v)` on the grid.
    pub(super) snapped_camera: DVec2,
    /// Roughly how fast the camera's `(u, v)` changes. It is `None` if the camera neither follows nor moves.
    pub(super) velocity: Option<DVec2>,
    /// The target whose pixel steps `snapped_camera` follows, along each axis.
    pub(super) steps_with: [Option<Id<Sprite>>; 2],
    /// The view for layers that do not turn. Only a turned camera has one.
    pub(super) facing_north: Option<Box<View>>,
}

impl View {
    pub(super) fn new(params: FrameParams, camera: DVec3, uv: DVec2, focus: DVec2, velocity: Option<DVec2>) -> Self {
        Self {
            params,
            targets: Vec::new(),
            camera,
            exact_camera: uv,
            focus,
            snapped_camera: params.snapped(uv),
            velocity,
            steps_with: [None; 2],
            facing_north: None,
        }
    }

    /// Adds the view through which layers that do not turn are seen. `params` are those of a camera facing north.
    pub(super) fn add_facing_north(&mut self, params: FrameParams) {
        let (turned, north) = (&self.params.projection.axes, &params.projection.axes);
        let velocity = self.velocity.map(|velocity| north.ground * turned.ground_at(velocity));
        let view = Self::new(params, self.camera, north.uv(self.camera), self.focus, velocity);
        self.facing_north = Some(Box::new(Self { targets: self.targets.clone(), ..view }));
    }

    /// The view through which a layer is seen.
    pub(super) fn of_layer(&self, layer: &Layer) -> &Self {
        self.facing_north.as_deref().filter(|_| !layer.turns).unwrap_or(self)
    }

    /// The followed sprites that share this view.
    pub fn targets(&self) -> &[Id<Sprite>] {
        &self.targets
    }

    /// The ground point at the focus, before snapping.
    pub fn camera(&self) -> DVec2 {
        self.camera.truncate()
    }

    /// Output pixels for each art pixel of the world: the frame's scale, zoomed.
    pub fn scale(&self) -> f64 {
        self.params.world_scale
    }

    /// The point of the render target that shows a world point, on a layer without parallax.
    ///
    /// It inverts [`ground`](Self::ground). A sprite's pivot also snaps to the grid, which
    /// [`Frame::locate`](crate::Frame::locate) allows for. `None` is out of the perspective's range.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let projector = self.projector(DVec2::ONE);
        let (offset, _) = projector.project(point)?;
        Some(self.grid(DVec2::ONE).point(projector.centre + offset) + self.params.corner())
    }

    /// The ground under a point of the render target, even one outside this view's part of the screen.
    ///
    /// `None` is at or above the horizon.
    pub fn ground(&self, point: DVec2) -> Option<DVec2> {
        self.projector(DVec2::ONE).ground(self.grid(DVec2::ONE).inverse().point(point - self.params.corner()))
    }

    /// World positions reach the GPU relative to this point, so that `f32` holds them. It moves in
    /// large steps, so that nearby camera positions round alike.
    pub(crate) fn world_origin(&self) -> DVec3 {
        (snap2(self.camera() / 1024.0) * 1024.0).extend(0.0)
    }

    /// The projector for a layer with this parallax.
    pub(crate) fn projector(&self, parallax: DVec2) -> Projector {
        let FrameParams { projection, snaps, .. } = self.params;
        let (axes, has_ground_grid) = (&projection.axes, self.params.has_ground_grid());
        let on_camera = Projector { projection, eye: self.camera, centre: self.focus, snaps, has_ground_grid };
        match (projection.perspective.is_some(), self.params.is_turning) {
            (false, false) => Projector { eye: DVec3::ZERO, centre: -self.scroll(parallax), ..on_camera },
            _ if parallax == DVec2::ONE => on_camera,
            (true, _) => {
                let eye = axes.unturned(parallax * (axes.turn * self.camera())).extend(parallax.y * self.camera.z);
                Projector { eye, ..on_camera }
            }
            (false, true) => {
                Projector { eye: axes.ground_at(self.exact_scroll(parallax) + self.focus).extend(0.0), ..on_camera }
            }
        }
    }

    /// How far the grid of an orthographic layer has scrolled, in whole pixels.
    pub(super) fn scroll(&self, parallax: DVec2) -> DVec2 {
        self.params.snapped(parallax * (self.snapped_camera - self.focus))
    }

    /// How far the grid of an orthographic layer has scrolled, before any rounding.
    pub(super) fn exact_scroll(&self, parallax: DVec2) -> DVec2 {
        parallax * (self.exact_camera - self.focus)
    }

    /// Takes the grid of a layer with this parallax to the output.
    pub(crate) fn grid(&self, parallax: DVec2) -> ScaleOffset {
        self.grid_showing(parallax, DVec2::ZERO, DVec2::ZERO)
    }

    /// Takes a layer's grid to the output. Smooth scrolling moves the grid so that the `(u, v)` point `whole` is shown
    /// where `exact` belongs, to the nearest output pixel.
    pub(super) fn grid_showing(&self, parallax: DVec2, whole: DVec2, exact: DVec2) -> ScaleOffset {
        let scale = self.params.world_scale;
        let zoomed = ScaleOffset { origin: self.params.screen.point(self.focus) - scale * self.focus, scale };
        if !self.params.smooth {
            return zoomed;
        }
        // The whole distance is rounded, not just its fraction. At a fractional scale, that would
        // step back a little each time the grid steps on.
        let rounded = snap2(scale * (self.exact_scroll(parallax) - exact + self.focus) + 1e-6);
        zoomed.moved(scale * (self.scroll(parallax) - whole + self.focus) - rounded)
    }
}
