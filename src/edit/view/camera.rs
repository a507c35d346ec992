//! The free view. It starts as the scene's camera, and moves apart from it.

use glam::{DVec2, DVec3, UVec2};

use super::space::Space;
use crate::frame::layout::Layout;
use crate::frame::{PlanOptions, Viewport};
use crate::limits::CANVAS_SIDE;
use crate::projection::Fit;
use crate::scene::{Camera, Canvas, Scene, Scroll};

const NOTCHES_TO_DOUBLE: f64 = 2.0;
const MOST_NOTCHES: f64 = 10.0;

/// What the user has changed. The projection is the scene's, so that typing a new one shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct FreeCamera {
    /// The world point in the middle. With `None`, it is wherever the scene's camera starts.
    position: Option<DVec3>,
    has_panned: bool,
    notches: f64,
    yaw: f64,
    pitch: f64,
    /// Whether light, fog and effects are left out, so that a dark scene can be seen.
    pub(crate) is_plain: bool,
}

impl FreeCamera {
    fn position(&self, scene: &Scene) -> DVec3 {
        self.position.unwrap_or_else(|| {
            let (size, options) = (scene.canvas.size, PlanOptions::default());
            let layout = Layout::new(scene, Viewport::new(size.x, size.y), &options);
            let view = &layout.views[0];
            let followed = view.targets().first().and_then(|target| scene.position(*target));
            view.camera().extend(followed.map_or(scene.camera.height, |target| target.z))
        })
    }

    /// The world point in the middle, if the user has panned away from where the scene's camera starts.
    pub(crate) fn moved_to(&self) -> Option<DVec3> {
        self.position.filter(|_| self.has_panned)
    }

    /// Stops following the scene's camera, so that the view stays still when a followed sprite is moved.
    pub(crate) fn hold(&mut self, scene: &Scene) {
        self.position = Some(self.position(scene));
    }

    /// Pans so that the ground under one point of a view goes to where another point of a view has its ground.
    pub(crate) fn drag(&mut self, scene: &Scene, ends: [(&Space, DVec2); 2]) {
        let position = self.position(scene);
        if let [Some(from), Some(to)] = ends.map(|(world, at)| world.level(at, position)) {
            self.look_at(position + from - to);
        }
    }

    pub(crate) fn look_at(&mut self, point: DVec3) {
        (self.position, self.has_panned) = (Some(point), true);
    }

    pub(crate) fn zoom(&mut self, notches: f64) {
        self.notches = (self.notches + notches).clamp(-MOST_NOTCHES, MOST_NOTCHES);
    }

    pub(crate) fn turn(&mut self, degrees: f64) {
        self.yaw = (self.yaw + degrees) % 360.0;
    }

    pub(crate) fn tilt(&mut self, scene: &Scene, degrees: f64) {
        let own = scene.camera.pitch;
        self.pitch = (own + self.pitch + degrees).clamp(own.min(15.0), 90.0) - own;
    }

    /// The settings that give the scene's camera the turn and the tilt of this view.
    pub(crate) fn as_settings(&self, scene: &Scene) -> Vec<String> {
        let keys = [("yaw", scene.camera.yaw, self.yaw), ("pitch", scene.camera.pitch, self.pitch)];
        let changed = keys.into_iter().filter(|(.., change)| *change != 0.0);
        changed.map(|(key, own, change)| format!("camera.{key}={}", ((own + change) * 1e3).round() / 1e3)).collect()
    }

    /// Takes the turn and the tilt of the scene's camera again.
    pub(crate) fn align(&mut self) {
        (self.yaw, self.pitch) = (0.0, 0.0);
    }

    pub(crate) fn options(&self, scene: &Scene) -> PlanOptions {
        let (own, position) = (&scene.camera, self.position(scene));
        let camera = Camera {
            position: Some(position.truncate()),
            height: position.z,
            zoom: own.zoom * (self.notches / NOTCHES_TO_DOUBLE).exp2(),
            yaw: own.yaw + self.yaw,
            pitch: own.pitch + self.pitch,
            scroll: Scroll::Smooth,
            projection: own.projection,
            ground_scale: own.ground_scale,
            fov: own.fov,
            distance: own.distance,
            height_axis: own.height_axis,
            inset: own.inset,
            ..Camera::default()
        };
        let canvas = Canvas { fit: Fit::Expand, max_size: Some(UVec2::splat(CANVAS_SIDE)), ..scene.canvas.clone() };
        PlanOptions { camera: Some(camera), canvas: Some(canvas), effects: !self.is_plain, ..PlanOptions::default() }
    }
}
