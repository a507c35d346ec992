use rustc_hash::FxHashMap;

use super::{BlendMode, PipelineKey, ProgramKey};
use crate::error::RenderError;
use crate::gpu::resources::{Gpu, Layouts};

/// Every pipeline of a renderer, by its key.
#[derive(Debug)]
pub(crate) struct PipelineCache {
    pub(crate) layouts: Layouts,
    /// A failure is kept too, so that it is not compiled again in every frame.
    pub(crate) pipelines: FxHashMap<PipelineKey, Result<wgpu::RenderPipeline, RenderError>>,
}

impl PipelineCache {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { layouts: Layouts::new(&gpu.device), pipelines: FxHashMap::default() }
    }

    pub(crate) fn get(&mut self, gpu: &Gpu, key: &PipelineKey) -> Result<wgpu::RenderPipeline, RenderError> {
        if let Some(known) = self.pipelines.get(key) {
            return known.clone();
        }
        self.pipelines.retain(|key, _| key.program.get().user().is_none_or(|user| user.is_alive()));
        // Only the adapter knows some of what it cannot draw to, and the renderer never sees the adapter.
        let error = if matches!(key.program, ProgramKey::Upscale(_)) {
            RenderError::UnsupportedTarget
        } else {
            RenderError::Device
        };
        let built = gpu.guarded(|| self.build(&gpu.device, key, &key.source())).map_err(error);
        self.pipelines.entry(key.clone()).or_insert(built).clone()
    }

    pub(crate) fn build(&self, device: &wgpu::Device, key: &PipelineKey, source: &str) -> wgpu::RenderPipeline {
        profiling::scope!("pixloom build pipeline");
        let label = format!("pixloom {:?}", key.program);
        let attachments = key.attachments;
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&label), source });
        let [vertex, fragment] = key.program.get().entry_points().map(Some);
        let tests_depth = matches!(attachments.blend, BlendMode::Nearest { .. });
        let only_green = attachments.blend == BlendMode::Nearest { only_green: true };
        let write_mask = if only_green { wgpu::ColorWrites::GREEN } else { wgpu::ColorWrites::ALL };
        let compare = if tests_depth { wgpu::CompareFunction::LessEqual } else { wgpu::CompareFunction::Always };
        // WebGL2 has one blend state for all attachments.
        let formats = [attachments.target.format]
            .into_iter()
            .chain(attachments.thresholds.then_some(wgpu::TextureFormat::Rgba8Unorm));
        let targets: Vec<_> = formats
            .map(|format| {
                Some(wgpu::ColorTargetState { blend: attachments.blend.state(), write_mask, ..format.into() })
            })
            .collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&label),
            layout: Some(match key.program {
                ProgramKey::Quads(_) => &self.layouts.quads,
                ProgramKey::Glow(_) => &self.layouts.glow,
                _ => &self.layouts.pictures,
            }),
            vertex: wgpu::VertexState {
                module,
                entry_point: vertex,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: fragment,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: attachments.target.depth_format.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(tests_depth),
                depth_compare: format.has_depth_aspect().then_some(compare),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: attachments.target.sample_count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
