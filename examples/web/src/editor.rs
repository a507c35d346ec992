//! Pixloom's scene editor for a page. Places in the text are UTF-16 units, as JavaScript counts them.

use js_sys::Function;
use pixloom::edit::{self, Input, Response};
use pixloom::glam::{UVec2, dvec2};
use pixloom::{Document, LoadError};
use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::load::loader;

/// What the page should do about an input. After any but "ignored", it draws again.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Reaction {
    Ignored = "ignored",
    Redraw = "redraw",
    Edited = "edited",
    Undo = "undo",
    Redo = "redo",
    Save = "save",
    Play = "play",
}

/// Edits a scene's text by pointing at its picture. Points are physical pixels.
#[wasm_bindgen]
pub struct Editor(pub(crate) edit::Editor);

impl Editor {
    fn input(&mut self, input: Input) -> Reaction {
        match self.0.input(input) {
            Response::Ignored => Reaction::Ignored,
            Response::Redraw | Response::Answer(_) => Reaction::Redraw,
            Response::Edited => Reaction::Edited,
            Response::Undo => Reaction::Undo,
            Response::Redo => Reaction::Redo,
            Response::Save => Reaction::Save,
            Response::Play => Reaction::Play,
        }
    }
}

#[wasm_bindgen]
impl Editor {
    /// `read` and `tiled_project` are as for `load`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        path: &str,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | string")] read: Function,
        tiled_project: Option<String>,
    ) -> Self {
        Self(edit::Editor::new(path, text, loader(read, tiled_project)))
    }

    /// The text, with every edit that has ended.
    #[wasm_bindgen(getter)]
    pub fn text(&self) -> String {
        self.0.text().to_owned()
    }

    #[wasm_bindgen(setter)]
    pub fn set_text(&mut self, text: &str) {
        self.0.set_text(text);
    }

    /// Loads the text again, after a change to a file that it names.
    pub fn reload(&mut self) {
        self.0.reload();
    }

    /// Sets its size, and how many physical pixels make one pixel of a button.
    pub fn resize(&mut self, width: u32, height: u32, scale: u32) {
        self.0.resize(UVec2::new(width, height), scale);
    }

    /// `pans` is for a button that pans with any tool.
    pub fn press(&mut self, x: f64, y: f64, pans: bool, shift: bool) -> Reaction {
        self.input(Input::Press { at: dvec2(x, y), pans, shift })
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, x: f64, y: f64) -> Reaction {
        self.input(Input::Move(dvec2(x, y)))
    }

    pub fn release(&mut self) -> Reaction {
        self.input(Input::Release)
    }

    /// Gives up a drag.
    pub fn cancel(&mut self) -> Reaction {
        self.input(Input::Cancel)
    }

    pub fn leave(&mut self) -> Reaction {
        self.input(Input::Leave)
    }

    /// Two notches double the scale.
    pub fn zoom(&mut self, x: f64, y: f64, notches: f64) -> Reaction {
        self.input(Input::Zoom { at: dvec2(x, y), notches })
    }

    /// `name` is a `KeyboardEvent.key`, and `command` is Ctrl or a Mac's Command.
    pub fn key(&mut self, name: &str, command: bool, shift: bool) -> Reaction {
        self.input(Input::Key { name, command, shift })
    }

    /// A game that starts in the middle of the view, unless the text has a mistake.
    pub fn play(&mut self) -> Option<Game> {
        self.0.play().map(Game::new)
    }

    /// The start and the end of the text of the item that was selected last.
    #[wasm_bindgen(getter, js_name = selectedSpan)]
    pub fn selected_span(&self) -> Option<Vec<usize>> {
        let span = self.0.selected_span()?;
        [span.start, span.end].iter().map(|&end| Some(self.0.text().get(..end)?.encode_utf16().count())).collect()
    }

    /// That item as a setting names it, such as `sprite.3`.
    #[wasm_bindgen(getter, js_name = selectedKey)]
    pub fn selected_key(&self) -> Option<String> {
        self.0.selected_key()
    }

    /// Selects the item in whose text `before` ends, or else nothing.
    #[wasm_bindgen(js_name = selectAfter)]
    pub fn select_after(&mut self, before: &str) {
        self.0.select_at(before.len());
    }
}

/// The text of a scene file with one `KEY=VALUE` written into it, as `pixloom set` writes it.
#[wasm_bindgen(js_name = withSetting)]
pub fn with_setting(path: &str, text: &str, setting: &str) -> Result<String, JsError> {
    let mut document = Document::new(path, text);
    document.set(&[setting]).map_err(first_mistake)?;
    Ok(document.text().to_owned())
}

/// The text of a scene file without one key, which is named as in a setting.
#[wasm_bindgen(js_name = withoutKey)]
pub fn without_key(path: &str, text: &str, key: &str) -> Result<String, JsError> {
    let mut document = Document::new(path, text);
    document.unset(key).map_err(first_mistake)?;
    Ok(document.text().to_owned())
}

fn first_mistake(error: LoadError) -> JsError {
    JsError::new(error.diagnostics().first().map_or("", |mistake| mistake.message()))
}
