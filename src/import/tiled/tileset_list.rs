//! Reads the tilesets that a map and its templates name into a [`Catalog`].

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec2;

use super::catalog::{Catalog, Entry};
use super::context::Context;
use super::document::{Document, Node};
use super::templates;
use super::tileset::{self, Tiles};
use crate::import::budget::out_of_memory;
use crate::import::fault::Fault;
use crate::scene::{Tile, TileKind};

/// The catalogs that a world's maps share: by each `firstgid` with its file, and by whether objects are centred.
pub(super) type Catalogs = HashMap<(Vec<(u32, PathBuf)>, bool), Catalog>;

/// Reads the tilesets that the map lists, and then any that only its templates name.
pub(super) fn read(
    context: &mut Context,
    shared: &mut Catalogs,
    map: Node,
    alignment: DVec2,
) -> Result<Catalog, Fault> {
    let listed = map.all("tileset").map(|tileset| Ok((tileset.required_count("firstgid")?, tileset)));
    let mut listed: Vec<_> = listed.collect::<Result<_, Fault>>()?;
    listed.sort_by_key(|(first, _)| *first);
    let sources: Option<Vec<_>> =
        listed.iter().map(|(first, tileset)| Some((*first, tileset.path("source")?))).collect();
    let key = sources.map(|sources| (sources, alignment.x > 0.0));

    let mut reader = Reader { context, catalog: Catalog::default(), alignment };
    if let Some(known) = key.as_ref().and_then(|key| shared.get(key)) {
        reader.catalog = known.clone();
    } else {
        for (place, &(first, tileset)) in listed.iter().enumerate() {
            if !(1..Tile::END).contains(&first) {
                return Err(tileset.fault(format!("`firstgid` is {first}, and must be from 1 to {}", Tile::END - 1)));
            }
            reader.add(tileset, first..listed.get(place + 1).map_or(Tile::END, |(next, _)| Tile::END.min(*next)))?;
        }
        shared.extend(key.map(|key| (key, reader.catalog.clone())));
    }
    reader.add_from_templates(map)?;
    Ok(reader.catalog)
}

struct Reader<'a, 'f, 'r> {
    context: &'a mut Context<'f, 'r>,
    catalog: Catalog,
    alignment: DVec2,
}

impl Reader<'_, '_, '_> {
    fn add(&mut self, tileset: Node, ids: Range<u32>) -> Result<(), Fault> {
        let Self { context, catalog, alignment } = self;
        let tiles = match tileset.path("source") {
            Some(path) => {
                let document = Document::read(context.files, &path, "tileset", tileset);
                catalog.files.insert(path, catalog.entries.len());
                match document {
                    Err(fault) if fault.is_missing => {
                        Tiles { unreadable: vec![(0..Tile::END, fault)], ..Tiles::default() }
                    }
                    document => tileset::read(context, document?.root(), *alignment)?,
                }
            }
            None => tileset::read(context, tileset, *alignment)?,
        };
        let global = |id: u32| ids.end.min(ids.start + id);
        catalog
            .unreadable
            .extend(tiles.unreadable.into_iter().map(|(own, fault)| (global(own.start)..global(own.end), fault)));

        if Arc::strong_count(&catalog.tileset) > 1 {
            context.keep(tileset, catalog.tileset.iter().map(|(_, kind)| kind.clone_bytes()).sum())?;
        }
        let all = Arc::make_mut(&mut catalog.tileset);
        let bytes = (tiles.kinds.len() * size_of::<TileKind>()) as u64;
        all.try_reserve(tiles.kinds.len()).map_err(|_| tileset.fault(out_of_memory(bytes)))?;
        for (id, mut kind) in tiles.kinds.into_iter().take_while(|(id, _)| global(*id) < ids.end) {
            kind.side.iter_mut().for_each(|side| *side = Tile::new(global(side.index())));
            all.push(global(id), kind);
        }
        for mut set in tiles.terrain_sets {
            set.first = ids.start;
            all.terrain_sets.push(set);
        }
        let label = tileset.string("source").or(tileset.string("name")).unwrap_or_default().to_owned();
        catalog.entries.push(Entry { ids, label });
        Ok(())
    }

    fn add_from_templates(&mut self, node: Node) -> Result<(), Fault> {
        /// The gap before each keeps an id that is past the last listed tileset stale.
        const GAP: u32 = 1 << 20;
        for object in node.all("object") {
            for template in templates::of(self.context, object)? {
                let Some(tileset) = template.root().child("tileset") else { continue };
                let path = tileset.path("source").ok_or_else(|| tileset.lacks("source"))?;
                let Catalog { tileset: all, entries, files, unreadable } = &mut self.catalog;
                if !files.contains_key(&path) {
                    let end = all.end().max(entries.last().map_or(1, |last| last.ids.start + 1));
                    let first = end.next_multiple_of(GAP).min(Tile::END);
                    // A missing tileset has claimed every later id.
                    unreadable.last_mut().into_iter().for_each(|(ids, _)| ids.end = ids.end.min(first));
                    self.add(tileset, first..Tile::END)?;
                }
            }
        }
        let mut layers = node.children().filter(|child| matches!(child.name(), "group" | "objectgroup"));
        layers.try_for_each(|layer| self.add_from_templates(layer))
    }
}
