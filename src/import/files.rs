//! What every importer reads through, and what it reports.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::limits::{FILE_BYTES, SCENE_PIXELS};

/// A mistake or a warning in a file that a scene uses.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) file: PathBuf,
    /// From 1.
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    /// The files that led to `file`, nearest first.
    pub(crate) chain: Vec<PathBuf>,
}

impl Fault {
    pub(crate) fn new(file: &Path, message: impl ToString) -> Self {
        Self { file: file.to_owned(), line: None, message: message.to_string(), chain: Vec::new() }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Notes that `referrer` led to this fault.
    pub(crate) fn through(mut self, referrer: &Path) -> Self {
        if self.file != referrer && self.chain.last().is_none_or(|last| last != referrer) {
            self.chain.push(referrer.to_owned());
        }
        self
    }
}

/// Gives the bytes of a file.
pub(crate) type Reader<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a;

/// The files of one load.
pub(crate) struct Files<'a> {
    /// `None` is the disk.
    reader: Option<&'a Reader<'a>>,
    /// Pixels decoded so far.
    pixels: u64,
    /// Every path asked for, found or not.
    pub(crate) touched: Vec<PathBuf>,
    pub(crate) warnings: Vec<Fault>,
}

impl<'a> Files<'a> {
    pub(crate) fn new(reader: &'a Reader<'a>) -> Self {
        Self { reader: Some(reader), ..Self::on_disk() }
    }

    pub(crate) fn on_disk() -> Self {
        Self { reader: None, pixels: 0, touched: Vec::new(), warnings: Vec::new() }
    }

    /// The path that the file `referrer` means by `written`, with either kind of slash. A `..` takes
    /// back the name before it, as in Tiled.
    pub(crate) fn resolve(referrer: &Path, written: &str) -> PathBuf {
        join(referrer, written, |_| None)
    }

    /// As [`resolve`](Self::resolve), but on disk a `..` leads out of the folder that a link points
    /// to, as it does in a shell.
    pub(crate) fn locate(&self, referrer: &Path, written: &str) -> PathBuf {
        join(referrer, written, |folder| {
            (self.reader.is_none() && folder.is_symlink()).then(|| folder.canonicalize().ok())?
        })
    }

    pub(crate) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Fault> {
        self.touched.push(path.to_owned());
        let bytes = self.reader.map_or_else(|| read_from_disk(path), |reader| reader(path));
        let bytes = bytes.and_then(|bytes| check_size(bytes.len() as u64).map(|()| bytes));
        bytes.map_err(|error| Fault::new(path, format!("cannot read it: {error}")))
    }

    /// UTF-8 text, less any byte order mark.
    pub(crate) fn text(&mut self, path: &Path) -> Result<String, Fault> {
        let text = String::from_utf8(self.bytes(path)?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.iter().filter(|byte| **byte == b'\n').count() + 1;
            Fault::new(path, "it is not UTF-8 text: save it with that encoding").at_line(line)
        })?;
        Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
    }

    /// Counts an image towards the limit for one load.
    pub(crate) fn count_pixels(&mut self, path: &Path, pixels: u64) -> Result<(), Fault> {
        if self.pixels + pixels > SCENE_PIXELS {
            return Err(Fault::new(
                path,
                format!("with it, the scene's images pass the limit of {SCENE_PIXELS} pixels"),
            ));
        }
        self.pixels += pixels;
        Ok(())
    }
}

fn join(referrer: &Path, written: &str, link_target: impl Fn(&Path) -> Option<PathBuf>) -> PathBuf {
    let mut path = PathBuf::new();
    for part in referrer.with_file_name("").join(written.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => {
                path = link_target(&path).unwrap_or(path);
                path.pop();
            }
            part => path.push(part),
        }
    }
    path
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
