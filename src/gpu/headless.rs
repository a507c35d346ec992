use std::sync::mpsc;

use glam::UVec2;
use image::RgbaImage;
use wgpu::{BufferUsages, TextureUsages};

use super::passes::destination::Destination;
use super::resources::{Target, Texture};
use super::{Output, Renderer};
use crate::error::RenderError;
use crate::frame::{Frame, Viewport};
use crate::limits::OUTPUT_SIDE;
use crate::projection::Rect;
use crate::scene::Scene;

/// A larger picture is drawn in square sections of this side, which every device can hold.
const SECTION_SIDE: u32 = 2048;

/// Draws frames to images, on a device of its own and with no window.
///
/// `WGPU_BACKEND` and `WGPU_POWER_PREF` choose the adapter.
///
/// ```
/// use pixloom::{Headless, Scene, Viewport};
///
/// let (mut headless, mut scene) = (Headless::new()?, Scene::new());
/// for _ in 0..3 {
///     scene.advance(0.1);
///     let picture = headless.render(&scene.plan(Viewport::new(640, 360)))?;
///     assert_eq!(picture.dimensions(), (640, 360));
/// }
/// # Ok::<(), pixloom::RenderError>(())
/// ```
#[derive(Debug)]
pub struct Headless {
    pub(super) renderer: Renderer,
    pub(super) output: Output,
    /// The texture that a section is drawn into, and the buffer that it is read back through.
    section: Option<(Texture, wgpu::Buffer)>,
}

fn failed(error: impl ToString) -> RenderError {
    RenderError::Device(error.to_string())
}

fn open(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue), RenderError> {
    // With this extension wgpu relies on explicit bindings, which GLSL has only from 4.20.
    let info = adapter.get_info();
    if info.backend == wgpu::Backend::Gl
        && ["3.3", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version))
        && adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    {
        return Err(failed(
            "wgpu binds textures wrongly on OpenGL below 4.2 with compute shaders: \
             set MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader",
        ));
    }
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    let descriptor = wgpu::DeviceDescriptor { label: Some("pixloom"), required_limits, ..Default::default() };
    pollster::block_on(adapter.request_device(&descriptor)).map_err(failed)
}

impl Headless {
    /// Opens the default adapter or, if that gives no device, any other. It blocks, so it is not for the web.
    ///
    /// # Errors
    ///
    /// [`RenderError::NoAdapter`] if there is no adapter, and [`RenderError::Device`] if none gives a device.
    pub fn new() -> Result<Self, RenderError> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        // Pixloom makes no indirect call, and the shader that checks them does not compile on OpenGL 3.3.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        let instance = wgpu::Instance::new(descriptor);
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        let (device, queue) = open(&adapter).or_else(|error| {
            let others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            others.iter().find_map(|other| open(other).ok()).ok_or(error)
        })?;
        let renderer = Renderer::new(&device, &queue);
        Ok(Self { output: renderer.output(Target::IMAGE)?, renderer, section: None })
    }

    /// The frame's viewport, in sRGB with straight alpha. Each side may be up to 16384 pixels.
    ///
    /// # Errors
    ///
    /// If the frame is past a limit, memory runs out, or the device fails.
    pub fn render(&mut self, frame: &Frame) -> Result<RgbaImage, RenderError> {
        let size = frame.viewport().size;
        let too_large = |reason: String| RenderError::TooLarge(format!("it is {}x{}, and {reason}", size.x, size.y));
        if size.max_element() > OUTPUT_SIDE {
            return Err(too_large(format!("the limit is {OUTPUT_SIDE} a side")));
        }
        let (mut pixels, bytes) = (Vec::new(), 4 * size.x as usize * size.y as usize);
        pixels.try_reserve_exact(bytes).map_err(|_| too_large("there is not enough memory".into()))?;
        pixels.resize(bytes, 0);

        let starts = |length: u32| (0..length).step_by(SECTION_SIDE as usize);
        for corner in starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y))) {
            let section = (size - corner).min(UVec2::splat(SECTION_SIDE));
            let device = self.renderer.gpu.device.clone();
            // An uncaptured error would panic.
            let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::OutOfMemory]
                .map(|filter| device.push_error_scope(filter));
            let drawn = self.draw_section(frame, corner, section);
            let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
            let buffer = errors.first().map_or(drawn, |error| Err(failed(error)))?;

            let (sender, receiver) = mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
            device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
            receiver.recv().map_err(failed)?.map_err(failed)?;
            let rows = pixels.chunks_mut(4 * size.x as usize).skip(corner.y as usize).take(section.y as usize);
            for (row, read) in
                rows.zip(buffer.get_mapped_range(..).map_err(failed)?.chunks(row_bytes(section.x) as usize))
            {
                row[4 * corner.x as usize..][..4 * section.x as usize].copy_from_slice(&read[..4 * section.x as usize]);
            }
            buffer.unmap();
        }
        Ok(RgbaImage::from_raw(size.x, size.y, pixels).unwrap_or_default())
    }

    /// Submits one section, and returns the buffer that it will arrive in.
    fn draw_section(&mut self, frame: &Frame, corner: UVec2, size: UVec2) -> Result<wgpu::Buffer, RenderError> {
        let gpu = &self.renderer.gpu;
        let (texture, buffer) = match self.section.take().filter(|(texture, _)| texture.size == size) {
            Some(section) => section,
            None => {
                let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
                let bytes = u64::from(row_bytes(size.x) * size.y);
                let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size: bytes,
                    usage,
                    mapped_at_creation: false,
                });
                (
                    gpu.texture(
                        "pixloom picture",
                        size,
                        Target::IMAGE.format,
                        TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
                    )?,
                    buffer,
                )
            }
        };
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let visible = Rect::new(corner.as_dvec2(), (corner + size).as_dvec2());
        let destination = Destination { target: Target::IMAGE, visible, corner: -visible.min };
        self.renderer.prepare_for(&mut encoder, frame, &destination, &mut self.output)?;

        let ops = wgpu::Operations::default();
        let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
            view: &texture.view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })];
        self.output.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("pixloom Upscale"),
            color_attachments,
            ..Default::default()
        }));
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes(size.x)), rows_per_image: None };
        let source = texture.view.texture();
        encoder.copy_texture_to_buffer(
            source.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            source.size(),
        );
        self.renderer.gpu.queue.submit([encoder.finish()]);
        self.section = Some((texture, buffer.clone()));
        Ok(buffer)
    }
}

fn row_bytes(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Scene {
    /// Draws the scene with no window. For many pictures, keep one [`Headless`].
    ///
    /// ```
    /// let mut scene = pixloom::Scene::new();
    /// scene.canvas.background = "#29366f".parse()?;
    /// assert_eq!(scene.to_image(640, 360)?[(0, 0)].0, [0x29, 0x36, 0x6f, 255]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Headless::new`] and [`Headless::render`].
    pub fn to_image(&self, width: u32, height: u32) -> Result<RgbaImage, RenderError> {
        Headless::new()?.render(&self.plan(Viewport::new(width, height)))
    }
}
