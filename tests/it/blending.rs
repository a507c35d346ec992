//! Every blend mode follows the W3C's formula, in every kind of scene.

use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Headless, RenderError, Viewport};

use crate::support::{assert_pixels, draw, noise, pixel_at, typed};

const MODES: [&str; 13] = [
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
];

/// The mode's result for a channel `s` on an opaque channel `d`.
fn formula(mode: &str, s: f64, d: f64) -> f64 {
    match mode {
        "normal" => s,
        "multiply" => s * d,
        "screen" => s + d - s * d,
        "overlay" => formula("hard-light", d, s),
        "darken" => s.min(d),
        "lighten" => s.max(d),
        "color-dodge" if d == 0.0 => 0.0,
        "color-dodge" => (d / (1.0 - s)).min(1.0),
        "color-burn" if d == 1.0 => 1.0,
        "color-burn" => 1.0 - ((1.0 - d) / s).min(1.0),
        "hard-light" if s <= 0.5 => formula("multiply", 2.0 * s, d),
        "hard-light" => formula("screen", 2.0 * s - 1.0, d),
        "soft-light" if s <= 0.5 => d - (1.0 - 2.0 * s) * d * (1.0 - d),
        "soft-light" if d <= 0.25 => d + (2.0 * s - 1.0) * (((16.0 * d - 12.0) * d + 4.0) * d - d),
        "soft-light" => d + (2.0 * s - 1.0) * (d.sqrt() - d),
        "difference" => (s - d).abs(),
        "exclusion" => s + d - 2.0 * s * d,
        _ => panic!("{mode}"),
    }
}

/// One straight colour blended onto another. The result is premultiplied, which keeps rounding errors small.
fn blended(mode: &str, source: Rgba<u8>, behind: Rgba<u8>) -> [u8; 4] {
    let [s, d] = [source, behind].map(|color| color.0.map(|level| f64::from(level) / 255.0));
    let channel = |index: usize| match (mode, if index == 3 { (1.0, 1.0) } else { (s[index], d[index]) }) {
        ("add", (source, behind)) => source * s[3] + behind * d[3],
        (_, (source, behind)) => {
            let both = if index == 3 { 1.0 } else { formula(mode, source, behind) };
            both * s[3] * d[3] + source * s[3] * (1.0 - d[3]) + behind * d[3] * (1.0 - s[3])
        }
    };
    [0, 1, 2, 3].map(|index| (255.0 * channel(index)).round() as u8)
}

fn premultiplied(mut picture: RgbaImage) -> RgbaImage {
    picture.pixels_mut().for_each(|pixel| pixel.0 = blended("normal", *pixel, Rgba([0; 4])));
    picture
}

/// Noise with no channel near black or white, where dodge and burn would magnify a rounding error.
fn art() -> RgbaImage {
    let mut art = noise(12, 12);
    art.pixels_mut().for_each(|pixel| pixel.0[..3].iter_mut().for_each(|level| *level = 80 + *level / 3));
    art
}

/// The second of two overlapping sprites must blend with all that is under it, the first included.
#[test]
fn each_mode_follows_its_formula_in_every_kind_of_scene() {
    let cases = [
        ("", "", "#406080"),
        ("", "", "#00000000"),
        ("", "", "#40608080"),
        ("camera.scroll = 'smooth'\ncamera.position = [12.3, 8.4]", "", "#406080"),
        ("camera.scroll = 'smooth'\ncamera.position = [12.3, 8.4]", "", "#00000000"),
        ("camera.zoom = 2", "layer = 'hud',", "#406080"),
        ("canvas.native = true", "rotation = 20,", "#406080"),
        ("camera = { projection = 'perspective', pitch = 50 }", "", "#406080"),
        ("lighting.ambient = '#ddd'\nlight = [{ position = [9, 9, 0], radius = 9, intensity = 0.3 }]", "", "#406080"),
    ];
    for (mode, (settings, keys, background)) in MODES.into_iter().flat_map(|mode| cases.map(|case| (mode, case))) {
        let picture = |background: &str, sprites: &[&str]| {
            let text = format!(
                "canvas.size = [24, 16]\ncanvas.background = '{background}'\n{settings}
                layer = [{{ name = 'far', parallax = 0.5 }}, {{ name = 'default' }}, {{ name = 'hud', kind = 'screen' }}]
                sprite = [{}]",
                sprites.join(",")
            );
            draw(&typed(&text, &art()), 72, 48)
        };
        let far = "{ image = 'art.png', layer = 'far', size = [14, 10] }";
        let sprite = |at: &str, mode| format!("{{ image = 'art.png', {keys} position = {at}, blend = '{mode}' }}");
        let (first, second) = ("[4, 1]", "[9, 3], opacity = 0.7");
        let behind = picture(background, &[far, &sprite(first, mode)]);
        let source = picture("#00000000", &[&sprite(second, "normal")]);
        let found = premultiplied(picture(background, &[far, &sprite(first, mode), &sprite(second, mode)]));
        assert_pixels(&found, 4, &format!("{mode} on {background} with {settings}"), |x, y| {
            let (source, behind) = (source[(x as u32, y as u32)], behind[(x as u32, y as u32)]);
            // A faint pixel's straight colour is too coarse to compute with.
            (source[3] == 0 || source[3] > 100).then(|| blended(mode, source, behind))
        });
    }
}

#[test]
fn each_mode_is_exact_at_black_and_white() {
    let levels = [0, 1, 64, 127, 128, 254, 255];
    let art = RgbaImage::from_fn(7, 7, |x, y| Rgba([levels[x as usize], levels[y as usize], 0, 255]));
    for mode in MODES {
        let text = format!(
            "canvas.size = [7, 7]
            sprite = [{{ image = 'art.png' }}, {{ image = 'art.png', position = [7, 0], rotation = 90, blend = '{mode}' }}]"
        );
        assert_pixels(&draw(&typed(&text, &art), 7, 7), 1, mode, |x, y| {
            Some(blended(mode, art[(y as u32, 6 - x as u32)], art[(x as u32, y as u32)]))
        });
    }
}

#[test]
fn a_mirror_image_blends_with_the_water() {
    for mode in MODES {
        let text = format!(
            "canvas.size = [16, 24]
            layer = [{{ name = 'water', reflection = 1 }}, {{ name = 'things', kind = 'upright' }}]
            sprite = [
                {{ layer = 'water', size = [16, 24], color = '#4080c0' }},
                {{ layer = 'things', image = 'art.png', position = [6, 12], blend = '{mode}' }},
                {{ layer = 'things', image = 'art.png', position = [9, 12], blend = '{mode}', opacity = 0.5 }},
            ]"
        );
        let picture = draw(&typed(&text, &art()), 16, 24);
        assert_ne!(picture[(8, 13)].0, [0x40, 0x80, 0xc0, 255]);
        assert_pixels(&picture, 1, mode, |x, y| pixel_at(&picture, x, 23 - y));
    }
}

#[test]
fn endless_overlaps_are_refused() {
    let text = "emitter = [{ burst = 5000, rate = 0, position = [5, 5], blend = 'overlay' }]";
    let outcome = Headless::new().unwrap().render(&typed(text, &art()).plan(Viewport::new(320, 180)));
    assert!(matches!(outcome, Err(RenderError::TooLarge(reason)) if reason.contains("blend modes")));
}
