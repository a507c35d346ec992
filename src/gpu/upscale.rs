//! The pass that takes panes to the host's target. `shaders/upscale.wgsl` has the technique.
//!
//! A view is drawn as quads that cover its cell. Only those along a divider run the mask.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec4};
use rustc_hash::FxHashMap;

use super::Target;
use super::batches::blended;
use super::memory::{Gpu, Texture, Uniforms, uniform_binding, uniform_entry};
use super::panes::{self, Slot};
use crate::error::RenderError;
use crate::frame::{Frame, Patch, Site};
use crate::limits::TARGETS;
use crate::projection::Rect;
use crate::scene::{Blending, Color};

pub(super) const SHADER: &str =
    concat!(include_str!("../../shaders/color.wgsl"), include_str!("../../shaders/upscale.wgsl"));

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Plane {
    pub(super) origin: [f32; 2],
    pub(super) step: f32,
    pub(super) reach: f32,
    pub(super) first: [f32; 2],
    pub(super) last: [f32; 2],
    pub(super) to_tint: [f32; 2],
    pub(super) per_box: f32,
    pub(super) unused: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Pane {
    pub(super) viewport: [f32; 4],
    pub(super) fill: [f32; 4],
    pub(super) site_x: [f32; TARGETS],
    pub(super) site_y: [f32; TARGETS],
    pub(super) divider_widths: [[f32; TARGETS]; TARGETS],
    pub(super) corner: [f32; 2],
    pub(super) divider_alpha: f32,
    pub(super) view_planes: u32,
    pub(super) all_planes: u32,
    pub(super) unused: u32,
    pub(super) texel_size: [f32; 2],
    pub(super) planes: [Plane; 128],
}

/// One patch, in the target.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    rect: [f32; 4],
    site: u32,
}

/// What becomes of a translucent pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Alpha {
    /// It is blended over the host's picture.
    Over,
    /// It is written with straight alpha.
    Straight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Variant {
    target: Target,
    alpha: Alpha,
    linear: bool,
    opaque: bool,
    reading: Reading,
    filtered: bool,
    shrinks: bool,
    tints: bool,
    masked: bool,
    covered_divider: bool,
}

/// How a view's planes are read, from the most general way to the cheapest ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Reading {
    Stack,
    LonePlane,
    /// A lone plane, of which each output pixel shows one texel.
    Blocks,
    /// A lone opaque plane, filtered by the sampler.
    OneTap,
    /// No plane at all, but the border.
    Fill,
}

impl Variant {
    /// The cheapest variant that draws these patches of a pane.
    fn for_pane(self, pane: &Pane, sheet: &Texture) -> Self {
        let drawn = if self.masked { pane.all_planes } else { pane.view_planes };
        let any = |test: fn(&Plane) -> bool| pane.planes[..drawn as usize].iter().any(test);
        let shrinks = any(|plane| plane.reach > 0.5);
        let reading = match pane.view_planes {
            0 => Reading::Fill,
            1 if pane.planes[0].reach == 0.0 => Reading::Blocks,
            1 if self.opaque && !self.masked && !shrinks && sheet.as_light.is_some() => Reading::OneTap,
            1 => Reading::LonePlane,
            _ => Reading::Stack,
        };
        Self {
            reading,
            shrinks,
            covered_divider: drawn > pane.view_planes,
            filtered: any(|plane| plane.reach > 0.0),
            tints: any(|plane| plane.to_tint != [0.0; 2]),
            ..self
        }
    }
}

#[derive(Debug)]
pub(super) struct Draw {
    pub(super) pipeline: wgpu::RenderPipeline,
    /// Where its [`Pane`] is.
    pane: u32,
    sheet: wgpu::BindGroup,
    rects: Range<u32>,
}

/// What one output draws in the host's pass.
#[derive(Debug, Default)]
pub(super) struct UpscaleWork {
    viewport: [f32; 4],
    pub(super) draws: Vec<Draw>,
    pane_buffer: Option<wgpu::Buffer>,
    pub(super) rect_buffer: Option<wgpu::Buffer>,
    pub(super) group: Option<wgpu::BindGroup>,
}

impl UpscaleWork {
    pub(super) fn clear(&mut self) {
        self.draws.clear();
    }

    pub(super) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        let (Some(group), Some(rects), [_, ..]) = (&self.group, &self.rect_buffer, &self.draws[..]) else { return };
        let [x, y, width, height] = self.viewport;
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_vertex_buffer(0, rects.slice(..));
        for draw in &self.draws {
            pass.set_pipeline(&draw.pipeline);
            pass.set_bind_group(0, group, &[draw.pane]);
            pass.set_bind_group(1, &draw.sheet, &[]);
            pass.draw(0..4, draw.rects.clone());
        }
    }
}

/// The part of a frame that is drawn, and where.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub(super) target: Target,
    pub(super) alpha: Alpha,
    /// Whole output pixels.
    pub(super) visible: Rect,
    /// The point of the target at which the output's top left corner is.
    pub(super) corner: DVec2,
}

impl Framing {
    /// The visible pixels that are not border.
    pub(super) fn picture(&self, frame: &Frame) -> Rect {
        frame.stage.shown().by_centres().map(|corner| corner.clamp(self.visible.min, self.visible.max))
    }

    fn border(&self, frame: &Frame) -> Vec<Patch> {
        let (Rect { min, max }, picture) = (self.visible, self.picture(frame));
        let bars = [
            Rect::new(min, max.with_y(picture.min.y)),
            Rect::new(min.with_y(picture.max.y), max),
            Rect::new(picture.min.with_x(min.x), picture.max.with_x(picture.min.x)),
            Rect::new(picture.min.with_x(picture.max.x), picture.max.with_x(max.x)),
        ];
        bars.into_iter().filter(|bar| !bar.is_empty()).map(|rect| Patch { rect, mask: None }).collect()
    }
}

fn four(first: DVec2, second: DVec2) -> [f32; 4] {
    DVec4::from((first, second)).as_vec4().into()
}

impl Pane {
    fn new(frame: &Frame, pane: &panes::Pane, sheet: &Texture, framing: &Framing, viewport: [f32; 4]) -> Self {
        // Every pane counts from one corner, so that all round alike and agree on who owns a pixel.
        let corner = framing.visible.min;
        let site = |index| {
            frame.cells.sites.get(index).map_or(DVec2::splat(1e15), |site: &Site| site.point - corner).as_vec2()
        };
        let sites: [_; TARGETS] = std::array::from_fn(site);
        let mut block = Self {
            viewport,
            divider_widths: frame.cells.widths.map(|row| row.map(|width| width as f32)),
            corner: (framing.corner + corner).as_vec2().into(),
            fill: blended(Color { a: 255, ..frame.divider_color }, frame.stage.blending).into(),
            site_x: sites.map(|site| site.x),
            site_y: sites.map(|site| site.y),
            divider_alpha: frame.divider_color.to_unit().w,
            view_planes: frame.stacks[pane.view].len() as u32,
            all_planes: pane.slots.len() as u32,
            texel_size: sheet.size.as_vec2().recip().into(),
            ..Self::zeroed()
        };

        for (Slot { plane, texels, at, tint_at }, packed) in pane.slots.iter().zip(&mut block.planes) {
            let (to_texels, reach) = (plane.output_from_texel.inverse(), plane.filter_reach(frame.stage.filter) as f32);
            let tie_break = if reach == 0.0 { crate::frame::Plane::TIE_BREAK } else { 0.0 };
            *packed = Plane {
                origin: (to_texels.point(corner) + at - texels.min + tie_break).as_vec2().into(),
                step: to_texels.scale as f32,
                reach,
                first: at.as_vec2().into(),
                last: (at + texels.size() - 1.0).as_vec2().into(),
                to_tint: tint_at.map_or(DVec2::ZERO, |tint_at| tint_at - at).as_vec2().into(),
                per_box: 0.5 / reach.max(f32::EPSILON),
                unused: 0.0,
            };
        }
        block
    }
}

pub(super) struct UpscalePass {
    module: wgpu::ShaderModule,
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: FxHashMap<Variant, wgpu::RenderPipeline>,
}

impl UpscalePass {
    pub(super) fn new(Gpu { device, texture_layout, .. }: &Gpu) -> Self {
        let label = Some("pixloom upscale");
        let group_layout = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &[uniform_entry::<Pane>()] });
        let bind_group_layouts = &[Some(&group_layout), Some(texture_layout)];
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
            pipelines: FxHashMap::default(),
            group_layout,
        }
    }

    /// `blank` stands in for the sheet of the border, which has none.
    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        (framing, panes, blank): (&Framing, &[(panes::Pane, Texture)], &Texture),
        work: &mut UpscaleWork,
    ) -> Result<(), RenderError> {
        let stage = &frame.stage;
        let viewport = four(framing.visible.min + framing.corner, framing.visible.size());
        let (mut blocks, mut rects, mut draws) = (Uniforms::default(), Vec::new(), Vec::new());
        let mut add = |variant: Variant, block: &Pane, sheet: &Texture, patches: &[Patch]| {
            let pane = blocks.push(block);
            for masked in [false, true] {
                let first = rects.len() as u32;
                rects.extend(patches.iter().filter(|patch| patch.mask.is_some() == masked).map(
                    |Patch { rect, mask }| {
                        let rect = rect.moved(framing.corner);
                        Instance { rect: four(rect.min, rect.max), site: mask.unwrap_or(0) as u32 }
                    },
                ));
                if rects.len() as u32 > first {
                    let variant = Variant { masked, ..variant }.for_pane(block, sheet);
                    let sheet =
                        sheet.as_light.as_ref().filter(|_| variant.reading == Reading::OneTap).unwrap_or(&sheet.group);
                    draws.push(Draw {
                        pipeline: self.pipeline(gpu, variant)?,
                        pane,
                        sheet: sheet.clone(),
                        rects: first..rects.len() as u32,
                    });
                }
            }
            Ok(())
        };

        let linear = stage.blending == Blending::Linear;
        let variant = Variant {
            target: framing.target,
            alpha: framing.alpha,
            linear,
            opaque: stage.border.a == 255,
            reading: Reading::Stack,
            filtered: false,
            shrinks: false,
            tints: false,
            covered_divider: false,
            masked: false,
        };
        let border = Pane { viewport, fill: blended(stage.border, stage.blending).into(), ..Pane::zeroed() };
        add(variant, &border, blank, &framing.border(frame))?;
        for (pane, sheet) in panes {
            let mut patches = Vec::new();
            frame.cells.patches(pane.view, pane.rect, &mut patches);
            let block = Pane::new(frame, pane, sheet, framing, viewport);

            add(Variant { opaque: stage.background.a == 255, ..variant }, &block, sheet, &patches)?;
        }

        gpu.upload(&mut work.rect_buffer, wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&rects), || ())?;
        let buffer = gpu.upload(&mut work.pane_buffer, wgpu::BufferUsages::UNIFORM, &blocks.0, || work.group = None)?;
        work.group.get_or_insert_with(|| {
            let entries = &[uniform_binding::<Pane>(buffer)];
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("pixloom panes"),
                layout: &self.group_layout,
                entries,
            })
        });
        (work.viewport, work.draws) = (viewport, draws);
        Ok(())
    }

    fn pipeline(&mut self, gpu: &Gpu, variant: Variant) -> Result<wgpu::RenderPipeline, RenderError> {
        if let Some(pipeline) = self.pipelines.get(&variant) {
            return Ok(pipeline.clone());
        }
        let target = variant.target;
        let constants = &[
            ("LINEAR", variant.linear.into()),
            ("READING", f64::from(variant.reading as u8)),
            ("FILTERED", variant.filtered.into()),
            ("SHRINKS", variant.shrinks.into()),
            ("COVERED_DIVIDER", variant.covered_divider.into()),
            ("TINTS", variant.tints.into()),
            ("MASKED", variant.masked.into()),
            ("OPAQUE", variant.opaque.into()),
            ("TARGET_LINEAR", target.takes_light().into()),
            ("TARGET_STRAIGHT", (variant.alpha == Alpha::Straight).into()),
        ];
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let blends = !variant.opaque && variant.alpha == Alpha::Over && target.blends(gpu.device.features());
        let blend = blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..target.format.into() })];
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32],
        })];
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some("pixloom upscale"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some("vertex"),
                compilation_options: options(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some("fragment"),
                compilation_options: options(),
                targets,
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: target.depth_format.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        };
        // Only the adapter knows some of what it cannot draw to, and the renderer never sees the adapter.
        let pipeline = gpu.guarded(wgpu::ErrorFilter::Validation, || gpu.device.create_render_pipeline(&descriptor));
        Ok(self.pipelines.entry(variant).or_insert(pipeline.map_err(RenderError::UnsupportedTarget)?).clone())
    }
}
