//! What the user has changed in the window, kept apart from what the file says.

use pixloom::glam::DVec2;
use pixloom::{Camera, Canvas, Filter, Fit, Scene, Scroll};

const NOTCHES_TO_DOUBLE: f64 = 4.0;
/// The most doublings in or out.
const MAX_DOUBLINGS: f64 = 6.0;

pub const FITS: &[(Fit, &str)] = &[
    (Fit::Expand, "expand"),
    (Fit::Letterbox, "letterbox"),
    (Fit::Integer, "integer"),
    (Fit::IntegerExpand, "integer-expand"),
    (Fit::IntegerCrop, "integer-crop"),
];

pub const FILTERS: &[(Filter, &str)] =
    &[(Filter::Sharp, "sharp"), (Filter::Smooth, "smooth"), (Filter::Nearest, "nearest")];

#[derive(Default)]
pub struct ViewSettings {
    /// In world units, added to the camera's `offset`.
    pub pan: DVec2,
    /// Kept as a logarithm, so that zooming in and out again gives exactly 1.
    doublings: f64,
    /// An empty scene whose camera's yaw is added to the file's. It has its own clock, so a paused scene turns too.
    pub turn: Scene,
    pub fit: Option<Fit>,
    pub filter: Option<Filter>,
}

impl ViewSettings {
    pub fn zoom(&mut self, notches: f64) {
        self.doublings = (self.doublings + notches / NOTCHES_TO_DOUBLE).clamp(-MAX_DOUBLINGS, MAX_DOUBLINGS);
    }

    /// Sets the scene's canvas and camera to the file's, with these changes.
    pub fn apply(&self, canvas: &Canvas, camera: &Camera, scene: &mut Scene) {
        scene.canvas.fit = self.fit.unwrap_or(canvas.fit);
        scene.canvas.filter = self.filter.unwrap_or(canvas.filter);
        scene.camera.offset = camera.offset + self.pan;
        scene.camera.zoom = camera.zoom * self.doublings.exp2();
        scene.camera.yaw = camera.yaw + self.turn.camera.yaw;
        // Zoomed in, panning by whole art pixels would be jerky.
        scene.camera.scroll = if self.doublings > 0.0 { Scroll::Smooth } else { camera.scroll };
    }
}

/// The choice after `current`, wrapping to the first.
pub fn next<T: Copy + PartialEq>(choices: &[(T, &'static str)], current: T) -> (T, &'static str) {
    choices[choices.iter().position(|(choice, _)| *choice == current).map_or(0, |index| index + 1) % choices.len()]
}

pub fn name<T: PartialEq>(choices: &[(T, &'static str)], current: T) -> &'static str {
    choices.iter().find(|(choice, _)| *choice == current).map_or("other", |(_, name)| name)
}
