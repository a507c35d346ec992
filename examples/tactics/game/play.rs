//! The player's side: the chosen hero, the cursor, and the orders that a click gives.

use pixloom::Frame;
use pixloom::glam::DVec2;

use super::rules::{Battle, Order, Spot, UnitId};
use super::view::{Button, Choice, Mark, Pointed, Result, Stage};

const TURN_SECONDS: f64 = 0.5;

/// Points are in the window's pixels.
#[derive(Clone, Copy)]
pub enum Input {
    Hover(DVec2),
    Click(DVec2),
    /// A finger cannot hover, so its first tap on the ground only shows what a second would do.
    Tap(DVec2),
    /// A direction on screen.
    Arrow(DVec2),
    Confirm,
    NextHero,
    Press(Button),
}

pub struct Game {
    pub battle: Battle,
    pub stage: Stage,
    pub hero: UnitId,
    cursor: Option<Spot>,
    is_aiming: bool,
    was_tap: bool,
}

impl Game {
    pub fn new() -> Result<Self> {
        let (stage, battle) = Stage::load()?;
        let hero = battle.heroes().next().ok_or("the island has no hero")?;
        Ok(Self { battle, stage, hero, cursor: None, is_aiming: false, was_tap: false })
    }

    /// Whether all that has happened has been shown, so that the player may give an order.
    pub fn is_ready(&self) -> bool {
        self.battle.events.is_empty() && !self.stage.is_busy()
    }

    /// `frame` is the one that the player sees.
    pub fn handle(&mut self, input: Input, frame: &Frame) -> Result {
        self.was_tap = matches!(input, Input::Tap(_));
        match input {
            Input::Hover(point) => self.cursor = self.spot_of(self.stage.pointed(frame.pick(point))),
            Input::Click(point) | Input::Tap(point) => match self.stage.pointed(frame.pick(point)) {
                Pointed::Button(button) => self.press(button)?,
                pointed => {
                    let spot = self.spot_of(pointed);
                    let is_sure = !self.was_tap || spot == self.cursor;
                    self.cursor = spot;
                    if is_sure || self.order().is_none() {
                        self.confirm();
                    }
                }
            },
            Input::Arrow(on_screen) => self.move_cursor(on_screen),
            Input::Confirm => self.confirm(),
            Input::NextHero => self.choose(self.next_hero().unwrap_or(self.hero)),
            Input::Press(button) => self.press(button)?,
        }
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) {
        self.stage.act_out(&mut self.battle.events);
        let choice = (self.is_ready() && self.battle.outcome().is_none()).then(|| self.choice());
        self.stage.show(&self.battle, choice);
        self.stage.advance(seconds);
    }

    fn spot_of(&self, pointed: Pointed) -> Option<Spot> {
        match pointed {
            Pointed::Unit(unit) => Some(self.battle[unit].spot),
            Pointed::Spot(spot) => Some(spot),
            Pointed::Button(_) | Pointed::Nothing => None,
        }
    }

    fn press(&mut self, button: Button) -> Result {
        match button {
            Button::TurnLeft => _ = self.stage.scene.turn_camera(-90.0, TURN_SECONDS),
            Button::TurnRight => _ = self.stage.scene.turn_camera(90.0, TURN_SECONDS),
            Button::Restart => *self = Self::new()?,
            _ if !self.is_ready() => {}
            Button::Hero(hero) => self.choose(hero),
            Button::Cast if self.is_aiming => self.is_aiming = false,
            Button::Cast => {
                if let Some(caster) = self.caster() {
                    (self.hero, self.is_aiming, self.cursor) = (caster, true, None);
                }
            }
            Button::EndTurn => self.end_turn(),
        }
        Ok(())
    }

    /// Gives the order under the cursor, or else chooses the hero there.
    fn confirm(&mut self) {
        if !self.is_ready() {
            return;
        }
        if let Some(order) = self.order() {
            self.battle.give(self.hero, order);
            (self.cursor, self.is_aiming) = (None, false);
            if !self.has_orders(self.hero) {
                match self.next_hero() {
                    Some(hero) => self.hero = hero,
                    None => self.end_turn(),
                }
            }
        } else if let Some(unit) = self.cursor.and_then(|spot| self.battle.unit_at(spot)) {
            self.choose(unit);
        }
    }

    fn choose(&mut self, unit: UnitId) {
        if self.battle.heroes().any(|hero| hero == unit) {
            (self.hero, self.is_aiming, self.cursor) = (unit, false, None);
        }
    }

    fn end_turn(&mut self) {
        self.battle.end_turn();
        let first = self.battle.heroes().next();
        self.choose(first.unwrap_or(self.hero));
    }

    /// The arrow keys follow the rows and columns, so "up" is up and to the right. The cursor keeps to its level.
    fn move_cursor(&mut self, on_screen: DVec2) {
        let step =
            self.stage.scene.camera.ground_direction(on_screen + on_screen.perp()).normalize().round().as_ivec2();
        let (from, board) = (self.cursor.unwrap_or(self.battle[self.hero].spot), &self.battle.board);
        let z = |spot: &Spot| board.floors.get(spot).map_or(0, |floor| floor.z);
        let nearest_in = |cell| board.spots_in(cell).min_by_key(|spot| z(spot).abs_diff(z(&from)));
        self.cursor = (1..=4).find_map(|cells| nearest_in(from.cell() + step * cells)).or(Some(from));
    }

    fn has_orders(&self, hero: UnitId) -> bool {
        !self.battle.orders(hero).is_empty()
    }

    /// The first hero after the chosen one who can still do something.
    fn next_hero(&self) -> Option<UnitId> {
        self.battle.heroes().filter(|hero| self.has_orders(*hero)).min_by_key(|hero| hero.0 <= self.hero.0)
    }

    fn caster(&self) -> Option<UnitId> {
        self.battle.heroes().find(|hero| self.battle[*hero].spells > 0 && self.battle[*hero].may_act)
    }

    /// What the chosen hero can do now: the spot to click, the order, and the spots to walk through.
    fn offers(&self) -> impl Iterator<Item = (Spot, Order, Vec<Spot>)> {
        self.battle.orders(self.hero).into_iter().filter_map(|(order, steps)| match (order, self.is_aiming) {
            (Order::Walk(spot), false) | (Order::Cast(spot), true) => Some((spot, order, steps)),
            (Order::Strike(foe), false) => Some((self.battle[foe].spot, order, steps)),
            _ => None,
        })
    }

    fn order(&self) -> Option<Order> {
        self.offers().find(|(spot, ..)| Some(*spot) == self.cursor).map(|(_, order, _)| order)
    }

    fn choice(&self) -> Choice {
        let mut marks = vec![(Mark::Hero, self.battle[self.hero].spot)];
        for (spot, order, steps) in self.offers() {
            marks.push(match order {
                Order::Walk(_) => (Mark::Range, spot),
                Order::Strike(_) => (Mark::Harm, spot),
                Order::Cast(_) => (Mark::Aim, spot),
            });
            if Some(spot) == self.cursor {
                let burnt = if self.is_aiming { self.battle.board.blast_area(spot) } else { Vec::new() };
                marks.extend(burnt.into_iter().map(|spot| (Mark::Harm, spot)));
                marks.extend(steps.into_iter().map(|spot| (Mark::Step, spot)));
            }
        }
        marks.extend(self.cursor.map(|spot| (Mark::Cursor, spot)));
        let awaits_tap = self.was_tap && self.order().is_some();
        Choice { hero: self.hero, is_aiming: self.is_aiming, can_cast: self.caster().is_some(), awaits_tap, marks }
    }
}
