//! Files are written in a hidden folder beside their place and moved there once all are whole, so
//! that a failure or Ctrl-C leaves everything as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::{TempDir, TempPath};

use crate::Failure;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From here on, Ctrl-C makes [`check_interrupt`] fail rather than ending the process.
pub fn catch_interrupts() {
    // Without the handler Ctrl-C still spares the earlier file, and only leaves the hidden folder.
    _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
}

pub fn check_interrupt() -> Result<(), Failure> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        return Err(Failure::Failed("interrupted, so nothing was written".into()));
    }
    Ok(())
}

/// Dropping it removes whatever has not been put in place.
pub struct Staging(TempDir);

impl Staging {
    /// On the file system where `destination` will be, even if its folder does not exist yet.
    pub fn beside(destination: &Path) -> io::Result<Self> {
        let destination = std::path::absolute(followed(destination))?;
        let folder = destination.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&destination);
        Ok(Self(tempfile::Builder::new().prefix(".pixloom-").tempdir_in(folder)?))
    }

    fn path(&self, slot: usize) -> PathBuf {
        self.0.path().join(slot.to_string())
    }

    pub fn create(&self, slot: usize) -> io::Result<BufWriter<File>> {
        File::create(self.path(slot)).map(BufWriter::new)
    }

    /// Moves a file into place, over any earlier one, whose permissions it keeps.
    pub fn replace(&self, slot: usize, destination: &Path) -> io::Result<()> {
        if let Ok(earlier) = fs::metadata(destination) {
            fs::set_permissions(self.path(slot), earlier.permissions())?;
        }
        fs::rename(self.path(slot), followed(destination))
    }

    /// Moves a file into place, unless something is there.
    pub fn add(&self, slot: usize, destination: &Path) -> io::Result<()> {
        TempPath::try_from_path(self.path(slot))?.persist_noclobber(destination).map_err(|mut refusal| {
            refusal.path.disable_cleanup(true);
            refusal.error
        })
    }
}

/// The file that a path leads to, so that a link is written through rather than replaced.
pub fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
