//! The limits on texts, and what layout reports about one.

use std::ops::RangeInclusive;

/// Pixels to the em.
pub(crate) const FONT_SIZES: RangeInclusive<f32> = 1.0..=512.0;
/// Bytes in a text that has a TrueType or OpenType font.
pub(super) const SHAPED_BYTES: usize = 1 << 18;
/// Pixels in all the glyphs of one TrueType or OpenType font that texts are using.
pub(super) const RASTER_PIXELS: u64 = 1 << 25;

/// Why a text does not look as it was written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(not(feature = "outline-fonts"), allow(dead_code))]
pub(crate) enum TextProblem {
    #[error("no font of this text has `{0}` (U+{code:04X}), so it shows as a box", code = u32::from(*.0))]
    MissingCharacter(char),
    #[error("`{0}` is not valid markup here, so it shows as it is: write `[[` for a bracket")]
    UnknownTag(String),
    #[error("a glyph is damaged, far larger than its font's size or painted with COLRv1, so it shows as a box")]
    BadGlyph,
    #[error("a text in a TrueType or OpenType font may have at most {SHAPED_BYTES} bytes")]
    TooLong,
    #[error("the glyphs in use from one font come to more than the limit of {RASTER_PIXELS} pixels")]
    TooManyPixels,
}

impl TextProblem {
    /// Whether a limit keeps some of the text from being drawn.
    pub(crate) fn is_past_limit(&self) -> bool {
        matches!(self, Self::TooLong | Self::TooManyPixels)
    }

    /// Adds this to `problems`, unless one of its kind is there.
    pub(super) fn report(self, problems: &mut Vec<Self>) {
        if problems.iter().all(|known| std::mem::discriminant(known) != std::mem::discriminant(&self)) {
            problems.push(self);
        }
    }
}
