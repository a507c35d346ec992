//! A camera that follows a sprite.

use pixloom::glam::{DVec2, DVec3, dvec2};
use pixloom::{Id, Path, Repeat, Scene, Sprite, Viewport};

use crate::support::{assert_pixels, draw, noise, pixel_at, typed, within};

/// `ana`, whom the camera follows, and a landmark on each of three layers.
fn stroll(settings: &str) -> (Scene, Id<Sprite>) {
    let text = "canvas.size = [64, 48]
        layer = [{ name = 'far', parallax = 0.37 }, { name = 'near', parallax = 1.6 }, { name = 'default', kind = 'upright' }]
        sprite = [
            { name = 'hill', layer = 'far', size = [4, 4], color = '#00f', position = [3.3, 4.6] },
            { name = 'bush', layer = 'near', size = [4, 4], color = '#0f0', position = [3.3, 4.6] },
            { name = 'rock', size = [4, 4], color = '#888', position = [3.3, 4.6] },
            { name = 'ana', size = [2, 2], color = '#f00' },
        ]
        camera.follow = 'ana'";
    let scene = typed(&format!("{text}\n{settings}"), &noise(1, 1));
    let ana = scene.find("ana").unwrap();
    (scene, ana)
}

fn camera(scene: &Scene) -> DVec2 {
    scene.plan(Viewport::new(64, 48)).views()[0].camera()
}

/// Puts a sprite at a place, with its camera on it.
fn start_at(scene: &mut Scene, sprite: Id<Sprite>, place: DVec3) {
    let follow = std::mem::take(&mut scene.camera.follow);
    scene.advance(0.0);
    (scene[sprite].position, scene.camera.follow) = (place, follow);
    scene.advance(0.0);
}

#[test]
fn damping_halves_the_lag_in_each_half_life() {
    let (mut scene, ana) = stroll("camera.damping = [0.25, 0.5]");
    start_at(&mut scene, ana, DVec3::ZERO);
    scene[ana].position = DVec3::new(16.0, 16.0, 0.0);
    scene.advance(0.0);
    (0..30).for_each(|_| scene.advance(1.0 / 60.0));
    assert!(camera(&scene).abs_diff_eq(dvec2(12.0, 8.0), 0.05), "{}", camera(&scene));
}

#[test]
fn the_lag_behind_a_steady_walk_is_the_same_at_every_frame_rate() {
    let (velocity, half_life) = (dvec2(30.0, -16.0), 0.2);
    let lag = velocity * half_life / 2_f64.ln() * (1.0 - 0.5_f64.powf(1.0 / half_life));
    for (rate, on_path) in [1, 30, 60, 144, 1000].into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let (mut scene, ana) = stroll("camera.damping = 0.2");
        let path = Path::new([DVec3::ZERO, 9.0 * velocity.extend(0.0)], velocity.length(), Repeat::Once);
        scene[ana].path = on_path.then(|| path.into());
        start_at(&mut scene, ana, DVec3::ZERO);
        for _ in 0..rate {
            scene[ana].step(velocity / f64::from(rate));
            scene.advance(1.0 / f64::from(rate));
        }
        assert!(camera(&scene).abs_diff_eq(velocity - lag, 1e-6), "{} at {rate} Hz", camera(&scene));
    }
}

#[test]
fn a_winding_path_gives_one_camera_however_the_clock_gets_there() {
    let after = |steps: &[f64]| {
        let (mut scene, ana) = stroll("camera.damping = [0.3, 0.1]\ncamera.dead_zone = [6, 4]");
        let points = [(0.0, 0.0), (31.0, 7.0), (12.0, 29.0)].map(|(x, y)| DVec3::new(x, y, 0.0));
        scene[ana].path = Some(Path::new(points, 47.0, Repeat::Loop).into());
        steps.iter().for_each(|time| scene.set_time(*time));
        let frame = scene.plan(Viewport::new(64, 48));
        (frame.views()[0].camera(), frame.locate(&scene, ana))
    };
    let at_rate = |rate: u32| (1..=3 * rate).map(|frame| f64::from(frame) / f64::from(rate)).collect();
    for steps in [at_rate(30), at_rate(60), at_rate(144), vec![7.0, 3.0]] {
        assert_eq!(after(&steps), after(&[3.0]));
    }
}

#[test]
fn a_target_drags_its_dead_zone_along() {
    let (mut scene, ana) = stroll("camera.dead_zone = [20, 10]\ncamera.offset = [1, 2]");
    start_at(&mut scene, ana, DVec3::ZERO);
    for (target, held) in
        [((9.0, -4.0), (0.0, 0.0)), ((15.0, -8.0), (5.0, -3.0)), ((-4.0, 1.0), (5.0, -3.0)), ((-9.0, 1.0), (1.0, -3.0))]
    {
        scene[ana].position = DVec2::from(target).extend(0.0);
        scene.advance(0.1);
        assert!(
            camera(&scene).abs_diff_eq(DVec2::from(held) + dvec2(1.0, 2.0), 1e-9),
            "{target:?}: {}",
            camera(&scene)
        );
    }
}

#[test]
fn the_play_area_stays_inside_the_bounds() {
    for settings in [
        "",
        "camera.zoom = 1.7",
        "camera.pitch = 40",
        "camera.inset = { left = 13, bottom = 6 }",
        "camera.scroll = 'smooth'",
        "camera.damping = 0.1\ncamera.dead_zone = [8, 8]",
    ] {
        let (mut scene, ana) = stroll(&format!("camera.bounds = [-20.5, 10, 150, 131]\n{settings}"));
        let (mut least, mut most) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for index in 0..360 {
            let goal = [dvec2(170.0, 170.0), dvec2(-60.0, 130.0), dvec2(30.0, -50.0)][index / 120];
            let step = (goal - scene[ana].position.truncate()).clamp_length_max(3.3);
            scene[ana].step(step);
            scene.advance(1.0 / 60.0);
            let frame = scene.plan(Viewport::new(171, 120));
            least = least.min(frame.views()[0].ground(frame.play_area().min).unwrap());
            most = most.max(frame.views()[0].ground(frame.play_area().max).unwrap());
        }
        // Smooth scrolling rounds to an output pixel.
        let slack = if settings.contains("smooth") { 0.2 } else { 1e-6 };
        for spare in [least - dvec2(-20.5, 10.0), dvec2(129.5, 141.0) - most] {
            assert!(spare.min_element() > -slack && spare.max_element() < 1.6, "{spare} with {settings}");
        }
    }
}

#[test]
fn bounds_smaller_than_the_view_are_centred() {
    let (mut scene, ana) = stroll("camera.bounds = [100, 0, 20, 500]");
    start_at(&mut scene, ana, DVec3::new(104.0, 200.0, 0.0));
    assert_eq!(camera(&scene), dvec2(110.0, 200.0));
}

/// Walks `ana` straight on, and checks that she only gains on the camera and scenery only falls behind.
fn assert_steady(mut scene: Scene, start: DVec3, velocity: DVec2, on_path: bool, output: Viewport, case: &str) {
    let ana = scene.find::<Sprite>("ana").unwrap();
    let path = Path::new([start, start + 99.0 * velocity.extend(0.0)], velocity.length(), Repeat::Once);
    scene[ana].path = on_path.then(|| path.into());
    start_at(&mut scene, ana, start);
    let senses = [("ana", 1.0), ("hill", -1.0), ("bush", -1.0), ("rock", -1.0)];
    let mut before = None;
    for index in 0..90 {
        let frame = scene.plan(output);
        let shown = senses.map(|(name, _)| frame.locate(&scene, scene.find(name).unwrap()).unwrap());
        for (((name, sense), now), then) in senses.iter().zip(shown).zip(before.unwrap_or(shown)) {
            let (moved, heading): (DVec2, _) = (now - then, velocity.map(|v| if v == 0.0 { 0.0 } else { v.signum() }));
            let is_steady = (moved * heading * *sense).min_element() > -1e-6;
            assert!(is_steady, "{name} moved {moved} in frame {index}, from {start} at {velocity} ({on_path})\n{case}");
        }
        before = Some(shown);
        scene[ana].step(velocity / 60.0);
        scene.advance(1.0 / 60.0);
    }
}

fn velocities(rng: &mut fastrand::Rng) -> Vec<DVec2> {
    let random = [4.0, 17.0, 43.0, 61.0, 190.0].map(|speed| DVec2::from_angle(within(rng, 3.2)) * speed);
    [&random[..], &[dvec2(30.0, 0.0), dvec2(-60.0, 60.0), dvec2(0.0, -15.0)]].concat()
}

#[test]
fn on_a_steady_walk_nothing_steps_backwards() {
    let mut rng = fastrand::Rng::with_seed(2);
    for lag in ["", "camera.damping = 0.07", "camera.damping = [0.4, 0.2]\ncamera.dead_zone = [7, 4]"] {
        for (look, height, scale) in [
            ("", 0.0, 1.0),
            ("camera.pitch = 35\ncamera.offset = [0.3, -0.5]", 0.0, 2.5),
            ("camera.height_axis = [-0.7, -0.7]", 5.0, 1.0),
            ("camera.scroll = 'smooth'", 0.0, 4.0),
            ("camera.scroll = 'smooth'\ncamera.pitch = 50\ncamera.zoom = 1.3", 2.5, 2.75),
        ] {
            let case = format!("{lag}\n{look}");
            let scene = stroll(&case).0;
            for (index, velocity) in velocities(&mut rng).into_iter().enumerate() {
                // Whole starts and speeds land exactly on ties.
                let start = if index < 5 { dvec2(within(&mut rng, 9.0), within(&mut rng, 9.0)) } else { DVec2::ZERO };
                let output = Viewport::new((64.0 * scale) as u32, (48.0 * scale) as u32);
                assert_steady(scene.clone(), start.extend(height), velocity, rng.bool(), output, &case);
            }
        }
    }
}

#[test]
fn on_a_steady_walk_in_a_split_view_nothing_steps_backwards() {
    let mut rng = fastrand::Rng::with_seed(3);
    for case in ["", "camera.damping = 0.15", "camera.scroll = 'smooth'", "split.mode = 'fixed'\ncamera.damping = 0.1"]
    {
        for velocity in velocities(&mut rng) {
            let (mut scene, _) = stroll(case);
            // Walking straight away from a friend keeps the divider still.
            let start = dvec2(within(&mut rng, 9.0), within(&mut rng, 9.0));
            let friend = scene.add(Sprite::default().at(start - 77.7 * velocity.normalize()));
            scene.camera.follow.push(friend);
            assert_steady(scene, start.extend(0.0), velocity, rng.bool(), Viewport::new(192, 144), case);
        }
    }
}

#[test]
fn in_perspective_a_target_half_a_pixel_off_the_grid_holds_still() {
    for speed in [-43.0, 17.0] {
        let (mut scene, ana) =
            stroll("camera.projection = 'perspective'\ncamera.pitch = 40\ncamera.dead_zone = [7, 7]");
        scene[ana].position.x = 0.1;
        let mut shown = Vec::new();
        for _ in 0..600 {
            scene[ana].step(dvec2(speed / 60.0, 0.0));
            scene.advance(1.0 / 60.0);
            shown.push(scene.plan(Viewport::new(64, 48)).locate(&scene, ana).unwrap());
        }
        assert_eq!((shown[30].x - 32.0 - 3.5_f64.copysign(speed)).abs(), 0.5);
        assert_eq!(shown[30..].iter().find(|point| **point != shown[30]), None, "at {speed}");
    }
}

#[test]
fn smooth_scrolling_moves_each_layer_by_output_pixels_and_holds_the_target_and_the_hud() {
    let text = "canvas.size = [24, 8]
        camera = { follow = 'ana', scroll = 'smooth' }
        layer = [{ name = 'far', parallax = [0.5, 1] }, { name = 'hud', kind = 'screen' }]
        sprite = [
            { image = 'art.png', layer = 'far', size = [99, 2], position = [-20, 0] },
            { image = 'art.png', size = [99, 2], position = [-20, 2] },
            { image = 'art.png', name = 'ana', position = [12, 4] },
            { image = 'art.png', layer = 'hud', position = [2, 6] },
            { image = 'art.png', layer = 'hud', position = [0, 2], attach = 'ana', name = 'bar' },
            { image = 'art.png', layer = 'hud', position = [6, 0], attach = 'bar' },
        ]";
    let mut scene = typed(text, &noise(5, 2));
    let (ana, first) = (scene.find::<Sprite>("ana").unwrap(), draw(&scene, 96, 32));
    for quarters in 1..10 {
        scene[ana].position.x += 0.25;
        scene.advance(1.0 / 60.0);
        assert_pixels(&draw(&scene, 96, 32), 0, &format!("{quarters} quarters on"), |x, y| {
            pixel_at(&first, x + [(quarters + 1) / 2, quarters, 0, 0][y as usize / 8], y)
        });
    }
}

#[test]
fn a_huge_time_step_ends_with_the_camera_on_its_target() {
    for step in [1e3, 1e9, 1e300] {
        let (mut scene, ana) = stroll("camera.damping = 0.5");
        scene[ana].path = Some(Path::new([DVec3::ZERO, DVec3::new(500.0, 80.0, 0.0)], 30.0, Repeat::Once).into());
        [step, f64::NAN, f64::INFINITY, -1.0, 0.01].into_iter().for_each(|step| scene.advance(step));
        assert!(camera(&scene).abs_diff_eq(dvec2(500.0, 80.0), 1e-3), "{} after {step}", camera(&scene));
        assert_eq!(pixel_at(&draw(&scene, 64, 48), 32, 23), Some([255, 0, 0, 255]));
    }
}

#[test]
fn the_camera_outlives_a_target_that_is_lost() {
    let (mut scene, ana) = stroll("camera.damping = 0.1");
    start_at(&mut scene, ana, DVec3::new(50.0, 60.0, 0.0));
    scene[ana].position.x = f64::NAN;
    scene.advance(0.1);
    assert_eq!(camera(&scene), dvec2(50.0, 60.0));
    scene[ana].position.x = 70.0;
    scene.advance(0.01);
    scene.advance(5.0);
    assert!(camera(&scene).abs_diff_eq(dvec2(70.0, 60.0), 1e-6));
    assert!(!scene.is_animated());
    scene.remove(ana);
    assert_eq!(camera(&scene), dvec2(32.0, 24.0));
}
