//! A `.vox` file as it is stored. Its x axis points east, y north and z up.

use glam::{I64Vec3, UVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scene::Cube;

pub(super) type NodeId = u32;

pub(super) struct Document<'a> {
    pub(super) parts: Vec<Part<'a>>,
    /// By colour index. Index 0 is no cube.
    pub(super) palette: [Cube; 256],
    /// Empty in an old file, whose parts are then the frames of an animation.
    pub(super) nodes: FxHashMap<NodeId, Node>,
    pub(super) hidden_layers: FxHashSet<u32>,
}

/// What the format calls a model: one grid, which the scene graph may show many times.
pub(super) struct Part<'a> {
    pub(super) size: UVec3,
    /// The x, y, z and colour index of each cube.
    pub(super) voxels: &'a [[u8; 4]],
}

pub(super) struct Node {
    pub(super) is_hidden: bool,
    /// Whether its keyframes repeat for as long as the animation lasts.
    pub(super) loops: bool,
    pub(super) kind: NodeKind,
}

pub(super) enum NodeKind {
    Transform {
        child: NodeId,
        layer: u32,
        keys: Vec<Keyframe<Transform>>,
    },
    Group {
        children: Vec<NodeId>,
    },
    /// Each key is the index of a part.
    Shape {
        keys: Vec<Keyframe<usize>>,
    },
}

/// A node's keyframes are sorted by frame.
pub(super) struct Keyframe<T> {
    pub(super) frame: u32,
    pub(super) value: T,
}

/// A rotation by right angles, which may also mirror, and then a translation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Transform {
    /// Where the x, y and z axes go.
    pub(super) axes: [I64Vec3; 3],
    pub(super) translation: I64Vec3,
}

impl Transform {
    pub(super) const IDENTITY: Self = Self { axes: I64Vec3::AXES, translation: I64Vec3::ZERO };

    #[inline]
    pub(super) fn rotate(&self, point: I64Vec3) -> I64Vec3 {
        self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * point.z
    }

    #[inline]
    pub(super) fn apply(&self, point: I64Vec3) -> I64Vec3 {
        self.rotate(point) + self.translation
    }

    /// `inner`, and then this.
    pub(super) fn after(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.rotate(axis)), translation: self.apply(inner.translation) }
    }
}
