//! Lines of text. [`crate::text`] lays them out.

use std::sync::Arc;

use glam::{DVec3, IVec2, UVec2, Vec2};

use super::builders::builders;
use super::mask::Mask;
use crate::scene::store::checker::Checker;
use crate::scene::store::kind::{Kind, Place, Reach};
use crate::scene::{Anchor, Color, Id, Layer, Material, Pivot, Scene, Sprite};
use crate::text::{Align, Appearance, FONT_SIZES, Font, FontChain, LayoutInput, TextCache, TextLayout, TextQuad};

const DEFAULT_FONT_SIZE: f32 = 16.0;

/// Lines of text on the pixel grid.
///
/// It is laid out again only when its words, fonts, `wrap` or `align` change.
#[derive(Clone, Debug, PartialEq)]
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
    /// Fonts to try, in order, for a character that `font` lacks.
    pub fallback: Vec<Id<Font>>,
    /// Pixels to the em, from 1 to 512, for TrueType and OpenType fonts.
    pub font_size: f32,
    /// Whether TrueType and OpenType glyphs have soft edges.
    pub antialias: bool,
    /// Whether `[color=#f00]...[/color]` and `[wave]...[/wave]` apply. `[[` is then a bracket.
    pub markup: bool,
    /// Characters that appear each second, each in its final place. 0 shows them all.
    pub reveal: f64,
    /// When `reveal` starts: a [`time`](crate::Scene::time) or, on a screen layer, a
    /// [`screen_time`](crate::Scene::screen_time).
    pub reveal_start: f64,
    /// The sprite from whose pivot `position` counts, as a sprite's.
    pub parent: Option<Id<Sprite>>,
    /// Within a layer, or among things of equal depth, higher is in front.
    pub order: i32,
    /// Degrees clockwise about the pivot, after its scale.
    pub rotation: f32,
    /// About the pivot. A negative scale mirrors.
    pub scale: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// From 0 to 1: the share of its light that spreads, if the scene has a [`Glow`](crate::Glow).
    pub glow: f32,
    /// The sprite or shape that says where it shows.
    pub mask: Option<Box<Mask>>,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it casts a shadow, on an upright layer.
    pub shadow: bool,
    /// Whether lights and fog reach it.
    pub lit: bool,
    /// Its shader. `None` is its layer's.
    pub material: Option<Box<Material>>,
    #[doc(hidden)]
    pub cache: TextCache,
}

builders!(Text: at, on, child_of, anchored, with_pivot, with_order, with_opacity, set_scale, unlit);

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
            fallback: Vec::new(),
            font_size: DEFAULT_FONT_SIZE,
            antialias: false,
            markup: false,
            reveal: 0.0,
            reveal_start: 0.0,
            parent: None,
            order: 0,
            rotation: 0.0,
            scale: Vec2::ONE,
            opacity: 1.0,
            glow: 0.0,
            mask: None,
            visible: true,
            shadow: true,
            lit: true,
            material: None,
            cache: TextCache::default(),
        }
    }

    /// The cached quads that show its layout at a time, the outline's first.
    ///
    /// `opacity` is all the alpha that drawing will multiply them by. No two quads paint the same pixel
    /// where that would show.
    pub(crate) fn quads(&self, layout: &Arc<TextLayout>, time: f64, opacity: f32) -> Arc<[TextQuad]> {
        let revealed = self.revealed_at(time).min(layout.length);
        let appearance =
            Appearance { color: self.color, outline: self.outline, revealed, wave_step: layout.wave_step(time) };
        self.cache.quads(layout, appearance, if opacity < 1.0 { opacity.max(0.0) } else { 1.0 })
    }

    /// How many characters it shows at a time.
    fn revealed_at(&self, time: f64) -> usize {
        // The small term keeps 100 x 0.29, which rounds to just under 29, from counting as 28.
        if self.reveal > 0.0 { (self.reveal * (time - self.reveal_start) + 1e-9) as usize } else { usize::MAX }
    }
}

impl Kind for Text {
    const NAME: &str = "text";

    fn place(&self) -> Option<Place<'_>> {
        Some(Place { parent: self.parent, attach: self.attach, ..Place::on(self.layer, self.position) })
    }

    fn reach(&self, scene: &Scene) -> Option<Reach> {
        let (layout, scale) = (scene.text_layout(self)?, f64::from(self.scale.abs().max_element()));
        // Without a pivot of its own, the layer puts it somewhere in the box.
        let pivots = self.pivot.map_or([IVec2::ZERO, layout.size], |pivot| [pivot.of(layout.size); 2]);
        let extent = (layout.bounds.max - pivots[0].as_dvec2()).max(pivots[1].as_dvec2() - layout.bounds.min);
        Some(Reach { art: extent.length() * scale, ground: 0.0, scale })
    }

    fn is_animated(&self, scene: &Scene) -> bool {
        // No text has more characters than bytes.
        let changes = |time| self.markup && self.text.contains("[wave]") || self.revealed_at(time) < self.text.len();
        scene
            .running_time_of(self.layer, self.parent)
            .is_some_and(|time| changes(time) || scene.is_look_animated(self.material.as_deref(), None))
    }

    fn check(&self, checker: &mut Checker) {
        checker.mask(self.mask.as_deref());
        let layer = checker.place(self.position, self.layer, self.parent);
        checker.mount(layer, self.anchor, self.attach);
        checker.scale(self.scale);
        checker.find(self.font, "font");
        if let Some(layout) = checker.scene.text_layout(self) {
            checker.messages.extend(layout.problems.iter().map(ToString::to_string));
        }
        checker.material(self.material.as_deref());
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
        Some(self.text_layout(self.get(text)?)?.size.as_uvec2())
    }

    /// Whether a text's `reveal` has reached its last character. `false` if the text or its font is not in the scene.
    pub fn reveal_ended(&self, text: Id<Text>) -> bool {
        self.revealed(text).is_some_and(|(layout, revealed)| revealed >= layout.length)
    }

    /// The line, from 0, on which a text's `reveal` showed its latest character, so that a box can scroll to it.
    /// Lines that `wrap` makes count. `None` if the text or its font is not in the scene.
    ///
    /// ```
    /// use pixloom::{Scene, Text};
    ///
    /// let mut scene = Scene::new();
    /// let speech = scene.add(Text::new("Mind the\nducks!"));
    /// scene[speech].reveal = 10.0;
    /// scene.advance(1.0);
    /// assert_eq!(scene.reveal_line(speech), Some(1));
    /// ```
    pub fn reveal_line(&self, text: Id<Text>) -> Option<usize> {
        self.revealed(text).map(|(layout, revealed)| layout.line_of(revealed))
    }

    /// A text's layout, and how many characters it shows by its layer's clock.
    fn revealed(&self, text: Id<Text>) -> Option<(Arc<TextLayout>, usize)> {
        let text = self.get(text)?;
        let time = self.layer_time(self.inherited_layer(text.layer, text.parent)?);
        Some((self.text_layout(text)?, text.revealed_at(time)))
    }

    /// A text's cached layout, unless its font is not in the scene. A fallback that is not there is skipped.
    pub(crate) fn text_layout(&self, text: &Text) -> Option<Arc<TextLayout>> {
        let first = text.font.map_or_else(|| Some(Font::built_in()), |id| self.get(id))?;
        let fallback = || text.fallback.iter().filter_map(|&id| self.get(id));
        let size = if text.font_size.is_nan() { DEFAULT_FONT_SIZE } else { text.font_size };
        let size = size.clamp(*FONT_SIZES.start(), *FONT_SIZES.end());
        let Text { markup, wrap, align, antialias, .. } = *text;
        let is_current = |last: &LayoutInput| {
            (last.markup, last.wrap, last.align) == (markup, wrap, align)
                && (last.fonts.size, last.fonts.antialias) == (size, antialias)
                && last.fonts.iter().map(Font::address).eq([first].into_iter().chain(fallback()).map(Font::address))
                && last.text == text.text
        };
        Some(text.cache.layout(is_current, || {
            let fonts = FontChain { first: first.clone(), fallback: fallback().cloned().collect(), size, antialias };
            LayoutInput { text: text.text.clone(), markup, fonts, wrap, align }
        }))
    }
}
