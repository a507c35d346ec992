//! Keeps the quads of a translucent text from painting a pixel twice.
//!
//! Each pixel goes to one glyph and one outline, and the outline gives way to the glyph. A quad
//! that loses pixels is drawn from a copy of its cel without them. Copies are cached by their
//! content, so a text that is typed out or waves soon needs no new ones.

use std::sync::Arc;

use glam::{IVec2, UVec2, uvec2};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::quads::TextQuad;
use crate::scene::Cel;

/// Quads with more pixels than this in all are left to overlap. The cache of copies has the same limit.
const MAX_PIXELS: u64 = 1 << 23;

/// A cel's bitmap by address, its rectangle, and the alpha of each of its pixels in the copy.
type CopyKey = (usize, UVec2, UVec2, Vec<u8>);

/// The cels that one layout has needed. The layout keeps their sources, and so those addresses, alive.
#[derive(Clone, Default)]
pub(super) struct MaskedCels {
    copies: FxHashMap<CopyKey, Cel>,
    pixels: u64,
}

/// The quad that covers a pixel most, and its alpha there.
#[derive(Clone, Copy, Default)]
struct Owner {
    quad: u32,
    alpha: u8,
}

impl MaskedCels {
    /// Masks quads that will be drawn at `opacity`. Returns whether the result holds at any other opacity.
    pub(super) fn separate(&mut self, quads: &mut [TextQuad], opacity: f32) -> bool {
        if quads.iter().map(|quad| quad.cel.size.as_u64vec2().element_product()).sum::<u64>() > MAX_PIXELS {
            return true;
        }
        if self.pixels > MAX_PIXELS {
            *self = Self::default();
        }
        // For each pixel, its glyph and then its outline.
        let mut owners = FxHashMap::<IVec2, [Owner; 2]>::default();
        for (index, quad) in (0..).zip(&*quads) {
            for (at, alpha) in alphas(quad).filter(|(_, alpha)| *alpha > 0) {
                let owner = &mut owners.entry(at).or_default()[usize::from(quad.is_outline)];
                if alpha >= owner.alpha {
                    *owner = Owner { quad: index, alpha };
                }
            }
        }

        let mut holds_at_any_opacity = true;
        for index in 0..quads.len() {
            let quad = &quads[index];
            let masked = alphas(quad).map(|(at, alpha)| match owners.get(&at) {
                Some(owners) if owners[usize::from(quad.is_outline)].quad as usize != index => 0,
                Some([glyph, _]) if quad.is_outline && glyph.alpha == 255 => 0,
                Some([glyph, _]) if quad.is_outline && glyph.alpha > 0 => {
                    // Under an antialiased edge, the outline must show through as 1 - coverage
                    // once the glyph is blended over it.
                    holds_at_any_opacity = false;
                    let coverage = f32::from(glyph.alpha) / 255.0;
                    let blended = coverage * opacity * quads[glyph.quad as usize].color.to_unit().w;
                    (f32::from(alpha) * (1.0 - coverage) / (1.0 - blended)).round() as u8
                }
                _ => alpha,
            });
            let masked: Vec<u8> = masked.collect();
            if !alphas(quad).map(|(_, alpha)| alpha).eq(masked.iter().copied()) {
                quads[index].cel = self.copy(&quad.cel, masked);
            }
        }
        holds_at_any_opacity
    }

    fn copy(&mut self, cel: &Cel, alphas: Vec<u8>) -> Cel {
        let key = (Arc::as_ptr(&cel.bitmap).addr(), cel.origin, cel.size, alphas);
        let copy = self.copies.entry(key).or_insert_with_key(|(.., alphas)| {
            self.pixels += alphas.len() as u64;
            Cel::whole(RgbaImage::from_fn(cel.size.x, cel.size.y, |x, y| {
                let [red, green, blue, _] = cel.pixel(uvec2(x, y)).0;
                [red, green, blue, alphas[(y * cel.size.x + x) as usize]].into()
            }))
        });
        copy.clone()
    }
}

/// Each pixel of a quad along its rows: its place in the text's box, and its alpha.
fn alphas(quad: &TextQuad) -> impl Iterator<Item = (IVec2, u8)> {
    let points = (0..quad.cel.size.y).flat_map(|y| (0..quad.cel.size.x).map(move |x| uvec2(x, y)));
    points.map(|at| (quad.offset + at.as_ivec2(), quad.cel.pixel(at)[3]))
}
