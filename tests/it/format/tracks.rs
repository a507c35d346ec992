//! Tracks, from a file and from a game.

use pixloom::glam::{DVec2, DVec3, UVec2, dvec2, dvec3};
use pixloom::*;
use serde_json::Value;

use crate::support::{assert_alike, draw, noise, typed};

fn scene(text: &str) -> Scene {
    typed(text, &noise(16, 4))
}

fn at(text: &str, time: f64) -> Scene {
    let mut scene = scene(text);
    scene.set_time(time);
    scene
}

fn named<'a, T: Item>(scene: &'a Scene, name: &str) -> &'a T {
    &scene[scene.find(name).unwrap()]
}

fn track(key: &str, times: &str, values: &str) -> String {
    format!("[[track]]\nkey = '{key}'\ntimes = {times}\nvalues = {values}\n")
}

#[test]
fn eases_repeats_and_jumps_follow_their_formulas() {
    for (more, time, expected) in [
        ("", -5.0, 10.0),
        ("", 1.5, 12.5),
        ("", 3.0, 40.0),
        ("", 4.0, 45.0),
        ("", 1e9, 50.0),
        ("ease = 'in'", 2.0, 12.5),
        ("ease = 'out'", 2.0, 17.5),
        ("ease = 'in-out'", 1.5, 11.5625),
        ("ease = 'step'", 2.99, 10.0),
        ("repeat = 'loop'", 0.5, 10.0),
        ("repeat = 'loop'", 5.0, 10.0),
        ("repeat = 'loop'", 4002.0, 15.0),
        ("repeat = 'ping-pong'", 5.0, 50.0),
        ("repeat = 'ping-pong'", 8.0, 15.0),
        ("repeat = 'ping-pong'", 10.0, 15.0),
    ] {
        let found = at(&(track("camera.pitch", "[1, 3, 3, 5]", "[10, 20, 40, 50]") + more), time).camera.pitch;
        assert!((found - expected).abs() < 1e-6, "{more} at {time}: {found}");
    }
}

const WORLD: &str = "canvas.size = [48, 32]
camera.position = [24, 16]
palette.colors = ['#000', '#fff', '#f00', '#00f', '#888']
[image.art]
file = 'art.png'
frame_size = [4, 4]
clips = { a.frames = [1], b.frames = [3] }
[[layer]]
name = 'up'
[[sprite]]
name = 'ana'
image = 'art'
position = [8, 8]
layer = 'up'
[[sprite]]
name = 'box'
size = [6, 6]
color = '#f88'
position = [30, 20]
[[sprite]]
name = 'walker'
size = [2, 2]
path.points = [[0, 28], [40, 28]]
[[text]]
name = 'say'
text = 'a'
[[shape]]
kind = 'rect'
size = [9, 9]
position = [20, 4]
[[layer]]
name = 'solids'
kind = 'upright'
[[block]]
layer = 'solids'
size = [5, 5, 3]
position = [38, 10]
[[sprite]]
size = [3, 3]
position = [14, 20]
recolor = 'team'
[recolor.team]
from = ['#fff']
";

#[test]
fn the_picture_is_the_one_that_a_setting_gives() {
    for (key, values, halfway) in [
        ("sprite.ana.position", "[[0, 0], [30, 10, 4]]", "[15, 5, 2]"),
        ("sprite.ana.position.0", "[0, 40]", "20"),
        ("sprite.0.rotation", "[0, 900]", "450"),
        ("sprite.ana.scale", "[1, [5, 3]]", "[3, 2]"),
        ("sprite.ana.frame", "[0, 3]", "2"),
        ("sprite.ana.clip", "['b', 'a']", "b"),
        ("sprite.ana.visible", "[false, true]", "false"),
        ("sprite.ana.pivot", "[[0, 0], [-5, 4]]", "[-2, 2]"),
        ("sprite.box.tint", "['#fff', '#00f']", "#8080ff"),
        ("sprite.box.color", "['#00f', '#00f']", "#00f"),
        ("sprite.walker.path.speed", "[0, 20]", "10"),
        ("layer.up.offset", "[[0, 0], [8, 8]]", "[4, 4]"),
        ("text.say.text", "['hi', 'ho']", "hi"),
        ("shape.0.size", "[[2, 2], [9, 12]]", "[6, 7]"),
        ("shape.0.fill", "['#f00', '#f00']", "#f00"),
        ("image.art.pivot", "[[0, 0], [4, 4]]", "[2, 2]"),
        ("palette.dither", "[4, 0]", "4"),
        ("lighting.ambient", "['#000', '#fff']", "#808080"),
        ("camera.position.1", "[0, 20]", "10"),
        ("block.0.size.2", "[2, 12]", "7"),
        ("block.0.top", "['#f00', '#00f']", "#800080"),
        ("recolor.team.to", "[['#f00'], ['#00f']]", "['#800080']"),
        ("camera.inset.left", "[0, 16]", "8"),
    ] {
        let mut png = std::io::Cursor::new(Vec::new());
        noise(16, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let read =
            move |path: &std::path::Path| Ok(if path == "s.toml" { WORLD.into() } else { png.get_ref().clone() });
        let mut set = Loader::new().reader(read).set(format!("{key}={halfway}")).scene("s.toml").unwrap();
        set.set_time(1.0);
        let expected = draw(&set, 48, 32);
        assert_alike(&draw(&at(&(WORLD.to_owned() + &track(key, "[0, 2]", values)), 1.0), 48, 32), &expected, 0, key);
        assert!(draw(&at(WORLD, 1.0), 48, 32) != expected, "{key} changes nothing");
    }
}

#[test]
fn of_two_tracks_on_one_key_the_later_wins_even_after_its_end() {
    let text = track("camera.offset", "[0, 10]", "[[0, 0], [10, 10]]") + &track("camera.offset.1", "[0, 1]", "[0, 7]");
    assert_eq!(at(&text, 5.0).camera.offset, dvec2(5.0, 7.0));
}

#[test]
fn a_scene_has_its_first_values_as_it_loads_and_rests_after_its_last() {
    let mut scene = scene(&track("camera.zoom", "[1, 2]", "[3, 4]"));
    assert!(scene.camera.zoom == 3.0 && scene.is_animated());
    scene.advance(2.0);
    assert!(scene.camera.zoom == 4.0 && !scene.is_animated());
    scene.set_time(1.5);
    assert_eq!(scene.camera.zoom, 3.5);
}

/// A loader for a scene beside a shader, with every image 16 x 4.
fn with_shader(text: String) -> Loader {
    let mut png = std::io::Cursor::new(Vec::new());
    noise(16, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
    Loader::new().reader(move |path| {
        Ok(match path.extension().and_then(|extension| extension.to_str()) {
            Some("toml") => text.clone().into(),
            Some("wgsl") => "struct Params { amount: f32, bands: i32 }
                fn shade(pixel: Pixel) -> vec4f { return pixel.color * params.amount * f32(params.bands); }"
                .into(),
            _ => png.get_ref().clone(),
        })
    })
}

const SHADED: &str = "shader.dim.file = 'dim.wgsl'
effect = [{ shader = 'dim' }]
layer = [{ name = 'dim', shader = 'dim', params.amount = 0.5 }]
sprite = [{ name = 'ana', layer = 'dim', image = 'art.png' }, { name = 'box', size = [1, 1] }]
";

#[test]
fn params_mix_and_whole_ones_are_rounded() {
    let keys = ["sprite.ana.params.bands", "effect.0.params.amount", "shader.dim.params.amount"];
    let tracks = keys.map(|key| track(key, "[0, 4]", "[0, 3]")).concat();
    let mut scene = with_shader(SHADED.to_owned() + &tracks).scene("s.toml").unwrap();
    scene.set_time(1.0);
    let own = &named::<Sprite>(&scene, "ana").material.as_ref().unwrap().params;
    assert_eq!(*own, Params::new().with("amount", 0.5).with("bands", 1));
    assert_eq!(scene.iter::<Effect>().next().unwrap().1.params.get("amount"), Some(0.75.into()));
    assert_eq!(named::<Shader>(&scene, "dim").params.get("amount"), Some(0.75.into()));
}

#[test]
fn each_mistake_is_named_once_on_its_line() {
    const KEY: usize = 6;
    for (key, times, values, line, words) in [
        ("canvas.backgrund", "[0]", "['#fff']", KEY, "did you mean `background`?"),
        ("camera.rotation", "[0]", "[0]", KEY, "did you mean `yaw`?"),
        ("sprits.ana.opacity", "[0]", "[0]", KEY, "did you mean `sprite`?"),
        ("sprite.anna.opacity", "[0]", "[0]", KEY, "did you mean `ana`?"),
        ("sprite.2.opacity", "[0]", "[0]", KEY, "it has 2"),
        ("sprite.ana.image", "[0]", "['art.png']", KEY, "cannot change `image`"),
        ("canvas.fit", "[0]", "['integer']", KEY, "cannot change `fit`"),
        ("sprite.ana", "[0]", "[0]", KEY, "cannot change"),
        ("camera", "[0]", "[0]", KEY, "cannot change `camera`"),
        ("sprite.ana.position.3", "[0]", "[0]", KEY, "cannot change `position.3`"),
        ("sprite.ana.size.0", "[0]", "[4]", KEY, "needs the sprite to have a `size`"),
        ("camera..zoom", "[0]", "[0]", KEY, "not the path of a key"),
        ("camera.zoom=2", "[0]", "[0]", KEY, "not the path of a key"),
        ("sprite.box.frame", "[0]", "[1]", KEY, "needs an `image`"),
        ("sprite.box.params.amount", "[0]", "[1]", KEY, "needs a `shader`"),
        ("sprite.ana.params.amont", "[0, 1]", "[1, 2]", KEY, "did you mean `amount`?"),
        ("camera.zoom", "[]", "[]", KEY + 1, "empty"),
        ("camera.zoom", "[0, 2, 1]", "[1, 1, 1]", KEY + 1, "1 comes after 2"),
        ("camera.zoom", "[0, 1]", "[1]", KEY + 2, "`values` has 1 items, but `times` has 2"),
        ("camera.zoom", "[0]", "1", KEY + 2, "a list"),
        ("camera.pitch", "[0, 1]", "[45,\n400]", KEY + 3, "from 1 to 90"),
        ("lighting.ambient", "[0]", "[3]", KEY + 2, "a colour"),
        ("sprite.ana.frame", "[0]", "[9]", KEY + 2, "no frame 9"),
        ("sprite.ana.clip", "[0]", "['run']", KEY + 2, "no clip named `run`"),
        ("sprite.ana.params.bands", "[0]", "[0.5]", KEY + 2, "whole number"),
    ] {
        let error = with_shader(SHADED.to_owned() + &track(key, times, values)).scene("s.toml").unwrap_err();
        let [only] = error.diagnostics() else { panic!("{key}: {error}") };
        assert!(only.line() == Some(line) && only.to_string().contains(words), "{key} should say {words}: {error}");
    }
}

/// A later key that is declared without a destination fails here, unless it is listed as fixed.
#[test]
fn every_number_colour_and_switch_of_the_schema_can_be_tracked() {
    const FIXED: &[&str] = &["format", "image.0.frame_size", "image.0.margin", "image.0.spacing"];
    fn is_plain(schema: &Value) -> bool {
        let is_number = |schema: &Value| schema["type"] == "number" || schema["type"] == "integer";
        let is_one = is_number(schema) || schema["type"] == "boolean" || schema["pattern"].is_string();
        is_one || is_number(&schema["items"]) || schema["anyOf"].as_array().is_some_and(|all| all.iter().all(is_plain))
    }
    fn paths(schema: &Value, prefix: &str, found: &mut Vec<String>) {
        for (key, schema) in schema["properties"].as_object().into_iter().flatten().filter(|(key, _)| *key != "track") {
            found.extend(is_plain(schema).then(|| format!("{prefix}{key}")));
            paths(schema, &format!("{prefix}{key}."), found);
            for items in [&schema["items"], &schema["additionalProperties"]].into_iter().filter(|_| prefix.is_empty()) {
                paths(items, &format!("{key}.0."), found);
            }
        }
    }
    let mut found = Vec::new();
    paths(&serde_json::from_str(&scene_schema()).unwrap(), "", &mut found);
    let tracks: String = found.iter().map(|key| track(key, "[0]", "[{}]")).collect();
    let head = super::EVERY_KEY.split("[[track]]").next().unwrap();
    // One load lists at most 100 mistakes. A key that takes tracks complains of its value instead.
    let tracks: Vec<_> = tracks.split_inclusive("[{}]\n").collect();
    let mut refused = Vec::new();
    for (tracks, keys) in tracks.chunks(50).zip(found.chunks(50)) {
        let error = super::loader(&(head.to_owned() + &tracks.concat())).scene("scene.toml").unwrap_err();
        let on_key =
            |at: usize| error.diagnostics().iter().any(|it| it.line() == Some(head.lines().count() + 4 * at + 2));
        refused.extend((0..keys.len()).filter(|at| on_key(*at)).map(|at| keys[at].as_str()));
    }
    assert!(found.len() > 100);
    assert_eq!(refused, FIXED);
}

const CHASE: &str = "canvas.size = [96, 64]
camera = { follow = 'ana', damping = 0.3, dead_zone = [8, 8] }
sprite = [
    { name = 'ana', size = [2, 2] },
    { name = 'bo', size = [2, 2], color = '#f00' },
    { name = 'floor', image = 'art.png', size = [400, 400], position = [-100, -100], order = -1 },
]
emitter = [{ name = 'smoke', parent = 'ana', rate = 23, life = 2, color = '#0f0' }, { rate = 500, color = '#00f' }]
[[track]]
key = 'sprite.ana.position'
times = [0, 1, 1.7]
values = [[0, 0], [60, 20], [10, 45]]
ease = 'in-out'
repeat = 'ping-pong'
[[track]]
key = 'sprite.bo.position'
times = [0, 6]
values = [[5.3, 9], [77, 31]]
[[track]]
key = 'emitter.1.position'
times = [0, 6]
values = [[0, 30], [90, 0]]
";

#[test]
fn a_time_is_drawn_alike_at_any_frame_rate_and_with_no_earlier_frame() {
    for seconds in [1, 4] {
        let jumped = at(CHASE, seconds.into());
        let expected = draw(&jumped, 96, 64);
        for fps in [30, 144] {
            let mut played = scene(CHASE);
            (0..=seconds * fps).for_each(|frame| played.set_time(f64::from(frame) / f64::from(fps)));
            assert_alike(&draw(&played, 96, 64), &expected, 0, &format!("{seconds} s at {fps} fps"));
        }
        let mut rewound = at(CHASE, 9.0);
        rewound.set_time(seconds.into());
        assert_alike(&draw(&rewound, 96, 64), &expected, 0, "rewound");
    }
}

#[test]
fn a_track_leaves_the_trail_and_the_lag_that_a_path_does() {
    let head = "canvas.size = [96, 16]\ncamera = { follow = 'ana', damping = 0.4 }\n\
                emitter = [{ parent = 'ana', rate = 7, life = 2 }]\n[[sprite]]\nname = 'ana'\nsize = [1, 1]\n";
    let walked = draw(&at(&format!("{head}path = {{ points = [[0, 0], [100, 0]], speed = 20 }}"), 3.01), 96, 16);
    let tracked = at(&(head.to_owned() + &track("sprite.ana.position", "[0, 5]", "[[0, 0], [100, 0]]")), 3.01);
    assert_alike(&draw(&tracked, 96, 16), &walked, 0, "");
    assert!(walked.pixels().filter(|pixel| pixel[0] > 0).count() > 12);
}

#[test]
fn what_a_track_moves_does_not_tremble_under_a_camera_that_a_track_moves() {
    let text = "sprite = [{ name = 'bo', size = [1, 1] }]\n".to_owned()
        + &track("camera.position", "[0, 10]", "[[0, 0], [370, 0]]")
        + &track("sprite.bo.position", "[0, 10]", "[[0.4, 0], [410, 0]]");
    let shown = |frame: i32| {
        let scene = at(&text, f64::from(frame) / 60.0);
        scene.plan(Viewport::new(320, 180)).locate(&scene, scene.find("bo").unwrap()).unwrap().x
    };
    let points: Vec<_> = (1..200).map(shown).collect();
    assert!(points.is_sorted() && points[198] > points[0] + 10.0, "{points:?}");
}

fn with_hero() -> (Scene, Id<Sprite>) {
    let mut scene = Scene::new();
    let hero = scene.add(Sprite::solid(UVec2::ONE, Color::WHITE));
    (scene, hero)
}

#[test]
fn a_game_starts_a_track_asks_for_its_end_and_stops_it() {
    let (mut scene, hero) = with_hero();
    scene.advance(10.0);
    let fade = scene.start(Track::new(hero, |it| &mut it.opacity, [(0.0, 0.75), (1.0, 0.25)]));
    let hop = Track::new(hero, |it| &mut it.position, [(0.0, DVec3::ZERO), (2.0, dvec3(0.0, 0.0, 8.0))]);
    let hop = scene.start(hop.repeated(Repeat::PingPong));
    assert_eq!(scene[hero].opacity, 0.75);
    scene.advance(0.5);
    assert_eq!((scene[hero].opacity, scene[hero].position.z, scene.track_ended(fade)), (0.5, 2.0, false));
    scene.advance(2.5);
    assert_eq!((scene[hero].opacity, scene.track_ended(fade), scene.track_ended(hop)), (0.25, true, false));

    scene[hero].opacity = 1.0;
    scene.remove(hop);
    scene.advance(0.5);
    assert_eq!((scene[hero].opacity, scene[hero].position.z, scene.iter::<Track>().count()), (1.0, 4.0, 0));
}

#[test]
fn a_started_track_replaces_one_on_its_field_and_goes_with_its_item() {
    let (mut scene, hero) = with_hero();
    let slow = scene.start(Track::new(hero, |it| &mut it.opacity, [(0.0, 0.0), (9.0, 1.0)]));
    let spin = scene.start(Track::new(hero, |it| &mut it.rotation, [(0.0, 0.0), (1.0, 9.0)]).repeated(Repeat::Loop));
    scene.start(Track::new(hero, |it| &mut it.opacity, [(0.0, 1.0), (0.5, 0.0)]));
    (0..4).for_each(|_| scene.advance(0.5));
    assert_eq!((scene[hero].opacity, scene.track_ended(slow), scene.track_ended(spin)), (0.0, true, false));
    scene.remove(hero);
    scene.advance(0.1);
    assert_eq!(scene.iter::<Track>().count(), 0);
}

#[test]
fn only_tracks_on_the_screen_run_while_the_world_is_paused() {
    let (mut scene, hero) = with_hero();
    let hud = scene.add(Layer::new(LayerKind::Screen));
    let label = scene.add(Text::new("Paused").on(hud));
    scene.paused = true;
    scene.advance(3.0);
    let fade = [(0.0, 0.0), (1.0, 1.0)];
    scene.start(Track::new(hero, |it| &mut it.opacity, fade));
    assert!(!scene.is_animated());
    scene.start(Track::new(label, |it| &mut it.opacity, fade));
    scene.start(Track::new(hud, |it| &mut it.opacity, fade));
    scene.advance(0.5);
    assert_eq!([scene[hero].opacity, scene[label].opacity, scene[hud].opacity], [0.0, 0.5, 0.5]);
}

#[test]
fn a_track_on_another_field_does_not_change_how_the_camera_follows() {
    let cameras = [false, true].map(|flashes| {
        let (mut scene, hero) = with_hero();
        (scene.camera.follow, scene.camera.damping) = (vec![hero], DVec2::splat(0.2));
        if flashes {
            scene.start(Track::new(hero, |it| &mut it.flash, [(0.0, Color::WHITE), (9.0, Color::TRANSPARENT)]));
        }
        for _ in 0..30 {
            scene[hero].step(DVec2::X * 3.0);
            scene.advance(1.0 / 30.0);
        }
        scene.plan(Viewport::new(320, 180)).views()[0].camera()
    });
    assert_eq!(cameras[0], cameras[1]);
}

#[test]
fn turns_add_up_and_never_go_back() {
    let mut scene = Scene::new();
    let mut yaws = Vec::new();
    for frame in 0..60 {
        if [0, 7, 8].contains(&frame) {
            scene.turn_camera(90.0, 0.4);
        }
        scene.advance(1.0 / 60.0);
        yaws.push(scene.camera.yaw);
    }
    assert!(yaws.is_sorted() && yaws[0] < 1.0 && yaws[59] == 270.0 && !scene.is_animated(), "{yaws:?}");
    scene.turn_camera(-90.0, 0.0);
    assert_eq!(scene.camera.yaw, 180.0);
}

#[test]
fn a_track_or_a_setting_gives_a_layer_its_height() {
    let text = "[[layer]]\nname = 'up'\noffset = [3, 4]\n";
    let tracked = at(&(text.to_owned() + &track("layer.up.offset.2", "[0, 2]", "[0, 10]")), 1.0);
    let set = Loader::new().reader(move |_| Ok(text.into())).set("layer.up.offset.2=5").scene("s.toml").unwrap();
    for scene in [tracked, set] {
        let layer: &Layer = named(&scene, "up");
        assert_eq!((layer.offset, layer.z), (dvec2(3.0, 4.0), 5.0));
    }
}

#[test]
fn tracks_on_both_the_colour_and_the_tint_of_a_rectangle_are_a_mistake() {
    let tracks = ["color", "tint"].map(|key| track(&format!("sprite.0.{key}"), "[0]", "['#f00']")).concat();
    let loader = Loader::new().reader(move |_| Ok(format!("[[sprite]]\nsize = [1, 1]\n{tracks}").into()));
    assert!({ loader }.scene("s.toml").unwrap_err().to_string().contains("not on both"));
}
