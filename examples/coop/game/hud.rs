//! The screen layers: hearts, the goal, and the fade over everything.

use pixloom::glam::{DVec2, UVec2, dvec2};
use pixloom::{Anchor, Color, Fill, Id, Layer, LayerKind, Scene, Sprite, Text};

use super::assets::{Art, CREAM, INK};
use super::player::{FULL_HEALTH, NAMES, Player};

pub struct Hud {
    pub layer: Id<Layer>,
    hearts: [Vec<Id<Sprite>>; 2],
    goal: Id<Text>,
    fade: Id<Sprite>,
}

impl Hud {
    pub fn new(scene: &mut Scene, art: &Art) -> Self {
        let layer = scene.add(Layer::new(LayerKind::Screen));
        let hearts = [0, 1].map(|player| {
            let y = 3.0 + 12.0 * player as f64;
            scene.add(label(NAMES[player], layer, Anchor::TopLeft, dvec2(5.0, y)));
            let heart = |index| Sprite::new(art.hearts).on(layer).at(dvec2(26.0 + 11.0 * f64::from(index), y + 1.0));
            (0..FULL_HEALTH / 2).map(|index| scene.add(heart(index))).collect()
        });
        let goal = scene.add_named("goal", label("", layer, Anchor::Bottom, dvec2(0.0, -3.0)));

        // Its order keeps it over the layers that are added later.
        let top = scene.add(Layer::new(LayerKind::Screen));
        scene[top].order = 1;
        let fade = scene.add(cover(INK).on(top));
        Self { layer, hearts, goal, fade }
    }

    /// `darkness` is how far the fade has gone, from 0 to 1.
    pub fn show(&self, scene: &mut Scene, players: &[Player; 2], goal: String, darkness: f64) {
        for (hearts, player) in self.hearts.iter().zip(players) {
            for (index, &heart) in (0..).zip(hearts) {
                scene[heart].frame = 2 - player.health.saturating_sub(2 * index).min(2);
            }
        }
        scene[self.goal].text = goal;
        scene[self.fade].set_opacity(darkness);
    }
}

/// An outlined text with markup, whose own `anchor` point is at `offset` from the picture's.
pub fn label(words: &str, layer: Id<Layer>, anchor: Anchor, offset: DVec2) -> Text {
    let mut text = Text::new(words).on(layer).at(offset);
    (text.anchor, text.pivot) = (anchor, Some(anchor.into()));
    (text.color, text.outline, text.markup) = (CREAM, Some(INK), true);
    text
}

/// A nine-slice panel, placed as a label is.
pub fn panel(art: &Art, size: UVec2, layer: Id<Layer>, anchor: Anchor, offset: DVec2) -> Sprite {
    Sprite { size: Some(size), ..Sprite::new(art.panel).on(layer).at(offset).anchored(anchor).with_pivot(anchor) }
}

/// A colour over the whole picture.
pub fn cover(color: Color) -> Sprite {
    Sprite { tint: color, fill: Some(Fill::All), ..Sprite::default() }
}
