//! Plans the editor's two frames, and chooses the hint under the picture.

use glam::{DVec2, DVec3};

use super::editor::{Drag, Editor, Gesture};
use super::text::{Kind, Target};
use super::tools::{Canvas, Stamp, Tool, images};
use super::ui::{Command, Overlay, draw_bars, draw_handles, draw_marks};
use super::view::{Grip, Stage, floor_under};
use crate::format::LoadError;
use crate::frame::Frame;
use crate::projection::Rect;
use crate::scene::{Color, SolidId};

const RIM: Color = Color::rgba(255, 255, 255, 0x70);

impl Editor {
    /// The picture, and the overlay to draw over it. They change only with input, a new text or a new size.
    pub fn frames(&self) -> [Frame; 2] {
        let (picture, bars, mut overlay) = (self.picture(), self.bars(), Overlay::new(self.size, self.ui_scale));
        let (stage, pointer) = (self.stage(&picture), self.pointer.filter(|_| self.gesture.is_none()));
        let hovering = pointer.filter(|at| bars.picture.contains(at / overlay.scale()) && self.question.is_none());
        let mut hint = None;
        if self.draft.mistakes.is_none() {
            let handles = self.handles(stage);
            let grip = hovering.and_then(|at| stage.nearest(at, handles.iter().copied()));
            let hovering = hovering.filter(|_| grip.is_none());
            let selecting = hovering.filter(|_| self.options.tool == Tool::Select);
            let target = selecting.and_then(|at| stage.target_at(at, &self.selection));
            self.draw_cursor(&mut overlay, stage, hovering);
            draw_marks(&mut overlay, stage, &self.selection, target);
            draw_handles(&mut overlay, &handles, grip);
            let button = pointer.and_then(|at| bars.button_at(at / overlay.scale())).map(|button| button.command);
            let backdrop = target.filter(|it| !self.selection.contains(it) && stage.is_backdrop(it.item));
            let backdrop =
                backdrop.map(|_| "Click to select this backdrop. A drag over it selects by a box.".to_owned());
            hint = backdrop
                .or_else(|| self.pointed_hint(stage, button, grip, hovering))
                .or_else(|| Some(self.hint(stage)));
        }
        let hint = self.notice.clone().or(hint).unwrap_or_default();
        draw_bars(&mut overlay, &bars, pointer, &hint, self.mistakes().map(warning).as_deref());
        [picture, overlay.plan()]
    }

    /// The handles that the tool in hand lets the pointer take.
    pub(super) fn handles(&self, stage: Stage<'_>) -> Vec<(Grip, DVec2)> {
        match self.options.tool {
            Tool::Select | Tool::Add | Tool::Block => stage.handles(&self.selection),
            _ => Vec::new(),
        }
    }

    /// Shows what a press would act on, or the box that is being dragged.
    fn draw_cursor(&self, overlay: &mut Overlay, stage: Stage<'_>, hovering: Option<DVec2>) -> Option<()> {
        if let Some(Gesture { drag: Drag::Select(_), from, has_moved: true, .. }) = self.gesture {
            let [a, b, c, d] = Rect::around([from, self.pointer?]).corners();
            overlay.line([a, b, c, d, a], Color::WHITE);
        }
        match self.options.tool {
            Tool::Paint | Tool::Height => {
                let canvas = Canvas::new(stage, &self.options)?;
                let rims = canvas.rims(&self.draft, self.pointer.unwrap_or(self.middle()));
                let in_sight =
                    rims.into_iter().filter(|ends| ends.iter().any(|at| stage.frame.picture().contains(*at)));
                in_sight.for_each(|ends| overlay.line(ends, RIM));
                overlay.line(canvas.outline(&self.draft, canvas.cell_at(stage.frame, hovering?)?), Color::WHITE);
            }
            Tool::Add | Tool::Block => {
                let floor = self.options.grid.snap_ground(floor_under(stage.frame, self.scene(), hovering?)?.point());
                for arm in [DVec3::X, DVec3::Y].map(|axis| axis * self.options.grid.0.max(4.0)) {
                    overlay.line([stage.world().show(floor - arm)?, stage.world().show(floor + arm)?], Color::WHITE);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Explains the button, the handle or the map that is under the pointer.
    fn pointed_hint(
        &self,
        stage: Stage<'_>,
        button: Option<Command>,
        grip: Option<Grip>,
        at: Option<DVec2>,
    ) -> Option<String> {
        let words = match (button, grip) {
            (Some(Command::Stamp(Stamp::Image(index))), _) => images(&self.draft).get(index)?.0,
            (Some(Command::Form(_)), _) if self.options.tool == Tool::Select => {
                "Press it again to make the slope rise another way."
            }
            (Some(Command::Tool(tool)), _) => purpose(tool),
            (Some(Command::NextGrid), _) => "Positions and sizes snap to this many pixels.",
            (Some(Command::KeepView), _) => "Gives the scene's camera the turn and the tilt of this view.",
            (Some(Command::Play), _) => "Plays the scene from the middle of this view.",
            (_, Some(Grip::Lift)) => "Drag to move it up or down.",
            (_, Some(Grip::Top)) => "Drag to make it taller or lower.",
            (_, Some(Grip::Side(_))) => "Drag to pull this side.",
            (_, Some(Grip::Turn)) => "Drag to turn it.",
            (_, Some(Grip::Radius)) => "Drag to set the radius, and to aim a cone.",
            (_, Some(Grip::Cone)) => "Drag around the light to narrow or widen its cone.",
            _ if matches!(self.options.tool, Tool::Paint | Tool::Height) => match stage.frame.pick(at?).solid? {
                SolidId::Layer(_) => "This is a Tiled or LDtk map, which is painted in its own editor.",
                _ => return None,
            },
            _ => return None,
        };
        Some(words.to_owned())
    }

    fn hint(&self, stage: Stage<'_>) -> String {
        let tilemap = Canvas::item(&self.draft, &self.options).map(|item| self.draft.describe(item));
        match (self.options.tool, &self.gesture, &self.selection[..], tilemap) {
            (_, Some(Gesture { drag: Drag::Build(.., Some(build)), .. }), ..) => {
                format!("size {}", build.size(&self.draft))
            }
            (Tool::Paint | Tool::Height, .., None) => self.why_no_tilemap(),
            (Tool::Paint, .., Some(name)) => format!("Choose a tile below, and drag to paint {name}."),
            (Tool::Height, .., Some(name)) => format!("Drag to raise or lower the cells of {name} by one step."),
            (Tool::Look, ..) => "Drag to pan. With any tool, the right button pans and the wheel zooms.".into(),
            (Tool::Select, _, [target], _) | (_, Some(_), [target], _) => self.readout(stage, *target),
            (Tool::Add, ..) => "Choose a thing below, and click on the floor to put it there.".into(),
            (Tool::Block, ..) => {
                "Drag out a block on the floor, then pull its handles. A slope rises the way you drag.".into()
            }
            (.., [], _) => "Drag a thing to move it, or a box to select several. The right button pans.".into(),
            (.., several, _) => format!("{} selected. Shift and a click adds or drops one.", several.len()),
        }
    }

    fn readout(&self, stage: Stage<'_>, Target { item, point }: Target) -> String {
        let mut words = self.draft.describe(item);
        words.extend(point.map(|point| format!(", point {point}")));
        words.extend(self.draft.points(item).get(point.unwrap_or(0)).map(|at| format!(" at {at}")));
        words.extend(stage.block(item).map(|block| format!(", size {}", block.size)));
        words.extend(stage.light(item).map(|light| format!(", radius {}, angle {}", light.radius, light.angle)));
        if item.kind == Kind::Wall || point.is_some() {
            words += ". Copy on a point adds another.";
        }
        words
    }
}

fn purpose(tool: Tool) -> &'static str {
    match tool {
        Tool::Select => "Selects things, and moves, copies, deletes or reshapes them.",
        Tool::Add => "Adds lights, emitters, texts, walls, images and models.",
        Tool::Block => "Builds boxes, ramps and stairs.",
        Tool::Paint => "Paints the tiles of a tilemap.",
        Tool::Height => "Raises and lowers the cells of a tilemap.",
        Tool::Look => "Pans, turns, tilts and zooms this view, and leaves the scene's camera as it is.",
    }
}

fn warning(error: &LoadError) -> String {
    let first = &error.diagnostics()[0];
    let line = first.line().map(|line| format!(" on line {line}")).unwrap_or_default();
    let help = first.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!("The tools wait until the mistake{line} is mended: {}{help}", first.message())
}
