//! What every importer reads through.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::budget::Budget;
use super::fault::{Fault, Warnings, line_at};
use super::paths::{self, CaseSearch};
use crate::limits::FILE_BYTES;
use crate::scene::{Cel, Image, LightMap};

/// The work of parsing a byte of text, in the budget's steps.
const STEPS_PER_TEXT_BYTE: u64 = 4;

/// The work of opening a file, and what the load remembers of it, found or not.
const STEPS_PER_FILE: u64 = 4096;
const BYTES_PER_FILE: u64 = 1024;

/// Gives the bytes of a file.
pub(crate) type Reader<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a;

/// A way in which a map's file alters a picture.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Change {
    WithoutColor([u8; 3]),
    /// The map is named by its bitmap's address.
    WithLightMap(LightMap, usize),
}

/// The files of one load.
pub(crate) struct Files<'a> {
    /// `None` is the disk.
    reader: Option<&'a Reader<'a>>,
    search: CaseSearch,
    warned: HashSet<(PathBuf, String)>,
    pub(crate) budget: Budget,
    /// The Tiled project that the user has named.
    pub(crate) tiled_project: Option<PathBuf>,
    /// Every path asked for, found or not.
    pub(crate) touched: Vec<PathBuf>,
    /// The paths that the reader has yet to fetch. With any, the load's result is thrown away.
    pub(crate) pending: Vec<PathBuf>,
    pub(crate) warnings: Vec<Fault>,
    /// Decoded pictures by path.
    pub(super) pictures: HashMap<PathBuf, Result<Image, Fault>>,
    /// The same by a keyed hash of their bytes, so that links and copies share their pixels too.
    pub(super) pictures_by_content: HashMap<u64, Image>,
    /// Altered pictures, by the address of the original's bitmap, which the load keeps alive.
    pub(super) changed: HashMap<(usize, Change), Cel>,
    /// Pictures to which the scene file has given normal or emission maps, for maps that use them as tilesets.
    pub(crate) with_light_maps: HashMap<PathBuf, Cel>,
}

impl<'a> Files<'a> {
    /// Past this many, a load's warnings are dropped unread.
    const MOST_WARNINGS: usize = 1000;

    pub(crate) fn new(reader: Option<&'a Reader<'a>>, budget: u64) -> Self {
        Self {
            reader,
            search: CaseSearch::default(),
            warned: HashSet::new(),
            budget: Budget::new(budget),
            tiled_project: None,
            touched: Vec::new(),
            pending: Vec::new(),
            warnings: Vec::new(),
            pictures: HashMap::new(),
            pictures_by_content: HashMap::new(),
            changed: HashMap::new(),
            with_light_maps: HashMap::new(),
        }
    }

    /// The path that the file `referrer` means by `written`, with either kind of slash. A `..` removes the name before
    /// it, as in Tiled.
    pub(crate) fn resolve(referrer: &Path, written: &str) -> PathBuf {
        paths::join(referrer, written, |_| None)
    }

    /// As [`resolve`](Self::resolve), but on disk a `..` leads out of the folder that a link points to, as it does in a
    /// shell.
    pub(crate) fn locate(&self, referrer: &Path, written: &str) -> PathBuf {
        paths::join(referrer, written, |folder| {
            (self.reader.is_none() && folder.is_symlink()).then(|| folder.canonicalize().ok())?
        })
    }

    /// The file to open for a path that an editor wrote. If it is not on disk and one file differs from it only in
    /// letter case, that is used, with a warning.
    pub(super) fn find(&mut self, path: &Path) -> Result<PathBuf, Fault> {
        if self.reader.is_some() || path.exists() {
            return Ok(path.to_owned());
        }
        self.touched.push(path.to_owned());
        match &self.search.matches(path)[..] {
            [] => Ok(path.to_owned()),
            [only] => {
                let message = format!("it is missing, so {} is used: only their letter case differs", only.display());
                self.warn(Fault::new(path, message));
                Ok(only.clone())
            }
            several => Err(ambiguous(path, several)),
        }
    }

    /// The names in a folder, unless the files come from a reader, which cannot list them.
    pub(super) fn list(&self, folder: &Path) -> Option<Vec<OsString>> {
        self.reader.is_none().then(|| paths::list(folder))
    }

    pub(crate) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Fault> {
        self.touched.push(path.to_owned());
        let charged = self.budget.work(STEPS_PER_FILE).and_then(|()| self.budget.keep(BYTES_PER_FILE));
        charged.map_err(|message| Fault::new(path, message))?;
        let bytes = self.reader.map_or_else(|| read_from_disk(path), |reader| reader(path));
        if bytes.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            self.pending.push(path.to_owned());
        }
        let bytes = bytes.and_then(|bytes| check_size(bytes.len() as u64).map(|()| bytes)).map_err(|error| Fault {
            is_missing: error.kind() == io::ErrorKind::NotFound,
            ..Fault::new(path, format!("cannot read it: {error}"))
        })?;
        self.budget.work(bytes.len() as u64).map_err(|message| Fault::new(path, message))?;
        Ok(bytes)
    }

    /// UTF-8 text that a person typed, less any byte order mark.
    pub(crate) fn text(&mut self, path: &Path) -> Result<String, Fault> {
        strict_text(path, self.bytes(path)?)
    }

    /// Text that an editor wrote. Bytes that are not UTF-8 are replaced, with a warning, since they are mostly in names
    /// that nothing uses.
    pub(super) fn exported_text(&mut self, path: &Path, bytes: Vec<u8>) -> Result<String, Fault> {
        self.budget.work(STEPS_PER_TEXT_BYTE * bytes.len() as u64).map_err(|message| Fault::new(path, message))?;
        let Err(error) = str::from_utf8(&bytes) else { return strict_text(path, bytes) };
        let warning = Fault::new(path, "text that is not UTF-8 is read as \u{fffd}: save it with that encoding");
        self.warn(warning.at_line(line_at(&bytes, error.valid_up_to())));
        strict_text(path, String::from_utf8_lossy(&bytes).into_owned().into_bytes())
    }

    /// Each warning is given once for each file.
    pub(super) fn warn(&mut self, warning: Fault) {
        if self.warned.len() < Self::MOST_WARNINGS
            && self.warned.insert((warning.file.clone(), warning.message.clone()))
        {
            self.warnings.push(warning);
        }
    }

    pub(super) fn warn_of(&mut self, path: &Path, warnings: Warnings) {
        warnings.into_iter().for_each(|message| self.warn(Fault::new(path, message)));
    }
}

/// The fault of a missing file for which several others could stand.
pub(super) fn ambiguous(path: &Path, candidates: &[PathBuf]) -> Fault {
    let names: Vec<_> = candidates.iter().map(|path| path.display().to_string()).collect();
    Fault::new(path, format!("it is missing, and could mean any of {}", names.join(", ")))
}

fn strict_text(path: &Path, bytes: Vec<u8>) -> Result<String, Fault> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        Fault::new(path, "it is not UTF-8 text: save it with that encoding").at_line(line)
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer, and a device may never end.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" }));
    }
    check_size(metadata.len())?;
    fs::read(path)
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > FILE_BYTES {
        return Err(io::Error::other(format!("it has {bytes} bytes, and the limit is {} MiB", FILE_BYTES >> 20)));
    }
    Ok(())
}
