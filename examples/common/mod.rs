//! What a winit and wgpu app has before it meets Pixloom: a window, a device, a surface and a loop.

#![allow(dead_code, reason = "each example uses a part")]

use std::collections::HashSet;
use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Of the window's surface.
    pub format: wgpu::TextureFormat,
}

/// One turn of the loop. Its encoder is submitted afterwards.
pub struct Tick<'a> {
    /// Since the last turn.
    pub seconds: f64,
    /// The keys that are held.
    pub keys: &'a HashSet<KeyCode>,
    pub width: u32,
    pub height: u32,
    pub window: &'a wgpu::TextureView,
    pub encoder: &'a mut wgpu::CommandEncoder,
}

/// A pass with one attachment, cleared to black.
pub fn clear<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() })
}

/// Opens a window and calls `start`, then calls what that returns for each frame until Escape.
pub fn run<Draw: FnMut(Tick) -> Result>(title: &str, start: impl FnOnce(&Gpu) -> Result<Draw>) -> Result {
    let mut app = App { title, start: Some(start), running: None, keys: HashSet::new(), outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App<'a, Start, Draw> {
    title: &'a str,
    start: Option<Start>,
    running: Option<(Draw, Screen)>,
    keys: HashSet<KeyCode>,
    outcome: Result,
}

impl<Start: FnOnce(&Gpu) -> Result<Draw>, Draw: FnMut(Tick) -> Result> ApplicationHandler for App<'_, Start, Draw> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        match Screen::open(self.title, events).and_then(|screen| Ok((start(&screen.gpu)?, screen))) {
            Ok(running) => self.running = Some(running),
            Err(error) => self.fail(events, error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Focused(false) => self.keys.clear(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. }, ..
            } => match key {
                KeyCode::Escape => events.exit(),
                _ if state.is_pressed() => _ = self.keys.insert(key),
                _ => _ = self.keys.remove(&key),
            },
            WindowEvent::RedrawRequested => {
                if let Some((draw, screen)) = &mut self.running
                    && let Err(error) = screen.redraw(&self.keys, draw)
                {
                    self.fail(events, error);
                }
            }
            _ => {}
        }
    }

    /// The surface must go before the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}

impl<Start, Draw> App<'_, Start, Draw> {
    fn fail(&mut self, events: &ActiveEventLoop, error: Box<dyn Error>) {
        self.outcome = Err(error);
        events.exit();
    }
}

struct Screen {
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    last_drawn: Instant,
    window: Arc<Window>,
}

impl Screen {
    fn open(title: &str, events: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_title(title).with_inner_size(LogicalSize::new(960, 540));
        let window = Arc::new(events.create_window(attributes)?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw to the window")?;
        config.present_mode = wgpu::PresentMode::Fifo;
        let gpu = Gpu { device, queue, format: config.format };
        Ok(Self { gpu, surface, config, configured: false, last_drawn: Instant::now(), window })
    }

    fn redraw(&mut self, keys: &HashSet<KeyCode>, draw: impl FnOnce(Tick) -> Result) -> Result {
        let (width, height) = self.window.inner_size().into();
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
        draw(Tick { seconds, keys, width, height, window, encoder: &mut encoder })?;
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        Ok(())
    }
}
