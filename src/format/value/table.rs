//! The macro that declares a table's keys, and the reader and the schema that follow from a declaration.

use serde_json::{Map, Value as Json, json};

use super::keyframes::Keyframes;
use super::node::{Node, Value};
use super::rule::{Presence, Rule};
use crate::format::report::{Message, nearest};
use crate::format::schema;
use crate::scene::Writer;

/// Declares tables, each as `SomeTable for Target { keys }`. A key is its documentation and one line:
///
/// ```text
/// name: Type [rule().rule()] => destination,
/// ```
///
/// The type is any [`Value`], and the optional rules are methods of [`Rule`]. The destination is one of:
///
/// - a field of the target, whose type is `Type` or `Option<Type>`: `=> radius`
/// - a setter: `=> |sprite, degrees| sprite.rotation = degrees as f32`
/// - for a table within this one, the place of that table's target, or an `Option` of it: `=> |it| &mut it.camera`
/// - nothing, with no arrow, if `build` handles the key, as it does names and files.
///
/// [`Table::apply`] writes the keys to their destinations in the order of their declaration. A track can change
/// any key that has a destination and a type with a [`Value::MIX`].
macro_rules! tables {
    ($($table:ident $(for $target:ty)? {$(
        $(#[doc = $doc:literal])+
        $key:ident: $value:ty $([$($rule:tt)*])? $(=> $($field:ident).+)? $(=> |$($argument:ident),+| $body:expr)?,
    )*})*) => {$(
        #[derive(Default)]
        pub(in crate::format) struct $table {
            $(pub(in crate::format) $key: Key<$value>,)*
        }

        #[allow(unused_parens, unused_variables, unreachable_code)]
        impl Table for $table {
            type Target = ($($target)?);

            const KEYS: &[Declaration<Self>] = &[$(Declaration {
                name: unraw(stringify!($key)),
                doc: concat!($($doc),+),
                rule: Rule::ANY$(.$($rule)*)?,
                schema: <$value>::schema,
                read: |table, node, rule| table.$key = node.map_or_else(Key::mistaken, |node| node.read(rule)),
                writer: |keyframes, rule| {
                    $(return keyframes.field::<Self::Target, $value, _>(rule, |target| &mut target.$($field).+);)?
                    $(return tables!(@writer keyframes, rule, $value, |$($argument),+| $body);)?
                    keyframes.refuse()
                },
            }),*];

            fn apply(&self, target: &mut Self::Target) {
                $(if let Some(value) = self.$key.value() {
                    $(Slot::<$value>::put(&mut target.$($field).+, Clone::clone(value));)?
                    $(tables!(@apply target, value, |$($argument),+| $body);)?
                })*
            }
        }
    )*};
    (@apply $target:ident, $value:ident, |$outer:ident| $place:expr) => {{
        let $outer = &mut *$target;
        $value.apply_if_there($place);
    }};
    (@apply $target:ident, $value:ident, |$item:ident, $given:ident| $set:expr) => {{
        let ($item, $given) = (&mut *$target, Clone::clone($value));
        $set;
    }};
    (@writer $keyframes:ident, $rule:ident, $value:ty, |$outer:ident| $place:expr) => {
        <$value>::writer_within::<Self::Target>($keyframes, |$outer| $place.into())
    };
    (@writer $keyframes:ident, $rule:ident, $value:ty, |$item:ident, $given:ident| $set:expr) => {
        $keyframes.setting::<Self::Target, $value>($rule, |$item, $given| $set)
    };
}

pub(in crate::format) use tables;

/// A key's name, without the `r#` that a Rust keyword needs.
pub(in crate::format) const fn unraw(name: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
}

/// One key of the table `T`.
pub(in crate::format) struct Declaration<T: Table> {
    pub(in crate::format) name: &'static str,
    pub(in crate::format) doc: &'static str,
    pub(in crate::format) rule: Rule,
    pub(in crate::format) schema: fn(&Rule) -> Json,
    /// Reads the key into the table. With no node, it marks the key as mistaken.
    pub(in crate::format) read: fn(&mut T, Option<Node<'_>>, &Rule),
    pub(in crate::format) writer: fn(Keyframes<'_>, &Rule) -> Option<Writer<T::Target>>,
}

/// A table with fixed keys. [`tables!`] implements it.
pub(in crate::format) trait Table: Default + 'static {
    /// The scene data that its keys set.
    type Target: 'static;

    const KEYS: &[Declaration<Self>];

    /// Writes each key that is given, and that has a destination, to `target`.
    fn apply(&self, target: &mut Self::Target);

    /// `target` after [`apply`](Self::apply).
    fn over(&self, mut target: Self::Target) -> Self::Target {
        self.apply(&mut target);
        target
    }

    fn apply_if_there<'t>(&self, target: impl Into<Option<&'t mut Self::Target>>) {
        target.into().into_iter().for_each(|target| self.apply(target));
    }

    /// What writes a track's values to the key that the rest of its path names in this table.
    fn writer(keyframes: Keyframes<'_>) -> Option<Writer<Self::Target>> {
        let (written, inner) = keyframes.next()?;
        match Self::KEYS.iter().find(|key| key.name == written) {
            Some(key) => (key.writer)(inner, &key.rule),
            None => keyframes.mistake(|| unknown_key::<Self>(written, keyframes.values.key)),
        }
    }

    /// As [`writer`](Self::writer), for the target of the table around this one.
    fn writer_within<T: 'static>(
        keyframes: Keyframes<'_>,
        place: fn(&mut T) -> Option<&mut Self::Target>,
    ) -> Option<Writer<T>> {
        let write = Self::writer(keyframes)?;
        Some(Box::new(move |outer, progress| place(outer).into_iter().for_each(|target| write(target, progress))))
    }
}

/// What other engines call a key, where that is spelt more like another of ours.
const SYNONYMS: &[(&str, &str)] = &[("rotation", "yaw"), ("angle", "yaw"), ("alpha", "opacity")];

fn unknown_key<T: Table>(written: &str, table: &str) -> Message {
    let within = if table.is_empty() { String::new() } else { format!(" in `{table}`") };
    let message = Message::new(format!("unknown key `{written}`{within}"));
    let names = || T::KEYS.iter().map(|key| key.name);
    let synonym = SYNONYMS.iter().find(|(other, ours)| *other == written && names().any(|name| name == *ours));
    let message = message.suggest(synonym.map_or(written, |(_, ours)| ours), names());
    schema::home_of(written).into_iter().fold(message, Message::note)
}

impl<T: Table> Value for T {
    fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
        let expected = || node.expected(format_args!("a table with keys such as `{}`", T::KEYS[0].name));
        let entries = node.value.get_ref().as_table().or_else(expected)?;
        let (mut table, report) = (T::default(), node.report);
        let names = || T::KEYS.iter().map(|key| key.name);
        // A misspelt key stands for the one meant, as a mistake, so that the one meant is not reported as missing too.
        let mut misspelt = Vec::new();
        for (written, value) in entries {
            let (span, written) = (written.span().into(), &**written.get_ref());
            if let Some(key) = T::KEYS.iter().find(|key| key.name == written) {
                (key.read)(&mut table, Some(Node { value, key: written, report }), &key.rule);
                continue;
            }
            misspelt.extend(if report.is_full() { None } else { nearest(written, names()) });
            report.error(span, || unknown_key::<T>(written, node.key));
        }
        let lacks = |name: &str| !entries.contains_key(name) && !misspelt.contains(&name);
        for Declaration { name, rule, read, .. } in T::KEYS {
            if misspelt.contains(name) && !entries.contains_key(*name) {
                read(&mut table, None, rule);
            } else if rule.presence == Presence::Required && lacks(name) {
                report.error(node.span(), || format!("missing key `{name}`"));
                read(&mut table, None, rule);
            } else if rule.presence == Presence::Wanted && lacks(name) {
                report.warning(node.span(), || format!("this table has no effect without `{name}`"));
            } else if let Some(other) = rule.needs
                && let Some(value) = entries.get(*name).filter(|_| lacks(other))
            {
                report.warning(value.span().into(), || format!("`{name}` has no effect without `{other}`"));
            }
        }
        Some(table)
    }

    fn schema(_: &Rule) -> Json {
        let properties = T::KEYS.iter().map(|key| {
            let mut schema = (key.schema)(&key.rule);
            schema["description"] = key.doc.trim().into();
            (key.name.to_owned(), schema)
        });
        let properties: Map<_, _> = properties.collect();
        let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
        let required = T::KEYS.iter().filter(|key| key.rule.presence == Presence::Required);
        let required: Vec<_> = required.map(|key| key.name).collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        schema
    }
}
