use std::collections::BTreeMap;

use glam::{DVec2, DVec3, IVec2};

use super::grid::TileGrid;
use super::heights::Heights;
use super::tile::Tile;
use crate::scene::items::mask::Mask;
use crate::scene::{Color, Id, Layer, Material, Recolor};

/// A [`TileGrid`] at a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tilemap {
    /// The tiles.
    pub grid: TileGrid,
    /// The tile that each character of a scene file's `rows` stands for, to set more of them.
    pub legend: BTreeMap<char, Tile>,
    /// `None` is the default layer.
    pub layer: Option<Id<Layer>>,
    /// Where the top left corner of cell (0, 0) is.
    pub position: DVec3,
    /// With these it is terrain.
    pub(crate) heights: Option<Heights>,
    /// In terrain, the units of z in one step of a cell's [`height`](Self::height).
    pub rise: f64,
    /// In terrain, the tiles of a column's sides, each one tile high, from its highest point down. The last repeats. With
    /// none, a column's sides show its own tile.
    pub side: Vec<Tile>,
    /// How much the sides of its solids are darkened, from 0 to 1. `None` is the layer's.
    pub shade: Option<f32>,
    /// Multiplies every colour.
    pub tint: Color,
    /// From 0 to 1.
    pub opacity: f32,
    /// The sprite or shape that says where it shows.
    pub mask: Option<Box<Mask>>,
    /// Whether it is drawn. A hidden one blocks no light either.
    pub visible: bool,
    /// A shader and its values, in place of its layer's.
    pub material: Option<Box<Material>>,
    /// A colour swap, in place of its layer's.
    pub recolor: Option<Id<Recolor>>,
}

impl Tilemap {
    /// The grid at the origin.
    pub fn new(grid: TileGrid) -> Self {
        Self {
            grid,
            layer: None,
            position: DVec3::ZERO,
            legend: BTreeMap::new(),
            heights: None,
            rise: 8.0,
            side: Vec::new(),
            shade: None,
            tint: Color::WHITE,
            opacity: 1.0,
            mask: None,
            visible: true,
            material: None,
            recolor: None,
        }
    }

    /// The height of a cell's column, in steps of `rise`.
    pub fn height(&self, cell: IVec2) -> u32 {
        self.heights.as_ref().map_or(0, |heights| heights.get(cell))
    }

    /// Raises or lowers a cell. From the first call on, an orthogonal tilemap on an upright layer is terrain: each filled
    /// cell is a column with its tile on top.
    ///
    /// ```
    /// use pixloom::glam::{IVec2, UVec2};
    /// use pixloom::{Image, Layer, LayerKind, Scene, SolidId, Tile, TileGrid, Tilemap, Tileset, image::RgbaImage};
    ///
    /// let mut scene = Scene::new();
    /// let land = scene.add(Layer::new(LayerKind::Upright));
    /// let grid = TileGrid::new(Tileset::new(&Image::new(RgbaImage::new(16, 16))), UVec2::splat(16));
    /// let hills = scene.add(Tilemap::new(grid).on(land));
    ///
    /// let cell = IVec2::new(2, 1);
    /// scene[hills].grid.set(cell, Some(Tile::new(0)));
    /// scene[hills].set_height(cell, 3);
    /// assert_eq!(scene.cell_top(SolidId::Tilemap(hills), cell), Some([40.0, 24.0, 24.0].into()));
    /// ```
    pub fn set_height(&mut self, cell: IVec2, height: u32) {
        self.heights.get_or_insert_default().set(cell, height);
    }

    /// This tilemap at a point on the ground.
    #[must_use]
    pub fn at(self, ground: impl Into<DVec2>) -> Self {
        Self { position: ground.into().extend(0.0), ..self }
    }

    /// This tilemap on a layer.
    #[must_use]
    pub fn on(self, layer: Id<Layer>) -> Self {
        Self { layer: Some(layer), ..self }
    }
}
