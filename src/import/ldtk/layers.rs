//! The layers of one level.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2, dvec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::Entities;
use super::schema::{Layer, LayerDef, Level, Uid, vector};
use super::stacking::Stacking;
use super::tilesets::Tilesets;
use crate::import::budget::Budget;
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::projection::snap2;
use crate::scene::{Lattice, MapContent, MapLayer, RenderOrder, Tile, TileGrid, TileKind, Tileset};

/// A layer whose grid cannot be made until the project's tileset is complete.
pub(super) struct Draft {
    layer: MapLayer,
    /// Its cell size and tiles, unless it holds entities.
    tiles: Option<(u16, Vec<(IVec2, Tile)>)>,
}

impl Draft {
    pub(super) fn finish(self, tileset: &Arc<Tileset>, budget: &mut Budget) -> Result<MapLayer, String> {
        budget.keep(self.layer.clone_bytes() as u64)?;
        let Some((side, tiles)) = self.tiles else { return Ok(self.layer) };
        Ok(MapLayer { content: MapContent::Tiles(grid(side, tileset.clone(), tiles, budget)?), ..self.layer })
    }
}

pub(super) struct LayerReader<'a, 'f> {
    pub(super) files: &'a mut Files<'f>,
    pub(super) project: &'a Path,
    pub(super) tilesets: Tilesets<'a>,
    pub(super) entities: Entities<'a>,
    /// Each definition, with a kind for each of its IntGrid values.
    pub(super) defs: FxHashMap<Uid, (&'a LayerDef, Arc<Tileset>)>,
}

impl LayerReader<'_, '_> {
    /// One draft for each grid that the layer's tiles need, back to front, and at least one.
    pub(super) fn read(&mut self, level: &Level, layer: &Layer) -> Result<Vec<Draft>, Fault> {
        let (project, unknown) = (self.project, LayerDef::default());
        let place = format!("level `{}`, layer `{}`", excerpt(&level.identifier), excerpt(&layer.identifier));
        let fault = |message: String| Fault::new(project, format!("{place}: {message}"));
        let (def, values) = self.defs.get(&layer.layer_def_uid).cloned().unwrap_or((&unknown, Arc::default()));
        let factor = vector([def.parallax_factor_x, def.parallax_factor_y]);
        if def.parallax_scaling && factor != DVec2::ZERO {
            let message = format!("layer `{}` has parallax scaling, and is drawn unscaled", excerpt(&layer.identifier));
            self.files.warn(Fault::new(project, message));
        }
        let plain = MapLayer {
            class: layer.kind.clone(),
            visible: layer.visible.unwrap_or(true),
            offset: dvec2(layer.offset_x.0.into(), layer.offset_y.0.into()),
            // LDtk's factor is the share of the camera's motion that the layer follows.
            parallax: 1.0 - factor,
            parallax_origin: dvec2(level.px_wid.0.into(), level.px_hei.0.into()) / 2.0,
            opacity: layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0) as f32,
            ..MapLayer::new(&layer.identifier, MapContent::Objects(Vec::new()))
        };
        if layer.kind == "Entities" {
            let content = MapContent::Objects(self.entities.read(self.files, &layer.entity_instances));
            return Ok(vec![Draft { layer: MapLayer { content, ..plain }, tiles: None }]);
        }

        let side = layer.grid_size.0.max(1);
        let stacks = self.stack(layer, def, side, plain.visible, &fault)?.stacks;
        self.files.budget.keep((stacks.len() * plain.clone_bytes()) as u64).map_err(fault)?;
        let draft = |alpha: f32, tiles| Draft {
            layer: MapLayer { opacity: plain.opacity * alpha, ..plain.clone() },
            tiles: Some((side, tiles)),
        };
        let mut drafts: Vec<_> = stacks.into_iter().map(|stack| draft(stack.alpha, stack.tiles)).collect();
        if drafts.is_empty() {
            drafts.push(draft(1.0, Vec::new()));
        }
        if layer.kind == "IntGrid" {
            let values = grid(side, values, int_grid(layer), &mut self.files.budget).map_err(fault)?;
            drafts[0].layer.int_grid = Some(Box::new(values));
        }
        Ok(drafts)
    }

    fn stack(
        &mut self,
        layer: &Layer,
        def: &LayerDef,
        side: u16,
        visible: bool,
        fault: &impl Fn(String) -> Fault,
    ) -> Result<Stacking, Fault> {
        let tiles = if layer.kind == "Tiles" { &layer.grid_tiles } else { &layer.auto_layer_tiles };
        let Some((uid, sheet)) = layer.tileset.and_then(|uid| Some((uid, self.tilesets.sheets.get(&uid)?))) else {
            if !tiles.is_empty() {
                self.files.warn(fault("its tileset is gone or is LDtk's own icons, so it is not drawn".into()));
            }
            return Ok(Stacking::new(1));
        };
        if let Some(unreadable) = &sheet.fault {
            return if visible && !tiles.is_empty() { Err(unreadable.clone()) } else { Ok(Stacking::new(1)) };
        }
        self.files.budget.lend(512 * tiles.len() as u64).map_err(fault)?;
        let (mut stacking, side) = (Stacking::new(sheet.def.tile_grid_size.0), f64::from(side));
        let slack = side - f64::from(sheet.def.tile_grid_size.0);
        let pivot = vector([def.tile_pivot_x, def.tile_pivot_y]).clamp(DVec2::ZERO, DVec2::ONE);
        for placed in tiles {
            let Some((tile, size)) = self.tilesets.find(uid, placed) else {
                let [x, y] = placed.src.map(|it| it.0);
                self.files.warn(fault(format!("its tileset has no tile at ({x}, {y}), so that one is not drawn")));
                continue;
            };
            let flips = glam::bvec2(placed.flips.0 & 1 != 0, placed.flips.0 & 2 != 0);
            // A tile of another size than the grid's meets its cell at the layer's pivot, which flips with it.
            let corner = snap2(vector(placed.px) + DVec2::select(flips, 1.0 - pivot, pivot) * slack);
            let cell = snap2(vector(placed.px) / side);
            // A grid puts art at its cell's bottom left corner.
            let offset = corner - cell * side - dvec2(0.0, side - f64::from(size.y));
            let tile = self.tilesets.shift(self.files, tile, offset.as_ivec2()).map_err(fault)?;
            let entry = (cell.as_ivec2(), tile.with_flip_x(flips.x).with_flip_y(flips.y));
            let alpha = placed.alpha.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
            stacking
                .push(entry, [corner.as_i64vec2(), size.as_i64vec2()], alpha, &mut self.files.budget)
                .map_err(fault)?;
        }
        Ok(stacking)
    }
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

fn grid(side: u16, tileset: Arc<Tileset>, tiles: Vec<(IVec2, Tile)>, budget: &mut Budget) -> Result<TileGrid, String> {
    let chunks: FxHashSet<_> = tiles.iter().map(|(cell, _)| *cell >> TileGrid::CHUNK_SIDE.ilog2()).collect();
    budget.keep(chunks.len() as u64 * TileGrid::CHUNK_BYTES)?;
    let mut grid = TileGrid::on(Lattice::orthogonal(UVec2::splat(side.into())), RenderOrder::default(), tileset);
    grid.fill(tiles.into_iter());
    Ok(grid)
}
