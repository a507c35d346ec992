//! One rectangle of art, on the grid or on the ground.

use glam::{BVec2, DVec2, Mat2, UVec2, Vec2, Vec3};

use super::{QuadDepth, StyleId};
use crate::scene::{Id, Sprite};

/// A quad is *small* if it is its whole source, at most flipped, with its top left corner at
/// `snap(at)`. Any other has a [`Transform`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quad {
    /// The quad's place. The vertex shader snaps it.
    pub(crate) at: Vec2,
    /// The index of the quad's source in the frame or, if it is not small, of its transform in the list.
    pub(crate) index: u32,
    pub(crate) flags: QuadFlags,
    /// The sprite that it shows.
    pub(crate) owner: Option<Id<Sprite>>,
}

/// A quad's style and flags in one word, which keeps a quad at 24 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct QuadFlags(u32);

impl QuadFlags {
    const PICKABLE: u32 = 4;
    const TRANSFORMED: u32 = 8;
    const FLAG_BITS: u32 = 4;

    #[inline]
    pub(crate) fn new(style: StyleId, flip: BVec2, pickable: bool) -> Self {
        Self((style.0 << Self::FLAG_BITS) | flip.bitmask() | (u32::from(pickable) * Self::PICKABLE))
    }

    pub(crate) fn transformed(self) -> Self {
        Self(self.0 | Self::TRANSFORMED)
    }

    #[inline]
    pub(crate) fn style(self) -> StyleId {
        StyleId(self.0 >> Self::FLAG_BITS)
    }

    /// The axes along which a small quad is flipped.
    #[inline]
    pub(crate) fn flip(self) -> BVec2 {
        BVec2::new(self.0 & 1 != 0, self.0 & 2 != 0)
    }

    pub(crate) fn is_pickable(self) -> bool {
        self.0 & Self::PICKABLE != 0
    }

    #[inline]
    pub(crate) fn is_small(self) -> bool {
        self.0 & Self::TRANSFORMED == 0
    }
}

/// The geometry of a quad that is not small. Its point `p` lands on `snap(at) + shift + axes * p`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// An index into the frame's sources.
    pub(crate) source: u32,
    pub(crate) axes: Mat2,
    pub(crate) shift: Vec2,
    /// The quad's height above the ground, in a list that lies in perspective.
    pub(crate) height: f32,
    /// The area that the art is tiled over. A shader's margin lies around it.
    pub(crate) size: UVec2,
    /// The edges that are not tiled, at the top left and at the bottom right.
    pub(crate) slices: [UVec2; 2],
    /// Whether its outline may be antialiased. One that meets a neighbour may not: it would leave a seam.
    pub(crate) soft: bool,
    /// How many output pixels the quad is moved off its layer's grid.
    pub(crate) nudge: DVec2,
    /// Where the quad is in the world. It is present if the quad is lit pixel by pixel, or has a shader.
    pub(crate) world: Option<WorldFrame>,
    /// The quad's depth record. It is present for a face, and for a card that a face may hide.
    pub(crate) depth: Option<QuadDepth>,
}

/// Where a quad's points are in the world. Its point `p` is `axes * p` from `origin`: east and
/// south if it lies flat, or along its list's `right` and down if it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WorldFrame {
    /// The quad's pivot, measured from its list's `world_origin`.
    pub(crate) origin: Vec3,
    pub(crate) axes: Mat2,
    /// Casters with this id do not shadow it.
    pub(crate) caster: u32,
    /// Whether it is lit pixel by pixel, rather than from the ground's light texture.
    pub(crate) has_own_light: bool,
}

/// Art is sampled slightly off the pixel's centre, so that no ordinary scale or angle hits a texel's edge.
pub(crate) const SAMPLE_BIAS: DVec2 = DVec2::new(1.0 / 512.0, 1.0 / 768.0);

impl Transform {
    /// The transform that a small quad stands for.
    pub(crate) fn small(source: u32, size: UVec2, flip: BVec2) -> Self {
        let flipped = Vec2::from(flip);
        Self {
            source,
            axes: Mat2::from_diagonal(1.0 - 2.0 * flipped),
            shift: flipped * size.as_vec2(),
            height: 0.0,
            size,
            slices: [UVec2::ZERO; 2],
            soft: false,
            nudge: DVec2::ZERO,
            world: None,
            depth: None,
        }
    }

    /// Whether every edge of its texels is an edge of the grid.
    pub(crate) fn keeps_to_grid(&self) -> bool {
        let (x_axis, y_axis) = (self.axes.x_axis, self.axes.y_axis);
        let square = (x_axis.y == 0.0 && y_axis.x == 0.0) || (x_axis.x == 0.0 && y_axis.y == 0.0);
        square && [x_axis, y_axis, self.shift].iter().all(|part| *part == part.round())
    }

    /// The texel of a source of `art` pixels at an offset from the snapped pivot.
    pub(crate) fn texel_at(&self, offset: Vec2, art: UVec2) -> Option<UVec2> {
        let local = self.axes.inverse() * (offset - self.shift);
        let inside = local.cmpge(Vec2::ZERO).all() && local.cmplt(self.size.as_vec2()).all();
        inside.then(|| self.texel_of(local, art))
    }

    /// The texel of a source of `art` pixels at one of the quad's own points, or at the nearest.
    pub(crate) fn texel_of(&self, local: Vec2, art: UVec2) -> UVec2 {
        frame_texel(local.as_uvec2().min(self.size - 1), self.size, self.slices, art)
    }
}

/// The texel of `art` at a point of an area that it tiles or nine-slices. `quad/sample.wgsl` does the same.
pub(crate) fn frame_texel(point: UVec2, area: UVec2, slices: [UVec2; 2], art: UVec2) -> UVec2 {
    let along = |axis: usize| {
        let (at, head, tail) = (point[axis], slices[0][axis], slices[1][axis]);
        match area[axis] - at {
            _ if at < head => at,
            left if left <= tail => art[axis] - left,
            _ => (head + (at - head) % (art[axis] - head - tail).max(1)).min(art[axis] - 1),
        }
    };
    UVec2::new(along(0), along(1))
}
