//! Two to four players who share a screen.

use pixloom::glam::{DVec2, IVec2, UVec2, dvec2};
use pixloom::{Color, Frame, Id, Scene, Sprite, Viewport};

use crate::support::{assert_alike, assert_pixels, draw, draw_frame, light, noise, pixel_at, typed, within};

const OUTPUT: (u32, u32) = (96, 64);
const COLORS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];
const FLOOR: &str = "sprite = [{ image = 'art.png', position = [-1900, -1900], size = [4000, 4000] }]";

fn party(settings: &str, places: &[DVec2]) -> (Scene, Vec<Id<Sprite>>) {
    let text = format!(
        "canvas.size = [96, 64]\nlayer = [{{ name = 'default' }}, {{ name = 'players', kind = 'upright' }}]\n{settings}"
    );
    let mut scene = typed(&text, &noise(19, 19));
    for (place, [r, g, b, _]) in places.iter().zip(COLORS) {
        let player = Sprite::solid(UVec2::splat(2), Color::rgb(r, g, b)).at(*place).on(scene.find("players").unwrap());
        let player = scene.add(player);
        scene.camera.follow.push(player);
    }
    scene.advance(0.0);
    let players = scene.camera.follow.clone();
    (scene, players)
}

fn plan(scene: &Scene) -> Frame {
    scene.plan(Viewport::new(OUTPUT.0, OUTPUT.1))
}

fn view_of(frame: &Frame, player: Id<Sprite>) -> usize {
    frame.views().iter().position(|view| view.targets().contains(&player)).unwrap()
}

const SETTINGS: [&str; 9] = [
    "",
    "camera.bounds = [-130, -100, 260, 200]",
    "camera.zoom = 1.8\ncamera.inset = { left = 30, bottom = 9 }",
    "camera.damping = 0.3\ncamera.dead_zone = [10, 6]",
    "camera.pitch = 35\nsplit.merge_distance = 500",
    "camera = { projection = 'perspective', pitch = 60 }",
    "camera = { projection = 'perspective', pitch = 25, bounds = [-130, -100, 260, 200] }",
    "camera = { zoom = 0.7, damping = 0.1, bounds = [-130, -100, 260, 200], inset = { top = 11, right = 20 } }",
    "camera = { damping = 0.2, bounds = [-130, -100, 260, 200] }\nsplit.mode = 'fixed'",
];

/// Players who meet and part at one unit a frame. `check` sees each frame, and a description of it.
fn wander(extra: &str, mut check: impl FnMut(&Scene, &[Id<Sprite>], &Frame, usize, &str)) {
    let mut rng = fastrand::Rng::with_seed(1);
    for (settings, count) in SETTINGS.into_iter().flat_map(|settings| [2, 3, 4].map(|count| (settings, count))) {
        for range in [0.3, 0.6, 1.0] {
            let mut anywhere = || dvec2(within(&mut rng, 127.0), within(&mut rng, 97.0)) * range;
            let mut goals: Vec<DVec2> = (0..count).map(|_| anywhere()).collect();
            let (mut scene, players) = party(&format!("{extra}\n{settings}"), &goals);
            for step in 0..200 {
                for (player, goal) in players.iter().zip(&mut goals) {
                    if scene[*player].position.truncate().distance(*goal) < 1.0 {
                        *goal = anywhere();
                    }
                    let stride = (*goal - scene[*player].position.truncate()).normalize();
                    scene[*player].step(stride);
                }
                scene.advance(1.0 / 60.0);
                let places: Vec<_> =
                    players.iter().map(|player| scene[*player].position.truncate().as_vec2()).collect();
                check(&scene, &players, &scene.plan(Viewport::new(384, 256)), step, &format!("{places:?}\n{settings}"));
            }
        }
    }
}

#[test]
fn no_shown_point_moves_more_than_four_times_as_fast_as_the_players() {
    let mut before = Vec::new();
    // Snapping would hide the speed in whole steps.
    wander("canvas.native = true\ncanvas.snap = false", |scene, players, frame, step, case| {
        let shown: Vec<DVec2> = players.iter().map(|player| frame.locate(scene, *player).unwrap()).collect();
        for (now, then) in shown.iter().zip(&before).filter(|_| step > 0) {
            let speed = now.distance(*then) / frame.views()[0].scale();
            assert!(speed <= 4.0, "{speed} in step {step}: {case}");
        }
        before = shown;
    });
}

#[test]
fn nobody_leaves_their_cell_or_the_play_area() {
    wander("", |scene, players, frame, step, case| {
        for &player in players {
            let shown = frame.locate(scene, player).unwrap();
            assert!(frame.play_area().contains(shown), "{shown} in step {step}: {case}");
            assert_eq!(frame.pick(shown).view, view_of(frame, player), "{shown} in step {step}: {case}");
        }
    });
}

#[test]
fn lag_never_swaps_two_players_who_run_at_each_other() {
    let (mut scene, players) = party("camera.damping = 0.5", &[dvec2(-400.0, 0.0), dvec2(400.0, 0.0)]);
    for step in 0..180 {
        scene[players[0]].step(dvec2(2.0, 0.0));
        scene[players[1]].step(dvec2(-2.0, 0.0));
        scene.advance(1.0 / 60.0);
        let frame = plan(&scene);
        let [left, right] = [0, 1].map(|index| frame.locate(&scene, players[index]).unwrap().x);
        assert!(right - left > 20.0, "{left} and {right} in step {step}");
    }
}

#[test]
fn four_players_in_a_row_are_shown_apart() {
    let gaps = [5.0, 15.0, 22.0, 30.0, 50.0, 100.0, 900.0];
    let (mut scene, players) = party("split.merge_distance = 30", &[DVec2::ZERO; 4]);
    for index in 0..343 {
        let [a, b, c] = [index % 7, index / 7 % 7, index / 49].map(|index| gaps[index]);
        players.iter().zip([0.0, a, a + b, a + b + c]).for_each(|(player, x)| scene[*player].position.x = x);
        let frame = plan(&scene);
        let shown: Vec<f64> = players.iter().map(|player| frame.locate(&scene, *player).unwrap().x).collect();
        assert!(shown.windows(2).all(|pair| pair[1] - pair[0] >= 4.0), "{shown:?} for gaps of {a}, {b} and {c}");
    }
}

#[test]
fn no_move_of_four_players_is_magnified_more_than_four_times() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut scene, players) =
        party("canvas.native = true\ncanvas.snap = false\nsplit.merge_distance = 20", &[DVec2::ZERO; 4]);
    for _ in 0..400 {
        // About here, pairs part and join.
        let places = [(); 4].map(|()| dvec2(within(&mut rng, 18.0), within(&mut rng, 9.0)));
        let mut shown = |moved: usize, step: DVec2| {
            players.iter().zip(places).for_each(|(player, place)| scene[*player].position = place.extend(0.0));
            scene[players[moved]].step(step * 0.2);
            let frame = plan(&scene);
            [0, 1, 2, 3].map(|index| frame.locate(&scene, players[index]).unwrap().x / 0.2)
        };
        // Each player walks whichever way moves a shown point the most.
        let (still, mut fastest) = (shown(0, DVec2::ZERO), [0.0; 4]);
        for moved in 0..4 {
            let [across, down] = DVec2::AXES.map(|step| shown(moved, step));
            (0..4).for_each(|index| fastest[index] += (dvec2(across[index], down[index]) - still[index]).length());
        }
        assert!(fastest.iter().all(|speed| *speed <= 4.0), "{fastest:?} at {places:?}");
    }
}

#[test]
fn two_views_show_their_own_ground_on_either_side_of_the_divider() {
    let art = noise(19, 19);
    let settings = format!("{FLOOR}\nsplit = {{ merge_distance = 30, line = {{ width = 3, color = '#f0f' }} }}");
    let places = [dvec2(10.0, 20.0), dvec2(410.0, -280.0)];
    let (mut scene, players) = party(&settings, &places);
    players.iter().for_each(|player| scene[*player].visible = false);
    // They are 500 apart, along (0.8, -0.6), and are shown 30 apart about the focus.
    let shown = [dvec2(36.0, 41.0), dvec2(60.0, 23.0)];
    let frame = plan(&scene);
    assert_eq!([0, 1].map(|index| frame.locate(&scene, players[index]).unwrap()), shown);
    assert_pixels(&draw(&scene, OUTPUT.0, OUTPUT.1), 0, "", |x, y| {
        let centre = IVec2::new(x, y).as_dvec2() + 0.5;
        let across = (centre - dvec2(48.0, 32.0)).dot(dvec2(0.8, -0.6));
        let own = usize::from(across > 0.0);
        let ground = centre - shown[own] + places[own];
        let texel = ground.floor().as_ivec2().rem_euclid(IVec2::splat(19));
        match across.abs() {
            ..0.9 => Some([255, 0, 255, 255]),
            2.1.. => {
                let pick = frame.pick(centre);
                assert!(pick.view == own && pick.ground.unwrap().abs_diff_eq(ground, 1e-6), "{pick:?} at {centre}");
                pixel_at(&art, texel.x, texel.y)
            }
            _ => None,
        }
    });
}

#[test]
fn the_divider_grows_from_nothing() {
    for (apart, width) in [(39.0, 0), (40.0, 0), (45.0, 2), (50.0, 4), (60.0, 8), (900.0, 8)] {
        let settings = "split = { merge_distance = 40, line = { width = 8, color = '#fff' } }";
        let (scene, _) = party(settings, &[DVec2::ZERO, dvec2(apart, 0.0)]);
        assert_eq!(plan(&scene).views().len(), if width == 0 { 1 } else { 2 });
        assert_pixels(&draw(&scene, OUTPUT.0, OUTPUT.1), 0, &format!("{apart} apart"), |x, y| {
            (y < 20).then_some(if (48 - width / 2..48 + width / 2).contains(&x) { [255; 4] } else { [0, 0, 0, 255] })
        });
    }
}

#[test]
fn the_picture_just_after_views_part_equals_the_one_just_before() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (settings, count) in SETTINGS[..6].iter().flat_map(|settings| [2, 3, 4].map(|count| (settings, count))) {
        let rays: Vec<DVec2> = (0..count).map(|_| dvec2(within(&mut rng, 1.0), within(&mut rng, 1.0))).collect();
        let (mut scene, players) = party(&format!("{FLOOR}\nshadow = {{}}\n{settings}"), &rays);
        (scene.camera.damping, scene.camera.dead_zone) = (DVec2::ZERO, DVec2::ZERO);
        let mut scattered = |by: f64| {
            players.iter().zip(&rays).for_each(|(player, ray)| scene[*player].position = (*ray * by).extend(0.0));
            scene.advance(0.01);
            plan(&scene)
        };
        let (mut together, mut apart) = (0.0, 2000.0);
        for _ in 0..40 {
            let middle = f64::midpoint(together, apart);
            *(if scattered(middle).views().len() == 1 { &mut together } else { &mut apart }) = middle;
        }
        let [before, after] = [together, apart].map(scattered);
        assert!(before.views().len() == 1 && after.views().len() > 1, "{settings}");
        let [before, after] = [before, after].map(|frame| draw_frame(&frame));
        if settings.contains("perspective") {
            // The ground is off the grid, and a rasteriser places it only to a small part of a pixel.
            let changes = before.iter().zip(after.iter()).map(|(a, b)| (light(*a) - light(*b)).abs());
            let change = changes.fold(0.0, f64::max);
            assert!(change < 0.03, "{change} with {count} players\n{settings}");
        } else {
            assert_alike(&after, &before, 1, &format!("{count} players\n{settings}"));
        }
    }
}

#[test]
fn coincident_players_share_the_picture_of_one() {
    for settings in &SETTINGS[..8] {
        let picture = |count: usize| {
            let (mut scene, players) = party(&format!("{FLOOR}\n{settings}"), &vec![dvec2(7.2, -3.1); count]);
            players.iter().for_each(|player| scene[*player].tint = Color::WHITE);
            assert_eq!(plan(&scene).views()[0].targets(), players, "{settings}");
            draw(&scene, OUTPUT.0, OUTPUT.1)
        };
        let alone = picture(1);
        (2..=4).for_each(|count| assert_alike(&picture(count), &alone, 0, settings));
    }
}

#[test]
fn those_who_stand_together_share_a_view_and_everyone_is_drawn() {
    let places = [dvec2(0.0, 0.0), dvec2(900.0, 300.0), dvec2(9.0, 6.0), dvec2(892.0, 305.0)];
    for look in
        ["", "canvas.native = true", "camera.scroll = 'smooth'", "camera = { projection = 'perspective', pitch = 70 }"]
    {
        let (scene, players) = party(&format!("{FLOOR}\n{look}"), &places);
        let frame = scene.plan(Viewport::new(288, 192));
        let groups: Vec<_> = frame.views().iter().map(|view| view.targets().to_vec()).collect();
        assert_eq!(groups, [[players[0], players[2]], [players[1], players[3]]], "{look}");
        let picture = draw(&scene, 288, 192);
        for (player, color) in players.into_iter().zip(COLORS) {
            let body = frame.locate(&scene, player).unwrap() - 1.5;
            assert_eq!(pixel_at(&picture, body.x as i32, body.y as i32), Some(color), "{look}");
            assert_eq!(frame.pick(body).sprite, Some(player), "{look}");
        }
    }
}

#[test]
fn a_fixed_split_keeps_its_halves_and_quadrants() {
    let seats: [&[(f64, f64)]; 3] = [
        &[(24.0, 32.0), (72.0, 32.0)],
        &[(24.0, 16.0), (72.0, 16.0), (48.0, 48.0)],
        &[(24.0, 16.0), (72.0, 16.0), (24.0, 48.0), (72.0, 48.0)],
    ];
    for (seats, apart) in seats.into_iter().flat_map(|seats| [(seats, 0.0), (seats, 500.0)]) {
        let places: Vec<DVec2> = (0..seats.len()).map(|index| DVec2::splat(-apart * index as f64)).collect();
        let (scene, players) = party("split.mode = 'fixed'", &places);
        let frame = plan(&scene);
        assert_eq!(frame.views().len(), seats.len());
        for (index, (player, seat)) in players.into_iter().zip(seats).enumerate() {
            assert_eq!(frame.locate(&scene, player), Some(DVec2::from(*seat)));
            assert_eq!(frame.pick(DVec2::from(*seat) + dvec2(-20.0, 13.0)).view, index);
        }
    }
}

#[test]
fn with_the_split_off_one_view_looks_at_the_middle() {
    let (scene, players) = party("split.mode = 'off'", &[dvec2(0.0, 10.0), dvec2(600.0, 90.0), dvec2(300.0, 50.0)]);
    let frame = plan(&scene);
    assert_eq!(frame.views().len(), 1);
    assert_eq!((frame.views()[0].camera(), frame.views()[0].targets()), (dvec2(300.0, 50.0), &players[..]));
}

#[test]
fn a_window_of_any_size_gives_finite_views() {
    let places = [dvec2(0.0, 0.0), dvec2(90.0, 30.0), dvec2(-1e9, 6.0), dvec2(0.0, 0.0)];
    for settings in SETTINGS {
        let (scene, players) = party(settings, &places);
        for (width, height) in [(0, 0), (1, 1), (2, 900), (u32::MAX, 3)] {
            let frame = scene.plan(Viewport::new(width, height));
            assert!(frame.views().iter().all(|view| view.camera().is_finite()), "{width}x{height}\n{settings}");
            assert!(frame.locate(&scene, players[0]).is_some_and(DVec2::is_finite), "{width}x{height}\n{settings}");
        }
    }
}
