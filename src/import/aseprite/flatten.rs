//! Merges a document's layers into one picture for each frame, as the editor shows them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{I64Vec2, UVec2, i64vec2};

use super::Warnings;
use super::animation::Animation;
use super::blend::{BlendMode, CLEAR, Pixel, scale};
use super::document::{Colors, Document, Frame, Layer, LayerCel, LayerKind, TileFormat, Tileset};
use super::pack::Packed;
use crate::limits::{IMAGE_PIXELS, LAYERED_PIXELS, has_room};

pub(super) fn animation(document: Document, warnings: &mut Warnings) -> Result<Animation, String> {
    let stacks = stacks(&document);
    let working_pixels = check_limits(&document, &stacks)?;
    let mut packed = Packed::new(&vec![document.size; document.frames.len()])?;
    if !has_room(4 * working_pixels) {
        return Err("there is not enough memory to merge its layers".into());
    }
    let flattener = Flattener { document: &document, stacks, tilesets: unpack_tilesets(&document, warnings)? };
    for (number, frame) in document.frames.iter().enumerate() {
        let canvas = flattener.frame(frame).map_err(|message| format!("frame {number}, {message}"))?;
        packed.fill(number, |at| canvas.pixels[offset(at, canvas.size)]);
    }
    let milliseconds = document.frames.iter().map(|frame| frame.milliseconds.into()).collect();
    Ok(Animation { frames: packed.into_cels(), milliseconds, tags: document.tags, slices: document.slices })
}

/// The layers that are blended onto one canvas, back to front: the frame's own under `None`, and a merged group's
/// under its index. A cel's z-index moves it that many places within its stack, so hidden layers are listed too.
type Stacks = BTreeMap<Option<usize>, Vec<usize>>;

fn stacks(document: &Document) -> Stacks {
    let mut stacks = Stacks::new();
    for (index, layer) in document.layers.iter().enumerate() {
        stacks.entry(layer.parent.filter(|_| document.merges_groups)).or_default().push(index);
    }
    stacks
}

/// Refuses a file by the sizes that it declares, before anything is unpacked. Otherwise gives the most pixels that
/// merging a frame holds at once.
fn check_limits(document: &Document, stacks: &Stacks) -> Result<u64, String> {
    let canvas = document.size.as_u64vec2().element_product();
    let groups = || stacks.keys().flatten().filter(|&&group| document.layers[group].shown);
    let nesting = |&group| std::iter::successors(Some(group), |&layer: &usize| document.layers[layer].parent).count();
    let cels =
        || document.frames.iter().flat_map(|frame| &frame.cels).filter(|(layer, _)| document.layers[**layer].shown);

    let in_groups = canvas * groups().map(nesting).max().unwrap_or(0) as u64;
    let in_tilesets =
        document.tilesets.values().flatten().map(|tileset| tileset.grid.cells()).fold(0, u64::saturating_add);
    let in_one_cel = cels().map(|(_, cel)| cel.grid.cells()).max().unwrap_or(0);
    let in_frames = canvas * document.frames.len() as u64;
    for (part, pixels) in
        [("frames", in_frames), ("nested groups", in_groups), ("tilesets", in_tilesets), ("cels", in_one_cel)]
    {
        if pixels > IMAGE_PIXELS {
            return Err(format!("its {part} unpack to {pixels} pixels, and the limit is {IMAGE_PIXELS}"));
        }
    }

    // An empty layer still takes a moment in each frame.
    let per_frame = 16 * document.layers.len() as u64 + canvas * groups().count() as u64;
    let per_cel = cels().map(|(_, cel)| cel.grid.cells() + cel.tile_format.map_or(0, |_| canvas));
    let work = per_cel.fold(per_frame.saturating_mul(document.frames.len() as u64), u64::saturating_add);
    if work > LAYERED_PIXELS {
        return Err(format!("its layers come to {work} pixels over all frames, and the limit is {LAYERED_PIXELS}"));
    }
    // A buffer that grows as it is filled may reach twice its length.
    Ok(canvas + in_groups + 2 * (in_tilesets + in_one_cel))
}

/// The tilesets of shown layers, by id, each with its pixels.
type Tilesets<'a> = BTreeMap<u32, (&'a Tileset<'a>, Cow<'a, [u8]>)>;

fn unpack_tilesets<'a>(document: &'a Document, warnings: &mut Warnings) -> Result<Tilesets<'a>, String> {
    let mut unpacked = Tilesets::new();
    for Layer { name, kind, .. } in document.layers.iter().filter(|layer| layer.shown) {
        let LayerKind::Tilemap { tileset: id } = *kind else { continue };
        match document.tilesets.get(&id) {
            None => return Err(format!("layer `{name}` uses tileset {id}, which does not exist")),
            Some(None) => _ = warnings.insert(format!("layer `{name}` is not drawn: its tiles are in another file")),
            Some(Some(_)) if unpacked.contains_key(&id) => {}
            Some(Some(tileset)) => {
                let pixels = tileset.grid.unpack(document.colors.bytes_per_pixel());
                unpacked.insert(id, (tileset, pixels.map_err(|message| format!("tileset {id}: {message}"))?));
            }
        }
    }
    Ok(unpacked)
}

struct Flattener<'a> {
    document: &'a Document<'a>,
    stacks: Stacks,
    tilesets: Tilesets<'a>,
}

impl Flattener<'_> {
    fn frame(&self, frame: &Frame) -> Result<Canvas, String> {
        let has_background = self.document.layers.iter().any(|layer| layer.is_background && layer.shown);
        let paper = match self.document.colors {
            // On a background layer, the transparent index is a colour like any other.
            Colors::Indexed { transparent } if has_background => frame.palette[usize::from(transparent)],
            _ => CLEAR,
        };
        self.stack(None, frame, paper)
    }

    fn stack(&self, group: Option<usize>, frame: &Frame, paper: Pixel) -> Result<Canvas, String> {
        let Document { size, layers, .. } = self.document;
        let members = self.stacks.get(&group).into_iter().flatten().copied();
        let mut order: Vec<(i64, usize)> = (0..).zip(members).filter(|(_, index)| layers[*index].shown).collect();
        order.sort_by_cached_key(|(place, index)| {
            let z_index = frame.cels.get(index).map_or(0, |cel| i64::from(cel.z_index));
            (!layers[*index].is_background, place + z_index, z_index)
        });

        let mut canvas = Canvas { size: *size, pixels: vec![paper; size.element_product() as usize] };
        for (_, index) in order {
            let layer = &layers[index];
            if self.stacks.contains_key(&Some(index)) {
                let merged = self.stack(Some(index), frame, CLEAR)?;
                let ink = Ink { blend: layer.blend, opacity: layer.opacity };
                canvas.draw(I64Vec2::ZERO, *size, ink, |at| merged.pixels[offset(at, *size)]);
            } else if let Some(cel) = frame.cels.get(&index) {
                self.cel(&mut canvas, frame, layer, cel)
                    .map_err(|message| format!("layer `{}`: {message}", layer.name))?;
            }
        }
        Ok(canvas)
    }

    fn cel(&self, canvas: &mut Canvas, frame: &Frame, layer: &Layer, cel: &LayerCel) -> Result<(), String> {
        let colors = self.document.colors;
        let ink = Ink { blend: layer.blend, opacity: scale(cel.opacity, layer.opacity) };
        let (corner, size) = (cel.position.as_i64vec2(), cel.grid.size);
        match (cel.tile_format, layer.kind) {
            _ if cel.grid.cells() == 0 => {}
            (None, LayerKind::Image) => {
                let pixels = cel.grid.unpack(colors.bytes_per_pixel())?;
                canvas.draw(corner, size, ink, |at| colors.pixel(&pixels, offset(at, size), &frame.palette));
            }
            (Some(format), LayerKind::Tilemap { tileset }) => {
                let Some((tileset, pixels)) = self.tilesets.get(&tileset) else { return Ok(()) };
                let tile_size = tileset.tile_size;
                for (cell, bytes) in (0..).zip(cel.grid.unpack(format.bytes)?.chunks_exact(format.bytes)) {
                    let tile = bytes.iter().rfold(0, |tile, &byte| tile << 8 | u32::from(byte));
                    let id = tile & format.id;
                    if tile == tileset.empty {
                        continue;
                    } else if id >= tileset.count {
                        return Err(format!("it uses tile {id}, and its tileset has {} tiles", tileset.count));
                    }
                    let cell = i64vec2(cell % i64::from(size.x), cell / i64::from(size.x));
                    canvas.draw(corner + cell * tile_size.as_i64vec2(), tile_size, ink, |at| {
                        let Some(at) = unflip(at, tile_size, tile, format) else { return CLEAR };
                        colors.pixel(pixels, offset(at + UVec2::Y * id * tile_size, tile_size), &frame.palette)
                    });
                }
            }
            _ => return Err("its cel is not of the layer's kind".into()),
        }
        Ok(())
    }
}

/// The pixel of a tile that its flips bring to `at`. A tile that is not square loses a part when it is transposed.
fn unflip(at: UVec2, size: UVec2, tile: u32, format: TileFormat) -> Option<UVec2> {
    let x = if tile & format.flip_x != 0 { size.x - 1 - at.x } else { at.x };
    let y = if tile & format.flip_y != 0 { size.y - 1 - at.y } else { at.y };
    let source = if tile & format.transpose != 0 { UVec2::new(y, x) } else { UVec2::new(x, y) };
    source.cmplt(size).all().then_some(source)
}

#[inline]
fn offset(at: UVec2, size: UVec2) -> usize {
    (at.y * size.x + at.x) as usize
}

#[derive(Clone, Copy)]
struct Ink {
    blend: BlendMode,
    opacity: u8,
}

struct Canvas {
    size: UVec2,
    pixels: Vec<Pixel>,
}

impl Canvas {
    /// Blends in as much of a rectangle as lies on the canvas. `source` counts from the rectangle's corner.
    fn draw(&mut self, corner: I64Vec2, size: UVec2, ink: Ink, source: impl Fn(UVec2) -> Pixel) {
        let start = corner.max(I64Vec2::ZERO);
        let end = (corner + size.as_i64vec2()).min(self.size.as_i64vec2());
        if start.cmpge(end).any() {
            return;
        }
        for y in start.y..end.y {
            for x in start.x..end.x {
                let back = &mut self.pixels[offset(UVec2::new(x as u32, y as u32), self.size)];
                let at = UVec2::new((x - corner.x) as u32, (y - corner.y) as u32);
                *back = ink.blend.apply(*back, source(at), ink.opacity);
            }
        }
    }
}
