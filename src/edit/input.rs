//! What a host tells the editor, and what it hears back.

use glam::DVec2;

/// An event of the pointer or the keyboard. Points are physical pixels from the top left corner of the editor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input<'a> {
    /// A button or a finger went down.
    Press {
        /// Where.
        at: DVec2,
        /// Whether it is a button that pans with any tool: the middle one or the right one.
        pans: bool,
        /// Whether Shift is held.
        shift: bool,
    },
    /// The pointer moved, pressed or not.
    Move(DVec2),
    /// The button or the finger came up.
    Release,
    /// A drag is to be given up, as when the window loses the focus or a second finger lands.
    Cancel,
    /// The pointer left.
    Leave,
    /// A wheel turned, or fingers pinched. Two notches double the scale.
    Zoom {
        /// The point that stays still.
        at: DVec2,
        /// Positive to zoom in.
        notches: f64,
    },
    /// A key went down or repeated.
    Key {
        /// As a browser's `KeyboardEvent.key` has it: `z`, `Delete` or `ArrowLeft`.
        name: &'a str,
        /// Whether Ctrl, or a Mac's Command, is held.
        command: bool,
        /// Whether Shift is held.
        shift: bool,
    },
}

/// What a host should do about an input. After any but `Ignored`, it draws the frames again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// The editor has no use for it.
    Ignored,
    /// Only the picture changed.
    Redraw,
    /// [`Editor::text`](super::Editor::text) changed, by one step of the history.
    Edited,
    /// Call [`Editor::undo`](super::Editor::undo). A host with a history of its own undoes that, and sets the text.
    Undo,
    /// The same for [`Editor::redo`](super::Editor::redo).
    Redo,
    /// Save the text.
    Save,
    /// Play the scene that [`Editor::play`](super::Editor::play) gives.
    Play,
    /// The user has chosen this answer to [`Editor::ask`](super::Editor::ask).
    Answer(char),
}
