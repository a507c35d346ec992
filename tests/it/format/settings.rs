//! `--set`.

use pixloom::glam::{dvec3, uvec2};
use pixloom::{Color, Fit, Layer, LoadError, Loader, Scene, Sprite, Text, Tilemap};

use super::{EVERY_KEY, loader};

fn set(text: &str, settings: &[&str]) -> Result<Scene, LoadError> {
    settings.iter().copied().fold(loader(text), Loader::set).scene("scene.toml")
}

#[test]
fn a_value_is_toml_or_bare_text() {
    let settings = ["canvas.fit=integer", "canvas.background=#fff", " canvas . size = [8, 9] ", "canvas.border='#f00'"];
    let canvas = set("", &settings).unwrap().canvas;
    assert_eq!((canvas.fit, canvas.size), (Fit::Integer, uvec2(8, 9)));
    assert_eq!((canvas.background, canvas.border), (Color::WHITE, Color::rgb(255, 0, 0)));

    for words in ["Game over", "1.50", "true", "a=b.c", "3 # left", "'tis", "12:30:00", "héros", ""] {
        let scene = set(EVERY_KEY, &[&format!("text.title.text={words}")]).unwrap();
        assert_eq!(scene[scene.find::<Text>("title").unwrap()].text, words);
    }
}

#[test]
fn items_are_chosen_by_name_or_number() {
    let settings =
        ["sprite.ana.position=[1,2]", "sprite.1.position.0=7", "layer.2.name=h.é", "tilemap.floor.legend.'.'=1"];
    let text = EVERY_KEY.replace("layer = \"hud\"", "layer = \"h.é\"");
    let scene = set(&text, &[&settings[..], &["layer.\"h.é\".opacity=0.5"]].concat()).unwrap();
    assert_eq!(scene[scene.find::<Sprite>("ana").unwrap()].position, dvec3(7.0, 2.0, 0.0));
    assert_eq!(scene[scene.find::<Layer>("h.é").unwrap()].opacity, 0.5);
    assert_eq!(scene[scene.find::<Tilemap>("floor").unwrap()].grid.iter().next().unwrap().1.index(), 1);
}

#[test]
fn the_last_setting_wins_and_the_rest_of_its_table_stays() {
    let scene =
        set("[camera]\npitch = 0\ninset.top = 3", &["camera.pitch=20", "camera.pitch=40", "camera.inset.left=5"]);
    let camera = scene.unwrap().camera;
    assert_eq!((camera.pitch, camera.inset.sides.left, camera.inset.sides.top), (40.0, 5.0, 3.0));
}

#[test]
fn a_mistake_is_shown_against_its_setting() {
    for (setting, underlined, words) in [
        ("canvas.fit=leterbox", "leterbox", "did you mean `letterbox`?"),
        ("canvas.fitt=integer", "fitt", "did you mean `fit`?"),
        ("fit=integer", "fit", "a key of [canvas]"),
        ("canvas.size=[8, 0]", "0", "from 1 to 8192"),
        ("canvas.size=[8, 8", "[8, 8", "unclosed array"),
        ("camera.inset={ left = nan }", "nan", "a finite number"),
        ("canvas.fit", "canvas.fit", "KEY=VALUE"),
        ("canvas..fit=1", "canvas..fit=1", "KEY=VALUE"),
        ("canvas.fit.x=1", "x", "not a table"),
        ("sprite.anna.frame=1", "anna", "did you mean `ana`?"),
        ("sprite.99.frame=1", "99", "numbered from 0"),
        ("sprite.ana.frame=9", "9", "no frame 9"),
    ] {
        let error = set(EVERY_KEY, &["canvas.native=false", setting]).map(drop).unwrap_err();
        let shown = error.to_string();
        assert!(error.diagnostics().len() == 1 && error.diagnostics()[0].line().is_none(), "{shown}");
        let underline = " ".repeat(setting.find(underlined).unwrap()) + &"^".repeat(underlined.len());
        assert!(shown.contains(&format!("1 | {setting}\n  | {underline}")), "{shown}");
        assert!(shown.contains("--set") && shown.contains(words), "{shown}");
    }
}

#[test]
fn any_setting_is_applied_or_refused() {
    const PIECES: &[&str] =
        &["sprite", "0", "text", "canvas", ".", ".", "=", "=", "[", "]", "{", "}", "\"", "'", "é", "\n", " ", "#", ","];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let setting: String = (0..random.usize(..9)).map(|_| *random.choice(PIECES).unwrap()).collect();
        if let Err(error) = set("[[sprite]]\nname = 'a'", &[&setting]) {
            assert!(error.to_string().contains("--set"), "{setting:?}: {error}");
        }
    }
}
