//! The slimes' turn.

use super::battle::{Battle, Order};
use super::unit::{Kind, UnitId};

/// Until he is hurt, the king stays by his crystal while the way to every hero costs more than this.
const KING_WAKES: u32 = 10;

impl Battle {
    /// Ends the heroes' turn. Each slime then has its own, and the next round begins.
    pub fn end_turn(&mut self) {
        for slime in self.slimes().collect::<Vec<_>>() {
            if let Some(order) = self.strike_weakest(slime).or_else(|| self.close_in(slime)) {
                self.give(slime, order);
            }
        }
        if self.outcome().is_none() {
            self.next_round();
        }
    }

    fn strike_weakest(&self, slime: UnitId) -> Option<Order> {
        let orders = self.orders(slime);
        let in_reach = self.heroes().filter(|hero| orders.iter().any(|(order, _)| *order == Order::Strike(*hero)));
        in_reach.min_by_key(|hero| self[*hero].health).map(Order::Strike)
    }

    /// Goes as far as it can along the way to the nearest hero.
    fn close_in(&self, slime: UnitId) -> Option<Order> {
        let (routes, range, unit) = (self.routes(slime), self.range(slime), &self[slime]);
        let beside_heroes = self.heroes().flat_map(|hero| self.board.neighbours(self[hero].spot));
        let route = beside_heroes.filter_map(|spot| routes.get(&spot)).min_by_key(|route| route.cost)?;
        let sleeps = unit.kind == Kind::King && unit.health == unit.kind.stats().health && route.cost > KING_WAKES;
        route.steps.iter().rfind(|spot| range.contains_key(spot)).filter(|_| !sleeps).map(|spot| Order::Walk(*spot))
    }
}
