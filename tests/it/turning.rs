//! A camera with a yaw and a ground scale.

use pixloom::glam::{DVec2, DVec3, dvec2, dvec3};
use pixloom::image::{RgbaImage, imageops};
use pixloom::{Camera, Scene, Sprite, Viewport};

use crate::eye::{Eye, certain};
use crate::support::{assert_alike, assert_pixels, draw, level, light, noise, pixel_at, typed, within};

const BLACK: [u8; 4] = [0, 0, 0, 255];

fn eyes(seed: u64, count: usize) -> Vec<Eye> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let fixed = [
        Eye::ISOMETRIC,
        Eye { yaw: 90.0, ..Eye::NORTH },
        Eye { yaw: 180.0, height_axis: dvec2(-0.5, -0.5), ..Eye::NORTH },
    ];
    fixed.into_iter().chain((0..count).map(|_| Eye::random(&mut rng))).collect()
}

#[test]
fn each_pixel_of_the_ground_shows_the_texel_under_its_centre() {
    let (art, rows) = (noise(8, 8), "aaaaaa\\n".repeat(5));
    for eye in eyes(1, 5) {
        let tiles =
            format!("image.a.file = 'a.png'\ntilemap = [{{ image = 'a', rows = \"{rows}\", legend = {{ a = 0 }} }}]");
        let scene = typed(&(eye.keys() + &tiles), &art);
        let texel = |pixel: DVec2| {
            let ground = eye.ground(pixel).floor();
            let is_on = ground.min_element() >= 0.0 && ground.x < 48.0 && ground.y < 40.0;
            if is_on { art[(ground.x as u32 % 8, ground.y as u32 % 8)].0 } else { BLACK }
        };
        assert_pixels(&draw(&scene, 96, 72), 0, &format!("{eye:?}"), |x, y| certain(x, y, 0.02, texel));
        let frame = scene.plan(Viewport::new(96, 72));
        assert!(frame.pick(dvec2(70.5, 11.5)).ground.unwrap().abs_diff_eq(eye.ground(dvec2(70.5, 11.5)), 1e-6));
    }
}

#[test]
fn a_quarter_turn_keeps_every_pixel_of_the_ground() {
    let art = noise(20, 20);
    let text = "canvas.size = [20, 20]\nsprite = [{ image = 'a.png' }]\ncamera.yaw =";
    assert_alike(&draw(&typed(&format!("{text} 90"), &art), 20, 20), &imageops::rotate270(&art), 0, "east is up");
    assert_alike(&draw(&typed(&format!("{text} -450"), &art), 20, 20), &imageops::rotate90(&art), 0, "west is up");
}

#[test]
fn cards_keep_every_pixel_and_sort_by_how_near_they_are() {
    let (art, mut rng) = (noise(10, 14), fastrand::Rng::with_seed(2));
    for eye in eyes(2, 5).into_iter().filter(|eye| eye.height_axis == DVec2::NEG_Y) {
        let mut feet: Vec<DVec3> =
            (0..14).map(|_| dvec3(within(&mut rng, 22.0), within(&mut rng, 22.0), 5.0 * rng.f64())).collect();
        let cards: String =
            feet.iter().map(|foot| format!("{{ image = 'a.png', layer = 'up', position = {foot} }},")).collect();
        let scene =
            typed(&format!("{}layer = [{{ name = 'up', kind = 'upright' }}]\nsprite = [{cards}]", eye.keys()), &art);
        feet.sort_by(|a, b| eye.near(*b).total_cmp(&eye.near(*a)));
        assert_pixels(&draw(&scene, 96, 72), 0, &format!("{eye:?}"), |x, y| {
            let texel = |foot: &DVec3| {
                pixel_at(&art, x + 5 - eye.shown(*foot).0.x as i32, y + 14 - eye.shown(*foot).0.y as i32)
            };
            feet.iter().find_map(texel).or(Some(BLACK))
        });
    }
}

#[test]
fn a_pitch_of_30_rounds_every_half_up() {
    let dots: String =
        (-3..3).map(|step| format!("{{ name = 's{step}', position = [0, {}] }},", 2 * step + 1)).collect();
    let scene = typed(&format!("{}sprite = [{dots}]", Eye { pitch: 30.0, ..Eye::NORTH }.keys()), &noise(1, 1));
    let frame = scene.plan(Viewport::new(96, 72));
    let rows: Vec<f64> = scene.iter::<Sprite>().map(|(id, _)| frame.locate(&scene, id).unwrap().y - 36.0).collect();
    assert_eq!(rows, [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0]);
}

#[test]
fn the_isometric_view_is_exactly_two_to_one() {
    let mut scene =
        typed("canvas.size = [96, 72]\ncamera = { projection = 'isometric', position = [0, 0, 3] }", &noise(1, 1));
    assert_eq!(scene.camera.yaw, Camera::isometric().yaw);
    let far = dvec3(3_000_000.0, -2_000_000.0, 0.0);
    scene.camera.position = Some(far.truncate());
    let frame = scene.plan(Viewport::new(96, 72));
    assert_eq!(frame.views()[0].project(far + dvec3(7.0, 2.0, 4.0)), Some(Eye::FOCUS + dvec2(5.0, 4.5 - 1.0)));
}

#[test]
fn a_perspective_turns_about_its_position() {
    let mut rng = fastrand::Rng::with_seed(3);
    let art = RgbaImage::from_fn(16, 8, |x, _| if x < 8 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }.into());
    for height in [0.0, 9.0, -5.0] {
        let mut eye = Eye { perspective: true, pitch: 55.0, ..Eye::random(&mut rng) };
        eye.position.z = height;
        let rows = ("ab".repeat(40) + "\\n").repeat(80);
        let tiles = format!(
            "tilemap = [{{ image = 'a', position = [-320, -320], rows = \"{rows}\", legend = {{ a = 0, b = 1 }} }}]"
        );
        let scene = typed(&format!("{}image.a = {{ file = 'a.png', frame_size = [8, 8] }}\n{tiles}", eye.keys()), &art);
        let stripe = |pixel: DVec2| art[(eye.ground(pixel).x.rem_euclid(16.0) as u32, 0)].0;
        assert_pixels(&draw(&scene, 96, 72), 3, &format!("{eye:?}"), |x, y| {
            certain(x, y, 1.2, stripe).filter(|_| y > 20)
        });
    }
}

#[test]
fn a_lamp_lights_a_card_along_the_cameras_right_and_from_the_cameras_side() {
    for eye in eyes(4, 3).into_iter().filter(|eye| eye.height_axis == DVec2::NEG_Y) {
        let ([right, near], lamp) = (eye.ground_axes(), dvec3(-4.0, -3.0, 6.0));
        let text = format!(
            "{}lighting.ambient = '#000'\nlight = [{{ position = {lamp}, radius = 30 }}]
            layer = [{{ name = 'up', kind = 'upright' }}]\nsprite = [{{ layer = 'up', size = [30, 20] }}]",
            eye.keys()
        );
        // The lamp snaps to the grid.
        let lamp = eye.ground(eye.shown(lamp.with_z(0.0)).0).extend(lamp.z);
        let foot = eye.shown(DVec3::ZERO).0;
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), 96, 72), 2, &format!("{eye:?}"), |x, y| {
            let at = dvec2(x.into(), y.into()) + 0.5 - foot;
            let point = (right * at.x).extend(-at.y);
            let facing = 0.25 + 0.75 * (1.0 + near.normalize().dot((lamp - point).truncate()) / 8.0).clamp(0.0, 1.0);
            let grey = level(light(255) * (1.0 - (point.distance(lamp) / 30.0).min(1.0).powi(2)).powi(2) * facing);
            (at.x.abs() < 15.0 && (-20.0..0.0).contains(&at.y)).then_some([grey, grey, grey, 255])
        });
    }
}

#[test]
fn a_shadow_lies_on_the_ground_as_it_does_with_no_yaw() {
    for eye in eyes(5, 3) {
        let text = "canvas.background = '#fff'\nshadow = { direction = [0.5, 1], color = '#f00' }
            layer = [{ name = 'up', kind = 'upright' }]\nsprite = [{ layer = 'up', size = [16, 20], color = '#00f' }]";
        let picture = draw(&typed(&(eye.keys() + text), &noise(1, 1)), 96, 72);
        let in_shadow = |pixel: DVec2| {
            let ground = eye.ground(pixel);
            (0.0..20.0).contains(&ground.y) && (ground.x - ground.y / 2.0).abs() < 8.0
        };
        assert_pixels(&picture, 0, &format!("{eye:?}"), |x, y| {
            let color = if certain(x, y, 0.02, in_shadow)? { [255, 0, 0, 255] } else { [255; 4] };
            Some(color).filter(|_| pixel_at(&picture, x, y) != Some([0, 0, 255, 255]))
        });
    }
}

#[test]
fn no_card_steps_to_and_fro_while_the_camera_turns() {
    let (mut rng, centre) = (fastrand::Rng::with_seed(6), dvec2(3_000_000.3, -1_234_567.8));
    let mut scene = Scene::new();
    (scene.camera.position, scene.camera.pitch) = (Some(centre), 50.0);
    // Each stays in one quadrant of the screen, where its true motion has one direction.
    let offsets = (0..40).map(|_| DVec2::from_angle(0.7 + 0.7 * rng.f64()) * (3.0 + 80.0 * rng.f64()));
    let cards: Vec<_> =
        offsets.collect::<Vec<_>>().into_iter().map(|at| scene.add(Sprite::default().at(centre + at))).collect();
    let mut before: Option<Vec<DVec2>> = None;
    for frame in 0..120 {
        scene.camera.yaw += 0.3;
        scene.advance(1.0 / 60.0);
        let planned = scene.plan(Viewport::new(320, 180));
        let now: Vec<_> = cards.iter().map(|card| planned.locate(&scene, *card).unwrap()).collect();
        for (before, now) in before.iter().flatten().zip(&now).filter(|_| frame > 3) {
            assert!(now.x >= before.x && now.y <= before.y, "{before} to {now} in frame {frame}");
        }
        before = Some(now);
    }
}

#[test]
fn a_host_that_stops_drawing_after_a_turn_shows_the_picture_at_rest() {
    let text = |yaw| {
        format!(
            "camera = {{ projection = 'isometric', yaw = {yaw} }}\nsprite = [{{ image = 'a.png', position = [151, 92] }}]"
        )
    };
    let mut scene = typed(&text(-45), &noise(9, 9));
    for _ in 0..10 {
        scene.camera.yaw -= 9.0;
        scene.advance(1.0 / 60.0);
    }
    assert!(scene.is_animated());
    (0..10).for_each(|_| scene.advance(1.0 / 60.0));
    assert!(!scene.is_animated());
    assert!(draw(&scene, 320, 180) == draw(&typed(&text(-135), &noise(9, 9)), 320, 180));
}

#[test]
fn a_turn_that_ends_during_a_pause_comes_to_rest() {
    let scene_at = |yaw| {
        let camera = format!("camera = {{ projection = 'isometric', yaw = {yaw}, position = [150.3, 90.4] }}");
        typed(&format!("{camera}\nsprite = [{{ image = 'a.png', position = [151, 92] }}]"), &noise(9, 9))
    };
    let mut scene = scene_at(-45);
    scene.turn_camera(-90.0, 0.2);
    (0..5).for_each(|_| scene.advance(1.0 / 60.0));
    scene.paused = true;
    (0..20).for_each(|_| scene.advance(1.0 / 60.0));
    assert!(!scene.is_animated());
    assert!(draw(&scene, 320, 180) == draw(&scene_at(-135), 320, 180));
}

#[test]
fn a_layer_that_does_not_turn_is_drawn_as_with_no_yaw() {
    let text =
        "layer = [{ name = 'sky', turns = false, parallax = 0.5 }]\nsprite = [{ image = 'a.png', layer = 'sky' }]";
    let north = Eye { position: dvec3(31.0, 17.0, 0.0), pitch: 30.0, ..Eye::NORTH };
    let [plain, turned] = [north, Eye { yaw: 70.0, scale: 1.5, ..north }]
        .map(|eye| draw(&typed(&(eye.keys() + text), &noise(40, 30)), 96, 72));
    assert!(plain.pixels().any(|pixel| pixel.0 != BLACK));
    assert_alike(&turned, &plain, 0, "a backdrop");
}

#[test]
fn bounds_go_by_the_ground_and_never_lose_the_target() {
    let mut rng = fastrand::Rng::with_seed(7);
    let text = "canvas.size = [96, 72]\nsprite = [{ name = 'a' }]\ncamera = { follow = 'a', bounds = [0, 0, 600, 500], pitch = 50 }";
    let mut scene = typed(text, &noise(1, 1));
    let hero = scene.find::<Sprite>("a").unwrap();
    for _ in 0..200 {
        scene.camera.yaw = [90.0, 180.0, 360.0 * rng.f64()][rng.usize(..3)];
        let at = dvec2([1.0, 300.0, 599.0][rng.usize(..3)], [1.0, 250.0, 499.0][rng.usize(..3)]);
        scene[hero].position = at.extend(0.0);
        let frame = scene.plan(Viewport::new(96, 72));
        let shown = frame.locate(&scene, hero).unwrap();
        assert!(shown.cmpge(DVec2::ZERO).all() && shown.cmple(dvec2(96.0, 72.0)).all(), "{at} at {}", scene.camera.yaw);
        if scene.camera.yaw % 90.0 == 0.0 {
            for corner in [DVec2::ZERO, dvec2(96.0, 72.0)].map(|corner| frame.views()[0].ground(corner).unwrap()) {
                assert!(corner.min_element() > -1e-6 && corner.x < 600.001 && corner.y < 500.001, "{corner}");
            }
        }
    }
}

#[test]
fn the_split_and_the_dead_zone_go_by_the_screen() {
    let text =
        "canvas.size = [96, 72]\nsprite = [{ name = 'a' }, { name = 'b', position = [0, 300] }]\ncamera.yaw = 90\n";
    let scene = typed(&format!("{text}camera.follow = ['a', 'b']"), &noise(1, 1));
    let frame = scene.plan(Viewport::new(96, 72));
    let shown: Vec<_> = scene.iter::<Sprite>().map(|(id, _)| frame.locate(&scene, id).unwrap()).collect();
    assert_eq!(shown, [dvec2(24.0, 36.0), dvec2(72.0, 36.0)], "south is to the right");

    let mut scene = typed(&format!("{text}camera.follow = 'a'\ncamera.dead_zone = [40, 0]"), &noise(1, 1));
    let hero = scene.find::<Sprite>("a").unwrap();
    scene.advance(0.1);
    scene[hero].position = dvec3(10.0, 10.0, 0.0);
    scene.advance(0.1);
    assert!(scene.plan(Viewport::new(96, 72)).views()[0].camera().abs_diff_eq(dvec2(10.0, 0.0), 1e-6));
}
