use std::fmt;
use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::Target;
use super::atlas::{Atlas, Entry};
use super::batches::Batcher;
use super::memory::{Gpu, Scratch, Texture};
use super::panes::panes;
use super::sprite::{SpritePass, SpriteWork};
use super::upscale::{Alpha, Framing, UpscalePass, UpscaleWork};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::limits::FRAME_QUADS;
use crate::projection::Rect;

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
    atlas: Atlas,
    sprites: SpritePass,
    upscale: UpscalePass,
    /// One transparent texel, bound where a draw has no texture.
    blank: Option<Texture>,
}

/// One viewport's textures and buffers, and the frame that was last prepared in them.
///
/// An output holds one frame for each submit. To draw two, use two outputs.
pub struct Output {
    target: Target,
    scratch: Scratch,
    pub(super) sprites: SpriteWork,
    pub(super) upscale: UpscaleWork,
    pub(super) art: Vec<Arc<Entry>>,
}

impl Renderer {
    /// A renderer on a device that has at least WebGL2's limits.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        Self { atlas: Atlas::new(), sprites: SpritePass::new(&gpu), upscale: UpscalePass::new(&gpu), blank: None, gpu }
    }

    /// Limits the memory of the atlas, which is a gibibyte by default. A page is 16 MiB.
    ///
    /// At the limit, images that no output is drawing make room for those that one is.
    pub fn set_atlas_budget(&mut self, bytes: u64) {
        self.atlas.budget = bytes;
    }

    /// An output for one viewport, in a render pass with these attachments.
    pub fn output(&self, target: Target) -> Result<Output, RenderError> {
        target.check(self.gpu.device.features())?;
        Ok(Output {
            target,
            scratch: Scratch::default(),
            sprites: SpriteWork::default(),
            upscale: UpscaleWork::default(),
            art: Vec::new(),
        })
    }

    /// Uploads what is new in the frame and records its off-screen passes.
    ///
    /// The encoder must be submitted with or before the pass in which the output is rendered.
    /// After an error, the output draws nothing until it is prepared again.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        output: &mut Output,
    ) -> Result<(), RenderError> {
        let corner = frame.stage.corner();
        // No target reaches further than the largest texture.
        let reachable = Rect::new(DVec2::ZERO, DVec2::splat(f64::from(self.gpu.largest_side))).moved(-corner);
        let visible = Rect::new(DVec2::ZERO, frame.viewport().size.as_dvec2()).intersection(reachable);
        self.prepare_part(
            encoder,
            frame,
            &Framing { target: output.target, alpha: Alpha::Over, visible, corner },
            output,
        )
    }

    pub(super) fn prepare_part(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        framing: &Framing,
        output: &mut Output,
    ) -> Result<(), RenderError> {
        let Output { scratch, sprites, upscale, art, .. } = output;
        sprites.clear();
        upscale.clear();
        art.clear();
        if frame.sheaf.overflowed {
            return Err(RenderError::TooLarge(format!("it has more than {FRAME_QUADS} quads")));
        }
        if framing.visible.is_empty() {
            return Ok(());
        }
        let gpu = &self.gpu;
        let blank = match &mut self.blank {
            Some(blank) => blank,
            none => none.insert(gpu.texture(
                "pixloom blank",
                UVec2::ONE,
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::empty(),
            )?),
        };
        scratch.begin_frame();
        self.atlas.begin_frame();

        let mut batcher = Batcher::new(gpu, &mut self.atlas, frame, (scratch, sprites, art))?;
        let panes = panes(frame, framing.picture(frame), gpu.largest_side).into_iter();
        let panes = panes.map(|pane| batcher.pane(&pane).map(|sheet| (pane, sheet))).collect::<Result<Vec<_>, _>>()?;
        self.sprites.encode(gpu, encoder, sprites, blank)?;
        self.upscale.prepare(gpu, frame, (framing, &panes, blank), upscale)
    }
}

impl Output {
    /// Draws the prepared frame in the host's pass, whose attachments must match the [`Target`].
    ///
    /// It keeps to the frame's viewport and to the pass's scissor. It leaves the pass's viewport,
    /// pipeline, first vertex buffer and first two bind groups changed.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.upscale.render(pass);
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
