//! Runs the command of a button or a key.

use glam::{DVec2, DVec3};

use super::draft::Refusal;
use super::editor::Editor;
use super::input::Response;
use super::text::{Kind, Target};
use super::tools::{self, Brush, Move, Tool};
use super::ui::Command;
use super::view::FreeCamera;
use crate::projection::Projection;

/// How far from its original a copy is put, unless the grid is coarser.
const COPY_STEP: f64 = 8.0;
/// The pixels of the overlay by which an arrow key pans.
const PAN_STEP: f64 = 32.0;

impl Editor {
    pub(super) fn run(&mut self, command: Command) -> Response {
        let (options, scene) = (&mut self.options, &self.draft.scene);
        self.notice = None;
        match command {
            Command::Cancel => {
                if self.question.take().is_none() && !self.cancel() && std::mem::take(&mut self.selection).is_empty() {
                    return Response::Ignored;
                }
            }
            Command::Answer(key) => {
                self.question = None;
                return Response::Answer(key);
            }
            _ if self.question.is_some() => {}
            Command::NextGrid => options.grid = options.grid.next(),
            _ if self.gesture.is_some() => {}
            Command::Undo => return Response::Undo,
            Command::Redo => return Response::Redo,
            Command::Save => return Response::Save,
            Command::Play if self.draft.mistakes.is_none() => return Response::Play,
            Command::Tool(tool) => (options.tool, options.page) = (tool, 0),
            Command::Stamp(stamp) => options.stamp = stamp,
            Command::Area(area) => options.area = area,
            Command::Brush(brush) => options.brush = brush,
            Command::Rise(rise) => options.rise = rise,
            Command::Form(form) if options.tool == Tool::Block => options.form = form,
            Command::Color(color) if options.tool == Tool::Block => options.color = color,
            Command::NextTilemap => (options.tilemap, options.brush) = (options.tilemap + 1, Brush::Frame(0)),
            Command::Page(way) => {
                let pages = self.bars().pages;
                self.options.page = (self.options.page % pages + pages).saturating_add_signed(way) % pages;
            }
            Command::TurnView(way) => {
                self.camera.turn(way * if scene.camera.projection == Projection::Isometric { 90.0 } else { 15.0 })
            }
            Command::TiltView(way) => self.camera.tilt(scene, way * 15.0),
            Command::Zoom(notches) => self.camera.zoom(notches),
            Command::Lighting => self.camera.is_plain ^= true,
            Command::ResetView => self.camera = FreeCamera::default(),
            Command::Nudge(step) if self.selection.is_empty() => {
                let (world, middle) = (self.world(), self.middle());
                let from = middle + step.truncate() * PAN_STEP * f64::from(self.ui_scale);
                self.camera.drag(&self.draft.scene, [(&world, from), (&world, middle)]);
            }
            _ if self.draft.mistakes.is_some() => {}
            Command::KeepView => {
                let settings = self.camera.as_settings(scene);
                let outcome = self.draft.edit(|document| document.set(&settings).ok()).map(|()| self.camera.align());
                self.notify("The scene's camera has the turn and the tilt of this view.");
                return self.finish(outcome, self.selection.clone());
            }
            Command::SelectAll => {
                let items = self.draft.outline.iter().map(|(item, _)| item).filter(|item| item.kind <= Kind::Wall);
                self.selection = items.map(Target::from).collect();
            }
            _ if self.selection.is_empty() => self.notify("Select something first."),
            _ => {
                self.camera.hold(&self.draft.scene);
                let selected_before = self.selection.clone();
                let outcome = self.change_selected(command);
                return self.finish(outcome, selected_before);
            }
        }
        Response::Redraw
    }

    fn change_selected(&mut self, command: Command) -> Result<(), Refusal> {
        let grid = self.options.grid.0;
        match command {
            Command::Delete => tools::delete(&mut self.draft, &std::mem::take(&mut self.selection)),
            Command::Form(form) => tools::reshape(&mut self.draft, &self.selection, form),
            Command::Color(color) => tools::recolor(&mut self.draft, &self.selection, color),
            Command::Turn(degrees) => {
                tools::turn(self.stage(&self.picture()), &self.selection, degrees).write(&mut self.draft)
            }
            Command::Copy => {
                self.selection = tools::copy(&mut self.draft, &self.selection)?;
                self.nudge(DVec3::new(1.0, 1.0, 0.0) * grid.max(COPY_STEP))
            }
            Command::Nudge(step) => {
                // An arrow moves along the axis of the world that is nearest to its direction on screen.
                let right = self.world().right().truncate();
                let quarter =
                    (right.to_angle() / std::f64::consts::FRAC_PI_2 + 1e-6).round() * std::f64::consts::FRAC_PI_2;
                let is_in_world = self.selection.last().is_some_and(|target| !self.is_on_screen(target));
                let ground = if is_in_world {
                    DVec2::from_angle(quarter).round().rotate(step.truncate())
                } else {
                    step.truncate()
                };
                self.nudge(ground.extend(step.z) * grid)
            }
            _ => Ok(()),
        }
    }

    fn is_on_screen(&self, target: &Target) -> bool {
        let layer = self.draft.mount(target.item).and_then(|it| self.draft.scene.inherited_layer(it.layer, it.parent));
        layer.is_some_and(|layer| layer.kind == crate::scene::LayerKind::Screen)
    }

    fn nudge(&mut self, step: DVec3) -> Result<(), Refusal> {
        let drag = Move::new(self.stage(&self.picture()), &self.selection, self.middle(), false);
        drag.map_or(Ok(()), |drag| drag.by(step).write(&mut self.draft))
    }
}
