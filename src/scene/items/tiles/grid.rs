use std::sync::{Arc, OnceLock};

use glam::{BVec2, DMat2, DVec2, I64Vec2, IVec2, UVec2, dvec2};

use super::chunks::{self, Chunks};
use super::lattice::Lattice;
use super::tile::Tile;
use super::tileset::{TileKind, Tileset};
use crate::projection::Rect;
use crate::scene::Cel;

/// Which way rows, and the tiles in a row, are drawn. The default is rightwards and down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RenderOrder {
    pub(crate) leftwards: bool,
    pub(crate) upwards: bool,
}

/// One tile as it is drawn: its art's point `p` lands on `foot + corner + axes * p`, from the
/// grid's origin. Seen from above, that is the same on a ground layer and an upright one.
pub(crate) struct TileArt<'a> {
    pub(crate) cel: &'a Cel,
    /// The ground point that it stands on and is sorted by.
    pub(crate) foot: DVec2,
    pub(crate) corner: DVec2,
    pub(crate) axes: DMat2,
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
    tileset: Arc<Tileset>,
    lattice: Lattice,
    order: RenderOrder,
    chunks: Chunks,
    // These three only grow, so no edit has to look at the whole grid, and a repeating layer keeps
    // its period when a tile is taken away.
    bounds: Rect,
    /// The box around a cell and any art that one has held, from the cell's origin.
    overhang: Rect,
    /// The tallest column of tiles with no gap. It is measured when first needed, since few grids are upright.
    longest_run: OnceLock<usize>,
}

impl TileGrid {
    /// Cells are stored in squares of this side.
    pub(crate) const CHUNK_SIDE: u32 = chunks::SIDE as u32;
    /// What one of those squares takes, with its place in the index.
    pub(crate) const CHUNK_BYTES: u64 = (4 * chunks::SIDE * chunks::SIDE + 64) as u64;

    /// An empty grid of rectangular cells. Art of another size keeps to its cell's bottom left corner.
    pub fn new(tileset: Tileset, cell_size: UVec2) -> Self {
        Self::on(Lattice::orthogonal(cell_size), RenderOrder::default(), Arc::new(tileset))
    }

    pub(crate) fn on(lattice: Lattice, order: RenderOrder, tileset: Arc<Tileset>) -> Self {
        let (bounds, overhang) = (Rect::NOTHING, lattice.outline());
        Self { tileset, lattice, order, chunks: Chunks::default(), bounds, overhang, longest_run: OnceLock::new() }
    }

    /// The tiles that it can hold.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.chunks.get(self.lattice.slot(cell))
    }

    /// The class, properties and collision shapes of the tile in a cell.
    pub fn kind(&self, cell: IVec2) -> Option<&TileKind> {
        self.tileset.kind(self.get(cell)?)
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        let slot = self.lattice.slot(cell);
        let Some(tile) = tile else { return self.chunks.clear(slot) };
        let longest_run = self.longest_run.get().map(|&longest| match self.chunks.get(slot) {
            Some(_) => longest,
            None => {
                let beside = |step| self.chunks.run(slot + I64Vec2::Y * step, step).count();
                longest.max(beside(-1) + 1 + beside(1))
            }
        });
        self.fill([(cell, tile)].into_iter());
        self.longest_run = longest_run.map(OnceLock::from).unwrap_or_default();
    }

    /// Every cell that holds a tile, in no promised order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks.iter().map(|(slot, tile)| (self.lattice.cell(slot), tile))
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
                let art = tileset.kind(tile).map_or(Rect::NOTHING, |kind| cover(lattice, tile, kind));
                latest = (Some(tile), art.union(lattice.outline()));
                *overhang = overhang.union(art);
            }
            let slot = lattice.slot(cell);
            *bounds = bounds.union(latest.1.moved(lattice.origin(slot)));
            (slot, tile)
        }));
        self.longest_run.take();
    }

    /// The box around the cells that hold tiles, with art that sticks out of them.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        (!self.bounds.is_empty()).then_some(self.bounds)
    }

    /// No art is farther than this, in x or in y, from the foot that `standing` tiles have.
    pub(crate) fn standing_reach(&self) -> DVec2 {
        let mut art = self.overhang.moved(-self.foot());
        if self.lattice.is_orthogonal() {
            let above = self.longest_run.get_or_init(|| self.chunks.longest_run()).saturating_sub(1);
            art.min.y -= above as f64 * self.lattice.size().y;
        }
        art.min.abs().max(art.max.abs())
    }

    /// Visits in drawing order at least the tiles whose flat art touches `area`.
    pub(crate) fn lying<'a>(&'a self, area: Rect, time: f64, mut visit: impl FnMut(TileArt<'a>)) {
        self.visit(area, self.overhang, |slot, tile| {
            if let Some(art) = self.art(slot, tile, time) {
                visit(art);
            }
        });
    }

    /// Visits at least the tiles whose foot is in `area`. A vertical run shares its lowest foot.
    pub(crate) fn standing<'a>(&'a self, area: Rect, time: f64, mut visit: impl FnMut(TileArt<'a>)) {
        let has_runs = self.lattice.is_orthogonal();
        let mut run = Vec::new();
        self.visit(area, Rect::new(self.foot(), self.foot()), |slot, tile| {
            run.clear();
            if !has_runs {
                run.push((0, tile));
            } else if self.chunks.get(slot + I64Vec2::Y).is_none() {
                run.extend((0..).zip(self.chunks.run(slot, -1)));
            }
            if !self.order.upwards {
                run.reverse();
            }
            for &(height, tile) in &run {
                if let Some(mut art) = self.art(slot, tile, time) {
                    art.corner.y -= f64::from(height) * self.lattice.size().y;
                    visit(art);
                }
            }
        });
    }

    /// Visits the edges between filled and empty cells, for at least the cells that touch `area`. Each runs clockwise
    /// around its filled cell. On an orthogonal grid, edges that continue each other are joined.
    pub(crate) fn block_edges(&self, area: Rect, mut visit: impl FnMut([DVec2; 2])) {
        let Self { lattice, chunks, .. } = self;
        let Some(slots @ [first, last]) = self.slots(area, lattice.outline()) else { return };
        let (corners, center) = (lattice.corners(), lattice.outline().center());
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| from != to);
        for (&from, &to) in sides {
            // The neighbour's centre is this cell's, mirrored through the middle of the edge.
            let is_open = |slot| chunks.get(lattice.slot_at(lattice.origin(slot) + from + to - center)).is_none();
            let along = ((to - from) / lattice.size()).as_i64vec2();
            let continues = |slot: &I64Vec2| {
                let is_visited = slot.clamp(first, last) == *slot;
                lattice.is_orthogonal() && is_visited && chunks.get(*slot).is_some() && is_open(*slot)
            };
            chunks.visit(slots, BVec2::FALSE, |slot, _| {
                if is_open(slot) && !continues(&(slot - along)) {
                    let end = (1..).map(|step| slot + along * step).take_while(continues).last().unwrap_or(slot);
                    visit([lattice.origin(slot) + from, lattice.origin(end) + to]);
                }
            });
        }
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.count()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.tileset.is_animated()
    }

    /// Visits at least the tiles for which `part`, measured from the cell's origin, touches `area`.
    fn visit(&self, area: Rect, part: Rect, visit: impl FnMut(I64Vec2, Tile)) {
        if let Some(slots) = self.slots(area, part) {
            self.chunks.visit(slots, BVec2::new(self.order.leftwards, self.order.upwards), visit);
        }
    }

    fn slots(&self, area: Rect, part: Rect) -> Option<[I64Vec2; 2]> {
        let is_ordered = |rect: Rect| rect.min.cmple(rect.max).all();
        // Clipping to the bounds makes an infinite area finite.
        let inside = area.intersection(self.bounds);
        (is_ordered(area) && is_ordered(inside))
            .then(|| self.lattice.slots(Rect::new(inside.min - part.max, inside.max - part.min)))
    }

    /// The middle of a cell's bottom edge, from its origin.
    #[inline]
    fn foot(&self) -> DVec2 {
        self.lattice.anchor() + dvec2(f64::from(self.cell_size().x / 2), 0.0)
    }

    #[inline]
    fn art(&self, slot: I64Vec2, tile: Tile, time: f64) -> Option<TileArt<'_>> {
        let kind = self.tileset.kind(tile)?;
        let cel = kind.cel_at(time)?;
        let (size, target) = (cel.size.as_dvec2(), target(&self.lattice, kind));
        let (corner, axes) = if tile.is_plain() && size == target.size() && size == kind.size() {
            (target.min + kind.sizing.offset, DMat2::IDENTITY)
        } else {
            kind.fit(tile, size, target, self.lattice.is_hexagonal())
        };
        Some(TileArt { cel, foot: self.lattice.origin(slot) + self.foot(), corner: corner - self.foot(), axes })
    }
}

/// The box that a tile is drawn in before its offset and its flips, from its cell's origin.
#[inline]
fn target(lattice: &Lattice, kind: &TileKind) -> Rect {
    let size = if kind.sizing.fills_cell { lattice.size() } else { kind.size() };
    Rect::new(dvec2(0.0, -size.y), dvec2(size.x, 0.0)).moved(lattice.anchor())
}

/// The box around every frame of a tile, from its cell's origin.
fn cover(lattice: &Lattice, tile: Tile, kind: &TileKind) -> Rect {
    let target = target(lattice, kind);
    if tile.is_plain() && !kind.sizing.fills_cell {
        return target.moved(kind.sizing.offset);
    }
    // No frame leaves the target, so one of the target's own size stands for them all.
    let (corner, axes) = kind.fit(tile, target.size(), target, lattice.is_hexagonal());
    Rect::around(Rect::new(DVec2::ZERO, target.size()).corners().map(|point| corner + axes * point))
}
