//! An egui editor: `cargo run --manifest-path examples/editor/Cargo.toml [SCENE]`.
//!
//! The game's view lies under the side panel, whose width is the camera's inset. Beside it is a free
//! view with the same projection. There, drag a sprite to move it, drag the ground to look around,
//! and scroll to zoom.

mod paint;

use std::error::Error;
use std::sync::Arc;

use eframe::egui::{self, Color32, Sense, Slider, Stroke};
use paint::{Painter, Pixels};
use pixloom::glam::DVec2;
use pixloom::projection::Insets;
use pixloom::{Frame, Id, Inset, InsetUnit, PlanOptions, Projection, Scene, Sprite, Viewport};

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/demo.toml");

enum Drag {
    /// With the pixels from the pointer to the ground on which it stands.
    Sprite(Id<Sprite>, DVec2),
    /// The ground point that stays under the pointer.
    Ground(DVec2),
}

struct Editor {
    scene: Scene,
    playing: bool,
    selected: Option<Id<Sprite>>,
    drag: Option<Drag>,
    /// The free view's camera.
    position: DVec2,
    zoom: f64,
    game: Painter,
    free: Painter,
}

fn main() -> Result<(), Box<dyn Error>> {
    let scene = Scene::load(std::env::args_os().nth(1).unwrap_or(DEMO.into()))?;
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 600.0]);
    let start: eframe::AppCreator = Box::new(|context| {
        let gpu = context.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
        let position = scene.plan(Viewport::new(1280, 720)).views()[0].camera();
        let (game, free) = (Painter::new(gpu)?, Painter::new(gpu)?);
        Ok(Box::new(Editor { scene, playing: false, selected: None, drag: None, position, zoom: 1.0, game, free }))
    });
    Ok(eframe::run_native("Pixloom: editor", eframe::NativeOptions { viewport, ..Default::default() }, start)?)
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let pixels = Pixels { per_point: ui.pixels_per_point() };
        if self.playing {
            self.scene.advance(ui.input(|input| input.stable_dt).into());
            ui.request_repaint();
        }
        let free_view = egui::Panel::right("free view").frame(egui::Frame::NONE).default_size(540.0);
        free_view.show(ui, |ui| self.free_view(ui, pixels));

        // The game's view is painted under the panel, but planned once the panel's width is known.
        let rect = ui.available_rect_before_wrap();
        let under_panel = ui.painter().add(egui::Shape::Noop);
        let glass = egui::Frame::side_top_panel(ui.style()).multiply_with_opacity(0.88);
        let panel = egui::Panel::left("settings").frame(glass).default_size(220.0).show(ui, |ui| self.settings(ui));
        let left = f64::from(panel.response.rect.width() * pixels.per_point);
        self.scene.camera.inset = Inset::new(Insets { left, ..Insets::default() }, InsetUnit::Output);

        let frame = Arc::new(self.scene.plan(pixels.viewport(rect)));
        ui.painter().set(under_panel, self.game.shape(rect, frame.clone()));
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::click());
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.selected = frame.pick(pixels.of(pointer)).sprite;
        }
        self.handle(&ui.painter_at(response.rect), &frame, pixels);
    }
}

impl Editor {
    fn settings(&mut self, ui: &mut egui::Ui) {
        ui.take_available_space();
        ui.heading("Camera");
        let camera = &mut self.scene.camera;
        ui.radio_value(&mut camera.projection, Projection::Orthographic, "Orthographic");
        ui.radio_value(&mut camera.projection, Projection::Perspective, "Perspective");
        ui.add(Slider::new(&mut camera.pitch, 10.0..=90.0).text("Pitch"));
        ui.checkbox(&mut self.playing, "Play");
        ui.separator();

        let Some(id) = self.selected else {
            ui.label("Click a sprite to select it. Drag it in the right view.");
            return;
        };
        ui.heading(self.scene.name(id).unwrap_or("Sprite"));
        ui.label(format!("At {:.0}", self.scene.position(id).unwrap_or_default()));
        let sprite = &mut self.scene[id];
        ui.add(Slider::new(&mut sprite.rotation, -180.0..=180.0).text("Turn"));
        ui.checkbox(&mut sprite.flip_x, "Flip");
        if ui.button("Remove").clicked() {
            self.scene.remove(id);
            self.selected = None;
        }
    }

    /// The scene through the game's projection, with nothing to follow and no HUD.
    fn plan_free(&self, viewport: Viewport) -> Frame {
        let mut camera = self.scene.camera.clone();
        camera.follow.clear();
        (camera.position, camera.zoom) = (Some(self.position), self.zoom);
        (camera.bounds, camera.inset) = (None, Inset::default());
        let mut options = PlanOptions::default();
        (options.camera, options.screen_layers) = (Some(camera), false);
        self.scene.plan_with(viewport, &options)
    }

    fn free_view(&mut self, ui: &mut egui::Ui, pixels: Pixels) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        let viewport = pixels.viewport(rect);
        if response.hovered() {
            let wheel = f64::from(ui.input(|input| input.smooth_scroll_delta().y));
            self.zoom = (self.zoom * (wheel / 300.0).exp()).clamp(0.25, 8.0);
        }
        if let Some(pointer) = response.interact_pointer_pos() {
            let frame = self.plan_free(viewport);
            if response.drag_started() {
                let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
                self.drag = self.grab(&frame, pixels.of(pressed));
            }
            if response.drag_delta() != egui::Vec2::ZERO {
                self.drag_to(&frame, pixels.of(pointer));
            }
        }
        // Planned after the edit, so that the picture and the handle come from one frame.
        let (frame, painter) = (Arc::new(self.plan_free(viewport)), ui.painter_at(rect));
        painter.add(self.free.shape(rect, frame.clone()));
        self.handle(&painter, &frame, pixels);
    }

    fn grab(&mut self, frame: &Frame, pointer: DVec2) -> Option<Drag> {
        let pick = frame.pick(pointer);
        let Some(id) = pick.sprite else { return pick.ground.map(Drag::Ground) };
        self.selected = Some(id);
        let foot = frame.views()[pick.view].project(self.scene.position(id)?.with_z(0.0))?;
        Some(Drag::Sprite(id, foot - pointer))
    }

    /// Above the horizon there is no ground, and nothing moves.
    fn drag_to(&mut self, frame: &Frame, pointer: DVec2) -> Option<()> {
        let view = &frame.views()[0];
        match *self.drag.as_ref()? {
            Drag::Ground(held) => self.position += held - view.ground(pointer)?,
            Drag::Sprite(id, to_foot) => {
                let position = view.ground(pointer + to_foot)?.extend(self.scene.position(id)?.z);
                (self.scene[id].position, self.scene[id].path) = (position, None);
            }
        }
        Some(())
    }

    /// Marks the selected sprite's pivot.
    fn handle(&self, painter: &egui::Painter, frame: &Frame, pixels: Pixels) {
        if let Some(pivot) = self.selected.and_then(|id| frame.locate(&self.scene, id)) {
            let pivot = pixels.to_point(pivot);
            painter.circle_stroke(pivot, 12.0, Stroke::new(2.0, Color32::WHITE));
            painter.circle(pivot, 3.0, Color32::YELLOW, Stroke::new(1.0, Color32::BLACK));
        }
    }
}
