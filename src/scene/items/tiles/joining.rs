//! Tiles that join. A cell holds only the joining tile, and what it shows is chosen from its neighbours when it is
//! drawn. So an edit writes one cell, and no picture can depend on the order of edits.

use std::sync::Arc;

use glam::IVec2;

use super::tile::Tile;
use super::tileset::{Join, Terrain, TileKind, Tileset};
use crate::autotile::{Arrangement, CORNERS, SheetLayout, blob_sum, corner_frame, owns_corner, sharers};
use crate::error::DataError;
use crate::scene::noise::hash;

/// Which of the tiles on a cell's corners are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Corners {
    /// Those that no other cell draws.
    Own,
    /// As `Own`, but each column draws its own half of a tile, because standing columns have different feet.
    OwnHalves,
    All,
}

/// A tile that is centred on a corner of a cell.
#[derive(Clone, Copy)]
pub(super) struct OnCorner {
    /// The corner's place in [`STEPS`](crate::autotile::STEPS).
    pub(super) place: usize,
    /// Whether only the half in the cell's own column is drawn.
    pub(super) is_halved: bool,
}

impl Corners {
    /// What a cell draws on a corner. `mask` has a bit for each neighbour that it joins.
    fn on(self, mask: u8, place: usize) -> Option<OnCorner> {
        // The neighbours to the north and the south.
        const COLUMN: u8 = 0b1_0001;
        let is_halved = self == Self::OwnHalves && sharers(place).any(|other| (mask & !COLUMN) >> other & 1 == 1);
        let rivals = if is_halved { mask & COLUMN } else { mask };
        (self == Self::All || owns_corner(rivals, place)).then_some(OnCorner { place, is_halved })
    }
}

impl Tileset {
    /// Adds a tile that shows one of 47 tiles from `first` on, by which of its eight neighbours hold it too.
    ///
    /// ```
    /// use pixloom::glam::{IVec2, UVec2};
    /// use pixloom::{Image, SheetLayout, TileGrid, Tileset, image::RgbaImage};
    ///
    /// let mut tileset = Tileset::new(&Image::sheet(RgbaImage::new(96, 32), UVec2::splat(8))?);
    /// let wall = tileset.add_blob(0, SheetLayout::Godot)?;
    /// let mut grid = TileGrid::new(tileset, UVec2::splat(8));
    /// grid.set(IVec2::new(3, 4), Some(wall));
    /// assert_eq!(grid.get(IVec2::new(3, 4)), Some(wall));
    /// # Ok::<(), pixloom::DataError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the set lacks one of those tiles.
    pub fn add_blob(&mut self, first: u32, layout: SheetLayout) -> Result<Tile, DataError> {
        let tiles = self.arranged(first, &layout.blob(), blob_sum)?;
        Ok(self.add_joining(tiles[255], Join::Blob(Box::new(tiles))))
    }

    /// Adds a tile that shows one of 16 tiles from `first` on at each corner of its cells, by which of the four cells
    /// around the corner hold it.
    ///
    /// # Errors
    ///
    /// If the set lacks one of those tiles, or the layout is one for blobs only.
    pub fn add_corners(&mut self, first: u32, layout: SheetLayout) -> Result<Tile, DataError> {
        let arrangement = layout.corners().ok_or(DataError::OnlyForBlobs)?;
        // The tile for no cells is never drawn, so a sheet need not have it.
        let tiles = self.arranged(first, &arrangement, |sum| sum.max(1))?;
        Ok(self.add_joining(tiles[15], Join::Corners(tiles)))
    }

    /// Adds a tile that is chosen from one of its [`terrains`](Self::terrains).
    ///
    /// # Errors
    ///
    /// If no terrain has that name, or several do.
    pub fn add_terrain(&mut self, name: &str) -> Result<Tile, DataError> {
        let terrain = self.terrain(name)?;
        let full = self.terrain_sets[terrain.set].joined(terrain.number, [terrain.number; 8], 0.0);
        Ok(self.add_joining(full.unwrap_or(Tile::new(Tile::END)), Join::Terrain(terrain)))
    }

    /// The terrains that Tiled has given it, each as the name of its set and its own name. Where a terrain is asked for,
    /// give its own name, or `Set/Terrain`, or the name of a set that has only one.
    pub fn terrains(&self) -> impl Iterator<Item = (&str, &str)> {
        self.terrain_sets.iter().flat_map(|set| set.terrains.iter().map(|name| (set.name.as_str(), name.as_str())))
    }

    pub(super) fn terrain(&self, wanted: &str) -> Result<Terrain, DataError> {
        let all = self.terrain_sets.iter().enumerate().flat_map(|(index, set)| {
            (1..=u8::MAX).zip(&set.terrains).map(move |(number, name)| (Terrain { set: index, number }, set, name))
        });
        let found = Vec::from_iter(all.filter(|(_, set, name)| {
            let in_set = wanted.strip_prefix(&set.name);
            *name == wanted
                || in_set.is_some_and(|rest| {
                    rest.strip_prefix('/') == Some(name) || rest.is_empty() && set.terrains.len() == 1
                })
        }));
        match found[..] {
            [] => Err(DataError::NoSuchTerrain(wanted.to_owned())),
            [(terrain, ..)] => Ok(terrain),
            _ => Err(DataError::AmbiguousTerrain(
                found.iter().map(|(_, set, name)| format!("{}/{name}", set.name)).collect(),
            )),
        }
    }

    /// Visits what a joining tile shows among the tiles `around` it.
    pub(super) fn join(
        &self,
        (tile, join): (Tile, &Join),
        around: [Option<Tile>; 8],
        (roll, corners): (f64, Corners),
        mut visit: impl FnMut(Tile, Option<OnCorner>),
    ) {
        let is_same = around.map(|other| other.is_some_and(|other| other.index() == tile.index()));
        let mask = is_same.iter().rev().fold(0, |mask, is_same| mask << 1 | u8::from(*is_same));
        match join {
            Join::Blob(tiles) => visit(tiles[usize::from(mask)], None),
            Join::Corners(tiles) => {
                for corner in CORNERS.into_iter().filter_map(|place| corners.on(mask, place)) {
                    visit(tiles[usize::from(corner_frame(mask, corner.place))], Some(corner));
                }
            }
            Join::Terrain(own) => {
                // Another terrain of the same set makes a transition.
                let of = |other: Option<Tile>| match self.kind(other?)?.join.as_deref()? {
                    Join::Terrain(other) if other.set == own.set && other != own => Some(other.number),
                    _ => None,
                };
                let terrains =
                    std::array::from_fn(|at| if is_same[at] { own.number } else { of(around[at]).unwrap_or(0) });
                if let Some(tile) = self.terrain_sets[own.set].joined(own.number, terrains, roll) {
                    visit(tile, None);
                }
            }
        }
    }

    /// The tile for each index, whose sum `sum_of` gives.
    fn arranged<const N: usize>(
        &self,
        first: u32,
        arrangement: &Arrangement,
        sum_of: impl Fn(u8) -> u8,
    ) -> Result<[Tile; N], DataError> {
        // A block's rows follow each other where the frames are not in rows of a sheet.
        let columns = match (arrangement.width, self.columns()) {
            (Some(width), Some(columns)) if first % columns + width > columns => {
                return Err(DataError::LayoutTooWide { width, room: columns - first % columns });
            }
            (width, columns) => columns.or(width).unwrap_or(0),
        };
        let number = |index: usize| first.saturating_add(arrangement.place(sum_of(index as u8), columns));
        match (0..N).map(number).filter(|number| self.kind(Tile::new(*number)).is_none()).max() {
            Some(missing) => Err(DataError::NoSuchFrame(missing)),
            None => Ok(std::array::from_fn(|index| Tile::new(number(index)))),
        }
    }

    /// The tiles in a row of its sheet, if that has several rows and columns.
    fn columns(&self) -> Option<u32> {
        let mut cels = self.iter().map_while(|(_, kind)| kind.cel.as_ref());
        let first = cels.next()?;
        let same_sheet = cels.take_while(|cel| Arc::ptr_eq(&cel.bitmap, &first.bitmap));
        let (columns, next_row) = (1..).zip(same_sheet).find(|(_, cel)| cel.origin.y != first.origin.y)?;
        (columns > 1 && next_row.origin.x == first.origin.x).then_some(columns)
    }

    /// The new tile has the class, the properties and the size of the `full` one.
    fn add_joining(&mut self, full: Tile, join: Join) -> Tile {
        let kind = self.kind(full).cloned().unwrap_or_default();
        self.append(TileKind { join: Some(Arc::new(join)), ..kind })
    }
}

/// A number from 0 to 1 that picks among a terrain's equal tiles.
pub(super) fn roll(seed: u64, cell: IVec2) -> f64 {
    (hash(hash(seed, cell.x as u64), cell.y as u64) >> 11) as f64 / (1u64 << 53) as f64
}
