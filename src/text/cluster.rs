//! The output of shaping: glyphs, grouped into the units that line breaking keeps whole.

use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use super::characters::is_invisible;
use super::glyph::SharedGlyph;
use super::problem::TextProblem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClusterKind {
    Ink,
    /// It takes no room at the end of a line.
    Space,
    /// It advances to the next tab stop.
    Tab,
    /// A hyphen that is drawn only if the line breaks there.
    SoftHyphen,
}

/// A character, or several that shaping has joined, as in a ligature or a letter with its marks.
#[derive(Clone, Debug)]
pub(super) struct Cluster {
    pub(super) bytes: Range<usize>,
    /// In [`ShapedText::glyphs`].
    pub(super) glyphs: Range<usize>,
    pub(super) kind: ClusterKind,
    /// Its embedding level in the Unicode bidirectional algorithm. Odd is right to left.
    pub(super) level: u8,
    /// With the cluster before it in the text. It is added to the pen, except at the start of a line.
    pub(super) kerning: i32,
    pub(super) advance: i32,
    /// The blank that ends the advance, and that the end of a line does not count.
    pub(super) gap: i32,
}

/// A text's clusters, in the order of its characters.
#[derive(Default)]
pub(super) struct ShapedText {
    pub(super) clusters: Vec<Cluster>,
    /// Each with its top left corner, from its cluster's pen on the baseline.
    pub(super) glyphs: Vec<(Arc<SharedGlyph>, IVec2)>,
    pub(super) problems: Vec<TextProblem>,
}

impl ShapedText {
    /// Starts a cluster with no glyphs, for these bytes of `text`.
    pub(super) fn begin_cluster(&mut self, text: &str, bytes: Range<usize>, level: u8) -> &mut Cluster {
        let is_space = |c: char| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}');
        let kind = match &text[bytes.clone()] {
            "\t" => ClusterKind::Tab,
            "\u{ad}" => ClusterKind::SoftHyphen,
            characters if characters.chars().all(|it| is_space(it) || is_invisible(it)) => ClusterKind::Space,
            _ => ClusterKind::Ink,
        };
        let glyphs = self.glyphs.len()..self.glyphs.len();
        self.clusters.push_mut(Cluster { bytes, glyphs, kind, level, kerning: 0, advance: 0, gap: 0 })
    }

    /// Adds a glyph at the right of the last cluster, moved by `offset`.
    pub(super) fn push_glyph(&mut self, glyph: &Arc<SharedGlyph>, offset: IVec2, advance: i32) {
        let Some(cluster) = self.clusters.last_mut() else { return };
        if glyph.area() > 0 {
            self.glyphs
                .push((glyph.clone(), glyph.bearing.saturating_add(offset).saturating_add(IVec2::X * cluster.advance)));
            cluster.glyphs.end += 1;
        }
        cluster.advance = cluster.advance.saturating_add(advance);
    }
}

/// A font's vertical measures at one size, and its space.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineMetrics {
    pub(super) height: i32,
    /// From the top of the line.
    pub(super) baseline: i32,
    pub(super) space: i32,
}
