//! Turns characters into clusters of glyphs.
//!
//! Each grapheme takes the first font that has it. A bitmap font gives one glyph to a character.
//! For a TrueType or OpenType font, graphemes are gathered into runs of one font, script and
//! direction, and each run is shaped.

use std::ops::Range;

use glam::IVec2;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::bitmap_font::BitmapFont;
use super::characters::{SOFT_HYPHEN, is_control, is_invisible};
use super::cluster::ShapedText;
use super::font::{Face, Font};
use super::problem::TextProblem;
#[cfg(feature = "outline-fonts")]
use super::raster::RasterStyle;

/// A text's fonts, and how those with outlines are rasterised.
#[derive(Clone, Debug)]
pub(crate) struct FontChain {
    pub(crate) first: Font,
    pub(crate) fallback: Vec<Font>,
    pub(crate) size: f32,
    pub(crate) antialias: bool,
}

impl FontChain {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Font> {
        std::iter::once(&self.first).chain(&self.fallback)
    }

    /// The first font that has all of a grapheme, or else its base character, or else the text's own.
    fn choose(&self, grapheme: &str) -> &Font {
        let having = |count| {
            let visible = || grapheme.chars().map(shown_as).filter(|&character| !is_invisible(character)).take(count);
            self.iter().find(|font| visible().all(|character| font.has(character)))
        };
        if self.fallback.is_empty() { None } else { having(usize::MAX).or_else(|| having(1)) }.unwrap_or(&self.first)
    }
}

/// Graphemes that are shaped together.
struct Run<'a> {
    bytes: Range<usize>,
    font: &'a Font,
    level: u8,
}

/// No cluster reaches across one of `cuts`, which are bytes in rising order.
pub(super) fn shape(text: &str, fonts: &FontChain, cuts: &[usize]) -> ShapedText {
    let mut shaped = ShapedText::default();
    #[cfg(feature = "outline-fonts")]
    for font in fonts.iter() {
        if let Face::Outline(font) = &font.0 {
            font.trim();
        }
    }
    for run in runs(text, fonts, cuts) {
        match &run.font.0 {
            Face::Bitmap(font) => look_up(font, text, &run, &mut shaped),
            #[cfg(feature = "outline-fonts")]
            Face::Outline(font) => match &text[run.bytes.clone()] {
                "\t" => _ = shaped.begin_cluster(text, run.bytes, run.level),
                characters if characters.starts_with(is_control) => {}
                _ => {
                    let style = RasterStyle { size: fonts.size, antialias: fonts.antialias };
                    font.shape(text, run.bytes, run.level, style, &mut shaped);
                }
            },
        }
    }
    shaped
}

fn runs<'a>(text: &str, fonts: &'a FontChain, cuts: &[usize]) -> Vec<Run<'a>> {
    let levels = if text.is_ascii() { Vec::new() } else { levels_and_script_changes(text) };
    let (mut runs, mut follows_control) = (Vec::<Run>::new(), false);
    for (start, grapheme) in text.grapheme_indices(true) {
        let (font, (level, changes_script)) = (fonts.choose(grapheme), levels.get(start).copied().unwrap_or_default());
        // Controls are kept from the shaper, as runs of their own.
        let is_control = grapheme.starts_with(is_control);
        let is_cut = changes_script && font.is_outline() || cuts.binary_search(&start).is_ok();
        let splits = std::mem::replace(&mut follows_control, is_control) || is_control || is_cut;
        // What is not seen stays in the run, so that the letters around it are still kerned and joined.
        let is_unseen =
            |run: &Run| grapheme.chars().all(|it| is_invisible(it) && (it != SOFT_HYPHEN || run.font.has('-')));
        match runs.last_mut() {
            Some(run) if !splits && (std::ptr::eq(run.font, font) && run.level == level || is_unseen(run)) => {
                run.bytes.end += grapheme.len()
            }
            _ => runs.push(Run { bytes: start..start + grapheme.len(), font, level }),
        }
    }
    runs
}

/// For each byte, its bidi level, and whether a character starts there whose script is not the last one's.
fn levels_and_script_changes(text: &str) -> Vec<(u8, bool)> {
    let levels = unicode_bidi::BidiInfo::new(text, None).levels;
    let mut bytes: Vec<_> = levels.iter().map(|level| (level.number(), false)).collect();
    let mut current = None;
    for (start, character) in text.char_indices() {
        let script = character.script();
        if !matches!(script, Script::Common | Script::Inherited | Script::Unknown) {
            bytes[start].1 = current.replace(script).is_some_and(|last| last != script);
        }
    }
    bytes
}

/// Appends a cluster for each visible character of a run in a bitmap font.
fn look_up(font: &BitmapFont, text: &str, run: &Run, shaped: &mut ShapedText) {
    let (mut previous, is_rtl) = (None, run.level % 2 == 1);
    for (index, character) in text[run.bytes.clone()].char_indices() {
        let start = run.bytes.start + index;
        let bytes = start..start + character.len_utf8();
        let shown = if is_rtl { mirrored(shown_as(character)) } else { shown_as(character) };
        if character == '\t' {
            shaped.begin_cluster(text, bytes, run.level);
            previous = None;
        } else if !is_invisible(shown) {
            let glyph = font.glyph(shown).unwrap_or_else(|| {
                TextProblem::MissingCharacter(shown).report(&mut shaped.problems);
                &font.missing
            });
            // A font lists each pair from left to right.
            let pair = |previous| if is_rtl { (shown, previous) } else { (previous, shown) };
            let kerning = previous.and_then(|previous| font.kerning.get(&pair(previous)));
            let cluster = shaped.begin_cluster(text, bytes, run.level);
            (cluster.kerning, cluster.gap) = (kerning.copied().unwrap_or(0), font.gap);
            shaped.push_glyph(glyph, IVec2::ZERO, glyph.advance);
            previous = if character == SOFT_HYPHEN { previous } else { Some(shown) };
        }
    }
}

fn shown_as(character: char) -> char {
    if character == SOFT_HYPHEN { '-' } else { character }
}

/// The bracket that faces the other way, for right-to-left text.
fn mirrored(character: char) -> char {
    const PAIRS: [char; 12] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»', '‹', '›'];
    PAIRS.iter().position(|&bracket| bracket == character).map_or(character, |index| PAIRS[index ^ 1])
}
