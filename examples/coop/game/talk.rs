//! The talk box, which types out its pages one by one.

use pixloom::glam::{dvec2, uvec2};
use pixloom::{Anchor, Id, Layer, LayerKind, Scene, Text};

use super::assets::{Art, CREAM};
use super::hud::panel;

const CHARACTERS_A_SECOND: f64 = 40.0;

pub struct Page {
    pub words: &'static str,
    /// Whether the camera looks at the door meanwhile.
    pub shows_door: bool,
}

pub struct Talk {
    layer: Id<Layer>,
    text: Id<Text>,
    /// The page that shows, and those after it.
    pages: &'static [Page],
}

impl Talk {
    pub fn new(scene: &mut Scene, art: &Art) -> Self {
        let layer = scene.add(Layer::new(LayerKind::Screen));
        scene[layer].visible = false;
        let panel = scene.add(panel(art, uvec2(280, 42), layer, Anchor::Bottom, dvec2(0.0, -2.0)));
        let mut text = Text::new("").child_of(panel).at(dvec2(-130.0, -33.0));
        (text.color, text.wrap, text.markup) = (CREAM, Some(260), true);
        Self { layer, text: scene.add_named("speech", text), pages: &[] }
    }

    pub fn page(&self) -> Option<&Page> {
        self.pages.first()
    }

    pub fn say(&mut self, scene: &mut Scene, pages: &'static [Page]) {
        self.pages = pages;
        scene[self.layer].visible = !pages.is_empty();
        if let Some(page) = self.page() {
            let now = scene.screen_time();
            let text = &mut scene[self.text];
            (text.text, text.reveal, text.reveal_start) = (page.words.into(), CHARACTERS_A_SECOND, now);
        }
    }

    /// Shows the rest of the page at once or, if it is all there, turns it.
    pub fn go_on(&mut self, scene: &mut Scene) {
        if scene.reveal_ended(self.text) {
            self.say(scene, &self.pages[1..]);
        } else {
            scene[self.text].reveal = 0.0;
        }
    }
}
