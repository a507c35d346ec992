//! A tileset's terrain sets.

use std::collections::HashMap;

use super::context::Context;
use super::document::Node;
use super::element::whole;
use crate::autotile::{TerrainKind, TerrainSet, Transforms, WangId};
use crate::import::fault::Fault;

/// About what a tile of a set takes, with its mirrored and turned variants.
const BYTES_PER_TILE: usize = 1024;

/// The sets, with the tileset's own numbers. One that cannot be read is left out with a warning, since no picture needs it.
pub(super) fn read(context: &mut Context, tileset: Node) -> Result<Vec<TerrainSet>, Fault> {
    let mut sets = Vec::new();
    // Before Tiled 1.5, a tileset had one set of corners, and each tile listed its own.
    let old = tileset.child("terraintypes").map(|types| (types, tileset.all("tile").count()));
    let listed = tileset.all("wangsets").flat_map(|sets| sets.all("wangset"));
    let odds = tileset.all("tile").filter(|tile| tile.string("probability").is_some());
    let odds = odds.filter_map(|tile| Some((tile.count("id").ok()??, probability(tile)))).collect();
    for (set, tiles) in old.into_iter().chain(listed.map(|set| (set, set.all("wangtile").count()))) {
        context.keep(set, tiles * BYTES_PER_TILE)?;
        match terrain_set(tileset, set, &odds) {
            Ok(set) => sets.extend(set),
            Err(fault) => context.files.warn(fault.so("that terrain set is left out")),
        }
    }
    Ok(sets)
}

/// `odds` has the probabilities that tiles state.
fn terrain_set(tileset: Node, set: Node, odds: &HashMap<u32, f64>) -> Result<Option<TerrainSet>, Fault> {
    let is_old = set.name() == "terraintypes";
    // Before Tiled 1.5, a Wang set numbered the colours of its edges apart from those of its corners.
    let lists = if is_old { &["terrain"][..] } else { &["wangcolor", "wangedgecolor", "wangcornercolor"] };
    let terrains = Vec::from_iter(lists.iter().flat_map(|list| set.all(list)));
    let edge_colors = u8::try_from(set.all("wangedgecolor").count()).unwrap_or(u8::MAX);
    if terrains.is_empty() {
        return Ok(None);
    }
    let mut tiles = Vec::new();
    for tile in if is_old { tileset.all("tile") } else { set.all("wangtile") } {
        let id = match is_old {
            true => tile.parsed("terrain", "four terrains", old_id)?,
            false => tile.parsed("wangid", "eight terrains", |text| wang_id(text, edge_colors))?,
        };
        let is_flipped = ["hflip", "vflip", "dflip"].iter().any(|key| matches!(tile.flag(key), Ok(Some(true))));
        let Some(id) = id.filter(|_| !is_flipped) else { continue };
        let number = tile.required_count(if is_old { "id" } else { "tileid" })?;
        let of_terrains = id.iter().filter_map(|terrain| terrains.get(usize::from(*terrain).checked_sub(1)?));
        let weight: f64 = of_terrains.map(|terrain| probability(*terrain)).product();
        tiles.push((number, id, weight * odds.get(&number).unwrap_or(&1.0)));
    }

    // A file from before sets had a type tells it by the points that its tiles use.
    let uses = |parity| tiles.iter().any(|(_, id, _)| id.iter().skip(parity).step_by(2).any(|terrain| *terrain != 0));
    let kinds = [("corner", TerrainKind::Corner), ("edge", TerrainKind::Edge), ("mixed", TerrainKind::Mixed)];
    let kind = set.choice("type", &kinds)?.unwrap_or_else(|| match (uses(0), uses(1)) {
        (false, _) => TerrainKind::Corner,
        (true, false) => TerrainKind::Edge,
        (true, true) => TerrainKind::Mixed,
    });
    let allows = |key| tileset.child("transformations").is_some_and(|it| matches!(it.flag(key), Ok(Some(true))));
    let transforms = Transforms {
        flip_x: allows("hflip"),
        flip_y: allows("vflip"),
        rotate: allows("rotate"),
        prefer_untransformed: allows("preferuntransformed"),
    };
    let name = |node: Node| node.string("name").unwrap_or_default().to_owned();
    let names = (name(if is_old { tileset } else { set }), terrains.into_iter().map(name).collect());
    Ok(Some(TerrainSet::new(names, kind, &tiles, transforms)))
}

fn probability(node: Node) -> f64 {
    node.number("probability").ok().flatten().unwrap_or(1.0).max(0.0)
}

/// The terrains are listed from the top edge clockwise, or are the digits of a hex number from its lowest. Those of the
/// corners count from after `edge_colors`.
fn wang_id(text: &str, edge_colors: u8) -> Option<WangId> {
    let mut id: WangId = match text.strip_prefix("0x") {
        Some(digits) => {
            u32::from_str_radix(digits, 16).map(|bits| std::array::from_fn(|at| (bits >> (4 * at) & 15) as u8)).ok()?
        }
        None => text.split(',').map(|terrain| whole(terrain.trim())).collect::<Option<Vec<u8>>>()?.try_into().ok()?,
    };
    for corner in id.iter_mut().skip(1).step_by(2).filter(|corner| **corner != 0) {
        *corner = corner.checked_add(edge_colors)?;
    }
    Some(id)
}

/// The old form has the top left, top right, bottom left and bottom right corners, from 0. None is empty, or -1.
fn old_id(text: &str) -> Option<WangId> {
    let terrain =
        |text: &str| if text.is_empty() { Some(0) } else { (whole::<i32>(text)?.checked_add(1)?).try_into().ok() };
    let corners: Vec<u8> = text.split(',').map(|text| terrain(text.trim())).collect::<Option<_>>()?;
    let [top_left, top_right, bottom_left, bottom_right] = corners.try_into().ok()?;
    Some([0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left])
}
