//! A frame's passes as data. They are encoded only once all the frame's data is uploaded.

use glam::UVec4;
use wgpu::util::DeviceExt;

use super::{Gpu, Texture};

pub(crate) const ID_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PassKind {
    Bake,
    Ids,
    GroundLight,
    SunShadows,
    Reflection,
    Masks,
    Waterline,
    Glowing,
    Glow,
    Color,
    Composite,
    Effect,
    Quantize,
    Upscale,
}

/// An off-screen render pass. The host's own pass has no such record, but only a list of draws.
#[derive(Debug)]
pub(crate) struct Pass {
    pub(crate) kind: PassKind,
    pub(crate) target: Texture,
    /// A second attachment, for each pixel's dither threshold.
    pub(crate) thresholds: Option<Texture>,
    /// The depth buffer of a pass that draws an id buffer.
    pub(crate) depth: Option<Texture>,
    pub(crate) clear: wgpu::Color,
    pub(crate) draws: Vec<Draw>,
    /// The copy of the target that blend modes read.
    pub(crate) backdrop: Option<Texture>,
    /// Each time that the backdrop is brought up to date: before which draw, and the origin and size to copy.
    pub(crate) copies: Vec<(usize, UVec4)>,
}

impl Pass {
    /// The origin and size of its whole target.
    pub(crate) fn viewport(&self) -> [f32; 4] {
        [0.0, 0.0, self.target.size.x as f32, self.target.size.y as f32]
    }

    /// Begins it on cleared attachments or, if it is not the `first` time, resumes it after a copy.
    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        first: bool,
        indices: &wgpu::Buffer,
    ) -> wgpu::RenderPass<'a> {
        let thresholds = self.thresholds.iter().map(|texture| (texture, wgpu::Color::TRANSPARENT));
        let attachments = [(&self.target, self.clear)].into_iter().chain(thresholds).map(|(texture, clear)| {
            let load = if first { wgpu::LoadOp::Clear(clear) } else { wgpu::LoadOp::Load };
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment { view: &texture.view, depth_slice: None, resolve_target: None, ops })
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&format!("pixloom {:?}", self.kind)),
            color_attachments: &attachments.collect::<Vec<_>>(),
            depth_stencil_attachment: self.depth.as_ref().map(|depth| wgpu::RenderPassDepthStencilAttachment {
                view: &depth.view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass
    }
}

#[derive(Debug)]
pub(crate) struct Draw {
    pub(crate) pipeline: wgpu::RenderPipeline,
    /// The dynamic offsets of group 0: the draw's own uniforms, and the lighting's.
    pub(crate) uniforms: [u32; 2],
    /// Bind groups 1 and up.
    pub(crate) groups: Vec<wgpu::BindGroup>,
    /// The index of the first record in the frame's data.
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) geometry: Geometry,
}

impl Draw {
    /// The number of quads in its longest draw call, if it draws quads.
    fn quads_per_call(&self) -> Option<u32> {
        match self.geometry {
            Geometry::Quads { per_call, .. } => Some(per_call.min(self.count)),
            Geometry::Rects => None,
        }
    }
}

/// How a draw's records become vertices. Both ways use vertex pulling, because instances of four vertices
/// would leave a GPU's SIMD lanes idle.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Geometry {
    /// Indexed quads of `texels` texels of data each, at most `per_call` to a draw call. `scissor` is an
    /// origin and a size.
    Quads { texels: u32, per_call: u32, scissor: UVec4 },
    /// Rectangles of six vertices. They leave the host's index buffer and scissor alone.
    Rects,
}

/// What one output draws in a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawStats {
    /// Off-screen render passes. The host's own pass is not counted.
    pub passes: usize,
    /// Draw calls, in those passes and in the host's.
    pub draws: usize,
    /// Quads in all those draw calls. A sprite with a shadow and a mirror image is three.
    pub quads: usize,
}

impl DrawStats {
    pub(in crate::gpu) fn new(passes: &[Pass], host: &[Draw]) -> Self {
        let mut stats = Self { passes: passes.iter().map(|pass| 1 + pass.copies.len()).sum(), ..Self::default() };
        for draw in passes.iter().flat_map(|pass| &pass.draws).chain(host) {
            stats.draws += draw.count.div_ceil(draw.quads_per_call().unwrap_or(u32::MAX)) as usize;
            stats.quads += draw.count as usize;
        }
        stats
    }
}

/// The index buffer of all [`Geometry::Quads`]. It grows to fit the longest draw call.
#[derive(Debug, Default)]
pub(crate) struct QuadIndices(Option<(wgpu::Buffer, u32)>);

impl QuadIndices {
    pub(crate) fn for_passes(&mut self, gpu: &Gpu, passes: &[Pass]) -> &wgpu::Buffer {
        let needed = passes.iter().flat_map(|pass| &pass.draws).filter_map(Draw::quads_per_call).max().unwrap_or(0);
        self.0.take_if(|(_, quads)| *quads < needed);
        let (buffer, _) = self.0.get_or_insert_with(|| {
            let quads = needed.next_power_of_two().max(1 << 12);
            let indices: Vec<u32> =
                (0..quads).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
            let (contents, usage) = (bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX);
            let descriptor = wgpu::util::BufferInitDescriptor { label: Some("pixloom quads"), contents, usage };
            (gpu.device.create_buffer_init(&descriptor), quads)
        });
        buffer
    }
}

/// Encodes the off-screen passes. `frame` is bind group 0.
pub(crate) fn encode(
    encoder: &mut wgpu::CommandEncoder,
    passes: &[Pass],
    frame: &wgpu::BindGroup,
    indices: &wgpu::Buffer,
) {
    profiling::scope!("pixloom encode");
    for pass in passes {
        let mut drawn = 0;
        for (index, &(end, rect)) in pass.copies.iter().enumerate() {
            replay(&mut pass.begin(encoder, index == 0, indices), &pass.draws[drawn..end], frame);
            let origin = wgpu::Origin3d { x: rect.x, y: rect.y, z: 0 };
            let [from, to] = [&pass.target, pass.backdrop.as_ref().expect("a pass with copies has a backdrop")]
                .map(|texture| wgpu::TexelCopyTextureInfo { origin, ..texture.view.texture().as_image_copy() });
            encoder.copy_texture_to_texture(
                from,
                to,
                wgpu::Extent3d { width: rect.z, height: rect.w, depth_or_array_layers: 1 },
            );
            drawn = end;
        }
        replay(&mut pass.begin(encoder, pass.copies.is_empty(), indices), &pass.draws[drawn..], frame);
    }
}

/// Issues draws in a pass. `frame` is bind group 0.
pub(crate) fn replay(pass: &mut wgpu::RenderPass<'_>, draws: &[Draw], frame: &wgpu::BindGroup) {
    let mut bound = None;
    for Draw { pipeline, uniforms, groups, first, count, geometry } in draws {
        pass.set_pipeline(pipeline);
        // wgpu skips a repeated group, but not one with dynamic offsets.
        if bound.replace(uniforms) != Some(uniforms) {
            pass.set_bind_group(0, frame, uniforms);
        }
        (1..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        let Geometry::Quads { texels, per_call, scissor } = *geometry else {
            pass.draw(0..6 * count, *first..first + 1);
            continue;
        };
        pass.set_scissor_rect(scissor.x, scissor.y, scissor.z, scissor.w);
        for drawn in (0..*count).step_by(per_call as usize) {
            let first = first + drawn * texels;
            pass.draw_indexed(0..6 * (count - drawn).min(per_call), 0, first..first + 1);
        }
    }
}
