//! The camera's `rooms`, gliding `bounds` and `shake`.

use pixloom::glam::{DVec2, dvec2};
use pixloom::projection::Rect;
use pixloom::{Id, Scene, Sprite, Viewport};

use crate::support::{assert_pixels, draw, noise, pixel_at, typed};

fn scene(camera: &str, hero: &str) -> (Scene, Id<Sprite>) {
    let text = format!("canvas.size = [100, 60]\n[camera]\n{camera}\n[[sprite]]\nname = 'hero'\n{hero}");
    let scene = typed(&text, &noise(32, 32));
    let hero = scene.find("hero").unwrap();
    (scene, hero)
}

fn cameras(scene: &Scene) -> Vec<DVec2> {
    scene.plan(Viewport::new(100, 60)).views().iter().map(|view| view.camera()).collect()
}

/// The camera's x in each of some frames.
fn play(scene: &mut Scene, frames: usize) -> Vec<f64> {
    let next = |_| {
        scene.advance(1.0 / 60.0);
        cameras(scene)[0].x
    };
    (0..frames).map(next).collect()
}

#[track_caller]
fn assert_glides(xs: &[f64], from: f64, to: f64) {
    let steps: Vec<_> = xs.windows(2).map(|pair| (pair[1] - pair[0]) / (to - from)).collect();
    assert!((xs[0] - from).abs() < 1.0 && xs[xs.len() - 1] == to, "{xs:?}");
    assert!(steps.iter().all(|step| (0.0..0.06).contains(step)), "{xs:?}");
}

const ROOMS: &str = "follow = 'hero'\nrooms = [[0, 0, 200, 60], [200, 0, 300, 100], [450, 0, 100, 60]]\n";

#[test]
fn the_room_that_holds_the_target_is_the_bounds() {
    let (mut scene, hero) = scene(ROOMS, "position = [-40, 30]");
    for (place, expected) in [
        (dvec2(-40.0, 30.0), dvec2(50.0, 30.0)),
        (dvec2(199.9, 5.0), dvec2(150.0, 30.0)),
        (dvec2(200.0, 95.0), dvec2(250.0, 70.0)),
        // It keeps its room where two overlap, and above all of them.
        (dvec2(490.0, 30.0), dvec2(450.0, 30.0)),
        (dvec2(190.0, -20.0), dvec2(250.0, 30.0)),
        (dvec2(510.0, 30.0), dvec2(500.0, 30.0)),
    ] {
        scene[hero].position = place.extend(0.0);
        scene.advance(1.0 / 60.0);
        assert_eq!(cameras(&scene), [expected], "at {place}");
    }
    scene.camera.bounds = Some(Rect::new(dvec2(0.0, 0.0), dvec2(900.0, 60.0)));
    scene[hero].position.x = 700.0;
    assert_eq!(cameras(&scene), [dvec2(700.0, 30.0)]);
}

#[test]
fn each_player_has_a_room() {
    let camera = ROOMS.replace("'hero'", "['hero', 'bo']");
    let (scene, _) = scene(&camera, "position = [5, 30]\n[[sprite]]\nname = 'bo'\nposition = [540, 30]");
    assert_eq!(cameras(&scene), [dvec2(50.0, 30.0), dvec2(500.0, 30.0)]);
}

#[test]
fn a_change_of_room_or_of_bounds_glides_even_while_paused_and_a_cut_does_not() {
    for paused in [false, true] {
        let (mut scene, hero) = scene(&format!("{ROOMS}transition = 0.5\ndamping = 0.1"), "position = [199, 30]");
        assert_eq!(play(&mut scene, 1), [150.0]);
        (scene[hero].position.x, scene.paused) = (201.0, paused);
        assert_eq!(cameras(&scene)[0].x, 150.0);
        let mut xs = play(&mut scene, 15);
        assert!(scene.is_animated());
        xs.extend(play(&mut scene, 18));
        assert_glides(&xs, 150.0, 250.0);

        (scene.camera.follow, scene.camera.rooms) = Default::default();
        scene.camera.bounds = Some(Rect::new(dvec2(400.0, 0.0), dvec2(500.0, 60.0)));
        scene.cut_camera();
        assert_eq!(play(&mut scene, 1), [450.0]);
        scene.camera.bounds = None;
        assert_glides(&play(&mut scene, 33), 450.0, 50.0);
        assert!(!scene.is_animated());
    }
}

#[test]
fn a_glide_that_is_interrupted_does_not_jump() {
    let (mut scene, hero) = scene(&format!("{ROOMS}transition = 0.5"), "position = [199, 30]");
    let mut xs = play(&mut scene, 1);
    for (x, frames) in [(201.0, 14), (199.0, 5), (201.0, 40)] {
        scene[hero].position.x = x;
        xs.extend(play(&mut scene, frames));
    }
    assert!(xs.windows(3).all(|x| (x[0] - 2.0 * x[1] + x[2]).abs() < 1.5) && xs[59] == 250.0, "{xs:?}");
}

#[test]
fn a_glide_is_drawn_at_any_time_with_no_earlier_frame() {
    let track = |key, values| format!("[[track]]\nkey = '{key}'\ntimes = [0, 2]\nvalues = {values}\n");
    for (camera, hero) in [
        (ROOMS, "path = { points = [[180, 30], [220, 30]], speed = 10, repeat = 'once' }".to_owned()),
        (ROOMS, track("sprite.hero.position", "[[180, 30], [200, 30]]")),
        ("", track("camera.bounds", "[[100, 0, 100, 60], [200, 0, 100, 60]]") + "ease = 'step'"),
    ] {
        let (mut played, _) = scene(&format!("{camera}transition = 1"), &hero);
        let mut jumped = played.clone();
        jumped.set_time(2.5);
        let (x, expected) = (cameras(&jumped)[0].x, play(&mut played, 150)[149]);
        assert!((x - expected).abs() < 1e-6 && (x - 200.0).abs() < 1.0, "{hero}: {x} and {expected}");
    }
}

#[test]
fn a_shake_shifts_the_world_by_whole_pixels_within_its_distance() {
    for camera in ["", "pitch = 30\nposition = [3, 7]", "yaw = 33\nbounds = [0, 0, 90, 50]", "zoom = 2"] {
        let floor = "image = 'a.png'\nsize = [600, 600]\nposition = [-300, -300]";
        let still = draw(&scene(camera, floor).0, 100, 60);
        let (mut scene, _) = scene(&format!("{camera}\nshake = 4"), floor);
        assert!(scene.is_animated());
        let shown =
            |scene: &Scene| scene.plan(Viewport::new(100, 60)).locate(scene, scene.find("hero").unwrap()).unwrap();
        let rest = shown(&self::scene(camera, floor).0);
        let mut shifts = Vec::new();
        for frame in (0..40).rev() {
            scene.set_time(f64::from(frame) / 30.0);
            shifts.push((shown(&scene) - rest).as_ivec2());
        }
        assert!(shifts.iter().all(|shift| shift.length_squared() <= 16), "{camera}: {shifts:?}");
        assert!(shifts.iter().any(|it| it.x > 1) && shifts.iter().any(|it| it.y < -1), "{camera}: {shifts:?}");
        let shift = shifts[39];
        assert_pixels(&draw(&scene, 100, 60), 0, camera, |x, y| pixel_at(&still, x - shift.x, y - shift.y));
    }
}

#[test]
fn a_layer_gives_its_maps_levels_as_rooms() {
    let world = r#"{"maps": [{"fileName": "map.tmx", "x": 0, "y": 0}, {"fileName": "map.tmx", "x": 8, "y": 4}]}"#;
    let rooms = |map: &str| {
        let text = format!("camera.rooms = 'all'\n[[layer]]\nname = 'all'\noffset = [100, 0]\n{map}");
        let mut loader = super::Folder::new().with("art/all.world", world).with("s.toml", text).loader();
        loader.scene("s.toml").map(|scene| scene.camera.rooms)
    };
    let room = |x, y| Rect::new(dvec2(x, y), dvec2(x + 8.0, y + 4.0));
    assert_eq!(rooms("map = 'art/all.world'").unwrap(), [room(100.0, 0.0), room(108.0, 4.0)]);
    assert_eq!(rooms("map = 'art/map.tmx'").unwrap(), [room(100.0, 0.0)]);
    assert!(rooms("").unwrap_err().to_string().contains("needs a layer with a `map`"));
}
