//! How quads are coloured. Quads that look alike share one entry of a table.

use std::hash::BuildHasher;
use std::ops::{Index, Range};

use glam::Vec4;
use rustc_hash::FxBuildHasher;

use super::Masks;
use crate::scene::{Blend, Color};
use crate::shader::{Params, Shader};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    /// Multiplies the art before it is recoloured or shaded: the colour of a solid or a glyph.
    pub(crate) base: Color,
    /// sRGB, with the opacity in `w`.
    pub(crate) tint: Vec4,
    pub(crate) flash: Color,
    pub(crate) blend: Blend,
    /// Whether its list's lighting applies to it.
    pub(crate) lit: bool,
    pub(crate) material: Option<MaterialId>,
    pub(crate) recolor: Option<RecolorId>,
    /// The share of its light that glows, out of 255.
    pub(crate) glow: u8,
    pub(crate) masks: Masks,
    /// Whether it is read with [`Resample::Clean`](crate::Resample::Clean) where it leaves the grid.
    pub(crate) is_clean: bool,
}

impl Style {
    /// The art as it was drawn.
    pub(crate) const PLAIN: Self = Self {
        base: Color::WHITE,
        tint: Vec4::ONE,
        flash: Color::TRANSPARENT,
        blend: Blend::Normal,
        lit: true,
        material: None,
        recolor: None,
        glow: 0,
        masks: Masks::NONE,
        is_clean: false,
    };

    /// This style for white art that is to have `color`. A shader or a colour swap sees that colour.
    #[inline]
    pub(crate) fn painted(self, color: Color) -> Self {
        if self.material.is_none() && self.recolor.is_none() {
            return Self { tint: self.tint * color.to_unit(), ..self };
        }
        Self { base: color, tint: self.tint.with_w(self.tint.w * color.to_unit().w), ..self }
    }

    /// The style that draws the same shape in one colour.
    pub(crate) fn filled_with(self, color: Color) -> Self {
        let (Self { base, material, masks, is_clean, .. }, tint) =
            (self, Vec4::ONE.with_w(self.tint.w * color.to_unit().w));
        Self { tint, flash: Color { a: 255, ..color }, base, material, masks, is_clean, ..Self::PLAIN }
    }

    /// The style of a silhouette of this art. It is unlit, and does not fade with the art.
    pub(crate) fn silhouette(self, color: Color) -> Self {
        Self { lit: false, ..Self { tint: Vec4::ONE, ..self }.filled_with(color) }
    }

    /// The style of a bake of art that has this one. It keeps what applies to the bake as a whole.
    pub(crate) fn of_bake(self) -> Self {
        Self { blend: self.blend, glow: self.glow, masks: self.masks, ..Self::PLAIN }
    }

    /// How many pixels the style's shader adds around a frame.
    pub(crate) fn margin(&self) -> u32 {
        self.material.map_or(0, |material| material.margin)
    }

    /// Whether opaque art hides all that is behind it.
    pub(crate) fn hides(&self) -> bool {
        self.tint.w == 1.0 && self.blend == Blend::Normal && self.material.is_none() && self.masks == Masks::NONE
    }

    /// Whether it leaves a frame's pixels as they are, but for their colour, as a small quad must.
    pub(crate) fn suits_small_quads(&self) -> bool {
        self.material.is_none() && self.recolor.is_none() && self.masks == Masks::NONE
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StyleId(pub(crate) u32);

impl StyleId {
    pub(crate) const PLAIN: Self = Self(0);
}

/// A user's shader with the values of its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MaterialId {
    /// An index into [`Styles::shaders`].
    pub(crate) shader: u32,
    /// Where its values start in [`Styles::params`].
    pub(crate) params: u32,
    /// The shader's own, kept here as every quad needs it.
    pub(crate) margin: u32,
}

/// A range of [`Styles::swaps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecolorId {
    start: u32,
    end: u32,
}

impl RecolorId {
    pub(crate) fn swaps(self) -> Range<u32> {
        self.start..self.end
    }
}

/// A clock as a user's shader sees it. It wraps while `f32` still has a few bits for each frame.
pub(crate) fn shader_time(time: f64) -> f32 {
    time.rem_euclid(4096.0) as f32
}

/// Entries that [`Styles::add`] can find again. A miss only adds a duplicate.
const REMEMBERED: usize = 256;

/// A frame's styles, and the tables that they point into.
#[derive(Clone, Debug)]
pub(crate) struct Styles {
    pub(crate) all: Vec<Style>,
    recent: Vec<StyleId>,
    /// Each blend mode of those styles, once.
    pub(crate) blends: Vec<Blend>,
    pub(crate) shaders: Vec<Shader>,
    pub(crate) params: Vec<[u32; 4]>,
    /// Each colour to replace, and its replacement.
    pub(crate) swaps: Vec<(Color, Color)>,
}

impl Styles {
    pub(crate) fn new() -> Self {
        let recent = vec![StyleId::PLAIN; REMEMBERED];
        Self {
            all: vec![Style::PLAIN],
            blends: vec![Blend::Normal],
            recent,
            shaders: Vec::new(),
            params: Vec::new(),
            swaps: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, style: &Style) -> StyleId {
        if *style == Style::PLAIN {
            return StyleId::PLAIN;
        }
        let key = (
            style.tint.to_array().map(f32::to_bits),
            style.flash.to_bits(),
            style.base.to_bits() ^ u32::from(style.glow),
            style.material,
        );
        let recent = &mut self.recent[FxBuildHasher.hash_one(key) as usize % REMEMBERED];
        if self.all[recent.0 as usize] != *style {
            *recent = StyleId(self.all.len() as u32);
            self.all.push(*style);
            if !self.blends.contains(&style.blend) {
                self.blends.push(style.blend);
            }
        }
        *recent
    }

    /// `shader` is an index into `shaders`.
    pub(crate) fn add_material(&mut self, shader: u32, values: &Params) -> MaterialId {
        let (params, source) = (self.params.len() as u32, &self.shaders[shader as usize]);
        source.pack(values, &mut self.params);
        MaterialId { shader, params, margin: source.margin.min(1 << 12) }
    }

    pub(crate) fn add_recolor(&mut self, swaps: impl Iterator<Item = (Color, Color)>) -> RecolorId {
        let start = self.swaps.len() as u32;
        self.swaps.extend(swaps);
        RecolorId { start, end: self.swaps.len() as u32 }
    }
}

impl Index<StyleId> for Styles {
    type Output = Style;

    #[inline]
    fn index(&self, id: StyleId) -> &Style {
        &self.all[id.0 as usize]
    }
}
