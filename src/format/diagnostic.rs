//! Mistakes and warnings, as a user sees them.

use std::fmt;
use std::path::{Path, PathBuf};

/// One mistake or warning. `Display` shows it as rustc would, with its source underlined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(super) file: PathBuf,
    pub(super) line: Option<usize>,
    pub(super) message: String,
    pub(super) help: Option<String>,
    pub(super) shown: String,
}

impl Diagnostic {
    /// The file that it is in. A fault in a file that a scene uses is placed at the scene's key that
    /// names it, and the message names the file at fault.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Its line in that file, from 1. A binary file and a [setting](crate::Loader::set) have none.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, on one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it, on one line, such as the name that was probably meant.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

/// Why a file did not load: every mistake that was found in it.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    pub(super) diagnostics: Vec<Diagnostic>,
    /// How many more were found.
    pub(super) unlisted: usize,
}

impl LoadError {
    /// The mistakes in file order: at least one, and at most 100.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        if self.unlisted > 0 {
            write!(f, "\n\nerror: {} more not shown", self.unlisted)?;
        }
        Ok(())
    }
}

/// As `Display`, so that `unwrap` and a `main` that returns the error are readable.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
