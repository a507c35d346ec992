//! One tileset: a sheet cut into tiles, or a collection of images.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2};

use super::document::Node;
use super::objects::{self, Space};
use super::{Import, images, properties};
use crate::import::Fault;
use crate::scene::{Animation, Cel, Clip, Repeat, Sizing, Tile, TileKind};

/// Tiled still shows a frame at the very instant that it ends, where a [`Clip`] shows the next.
const LAG: f64 = 1e-6;

/// Tiles by their ids within the set.
pub(super) type Tiles = BTreeMap<u32, TileKind>;

/// Reads a tileset whose objects have `alignment` unless it says otherwise.
pub(super) fn read(import: &mut Import, tileset: Node, alignment: DVec2) -> Result<Tiles, Fault> {
    let blank = TileKind { sizing: sizing(tileset, alignment)?, ..TileKind::default() };
    let mut tiles = Tiles::new();
    if let Some(image) = tileset.child("image") {
        tiles.extend((0..).zip(cut(import, tileset, image)?.into_iter().map(|cel| TileKind { cel, ..blank.clone() })));
    }

    for tile in tileset.all("tile") {
        let id = tile.required_count("id")?;
        if id >= Tile::END {
            return Err(tile.fault(format!("tile id {id} is past the limit of {}", Tile::END - 1)));
        }
        if let Some(image) = tile.child("image") {
            import.budget.tiles.spend(1, tile)?;
            let cel = images::read(import, image)?.map(|cel| sub_rectangle(tile, &cel)).transpose()?;
            tiles.insert(id, TileKind { cel, ..blank.clone() });
        }
        // Tiled keeps the data of tiles that a smaller image has lost. Only using one is a mistake.
        let Some(kind) = tiles.get_mut(&id) else { continue };
        kind.class = tile.class().unwrap_or_default().to_owned();
        kind.properties = properties::read(tile)?;
        if let Some(group) = tile.child("objectgroup") {
            kind.objects = objects::read(import, group, Space::FLAT, None)?;
        }
    }

    for tile in tileset.all("tile") {
        let id = tile.required_count("id")?;
        if let Some(frames) = tile.child("animation").filter(|_| tiles.contains_key(&id)) {
            let animation = animation(import, frames, &tiles)?;
            tiles.entry(id).and_modify(|kind| kind.animation = animation.map(Arc::new));
        }
    }
    Ok(tiles)
}

fn sizing(tileset: Node, unspecified: DVec2) -> Result<Sizing, Fault> {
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
        alignment: tileset.choice("objectalignment", &alignments)?.unwrap_or(unspecified),
        fills_cell: tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false),
        keeps_aspect: tileset
            .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?
            .unwrap_or(false),
    })
}

/// Cuts a sheet as Tiled does: by the image's real size, with a margin at the top and left only.
fn cut(import: &mut Import, tileset: Node, image: Node) -> Result<Vec<Option<Cel>>, Fault> {
    let size = super::tile_size(tileset)?;
    let margin = u64::from(tileset.count("margin")?.unwrap_or(0));
    let spacing = u64::from(tileset.count("spacing")?.unwrap_or(0));
    let sheet = images::read(import, image)?;
    let stated = UVec2::new(image.count("width")?.unwrap_or(0), image.count("height")?.unwrap_or(0));
    let pitch = size.as_u64vec2() + spacing;
    let room = sheet.as_ref().map_or(stated, |sheet| sheet.size).as_u64vec2() + spacing;
    let grid = room.saturating_sub([margin; 2].into()) / pitch;

    let Some(sheet) = sheet else {
        let count = tileset.count("tilecount")?.map_or(grid.element_product(), u64::from);
        import.budget.tiles.spend(count, tileset)?;
        return Ok(vec![None; count as usize]);
    };
    import.budget.tiles.spend(grid.element_product(), tileset)?;
    if let Some(columns) = tileset.count("columns")?.filter(|&columns| columns != 0 && u64::from(columns) != grid.x) {
        let message = format!(
            "the image now has {} columns of tiles, not {columns}, so tile ids have moved: open the map in Tiled to adjust them",
            grid.x
        );
        import.warn(image, message);
    }
    let cells = (0..grid.y).flat_map(|row| (0..grid.x).map(move |column| glam::u64vec2(column, row)));
    Ok(cells.map(|cell| sheet.part((cell * pitch + margin).as_uvec2(), size)).collect())
}

fn sub_rectangle(tile: Node, image: &Cel) -> Result<Cel, Fault> {
    let origin = UVec2::new(tile.count("x")?.unwrap_or(0), tile.count("y")?.unwrap_or(0));
    let side = |key, whole| Ok(tile.count(key)?.filter(|&side| side > 0).unwrap_or(whole));
    let size = UVec2::new(side("width", image.size.x)?, side("height", image.size.y)?);
    image.part(origin, size).ok_or_else(|| {
        let (UVec2 { x, y }, image) = (origin, image.size);
        tile.fault(format!(
            "this tile's {}x{} at ({x}, {y}) is not inside its image of {}x{}",
            size.x, size.y, image.x, image.y
        ))
    })
}

fn animation(import: &mut Import, animation: Node, tiles: &Tiles) -> Result<Option<Animation>, Fault> {
    let (mut cels, mut seconds) = (Vec::new(), Vec::new());
    let mut repeat = Repeat::Loop;
    for frame in animation.all("frame") {
        import.budget.tiles.spend(1, frame)?;
        let id = frame.required_count("tileid")?;
        let tile = tiles
            .get(&id)
            .ok_or_else(|| frame.fault(format!("this frame shows tile {id}, which the tileset lacks")))?;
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
