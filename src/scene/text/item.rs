use glam::{DVec2, DVec3, IVec2, UVec2};

use crate::scene::{Anchor, Color, Font, Glyph, Id, Layer, Pivot, Scene, Sprite};

/// Lines of text on the pixel grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// What it says. A newline starts a new line.
    pub text: String,
    /// `None` is the default layer.
    pub layer: Option<Id<Layer>>,
    /// As a sprite's.
    pub position: DVec3,
    /// `None` is the bottom on upright layers and the top left on others.
    pub pivot: Option<Pivot>,
    /// On a screen layer: the point of the picture from which `position` counts.
    pub anchor: Anchor,
    /// On a screen layer: the sprite from whose shown point `position` counts.
    pub attach: Option<Id<Sprite>>,
    /// Multiplies the font's colours.
    pub color: Color,
    /// The colour of a one-pixel outline.
    pub outline: Option<Color>,
    /// Where shorter lines stand.
    pub align: Align,
    /// The width at which lines break, and within which they are aligned.
    pub wrap: Option<u32>,
    /// `None` is the built-in font.
    pub font: Option<Id<Font>>,
}

/// Where a line stands within its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Flush left.
    #[default]
    Left,
    /// Centred, rounding down.
    Center,
    /// Flush right.
    Right,
}

impl Text {
    /// White text in the built-in font, at the origin.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            layer: None,
            position: DVec3::ZERO,
            pivot: None,
            anchor: Anchor::default(),
            attach: None,
            color: Color::WHITE,
            outline: None,
            align: Align::default(),
            wrap: None,
            font: None,
        }
    }

    /// The same text at a ground point.
    #[must_use]
    pub fn at(self, ground: DVec2) -> Self {
        Self { position: ground.extend(self.position.z), ..self }
    }

    /// The same text on a layer.
    #[must_use]
    pub fn on(self, layer: Id<Layer>) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// The size of the text's box, and each glyph with its top left corner in that box.
    pub(crate) fn lay_out<'a>(&self, font: &'a Font) -> (IVec2, Vec<(&'a Glyph, IVec2)>) {
        font.lay_out(&self.text, self.wrap, self.align)
    }
}

impl Scene {
    /// The size of a text's box: its widest line, or its `wrap`, by its lines. An outline lies outside it.
    ///
    /// `None` if the text or its font is not in the scene.
    ///
    /// ```
    /// use pixloom::{Color, Scene, Sprite, Text};
    ///
    /// let mut scene = Scene::new();
    /// let speech = scene.add(Text::new("Mind the\nducks!"));
    /// let size = scene.text_size(speech).unwrap();
    /// scene.add(Sprite::solid(size + 8, Color::BLACK));
    /// assert_eq!(size.y, 24);
    /// ```
    pub fn text_size(&self, text: Id<Text>) -> Option<UVec2> {
        let text = self.get(text)?;
        let font = text.font.map_or_else(|| Some(Font::built_in()), |font| self.get(font))?;
        Some(text.lay_out(font).0.as_uvec2())
    }
}
