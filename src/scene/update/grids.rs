//! Where the grids and the map of a layer are in the world, and which solids their tiles make.

use glam::{DVec2, DVec3, IVec2};

use crate::projection::Projection;
use crate::scene::{
    Columns, DrawnSolids, GridPlace, Id, Layer, LayerKind, MapLayer, Scene, Squares, TileGrid, Tilemap,
};

/// The solids that a grid's tiles are.
#[derive(Clone, Copy)]
pub(crate) enum GridSolids<'a> {
    Columns(Columns<'a>),
    Drawn(DrawnSolids<'a>),
}

impl Scene {
    /// Where a point of one layer of a layer's map is in the world, such as an object's `position`. This accounts for
    /// offsets, for z and for the isometric camera, and not for parallax. `None` if the scene has no such layer.
    pub fn map_point(&self, layer: Id<Layer>, part: &MapLayer, point: DVec2) -> Option<DVec3> {
        Some(self.map_place(self.get(layer)?, part).point(point))
    }

    /// Without the layer's drift and parallax.
    pub(crate) fn map_place(&self, layer: &Layer, part: &MapLayer) -> GridPlace {
        let squares = self.squares_on(layer, part.squares);
        // On the ground an upward offset may as well be north, unless the camera can turn the two apart.
        let z = match layer.kind {
            LayerKind::Upright => part.z,
            _ => squares.map_or(0.0, |_| part.lift),
        };
        place(layer.origin() + DVec3::Z * z, part.offset + DVec2::Y * part.lift.min(z).max(0.0), squares)
    }

    /// Without the layer's drift.
    pub(crate) fn tilemap_place(&self, layer: &Layer, tilemap: &Tilemap) -> GridPlace {
        place(layer.origin() + tilemap.position, DVec2::ZERO, self.squares_on(layer, tilemap.grid.lattice.squares()))
    }

    /// The squares of an isometric grid, if it lies on them.
    fn squares_on(&self, layer: &Layer, squares: Option<Squares>) -> Option<Squares> {
        squares.filter(|_| {
            self.camera.projection == Projection::Isometric && layer.turns && layer.kind != LayerKind::Screen
        })
    }
}

fn place(origin: DVec3, offset: DVec2, squares: Option<Squares>) -> GridPlace {
    let offset = squares.map_or(offset, |squares| squares.from_pixels * (offset - squares.origin));
    GridPlace { origin: origin + offset.extend(0.0), unprojection: squares.map(|squares| squares.from_pixels) }
}

impl<'a> GridSolids<'a> {
    pub(crate) fn of_map(layer: &Layer, part: &'a MapLayer, place: GridPlace) -> Option<Self> {
        let grid = part.tiles().filter(|_| layer.kind == LayerKind::Upright && part.solid)?;
        let columns = |rise| Columns { grid, origin: place.origin, heights: None, rise, side: &[] };
        Self::new(grid, place, part.height, part.height.or(layer.height).map(columns))
    }

    pub(crate) fn of_tilemap(layer: &Layer, tilemap: &'a Tilemap, place: GridPlace) -> Option<Self> {
        let Tilemap { grid, heights, rise, side, .. } = Some(tilemap).filter(|_| layer.kind == LayerKind::Upright)?;
        let columns = |heights| Columns { grid, origin: place.origin, heights: Some(heights), rise: *rise, side };
        Self::new(grid, place, None, heights.as_ref().map(columns))
    }

    fn new(grid: &'a TileGrid, place: GridPlace, height: Option<f64>, columns: Option<Columns<'a>>) -> Option<Self> {
        let is_valid = |height: f64| height.is_finite() && height >= 0.0;
        match grid.lattice.interlocks() {
            true => Some(Self::Drawn(DrawnSolids { grid, place, height: height.filter(|height| is_valid(*height)) })),
            false => columns.filter(|it| grid.lattice.is_orthogonal() && is_valid(it.rise)).map(Self::Columns),
        }
        .filter(|_| place.origin.is_finite())
    }

    /// The z of the top over the middle of a cell.
    pub(super) fn top(&self, cell: IVec2) -> Option<f64> {
        match self {
            Self::Columns(columns) => {
                columns.at(cell).map(|column| column.prism.top_at(column.prism.bounds().center()))
            }
            Self::Drawn(tiles) => tiles.top(cell),
        }
    }
}
