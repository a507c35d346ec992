//! The macro that declares a table's keys, and the reader and the schema that follow from a declaration.

use serde_json::{Map, Value as Json, json};

use super::node::{Node, Value};
use super::rule::{Presence, Rule};
use crate::format::report::{Message, nearest};
use crate::format::schema;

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
/// - for a table within this one, the place of that table's target: `=> |scene| &mut scene.camera`
/// - nothing, with no arrow, if `build` handles the key, as it does names and files.
///
/// [`Table::apply`] writes the keys to their destinations in the order of their declaration.
macro_rules! tables {
    ($($table:ident $(for $target:ty)? {$(
        $(#[doc = $doc:literal])+
        $key:ident: $value:ty $([$($rule:tt)*])? $(=> $($field:ident).+)? $(=> |$($argument:ident),+| $body:expr)?,
    )*})*) => {$(
        #[derive(Default)]
        pub(in crate::format) struct $table {
            $(pub(in crate::format) $key: Key<$value>,)*
        }

        #[allow(unused_parens, unused_variables)]
        impl Table for $table {
            type Target = ($($target)?);

            const KEYS: &[Declaration<Self>] = &[$(Declaration {
                name: unraw(stringify!($key)),
                doc: concat!($($doc),+),
                rule: Rule::ANY$(.$($rule)*)?,
                schema: <$value>::schema,
                read: |table, node, rule| table.$key = node.map_or(Key::Mistaken, |node| node.read(rule)),
            }),*];

            fn apply(&self, target: &mut Self::Target) {
                $(if let Some(value) = self.$key.value() {
                    $(Slot::put(&mut target.$($field).+, value);)?
                    $(tables!(@apply target, value, |$($argument),+| $body);)?
                })*
            }
        }
    )*};
    (@apply $target:ident, $value:ident, |$outer:ident| $place:expr) => {{
        let $outer = &mut *$target;
        $value.apply($place);
    }};
    (@apply $target:ident, $value:ident, |$item:ident, $given:ident| $set:expr) => {{
        let ($item, $given) = (&mut *$target, Clone::clone($value));
        $set;
    }};
}

pub(in crate::format) use tables;

/// A key's name, without the `r#` that a Rust keyword needs.
pub(in crate::format) const fn unraw(name: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
}

/// One key of the table `T`.
pub(in crate::format) struct Declaration<T> {
    pub(in crate::format) name: &'static str,
    pub(in crate::format) doc: &'static str,
    pub(in crate::format) rule: Rule,
    pub(in crate::format) schema: fn(&Rule) -> Json,
    /// Reads the key into the table. With no node, it marks the key as mistaken.
    pub(in crate::format) read: fn(&mut T, Option<Node<'_>>, &Rule),
}

/// A table with fixed keys. [`tables!`] implements it.
pub(in crate::format) trait Table: Default + 'static {
    /// The scene data that its keys set.
    type Target;

    const KEYS: &[Declaration<Self>];

    /// Writes each key that is given, and that has a destination, to `target`.
    fn apply(&self, target: &mut Self::Target);

    /// `target` after [`apply`](Self::apply).
    fn over(&self, mut target: Self::Target) -> Self::Target {
        self.apply(&mut target);
        target
    }
}

/// A field that holds a `V`.
pub(in crate::format) trait Slot<V> {
    fn put(&mut self, value: &V);
}

impl<V: Clone> Slot<V> for V {
    fn put(&mut self, value: &V) {
        self.clone_from(value);
    }
}

impl<V: Clone> Slot<V> for Option<V> {
    fn put(&mut self, value: &V) {
        *self = Some(value.clone());
    }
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
            report.error(span, || {
                let within = if node.key.is_empty() { String::new() } else { format!(" in `{}`", node.key) };
                let message = Message::new(format!("unknown key `{written}`{within}")).suggest(written, names());
                schema::home_of(written).into_iter().fold(message, Message::note)
            });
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
