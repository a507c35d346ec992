//! What each key of a sprite or a layer draws.

use pixloom::glam::{DVec2, DVec3, UVec2, dvec2};
use pixloom::image::RgbaImage;
use pixloom::{Id, Image, Layer, LayerKind, Scene, Sprite, Viewport};

use crate::support::{assert_alike, assert_pixels, draw, level, light, noise, pixel_at, typed, within};

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A scene of 24 x 16 pixels at a time.
fn shot(text: &str, art: &RgbaImage, time: f64) -> RgbaImage {
    let mut scene = typed(&format!("canvas.size = [24, 16]\n{text}"), art);
    scene.set_time(time);
    draw(&scene, 24, 16)
}

#[test]
fn colours_mix_by_their_formulas() {
    type Mix = fn(f64, f64) -> f64;
    let cases: [(&str, &str, Mix); 10] = [
        ("", "", |art, _| art),
        ("tint = '#666'", "", |art, _| art * 0.4),
        ("tint = '#666'", "tint = '#ccc'", |art, _| art * 0.4 * 0.8),
        ("opacity = 0.5", "opacity = 0.5", |art, behind| 0.25 * art + 0.75 * behind),
        ("flash = '#ffffff66', tint = '#ccc'", "", |art, _| 0.4 + 0.6 * 0.8 * art),
        ("blend = 'add', opacity = 0.5", "", |art, behind| behind + 0.5 * art),
        ("blend = 'multiply'", "", |art, behind| behind * art),
        ("blend = 'multiply', opacity = 0.5", "", |art, behind| behind * (0.5 + 0.5 * art)),
        ("visible = false", "", |_, behind| behind),
        ("", "visible = false", |_, behind| behind),
    ];
    let (mut art, behind) = (noise(24, 16), [40, 120, 200]);
    art[(3, 3)][3] = 0;
    for (sprite, layer, mix) in cases {
        // A screen layer over a zoomed world is drawn apart from it, and must mix the same.
        for (kind, zoom) in [("ground", 1), ("screen", 1), ("screen", 2)] {
            let text = format!(
                "camera.zoom = {zoom}
                layer = [{{ name = 'default' }}, {{ name = 'top', kind = '{kind}', {layer} }}]
                sprite = [{{ size = [24, 16], color = '#2878c8' }}, {{ image = 'art.png', layer = 'top', {sprite} }}]"
            );
            assert_pixels(&shot(&text, &art, 0.0), 1, &text, |x, y| {
                let art = pixel_at(&art, x, y)?;
                let channel = |index: usize| match art[3] {
                    0 => behind[index],
                    _ => (255.0 * mix(f64::from(art[index]) / 255.0, f64::from(behind[index]) / 255.0)).round() as u8,
                };
                Some([channel(0), channel(1), channel(2), 255])
            });
        }
    }
}

#[test]
fn linear_blending_mixes_light() {
    let (art, behind) = (noise(24, 16), light(0x66));
    for (blend, zoom) in ["normal", "add", "multiply"].into_iter().flat_map(|blend| [(blend, 1), (blend, 2)]) {
        let text = format!(
            "canvas.blending = 'linear'\ncanvas.background = '#666'\ncamera.zoom = {zoom}
            layer = [{{ name = 'hud', kind = 'screen' }}]
            sprite = [{{ size = [24, 16], color = '#666' }}, {{ image = 'art.png', layer = 'hud', opacity = 0.6, blend = '{blend}' }}]"
        );
        assert_pixels(&shot(&text, &art, 0.0), 2, &text, |x, y| {
            let [r, g, b, _] = pixel_at(&art, x, y)?.map(|art| match blend {
                "normal" => level(0.6 * light(art) + 0.4 * behind),
                "add" => level(0.6 * light(art) + behind),
                _ => level((0.6 * light(art) + 0.4) * behind),
            });
            Some([r, g, b, 255])
        });
    }
}

#[test]
fn a_sprite_is_flipped_then_scaled_then_turned() {
    let art = noise(3, 2);
    type Texel = fn(i32, i32) -> (i32, i32);
    let cases: [(&str, f64, Texel); 6] = [
        ("rotation = 90", 0.0, |x, y| (y, -1 - x)),
        ("rotation = 30, spin = 40", 1.5, |x, y| (y, -1 - x)),
        ("rotation = -180", 0.0, |x, y| (-1 - x, -1 - y)),
        ("scale = [-2, 3]", 0.0, |x, y| ((-1 - x).div_euclid(2), y.div_euclid(3))),
        ("flip_x = true, scale = [2, 1], rotation = 90", 0.0, |x, y| (2 - y.div_euclid(2), -1 - x)),
        ("pivot = [-1, 4], rotation = 270", 0.0, |x, y| (-2 - y, x + 4)),
    ];
    for (keys, time, texel) in cases {
        let text = format!("sprite = [{{ image = 'art.png', position = [12, 8], {keys} }}]");
        assert_pixels(&shot(&text, &art, time), 0, keys, |x, y| {
            let (x, y) = texel(x - 12, y - 8);
            pixel_at(&art, x, y).or(Some(BLACK))
        });
    }
}

#[test]
fn a_size_tiles_the_image_or_its_middle() {
    let art = noise(7, 6);
    for (slices, [left, top, right, bottom]) in [("", [0; 4]), ("slices = [2, 1, 3, 2]", [2, 1, 3, 2])] {
        for (width, height) in [(20, 13), (5, 3), (7, 15)] {
            let text = format!(
                "image.art = {{ file = 'art.png', {slices} }}\nsprite = [{{ image = 'art', size = [{width}, {height}] }}]"
            );
            let along = |at: i32, size: i32, head: i32, tail: i32, art: i32| match at {
                _ if at < head => at,
                _ if at >= size - tail => art + at - size,
                _ => head + (at - head) % (art - head - tail),
            };
            assert_pixels(&shot(&text, &art, 0.0), 0, &text, |x, y| {
                pixel_at(&art, along(x, width, left, right, 7), along(y, height, top, bottom, 6)).or(Some(BLACK))
            });
        }
    }
}

/// Eight frames of one pixel each, and the number of the one that a picture shows.
fn strip() -> (RgbaImage, impl Fn(&RgbaImage) -> Option<u8>) {
    let shown = |picture: &RgbaImage| picture.pixels().find(|pixel| pixel[1] == 255).map(|pixel| pixel[0]);
    (RgbaImage::from_fn(8, 1, |x, _| [x as u8, 255, 0, 255].into()), shown)
}

#[test]
fn a_clip_shows_each_frame_from_its_exact_start() {
    let (art, shown) = strip();
    for (repeat, frames) in [
        ("loop", [4, 4, 4, 1, 6, 4, 1, 6, 4]),
        ("once", [4, 4, 4, 1, 6, 6, 6, 6, 6]),
        ("ping-pong", [4, 4, 4, 1, 6, 1, 4, 1, 6]),
    ] {
        let text = format!(
            "image.art = {{ file = 'art.png', frame_size = [1, 1], clips.a = {{ frames = [4, 1, 6], repeat = '{repeat}' }} }}
            sprite = [{{ image = 'art', frame = 7, clip = 'a', clip_start = 0.2 }}]"
        );
        for (tenths, frame) in (0..).zip(frames) {
            for time in [0.0, 0.099].map(|late| f64::from(tenths) / 10.0 + late) {
                assert_eq!(shown(&shot(&text, &art, time)), Some(frame), "{repeat} at {time}");
            }
        }
    }
}

#[test]
fn a_path_is_walked_at_constant_speed() {
    for (repeat, places) in [
        ("loop", [(2.0, 0.0), (3.0, 2.0), (1.2, 1.6), (3.0, 0.0)]),
        ("once", [(2.0, 0.0), (3.0, 2.0), (3.0, 4.0), (3.0, 4.0)]),
        ("ping-pong", [(2.0, 0.0), (3.0, 2.0), (3.0, 1.0), (1.0, 0.0)]),
    ] {
        let text = format!(
            "sprite = [{{ name = 'ana', size = [1, 1], color = '#fff', position = [9, 9], \
             path = {{ points = [[0, 0], [3, 0], [3, 0], [3, 4]], speed = 2, repeat = '{repeat}' }} }}]"
        );
        let mut scene = typed(&text, &noise(1, 1));
        for (time, place) in [1.0, 2.5, 5.0, 7.5].into_iter().zip(places.map(DVec2::from)) {
            scene.set_time(time);
            let found = scene.position(scene.find("ana").unwrap()).unwrap();
            assert!(found.abs_diff_eq(place.extend(0.0), 1e-9), "{repeat} at {time}: {found}");
            let pixel = place.round().as_ivec2();
            assert_eq!(pixel_at(&shot(&text, &noise(1, 1), time), pixel.x, pixel.y), Some([255; 4]));
        }
    }
}

#[test]
fn a_walker_faces_where_it_goes_and_rests_when_it_stops() {
    let (art, shown) = strip();
    let text = "canvas.size = [24, 16]
        [image.art]
        file = 'art.png'
        frame_size = [1, 1]
        clips = { n.frames = [1], s.frames = [2], w.frames = [3], e.frames = [4], rest.frames = [5] }
        [[sprite]]
        name = 'ana'
        image = 'art'
        clip = 'rest'
        position = [9, 9]
        walk = { up = 'n', down = 's', left = 'w', right = 'e' }
        path = { points = [[1, 1], [5, 1], [5, 5], [1, 5], [1, 1]], speed = 4, repeat = 'once' }";
    let mut scene = typed(text, &art);
    for (time, frame) in [(0.5, 4), (1.5, 2), (2.5, 3), (3.5, 1), (4.5, 5)] {
        scene.set_time(time);
        assert_eq!(shown(&draw(&scene, 24, 16)), Some(frame), "at {time}");
    }
    let ana = scene.find::<Sprite>("ana").unwrap();
    scene[ana].path = None;
    for (step, frame) in [((-1.0, 0.5), 3), ((0.5, -1.0), 1), ((0.0, 0.0), 5)] {
        scene[ana].step(step);
        assert_eq!(shown(&draw(&scene, 24, 16)), Some(frame), "after {step:?}");
    }
}

#[test]
fn a_layer_repeats_drifts_and_follows_the_camera_by_its_parallax() {
    let art = noise(5, 3);
    let contents = ["sprite = [{ image = 'art' }]", "tilemap = [{ image = 'art', rows = 'a', legend = { a = 0 } }]"];
    // The camera's corner is at (1000, -20), and the time is 2.
    for (keys, corner, period) in [
        ("repeat = 'both'", (-1000, 20), (5, 3)),
        ("repeat = 'x', offset = [2, -13]", (-998, 7), (5, 9999)),
        ("repeat = 'y', parallax = [0, 0.25], offset = [4, 0]", (4, 5), (9999, 3)),
        ("repeat = 'both', period = [7, 8], velocity = [1.5, -3.2]", (-997, 14), (7, 8)),
        ("parallax = 0.01, velocity = [8, 1]", (6, 2), (9999, 9999)),
        ("kind = 'screen', repeat = 'both', velocity = [1, 0.5]", (2, 1), (5, 3)),
    ] {
        for content in contents {
            let text = format!(
                "camera.position = [1012, -12]\nimage.art.file = 'art.png'\nlayer = [{{ name = 'default', {keys} }}]\n{content}"
            );
            assert_pixels(&shot(&text, &art, 2.0), 0, &text, |x, y| {
                pixel_at(&art, (x - corner.0).rem_euclid(period.0), (y - corner.1).rem_euclid(period.1)).or(Some(BLACK))
            });
        }
    }
}

#[test]
fn order_is_layer_then_depth_then_file_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    let layers = "layer = [{ name = '3', kind = 'screen' }, { name = '0' }, { name = '1', sort = 'depth' }, { name = '2', kind = 'upright' }]";
    let mut scene = typed(&format!("canvas.size = [24, 16]\n{layers}"), &noise(1, 1));
    let mut sprites = Vec::new();
    for index in 0..200_u8 {
        let (layer, x, y) = ([0, 0, 1, 1, 1, 2, 2, 3][rng.usize(..8)], rng.i32(0..23), 3 * rng.i32(0..5));
        let mut sprite = Sprite::solid(UVec2::new(2, 4), pixloom::Color::rgb(index, 255, 0));
        (sprite.layer, sprite.pivot) = (scene.find(&layer.to_string()), Some(pixloom::Anchor::TopLeft.into()));
        scene.add(sprite.at(dvec2(x.into(), y.into())));
        sprites.push((layer, if layer % 3 == 0 { 0 } else { y }, index, x, y));
    }
    assert_pixels(&draw(&scene, 24, 16), 0, "", |x, y| {
        let here = sprites.iter().filter(|(.., left, top)| (0..2).contains(&(x - left)) && (0..4).contains(&(y - top)));
        Some(here.max().map_or(BLACK, |topmost| [topmost.2, 255, 0, 255]))
    });
}

#[test]
fn a_run_of_upright_tiles_stands_on_its_lowest_foot() {
    let art = noise(4, 4);
    // The foot is at 12, which a pitch of 30 shows on row 13.
    for (walker, in_front) in [(11.8, false), (12.2, true)] {
        let text = format!(
            "camera = {{ pitch = 30, position = [12, 2] }}
            image.art.file = 'art.png'
            layer = [{{ name = 'default', kind = 'upright' }}]
            tilemap = [{{ image = 'art', position = [8, 0], rows = \"a\\na\\na\", legend = {{ a = 0 }} }}]
            sprite = [{{ size = [4, 12], color = '#fff', position = [12, {walker}] }}]"
        );
        assert_pixels(&shot(&text, &art, 0.0), 0, &text, |x, y| match (x, y) {
            (10..14, 1..13) if in_front || x >= 12 => Some([255; 4]),
            (8..12, 1..13) => pixel_at(&art, x - 8, (y - 1) % 4),
            _ => Some(BLACK),
        });
    }
}

/// The same sprites in a scene whose clock has never run.
fn fresh(scene: &Scene, blank: &Scene, images: &[Id<Image>]) -> Scene {
    let mut fresh = blank.clone();
    fresh.camera = scene.camera.clone();
    images.iter().for_each(|image| fresh[*image] = scene[*image].clone());
    scene.iter::<Sprite>().for_each(|(_, sprite)| _ = fresh.add(sprite.clone()));
    fresh
}

#[test]
fn sprites_that_have_rested_are_drawn_like_fresh_ones() {
    let mut rng = fastrand::Rng::with_seed(2);
    let layers = "canvas.size = [96, 64]
        shadow.direction = [2, -1]
        layer = [{ name = '0', offset = [70, -40], reflection = 0.5 }, { name = '1', parallax = 0.5 }, { name = '2', kind = 'upright' }]";
    for look in [
        "",
        "camera = { pitch = 35, height_axis = [-0.7, -1.5] }",
        "camera = { pitch = 50, projection = 'perspective' }",
    ] {
        let mut blank = typed(&format!("{layers}\n{look}"), &noise(1, 1));
        let images = [9, 20].map(|side| blank.add(Image::new(noise(side, side))));
        let mut scene = blank.clone();
        let mut ids: Vec<Id<Sprite>> = Vec::new();
        for round in 0..10 {
            for change in 0..if round == 0 { 400 } else { 60 } {
                let mut sprite = Sprite::new(images[rng.usize(..2)]);
                sprite.position =
                    DVec3::new(within(&mut rng, 300.0), within(&mut rng, 300.0), 40.0 * rng.f64().powi(4));
                sprite.layer = blank.find(&rng.u32(..4).to_string());
                sprite.scale *= [1.0, 1.0, -3.0][rng.usize(..3)];
                match change % 3 {
                    _ if round == 0 => ids.push(scene.add(sprite)),
                    0 => ids.push(scene.add(sprite)),
                    1 => _ = scene.remove(ids.swap_remove(rng.usize(..ids.len()))),
                    _ => scene[ids[rng.usize(..ids.len())]] = sprite,
                }
            }
            if round % 4 == 3 {
                scene[images[0]] = Image::new(noise(10 * round, 45));
            }
            (0..[70, 0, 33][round as usize % 3]).for_each(|_| scene.advance(0.01));
            scene.camera.position = Some(dvec2(within(&mut rng, 250.0), within(&mut rng, 250.0)));
            let expected = draw(&fresh(&scene, &blank, &images), 96, 64);
            assert_alike(&draw(&scene, 96, 64), &expected, 0, &format!("round {round}\n{look}"));
        }
    }
}

#[test]
fn a_resting_sprite_shows_when_its_image_grows_into_sight() {
    let rest = |scene: &mut Scene| (0..99).for_each(|_| scene.advance(0.01));
    let (large, mut scene) = (Image::new(noise(180, 9)), Scene::new());
    let (image, layer) = (scene.add(large.clone()), scene.add(Layer::new(LayerKind::Ground)));
    scene.add(Sprite::new(image).at(dvec2(9000.0, 0.0)));
    rest(&mut scene);
    scene[image] = Image::new(noise(1, 1));
    scene.add(Sprite::new(image).at(dvec2(-170.0, 0.0)).on(layer));
    rest(&mut scene);
    scene[image] = large;
    for _ in 0..2 {
        assert_eq!(pixel_at(&draw(&scene, 320, 180), 0, 0), pixel_at(&noise(180, 9), 170, 0));
        rest(&mut scene);
    }
}

#[test]
fn attachments_add_up_along_a_chain_of_sixteen() {
    let chain = |links: u32| {
        let link = |n| {
            format!(
                "[[sprite]]\nname = 's{n}'\nlayer = 'hud'\nposition = [2, 1]\nsize = [1, 1]\nattach = 's{}'\n",
                n - 1
            )
        };
        let start = "layer = [{ name = 'hud', kind = 'screen' }]\n[[sprite]]\nname = 's0'\nposition = [5, 7]\n";
        let text = start.to_owned() + &(1..=links).map(link).collect::<String>();
        crate::art::loader(&[("scene.toml", text.as_bytes())]).scene("scene.toml")
    };
    let mut scene = chain(16).unwrap();
    let (first, last) = (scene.find::<Sprite>("s1").unwrap(), scene.find("s16").unwrap());
    let shown = |scene: &Scene| scene.plan(Viewport::new(320, 180)).locate(scene, last);
    assert_eq!(shown(&scene), Some([37.0, 23.0].into()));
    assert_eq!(pixel_at(&draw(&scene, 320, 180), 37, 23), Some([255; 4]));

    scene[first].attach = Some(last);
    assert_eq!(shown(&scene), None);
    assert!(chain(17).unwrap_err().to_string().contains("more than 16 attachments"));
}
