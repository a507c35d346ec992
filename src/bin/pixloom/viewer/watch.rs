//! Tells the event loop when one of a scene's files changes.
//!
//! It watches folders rather than files, because many editors save by renaming a new file over the
//! old one, and because a file that a scene names may not exist yet.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

use crate::console;
use crate::staging::resolve_links;

pub struct FileChanged;

/// When to reload. A save is often several writes, so it waits for a pause in them, but not for ever.
#[derive(Clone, Copy)]
pub struct Debounce {
    first: Instant,
    last: Instant,
}

impl Debounce {
    const PAUSE: Duration = Duration::from_millis(80);
    const LONGEST: Duration = Duration::from_millis(500);

    /// Adds a change to those that are pending.
    pub fn after(pending: Option<Self>, now: Instant) -> Self {
        Self { first: pending.map_or(now, |pending| pending.first), last: now }
    }

    pub fn due(self) -> Instant {
        (self.last + Self::PAUSE).min(self.first + Self::LONGEST)
    }
}

pub struct Watch {
    events: EventLoopProxy<FileChanged>,
    watcher: Option<RecommendedWatcher>,
}

impl Watch {
    pub fn new(events: EventLoopProxy<FileChanged>) -> Self {
        Self { events, watcher: None }
    }

    /// Watches the files of a load that began at `since`, in place of those before.
    pub fn follow(&mut self, files: &[PathBuf], since: SystemTime) {
        if files.is_empty() {
            return;
        }
        match self.watch(files) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(error) => console::tell(format_args!("warning: cannot watch the scene's files for changes: {error}")),
        }
        let unwatched = since..=SystemTime::now();
        if files.iter().filter_map(|file| file.metadata().ok()?.modified().ok()).any(|at| unwatched.contains(&at)) {
            _ = self.events.send_event(FileChanged);
        }
    }

    fn watch(&self, files: &[PathBuf]) -> notify::Result<RecommendedWatcher> {
        // A link can be repointed, or its target edited.
        let entries: HashSet<_> =
            files.iter().flat_map(|file| [entry(file), entry(&resolve_links(file))]).flatten().collect();
        let folders: HashSet<_> = entries.iter().filter_map(|entry| entry.parent()).map(Path::to_owned).collect();
        let (events, watched) = (self.events.clone(), folders.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let ours = |path: &PathBuf| entries.contains(path) || watched.contains(path);
            // Loading reads the files, and must not set off another load.
            if event.is_ok_and(|event| event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(ours)) {
                _ = events.send_event(FileChanged);
            }
        })?;
        folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        Ok(watcher)
    }
}

/// The file or, if its folder is missing, its first missing ancestor, with the canonical folder that events use.
fn entry(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    file.ancestors().find_map(|path| {
        Some(path.parent()?.canonicalize().ok().filter(|folder| folder.is_dir())?.join(path.file_name()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_saves_do_not_put_off_a_reload() {
        let start = Instant::now();
        let due = |saves| {
            let times = (0..saves).map(|save| start + Duration::from_millis(10 * save));
            times.fold(None, |pending, now| Some(Debounce::after(pending, now))).unwrap().due() - start
        };
        assert_eq!([1, 3, 1000].map(due), [80, 100, 500].map(Duration::from_millis));
    }
}
