//! A project's worlds and levels.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2, uvec2};
use rustc_hash::FxHashMap;

use super::background;
use super::entities::Entities;
use super::layers::{LayerReader, value_kinds};
use super::schema::{Level, Project, World};
use super::tilesets::Tilesets;
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::{json, world};
use crate::projection::Rect;
use crate::scene::{self, Color, Map, MapLayer};

/// About what a byte of a level's JSON takes once it is parsed and made into objects.
const KEPT_PER_BYTE: u64 = 4;

/// The first world, with the levels of every world. If there are several worlds, each is listed as a level too.
pub(in crate::import) fn load(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Map, Fault> {
    let fault = |message| Fault::new(path, message);
    let Project { defs, default_grid_size, bg_color, world_layout, levels, mut worlds } =
        parse(files, path, bytes, "an LDtk project")?;
    if !levels.is_empty() {
        worlds.insert(0, World { identifier: "World".into(), world_layout, levels });
    }
    worlds.retain(|world| !world.levels.is_empty());
    if worlds.is_empty() {
        return Err(fault("it has no levels".into()));
    }
    for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
        read_external(files, path, level).map_err(|fault| fault.through(path))?;
    }

    let levels = || worlds.iter().flat_map(|world| &world.levels);
    let mut reader = LayerReader {
        tilesets: Tilesets::read(files, path, &defs.tilesets)?,
        entities: Entities::new(path, &defs.entities, levels()),
        defs: defs.layers.iter().map(|def| (def.uid, (def, Arc::new(value_kinds(def))))).collect(),
        rules: FxHashMap::default(),
        project: path,
        files,
    };
    let own_layers: Vec<_> =
        levels().enumerate().map(|level| read_layers(&mut reader, level)).collect::<Result<_, _>>()?;
    let LayerReader { tilesets: Tilesets { all: tileset, sheets }, entities, files, .. } = reader;
    for unreadable in defs.tilesets.iter().filter_map(|def| sheets.get(&def.uid)?.fault.clone()) {
        files.warn(unreadable.so("no visible layer uses it"));
    }

    let cell_size = UVec2::splat(default_grid_size.0.max(1));
    let mut maps = Vec::new();
    for (level, own) in levels().zip(own_layers) {
        let color = level.bg_color.parse().or(bg_color.parse()).unwrap_or(Color::TRANSPARENT);
        let mut layers = background::layers(files, path, level, color);
        layers.extend(own);
        files.budget.keep(4096).map_err(fault)?;
        let pixels = uvec2(level.px_wid.0, level.px_hei.0);
        maps.push(Arc::new(Map {
            layers,
            properties: entities.properties(files, &level.field_instances),
            background: Some(color),
            size: pixels.map(|side| side.div_ceil(cell_size.x)),
            cell_size,
            frame: Some(Rect::new(DVec2::ZERO, pixels.as_dvec2())),
            tileset: tileset.clone(),
            ..Map::default()
        }));
    }

    // Across levels, layers are drawn by kind, so that no level's background covers art that parallax slides over it.
    let ranks: FxHashMap<_, _> = defs.layers.iter().rev().map(|def| def.identifier.as_str()).zip(1..).collect();
    let rank =
        |layer: &MapLayer| ranks.get(&*layer.name).copied().unwrap_or(usize::from(layer.name != background::NAME));
    let (mut maps, mut names) = (maps.into_iter(), HashSet::new());
    let (mut all_levels, mut joined) = (Vec::new(), Vec::new());
    for world in &worlds {
        let place = |((level, position), map): ((&Level, DVec2), _)| {
            let is_new = names.insert(level.identifier.clone());
            let name =
                if is_new { level.identifier.clone() } else { format!("{}/{}", world.identifier, level.identifier) };
            world::level(name, position, map)
        };
        let levels: Vec<scene::Level> = world.levels.iter().zip(positions(world)).zip(&mut maps).map(place).collect();
        all_levels.extend(levels.iter().cloned());
        let order = |level: usize, layer: &MapLayer| (world.levels[level].world_depth.0, rank(layer));
        let map = world::join(levels, &mut files.budget, order).map_err(fault)?;
        joined.push(Map { background: bg_color.parse().ok(), ..map });
    }
    if joined.len() == 1 {
        return Ok(joined.remove(0));
    }
    files.budget.keep(joined[0].clone_bytes()).map_err(fault)?;
    let first = joined[0].clone();
    let whole = |(world, map): (&World, Map)| world::level(world.identifier.clone(), DVec2::ZERO, Arc::new(map));
    all_levels.extend(worlds.iter().zip(joined).map(whole));
    Ok(Map { levels: all_levels.into(), ..first })
}

fn parse<T: serde::de::DeserializeOwned>(
    files: &mut Files,
    path: &Path,
    bytes: Vec<u8>,
    what: &str,
) -> Result<T, Fault> {
    let text = files.exported_text(path, bytes)?;
    files.budget.keep(KEPT_PER_BYTE * text.len() as u64).map_err(|message| Fault::new(path, message))?;
    json::parse(files, path, &text, what)
}

/// Gives a level the layers and fields that are in its own file. One whose file is missing stays empty.
fn read_external(files: &mut Files, project: &Path, level: &mut Level) -> Result<(), Fault> {
    let (None, Some(written)) = (&level.layer_instances, &level.external_rel_path) else { return Ok(()) };
    let path = files.find(&Files::resolve(project, written))?;
    match files.bytes(&path) {
        Err(fault) if fault.is_missing => files.warn(fault.through(project).so("that level is empty")),
        bytes => {
            let Level { layer_instances, field_instances, .. } = parse(files, &path, bytes?, "an LDtk level")?;
            (level.layer_instances, level.field_instances) = (layer_instances, field_instances);
        }
    }
    Ok(())
}

/// Back to front.
fn read_layers(reader: &mut LayerReader, level: (usize, &Level)) -> Result<Vec<MapLayer>, Fault> {
    level.1.layer_instances.iter().flatten().rev().map(|layer| reader.read(level, layer)).collect()
}

/// Where each level's corner is. A linear layout stores -1 for all, and its levels then follow each other with no gap.
fn positions(world: &World) -> impl Iterator<Item = DVec2> {
    let stored = |level: &Level| dvec2(level.world_x.0.into(), level.world_y.0.into());
    let is_unplaced = world.levels.iter().all(|level| stored(level) == stored(&world.levels[0]));
    let along = match world.world_layout.as_str() {
        "LinearHorizontal" | "" if is_unplaced => Some(DVec2::X),
        "LinearVertical" if is_unplaced => Some(DVec2::Y),
        _ => None,
    };
    world.levels.iter().scan(DVec2::ZERO, move |next, level| {
        let Some(along) = along else { return Some(stored(level)) };
        let after = *next + along * dvec2(level.px_wid.0.into(), level.px_hei.0.into());
        Some(std::mem::replace(next, after))
    })
}
