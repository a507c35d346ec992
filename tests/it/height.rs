//! Solids, against rays cast here.

mod isometric;
mod light;
mod models;
mod seeing;
mod terrain;
mod world;

use pixloom::glam::{DVec2, DVec3, dvec2, dvec3};
use pixloom::image::RgbaImage;
use pixloom::{Block, Light, Scene, SolidId, Sprite, Viewport};
use world::{BACKGROUND, World, texel};

use crate::eye::{Eye, certain};
use crate::support::{assert_alike, assert_pixels, draw, noise, pixel_at, typed};

const UP: &str = "layer = [{ name = 'up', kind = 'upright' }]\n";
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn eyes(rng: &mut fastrand::Rng, random: usize) -> Vec<Eye> {
    [Eye::NORTH, Eye::ISOMETRIC].into_iter().chain((0..random).map(|_| Eye::random(rng))).collect()
}

/// A scene of one upright layer, seen by `eye`.
fn yard(eye: Eye, text: &str) -> Scene {
    typed(&format!("{}{UP}{text}", eye.keys()), &noise(7, 5))
}

fn count(picture: &RgbaImage, color: [u8; 4]) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == color).count()
}

/// Each block has one colour on top and another on its sides.
fn flat_keys(index: usize) -> String {
    format!("top = '#{:02x}c000', side = '#{:02x}4000'", 30 * index, 30 * index)
}

fn flat_color(world: &World, pixel: DVec2) -> [u8; 4] {
    let face = || {
        world
            .face_at(pixel)
            .map(|hit| [30 * hit.solid as u8, if hit.normal.z.abs() > 1e-9 { 0xc0 } else { 0x40 }, 0, 255])
    };
    world.card_at(pixel).map(World::card_color).or_else(face).unwrap_or(BACKGROUND)
}

#[test]
fn random_worlds_match_a_ray_cast_texel_for_texel() {
    let (mut rng, art) = (fastrand::Rng::with_seed(1), noise(7, 5));
    for eye in eyes(&mut rng, 6) {
        let world = World::random(&mut rng, eye, 6, 10);
        let text = world.text(|_| "top = 'a.png', side = 'a.png'".into(), "") + UP;
        let color = |pixel| {
            let face = || world.face_at(pixel).map(|hit| texel(&art, hit.art));
            world.card_at(pixel).map(World::card_color).or_else(face).unwrap_or(BACKGROUND)
        };
        assert_pixels(&draw(&typed(&text, &art), 96, 72), 0, &text, |x, y| certain(x, y, 0.03, color));
    }
}

#[test]
fn random_worlds_match_a_ray_cast_in_perspective_and_with_native() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (perspective, native) in [(true, false), (true, false), (true, true), (false, true)] {
        let eye = Eye { perspective, pitch: 30.0 + 50.0 * rng.f64(), scale: 0.8, ..Eye::random(&mut rng) };
        let world = World::random(&mut rng, eye, 6, 8);
        let text = format!("{}{UP}canvas.native = {native}", world.text(flat_keys, ""));
        // Filtered cards have soft edges.
        let is_clear = |x, y| {
            certain(x, y, 1.5, |pixel| world.cards_at(pixel).iter().map(|it| it.0).collect::<Vec<_>>()).is_some()
        };
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), 96, 72), 1, &text, |x, y| {
            certain(x, y, 0.1, |pixel| flat_color(&world, pixel)).filter(|_| is_clear(x, y))
        });
    }
}

#[test]
fn a_pick_gives_the_sprite_the_solid_and_the_point_that_are_drawn() {
    let mut rng = fastrand::Rng::with_seed(3);
    for perspective in [false, false, true] {
        let eye = Eye { perspective, pitch: 50.0, ..Eye::random(&mut rng) };
        let world = World::random(&mut rng, eye, 6, 8);
        let scene = typed(&(world.text(flat_keys, "") + UP), &noise(1, 1));
        let (frame, mut faces) = (scene.plan(Viewport::new(96, 72)), 0);
        for (x, y) in (0..400).map(|_| (rng.i32(0..96), rng.i32(0..72))) {
            let seen = |pixel| (world.card_at(pixel), world.face_at(pixel).map(|hit| hit.solid));
            let Some((card, solid)) = certain(x, y, 0.1, seen) else { continue };
            let centre = dvec2(x.into(), y.into()) + 0.5;
            let pick = frame.pick(centre);
            assert_eq!(pick.sprite, card.and_then(|index| scene.find(&format!("c{index}"))), "at {centre}");
            assert_eq!(
                pick.solid,
                solid.and_then(|index| scene.find(&format!("b{index}"))).map(SolidId::Block),
                "at {centre}"
            );
            let expected = world.face_at(centre).map(|hit| hit.point);
            assert!(pick.surface.zip(expected).map_or(pick.surface == expected, |(a, b)| a.abs_diff_eq(b, 1e-3)));
            faces += usize::from(solid.is_some());
        }
        assert!(faces > 20);
    }
}

#[test]
fn a_flat_tile_is_picked_by_its_cell_and_hides_what_is_under_it() {
    let text = "layer = [{ name = 'under' }, { name = 'roof' }]\nsprite = [{ name = 'unit', layer = 'under', size = [30, 30] }]
        image.a.file = 'a.png'\ntilemap = [{ name = 'tiles', image = 'a', layer = 'roof', rows = \" a\\naa\", legend = { a = 0 } }]";
    for eye in [Eye::NORTH, Eye::ISOMETRIC, Eye { perspective: true, pitch: 60.0, ..Eye::NORTH }] {
        let scene = typed(&(eye.keys() + text), &noise(8, 8));
        let frame = scene.plan(Viewport::new(96, 72));
        let [open, covered] =
            [dvec3(4.0, 4.0, 0.0), dvec3(12.0, 4.0, 0.0)].map(|at| frame.pick(frame.views()[0].project(at).unwrap()));
        assert_eq!((open.sprite, open.solid), (scene.find("unit"), None));
        assert_eq!((covered.sprite, covered.cell), (None, Some((1, 0).into())));
        assert_eq!(scene.solid_name(covered.solid.unwrap()), Some("tiles"));
        assert!(covered.surface.unwrap().abs_diff_eq(dvec3(12.0, 4.0, 0.0), 1.5), "{covered:?}");
    }
}

#[test]
fn of_two_faces_in_one_plane_the_later_wins_everywhere() {
    let mut rng = fastrand::Rng::with_seed(4);
    for eye in eyes(&mut rng, 4).into_iter().chain([Eye { perspective: true, pitch: 40.0, yaw: 20.0, ..Eye::NORTH }]) {
        let shape = "layer = 'up', position = [-9, -7], size = [23, 17, 13], rotation = 17, slope = 'east'";
        let [first, second] = [0, 1].map(|order| {
            let text =
                format!("block = [{{ {shape}, color = '#f00', order = {order} }}, {{ {shape}, color = '#0f0' }}]");
            draw(&yard(eye, &text), 96, 72)
        });
        assert!(
            count(&first, [255, 0, 0, 255]) == 0 && count(&second, GREEN) == 0 && count(&first, GREEN) > 100,
            "{eye:?}"
        );
    }
}

#[test]
fn neighbouring_blocks_leave_no_crack() {
    let cell = |x: i32, y: i32| {
        format!("{{ layer = 'up', position = [{}, {}], size = [21, 21, 3], color = '#0f0' }},", 21 * x, 21 * y)
    };
    let blocks: String = (-8..8).flat_map(|y| (-8..8).map(move |x| cell(x, y))).collect();
    for eye in eyes(&mut fastrand::Rng::with_seed(5), 4) {
        assert_eq!(count(&draw(&yard(eye, &format!("block = [{blocks}]")), 96, 72), GREEN), 96 * 72, "{eye:?}");
    }
}

#[test]
fn a_moving_camera_shifts_solids_and_their_light_by_whole_pixels() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (eye, far) in eyes(&mut rng, 3).into_iter().zip([0.0, 4e6, 0.0, -4e6, 1e6]) {
        let world = World::random(&mut rng, eye, 6, 6);
        let text = world.text(|_| "top = 'a.png', side = 'a.png'".into(), "") + UP;
        let mut scene =
            typed(&format!("{text}shadow = {{}}\nlight = [{{ position = [3, 2, 22], radius = 70 }}]"), &noise(7, 5));
        let far = dvec3(far, -far / 2.0, 0.0);
        scene.iter_mut::<Block>().for_each(|(_, block)| block.position += far);
        scene.iter_mut::<Sprite>().for_each(|(_, sprite)| sprite.position += far);
        scene.iter_mut::<Light>().for_each(|(_, light)| light.position += far);
        let [(home, still), (away, moved)] = [far + 0.3, far + dvec3(7.6, -4.2, 0.0)].map(|position| {
            scene.camera.position = Some(position.truncate());
            (eye.snapped(position.with_z(0.0)).as_ivec2(), draw(&scene, 96, 72))
        });
        assert!(still.pixels().any(|pixel| *pixel != still[(0, 0)]));
        assert_pixels(&moved, 0, &format!("{eye:?} at {far}"), |x, y| {
            pixel_at(&still, x + away.x - home.x, y + away.y - home.y)
        });
    }
}

#[test]
fn a_block_that_moves_keeps_its_pixels() {
    let mut scene = yard(
        Eye::ISOMETRIC,
        "block = [{ name = 'b', layer = 'up', size = [14, 10, 9], top = 'a.png', side = 'a.png' }]",
    );
    let (block, mut first) = (scene.find::<Block>("b").unwrap(), None);
    for step in 1..9 {
        scene[block].position.x = step.into();
        scene.advance(1.0 / 60.0);
        let (at, picture) = (Eye::ISOMETRIC.snapped(scene[block].position).as_ivec2(), draw(&scene, 96, 72));
        // It takes a few steps to count as moving.
        if step > 3 {
            let (then, first) = first.get_or_insert_with(|| (at, picture.clone()));
            assert_pixels(&picture, 0, "a sliding crate", |x, y| pixel_at(first, x + then.x - at.x, y + then.y - at.y));
        }
    }
}

#[test]
fn nothing_that_a_hero_stands_on_or_in_front_of_cuts_them() {
    let mut rng = fastrand::Rng::with_seed(7);
    for eye in eyes(&mut rng, 3) {
        for (slope, steps) in [("", 0), ("slope = 'north',", 0), ("slope = 'east', steps = 4,", 4)] {
            let text = format!(
                "block = [{{ layer = 'up', {slope} position = [-12, -12], size = [24, 24, 12], color = '#888' }}]
                sprite = [{{ name = 'hero', layer = 'up', size = [12, 14], color = '#0f0' }}]"
            );
            let mut scene = yard(eye, &text);
            let hero = scene.find::<Sprite>("hero").unwrap();
            let top = |at: DVec2| match (slope, steps) {
                ("", _) => 12.0,
                (_, 0) => (12.0 - at.y) / 2.0,
                _ => ((at.x + 12.0) / 6.0).floor() * 3.0 + 3.0,
            };
            let on_top = [dvec2(-11.0, 7.0), dvec2(11.0, -11.0), dvec2(0.5, 11.5)].map(|at| at.extend(top(at)));
            let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                .into_iter()
                .filter(|side| eye.near(side.extend(0.0)) > 0.01);
            let in_front =
                sides.flat_map(|side| [-12.0, 12.0].map(|along| (side * 13.0 + side.perp() * along).extend(0.0)));
            for position in on_top.into_iter().chain(in_front) {
                scene[hero].position = position;
                scene.camera.position = Some(position.truncate());
                assert_eq!(count(&draw(&scene, 96, 72), GREEN), 12 * 14, "at {position}, {slope} {eye:?}");
            }
        }
    }
}

#[test]
fn a_top_and_a_south_face_keep_every_pixel_from_above_and_holes_show_what_is_behind() {
    let mut art = noise(7, 5);
    art[(2, 1)].0 = [0; 4];
    let text = "block = [{ layer = 'up', size = [14, 10, 5], top = 'a.png', side = 'a.png', shadow = false }]";
    let picture = draw(&typed(&format!("{}{UP}{text}", Eye::NORTH.keys()), &art), 96, 72);
    assert_pixels(&picture, 0, "a box", |x, y| {
        let at = dvec2(f64::from(x - 48), f64::from(y - 31));
        let shown = Some(texel(&art, at))
            .filter(|pixel| (0.0..14.0).contains(&at.x) && (0.0..15.0).contains(&at.y) && pixel[3] > 0);
        shown.or(Some([0, 0, 0, 255]))
    });
}

#[test]
fn zoom_smooth_scrolling_and_a_split_show_the_same_solids() {
    let world = World::random(&mut fastrand::Rng::with_seed(8), Eye::ISOMETRIC, 6, 8);
    let mut scene = typed(&(world.text(flat_keys, "") + UP + "shadow = {}"), &noise(1, 1));
    let plain = draw(&scene, 96, 72);
    (scene.camera.scroll, scene.camera.position) = (pixloom::Scroll::Smooth, Some(dvec2(0.125, -0.125)));
    assert_pixels(&draw(&scene, 384, 288), 0, "smooth", |x, y| pixel_at(&plain, (x + 1) / 4, y / 4));
    (scene.camera.scroll, scene.camera.position, scene.camera.zoom) =
        (pixloom::Scroll::Snapped, Some(DVec2::ZERO), 2.0);
    assert_pixels(&draw(&scene, 96, 72), 0, "zoom", |x, y| pixel_at(&plain, 24 + x / 2, 18 + y / 2));
    scene.camera.zoom = 1.0;
    let far = scene.add(Sprite::default().at(dvec2(4000.0, -4000.0)));
    scene.camera.follow = vec![scene.add(Sprite::default().at(dvec2(-60.0, 60.0))), far];
    let (home, split) = (scene.camera.follow[0], scene.plan(Viewport::new(96, 72)));
    assert_eq!((split.views().len(), split.locate(&scene, home)), (2, Some(dvec2(24.0, 36.0))));
    scene[home].position = dvec3(-12.0, 12.0, -100.0).with_z(0.0);
    let floor = scene.plan(Viewport::new(96, 72)).locate(&scene, home).unwrap().y as i32 - 36;
    assert_pixels(&draw(&scene, 96, 72), 0, "split", |x, y| pixel_at(&plain, x, y - floor).filter(|_| x < 46));
}

#[test]
fn art_that_is_posed_or_has_a_footprint_takes_its_place_among_solids() {
    let (eye, art) = (Eye { yaw: 160.0, pitch: 40.0, ..Eye::NORTH }, noise(7, 5));
    let wall = draw(
        &yard(eye, "sprite = [{ image = 'a.png', layer = 'up', pose = 'wall', direction = 120, scale = 4 }]"),
        96,
        72,
    );
    assert_pixels(&wall, 0, "a wall from behind", |x, y| {
        certain(x, y, 0.03, |pixel| {
            let ((start, step), normal) = (eye.ray(pixel), DVec2::from_angle(120_f64.to_radians()));
            let point = start - step * (normal.dot(start.truncate()) / normal.dot(step.truncate()));
            let at = dvec2(-normal.perp().dot(point.truncate()), -point.z) / 4.0 + dvec2(3.0, 5.0);
            pixel_at(&art, at.x.floor() as i32, at.y.floor() as i32).unwrap_or([0, 0, 0, 255])
        })
    });

    let cliff = "block = [{ layer = 'up', position = [-20, -20], size = [40, 40, 8], color = '#000' }]\n";
    let rug = draw(
        &yard(
            eye,
            &format!(
                "{cliff}sprite = [{{ image = 'a.png', layer = 'up', pose = 'floor', position = [0, 0, 8], scale = 2 }}]"
            ),
        ),
        96,
        72,
    );
    let flat = draw(&yard(eye, "sprite = [{ image = 'a.png', position = [0, 0, 8], scale = 2 }]"), 96, 72);
    assert_alike(&rug, &flat, 0, "a rug on a cliff");

    // By their pivots, each hero would sort the other way.
    for (hero, shown) in [([-20, 7], 4 * 6), ([20, -7], 0)] {
        let text = format!(
            "sprite = [{{ layer = 'up', size = [70, 60], pivot = [35, 42], color = '#f00', footprint = [60, 6], height = 22 }},
                       {{ layer = 'up', size = [4, 6], color = '#0f0', position = {hero:?} }}]"
        );
        assert_eq!(count(&draw(&yard(Eye::ISOMETRIC, &text), 96, 72), GREEN), shown, "{hero:?}");
    }
}

#[test]
fn standing_tiles_are_walls_once_the_camera_turns() {
    let eye = Eye { yaw: 50.0, pitch: 30.0, ..Eye::NORTH };
    let tiles = "image.a.file = 'a.png'\ntilemap = [{ image = 'a', layer = 'up', rows = \"aaaaaa\\naaaaaa\\naaaaaa\", legend = { a = 0 } }]";
    let hero = |y: f64| format!("{{ layer = 'up', size = [8, 8], color = '#0f0', position = [17.5, {y}] }}");
    let wall = "block = [{ layer = 'up', position = [0, 14], size = [42, 1, 15], color = '#0000', south = 'a.png' }]";
    for y in [15.5, 14.5] {
        let [of_tiles, of_block] =
            [format!("{tiles}\nsprite = [{}]", hero(y)), format!("{wall}\nsprite = [{}]", hero(y))]
                .map(|text| draw(&yard(eye, &text), 96, 72));
        assert_alike(&of_tiles, &of_block, 0, "a wall of tiles");
        assert_eq!(count(&of_tiles, GREEN) == 64, y > 15.0);
    }
}

#[test]
fn shade_darkens_a_face_by_its_normal() {
    let block = "block = [{ layer = 'up', position = [-8, -8], size = [16, 16, 12], color = '#c8c8c8', shade = 0.6 }]";
    let picture = draw(&yard(Eye::ISOMETRIC, block), 96, 72);
    let grey = |point: DVec3| picture[Eye::ISOMETRIC.shown(point).0.as_uvec2().into()][0];
    assert_eq!([dvec3(0.0, 0.0, 12.0), dvec3(0.0, 8.0, 6.0), dvec3(8.0, 0.0, 6.0)].map(grey), [200, 140, 80]);
}

#[test]
fn a_mistake_in_a_solid_is_reported_on_its_line() {
    for (table, mistake, message) in [
        ("block", "size = [4, 0, 4]", "above 0"),
        ("block", "size = [4, 4]", "[width, depth, height]"),
        ("block", "steps = 3\nsize = [4, 4, 4]", "`steps` needs a `slope`"),
        ("block", "top = '#12'\nsize = [4, 4, 4]", "not a colour"),
        ("sprite", "footprint = [[0, 0], [8, 0], [2, 2], [0, 8]]", "must be convex"),
        ("sprite", "footprint = [8, -1]", "above 0"),
    ] {
        let error = refusal(&format!("{UP}[[{table}]]\nlayer = 'up'\n{mistake}"));
        assert!(error.contains("scene.toml:4") && error.contains(message), "{error}");
    }
    for solid in ["[[block]]\nlayer = 'flat'\nsize = [1, 1, 1]", "[[sprite]]\npose = 'wall'\nlayer = 'flat'"] {
        let error = refusal(&format!("layer = [{{ name = 'flat' }}]\n{solid}"));
        assert!(error.contains("scene.toml:3") && error.contains("must be on an upright layer"), "{error}");
    }
}

fn refusal(text: &str) -> String {
    let bytes = text.as_bytes().to_vec();
    pixloom::Loader::new().reader(move |_| Ok(bytes.clone())).scene("scene.toml").unwrap_err().to_string()
}
