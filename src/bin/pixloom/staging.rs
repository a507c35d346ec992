//! All-or-nothing output. Files are written in a hidden folder beside their destination and moved
//! into place together, so a failure, Ctrl-C or SIGTERM leaves everything as it was.
//!
//! A draw can take minutes and cannot be cancelled, so the signal handler does not wait for the main
//! thread. It removes the hidden folder and ends the process itself.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::{TempDir, TempPath};

use crate::console;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The hidden folders that exist. Whoever changes one holds this lock.
fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
    let folders = folders();
    for folder in &*folders {
        _ = fs::remove_dir_all(folder);
    }
    console::tell("error: interrupted");
    // `process::exit` would run the graphics driver's exit handlers while another thread is drawing.
    signal_hook::low_level::exit(1);
}

/// What to do about a file that is already at a destination.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    /// The new file takes its place and its permissions.
    Replace,
    Refuse,
}

/// A hidden folder of numbered files. Dropping it removes the folder.
pub struct Staging(TempDir);

impl Staging {
    /// On the file system where `destination` will be, even if its folder does not exist yet.
    pub fn beside(destination: &Path) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        // If this fails, Ctrl-C still ends the process, but leaves the hidden folder.
        HANDLER.call_once(|| _ = ctrlc::set_handler(on_interrupt));

        let destination = std::path::absolute(resolve_links(destination))?;
        let parent = destination.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&destination);
        let mut folders = folders();
        let folder = tempfile::Builder::new().prefix(".pixloom-").tempdir_in(parent)?;
        folders.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    fn path(&self, slot: usize) -> PathBuf {
        self.0.path().join(slot.to_string())
    }

    pub fn create(&self, slot: usize) -> io::Result<BufWriter<File>> {
        let _lock = folders();
        File::create(self.path(slot)).map(BufWriter::new)
    }

    /// Moves file n to destination n, making missing folders. If any move fails, all are undone.
    pub fn commit(&mut self, destinations: &[PathBuf], existing: Existing) -> io::Result<()> {
        let mut folders = folders();
        let mut changes = Vec::new();
        let result = destinations.iter().enumerate().try_for_each(|(slot, destination)| {
            // The last move is atomic, and nothing can fail after it.
            let back_up = slot + 1 < destinations.len();
            self.place(slot, &resolve_links(destination), existing, back_up, &mut changes)
        });
        if let Err(error) = &result
            && changes.iter().rev().filter(|change| change.undo().is_err()).count() > 0
        {
            folders.retain(|folder| folder != self.0.path());
            self.0.disable_cleanup(true);
            let folder = self.0.path().display();
            return Err(io::Error::other(format!("{error}. Files that could not be put back are in {folder}")));
        }
        result
    }

    fn place(
        &self,
        slot: usize,
        to: &Path,
        existing: Existing,
        back_up: bool,
        log: &mut Vec<Change>,
    ) -> io::Result<()> {
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let missing = to.ancestors().skip(1).take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        for folder in missing.collect::<Vec<_>>().into_iter().rev() {
            // `a/..` exists once `a` does.
            if !folder.exists() {
                fs::create_dir(folder)?;
                log.push(Change::MadeFolder(folder.to_owned()));
            }
        }
        if existing == Existing::Refuse {
            TempPath::try_from_path(self.path(slot))?.persist_noclobber(to).map_err(|mut refusal| {
                refusal.path.disable_cleanup(true);
                refusal.error
            })?;
        } else {
            if let Ok(earlier) = fs::metadata(to) {
                fs::set_permissions(self.path(slot), earlier.permissions())?;
            }
            if back_up && to.symlink_metadata().is_ok_and(|earlier| !earlier.is_dir()) {
                let backup = self.path(slot).with_extension("earlier");
                fs::rename(to, &backup)?;
                log.push(Change::BackedUp { file: to.to_owned(), backup });
            }
            fs::rename(self.path(slot), to)?;
        }
        log.push(Change::Placed(to.to_owned()));
        Ok(())
    }
}

/// One step of a commit.
enum Change {
    MadeFolder(PathBuf),
    BackedUp { file: PathBuf, backup: PathBuf },
    Placed(PathBuf),
}

impl Change {
    fn undo(&self) -> io::Result<()> {
        match self {
            Self::MadeFolder(folder) => fs::remove_dir(folder),
            Self::BackedUp { file, backup } => fs::rename(backup, file),
            Self::Placed(file) => fs::remove_file(file),
        }
    }
}

/// The file that a path leads to, so that a link is written through rather than replaced.
pub fn resolve_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_commit_that_fails_at_any_file_changes_nothing() {
        for blocked in 0..4 {
            let root = TempDir::new().unwrap();
            fs::write(root.path().join("old"), "earlier").unwrap();
            fs::create_dir_all(root.path().join("folder/inside")).unwrap();
            let mut destinations = ["old", "new", "deep/er/new"].map(|name| root.path().join(name)).to_vec();
            destinations.insert(blocked, root.path().join("folder"));

            let mut staging = Staging::beside(&root.path().join("old")).unwrap();
            (0..4).for_each(|slot| staging.create(slot).unwrap().write_all(b"later").unwrap());
            assert!(staging.commit(&destinations, Existing::Replace).is_err());
            drop(staging);

            assert_eq!(fs::read(root.path().join("old")).unwrap(), b"earlier");
            assert!(root.path().join("folder/inside").is_dir());
            assert_eq!(root.path().read_dir().unwrap().count(), 2);
        }
    }
}
