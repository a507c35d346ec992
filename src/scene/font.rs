use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{Align, Cel};

/// A bitmap font. [`Loader::font`](crate::Loader::font) reads one from a BMFont file.
#[derive(Clone, Debug)]
pub struct Font {
    pub(crate) line_height: i32,
    pub(crate) glyphs: FxHashMap<char, Glyph>,
    pub(crate) kerning: FxHashMap<(char, char), i32>,
    /// The box that stands for a character that the font lacks.
    pub(crate) missing: Glyph,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub(crate) cel: Cel,
    /// From the pen, at the top of the line, to the cel's top left corner.
    pub(crate) offset: IVec2,
    pub(crate) advance: i32,
}

impl Font {
    /// The font of a text that names none.
    pub(crate) fn built_in() -> &'static Self {
        todo!()
    }

    pub(crate) fn lay_out(&self, _text: &str, _wrap: Option<u32>, _align: Align) -> (IVec2, Vec<(&Glyph, IVec2)>) {
        todo!()
    }
}
