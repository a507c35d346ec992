//! Which way a sprite faces and walks, as a camera that has turned sees it.

use pixloom::glam::{DVec2, DVec3, dvec2};
use pixloom::image::RgbaImage;
use pixloom::*;

use crate::support::{draw_frame, typed};

const CLOCKWISE: [&str; 8] = ["right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"];

/// Clip n of [`CLOCKWISE`] shows frame 2n and then 2n + 1, for a second each. A frame's red level is its number.
fn hero(key: &str, given: &[usize], more: &str) -> (Scene, Id<Sprite>) {
    let clips =
        (0..8).map(|n| format!("clips.{} = {{ frames = [{}, {}], fps = 1 }}\n", CLOCKWISE[n], 2 * n, 2 * n + 1));
    let names = given.iter().map(|n| format!("{key}.{0} = '{0}'\n", CLOCKWISE[*n]));
    let text = format!(
        "canvas.size = [8, 8]\ncamera.follow = 'hero'\nlayer = [{{ name = 'up', kind = 'upright' }}]
        [image.art]\nfile = 'art.png'\nframe_size = [2, 2]\n{}
        [[sprite]]\nname = 'hero'\nimage = 'art'\nlayer = 'up'\nframe = 16\n{}{more}",
        clips.collect::<String>(),
        names.collect::<String>(),
    );
    let scene = typed(&text, &RgbaImage::from_fn(34, 2, |x, _| [x as u8 / 2, 0, 0, 255].into()));
    let hero = scene.find("hero").unwrap();
    (scene, hero)
}

#[test]
fn the_nearest_given_clip_shows_and_a_tie_goes_clockwise() {
    for given in [&[0, 1, 2, 3, 4, 5, 6, 7][..], &[0, 2, 4, 6], &[1, 3, 5, 7], &[0, 4], &[3]] {
        let (mut scene, hero) = hero("idle", given, "direction = 90");
        // Angles are in quarters of a degree, so that the ties are exact.
        for (direction, yaw) in (-1440..1440).step_by(45).flat_map(|it| [0, -180, 90, 2001].map(|yaw| (it, yaw))) {
            scene[hero].face(f64::from(direction) / 4.0);
            scene.camera.yaw = f64::from(yaw) / 4.0;
            let turn = |clip: &&usize| (180 * **clip as i32 - direction + yaw + 719).rem_euclid(1440) - 719;
            let due = given.iter().min_by_key(|clip| (turn(clip).abs(), -turn(clip))).unwrap();
            assert_eq!(scene.frame(hero), Some(2 * *due as u32), "{given:?} {direction} {yaw}");
        }
    }
}

#[test]
fn idle_clips_wait_for_a_walk_unless_a_direction_is_given() {
    for (more, frame) in [("", 16), ("direction = 90", 4), ("direction = -90", 12)] {
        let (scene, hero) = hero("idle", &[2, 6], more);
        assert_eq!(scene.frame(hero), Some(frame), "{more}");
    }
}

#[test]
fn each_camera_draws_its_own_clip_and_none_restarts() {
    for scale in [1, 2] {
        let path = format!("scale = {scale}\npath.points = [[0, 0], [900, 0]]");
        let (mut scene, hero) = hero("walk", &[0, 1, 2, 3, 4, 5, 6, 7], &path);
        scene.set_time(1.5);
        assert_eq!(scene.direction(hero), Some(0.0));
        for (yaw, frame) in [(0.0, 1), (90.0, 13), (-45.0, 3), (200.0, 9)] {
            let options =
                PlanOptions { camera: Some(Camera { yaw, ..scene.camera.clone() }), ..PlanOptions::default() };
            assert_eq!(
                draw_frame(&scene.plan_with(Viewport::new(8, 8), &options)).get_pixel(4, 3).0[0],
                frame,
                "{yaw}"
            );
        }
    }
}

#[test]
fn steering_goes_by_the_screen_at_any_yaw() {
    for yaw in [0.0, 90.0, -45.0, 200.0] {
        for (stick, clip) in [(DVec2::X, 0), (DVec2::NEG_Y, 6), (dvec2(-1.0, 1.0), 3)] {
            let (mut scene, hero) = hero("walk", &[0, 1, 2, 3, 4, 5, 6, 7], "control = 'wasd'\nspeed = 100");
            scene.camera = Camera { yaw, position: Some(DVec2::ZERO), ..Camera::default() };
            scene.steer(hero, stick, 0.5);
            let shown = scene.plan(Viewport::new(8, 8)).locate(&scene, hero).unwrap() - 4.0;
            assert!(shown.distance(stick.normalize() * 50.0) < 1.0, "{yaw} {stick} {shown}");
            assert_eq!(scene.frame(hero), Some(2 * clip));

            let before: DVec3 = scene[hero].position;
            scene.steer(hero, DVec2::NAN, 0.5);
            scene.steer(hero, DVec2::ZERO, 0.5);
            assert_eq!((scene[hero].position, scene.frame(hero)), (before, Some(16)));
        }
    }
}
