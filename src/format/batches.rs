//! Reads a long list of sprites a batch at a time.
//!
//! Parsed TOML takes about 60 times the memory of its text. So the sprites are cut out of a large file, and only one
//! batch of them is ever held in that form. The cutting knows only the usual spellings. Any other leaves a sprite in
//! the rest of the file, which is then parsed in one piece.

use std::ops::Range;

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::key::List;
use super::overrides::moved;
use super::path::KeyPath;
use super::report::Report;
use super::syntax::depth_change;
use super::tables::SpriteTable;
use super::value::{Node, Rule, number};

/// A batch ends with the first sprite that takes it past this many bytes.
const BATCH_BYTES: usize = 32 << 10;

/// How the list is written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Sections,
    Inline,
}

/// The file with spaces in place of its sprites, and those sprites. With `None`, it has to be parsed in one piece.
pub(super) fn read_sprites(report: Report<'_>) -> Option<(String, List<SpriteTable>)> {
    let file = report.source.file();
    let (form, batches) = cut(file);
    // A setting finds its sprite among all of them.
    let mut settings = report.source.settings().filter_map(|(_, setting)| KeyPath::parse(setting));
    let is_long = batches.iter().map(Range::len).sum::<usize>() > BATCH_BYTES;
    (is_long && settings.all(|(path, _)| *path.0[0].get_ref() != "sprite")).then_some(())?;

    let mut rest = file.to_owned();
    batches.iter().for_each(|batch| rest.replace_range(batch.clone(), &" ".repeat(batch.len())));
    is_free_of_sprites(&rest, form).then_some(())?;
    let mut sprites = List::new();
    for batch in batches {
        let (before, after) = if form == Form::Inline { ("sprite=[", "]") } else { ("", "") };
        let text = [before, &file[batch.clone()], after].concat();
        let list = moved(DeTable::parse(&text).ok()?.into_inner().remove("sprite")?, batch.start - before.len());
        let read = |value| Node { value, key: "sprite", report }.read::<SpriteTable>(&Rule::ANY);
        sprites.extend(list.get_ref().as_array()?.iter().map(read));
    }
    Some((rest, sprites))
}

/// Whether a text is a scene file of our format, from which every sprite has been cut.
fn is_free_of_sprites(rest: &str, form: Form) -> bool {
    let Ok(root) = DeTable::parse(rest) else { return false };
    let value = |key| root.get_ref().get(key).map(|value| value.get_ref());
    let is_empty = |list: &DeValue<'_>| list.as_array().is_some_and(|items| items.is_empty());
    value("format").is_none_or(|format| number(format) == Some(1.0))
        && value("sprite").is_none_or(|list| form == Form::Inline && is_empty(list))
}

/// Runs of whole `[[sprite]]` sections, or else of the items of `sprite = [...]`.
fn cut(file: &str) -> (Form, Vec<Range<usize>>) {
    let (mut form, mut batches, mut open) = (Form::Sections, Vec::new(), None);
    let (mut depth, mut line_start, mut has_header) = (0, 0, false);
    for token in toml_parser::Source::new(file).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        let is_full = open.is_none_or(|from| start - from > BATCH_BYTES);
        // It ends the open batch, and may start the next there.
        let mut split = |at: usize, goes_on: bool| {
            batches.extend(std::mem::replace(&mut open, goes_on.then_some(at)).map(|from| from..at));
        };
        match (token.kind(), depth, form) {
            (TokenKind::Newline, 0, _) => line_start = end,
            (TokenKind::LeftSquareBracket, 0, _) => match file[line_start..start].trim() {
                "" => {
                    let [is_sprite, is_part] = ["[[sprite]]", "[sprite."].map(|it| file[start..].starts_with(it));
                    if is_sprite && is_full || !is_sprite && !is_part {
                        split(start, is_sprite);
                    }
                    has_header = true;
                }
                "sprite =" | "sprite=" if !has_header => {
                    form = Form::Inline;
                    split(end, true);
                }
                _ => {}
            },
            (TokenKind::Comma, 1, Form::Inline) if is_full => split(end, true),
            (TokenKind::RightSquareBracket, 1, Form::Inline) => {
                split(start, false);
                break;
            }
            _ => {}
        }
        depth += depth_change(token.kind());
    }
    batches.extend(open.map(|from| from..file.len()));
    (form, batches)
}
