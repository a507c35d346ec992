use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2, IVec2, UVec2};

use super::chunks::{self, Chunks};
use super::lattice::{Lattice, Stagger};
use super::level_frame::LevelFrame;
use super::loose::LooseTile;
use super::tile::Tile;
use super::tileset::{Terrain, TileKind, Tileset};
use crate::projection::Rect;

/// Which way rows, and the tiles in a row, are drawn. The default is rightwards and down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RenderOrder {
    pub(crate) leftwards: bool,
    pub(crate) upwards: bool,
}

/// A cell in or beside which terrain has been painted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Painted {
    /// Its tile before any painting.
    pub(super) saved: Option<Tile>,
    pub(super) stroke: Option<Stroke>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Stroke {
    Terrain(Terrain),
    Erase,
}

/// Tiles in cells, without bounds. It takes four bytes a cell, and nothing where it is empty.
///
/// Points are art pixels from the grid's origin.
///
/// ```
/// use pixloom::glam::{DVec2, IVec2, UVec2};
/// use pixloom::{Image, Tile, TileGrid, Tileset, image::RgbaImage};
///
/// let terrain = Image::sheet(RgbaImage::new(64, 16), UVec2::splat(16))?;
/// let mut grid = TileGrid::new(Tileset::new(&terrain), UVec2::splat(16));
/// grid.set(IVec2::new(-1, 2), Some(Tile::new(3)));
/// assert_eq!(grid.get(grid.cell_at(DVec2::new(-5.0, 40.0))), Some(Tile::new(3)));
/// # Ok::<(), pixloom::DataError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileGrid {
    /// Varies which of a terrain's equal tiles each cell gets.
    pub seed: u64,
    pub(super) tileset: Arc<Tileset>,
    pub(crate) lattice: Lattice,
    pub(super) order: RenderOrder,
    pub(super) chunks: Chunks,
    /// Whether it is drawn from its loose tiles. Only an orthogonal grid can be.
    pub(super) is_loose: bool,
    pub(crate) level_frame: Option<LevelFrame>,
    /// The columns and rows of its map, past which painted terrain does not spill.
    pub(crate) size: Option<UVec2>,
    pub(super) painted: BTreeMap<[i32; 2], Painted>,
    // These three only grow, so no edit has to look at the whole grid, and a repeating layer keeps
    // its period when a tile is taken away.
    pub(super) bounds: Rect,
    /// The box around a cell and any art that one has held, from the cell's origin.
    pub(super) overhang: Rect,
    /// The tallest column of tiles with no gap. It is measured when first needed, since few grids are upright.
    pub(super) longest_run: OnceLock<usize>,
}

impl TileGrid {
    /// Cells are stored in squares of this side.
    pub(crate) const CHUNK_SIDE: u32 = chunks::SIDE as u32;
    /// What one of those squares takes, with its place in the index.
    pub(crate) const CHUNK_BYTES: u64 = (4 * chunks::SIDE * chunks::SIDE + 88) as u64;

    /// An empty grid of rectangular cells. Art of another size keeps to its cell's bottom left corner.
    pub fn new(tileset: Tileset, cell_size: UVec2) -> Self {
        Self::on(Lattice::orthogonal(cell_size), RenderOrder::default(), Arc::new(tileset))
    }

    /// An empty grid of diamonds, each `cell_size` across and down. The top corner of cell (0, 0) is at the origin.
    /// Columns count down to the right, and rows down to the left.
    pub fn isometric(tileset: Tileset, cell_size: UVec2) -> Self {
        Self::on(Lattice::isometric(cell_size, 0), RenderOrder::default(), Arc::new(tileset))
    }

    /// An empty grid of diamonds in level rows, so that a rectangle of cells looks like one.
    pub fn staggered(tileset: Tileset, cell_size: UVec2, stagger: Stagger) -> Self {
        Self::on(Lattice::staggered(cell_size, stagger, None), RenderOrder::default(), Arc::new(tileset))
    }

    /// An empty grid of hexagons, whose two upright or level sides are `side` long.
    pub fn hexagonal(tileset: Tileset, cell_size: UVec2, stagger: Stagger, side: u32) -> Self {
        Self::on(Lattice::staggered(cell_size, stagger, Some(side)), RenderOrder::default(), Arc::new(tileset))
    }

    pub(crate) fn on(lattice: Lattice, order: RenderOrder, tileset: Arc<Tileset>) -> Self {
        let (bounds, overhang) = (Rect::NOTHING, lattice.outline());
        let (chunks, longest_run) = (Chunks::default(), OnceLock::new());
        Self {
            tileset,
            lattice,
            order,
            chunks,
            is_loose: false,
            level_frame: None,
            seed: 0,
            size: None,
            painted: BTreeMap::new(),
            bounds,
            overhang,
            longest_run,
        }
    }

    /// The tiles that it can hold.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The tile in a cell. Where LDtk has stacked several, it is the hindmost.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.chunks.get(self.lattice.slot(cell))
    }

    /// Every tile in a cell, back to front. Only LDtk's layers can have more than one.
    pub fn stack(&self, cell: IVec2) -> impl Iterator<Item = Tile> {
        let loose = self.chunks.loose([cell.into(); 2]).map(|loose| loose.tile);
        loose.chain(self.get(cell).filter(|_| !self.is_loose))
    }

    /// The class, properties and collision shapes of the tile in a cell.
    pub fn kind(&self, cell: IVec2) -> Option<&TileKind> {
        self.tileset.kind(self.get(cell)?)
    }

    /// Fills or empties a cell, in place of all that it held.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        self.painted.remove(&cell.to_array());
        self.put(cell, tile);
    }

    pub(super) fn put(&mut self, cell: IVec2, tile: Option<Tile>) {
        if self.is_loose {
            let added = Vec::from_iter(tile.map(|tile| LooseTile::plain(cell, tile)));
            return self.replace_loose([cell; 2], |_| true, added);
        }
        let slot = self.lattice.slot(cell);
        let Some(tile) = tile else { return self.chunks.clear(slot) };
        let (was_empty, longest_run) = (self.chunks.get(slot).is_none(), self.longest_run.take());
        self.fill([(cell, tile)].into_iter());
        self.longest_run = longest_run.map(OnceLock::from).unwrap_or_default();
        self.measure_runs(was_empty.then_some(slot));
    }

    /// Every tile with its cell, in no promised order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let loose = self.chunks.loose([IVec2::MIN.into(), IVec2::MAX.into()]).map(|loose| (loose.cell, loose.tile));
        let plain = self.chunks.iter().take_while(|_| !self.is_loose);
        loose.chain(plain.map(|(slot, tile)| (self.lattice.cell(slot), tile)))
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> UVec2 {
        self.lattice.size().as_uvec2()
    }

    /// The cell whose rectangle, diamond or hexagon contains a point.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        self.lattice.cell(self.lattice.slot_at(point))
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> DVec2 {
        self.lattice.origin(self.lattice.slot(cell)) + self.lattice.outline().center()
    }

    /// Fills many cells, faster than one by one.
    pub(crate) fn fill(&mut self, tiles: impl Iterator<Item = (IVec2, Tile)>) {
        let Self { tileset, lattice, chunks, bounds, overhang, .. } = self;
        let mut latest = (None, Rect::NOTHING);
        chunks.fill(tiles.map(|(cell, tile)| {
            if latest.0 != Some(tile) {
                let art = tileset.kind(tile).map_or(Rect::NOTHING, |kind| kind.cover(tile, lattice));
                latest = (Some(tile), art.union(lattice.outline()));
                *overhang = overhang.union(art);
            }
            let slot = lattice.slot(cell);
            *bounds = bounds.union(latest.1.moved(lattice.origin(slot)));
            (slot, tile)
        }));
        self.longest_run.take();
    }

    /// Takes away the loose tiles in the cells from `first` to `last` that are `stale`, and adds others anywhere.
    pub(crate) fn replace_loose(
        &mut self,
        [first, last]: [IVec2; 2],
        stale: impl Fn(&LooseTile) -> bool,
        mut added: Vec<LooseTile>,
    ) {
        self.is_loose = true;
        let chunk_of = |loose: &LooseTile| (loose.cell & -(Self::CHUNK_SIDE as i32)).to_array();
        let is_stale = |loose: &LooseTile| loose.cell.clamp(first, last) == loose.cell && stale(loose);
        let removed = self.chunks.loose([first.into(), last.into()]).filter(|loose| stale(loose));
        let mut corners = Vec::from_iter(removed.chain(&added).map(chunk_of));
        corners.sort_unstable();
        corners.dedup();

        let mut filled = Vec::new();
        for loose in &added {
            let slot = loose.cell.into();
            let art = self.tileset.kind(loose.tile).map_or(Rect::NOTHING, |kind| kind.cover(loose.tile, &self.lattice));
            let art = art.moved(loose.offset.into()).union(self.lattice.outline());
            self.overhang = self.overhang.union(art);
            self.bounds = self.bounds.union(art.moved(self.lattice.origin(slot)));
            filled.extend((self.longest_run.get().is_some() && self.chunks.get(slot).is_none()).then_some(slot));
        }
        added.sort_by_key(chunk_of);
        let mut added = added.into_iter().peekable();
        for corner in corners {
            self.chunks.edit_loose(IVec2::from(corner).into(), |tiles| {
                tiles.retain(|loose| !is_stale(loose));
                tiles.extend(std::iter::from_fn(|| added.next_if(|loose| chunk_of(loose) == corner)));
                tiles.sort_by_key(|loose| loose.order);
            });
        }
        self.measure_runs(filled);
    }

    /// Brings `longest_run` up to date, if it is known, after these slots have been filled.
    fn measure_runs(&mut self, filled: impl IntoIterator<Item = I64Vec2>) {
        let Some(longest) = self.longest_run.get_mut() else { return };
        for slot in filled {
            *longest =
                (self.chunks.run(slot, -1).count() + self.chunks.run(slot + I64Vec2::Y, 1).count()).max(*longest);
        }
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.count()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.tileset.is_animated()
    }

    /// At least the slots for which `part`, measured from the cell's origin, touches `area`.
    pub(super) fn slots(&self, area: Rect, part: Rect) -> Option<[I64Vec2; 2]> {
        let is_ordered = |rect: Rect| rect.min.cmple(rect.max).all();
        // Clipping to the bounds makes an infinite area finite.
        let inside = area.intersection(self.bounds);
        (is_ordered(area) && is_ordered(inside))
            .then(|| self.lattice.slots(Rect::new(inside.min - part.max, inside.max - part.min)))
    }
}
