//! Nothing trembles, and a camera cuts, glides and moves from room to room.

use pixloom::glam::{DVec2, DVec3, dvec2};
use pixloom::{Camera, Id, Path, PlanOptions, Repeat, Scene, Sprite, Viewport};

use crate::support::{draw, noise, typed, within};

const NAMES: [&str; 7] = ["ana", "bo", "dog", "sword", "rock", "hill", "cloud"];

fn party(settings: &str) -> Scene {
    let text = "canvas.size = [160, 120]
        layer = [
            { name = 'far', parallax = 0.37 },
            { name = 'sky', parallax = 0.8, velocity = [9, 5] },
            { name = 'raft', velocity = [13, 7] },
            { name = 'default', kind = 'upright' },
        ]
        sprite = [
            { name = 'hill', layer = 'far', size = [2, 2], position = [3.3, 4.6] },
            { name = 'cloud', layer = 'sky', size = [2, 2], position = [13.3, 9.6] },
            { name = 'rock', size = [2, 2], position = [23.3, 14.6] },
            { name = 'ana', size = [2, 2], color = '#f00' },
            { name = 'bo', size = [2, 2], color = '#0f0' },
            { name = 'dog', size = [2, 2], color = '#00f' },
            { name = 'sword', parent = 'bo', size = [2, 2], color = '#ff0', position = [5.4, -6.3] },
        ]";
    typed(&format!("{text}\n{settings}"), &noise(1, 1))
}

fn id(scene: &Scene, name: &str) -> Id<Sprite> {
    scene.find(name).unwrap()
}

fn camera(scene: &Scene) -> DVec2 {
    scene.plan(Viewport::new(160, 120)).views()[0].camera()
}

/// How often a coordinate changes direction.
fn turns(track: &[DVec2], axis: usize) -> usize {
    let steps = track.windows(2).map(|pair| pair[1][axis] - pair[0][axis]).filter(|step| step.abs() > 1e-6);
    steps.map(f64::signum).collect::<Vec<_>>().windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn nothing_steps_to_and_fro_on_a_steady_walk() {
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..150 {
        let follow = ["'ana'", "['ana', 'bo']"][rng.usize(..2)];
        let (scroll, damping) = (["snapped", "smooth"][rng.usize(..2)], [0.0, 0.05, 0.2][rng.usize(..3)]);
        let (pitch, scale) = ([90, 40][rng.usize(..2)], [1.0, 3.0, 2.6][rng.usize(..3)]);
        let yaw = [0, 0, 90, -28][rng.usize(..4)];
        let settings = format!(
            "camera = {{ follow = {follow}, scroll = '{scroll}', damping = {damping}, pitch = {pitch}, yaw = {yaw} }}"
        );
        let mut scene = party(&settings);
        if rng.u8(..4) == 0 {
            let raft = scene.find("raft");
            ["ana", "bo"].map(|name| id(&scene, name)).into_iter().for_each(|id| scene[id].layer = raft);
        }
        let velocity = DVec2::from_angle(within(&mut rng, 3.2)) * (10.0 + 80.0 * rng.f64());
        let pace = [1.0, 0.8, 1.3, 0.2, 0.03, -0.6][rng.usize(..6)];
        let (on_path, rate) = (rng.bool(), [30.0, 60.0, 144.0][rng.usize(..3)]);
        let walkers =
            [("ana", 1.0), ("bo", 1.0), ("dog", pace)].map(|(name, pace)| (id(&scene, name), velocity * pace));
        for (walker, velocity) in walkers {
            // Whole starts put two targets exactly half a pixel from their camera.
            let start = dvec2(within(&mut rng, 9.0), within(&mut rng, 9.0));
            let start = if rng.bool() { start.round() } else { start }.extend(0.0);
            let path = Path::new([start, start + 99.0 * velocity.extend(0.0)], velocity.length(), Repeat::Once);
            (scene[walker].position, scene[walker].path) = (start, on_path.then(|| path.into()));
        }
        scene.advance(0.0);

        let mut tracks = NAMES.map(|_| Vec::new());
        for frame in 0..100 {
            walkers.iter().for_each(|(walker, velocity)| scene[*walker].step(velocity / rate));
            scene.advance(1.0 / rate);
            let planned = scene.plan(Viewport::new((160.0 * scale) as u32, (120.0 * scale) as u32));
            for (track, name) in tracks.iter_mut().zip(NAMES).filter(|_| frame >= 2) {
                track.push(planned.locate(&scene, id(&scene, name)).unwrap());
            }
        }
        for (track, name) in tracks.iter().zip(NAMES) {
            // A damped camera may start slower than the dog or the cloud, and then overtake it.
            let allowed = usize::from(damping > 0.0 && matches!(name, "dog" | "cloud"));
            let found = turns(track, 0).max(turns(track, 1));
            assert!(
                found <= allowed,
                "{name} turns {found} times: {settings}, x{scale}, {velocity}, {pace}, {on_path}, {rate} Hz"
            );
        }
        let held: Vec<DVec2> = tracks[3].iter().zip(&tracks[1]).map(|(sword, bo)| sword - bo).collect();
        assert!(held.iter().all(|offset| offset.abs_diff_eq(held[0], 1e-6)), "{settings}");
    }
}

#[test]
fn moving_sprites_are_drawn_where_they_are_located() {
    for scroll in ["snapped", "smooth"] {
        let mut scene = party(&format!("camera = {{ follow = 'ana', scroll = '{scroll}', damping = 0.1 }}"));
        let walkers = [("ana", 37.0, 0.0), ("bo", 29.0, 20.0), ("dog", 41.0, -20.0)]
            .map(|(name, speed, y)| (id(&scene, name), speed, y));
        walkers.iter().for_each(|(walker, _, y)| scene[*walker].position = DVec3::new(-20.3, *y, 0.0));
        for _ in 0..12 {
            walkers.iter().for_each(|(walker, speed, _)| scene[*walker].step(dvec2(1.0, 0.3) * speed / 60.0));
            scene.advance(1.0 / 60.0);
            let (frame, picture) = (scene.plan(Viewport::new(480, 360)), draw(&scene, 480, 360));
            for (name, color) in
                [("ana", [255, 0, 0]), ("bo", [0, 255, 0]), ("dog", [0, 0, 255]), ("sword", [255, 255, 0])]
            {
                let pixels: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0[..3] == color).collect();
                let corner = frame.locate(&scene, id(&scene, name)).unwrap() - dvec2(3.0, 6.0);
                assert_eq!(
                    (pixels.len(), dvec2(pixels[0].0.into(), pixels[0].1.into())),
                    (36, corner),
                    "{name}, {scroll}"
                );
                assert_eq!(frame.pick(corner + 0.5).sprite, Some(id(&scene, name)));
            }
        }
    }
}

#[test]
fn a_camera_that_a_game_moves_never_steps_back_at_a_fractional_scale() {
    let mut scene = party("camera.scroll = 'smooth'");
    let track = |step: u32| {
        scene.camera.position = Some(dvec2(0.07, 0.031) * f64::from(step));
        scene.advance(1.0 / 60.0);
        scene.plan(Viewport::new(427, 320)).locate(&scene, id(&scene, "rock")).unwrap()
    };
    let track: Vec<DVec2> = (0..300).map(track).collect();
    assert!(track[0].distance(track[299]) > 50.0 && turns(&track, 0) + turns(&track, 1) == 0);
}

#[test]
fn a_target_on_a_parallax_layer_is_at_the_focus() {
    for settings in
        ["", "camera.pitch = 30", "camera.scroll = 'smooth'", "camera.projection = 'perspective'\ncamera.pitch = 50"]
    {
        let mut scene = party(&format!("camera.follow = 'hill'\n{settings}"));
        let hill = id(&scene, "hill");
        scene[hill].position = DVec3::new(1234.3, -567.8, 0.0);
        scene.advance(0.1);
        assert_eq!(scene.plan(Viewport::new(320, 240)).locate(&scene, hill), Some(dvec2(160.0, 120.0)), "{settings}");
    }
}

#[test]
fn another_camera_has_its_own_damping() {
    let mut scene = party("camera = { follow = 'ana', damping = 1 }");
    let (ana, mut options) = (id(&scene, "ana"), PlanOptions::default());
    let mut other = scene.camera.clone();
    other.damping = DVec2::splat(0.25);
    options.camera = Some(other);
    let other = |scene: &Scene| scene.plan_with(Viewport::new(160, 120), &options).views()[0].camera();
    scene.advance(0.0);
    other(&scene);
    scene[ana].position.x = 16.0;
    scene.advance(0.0);
    (0..60).for_each(|_| scene.advance(1.0 / 60.0));
    assert!((camera(&scene).x - 8.0).abs() < 0.05 && (other(&scene).x - 15.0).abs() < 0.05, "{}", other(&scene));

    // On a path it needs no earlier frame.
    scene = party("");
    let ana = id(&scene, "ana");
    scene[ana].path = Some(Path::new([DVec3::ZERO, DVec3::X * 999.0], 30.0, Repeat::Once).into());
    scene.set_time(20.0);
    let mut camera = Camera::default();
    (camera.follow, camera.damping) = (vec![ana], DVec2::splat(0.25));
    let options = PlanOptions { camera: Some(camera), ..PlanOptions::default() };
    let found = scene.plan_with(Viewport::new(160, 120), &options).views()[0].camera().x;
    assert!((found - (600.0 - 30.0 * 0.25 / 2_f64.ln())).abs() < 1e-6, "{found}");
}

#[test]
fn a_cut_puts_the_camera_on_its_target_before_or_after_a_teleport() {
    for cuts_first in [false, true] {
        let mut scene = party("camera = { follow = 'ana', damping = 0.5, transition = 1 }");
        scene.advance(0.1);
        let bo = id(&scene, "bo");
        if cuts_first {
            scene.cut_camera();
        }
        (scene[bo].position, scene.camera.follow) = (DVec3::new(900.0, -40.0, 0.0), vec![bo]);
        if !cuts_first {
            scene.cut_camera();
        }
        scene.advance(1.0 / 60.0);
        assert_eq!(camera(&scene), dvec2(900.0, -40.0));
    }
}

#[test]
fn a_change_of_targets_glides_and_ends_on_the_new_layout() {
    let lists: [&[&str]; 7] = [&["ana"], &["ana", "bo"], &["bo"], &["dog"], &[], &["bo", "dog"], &["ana", "bo", "dog"]];
    let mut scene = party("camera = { position = [-50, 0], transition = 0.5 }");
    for (name, place) in [("bo", dvec2(300.0, 40.0)), ("dog", dvec2(100.0, -200.0))] {
        let sprite = id(&scene, name);
        scene[sprite].position = place.extend(0.0);
    }
    let cameras = |scene: &Scene| -> Vec<DVec2> {
        scene.plan(Viewport::new(160, 120)).views().iter().map(|view| view.camera()).collect()
    };
    scene.advance(0.0);
    for names in lists {
        let mut before = cameras(&scene);
        scene.camera.follow = names.iter().map(|name| id(&scene, name)).collect();
        assert_eq!(cameras(&scene), before, "before the next advance");
        for frame in 0..260 {
            scene.advance(1.0 / 500.0);
            let now = cameras(&scene);
            let moved = |from: &[DVec2], to: &[DVec2]| {
                from.iter().map(|a| to.iter().map(|b| a.distance(*b)).fold(f64::MAX, f64::min)).fold(0.0, f64::max)
            };
            assert!(
                moved(&now, &before).max(moved(&before, &now)) < 4.0,
                "{names:?} in frame {frame}: {before:?} to {now:?}"
            );
            before = now;
        }
        let mut settled = scene.clone();
        settled.cut_camera();
        assert_eq!(cameras(&scene), cameras(&settled), "{names:?}");
    }
}

#[test]
fn a_room_camera_holds_until_its_target_leaves_and_then_slides() {
    let mut scene = party("camera = { follow = ['ana', 'bo'], room = [160, 120], damping = 0.1 }");
    let [ana, bo] = ["ana", "bo"].map(|name| id(&scene, name));
    (scene[ana].position, scene[bo].position) = (DVec3::new(0.2, 119.0, 0.0), DVec3::new(159.5, 3.0, 0.0));
    scene.advance(1.0);
    assert_eq!((scene.plan(Viewport::new(160, 120)).views().len(), camera(&scene)), (1, dvec2(80.0, 60.0)));
    scene.camera.follow = vec![bo];
    scene[bo].position.x = 161.0;
    scene.advance(0.0);
    scene.advance(0.1);
    assert!(camera(&scene).abs_diff_eq(dvec2(160.0, 60.0), 1.5), "{}", camera(&scene));
    scene.advance(5.0);
    assert!(camera(&scene).abs_diff_eq(dvec2(240.0, 60.0), 1e-6));
}

#[test]
fn whatever_a_track_moves_along_with_the_camera_holds_still() {
    let walker = "{ name = 'ana', path = { points = [[0.4, 0.4], [250.4, 110.4]], speed = 13.6565 } }";
    let (square, ship) = ("size = [2, 2], color = '#00f'", "[[0, 0], [25, 11]]");
    for (key, sprite, rest) in [
        ("layer.ship.offset", format!("{{ {square}, layer = 'ship', position = [5, 3] }}"), ""),
        ("layer.ship.offset", String::new(), "block = [{ layer = 'ship', size = [2, 2, 2], color = '#00f' }]"),
        ("text.0.position", String::new(), "text = [{ text = 'I', color = '#00f' }]"),
        ("shape.0.position", String::new(), "shape = [{ kind = 'rect', size = [2, 2], fill = '#00f' }]"),
    ] {
        for scroll in ["snapped", "smooth"].into_iter().take(if rest.starts_with("block") { 1 } else { 2 }) {
            let text = format!(
                "canvas.size = [32, 24]\ncamera = {{ follow = 'ana', scroll = '{scroll}' }}
                layer = [{{ name = 'ship', kind = 'upright' }}]\nsprite = [{walker}, {sprite}]\n{rest}
                track = [{{ key = '{key}', times = [0, 2], values = {ship} }}]"
            );
            let mut scene = typed(&text, &noise(1, 1));
            scene.advance(0.2);
            let corner = |_| {
                scene.advance(1.0 / 30.0);
                let picture = draw(&scene, 64, 48);
                let (x, y, _) = picture.enumerate_pixels().find(|(.., pixel)| pixel[2] == 255).unwrap();
                dvec2(x.into(), y.into())
            };
            let corners = Vec::from_iter((0..12).map(corner));
            assert_eq!([0, 1].map(|axis| turns(&corners, axis)), [0, 0], "{key} {rest} {scroll}: {corners:?}");
        }
    }
}

#[test]
fn a_sprite_holds_still_under_a_camera_whose_offset_a_track_moves() {
    let mut scene = party("track = [{ key = 'camera.offset', times = [0, 2], values = [[0, 0], [25, 11]] }]");
    let ana = id(&scene, "ana");
    scene[ana].path =
        Some(Path::new([dvec2(0.4, 0.4), dvec2(250.4, 110.4)].map(|it| it.extend(0.0)), 13.6565, Repeat::Once).into());
    let shown = |_| {
        scene.advance(1.0 / 60.0);
        scene.plan(Viewport::new(160, 120)).locate(&scene, ana).unwrap()
    };
    let track = Vec::from_iter((0..60).map(shown));
    assert_eq!([0, 1].map(|axis| turns(&track, axis)), [0, 0]);
}
