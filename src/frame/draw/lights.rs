//! The lights that reach a frame, and what blocks each of them.

use glam::{DVec2, DVec3, Vec3, Vec4};

use super::{LampCaster, Mask};

/// Colours here are linear.
#[derive(Clone, Debug)]
pub(crate) struct FrameLights {
    pub(crate) ambient: Vec3,
    /// Bands in each light's strength, or zero for none.
    pub(crate) steps: f32,
    /// The share of a light that reaches upright art from behind.
    pub(crate) behind: f32,
    /// How brightly emission maps shine. They do not under fog alone.
    pub(crate) emits: f32,
    pub(crate) fog: Option<FrameFog>,
    /// All views share one list of lights.
    pub(crate) lights: Vec<FrameLight>,
    pub(crate) masks: Vec<Mask>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameFog {
    pub(crate) color: Vec4,
    pub(crate) start: f64,
    pub(crate) end: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct FrameLight {
    pub(crate) position: DVec3,
    pub(crate) radius: f64,
    /// The light's colour, multiplied by its intensity.
    pub(crate) color: Vec3,
    pub(crate) cone: Option<Cone>,
    /// A bit is set for each view that the light may reach.
    pub(crate) views: u8,
    /// What blocks the light, nearest first.
    pub(crate) casters: Vec<LampCaster>,
}

/// Angles are radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub(crate) heading: DVec2,
    pub(crate) half_angle: f64,
    pub(crate) softness: f64,
}
