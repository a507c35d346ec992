//! The layers of one level.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2, dvec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::Entities;
use super::schema::{Layer, LayerDef, Level, Uid, vector};
use super::tilesets::Tilesets;
use crate::import::budget::Budget;
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::projection::Rect;
use crate::scene::{
    Lattice, LevelFrame, LooseOrder, LooseTile, MapContent, MapLayer, RenderOrder, Tile, TileGrid, TileKind,
    TilePlacer, Tileset,
};

/// LDtk draws no layer smaller than this.
const LEAST_SCALE: f64 = 0.01;

pub(super) struct LayerReader<'a, 'f> {
    pub(super) files: &'a mut Files<'f>,
    pub(super) project: &'a Path,
    pub(super) tilesets: Tilesets<'a>,
    pub(super) entities: Entities<'a>,
    /// Each definition, with a kind for each of its IntGrid values.
    pub(super) defs: FxHashMap<Uid, (&'a LayerDef, Arc<Tileset>)>,
}

impl LayerReader<'_, '_> {
    pub(super) fn read(&mut self, level: &Level, layer: &Layer) -> Result<MapLayer, Fault> {
        let (project, unknown) = (self.project, LayerDef::default());
        let place = format!("level `{}`, layer `{}`", excerpt(&level.identifier), excerpt(&layer.identifier));
        let fault = |message: String| Fault::new(project, format!("{place}: {message}"));
        let (def, values) = self.defs.get(&layer.layer_def_uid).cloned().unwrap_or((&unknown, Arc::default()));
        // LDtk's factor is the share of the camera's motion that the layer follows.
        let parallax = 1.0 - vector([def.parallax_factor_x, def.parallax_factor_y]);
        let size = dvec2(level.px_wid.0.into(), level.px_hei.0.into());
        let mut result = MapLayer {
            class: layer.kind.clone(),
            visible: layer.visible.unwrap_or(true),
            offset: dvec2(layer.offset_x.0.into(), layer.offset_y.0.into()),
            parallax,
            // A layer that scales lines up at the level's corner, and any other at its centre.
            parallax_origin: if def.parallax_scaling { DVec2::ZERO } else { size / 2.0 },
            opacity: layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0) as f32,
            ..MapLayer::new(&layer.identifier, MapContent::Objects(Vec::new()))
        };
        if layer.kind == "Entities" {
            result.content = MapContent::Objects(self.entities.read(self.files, &layer.entity_instances));
        } else {
            let lattice = Lattice::orthogonal(UVec2::splat(layer.grid_size.0.into()));
            let mut grid = TileGrid::on(lattice, RenderOrder::default(), self.tilesets.all.clone());
            let scale = if def.parallax_scaling { parallax.x.max(LEAST_SCALE) } else { 1.0 };
            grid.level_frame = Some(LevelFrame { area: Rect::new(DVec2::ZERO, size).moved(-result.offset), scale });
            let tiles = self.tiles(layer, def, &grid, &fault)?;
            fill(&mut grid, tiles, &mut self.files.budget).map_err(fault)?;
            result.content = MapContent::Tiles(grid.into());
            if layer.kind == "IntGrid" {
                let (mut values, cells) = (TileGrid::on(lattice, RenderOrder::default(), values), int_grid(layer));
                charge_chunks(cells.iter().map(|(cell, _)| *cell), &mut self.files.budget).map_err(fault)?;
                values.fill(cells.into_iter());
                result.int_grid = Some(Box::new(values));
            }
        }
        self.files.budget.keep(result.clone_bytes() as u64).map_err(fault)?;
        Ok(result)
    }

    /// The tiles that the file has for a layer, back to front.
    fn tiles(
        &mut self,
        layer: &Layer,
        def: &LayerDef,
        grid: &TileGrid,
        fault: &impl Fn(String) -> Fault,
    ) -> Result<Vec<LooseTile>, Fault> {
        let saved = if layer.kind == "Tiles" { &layer.grid_tiles } else { &layer.auto_layer_tiles };
        let Some(sheet) = layer.tileset.and_then(|uid| self.tilesets.sheets.get(&uid)) else {
            if !saved.is_empty() {
                self.files.warn(fault("its tileset is gone or is LDtk's own icons, so it is not drawn".into()));
            }
            return Ok(Vec::new());
        };
        if let Some(unreadable) = &sheet.fault {
            let is_needed = layer.visible != Some(false) && !saved.is_empty();
            return if is_needed { Err(unreadable.clone()) } else { Ok(Vec::new()) };
        }
        self.files.budget.keep((2 * size_of::<LooseTile>() * saved.len()) as u64).map_err(fault)?;
        let pivot = vector([def.tile_pivot_x, def.tile_pivot_y]).clamp(DVec2::ZERO, DVec2::ONE);
        let placer = TilePlacer { tile_side: sheet.def.tile_grid_size.0.into(), pivot };
        let (mut tiles, mut order) = (Vec::new(), LooseOrder::BEFORE_ALL);
        for placed in saved {
            let has_art = |tile: &Tile| grid.tileset().kind(*tile).is_some_and(|kind| kind.cel.is_some());
            let Some(tile) = sheet.find(placed).filter(has_art) else {
                let [x, y] = placed.src.map(|it| it.0);
                self.files.warn(fault(format!("its tileset has no tile at ({x}, {y}), so that one is not drawn")));
                continue;
            };
            let (position, opacity) = (vector(placed.px), placed.alpha.unwrap_or(1.0).clamp(0.0, 1.0) as f32);
            let source = grid.cell_at(position);
            order = order.next(0, [source.y, source.x]);
            tiles.extend(placer.place(grid, tile, position, opacity, order));
        }
        Ok(tiles)
    }
}

/// Fills an empty grid. It keeps loose tiles only if a plain grid would draw them differently.
fn fill(grid: &mut TileGrid, tiles: Vec<LooseTile>, budget: &mut Budget) -> Result<(), String> {
    charge_chunks(tiles.iter().map(|loose| loose.cell), budget)?;
    if tiles.iter().all(|loose| *loose == LooseTile::plain(loose.cell, loose.tile)) {
        grid.fill(tiles.into_iter().map(|loose| (loose.cell, loose.tile)));
    } else {
        grid.replace_loose([IVec2::ZERO; 2], |_| false, tiles);
    }
    Ok(())
}

fn charge_chunks(cells: impl Iterator<Item = IVec2>, budget: &mut Budget) -> Result<(), String> {
    let chunks: FxHashSet<_> = cells.map(|cell| cell >> TileGrid::CHUNK_SIDE.ilog2()).collect();
    budget.keep(chunks.len() as u64 * TileGrid::CHUNK_BYTES)
}

/// A kind for each IntGrid value of a layer, numbered by the value, whose class is the value's name.
pub(super) fn value_kinds(def: &LayerDef) -> Tileset {
    let values =
        def.int_grid_values.iter().zip(1..).map(|(entry, place)| (entry.value.map_or(place, |it| it.0), entry));
    let mut kinds = Tileset::default();
    for (value, entry) in std::collections::BTreeMap::from_iter(values).range(..Tile::END) {
        kinds.push(*value, TileKind { class: entry.identifier.clone().unwrap_or_default(), ..TileKind::default() });
    }
    kinds
}

fn int_grid(layer: &Layer) -> Vec<(IVec2, Tile)> {
    let columns = layer.columns.0.max(1);
    let cell = |(place, value): (u32, u32)| {
        (value > 0).then(|| (ivec2((place % columns) as i32, (place / columns) as i32), Tile::new(value)))
    };
    match &layer.int_grid_csv {
        Some(values) => (0..).zip(values.iter().map(|it| it.0)).filter_map(cell).collect(),
        None => layer
            .int_grid
            .iter()
            .map(|it| (it.coord_id.0, it.v.0.saturating_add(1).max(0) as u32))
            .filter_map(cell)
            .collect(),
    }
}
