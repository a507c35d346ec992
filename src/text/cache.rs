//! A text's last layout and quads.
//!
//! A game writes to a text's fields directly, so each result is kept with its inputs and checked
//! when it is used. Moving a text, or writing the same words to it again, costs no layout.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::font::Font;
use super::layout::{LayoutInput, TextLayout};
use super::overlap::MaskedCels;
use super::quads::{Appearance, TextQuad};

#[derive(Default)]
pub struct TextCache(Mutex<Option<Box<Cached>>>);

struct Cached {
    layout: Arc<TextLayout>,
    quads: Option<CachedQuads>,
    masked: MaskedCels,
}

struct CachedQuads {
    quads: Arc<[TextQuad]>,
    appearance: Appearance,
    opacity: f32,
    /// Whether they also serve at any other opacity below 1.
    serves_any_fade: bool,
}

impl Cached {
    fn new(layout: Arc<TextLayout>) -> Box<Self> {
        Box::new(Self { layout, quads: None, masked: MaskedCels::default() })
    }
}

impl TextCache {
    fn lock(&self) -> MutexGuard<'_, Option<Box<Cached>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cached layout if its input `is_current`, or else a new one.
    pub(crate) fn layout(
        &self,
        is_current: impl FnOnce(&LayoutInput) -> bool,
        input: impl FnOnce() -> LayoutInput,
    ) -> Arc<TextLayout> {
        let mut cached = self.lock();
        // The old layout goes first, so that its glyphs do not count towards their font's limit.
        cached.take_if(|cached| !is_current(&cached.layout.input));
        cached.get_or_insert_with(|| Cached::new(Arc::new(TextLayout::new(input())))).layout.clone()
    }

    pub(crate) fn quads(&self, layout: &Arc<TextLayout>, appearance: Appearance, opacity: f32) -> Arc<[TextQuad]> {
        let mut cached = self.lock();
        cached.take_if(|cached| !Arc::ptr_eq(&cached.layout, layout));
        let Cached { quads, masked, .. } = &mut **cached.get_or_insert_with(|| Cached::new(layout.clone()));
        quads.take_if(|last| {
            let both_faded = last.opacity < 1.0 && opacity < 1.0;
            last.appearance != appearance || last.opacity != opacity && !(both_faded && last.serves_any_fade)
        });
        let current = quads.get_or_insert_with(|| {
            let mut quads = layout.quads(appearance);
            // Outlines overlap, and so do the letters of a joined script.
            let may_overlap = appearance.outline.is_some() || layout.input.fonts.iter().any(Font::is_outline);
            let is_translucent = opacity < 1.0 || quads.iter().any(|quad| quad.color.a < 255);
            let serves_any_fade = !(may_overlap && is_translucent) || masked.separate(&mut quads, opacity);
            CachedQuads { quads: quads.into(), appearance, opacity, serves_any_fade }
        });
        current.quads.clone()
    }
}

impl Clone for TextCache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().as_ref().map(|cached| Cached::new(cached.layout.clone()))))
    }
}

/// A cache is no part of a text's value.
impl PartialEq for TextCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for TextCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
