//! Plays the tactics example with no window.

#[path = "../../examples/tactics/game/mod.rs"]
#[allow(dead_code, reason = "only the window uses some of it")]
mod game;
mod rules;
mod session;

use pixloom::glam::{DVec2, ivec2};
use pixloom::image::RgbaImage;
use pixloom::{Block, Emitter, Sprite, Tilemap};

use self::game::rules::{Event, Footing, Kind, Order, Outcome, Spot, UnitId};
use self::game::{Button, Input};
use self::session::Session;

const ANA: UnitId = UnitId(0);
const DI: UnitId = UnitId(1);
const CY: UnitId = UnitId(2);

fn ground(x: i32, y: i32) -> Spot {
    Spot::new(ivec2(x, y), false)
}

fn deck(x: i32, y: i32) -> Spot {
    Spot::new(ivec2(x, y), true)
}

/// The order that hurts the slimes most, or else a walk towards them.
fn best_order(session: &Session, hero: UnitId) -> Option<Order> {
    let battle = &session.game.battle;
    let maps: Vec<_> = battle.slimes().map(|slime| battle.board.routes(battle[slime].spot, |_| true)).collect();
    let worth = |order: &Order| match *order {
        Order::Strike(foe) => 100 - battle[foe].health as i32,
        Order::Cast(at) => {
            let victims = battle.board.blast_area(at).into_iter().filter_map(|spot| battle.unit_at(spot));
            victims.map(|id| if battle[id].kind.is_hero() { -900 } else { 300 }).sum::<i32>() - 150
        }
        Order::Walk(to) => -(maps.iter().filter_map(|map| Some(map.get(&to)?.cost)).min().unwrap_or(99) as i32),
    };
    battle.orders(hero).into_iter().map(|(order, _)| order).filter(|order| worth(order) > -100).max_by_key(worth)
}

#[test]
fn clicks_alone_win_the_game_and_start_it_again() {
    let mut session = Session::new();
    let (sprites, emitters) = (session.scene().count::<Sprite>(), session.scene().count::<Emitter>());
    while session.game.battle.outcome().is_none() {
        let round = session.game.battle.round;
        for hero in [CY, CY, ANA, ANA, DI, DI] {
            if let Some(order) = best_order(&session, hero).filter(|_| session.game.battle.round == round) {
                session.order(hero, order);
            }
        }
        if session.game.battle.round == round {
            session.press("end-turn");
        }
        session.save(&format!("round-{round}"));
    }
    assert_eq!(session.game.battle.outcome(), Some(Outcome::Won));
    session.wait(1.5);
    session.save("won");
    assert!(session.words("news").contains("The island is yours"));
    let scene = session.scene();
    assert_eq!((scene.count::<Sprite>(), scene.count::<Block>(), scene.count::<Emitter>()), (sprites, 0, emitters));
    assert_eq!(scene.warnings().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);

    session.press("banner");
    let battle = &session.game.battle;
    assert_eq!((battle.round, battle.living().count()), (1, battle.units.len()));
    assert!(battle.board.floors.values().all(|floor| floor.footing != Footing::Crater));
}

#[test]
fn heroes_who_only_wait_are_beaten_as_the_day_darkens() {
    let mut session = Session::new();
    let light = |session: &Session| session.scene().lighting.as_ref().map(|it| (it.ambient.g, it.emission)).unwrap();
    assert_eq!(light(&session), (255, 0.0));
    while session.game.battle.outcome().is_none() {
        session.press("end-turn");
    }
    session.wait(3.0);
    session.save("beaten");
    assert!(session.words("news").contains("The slimes have won"));
    assert!(light(&session).0 < 160 && light(&session).1 > 0.5);
}

#[test]
fn a_first_tap_shows_the_route_and_a_second_walks_it() {
    let mut session = Session::new();
    let (start, goal) = (session.game.battle[ANA].spot, ground(3, 7));
    let frame = session.frame();
    let point = session.pixel_of(goal, &frame).unwrap();
    let before = session.shot();
    session.point(Input::Tap(point), &frame);
    assert_eq!(session.game.battle[ANA].spot, start);
    let white = |picture: &RgbaImage| {
        let above_hint = picture.rows().take(240).flatten();
        above_hint.filter(|pixel| pixel.0.iter().all(|level| *level > 235)).count()
    };
    assert!(white(&session.shot()) > white(&before) + 40, "the cursor and the steps show");
    assert_eq!(session.words("hint"), "Tap there again");
    session.save("route");
    session.point(Input::Tap(point), &frame);
    assert_eq!(session.game.battle[ANA].spot, goal);
}

#[test]
fn the_arrow_keys_go_by_the_screen_at_every_turn() {
    let mut session = Session::new();
    let shown = |session: &Session| session.frame().locate(session.scene(), session.body(ANA)).unwrap();
    for (turns, step) in [ivec2(0, -1), ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0)].into_iter().enumerate() {
        session.put(ANA, ground(5, 8));
        session.game.battle.units[ANA.0].may_walk = true;
        session.key(Input::Press(Button::Hero(ANA)));
        session.save(&format!("turn-{turns}"));
        let before = shown(&session);
        session.key(Input::Arrow(DVec2::NEG_Y));
        session.key(Input::Confirm);
        assert_eq!(session.game.battle[ANA].spot.cell(), ivec2(5, 8) + step);
        let moved = shown(&session) - before;
        assert!(moved.x == 16.0 && moved.y < 0.0, "{moved}");
        session.key(Input::Press(Button::TurnRight));
        session.wait(0.7);
    }
}

#[test]
fn a_click_tells_the_bridge_from_the_path_under_it() {
    let mut session = Session::new();
    session.game.battle.units.iter_mut().filter(|unit| unit.kind == Kind::Slime).for_each(|unit| unit.health = 0);
    session.put(ANA, ground(5, 5));
    session.put(DI, ground(3, 3));
    session.order(ANA, Order::Walk(ground(5, 3)));
    session.order(DI, Order::Walk(deck(5, 3)));
    let feet = [ANA, DI].map(|hero| session.scene().position(session.body(hero)).unwrap().to_array());
    assert_eq!(feet, [[88.0, 56.0, 8.0], [88.0, 56.0, 40.0]]);
    session.save("bridge");
}

#[test]
fn a_blast_lowers_the_ground_and_lets_the_sea_in() {
    let mut session = Session::new();
    session.put(CY, ground(5, 7));
    session.order(CY, Order::Cast(ground(8, 8)));
    session.wait(1.5);
    session.save("crater");
    let scene = session.scene();
    let [land, shore] = ["land", "shore"].map(|name| &scene[scene.find::<Tilemap>(name).unwrap()]);
    assert_eq!(land.grid.get(ivec2(8, 8)), Some(land.legend[&'*']));
    assert_eq!((land.grid.get(ivec2(7, 8)), shore.grid.get(ivec2(7, 8))), (None, None));
    assert_eq!([6.5, 7.5, 8.5, 9.5, 10.5].map(|x| scene.floor([16.0 * x, 136.0, 9.0])), [4.0, 0.0, 4.0, 4.0, 8.0]);
}

/// `docs/pictures/remake` takes its picture of the game from here.
#[test]
fn fire_lights_the_island_at_dusk() {
    let mut session = Session::new();
    session.game.battle.events.push_back(Event::RoundBegan(6));
    for (unit, spot) in [(ANA, ground(3, 3)), (DI, ground(3, 7)), (CY, ground(5, 9))] {
        session.put(unit, spot);
    }
    session.wait(6.5);
    let red = |session: &Session| session.shot().pixels().map(|pixel| u32::from(pixel[0])).sum::<u32>();
    let before = red(&session);
    session.game.battle.give(CY, Order::Cast(ground(9, 9)));
    session.wait(1.1);
    assert!(red(&session) > before + before / 50);
    session.wait(1.5);
    let frame = session.frame();
    session.point(Input::Hover(session.pixel_of(deck(7, 3), &frame).unwrap()), &frame);
    session.save("dusk");
}
