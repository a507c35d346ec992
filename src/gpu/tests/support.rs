use std::path::PathBuf;

use crate::gpu::Headless;
use crate::gpu::resources::Tuning;
use crate::scene::Scene;

/// A renderer that takes this tuning's paths, whatever its device is.
pub(super) fn headless(tuning: Tuning) -> Headless {
    let mut headless = Headless::new().unwrap();
    headless.renderer.gpu.tuning = tuning;
    headless
}

pub(super) fn shipped_scenes() -> impl Iterator<Item = (PathBuf, Scene)> {
    let paths = std::fs::read_dir("scenes").unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files.map(|path| (path.clone(), Scene::load(path).unwrap()))
}
