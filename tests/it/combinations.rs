//! Features that each work alone also work together.

use pixloom::glam::dvec2;
use pixloom::image::RgbaImage;
use pixloom::{Effect, EffectSource, Headless, PlanOptions, RenderError, Scene, Shader, Viewport};

use crate::support::{assert_alike, assert_pixels, draw, noise, pixel_at, typed};

fn pick<'a>(rng: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Random settings for the canvas and the camera.
fn settings(rng: &mut fastrand::Rng) -> String {
    [
        pick(
            rng,
            &[
                "",
                "camera.pitch = 40",
                "camera.projection = 'perspective'\ncamera.pitch = 65",
                "camera.height_axis = [-0.7, -0.7]",
            ],
        ),
        pick(rng, &["", "", "camera.yaw = 90", "camera.yaw = -37\ncamera.ground_scale = 1.3"]),
        pick(rng, &["", "canvas.fit = 'letterbox'", "canvas.fit = 'integer'", "canvas.fit = 'integer-crop'"]),
        pick(rng, &["", "", "canvas.native = true", "camera.scroll = 'smooth'", "camera.zoom = 2"]),
        pick(rng, &["", "", "canvas.blending = 'linear'"]),
        pick(rng, &["camera.position = [0.3, 0.4]", "camera.follow = 'a'", "camera.follow = ['a', 'b']"]),
        "canvas.size = [40, 30]\nsplit.line.width = 0",
    ]
    .join("\n")
}

const PLAYERS: &str = "{ name = 'a', position = [0.3, 0.4] }, { name = 'b', position = [70.2, 31.7] }";
const SIZES: [(u32, u32); 3] = [(80, 60), (133, 90), (61, 97)];

/// The pixels that are not border.
fn in_picture(scene: &Scene, (width, height): (u32, u32)) -> impl Fn(i32, i32) -> bool + use<> {
    let picture = scene.plan(Viewport::new(width, height)).picture();
    move |x, y| picture.contains(dvec2(x.into(), y.into())) && picture.contains(dvec2(x.into(), y.into()) + 0.999)
}

#[test]
fn a_flat_colour_blends_alike_under_any_view() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..60 {
        let (settings, size) = (settings(&mut rng), SIZES[rng.usize(..3)]);
        let (blend, opacity) = (pick(&mut rng, &["normal", "add", "multiply"]), pick(&mut rng, &["1", "0.5"]));
        let parallax = pick(&mut rng, &["1", "0.6"]);
        let (repeat, area) = [("'both'", 16), ("'none'", 100_000)][rng.usize(..2)];
        let content = format!(
            "canvas.background = '#c86420'
            layer = [{{ name = 'over', parallax = {parallax}, opacity = {opacity}, repeat = {repeat} }}]
            sprite = [{PLAYERS}, {{ layer = 'over', size = [{area}, {area}], pivot = 'center', color = '#2080c8', blend = '{blend}' }}]"
        );
        let blending = settings.lines().find(|line| line.contains("blending")).unwrap_or_default();
        let expected = draw(&typed(&format!("{blending}\n{content}"), &noise(1, 1)), 320, 180)[(9, 9)].0;
        let scene = typed(&format!("{settings}\n{content}"), &noise(1, 1));
        let is_shown = in_picture(&scene, size);
        assert_pixels(&draw(&scene, size.0, size.1), 2, &format!("{settings}\n{content}"), |x, y| {
            is_shown(x, y).then_some(expected)
        });
    }
}

#[test]
fn features_that_are_set_to_do_nothing_change_nothing() {
    let mut rng = fastrand::Rng::with_seed(6);
    let identity = Shader::new("fn shade(pixel: Pixel) -> vec4f { return pixel.color; }").unwrap();
    for case in 0..50 {
        let (settings, size) = (settings(&mut rng), SIZES[rng.usize(..3)]);
        let (blend, parallax) = (pick(&mut rng, &["normal", "add", "multiply"]), pick(&mut rng, &["1", "0.6"]));
        let text = format!(
            "{settings}\n{}
            layer = [
                {{ name = 'water', reflection = 0.5, repeat = 'both' }},
                {{ name = 'things', kind = 'upright', parallax = {parallax}, opacity = 0.9 }},
                {{ name = 'hud', kind = 'screen' }},
            ]
            sprite = [
                {PLAYERS},
                {{ layer = 'water', image = 'art.png' }},
                {{ layer = 'things', image = 'art.png', position = [4, 2], blend = '{blend}', flip_x = true }},
                {{ layer = 'things', image = 'art.png', position = [64, 33], rotation = 20 }},
                {{ layer = 'hud', image = 'art.png', size = [40, 3], position = [0, 14], opacity = 0.5 }},
            ]",
            pick(&mut rng, &["", "shadow = {}"])
        );
        let mut scene = typed(&text, &noise(8, 8));
        let expected = draw(&scene, size.0, size.1);
        let shader = scene.add(identity.clone());
        match case % 5 {
            0 => _ = scene.add(Effect::new(shader, EffectSource::World)),
            1 => _ = scene.add(Effect::new(shader, EffectSource::Output)),
            2 => scene.lighting = Some(pixloom::Lighting::new(pixloom::Color::WHITE)),
            3 => scene.fog = Some(pixloom::Fog::new(pixloom::Color::TRANSPARENT, 1.0, 2.0)),
            _ => scene
                .iter_mut::<pixloom::Layer>()
                .for_each(|(_, layer)| layer.material = Some(pixloom::Material::new(shader).into())),
        }
        assert_alike(&draw(&scene, size.0, size.1), &expected, 2, &format!("case {case}\n{text}"));
    }
}

#[test]
fn water_mirrors_a_sprite_as_it_looks_over_that_water() {
    for (blend, opacity) in ["normal", "add", "multiply"].into_iter().flat_map(|blend| [(blend, 1.0), (blend, 0.5)]) {
        let text = format!(
            "canvas.size = [16, 16]
            layer = [{{ name = 'water', reflection = 1 }}, {{ name = 'things', kind = 'upright' }}]
            sprite = [
                {{ layer = 'water', size = [16, 16], color = '#4080c0' }},
                {{ layer = 'things', image = 'art.png', position = [8, 8], blend = '{blend}', opacity = {opacity} }},
            ]"
        );
        let picture = draw(&typed(&text, &noise(8, 8)), 16, 16);
        assert_ne!(picture[(8, 9)], picture[(0, 9)]);
        assert_pixels(&picture, 1, blend, |x, y| pixel_at(&picture, x, 15 - y));
    }
}

#[test]
fn smooth_scrolling_shows_nothing_outside_the_bounds_at_any_scale() {
    for (corner, size) in [(5, (333, 187)), (5, (250, 141)), (95, (333, 187)), (95, (217, 131)), (95, (250, 141))] {
        let text = format!(
            "canvas = {{ size = [64, 36], background = '#f0f' }}
            camera = {{ follow = 'ana', scroll = 'smooth', bounds = [0, 0, 100, 100] }}
            sprite = [{{ size = [100, 100], color = '#0f0' }}, {{ name = 'ana', position = [{corner}, {corner}] }}]"
        );
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), size.0, size.1), 0, &text, |_, _| Some([0, 255, 0, 255]));
    }
}

#[test]
fn tiled_ground_in_perspective_is_the_same_at_any_size() {
    let art = RgbaImage::from_fn(8, 8, |x, y| [30 * x as u8, 30 * y as u8, 0, 255].into());
    let [modest, huge] = [13_440, 4_193_280].map(|side| {
        let text = format!("camera = {{ projection = 'perspective', pitch = 35 }}\nsprite = [{{ image = 'art.png', size = [{side}, {side}], pivot = 'center' }}]");
        draw(&typed(&text, &art), 320, 180)
    });
    assert_pixels(&huge, 2, "a huge ground", |x, y| pixel_at(&modest, x, y).filter(|_| y > 20));
}

#[test]
fn one_budget_covers_all_the_layers_of_a_frame_and_can_be_raised() {
    let refusal = |text: &str, budget| {
        let options = PlanOptions { budget, ..PlanOptions::default() };
        let frame = typed(text, &noise(400, 400)).plan_with(Viewport::new(320, 180), &options);
        matches!(Headless::new().unwrap().render(&frame), Err(RenderError::TooLarge(why)) if why.contains("--frame-budget"))
    };
    assert!(refusal(
        "layer = [{ name = 'default', repeat = 'both', period = 1 }]\nsprite = [{ image = 'art.png' }]",
        1
    ));
    let layers = (0..80).map(|index| format!("[[layer]]\nname = '{index}'\nrepeat = 'both'\nperiod = 1\n[[sprite]]\nlayer = '{index}'\nsize = [1, 1]\nopacity = 0\n"));
    let layers: String = layers.collect();
    assert!(refusal(&layers, 1) && !refusal(&layers, 2));
}

#[test]
fn a_tiny_output_of_endless_ground_is_drawn_like_a_large_one() {
    let rows = "aaaaaaaaaaaaaaaa\\n".repeat(16);
    let text = format!(
        "canvas.background = '#0f0'
        camera = {{ projection = 'perspective', pitch = 3 }}
        layer = [{{ name = 'default', repeat = 'both' }}]
        tilemap = [{{ image = 'art.png', rows = \"{rows}\", legend = {{ a = 0 }} }}]"
    );
    let scene = typed(&text, &RgbaImage::from_pixel(16, 16, [255, 0, 0, 255].into()));
    for side in 1..4 {
        assert_eq!(draw(&scene, side, side)[(0, 0)][3], 255);
    }
    assert_pixels(&draw(&scene, 8, 8), 0, "8x8", |_, y| {
        [(1, [0, 255, 0, 255]), (7, [255, 0, 0, 255])].iter().find(|row| row.0 == y).map(|row| row.1)
    });
}

#[test]
fn a_map_layer_blends_alike_flat_and_baked() {
    for mode in ["normal", "add", "multiply"] {
        let map = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
            <tileset firstgid="1" name="a" tilewidth="1" tileheight="1" tilecount="1" columns="1"><image source="a.png"/></tileset>
            <layer name="a" width="1" height="1" mode="{mode}"><data encoding="csv">1</data></layer></map>"#
        );
        let [flat, baked] = ["orthographic", "perspective"].map(|projection| {
            let text = format!(
                "canvas = {{ size = [16, 16], background = '#c86420' }}
                camera.projection = '{projection}'
                layer = [{{ name = 'a', map = 'a.tmx', repeat = 'both' }}]"
            );
            let art = crate::art::png(&[[[32, 128, 200, 255]]]);
            let files = [("scene.toml", text.as_bytes()), ("a.tmx", map.as_bytes()), ("a.png", &art)];
            draw(&crate::art::loader(&files).scene("scene.toml").unwrap(), 16, 16)
        });
        assert_ne!(flat[(8, 8)].0, [0xc8, 0x64, 0x20, 255]);
        assert_alike(&baked, &flat, 1, mode);
    }
}
