//! Merges a document's layers into one picture for each frame, as the editor shows them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::{I64Vec2, IVec2, UVec2, i64vec2};

use super::animation::Animation;
use super::blend::{BlendMode, CLEAR, Pixel, scale};
use super::document::{Colors, Document, Frame, Layer, LayerCel, LayerKind, TileFormat, Tileset};
use super::slices;
use crate::import::budget::{Budget, area};
use crate::import::fault::Warnings;
use crate::import::pack::Packed;
use crate::limits::IMAGE_PIXELS;
use crate::scene::{Cel, Guides, Pivot};

pub(super) fn animation(document: Document, budget: &mut Budget, warnings: &mut Warnings) -> Result<Animation, String> {
    let frames = frames(&document, budget, warnings)?;
    let milliseconds = document.frames.iter().map(|frame| frame.milliseconds.into()).collect();
    let guides = slices::guides(document.slices, 0..document.frames.len() as u32, document.size, warnings);
    let guides = guides.into_iter().map(|guides| stretched(guides, document.pixel_size)).collect();
    Ok(Animation { frames, milliseconds, tags: document.tags, guides })
}

/// The picture of each frame.
pub(super) fn frames(document: &Document, budget: &mut Budget, warnings: &mut Warnings) -> Result<Vec<Cel>, String> {
    let (stacks, originals) = (stacks(document), originals(document));
    check_sizes(document, &stacks)?;
    let distinct = document.frames.iter().enumerate().filter(|(number, _)| originals[*number] == *number);
    for (_, frame) in distinct {
        budget.work(steps(document, &stacks, frame))?;
    }
    let mut packed = Packed::new(&vec![document.size * document.pixel_size; document.frames.len()], budget)?;
    let tilesets = unpack_tilesets(document, budget, warnings)?;
    let mut flattener = Flattener { document, stacks, tilesets, budget, warnings };
    for (number, frame) in document.frames.iter().enumerate() {
        if originals[number] == number {
            let canvas = flattener.frame(frame).map_err(|message| format!("frame {number}, {message}"))?;
            packed.fill(number, |at| canvas.pixels[offset(at / document.pixel_size, canvas.size)]);
        } else {
            packed.copy(originals[number], number);
        }
    }
    Ok(packed.into_cels())
}

fn stretched(Guides { pivot, slices }: Guides, by: UVec2) -> Guides {
    Guides {
        pivot: pivot.map(|pivot| Pivot::Pixels(pivot.of(IVec2::ZERO).saturating_mul(by.as_ivec2()))),
        slices: slices.map(|[left, top, right, bottom]| [left * by.x, top * by.y, right * by.x, bottom * by.y]),
    }
}

/// For each frame, the first one that shows the same linked cels in the same way, and so has the same picture.
fn originals(document: &Document) -> Vec<usize> {
    let mut seen = HashMap::new();
    let original = |(number, frame): (usize, &Frame)| {
        let cel = |(layer, cel): (&usize, &LayerCel)| {
            (*layer, cel.position, cel.opacity, cel.z_index, cel.grid.data.as_ptr())
        };
        let cels: Vec<_> = frame.cels.iter().map(cel).collect();
        *seen.entry((Rc::as_ptr(&frame.palette), cels)).or_insert(number)
    };
    document.frames.iter().enumerate().map(original).collect()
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

/// Refuses a file by the sizes that it declares, before anything is unpacked.
fn check_sizes(document: &Document, stacks: &Stacks) -> Result<(), String> {
    let canvas = area(document.size);
    let groups = stacks.keys().flatten().filter(|&&group| document.layers[group].shown);
    let nesting = |&group| std::iter::successors(Some(group), |&layer: &usize| document.layers[layer].parent).count();
    let cels = document.frames.iter().flat_map(|frame| &frame.cels).filter(|(layer, _)| document.layers[**layer].shown);
    let tilesets = document.tilesets.values().flatten().map(|tileset| tileset.grid.cells());
    let parts = [
        ("frames", canvas * document.frames.len() as u64),
        ("nested groups", canvas * groups.map(nesting).max().unwrap_or(0) as u64),
        ("tilesets", tilesets.fold(0, u64::saturating_add)),
        ("cels", cels.map(|(_, cel)| cel.grid.cells()).max().unwrap_or(0)),
    ];
    match parts.into_iter().find(|(_, pixels)| *pixels > IMAGE_PIXELS) {
        Some((part, pixels)) => Err(format!("its {part} unpack to {pixels} pixels, and the limit is {IMAGE_PIXELS}")),
        None => Ok(()),
    }
}

/// The work of merging a frame, in the budget's steps.
fn steps(document: &Document, stacks: &Stacks, frame: &Frame) -> u64 {
    // Every layer is sorted, even an empty one.
    const PER_LAYER: u64 = 32;
    let canvas = area(document.size);
    let of_layer = |(index, layer): (usize, &Layer)| {
        let (unpacked, blended) = match frame.cels.get(&index) {
            _ if !layer.shown => (0, 0),
            _ if stacks.contains_key(&Some(index)) => (canvas, canvas),
            Some(cel) if cel.tile_format.is_some() => (4 * cel.grid.cells(), canvas),
            Some(cel) => (cel.grid.cells(), area(cel.grid.size.min(document.size))),
            None => (0, 0),
        };
        let per_pixel = match layer.blend {
            BlendMode::Normal => 2,
            BlendMode::PerChannel(_) => 12,
            BlendMode::WholeColor(_) => 24,
        };
        PER_LAYER + unpacked + per_pixel * blended
    };
    document.layers.iter().enumerate().map(of_layer).sum()
}

/// The tilesets of shown layers, by id, each with its pixels.
type Tilesets<'a> = BTreeMap<u32, (&'a Tileset<'a>, Cow<'a, [u8]>)>;

fn unpack_tilesets<'a>(
    document: &'a Document,
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<Tilesets<'a>, String> {
    let mut unpacked = Tilesets::new();
    for Layer { name, kind, .. } in document.layers.iter().filter(|layer| layer.shown) {
        let LayerKind::Tilemap { tileset: id } = *kind else { continue };
        match document.tilesets.get(&id) {
            None => _ = warnings.insert(format!("layer `{name}` is not drawn: its tileset {id} does not exist")),
            Some(None) => _ = warnings.insert(format!("layer `{name}` is not drawn: its tiles are in another file")),
            Some(Some(_)) if unpacked.contains_key(&id) => {}
            Some(Some(tileset)) => {
                budget.work(tileset.grid.cells())?;
                let pixels = tileset.grid.unpack(document.colors.bytes_per_pixel(), budget);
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
    budget: &'a Budget,
    warnings: &'a mut Warnings,
}

impl Flattener<'_> {
    fn frame(&mut self, frame: &Frame) -> Result<Canvas, String> {
        let has_background = self.document.layers.iter().any(|layer| layer.is_background && layer.shown);
        let backdrop = match self.document.colors {
            // On a background layer, the transparent index is a colour like any other.
            Colors::Indexed { transparent } if has_background => frame.palette[usize::from(transparent)],
            _ => CLEAR,
        };
        self.stack(None, frame, backdrop)
    }

    fn stack(&mut self, group: Option<usize>, frame: &Frame, backdrop: Pixel) -> Result<Canvas, String> {
        let Document { size, layers, .. } = self.document;
        let members = self.stacks.get(&group).into_iter().flatten().copied();
        let mut order: Vec<(i64, usize)> = (0..).zip(members).filter(|(_, index)| layers[*index].shown).collect();
        order.sort_by_cached_key(|(place, index)| {
            let z_index = frame.cels.get(index).map_or(0, |cel| i64::from(cel.z_index));
            (!layers[*index].is_background, place + z_index, z_index)
        });

        let mut canvas = Canvas { size: *size, pixels: self.budget.scratch(area(*size))? };
        if backdrop != CLEAR {
            canvas.pixels.fill(backdrop);
        }
        for (_, index) in order {
            let layer = &layers[index];
            if self.stacks.contains_key(&Some(index)) {
                let merged = self.stack(Some(index), frame, CLEAR)?;
                let blending = Blending { mode: layer.blend, opacity: layer.opacity };
                canvas.draw(I64Vec2::ZERO, *size, blending, |at| merged.pixels[offset(at, *size)]);
            } else if let Some(cel) = frame.cels.get(&index) {
                self.cel(&mut canvas, frame, layer, cel)
                    .map_err(|message| format!("layer `{}`: {message}", layer.name))?;
            }
        }
        Ok(canvas)
    }

    fn cel(&mut self, canvas: &mut Canvas, frame: &Frame, layer: &Layer, cel: &LayerCel) -> Result<(), String> {
        let colors = self.document.colors;
        let blending = Blending { mode: layer.blend, opacity: scale(cel.opacity, layer.opacity) };
        let (corner, size) = (cel.position.as_i64vec2(), cel.grid.size);
        match (cel.tile_format, layer.kind) {
            _ if cel.grid.cells() == 0 => {}
            (None, LayerKind::Image) => {
                let pixels = cel.grid.unpack(colors.bytes_per_pixel(), self.budget)?;
                canvas.draw(corner, size, blending, |at| colors.pixel(&pixels, offset(at, size), &frame.palette));
            }
            (Some(format), LayerKind::Tilemap { tileset }) => {
                let Some((tileset, pixels)) = self.tilesets.get(&tileset) else { return Ok(()) };
                let (tile_size, mut stale) = (tileset.tile_size, None);
                for (cell, bytes) in (0..).zip(cel.grid.unpack(format.bytes, self.budget)?.chunks_exact(format.bytes)) {
                    let tile = bytes.iter().rfold(0, |tile, &byte| tile << 8 | u32::from(byte));
                    let id = tile & format.id;
                    if tile == tileset.empty {
                        continue;
                    } else if id >= tileset.count {
                        stale = stale.or(Some(id));
                        continue;
                    }
                    let cell = i64vec2(cell % i64::from(size.x), cell / i64::from(size.x));
                    canvas.draw(corner + cell * tile_size.as_i64vec2(), tile_size, blending, |at| {
                        let Some(at) = unflip(at, tile_size, tile, format) else { return CLEAR };
                        colors.pixel(pixels, offset(at + UVec2::Y * id * tile_size, tile_size), &frame.palette)
                    });
                }
                let message =
                    |id| format!("layer `{}` uses tile {id}, which its tileset lacks, so it is blank", layer.name);
                self.warnings.extend(stale.map(message));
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
struct Blending {
    mode: BlendMode,
    opacity: u8,
}

struct Canvas {
    size: UVec2,
    pixels: Vec<Pixel>,
}

impl Canvas {
    /// Blends in as much of a rectangle as lies on the canvas. `source` counts from the rectangle's corner.
    fn draw(&mut self, corner: I64Vec2, size: UVec2, blending: Blending, source: impl Fn(UVec2) -> Pixel) {
        let start = corner.max(I64Vec2::ZERO);
        let end = (corner + size.as_i64vec2()).min(self.size.as_i64vec2());
        if start.cmpge(end).any() {
            return;
        }
        for y in start.y..end.y {
            for x in start.x..end.x {
                let back = &mut self.pixels[offset(UVec2::new(x as u32, y as u32), self.size)];
                let at = UVec2::new((x - corner.x) as u32, (y - corner.y) as u32);
                *back = blending.mode.apply(*back, source(at), blending.opacity);
            }
        }
    }
}
