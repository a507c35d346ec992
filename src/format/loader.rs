use std::path::{Path, PathBuf};
use std::{fmt, io};

use codespan_reporting::diagnostic::Severity;
use rustc_hash::FxHashSet;

use super::assets::{Asset, Assets};
use super::report::{Findings, Report};
use super::source::Source;
use super::{Diagnostic, LoadError, build, document, preview};
use crate::import::{Fault, Files, Reader};
use crate::scene::{Font, Image, Map, Scene};

/// Reads scenes, images, maps and fonts, from disk or through a reader of your own.
///
/// ```
/// use std::io::ErrorKind;
///
/// let mut loader = pixloom::Loader::new()
///     .reader(|path| match path.to_str() {
///         Some("level.toml") => Ok(b"[canvas]\nsize = [64, 48]".to_vec()),
///         _ => Err(ErrorKind::NotFound.into()),
///     })
///     .set("canvas.fit=integer");
/// let scene = loader.scene("level.toml")?;
/// assert_eq!((scene.canvas.size.x, scene.canvas.fit), (64, pixloom::Fit::Integer));
/// # Ok::<(), pixloom::LoadError>(())
/// ```
#[derive(Default)]
pub struct Loader {
    reader: Option<Box<Reader<'static>>>,
    settings: Vec<String>,
    warnings: Vec<Diagnostic>,
    files: Vec<PathBuf>,
}

impl Loader {
    /// A loader that reads from disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every file through `reader`: from memory, an archive or a game's own assets.
    ///
    /// It is given the path that was loaded, and those that files name, joined to the folder of the
    /// file that names them and with `.` and `..` worked out.
    #[must_use]
    pub fn reader(self, reader: impl Fn(&Path) -> io::Result<Vec<u8>> + 'static) -> Self {
        Self { reader: Some(Box::new(reader)), ..self }
    }

    /// Overrides a key of every scene that it loads, as in `canvas.fit=integer`.
    ///
    /// The value is TOML, or text without quotes. A layer, sprite, tilemap or text is chosen by name
    /// or by number from 0, as in `sprite.ana.position=[8, 16]`. A mistake is reported by the load.
    #[must_use]
    pub fn set(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// Loads a scene file, or makes a scene that shows a whole image, Aseprite file or map.
    pub fn scene(&mut self, path: impl AsRef<Path>) -> Result<Scene, LoadError> {
        let file = path.as_ref();
        self.load(|files, settings, findings| {
            let mut assets = Assets::default();
            let text = match preview::scene_text(file, files, &mut assets)? {
                Some(text) => text,
                None => files.text(file)?,
            };
            for warning in files.warnings.drain(..) {
                findings.fault(Severity::Warning, &warning);
            }
            let source = Source::new(text, settings);
            let report = Report { file, source: &source, findings };
            Ok(document::parse(report).map(|tables| build::scene(&tables, assets, files, report)))
        })
    }

    /// Loads a PNG, an `.aseprite` or `.ase` file, or an Aseprite JSON sheet.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image, LoadError> {
        self.asset(path.as_ref())
    }

    /// Loads a Tiled map, XML or JSON.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map, LoadError> {
        self.asset(path.as_ref())
    }

    /// Loads a BMFont file.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font, LoadError> {
        self.asset(path.as_ref())
    }

    /// The warnings of the last load, even one that failed: at most 100.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that the last load asked for, found or not: the ones to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    fn asset<T: Asset>(&mut self, path: &Path) -> Result<T, LoadError> {
        self.load(|files, _, _| T::import(files, path).map(Some))
    }

    /// Runs one load, which gives `None` if it stopped at mistakes that are in the findings.
    fn load<T>(
        &mut self,
        run: impl FnOnce(&mut Files<'_>, &[String], &Findings) -> Result<Option<T>, Fault>,
    ) -> Result<T, LoadError> {
        let mut files = self.reader.as_deref().map_or_else(Files::on_disk, Files::new);
        let findings = Findings::default();
        let loaded =
            run(&mut files, &self.settings, &findings).map_err(|fault| findings.fault(Severity::Error, &fault));
        for warning in &files.warnings {
            findings.fault(Severity::Warning, warning);
        }
        let mut seen = FxHashSet::default();
        self.files = files.touched.into_iter().filter(|path| seen.insert(path.clone())).collect();
        let (warnings, result) = findings.finish(loaded.ok().flatten());
        self.warnings = warnings;
        result
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("settings", &self.settings).field("files", &self.files).finish_non_exhaustive()
    }
}

impl Scene {
    /// Loads a scene file from disk, or shows a whole image, Aseprite file or map.
    ///
    /// A [`Loader`] also gives the warnings, and can read from elsewhere.
    ///
    /// ```
    /// let scene = pixloom::Scene::load("assets/starter/scene.toml")?;
    /// assert_eq!(scene.camera.follow, [scene.find("hero").unwrap()]);
    /// # Ok::<(), pixloom::LoadError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loader::new().scene(path)
    }
}
