//! Loads a scene through a function of the page's, with no file system.

use std::io;
use std::path::Path;

use js_sys::{Function, Uint8Array};
use pixloom::{Diagnostic, Loader};
use wasm_bindgen::prelude::*;

use crate::game::Game;

/// A mistake or a warning.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Finding {
    pub file: String,
    /// From 1.
    pub line: Option<usize>,
    pub message: String,
    pub help: Option<String>,
    /// All of it, as the command prints it.
    pub printed: String,
    #[wasm_bindgen(js_name = isError)]
    pub is_error: bool,
}

impl Finding {
    fn new(diagnostic: &Diagnostic, is_error: bool) -> Self {
        Self {
            file: diagnostic.file().to_string_lossy().into_owned(),
            line: diagnostic.line(),
            message: diagnostic.message().to_owned(),
            help: diagnostic.help().map(str::to_owned),
            printed: diagnostic.to_string(),
            is_error,
        }
    }
}

/// The result of `load`.
#[wasm_bindgen]
pub struct Loaded {
    /// Mistakes, then warnings.
    #[wasm_bindgen(getter_with_clone)]
    pub findings: Vec<Finding>,
    game: Option<Game>,
}

#[wasm_bindgen]
impl Loaded {
    /// The game, unless there were mistakes. This frees the `Loaded`.
    #[wasm_bindgen(js_name = intoGame)]
    pub fn into_game(self) -> Option<Game> {
        self.game
    }
}

/// Loads a scene file. `read` gives a file's bytes, or the reason why it cannot. Tiled maps take the defaults of
/// their classes from the file at `tiled_project`.
#[wasm_bindgen]
pub fn load(
    path: &str,
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | string")] read: Function,
    tiled_project: Option<String>,
) -> Loaded {
    let mut loader = loader(read, tiled_project);
    let scene = loader.scene(path);
    let mistakes = scene.as_ref().err().map_or(&[][..], |error| error.diagnostics());
    let findings = mistakes.iter().map(|mistake| Finding::new(mistake, true));
    let findings = findings.chain(loader.warnings().iter().map(|warning| Finding::new(warning, false))).collect();
    Loaded { findings, game: scene.ok().map(Game::new) }
}

pub(crate) fn loader(read: Function, tiled_project: Option<String>) -> Loader {
    tiled_project.into_iter().fold(Loader::new().reader(move |path| call(&read, path)), Loader::tiled_project)
}

fn call(read: &Function, path: &Path) -> io::Result<Vec<u8>> {
    let answer = read.call1(&JsValue::NULL, &path.to_string_lossy().as_ref().into());
    match answer.and_then(JsCast::dyn_into::<Uint8Array>) {
        Ok(bytes) => Ok(bytes.to_vec()),
        Err(reason) => Err(io::Error::new(io::ErrorKind::NotFound, reason.as_string().unwrap_or_default())),
    }
}
