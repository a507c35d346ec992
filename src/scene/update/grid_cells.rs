//! Finds the cells of a scene's grids: those that are solids in an area, and the top of one.

use glam::{DVec2, DVec3, IVec2};

use super::grids::GridSolids;
use super::solids::{Solid, SolidId};
use crate::projection::Rect;
use crate::scene::{Color, GridPlace, Id, Layer, Scene, TileGrid, TileKind, Tilemap};
use crate::solid::Prism;

/// A visible grid, where it is now.
struct PlacedGrid<'a> {
    id: SolidId,
    grid: &'a TileGrid,
    place: GridPlace,
    solids: Option<GridSolids<'a>>,
    cutaway: bool,
    is_translucent: bool,
}

impl Scene {
    /// The middle of the top of a cell of a tilemap, or of the highest tile that a layer's map has in that cell. A tile that
    /// is no solid counts as flat. [`View::project`](crate::View::project) tells where that point is shown.
    ///
    /// `None` if the cell is empty or hidden.
    pub fn cell_top(&self, grid: SolidId, cell: IVec2) -> Option<DVec3> {
        let mut highest: Option<DVec3> = None;
        let mut visit = |PlacedGrid { grid, place, solids, .. }: PlacedGrid| {
            let top = solids.map_or_else(|| grid.get(cell).map(|_| place.origin.z), |solids| solids.top(cell));
            if let Some(top) = top.filter(|top| highest.is_none_or(|highest| *top >= highest.z)) {
                highest = Some(place.point(grid.cell_center(cell)).with_z(top));
            }
        };
        match grid {
            SolidId::Tilemap(id) => visit(self.tilemap_grid(id, self.get(id)?)?),
            SolidId::Layer(id) => self.map_grids(id, self.get(id)?, false).for_each(visit),
            SolidId::Block(_) | SolidId::Sprite(_) => {}
        }
        highest
    }

    /// Whether any grid's tiles are solids, and whether any of those are drawn art.
    pub(crate) fn has_grid_solids(&self) -> (bool, bool) {
        let maps = self.iter::<Layer>().flat_map(|(id, layer)| self.map_grids(id, layer, false));
        let grids = maps.chain(self.iter::<Tilemap>().filter_map(|(id, tilemap)| self.tilemap_grid(id, tilemap)));
        grids
            .filter_map(|grid| grid.solids)
            .fold((false, false), |(_, drawn), it| (true, drawn || matches!(it, GridSolids::Drawn(_))))
    }

    /// Calls `visit` with each visible cell of a space that is a solid, and whose outline may touch `area`.
    pub(super) fn grid_solids_near(&self, area: Rect, visit: &mut dyn FnMut(Solid)) {
        let layers = self.iter::<Layer>().filter(|(_, layer)| layer.map.is_some() && layer.is_in_space());
        let tilemaps = self.iter::<Tilemap>().filter(|(_, it)| self.layer_of(it.layer).is_some_and(Layer::is_in_space));
        let maps = layers.flat_map(|(id, layer)| self.map_grids(id, layer, true));
        for placed in maps.chain(tilemaps.filter_map(|(id, tilemap)| self.tilemap_grid(id, tilemap))) {
            let PlacedGrid { id, solids, cutaway, is_translucent, .. } = placed;
            let mut add = |cell, kind: &TileKind, prism: Prism| {
                if prism.bounds().intersection(area).size().min_element() >= 0.0 {
                    let is_translucent = is_translucent || !kind.middle_alpha().is_multiple_of(u8::MAX);
                    visit(Solid { id, cell, prism, cutaway, is_translucent });
                }
            };
            match solids {
                Some(GridSolids::Columns(columns)) => columns.visit(area, |it| add(Some(it.cell), it.kind, it.prism)),
                Some(GridSolids::Drawn(tiles)) => tiles.visit(area, 0.0, |kind, prism, art| add(art.cell, kind, prism)),
                None => {}
            }
        }
    }

    /// The tile layers of a layer's map. With `in_space`, those that have parallax are left out.
    fn map_grids<'a>(
        &'a self,
        id: Id<Layer>,
        layer: &'a Layer,
        in_space: bool,
    ) -> impl Iterator<Item = PlacedGrid<'a>> {
        let parts =
            layer.map.and_then(|map| self.get(map)).filter(|_| layer.visible).into_iter().flat_map(|map| &map.layers);
        parts.filter(move |part| layer.takes(part) && (!in_space || part.parallax == DVec2::ONE)).filter_map(
            move |part| {
                let place = self.drifted(layer, self.map_place(layer, part));
                Some(PlacedGrid {
                    id: SolidId::Layer(id),
                    grid: part.tiles()?,
                    place,
                    solids: GridSolids::of_map(layer, part, place),
                    cutaway: layer.cutaway || part.cutaway,
                    is_translucent: is_faded(layer, part.tint, part.opacity),
                })
            },
        )
    }

    fn tilemap_grid<'a>(&'a self, id: Id<Tilemap>, tilemap: &'a Tilemap) -> Option<PlacedGrid<'a>> {
        let layer = self.layer_of(tilemap.layer).filter(|layer| layer.visible && tilemap.visible)?;
        let place = self.drifted(layer, self.tilemap_place(layer, tilemap));
        Some(PlacedGrid {
            id: SolidId::Tilemap(id),
            grid: &tilemap.grid,
            place,
            solids: GridSolids::of_tilemap(layer, tilemap, place),
            cutaway: layer.cutaway,
            is_translucent: is_faded(layer, tilemap.tint, tilemap.opacity),
        })
    }

    pub(super) fn drifted(&self, layer: &Layer, place: GridPlace) -> GridPlace {
        GridPlace { origin: place.origin + (layer.velocity * self.layer_time(layer)).extend(0.0), ..place }
    }
}

fn is_faded(layer: &Layer, tint: Color, opacity: f32) -> bool {
    layer.tint.faded(layer.opacity).w * tint.faded(opacity).w < 1.0
}
