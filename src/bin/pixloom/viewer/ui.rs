//! The viewer's interface is drawn as transparent scenes, over or under the user's.

use std::sync::LazyLock;

use pixloom::glam::{DVec2, UVec2};
use pixloom::image::{Rgba, RgbaImage};
use pixloom::projection::Rect;
use pixloom::{Color, Fit, Frame, Id, Image, Layer, LayerKind, Primitive, Scene, Sprite, Text, Viewport};

/// The longest side of a design area.
const CANVAS_SIDE: u32 = 8192;

/// A scene of one screen layer that covers the window.
pub struct Ui {
    scene: Scene,
    layer: Id<Layer>,
    scale: u32,
}

impl Ui {
    /// One of its pixels takes at least `scale` window pixels.
    pub fn new(window: UVec2, scale: u32) -> Self {
        let scale = scale.max(window.max_element().div_ceil(CANVAS_SIDE));
        let mut scene = Scene::new();
        scene.canvas.size = window.map(|side| side.div_ceil(scale));
        scene.canvas.fit = Fit::Integer;
        (scene.canvas.background, scene.canvas.border) = (Color::TRANSPARENT, Color::TRANSPARENT);
        Self { layer: scene.add(Layer::new(LayerKind::Screen)), scene, scale }
    }

    pub fn size(&self) -> DVec2 {
        self.scene.canvas.size.as_dvec2()
    }

    pub fn scale(&self) -> f64 {
        self.scale.into()
    }

    /// Fills the visible part of an area, under any text.
    pub fn fill(&mut self, area: Rect, color: Color) {
        let [min, max] = [area.min, area.max].map(|corner| (corner + 0.5).floor().max(DVec2::ZERO).min(self.size()));
        if min.cmplt(max).all() {
            self.scene.add(Sprite::solid((max - min).as_uvec2(), color).at(min).on(self.layer));
        }
    }

    /// Draws a line through points that are given in window pixels.
    pub fn line(&mut self, points: impl IntoIterator<Item = DVec2>, color: Color) {
        let scale = self.scale();
        self.scene.add(Primitive::line(points.into_iter().map(|point| point / scale), color).on(self.layer));
    }

    /// Adds text and returns its size. Position it with `place`.
    pub fn text(&mut self, words: &str, color: Color, wrap: Option<f64>) -> (Id<Text>, DVec2) {
        let mut text = Text::new(words);
        (text.layer, text.color, text.wrap) = (Some(self.layer), color, wrap.map(|width| width.max(1.0) as u32));
        let id = self.scene.add(text);
        (id, self.scene.text_size(id).unwrap_or_default().as_dvec2())
    }

    pub fn place(&mut self, text: Id<Text>, corner: DVec2) {
        self.scene[text].position = corner.extend(0.0);
    }

    pub fn plan(self) -> Frame {
        let size = self.scene.canvas.size * self.scale;
        self.scene.plan(Viewport::new(size.x, size.y))
    }
}

/// Window pixels to one of the font's: two on an ordinary display, and fewer if help would not fit.
pub fn text_scale(window: UVec2, display_scale: f64) -> u32 {
    ((2.0 * display_scale).round() as u32).min((window / UVec2::new(280, 180)).min_element()).max(1)
}

/// The checkerboard that shows through a translucent scene.
pub fn checkerboard(window: UVec2) -> Frame {
    // Shared between frames, so that it is uploaded once.
    static CHECKS: LazyLock<Image> = LazyLock::new(|| {
        let shades = [Rgba([0x50, 0x50, 0x58, 255]), Rgba([0x60, 0x60, 0x68, 255])];
        Image::new(RgbaImage::from_fn(32, 32, |x, y| shades[(x + y) as usize % 2]))
    });
    let mut ui = Ui::new(window, 12);
    let mut board = Sprite::new(ui.scene.add(CHECKS.clone())).on(ui.layer);
    board.size = Some(ui.scene.canvas.size);
    ui.scene.add(board);
    ui.plan()
}
