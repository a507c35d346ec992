//! A transparent scene on which an interface is drawn.

use glam::{DVec2, UVec2};

use crate::frame::{Frame, Viewport};
use crate::limits::CANVAS_SIDE;
use crate::projection::{Fit, Rect};
use crate::scene::{Color, Id, Image, Layer, LayerKind, Primitive, Scene, Sprite, Text};

/// One screen layer that covers a window, for boxes, lines and labels over or under another frame.
///
/// Boxes are drawn first, then lines, then text, each in the order of the calls.
#[derive(Debug)]
pub struct Overlay {
    scene: Scene,
    layer: Id<Layer>,
    scale: u32,
}

impl Overlay {
    /// One of its pixels takes at least `scale` window pixels.
    pub fn new(window: UVec2, scale: u32) -> Self {
        let scale = Self::scale_for(window, scale);
        let mut scene = Scene::new();
        scene.canvas.size = window.map(|side| side.div_ceil(scale));
        scene.canvas.fit = Fit::Integer;
        (scene.canvas.background, scene.canvas.border) = (Color::TRANSPARENT, Color::TRANSPARENT);
        Self { layer: scene.add(Layer::new(LayerKind::Screen)), scene, scale }
    }

    pub(crate) fn scale_for(window: UVec2, scale: u32) -> u32 {
        scale.max(window.max_element().div_ceil(CANVAS_SIDE)).max(1)
    }

    /// Its size in its own pixels.
    pub fn size(&self) -> DVec2 {
        self.scene.canvas.size.as_dvec2()
    }

    /// Window pixels for each of its own.
    pub fn scale(&self) -> f64 {
        self.scale.into()
    }

    /// Puts all that follows over all that came before.
    pub(crate) fn next_layer(&mut self) {
        self.layer = self.scene.add(Layer::new(LayerKind::Screen));
    }

    /// Fills the visible part of an area.
    pub fn fill(&mut self, area: Rect, color: Color) {
        let [min, max] = [area.min, area.max].map(|corner| (corner + 0.5).floor().max(DVec2::ZERO).min(self.size()));
        if min.cmplt(max).all() {
            self.scene.add(Sprite::solid((max - min).as_uvec2(), color).at(min).on(self.layer));
        }
    }

    /// Repeats an image over all of it.
    pub fn tile(&mut self, image: Image) {
        let sprite = Sprite { size: Some(self.scene.canvas.size), ..Sprite::new(self.scene.add(image)) };
        self.scene.add(sprite.on(self.layer));
    }

    /// Shows an image in the middle of an area, at the largest scale that fits and keeps its pixels even, if any does.
    pub(crate) fn thumbnail(&mut self, image: Image, area: Rect) {
        let size = image.frame_size(0).unwrap_or(UVec2::ONE).as_dvec2();
        let fits = (area.size() / size).min_element() * self.scale();
        let scale = if fits >= 1.0 { fits.floor() } else { fits } / self.scale();
        let sprite = Sprite { scale: glam::Vec2::splat(scale as f32), ..Sprite::new(self.scene.add(image)) };
        self.scene.canvas.native = true;
        self.scene.add(sprite.at((area.center() - size * scale / 2.0).round()).on(self.layer));
    }

    /// Draws a line through points that are given in window pixels.
    pub fn line(&mut self, points: impl IntoIterator<Item = DVec2>, color: Color) {
        let scale = self.scale();
        self.scene.add(Primitive::line(points.into_iter().map(|point| point / scale), color).on(self.layer));
    }

    /// Adds text and returns its size. Position it with [`place`](Self::place).
    pub fn text(&mut self, words: &str, color: Color, wrap: Option<f64>) -> (Id<Text>, DVec2) {
        let id = self.scene.add(Text { layer: Some(self.layer), color, ..wrapped(words, wrap) });
        (id, self.scene.text_size(id).unwrap_or_default().as_dvec2())
    }

    /// Puts the top left corner of a text at a point.
    pub fn place(&mut self, text: Id<Text>, corner: DVec2) {
        self.scene[text].position = corner.extend(0.0);
    }

    /// The frame to draw.
    pub fn plan(self) -> Frame {
        let size = self.scene.canvas.size * self.scale;
        self.scene.plan(Viewport::new(size.x, size.y))
    }
}

fn wrapped(words: &str, wrap: Option<f64>) -> Text {
    Text { wrap: wrap.map(|width| width.max(1.0) as u32), ..Text::new(words) }
}

/// The size that [`Overlay::text`] would give.
pub(super) fn text_size(words: &str, wrap: Option<f64>) -> DVec2 {
    let layout =
        Some(words).filter(|words| !words.is_empty()).and_then(|_| Scene::new().text_layout(&wrapped(words, wrap)));
    layout.map_or(DVec2::ZERO, |layout| layout.size.as_dvec2())
}
