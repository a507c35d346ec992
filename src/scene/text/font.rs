use std::sync::LazyLock;

use glam::{IVec2, UVec2, ivec2, uvec2};
use image::{ImageFormat, Rgba, RgbaImage};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::scene::Cel;

/// A bitmap font. [`Loader::font`](crate::Loader::font) reads one from a BMFont file.
#[derive(Clone, Debug)]
pub struct Font {
    pub(crate) line_height: i32,
    pub(crate) glyphs: FxHashMap<char, Glyph>,
    pub(crate) kerning: FxHashMap<(char, char), i32>,
    /// The box that stands for a character that the font lacks.
    pub(crate) missing: Glyph,
    /// The blank that ends every advance, and that the end of a line does not count.
    pub(crate) gap: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub(crate) cel: Cel,
    /// From the pen, at the top of the line, to the cel's top left corner.
    pub(crate) offset: IVec2,
    pub(crate) advance: i32,
}

/// One cell of `assets/font.png`. `assets/font.txt` names the cells, a line to a row.
const CELL: UVec2 = uvec2(8, 12);
const BASELINE: i32 = 9;

impl Font {
    /// A font of these glyphs, with a space and a box made to match. `baseline` is from the top of the line.
    pub(crate) fn new(line_height: i32, baseline: i32, mut glyphs: FxHashMap<char, Glyph>) -> Self {
        // Text is normalised before it is looked up, which turns the ohm sign into an omega.
        let mut characters: Vec<char> = glyphs.keys().copied().collect();
        characters.sort_unstable();
        for character in characters {
            let mut composed = character.nfc();
            if let (Some(same), None) = (composed.next(), composed.next())
                && !glyphs.contains_key(&same)
            {
                glyphs.insert(same, glyphs[&character].clone());
            }
        }
        glyphs.entry(' ').or_insert_with(|| Glyph::blank((line_height / 3).max(1)));
        Self { line_height, glyphs, kerning: FxHashMap::default(), missing: Glyph::hollow_box(baseline), gap: 0 }
    }

    /// A font of these glyphs. `missing` stands for every other character; `None` is a box.
    #[allow(dead_code)]
    pub(crate) fn from_glyphs(
        line_height: i32,
        baseline: i32,
        glyphs: FxHashMap<char, Glyph>,
        kerning: FxHashMap<(char, char), i32>,
        missing: Option<Glyph>,
    ) -> Self {
        let font = Self::new(line_height, baseline, glyphs);
        Self { kerning, missing: missing.unwrap_or(font.missing), ..font }
    }

    /// The font of a text that names none.
    pub(crate) fn built_in() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let sheet =
                image::load_from_memory_with_format(include_bytes!("../../../assets/font.png"), ImageFormat::Png);
            let sheet = Cel::whole(sheet.expect("the built-in font is a PNG").into_rgba8());
            let mut glyphs = FxHashMap::default();
            for (row, line) in (0..).zip(include_str!("../../../assets/font.txt").lines()) {
                for (column, character) in (0..).zip(line.chars()) {
                    let cell = sheet.part(uvec2(column, row) * CELL, CELL).expect("every character has a cell");
                    glyphs.insert(character, Glyph::flush_left(cell));
                }
            }
            Font { gap: 1, ..Font::new(CELL.y as i32, BASELINE, glyphs) }
        });
        &FONT
    }

    /// The character's glyph, or one that looks the same, or the box.
    pub(super) fn glyph(&self, character: char) -> &Glyph {
        let lookalike = || match character {
            '\u{2010}' | '\u{2011}' | '\u{2212}' => self.glyphs.get(&'-'),
            _ if character.is_whitespace() => self.glyphs.get(&' '),
            _ => None,
        };
        self.glyphs.get(&character).or_else(lookalike).unwrap_or(&self.missing)
    }
}

impl Glyph {
    pub(crate) fn blank(advance: i32) -> Self {
        Self { cel: Cel { size: UVec2::ZERO, ..Cel::white().clone() }, offset: IVec2::ZERO, advance }
    }

    /// A cell whose ink starts at its left edge, followed by one blank column.
    fn flush_left(cell: Cel) -> Self {
        let has_ink = |&x: &u32| (0..cell.size.y).any(|y| cell.pixel(uvec2(x, y))[3] > 0);
        let width = (0..cell.size.x).rfind(has_ink).map_or(0, |x| x + 1);
        Self { cel: Cel { size: cell.size.with_x(width), ..cell }, offset: IVec2::ZERO, advance: width as i32 + 1 }
    }

    /// An outline about as large as a capital letter, standing on the baseline.
    fn hollow_box(baseline: i32) -> Self {
        let height = (baseline * 4 / 5).clamp(3, 256);
        let width = (height * 3 / 4).max(3);
        let pixels = RgbaImage::from_fn(width as u32, height as u32, |x, y| {
            let edge = x == 0 || y == 0 || x as i32 == width - 1 || y as i32 == height - 1;
            Rgba([255, 255, 255, if edge { 255 } else { 0 }])
        });
        Self { cel: Cel::whole(pixels), offset: ivec2(0, (baseline - height).max(0)), advance: width + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_font_has_ink_for_ascii_and_western_european_letters() {
        let font = Font::built_in();
        let wanted = ('!'..='~').chain('¡'..='ÿ').chain("ŒœŠšŽžŸẞ€".chars()).filter(|&character| character != '\u{ad}');
        for character in wanted {
            assert!(font.glyphs[&character].cel.size.x > 0, "{character} is blank");
        }
    }
}
