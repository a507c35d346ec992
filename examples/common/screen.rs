//! A window's device and surface.

use std::collections::HashSet;
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::keyboard::KeyCode;
use winit::window::Window;

use super::platform::{self, Instant};

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The format of the window's surface.
    pub format: wgpu::TextureFormat,
}

/// The mouse or a finger.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    /// In the window's pixels.
    pub position: [f64; 2],
    /// What it did there since the last frame. A click or a tap hides any move.
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Hover,
    Click,
    Tap,
}

/// What one frame is drawn with. Its encoder is submitted afterwards.
pub struct Tick<'a> {
    /// Since the last frame.
    pub seconds: f64,
    /// The keys that are held.
    pub keys: &'a HashSet<KeyCode>,
    /// The keys that went down since the last frame, even if they are up again.
    pub pressed: &'a HashSet<KeyCode>,
    pub pointer: Pointer,
    pub width: u32,
    pub height: u32,
    pub window: &'a wgpu::TextureView,
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// Set for one frame after a browser has lost the old device. Make everything again on this one.
    pub new_gpu: Option<&'a Gpu>,
}

/// A pass with one attachment, cleared to black.
pub fn clear<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() })
}

pub struct Screen {
    pub gpu: Gpu,
    /// Whether the next frame is the first on a device that replaces a lost one.
    pub replaces_lost: bool,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    lost: Arc<AtomicBool>,
    last_drawn: Instant,
    window: Arc<Window>,
}

impl Screen {
    pub async fn open(window: Window, display: OwnedDisplayHandle) -> Result<Self> {
        let window = Arc::new(window);
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        // A browser gets WebGPU if that has an adapter, and WebGL2 otherwise.
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await?;
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw to the window")?;
        // A float surface would need `Target::for_surface`, and pixel art has no use for its range.
        let has_bytes = |format: &wgpu::TextureFormat| format.block_copy_size(None) == Some(4);
        config.format = surface.get_capabilities(&adapter).formats.into_iter().find(has_bytes).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::Fifo;
        let gpu = Gpu { device, queue, format: config.format };
        Ok(Self {
            gpu,
            replaces_lost: false,
            surface,
            config,
            configured: false,
            lost,
            last_drawn: Instant::now(),
            window,
        })
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed) || platform::has_lost_context(&self.window)
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn redraw(
        &mut self,
        keys: &HashSet<KeyCode>,
        pressed: &mut HashSet<KeyCode>,
        pointer: &mut Pointer,
        draw: impl FnOnce(Tick) -> Result,
    ) -> Result {
        let (size, largest) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        let (width, height) = (size.width.min(largest), size.height.min(largest));
        if width == 0 || height == 0 {
            return Ok(());
        }
        self.window.request_redraw();
        if !self.configured || (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        self.configured = matches!(current, CurrentSurfaceTexture::Success(_));
        let texture = match current {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => texture,
            CurrentSurfaceTexture::Lost => return Err("the window's surface was lost".into()),
            _ => return Ok(()),
        };

        // After a stall, the game goes on from where it was.
        let seconds = std::mem::replace(&mut self.last_drawn, Instant::now()).elapsed().as_secs_f64().min(0.1);
        let window = &texture.texture.create_view(&Default::default());
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let new_gpu = std::mem::take(&mut self.replaces_lost).then_some(&self.gpu);
        draw(Tick {
            seconds,
            keys,
            pressed,
            pointer: *pointer,
            width,
            height,
            window,
            encoder: &mut encoder,
            new_gpu,
        })?;
        pressed.clear();
        pointer.gesture = None;
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        Ok(())
    }
}
