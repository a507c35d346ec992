//! The JSON Schema, which is derived from the tables and also says where a stray key belongs.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::tables::SceneFile;
use super::value::{Rule, Value as _};

// With everything inline, an editor finds a key's description and its choices in one place.
static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Pixloom scene",
        "description": "A scene for Pixloom. One unit is one art pixel: x runs right, y down, and z is height. \
                        Angles are degrees clockwise, times are seconds, and paths are relative to this file.",
        "type": "object",
        "properties": SceneFile::schema(&Rule::ANY)["properties"],
        "additionalProperties": false,
    })
});

/// The scene format as a JSON Schema (draft 7), with which TOML editors complete and explain keys.
///
/// ```
/// assert!(pixloom::scene_schema().contains("integer-crop"));
/// ```
pub fn scene_schema() -> String {
    format!("{:#}\n", *SCHEMA)
}

pub(crate) fn schema_json() -> &'static Value {
    &SCHEMA
}

/// Whether the key is written as `[[key]]`.
pub(super) fn is_list_of_tables(key: &str) -> bool {
    SCHEMA["properties"][key]["type"] == "array"
}

/// Says where a key belongs, if it is known elsewhere.
pub(super) fn home_of(key: &str) -> Option<String> {
    let tables = SCHEMA["properties"].as_object()?;
    if tables.contains_key(key) {
        return Some(format!("`{key}` belongs at the top level of the file"));
    }
    let knows = |table: &Value| table["properties"].get(key).is_some();
    let homes = tables.iter().filter_map(|(name, table)| match table {
        _ if knows(table) => Some(format!("[{name}]")),
        _ if knows(&table["items"]) => Some(format!("[[{name}]]")),
        _ => knows(&table["additionalProperties"]).then(|| format!("[{name}.NAME]")),
    });
    let homes: Vec<_> = homes.collect();
    (!homes.is_empty()).then(|| format!("`{key}` is a key of {}", homes.join(", ")))
}
