//! What shaders draw, against values computed here or the same scene without them.

use pixloom::image::RgbaImage;
use pixloom::{Effect, Scene};

use super::{MODES, clean, png, world};
use crate::support::{assert_alike, assert_pixels, draw, noise, pixel_at};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const INVERT: &str = "fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0 - pixel.color.rgb, pixel.color.a); }";
const SHIFT: &str =
    "struct Params { by: vec2f } fn shade(pixel: Pixel) -> vec4f { return source(pixel.at + params.by); }";

/// A scene in which `mine` is the shader and art.png the image. `text` may start with more keys of the shader.
fn shaded(wgsl: &str, art: &RgbaImage, text: &str) -> Scene {
    clean(
        &format!("[shader.mine]\nfile = 'mine.wgsl'\n{text}"),
        &[("mine.wgsl", wgsl.as_bytes()), ("art.png", &png(art))],
    )
}

fn inverted(art: &RgbaImage) -> RgbaImage {
    let mut art = art.clone();
    pixloom::image::imageops::invert(&mut art);
    art
}

#[test]
fn a_shader_sees_its_own_frame_as_stored_and_nothing_around_it() {
    let sheet = noise(24, 24);
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true)] {
        let text = format!(
            "margin = 2\nparams.by = [3, -1]\n[canvas]\nsize = [12, 12]\n[image.sheet]\nfile = 'art.png'\nframe_size = [8, 8]
            [[sprite]]\nimage = 'sheet'\nframe = 4\nposition = [2, 2]\nshader = 'mine'\nflip_x = {flip_x}\nflip_y = {flip_y}"
        );
        assert_pixels(&draw(&shaded(SHIFT, &sheet, &text), 12, 12), 0, &text, |x, y| {
            let (x, y) = (if flip_x { 11 - x } else { x } - 2 + 3, if flip_y { 11 - y } else { y } - 2 - 1);
            if (0..8).contains(&x) && (0..8).contains(&y) { pixel_at(&sheet, 8 + x, 8 + y) } else { Some(BLACK) }
        });
    }
}

#[test]
fn each_of_many_sprites_has_its_own_values_of_every_type() {
    let wgsl = "struct Params { red: u32, unused: vec3f, rest: vec2i }
        fn shade(pixel: Pixel) -> vec4f { return vec4f(f32(params.red), vec2f(-params.rest), 255.0) / 255.0; }";
    let mut text = "params.red = 7\n[canvas]\nsize = [40, 30]\n".to_owned();
    for (x, y) in (0..1200).map(|at| (at % 40, at / 40)) {
        let red = if x % 2 == 0 { "" } else { "red = 200," };
        text += &format!(
            "[[sprite]]\nsize = [1, 1]\nposition = [{x}, {y}]\nshader = 'mine'\nparams = {{ {red} rest = [-{x}, -{y}] }}\n"
        );
    }
    assert_pixels(&draw(&shaded(wgsl, &noise(1, 1), &text), 40, 30), 0, "", |x, y| {
        Some([if x % 2 == 0 { 7 } else { 200 }, x as u8, y as u8, 255])
    });
}

#[test]
fn shaded_art_is_drawn_as_art_with_those_colours_in_every_mode() {
    let art = noise(16, 16);
    for mode in MODES {
        let expected = clean(&world(mode, ""), &[("art.png", &png(&inverted(&art)))]);
        let found = shaded(INVERT, &art, &world(mode, "shader = 'mine'"));
        assert_alike(&draw(&found, 192, 128), &draw(&expected, 192, 128), 1, mode);
    }
}

#[test]
fn a_shader_comes_after_the_colour_swap_and_before_the_tint() {
    let text = "[canvas]\nsize = [2, 2]\n[recolor.swap]\nfrom = ['#102030']\nto = ['#00ff37']
        [[sprite]]\nimage = 'art.png'\nshader = 'mine'\nrecolor = 'swap'\ntint = '#00ffff'";
    let scene = shaded(INVERT, &RgbaImage::from_pixel(2, 2, [0x10, 0x20, 0x30, 255].into()), text);
    assert_pixels(&draw(&scene, 2, 2), 0, "", |_, _| Some([0, 0, 200, 255]));
}

#[test]
fn a_text_and_an_emitter_take_a_shader() {
    let red = "fn shade(pixel: Pixel) -> vec4f { return pixel.color * vec4f(1.0, 0.0, 0.0, 1.0); }";
    let items = |key: &str| {
        format!(
            "[canvas]\nsize = [48, 32]\n[[text]]\ntext = 'Hello'\n{key}\n[[emitter]]\nposition = [24, 24]\narea = [40, 8]\nburst = 20\n{key}"
        )
    };
    let expected = draw(&clean(&items("color = '#f00'"), &[]), 48, 32);
    assert_alike(&draw(&shaded(red, &noise(1, 1), &items("shader = 'mine'")), 48, 32), &expected, 0, "");
}

#[test]
fn a_shape_is_one_frame_with_a_margin() {
    for shape in
        ["kind = 'ellipse'\nsize = [13, 8]\nfill = '#f80'", "kind = 'line'\npoints = [[-3, 9], [4, -2], [12, 5]]"]
    {
        let text = |keys: &str, at: &str| {
            format!(
                "[canvas]\nsize = [24, 20]\n[[layer]]\nname = 'a'\n{keys}\n[[shape]]\nlayer = 'a'\nposition = {at}\n{shape}"
            )
        };
        let found = shaded(
            SHIFT,
            &noise(1, 1),
            &format!("margin = 2\nparams.by = [2, -1]\n{}", text("shader = 'mine'", "[6, 5]")),
        );
        assert_alike(&draw(&found, 24, 20), &draw(&clean(&text("", "[4, 6]"), &[]), 24, 20), 0, shape);
    }
}

#[test]
fn textures_repeat_in_both_directions() {
    let wgsl = "fn shade(pixel: Pixel) -> vec4f { return grain(pixel.at - 100.0) * white(pixel.at); }";
    let (grain, white) = (noise(7, 3), RgbaImage::from_pixel(1, 1, [255; 4].into()));
    let files = [("mine.wgsl", wgsl.as_bytes()), ("grain.png", &png(&grain)), ("white.png", &png(&white))];
    for user in ["[[effect]]", "[[effect]]\non = 'output'", "[[sprite]]\nimage = 'grain.png'\nsize = [7, 3]"] {
        let text = format!(
            "[canvas]\nsize = [7, 3]\n[shader.mine]\nfile = 'mine.wgsl'
            textures = {{ white = 'white.png', grain = 'grain.png' }}\n{user}\nshader = 'mine'"
        );
        let found = draw(&clean(&text, &files), 7, 3);
        assert_pixels(&found, 0, user, |x, y| pixel_at(&grain, (x - 100).rem_euclid(7), (y - 100).rem_euclid(3)));
    }
}

#[test]
fn two_effects_that_undo_each_other_change_nothing_in_any_mode() {
    for (mode, on) in MODES.iter().flat_map(|mode| [(mode, "world"), (mode, "output")]) {
        let effects = format!("[[effect]]\nshader = 'mine'\non = '{on}'\n").repeat(2);
        let mut scene = shaded(INVERT, &noise(16, 16), &(world(mode, "") + &effects));
        let twice = draw(&scene, 192, 128);
        let effects: Vec<_> = scene.iter::<Effect>().map(|(id, _)| id).collect();
        scene[effects[0]].visible = false;
        assert_ne!(draw(&scene, 192, 128), twice, "{mode} {on}");
        scene[effects[1]].visible = false;
        assert_alike(&twice, &draw(&scene, 192, 128), 1, &format!("{mode} {on}"));
    }
}

#[test]
fn a_world_effect_knows_the_ground_in_each_view_of_a_split_screen() {
    let wgsl = "fn shade(pixel: Pixel) -> vec4f { return vec4f(floor(pixel.world.xy) % 16.0 / 15.0, 0.0, 1.0); }";
    let coordinates = RgbaImage::from_fn(16, 16, |x, y| [17 * x as u8, 17 * y as u8, 0, 255].into());
    let text = "[canvas]\nsize = [96, 64]\n[camera]\nfollow = ['a', 'b']\n[[layer]]\nname = 'floor'\nrepeat = 'both'\nperiod = 16
        [[sprite]]\nimage = 'art.png'\nlayer = 'floor'
        [[sprite]]\nname = 'a'\nsize = [0, 0]\nposition = [103, 205]\n[[sprite]]\nname = 'b'\nsize = [0, 0]\nposition = [411, 318]\n";
    let expected = draw(&shaded(wgsl, &coordinates, text), 192, 128);
    let found = draw(&shaded(wgsl, &noise(16, 16), &format!("{text}[[effect]]\nshader = 'mine'")), 192, 128);
    assert_alike(&found, &expected, 1, "");
}

#[test]
fn loops_that_never_end_share_one_budget() {
    // Mesa stops a loop by itself after 65,535 rounds, so the shader shows whether it made fewer than that.
    let wgsl = "var<private> rounds = 0;
        fn spin() { for (var i = 0; i < 9; i *= 2) { rounds++; if i == 0 { continue; } rounds--; } }
        fn shade(pixel: Pixel) -> vec4f {
            for (var y = 0; y < 9; y *= 2) { loop { spin(); continuing { break if pixel.time < 0.0; } } }
            return vec4f(f32(rounds > 10000), f32(rounds < 40000), 0.0, 1.0);
        }";
    for user in ["[[effect]]", "[[effect]]\non = 'output'", "[[sprite]]\nsize = [4, 4]"] {
        let scene = shaded(wgsl, &noise(1, 1), &format!("[canvas]\nsize = [4, 4]\n{user}\nshader = 'mine'"));
        assert_pixels(&draw(&scene, 4, 4), 0, user, |_, _| Some([255, 255, 0, 255]));
    }
}

#[test]
fn a_wide_blur_reads_all_its_pixels_each_time_that_it_is_called() {
    let wgsl = "fn shade(pixel: Pixel) -> vec4f {
            var sum = vec4f();
            var reads = 0;
            for (var y = -32; y <= 32; y++) {
                for (var x = -32; x <= 32; x++) {
                    let offset = vec2f(f32(x), f32(y));
                    sum += source(pixel.at + offset) * exp(-dot(offset, offset) / 200.0);
                    reads++;
                }
            }
            return vec4f(sum.rgb / sum.a, f32(reads == 65 * 65));
        }";
    let art = RgbaImage::from_pixel(8, 8, [40, 120, 200, 255].into());
    // Between texels, a `native` pixel calls `shade` four times.
    let text = "[canvas]\nsize = [4, 4]\nnative = true\n[[sprite]]\nimage = 'art.png'\nposition = [-1.5, -1.5]\nshader = 'mine'";
    assert_pixels(&draw(&shaded(wgsl, &art, text), 4, 4), 1, "", |_, _| Some([40, 120, 200, 255]));
}

#[test]
fn a_result_out_of_range_is_clamped() {
    let wgsl = "fn shade(pixel: Pixel) -> vec4f { return vec4f(9.0, -9.0, 0.2, 5.0); }";
    for user in ["[[effect]]", "[[effect]]\non = 'output'", "[[sprite]]\nsize = [4, 4]"] {
        let scene = shaded(
            wgsl,
            &noise(1, 1),
            &format!("[canvas]\nsize = [4, 4]\nbackground = '#888'\n{user}\nshader = 'mine'"),
        );
        assert_pixels(&draw(&scene, 4, 4), 0, user, |_, _| Some([255, 0, 51, 255]));
    }
}

#[test]
fn the_manuals_first_shader_outlines_as_the_shipped_one_does() {
    let page = include_str!("../../../docs/shaders.md").replace("\r\n", "\n");
    let block = |fence: &str| page.split(fence).nth(1).unwrap().split("```").next().unwrap();
    let (text, wgsl) = (block("```toml\n"), block("```wgsl\n"));
    let found = draw(&clean(text, &[("outline.wgsl", wgsl.as_bytes())]), 96, 54);
    assert_alike(&found, &draw(&clean(text, &[]), 96, 54), 0, "");
    assert!([[255; 4], [0xfc, 0xc8, 0x4b, 255]].iter().all(|line| found.pixels().any(|pixel| pixel.0 == *line)));
}

#[test]
fn each_shipped_shader_changes_the_picture_with_the_manuals_values() {
    let rows = include_str!("../../../docs/shaders.md")
        .lines()
        .filter(|row| row.starts_with("| `") && row.contains(".wgsl` |"));
    let picture = |more: &str| {
        let text = format!("[canvas]\nsize = [96, 54]\n[[sprite]]\nimage = '../assets/props/oak.png'\n{more}");
        let mut scene = clean(&text, &[]);
        scene.set_time(0.4);
        draw(&scene, 288, 162)
    };
    let (plain, mut shaders) = (picture(""), 0);
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let user = match cells[2] {
            kind if kind.starts_with("art") => "",
            kind if kind.contains("world") => "[[effect]]",
            _ => "[[effect]]\non = 'output'",
        };
        let shader =
            format!("[shader.mine]\nfile = '../assets/shaders/{}'\nmargin = 3\nparams = {}", cells[1], cells[3]);
        assert_ne!(picture(&format!("{user}\nshader = 'mine'\n{shader}")), plain, "{row}");
        shaders += 1;
    }
    assert_eq!(shaders, std::fs::read_dir("assets/shaders").unwrap().count());
}
