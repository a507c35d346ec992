use std::collections::TryReserveError;
use std::sync::{Arc, OnceLock};

use glam::{DMat2, DVec2, dvec2};

use super::lattice::Lattice;
use super::tile::{Tile, TileArt};
use crate::autotile::TerrainSet;
use crate::projection::{Rect, snap2};
use crate::scene::{Cel, Clip, MapObject, Properties, properties_bytes};
use crate::solid::Compass;

/// One tile of a [`Tileset`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileKind {
    /// Its class, or nothing.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, from the top left corner of its unflipped art.
    pub objects: Vec<MapObject>,
    /// As the top of a column: the tiles of its sides, each one tile high, from the top down. The last repeats. With
    /// none, it has its tilemap's or its layer's sides.
    pub side: Vec<Tile>,
    /// As the top of a column of terrain: the side at which it is one `rise` above its cell's height.
    pub slope: Option<Compass>,
    /// With a `slope`, that many equal stairs in place of the ramp. It is at most 1,024.
    pub steps: u32,
    /// In an isometric, staggered or hexagonal grid: its height as a solid. `None` is its layer's, or else its art's.
    pub height: Option<f64>,
    /// The box around the opaque pixels of `cel`, once a solid has needed it.
    pub(crate) opaque: OnceLock<Rect>,
    /// `None` where the art could not be read.
    pub(crate) cel: Option<Cel>,
    pub(crate) animation: Option<Arc<Animation>>,
    pub(crate) sizing: Sizing,
    /// With this, a cell shows other tiles of the set in place of `cel`.
    pub(crate) join: Option<Arc<Join>>,
}

/// How a tile's neighbours choose what it shows.
#[derive(Debug)]
pub(crate) enum Join {
    /// The tile for each mask of neighbours.
    Blob(Box<[Tile; 256]>),
    /// The tile for each sum of the cells around a corner.
    Corners([Tile; 16]),
    Terrain(Terrain),
}

/// One terrain of a tileset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terrain {
    /// An index into the tileset's `terrain_sets`.
    pub(super) set: usize,
    /// Its number in that set, from 1.
    pub(super) number: u8,
}

#[derive(Debug)]
pub(crate) struct Animation {
    /// Its frames are indices into `cels`.
    pub(crate) clip: Clip,
    pub(crate) cels: Vec<Option<Cel>>,
    /// Seconds by which it is behind the scene's clock.
    pub(crate) lag: f64,
}

/// How a tile's art is placed and scaled in the box that it is drawn in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sizing {
    /// Moves the art, by pixels of its own.
    pub(crate) offset: DVec2,
    /// Where the position of an object is in its box, from 0 to 1.
    pub(crate) alignment: DVec2,
    /// The size of the box on a grid.
    pub(crate) extent: Extent,
    /// Art of another shape is centred in the box rather than stretched.
    pub(crate) keeps_aspect: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Extent {
    /// That of the art.
    #[default]
    Art,
    /// That of a cell.
    Cell,
    /// That of the art, times this.
    Scaled(DVec2),
}

impl TileKind {
    /// About how many bytes a clone takes.
    pub(crate) fn clone_bytes(&self) -> usize {
        let objects: usize = self.objects.iter().map(MapObject::clone_bytes).sum();
        size_of::<Self>() + self.class.len() + properties_bytes(&self.properties) + objects
    }

    #[inline]
    pub(crate) fn size(&self) -> DVec2 {
        self.cel.as_ref().map_or(DVec2::ZERO, |cel| cel.size.as_dvec2())
    }

    #[inline]
    pub(super) fn cel_at(&self, time: f64) -> Option<&Cel> {
        match &self.animation {
            Some(animation) => animation.cels.get(animation.clip.frame_at(time - animation.lag) as usize)?.as_ref(),
            None => self.cel.as_ref(),
        }
    }

    /// The alpha of the pixel in the middle of its art, which stands for all of it where that decides what a solid is.
    #[inline]
    pub(crate) fn middle_alpha(&self) -> u8 {
        self.cel.as_ref().filter(|cel| cel.size.min_element() > 0).map_or(0, |cel| cel.pixel(cel.size / 2)[3])
    }

    pub(super) fn joins_at_corners(&self) -> bool {
        matches!(self.join.as_deref(), Some(Join::Corners(_)))
    }

    /// The box that it is drawn in before its offset and its flips, from its cell's origin.
    #[inline]
    pub(super) fn target(&self, lattice: &Lattice) -> Rect {
        let size = match self.sizing.extent {
            Extent::Art => self.size(),
            Extent::Cell => lattice.size(),
            Extent::Scaled(scale) => self.size() * scale,
        };
        Rect::new(dvec2(0.0, -size.y), dvec2(size.x, 0.0)).moved(lattice.anchor())
    }

    /// The box around every frame of a tile of this kind, from its cell's origin.
    pub(super) fn cover(&self, tile: Tile, lattice: &Lattice) -> Rect {
        let target = self.target(lattice);
        if self.joins_at_corners() {
            return target.moved(self.sizing.offset).grown((lattice.outline().size() / 2.0).ceil());
        }
        if tile.is_plain() && self.sizing.extent == Extent::Art {
            return target.moved(self.sizing.offset);
        }
        // No frame leaves the target, so one of the target's own size stands for them all.
        let (corner, axes) = self.fit(tile, target.size(), target, lattice.is_hexagonal());
        Rect::around(Rect::new(DVec2::ZERO, target.size()).corners().map(|point| corner + axes * point))
    }

    /// The scale at which art fills a box of this size.
    fn scale_to(&self, size: DVec2, art: DVec2) -> DVec2 {
        let scale = size / art.max(DVec2::ONE);
        if self.sizing.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }

    /// Draws a frame of size `art` in `target`: its point `p` lands on `corner + axes * p`.
    pub(crate) fn fit(&self, tile: Tile, art: DVec2, target: Rect, hexagonal: bool) -> (DVec2, DMat2) {
        let size = target.size();
        let scale_of = |art| self.scale_to(size, art);
        let mut center = target.center() + self.sizing.offset * scale_of(self.size());
        if tile.flip_diagonal() && !hexagonal {
            // A box that swaps its sides keeps its bottom left corner.
            center += (size.y - size.x) / 2.0;
        }
        let axes = tile.orientation(hexagonal) * DMat2::from_diagonal(scale_of(art));
        let corner = center - axes * art / 2.0;
        let on_grid = axes.to_cols_array().iter().all(|entry| entry.fract() == 0.0);
        (if on_grid { snap2(corner) } else { corner }, axes)
    }
}

/// The tiles that a grid can hold.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    kinds: Vec<TileKind>,
    /// Numbers may have gaps. Each unbroken run has its first number and its start in `kinds`.
    runs: Vec<(u32, usize)>,
    animated: bool,
    /// Whether any tile joins at its corners.
    pub(super) has_corners: bool,
    pub(crate) terrain_sets: Vec<TerrainSet>,
}

impl Tileset {
    /// Adds a copy of a tile, which can then have other properties, sides or a slope. It does not join the original.
    pub fn add_copy(&mut self, tile: Tile) -> Tile {
        let kind = self.kind(tile).cloned().unwrap_or_default();
        tile.with_index(self.append(kind).index())
    }

    /// What a tile is, if the set has it.
    #[inline]
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.kinds.get(self.place(tile.index())?)
    }

    /// What a tile is, to give it a class or properties.
    pub fn kind_mut(&mut self, tile: Tile) -> Option<&mut TileKind> {
        self.place(tile.index()).and_then(|place| self.kinds.get_mut(place))
    }

    /// Every tile, by rising number.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, &TileKind)> {
        let numbers = self.runs.iter().enumerate().flat_map(|(run, &(first, start))| {
            let end = self.runs.get(run + 1).map_or(self.kinds.len(), |&(_, next)| next);
            (first..).take(end - start)
        });
        numbers.map(Tile::new).zip(&self.kinds)
    }

    /// The number after the last tile's.
    pub(crate) fn end(&self) -> u32 {
        self.runs.last().map_or(0, |&(first, start)| first + (self.kinds.len() - start) as u32)
    }

    /// Adds a tile after the last.
    pub(super) fn append(&mut self, kind: TileKind) -> Tile {
        let index = self.end();
        self.push(index, kind);
        Tile::new(index)
    }

    pub(crate) fn try_reserve(&mut self, tiles: usize) -> Result<(), TryReserveError> {
        self.kinds.try_reserve(tiles)
    }

    /// Adds a tile whose number is `end` or more.
    pub(crate) fn push(&mut self, index: u32, kind: TileKind) {
        debug_assert!(index >= self.end());
        if self.runs.is_empty() || index != self.end() {
            self.runs.push((index, self.kinds.len()));
        }
        self.animated |= kind.animation.as_ref().is_some_and(|animation| animation.clip.is_running(0.0));
        self.has_corners |= kind.joins_at_corners();
        self.kinds.push(kind);
    }

    /// What a tile object shows at a time. Its `corner` and `axes` are from the object's position.
    pub(crate) fn object_art(&self, object: &MapObject, time: f64) -> Option<TileArt<'_>> {
        let look = object.look.as_ref().filter(|_| object.visible)?;
        let kind = self.kind(Tile::new(look.tile))?;
        let cel = kind.cel_at(time)?;
        // A frame of another size than the tile is fitted to the object too.
        let [own, frame] = [kind.size(), cel.size.as_dvec2()];
        let scale = kind.scale_to(object.drawn_size(), frame) / kind.scale_to(object.drawn_size(), own);
        let axes = object.drawn_axes();
        let corner = axes * (look.corner + (own - frame * scale) / 2.0);
        Some(TileArt {
            cel,
            foot: object.position,
            corner,
            axes: axes * DMat2::from_diagonal(scale),
            opacity: object.opacity,
            cell: None,
        })
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.animated
    }

    #[inline]
    fn place(&self, index: u32) -> Option<usize> {
        let next = self.runs.partition_point(|&(first, _)| first <= index);
        let (first, start) = self.runs[next.checked_sub(1)?];
        let place = start + (index - first) as usize;
        self.runs.get(next).is_none_or(|&(_, end)| place < end).then_some(place)
    }
}
