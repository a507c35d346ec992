//! A player who finds things on the screen and clicks on them.
//!
//! With `PIXLOOM_SHOTS` set to a folder, the moments that a test names are saved there.

use pixloom::glam::{DVec2, DVec3, dvec2};
use pixloom::image::RgbaImage;
use pixloom::{Frame, Id, PlanOptions, Scene, SolidId, Sprite, Text, Viewport};

use super::game::rules::{Footing, Order, Spot, UnitId};
use super::game::{Game, Input};
use crate::support::draw;

const FRAME: f64 = 1.0 / 20.0;

pub struct Session {
    pub game: Game,
}

fn center(spot: Spot) -> DVec2 {
    spot.cell().as_dvec2() * 16.0 + 8.0
}

impl Session {
    pub fn new() -> Self {
        let mut session = Self { game: Game::new().unwrap() };
        session.settle();
        session
    }

    pub fn scene(&self) -> &Scene {
        &self.game.stage.scene
    }

    pub fn body(&self, unit: UnitId) -> Id<Sprite> {
        self.game.stage.actors[unit.0].body
    }

    pub fn words(&self, name: &str) -> &str {
        &self.scene()[self.scene().find::<Text>(name).unwrap()].text
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds / FRAME) as u32).for_each(|_| self.game.advance(FRAME));
    }

    /// Waits until all has been shown. Each sprite must then stand where the rules have its unit.
    fn settle(&mut self) {
        let is_ready = (0..2000).any(|_| {
            self.game.advance(FRAME);
            self.game.is_ready()
        });
        assert!(is_ready);
        self.game.advance(FRAME);
        for unit in self.game.battle.living() {
            let (spot, feet) = (self.game.battle[unit].spot, self.scene().position(self.body(unit)).unwrap());
            let floor = self.game.battle.board.floors[&spot];
            // The middle of a flight is the edge of a step.
            let slack = if matches!(floor.footing, Footing::Stairs(_)) { 4.0 } else { 0.0 };
            assert!(feet.truncate() == center(spot) && (feet.z - f64::from(floor.z)).abs() <= slack, "{spot:?} {feet}");
        }
    }

    fn middle(&self, spot: Spot) -> DVec3 {
        center(spot).extend(self.game.battle.board.floors[&spot].z.into())
    }

    pub fn put(&mut self, unit: UnitId, spot: Spot) {
        let (body, feet) = (self.body(unit), self.middle(spot));
        (self.game.battle.units[unit.0].spot, self.game.stage.scene[body].position) = (spot, feet);
    }

    pub fn frame(&self) -> Frame {
        self.scene().plan(Viewport::new(480, 270))
    }

    /// A frame of the HUD alone, which is much quicker to plan.
    fn hud(&self) -> Frame {
        let options = PlanOptions { world_layers: false, ..PlanOptions::default() };
        self.scene().plan_with(Viewport::new(480, 270), &options)
    }

    pub fn point(&mut self, input: Input, frame: &Frame) {
        self.game.handle(input, frame).unwrap();
        self.settle();
    }

    pub fn key(&mut self, input: Input) {
        self.point(input, &self.hud());
    }

    pub fn press(&mut self, button: &str) {
        let hud = self.hud();
        let corner = hud.locate(self.scene(), self.scene().find(button).unwrap()).unwrap();
        self.point(Input::Click(corner + 10.0), &hud);
    }

    /// A pixel that shows a spot or the unit on it, unless both are hidden.
    pub fn pixel_of(&self, spot: Spot, frame: &Frame) -> Option<DVec2> {
        let (middle, unit) = (self.middle(spot), self.game.battle.unit_at(spot).map(|unit| self.body(unit)));
        let shown = frame.views()[0].project(middle)?;
        let around = [(0, 0), (0, -6), (-9, 0), (9, 0), (0, 4), (0, -12)];
        around.into_iter().map(|(x, y)| shown + dvec2(x.into(), y.into())).find(|point| {
            let pick = frame.pick(*point);
            let is_floor = matches!(pick.solid, Some(SolidId::Tilemap(_)))
                && pick.surface.is_some_and(|surface| (surface - middle).abs().max_element() < 7.5);
            pick.sprite.map_or(is_floor, |sprite| Some(sprite) == unit)
        })
    }

    /// Gives an order by clicks, turning the island until its spot can be seen.
    pub fn order(&mut self, hero: UnitId, order: Order) {
        self.press(["choose-ana", "choose-di", "choose-cy"][hero.0]);
        let spot = match order {
            Order::Walk(spot) => spot,
            Order::Strike(foe) => self.game.battle[foe].spot,
            Order::Cast(spot) => {
                self.press("cast");
                spot
            }
        };
        for _ in 0..4 {
            let frame = self.frame();
            if let Some(point) = self.pixel_of(spot, &frame) {
                self.game.handle(Input::Click(point), &frame).unwrap();
                assert!(!self.game.is_ready(), "{order:?} was not followed");
                return self.settle();
            }
            self.press("turn-right");
            self.wait(0.7);
        }
        panic!("{spot:?} cannot be seen from any side");
    }

    pub fn shot(&self) -> RgbaImage {
        draw(self.scene(), 480, 270)
    }

    pub fn save(&self, name: &str) {
        if let Some(folder) = std::env::var_os("PIXLOOM_SHOTS") {
            let path = std::path::Path::new(&folder).join(format!("tactics-{name}.png"));
            draw(self.scene(), 960, 540).save(path).unwrap();
        }
    }
}
