//! The path of one key, such as `sprite.ana.position`. `--set`, tracks and edits all name a key by it.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::report::Message;

/// The most parts in a path. Nested tables are dropped recursively, so this bounds the stack.
const MOST_PARTS: usize = 16;

/// A key, an item's name or an item's number, with its place in the text that the path was parsed from.
pub(crate) type Part<'a> = Spanned<&'a str>;

/// The parts of a dotted key. There is at least one.
pub(crate) struct KeyPath<'a>(pub(crate) Vec<Part<'a>>);

impl<'a> KeyPath<'a> {
    /// The path at the start of `text`, and the text after the `=` that ends it, if one does.
    ///
    /// This is not TOML's own rule, which would want quotes around a name such as `héros`.
    pub(crate) fn parse(text: &'a str) -> Option<(Self, Option<Part<'a>>)> {
        let (mut parts, mut start, mut quote) = (Vec::new(), 0, None);
        for (index, character) in text.char_indices().chain([(text.len(), '=')]) {
            match (character, quote) {
                ('"' | '\'', None) if text[start..index].trim().is_empty() => quote = Some(character),
                (_, Some(open)) if character == open => quote = None,
                ('.' | '=', None) => {
                    let mut part = trimmed(text, start..index);
                    let word = part.get_mut();
                    if word.is_empty() || parts.len() == MOST_PARTS {
                        return None;
                    }
                    *word = ['"', '\''].iter().find_map(|&q| word.strip_prefix(q)?.strip_suffix(q)).unwrap_or(word);
                    parts.push(part);
                    start = index + 1;
                    if character == '=' {
                        return Some((Self(parts), (index < text.len()).then(|| trimmed(text, start..text.len()))));
                    }
                }
                _ => {}
            }
        }
        None
    }
}

/// A part of `text` without the spaces around it.
fn trimmed(text: &str, range: Range<usize>) -> Part<'_> {
    let (start, inner) = (range.end - text[range.clone()].trim_start().len(), text[range].trim());
    Spanned::new(start..start + inner.len(), inner)
}

/// The index of the item of a list that a part means: by its `name`, or else by its number.
pub(super) fn find_item(items: &[Spanned<DeValue<'_>>], part: &str) -> Result<usize, Message> {
    let names = || items.iter().map(|item| item.get_ref().get("name")?.get_ref().as_str());
    let named = names().position(|name| name == Some(part));
    let index = named.or_else(|| part.parse().ok().filter(|index| *index < items.len()));
    index.ok_or_else(|| no_such_item(part, names().flatten(), items.len()))
}

pub(super) fn no_such_item<'a>(part: &str, names: impl Iterator<Item = &'a str>, count: usize) -> Message {
    Message::new(format!("nothing in that list is named or numbered `{part}`"))
        .suggest(part, names)
        .note(format!("it has {count}, numbered from 0"))
}
