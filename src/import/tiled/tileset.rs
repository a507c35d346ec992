//! One tileset: a sheet cut into tiles, or a collection of images.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2};

use super::context::Context;
use super::document::Node;
use super::layout::Space;
use super::{images, objects, properties, terrains};
use crate::autotile::TerrainSet;
use crate::import::fault::Fault;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Animation, Cel, Clip, Extent, Repeat, Sizing, Tile, TileKind};

/// Tiled still shows a frame at the very instant that it ends, where a [`Clip`] shows the next.
const LAG: f64 = 1e-6;

/// The work of making a tile's kind, in the budget's steps.
const STEPS_PER_TILE: u64 = 256;

/// Tiles by their ids within the set.
#[derive(Default)]
pub(super) struct Tiles {
    pub(super) kinds: BTreeMap<u32, TileKind>,
    /// Those whose image could not be read, by rising id.
    pub(super) unreadable: Vec<(Range<u32>, Fault)>,
    pub(super) terrain_sets: Vec<TerrainSet>,
}

/// Reads a tileset whose objects have `alignment` unless it says otherwise.
pub(super) fn read(context: &mut Context, tileset: Node, alignment: DVec2) -> Result<Tiles, Fault> {
    let blank = TileKind { sizing: sizing(context, tileset, alignment)?, ..TileKind::default() };
    let (mut kinds, mut unreadable) = (BTreeMap::new(), BTreeMap::new());
    if let Some(image) = tileset.child("image") {
        let sheet = images::read(context, tileset);
        let cels = cut(context, tileset, image, sheet.as_ref().ok().and_then(Option::as_ref))?;
        kinds = (0..).zip(cels.into_iter().map(|cel| TileKind { cel, ..blank.clone() })).collect();
        // Without its image, a sheet's number of tiles is not known.
        unreadable.extend(sheet.err().map(|fault| (0, (0..Tile::END, fault))));
    }

    for tile in tileset.all("tile") {
        let id = tile.required_count("id")?;
        if id >= Tile::END {
            return Err(tile.fault(format!("tile id {id} is past the limit of {}", Tile::END - 1)));
        }
        if tile.child("image").is_some() {
            let image = images::read(context, tile).unwrap_or_else(|fault| {
                unreadable.entry(id).or_insert((id..id + 1, fault));
                None
            });
            let cel = image.map(|image| sub_rectangle(context, tile, &image)).transpose()?.flatten();
            kinds.insert(id, TileKind { cel, ..blank.clone() });
        }
        // Tiled keeps the data of tiles that a smaller image has lost.
        let Some(kind) = kinds.get_mut(&id) else { continue };
        kind.class = tile.class().unwrap_or_default().to_owned();
        kind.properties = properties::with_defaults(context, tile, &kind.class, "tile")?;
        let number = |name: &str| properties::number(kind.properties.get(name)?).filter(|number| *number >= 0.0);
        (kind.height, kind.side) = (number("height"), Vec::from_iter(number("side").map(|id| Tile::new(id as u32))));
        context.keep(tile, kind.clone_bytes())?;
        if let Some(group) = tile.child("objectgroup") {
            kind.objects = objects::read(context, group, collision_space(tileset, kind.size())?, None)?;
        }
    }

    for tile in tileset.all("tile") {
        let id = tile.required_count("id")?;
        if let Some(frames) = tile.child("animation").filter(|_| kinds.contains_key(&id)) {
            let animation = animation(context, frames, &kinds)?;
            kinds.entry(id).and_modify(|kind| kind.animation = animation.map(Arc::new));
        }
    }
    Ok(Tiles { kinds, unreadable: unreadable.into_values().collect(), terrain_sets: terrains::read(context, tileset)? })
}

/// In a tileset with an isometric grid, Tiled's collision editor shows a tile on one cell of an isometric map.
fn collision_space(tileset: Node, art: DVec2) -> Result<Space, Fault> {
    let Some(grid) = tileset.child("grid").filter(|grid| grid.string("orientation") == Some("isometric")) else {
        return Ok(Space::FLAT);
    };
    let cell = grid.vector(["width", "height"], 1.0)?.max(DVec2::ONE);
    Ok(Space::isometric(cell, dvec2(cell.x / 2.0, art.y - cell.y)))
}

fn sizing(context: &mut Context, tileset: Node, unspecified: DVec2) -> Result<Sizing, Fault> {
    let alignments = [
        ("unspecified", unspecified),
        ("topleft", dvec2(0.0, 0.0)),
        ("top", dvec2(0.5, 0.0)),
        ("topright", dvec2(1.0, 0.0)),
        ("left", dvec2(0.0, 0.5)),
        ("center", dvec2(0.5, 0.5)),
        ("right", dvec2(1.0, 0.5)),
        ("bottomleft", dvec2(0.0, 1.0)),
        ("bottom", dvec2(0.5, 1.0)),
        ("bottomright", dvec2(1.0, 1.0)),
    ];
    Ok(Sizing {
        offset: tileset.child("tileoffset").map_or(Ok(DVec2::ZERO), |offset| offset.vector(["x", "y"], 0.0))?.trunc(),
        alignment: context.or_absent(tileset.choice("objectalignment", &alignments)).unwrap_or(unspecified),
        extent: context
            .or_absent(tileset.choice("tilerendersize", &[("tile", Extent::Art), ("grid", Extent::Cell)]))
            .unwrap_or_default(),
        keeps_aspect: context
            .or_absent(tileset.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)]))
            .unwrap_or(false),
    })
}

/// Cuts a sheet as Tiled does: by the image's real size, with a margin at the top and left only.
fn cut(context: &mut Context, tileset: Node, image: Node, sheet: Option<&Cel>) -> Result<Vec<Option<Cel>>, Fault> {
    let size = tileset.tile_size()?;
    let margin = u64::from(tileset.count("margin")?.unwrap_or(0));
    let spacing = u64::from(tileset.count("spacing")?.unwrap_or(0));
    // Tiled works these out from the image, whatever is written.
    let hint = |node: Node, key| node.count(key).ok().flatten();
    let stated = UVec2::new(hint(image, "width").unwrap_or(0), hint(image, "height").unwrap_or(0));
    let pitch = size.as_u64vec2() + spacing;
    let room = sheet.map_or(stated, |sheet| sheet.size).as_u64vec2() + spacing;
    let grid = room.saturating_sub([margin; 2].into()) / pitch;

    let count = hint(tileset, "tilecount").filter(|_| sheet.is_none()).map_or(grid.element_product(), u64::from);
    if count > IMAGE_FRAMES {
        return Err(tileset.fault(format!("it has {count} tiles, and the limit is {IMAGE_FRAMES}")));
    }
    let (budget, bytes) = (&mut context.files.budget, count * size_of::<TileKind>() as u64);
    let charged = budget.work(count * STEPS_PER_TILE).and_then(|()| budget.keep(bytes));
    charged.and_then(|()| budget.lend(3 * bytes)).map_err(|message| tileset.fault(message))?;
    let Some(sheet) = sheet else { return Ok(vec![None; count as usize]) };
    if let Some(columns) = hint(tileset, "columns").filter(|&columns| columns != 0 && u64::from(columns) != grid.x) {
        let message = format!(
            "the image now has {} columns of tiles, not {columns}, so tile ids have moved: open the map in Tiled to adjust them",
            grid.x
        );
        context.warn(image, message);
    }
    let cells = (0..grid.y).flat_map(|row| (0..grid.x).map(move |column| glam::u64vec2(column, row)));
    Ok(cells.map(|cell| sheet.part((cell * pitch + margin).as_uvec2(), size)).collect())
}

/// The part of its image that a tile of a collection shows. `None`, with a warning, if that is not inside it.
fn sub_rectangle(context: &mut Context, tile: Node, image: &Cel) -> Result<Option<Cel>, Fault> {
    let origin = UVec2::new(tile.count("x")?.unwrap_or(0), tile.count("y")?.unwrap_or(0));
    let side = |key, whole| Ok::<_, Fault>(tile.count(key)?.filter(|&side| side > 0).unwrap_or(whole));
    let size = UVec2::new(side("width", image.size.x)?, side("height", image.size.y)?);
    let part = image.part(origin, size);
    if part.is_none() {
        let (UVec2 { x, y }, image) = (origin, image.size);
        let place = format!("{}x{} at ({x}, {y}) is not inside its image of {}x{}", size.x, size.y, image.x, image.y);
        context.warn(tile, format!("this tile's {place}, so it is not drawn"));
    }
    Ok(part)
}

fn animation(
    context: &mut Context,
    animation: Node,
    tiles: &BTreeMap<u32, TileKind>,
) -> Result<Option<Animation>, Fault> {
    let (mut cels, mut seconds) = (Vec::new(), Vec::new());
    let mut repeat = Repeat::Loop;
    for frame in animation.all("frame") {
        context.keep(frame, 64)?;
        let id = frame.required_count("tileid")?;
        let Some(tile) = tiles.get(&id) else {
            context.warn(frame, format!("an animation skips tile {id}, which the tileset lacks"));
            continue;
        };
        let milliseconds = frame.required_count("duration")?;
        cels.push(tile.cel.clone());
        seconds.push(f64::from(milliseconds) / 1000.0);
        // In Tiled, an animation stops at a frame of no duration.
        if milliseconds == 0 {
            repeat = Repeat::Once;
            break;
        }
    }
    Ok((!cels.is_empty()).then(|| Animation { clip: Clip::timed((0..).zip(seconds), repeat), cels, lag: LAG }))
}
