//! The settings of a scene's ambient light and fog.

use crate::scene::color::Color;

/// What all lights have in common. Lighting is on in a scene that has this, or any [`Light`](crate::Light).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The light that is everywhere.
    pub ambient: Color,
    /// Above 0, each light falls off in this many hard bands.
    pub steps: u32,
    /// The share of a light that reaches upright art from behind, from 0 to 1.
    pub behind: f32,
    /// How brightly all emission maps shine, from 0 to 1.
    pub emission: f32,
}

impl Lighting {
    /// Smooth lights over this ambient light.
    pub fn new(ambient: Color) -> Self {
        Self { ambient, steps: 0, behind: 0.25, emission: 1.0 }
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self::new(Color::rgb(0x55, 0x55, 0x55))
    }
}

/// Hides the world by its ground distance from the nearest followed sprite, or else from the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// What distant pixels mix towards, by its alpha.
    pub color: Color,
    /// The distance at which it begins.
    pub start: f64,
    /// The distance at which it is complete.
    pub end: f64,
}

impl Fog {
    /// Fog that thickens between two distances.
    pub fn new(color: Color, start: f64, end: f64) -> Self {
        Self { color, start, end }
    }
}

impl Default for Fog {
    fn default() -> Self {
        Self::new(Color::BLACK, 64.0, 128.0)
    }
}
