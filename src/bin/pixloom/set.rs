//! `pixloom set`: writes settings into a scene file, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use pixloom::Document;

use crate::args::LoadArgs;
use crate::failure::Failure;
use crate::source::Source;
use crate::staging::{Existing, Staging};

pub fn run(file: &Path, load: &LoadArgs) -> Result<(), Failure> {
    // The load comes second, so that a change on disk at any time after this read is noticed before the save.
    let before = file.is_file().then(|| fs::read_to_string(file).ok()).flatten();
    Source::file(file, load).load().scene?;
    let before = before.ok_or_else(|| Failure::cannot_write(file, "it is not a scene file in UTF-8"))?;
    let mut document = Document::new(file, &before);
    document.set(&[""; 0]).map_err(|_| Failure::cannot_write(file, "it is not a scene file"))?;
    document.set(&load.set)?;
    if document.text() == before {
        return Ok(());
    }
    save(file, Some(&before), document.text()).map_err(|error| Failure::cannot_write(file, error))
}

/// Replaces a file that still holds `before`, whole or not at all. With `None`, the file must not exist.
pub fn save(file: &Path, before: Option<&str>, after: &str) -> io::Result<()> {
    if before.is_some() && fs::metadata(file)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut staging = Staging::beside(file)?;
    let mut staged = staging.create(0)?;
    staged.write_all(after.as_bytes())?;
    staged.into_inner()?.sync_all()?;
    let Some(before) = before else { return staging.commit(&[file.to_owned()], Existing::Refuse) };
    if fs::read(file)? != before.as_bytes() {
        return Err(io::Error::other("another program changed it meanwhile"));
    }
    staging.commit(&[file.to_owned()], Existing::Replace)
}
