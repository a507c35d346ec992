//! Models and outlines, against rays cast at each cube.

use pixloom::glam::{DMat2, DVec2, DVec3, IVec2, UVec3, Vec2, dvec2, dvec3, ivec2, uvec2, uvec3};
use pixloom::image::{Rgba, RgbaImage};
use pixloom::{
    Anchor, Color, Cube, Emitter, Id, Image, Light, Model, Pivot, Recolor, Scene, Scroll, SolidId, Sprite, Viewport,
};

use super::{GREEN, count, eyes, yard};
use crate::eye::{Eye, certain};
use crate::support::{assert_pixels, draw, pixel_at, typed};

const SIZE: UVec3 = uvec3(7, 4, 5);
const INK: Color = Color::rgb(0, 255, 0);
const BACKGROUND: [u8; 4] = [0, 0, 0, 255];

fn cells(size: UVec3) -> impl Iterator<Item = UVec3> {
    (0..size.element_product()).map(move |n| uvec3(n % size.x, n / size.x % size.y, n / size.x / size.y))
}

fn model(size: UVec3, mut cube: impl FnMut(UVec3) -> Color) -> Model {
    let mut model = Model::new(size).unwrap();
    cells(size).for_each(|cell| model.set(cell, cube(cell)).unwrap());
    model
}

fn random_model(rng: &mut fastrand::Rng) -> Model {
    model(SIZE, |_| Color::rgba(60 * rng.u8(1..4), 90 * rng.u8(..2), 200, if rng.u8(..3) > 0 { 255 } else { 0 }))
}

fn show(scene: &mut Scene, model: &Model) -> Id<Sprite> {
    let (image, layer) = (scene.add(Image::from(model.clone())), scene.find("up").unwrap());
    scene.add(Sprite::new(image).on(layer))
}

/// The nearest cube under a pixel and its point there. `to_grid` takes a world point into the model.
fn cast(eye: Eye, model: &Model, to_grid: impl Fn(DVec3) -> DVec3, pixel: DVec2) -> Option<(Color, DVec3)> {
    let (start, step) = eye.ray(pixel);
    let (from, along) = (to_grid(start), to_grid(start + step) - to_grid(start));
    let hits = cells(model.size()).filter_map(|cell| {
        let [low, high] = [0.0, 1.0].map(|side| (cell.as_dvec3() + side - from) / along);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        model.get(cell).filter(|_| enters < leaves).map(|cube| (leaves, cube.color))
    });
    hits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(share, color)| (color, start + share * step))
}

#[test]
fn a_model_is_cubes_however_it_is_turned_flipped_and_scaled() {
    let mut rng = fastrand::Rng::with_seed(24);
    for (round, eye) in eyes(&mut rng, 6).into_iter().enumerate() {
        let (model, mut scene) = (random_model(&mut rng), yard(eye, ""));
        let (direction, rotation) = if round < 2 { (180.0, 0.0) } else { (360.0 * rng.f32(), 90.0 * rng.f32()) };
        let (flip_x, flip_y, scale) = (round & 1 == 1, round & 2 == 2, [3.0, 1.0, 4.5][round % 3]);
        let pivot = (round > 4).then_some(ivec2(1, 4));
        let id = show(&mut scene, &model);
        scene[id] = Sprite { direction, rotation, flip_x, flip_y, scale: Vec2::splat(scale), ..scene[id].clone() };
        scene[id].pivot = pivot.map(Pivot::Pixels);

        let to_grid = |point: DVec3| {
            let unturn = DMat2::from_angle(f64::from(90.0 - direction - rotation).to_radians());
            let at = unturn * point.truncate() / f64::from(scale) + pivot.unwrap_or(ivec2(3, 2)).as_dvec2();
            dvec3(
                if flip_x { 7.0 - at.x } else { at.x },
                if flip_y { 4.0 - at.y } else { at.y },
                point.z / f64::from(scale),
            )
        };
        let color = |pixel| cast(eye, &model, to_grid, pixel).map_or(BACKGROUND, |(color, _)| color.into());
        let picture = draw(&scene, 96, 72);
        assert!(count(&picture, BACKGROUND) < 96 * 72 - 20);
        assert_pixels(&picture, 0, &format!("{eye:?} {:?}", scene[id]), |x, y| certain(x, y, 0.03, color));

        let frame = scene.plan(Viewport::new(96, 72));
        for (x, y) in (30..66).step_by(3).flat_map(|x| (10..50).step_by(3).map(move |y| (x, y))) {
            let pixel = dvec2(x.into(), y.into()) + 0.5;
            let is_sure =
                certain(x, y, 0.03, |at| cast(eye, &model, to_grid, at).map(|hit| (hit.1 / 4.0).round())).is_some();
            let (pick, hit) = (frame.pick(pixel), cast(eye, &model, to_grid, pixel));
            assert!(!is_sure || pick.solid == hit.map(|_| SolidId::Sprite(id)), "{pick:?} at {pixel}");
            assert!(!is_sure || hit.zip(pick.surface).is_none_or(|((_, point), found)| point.distance(found) < 0.01));
        }
    }
}

#[test]
fn a_whole_model_has_no_pinholes_at_any_angle() {
    let mut rng = fastrand::Rng::with_seed(5);
    // A stepped pyramid has many faces that meet in the middle of each other's edges.
    let steps = model(uvec3(24, 24, 12), |at| {
        let inset = at.x.min(at.y).min(23 - at.x).min(23 - at.y) + (at.x / 3 + at.y / 5) % 2;
        if at.z <= inset { Color::WHITE } else { Color::TRANSPARENT }
    });
    for eye in eyes(&mut rng, 6).into_iter().chain([Eye { perspective: true, pitch: 50.0, ..Eye::NORTH }]) {
        let mut scene = yard(eye, "");
        let id = show(&mut scene, &steps);
        (scene[id].rotation, scene[id].scale) = (360.0 * rng.f32(), Vec2::splat(2.0));
        let picture = draw(&scene, 96, 72);
        let is_white = |x, y| pixel_at(&picture, x, y) == Some([255; 4]);
        let is_enclosed = |x: i32, y: i32| (0..9).filter(|n| is_white(x + n % 3 - 1, y + n / 3 - 1)).count() >= 8;
        assert_pixels(&picture, 0, &format!("{eye:?}"), |x, y| is_enclosed(x, y).then_some([255; 4]));
    }
}

#[test]
fn a_model_takes_colours_shade_and_emission_and_shows_an_edit() {
    let mut scene = yard(Eye::NORTH, "");
    let id = show(&mut scene, &model(UVec3::splat(4), |_| Color::rgb(200, 100, 0)));
    let top_and_front = |scene: &Scene| [32, 36].map(|y| pixel_at(&draw(scene, 96, 72), 48, y).unwrap());
    scene[id].recolor = Some(scene.add(Recolor::new([Color::rgb(200, 100, 0)], [Color::rgb(100, 200, 40)])));
    scene[id].tint = Color::rgb(255, 255, 0);
    let layer = scene[id].layer.unwrap();
    scene[layer].shade = 1.0;
    assert_eq!(top_and_front(&scene), [[100, 200, 0, 255], [50, 100, 0, 255]]);

    let image = scene[id].image.unwrap();
    let lamp = Cube { color: Color::BLACK, emission: INK };
    scene[image].edit_model(0, |model| model.set(uvec3(2, 2, 3), lamp)).unwrap();
    scene.lighting.get_or_insert_default().ambient = Color::BLACK;
    assert_eq!(top_and_front(&scene), [GREEN, [0, 0, 0, 255]]);
}

#[test]
fn children_turn_with_a_model_along_the_ground() {
    let mut scene = yard(Eye::ISOMETRIC, "");
    let car = show(&mut scene, &model(SIZE, |_| Color::WHITE));
    scene[car] = Sprite { direction: 180.0, scale: Vec2::splat(2.0), ..scene[car].clone() }.at(dvec2(10.0, 20.0));
    let lamp =
        scene.add(Light { position: dvec3(1.0, 5.0, 3.0), direction: 90.0, parent: Some(car), ..Light::default() });
    let placed = scene.placed_light(lamp).unwrap();
    assert_eq!((placed.position, placed.direction.abs()), (dvec3(0.0, 22.0, 6.0), 180.0));

    // A card that rides on it does not roll.
    let flag = scene.add(Sprite::solid(uvec2(1, 5), INK).child_of(car));
    (scene[flag].position.z, scene[flag].lit) = (6.0, false);
    let picture = draw(&scene, 96, 72);
    let columns = (0..96).filter(|x| (0..72).any(|y| pixel_at(&picture, *x, y) == Some(GREEN)));
    assert_eq!((count(&picture, GREEN), columns.count()), (20, 2));
}

#[test]
fn the_floor_on_a_model_is_the_top_that_is_drawn() {
    let mut rng = fastrand::Rng::with_seed(3);
    for flips in 0..4 {
        let heights: Vec<_> = (0..SIZE.x * SIZE.y).map(|_| rng.u32(..=SIZE.z)).collect();
        let filled = |at: UVec3| at.z < heights[(at.y * SIZE.x + at.x) as usize];
        let mut scene = yard(Eye::ISOMETRIC, "");
        let id = show(&mut scene, &model(SIZE, |at| if filled(at) { Color::WHITE } else { Color::TRANSPARENT }));
        let (rotation, flip_x, flip_y) = (360.0 * rng.f32(), flips & 1 == 1, flips & 2 == 2);
        scene[id] =
            Sprite { rotation, flip_x, flip_y, scale: Vec2::splat(3.0), ..scene[id].clone() }.at(dvec2(9.0, 4.0));
        for (cell, height) in cells(SIZE.with_z(1)).zip(&heights) {
            let at = cell.truncate().as_dvec2() + 0.5;
            let at =
                dvec2(if flip_x { 7.0 - at.x } else { at.x }, if flip_y { 4.0 - at.y } else { at.y }) - dvec2(3.0, 2.0);
            let point = dvec2(9.0, 4.0) + DMat2::from_angle(f64::from(rotation).to_radians()) * at * 3.0;
            assert!(
                (scene.floor(point.extend(99.0)) - 3.0 * f64::from(*height)).abs() < 1e-9,
                "{cell} of {:?}",
                scene[id]
            );
        }
    }
}

#[test]
fn a_models_exhaust_streams_out_behind_it() {
    let text =
        "emitter = [{ name = 'smoke', size = [1, 1], color = '#00ff00', rate = 20, life = 1, velocity = [0, -30] }]";
    let mut scene = yard(Eye::NORTH, text);
    let (car, smoke) =
        (show(&mut scene, &model(UVec3::ONE, |_| Color::WHITE)), scene.find::<Emitter>("smoke").unwrap());
    (scene[car].direction, scene[smoke].parent) = (0.0, Some(car));
    scene.set_time(2.0);
    let picture = draw(&scene, 96, 72);
    let puffs: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == GREEN).collect();
    assert!(puffs.len() > 10 && puffs.iter().all(|(x, y, _)| *x <= 48 && y.abs_diff(36) <= 1), "{puffs:?}");
}

#[test]
fn a_model_is_lit_shadowed_and_mirrored_as_the_same_blocks_are() {
    let arch =
        model(uvec3(6, 2, 5), |at| if at.z < 3 && (1..5).contains(&at.x) { Color::TRANSPARENT } else { Color::WHITE });
    let blocks = "block = [
        { layer = 'up', position = [-12, -4], size = [4, 8, 12] },
        { layer = 'up', position = [8, -4], size = [4, 8, 12] },
        { layer = 'up', position = [-12, -4, 12], size = [24, 8, 8] },
    ]";
    let settings = [
        "shadow = { direction = [0.71, 0.43], color = '#00000080' }",
        "lighting.ambient = '#404040'\nlight = [{ position = [3.2, 21, 7.3], radius = 90 }]",
    ];
    for (eye, setting) in [Eye::NORTH, Eye::ISOMETRIC].into_iter().flat_map(|eye| settings.map(|it| (eye, it))) {
        let scene = |solids: &str| {
            let layers =
                "layer = [{ name = 'water', reflection = 0.5 }, { name = 'up', kind = 'upright', shade = 0.3 }]";
            let sprites = "sprite = [
                { layer = 'water', position = [-99, -99], size = [200, 200], color = '#4080c0' },
                { layer = 'up', position = [-6, -24], size = [6, 14], color = '#c04000' },
            ]";
            typed(&format!("{}{layers}\n{sprites}\n{setting}\n{solids}", eye.keys()), &RgbaImage::new(1, 1))
        };
        let (expected, mut scene) = (draw(&scene(blocks), 96, 72), scene(""));
        let id = show(&mut scene, &arch);
        scene[id].scale = Vec2::splat(4.0);
        let picture = draw(&scene, 96, 72);
        let differs = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 2);
        assert_eq!(picture.pixels().zip(expected.pixels()).filter(differs).count(), 0, "{setting} {eye:?}");
    }
}

#[test]
fn a_model_with_thousands_of_faces_leaves_a_farther_wall_its_shadow() {
    let mut scene = yard(
        Eye::NORTH,
        "lighting.ambient = '#000000'
        light = [{ position = [0, 0, 4], radius = 90 }]
        block = [{ layer = 'up', position = [30, -20], size = [2, 40, 12] }]",
    );
    scene.canvas.background = Color::WHITE;
    let beside_the_wall = |scene: &Scene| {
        let picture = draw(scene, 96, 72);
        [70, 88].map(|x| picture.get_pixel(x, 36).0[0])
    };
    let alone = beside_the_wall(&scene);
    assert!(alone[0] > 100 && alone[1] == 0, "{alone:?}");

    let is_filled = |at: UVec3| at.element_sum().is_multiple_of(2);
    let bush = show(&mut scene, &model(UVec3::splat(12), |at| if is_filled(at) { INK } else { Color::TRANSPARENT }));
    scene[bush].position.x = -12.0;
    assert_eq!(beside_the_wall(&scene), alone);
}

#[test]
fn a_followed_model_holds_still_under_smooth_scrolling() {
    let mut scene = yard(Eye::NORTH, "");
    let id = show(&mut scene, &random_model(&mut fastrand::Rng::with_seed(1)));
    (scene.camera.follow, scene.camera.scroll, scene[id].rotation) = (vec![id], Scroll::Smooth, 30.0);
    let pictures = [0.0, 0.3, 0.6, 4_000_000.9].map(|x| {
        scene[id].position = dvec3(x, -x / 2.0, 0.0);
        scene.advance(0.1);
        draw(&scene, 4 * 96, 4 * 72)
    });
    assert!(count(&pictures[0], BACKGROUND) < 16 * 96 * 72 && pictures.iter().all(|picture| *picture == pictures[0]));
}

/// `plain` with green on each pixel of the background that shares a side with one that `is_art`.
fn outlined(plain: &RgbaImage, is_art: impl Fn([u8; 4]) -> bool) -> impl Fn(i32, i32) -> Option<[u8; 4]> {
    move |x, y| {
        let sides =
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| pixel_at(plain, x + side.x, y + side.y));
        let own = pixel_at(plain, x, y)?;
        Some(if own == BACKGROUND && sides.into_iter().flatten().any(&is_art) { GREEN } else { own })
    }
}

#[test]
fn an_outline_surrounds_all_that_is_seen_of_a_model() {
    let mut rng = fastrand::Rng::with_seed(7);
    for eye in eyes(&mut rng, 3) {
        let mut scene = yard(eye, "");
        let id = show(&mut scene, &random_model(&mut rng));
        (scene[id].rotation, scene[id].scale) = (360.0 * rng.f32(), Vec2::splat(4.0));
        let plain = draw(&scene, 96, 72);
        scene[id].outline = INK;
        assert_pixels(&draw(&scene, 96, 72), 0, &format!("{eye:?}"), outlined(&plain, |pixel| pixel != BACKGROUND));
    }
}

#[test]
fn an_outline_is_part_of_flat_art_on_any_layer() {
    let art =
        RgbaImage::from_fn(7, 5, |x, y| [200, 40 * y as u8, 90, if (x * x + y) % 5 < 3 { 255 } else { 0 }].into());
    let sprites = [
        "image = 'a.png'",
        "image = 'a.png', flip_x = true, rotation = 90",
        "image = 'a.png', size = [17, 12]",
        "size = [6, 3], color = '#804020'",
    ];
    for (kind, keys) in ["ground", "upright", "screen"].into_iter().flat_map(|kind| sprites.map(|keys| (kind, keys))) {
        let text = format!(
            "canvas.size = [96, 72]\nlayer = [{{ name = 'a', kind = '{kind}' }}]
            sprite = [{{ name = 'a', layer = 'a', position = [40, 30], {keys} }}]"
        );
        let mut scene = typed(&text, &art);
        let (id, plain) = (scene.find::<Sprite>("a").unwrap(), draw(&scene, 96, 72));
        scene[id].outline = INK;
        let picture = draw(&scene, 96, 72);
        assert_pixels(&picture, 0, &text, outlined(&plain, |pixel| pixel != BACKGROUND));

        // It is scaled and flashed with the art.
        (scene[id].scale, scene[id].pivot) = (Vec2::splat(2.0), Some(Anchor::Center.into()));
        assert_eq!(count(&draw(&scene, 96, 72), GREEN), 4 * count(&picture, GREEN), "{text}");
        scene[id].flash = Color::WHITE;
        assert_eq!(count(&draw(&scene, 96, 72), GREEN), 0);
    }
}

#[test]
fn a_vox_file_by_itself_turns_and_stays_in_the_picture() {
    let mut scene = Scene::load("assets/models/bus.vox").unwrap();
    let size = scene.canvas.size;
    let pictures = [0.0, 1.0, 2.5, 7.0, 8.0].map(|time| {
        scene.set_time(time);
        draw(&scene, size.x, size.y)
    });
    for picture in &pictures {
        let is_edge = |x, y| x == 0 || y == 0 || x + 1 == size.x as i32 || y + 1 == size.y as i32;
        assert_pixels(picture, 0, "its edge", |x, y| is_edge(x, y).then_some([0; 4]));
        assert!(picture.pixels().filter(|pixel| pixel[3] == 255).count() > 250);
    }
    assert!(pictures[0] == pictures[4] && pictures[0] != pictures[1]);
}

#[test]
fn a_hollow_model_is_cut_away_whole_over_its_target() {
    let is_shell = |at: UVec3| at.x.min(23 - at.x).min(at.y).min(23 - at.y) == at.z;
    let roof = model(UVec3::new(24, 24, 12), |at| if is_shell(at) { Color::WHITE } else { Color::TRANSPARENT });
    let mut scene = super::yard(Eye::NORTH, "sprite = [{ name = 'hero', layer = 'up' }]");
    let (hero, id) = (scene.find::<Sprite>("hero").unwrap(), show(&mut scene, &roof));
    let form = pixloom::Form { cutaway: true, ..Default::default() };
    (scene[id].form, scene[id].position.z, scene.camera.follow) = (Some(form.into()), 16.0, vec![hero]);
    for (x, is_gone) in [(0.0, true), (6.5, true), (14.0, false)] {
        scene[hero].position.x = x;
        assert_eq!(super::count(&draw(&scene, 96, 72), [255; 4]) == 0, is_gone, "at {x}");
    }
}

#[test]
fn a_wall_that_a_model_carries_turns_with_it() {
    let picture = |parent: f32, own: f32| {
        let mut scene =
            super::yard(Eye::ISOMETRIC, "sprite = [{ name = 'door', layer = 'up', image = 'a.png', pose = 'wall' }]");
        let cart = show(&mut scene, &model(UVec3::ONE, |_| Color::TRANSPARENT));
        let door = scene.find::<Sprite>("door").unwrap();
        (scene[cart].rotation, scene[door].parent, scene[door].direction) = (parent, Some(cart), own);
        draw(&scene, 96, 72)
    };
    assert!(picture(-90.0, 90.0) == picture(0.0, 0.0) && picture(0.0, 0.0) != picture(0.0, 90.0));
}
