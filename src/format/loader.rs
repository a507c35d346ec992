use std::path::{Path, PathBuf};
use std::{fmt, io};

use codespan_reporting::diagnostic::Severity;
use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::DeValue;

use super::assets::{Asset, Assets};
use super::diagnostic::{Diagnostic, LoadError};
use super::report::{Findings, Report};
use super::source::Source;
use super::{build, document, preview};
use crate::import::{Fault, Files, Reader, palette};
use crate::limits::LOAD_BUDGET;
use crate::scene::{Font, Image, Map, Palette, Scene};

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
pub struct Loader {
    /// `None` is the disk.
    reader: Option<Box<SendReader>>,
    budget: u64,
    settings: Vec<String>,
    tiled_project: Option<PathBuf>,
    warnings: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    pending: Vec<PathBuf>,
}

type SendReader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send;

impl Default for Loader {
    fn default() -> Self {
        Self {
            reader: None,
            budget: LOAD_BUDGET,
            settings: Vec::new(),
            tiled_project: None,
            warnings: Vec::new(),
            files: Vec::new(),
            pending: Vec::new(),
        }
    }
}

impl Loader {
    /// A loader that reads from disk. It can move to another thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same as [`new`](Self::new).
    pub fn sendable() -> Self {
        Self::new()
    }

    /// Reads every file through `reader`: from memory, an archive or a game's own assets.
    ///
    /// It is given the path that was loaded, and those that files name, joined to the folder of the
    /// file that names them and with `.` and `..` worked out. A reader cannot list a folder, so a
    /// file in another letter case is not found, nor are the maps that a Tiled world matches by pattern.
    ///
    /// For an asynchronous source, see [`pending`](Self::pending).
    #[must_use]
    pub fn reader(self, reader: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + 'static) -> Self {
        Self { reader: Some(Box::new(reader)), ..self }
    }

    /// The same as [`reader`](Self::reader).
    #[must_use]
    pub fn sendable_reader(self, reader: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + 'static) -> Self {
        self.reader(reader)
    }

    /// Sets how many bytes one load may take for images, maps and fonts together. The default is 4 GiB.
    ///
    /// The work of unpacking them is limited in proportion, to some seconds at the default. A load that would pass
    /// either is refused before it does.
    #[must_use]
    pub fn budget(self, bytes: u64) -> Self {
        Self { budget: bytes, ..self }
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

    /// Names the Tiled project that has the defaults of the maps' classes. On disk, the nearest is found without this.
    #[must_use]
    pub fn tiled_project(self, path: impl Into<PathBuf>) -> Self {
        Self { tiled_project: Some(path.into()), ..self }
    }

    /// Loads a scene file, or makes a scene that shows a whole image, atlas or map.
    ///
    /// # Errors
    ///
    /// With every mistake in the file, in the files that it names and in the [settings](Self::set).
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
            let report = Report { file, source: &Source::new(text, settings), findings };
            Ok(document::read(report, |document| build::scene(document, &mut assets, files, report)))
        })
    }

    /// Loads the scene that the file at `file` would give if it held this text. `inspect` sees the text as TOML.
    ///
    /// What earlier loads have left in `assets` is not read again, and its warnings are not repeated.
    pub(crate) fn scene_from_text(
        &mut self,
        (file, text): (&Path, &str),
        assets: &mut Assets,
        inspect: impl FnOnce(&Spanned<DeValue<'_>>),
    ) -> Result<Scene, LoadError> {
        let scene = self.load(|files, settings, findings| {
            files.touched.append(&mut assets.files);
            let report = Report { file, source: &Source::new(text.to_owned(), settings), findings };
            Ok(document::read_whole(report, inspect).map(|document| build::scene(&document, assets, files, report)))
        });
        assets.end_load(&self.files);
        scene
    }

    /// Loads a PNG, JPEG, GIF, BMP, TGA, WebP or QOI image, an Aseprite file or sheet, or a TexturePacker or libGDX
    /// atlas.
    ///
    /// # Errors
    ///
    /// If it or one of its pages is missing, damaged or of another kind, or passes the [budget](Self::budget).
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image, LoadError> {
        self.asset(path.as_ref())
    }

    /// Loads a Tiled map or world, or an LDtk project.
    ///
    /// # Errors
    ///
    /// If it or art that it shows is missing, damaged or of another kind, or passes the [budget](Self::budget).
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map, LoadError> {
        self.asset(path.as_ref())
    }

    /// Loads a BMFont, TrueType or OpenType file.
    ///
    /// # Errors
    ///
    /// If it or one of its pages is missing, damaged or of another kind, or passes the [budget](Self::budget).
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font, LoadError> {
        self.asset(path.as_ref())
    }

    /// Loads a `.gpl`, `.hex` or JASC `.pal` file, an Aseprite file's palette, or an image's distinct colours.
    ///
    /// # Errors
    ///
    /// If it is missing or damaged, or has fewer than 2 or more than 256 colours.
    pub fn palette(&mut self, path: impl AsRef<Path>) -> Result<Palette, LoadError> {
        self.load(|files, _, _| palette::load(files, path.as_ref()).map(Some))
    }

    /// The warnings of the last load, even one that failed: at most 100.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that the last load asked for, found or not: the ones to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The files for which the [reader](Self::reader) gave [`WouldBlock`](io::ErrorKind::WouldBlock) in the last load,
    /// which therefore failed. Fetch them and load again, until there are none.
    ///
    /// A try asks for as many files as it can, so the tries follow how deeply files name each other.
    pub fn pending(&self) -> &[PathBuf] {
        &self.pending
    }

    fn asset<T: Asset>(&mut self, path: &Path) -> Result<T, LoadError> {
        self.load(|files, _, _| T::import(files, path).map(Some))
    }

    /// Runs one load, which gives `None` if it stopped at mistakes that are in the findings.
    fn load<T>(
        &mut self,
        run: impl FnOnce(&mut Files<'_>, &[String], &Findings) -> Result<Option<T>, Fault>,
    ) -> Result<T, LoadError> {
        let mut files = Files::new(self.reader.as_ref().map(|reader| reader as &Reader), self.budget);
        files.tiled_project.clone_from(&self.tiled_project);
        let findings = Findings::default();
        let loaded =
            run(&mut files, &self.settings, &findings).map_err(|fault| findings.fault(Severity::Error, &fault));
        for warning in &files.warnings {
            findings.fault(Severity::Warning, warning);
        }
        (self.files, self.pending) = (distinct(files.touched), distinct(files.pending));
        let (warnings, result) = match self.pending.first() {
            None => findings.finish(loaded.ok().flatten()),
            // What was found without those files says nothing true about them.
            Some(path) => {
                let findings = Findings::default();
                findings.fault(Severity::Error, &Fault::new(path, "it has not been fetched yet"));
                findings.finish(None)
            }
        };
        self.warnings = warnings;
        result
    }
}

fn distinct(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = FxHashSet::default();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("settings", &self.settings).field("files", &self.files).finish_non_exhaustive()
    }
}

impl Scene {
    /// Loads a scene file from disk, or shows a whole image, atlas or map.
    ///
    /// A [`Loader`] also gives the warnings, and can read from elsewhere.
    ///
    /// # Errors
    ///
    /// As [`Loader::scene`].
    ///
    /// # Examples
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
