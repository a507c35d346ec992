//! Breaks text into lines and places its glyphs.

use std::borrow::Cow;

use glam::{I64Vec2, IVec2, i64vec2};
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::scene::{Align, Font, Glyph};

const SOFT_HYPHEN: char = '\u{ad}';
const SPACES_PER_TAB: i64 = 4;
/// No coordinate is larger, so that adding a few of them cannot overflow.
const FAR: i64 = 1 << 28;

impl Font {
    /// The size of the text's box, and each glyph with its top left corner in that box.
    pub(crate) fn lay_out(&self, text: &str, wrap: Option<u32>, align: Align) -> (IVec2, Vec<(&Glyph, IVec2)>) {
        let text = if is_nfc(text) { Cow::Borrowed(text) } else { Cow::Owned(text.nfc().collect()) };
        let room = wrap.map_or(i64::MAX, i64::from);
        let glyphs = Vec::with_capacity(text.len());
        let mut page = Page { font: self, room, pen: Pen::default(), glyphs, lines: Vec::new() };
        let mut start = 0;
        for (end, opportunity) in linebreaks(&text) {
            page.write_word(&text[start..end], text[..start].ends_with(SOFT_HYPHEN));
            if opportunity == BreakOpportunity::Mandatory {
                page.end_line();
            }
            start = end;
        }

        let Page { mut glyphs, lines, .. } = page;
        let width = wrap.map(i64::from).or(lines.iter().map(|line| line.width).max()).unwrap_or(0).min(FAR);
        let mut first = 0;
        for line in &lines {
            let indent = match align {
                Align::Left => 0,
                Align::Center => (width - line.width) >> 1,
                Align::Right => width - line.width,
            };
            for (_, corner) in &mut glyphs[first..line.end] {
                *corner = near(corner.as_i64vec2() + i64vec2(indent, 0));
            }
            first = line.end;
        }
        (near(i64vec2(width, lines.len().max(1) as i64 * i64::from(self.line_height))), glyphs)
    }
}

/// Where a line has got to.
#[derive(Clone, Copy, Default)]
struct Pen {
    x: i64,
    /// Up to the end of the last character that is not a space.
    width: i64,
    previous: Option<char>,
}

impl Pen {
    /// Moves past a character. Gives its glyph, if it has one, and the x at which that starts.
    fn pass<'a>(&mut self, font: &'a Font, character: char) -> Option<(&'a Glyph, i64)> {
        if character == '\t' {
            let stop = SPACES_PER_TAB * i64::from(font.glyph(' ').advance.max(1));
            *self = Self { x: (self.x.div_euclid(stop) + 1) * stop, previous: None, ..*self };
        }
        if is_invisible(character) {
            return None;
        }
        let glyph = font.glyph(character);
        let kerning = self.previous.and_then(|previous| font.kerning.get(&(previous, character)));
        let start = self.x + i64::from(kerning.copied().unwrap_or(0));
        self.x = start + i64::from(glyph.advance);
        self.previous = Some(character);
        if !is_breaking_space(character) {
            self.width = self.width.max(self.x - i64::from(font.gap));
        }
        Some((glyph, start))
    }
}

struct Line {
    /// One past its last glyph.
    end: usize,
    width: i64,
}

/// Lines, flush left, as they are filled.
struct Page<'a> {
    font: &'a Font,
    room: i64,
    pen: Pen,
    glyphs: Vec<(&'a Glyph, IVec2)>,
    lines: Vec<Line>,
}

impl Page<'_> {
    /// Writes what lies between two places where a line may break.
    fn write_word(&mut self, word: &str, after_soft_hyphen: bool) {
        let hyphen = word.ends_with(SOFT_HYPHEN).then_some('-');
        if self.overflows(word.chars().chain(hyphen)) {
            if after_soft_hyphen && !self.overflows(['-']) {
                self.write('-');
            }
            self.end_line();
        }
        for character in word.chars() {
            if self.overflows([character]) {
                self.end_line();
            }
            self.write(character);
        }
    }

    /// Whether these would push the line past its room. An empty line takes anything.
    fn overflows(&self, characters: impl IntoIterator<Item = char>) -> bool {
        let mut pen = self.pen;
        let limit = self.room.max(pen.width);
        let too_wide = |character| {
            pen.pass(self.font, character);
            pen.width > limit
        };
        self.room < i64::MAX && self.pen.x > 0 && characters.into_iter().any(too_wide)
    }

    fn write(&mut self, character: char) {
        if let Some((glyph, x)) = self.pen.pass(self.font, character)
            && glyph.cel.size.min_element() > 0
        {
            let y = self.lines.len() as i64 * i64::from(self.font.line_height);
            self.glyphs.push((glyph, near(i64vec2(x, y) + glyph.offset.as_i64vec2())));
        }
    }

    fn end_line(&mut self) {
        self.lines.push(Line { end: self.glyphs.len(), width: self.pen.width });
        self.pen = Pen::default();
    }
}

fn near(point: I64Vec2) -> IVec2 {
    point.clamp(I64Vec2::splat(-FAR), I64Vec2::splat(FAR)).as_ivec2()
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Controls, line separators, and what Unicode says to leave unseen: joiners, direction marks, variation selectors.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            SOFT_HYPHEN
                | '\u{34f}'
                | '\u{61c}'
                | '\u{180b}'..='\u{180f}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '\u{fe00}'..='\u{fe0f}'
                | '\u{feff}'
                | '\u{e0000}'..='\u{e0fff}'
        )
}
