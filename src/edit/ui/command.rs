//! All that a button or a key can do. One table gives both their labels and their keys, so the two cannot disagree.

use glam::DVec3;

use crate::edit::tools::{Area, BlockForm, Brush, Stamp, Tool};
use crate::scene::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Tool(Tool),
    NextGrid,
    Undo,
    Redo,
    Save,
    Play,
    SelectAll,
    /// Gives up a drag or a question, or else drops the selection.
    Cancel,
    Copy,
    Delete,
    /// By degrees clockwise.
    Turn(f64),
    /// By one step of the grid: right and down on screen, and up in height.
    Nudge(DVec3),
    Stamp(Stamp),
    Form(BlockForm),
    Color(Color),
    Area(Area),
    Brush(Brush),
    Rise(i32),
    NextTilemap,
    Page(isize),
    /// By this many steps.
    TurnView(f64),
    TiltView(f64),
    Zoom(f64),
    Lighting,
    ResetView,
    /// Writes the turn and the tilt of the view into the scene's camera.
    KeepView,
    Answer(char),
}

/// Each command with its label and its key. A second row for a command is another key for it.
const TABLE: &[(Command, &str, &str)] = &[
    (Command::Tool(Tool::Select), "Select", "V"),
    (Command::Tool(Tool::Add), "Add", "A"),
    (Command::Tool(Tool::Block), "Block", "B"),
    (Command::Tool(Tool::Paint), "Paint", "P"),
    (Command::Tool(Tool::Height), "Height", "H"),
    (Command::Tool(Tool::Look), "Look", "L"),
    (Command::NextGrid, "Grid", "G"),
    (Command::Undo, "Undo", "Ctrl+Z"),
    (Command::Redo, "Redo", "Ctrl+Y"),
    (Command::Redo, "", "Ctrl+Shift+Z"),
    (Command::Save, "Save", "Ctrl+S"),
    (Command::Play, "Play here", "Enter"),
    (Command::SelectAll, "All", "Ctrl+A"),
    (Command::Cancel, "Cancel", "Esc"),
    (Command::Cancel, "", "Escape"),
    (Command::Copy, "Copy", "C"),
    (Command::Copy, "", "Ctrl+D"),
    (Command::Delete, "Delete", "Del"),
    (Command::Delete, "", "Delete"),
    (Command::Delete, "", "Backspace"),
    (Command::Turn(45.0), "Turn", "T"),
    (Command::Turn(-45.0), "", "Shift+T"),
    (Command::Nudge(DVec3::NEG_X), "", "ArrowLeft"),
    (Command::Nudge(DVec3::X), "", "ArrowRight"),
    (Command::Nudge(DVec3::NEG_Y), "", "ArrowUp"),
    (Command::Nudge(DVec3::Y), "", "ArrowDown"),
    (Command::Nudge(DVec3::Z), "Up", "PgUp"),
    (Command::Nudge(DVec3::Z), "", "PageUp"),
    (Command::Nudge(DVec3::NEG_Z), "Down", "PgDn"),
    (Command::Nudge(DVec3::NEG_Z), "", "PageDown"),
    (Command::Stamp(Stamp::Light), "Light", "1"),
    (Command::Stamp(Stamp::Emitter), "Emitter", "2"),
    (Command::Stamp(Stamp::Text), "Text", "3"),
    (Command::Stamp(Stamp::Wall), "Wall", "4"),
    (Command::Form(BlockForm::Box), "Box", "1"),
    (Command::Form(BlockForm::Ramp), "Ramp", "2"),
    (Command::Form(BlockForm::Stairs), "Stairs", "3"),
    (Command::Area(Area::Brush), "Brush", "1"),
    (Command::Area(Area::Rectangle), "Rectangle", "2"),
    (Command::Area(Area::Fill), "Fill", "3"),
    (Command::Brush(Brush::Erase), "Erase", "X"),
    (Command::Rise(1), "Raise", "U"),
    (Command::Rise(-1), "Lower", "D"),
    (Command::NextTilemap, "Next map", "M"),
    (Command::Page(-1), "←", ","),
    (Command::Page(1), "→", "."),
    (Command::TurnView(-1.0), "Turn left", "Q"),
    (Command::TurnView(1.0), "Turn right", "E"),
    (Command::TiltView(1.0), "Higher", "W"),
    (Command::TiltView(-1.0), "Lower", "S"),
    (Command::Zoom(1.0), "Zoom in", "+"),
    (Command::Zoom(1.0), "", "="),
    (Command::Zoom(-1.0), "Zoom out", "-"),
    (Command::Lighting, "Lighting", "N"),
    (Command::ResetView, "Reset", "R"),
    (Command::KeepView, "Keep", "K"),
];

impl Command {
    /// The command of a key, which is named as in a browser's `KeyboardEvent.key`.
    pub(crate) fn of_key(name: &str, command: bool, shift: bool, tool: Tool) -> Option<Self> {
        let find = |shift: &str| {
            let keys = format!("{}{shift}{name}", if command { "Ctrl+" } else { "" });
            TABLE.iter().find(|(command, _, key)| key.eq_ignore_ascii_case(&keys) && command.suits(tool))
        };
        // On many keyboards a digit or a sign is typed with Shift.
        Some(shift.then(|| find("Shift+")).flatten().or_else(|| find(""))?.0)
    }

    /// The digits choose from the strip, so their meaning depends on the tool.
    fn suits(self, tool: Tool) -> bool {
        match self {
            Self::Stamp(_) => tool == Tool::Add,
            Self::Form(_) => matches!(tool, Tool::Select | Tool::Block),
            Self::Area(_) => matches!(tool, Tool::Paint | Tool::Height),
            Self::Brush(_) => tool == Tool::Paint,
            Self::Rise(_) => tool == Tool::Height,
            _ => true,
        }
    }

    /// Its label and its key.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        TABLE.iter().find(|(command, ..)| *command == self).map_or(("", ""), |(_, label, key)| (label, key))
    }
}
