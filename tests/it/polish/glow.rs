use pixloom::glam::DVec2;
use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Image, Scene, Sprite};

use crate::support::{assert_alike, assert_pixels, draw, level, light, noise, pixel_at, typed};

fn scene(text: &str) -> Scene {
    typed(&format!("canvas.size = [48, 32]\n{text}"), &noise(8, 8))
}

/// `picture` plus the Gaussian blur of `glowing`, which gives the linear light of any pixel, in sight or not.
fn with_glow(picture: &RgbaImage, radius: i32, strength: f64, glowing: impl Fn(i32, i32) -> [f64; 3]) -> RgbaImage {
    let weight = |offset: i32| (-4.5 * (f64::from(offset) / f64::from(radius)).powi(2)).exp();
    let total: f64 = (-radius..=radius).map(weight).sum();
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let mut sum = [0, 1, 2].map(|channel| light(picture[(x, y)][channel]));
        for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy))) {
            let (share, color) =
                (strength * weight(dx) * weight(dy) / (total * total), glowing(x as i32 + dx, y as i32 + dy));
            (0..3).for_each(|channel| sum[channel] += share * color[channel]);
        }
        let [r, g, b] = sum.map(|sum| level(sum.min(1.0)));
        Rgba([r, g, b, 255])
    })
}

#[test]
fn what_is_seen_of_each_kind_of_item_is_blurred_and_added() {
    let items = "canvas.background = '#203040'
        sprite = [
            { size = [8, 6], position = [10, 10], color = '#ffa000', glow = 1 },
            { size = [5, 9], position = [-6, 20], color = '#00ffff', glow = 1 },
            { size = [4, 4], position = [15, 8], color = '#808080' },
        ]
        shape = [{ kind = 'rect', size = [6, 6], position = [30, 4], fill = '#ff00ff', glow = 0.5 }]
        emitter = [{ burst = 1, rate = 0, size = [2, 2], position = [40, 24], glow = 1 }]";
    let glowing = |x, y| match (x, y) {
        (15..19, 8..12) => [0.0; 3],
        (10..18, 10..16) => [1.0, light(0xa0), 0.0],
        (-6..-1, 20..29) => [0.0, 1.0, 1.0],
        (30..36, 4..10) => [0.5, 0.0, 0.5],
        (39..41, 23..25) => [1.0; 3],
        _ => [0.0; 3],
    };
    for (radius, settings) in
        [(1, ""), (7, ""), (7, "canvas.blending = 'linear'"), (7, "canvas.native = true"), (20, "")]
    {
        let plain = draw(&scene(&format!("{settings}\n{items}")), 48, 32);
        let found =
            draw(&scene(&format!("{settings}\nglow = {{ radius = {radius}, strength = 1.5 }}\n{items}")), 48, 32);
        assert_alike(&found, &with_glow(&plain, radius, 1.5, glowing), 2, &format!("{radius} {settings}"));
    }
}

#[test]
fn emission_glows_and_other_pixels_glow_as_they_are_lit() {
    let build = |glow: &str| {
        let mut scene = scene(&format!(
            "lighting.ambient = '#808080'\n{glow}\nsprite = [{{ size = [4, 4], position = [30, 10], glow = 1 }}]"
        ));
        let emission = RgbaImage::from_fn(4, 4, |x, _| Rgba([255, 0, 0, if x < 2 { 255 } else { 0 }]));
        let mut art = Image::new(RgbaImage::from_pixel(4, 4, Rgba([0, 255, 0, 255])));
        art.set_emission(&Image::new(emission)).unwrap();
        let art = scene.add(art);
        scene.add(Sprite::new(art).at(DVec2::new(10.0, 10.0)));
        draw(&scene, 48, 32)
    };
    let glowing = |x, y| match (x, y) {
        (10..12, 10..14) => [1.0, 0.0, 0.0],
        (30..34, 10..14) => [light(0x80); 3],
        _ => [0.0; 3],
    };
    assert_alike(&build("glow.radius = 6"), &with_glow(&build(""), 6, 1.0, glowing), 2, "lit");
}

#[test]
fn it_does_not_swim_and_is_the_same_on_every_kind_of_plane() {
    let picture = |camera: &str, size: u32| {
        let text = format!(
            "glow.radius = 9\ncamera = {{ {camera} }}\nlayer = [{{ name = 'far', parallax = 0.5 }}]
            sprite = [
                {{ size = [400, 400], position = [-200, -200], color = '#102030', layer = 'far' }},
                {{ image = 'art.png', position = [-3, 5], glow = 1 }},
                {{ image = 'art.png', position = [25, 20], glow = 0.7, rotation = 30 }},
            ]"
        );
        draw(&scene(&text), 48 * size, 32 * size)
    };
    let still = picture("position = [24, 16]", 1);
    assert_pixels(&picture("position = [31, 11]", 1), 0, "moved", |x, y| pixel_at(&still, x + 7, y - 5));
    let smooth = picture("position = [24.25, 16], scroll = 'smooth'", 4);
    assert_pixels(&smooth, 2, "smooth", |x, y| pixel_at(&still, (x + 1) / 4, y / 4));
    assert_pixels(&picture("position = [24, 16], zoom = 2", 1), 1, "zoomed", |x, y| {
        pixel_at(&still, 12 + x / 2, 8 + y / 2)
    });
}

#[test]
fn it_keeps_off_screen_layers_and_other_views_and_keeps_to_the_palette() {
    let lamp = "{ name = 'a', size = [20, 20], pivot = 'center', glow = 1 }";
    let hud = "layer = [{ name = 'hud', kind = 'screen' }]\nshape = [{ kind = 'rect', size = [48, 4], fill = '#000', layer = 'hud', glow = 1 }]";
    let split = format!(
        "glow = {{}}\ncamera.follow = ['a', 'b']\nsplit.mode = 'fixed'\n{hud}\nsprite = [{lamp}, {{ name = 'b', position = [900, 0] }}]"
    );
    let picture = draw(&scene(&split), 48, 32);
    assert!(picture[(22, 16)][0] > 50 && picture[(12, 4)][0] > 50);
    assert_pixels(&picture, 0, "split", |x, y| (x > 24 || y < 4).then_some([0, 0, 0, 255]));

    let limited = format!(
        "glow = {{}}\ncamera.follow = 'a'\npalette = {{ colors = ['#000', '#fff'], dither = 4 }}\nsprite = [{lamp}]"
    );
    let picture = draw(&scene(&limited), 48, 32);
    assert!(picture.pixels().all(|pixel| matches!(pixel[0], 0 | 255)));
    assert!(picture.pixels().filter(|pixel| pixel[0] == 255).count() > 420);
}

#[test]
fn a_block_glows_and_hides_the_glow_behind_it() {
    let picture = |block_glow: u32, card_glow: u32| {
        let text = format!(
            "glow.radius = 4\nlayer = [{{ name = 'default', kind = 'upright' }}]
            block = [{{ position = [10, 20], size = [16, 4, 12], color = '#f00', glow = {block_glow} }}]
            sprite = [{{ size = [4, 4], position = [18, 18], color = '#0f0', glow = {card_glow} }}]"
        );
        draw(&scene(&text), 48, 32)
    };
    assert!(picture(1, 0)[(9, 16)][0] > 100);
    assert_alike(&picture(0, 1), &picture(0, 0), 0, "hidden");
}

#[test]
fn what_darkens_a_glowing_pixel_darkens_its_glow() {
    let lava = "{ size = [16, 12], position = [10, 10], color = '#ffa060', glow = 1 }";
    let cover = "size = [20, 30], position = [18, 0], color = '#4080ff'";
    let sun = "shadow = { color = '#000000c0', direction = [0, 1] }\nlayer = [{ name = 'default' }, { name = 'up', kind = 'upright' }]";
    for (settings, cover) in [
        ("", format!("{cover}, blend = 'multiply'")),
        ("", format!("{cover}, blend = 'multiply', opacity = 0.5")),
        ("", format!("{cover}, blend = 'darken'")),
        (sun, "size = [10, 9], position = [22, 9], layer = 'up'".to_owned()),
    ] {
        let picture = |glow| draw(&scene(&format!("{glow}\n{settings}\nsprite = [{lava}, {{ {cover} }}]")), 48, 32);
        let plain = picture("");
        assert!(plain[(20, 14)][0] < 200 && plain[(12, 14)][0] == 255, "{cover}");
        let glowing = |x, y| match (x, y) {
            (10..26, 10..22) => [0, 1, 2].map(|channel| light(plain[(x as u32, y as u32)][channel])),
            _ => [0.0; 3],
        };
        assert_alike(&picture("glow.radius = 6"), &with_glow(&plain, 6, 1.0, glowing), 2, &cover);
    }
}
