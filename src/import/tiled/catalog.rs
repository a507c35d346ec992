//! All of a map's tilesets as one, numbered by global id.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec2;

use super::document::{Document, Node};
use super::{Import, templates, tileset};
use crate::import::Fault;
use crate::scene::{Tile, Tileset};

/// Where one tileset is in the numbering.
struct Entry {
    first: u32,
    /// How many of its ids have a number. It has more where the next set starts before its end.
    room: u32,
    label: String,
}

#[derive(Default)]
pub(super) struct Catalog {
    pub(super) tileset: Arc<Tileset>,
    /// By rising `first`.
    entries: Vec<Entry>,
    /// The entries of external tilesets.
    files: HashMap<PathBuf, usize>,
}

impl Catalog {
    /// Reads the tilesets that the map lists, and then any that only its templates name.
    pub(super) fn read(import: &mut Import, map: Node, alignment: DVec2) -> Result<Self, Fault> {
        let listed = map.all("tileset").map(|tileset| Ok((tileset.required_count("firstgid")?, tileset)));
        let mut listed: Vec<_> = listed.collect::<Result<_, Fault>>()?;
        listed.sort_by_key(|(first, _)| *first);
        let mut catalog = Self::default();
        for (place, &(first, tileset)) in listed.iter().enumerate() {
            if !(1..Tile::END).contains(&first) {
                return Err(tileset.fault(format!("`firstgid` is {first}, and must be from 1 to {}", Tile::END - 1)));
            }
            let end = listed.get(place + 1).map_or(Tile::END, |(next, _)| Tile::END.min(*next));
            catalog.add(import, tileset, first, end, alignment)?;
        }
        catalog.add_from_templates(import, map, alignment)?;
        Ok(catalog)
    }

    /// The tile that a gid means in a template, which numbers its one tileset in its own way.
    pub(super) fn adopt(&self, tile: Tile, template: &Document) -> Option<Tile> {
        let tileset = template.root().child("tileset")?;
        let entry = &self.entries[*self.files.get(&tileset.path("source")?)?];
        let id = tile.index().checked_sub(tileset.count("firstgid").ok()?.unwrap_or(1))?;
        (id < entry.room).then(|| tile.with_index(entry.first + id))
    }

    /// Why a tile has no kind.
    pub(super) fn why_not(&self, tile: Tile) -> String {
        let gid = tile.index();
        match self.entries.iter().rfind(|entry| entry.first <= gid) {
            Some(Entry { first, label, .. }) => {
                format!(
                    "tile id {gid} is past its tileset: `{label}` starts at {first} and has no tile {}",
                    gid - first
                )
            }
            None => format!("tile id {gid} belongs to no tileset"),
        }
    }

    fn add(&mut self, import: &mut Import, tileset: Node, first: u32, end: u32, alignment: DVec2) -> Result<(), Fault> {
        let tiles = match tileset.path("source") {
            Some(path) => {
                let document = Document::read(import.files, &path, "tileset", Some(tileset))?;
                if self.files.insert(path, self.entries.len()).is_some() {
                    import.budget.copies.spend(document.text.len() as u64, tileset)?;
                }
                tileset::read(import, document.root(), alignment)?
            }
            None => tileset::read(import, tileset, alignment)?,
        };
        let label = tileset.string("source").or(tileset.string("name")).unwrap_or_default().to_owned();
        let room = end.saturating_sub(first);
        self.entries.push(Entry { first, room, label });
        let all = Arc::make_mut(&mut self.tileset);
        for (id, kind) in tiles.into_iter().take_while(|(id, _)| *id < room) {
            all.push(first + id, kind);
        }
        Ok(())
    }

    fn add_from_templates(&mut self, import: &mut Import, node: Node, alignment: DVec2) -> Result<(), Fault> {
        for object in node.all("object") {
            for template in templates::of(import, object)? {
                let Some(tileset) = template.root().child("tileset") else { continue };
                let path = tileset.path("source").ok_or_else(|| tileset.lacks("source"))?;
                if !self.files.contains_key(&path) {
                    let first = self.tileset.end().max(self.entries.last().map_or(1, |last| last.first));
                    // The gap keeps an id that is past the last listed tileset a mistake.
                    self.add(import, tileset, first.next_multiple_of(1 << 20), Tile::END, alignment)?;
                }
            }
        }
        let mut layers = node.children().filter(|child| matches!(child.name(), "group" | "objectgroup"));
        layers.try_for_each(|layer| self.add_from_templates(import, layer, alignment))
    }
}
