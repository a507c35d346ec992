//! The editor in the viewer's window: its events, and the file that it saves to.

use std::path::{Path, PathBuf};
use std::{fs, io};

use pixloom::Scene;
use pixloom::edit::{Editor, Input, Response};
use pixloom::glam::DVec2;
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::ModifiersState;

use super::keys::{key_name, notches};
use crate::source::Source;
use crate::{console, set};

// The answers to the two questions.
const LOAD_THEIRS: char = 'l';
const KEEP_MINE: char = 'k';
const SAVE_AND_CLOSE: char = 's';
const DISCARD: char = 'd';

/// What the window does next.
pub enum Next {
    /// The editor had no use for the event.
    PassOn,
    Redraw,
    Play(Box<Scene>),
    Close,
}

pub struct Editing {
    pub editor: Editor,
    /// Whether the window shows the editor. While it plays, the editor keeps its text and its history.
    pub is_shown: bool,
    file: PathBuf,
    /// The text that the user knows the file to have. A save replaces no other.
    known: String,
    pointer: DVec2,
    /// The button that began the drag. The release of any other does not end it.
    held: MouseButton,
}

impl Editing {
    pub fn open(source: &Source) -> Result<Self, String> {
        let file = source.on_disk().ok_or("the demo cannot be edited: `pixloom new DIR` makes a scene that can")?;
        let not_a_scene = || format!("{} is not a scene file, so it cannot be edited here", file.display());
        let known = fs::read_to_string(file).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => not_a_scene(),
            _ => format!("cannot read {}: {error}", file.display()),
        })?;
        let editor = Editor::new(file, &known, source.loader());
        // A map or an atlas loads as a scene, but its text is not one.
        if editor.mistakes().is_some() && source.loader().scene(file).is_ok() {
            return Err(not_a_scene());
        }
        Ok(Self { editor, is_shown: true, file: file.to_owned(), known, pointer: DVec2::ZERO, held: MouseButton::Left })
    }

    pub fn is_unsaved(&self) -> bool {
        self.editor.text() != self.known
    }

    /// The files to watch.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.file].into_iter().chain(self.editor.loader().files()).cloned().collect()
    }

    fn name(&self) -> std::path::Display<'_> {
        Path::new(self.file.file_name().unwrap_or_default()).display()
    }

    /// Takes in a change to any of the scene's files, unless that would replace unsaved work. Then it asks.
    pub fn files_changed(&mut self) {
        match fs::read_to_string(&self.file) {
            Ok(text) if text == self.known => self.editor.reload(),
            Ok(text) if !self.is_unsaved() || text == self.editor.text() => self.take(text),
            Ok(_) => self.ask_whose(),
            Err(error) => self.editor.notify(format!("Cannot read {}: {error}", self.name())),
        }
    }

    fn take(&mut self, text: String) {
        self.editor.set_text(&text);
        self.known = text;
    }

    fn ask_whose(&mut self) {
        let question = format!(
            "Another program has changed {}, and you have unsaved edits. If you load it, Undo brings yours back. \
             If you keep yours, the next save replaces that change.",
            self.name()
        );
        self.editor.ask(question, &[(LOAD_THEIRS, "Load it"), (KEEP_MINE, "Keep mine")]);
        self.is_shown = true;
    }

    /// Returns whether the window may close. If not, it asks.
    pub fn may_close(&mut self) -> bool {
        if self.is_unsaved() {
            let question = format!("Save your edits to {} before closing?", self.name());
            self.editor.ask(question, &[(SAVE_AND_CLOSE, "Save"), (DISCARD, "Discard")]);
            self.is_shown = true;
        }
        !self.is_unsaved()
    }

    /// Returns whether the file now has the editor's text.
    fn save(&mut self) -> bool {
        let text = self.editor.text().to_owned();
        let saved = match fs::read_to_string(&self.file) {
            Ok(now) if now == text => Ok(()),
            Ok(now) if now == self.known => set::save(&self.file, Some(&now), &text),
            Ok(_) => {
                self.files_changed();
                return false;
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => set::save(&self.file, None, &text),
            Err(error) => Err(error),
        };
        let notice = match &saved {
            Ok(()) => format!("Saved {}.", self.name()),
            Err(error) => format!("Cannot save {}: {error}", self.name()),
        };
        console::tell(&notice);
        self.editor.notify(notice);
        saved.map(|()| self.known = text).is_ok()
    }

    pub fn play(&mut self) -> Next {
        let Some(scene) = self.editor.play() else { return Next::Redraw };
        self.is_shown = false;
        Next::Play(Box::new(scene))
    }

    pub fn event(&mut self, event: &WindowEvent, modifiers: ModifiersState) -> Next {
        let (shift, command, name) =
            (modifiers.shift_key(), modifiers.control_key() || modifiers.super_key(), &mut None);
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !modifiers.alt_key() =>
            {
                Input::Key { name: name.insert(key_name(event)), command, shift }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = DVec2::new(position.x, position.y);
                Input::Move(self.pointer)
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                self.held = if self.editor.is_dragging() { self.held } else { *button };
                Input::Press { at: self.pointer, pans: *button != MouseButton::Left, shift }
            }
            WindowEvent::MouseInput { button, .. } if *button == self.held => Input::Release,
            WindowEvent::MouseInput { .. } => return Next::Redraw,
            WindowEvent::MouseWheel { delta, .. } => Input::Zoom { at: self.pointer, notches: notches(*delta) },
            WindowEvent::CursorLeft { .. } => Input::Leave,
            WindowEvent::Focused(false) => Input::Cancel,
            _ => return Next::PassOn,
        };
        match self.editor.input(input) {
            Response::Ignored if matches!(input, Input::Key { .. }) => return Next::PassOn,
            Response::Ignored | Response::Redraw | Response::Edited => {}
            Response::Undo => _ = self.editor.undo(),
            Response::Redo => _ = self.editor.redo(),
            Response::Save => _ = self.save(),
            Response::Play => return self.play(),
            Response::Answer(answer) => return self.answer(answer),
        }
        Next::Redraw
    }

    /// A pointer that has not moved since the editor was last shown is still somewhere.
    pub fn show(&mut self, pointer: Option<DVec2>) {
        (self.is_shown, self.pointer) = (true, pointer.unwrap_or(self.pointer));
    }

    fn answer(&mut self, answer: char) -> Next {
        match (answer, fs::read_to_string(&self.file)) {
            (DISCARD, _) => return Next::Close,
            (SAVE_AND_CLOSE, _) if self.save() => return Next::Close,
            (LOAD_THEIRS, Ok(text)) => self.take(text),
            (KEEP_MINE, Ok(text)) => self.known = text,
            _ => {}
        }
        Next::Redraw
    }
}
