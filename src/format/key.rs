//! The value of one key, with its place in the file.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::source::Span;

/// What a file gave for one key or list item: nothing, a value, or a mistake.
///
/// A mistake has been reported already. It does not spoil the table around it, and it is told from
/// nothing so that it causes no second message.
#[derive(Clone, Debug, Default)]
pub(super) enum Key<T> {
    #[default]
    Absent,
    Mistaken,
    Given(T, Span),
}

impl<T> Key<T> {
    pub(super) fn given(&self) -> Option<(&T, Span)> {
        match self {
            Self::Given(value, span) => Some((value, *span)),
            _ => None,
        }
    }

    pub(super) fn value(&self) -> Option<&T> {
        self.given().map(|(value, _)| value)
    }

    pub(super) fn span(&self) -> Option<Span> {
        self.given().map(|(_, span)| span)
    }

    pub(super) fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub(super) fn is_mistaken(&self) -> bool {
        matches!(self, Self::Mistaken)
    }

    /// The value as scene data.
    pub(super) fn get<U>(&self) -> Option<U>
    where
        T: Clone + Into<U>,
    {
        self.value().cloned().map(Into::into)
    }

    pub(super) fn or<U>(&self, default: U) -> U
    where
        T: Clone + Into<U>,
    {
        self.get().unwrap_or(default)
    }
}

impl<T> Key<Vec<Key<T>>> {
    /// The items of a list, less those that are mistaken.
    pub(super) fn items(&self) -> impl Iterator<Item = (&T, Span)> {
        self.value().into_iter().flatten().filter_map(Key::given)
    }

    pub(super) fn into_items(self) -> impl Iterator<Item = (T, Span)> {
        let items = if let Self::Given(items, _) = self { items } else { Vec::new() };
        items.into_iter().filter_map(|item| if let Key::Given(value, span) = item { Some((value, span)) } else { None })
    }

    /// Whether [`items`](Self::items) leaves any out.
    pub(super) fn has_gaps(&self) -> bool {
        self.is_mistaken() || self.value().into_iter().flatten().any(Key::is_mistaken)
    }
}

/// [`read`](super::read) gives a tuple struct as its start, its end and, if that is valid, its value.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Parts<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Parts<T> {
            type Value = Key<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value and its place")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Key<T>, A::Error> {
                let span = Span { start: parts.next_element()?.unwrap_or(0), end: parts.next_element()?.unwrap_or(0) };
                Ok(parts.next_element()?.map_or(Key::Mistaken, |value| Key::Given(value, span)))
            }
        }

        deserializer.deserialize_tuple_struct("Key", 3, Parts(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Key<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        format!("Key<{}>", T::schema_id()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
