//! The buttons, the clock, the hint and the banner. The scene file lays them out.

use pixloom::{Id, Scene, Sprite, Text, Track};

use super::super::rules::{Battle, Outcome, ROUNDS, UnitId};
use super::assets::{Result, find};
use super::marks::Choice;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    TurnLeft,
    TurnRight,
    Cast,
    EndTurn,
    Restart,
    Hero(UnitId),
}

const BUTTONS: [(Button, &str); 5] = [
    (Button::TurnLeft, "turn-left"),
    (Button::TurnRight, "turn-right"),
    (Button::Cast, "cast"),
    (Button::EndTurn, "end-turn"),
    (Button::Restart, "restart"),
];

pub struct Hud {
    buttons: Vec<(Button, Id<Sprite>)>,
    banner: Id<Sprite>,
    news: Id<Text>,
    clock: Id<Text>,
    hint: Id<Text>,
    spells: Id<Text>,
}

impl Hud {
    pub fn new(scene: &Scene, battle: &Battle) -> Result<Self> {
        let heroes =
            battle.heroes().map(|id| (Button::Hero(id), format!("choose-{:?}", battle[id].kind).to_lowercase()));
        let names = BUTTONS.map(|(button, name)| (button, name.to_owned())).into_iter().chain(heroes);
        Ok(Self {
            buttons: names.map(|(button, name)| Ok((button, find(scene, &name)?))).collect::<Result<_>>()?,
            banner: find(scene, "banner")?,
            news: find(scene, "news")?,
            clock: find(scene, "clock")?,
            hint: find(scene, "hint")?,
            spells: find(scene, "spells")?,
        })
    }

    pub fn button(&self, sprite: Id<Sprite>) -> Option<Button> {
        self.buttons.iter().find(|(_, id)| *id == sprite).map(|(button, _)| *button)
    }

    /// There is no `choice` while the player has to wait.
    pub fn show(&self, scene: &mut Scene, battle: &Battle, choice: Option<&Choice>) {
        for &(button, sprite) in &self.buttons {
            let (is_enabled, is_lit) = match (button, choice) {
                (Button::TurnLeft | Button::TurnRight | Button::Restart, _) | (Button::EndTurn, Some(_)) => {
                    (true, false)
                }
                (Button::Cast, Some(choice)) => (choice.can_cast, choice.is_aiming),
                (Button::Hero(id), Some(choice)) => (battle[id].health > 0 && battle[id].may_act, id == choice.hero),
                (_, None) => (false, false),
            };
            (scene[sprite].frame, scene[sprite].opacity) = (is_lit.into(), if is_enabled { 1.0 } else { 0.5 });
        }
        scene[self.spells].text = format!("Fire ×{}", battle.units.iter().map(|unit| unit.spells).sum::<u32>());
        scene[self.hint].text = match choice {
            Some(choice) if choice.awaits_tap => "Tap there again",
            Some(choice) if choice.is_aiming => "Fire burns friends too, and sinks sand",
            Some(choice) if battle[choice.hero].may_walk => "Walk to blue, or strike at red",
            Some(_) => "Strike, cast or end the turn",
            None => "",
        }
        .into();
    }

    pub fn begin_round(&self, scene: &mut Scene, round: u32) {
        scene[self.clock].text = match ROUNDS - round {
            0 => format!("Round {round}\n[color=#ee8449]The last light[/color]"),
            _ => format!("Round {round}\nof {ROUNDS}"),
        };
        if round == 1 {
            scene[self.news].text = "Clear the island of slimes\nbefore [color=#fcc84b]night[/color] falls".into();
            scene.start(Track::new(self.banner, |banner| &mut banner.opacity, [(2.5, 1.0), (3.0, 0.0)]));
        }
    }

    pub fn end(&mut self, scene: &mut Scene, outcome: Outcome) {
        let news = match outcome {
            Outcome::Won => "[color=#fcc84b][wave]The island is yours![/wave][/color]",
            Outcome::Beaten => "[color=#f4a3b5]The slimes have won[/color]",
            Outcome::Nightfall => "[color=#f4a3b5]Night has fallen[/color]",
        };
        scene[self.news].text = format!("{news}\nPress here to play again");
        scene.start(Track::new(self.banner, |banner| &mut banner.opacity, [(0.0, 0.0), (0.4, 1.0)]));
        scene[self.banner].pickable = true;
        self.buttons.push((Button::Restart, self.banner));
    }
}
