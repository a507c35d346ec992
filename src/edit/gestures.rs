//! Turns presses, moves and releases into the work of the tool in hand.

use glam::DVec2;

use super::draft::Refusal;
use super::editor::{Drag, Editor, Gesture};
use super::input::{Input, Response};
use super::text::Target;
use super::tools::{Build, Canvas, Move, Pull, Stroke, Tool, add};
use super::ui::Command;
use super::view::{Grip, floor_under};
use crate::frame::Frame;
use crate::projection::Rect;
use crate::scene::Layer;

/// The pixels of the overlay that the pointer may move during a click.
const CLICK_SLACK: f64 = 2.0;
const NO_FLOOR: &str = "There is no floor under the pointer.";

/// A drag, and what is selected if it turns out to be a click.
type Start = (Drag, Option<Vec<Target>>);

impl Editor {
    /// Handles one event.
    pub fn input(&mut self, input: Input<'_>) -> Response {
        match input {
            Input::Press { at, .. } | Input::Move(at) | Input::Zoom { at, .. } if !at.is_finite() => {
                return Response::Ignored;
            }
            Input::Press { .. } if self.gesture.is_some() => return Response::Ignored,
            Input::Press { at, pans, shift } => return self.press(at, pans, shift),
            Input::Move(at) => self.move_to(at),
            Input::Release => return self.release(),
            Input::Cancel => _ = self.cancel(),
            Input::Leave => self.pointer = self.pointer.filter(|_| self.gesture.is_some()),
            Input::Zoom { notches, .. } if self.gesture.is_some() || !notches.is_finite() => return Response::Ignored,
            Input::Zoom { at, notches } => self.zoom(at, notches),
            Input::Key { name, command, shift } => {
                let answers = self.question.iter().flat_map(|question| &question.answers).map(|(key, _)| *key);
                let answer = answers.rev().find(|key| !command && name.eq_ignore_ascii_case(&key.to_string()));
                let Some(command) =
                    answer.map(Command::Answer).or(Command::of_key(name, command, shift, self.options.tool))
                else {
                    return Response::Ignored;
                };
                return self.run(command);
            }
        }
        Response::Redraw
    }

    fn press(&mut self, at: DVec2, pans: bool, shift: bool) -> Response {
        let (bars, point) = (self.bars(), at / f64::from(self.ui_scale));
        let (button, is_on_picture) =
            (bars.button_at(point).map(|it| (it.command, it.is_enabled)), bars.picture.contains(point));
        (self.pointer, self.notice) = (Some(at), None);
        match button {
            // A host may keep a history of its own, of which the editor knows nothing.
            Some((command, is_enabled))
                if !pans && (is_enabled || matches!(command, Command::Undo | Command::Redo)) =>
            {
                return self.run(command);
            }
            None if is_on_picture && self.question.is_none() => {}
            _ => return Response::Redraw,
        }
        let selected_before = self.selection.clone();
        let pans = pans || self.options.tool == Tool::Look || self.draft.mistakes.is_some();
        if !pans {
            self.camera.hold(&self.draft.scene);
        }
        match if pans { Ok((Drag::Pan(self.camera, self.world()), None)) } else { self.start(at, shift) } {
            Ok((drag, clicked)) => {
                self.gesture =
                    Some(Gesture { drag, from: at, has_moved: false, clicked, selected_before, changes: None });
                Response::Redraw
            }
            Err(refusal) => self.finish(Err(refusal), selected_before),
        }
    }

    fn start(&mut self, at: DVec2, shift: bool) -> Result<Start, Refusal> {
        let picture = self.picture();
        let stage = self.stage(&picture);
        let handle = stage.nearest(at, self.handles(stage).into_iter().map(|handle| (handle, handle.1)));
        if let Some((handle, target)) = handle.zip(self.selection.last()) {
            let drag = match handle.0 {
                Grip::Lift => Move::new(stage, &self.selection, at, true).map(Drag::Move),
                _ => Pull::new(stage, target.item, handle, at).map(Drag::Pull),
            };
            return Ok((drag.ok_or("Height does not show from this camera.")?, None));
        }
        let floor = || floor_under(&picture, &self.draft.scene, at).map(|floor| floor.point()).ok_or(NO_FLOOR);
        match self.options.tool {
            Tool::Add => {
                let floor = self.options.grid.snap_ground(floor()?);
                let was_lit = self.draft.scene.active_lighting().is_some();
                let target = add(&mut self.draft, self.options.stamp, floor)?;
                if !was_lit && self.draft.scene.active_lighting().is_some() {
                    self.notify("The first light makes it night, as dark as `lighting.ambient`. N shows it unlit.");
                }
                self.selection = vec![target];
                // A new wall is held by its far end, so that a drag brings that end under the pointer.
                let end = target.point.and_then(|point| self.world().show(self.draft.points(target.item)[point]));
                Ok((self.start_move(&self.picture(), end.unwrap_or(at), false)?, None))
            }
            Tool::Block => {
                let clicked = Vec::from_iter(stage.target_at(at, &[]));
                Ok((Drag::Build(stage.world(), floor()?, None), Some(clicked)))
            }
            Tool::Paint | Tool::Height => Ok((self.start_stroke(picture, at)?, None)),
            _ => self.start_selecting(&picture, at, shift),
        }
    }

    fn start_selecting(&mut self, picture: &Frame, at: DVec2, shift: bool) -> Result<Start, Refusal> {
        let kept = if shift { self.selection.clone() } else { Vec::new() };
        let Some(target) = self.stage(picture).target_at(at, &self.selection) else {
            return Ok((Drag::Select(kept.clone()), Some(kept)));
        };
        let was_selected = self.selection.contains(&target);
        let mut clicked = Vec::from_iter(kept.iter().copied().filter(|other| *other != target));
        clicked.extend((!(shift && was_selected)).then_some(target));
        if !was_selected && target.point.is_none() && self.stage(picture).is_backdrop(target.item) {
            return Ok((Drag::Select(kept), Some(clicked)));
        }
        self.selection.retain(|other| was_selected && *other != target);
        self.selection.push(target);
        Ok((self.start_move(picture, at, shift)?, Some(clicked)))
    }

    fn start_move(&mut self, picture: &Frame, at: DVec2, lifts: bool) -> Result<Drag, Refusal> {
        let start = |lifts| Move::new(self.stage(picture), &self.selection, at, lifts);
        // Shift and a click also selects things that have no height, such as a screen layer's.
        let (mut drag, plan) =
            (start(lifts).or_else(|| start(false)).ok_or("That cannot be moved from here.")?, self.planner());
        drag.find_floors(&mut self.draft, at, plan);
        Ok(Drag::Move(drag))
    }

    fn start_stroke(&mut self, mut picture: Frame, at: DVec2) -> Result<Drag, Refusal> {
        let item = Canvas::item(&self.draft, &self.options).ok_or_else(|| self.why_no_tilemap())?;
        if self.options.tool == Tool::Height && Canvas::make_terrain(&mut self.draft, item)? {
            picture = self.picture();
        }
        let canvas = Canvas::new(self.stage(&picture), &self.options).ok_or(NO_FLOOR)?;
        Ok(Drag::Stroke(Box::new(Stroke::new(&mut self.draft, canvas, picture, at, &self.options).ok_or(NO_FLOOR)?)))
    }

    pub(super) fn why_no_tilemap(&self) -> Refusal {
        match self.draft.scene.iter::<Layer>().any(|(_, layer)| layer.map.is_some()) {
            true => "A Tiled or LDtk map is painted in its own editor. Save it there, and it changes here.".into(),
            false => "This scene has no [[tilemap]] to paint. Type one, with an `image` cut into tiles.".into(),
        }
    }

    fn move_to(&mut self, at: DVec2) {
        self.pointer = Some(at);
        let (Some(gesture), draft, grid) = (&mut self.gesture, &mut self.draft, self.options.grid) else { return };
        gesture.has_moved |= gesture.from.distance(at) > CLICK_SLACK * f64::from(self.ui_scale);
        let changes = match &mut gesture.drag {
            Drag::Pan(camera, world) => {
                self.camera = *camera;
                return self.camera.drag(&draft.scene, [(world, gesture.from), (world, at)]);
            }
            _ if !gesture.has_moved => None,
            Drag::Select(_) => None,
            Drag::Move(drag) => drag.to(draft, at, grid),
            Drag::Pull(pull) => pull.to(at, grid),
            Drag::Build(world, floor, build) => {
                self.selection.clear();
                build.get_or_insert_with(|| Build::new(draft, *world, *floor, &self.options)).to(draft, at, grid);
                None
            }
            Drag::Stroke(stroke) => stroke.to(draft, at).and(None),
        };
        if let Some(changes) = changes {
            gesture.changes.insert(changes).show(draft);
        }
    }

    fn release(&mut self) -> Response {
        let Some(Gesture { drag, from, has_moved, clicked, selected_before, changes }) = self.gesture.take() else {
            return Response::Ignored;
        };
        let outcome = match drag {
            Drag::Select(kept) if has_moved => {
                let boxed = self.stage(&self.picture()).targets_in(Rect::around([from, self.pointer.unwrap_or(from)]));
                self.selection =
                    kept.iter().copied().chain(boxed.into_iter().filter(|it| !kept.contains(it))).collect();
                Ok(())
            }
            Drag::Build(.., Some(build)) => build.write(&mut self.draft).map(|item| self.selection = vec![item.into()]),
            Drag::Stroke(stroke) => stroke.write(&mut self.draft),
            _ => changes.map_or(Ok(()), |changes| changes.write(&mut self.draft)),
        };
        if let Some(clicked) = clicked.filter(|_| !has_moved) {
            self.selection = clicked;
        }
        self.finish(outcome, selected_before)
    }

    pub(super) fn zoom(&mut self, at: DVec2, notches: f64) {
        let before = self.world();
        self.camera.zoom(notches);
        let after = self.world();
        self.camera.drag(&self.draft.scene, [(&before, at), (&after, at)]);
    }
}
