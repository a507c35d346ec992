//! A serde deserializer over parsed TOML that reports a mistake and carries on.
//!
//! toml's own stops at the first. This one reports unknown keys itself and hides them from the
//! struct, and ends each mistake in a value at the nearest [`Key`](super::key::Key).

use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::key::Key;
use super::report::{Message, Report, nearest};
use super::schema;
use super::source::{Span, printable};

/// Reads a whole document, or the value of one key. `offset` is where in the file the parsed text starts.
pub(super) fn read<T: de::DeserializeOwned>(
    value: &Spanned<DeValue<'_>>,
    key: &str,
    offset: usize,
    report: Report<'_>,
) -> Key<T> {
    Key::deserialize(Node { value, key, offset, guessed: false, report }).unwrap_or(Key::Mistaken)
}

/// The value of a number, however it is written.
pub(super) fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            Some(i128::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::INFINITY, |whole| whole as f64))
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("expected {0}")]
    Expected(String),
    #[error("unknown value `{0}`")]
    Unknown(String, &'static [&'static str]),
    #[error("{0}")]
    Other(String),
    #[error("a mistake that has been reported")]
    Reported,
}

impl de::Error for Mistake {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Expected(expected.to_string())
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Expected(expected.to_string())
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::Expected(expected.to_string())
    }

    fn unknown_variant(written: &str, known: &'static [&'static str]) -> Self {
        Self::Unknown(written.to_owned(), known)
    }
}

#[derive(Clone, Copy)]
struct Node<'a> {
    value: &'a Spanned<DeValue<'a>>,
    /// The key whose value this is, or is an item of.
    key: &'a str,
    /// Added to each span.
    offset: usize,
    /// Whether `key` is only what a misspelt key probably meant.
    guessed: bool,
    report: Report<'a>,
}

impl<'a> Node<'a> {
    fn span(self) -> Span {
        Span::from(self.value.span()).moved(self.offset)
    }

    fn found(self) -> String {
        match self.value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            DeValue::Array(items) if items.is_empty() => "an empty list".to_owned(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::String(text) => format!("the text \"{}\"", printable(text, 40)),
            _ => format!("`{}`", printable(self.report.source.text(self.span()), 40)),
        }
    }

    /// Reports a mistake at this node, unless a node inside it has.
    fn report_here(self, mistake: Mistake) -> Mistake {
        let (key, span) = (self.key, self.span());
        match mistake {
            Mistake::Expected(expected) => {
                self.report.error(span, || format!("invalid `{key}`: expected {expected}, found {}", self.found()));
            }
            Mistake::Unknown(written, known) => self.report.error(span, || {
                Message::new(format!("unknown value `{written}` for `{key}`")).suggest(&written, known.iter().copied())
            }),
            Mistake::Other(cause) => self.report.error(span, || format!("invalid `{key}`: {cause}")),
            Mistake::Reported => {}
        }
        Mistake::Reported
    }

    fn expected<T>(self, what: impl Into<String>) -> Result<T, Mistake> {
        Err(self.report_here(Mistake::Expected(what.into())))
    }

    fn entries(self, table: &'a DeTable<'a>) -> impl Iterator<Item = (&'a str, Self)> {
        table.iter().map(move |(key, value)| (key.get_ref().as_ref(), Self { value, key: key.get_ref(), ..self }))
    }

    /// The entries that a struct knows. A misspelt key stands for the one meant, as a mistake, so
    /// that the one meant is not reported as missing too.
    fn known_entries(self, table: &'a DeTable<'a>, fields: &'static [&'static str]) -> Vec<(&'a str, Self)> {
        let is_known = |key: &str| fields.contains(&key);
        let mut entries: Vec<_> = self.entries(table).filter(|(key, _)| is_known(key)).collect();
        for (key, value) in table.iter().filter(|(key, _)| !is_known(key.get_ref())) {
            let written = key.get_ref().as_ref();
            let meant = if self.report.is_full() { None } else { nearest(written, fields.iter().copied()) };
            self.report.error(Span::from(key.span()).moved(self.offset), || {
                let within = if self.key.is_empty() { String::new() } else { format!(" in `{}`", self.key) };
                let message = Message::new(format!("unknown key `{written}`{within}"));
                let message = message.suggest(written, fields.iter().copied());
                schema::home_of(written).into_iter().fold(message, |message, home| message.note(home))
            });
            if let Some(meant) = meant.filter(|meant| entries.iter().all(|(key, _)| key != meant)) {
                entries.push((meant, Self { value, key: meant, guessed: true, ..self }));
            }
        }
        entries
    }
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let result = match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(switch) => visitor.visit_bool(*switch),
            DeValue::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.iter().map(|value| Self { value, ..self })))
            }
            DeValue::Table(table) => visitor.visit_map(MapDeserializer::new(self.entries(table))),
            other => match number(other) {
                Some(number) => visitor.visit_f64(number),
                None => Err(de::Error::invalid_type(Unexpected::Other("date"), &visitor)),
            },
        };
        result.map_err(|mistake| self.report_here(mistake))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.value.get_ref().is_bool() { self.deserialize_any(visitor) } else { self.expected("true or false") }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.value.get_ref() {
            DeValue::String(_) => self.deserialize_any(visitor),
            DeValue::Array(_) | DeValue::Table(_) => self.expected("text in quotes"),
            // A setting needs no quotes, even if it looks like a number.
            _ if self.report.source.is_setting(self.span()) => visitor.visit_str(self.report.source.text(self.span())),
            _ => self.expected("text in quotes"),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.value.get_ref() {
            DeValue::Array(_) => self.deserialize_any(visitor),
            DeValue::Table(_) if schema::is_list_of_tables(self.key) => {
                self.expected(format!("`[[{}]]`, with two brackets", self.key))
            }
            _ => self.expected("a list in brackets"),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.value.get_ref().is_table() { self.deserialize_any(visitor) } else { self.expected("a table") }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match self.value.get_ref() {
            DeValue::Table(table) => {
                visitor.visit_map(MapDeserializer::new(self.known_entries(table, fields).into_iter()))
            }
            _ => self.expected(format!("a table with keys such as `{}`", fields.first().unwrap_or(&""))),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match self.value.get_ref().as_str() {
            Some(text) => visitor.visit_enum(text.into_deserializer()).map_err(|mistake| self.report_here(mistake)),
            None => self.expected(format!("one of \"{}\"", variants.join("\", \""))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_seq(KeyParts { node: self, taken: 0 })
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf option unit unit_struct newtype_struct tuple
        identifier ignored_any
    }
}

impl IntoDeserializer<'_, Mistake> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// The start, the end and, if it is valid, the value of a node.
struct KeyParts<'a> {
    node: Node<'a>,
    taken: u8,
}

impl<'de> de::SeqAccess<'de> for KeyParts<'_> {
    type Error = Mistake;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Mistake> {
        self.taken += 1;
        match self.taken {
            1 => seed.deserialize(self.node.span().start.into_deserializer()).map(Some),
            2 => seed.deserialize(self.node.span().end.into_deserializer()).map(Some),
            _ if self.node.guessed => Ok(None),
            _ => Ok(seed.deserialize(self.node).map_err(|mistake| self.node.report_here(mistake)).ok()),
        }
    }
}
