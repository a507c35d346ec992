//! Fonts whose glyphs are ready-made bitmaps, one to a character.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::characters::lookalike;
use super::cluster::LineMetrics;
use super::glyph::{Glyph, SharedGlyph};
use crate::limits::IMAGE_PIXELS;

#[derive(Debug)]
pub(super) struct BitmapFont {
    pub(super) metrics: LineMetrics,
    glyphs: FxHashMap<char, Arc<SharedGlyph>>,
    pub(super) kerning: FxHashMap<(char, char), i32>,
    /// Stands for a character that the font lacks.
    pub(super) missing: Arc<SharedGlyph>,
    /// The blank that ends every advance, and that the end of a line does not count.
    pub(super) gap: i32,
}

impl BitmapFont {
    /// A font of these glyphs, with a space and a box made to match. `baseline` is from the top of the line.
    pub(super) fn new(height: i32, baseline: i32, mut glyphs: FxHashMap<char, Glyph>) -> Self {
        let space = glyphs.entry(' ').or_insert_with(|| Glyph::blank((height / 3).max(1))).advance;
        let mut glyphs: FxHashMap<_, _> =
            glyphs.into_iter().map(|(character, glyph)| (character, SharedGlyph::new(glyph, baseline))).collect();
        let mut characters: Vec<char> = glyphs.keys().copied().collect();
        characters.sort_unstable();
        let mut pixels = 0;
        for character in characters {
            let glyph = glyphs[&character].clone();
            // Glyphs may overlap on their page, but each outline is a bitmap of its own.
            pixels += glyph.area();
            if pixels > IMAGE_PIXELS {
                glyph.forbid_outline();
            }
            // Text is normalised before it is looked up, which turns the ohm sign into an omega.
            let mut composed = character.nfc();
            if let (Some(same), None) = (composed.next(), composed.next()) {
                glyphs.entry(same).or_insert(glyph);
            }
        }
        let missing = SharedGlyph::new(Glyph::hollow_box(baseline), baseline);
        Self {
            metrics: LineMetrics { height, baseline, space },
            glyphs,
            kerning: FxHashMap::default(),
            missing,
            gap: 0,
        }
    }

    /// The character's glyph, or one that looks the same.
    pub(super) fn glyph(&self, character: char) -> Option<&Arc<SharedGlyph>> {
        let same = || lookalike(character).or(character.is_whitespace().then_some(' '));
        self.glyphs.get(&character).or_else(|| self.glyphs.get(&same()?))
    }
}
