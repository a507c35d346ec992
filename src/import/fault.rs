//! What an importer reports.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Warnings about one file, without repeats.
pub(super) type Warnings = BTreeSet<String>;

/// A mistake or a warning in a file that a scene uses.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) file: PathBuf,
    /// From 1.
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    /// The files that led to `file`, nearest first.
    pub(crate) chain: Vec<PathBuf>,
    /// Whether the fault is that `file` does not exist.
    pub(crate) is_missing: bool,
    /// Whether `file` could not be decoded as a picture, and is neither a PNG nor an Aseprite file.
    pub(crate) is_other_format: bool,
}

impl Fault {
    pub(crate) fn new(file: &Path, message: impl ToString) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            message: message.to_string(),
            chain: Vec::new(),
            is_missing: false,
            is_other_format: false,
        }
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

    /// Adds what follows from it, for a fault that does not stop the load.
    pub(super) fn so(self, consequence: &str) -> Self {
        Self { message: format!("{}; {consequence}", self.message), ..self }
    }
}

/// As much of a value as a message can hold.
pub(super) fn excerpt(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// The line, from 1, that holds a byte.
pub(super) fn line_at(text: impl AsRef<[u8]>, byte: usize) -> usize {
    1 + text.as_ref().iter().take(byte).filter(|&&byte| byte == b'\n').count()
}
