//! Applies `KEY=VALUE` settings to a parsed document, before anything in it is checked.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::report::{Message, Report};
use super::schema;
use super::syntax::syntax_message;

/// The most parts in a dotted key. Nested tables are dropped recursively, so this bounds the stack.
const MOST_PARTS: usize = 16;

type Value<'a> = Spanned<DeValue<'a>>;
type Part<'a> = Spanned<DeString<'a>>;
type Mistake = (Range<usize>, Message);

/// Applies a setting that begins at `start` in the report's source.
pub(super) fn apply<'a>(document: &mut Value<'a>, start: usize, setting: &'a str, report: Report<'_>) {
    let mut assign = || {
        let (parts, value_start) = split_key(setting, start)?;
        let value = parse_value(&setting[value_start..], start + value_start)?;
        *parts.into_iter().enumerate().try_fold(&mut *document, |value, (depth, part)| enter(value, part, depth))? =
            value;
        Ok::<_, Mistake>(())
    };
    if let Err((span, message)) = assign() {
        report.error(span.into(), || message);
    }
}

/// The text without the spaces around it, and where that is.
fn trimmed(text: &str, start: usize) -> (&str, Range<usize>) {
    let start = start + text.len() - text.trim_start().len();
    (text.trim(), start..start + text.trim().len())
}

/// The parts of the dotted key, and where in the setting its value begins.
///
/// This is not TOML's own rule, which would want quotes around a name such as `héros`.
fn split_key(setting: &str, start: usize) -> Result<(Vec<Part<'_>>, usize), Mistake> {
    let (mut parts, mut part_start, mut quote) = (Vec::new(), 0, None);
    for (index, character) in setting.char_indices() {
        match (character, quote) {
            ('"' | '\'', None) if setting[part_start..index].trim().is_empty() => quote = Some(character),
            (_, Some(open)) if character == open => quote = None,
            ('.' | '=', None) => {
                let (part, span) = trimmed(&setting[part_start..index], start + part_start);
                if part.is_empty() || parts.len() == MOST_PARTS {
                    break;
                }
                let unquoted = ['"', '\''].iter().find_map(|quote| part.strip_prefix(*quote)?.strip_suffix(*quote));
                parts.push(Spanned::new(span, unquoted.unwrap_or(part).into()));
                part_start = index + 1;
                if character == '=' {
                    return Ok((parts, part_start));
                }
            }
            _ => {}
        }
    }
    let message = Message::new("a setting is written KEY=VALUE").help("for example, canvas.fit=integer");
    Err((start..start + setting.len(), message))
}

/// A TOML value or, failing that, bare text.
fn parse_value(text: &str, start: usize) -> Result<Value<'_>, Mistake> {
    let (text, span) = trimmed(text, start);
    match DeValue::parse(text) {
        Ok(value) if value.span().len() == text.len() => Ok(moved(value, span.start)),
        Err(error) if text.starts_with(['[', '{', '"']) => Err((span, syntax_message(&error, text))),
        _ => Ok(Spanned::new(span, DeValue::String(text.into()))),
    }
}

/// The same value with every span in it moved on.
fn moved(value: Value<'_>, by: usize) -> Value<'_> {
    let shift = |span: Range<usize>| span.start + by..span.end + by;
    let span = shift(value.span());
    let inner = match value.into_inner() {
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| moved(item, by)).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter();
            DeValue::Table(
                entries
                    .map(|(key, value)| (Spanned::new(shift(key.span()), key.into_inner()), moved(value, by)))
                    .collect(),
            )
        }
        other => other,
    };
    Spanned::new(span, inner)
}

/// The entry of a table, which is made if need be, or the item of a list by name or by index.
fn enter<'v, 'a>(value: &'v mut Value<'a>, part: Part<'a>, depth: usize) -> Result<&'v mut Value<'a>, Mistake> {
    let span = part.span();
    match value.get_mut() {
        DeValue::Table(table) => {
            let is_list = depth == 0 && schema::is_list_of_tables(part.get_ref());
            let empty = if is_list { DeValue::Array(Default::default()) } else { DeValue::Table(DeTable::new()) };
            Ok(table.entry(part).or_insert(Spanned::new(span, empty)))
        }
        DeValue::Array(items) => {
            let written = part.get_ref().as_ref();
            let named = items.iter().position(|item| name_of(item) == Some(written));
            match named.or_else(|| written.parse().ok().filter(|index| *index < items.len())) {
                Some(index) => Ok(&mut items.as_mut()[index]),
                None => {
                    let message = Message::new(format!("nothing in that list is named or numbered `{written}`"))
                        .suggest(written, items.iter().filter_map(name_of))
                        .note(format!("it has {}, numbered from 0", items.len()));
                    Err((span, message))
                }
            }
        }
        _ => Err((span, format!("cannot set `{}`: what comes before it is not a table", part.get_ref()).into())),
    }
}

fn name_of<'v>(item: &'v Value<'_>) -> Option<&'v str> {
    item.get_ref().get("name")?.get_ref().as_str()
}
