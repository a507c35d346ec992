//! A JSON tree that, unlike `serde_json::Value`, knows where its objects start and keeps a layer's
//! cells in four bytes each.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::element::{Element, Malformed};
use crate::import::budget::Budget;
use crate::limits::{MAP_DEPTH, MAP_NODES};

pub(super) enum Value {
    Null,
    /// Its text, and the type that a custom property of this value has.
    Scalar(String, &'static str),
    Array(Vec<Value>),
    /// The array of a `data` key.
    Gids(Vec<u32>),
    Object(Object),
}

pub(super) struct Object {
    /// The byte of the file at which its first key starts.
    pub(super) start: usize,
    pub(super) members: Vec<(String, Value)>,
}

impl Object {
    pub(super) fn take(&mut self, key: &str) -> Option<Value> {
        let place = self.members.iter().position(|(name, _)| name == key)?;
        Some(self.members.remove(place).1)
    }

    pub(super) fn take_text(&mut self, key: &str) -> Option<String> {
        if let Value::Scalar(text, _) = self.take(key)? { Some(text) } else { None }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.members.iter().any(|(name, _)| name == key)
    }
}

pub(super) fn parse(text: &str, budget: &Budget) -> Result<Value, Malformed> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let reader = Reader { text, budget, nodes: &Cell::new(0), start: 0, depth: 0, place: Place::Anywhere };
    let value = reader.deserialize(&mut deserializer).and_then(|value| deserializer.end().map(|()| value));
    value.map_err(|error| {
        let cause = match error.classify() {
            serde_json::error::Category::Eof => "it is cut short",
            serde_json::error::Category::Data => "it cannot be read",
            _ => "it is not well-formed JSON",
        };
        Malformed(error.line().max(1), format!("{cause}: {error}"))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Anywhere,
    Data,
    /// Here `data` is a name like any other.
    Properties,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    budget: &'a Budget,
    nodes: &'a Cell<u32>,
    /// The start of the nearest object.
    start: usize,
    depth: usize,
    place: Place,
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.nodes.set(self.nodes.get() + 1);
        if self.nodes.get() > MAP_NODES {
            return Err(Error::custom(format!("it has more values than the limit of {MAP_NODES}")));
        }
        if self.nodes.get().is_power_of_two() {
            self.budget.lend(u64::from(self.nodes.get()) * 2 * Element::BYTES_PER_NODE).map_err(Error::custom)?;
        }
        // An array and an object stand for each level of the XML.
        if self.depth >= 2 * MAP_DEPTH {
            return Err(Error::custom(format!("it nests deeper than the limit of {MAP_DEPTH}")));
        }
        deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Scalar(value.to_string(), "bool"))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Scalar(value.to_string(), "int"))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Scalar(value.to_string(), "int"))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Scalar(format!("{value:?}"), "float"))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::Scalar(value.to_owned(), "string"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        if self.place != Place::Data {
            let values = std::iter::from_fn(|| items.next_element_seed(self).transpose());
            return values.collect::<Result<_, _>>().map(Value::Array);
        }
        let mut gids = Vec::new();
        while let Some(gid) = items.next_element::<f64>()? {
            if f64::from(gid as u32) != gid {
                return Err(Error::custom(format!("`{gid:?}` is not a tile id")));
            }
            gids.try_reserve(1).map_err(|_| Error::custom("there is not enough memory for its cells"))?;
            gids.push(gid as u32);
        }
        Ok(Value::Gids(gids))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Value, A::Error> {
        let mut members = Vec::new();
        while let Some(Key(key)) = entries.next_key()? {
            if let (true, std::borrow::Cow::Borrowed(key)) = (members.is_empty(), &key) {
                // serde reports no positions, but a borrowed key is a slice of the file.
                self.start = key.as_ptr().addr() - self.text.as_ptr().addr();
            }
            let place = match &*key {
                _ if self.place == Place::Properties => Place::Properties,
                "properties" | "tileproperties" | "members" => Place::Properties,
                "data" => Place::Data,
                _ => Place::Anywhere,
            };
            members.push((key.into_owned(), entries.next_value_seed(Self { place, ..self })?));
        }
        Ok(Value::Object(Object { start: self.start, members }))
    }
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);
