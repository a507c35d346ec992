//! The story: who speaks when, where the doors lead, and what pausing stops.

use pixloom::glam::{DVec2, dvec2};
use pixloom::{Sprite, Text};

use super::assets::Result;
use super::input::{Input, Pad};
use super::level::Place;
use super::menu::Choice;
use super::player::{FULL_HEALTH, Player};
use super::talk::Page;
use super::world::World;

const START: DVec2 = dvec2(376.0, 284.0);
const FADE_SECONDS: f64 = 0.4;
const DOOR_RANGE: f64 = 14.0;
const TALK_RANGE: f64 = 26.0;

const PLEA: &[Page] = &[
    Page {
        words: "Cy: My spell went wrong, and now the cellar is full of [color=#f4a3b5][wave]slimes[/wave][/color]!",
        shows_door: false,
    },
    Page {
        words: "It is through the [color=#a3d063]green door[/color]. If one of you falls, the other can help you up.",
        shows_door: true,
    },
];
const THANKS: &[Page] = &[Page {
    words: "Cy: Not one left? [color=#fcc84b][wave]Thank you both![/wave][/color] Keep any coins that you find.",
    shows_door: false,
}];

pub struct Game {
    pub place: Place,
    /// In the order of [`Place`]. Only the one that the players are in moves.
    pub worlds: [World; 2],
    /// Where the players go once the screen is dark.
    destination: Option<Place>,
    /// How far the fade has gone, from 0 to 1.
    darkness: f64,
    shows_hitboxes: bool,
    has_ended: bool,
}

impl Game {
    pub fn new() -> Result<Self> {
        let mut worlds = [World::new(Place::Meadow)?, World::new(Place::Cellar)?];
        worlds[Place::Meadow as usize].arrive(START, [FULL_HEALTH; 2]);
        Ok(Self {
            place: Place::Meadow,
            worlds,
            destination: None,
            darkness: 1.0,
            shows_hitboxes: false,
            has_ended: false,
        })
    }

    pub fn world(&self) -> &World {
        &self.worlds[self.place as usize]
    }

    pub fn update(&mut self, input: &Input, seconds: f64) -> Result {
        let World { scene, menu, .. } = &mut self.worlds[self.place as usize];
        if input.pause && self.destination.is_none() {
            menu.toggle(scene);
        }
        if scene.paused {
            match menu.update(scene, input) {
                Some(Choice::Resume) => menu.toggle(scene),
                Some(Choice::Hitboxes) => self.shows_hitboxes = !self.shows_hitboxes,
                Some(Choice::Restart) => *self = Self::new()?,
                None => {}
            }
        } else {
            self.play(input, seconds)?;
        }
        self.fade(seconds);

        let goal = self.goal();
        let world = &mut self.worlds[self.place as usize];
        world.hud.show(&mut world.scene, &world.players, goal, self.darkness);
        if self.shows_hitboxes {
            world.draw_hitboxes();
        }
        world.aim_camera();
        world.scene.advance(seconds);
        Ok(())
    }

    fn play(&mut self, input: &Input, seconds: f64) -> Result {
        let is_cleared = self.slimes_left() == 0;
        let world = &mut self.worlds[self.place as usize];
        let greets = |cy| {
            world.players.iter().zip(input.pads).any(|(player, pad)| pad.act && world.is_near(player, cy, TALK_RANGE))
        };
        let was_talking = world.talk.page().is_some();
        if was_talking && input.anyone_acts() {
            world.talk.go_on(&mut world.scene);
        } else if world.scene.find::<Sprite>("cy").is_some_and(greets) {
            world.talk.say(&mut world.scene, if is_cleared { THANKS } else { PLEA });
            self.has_ended = is_cleared;
            if let Some(call) = world.scene.find::<Text>("call") {
                world.scene.remove(call);
            }
        }

        let is_busy = was_talking || world.talk.page().is_some() || self.destination.is_some();
        world.update(if is_busy { [Pad::default(); 2] } else { input.pads }, is_busy, seconds)?;
        if world.standing().next().is_none() {
            self.destination = Some(Place::Meadow);
        } else if world.anyone_near(world.level.door, DOOR_RANGE) {
            self.destination = Some(if self.place == Place::Meadow { Place::Cellar } else { Place::Meadow });
        }
        Ok(())
    }

    /// Darkens the screen while there is a destination, goes there, and brightens it again.
    fn fade(&mut self, seconds: f64) {
        let change = if self.destination.is_some() { seconds } else { -seconds };
        self.darkness = (self.darkness + change / FADE_SECONDS).clamp(0.0, 1.0);
        if let Some(place) = self.destination.take_if(|_| self.darkness == 1.0) {
            let health = |player: &Player| if player.is_standing() { player.health } else { FULL_HEALTH };
            let health = self.world().players.each_ref().map(health);
            self.place = place;
            let world = &mut self.worlds[place as usize];
            world.arrive(world.level.arrival, health);
        }
    }

    fn slimes_left(&self) -> usize {
        self.worlds[Place::Cellar as usize].slimes.len()
    }

    fn goal(&self) -> String {
        match (self.place, self.slimes_left(), self.world().coins.len()) {
            (Place::Cellar, 0, _) => "All clear! Go back and tell Cy".into(),
            (Place::Cellar, slimes, _) => format!("Slimes left: {slimes}"),
            (Place::Meadow, 0, 0) if self.has_ended => "[wave]The end: you found every coin![/wave]".into(),
            (Place::Meadow, 0, coins) if self.has_ended => format!("[wave]You won![/wave] Coins to find: {coins}"),
            (Place::Meadow, 0, _) => "Tell Cy".into(),
            (Place::Meadow, ..) => "Ana: WASD, F     Bo: arrows, Enter     P: pause".into(),
        }
    }
}
