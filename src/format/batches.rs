//! Cuts a long list of sprites into batches that are parsed one at a time.
//!
//! Parsed TOML takes about 40 times the memory of its text, and a sprite's table as much again, so a
//! file is never held whole in either form. The first batch stays with the rest of the file, which is
//! all there is to a file with few sprites.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// Sprites in one batch.
pub(super) const BATCH_SIZE: usize = 512;
const LIST_START: &str = "sprite=[";

/// Consecutive sprites of a file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Batch {
    bytes: Range<usize>,
    pub(super) sprites: usize,
    /// Whether they are items of `sprite = [...]`, and not `[[sprite]]` tables.
    is_inline: bool,
}

impl Batch {
    /// A TOML document of these sprites alone, and what makes a position in it one in the file.
    pub(super) fn document<'a>(&self, file: &'a str) -> (Cow<'a, str>, usize) {
        let text = &file[self.bytes.clone()];
        if self.is_inline {
            (format!("{LIST_START}{text}]").into(), self.bytes.start - LIST_START.len())
        } else {
            (text.into(), self.bytes.start)
        }
    }
}

/// The file with spaces in place of the batches, so that everything else keeps its position.
pub(super) fn without<'a>(file: &'a str, batches: &[Batch]) -> Cow<'a, str> {
    let mut rest = Cow::Borrowed(file);
    for Batch { bytes, .. } in batches {
        rest.to_mut().replace_range(bytes.clone(), &" ".repeat(bytes.len()));
    }
    rest
}

/// The batches after the first. There are none if cutting the file could change what it means.
pub(super) fn find(file: &str) -> Vec<Batch> {
    let mut scanner = Scanner::default();
    let is_sound = toml_parser::Source::new(file).lex().all(|token| {
        let bytes = token.span().start()..token.span().end();
        scanner.step(token.kind(), bytes.start, &file[bytes]).is_some()
    });
    scanner.close(file.len());
    if is_sound && scanner.depth == 0 { scanner.batches } else { Vec::new() }
}

#[derive(Default)]
struct Scanner<'a> {
    batches: Vec<Batch>,
    /// The one that is still growing.
    open: Option<Batch>,
    sprites: usize,
    /// Brackets and braces that are open.
    depth: usize,
    /// Where the header on this line starts, if it has one.
    header: Option<usize>,
    /// The first word of this line's header or key.
    subject: Option<&'a str>,
    is_dotted: bool,
    has_seen_header: bool,
    /// Whether the latest header was `[[sprite]]`, or a table within that.
    is_in_sprite: bool,
    follows_comma: bool,
}

impl<'a> Scanner<'a> {
    /// `None` at anything that the parser must see in one piece.
    fn step(&mut self, kind: TokenKind, start: usize, text: &'a str) -> Option<()> {
        let is_in_list = self.subject == Some("sprite") && !self.is_dotted && !self.has_seen_header;
        match kind {
            TokenKind::Newline if self.depth == 0 => (self.subject, self.is_dotted) = (None, false),
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline => return Some(()),
            TokenKind::LeftSquareBracket => {
                if self.depth == 0 && self.subject.is_none() {
                    (self.header, self.has_seen_header) = (Some(start), true);
                }
                self.depth += 1;
            }
            TokenKind::LeftCurlyBracket => {
                if is_in_list && self.depth == 1 && (self.follows_comma || self.sprites == 0) {
                    self.sprite(start, true);
                }
                self.depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                if let Some(header) = self.header.take() {
                    self.end_header(header)?;
                }
                self.depth = self.depth.checked_sub(1)?;
                if is_in_list && self.depth == 0 {
                    self.close(start);
                }
            }
            TokenKind::Dot if self.depth == 0 || self.header.is_some() => self.is_dotted = true,
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString if self.subject.is_none() => {
                // An escape could spell `sprite` in another way.
                self.subject = Some(Some(text).filter(|text| !text.contains('\\'))?.trim_matches(['"', '\'']));
            }
            _ => {}
        }
        self.follows_comma = kind == TokenKind::Comma;
        Some(())
    }

    /// Call it at a header's first closing bracket.
    fn end_header(&mut self, start: usize) -> Option<()> {
        if self.subject != Some("sprite") {
            self.is_in_sprite = false;
            self.close(start);
        } else if self.depth == 2 && !self.is_dotted {
            self.is_in_sprite = true;
            self.sprite(start, false);
        }
        // `[sprite.path]` belongs to the latest sprite even after other tables.
        (self.is_in_sprite || self.subject != Some("sprite")).then_some(())
    }

    fn sprite(&mut self, start: usize, is_inline: bool) {
        if self.sprites.is_multiple_of(BATCH_SIZE) {
            self.close(start);
        }
        if self.sprites >= BATCH_SIZE {
            self.open.get_or_insert(Batch { bytes: start..start, sprites: 0, is_inline }).sprites += 1;
        }
        self.sprites += 1;
    }

    fn close(&mut self, end: usize) {
        self.batches.extend(self.open.take().map(|batch| Batch { bytes: batch.bytes.start..end, ..batch }));
    }
}
