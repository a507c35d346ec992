//! What every importer reads through, and what it reports.

use std::io;
use std::path::{Component, Path, PathBuf};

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

/// The files of one load.
pub(crate) struct Files<'a> {
    reader: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>,
    /// Every path asked for, found or not.
    pub(crate) touched: Vec<PathBuf>,
    pub(crate) warnings: Vec<Fault>,
}

impl<'a> Files<'a> {
    pub(crate) fn new(reader: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { reader, touched: Vec::new(), warnings: Vec::new() }
    }

    /// The path that the file `referrer` means by `written`, with either kind of slash.
    pub(crate) fn resolve(referrer: &Path, written: &str) -> PathBuf {
        let mut path = PathBuf::new();
        for part in referrer.with_file_name("").join(written.replace('\\', "/")).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                part => path.push(part),
            }
        }
        path
    }

    pub(crate) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Fault> {
        self.touched.push(path.to_owned());
        (self.reader)(path).map_err(|error| Fault::new(path, format!("cannot read it: {error}")))
    }

    /// UTF-8 text, less any byte order mark.
    pub(crate) fn text(&mut self, path: &Path) -> Result<String, Fault> {
        let text = String::from_utf8(self.bytes(path)?).map_err(|error| Fault::new(path, format!("it is not UTF-8 text: {error}")))?;
        Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
    }
}
