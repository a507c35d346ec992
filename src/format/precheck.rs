//! Counts a scene file's tokens before it is parsed, because parsing takes many times the memory of the text.

use toml_parser::lexer::TokenKind;

use super::report::{Message, Report};
use super::source::Span;
use crate::limits::{self, SCENE_SPRITES, SCENE_TABLES, SCENE_VALUES};

/// The memory that a sprite takes in a scene, with a name and with room for the store to double.
const BYTES_PER_SPRITE: u64 = 768;

/// The number of sprites in the file. If the file is past a limit, that is reported instead.
pub(super) fn count_sprites(report: Report<'_>) -> Option<u64> {
    let text = report.source.file();
    let mut counts = Counts::default();
    for token in toml_parser::Source::new(text).lex() {
        let range = token.span().start()..token.span().end();
        counts.count(token.kind(), &text[range.clone()]);
        if let Some((what, limit)) = counts.excess() {
            report.error(range.into(), || {
                Message::new(format!("too many {what}: the limit for a scene file is {limit}")).help(ADVICE)
            });
            return None;
        }
    }
    Some(counts.sprites)
}

/// Checks that there is memory to parse and build `text`, and then to build more sprites.
pub(super) fn find_room_to_parse(text: &str, more_sprites: usize, report: Report<'_>) -> Option<()> {
    let mut counts = Counts::default();
    for token in toml_parser::Source::new(text).lex() {
        counts.count(token.kind(), &text[token.span().start()..token.span().end()]);
    }
    let parsed = 8 * text.len() as u64 + 64 * counts.tokens + 128 * counts.values + 2048 * counts.tables;
    find_room(parsed + BYTES_PER_SPRITE * more_sprites as u64, report)
}

/// `None`, and a mistake, if this much cannot be allocated.
pub(super) fn find_room(bytes: u64, report: Report<'_>) -> Option<()> {
    let fits = limits::has_room(bytes);
    if !fits {
        report.error(Span::default(), || Message::new("there is not enough memory to read this file").help(ADVICE));
    }
    fits.then_some(())
}

const ADVICE: &str = "a map or a [[tilemap]] holds many tiles cheaply";

#[derive(Default)]
struct Counts<'a> {
    tokens: u64,
    values: u64,
    tables: u64,
    sprites: u64,
    /// Brackets and braces that are open.
    depth: usize,
    /// The first word of the header or the top-level key being read.
    subject: Option<&'a str>,
    is_past_key: bool,
    previous: &'a str,
}

impl<'a> Counts<'a> {
    fn count(&mut self, kind: TokenKind, text: &'a str) {
        self.tokens += 1;
        match kind {
            TokenKind::Newline if self.depth == 0 => (self.subject, self.is_past_key) = (None, false),
            TokenKind::Equals | TokenKind::Comma => {
                self.values += 1;
                self.is_past_key = true;
            }
            TokenKind::LeftSquareBracket => {
                self.depth += 1;
                self.tables += u64::from(self.depth == 1 && !self.is_past_key);
            }
            TokenKind::LeftCurlyBracket => {
                self.depth += 1;
                self.tables += 1;
                self.count_sprite();
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => self.depth = self.depth.saturating_sub(1),
            // A dot that is not in a number is in a key.
            TokenKind::Dot if self.previous.parse::<f64>().is_err() => self.tables += 1,
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString if self.subject.is_none() => {
                self.subject = Some(text.trim_matches(['"', '\'']));
                self.count_sprite();
            }
            _ => {}
        }
        self.previous = text;
    }

    /// A sprite begins two brackets deep, as `[[sprite` or as `sprite = [{`.
    fn count_sprite(&mut self) {
        self.sprites += u64::from(self.depth == 2 && self.subject == Some("sprite"));
    }

    fn excess(&self) -> Option<(&'static str, u64)> {
        match self {
            Self { sprites, .. } if *sprites > SCENE_SPRITES => Some(("sprites", SCENE_SPRITES)),
            Self { tables, .. } if *tables > SCENE_TABLES => Some(("tables", SCENE_TABLES)),
            Self { values, .. } if *values > SCENE_VALUES => Some(("values", SCENE_VALUES)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sprites_tables_and_values_are_counted_in_every_spelling() {
        for (text, expected) in [
            ("[[sprite]]\n[[ 'sprite' ]]\r\nposition = [1.5, -2.5]\n[sprite.path]", (2, 4, 2)),
            ("sprite = [\n{ path = { speed = 1 } },\n{}]\ntext = [{}]", (2, 4, 5)),
            ("# [[sprite]]\ncamera.follow = '''\n[[sprite]] = {'''", (0, 1, 1)),
        ] {
            let mut counts = Counts::default();
            for token in toml_parser::Source::new(text).lex() {
                counts.count(token.kind(), &text[token.span().start()..token.span().end()]);
            }
            assert_eq!((counts.sprites, counts.tables, counts.values), expected, "{text}");
        }
    }
}
