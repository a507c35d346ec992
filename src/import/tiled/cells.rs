//! The cells of a tile layer, in every encoding and compression.

use std::collections::BTreeMap;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;

use super::catalog::{Catalog, Lookup};
use super::context::Context;
use super::document::Node;
use crate::import::budget::area;
use crate::import::fault::{Fault, excerpt};
use crate::scene::{Tile, TileGrid};

/// The work of unpacking a cell and storing it, in the budget's steps.
const STEPS_PER_CELL: u64 = 16;
/// How many of a layer's stale tile ids are named.
const MOST_STALE_IDS: usize = 100;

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
#[derive(Clone, Copy)]
struct Block<'a> {
    /// The element that has its position and size.
    place: Node<'a>,
    content: Node<'a>,
    size: UVec2,
}

impl Block<'_> {
    /// A grid allocates whole chunks, so a thin strip costs more than its area.
    fn chunks(&self) -> u64 {
        area(self.size.map(|side| side.div_ceil(TileGrid::CHUNK_SIDE)))
    }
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

/// Charges the work of every layer in a group to the budget, so that a map is refused before any is unpacked.
pub(super) fn charge(context: &mut Context, group: Node, map_size: UVec2) -> Result<(), Fault> {
    for (layer, data) in group.all("layer").filter_map(|layer| Some((layer, layer.child("data")?))) {
        for block in blocks(layer, data, map_size)? {
            let block = block?;
            let steps = block.chunks().saturating_mul(STEPS_PER_CELL * u64::from(TileGrid::CHUNK_SIDE.pow(2)));
            context.files.budget.work(steps).map_err(|message| block.place.fault(message))?;
        }
    }
    group.all("group").try_for_each(|inner| charge(context, inner, map_size))
}

/// Fills a grid from a layer that has been charged. A cell whose id no tileset has keeps it, and draws nothing.
pub(super) fn read(
    context: &mut Context,
    layer: Node,
    is_shown: bool,
    map_size: UVec2,
    catalog: &Catalog,
    grid: &mut TileGrid,
) -> Result<(), Fault> {
    let Some(data) = layer.child("data") else { return Ok(()) };
    let name = excerpt(layer.string("name").unwrap_or_default());
    // The first cell that has each id, and how many do.
    let mut stale = BTreeMap::<u32, (IVec2, u64)>::new();
    let compressions = [("gzip", Compression::Gzip), ("zlib", Compression::Zlib), ("zstd", Compression::Zstd)];
    let encodings = [("csv", Encoding::Csv), ("base64", Encoding::Base64(data.choice("compression", &compressions)?))];
    let encoding = data.choice("encoding", &encodings)?.unwrap_or(Encoding::Listed);
    for block in blocks(layer, data, map_size)? {
        let block @ Block { place, content, size } = block?;
        let first = IVec2::new(place.integer("x")?.unwrap_or(0), place.integer("y")?.unwrap_or(0));
        if first.checked_add_unsigned(size).is_none() {
            return Err(place.fault(format!("this {} reaches past cell {}", place.name(), i32::MAX)));
        }

        let in_layer = |message| content.fault(format!("layer `{name}`: {message}"));
        let mut gids = context.files.budget.scratch(area(size)).map_err(in_layer)?;
        context.files.budget.keep(block.chunks() * TileGrid::CHUNK_BYTES).map_err(in_layer)?;
        decode(content, encoding, size, &mut gids).map_err(in_layer)?;
        let rows = gids.chunks(size.x.max(1) as usize).zip(first.y..);
        let cells = rows.flat_map(|(row, y)| row.iter().zip(first.x..).map(move |(&gid, x)| (IVec2::new(x, y), gid)));
        let mut unreadable = None;
        grid.fill(cells.filter_map(|(cell, gid)| Some((cell, Tile::from_gid(gid)?))).inspect(|&(cell, tile)| {
            match catalog.look_up(tile) {
                Lookup::Unreadable(_, fault) => unreadable = unreadable.or(Some(fault)),
                Lookup::Stale if stale.len() < MOST_STALE_IDS => stale.entry(tile.index()).or_insert((cell, 0)).1 += 1,
                Lookup::Stale | Lookup::Found(_) => {}
            }
        }));
        if let Some(fault) = unreadable.filter(|_| is_shown) {
            return Err(fault.clone());
        }
    }
    for (gid, (IVec2 { x, y }, count)) in stale {
        let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        let cause = catalog.why_not(gid);
        context.warn(layer, format!("layer `{name}`: in cell ({x}, {y}){others}, {cause}, so nothing is drawn there"));
    }
    Ok(())
}

/// Fills `gids`, which has a place for each cell.
fn decode(content: Node, encoding: Encoding, size: UVec2, gids: &mut [u32]) -> Result<(), String> {
    let (text, expected) = (content.element.text.trim(), gids.len());
    let found = match encoding {
        _ if text.is_empty() => {
            gids.iter_mut().zip(&content.element.gids).for_each(|(gid, listed)| *gid = *listed);
            content.element.gids.len()
        }
        Encoding::Listed => return Err("its data is text, but it names no `encoding`".into()),
        Encoding::Csv => {
            let mut fields = text.split_terminator(',').map(str::trim_ascii);
            let mut found = 0;
            for (gid, field) in gids.iter_mut().zip(&mut fields) {
                // Some exporters write a flipped tile's id as a signed number.
                let parsed = field.parse().or_else(|_| field.parse().map(i32::cast_unsigned));
                *gid = parsed.map_err(|_| format!("`{}` is not a tile id", excerpt(field)))?;
                found += 1;
            }
            found + fields.count()
        }
        Encoding::Base64(compression) => {
            let bytes = unpack(&base64(text)?, compression, bytemuck::cast_slice_mut(gids))
                .map_err(|error| format!("its compressed data is damaged: {error}"))?;
            if bytes % 4 != 0 {
                return Err("its data ends in the middle of a cell".into());
            }
            gids.iter_mut().for_each(|gid| *gid = u32::from_le(*gid));
            bytes / 4
        }
    };
    let UVec2 { x, y } = size;
    match found {
        found if found < expected => Err(format!("its data has {found} cells, and {x}x{y} needs {expected}")),
        found if found > expected => Err(format!("its data has more than the {expected} cells of {x}x{y}")),
        _ => Ok(()),
    }
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    let digits: String = text.split_ascii_whitespace().collect();
    STANDARD_PAD_INDIFFERENT.decode(digits).map_err(|error| format!("its data is not base64: {error}"))
}

/// Fills `target`, and gives the number of bytes that the data has, counting at most four past its end.
fn unpack(packed: &[u8], compression: Option<Compression>, mut target: &mut [u8]) -> io::Result<usize> {
    let mut reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(packed)),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(packed)),
        Some(Compression::Zstd) => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
    };
    let filled = io::copy(&mut reader.by_ref().take(target.len() as u64), &mut target)?;
    Ok((filled + io::copy(&mut reader.take(4), &mut io::sink())?) as usize)
}
