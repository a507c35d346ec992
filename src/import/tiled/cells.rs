//! The cells of a tile layer, in every encoding and compression.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;

use super::Import;
use super::catalog::Catalog;
use super::document::{Node, excerpt};
use crate::import::Fault;
use crate::limits::has_room;
use crate::scene::{Tile, TileGrid};

/// Its four bytes are held unpacked in a growing buffer, as a number, and in the grid.
const BYTES_TO_READ_A_CELL: u64 = 16;

#[derive(Clone, Copy)]
enum Encoding {
    Listed,
    Csv,
    Base64(Option<Compression>),
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zlib,
    Zstd,
}

/// The cells of a whole layer, or of one of its chunks.
struct Block<'a> {
    /// What says where it is.
    place: Node<'a>,
    content: Node<'a>,
    size: UVec2,
}

/// A block is of `map_size` unless it says otherwise.
fn blocks<'a>(
    layer: Node<'a>,
    data: Node<'a>,
    map_size: UVec2,
) -> Result<impl Iterator<Item = Result<Block<'a>, Fault>>, Fault> {
    let is_infinite = layer.document.root().flag("infinite")? == Some(true);
    let is_blank = data.element.gids.is_empty() && data.element.text.trim().is_empty();
    let whole = (!is_blank || !(is_infinite || data.child("chunk").is_some())).then_some((layer, data));
    Ok(whole.into_iter().chain(data.all("chunk").map(|chunk| (chunk, chunk))).map(move |(place, content)| {
        let size =
            UVec2::new(place.count("width")?.unwrap_or(map_size.x), place.count("height")?.unwrap_or(map_size.y));
        Ok(Block { place, content, size })
    }))
}

/// Charges every layer in a group to the budget, so that a map is refused before any is unpacked.
pub(super) fn charge(import: &mut Import, group: Node, map_size: UVec2) -> Result<(), Fault> {
    for (layer, data) in group.all("layer").filter_map(|layer| Some((layer, layer.child("data")?))) {
        for block in blocks(layer, data, map_size)? {
            let Block { place, size, .. } = block?;
            // A grid allocates squares of cells, so a thin strip costs more than its area.
            let [columns, rows] = size.to_array().map(|side| u64::from(side).next_multiple_of(16));
            import.budget.cells.spend(columns.saturating_mul(rows), place)?;
        }
    }
    group.all("group").try_for_each(|inner| charge(import, inner, map_size))
}

/// Fills a grid from a layer that has been charged.
pub(super) fn read(layer: Node, map_size: UVec2, catalog: &Catalog, grid: &mut TileGrid) -> Result<(), Fault> {
    let data = layer.child("data").ok_or_else(|| layer.lacks("data"))?;
    let compressions = [("gzip", Compression::Gzip), ("zlib", Compression::Zlib), ("zstd", Compression::Zstd)];
    let encodings = [("csv", Encoding::Csv), ("base64", Encoding::Base64(data.choice("compression", &compressions)?))];
    let encoding = data.choice("encoding", &encodings)?.unwrap_or(Encoding::Listed);
    for block in blocks(layer, data, map_size)? {
        let Block { place, content, size } = block?;
        let first = IVec2::new(place.integer("x")?.unwrap_or(0), place.integer("y")?.unwrap_or(0));
        if first.checked_add_unsigned(size).is_none() {
            return Err(place.fault(format!("this {} reaches past cell {}", place.name(), i32::MAX)));
        }

        let in_layer =
            |message| content.fault(format!("layer `{}`: {message}", layer.string("name").unwrap_or_default()));
        if !has_room(BYTES_TO_READ_A_CELL * size.as_u64vec2().element_product()) {
            return Err(in_layer(format!("there is not enough memory for its {}x{} cells", size.x, size.y)));
        }
        let gids = decode(content, encoding, size).map_err(in_layer)?;
        let rows = gids.chunks(size.x.max(1) as usize).zip(first.y..);
        let cells = rows.flat_map(|(row, y)| row.iter().zip(first.x..).map(move |(&gid, x)| (IVec2::new(x, y), gid)));
        let mut stray = None;
        grid.fill(cells.filter_map(|(cell, gid)| Some((cell, Tile::from_gid(gid)?))).take_while(|&(cell, tile)| {
            stray = catalog.tileset.kind(tile).is_none().then_some((cell, tile));
            stray.is_none()
        }));
        if let Some((IVec2 { x, y }, tile)) = stray {
            return Err(in_layer(format!("in cell ({x}, {y}), {}", catalog.why_not(tile))));
        }
    }
    Ok(())
}

fn decode<'a>(content: Node<'a>, encoding: Encoding, size: UVec2) -> Result<Cow<'a, [u32]>, String> {
    let (text, expected) = (&content.element.text, size.element_product() as usize);
    // One cell more than is due is enough to tell that there are too many.
    let gids = match encoding {
        _ if text.trim().is_empty() => Cow::Borrowed(&content.element.gids[..]),
        Encoding::Listed => return Err("its data is text, but it names no `encoding`".into()),
        Encoding::Csv => {
            let fields = text.trim().split_terminator(',').map(str::trim_ascii).take(expected + 1);
            let gid = |field: &str| field.parse().map_err(|_| format!("`{}` is not a tile id", excerpt(field)));
            Cow::Owned(fields.map(gid).collect::<Result<_, _>>()?)
        }
        Encoding::Base64(compression) => {
            let bytes = unpack(&base64(text)?, compression, 4 * (expected as u64 + 1))
                .map_err(|error| format!("its compressed data is damaged: {error}"))?;
            let (cells, []) = bytes.as_chunks() else { return Err("its data ends in the middle of a cell".into()) };
            cells.iter().copied().map(u32::from_le_bytes).collect()
        }
    };
    let UVec2 { x, y } = size;
    match gids.len() {
        found if found < expected => Err(format!("its data has {found} cells, and {x}x{y} needs {expected}")),
        found if found > expected => Err(format!("its data has more than the {expected} cells of {x}x{y}")),
        _ => Ok(gids),
    }
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    let digits: String = text.split_ascii_whitespace().collect();
    STANDARD_PAD_INDIFFERENT.decode(digits).map_err(|error| format!("its data is not base64: {error}"))
}

fn unpack(packed: &[u8], compression: Option<Compression>, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(packed)),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(packed)),
        Some(Compression::Zstd) => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
