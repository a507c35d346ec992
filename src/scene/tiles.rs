use std::sync::Arc;

use glam::{DMat2, DVec2, DVec3, IVec2, UVec2};

use super::{Cel, Clip, Id, Image, Layer, Properties};
use crate::projection::Rect;

/// What a cell holds: a tile of the grid's [`Tileset`], perhaps mirrored or turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(u32);

/// One tile of a [`Tileset`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileKind {
    /// Its class, or nothing.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

/// The tiles that a grid can hold.
#[derive(Clone, Debug, Default)]
pub struct Tileset {}

impl Tileset {
    /// One tile for each frame of the image, numbered as the frames are.
    pub fn new(_image: &Image) -> Self {
        todo!()
    }

    /// Adds a tile that plays a clip of the image.
    pub fn add_animated(&mut self, _image: &Image, _clip: &Clip) -> Tile {
        todo!()
    }

    /// The art that a tile shows at a time.
    pub(crate) fn cel(&self, _tile: u32, _time: f64) -> Option<&Cel> {
        todo!()
    }

    pub(crate) fn is_animated(&self) -> bool {
        todo!()
    }
}

impl Tile {
    /// The tile with this number, as it was drawn.
    pub fn new(index: u32) -> Self {
        Self(index)
    }
}

pub(crate) enum Lattice {}
pub(crate) enum RenderOrder {}
pub(crate) enum Stagger {}

/// One tile as it is drawn: its art's point `p` lands on `foot + corner + axes * p`, from the
/// grid's origin. Flat or standing, the picture from above is the same.
pub(crate) struct TileArt<'a> {
    pub(crate) cel: &'a Cel,
    /// The ground point that it stands on and is sorted by.
    pub(crate) foot: DVec2,
    pub(crate) corner: DVec2,
    pub(crate) axes: DMat2,
}

/// Tiles in cells, without bounds.
#[derive(Clone, Debug)]
pub struct TileGrid {
    tileset: Arc<Tileset>,
}

impl TileGrid {
    /// An empty grid of rectangular cells.
    pub fn new(tileset: Tileset, _cell_size: UVec2) -> Self {
        Self { tileset: Arc::new(tileset) }
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, _cell: IVec2, _tile: Option<Tile>) {
        todo!()
    }

    /// The box around the cells that hold tiles, with art that sticks out of them.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        todo!()
    }

    /// No art is farther than this, in x or in y, from the foot that `standing` tiles have.
    pub(crate) fn standing_reach(&self) -> DVec2 {
        todo!()
    }

    /// Visits in drawing order at least the tiles whose flat art touches `area`.
    pub(crate) fn lying<'a>(&'a self, _area: Rect, _time: f64, _visit: impl FnMut(TileArt<'a>)) {
        todo!()
    }

    /// Visits at least the tiles whose foot is in `area`. A vertical run shares its lowest foot.
    pub(crate) fn standing<'a>(&'a self, _area: Rect, _time: f64, _visit: impl FnMut(TileArt<'a>)) {
        todo!()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.tileset.is_animated()
    }
}

/// A [`TileGrid`] at a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tilemap {
    /// The tiles.
    pub grid: TileGrid,
    /// `None` is the default layer.
    pub layer: Option<Id<Layer>>,
    /// Where the top left corner of cell (0, 0) is.
    pub position: DVec3,
}

impl Tilemap {
    /// The grid at the origin.
    pub fn new(grid: TileGrid) -> Self {
        Self { grid, layer: None, position: DVec3::ZERO }
    }
}
