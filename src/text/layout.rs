//! Runs markup, shaping and line breaking: all that does not depend on a text's colours or the time.

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};
use unicode_segmentation::UnicodeSegmentation;

use super::cluster::{LineMetrics, ShapedText};
use super::font::Font;
use super::glyph::SharedGlyph;
use super::lines::{self, Align, Placed};
use super::markup::{Style, StyledText};
use super::problem::{SHAPED_BYTES, TextProblem};
use super::shaping::{self, FontChain};
use crate::projection::Rect;

/// All that a layout depends on.
#[derive(Debug)]
pub(crate) struct LayoutInput {
    pub(crate) text: String,
    pub(crate) markup: bool,
    pub(crate) fonts: FontChain,
    pub(crate) wrap: Option<u32>,
    pub(crate) align: Align,
}

/// A text's glyphs in their places. Coordinates are pixels from the top left corner of its box.
#[derive(Debug)]
pub(crate) struct TextLayout {
    /// Of the box: the widest line, or the wrap, by the lines.
    pub(crate) size: IVec2,
    /// Around all ink, with room for an outline and the wave.
    pub(crate) bounds: Rect,
    /// The first of each kind.
    pub(crate) problems: Vec<TextProblem>,
    pub(super) input: LayoutInput,
    pub(super) glyphs: Vec<PlacedGlyph>,
    /// How many graphemes there are to reveal.
    pub(crate) length: usize,
    /// The wave's amplitude, or 0 if nothing waves.
    pub(super) wave: i32,
}

#[derive(Debug)]
pub(super) struct PlacedGlyph {
    pub(super) glyph: Arc<SharedGlyph>,
    pub(super) corner: IVec2,
    /// It shows once this many graphemes are revealed.
    pub(super) revealed_at: usize,
    pub(super) style: Style,
}

impl TextLayout {
    pub(super) fn new(input: LayoutInput) -> Self {
        let mut problems = Vec::new();
        let styled = if input.text.len() > SHAPED_BYTES && input.fonts.iter().any(Font::is_outline) {
            problems.push(TextProblem::TooLong);
            StyledText::default()
        } else if input.markup {
            StyledText::parse(&input.text, &mut problems)
        } else {
            StyledText::plain(&input.text)
        };
        let metrics = input.fonts.first.metrics(input.fonts.size);
        let shaped = shaped_for_lines(&styled.text, &input, metrics);
        let (size, placed) = lines::place(&styled.text, &shaped.clusters, metrics, input.wrap, input.align);

        let mut graphemes = styled.text.grapheme_indices(true).peekable();
        let (mut glyphs, mut revealed_at) = (Vec::with_capacity(shaped.glyphs.len()), 0);
        for Placed { cluster, pen } in placed {
            revealed_at += std::iter::from_fn(|| graphemes.next_if(|(start, _)| *start < cluster.bytes.end)).count();
            let style = styled.style_at(cluster.bytes.start);
            for (glyph, offset) in &shaped.glyphs[cluster.glyphs.clone()] {
                let corner = lines::clamped(pen + offset.as_i64vec2());
                glyphs.push(PlacedGlyph { glyph: glyph.clone(), corner, revealed_at, style });
            }
        }
        let wave = if glyphs.iter().any(|glyph| glyph.style.wave) { (metrics.height / 6).max(1) } else { 0 };
        let corners = glyphs.iter().flat_map(|PlacedGlyph { glyph, corner, .. }| {
            [corner.as_dvec2(), corner.as_dvec2() + glyph.cel.size.as_dvec2()]
        });
        let ink = if glyphs.is_empty() { Rect::new(DVec2::ZERO, DVec2::ZERO) } else { Rect::around(corners) };
        let bounds = ink.grown(dvec2(1.0, f64::from(1 + wave)));
        problems.extend(shaped.problems);
        Self { size, bounds, problems, length: revealed_at + graphemes.count(), input, glyphs, wave }
    }
}

/// Shapes a text, and takes apart the ligatures in which a line breaks, as at the soft hyphen of `of-fice`.
fn shaped_for_lines(text: &str, input: &LayoutInput, metrics: LineMetrics) -> ShapedText {
    let whole = shaping::shape(text, &input.fonts, &[]);
    let mut cuts = input.wrap.map_or(Vec::new(), |_| lines::breaks_in_ligatures(text, &whole.clusters));
    if cuts.is_empty() {
        return whole;
    }
    let apart = shaping::shape(text, &input.fonts, &cuts);
    let (_, placed) = lines::place(text, &apart.clusters, metrics, input.wrap, input.align);
    cuts.retain(|cut| lines::is_broken_at(&placed, *cut));
    shaping::shape(text, &input.fonts, &cuts)
}
