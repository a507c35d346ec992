//! What blocks a light. Shadows are traced: a ray meets a caster's plane at one point, and one bit says whether it passes.

use std::f64::consts::TAU;
use std::hash::BuildHasher;

use glam::{DVec3, UVec2, Vec3, Vec4};
use rustc_hash::FxBuildHasher;

use crate::projection::Rect;
use crate::scene::Shadow;
use crate::solid::FacePlane;

/// A flat shape that blocks one light where its mask is set: a card of art, a piece of wall or a face of a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caster {
    /// The caster's plane, whose normal points along the ray. It is measured from the lamp or, for the sun, from the
    /// view's world origin.
    pub(crate) plane: FacePlane,
    /// Lists are sorted by this, so that a ray stops at the first caster that it cannot reach. For a lamp it is the
    /// distance along the ground, and for the sun minus the height of the caster's top.
    pub(crate) distance: f64,
    pub(crate) mask: CasterMask,
    /// A caster does not shadow quads whose [`WorldFrame::caster`](super::WorldFrame::caster) is this id.
    pub(crate) id: u32,
}

impl Caster {
    /// The `id` of a wall, of a side of a cell of a layer with `walls`, and of a solid's face. No card has any of them.
    pub(crate) const WALL: u32 = 1;
    pub(crate) const BLOCK: u32 = 2;
    pub(crate) const SOLID: u32 = 3;
    /// The index of the mask that is one set bit.
    pub(crate) const FULL_MASK: u32 = 0;

    /// The `id` of whatever stands at a point. It is exact in an `f32`.
    pub(crate) fn id_at(foot: DVec3) -> u32 {
        let bits = (foot + 0.0).to_array().map(f64::to_bits);
        (FxBuildHasher.hash_one(bits.map(|bits| bits ^ (bits >> 32))) as u32 >> 8) | 4
    }
}

/// Takes a point of a caster's plane to a bit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CasterMask {
    /// An index into the masks of the frame's lights, or of its sun.
    pub(crate) index: u32,
    /// Each row takes `(x, y, z, 1)` to one coordinate of the mask. For a lamp, x and y count from the lamp.
    pub(crate) rows: [Vec4; 2],
    /// The caster has only the points of its mask for which `cut . (x, y, 1)` is not negative.
    pub(crate) cut: Vec3,
}

/// One bit for each pixel of a caster, row after row.
#[derive(Clone, Debug)]
pub(crate) struct Mask {
    pub(crate) size: UVec2,
    pub(crate) bits: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LampCaster {
    pub(crate) caster: Caster,
    /// The least and the greatest direction from the lamp in which it lies, in radians.
    pub(crate) bearings: [f64; 2],
}

impl LampCaster {
    /// The directions around a lamp are cut into this many sectors, and each lists its casters.
    pub(crate) const SECTORS: usize = 64;

    /// Roughly the share of a lamp's sectors that list this caster.
    pub(crate) fn share_of_sectors(&self) -> f64 {
        (self.bearings[1] - self.bearings[0]) / TAU + 1.0 / Self::SECTORS as f64
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SunCaster {
    pub(crate) caster: Caster,
    /// The box around its shadow at z = 0, from the view's world origin.
    pub(crate) shadow: Rect,
}

/// The sun, in a frame that has solids.
#[derive(Clone, Debug)]
pub(crate) struct FrameSun {
    pub(crate) shadow: Shadow,
    /// Each view's casters, highest first.
    pub(crate) views: Vec<Vec<SunCaster>>,
    pub(crate) masks: Vec<Mask>,
}
