//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use pixloom::{LoadError, RenderError};

use crate::console;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Options that conflict, or that are past a limit.
    #[error("error: {0}")]
    WrongCall(String),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("error: {0}")]
    Render(#[from] RenderError),
    #[error("error: cannot write to standard output: {0}")]
    Stdout(std::io::Error),
    #[error("error: {0}")]
    Failed(String),
    /// The user has already been told.
    #[error("")]
    Reported,
}

impl Failure {
    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn report(&self) -> ExitCode {
        if !matches!(self, Self::Reported) {
            console::tell(self);
        }
        ExitCode::from(if matches!(self, Self::WrongCall(_)) { 2 } else { 1 })
    }
}
