//! The orders that a unit may be given, and what comes of them.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Index;

use super::board::{Board, Floor, Route, Spot};
use super::unit::{Unit, UnitId};

/// Night falls after this many, and the heroes lose.
pub const ROUNDS: u32 = 8;
/// In cells along the rows and columns, at any height.
const FIRE_RANGE: u32 = 4;
const FIRE_DAMAGE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Walk(Spot),
    /// The unit first walks up to its target, if it must.
    Strike(UnitId),
    Cast(Spot),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Beaten,
    Nightfall,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    RoundBegan(u32),
    Walked {
        unit: UnitId,
        steps: Vec<Spot>,
    },
    Struck {
        unit: UnitId,
        target: UnitId,
    },
    Cast {
        unit: UnitId,
        at: Spot,
        z: i32,
    },
    /// Each crater comes with its new floor, unless the sea took it.
    Blasted {
        craters: Vec<(Spot, Option<Floor>)>,
    },
    Hurt(Vec<Hit>),
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub unit: UnitId,
    pub damage: u32,
    /// What it has left.
    pub health: u32,
}

pub struct Battle {
    pub board: Board,
    pub units: Vec<Unit>,
    pub round: u32,
    /// What has happened and has not been shown yet, oldest first.
    pub events: VecDeque<Event>,
}

impl Index<UnitId> for Battle {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.units[id.0]
    }
}

impl Battle {
    pub fn new(board: Board, units: Vec<Unit>) -> Self {
        Self { board, units, round: 1, events: [Event::RoundBegan(1)].into() }
    }

    pub fn living(&self) -> impl Iterator<Item = UnitId> {
        (0..self.units.len()).map(UnitId).filter(|id| self[*id].health > 0)
    }

    pub fn heroes(&self) -> impl Iterator<Item = UnitId> {
        self.living().filter(|id| self[*id].kind.is_hero())
    }

    pub fn slimes(&self) -> impl Iterator<Item = UnitId> {
        self.living().filter(|id| !self[*id].kind.is_hero())
    }

    pub fn unit_at(&self, spot: Spot) -> Option<UnitId> {
        self.living().find(|id| self[*id].spot == spot)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match (self.heroes().next(), self.slimes().next()) {
            (None, _) => Some(Outcome::Beaten),
            (_, None) => Some(Outcome::Won),
            _ => (self.round > ROUNDS).then_some(Outcome::Nightfall),
        }
    }

    /// A unit's routes of any length. It can pass its friends but not its foes.
    pub fn routes(&self, id: UnitId) -> BTreeMap<Spot, Route> {
        self.board
            .routes(self[id].spot, |spot| self.unit_at(spot).is_none_or(|other| !self[other].is_foe_of(&self[id])))
    }

    /// The routes to the spots where a unit can end this turn, which include its own.
    pub fn range(&self, id: UnitId) -> BTreeMap<Spot, Route> {
        let stride = if self[id].may_walk { self[id].kind.stats().stride } else { 0 };
        let mut routes = self.routes(id);
        routes.retain(|spot, route| route.cost <= stride && self.unit_at(*spot).is_none_or(|other| other == id));
        routes
    }

    /// Every order that a unit can follow now, with the spots that it would walk through.
    pub fn orders(&self, id: UnitId) -> Vec<(Order, Vec<Spot>)> {
        let unit = &self[id];
        if !unit.may_act || unit.health == 0 || self.outcome().is_some() {
            return Vec::new();
        }
        let range = self.range(id);
        let walks = range.iter().filter(|(spot, _)| **spot != unit.spot);
        let walks = walks.map(|(spot, route)| (Order::Walk(*spot), route.steps.clone()));
        let strikes = self.living().filter(|other| self[*other].is_foe_of(unit)).filter_map(|foe| {
            let routes = self.board.neighbours(self[foe].spot).filter_map(|spot| range.get(&spot));
            Some((Order::Strike(foe), routes.min_by_key(|route| route.cost)?.steps.clone()))
        });
        let can_hit = |spot: &&Spot| unit.spells > 0 && spot.cell().manhattan_distance(unit.spot.cell()) <= FIRE_RANGE;
        let casts = self.board.floors.keys().filter(can_hit).map(|spot| (Order::Cast(*spot), Vec::new()));
        walks.chain(strikes).chain(casts).collect()
    }

    /// Carries out an order, unless it is not one of the unit's [`orders`](Self::orders).
    pub fn give(&mut self, id: UnitId, order: Order) {
        let Some((_, steps)) = self.orders(id).into_iter().find(|(allowed, _)| *allowed == order) else { return };
        let unit = &mut self.units[id.0];
        (unit.may_walk, unit.may_act) = (false, matches!(order, Order::Walk(_)));
        if let Some(&end) = steps.last() {
            unit.spot = end;
            self.events.push_back(Event::Walked { unit: id, steps });
        }
        match order {
            Order::Walk(_) => {}
            Order::Strike(target) => {
                self.events.push_back(Event::Struck { unit: id, target });
                self.hurt(vec![(target, self[id].kind.stats().damage)]);
            }
            Order::Cast(at) => self.cast(id, at),
        }
        self.events.extend(self.outcome().map(Event::Ended));
    }

    /// Fire burns friend and foe. Whoever stood where the sea comes in is lost.
    fn cast(&mut self, id: UnitId, at: Spot) {
        self.units[id.0].spells -= 1;
        self.events.push_back(Event::Cast { unit: id, at, z: self.board.floors[&at].z });
        let (area, mut craters) = (self.board.blast_area(at), Vec::new());
        for &spot in &area {
            if self.board.dig(spot) {
                craters.push((spot, self.board.floors.get(&spot).copied()));
            }
        }
        self.events.push_back(Event::Blasted { craters });
        let damage = |unit: &Unit| if self.board.floors.contains_key(&unit.spot) { FIRE_DAMAGE } else { unit.health };
        self.hurt(area.into_iter().filter_map(|spot| self.unit_at(spot)).map(|id| (id, damage(&self[id]))).collect());
    }

    fn hurt(&mut self, victims: Vec<(UnitId, u32)>) {
        let hits = victims.into_iter().map(|(unit, damage)| {
            let health = &mut self.units[unit.0].health;
            *health = health.saturating_sub(damage);
            Hit { unit, damage, health: *health }
        });
        self.events.push_back(Event::Hurt(hits.collect()));
    }

    pub(super) fn next_round(&mut self) {
        self.round += 1;
        self.units.iter_mut().for_each(|unit| (unit.may_walk, unit.may_act) = (true, true));
        self.events.push_back(self.outcome().map_or(Event::RoundBegan(self.round), Event::Ended));
    }
}
