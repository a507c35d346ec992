use std::fmt;
use std::sync::Arc;

use glam::DVec2;

use super::passes::destination::Destination;
use super::pipelines::PipelineCache;
use super::quads::QuadBatcher;
use super::recorder::Recorder;
use super::resources::{
    self, Atlas, AtlasEntry, BindGroupCache, Draw, DrawStats, FrameData, Gpu, PaletteCache, Pass, QuadIndices,
    RenderTargetPool, Target, Tuning,
};
use super::{schedule, warm_up};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::projection::Rect;
use crate::scene::Scene;

/// Draws frames on the host's device. It never submits, and all its outputs share one atlas.
///
/// ```
/// use pixloom::{Output, RenderError, Renderer, Scene, Target, Viewport, wgpu};
///
/// fn set_up(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<(Renderer, Output), RenderError> {
///     let renderer = Renderer::new(device, queue);
///     let output = renderer.output(Target::new(wgpu::TextureFormat::Bgra8Unorm))?;
///     Ok((renderer, output))
/// }
///
/// fn draw(
///     (renderer, output): &mut (Renderer, Output),
///     scene: &Scene,
///     encoder: &mut wgpu::CommandEncoder,
///     pass: &wgpu::RenderPassDescriptor,
/// ) -> Result<(), RenderError> {
///     renderer.prepare(encoder, &scene.plan(Viewport::new(1280, 720)), output)?;
///     output.render(&mut encoder.begin_render_pass(pass));
///     Ok(())
/// }
/// ```
pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) atlas: Atlas,
    pub(super) pipelines: PipelineCache,
    palettes: PaletteCache,
    quad_indices: QuadIndices,
}

/// One viewport's textures and buffers, and the frame that was last prepared in them.
///
/// An output holds one frame for each submit. To draw two, use two outputs.
pub struct Output {
    target: Target,
    pub(super) targets: RenderTargetPool,
    pub(super) bind_groups: BindGroupCache,
    pub(super) data: FrameData,
    /// These references keep the frame's art in the atlas.
    art: Vec<Arc<AtlasEntry>>,
    pub(super) passes: Vec<Pass>,
    /// The draws for the host's pass.
    draws: Vec<Draw>,
    /// The origin and size of the viewport that those draws need.
    viewport: [f32; 4],
}

impl Renderer {
    /// A renderer on a device that has at least WebGL2's limits.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        let (pipelines, quad_indices) = (PipelineCache::new(&gpu), QuadIndices::default());
        Self { gpu, atlas: Atlas::new(), pipelines, palettes: PaletteCache::default(), quad_indices }
    }

    /// Limits the memory of the atlas, which is a gibibyte by default. A page is 16 MiB.
    ///
    /// At the limit, images that no output is drawing make room for those that one is.
    pub fn set_atlas_budget(&mut self, bytes: u64) {
        self.atlas.budget = bytes;
    }

    /// An output for one viewport, in a render pass with these attachments.
    ///
    /// # Errors
    ///
    /// [`RenderError::UnsupportedTarget`] if the device cannot draw to such attachments.
    pub fn output(&self, target: Target) -> Result<Output, RenderError> {
        target.check(self.gpu.device.features())?;
        Ok(Output {
            target,
            targets: RenderTargetPool::default(),
            bind_groups: BindGroupCache::default(),
            data: FrameData::default(),
            art: Vec::new(),
            passes: Vec::new(),
            draws: Vec::new(),
            viewport: [0.0; 4],
        })
    }

    /// Builds now the pipelines that the scene can need on this output, so that no later frame waits for one.
    ///
    /// That covers any window size, zoom, split and choice of layers, and any change to places, colours
    /// or values. It goes by the features that the scene has, such as light, a shadow or a shader, so call
    /// it again after adding one. What is already built costs next to nothing.
    ///
    /// A software driver has a pipeline for each set of features. If the scene could need over 256 there, which
    /// would take minutes, they are left for the frames that do need them.
    ///
    /// # Errors
    ///
    /// [`RenderError::UnsupportedTarget`] or [`RenderError::Device`] if the device refuses a pipeline.
    pub fn warm_up(&mut self, scene: &Scene, output: &Output) -> Result<(), RenderError> {
        profiling::scope!("pixloom warm up");
        let host = Destination { target: output.target, visible: Rect::default(), corner: DVec2::ZERO };
        scene.palette.as_ref().map(|palette| self.palettes.get(&self.gpu, palette)).transpose()?;
        let keys = warm_up::keys(&self.gpu, scene, &host);
        if self.gpu.tuning == Tuning::Cpu && keys.len() > warm_up::MOST_ON_A_CPU {
            return Ok(());
        }
        keys.iter().try_for_each(|key| self.pipelines.get(&self.gpu, key).map(drop))
    }

    /// How many pipelines it holds. If this grows during play, a [`warm_up`](Self::warm_up) is missing.
    pub fn pipeline_count(&self) -> usize {
        self.pipelines.pipelines.len()
    }

    /// Uploads what is new in the frame and records its off-screen passes.
    ///
    /// The encoder must be submitted with or before the pass in which the output is rendered.
    ///
    /// # Errors
    ///
    /// If the frame is past a limit, the atlas is full, the target cannot blend a translucent picture, or
    /// the device fails. The output then draws nothing until it is prepared again.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        output: &mut Output,
    ) -> Result<(), RenderError> {
        let corner = frame.layout.params.corner();
        // No target reaches further than the largest texture.
        let reachable = Rect::new(DVec2::ZERO, DVec2::splat(f64::from(self.gpu.largest_side))).moved(-corner);
        let visible = Rect::new(DVec2::ZERO, frame.viewport().size.as_dvec2()).intersection(reachable);
        self.prepare_for(encoder, frame, &Destination { target: output.target, visible, corner }, output)
    }

    /// As [`prepare`](Self::prepare), for any part of the frame and any way of writing alpha.
    pub(super) fn prepare_for(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        destination: &Destination,
        output: &mut Output,
    ) -> Result<(), RenderError> {
        profiling::scope!("pixloom prepare");
        let Self { gpu, atlas, pipelines, palettes, quad_indices } = self;
        let Output { targets, bind_groups, data, art, passes, draws, .. } = output;
        draws.clear();
        passes.clear();
        art.clear();
        data.clear();
        if let Some(reason) = frame.data.budget.refusal() {
            return Err(RenderError::TooLarge(reason));
        }
        if destination.visible.is_empty() {
            return Ok(());
        }
        let has_border = destination.picture(frame) != destination.visible;
        if !frame.is_opaque() || (has_border && frame.layout.params.border.a < 255) {
            destination.target.check_translucent(gpu.device.features())?;
        }
        atlas.begin_frame();
        targets.begin_frame();
        bind_groups.begin_frame();

        let palette = frame.palette.as_ref().map(|palette| palettes.get(gpu, palette)).transpose()?;
        let rec = &mut Recorder {
            gpu,
            pipelines,
            targets,
            bind_groups,
            data,
            passes,
            blending: frame.layout.params.blending,
        };
        let quads = &mut QuadBatcher::new(rec, atlas, frame, destination.target.alpha, art)?;
        let host_draws = schedule::record(rec, quads, destination, palette.as_ref())?;
        resources::encode(encoder, passes, data.upload(gpu, &pipelines.layouts)?, quad_indices.for_passes(gpu, passes));
        (output.draws, output.viewport) = (host_draws, destination.viewport());
        Ok(())
    }
}

impl Output {
    /// Counts the passes, draw calls and quads of the prepared frame.
    pub fn stats(&self) -> DrawStats {
        DrawStats::new(&self.passes, &self.draws)
    }

    /// Draws the prepared frame in the host's pass, whose attachments must match the [`Target`].
    ///
    /// It keeps to the frame's viewport and to the pass's scissor. It leaves the pass's viewport,
    /// pipeline and first two bind groups changed.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(group) = self.data.group.as_ref().filter(|_| !self.draws.is_empty()) {
            let [x, y, width, height] = self.viewport;
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            pass.push_debug_group("pixloom");
            resources::replay(pass, &self.draws, group);
            pass.pop_debug_group();
        }
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("target", &self.target).finish_non_exhaustive()
    }
}
