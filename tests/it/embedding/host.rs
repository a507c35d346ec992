//! A host with a device of its own, as weak as Pixloom allows. A validation error panics.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pixloom::glam::UVec2;
use pixloom::image::{Rgba, RgbaImage};
use pixloom::wgpu::{self, TextureFormat, TextureUsages};
use pixloom::{Frame, Output, RenderError, Renderer, Scene, Target, Viewport};

/// What the host has drawn before Pixloom does.
pub const BACKDROP: Rgba<u8> = Rgba([40, 90, 200, 255]);

pub fn to_light(level: f64) -> f64 {
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}

pub fn to_srgb(light: f64) -> f64 {
    if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

pub fn holds_light(format: TextureFormat) -> bool {
    format.is_srgb() || matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float)
}

/// A texel as a display would show it.
fn shown(format: TextureFormat, bytes: &[u8]) -> Rgba<u8> {
    let level = |unit: f64| (unit * 255.0).round() as u8;
    let from_light = |[r, g, b, a]: [f64; 4]| [to_srgb(r), to_srgb(g), to_srgb(b), a].map(level);
    let half = |bits: u16| match (i32::from(bits >> 10), f64::from(bits & 1023) / 1024.0) {
        (0, fraction) => fraction * 2_f64.powi(-14),
        (exponent, fraction) => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    };
    Rgba(match format.remove_srgb_suffix() {
        TextureFormat::Rgba8Unorm => [0, 1, 2, 3].map(|index| bytes[index]),
        TextureFormat::Bgra8Unorm => [2, 1, 0, 3].map(|index| bytes[index]),
        TextureFormat::Rgb10a2Unorm => {
            let bits: u32 = bytemuck::pod_read_unaligned(bytes);
            [(0, 1023), (10, 1023), (20, 1023), (30, 3)]
                .map(|(shift, most)| level(f64::from(bits >> shift & most) / f64::from(most)))
        }
        TextureFormat::Rgba16Float => from_light(bytemuck::pod_read_unaligned::<[u16; 4]>(bytes).map(half)),
        TextureFormat::Rgba32Float => from_light(bytemuck::pod_read_unaligned::<[f32; 4]>(bytes).map(f64::from)),
        other => panic!("no reader for {other:?}"),
    })
}

struct Gpu {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

pub struct Host {
    pub renderer: Renderer,
    pub target: Target,
    pub size: UVec2,
    /// `[x, y, width, height]`.
    pub scissor: Option<[u32; 4]>,
    /// Kept from frame to frame, one for each viewport.
    outputs: HashMap<(Target, usize), Output>,
    /// Tests take turns, because OpenGL gives up waiting for a busy context.
    gpu: MutexGuard<'static, Gpu>,
}

impl Host {
    pub fn new(width: u32, height: u32) -> Self {
        static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
            let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
            let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
            let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
            let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
            Mutex::new(Gpu { adapter, device, queue })
        });
        let gpu = GPU.lock().unwrap_or_else(PoisonError::into_inner);
        Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue),
            target: Target::new(TextureFormat::Rgba8Unorm),
            size: UVec2::new(width, height),
            scissor: None,
            outputs: HashMap::new(),
            gpu,
        }
    }

    pub fn can_draw_to(&self, format: TextureFormat) -> bool {
        self.gpu.adapter.get_texture_format_features(format).allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT)
    }

    /// The scene over the whole target.
    pub fn show(&mut self, scene: &Scene) -> RgbaImage {
        self.draw(&[scene.plan(Viewport::new(self.size.x, self.size.y))])
    }

    pub fn draw(&mut self, frames: &[Frame]) -> RgbaImage {
        let (picture, outcome) = self.try_draw(frames);
        outcome.unwrap();
        picture
    }

    /// Prepares every frame, and then renders every output in one pass, even one that was refused.
    pub fn try_draw(&mut self, frames: &[Frame]) -> (RgbaImage, Result<(), RenderError>) {
        let Target { format, sample_count, depth_format, .. } = self.target;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut outcome = Ok(());
        for (index, frame) in frames.iter().enumerate() {
            let output = self.outputs.entry((self.target, index));
            let output = output.or_insert_with(|| self.renderer.output(self.target).unwrap());
            outcome = outcome.and(self.renderer.prepare(&mut encoder, frame, output));
        }

        let resolved = self.attachment(format, 1, TextureUsages::COPY_SRC);
        let samples = (sample_count > 1).then(|| self.attachment(format, sample_count, TextureUsages::empty()));
        let depth = depth_format.map(|format| self.attachment(format, sample_count, TextureUsages::empty()));
        let [r, g, b, a] = BACKDROP.0.map(|level| f64::from(level) / 255.0);
        let [r, g, b] = [r, g, b].map(|level| if holds_light(format) { to_light(level) } else { level });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: samples.as_ref().unwrap_or(&resolved),
                depth_slice: None,
                resolve_target: samples.is_some().then_some(&resolved),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), ..Default::default() },
            })],
            // Cleared to zero, which would hide anything that tested it.
            depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: view.texture().format().has_depth_aspect().then(Default::default),
                stencil_ops: view.texture().format().has_stencil_aspect().then(Default::default),
            }),
            ..Default::default()
        });
        if let Some([x, y, width, height]) = self.scissor {
            pass.set_scissor_rect(x, y, width, height);
        }
        for index in 0..frames.len() {
            self.outputs[&(self.target, index)].render(&mut pass);
        }
        drop(pass);
        (self.submit_and_read(encoder, resolved.texture()), outcome)
    }

    fn attachment(&self, format: TextureFormat, sample_count: u32, usage: TextureUsages) -> wgpu::TextureView {
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    fn submit_and_read(&self, mut encoder: wgpu::CommandEncoder, texture: &wgpu::Texture) -> RgbaImage {
        let Gpu { device, queue, .. } = &*self.gpu;
        let texel = texture.format().block_copy_size(None).unwrap();
        let row = (self.size.x * texel).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row * self.size.y),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            shown(texture.format(), &bytes[(y * row + x * texel) as usize..][..texel as usize])
        })
    }
}
