//! Where a scene comes from.

use std::path::{Path, PathBuf};

use pixloom::{LoadError, Loader, Scene};

use crate::args::LoadArgs;
use crate::{built_in, console};

/// A file or the built-in demo, with the keys that the command line overrides.
pub struct Source {
    file: Option<PathBuf>,
    load: LoadArgs,
}

pub struct Loaded {
    pub scene: Result<Scene, LoadError>,
    /// Every path on disk that the load asked for, found or not.
    pub files: Vec<PathBuf>,
}

impl Source {
    pub fn file(path: &Path, load: &LoadArgs) -> Self {
        Self { file: Some(path.to_owned()), load: load.clone() }
    }

    pub fn demo(load: &LoadArgs) -> Self {
        Self { file: None, load: load.clone() }
    }

    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(built_in::DEMO_SCENE))
    }

    pub fn on_disk(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn loader(&self) -> Loader {
        let loader = if self.file.is_some() { Loader::new() } else { Loader::new().reader(built_in::read_demo) };
        let loader = loader.budget(self.load.memory.saturating_mul(1 << 20));
        self.load.set.iter().fold(loader, |loader, assignment| loader.set(assignment))
    }

    /// Reads the scene afresh, and tells the user of any warnings.
    pub fn load(&self) -> Loaded {
        let mut loader = self.loader();
        let scene = loader.scene(self.path());
        loader.warnings().iter().for_each(console::tell);
        Loaded { scene, files: if self.file.is_some() { loader.files().to_vec() } else { Vec::new() } }
    }
}
