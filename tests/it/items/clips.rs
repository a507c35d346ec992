//! Which frame a sprite shows.

use pixloom::glam::{DVec2, UVec2, dvec3};
use pixloom::image::RgbaImage;
use pixloom::*;

/// A sprite whose clips have ten frames a second. `walk` is 0 to 3, `hit` 4 to 6 and `stand` 7 and 8.
/// Each of `up`, `down`, `left` and `right` is one frame, from 9 to 12. All of them loop.
fn hero() -> (Scene, Id<Sprite>) {
    let mut image = Image::sheet(RgbaImage::new(13, 1), UVec2::ONE).unwrap();
    let clips = [("walk", 0..4), ("hit", 4..7), ("stand", 7..9)].into_iter();
    for (name, frames) in clips.chain(["up", "down", "left", "right"].into_iter().zip((9..).map(|n| n..n + 1))) {
        image.clips.insert(name.into(), Clip::new(frames, 10.0, Repeat::Loop));
    }
    let mut scene = Scene::new();
    let mut sprite = Sprite::new(scene.add(image));
    sprite.walk = Some(Box::new(Walk::new("walk", "walk", "walk", "walk")));
    let hero = scene.add(sprite);
    (scene, hero)
}

/// The frames shown in the next tenths of a second, with a call before each.
fn frames<const N: usize>(
    scene: &mut Scene,
    hero: Id<Sprite>,
    call: impl Fn(&mut Scene) -> Result<(), PlayError>,
) -> [u32; N] {
    std::array::from_fn(|_| {
        call(scene).unwrap();
        let frame = scene.frame(hero).unwrap();
        scene.advance(0.1);
        frame
    })
}

#[test]
fn a_clip_played_once_interrupts_the_walk_and_hands_back() {
    let (mut scene, hero) = hero();
    scene[hero].step(DVec2::X);
    scene.play_once(hero, "hit").unwrap();
    let misspelt = scene.play_once(hero, "wlak").unwrap_err();
    assert_eq!(misspelt.to_string(), "the sprite has no clip named `wlak`: did you mean `walk`?");
    assert_eq!(frames(&mut scene, hero, |_| Ok(())), [4, 5, 6, 3, 0]);
    assert!(scene.clip_ended(hero));
    assert_eq!(frames(&mut scene, hero, |scene| scene.play_once(hero, "hit")), [4, 5, 6, 4, 5]);
}

#[test]
fn play_waits_for_a_clip_played_once_and_does_not_restart_after_it() {
    let (mut scene, hero) = hero();
    scene.play(hero, "stand").unwrap();
    scene.play_once(hero, "hit").unwrap();
    assert_eq!(frames(&mut scene, hero, |scene| scene.play(hero, "stand")), [4, 5, 6, 8, 7]);
    assert_eq!(scene[hero].clip.as_deref(), Some(&Playback::new("stand", 0.0)));
}

#[test]
fn a_held_clip_stays_on_its_last_frame_until_another_plays() {
    let (mut scene, hero) = hero();
    scene[hero].step(DVec2::X);
    assert_eq!(frames(&mut scene, hero, |scene| scene.play_and_hold(hero, "hit")), [4, 5, 6, 6, 6, 6]);
    assert!(scene.clip_ended(hero) && !scene.is_animated());
    scene[hero].step(DVec2::ZERO);
    assert_eq!(frames(&mut scene, hero, |scene| scene.play(hero, "hit")), [4, 5, 6, 4]);
}

#[test]
fn a_change_of_speed_never_changes_the_frame() {
    let mut rng = fastrand::Rng::with_seed(1);
    for walks in [false, true] {
        let (mut scene, hero) = hero();
        scene[hero].step(DVec2::X * f64::from(walks));
        scene.play(hero, "walk").unwrap();
        let mut played = 0.0;
        for _ in 0..200 {
            let (speed, seconds) = (f32::from(rng.u8(..8)) / 2.0, rng.f64() / 10.0);
            scene.set_clip_speed(hero, speed);
            assert_eq!(scene.frame(hero), Some((played * 10.0) as u32 % 4));
            assert_eq!((scene[hero].clip_speed, scene.is_animated()), (speed, speed > 0.0));
            scene.advance(seconds);
            played += seconds * f64::from(speed);
        }
    }
}

#[test]
fn a_sprite_at_rest_faces_the_way_it_last_walked() {
    let (mut scene, hero) = hero();
    scene[hero].walk.as_mut().unwrap().idle = DirectionClips::four("up", "down", "left", "right");
    scene[hero].frame = 8;
    assert_eq!(scene.frame(hero), Some(8));
    for (step, frame) in [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X].into_iter().zip(9..) {
        scene[hero].step(step);
        assert_eq!(scene.frame(hero), Some(0));
        scene[hero].step(DVec2::ZERO);
        assert_eq!(scene.frame(hero), Some(frame));
    }
    let points = [dvec3(0.0, 0.0, 0.0), dvec3(5.0, 0.0, 0.0), dvec3(5.0, -5.0, 0.0)];
    scene[hero].path = Some(Box::new(Path::new(points, 10.0, Repeat::Once)));
    scene.set_time(2.0);
    assert_eq!(scene.frame(hero), Some(9));
}

#[test]
fn a_pause_stops_the_world_and_not_the_screen_layers() {
    let (mut scene, hero) = hero();
    let menu = scene.add(Layer::new(LayerKind::Screen));
    let cursor = scene.add(scene[hero].clone().on(menu));
    scene.play(hero, "walk").unwrap();
    scene.advance(0.1);
    scene.paused = true;
    scene.advance(5.0);
    assert!(!scene.is_animated());
    scene.play(cursor, "hit").unwrap();
    scene.advance(0.2);
    assert_eq!([hero, cursor].map(|id| scene.frame(id).unwrap()), [1, 6]);
    assert!(scene.is_animated() && scene.time() == 0.1 && (scene.screen_time() - 5.3).abs() < 1e-9);
    scene.paused = false;
    scene.advance(0.1);
    assert_eq!([hero, cursor].map(|id| scene.frame(id).unwrap()), [2, 4]);
}
