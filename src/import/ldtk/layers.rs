//! The layers of one level.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2, dvec2, ivec2, uvec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::Entities;
use super::rules::{RuleReader, Rules};
use super::schema::{Layer, LayerDef, Level, Uid, vector};
use super::tilesets::{LoadedTileset, Tilesets};
use crate::import::budget::Budget;
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::import::json::Whole;
use crate::limits::SPRITE_SIDE;
use crate::projection::Rect;
use crate::scene::{
    AutoLayer, Lattice, LayerKey, LevelFrame, LooseOrder, LooseTile, MapContent, MapLayer, RenderOrder, Tile, TileGrid,
    TileKind, TilePlacer, Tileset,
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
    /// By a layer's definition and its tileset. Rules that cannot be read are `None`.
    pub(super) rules: FxHashMap<[Uid; 2], Option<Rc<Rules>>>,
}

impl LayerReader<'_, '_> {
    /// `number` tells the level from the project's others.
    pub(super) fn read(&mut self, (number, level): (usize, &Level), layer: &Layer) -> Result<MapLayer, Fault> {
        let (project, unknown) = (self.project, LayerDef::default());
        let place = format!("level `{}`, layer `{}`", excerpt(&level.identifier), excerpt(&layer.identifier));
        let fault = |message: String| Fault::new(project, format!("{place}: {message}"));
        let (def, values) = self.defs.get(&layer.layer_def_uid).cloned().unwrap_or((&unknown, Arc::default()));
        // LDtk's factor is the share of the camera's motion that the layer follows.
        let parallax = 1.0 - vector([def.parallax_factor_x, def.parallax_factor_y]);
        let size = dvec2(level.px_wid.0.into(), level.px_hei.0.into());
        let key = |definition: Uid| LayerKey { level: number, definition: definition.0 };
        let mut result = MapLayer {
            key: Some(key(layer.layer_def_uid)),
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
            let rules = self.rules(layer, def);
            let tiles = self.tiles(layer, (def, rules.as_deref()), &grid, &fault)?;
            fill(&mut grid, tiles, rules.is_some(), &mut self.files.budget).map_err(fault)?;
            if let Some((rules, sheet)) = rules.zip(layer.tileset.and_then(|uid| self.tilesets.sheets.get(&uid))) {
                self.files.budget.keep(256 + 16 * rules.ranks.len() as u64).map_err(fault)?;
                result.auto = Some(Arc::new(AutoLayer {
                    rules: rules.of(def, level, layer),
                    placer: placer(def, sheet),
                    source: key(source_of(layer, def)),
                    blocker: def.auto_tiles_killed_by_other_layer_uid.map(key),
                }));
            }
            result.content = MapContent::Tiles(grid.into());
            if layer.kind == "IntGrid" {
                let (mut values, cells) = (TileGrid::on(lattice, RenderOrder::default(), values), int_grid(layer));
                charge_chunks(cells.iter().map(|(cell, _)| *cell), &mut self.files.budget).map_err(fault)?;
                values.fill(cells.into_iter());
                values.size = Some(uvec2(layer.columns.0, layer.rows.0).min(UVec2::splat(SPRITE_SIDE)));
                result.int_grid = Some(Box::new(values));
            }
        }
        self.files.budget.keep(result.clone_bytes() as u64).map_err(fault)?;
        Ok(result)
    }

    /// The rules of a layer's definition, if it has any and a tileset for them.
    fn rules(&mut self, layer: &Layer, def: &LayerDef) -> Option<Rc<Rules>> {
        def.auto_rule_groups.as_array().filter(|groups| !groups.is_empty() && layer.kind != "Tiles")?;
        let (sheet, (source, _)) = (self.tilesets.sheets.get(&layer.tileset?)?, self.defs.get(&source_of(layer, def))?);
        let read = || {
            let reader =
                RuleReader { def, source, sheet, tileset: &self.tilesets.all, cell_side: layer.grid_size.0.into() };
            let rules = reader.read(&mut self.files.budget).map_err(|cause| {
                let message = format!("the rules of layer `{}` cannot be read: {cause}", excerpt(&layer.identifier));
                self.files
                    .warn(Fault::new(self.project, message).so("its tiles will not follow a change of its IntGrid"));
            });
            rules.ok().map(Rc::new)
        };
        self.rules.entry([def.uid, sheet.def.uid]).or_insert_with(read).clone()
    }

    /// The tiles that the file has for a layer, back to front.
    fn tiles(
        &mut self,
        layer: &Layer,
        (def, rules): (&LayerDef, Option<&Rules>),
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
        let (placer, columns) = (placer(def, sheet), layer.columns.0.max(1));
        let (mut tiles, mut order) = (Vec::new(), LooseOrder::BEFORE_ALL);
        for placed in saved {
            let has_art = |tile: &Tile| grid.tileset().kind(*tile).is_some_and(|kind| kind.cel.is_some());
            let Some(tile) = sheet.find(placed).filter(has_art) else {
                let [x, y] = placed.src.map(|it| it.0);
                self.files.warn(fault(format!("its tileset has no tile at ({x}, {y}), so that one is not drawn")));
                continue;
            };
            let (position, opacity) = (vector(placed.px), placed.alpha.unwrap_or(1.0).clamp(0.0, 1.0) as f32);
            let of_rule = placed.origin.zip(rules).map(|((rule, Whole(cell)), rules)| {
                (rules.ranks.get(&rule.0).copied().unwrap_or(0), uvec2(cell % columns, cell / columns).as_ivec2())
            });
            let (rank, source) = of_rule.unwrap_or_else(|| (0, grid.cell_at(position)));
            order = order.next(rank, [source.y, source.x]);
            tiles.extend(placer.place(grid, tile, position, opacity, order));
        }
        Ok(tiles)
    }
}

/// The definition of the layer whose IntGrid a layer's rules read.
fn source_of(layer: &Layer, def: &LayerDef) -> Uid {
    def.auto_source_layer_def_uid.filter(|_| layer.kind != "IntGrid").unwrap_or(def.uid)
}

fn placer(def: &LayerDef, sheet: &LoadedTileset) -> TilePlacer {
    let pivot = vector([def.tile_pivot_x, def.tile_pivot_y]).clamp(DVec2::ZERO, DVec2::ONE);
    TilePlacer { tile_side: sheet.def.tile_grid_size.0.into(), pivot }
}

/// Fills an empty grid. It keeps loose tiles only if rules may replace them, or a plain grid would draw them differently.
fn fill(grid: &mut TileGrid, tiles: Vec<LooseTile>, has_rules: bool, budget: &mut Budget) -> Result<(), String> {
    charge_chunks(tiles.iter().map(|loose| loose.cell), budget)?;
    if !has_rules && tiles.iter().all(|loose| *loose == LooseTile::plain(loose.cell, loose.tile)) {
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
    let mut kinds = Tileset::default();
    for (value, entry) in std::collections::BTreeMap::from_iter(def.values()).range(..Tile::END) {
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
