//! A canvas, and the device that draws on it.

use std::sync::{Arc, Mutex, OnceLock};

use pixloom::{Frame, Output, Renderer, Target, Viewport};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};
use wgpu::{Backends, CurrentSurfaceTexture};

use crate::capture::{Capture, clear};
use crate::editor::Editor;
use crate::game::Game;

/// A browser's graphics interface.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Backend {
    WebGpu = "webgpu",
    WebGl2 = "webgl2",
}

/// Draws on one canvas. A canvas keeps its first back end for good.
#[wasm_bindgen]
pub struct Screen {
    renderer: Renderer,
    /// One for the scene, and one for what the editor draws over it.
    outputs: [Output; 2],
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// `None` on WebGPU.
    context: Option<WebGl2RenderingContext>,
    lost: Arc<OnceLock<()>>,
    error: Arc<Mutex<Option<String>>>,
}

#[wasm_bindgen]
impl Screen {
    /// Fails if the browser lacks that back end.
    pub async fn open(canvas: HtmlCanvasElement, backend: Backend) -> Result<Screen, JsError> {
        let backends = if matches!(backend, Backend::WebGpu) { Backends::BROWSER_WEBGPU } else { Backends::GL };
        let descriptor =
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await?;

        let (lost, error) = (Arc::new(OnceLock::new()), Arc::new(Mutex::new(None)));
        let (on_loss, on_error) = (lost.clone(), error.clone());
        device.set_device_lost_callback(move |_, _| _ = on_loss.set(()));
        device.on_uncaptured_error(Arc::new(move |error| {
            _ = on_error.lock().map(|mut first| _ = first.get_or_insert(error.to_string()));
        }));

        let unusable = || JsError::new("the adapter cannot draw to a canvas");
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or_else(unusable)?;
        // On WebGL2, an sRGB surface costs a pass more and rounds twice.
        config.format = config.format.remove_srgb_suffix();
        let renderer = Renderer::new(&device, &queue);
        let output = || renderer.output(Target::for_surface(&config));
        let outputs = [output()?, output()?];
        let context = canvas.get_context("webgl2").ok().flatten().map(JsCast::unchecked_into);
        Ok(Self { renderer, outputs, surface, config, device, queue, context, lost, error })
    }

    /// Whether the browser has taken the device away. Open another screen, on a new canvas.
    #[wasm_bindgen(getter, js_name = isLost)]
    pub fn is_lost(&self) -> bool {
        // wgpu reports a lost WebGPU device, but not a lost WebGL context.
        self.lost.get().is_some() || self.context.as_ref().is_some_and(WebGl2RenderingContext::is_context_lost)
    }

    /// The longest side that the canvas may have.
    #[wasm_bindgen(getter, js_name = largestSide)]
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// The device's first error since the last call. WebGPU reports one some time after its frame.
    #[wasm_bindgen(js_name = takeError)]
    pub fn take_error(&self) -> Option<String> {
        self.error.lock().ok()?.take()
    }

    /// Gives the canvas a size in physical pixels, neither 0 nor over `largestSide`, and draws on it.
    ///
    /// A frame that the renderer refuses leaves the canvas as it was.
    pub fn draw(&mut self, game: &Game, width: u32, height: u32) -> Result<(), JsError> {
        self.present(&[game.scene.plan(Viewport::new(width, height))], width, height)
    }

    /// The same for an editor that has been given that size.
    #[wasm_bindgen(js_name = drawEditor)]
    pub fn draw_editor(&mut self, editor: &Editor, width: u32, height: u32) -> Result<(), JsError> {
        self.present(&editor.0.frames(), width, height)
    }

    /// Starts to draw a picture of that size for a file. The canvas stays as it is.
    pub fn capture(&mut self, game: &Game, width: u32, height: u32) -> Result<Capture, JsError> {
        let frame = game.scene.plan(Viewport::new(width, height));
        Ok(Capture::start(&self.device, &self.queue, &mut self.renderer, &frame)?)
    }
}

impl Screen {
    fn present(&mut self, frames: &[Frame], width: u32, height: u32) -> Result<(), JsError> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for (frame, output) in frames.iter().zip(&mut self.outputs) {
            self.renderer.prepare(&mut encoder, frame, output)?;
        }

        if (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
        }
        let (CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture)) =
            self.surface.get_current_texture()
        else {
            return Err(JsError::new("the canvas cannot be drawn on"));
        };
        let mut pass = clear(&mut encoder, &texture.texture, wgpu::Color::BLACK);
        self.outputs[..frames.len()].iter().for_each(|output| output.render(&mut pass));
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(texture);
        Ok(())
    }
}
