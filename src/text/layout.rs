//! Runs markup, shaping and line breaking: all that does not depend on a text's colours or the time.

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};
use unicode_segmentation::UnicodeSegmentation;

use super::cluster::{LineMetrics, ShapedText};
use super::font::Font;
use super::glyph::SharedGlyph;
use super::lines::{self, Align, Lines, Placed};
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
    /// For each line, the graphemes up to its end.
    line_ends: Vec<usize>,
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
        let Lines { size, placed, breaks } =
            lines::place(&styled.text, &shaped.clusters, metrics, input.wrap, input.align);

        let graphemes: Vec<usize> = styled.text.grapheme_indices(true).map(|(start, _)| start).collect();
        let graphemes_before = |byte: usize| graphemes.partition_point(|start| *start < byte);
        let mut glyphs = Vec::with_capacity(shaped.glyphs.len());
        for Placed { cluster, pen } in placed {
            let (revealed_at, style) = (graphemes_before(cluster.bytes.end), styled.style_at(cluster.bytes.start));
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
        let line_ends = breaks.into_iter().map(graphemes_before).collect();
        Self { size, bounds, problems, length: graphemes.len(), line_ends, input, glyphs, wave }
    }

    /// The line, from 0, of the last of the first `revealed` graphemes.
    pub(crate) fn line_of(&self, revealed: usize) -> usize {
        self.line_ends.partition_point(|end| *end < revealed.min(self.length))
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
    let breaks = lines::place(text, &apart.clusters, metrics, input.wrap, input.align).breaks;
    cuts.retain(|cut| breaks.binary_search(cut).is_ok());
    shaping::shape(text, &input.fonts, &cuts)
}
