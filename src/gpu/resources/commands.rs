//! A frame's passes as data. They are encoded only once all the frame's data is uploaded.

use glam::UVec4;
use wgpu::util::DeviceExt;

use super::{Gpu, Texture};

/// Mesa's software driver fills pairs of triangles as rectangles, in half the time, but only in a draw of
/// under 1024 indices into a BGRA texture. A thousand indices are enough to keep a GPU busy.
const QUADS_PER_DRAW: u32 = 170;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PassKind {
    Bake,
    GroundLight,
    SunShadows,
    Reflection,
    Color,
    Composite,
    Effect,
    Quantize,
    Upscale,
}

/// A pass into a texture. The draws in the host's own pass are only a list.
#[derive(Debug)]
pub(crate) struct Pass {
    pub(crate) kind: PassKind,
    pub(crate) target: Texture,
    pub(crate) thresholds: Option<Texture>,
    pub(crate) clear: wgpu::Color,
    pub(crate) draws: Vec<Draw>,
}

impl Pass {
    /// The origin and size of its whole target.
    pub(crate) fn viewport(&self) -> [f32; 4] {
        [0.0, 0.0, self.target.size.x as f32, self.target.size.y as f32]
    }
}

#[derive(Debug)]
pub(crate) struct Draw {
    pub(crate) pipeline: wgpu::RenderPipeline,
    /// The dynamic offsets of group 0: the draw's own uniforms, and the lighting's.
    pub(crate) uniforms: [u32; 2],
    /// Groups 1 and up.
    pub(crate) groups: Vec<wgpu::BindGroup>,
    /// The index of the first record in the frame's data.
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) geometry: Geometry,
}

/// Either way this is vertex pulling: instances of four vertices would leave a GPU's SIMD lanes idle.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Geometry {
    /// Indexed quads, each of this many texels of data, inside a scissor's origin and size.
    Quads { texels: u32, scissor: UVec4 },
    /// Rectangles of six vertices. They leave the host's index buffer and scissor alone.
    Rects,
}

/// The index buffer of all [`Geometry::Quads`].
pub(crate) fn quad_indices(gpu: &Gpu) -> wgpu::Buffer {
    let indices: Vec<u16> =
        (0..QUADS_PER_DRAW as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
    let (contents, usage) = (bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX);
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some("pixloom quads"), contents, usage })
}

pub(crate) fn encode(
    encoder: &mut wgpu::CommandEncoder,
    passes: &[Pass],
    frame: &wgpu::BindGroup,
    indices: &wgpu::Buffer,
) {
    for Pass { kind, target, thresholds, clear, draws } in passes {
        let attachments =
            [(target, *clear)].into_iter().chain(thresholds.iter().map(|it| (it, wgpu::Color::TRANSPARENT)));
        let attachments = attachments.map(|(texture, clear)| {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment { view: &texture.view, depth_slice: None, resolve_target: None, ops })
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&format!("pixloom {kind:?}")),
            color_attachments: &attachments.collect::<Vec<_>>(),
            ..Default::default()
        });
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        replay(&mut pass, draws, frame);
    }
}

pub(crate) fn replay(pass: &mut wgpu::RenderPass<'_>, draws: &[Draw], frame: &wgpu::BindGroup) {
    let mut bound = None;
    for Draw { pipeline, uniforms, groups, first, count, geometry } in draws {
        pass.set_pipeline(pipeline);
        // wgpu skips a repeated group, but not one with dynamic offsets.
        if bound.replace(uniforms) != Some(uniforms) {
            pass.set_bind_group(0, frame, uniforms);
        }
        (1..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        let Geometry::Quads { texels, scissor } = *geometry else {
            pass.draw(0..6 * count, *first..first + 1);
            continue;
        };
        pass.set_scissor_rect(scissor.x, scissor.y, scissor.z, scissor.w);
        for drawn in (0..*count).step_by(QUADS_PER_DRAW as usize) {
            let first = first + drawn * texels;
            pass.draw_indexed(0..6 * (count - drawn).min(QUADS_PER_DRAW), 0, first..first + 1);
        }
    }
}
