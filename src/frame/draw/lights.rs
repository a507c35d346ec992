//! The lights that reach a frame, and what blocks each of them.

use std::hash::BuildHasher;

use glam::{DVec2, DVec3, UVec2, Vec3, Vec4};
use rustc_hash::FxBuildHasher;

/// Colours here are linear.
#[derive(Clone, Debug)]
pub(crate) struct FrameLights {
    pub(crate) ambient: Vec3,
    /// Bands in each light's strength, or zero for none.
    pub(crate) steps: f32,
    /// The share of a light that reaches upright art from behind.
    pub(crate) behind: f32,
    /// Whether emission maps shine. They do not under fog alone.
    pub(crate) emits: bool,
    pub(crate) fog: Option<FrameFog>,
    /// The same in every view.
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
    /// Times its intensity.
    pub(crate) color: Vec3,
    pub(crate) cone: Option<Cone>,
    /// A bit for each view that it may reach.
    pub(crate) views: u8,
    /// Nearest first.
    pub(crate) casters: Vec<Caster>,
}

/// Angles are radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub(crate) heading: DVec2,
    pub(crate) half_angle: f64,
    pub(crate) softness: f64,
}

/// A vertical rectangle that blocks one light where its mask is set: a card of art or a piece of wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caster {
    /// Its two ends on the ground, from the light.
    pub(crate) ends: [DVec2; 2],
    /// Each row takes `(x, y, z, 1)` to one coordinate of the mask, with x and y from the light.
    pub(crate) mask_from_point: [Vec4; 2],
    /// An index into the frame's masks.
    pub(crate) mask: u32,
    /// It does not shadow quads with the same [`WorldFrame::caster`](super::WorldFrame::caster).
    pub(crate) id: u32,
}

impl Caster {
    /// The directions around a light are cut into this many, and each lists its casters.
    pub(crate) const SECTORS: usize = 64;
    /// The `id` of a wall, and of a side of a block. No card has either.
    pub(crate) const WALL: u32 = 1;
    pub(crate) const BLOCK: u32 = 2;

    /// The `id` of whatever stands at a point. It is exact in an `f32`.
    pub(crate) fn id_at(foot: DVec3) -> u32 {
        let bits = (foot + 0.0).to_array().map(f64::to_bits);
        (FxBuildHasher.hash_one(bits.map(|bits| bits ^ (bits >> 32))) as u32 >> 8) | 4
    }

    /// From the light to the nearest point of a caster with these ends.
    pub(crate) fn distance([from, to]: [DVec2; 2]) -> f64 {
        from.lerp(to, (from.dot(from - to) / from.distance_squared(to)).clamp(0.0, 1.0)).length()
    }
}

/// One bit for each pixel of a caster, row after row.
#[derive(Clone, Debug)]
pub(crate) struct Mask {
    pub(crate) size: UVec2,
    pub(crate) bits: Vec<u32>,
}
