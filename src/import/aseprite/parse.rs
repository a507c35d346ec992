//! The chunks of an Aseprite file, after `docs/ase-file-specs.md` in Aseprite's repository.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{UVec2, ivec2, uvec2};

use super::animation::{Direction, Tag};
use super::blend::{BlendMode, CLEAR};
use super::document::{Colors, Document, Frame, Grid, Layer, LayerCel, LayerKind, TileFormat, Tileset};
use super::slices::{Bounds, Slice, SliceKey};
use crate::import::fault::Warnings;
use crate::import::reader::{CutShort, Reader};
use crate::limits::GROUP_DEPTH;

const FILE_MAGIC: [u8; 2] = [0xe0, 0xa5];
const FRAME_MAGIC: u16 = 0xf1fa;

pub(super) fn document<'a>(bytes: &'a [u8], warnings: &mut Warnings) -> Result<Document<'a>, String> {
    if bytes.get(4..6) != Some(&FILE_MAGIC) {
        return Err("it is not an Aseprite file".into());
    }
    let mut file = Reader(bytes);
    let mut header = Reader(&file.take(128)?[6..]);
    let (frame_count, size, depth) = (header.u16()?, header.size()?, header.u16()?);
    let (flags, default_milliseconds) = (header.u32()?, header.u16()?);
    header.take(8)?;
    let [transparent, _, _, _, _, _, pixel_width, pixel_height] = header.array()?;

    let colors = match depth {
        32 => Colors::Rgba,
        16 => Colors::Grey,
        8 => Colors::Indexed { transparent },
        _ => return Err(format!("it has {depth} bits per pixel, and Aseprite writes 8, 16 or 32")),
    };
    if frame_count == 0 || size.min_element() == 0 {
        return Err(format!("it is empty: {frame_count} frames of {}x{}", size.x, size.y));
    }
    // Only the ratio counts, and old files leave it as zeros.
    let ratio = uvec2(pixel_width.into(), pixel_height.into());
    let divisor = (1..=ratio.min_element()).rfind(|divisor| ratio % divisor == UVec2::ZERO);
    let pixel_size = divisor.map_or(UVec2::ONE, |divisor| ratio / divisor);

    let mut parser = Parser {
        document: Document {
            size,
            pixel_size,
            colors,
            merges_groups: flags & 2 != 0,
            layers: Vec::new(),
            palette_length: 0,
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        },
        frame: Frame { milliseconds: 0, palette: Rc::new([CLEAR; 256]), cels: BTreeMap::new() },
        default_milliseconds,
        layers_have_opacity: flags & 1 != 0,
        has_new_palette: false,
        old_editor: false,
        open_groups: Vec::new(),
        warnings,
    };
    for number in 0..frame_count {
        parser.frame(&mut file).map_err(|message| format!("frame {number}: {message}"))?;
    }
    Ok(parser.document)
}

struct Parser<'a, 'w> {
    document: Document<'a>,
    /// The one being read.
    frame: Frame<'a>,
    default_milliseconds: u16,
    layers_have_opacity: bool,
    /// Old palette chunks beside a new one are only there for old readers.
    has_new_palette: bool,
    /// A file does not name the version that saved it, but only old versions write both kinds of palette chunk.
    old_editor: bool,
    /// The groups that the next layer could be in, outermost first.
    open_groups: Vec<usize>,
    warnings: &'w mut Warnings,
}

impl<'a> Parser<'a, '_> {
    fn frame(&mut self, file: &mut Reader<'a>) -> Result<(), String> {
        let mut frame = file.block()?;
        if frame.u16()? != FRAME_MAGIC {
            return Err("its header is damaged".into());
        }
        let (short_count, milliseconds, _, long_count) = (frame.u16()?, frame.u16()?, frame.u16()?, frame.u32()?);
        self.frame.milliseconds = if milliseconds > 0 { milliseconds } else { self.default_milliseconds };
        for _ in 0..if long_count > 0 { long_count } else { short_count.into() } {
            self.chunk(frame.block()?)?;
        }
        let next = Frame { milliseconds: 0, palette: self.frame.palette.clone(), cels: BTreeMap::new() };
        self.document.frames.push(std::mem::replace(&mut self.frame, next));
        Ok(())
    }

    fn chunk(&mut self, mut chunk: Reader<'a>) -> Result<(), String> {
        match chunk.u16()? {
            0x0004 | 0x0011 if self.has_new_palette => self.old_editor = true,
            0x0004 => self.old_palette(chunk, |byte| byte)?,
            0x0011 => self.old_palette(chunk, |six_bits| six_bits << 2 | six_bits >> 4)?,
            0x2004 => self.layer(chunk)?,
            0x2005 => self.cel(chunk)?,
            0x2018 => self.tags(chunk)?,
            0x2019 => self.palette(chunk)?,
            0x2022 => self.slice(chunk)?,
            0x2023 => self.tileset(chunk)?,
            // Bounds of reference cels, the colour profile, names of other files, masks, paths and user data.
            0x2006..=0x2008 | 0x2016 | 0x2017 | 0x2020 => {}
            kind => _ = self.warnings.insert(format!("chunks of the unknown type {kind:#06x} are skipped")),
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Reader, widen: fn(u8) -> u8) -> Result<(), CutShort> {
        let mut entries = Rc::make_mut(&mut self.frame.palette).iter_mut();
        for _ in 0..chunk.u16()? {
            let [skip, count] = chunk.array()?;
            entries.by_ref().take(skip.into()).for_each(drop);
            // A count of 0 means 256.
            for _ in 0..=count.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                if let Some(entry) = entries.next() {
                    *entry = [red, green, blue, 255];
                }
            }
        }
        if self.document.frames.is_empty() {
            self.document.palette_length = 256 - entries.len();
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Reader) -> Result<(), CutShort> {
        self.has_new_palette = true;
        let (length, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        if self.document.frames.is_empty() {
            self.document.palette_length = length as usize;
        }
        chunk.take(8)?;
        let palette = Rc::make_mut(&mut self.frame.palette);
        for index in first..=last.min(255) {
            let has_name = chunk.u16()? & 1 != 0;
            palette[index as usize] = chunk.array()?;
            if has_name {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut chunk: Reader<'a>) -> Result<(), String> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;

        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        let (_unused_size, blend, [opacity, _, _, _]) = (chunk.size()?, chunk.u16()?, chunk.array()?);
        let name = chunk.string()?;
        if depth > GROUP_DEPTH {
            return Err(format!("layer `{name}` is {depth} groups deep, and the limit is {GROUP_DEPTH}"));
        }
        let layers = &mut self.document.layers;
        self.open_groups.truncate(depth);
        let parent = self.open_groups.last().copied();
        let mut shown = flags & (VISIBLE | REFERENCE) == VISIBLE && parent.is_none_or(|group| layers[group].shown);

        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            _ => {
                self.warnings.insert(format!("layer `{name}` is of the unknown type {kind}, and is not drawn"));
                shown = false;
                LayerKind::Image
            }
        };
        if kind == LayerKind::Group {
            self.open_groups.push(layers.len());
        }
        let blend = BlendMode::numbered(blend, self.old_editor).unwrap_or_else(|| {
            self.warnings.insert(format!("layer `{name}` has the unknown blend mode {blend}, and is drawn as normal"));
            BlendMode::Normal
        });
        let is_background = flags & BACKGROUND != 0;
        let blend = if is_background { BlendMode::Normal } else { blend };
        let opacity = if self.layers_have_opacity && !is_background { opacity } else { 255 };
        layers.push(Layer { name, kind, parent, shown, is_background, blend, opacity });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Reader<'a>) -> Result<(), String> {
        let layer = usize::from(chunk.u16()?);
        let position = ivec2(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        if layer >= self.document.layers.len() {
            self.warnings.insert(format!("cels on layer {layer}, which does not exist, are not drawn"));
            return Ok(());
        }
        let (grid, tile_format) = match kind {
            0 | 2 => (Grid { size: chunk.size()?, data: chunk.0, compressed: kind == 2 }, None),
            1 => {
                let number = usize::from(chunk.u16()?);
                let linked = self.document.frames.get(number).and_then(|frame| frame.cels.get(&layer));
                let Some(linked) = linked else {
                    self.warnings.insert(format!("a cel that links to frame {number}, which has none, is not drawn"));
                    return Ok(());
                };
                (linked.grid, linked.tile_format)
            }
            3 => {
                let (size, bits) = (chunk.size()?, chunk.u16()?);
                if !matches!(bits, 8 | 16 | 32) {
                    return Err(format!("a tilemap has {bits} bits per tile, and may have 8, 16 or 32"));
                }
                let (id, flip_x, flip_y, transpose) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?);
                chunk.take(10)?;
                let format = TileFormat { bytes: usize::from(bits / 8), id, flip_x, flip_y, transpose };
                (Grid { size, data: chunk.0, compressed: true }, Some(format))
            }
            _ => {
                self.warnings.insert(format!("cels of the unknown type {kind} are not drawn"));
                return Ok(());
            }
        };
        self.frame.cels.insert(layer, LayerCel { position, opacity, z_index, grid, tile_format });
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Reader<'a>) -> Result<(), CutShort> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        const ZERO_IS_EMPTY: u32 = 4;

        let (id, flags, count, tile_size) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.size()?);
        chunk.take(16)?;
        chunk.string()?;
        if flags & LINKED != 0 {
            chunk.take(8)?;
        }
        let mut tileset = None;
        if flags & EMBEDDED != 0 {
            let length = chunk.u32()? as usize;
            let size = uvec2(tile_size.x, tile_size.y.saturating_mul(count));
            let grid = Grid { size, data: chunk.take(length)?, compressed: true };
            tileset =
                Some(Tileset { tile_size, count, empty: if flags & ZERO_IS_EMPTY != 0 { 0 } else { u32::MAX }, grid });
        }
        self.document.tilesets.insert(id, tileset);
        Ok(())
    }

    fn tags(&mut self, mut chunk: Reader) -> Result<(), CutShort> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (from, to, direction, repeat) = (chunk.u16()?.into(), chunk.u16()?.into(), chunk.u8()?, chunk.u16()?);
            chunk.take(10)?;
            let name = chunk.string()?.into_owned();
            let direction = match direction {
                0 => Direction::Forward,
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Unknown,
            };
            self.document.tags.push(Tag { name, from, to, direction, repeat });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Reader) -> Result<(), CutShort> {
        fn bounds(chunk: &mut Reader) -> Result<Bounds, CutShort> {
            Ok(Bounds { origin: chunk.point()?, size: uvec2(chunk.u32()?, chunk.u32()?) })
        }

        let (count, flags, _) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let mut slice = Slice { name: chunk.string()?.into_owned(), keys: Vec::new() };
        for _ in 0..count {
            slice.keys.push(SliceKey {
                frame: chunk.u32()?,
                bounds: bounds(&mut chunk)?,
                center: (flags & 1 != 0).then(|| bounds(&mut chunk)).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            });
        }
        self.document.slices.push(slice);
        Ok(())
    }
}
