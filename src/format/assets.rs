//! The files that a scene names, each read once.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::report::{Message, Report};
use super::source::Span;
use super::syntax::BACKSLASH;
use crate::import::{Fault, Files, load};
use crate::scene::{Font, Id, Image, Item, Map, Scene};

/// Something that a file holds.
pub(super) trait Asset: Item {
    fn import(files: &mut Files<'_>, path: &Path) -> Result<Self, Fault>;

    /// About how many bytes a clone takes, if that can be much.
    fn clone_bytes(&self) -> u64 {
        0
    }
}

impl Asset for Image {
    fn import(files: &mut Files<'_>, path: &Path) -> Result<Self, Fault> {
        load::image(files, path)
    }

    fn clone_bytes(&self) -> u64 {
        self.clips.keys().map(|name| 128 + name.len() as u64).sum()
    }
}

impl Asset for Map {
    fn import(files: &mut Files<'_>, path: &Path) -> Result<Self, Fault> {
        load::map(files, path)
    }

    fn clone_bytes(&self) -> u64 {
        Map::clone_bytes(self)
    }
}

impl Asset for Font {
    fn import(files: &mut Files<'_>, path: &Path) -> Result<Self, Fault> {
        load::font(files, path)
    }
}

/// The assets of one kind, by path. A file that failed is remembered too, and reported once.
pub(super) struct AssetCache<T> {
    /// The originals, of which the scene gets clones.
    read: FxHashMap<PathBuf, Option<T>>,
    added: FxHashMap<PathBuf, Option<Id<T>>>,
    /// `added` by the text of the key, since locating a path may ask the disk about links.
    spellings: FxHashMap<String, Option<Id<T>>>,
}

impl<T> Default for AssetCache<T> {
    fn default() -> Self {
        Self { read: FxHashMap::default(), added: FxHashMap::default(), spellings: FxHashMap::default() }
    }
}

impl<T: Asset + Clone> AssetCache<T> {
    fn end_load(&mut self) {
        self.read.retain(|_, asset| asset.is_some());
        self.added.clear();
        self.spellings.clear();
    }

    /// Supplies what is at a path, so that it is not read.
    pub(super) fn stock(&mut self, path: PathBuf, asset: T) {
        self.read.insert(path, Some(asset));
    }

    /// A copy of what a key names.
    pub(super) fn copy(
        &mut self,
        (written, span): (&String, Span),
        files: &mut Files<'_>,
        report: Report<'_>,
    ) -> Option<T> {
        let path = files.locate(report.file, written);
        let slot = self.read.entry(path).or_insert_with_key(|path| import(path, written, span, files, report));
        if let Err(cause) = files.budget.keep(slot.as_ref()?.clone_bytes()) {
            report.error(span, || format!("cannot copy `{written}`: {cause}"));
            *slot = None;
        }
        slot.clone()
    }

    /// What a key names, in the scene. All who name one file share it.
    pub(super) fn share(
        &mut self,
        key: (&String, Span),
        scene: &mut Scene,
        files: &mut Files<'_>,
        report: Report<'_>,
    ) -> Option<Id<T>> {
        if let Some(id) = self.spellings.get(key.0) {
            return *id;
        }
        let path = files.locate(report.file, key.0);
        let known = self.added.get(&path).copied();
        let id = known.unwrap_or_else(|| self.copy(key, files, report).map(|asset| scene.add(asset)));
        self.added.insert(path, id);
        self.spellings.insert(key.0.clone(), id);
        id
    }
}

fn import<T: Asset>(path: &Path, written: &str, span: Span, files: &mut Files<'_>, report: Report<'_>) -> Option<T> {
    if written.trim().is_empty() {
        report.error(span, || "expected a file's path, found empty text");
        return None;
    }
    let result = T::import(files, path);
    for warning in files.warnings.drain(..) {
        report.warning(span, || Message::of_fault(&warning));
    }
    let report_fault = |fault| {
        let message = Message::of_fault(&fault);
        report.error(span, || if written.contains(char::is_control) { message.help(BACKSLASH) } else { message });
    };
    result.map_err(report_fault).ok()
}

/// What one load has read. The editor keeps it for the next, so that an edit decodes no file.
#[derive(Default)]
pub(crate) struct Assets {
    /// The files that earlier loads asked for.
    pub(super) files: Vec<PathBuf>,
    /// Each image with light maps, and those maps, as the scene file named them when `maps` was filled.
    light_maps: Vec<[Option<String>; 3]>,
    pub(super) images: AssetCache<Image>,
    pub(super) maps: AssetCache<Map>,
    pub(super) fonts: AssetCache<Font>,
    levels: FxHashMap<(Id<Map>, String), Id<Map>>,
}

impl Assets {
    /// Forgets all that belongs to one scene.
    pub(super) fn end_load(&mut self, files: &[PathBuf]) {
        self.images.end_load();
        self.maps.end_load();
        self.fonts.end_load();
        self.levels.clear();
        self.files = files.to_vec();
    }

    /// A map's tilesets take their light maps from the scene file, so the maps are read again if those change.
    pub(super) fn set_light_maps(&mut self, light_maps: Vec<[Option<String>; 3]>) {
        if light_maps != self.light_maps {
            (self.maps, self.light_maps) = (AssetCache::default(), light_maps);
        }
    }

    /// The level of `world` that a key names, in the scene. If there is none, that is a mistake.
    pub(super) fn level(
        &mut self,
        world: Id<Map>,
        (name, span): (&String, Span),
        scene: &mut Scene,
        report: Report<'_>,
    ) -> Option<Id<Map>> {
        let key = (world, name.clone());
        if let Some(id) = self.levels.get(&key) {
            return Some(*id);
        }
        let Some(level) = scene[world].level(name) else {
            report.error(span, || {
                let message = Message::new(format!("the map has no level named `{name}`"));
                if scene[world].levels.is_empty() {
                    return message.help("only an LDtk project or a Tiled world has levels");
                }
                message.suggest(name, scene[world].levels().map(|(name, _)| name))
            });
            return None;
        };
        Some(*self.levels.entry(key).or_insert(scene.add(level)))
    }
}
