//! `[shader.NAME]`, `[[effect]]`, `shader` and `params`.

use pixloom::glam::Vec2;
use pixloom::{Color, Effect, EffectSource, Params, Shader, Sprite};

use super::{assert_mistake, clean, load};

const WAVE: &str = "struct Params { reach: f32, glow: vec4f, by: vec2f, count: u32 }
fn shade(pixel: Pixel) -> vec4f { return params.glow; }";
const FILES: &[(&str, &[u8])] = &[
    ("wave.wgsl", WAVE.as_bytes()),
    ("plain.wgsl", b"fn shade(pixel: Pixel) -> vec4f { return pixel.color; }"),
    ("broken.wgsl", b"\xef\xbb\xbf// \r\nfn shade(pixel: Pixel) -> vec4f {\r\n    return pixel.colour;\r\n}\r\n"),
];
const DECLARED: &str = "[shader.wave]\nfile = 'wave.wgsl'\n";

#[test]
fn the_keys_become_scene_data() {
    let text = "
        [shader.wave]
        file = 'wave.wgsl'
        margin = 2
        params = { reach = 2, glow = '#ff8800' }
        [[effect]]
        shader = 'wave'
        [[effect]]
        name = 'last'
        shader = 'wave'
        on = 'output'
        visible = false
        params.by = [1, -2.5]
        [[layer]]
        name = 'wavy'
        shader = 'wave'
        params = { reach = 3, count = 7 }
        [[sprite]]
        name = 'own'
        size = [1, 1]
        layer = 'wavy'
        params = { reach = 4 }";
    let scene = clean(text, FILES);
    let wave = scene.find::<Shader>("wave").unwrap();
    assert_eq!(scene[wave].margin, 2);
    assert_eq!(scene[wave].params, Params::new().with("glow", Color::rgb(255, 136, 0)).with("reach", 2));

    let mut last = Effect::new(wave, EffectSource::Output);
    (last.visible, last.params) = (false, Params::new().with("by", Vec2::new(1.0, -2.5)));
    let effects: Vec<_> = scene.iter::<Effect>().map(|(_, effect)| effect.clone()).collect();
    assert_eq!(effects, [Effect::new(wave, EffectSource::World), last]);

    let own = scene[scene.find::<Sprite>("own").unwrap()].material.clone().unwrap();
    assert_eq!((own.shader, own.params), (wave, Params::new().with("reach", 4).with("count", 7)));
}

#[test]
fn a_mistake_in_a_shader_is_reported_once_with_its_own_line() {
    let text = "[shader.mine]\nfile = 'broken.wgsl'\n[[effect]]\nshader = 'mine'\nparams = { any = 1 }";
    assert_mistake(text, FILES, &["broken.wgsl:3", "`colour`", "return pixel.colour;", "scene.toml:2"]);
}

#[test]
fn a_mistaken_key_has_its_line_and_the_nearest_name() {
    let cases: [(&str, &[&str]); 12] = [
        ("params = { raech = 1 }", &["scene.toml:3", "`raech`", "did you mean `reach`"]),
        ("params = { reach = [1, 2] }", &["scene.toml:3", "`reach` takes one finite number"]),
        ("params = { reach = '#fff' }", &["`reach` takes"]),
        ("params = { reach = true }", &["invalid `reach`"]),
        ("params = { glow = [1, 1, 1] }", &["a colour or 4"]),
        ("params = { count = -1 }", &["unsigned"]),
        ("params = { count = 1.5 }", &["whole"]),
        ("textures = { noise = 'none.png' }", &["none.png"]),
        ("textures = { a = 'a', b = 'b', c = 'c', d = 'd', e = 'e' }", &["up to 4"]),
        ("[[effect]]\nshader = 'wav'", &["scene.toml:4", "did you mean `wave`"]),
        ("[[effect]]\non = 'world'", &["missing key `shader`"]),
        ("[shader.plain]\nfile = 'plain.wgsl'\nparams.reach = 1", &["no `struct Params`"]),
    ];
    for (keys, words) in cases {
        assert_mistake(&format!("{DECLARED}{keys}"), FILES, words);
    }
    assert_mistake("[shader.lost]\nfile = 'lost.wgsl'", FILES, &["lost.wgsl", "cannot read"]);
}

#[test]
fn params_without_a_shader_are_warned_of() {
    let (scene, warnings) = load("[[sprite]]\nsize = [1, 1]\nparams = { reach = 1 }", FILES);
    assert!(scene.is_ok() && warnings.contains("`params` has no effect"), "{warnings}");
}
