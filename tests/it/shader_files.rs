//! Users' WGSL: what is refused, what a scene file says of it, and what is drawn.

mod keys;
mod refusals;

use std::path::Path;

use pixloom::image::{ImageFormat, RgbaImage};
use pixloom::{LoadError, Loader, Scene};

/// The scene in `text`, as a file in scenes/, and its warnings. It may name `files` or any in the repository.
pub fn load(text: &str, files: &[(&str, &[u8])]) -> (Result<Scene, LoadError>, String) {
    let own = [("scene.toml", text.as_bytes())];
    let files: Vec<_> = own.iter().chain(files).map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect();
    let mut loader = Loader::new().reader(move |path: &Path| {
        let given = files.iter().find(|(name, _)| path.ends_with(name));
        given.map_or_else(|| std::fs::read(path), |(_, bytes)| Ok(bytes.clone()))
    });
    let scene = loader.scene("scenes/scene.toml");
    (scene, loader.warnings().iter().map(|warning| format!("{warning}\n")).collect())
}

/// As [`load`], for a scene with no mistake and no warning.
#[track_caller]
pub fn clean(text: &str, files: &[(&str, &[u8])]) -> Scene {
    let (scene, warnings) = load(text, files);
    assert_eq!(warnings, "", "{text}");
    scene.unwrap()
}

/// Checks that a scene has exactly one mistake, and that its message has all of `words`.
#[track_caller]
pub fn assert_mistake(text: &str, files: &[(&str, &[u8])], words: &[&str]) {
    let error = load(text, files).0.err().unwrap_or_else(|| panic!("no mistake was found in\n{text}"));
    let shown = error.to_string();
    assert!(error.diagnostics().len() == 1 && words.iter().all(|word| shown.contains(word)), "{words:?}\n{shown}");
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}
