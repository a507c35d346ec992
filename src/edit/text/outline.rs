//! What the tools need to know of the text and cannot learn from the scene: where each item is, and how it is written.

use std::ops::Range;

use glam::DVec3;
use serde_json::Value as Json;
use toml::Spanned;
use toml::de::DeValue;

use super::item::{Item, Kind};
use super::spelling::Value;
use super::splices::Round;
use crate::format::number;

/// One item as the file has it.
pub(crate) struct Entry {
    /// Its bytes in the text.
    pub(crate) span: Range<usize>,
    pub(crate) keys: Json,
}

#[derive(Default)]
pub(crate) struct Outline([Vec<Entry>; Kind::ALL.len()]);

impl Outline {
    /// `root` was parsed from `text`.
    pub(crate) fn new<'a>(text: &'a str, root: &'a Spanned<DeValue<'a>>) -> Self {
        let round = Round::new(text, "\n");
        Self(Kind::ALL.map(|kind| {
            let entry = |item| Entry { span: item_span(&round, item), keys: json(item) };
            kind.list(root).iter().map(entry).collect()
        }))
    }

    pub(crate) fn list(&self, kind: Kind) -> &[Entry] {
        &self.0[kind as usize]
    }

    pub(crate) fn get(&self, item: Item) -> Option<&Entry> {
        self.list(item.kind).get(item.index)
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (Item, &Entry)> {
        self.list(kind).iter().enumerate().map(move |(index, entry)| (Item { kind, index }, entry))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Item, &Entry)> {
        Kind::ALL.into_iter().flat_map(|kind| self.of_kind(kind))
    }

    /// The item that the next one of its kind to be added will be.
    pub(crate) fn next(&self, kind: Kind) -> Item {
        Item { kind, index: self.list(kind).len() }
    }
}

impl Entry {
    /// The value of a key that holds text.
    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.keys[key].as_str()
    }

    /// The points of a path or a wall, as they are written.
    pub(crate) fn written_points(&self, kind: Kind) -> &[Json] {
        let holder = if kind == Kind::Wall { &self.keys } else { &self.keys["path"] };
        holder["points"].as_array().map_or(&[], Vec::as_slice)
    }

    pub(crate) fn points(&self, kind: Kind) -> Vec<DVec3> {
        let point = |written: &Json| DVec3::from([0, 1, 2].map(|axis| written[axis].as_f64().unwrap_or(0.0)));
        self.written_points(kind).iter().map(point).collect()
    }
}

/// A point as TOML. A z of zero is left out, unless the point that it replaces has one.
pub(crate) fn spell_point(point: DVec3, replaces: &Json) -> String {
    let count = if point.z != 0.0 || replaces[2].is_number() { 3 } else { 2 };
    // Adding zero turns -0 into 0. TOML's integers end near 1e19, so large numbers are written as floats.
    let spell = |number: &f64| if number.abs() < 1e15 { (number + 0.0).to_string() } else { format!("{number:e}") };
    format!("[{}]", Vec::from_iter(point.to_array()[..count].iter().map(spell)).join(", "))
}

fn item_span<'a>(round: &Round<'a>, item: &'a Value<'a>) -> Range<usize> {
    item.span().start..round.end(item)
}

fn json(value: &Value<'_>) -> Json {
    match value.get_ref() {
        DeValue::String(text) => (**text).into(),
        DeValue::Boolean(is_on) => (*is_on).into(),
        DeValue::Array(items) => items.iter().map(json).collect(),
        DeValue::Table(table) => table.iter().map(|(key, value)| (key.get_ref().to_string(), json(value))).collect(),
        other => number(other).into(),
    }
}
