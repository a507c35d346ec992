//! The pause menu. It is on a screen layer, so it goes on moving while the scene is paused.

use pixloom::glam::{DVec2, uvec2};
use pixloom::{Align, Anchor, Color, Id, Layer, LayerKind, Scene, Text};

use super::assets::{Art, INK};
use super::hud::{cover, label, panel};
use super::input::Input;

#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Hitboxes,
    Restart,
}

const CHOICES: [(Choice, &str); 3] =
    [(Choice::Resume, "Resume"), (Choice::Hitboxes, "Hitboxes on/off"), (Choice::Restart, "Start again")];

pub struct Menu {
    layer: Id<Layer>,
    list: Id<Text>,
    selected: usize,
}

impl Menu {
    pub fn new(scene: &mut Scene, art: &Art) -> Self {
        let layer = scene.add(Layer::new(LayerKind::Screen));
        scene[layer].visible = false;
        scene.add(cover(Color { a: 128, ..INK }).on(layer));
        scene.add(panel(art, uvec2(120, 84), layer, Anchor::Center, DVec2::ZERO));
        let list = scene.add(label("", layer, Anchor::Center, DVec2::ZERO));
        scene[list].align = Align::Center;
        Self { layer, list, selected: 0 }
    }

    /// Opens or closes the menu, and with it stops or starts the world's clock.
    pub fn toggle(&mut self, scene: &mut Scene) {
        scene.paused = !scene.paused;
        (scene[self.layer].visible, self.selected) = (scene.paused, 0);
    }

    pub fn update(&mut self, scene: &mut Scene, input: &Input) -> Option<Choice> {
        let step: isize = input.pads.iter().map(|pad| pad.menu_step).sum();
        self.selected = (self.selected as isize + step).rem_euclid(CHOICES.len() as isize) as usize;
        let lines = CHOICES.iter().enumerate().map(|(index, (_, name))| {
            if index == self.selected {
                format!("[color=#fcc84b][wave]{name}[/wave][/color]\n")
            } else {
                format!("{name}\n")
            }
        });
        scene[self.list].text = format!("Paused\n\n{}", lines.collect::<String>());
        input.anyone_acts().then_some(CHOICES[self.selected].0)
    }
}
