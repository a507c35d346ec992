//! The scene, on which the battle's events are acted out one after another.

use std::collections::VecDeque;

use pixloom::{Pick, Scene, Sprite};

use super::super::rules::{Battle, Event, Kind, ROUNDS, Spot, Unit, UnitId};
use super::actor::Actor;
use super::assets::{Result, find, load_scene};
use super::fire::{FLIGHT_SECONDS, Fire};
use super::hud::{Button, Hud};
use super::island::{CELL, Island, center};
use super::marks::{Choice, Marks};
use super::sky::Sky;

/// The image by which each kind of unit is found in the scene file.
const IMAGES: [(Kind, &str); 5] =
    [(Kind::Ana, "ana"), (Kind::Di, "di"), (Kind::Cy, "cy"), (Kind::Slime, "slime"), (Kind::King, "king")];
/// Units a second.
const WALKING_SPEED: f64 = 80.0;
const STRIKE_SECONDS: f64 = 0.25;

pub enum Pointed {
    Button(Button),
    Unit(UnitId),
    Spot(Spot),
    Nothing,
}

pub struct Stage {
    pub scene: Scene,
    /// One for each of the battle's units.
    pub actors: Vec<Actor>,
    island: Island,
    marks: Marks,
    sky: Sky,
    fire: Fire,
    hud: Hud,
    /// The time before which the next event must not start.
    busy_until: f64,
}

impl Stage {
    /// The scene file's island, and the battle that it sets out.
    pub fn load() -> Result<(Self, Battle)> {
        let mut scene = load_scene()?;
        let (island, world) = (Island::new(&scene)?, find(&scene, "world")?);
        let board = island.board(&scene);
        let (mut units, mut actors) = (Vec::new(), Vec::new());
        for (kind, image) in IMAGES {
            let image = find(&scene, image)?;
            let bodies = scene.iter::<Sprite>().filter(|(_, it)| it.image == Some(image) && it.layer == Some(world));
            for (body, feet) in bodies.map(|(id, sprite)| (id, sprite.position)).collect::<Vec<_>>() {
                let mut spots = board.spots_in((feet.truncate() / CELL).floor().as_ivec2());
                let spot = spots.find(|spot| f64::from(board.floors[spot].z) == feet.z);
                units.push(Unit::new(kind, spot.ok_or_else(|| format!("a unit cannot stand at {feet}"))?));
                actors.push(Actor::new(&mut scene, body, kind)?);
            }
        }
        let battle = Battle::new(board, units);
        let (marks, sky, hud) = (Marks::new(&scene)?, Sky::new(&scene)?, Hud::new(&scene, &battle)?);
        let fire = Fire::new(&mut scene)?;
        Ok((Self { scene, actors, island, marks, sky, fire, hud, busy_until: 0.0 }, battle))
    }

    pub fn pointed(&self, pick: Pick) -> Pointed {
        let button = pick.sprite.and_then(|sprite| self.hud.button(sprite)).map(Pointed::Button);
        let unit = self.actors.iter().position(|actor| Some(actor.body) == pick.sprite).map(UnitId).map(Pointed::Unit);
        button.or(unit).or(self.island.picked(&self.scene, pick).map(Pointed::Spot)).unwrap_or(Pointed::Nothing)
    }

    pub fn is_busy(&self) -> bool {
        self.scene.time() < self.busy_until || self.actors.iter().any(|actor| !self.scene.walk_ended(actor.body))
    }

    pub fn act_out(&mut self, events: &mut VecDeque<Event>) {
        while !self.is_busy()
            && let Some(event) = events.pop_front()
        {
            self.busy_until = self.scene.time() + self.begin(event);
        }
    }

    /// Starts to show an event, and returns the seconds that the next must wait. It also waits for any walk.
    fn begin(&mut self, event: Event) -> f64 {
        let Self { scene, actors, .. } = self;
        match event {
            Event::RoundBegan(round) => {
                self.hud.begin_round(scene, round);
                self.sky.goal = f64::from(round - 1) / f64::from(ROUNDS - 1);
            }
            Event::Walked { unit, steps } => {
                scene.walk(actors[unit.0].body, steps.into_iter().map(|spot| center(spot).extend(0.0)), WALKING_SPEED);
            }
            Event::Struck { unit, target } => {
                actors[unit.0].strike(scene, &actors[target.0], STRIKE_SECONDS);
                return STRIKE_SECONDS;
            }
            Event::Cast { unit, at, z } => {
                let (from, to) = (actors[unit.0].feet(scene), center(at).extend(z.into()));
                actors[unit.0].face(scene, to);
                self.fire.throw(scene, from, to);
                return FLIGHT_SECONDS;
            }
            Event::Blasted { craters } => {
                self.fire.explode(scene);
                craters.into_iter().for_each(|(spot, floor)| self.island.dig(scene, spot, floor));
                return 0.2;
            }
            Event::Hurt(hits) => {
                hits.into_iter().for_each(|hit| actors[hit.unit.0].hurt(scene, hit.damage, hit.health));
                return 0.4;
            }
            Event::Ended(outcome) => self.hud.end(scene, outcome),
        }
        0.0
    }

    /// There is no `choice` while the player has to wait.
    pub fn show(&mut self, battle: &Battle, choice: Option<Choice>) {
        self.hud.show(&mut self.scene, battle, choice.as_ref());
        self.marks.show(&mut self.scene, &battle.board, choice.map_or_else(Vec::new, |choice| choice.marks));
    }

    pub fn advance(&mut self, seconds: f64) {
        self.sky.advance(&mut self.scene, seconds);
        self.scene.advance(seconds);
    }
}
