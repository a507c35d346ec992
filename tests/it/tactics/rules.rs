//! The rules, on the board that the game reads from its island.

use std::sync::LazyLock;

use super::game::Game;
use super::game::rules::{Battle, Board, Event, Footing, Kind, Order, Outcome, ROUNDS, Spot, Unit, UnitId};
use super::{deck, ground};

const FIRST: UnitId = UnitId(0);
const SECOND: UnitId = UnitId(1);

/// The island with these units, and a king who sleeps in a far corner.
fn battle(units: &[(Kind, Spot)]) -> Battle {
    static BOARD: LazyLock<Board> = LazyLock::new(|| Game::new().unwrap().battle.board);
    let units = units.iter().copied().chain([(Kind::King, ground(4, 0))]).map(|(kind, spot)| Unit::new(kind, spot));
    Battle::new(BOARD.clone(), units.collect())
}

#[test]
fn the_board_is_all_that_is_dry_and_free_and_it_hangs_together() {
    let board = battle(&[]).board;
    let z = |spot| board.floors.get(&spot).map(|floor| floor.z);
    assert_eq!(
        [ground(5, 3), deck(5, 3), ground(3, 7), ground(2, 5), ground(6, 8)].map(z),
        [8, 40, 16, 32, 4].map(Some)
    );
    let (house, tree, lamp, stream, sea) = (ground(2, 9), ground(0, 6), ground(4, 5), ground(6, 1), ground(6, 3));
    assert_eq!([house, tree, lamp, stream, sea].map(z), [None; 5]);
    let routes = board.routes(ground(5, 9), |_| true);
    assert_eq!(board.floors.keys().filter(|spot| !routes.contains_key(spot)).collect::<Vec<_>>(), Vec::<&Spot>::new());
    assert!(routes.iter().all(|(spot, route)| board.routes(*spot, |_| true)[&ground(5, 9)].cost == route.cost));
}

#[test]
fn the_way_from_under_the_bridge_onto_it_is_up_both_flights() {
    let routes = battle(&[]).board.routes(ground(5, 3), |_| true);
    let under = [(5, 4), (5, 5), (5, 6), (4, 7), (4, 8)];
    let up = [(3, 8), (3, 7), (3, 6), (2, 6), (2, 5), (2, 4)];
    let way: Vec<_> = under.into_iter().chain(up).map(|(x, y)| ground(x, y)).collect();
    let route = &routes[&deck(5, 3)];
    assert_eq!((route.cost, &route.steps[..3], &route.steps[5..11]), (12 * 2 + 2 * 3, &way[..3], &way[5..11]));
    assert_eq!(routes[&ground(5, 2)].steps, [ground(5, 2)]);
}

#[test]
fn friends_are_passed_and_foes_are_not() {
    let range = |other| {
        battle(&[(Kind::Ana, ground(5, 2)), (other, ground(5, 4))]).range(FIRST).into_keys().collect::<Vec<_>>()
    };
    assert_eq!(range(Kind::Di), [2, 3, 5, 6].map(|y| ground(5, y)));
    assert_eq!(range(Kind::Slime), [2, 3].map(|y| ground(5, y)));
}

#[test]
fn a_unit_walks_once_and_then_strikes_once_and_never_over_a_cliff() {
    let mut battle = battle(&[(Kind::Di, ground(5, 6)), (Kind::Slime, ground(5, 3)), (Kind::Slime, deck(5, 3))]);
    battle.give(FIRST, Order::Walk(ground(5, 4)));
    assert_eq!(battle.orders(FIRST), [(Order::Strike(SECOND), vec![])]);
    for order in [Order::Walk(ground(5, 5)), Order::Strike(UnitId(2)), Order::Strike(SECOND), Order::Strike(SECOND)] {
        battle.give(FIRST, order);
    }
    assert_eq!((battle[FIRST].spot, battle[SECOND].health, battle[UnitId(2)].health), (ground(5, 4), 1, 3));
}

#[test]
fn fire_digs_earth_once_and_drowns_whoever_was_on_sand() {
    let mut battle = battle(&[(Kind::Cy, ground(5, 7)), (Kind::Ana, ground(6, 8)), (Kind::Di, ground(4, 8))]);
    for health in [3, 0] {
        battle.units[0].may_act = true;
        battle.units[0].health = 5;
        battle.give(FIRST, Order::Cast(ground(5, 8)));
        assert_eq!((battle[FIRST].health, battle[SECOND].health, battle[UnitId(2)].health), (2, 0, health));
        let floors = [4, 5, 6].map(|x| battle.board.floors.get(&ground(x, 8)).map(|it| (it.z, it.footing)));
        assert_eq!(floors, [Some((4, Footing::Crater)), Some((4, Footing::Crater)), None]);
    }
    assert!(
        battle.routes(FIRST)[&ground(8, 8)].steps.contains(&deck(6, 3)),
        "with the ford gone, the bridge is the way"
    );
}

#[test]
fn fire_on_the_bridge_spares_the_planks_and_whoever_is_under_them() {
    let mut battle = battle(&[(Kind::Cy, ground(2, 3)), (Kind::Slime, ground(5, 3)), (Kind::Slime, deck(6, 3))]);
    battle.give(FIRST, Order::Cast(deck(7, 3)));
    assert_eq!(battle[FIRST].spells, 3, "that is out of range");
    battle.give(FIRST, Order::Cast(deck(5, 3)));
    assert_eq!((battle[FIRST].spells, battle[SECOND].health, battle[UnitId(2)].health), (2, 3, 0));
    assert_eq!([ground(4, 3), deck(5, 3), ground(5, 3)].map(|spot| battle.board.floors[&spot].z), [36, 40, 8]);
}

#[test]
fn a_slime_goes_for_the_weakest_and_the_king_sleeps_until_night() {
    let mut fight = battle(&[(Kind::Ana, ground(5, 7)), (Kind::Cy, ground(5, 9)), (Kind::Slime, ground(7, 8))]);
    fight.end_turn();
    assert_eq!((fight[FIRST].health, fight[SECOND].health), (8, 3));

    let mut vigil = battle(&[(Kind::Ana, ground(5, 9))]);
    (0..ROUNDS + 2).for_each(|_| vigil.end_turn());
    assert_eq!((vigil[SECOND].spot, vigil.round), (ground(4, 0), ROUNDS + 1));
    assert_eq!(vigil.events.back(), Some(&Event::Ended(Outcome::Nightfall)));
}
