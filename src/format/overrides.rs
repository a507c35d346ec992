//! Applies `KEY=VALUE` settings to a parsed document, before anything in it is checked.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::path::{KeyPath, Part, find_item};
use super::report::{Message, Report};
use super::schema;
use super::syntax::syntax_message;
use super::value::number;

type Value<'a> = Spanned<DeValue<'a>>;
/// What is wrong, and where in the setting.
type Mistake = (Range<usize>, Message);

/// Applies a setting that begins at `start` in the report's source.
pub(super) fn apply<'a>(document: &mut Value<'a>, start: usize, setting: &'a str, report: Report<'_>) {
    let mut assign = || {
        let Some((path, Some(value))) = KeyPath::parse(setting) else {
            let message = Message::new("a setting is written KEY=VALUE").help("for example, canvas.fit=integer");
            return Err((0..setting.len(), message));
        };
        let value = moved(parse_value(&value)?, start);
        let mut parts = path.0.iter().enumerate();
        *parts.try_fold(&mut *document, |value, (depth, part)| enter(value, part, depth, start))? = value;
        Ok(())
    };
    if let Err((span, message)) = assign() {
        report.error(shifted(span, start).into(), || message);
    }
}

/// A TOML value or, failing that, bare text.
fn parse_value<'a>(written: &Part<'a>) -> Result<Value<'a>, Mistake> {
    let (text, span) = (*written.get_ref(), written.span());
    match DeValue::parse(text) {
        Ok(value) if value.span().len() == text.len() => Ok(moved(value, span.start)),
        Err(error) if text.starts_with(['[', '{', '"']) => Err((span, syntax_message(&error, text))),
        _ => Ok(Spanned::new(span, DeValue::String(text.into()))),
    }
}

fn shifted(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}

/// The same value with every span in it moved on.
pub(super) fn moved(value: Value<'_>, by: usize) -> Value<'_> {
    let span = shifted(value.span(), by);
    let inner = match value.into_inner() {
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| moved(item, by)).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| (shifted(key.span(), by), key.into_inner(), value));
            DeValue::Table(entries.map(|(span, key, value)| (Spanned::new(span, key), moved(value, by))).collect())
        }
        other => other,
    };
    Spanned::new(span, inner)
}

/// The entry of a table, which is made if need be, or the item of a list.
fn enter<'v, 'a>(
    value: &'v mut Value<'a>,
    part: &Part<'a>,
    depth: usize,
    start: usize,
) -> Result<&'v mut Value<'a>, Mistake> {
    let (name, span) = (*part.get_ref(), shifted(part.span(), start));
    match value.get_mut() {
        DeValue::Table(table) => {
            let is_list = depth == 0 && schema::is_list_of_tables(name);
            let empty = if is_list { DeValue::Array(Default::default()) } else { DeValue::Table(DeTable::new()) };
            Ok(table.entry(Spanned::new(span.clone(), name.into())).or_insert(Spanned::new(span, empty)))
        }
        DeValue::Array(items) => {
            // A point that is written as [x, y] can be given a z.
            if name == "2" && items.len() == 2 && items.iter().all(|item| number(item.get_ref()).is_some()) {
                items.push(items[1].clone());
            }
            let index = find_item(items, name).map_err(|message| (part.span(), message))?;
            Ok(&mut items.as_mut()[index])
        }
        _ => Err((part.span(), format!("cannot set `{name}`: what comes before it is not a table").into())),
    }
}
