//! Pixloom inside egui's render pass. Any eframe app can use this file as it is.

use std::sync::{Arc, Mutex};

use eframe::egui;
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use pixloom::glam::{DVec2, Vec2};
use pixloom::{Frame, Output, RenderError, Renderer, Target, Viewport, wgpu};

/// Between egui's points and the render target's pixels, which are what a [`Frame`] speaks.
#[derive(Clone, Copy)]
pub struct Pixels {
    pub per_point: f32,
}

impl Pixels {
    pub fn of(self, point: egui::Pos2) -> DVec2 {
        (Vec2::new(point.x, point.y) * self.per_point).as_dvec2()
    }

    pub fn to_point(self, pixel: DVec2) -> egui::Pos2 {
        egui::pos2(pixel.x as f32, pixel.y as f32) / self.per_point
    }

    pub fn viewport(self, rect: egui::Rect) -> Viewport {
        let [min, max] = [rect.min, rect.max].map(|corner| self.of(corner).round());
        let size = (max - min).as_uvec2();
        Viewport::new(size.x, size.y).at(min.as_ivec2())
    }
}

/// Draws one frame in each of egui's. All painters share a renderer, and so an atlas.
pub struct Painter(Arc<Mutex<Output>>);

impl Painter {
    pub fn new(gpu: &RenderState) -> Result<Self, RenderError> {
        let resources = &mut gpu.renderer.write().callback_resources;
        let renderer = resources.entry::<Renderer>().or_insert_with(|| Renderer::new(&gpu.device, &gpu.queue));
        Ok(Self(Arc::new(Mutex::new(renderer.output(Target::new(gpu.target_format))?))))
    }

    pub fn shape(&self, rect: egui::Rect, frame: Arc<Frame>) -> egui::Shape {
        Callback::new_paint_callback(rect, Job { frame, output: self.0.clone() }).into()
    }
}

struct Job {
    frame: Arc<Frame>,
    output: Arc<Mutex<Output>>,
}

impl CallbackTrait for Job {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let renderer = resources.get_mut::<Renderer>().expect("`Painter::new` put it there");
        if let Err(error) = renderer.prepare(encoder, &self.frame, &mut self.output.lock().unwrap()) {
            eprintln!("{error}");
        }
        Vec::new()
    }

    fn paint(&self, _: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        self.output.lock().unwrap().render(pass);
    }
}
