//! Quads as the shaders read them from the frame's data.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, UVec4, Vec4};

use crate::frame::draw::{Quad, QuadFlags, Style, Transform, WorldFrame};
use crate::scene::Color;

/// A small quad is 16 bytes, even if it is flipped, tinted, faded or flashing. `quad/small.wgsl` names the bits.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct SmallQuad {
    pub(crate) at: [f32; 2],
    pub(crate) origin: u32,
    pub(crate) size: u32,
}

impl SmallQuad {
    /// The number of styles that its bits can index.
    pub(super) const STYLES: u32 = 1 << 18;

    /// A quad at the origin that shows this rectangle of a page.
    pub(super) fn showing(origin: UVec2, size: UVec2) -> Self {
        let pack = |pair: UVec2| pair.x | (pair.y << 11);
        Self { at: [0.0; 2], origin: pack(origin), size: pack(size - 1) }
    }

    #[inline]
    pub(super) fn placed(self, at: glam::Vec2, flags: QuadFlags) -> Self {
        let style = flags.style().0;
        let origin = self.origin | (flags.flip().bitmask() << 22) | (style << 24);
        Self { at: at.to_array(), origin, size: self.size | (style >> 8 << 22) }
    }
}

/// Any other quad. `quad/general.wgsl` explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct GeneralQuad {
    pub(crate) at: [f32; 2],
    pub(crate) shift: [f32; 2],
    pub(crate) axes: [f32; 4],
    pub(crate) cel: [f32; 4],
    pub(crate) slices: [f32; 4],
    pub(crate) size: [f32; 2],
    pub(crate) height: f32,
    pub(crate) margin: f32,
    pub(crate) world: [f32; 3],
    pub(crate) caster: f32,
    pub(crate) world_axes: [f32; 4],
    pub(crate) style: u32,
    pub(crate) flags: u32,
    pub(crate) base_and_blend: u32,
    pub(crate) features: u32,
    pub(crate) depth: [u32; 4],
}

impl GeneralQuad {
    pub(super) const TEXELS: u32 = (size_of::<Self>() / 16) as u32;
    const SOFT: u32 = 4;
    const SOLID: u32 = 8;

    /// `cel` is the origin and size of its art in the texture. A `solid` quad's art is the white pixel.
    pub(super) fn new(quad: &Quad, transform: &Transform, style: &Style, cel: (IVec2, UVec2), solid: bool) -> Self {
        // A quad in a bake has no world frame. The bake is seen from above, so its axes on the grid turn its normals.
        let world = transform.world.unwrap_or(WorldFrame { axes: transform.axes, ..WorldFrame::default() });
        Self {
            at: quad.at.into(),
            shift: transform.shift.into(),
            axes: transform.axes.to_cols_array(),
            cel: Vec4::from((cel.0.as_vec2(), cel.1.as_vec2())).into(),
            slices: UVec4::from((transform.slices[0], transform.slices[1])).as_vec4().into(),
            size: transform.size.as_vec2().into(),
            height: transform.height,
            margin: style.margin() as f32,
            world: world.origin.into(),
            caster: world.caster as f32,
            world_axes: world.axes.to_cols_array(),
            style: quad.flags.style().0,
            flags: (u32::from(transform.soft) * Self::SOFT) | (u32::from(solid) * Self::SOLID),
            base_and_blend: Color { a: style.blend as u8, ..style.base }.to_bits(),
            features: 0,
            depth: [0; 4],
        }
    }
}
