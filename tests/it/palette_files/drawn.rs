//! What palettes and colour swaps draw.

use std::collections::BTreeSet;

use pixloom::Scene;
use pixloom::glam::DVec2;
use pixloom::image::RgbaImage;

use crate::shader_files::{MODES, clean, png, world};
use crate::support::{assert_alike, assert_pixels, draw, light, noise, pixel_at};

const ONE_BIT: &str = "[palette]\ncolors = ['#000', '#fff']\ndither = 4\n";

/// The pixels of an image, as a list of colours in a scene file.
fn spelt(colors: &RgbaImage) -> String {
    format!("{:?}", colors.pixels().map(|c| format!("#{:02x}{:02x}{:02x}", c[0], c[1], c[2])).collect::<Vec<_>>())
}

/// Art of 16 x 16 in `colors`, from the one at `shift`, with the same pattern and alpha whatever they are.
fn painted(colors: &RgbaImage, shift: u32) -> RgbaImage {
    let pattern = noise(16, 16);
    RgbaImage::from_fn(16, 16, |x, y| {
        let [index, alpha, ..] = pattern[(x, y)].0;
        let [r, g, b, _] = colors[((u32::from(index) + shift) % colors.width(), 0)].0;
        [r, g, b, [255, 255, 128, 0][usize::from(alpha % 4)]].into()
    })
}

fn distinct(image: &RgbaImage) -> BTreeSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn no_pixel_leaves_the_palette_in_any_mode() {
    let colors = noise(12, 1);
    let more = format!(
        "[split]\nline.width = 0\n[shadow]\n[fog]\nstart = 20\n[[light]]\nposition = [50, 45, 8]\ncolor = '#fc8'
        [palette]\ncolors = {}\ndither = 4",
        spelt(&colors)
    );
    // The promise holds where scale times zoom is whole.
    for mode in MODES.iter().filter(|mode| !mode.contains("zoom = 0.7")) {
        let found = distinct(&draw(&clean(&(world(mode, "") + &more), &[("art.png", &png(&noise(16, 16)))]), 192, 128));
        assert!(found.len() > 4 && found.is_subset(&distinct(&colors)), "{} colours: {mode}", found.len());
    }
}

#[test]
fn a_pattern_has_the_mean_light_of_its_colour() {
    for (side, grey) in [(2, 188), (4, 100), (8, 60), (8, 231)] {
        let text = format!("[canvas]\nsize = [16, 16]\nbackground = '#{grey:02x}{grey:02x}{grey:02x}'\n{ONE_BIT}");
        let found = draw(&clean(&text.replace("dither = 4", &format!("dither = {side}")), &[]), 16, 16);
        let white = found.pixels().filter(|pixel| pixel[0] == 255).count() as f64 / 256.0;
        assert!((white - light(grey)).abs() <= 0.5 / f64::from(side * side) + 0.002, "{side} {grey}: {white}");
    }
}

#[test]
fn a_pattern_moves_with_the_layer_that_it_is_on() {
    let text = format!(
        "{ONE_BIT}[canvas]\nsize = [48, 32]\nbackground = '#777'
        [[layer]]\nname = 'sky'\nparallax = 0.5\nrepeat = 'x'\nperiod = 16
        [[layer]]\nname = 'hud'\nkind = 'screen'
        [[sprite]]\nlayer = 'sky'\nsize = [16, 8]\ncolor = '#999'
        [[sprite]]\nlayer = 'hud'\nsize = [48, 8]\nposition = [0, 24]\ncolor = '#555'"
    );
    let seen_from = |scene: &mut Scene, x: f64| {
        scene.camera.position = Some(DVec2::new(x, 16.0));
        draw(scene, 48, 32)
    };
    let scene = &mut clean(&text, &[]);
    for start in [24.0, -4_000_000.0] {
        let before = seen_from(scene, start);
        assert_eq!(distinct(&before), BTreeSet::from([[0, 0, 0, 255], [255; 4]]));
        assert_pixels(&seen_from(scene, start + 2.0), 0, &format!("from {start}"), |x, y| {
            let moved = [1, 2, 2, 0][y as usize / 8];
            pixel_at(&before, x + moved, y)
        });
    }
}

#[test]
fn swapped_art_is_drawn_as_art_with_those_colours_in_every_mode() {
    let (from, to) = (noise(5, 1), noise(6, 1));
    let to = RgbaImage::from_fn(5, 1, |x, y| to[(x, y)]);
    let swap = format!("[recolor.team]\nfrom = {}\nto = {}\nfps = 4", spelt(&from), spelt(&to));
    for (mode, (time, steps)) in MODES.iter().zip([(0.0, 0), (0.3, 1), (1.8, 7)].into_iter().cycle()) {
        let mut found = clean(&(world(mode, "recolor = 'team'") + &swap), &[("art.png", &png(&painted(&from, 0)))]);
        found.set_time(time);
        let expected = clean(&world(mode, ""), &[("art.png", &png(&painted(&to, steps)))]);
        assert_alike(&draw(&found, 250, 170), &draw(&expected, 250, 170), 1, mode);
    }
}

#[test]
fn an_items_swap_replaces_its_layers_and_near_misses_stay() {
    let text = "[canvas]\nsize = [3, 2]
        [recolor.layers]\nfrom = ['#102030', '#405060']\nto = ['#f00', '#0f0']
        [recolor.own]\nfrom = ['#102030']\nto = ['#00f']
        [[layer]]\nname = 'team'\nrecolor = 'layers'
        [[sprite]]\nimage = 'art.png'\nlayer = 'team'
        [[sprite]]\nimage = 'art.png'\nlayer = 'team'\nposition = [0, 1]\nrecolor = 'own'";
    let row = [[0x10, 0x20, 0x30, 255], [0x40, 0x50, 0x60, 255], [0x10, 0x21, 0x30, 255]];
    let art = RgbaImage::from_fn(3, 1, |x, _| row[x as usize].into());
    let expected = [[[255, 0, 0, 255], [0, 255, 0, 255], row[2]], [[0, 0, 255, 255], row[1], row[2]]];
    let found = draw(&clean(text, &[("art.png", &png(&art))]), 3, 2);
    assert_pixels(&found, 0, "", |x, y| Some(expected[y as usize][x as usize]));
}
