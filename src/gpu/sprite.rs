//! The pass that draws quads into off-screen textures. `shaders/sprite.wgsl` has the technique.
//!
//! Quads are read from a texture of records, since WebGL2 has no storage buffers. That is 16 bytes
//! for a plain sprite, and spares a GPU the idle lanes of instances that have four vertices each.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec4};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use super::memory::{Gpu, Texture, Uniforms, texture_entry, uniform_binding, uniform_entry};
use crate::error::RenderError;
use crate::frame::Sampling;

pub(super) const SHADER: &str =
    concat!(include_str!("../../shaders/color.wgsl"), include_str!("../../shaders/sprite.wgsl"));

const RECORDS_PER_ROW: usize = 2048;
/// As many as 16-bit indices reach, short of the one that restarts a strip.
const QUADS_PER_DRAW: u32 = (1 << 14) - 1;

/// One texel of the texture of records.
pub(super) type Record = [f32; 4];

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Canvas {
    pub(super) clip_from_ground: [f32; 16],
    pub(super) scale: [f32; 2],
    pub(super) origin: [f32; 2],
    pub(super) texture_size: [f32; 2],
    pub(super) overlay_origin: [f32; 2],
    pub(super) reflection: f32,
    pub(super) backdrop: f32,
    pub(super) unused: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct PlainQuad {
    pub(super) at: [f32; 2],
    pub(super) cel_origin: f32,
    pub(super) cel_size: f32,
}

impl PlainQuad {
    /// Two numbers under 4096 in one.
    pub(super) fn pack(pair: UVec2) -> f32 {
        (pair.x + 4096 * pair.y) as f32
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct StyledQuad {
    pub(super) at: [f32; 2],
    pub(super) shift: [f32; 2],
    pub(super) axes: [f32; 4],
    pub(super) cel: [f32; 4],
    pub(super) slices: [f32; 4],
    pub(super) tint: [f32; 4],
    pub(super) flash: [f32; 4],
    pub(super) size: [f32; 2],
    pub(super) height: f32,
    pub(super) flags: f32,
}

impl StyledQuad {
    pub(super) const RECORDS: u32 = (size_of::<Self>() / size_of::<Record>()) as u32;

    pub(super) fn flags(soft: bool, adds: bool) -> f32 {
        f32::from(u8::from(soft) | u8::from(adds) << 1)
    }
}

/// How a fragment meets the texture. All colours are premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mix {
    Over,
    /// The same for art that has no translucent texel, without blending.
    Cutout,
    Multiply,
    /// Replaces what is there with a flat colour.
    Fill,
    /// Keeps the darker shadow, so that overlapping ones are no darker than one.
    Strongest,
    /// Only takes away what the fragment hides.
    Hide,
}

/// One pipeline. A sprite pays only for what it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) format: TextureFormat,
    pub(super) mix: Mix,
    pub(super) sampling: Sampling,
    pub(super) styled: bool,
    pub(super) perspective: bool,
    pub(super) baked: bool,
    pub(super) receives: bool,
}

/// Quads that are drawn together.
#[derive(Debug)]
pub(super) struct Batch {
    pub(super) variant: Variant,
    /// Where its [`Canvas`] is.
    pub(super) canvas: u32,
    /// Origin and size.
    pub(super) scissor: UVec4,
    pub(super) art: wgpu::BindGroup,
    /// Shadows, then the mirror image.
    pub(super) overlays: [Option<wgpu::BindGroup>; 2],
    pub(super) first_record: u32,
    pub(super) quads: u32,
}

#[derive(Debug)]
pub(super) struct Pass {
    pub(super) target: Texture,
    pub(super) clear: wgpu::Color,
    pub(super) batches: Vec<Batch>,
}

/// One output's off-screen work for a frame, and the memory that carries it to the GPU.
#[derive(Debug, Default)]
pub(super) struct SpriteWork {
    pub(super) passes: Vec<Pass>,
    pub(super) records: Vec<Record>,
    pub(super) canvases: Uniforms,
    record_texture: Option<wgpu::Texture>,
    canvas_buffer: Option<wgpu::Buffer>,
    pub(super) group: Option<wgpu::BindGroup>,
}

impl SpriteWork {
    pub(super) fn clear(&mut self) {
        self.passes.clear();
        self.records.clear();
        self.canvases.0.clear();
    }
}

pub(super) struct SpritePass {
    module: wgpu::ShaderModule,
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: FxHashMap<Variant, wgpu::RenderPipeline>,
    indices: wgpu::Buffer,
}

impl SpritePass {
    pub(super) fn new(Gpu { device, texture_layout, .. }: &Gpu) -> Self {
        let label = Some("pixloom sprites");
        let entries = &[uniform_entry::<Canvas>(), texture_entry(1, wgpu::ShaderStages::VERTEX, false)];
        let group_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let bind_group_layouts = &[&group_layout, texture_layout, texture_layout, texture_layout].map(Some);
        let indices: Vec<u16> =
            (0..QUADS_PER_DRAW as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
        let contents = bytemuck::cast_slice(&indices);
        Self {
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label,
                source: wgpu::ShaderSource::Wgsl(SHADER.into()),
            }),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts,
                immediate_size: 0,
            }),
            indices: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label,
                contents,
                usage: wgpu::BufferUsages::INDEX,
            }),
            pipelines: FxHashMap::default(),
            group_layout,
        }
    }

    /// `blank` stands in for an overlay that a batch does not have.
    pub(super) fn encode(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        work: &mut SpriteWork,
        blank: &Texture,
    ) -> Result<(), RenderError> {
        let group = self.upload(gpu, work)?;
        for Pass { target, clear, batches } in &work.passes {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(*clear), store: wgpu::StoreOp::Store };
            let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
                view: &target.view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })];
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("pixloom sprites"),
                color_attachments,
                ..Default::default()
            });
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            for batch in batches {
                pass.set_pipeline(self.pipeline(gpu, batch.variant));
                pass.set_scissor_rect(batch.scissor.x, batch.scissor.y, batch.scissor.z, batch.scissor.w);
                pass.set_bind_group(0, &group, &[batch.canvas]);
                pass.set_bind_group(1, &batch.art, &[]);
                for (index, overlay) in (2..).zip(&batch.overlays) {
                    pass.set_bind_group(index, overlay.as_ref().unwrap_or(&blank.group), &[]);
                }
                let records_per_quad = if batch.variant.styled { StyledQuad::RECORDS } else { 1 };
                for drawn in (0..batch.quads).step_by(QUADS_PER_DRAW as usize) {
                    let first = batch.first_record + drawn * records_per_quad;
                    pass.draw_indexed(0..6 * (batch.quads - drawn).min(QUADS_PER_DRAW), 0, first..first + 1);
                }
            }
        }
        Ok(())
    }

    fn upload(&self, gpu: &Gpu, work: &mut SpriteWork) -> Result<wgpu::BindGroup, RenderError> {
        let rows = work.records.len().div_ceil(RECORDS_PER_ROW).max(1) as u32;
        if rows > gpu.largest_side {
            return Err(RenderError::TooLarge("it has more quads than the device's largest texture can list".into()));
        }
        let records = match work.record_texture.take().filter(|texture| texture.height() >= rows) {
            Some(texture) => texture,
            None => {
                work.group = None;
                let size = UVec2::new(
                    RECORDS_PER_ROW as u32,
                    (rows + rows / 2).next_power_of_two().clamp(4, gpu.largest_side),
                );
                gpu.bare_texture(
                    "pixloom quads",
                    size,
                    TextureFormat::Rgba32Float,
                    None,
                    wgpu::TextureUsages::COPY_DST,
                )?
            }
        };
        let records = work.record_texture.insert(records);
        let width = work.records.len().clamp(1, RECORDS_PER_ROW);
        work.records.resize(rows as usize * width, Record::default());
        gpu.write(
            records,
            UVec2::ZERO,
            UVec2::new(width as u32, rows),
            bytemuck::cast_slice(&work.records),
            (width * size_of::<Record>()) as u32,
        );

        let buffer =
            gpu.upload(&mut work.canvas_buffer, wgpu::BufferUsages::UNIFORM, &work.canvases.0, || work.group = None)?;
        let group = work.group.get_or_insert_with(|| {
            let view = records.create_view(&wgpu::TextureViewDescriptor::default());
            let records = wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&view) };
            let entries = &[uniform_binding::<Canvas>(buffer), records];
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("pixloom quads"),
                layout: &self.group_layout,
                entries,
            })
        });
        Ok(group.clone())
    }

    fn pipeline(&mut self, gpu: &Gpu, variant: Variant) -> &wgpu::RenderPipeline {
        self.pipelines.entry(variant).or_insert_with(|| {
            let constants = &[
                ("LINEAR", variant.format.is_srgb().into()),
                ("SAMPLING", f64::from(variant.sampling as u8)),
                ("PERSPECTIVE", variant.perspective.into()),
                ("CUTOUT", (variant.mix == Mix::Cutout).into()),
                ("FILLS", (variant.mix == Mix::Fill).into()),
                ("BAKED", variant.baked.into()),
                ("RECEIVES", variant.receives.into()),
            ];
            let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            let (vertex, fragment) =
                if variant.styled { ("styled_vertex", "styled_fragment") } else { ("plain_vertex", "plain_fragment") };
            let targets = &[Some(wgpu::ColorTargetState { blend: variant.mix.state(), ..variant.format.into() })];
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("pixloom sprites"),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(vertex),
                    compilation_options: options(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(fragment),
                    compilation_options: options(),
                    targets,
                }),
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: None,
                multisample: wgpu::MultisampleState::default(),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

impl Mix {
    fn state(self) -> Option<BlendState> {
        use BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
        let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        let strongest = BlendComponent { operation: BlendOperation::Max, ..sum(One, One) };
        Some(match self {
            Self::Cutout | Self::Fill => return None,
            Self::Over => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            Self::Multiply => BlendState { color: sum(Dst, OneMinusSrcAlpha), alpha: sum(Zero, One) },
            Self::Strongest => BlendState { color: strongest, alpha: strongest },
            Self::Hide => BlendState { color: sum(Zero, OneMinusSrcAlpha), alpha: sum(Zero, One) },
        })
    }
}
