//! The fields of LDtk's JSON that are read. Those that older versions lack are optional.

use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

use crate::import::json::{Whole, nullable, or_default};

/// The number by which a file refers to a definition.
pub(super) type Uid = Whole<i64>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `defs` and `levels`")]
pub(super) struct Project {
    pub(super) defs: Definitions,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) default_grid_size: Whole<u32>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) bg_color: String,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) world_layout: String,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) levels: Vec<Level>,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) world_layout: String,
    pub(super) levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    /// Front to back.
    pub(super) layers: Vec<LayerDef>,
    pub(super) tilesets: Vec<TilesetDef>,
    pub(super) entities: Vec<EntityDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDef {
    pub(super) uid: Uid,
    pub(super) identifier: String,
    pub(super) parallax_factor_x: f64,
    pub(super) parallax_factor_y: f64,
    pub(super) parallax_scaling: bool,
    pub(super) tile_pivot_x: f64,
    pub(super) tile_pivot_y: f64,
    #[serde(deserialize_with = "or_default")]
    pub(super) int_grid_values: Vec<IntGridValue>,
    /// In the order in which they are tried. They are read only when a layer has them, by `rules`.
    pub(super) auto_rule_groups: Value,
    #[serde(deserialize_with = "or_default")]
    pub(super) auto_source_layer_def_uid: Option<Uid>,
    #[serde(deserialize_with = "or_default")]
    pub(super) auto_tiles_killed_by_other_layer_uid: Option<Uid>,
    /// The field of a level that has its biomes.
    #[serde(deserialize_with = "or_default")]
    pub(super) biome_field_uid: Option<Uid>,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    /// Before version 0.8, it is the entry's place, from 1.
    pub(super) value: Option<Whole<u32>>,
    pub(super) identifier: Option<String>,
    #[serde(default, rename = "groupUid", deserialize_with = "or_default")]
    pub(super) group: Option<Whole<u32>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDef {
    pub(super) uid: Uid,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) px_wid: Whole<u32>,
    pub(super) px_hei: Whole<u32>,
    pub(super) tile_grid_size: Whole<u32>,
    pub(super) spacing: Whole<u16>,
    pub(super) padding: Whole<u16>,
    #[serde(deserialize_with = "or_default")]
    pub(super) enum_tags: Vec<EnumTag>,
    #[serde(deserialize_with = "or_default")]
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<Whole<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: Whole<u32>,
    pub(super) data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDef {
    pub(super) uid: Uid,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) world_x: Whole<i32>,
    #[serde(default)]
    pub(super) world_y: Whole<i32>,
    #[serde(default)]
    pub(super) world_depth: Whole<i32>,
    pub(super) px_wid: Whole<u32>,
    pub(super) px_hei: Whole<u32>,
    #[serde(default, rename = "__bgColor", deserialize_with = "or_default")]
    pub(super) bg_color: String,
    pub(super) bg_rel_path: Option<String>,
    #[serde(default, rename = "bgPos", deserialize_with = "or_default")]
    pub(super) bg_mode: String,
    pub(super) bg_pivot_x: Option<f64>,
    pub(super) bg_pivot_y: Option<f64>,
    #[serde(default, rename = "__bgPos", deserialize_with = "or_default")]
    pub(super) bg_place: Option<BackgroundPlace>,
    pub(super) external_rel_path: Option<String>,
    /// Front to back. It is null where they are in the external file.
    pub(super) layer_instances: Option<Vec<Layer>>,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub(super) top_left_px: [f64; 2],
    pub(super) scale: [f64; 2],
    /// x, y, width and height in the image.
    pub(super) crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(default, rename = "__cWid")]
    pub(super) columns: Whole<u32>,
    #[serde(default, rename = "__cHei", deserialize_with = "or_default")]
    pub(super) rows: Whole<u32>,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: Whole<u16>,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f64>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub(super) offset_x: Whole<i32>,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub(super) offset_y: Whole<i32>,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<Uid>,
    #[serde(default)]
    pub(super) layer_def_uid: Uid,
    pub(super) visible: Option<bool>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) seed: Whole<i32>,
    /// The optional groups of rules that are switched on.
    #[serde(default, deserialize_with = "or_default")]
    pub(super) optional_rules: Vec<Uid>,
    pub(super) int_grid_csv: Option<Vec<Whole<u32>>>,
    /// The form of `int_grid_csv` before version 0.8.
    #[serde(default, deserialize_with = "nullable")]
    pub(super) int_grid: Vec<OldIntGridCell>,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) auto_layer_tiles: Vec<PlacedTile>,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) grid_tiles: Vec<PlacedTile>,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldIntGridCell {
    pub(super) coord_id: Whole<u32>,
    /// From 0, so one less than the value.
    pub(super) v: Whole<i32>,
}

#[derive(Deserialize)]
pub(super) struct PlacedTile {
    /// Its top left corner in the layer.
    pub(super) px: [f64; 2],
    /// Its top left corner in the tileset's image.
    pub(super) src: [Whole<i32>; 2],
    /// Bit 0 flips x, and bit 1 flips y.
    #[serde(default, rename = "f")]
    pub(super) flips: Whole<u8>,
    #[serde(rename = "a")]
    pub(super) alpha: Option<f64>,
    /// For a tile of a rule: the rule, and the number of the cell that placed it.
    #[serde(default, rename = "d", deserialize_with = "or_default")]
    pub(super) origin: Option<(Whole<i32>, Whole<u32>)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) iid: String,
    #[serde(default)]
    pub(super) def_uid: Uid,
    /// Where its pivot is.
    pub(super) px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f64; 2]>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(default, rename = "__tags", deserialize_with = "or_default")]
    pub(super) tags: Vec<String>,
    #[serde(default, deserialize_with = "nullable")]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(default, rename = "__type")]
    pub(super) kind: String,
    #[serde(default, rename = "defUid", deserialize_with = "or_default")]
    pub(super) def_uid: Option<Uid>,
    #[serde(default, rename = "__value")]
    pub(super) value: Value,
}

impl LayerDef {
    /// Each IntGrid value with its number.
    pub(super) fn values(&self) -> impl Iterator<Item = (u32, &IntGridValue)> {
        self.int_grid_values.iter().zip(1..).map(|(entry, place)| (entry.value.map_or(place, |it| it.0), entry))
    }
}

/// A pair of the file's numbers, in a range that keeps their sums and products finite.
pub(super) fn vector([x, y]: [f64; 2]) -> DVec2 {
    const FAR: DVec2 = DVec2::splat((1 << 30) as f64);
    DVec2::new(x, y).clamp(-FAR, FAR)
}
