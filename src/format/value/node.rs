//! Reads typed values from parsed TOML. A mistake is reported at its place, and reading goes on.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::{Value as Json, json};
use toml::Spanned;
use toml::de::DeValue;

use super::rule::Rule;
use crate::format::key::Key;
use crate::format::report::Report;
use crate::format::source::{Span, printable};
use crate::scene::{Color, Mix, mix_lists};

pub(in crate::format) type Mixer<T> = fn(&T, &T, f64) -> T;
pub(in crate::format) type SetAxis<T> = fn(&mut T, usize, f64);

/// A type that a key can have.
pub(in crate::format) trait Value: Sized {
    /// How a track passes from one value to the next. With `None`, no track takes this type.
    const MIX: Option<Mixer<Self>> = None;

    /// For a vector: how many numbers it has, and how a track sets one of them.
    const AXES: Option<(usize, SetAxis<Self>)> = None;

    /// `None` after a mistake has been reported.
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self>;

    /// Its JSON Schema.
    fn schema(rule: &Rule) -> Json;
}

/// A value in the file.
#[derive(Clone, Copy)]
pub(in crate::format) struct Node<'a> {
    pub(in crate::format) value: &'a Spanned<DeValue<'a>>,
    /// The key whose value this is, or is an item of.
    pub(in crate::format) key: &'a str,
    pub(in crate::format) report: Report<'a>,
}

impl<'a> Node<'a> {
    pub(in crate::format) fn span(self) -> Span {
        self.value.span().into()
    }

    pub(in crate::format) fn read<T: Value>(self, rule: &Rule) -> Key<T> {
        T::read(self, rule).map_or_else(Key::mistaken, |value| Key::new(value, self.span()))
    }

    pub(super) fn invalid<T>(self, cause: impl Display) -> Option<T> {
        self.report.error(self.span(), || format!("invalid `{}`: {cause}", self.key));
        None
    }

    pub(in crate::format) fn expected<T>(self, what: impl Display) -> Option<T> {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            DeValue::Array(items) if items.is_empty() => "an empty list".to_owned(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::String(text) => format!("the text \"{}\"", printable(text, 40)),
            _ => format!("`{}`", printable(self.report.source.text(self.span()), 40)),
        };
        self.invalid(format_args!("expected {what}, found {found}"))
    }

    /// Reports a list that is too short or too long.
    fn check_length(self, length: usize, &Rule { least_items, most_items, .. }: &Rule) -> Option<()> {
        let cause = match length {
            _ if (least_items..=most_items).contains(&length) => return Some(()),
            _ if least_items == 0 => format!("may have up to {most_items} items, and has {length}"),
            _ if most_items < usize::MAX => format!("needs {least_items} to {most_items} items, and has {length}"),
            0 if least_items == 1 => "is empty, and needs at least one item".to_owned(),
            _ => format!("needs at least {least_items} items, and has {length}"),
        };
        self.report.error(self.span(), || format!("`{}` {cause}", self.key));
        None
    }
}

/// The value of a number, however it is written.
pub(crate) fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            Some(i128::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::INFINITY, |whole| whole as f64))
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

impl Value for bool {
    const MIX: Option<Mixer<Self>> = Some(Mix::mix);

    fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
        node.value.get_ref().as_bool().or_else(|| node.expected("true or false"))
    }

    fn schema(_: &Rule) -> Json {
        json!({ "type": "boolean" })
    }
}

impl Value for String {
    fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
        match node.value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => node.expected("text in quotes"),
            // A setting needs no quotes, even if it looks like a number.
            _ if node.report.source.is_setting(node.span()) => Some(node.report.source.text(node.span()).to_owned()),
            _ => node.expected("text in quotes"),
        }
    }

    fn schema(_: &Rule) -> Json {
        json!({ "type": "string" })
    }
}

impl Value for Color {
    const MIX: Option<Mixer<Self>> = Some(Mix::mix);

    fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
        let text = node.value.get_ref().as_str().or_else(|| node.expected("a colour such as \"#ff8800\""))?;
        text.parse().map_or_else(|error| node.invalid(error), Some)
    }

    fn schema(_: &Rule) -> Json {
        json!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" })
    }
}

/// An item that keeps its place, and whose mistake does not spoil the list around it.
impl<T: Value> Value for Key<T> {
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        Some(node.read(rule))
    }

    fn schema(rule: &Rule) -> Json {
        T::schema(rule)
    }
}

impl<T: Value> Value for Vec<T> {
    const MIX: Option<Mixer<Self>> = match T::MIX {
        Some(_) => Some(|from, to, share| T::MIX.map(|mix| mix_lists(from, to, share, mix)).unwrap_or_default()),
        None => None,
    };

    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        let items = match node.value.get_ref() {
            DeValue::Array(items) => items,
            DeValue::Table(_) if T::schema(rule)["properties"].is_object() => {
                return node.expected(format_args!("`[[{}]]`, with two brackets", node.key));
            }
            _ => return node.expected("a list in brackets"),
        };
        node.check_length(items.len(), rule)?;
        let (mut read, rule) = (Vec::with_capacity(items.len()), rule.items(0, usize::MAX));
        read.extend(items.iter().filter_map(|value| T::read(Node { value, ..node }, &rule)));
        (read.len() == items.len()).then_some(read)
    }

    fn schema(rule: &Rule) -> Json {
        let schema = json!({ "type": "array", "items": T::schema(&rule.items(0, usize::MAX)) });
        with_length(schema, ["minItems", "maxItems"], rule)
    }
}

/// The length of a list whose items are read later, when their type is known.
pub(in crate::format) struct Unread(pub(in crate::format) usize);

impl Value for Unread {
    fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
        node.value.get_ref().as_array().map(|items| Self(items.len())).or_else(|| node.expected("a list in brackets"))
    }

    fn schema(_: &Rule) -> Json {
        json!({ "type": "array" })
    }
}

/// A table whose keys the user chooses.
pub(in crate::format) type Named<T> = BTreeMap<String, Key<T>>;

impl<T: Value> Value for Named<T> {
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        let table = node.value.get_ref().as_table().or_else(|| node.expected("a table"))?;
        node.check_length(table.len(), rule)?;
        let entries = table.iter().map(|(key, value)| Node { value, key: key.get_ref(), ..node });
        Some(entries.map(|entry| (entry.key.to_owned(), entry.read(&rule.items(0, usize::MAX)))).collect())
    }

    fn schema(rule: &Rule) -> Json {
        let schema = json!({ "type": "object", "additionalProperties": T::schema(&rule.items(0, usize::MAX)) });
        with_length(schema, ["minProperties", "maxProperties"], rule)
    }
}

fn with_length(mut schema: Json, [least, most]: [&str; 2], rule: &Rule) -> Json {
    if rule.least_items > 0 {
        schema[least] = rule.least_items.into();
    }
    if rule.most_items < usize::MAX {
        schema[most] = rule.most_items.into();
    }
    schema
}
