//! All of a map's tilesets as one, numbered by global id.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::document::Document;
use crate::import::fault::Fault;
use crate::scene::{Tile, TileKind, Tileset};

/// Where one tileset is in the numbering.
#[derive(Clone)]
pub(super) struct Entry {
    /// The global ids that it may use: from its `firstgid` to the next set's.
    pub(super) ids: Range<u32>,
    pub(super) label: String,
}

#[derive(Clone, Default)]
pub(super) struct Catalog {
    pub(super) tileset: Arc<Tileset>,
    /// By rising id.
    pub(super) entries: Vec<Entry>,
    /// The entries of external tilesets.
    pub(super) files: HashMap<PathBuf, usize>,
    /// Tiles whose tileset or image could not be read, by rising id. That is a mistake only if one is shown.
    pub(super) unreadable: Vec<(Range<u32>, Fault)>,
}

/// What a global id means.
pub(super) enum Lookup<'a> {
    Found(&'a TileKind),
    /// Its kind is known if only its image is at fault.
    Unreadable(Option<&'a TileKind>, &'a Fault),
    /// No tileset has it.
    Stale,
}

impl Catalog {
    #[inline]
    pub(super) fn look_up(&self, tile: Tile) -> Lookup<'_> {
        let kind = self.tileset.kind(tile);
        if let Some(kind) = kind.filter(|kind| kind.cel.is_some()) {
            return Lookup::Found(kind);
        }
        let place = self.unreadable.partition_point(|(ids, _)| ids.end <= tile.index());
        match self.unreadable.get(place).filter(|(ids, _)| ids.contains(&tile.index())) {
            Some((_, fault)) => Lookup::Unreadable(kind, fault),
            None => kind.map_or(Lookup::Stale, Lookup::Found),
        }
    }

    /// The tile that a gid means in a template, which numbers its one tileset in its own way.
    pub(super) fn adopt(&self, tile: Tile, template: &Document) -> Option<Tile> {
        let tileset = template.root().child("tileset")?;
        let ids = &self.entries[*self.files.get(&tileset.path("source")?)?].ids;
        let id = tile.index().checked_sub(tileset.count("firstgid").ok()?.unwrap_or(1))?;
        ids.contains(&(ids.start + id)).then(|| tile.with_index(ids.start + id))
    }

    /// Why an id is stale.
    pub(super) fn why_not(&self, gid: u32) -> String {
        match self.entries[..self.entries.partition_point(|entry| entry.ids.start <= gid)].last() {
            Some(Entry { ids: Range { start, .. }, label }) => {
                format!(
                    "tile id {gid} is past its tileset: `{label}` starts at {start} and has no tile {}",
                    gid - start
                )
            }
            None => format!("tile id {gid} belongs to no tileset"),
        }
    }
}
