//! A layout as it looks at one moment: coloured, outlined, partly revealed and waving.

use std::f64::consts::TAU;

use glam::IVec2;

use super::layout::{PlacedGlyph, TextLayout};
use crate::scene::Cel;
use crate::scene::Color;

/// The wave moves in this many steps a second, and repeats each second.
const WAVE_STEPS: u8 = 16;
/// The steps by which each character lags the one before it.
const WAVE_LAG: f64 = 2.0;

/// One bitmap of a text.
#[derive(Clone, Debug)]
pub(crate) struct TextQuad {
    pub(crate) cel: Cel,
    /// Its top left corner in the text's box.
    pub(crate) offset: IVec2,
    /// Multiplies the cel. An outline's cel is white.
    pub(crate) color: Color,
    pub(super) is_outline: bool,
}

/// All that a layout's quads depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Appearance {
    pub(crate) color: Color,
    pub(crate) outline: Option<Color>,
    /// In graphemes.
    pub(crate) revealed: usize,
    pub(crate) wave_step: u8,
}

impl TextLayout {
    pub(crate) fn wave_step(&self, time: f64) -> u8 {
        if self.wave == 0 { 0 } else { (time.rem_euclid(1.0) * f64::from(WAVE_STEPS)) as u8 }
    }

    /// The outline's quads, then the glyphs'. They may overlap.
    pub(super) fn quads(&self, appearance: Appearance) -> Vec<TextQuad> {
        let shown = &self.glyphs[..self.glyphs.partition_point(|glyph| glyph.revealed_at <= appearance.revealed)];
        let corner = |placed: &PlacedGlyph| {
            if !placed.style.wave {
                return placed.corner;
            }
            let steps = f64::from(appearance.wave_step) - WAVE_LAG * placed.revealed_at as f64;
            let height = f64::from(self.wave) * (TAU * steps / f64::from(WAVE_STEPS)).sin();
            placed.corner - IVec2::Y * height.round() as i32
        };
        let outlines = appearance.outline.into_iter().flat_map(|color| {
            shown.iter().map(move |placed| TextQuad {
                cel: placed.glyph.outline().clone(),
                offset: corner(placed) - 1,
                color,
                is_outline: true,
            })
        });
        // A tag's colour replaces the text's, but still fades with it.
        let alpha = Color { a: appearance.color.a, ..Color::WHITE };
        let letters = shown.iter().map(|placed| TextQuad {
            cel: placed.glyph.cel.clone(),
            offset: corner(placed),
            color: placed.style.color.map_or(appearance.color, |color| color * alpha),
            is_outline: false,
        });
        outlines.filter(|quad| quad.cel.size.x > 0).chain(letters).collect()
    }
}
