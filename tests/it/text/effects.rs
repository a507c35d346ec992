//! Typing, markup, translucent outlines, and fonts made in code.

use std::collections::BTreeSet;

use pixloom::glam::uvec2;
use pixloom::image::RgbaImage;
use pixloom::{Font, Image, Scene, Text};

use super::truetype::Writer;
use super::{CLEAR, RED, WHITE, picture};
use crate::art::loader;
use crate::support::{assert_alike, assert_pixels, draw};

/// One text with these keys, on a blue canvas.
fn scene(keys: &str) -> Scene {
    let file =
        format!("[canvas]\nsize = [96, 40]\nbackground = '#0000ff'\n[[text]]\nname = 't'\nposition = [4, 4]\n{keys}");
    let font = Writer::of(&[('a', "#.#/.#./##.")]).bytes();
    loader(&[("scene.toml", file.as_bytes()), ("font.ttf", &font)]).scene("scene.toml").unwrap()
}

fn shot(keys: &str, time: f64) -> RgbaImage {
    let mut scene = scene(keys);
    scene.set_time(time);
    draw(&scene, 96, 40)
}

/// A font whose `a` is one white pixel.
fn dots() -> Font {
    Font::monospaced(&Image::new(RgbaImage::from_pixel(1, 1, WHITE.into())), "a").unwrap()
}

#[test]
fn reveal_counts_characters_and_not_tags_or_accents() {
    let keys = "text = \"[color=#fff]Ne\\u0301[/color] x\\nyz\"\nmarkup = true\nreveal = 100\nreveal_start = 2";
    for (time, shown) in
        [(1.0, ""), (2.009, ""), (2.01, "N"), (2.03, "Né"), (2.05, "Né x"), (2.06, "Né x\\ny"), (9.0, "Né x\\nyz")]
    {
        assert_alike(&shot(keys, time), &shot(&format!("text = \"{shown}\""), 0.0), 0, shown);
    }
    let mut scene = scene(keys);
    let text = scene.find("t").unwrap();
    for (time, ended) in [(2.069, false), (2.07, true)] {
        scene.set_time(time);
        assert_eq!(scene.reveal_ended(text), ended);
    }
}

#[test]
fn the_line_being_typed_counts_wraps_and_blank_lines_on_the_layer_s_clock() {
    let mut scene = Scene::new();
    let mut text = super::wrapped("aa aaaa\n\na\n", 3, pixloom::Align::Left);
    (text.font, text.reveal) = (Some(scene.add(dots())), 1.0);
    text.layer = Some(scene.add(pixloom::Layer::new(pixloom::LayerKind::Screen)));
    let text = scene.add(text);
    scene.paused = true;
    for line in [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4] {
        assert_eq!((scene.reveal_line(text), scene.reveal_ended(text)), (Some(line), false), "{}", scene.screen_time());
        scene.advance(1.0);
    }
    scene.advance(5.0);
    assert_eq!((scene.reveal_line(text), scene.reveal_ended(text)), (Some(4), true));
}

#[test]
fn markup_nests_and_applies_only_when_asked() {
    let shown = |words: &str| {
        let mut text = Text::new(words);
        text.markup = true;
        picture(Some(&dots()), text)
    };
    assert_eq!(shown("a[color=#f00]a[color=#00ff00]a[/color]a[/color]a[color=#00f]a"), "-rgr-b");
    let literal = |words: &str, markup| shot(&format!("text = '{words}'\nmarkup = {markup}"), 0.0);
    assert!(literal("[[wave] [x] [/wave] [", true) == literal("[wave] [x] [/wave] [", false));
    assert!(literal("[wave]", true) != literal("[wave]", false));
}

#[test]
fn a_wave_moves_only_its_own_letters_and_only_up_and_down() {
    let still = shot("text = 'HHH'", 0.0);
    let mut shifts = BTreeSet::new();
    for step in 0..16 {
        let found = shot("text = 'H[wave]H[/wave]H'\nmarkup = true", f64::from(step) / 16.0);
        let shifted = |shift: u32| {
            RgbaImage::from_fn(96, 40, |x, y| still[(x, if (10..16).contains(&x) { (y + 38 + shift) % 40 } else { y })])
        };
        shifts.insert((0..5).find(|shift| shifted(*shift) == found).expect("the middle letter alone is shifted"));
    }
    assert_eq!(shifts.len(), 5);
}

#[test]
fn a_translucent_text_is_its_opaque_picture_faded() {
    for keys in [
        "text = \"Hi, you!\\nÉgj_|\"",
        "text = 'A [wave]wavy[/wave] [color=#0f0]one[/color]'\nmarkup = true\nreveal = 20",
        "text = 'aaaa'\nfont = 'font.ttf'\nfont_size = 13\nantialias = true",
    ] {
        for time in [0.2, 0.4, 0.7] {
            let keys = format!("{keys}\noutline = '#ff0000'");
            let opaque = shot(&keys, time);
            assert!(opaque.pixels().any(|pixel| pixel.0 == RED));
            assert_pixels(&shot(&format!("{keys}\nopacity = 0.5"), time), 3, &keys, |x, y| {
                let [red, green, blue, _] = opaque[(x as u32, y as u32)].0;
                Some([red / 2, green / 2, blue.midpoint(255), 255])
            });
        }
    }
}

#[test]
fn an_outline_does_not_show_through_translucent_letters() {
    let found = shot("text = 'Hi there'\noutline = '#ff000080'\ncolor = '#00ff0080'", 0.0);
    let opaque = shot("text = 'Hi there'\noutline = '#ff0000'\ncolor = '#00ff00'", 0.0);
    assert_pixels(&found, 1, "half alpha", |x, y| {
        let [red, green, blue, _] = opaque[(x as u32, y as u32)].0;
        Some([red / 2, green / 2, blue.midpoint(255), 255])
    });
}

#[test]
fn scale_and_visible_are_a_sprite_s() {
    let plain = shot("text = 'Hi'", 0.0);
    assert_pixels(&shot("text = 'Hi'\nscale = 2", 0.0), 0, "doubled", |x, y| {
        Some(plain[(x as u32 / 2 + 2, y as u32 / 2 + 2)].0)
    });
    assert!(shot("text = 'Hi'\nvisible = false", 0.0) == shot("text = ''", 0.0));
}

#[test]
fn a_font_is_made_from_an_image_s_frames() {
    let pixels = [CLEAR, RED, CLEAR, WHITE, WHITE, CLEAR];
    let sheet = Image::sheet(RgbaImage::from_raw(6, 1, pixels.concat()).unwrap(), uvec2(3, 1)).unwrap();
    assert_eq!(picture(Some(&Font::monospaced(&sheet, "a\nb").unwrap()), Text::new("aba")), ".r.--..r.");
    assert_eq!(picture(Some(&Font::proportional(&sheet, "ab").unwrap()), Text::new("aba")), "r.--.r");
    assert_eq!(Font::monospaced(&sheet, "abc").unwrap_err().to_string(), "the image has no frame 2");
}

#[test]
fn an_upright_text_casts_a_shadow_unless_told_not_to() {
    let upright = |keys: &str, sun: &str| {
        shot(
            &format!(
                "text = 'Hi'\npivot = [-20, 0]\nlayer = 'u'\n{keys}\n[[layer]]\nname = 'u'\nkind = 'upright'\n{sun}"
            ),
            0.0,
        )
    };
    let sun = "[shadow]\ndirection = [0.5, -0.5]";
    assert!(upright("", sun) != upright("", ""));
    assert!(upright("shadow = false", sun) == upright("", ""));
}
