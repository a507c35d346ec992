use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::scene::Color;

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A switch.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text.
    String(String),
    /// A file, as a path that a [`Loader`](crate::Loader) can open. It is empty if none was chosen.
    File(PathBuf),
    /// A colour. It is transparent if none was chosen.
    Color(Color),
    /// The `id` of another object.
    Object(u32),
    /// The members of a class.
    Class(Properties),
    /// Several values.
    List(Vec<Property>),
}

impl Property {
    /// Its value, if it is a switch.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// Its value, if it is a whole number.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    /// Its value, if it is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Float(value) = self { Some(*value) } else { self.as_i64().map(|value| value as f64) }
    }

    /// Its value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(value) = self { Some(value) } else { None }
    }
}

/// About how many bytes a clone allocates.
pub(crate) fn properties_bytes(properties: &Properties) -> usize {
    const ENTRY: usize = size_of::<(String, Property)>();
    fn of(value: &Property) -> usize {
        match value {
            Property::String(text) => text.len(),
            Property::File(path) => path.as_os_str().len(),
            Property::Class(members) => properties_bytes(members),
            Property::List(items) => items.iter().map(|item| ENTRY + of(item)).sum(),
            _ => 0,
        }
    }
    // A B-tree's nodes have room for eleven entries, and may be half full.
    let entries = if properties.is_empty() { 0 } else { 11.max(2 * properties.len()) };
    entries * ENTRY + properties.iter().map(|(name, value)| name.len() + of(value)).sum::<usize>()
}
