//! For a software driver: a short record and a short shader for the faces that most id buffers are made of.
//!
//! A face is *plain* if it is a whole, opaque rectangle on the grid. A graphics card draws all faces with one shader,
//! because two shaders may round the depth of one plane apart.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::frame::draw::{DrawData, DrawList, Quad, QuadDepth};
use crate::gpu::resources::FrameData;
use crate::scene::AlphaKind;
use crate::solid::Face;

/// `quad/plain_face.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct PlainFace {
    pub(crate) at: [f32; 2],
    pub(crate) shift: [f32; 2],
    pub(crate) axes: [f32; 4],
    pub(crate) rect: [f32; 4],
    pub(crate) depths: [f32; 2],
    pub(crate) id: u32,
    pub(crate) unused: u32,
}

impl PlainFace {
    pub(super) const TEXELS: u32 = (size_of::<Self>() / 16) as u32;

    fn new(data: &DrawData, list: &DrawList, quad: &Quad) -> Option<Self> {
        let transform = &list.transforms[quad.index as usize];
        let Some(QuadDepth::Face(face)) = transform.depth else { return None };
        let face = &data.depth.faces[face as usize];
        let solid = &data.depth.solids[face.solid as usize];
        let is_plain = face.cut == Face::UNCUT.as_vec3()
            && (!solid.is_drawn && solid.dissolved == 0.0)
            && data.styles[quad.flags.style()].hides()
            && data.known_alpha(transform.source) == Some(AlphaKind::Opaque);
        is_plain.then(|| Self {
            at: quad.at.into(),
            shift: transform.shift.into(),
            axes: transform.axes.to_cols_array(),
            rect: face.rect.to_edges(),
            depths: face.depths.into(),
            id: face.planes.start + 1,
            unused: 0,
        })
    }
}

/// Writes the longest run of plain faces that starts a range of a list of opaque faces, and returns its length.
pub(super) fn write_run(to: &mut FrameData, data: &DrawData, list: &DrawList, range: Range<usize>) -> u32 {
    list.quads.range(range).map_while(|quad| PlainFace::new(data, list, quad)).map(|face| to.push(&face)).count() as u32
}
