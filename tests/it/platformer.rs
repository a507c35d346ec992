//! Plays the platformer example with no window.

#[path = "../../examples/platformer/game.rs"]
mod game;

use pixloom::glam::DVec2;
use pixloom::{Sprite, Tilemap, Viewport};

use self::game::{Game, Input};
use crate::support::draw;

const RIGHT: Input = Input { run: 1.0, jump: false, dash: false };

fn feet(game: &Game) -> DVec2 {
    game.scene[game.scene.find::<Sprite>("hero").unwrap()].position.truncate()
}

fn play(game: &mut Game, input: Input, frames: u32) {
    (0..frames).for_each(|_| game.update(input, 1.0 / 60.0).unwrap());
}

fn run_to(game: &mut Game, x: f64) {
    for _ in 0..600 {
        if feet(game).x >= x {
            return;
        }
        play(game, RIGHT, 1);
    }
    panic!("the hero stopped at {}", feet(game));
}

#[test]
fn a_fall_into_the_lake_wipes_back_to_the_entrance() {
    let mut game = Game::new().unwrap();
    let start = feet(&game);
    run_to(&mut game, 122.0);
    play(&mut game, Input::default(), 36);
    let picture = draw(&game.scene, 320, 180);
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| x < 280 || pixel.0 == [0x2a, 0x1f, 0x3d, 255]));
    assert!(picture.pixels().filter(|pixel| pixel.0 != [0x2a, 0x1f, 0x3d, 255]).count() > 100);
    play(&mut game, Input::default(), 90);
    assert_eq!(feet(&game), start);
}

#[test]
fn a_dash_breaks_the_wall_and_the_next_room_slides_in_while_the_world_waits() {
    let mut game = Game::new().unwrap();
    let tiles = |game: &Game| game.scene.iter::<Tilemap>().map(|(_, map)| map.grid.iter().count()).sum::<usize>();
    let before = tiles(&game);
    run_to(&mut game, 106.0);
    play(&mut game, Input { jump: true, ..RIGHT }, 1);
    play(&mut game, RIGHT, 150);
    assert!(feet(&game).x < 240.0 && feet(&game).x > 230.0 && tiles(&game) == before, "{}", feet(&game));
    play(&mut game, Input { dash: true, ..RIGHT }, 1);
    run_to(&mut game, 320.0);
    assert_eq!(tiles(&game), before - 6);

    let (time, mut cameras) = (game.scene.time(), Vec::new());
    for _ in 0..22 {
        play(&mut game, RIGHT, 1);
        cameras.push(game.scene.plan(Viewport::new(320, 180)).views()[0].camera().x);
    }
    assert_eq!(game.scene.time(), time);
    assert!(cameras.is_sorted() && cameras[0] < 200.0 && cameras[21] > 440.0, "{cameras:?}");

    // The wide gap takes a jump and a dash.
    run_to(&mut game, 388.0);
    play(&mut game, Input { jump: true, ..RIGHT }, 1);
    play(&mut game, RIGHT, 20);
    play(&mut game, Input { dash: true, ..RIGHT }, 1);
    play(&mut game, RIGHT, 60);
    assert!(feet(&game).x > 460.0 && feet(&game).y == 130.0, "{}", feet(&game));
}
