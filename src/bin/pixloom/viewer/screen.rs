//! A window's surface, and the frames that are stacked on it in one pass.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use pixloom::glam::UVec2;
use pixloom::wgpu::{self, CurrentSurfaceTexture, SurfaceTexture, TextureFormat};
use pixloom::{DrawStats, Frame, Output, RenderError, Renderer, Scene, Target};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// Why the surface cannot be drawn to.
pub enum SurfaceError {
    /// Try again shortly.
    Later,
    /// It cannot take the window's size, though it may take another.
    Refused(RenderError),
    /// The surface or its device is lost: make a new [`Screen`].
    Lost,
}

/// What wgpu reports through callbacks, and would otherwise panic on.
#[derive(Default)]
struct DeviceErrors {
    error: Option<RenderError>,
    device_lost: bool,
}

pub struct Screen {
    renderer: Renderer,
    outputs: Vec<Option<Output>>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    errors: Arc<Mutex<DeviceErrors>>,
    window: Arc<Window>,
}

impl Screen {
    pub fn new(window: Arc<Window>, events: &ActiveEventLoop) -> Result<Self, RenderError> {
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface =
            instance.create_surface(window.clone()).map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let preferred = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        let mut others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        others.retain(|other| other.is_surface_supported(&surface) && other.get_info() != preferred.get_info());
        let (adapter, (device, queue)) = first_to_open(preferred, others, |adapter| {
            let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
            pollster::block_on(adapter.request_device(&wanted)).map_err(|error| RenderError::Device(error.to_string()))
        })?;

        let errors = Arc::new(Mutex::new(DeviceErrors::default()));
        let (uncaptured, losses) = (errors.clone(), errors.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            lock(&uncaptured).error.get_or_insert(RenderError::Device(error.to_string()));
        }));
        device.set_device_lost_callback(move |_, _| lock(&losses).device_lost = true);

        let unsupported = || RenderError::UnsupportedTarget("this adapter cannot draw to the window".into());
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or_else(unsupported)?;
        // Non-sRGB formats store the shader's output unconverted, which is exact and fastest.
        let plain = |format: &_| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        config.format = surface.get_capabilities(&adapter).formats.into_iter().find(plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::Fifo;

        let renderer = Renderer::new(&device, &queue);
        Ok(Self { renderer, outputs: Vec::new(), surface, config, configured: false, device, queue, errors, window })
    }

    /// Builds the scene's pipelines now, so that its first split, for one, does not stall.
    ///
    /// A software driver builds each as it is needed. It has hundreds, and the window would be black for seconds.
    pub fn warm_up(&mut self, scene: &Scene) {
        if self.device.adapter_info().device_type == wgpu::DeviceType::Cpu {
            return;
        }
        // A frame that needs a refused pipeline reports the error when it is drawn.
        _ = self
            .renderer
            .output(Target::for_surface(&self.config))
            .and_then(|output| self.renderer.warm_up(scene, &output));
    }

    /// What was last drawn for the frame at this index of the stack.
    pub fn stats(&self, index: usize) -> DrawStats {
        self.outputs.get(index).and_then(Option::as_ref).map(Output::stats).unwrap_or_default()
    }

    pub fn pipeline_count(&self) -> usize {
        self.renderer.pipeline_count()
    }

    pub fn window(&self) -> &Arc<Window> {
        &self.window
    }

    /// In physical pixels, as last drawn.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.config.width, self.config.height)
    }

    pub fn refresh_period(&self) -> Duration {
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
    }

    /// The texture to draw to, or `None` while the window is hidden or has no area. An event will end that.
    pub fn begin(&mut self) -> Result<Option<SurfaceTexture>, SurfaceError> {
        let largest = UVec2::splat(self.device.limits().max_texture_dimension_2d);
        let size = UVec2::from_array(self.window.inner_size().into()).min(largest);
        if size.min_element() == 0 || self.window.is_minimized() == Some(true) {
            return Ok(None);
        }
        if lock(&self.errors).device_lost {
            return Err(SurfaceError::Lost);
        }
        if !self.configured || size != self.size() {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.device, &self.config);
            // wgpu panics if asked for the texture of a surface that was never configured.
            if let Some(error) = lock(&self.errors).error.take() {
                self.configured = false;
                return Err(SurfaceError::Refused(error));
            }
        }
        let current = self.surface.get_current_texture();
        self.configured = stays_configured(&current);
        acquired(current)
    }

    /// Draws frames over black, the first at the back. One that is refused is left out.
    pub fn draw<const N: usize>(
        &mut self,
        target: &SurfaceTexture,
        frames: [Option<&Frame>; N],
    ) -> Option<RenderError> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut refusal = None;
        self.outputs.resize_with(N, || None);
        for (slot, frame) in self.outputs.iter_mut().zip(frames) {
            let (Some(frame), earlier) = (frame, slot.take()) else { continue };
            let output = earlier.map_or_else(|| self.renderer.output(Target::for_surface(&self.config)), Ok);
            match output.and_then(|mut output| self.renderer.prepare(&mut encoder, frame, &mut output).map(|()| output))
            {
                Ok(output) => *slot = Some(output),
                Err(error) => refusal = Some(error),
            }
        }
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("pixloom window"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.outputs.iter().flatten().for_each(|output| output.render(&mut pass));
        drop(pass);
        self.queue.submit([encoder.finish()]);
        refusal.or(lock(&self.errors).error.take())
    }

    pub fn present(&self, texture: SurfaceTexture) {
        self.window.pre_present_notify();
        self.queue.present(texture);
    }
}

/// The first adapter that gives a device, or else the preferred one's error.
fn first_to_open<A, D, E>(preferred: A, others: Vec<A>, open: impl Fn(&A) -> Result<D, E>) -> Result<(A, D), E> {
    let attempt = |adapter| open(&adapter).map(|device| (adapter, device));
    attempt(preferred).or_else(|error| others.into_iter().find_map(|other| attempt(other).ok()).ok_or(error))
}

fn stays_configured(current: &CurrentSurfaceTexture) -> bool {
    use CurrentSurfaceTexture::{Occluded, Success, Timeout};
    matches!(current, Success(_) | Occluded | Timeout)
}

fn acquired(current: CurrentSurfaceTexture) -> Result<Option<SurfaceTexture>, SurfaceError> {
    match current {
        CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => Ok(Some(texture)),
        // Metal reports this at once for as long as the window is hidden, so retrying would spin.
        CurrentSurfaceTexture::Occluded => Ok(None),
        CurrentSurfaceTexture::Lost => Err(SurfaceError::Lost),
        _ => Err(SurfaceError::Later),
    }
}

fn lock(errors: &Mutex<DeviceErrors>) -> std::sync::MutexGuard<'_, DeviceErrors> {
    errors.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_adapter_is_tried_when_one_gives_no_device() {
        let open = |working: u8| first_to_open(1, vec![2, 3], |&id| if id >= working { Ok(-1) } else { Err(id) });
        assert_eq!([1, 2, 3, 4].map(open), [Ok((1, -1)), Ok((2, -1)), Ok((3, -1)), Err(1)]);
    }

    #[test]
    fn a_hidden_window_is_neither_retried_nor_configured_again() {
        assert!(stays_configured(&CurrentSurfaceTexture::Occluded));
        assert!(matches!(acquired(CurrentSurfaceTexture::Occluded), Ok(None)));
        assert!(!stays_configured(&CurrentSurfaceTexture::Outdated));
        assert!(matches!(acquired(CurrentSurfaceTexture::Outdated), Err(SurfaceError::Later)));
    }
}
