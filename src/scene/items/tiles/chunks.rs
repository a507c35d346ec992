//! Sparse storage for the slots of a grid.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{BVec2, I64Vec2, i64vec2};
use rustc_hash::FxHashMap;

use super::loose::LooseTile;
use super::tile::Tile;

const SHIFT: u32 = 4;
pub(super) const SIDE: usize = 1 << SHIFT;

#[derive(Clone, Default)]
struct Chunk {
    /// By row and column. Where there are loose tiles, it has the hindmost of each cell.
    tiles: [[Option<Tile>; SIDE]; SIDE],
    /// In drawing order.
    loose: Vec<LooseTile>,
}

/// Square chunks of slots, by row and then by column. Ordered maps skip any amount of empty space in one
/// step, and give the chunks in drawing order. Clones share a chunk until one writes to it.
#[derive(Clone, Default)]
pub(super) struct Chunks(BTreeMap<i64, BTreeMap<i64, Arc<Chunk>>>);

#[inline]
fn within(coordinate: i64) -> usize {
    coordinate as usize % SIDE
}

/// Visits the items forwards or backwards.
#[inline]
fn in_order<T>(items: impl DoubleEndedIterator<Item = T>, backwards: bool, visit: impl FnMut(T)) {
    if backwards { items.rev().for_each(visit) } else { items.for_each(visit) }
}

impl Chunks {
    fn chunk(&self, slot: I64Vec2) -> Option<&Chunk> {
        Some(self.0.get(&(slot.y >> SHIFT))?.get(&(slot.x >> SHIFT))?)
    }

    pub(super) fn count(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }

    pub(super) fn get(&self, slot: I64Vec2) -> Option<Tile> {
        self.chunk(slot)?.tiles[within(slot.y)][within(slot.x)]
    }

    /// The tiles in slots near `middle`, whose chunk is looked up once.
    pub(super) fn near<const N: usize>(&self, middle: I64Vec2, slots: [I64Vec2; N]) -> [Option<Tile>; N] {
        let own = self.chunk(middle);
        slots.map(|slot| {
            let chunk = if slot >> SHIFT == middle >> SHIFT { own } else { self.chunk(slot) };
            chunk?.tiles[within(slot.y)][within(slot.x)]
        })
    }

    /// Fills slots, looking a chunk up once for all the neighbours that fall in it.
    pub(super) fn fill(&mut self, tiles: impl Iterator<Item = (I64Vec2, Tile)>) {
        let mut tiles = tiles.peekable();
        while let Some(key) = tiles.peek().map(|(slot, _)| *slot >> SHIFT) {
            let chunk = Arc::make_mut(self.0.entry(key.y).or_default().entry(key.x).or_default());
            while let Some((slot, tile)) = tiles.next_if(|(slot, _)| *slot >> SHIFT == key) {
                chunk.tiles[within(slot.y)][within(slot.x)] = Some(tile);
            }
        }
    }

    pub(super) fn clear(&mut self, slot: I64Vec2) {
        if self.get(slot).is_some() {
            self.edit(slot, |chunk| chunk.tiles[within(slot.y)][within(slot.x)] = None);
        }
    }

    /// Changes the loose tiles of the chunk that holds `slot`. They must stay in that chunk, and in order.
    pub(super) fn edit_loose(&mut self, slot: I64Vec2, change: impl FnOnce(&mut Vec<LooseTile>)) {
        self.edit(slot, |Chunk { tiles, loose }| {
            change(loose);
            *tiles = Default::default();
            for LooseTile { cell, tile, .. } in loose.iter().rev() {
                tiles[within(cell.y.into())][within(cell.x.into())] = Some(*tile);
            }
        });
    }

    /// Changes the chunk that holds `slot`, and frees it if that leaves it empty.
    fn edit(&mut self, slot: I64Vec2, change: impl FnOnce(&mut Chunk)) {
        let key = slot >> SHIFT;
        let band = self.0.entry(key.y).or_default();
        let chunk = Arc::make_mut(band.entry(key.x).or_default());
        change(chunk);
        if chunk.tiles.as_flattened().iter().all(Option::is_none) {
            band.remove(&key.x);
        }
        if band.is_empty() {
            self.0.remove(&key.y);
        }
    }

    /// The loose tiles in the slots from `first` to `last`. Those of each chunk are in drawing order.
    pub(super) fn loose(&self, [first, last]: [I64Vec2; 2]) -> impl Iterator<Item = &LooseTile> {
        let (low, high) = (first >> SHIFT, last.max(first) >> SHIFT);
        let chunks = self.0.range(low.y..=high.y).flat_map(move |(_, band)| band.range(low.x..=high.x));
        chunks.flat_map(|(_, chunk)| &chunk.loose).filter(move |loose| {
            let slot = loose.cell.as_i64vec2();
            first.cmple(slot).all() && slot.cmple(last).all()
        })
    }

    /// Visits the filled slots from `first` to `last`, row by row.
    pub(super) fn visit(&self, [first, last]: [I64Vec2; 2], backwards: BVec2, mut visit: impl FnMut(I64Vec2, Tile)) {
        if first.cmpgt(last).any() {
            return;
        }
        let span = |key: i64, first: i64, last: i64| first.max(key << SHIFT)..last.min(((key + 1) << SHIFT) - 1) + 1;
        let mut chunks = Vec::new();
        in_order(self.0.range(first.y >> SHIFT..=last.y >> SHIFT), backwards.y, |(&key, band)| {
            chunks.clear();
            chunks.extend(band.range(first.x >> SHIFT..=last.x >> SHIFT));
            in_order(span(key, first.y, last.y), backwards.y, |y| {
                in_order(chunks.iter(), backwards.x, |&(&key, chunk)| {
                    let row = &chunk.tiles[within(y)];
                    in_order(span(key, first.x, last.x), backwards.x, |x| {
                        if let Some(tile) = row[within(x)] {
                            visit(i64vec2(x, y), tile);
                        }
                    });
                });
            });
        });
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (I64Vec2, Tile)> {
        let chunks = self.0.iter().flat_map(|(&y, band)| band.iter().map(move |(&x, chunk)| (i64vec2(x, y), chunk)));
        chunks.flat_map(|(key, chunk)| {
            let slot = move |at: usize| (key << SHIFT) + i64vec2((at % SIDE) as i64, (at / SIDE) as i64);
            let tiles = chunk.tiles.as_flattened().iter().enumerate();
            tiles.filter_map(move |(at, tile)| tile.map(|tile| (slot(at), tile)))
        })
    }

    /// The tiles from a slot up (`step` = -1) or down (1) its column, as far as the first gap.
    pub(super) fn run(&self, from: I64Vec2, step: i64) -> impl Iterator<Item = Tile> {
        let (mut slot, mut chunk) = (from, self.chunk(from));
        std::iter::from_fn(move || {
            let tile = chunk?.tiles[within(slot.y)][within(slot.x)]?;
            slot.y += step;
            if slot.y >> SHIFT != (slot.y - step) >> SHIFT {
                chunk = self.chunk(slot);
            }
            Some(tile)
        })
    }

    /// The most tiles that any column has without a gap.
    pub(super) fn longest_run(&self) -> usize {
        // `iter` goes down every column, so each needs only its latest row and its length so far.
        let mut columns = FxHashMap::<i64, (i64, usize)>::default();
        let lengths = self.iter().map(|(slot, _)| {
            let (row, length) = columns.entry(slot.x).or_default();
            *length = if *row + 1 == slot.y { *length + 1 } else { 1 };
            *row = slot.y;
            *length
        });
        lengths.max().unwrap_or(0)
    }
}

impl fmt::Debug for Chunks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chunks({})", self.count())
    }
}
