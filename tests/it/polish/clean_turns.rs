use std::collections::HashSet;

use pixloom::image::{Rgba, RgbaImage};

use crate::support::{assert_alike, draw, noise, typed};

const FILL: [u8; 4] = [200, 40, 40, 255];
const BACKGROUND: [u8; 4] = [0, 0, 0, 255];

/// A disc of `FILL`, whose edge is a one-pixel line, on `outside`.
fn ring(ink: impl Fn(u32, u32) -> [u8; 4], outside: [u8; 4]) -> RgbaImage {
    let is_inside = |x: u32, y: u32| (f64::from(x) - 12.0).hypot(f64::from(y) - 12.0) < 9.6;
    RgbaImage::from_fn(25, 25, |x, y| match is_inside(x, y) {
        true if [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().all(|(x, y)| is_inside(*x, *y)) => Rgba(FILL),
        true => Rgba(ink(x, y)),
        false => Rgba(outside),
    })
}

/// The same with sharp tips, where the line is thicker than a pixel and the fill is as thin as one.
fn star(outside: [u8; 4]) -> RgbaImage {
    let is_inside = |x: u32, y: u32| {
        let at = pixloom::glam::dvec2(x.into(), y.into()) - 12.0;
        let across = (at.to_angle() * 5.0 / std::f64::consts::TAU + 0.25).rem_euclid(1.0) - 0.5;
        at.length() < 1.0 / (0.22 - 0.27 * across.abs())
    };
    RgbaImage::from_fn(25, 25, |x, y| match is_inside(x, y) {
        true if [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().all(|(x, y)| is_inside(*x, *y)) => Rgba(FILL),
        true => Rgba([255; 4]),
        false => Rgba(outside),
    })
}

/// The art at 20 angles, side by side.
fn turned(art: &RgbaImage, keys: &str) -> RgbaImage {
    let sprite = |index| {
        format!(
            "{{ image = 'art.png', pivot = 'center', position = [{}, 24], rotation = {}, {keys} }}",
            24 + 48 * index,
            7 + 17 * index
        )
    };
    let sprites: Vec<_> = (0..20).map(sprite).collect();
    draw(&typed(&format!("canvas.size = [960, 48]\nsprite = [{}]", sprites.join(",")), art), 960, 48)
}

/// How often the fill shares a side with `outside`.
fn gaps(picture: &RgbaImage, outside: [u8; 4]) -> usize {
    let filled = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == FILL);
    let around = filled.flat_map(|(x, y, _)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
    around.filter(|at| picture[*at].0 == outside).count()
}

#[test]
fn a_thin_line_stays_closed_whatever_its_colours_and_uses_no_others() {
    let sky = [90, 140, 250, 255];
    let cases = [
        (ring(|_, _| [255; 4], [0; 4]), BACKGROUND),
        (ring(|_, _| [20, 20, 50, 255], [0; 4]), BACKGROUND),
        (ring(|x, y| [10 * x as u8, 10 * y as u8, 255, 255], [0; 4]), BACKGROUND),
        (ring(|_, _| [255, 255, 0, 255], sky), sky),
        (star([0; 4]), BACKGROUND),
        (star(sky), sky),
    ];
    for (index, (art, outside)) in cases.into_iter().enumerate() {
        assert!(gaps(&turned(&art, "resample = 'nearest'"), outside) > 40);
        let colors: HashSet<_> = art.pixels().map(|pixel| pixel.0).chain([BACKGROUND]).collect();
        for keys in ["resample = 'clean'", "resample = 'clean', scale = 1.3"] {
            let picture = turned(&art, keys);
            assert_eq!(gaps(&picture, outside), 0, "case {index}, {keys}");
            assert!(picture.pixels().all(|pixel| colors.contains(&pixel.0)));
        }
    }
}

#[test]
fn a_quarter_turn_at_a_whole_scale_is_untouched() {
    let art = ring(|_, _| [255; 4], [0; 4]);
    for keys in ["rotation = 90, scale = 3", "rotation = 180", "scale = [2, -1]"] {
        let [nearest, clean] = ["nearest", "clean"].map(|way| {
            let text = format!("sprite = [{{ image = 'art.png', position = [100, 90], resample = '{way}', {keys} }}]");
            draw(&typed(&text, &art), 320, 180)
        });
        assert_alike(&clean, &nearest, 0, keys);
    }
}

#[test]
fn a_sprite_takes_its_images_way_unless_it_has_its_own() {
    let picture = |image: &str, sprite: &str, art: &RgbaImage| {
        let text = format!(
            "image.a = {{ file = 'art.png', {image} }}\nsprite = [{{ image = 'a', position = [60, 20], rotation = 20, {sprite} }}]"
        );
        draw(&typed(&text, art), 320, 180)
    };
    let (art, clean) = (ring(|_, _| [255; 4], [0; 4]), "resample = 'clean'");
    assert!(picture(clean, "", &art) == picture("", clean, &art) && picture(clean, "", &art) != picture("", "", &art));
    assert!(picture(clean, "resample = 'nearest'", &noise(9, 9)) == picture("", "", &noise(9, 9)));
}

#[test]
fn a_native_staircase_becomes_a_straight_edge() {
    let art = RgbaImage::from_fn(16, 16, |x, y| Rgba([255, 255, 255, if x <= y { 255 } else { 0 }]));
    let text = "canvas = { size = [32, 32], native = true }
        sprite = [{ image = 'art.png', position = [16, 4], rotation = 45, resample = 'clean' }]";
    let picture = draw(&typed(text, &art), 256, 256);
    let ends: HashSet<_> = (70..170).map(|y| (0..256).rfind(|x| picture[(*x, y)][0] > 187)).collect();
    assert!(ends.len() == 1 && !ends.contains(&None), "{ends:?}");
}
