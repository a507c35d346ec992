//! Plays the co-op example with no window, and checks its frames.

#[path = "../../examples/coop/game/mod.rs"]
mod coop;
mod session;

use pixloom::glam::{DVec2, dvec2};
use pixloom::image::RgbaImage;
use pixloom::{Emitter, Primitive, Sprite, Text};

use self::coop::{Input, Pad};
use self::session::Session;

const INK: [u8; 4] = [0x2a, 0x1f, 0x3d, 255];
const CREAM: [u8; 4] = [0xff, 0xfa, 0xf0, 255];
const GOLD: [u8; 4] = [0xfc, 0xc8, 0x4b, 255];
const RED: [u8; 4] = [0xcf, 0x4b, 0x4b, 255];
const WHITE: [u8; 4] = [255; 4];

/// Parts of the picture, as `[x, y, width, height]`.
const HEART: [u32; 4] = [29, 7, 5, 3];
const MINIMAP: [u32; 4] = [252, 4, 64, 48];
const MIDDLE: [u32; 4] = [100, 55, 120, 75];
const SPEECH: [u32; 4] = [28, 143, 264, 28];

const ACT: Input = Input { pads: [Pad { direction: DVec2::ZERO, menu_step: 0, act: true }; 2], pause: false };

fn part(picture: &RgbaImage, [x, y, width, height]: [u32; 4]) -> RgbaImage {
    pixloom::image::imageops::crop_imm(picture, x, y, width, height).to_image()
}

fn count(picture: &RgbaImage, area: [u32; 4], color: [u8; 4]) -> usize {
    part(picture, area).pixels().filter(|pixel| pixel.0 == color).count()
}

fn brightness(picture: &RgbaImage, area: [u32; 4]) -> u32 {
    part(picture, area).pixels().map(|pixel| u32::from(pixel[0]) + u32::from(pixel[1])).sum::<u32>()
        / (area[2] * area[3])
}

#[test]
fn two_players_win_the_game() {
    let mut session = Session::new();
    session.painter.warm_up(&session.game).unwrap();
    let pipelines = session.painter.renderer.pipeline_count();

    session.walk(&[dvec2(340.0, 276.0)]);
    session.step(ACT);
    session.wait(0.3);
    let begun = session.shot("typing");
    session.step(ACT);
    let whole = session.shot("typed");
    assert!((1..count(&whole, SPEECH, CREAM) / 2).contains(&count(&begun, SPEECH, CREAM)));
    let letters = |picture| part(picture, SPEECH).pixels().map(|pixel| pixel.0 == CREAM).collect::<Vec<_>>();
    assert!(letters(&begun).into_iter().zip(letters(&whole)).all(|(before, after)| after || !before));
    session.step(ACT);
    session.wait(3.0);
    session.shot("door");
    session.step(ACT);
    assert!(session.game.world().talk.page().is_none());

    session.walk(&[dvec2(280.0, 262.0)]);
    let outside = session.shot("outside");
    session.go_through_door();
    assert!(session.shot("dark").pixels().all(|pixel| pixel.0 == INK), "the fade covers the HUD and the minimap too");
    session.wait(0.5);
    let inside = session.shot("cellar");
    assert!(brightness(&inside, MIDDLE) > 2 * brightness(&inside, [0, 60, 30, 40]), "the braziers light the middle");
    assert!(part(&inside, HEART) == part(&outside, HEART) && count(&inside, HEART, RED) > 0, "the HUD is not lit");

    session.walk(&[(295, 250), (295, 176), (64, 176), (64, 200), (64, 176)].map(point));
    session.shot("west");
    session.walk(&[(570, 176), (576, 236), (570, 176), (345, 176), (345, 250), (320, 270)].map(point));
    assert_eq!(session.words("goal"), "All clear! Go back and tell Cy");
    session.go_through_door();
    session.walk(&[dvec2(280.0, 262.0), dvec2(320.0, 270.0)]);
    session.step(ACT);
    session.step(Input::default());
    assert!(session.words("speech").contains("Thank you") && session.words("goal").contains("You won"));

    session.shot("won");
    assert_eq!(session.painter.renderer.pipeline_count(), pipelines, "the warm-up built every pipeline");
    assert!(session.game.worlds.iter().all(|world| world.scene.warnings().is_empty()));
}

fn point((x, y): (i32, i32)) -> DVec2 {
    dvec2(x.into(), y.into())
}

#[test]
fn a_hit_shows_and_a_dead_slime_leaves_nothing_behind() {
    let mut session = Session::new();
    let census = |session: &Session| {
        let scene = &session.game.world().scene;
        [
            scene.iter::<Sprite>().count(),
            scene.iter::<Primitive>().count(),
            scene.iter::<Text>().count(),
            scene.iter::<Emitter>().count(),
        ]
    };
    let [sprites, shapes, texts, emitters] = census(&session);
    let world = &mut session.game.worlds[0];
    world.scene[world.slimes[0].body].position = world.players[0].aim(&world.scene).extend(0.0);
    let before = session.shot("before-hit");

    let strike = Input { pads: [ACT.pads[0], Pad::default()], pause: false };
    session.step(strike);
    let hit = session.shot("hit");
    assert!(count(&hit, MIDDLE, WHITE) > count(&before, MIDDLE, WHITE) + 40, "it flashes");
    assert!(count(&hit, MIDDLE, GOLD) > count(&before, MIDDLE, GOLD), "a number shows");
    assert_eq!(census(&session), [sprites, shapes, texts + 1, emitters + 1]);
    session.wait(0.12);
    session.shot("spray");

    session.fight();
    session.wait(1.5);
    // Its body and its dot on the map, and its bar in two parts.
    assert_eq!(census(&session), [sprites - 2, shapes - 2, texts, emitters]);
}

#[test]
fn pausing_stops_the_world_but_not_the_menu() {
    let mut session = Session::new();
    session.step(Input { pause: true, ..Input::default() });
    let first = session.shot("paused");
    session.wait(0.4);
    let later = session.shot("paused-later");
    let moved = first.enumerate_pixels().filter(|(x, y, pixel)| later[(*x, *y)] != **pixel);
    let moved: Vec<_> = moved.map(|(x, y, _)| (x, y)).collect();
    assert!(
        !moved.is_empty() && moved.iter().all(|(x, y)| (130..190).contains(x) && (80..100).contains(y)),
        "{moved:?}"
    );

    session.step(ACT);
    assert!(!session.game.world().scene.paused);
}

#[test]
fn the_minimap_follows_players_who_part() {
    let mut session = Session::new();
    let dots = |picture: &RgbaImage| {
        let map = part(picture, MINIMAP);
        let columns: Vec<_> = map.enumerate_pixels().filter(|(.., pixel)| pixel.0 == CREAM).map(|(x, ..)| x).collect();
        columns.iter().max().unwrap() - columns.iter().min().unwrap()
    };
    let together = dots(&session.shot("together"));
    let world = &mut session.game.worlds[0];
    world.scene[world.players[0].body].position.x -= 240.0;
    session.wait(1.0);
    assert_eq!(dots(&session.shot("apart")), together + 240 / 12);
}

#[test]
fn the_fallen_are_helped_up_or_wake_at_the_door() {
    let mut session = Session::new();
    session.game.worlds[0].players[1].health = 0;
    session.wait(1.0);
    session.shot("fallen");
    assert_eq!(session.game.world().scene.camera.follow.len(), 1);
    session.walk(&[dvec2(384.0, 284.0)]);
    assert_eq!(session.game.world().scene.camera.follow.len(), 2);

    session.game.worlds[0].players.iter_mut().for_each(|player| player.health = 0);
    session.wait(1.0);
    let world = session.game.world();
    assert!(world.players.iter().all(|player| player.health == 6 && world.is_near(player, world.level.door, 30.0)));
}
