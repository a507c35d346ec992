//! Turns the paths that files name into paths that can be opened.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// `written`, from the folder of `referrer`. Before a `..` leaves a folder, `link_target` may replace that folder.
pub(super) fn join(referrer: &Path, written: &str, link_target: impl Fn(&Path) -> Option<PathBuf>) -> PathBuf {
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

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The names in a folder on disk, sorted. A folder that cannot be read has none.
pub(super) fn list(folder: &Path) -> Vec<OsString> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names
}

/// Finds files on disk as Windows and macOS do: whatever their letter case and however their accents are composed.
#[derive(Default)]
pub(super) struct CaseSearch {
    /// The names in each folder that has been listed, by their folded form.
    folders: FxHashMap<PathBuf, FxHashMap<String, Vec<OsString>>>,
}

impl CaseSearch {
    /// Links can make the matches double at each step of a path.
    const MOST_MATCHES: usize = 16;

    pub(super) fn matches(&mut self, path: &Path) -> Vec<PathBuf> {
        let mut matches = vec![PathBuf::new()];
        for part in path.components() {
            let longer = matches.iter().flat_map(|folder| self.children(folder, part));
            matches = longer.take(Self::MOST_MATCHES).collect();
        }
        matches.retain(|path| path.is_file());
        matches
    }

    fn children(&mut self, folder: &Path, part: Component) -> Vec<PathBuf> {
        let Component::Normal(name) = part else { return vec![folder.join(part)] };
        let names = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let mut names = FxHashMap::<_, Vec<_>>::default();
            list(folder).into_iter().for_each(|name| names.entry(fold(&name)).or_default().push(name));
            names
        });
        // A folder that may be entered but not listed can still hold the name as it is written.
        let Some(names) = names.get(&fold(name)) else { return vec![folder.join(name)] };
        names.iter().map(|name| folder.join(name)).collect()
    }
}

fn fold(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}
