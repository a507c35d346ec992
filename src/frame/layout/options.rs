use crate::scene::{Camera, Canvas, Id, Layer};

/// Another way to look at a scene, as a minimap or an editor needs.
#[derive(Clone, Debug, PartialEq)]
pub struct PlanOptions {
    /// Used in place of the scene's camera, with its own damping.
    pub camera: Option<Camera>,
    /// Used in place of the scene's canvas.
    pub canvas: Option<Canvas>,
    /// Whether screen layers are drawn. They are by default.
    pub screen_layers: bool,
    /// Whether the background, the border and world layers are drawn. They are by default. Without
    /// them a frame is only its screen layers, to lay over other outputs.
    pub world_layers: bool,
    /// The only layers to draw. `None` is all of them.
    pub layers: Option<Vec<Id<Layer>>>,
    /// Whether lighting, fog and effects apply. They do by default.
    pub effects: bool,
    /// Multiplies a frame's limits on quads and on overdraw. It is 1 by default.
    pub budget: u32,
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self {
            camera: None,
            canvas: None,
            screen_layers: true,
            world_layers: true,
            layers: None,
            effects: true,
            budget: 1,
        }
    }
}
