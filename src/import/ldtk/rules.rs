//! The rules of a layer's definition, and which of them a level switches on.

use std::sync::Arc;

use glam::{BVec2, DVec2, IVec2, UVec2, ivec2, uvec2};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::schema::{Layer, LayerDef, Level, Uid, vector};
use super::tilesets::LoadedTileset;
use crate::autotile::{Checker, Condition, Perlin, Rule, RuleSet, Stamp, Test};
use crate::import::budget::{Budget, area};
use crate::import::json::Whole;
use crate::scene::{Tile, Tileset};

/// In a pattern, this stands for any value but 0. Other numbers from [`GROUP`] up stand for groups of values.
const ANYTHING: u32 = 1_000_001;
const GROUP: u32 = 1000;
/// The editor's patterns are at most 9 cells wide, and its noise has a few octaves.
const WIDEST_PATTERN: usize = 15;
const MOST_OCTAVES: u8 = 16;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GroupDef {
    uid: Uid,
    active: Option<bool>,
    is_optional: bool,
    required_biome_values: Vec<String>,
    /// 0 asks for any of those biomes, and 1 for all.
    biome_requirement_mode: Whole<u8>,
    rules: Vec<RuleDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RuleDef {
    uid: Whole<i32>,
    active: Option<bool>,
    /// A square, along its rows. A negative number forbids what the positive one asks for, and 0 asks for nothing.
    pattern: Vec<Whole<i32>>,
    out_of_bounds_value: Option<Whole<u32>>,
    flip_x: bool,
    flip_y: bool,
    break_on_match: bool,
    chance: Option<f64>,
    perlin_active: bool,
    perlin_seed: Whole<i32>,
    perlin_scale: Option<f64>,
    perlin_octaves: Option<Whole<u8>>,
    x_modulo: Whole<i16>,
    y_modulo: Whole<i16>,
    x_offset: Whole<i16>,
    y_offset: Whole<i16>,
    checker: String,
    tile_mode: String,
    tile_rects_ids: Vec<Vec<Whole<u32>>>,
    /// The form of `tile_rects_ids` before version 1.5: one stamp, or single tiles to choose from.
    tile_ids: Option<Vec<Whole<u32>>>,
    pivot_x: f64,
    pivot_y: f64,
    tile_x_offset: Option<Whole<i16>>,
    tile_y_offset: Whole<i16>,
    tile_random_x_min: Whole<i16>,
    tile_random_x_max: Whole<i16>,
    tile_random_y_min: Whole<i16>,
    tile_random_y_max: Whole<i16>,
    alpha: Option<f64>,
}

/// The rules of one definition with one tileset, which all levels share.
pub(super) struct Rules {
    groups: Vec<(GroupDef, Vec<Arc<Rule>>)>,
    /// By a rule's `uid`.
    pub(super) ranks: FxHashMap<i32, u32>,
}

/// What a definition's rules are read against.
pub(super) struct RuleReader<'a> {
    pub(super) def: &'a LayerDef,
    /// The definition of the IntGrid layer that they read.
    pub(super) source: &'a LayerDef,
    pub(super) sheet: &'a LoadedTileset<'a>,
    pub(super) tileset: &'a Tileset,
    pub(super) cell_side: f64,
}

impl RuleReader<'_> {
    pub(super) fn read(&self, budget: &mut Budget) -> Result<Rules, String> {
        let defs = Vec::<GroupDef>::deserialize(&self.def.auto_rule_groups).map_err(|error| error.to_string())?;
        // The first rule is drawn last.
        let uids = defs.iter().flat_map(|group| &group.rules).map(|rule| rule.uid.0);
        let ranks: FxHashMap<_, _> = uids.rev().zip(1..).collect();
        let mut groups = Vec::new();
        for mut group in defs {
            let mut rules = Vec::new();
            for def in std::mem::take(&mut group.rules).into_iter().filter(|rule| rule.active != Some(false)) {
                let rule = self.rule(&def, ranks[&def.uid.0], budget)?;
                rules.extend((!rule.stamps.is_empty()).then(|| Arc::new(rule)));
            }
            groups.push((group, rules));
        }
        Ok(Rules { groups, ranks })
    }

    fn rule(&self, def: &RuleDef, rank: u32, budget: &mut Budget) -> Result<Rule, String> {
        let pair = |x: Whole<i16>, y: Whole<i16>| ivec2(x.0.into(), y.0.into());
        let fixed = pair(def.tile_x_offset.unwrap_or_default(), def.tile_y_offset);
        let random =
            [pair(def.tile_random_x_min, def.tile_random_y_min), pair(def.tile_random_x_max, def.tile_random_y_max)];
        let opacity = def.alpha.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
        let can_hide = opacity == 1.0 && fixed == IVec2::ZERO && random == [IVec2::ZERO; 2];
        let choices = match &def.tile_ids {
            Some(ids) => ids.chunks(if def.tile_mode == "Stamp" { usize::MAX } else { 1 }).collect(),
            None => Vec::from_iter(def.tile_rects_ids.iter().map(Vec::as_slice)),
        };
        let tiles: usize = choices.iter().map(|ids| ids.len()).sum();
        budget.keep(256 + 64 * (tiles + def.pattern.len()) as u64)?;
        budget.work(area(UVec2::splat(self.sheet.def.tile_grid_size.0)).saturating_mul(tiles as u64))?;
        Ok(Rule {
            uid: def.uid.0,
            rank,
            conditions: self.conditions(def)?,
            outside: def.out_of_bounds_value.map(|value| value.0),
            flips: BVec2::new(def.flip_x, def.flip_y),
            breaks: def.break_on_match,
            chance: def.chance.unwrap_or(1.0),
            perlin: def.perlin_active.then(|| Perlin {
                seed: def.perlin_seed.0,
                scale: def.perlin_scale.unwrap_or(0.2),
                octaves: def.perlin_octaves.map_or(2, |octaves| octaves.0.min(MOST_OCTAVES)),
            }),
            modulo: pair(def.x_modulo, def.y_modulo).max(IVec2::ONE),
            phase: pair(def.x_offset, def.y_offset),
            checker: match def.checker.as_str() {
                "Horizontal" => Checker::Horizontal,
                "Vertical" => Checker::Vertical,
                _ => Checker::None,
            },
            stamps: choices.into_iter().map(|ids| self.stamp(def, ids, can_hide)).collect(),
            offsets: random.map(|offset| fixed + offset),
            opacity,
            // Files that have this key are from the versions that do.
            reseeds_flips: def.tile_x_offset.is_some(),
        })
    }

    fn conditions(&self, def: &RuleDef) -> Result<Vec<Condition>, String> {
        let side = def.pattern.len().isqrt();
        if side * side != def.pattern.len() || side.is_multiple_of(2) || side > WIDEST_PATTERN {
            return Err(format!(
                "the pattern of rule {} is not a square of odd side up to {WIDEST_PATTERN}",
                def.uid.0
            ));
        }
        let side = side as i32;
        let members = |group| self.source.values().filter(move |(_, value)| value.group == Some(Whole(group)));
        let condition = |(place, Whole(number)): (i32, &Whole<i32>)| Condition {
            step: ivec2(place % side, place / side) - side / 2,
            test: match number.unsigned_abs() {
                ANYTHING => Test::NotEmpty,
                group @ GROUP.. => Test::InGroup(members(group / GROUP - 1).map(|(value, _)| value).collect()),
                value => Test::Is(value),
            },
            expected: *number > 0,
        };
        let mut conditions = Vec::from_iter((0..).zip(&def.pattern).filter(|(_, it)| it.0 != 0).map(condition));
        // The middle cell rules out most places, so it is tested first.
        conditions.sort_by_key(|condition| condition.step.length_squared());
        Ok(conditions)
    }

    /// The tiles keep the places that they have in the sheet, around the rule's pivot.
    fn stamp(&self, def: &RuleDef, ids: &[Whole<u32>], can_hide: bool) -> Stamp {
        let tiles = Vec::from_iter(ids.iter().filter_map(|id| self.sheet.tile(id.0)));
        let places = || tiles.iter().map(|(_, place)| place.as_dvec2());
        let [first, last] = [DVec2::min, DVec2::max].map(|pick| places().reduce(pick).unwrap_or_default());
        let unit = |pair| vector(pair).clamp(DVec2::ZERO, DVec2::ONE);
        let (pivot, tile_pivot) =
            (unit([def.pivot_x, def.pivot_y]), unit([self.def.tile_pivot_x, self.def.tile_pivot_y]));
        let offset = |place: DVec2| match def.tile_mode.as_str() {
            "Stamp" => {
                vector(((place - first - pivot * (last - first) + tile_pivot) * self.cell_side).into()).as_ivec2()
            }
            _ => IVec2::ZERO,
        };
        Stamp {
            hides_cell: can_hide && tiles.iter().any(|(tile, _)| self.is_opaque(*tile)),
            tiles: tiles.iter().map(|(tile, place)| (*tile, offset(place.as_dvec2()))).collect(),
        }
    }

    fn is_opaque(&self, tile: Tile) -> bool {
        let cel = self.tileset.kind(tile).and_then(|kind| kind.cel.as_ref());
        cel.is_some_and(|cel| (0..cel.size.y).all(|y| (0..cel.size.x).all(|x| cel.pixel(uvec2(x, y))[3] == u8::MAX)))
    }
}

impl Rules {
    /// Those that a layer of a level switches on.
    pub(super) fn of(&self, def: &LayerDef, level: &Level, layer: &Layer) -> RuleSet {
        let field = def.biome_field_uid.and_then(|uid| level.field_instances.iter().find(|it| it.def_uid == Some(uid)));
        let biomes =
            field.map(|field| field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice));
        let is_on = |group: &GroupDef| {
            let (is_active, required) = (group.active != Some(false), &group.required_biome_values);
            let has = |biomes: &[Value], name: &String| biomes.iter().any(|biome| biome == name);
            match biomes.filter(|_| is_active && !required.is_empty()) {
                Some(biomes) if group.biome_requirement_mode.0 == 0 => required.iter().any(|name| has(biomes, name)),
                Some(biomes) => required.iter().all(|name| has(biomes, name)),
                None => is_active && !group.is_optional || layer.optional_rules.contains(&group.uid),
            }
        };
        let rules = self.groups.iter().filter(|(group, _)| is_on(group)).flat_map(|(_, rules)| rules.iter().cloned());
        RuleSet::new(rules.collect(), layer.seed.0)
    }
}
