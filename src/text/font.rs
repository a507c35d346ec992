use std::sync::{Arc, LazyLock};

use glam::{IVec2, UVec2, uvec2};
use image::ImageFormat;
use rustc_hash::FxHashMap;

use super::bitmap_font::BitmapFont;
use super::cluster::LineMetrics;
use super::glyph::{Glyph, SharedGlyph};
#[cfg(feature = "outline-fonts")]
use super::outline_font::OutlineFont;
use crate::error::DataError;
use crate::scene::{Cel, Image};

/// A bitmap font, or a TrueType or OpenType font. Clones share their glyphs.
///
/// [`Loader::font`](crate::Loader::font) reads either kind from a file.
///
/// ```
/// use pixloom::{Font, Image, Scene, Text, glam::uvec2, image::RgbaImage};
///
/// let sheet = Image::sheet(RgbaImage::new(40, 6), uvec2(4, 6))?;
/// let mut scene = Scene::new();
/// let mut score = Text::new("120");
/// score.font = Some(scene.add(Font::monospaced(&sheet, "0123456789")?));
/// let score = scene.add(score);
/// assert_eq!(scene.text_size(score), Some(uvec2(12, 6)));
/// # Ok::<(), pixloom::DataError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Font(pub(super) Face);

#[derive(Clone, Debug)]
pub(super) enum Face {
    Bitmap(Arc<BitmapFont>),
    #[cfg(feature = "outline-fonts")]
    Outline(Arc<OutlineFont>),
}

/// One cell of `assets/font.png`. `assets/font.txt` names the cells, a line to a row.
const CELL: UVec2 = uvec2(8, 12);
const BASELINE: i32 = 9;

impl Font {
    /// A font whose glyphs are an image's frames, in the order of `characters`. Each takes its frame's
    /// whole width. Line breaks in `characters` are skipped.
    ///
    /// # Errors
    ///
    /// If there are more characters than frames.
    pub fn monospaced(image: &Image, characters: &str) -> Result<Self, DataError> {
        let glyph = |cel: &Cel| Glyph { cel: cel.clone(), offset: IVec2::ZERO, advance: cel.size.x as i32 };
        Ok(Self::bitmap(from_frames(image, characters, glyph)?))
    }

    /// As [`monospaced`](Self::monospaced), but each glyph is as wide as its ink, with one pixel between glyphs.
    ///
    /// # Errors
    ///
    /// If there are more characters than frames.
    pub fn proportional(image: &Image, characters: &str) -> Result<Self, DataError> {
        let mut font = from_frames(image, characters, Glyph::trimmed)?;
        font.gap = 1;
        Ok(Self::bitmap(font))
    }

    /// The font in a TrueType or OpenType file, or the first in a collection.
    ///
    /// # Errors
    ///
    /// If the bytes are not such a font, or Pixloom was built without its `outline-fonts` feature.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, DataError> {
        let bytes = bytes.into();
        let face = if bytes.starts_with(b"wOF") {
            Err("it is a compressed web font (WOFF): use its .ttf or .otf")
        } else {
            outline_face(bytes)
        };
        face.map(Self).map_err(|cause| DataError::BadFont(cause.into()))
    }

    /// Whether a file starts as TrueType, OpenType, a collection or WOFF does.
    pub(crate) fn is_outline_file(bytes: &[u8]) -> bool {
        matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2"))
    }

    /// A font of these glyphs. `missing` stands for every other character; `None` is a box.
    pub(crate) fn from_glyphs(
        line_height: i32,
        baseline: Option<i32>,
        glyphs: FxHashMap<char, Glyph>,
        kerning: FxHashMap<(char, char), i32>,
        missing: Option<Glyph>,
    ) -> Self {
        let baseline = baseline.or_else(|| baseline_of(&glyphs)).unwrap_or(line_height);
        let mut font = BitmapFont::new(line_height, baseline, glyphs);
        font.kerning = kerning;
        font.missing = missing.map_or(font.missing, |glyph| SharedGlyph::new(glyph, baseline));
        Self::bitmap(font)
    }

    fn bitmap(font: BitmapFont) -> Self {
        Self(Face::Bitmap(Arc::new(font)))
    }

    /// The font of a text that names none.
    pub(crate) fn built_in() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            // `image::load_from_memory` would link a second copy of every decoder.
            let file = std::io::Cursor::new(&include_bytes!("../../assets/font.png")[..]);
            let sheet = image::ImageReader::with_format(file, ImageFormat::Png).decode();
            let sheet = Cel::whole(sheet.expect("the built-in font is a PNG").into_rgba8());
            let mut glyphs = FxHashMap::default();
            for (row, line) in (0..).zip(include_str!("../../assets/font.txt").lines()) {
                for (column, character) in (0..).zip(line.chars()) {
                    let cell = sheet.part(uvec2(column, row) * CELL, CELL).expect("every character has a cell");
                    glyphs.insert(character, Glyph::trimmed(&cell));
                }
            }
            let mut font = BitmapFont::new(CELL.y as i32, BASELINE, glyphs);
            font.gap = 1;
            Font::bitmap(font)
        });
        &FONT
    }

    /// Whether it is TrueType or OpenType.
    pub(crate) fn is_outline(&self) -> bool {
        !matches!(self.0, Face::Bitmap(_))
    }

    /// The same for a font and its clones, for as long as one of them lives.
    pub(crate) fn address(&self) -> usize {
        match &self.0 {
            Face::Bitmap(font) => Arc::as_ptr(font).addr(),
            #[cfg(feature = "outline-fonts")]
            Face::Outline(font) => Arc::as_ptr(font).addr(),
        }
    }

    pub(super) fn has(&self, character: char) -> bool {
        match &self.0 {
            Face::Bitmap(font) => font.glyph(character).is_some(),
            #[cfg(feature = "outline-fonts")]
            Face::Outline(font) => font.has(character),
        }
    }

    #[cfg_attr(not(feature = "outline-fonts"), allow(unused_variables))]
    pub(super) fn metrics(&self, size: f32) -> LineMetrics {
        match &self.0 {
            Face::Bitmap(font) => font.metrics,
            #[cfg(feature = "outline-fonts")]
            Face::Outline(font) => font.metrics(size),
        }
    }
}

#[cfg(feature = "outline-fonts")]
fn outline_face(bytes: Vec<u8>) -> Result<Face, &'static str> {
    Ok(Face::Outline(Arc::new(OutlineFont::new(bytes)?)))
}

#[cfg(not(feature = "outline-fonts"))]
fn outline_face(_: Vec<u8>) -> Result<Face, &'static str> {
    Err("TrueType and OpenType fonts need Pixloom's `outline-fonts` feature, which this build lacks")
}

fn from_frames(image: &Image, characters: &str, glyph: impl Fn(&Cel) -> Glyph) -> Result<BitmapFont, DataError> {
    let mut glyphs = FxHashMap::default();
    for (frame, character) in (0..).zip(characters.chars().filter(|character| !matches!(character, '\r' | '\n'))) {
        glyphs.insert(character, glyph(image.cel(frame).ok_or(DataError::NoSuchFrame(frame))?));
    }
    let height = glyphs.values().map(|glyph| glyph.cel.size.y).max().unwrap_or(1);
    Ok(BitmapFont::new(height as i32, baseline_of(&glyphs).unwrap_or(height as i32), glyphs))
}

/// The baseline, on which fallback fonts stand, is under the ink of a character with no descender.
fn baseline_of(glyphs: &FxHashMap<char, Glyph>) -> Option<i32> {
    "Hx0".chars().find_map(|character| {
        let Glyph { cel, offset, .. } = glyphs.get(&character)?;
        let rows = (1..=cel.size.y).rfind(|y| (0..cel.size.x).any(|x| cel.pixel(uvec2(x, y - 1))[3] > 0))?;
        Some(offset.y + rows as i32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_font_has_ink_for_ascii_and_western_european_letters() {
        let wanted = ('!'..='~').chain('¡'..='ÿ').chain("ŒœŠšŽžŸẞ€".chars()).filter(|&character| character != '\u{ad}');
        for character in wanted {
            let has_ink = |font: &BitmapFont| font.glyph(character).is_some_and(|glyph| glyph.area() > 0);
            assert!(matches!(&Font::built_in().0, Face::Bitmap(font) if has_ink(font)), "{character} is blank");
        }
    }
}
