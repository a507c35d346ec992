//! What a scene can tell about its texts.

use std::sync::Arc;

use glam::UVec2;

use super::item::Text;
use super::layout::TextLayout;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;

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
        Some(self.text_layout(self.get(text)?)?.size.as_uvec2())
    }

    /// Whether a text's `reveal` has reached its last character. `false` if the text or its font is not in the scene.
    pub fn reveal_ended(&self, text: Id<Text>) -> bool {
        let ended = |text: &Text| Some(text.revealed_at(self.time()) >= self.text_layout(text)?.length);
        self.get(text).and_then(ended).unwrap_or(false)
    }

    /// A text's cached layout, unless its font is not in the scene.
    pub(crate) fn text_layout(&self, text: &Text) -> Option<Arc<TextLayout>> {
        text.layout(|font| self.get(font))
    }
}
