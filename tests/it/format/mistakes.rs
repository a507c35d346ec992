//! Each mistake gives one message, at its place.

use super::{EVERY_KEY, Folder, lines, load, loader, refuse};

/// What the cases below can refer to.
const DECLARED: &str = "
[image.hero]
file = 'art/sheet.png'
frame_size = [4, 4]
clips.walk.frames = [0, 1]
[[layer]]
name = 'hud'
kind = 'screen'
[[sprite]]
name = 'ana'
[[sprite]]
name = 'tag'
layer = 'hud'
attach = 'ana'
";

/// A scene whose last line is wrong, and words of the message. `;` separates lines.
const MISTAKES: &[(&str, &str)] = &[
    ("[canvs]", "did you mean `canvas`?"),
    ("fit = 'integer'", "`fit` is a key of [canvas]"),
    ("[canvas];format = 1", "`format` belongs at the top level"),
    ("[canvas];maxSize = [400, 400]", "did you mean `max_size`?"),
    ("[canvas];fit = 'leterbox'", "did you mean `letterbox`?"),
    ("[canvas];fit = 'zzz'", "expected one of `expand`, `letterbox`"),
    ("[canvas];fit = 3", "expected one of \"expand\""),
    ("[canvas];fit = integer", "quoted"),
    ("[canvas];fit = expand", "quoted"),
    ("[camera];follow = ['ana', top]", "quoted"),
    ("[camera];inset = { top = 1, top = 2 }", "duplicate key"),
    ("[canvas];border = #fff", "quoted"),
    ("[canvas];size = [8, 8;fit = 'integer'", "may be missing"),
    ("[camera];inset = { left = 1;zoom = 2", "may be missing"),
    ("[canvas];fit\u{a0}= 'integer'", "U+00A0"),
    ("[canvas];native = True", "lower case"),
    ("[canvas];size = [0, 8]", "a whole number from 1 to 8192, found `0`"),
    ("[canvas];size = [8193, 8]", "found `8193`"),
    ("[canvas];size = [8.5, 8]", "found `8.5`"),
    ("[canvas];size = [8, 8, 8]", "expected [width, height], found a list of 3"),
    ("[canvas];size = '8x8'", "found the text \"8x8\""),
    ("[canvas];size = [8, 8];size = [9, 9]", "duplicate key"),
    ("[canvas];native = 'yes'", "true or false"),
    ("[canvas];border = '#ff88f'", "`#ff88f` is not a colour"),
    ("[canvas];border = 0xff8800", "a colour such as"),
    ("[[canvas]]", "expected a table"),
    ("[text]", "`[[text]]`"),
    ("[camera];pitch = 0.5", "from 1 to 90"),
    ("[camera];zoom = inf", "finite"),
    ("[camera];distance = -1", "above 0"),
    ("[camera];position = [nan, 2]", "a finite number, found `nan`"),
    ("[camera];position = [1e999, 2]", "finite"),
    ("[camera];position = [1e300, 2]", "too large"),
    ("[camera];position = [1979-05-27, 2]", "found `1979-05-27`"),
    ("[camera];bounds = [0, 0, -1, 5]", "negative size"),
    ("[camera];inset = { lft = 1 }", "did you mean `left`?"),
    ("[camera];follow = 'anna'", "did you mean `ana`?"),
    ("[camera];[camera]", "duplicate key"),
    ("[image.a]", "missing key `file`"),
    ("[image.a];flie = 'art/sheet.png'", "did you mean `file`?"),
    ("[image.a];file = ''", "empty"),
    ("[image.a];file = 'art/gone.png'", "gone.png: cannot read it"),
    ("[image.a];file = 'art/tiny.fnt'", "tiny.fnt: it is a BMFont file, not a PNG"),
    (r#"[image.a];file = "art\tree.png""#, "backslash"),
    (r#"[image.a];file = "art\sheet.png""#, "backslash"),
    (r#"[image.a];file = "C:\Users\a.png""#, "backslash"),
    ("[image.a];file = 'art/sheet.png';frame_size = [17, 4]", "no frame of 17x4 fits"),
    ("[image.a];file = 'art/coin.json';frame_size = [2, 2]", "2 frames of its own"),
    ("[image.a];file = 'art/sheet.png';clips.a = { frames = [1] }", "no frame 1"),
    ("[image.a];file = 'art/sheet.png';clips.a = { frames = [] }", "empty"),
    ("[image.a];file = 'art/sheet.png';clips.a = { frames = [0], fps = -1 }", "0 or more"),
    ("[[layer]]", "missing key `name`"),
    ("[[layer]];name = 'a';[[layer]];name = 'a'", "the first is on line 2"),
    ("[[layer]];name = 'a';include = ['grass']", "needs a `map`"),
    ("[[layer]];name = 'a';map = 'art/map.tmx';include = ['grass', 'prop']", "did you mean `props`?"),
    ("[[layer]];name = 'a';map = 'art/map.tmx';exclude = ['Rocks']", "did you mean `rocks`?"),
    ("[[sprite]];name = 'a';[[sprite]];name = 'a'", "already a sprite named `a`"),
    ("[[sprite]];name = 7", "text in quotes"),
    ("[[sprite]];imgae = 'hero'", "did you mean `image`?"),
    ("[[sprite]];image = 'hreo'", "did you mean `hero`?"),
    ("[[sprite]];image = 'hero';pos = [1, 2]", "did you mean `position`?"),
    ("[[sprite]];image = 'hero';layer = 'actors'", "no layer is named `actors`"),
    ("[[sprite]];image = 'hero';frame = 8", "its frames are 0 to 7"),
    ("[[sprite]];image = 'hero';frame = -1", "whole number"),
    ("[[sprite]];image = 'hero';clip = 'wlak'", "did you mean `walk`?"),
    ("[[sprite]];image = 'hero';walk = { up = 'run' }", "no clip named `run`"),
    ("[[sprite]];image = 'hero';pivot = 'centre'", "did you mean `center`?"),
    ("[[sprite]];image = 'hero';pivot = [0.5, 1]", "found `0.5`"),
    ("[[sprite]];image = 'hero';path.points = [[1, 2], [3]]", "[x, y] or [x, y, z]"),
    ("[[sprite]];size = [1, 2];frame = 1", "needs an `image`"),
    ("[[sprite]];size = [-1, 2]", "found `-1`"),
    ("[[sprite]];size = [1, 2];clip = 'walk'", "needs an `image`"),
    ("[[text]];text = 'a';layer = 'hud';attach = 'anna'", "did you mean `ana`?"),
    ("[[sprite]];layer = 'hud';name = 'me';attach = 'me'", "a ring of sprites"),
    ("[[text]];text = 'a';font = 'gone.fnt'", "gone.fnt"),
    ("[[tilemap]];image = 'hero';legend.a = 0;rows = '''a;aa;axx'''", "'x' is not in the `legend`"),
    ("[[tilemap]];image = 'hero';rows = '''  ;\t'''", "'\\t' is not in the `legend`"),
    ("[[tilemap]];image = 'hero';rows = 'a';legend.a = 8", "no frame 8"),
    ("[[tilemap]];image = 'hero';rows = 'a';legend.a = 'run'", "no clip named `run`"),
    ("[[tilemap]];image = 'hero';rows = 'a';legend.a = true", "a frame's number or a clip's name"),
    ("[[tilemap]];image = 'hero';rows = 'a';legend.ab = 0", "one character"),
    ("[[layer]];name = 'a';level = 'Cave'", "needs a `map`"),
    ("[[layer]];name = 'a';walls = 'yes'", "true, false or a height"),
    ("[[layer]];name = 'a';kind = 'screen';crop = [0, 0, 4, -1]", "negative size"),
    ("[camera];room = [0, 180]", "above 0"),
    ("[[sprite]];image = 'hero';frame = 'run_01'", "no frame named `run_01`"),
    ("[[sprite]];image = 'hero';idle.up = 'wlak'", "did you mean `walk`?"),
    ("[[sprite]];image = 'hero';clip_speed = -1", "0 or more"),
    ("[[sprite]];image = 'hero';order = 0.5", "whole number"),
    ("[[sprite]];image = 'hero';parent = 'anna'", "did you mean `ana`?"),
    ("[[sprite]];name = 'me';parent = 'me'", "a ring of sprites that are each other's parents"),
    ("[[light]];radius = -1", "0 or more"),
    ("[[light]];angle = 361", "from 0 to 360"),
    ("[[light]];parent = 'anna'", "did you mean `ana`?"),
    ("[[light]];name = 'a';[[light]];name = 'a'", "already a light named `a`"),
    ("[lighting];steps = 1.5", "whole number"),
    ("[fog];start = 200", "`end`, 128, is nearer than its `start`, 200"),
    ("[[wall]]", "missing key `points`"),
    ("[[wall]];points = [[1, 2]]", "at least 2 items, and has 1"),
    ("[[shape]]", "missing key `kind`"),
    ("[[shape]];kind = 'elipse'", "did you mean `ellipse`?"),
    ("shape = [{ kind = 'rect' }]", "missing key `size`"),
    ("[[shape]];kind = 'polygon';points = [[0, 0], [1, 1]]", "at least 3 items"),
    ("[[shape]];kind = 'line';points = [[0, 0], [1e9, 1]]", "found `1e9`"),
    ("[[emitter]];life = [2, 1]", "larger number first"),
    ("[[emitter]];life = [1, 2, 3]", "a number or [least, most]"),
    ("[[emitter]];gravity = 9.8", "[x, y] or [x, y, z]"),
    ("[[emitter]];clip = 'walk'", "needs an `image`"),
    ("[[emitter]];image = 'hero';clip = 'wlak'", "did you mean `walk`?"),
    ("[[emitter]];life = 2;rate = 1e6", "2000000 would be alive, and the limit for an emitter is 1048576"),
    ("[[emitter]];rate = 1;burst = 2e6", "too many particles"),
];

const WARNINGS: &[(&str, &str)] = &[
    ("[camera];fov = 180", "counts as 179"),
    ("[camera];damping = [0, -1]", "counts as [0, 0]"),
    ("[camera];inset = { left = -1 }", "`left` is out of range"),
    ("[camera];inset = { match = 'height' }", "without `reference`"),
    ("[camera];follow = ['ana', 'ana']", "`ana` twice"),
    ("[camera];follow = 'tag'", "not followed"),
    ("[image.a];file = 'art/sheet.png';margin = 1", "without `frame_size`"),
    ("[image.a];file = 'art/sheet.png';slices = [9, 0, 8, 0]", "larger than a frame of 16x8"),
    ("[[layer]];name = 'a';opacity = 50", "counts as 1"),
    ("[[sprite]];image = 'hero';path = { points = [] }", "empty"),
    ("[[sprite]];size = [1, 2];anchor = 'top'", "screen"),
    ("[[sprite]];size = [1, 2];attach = 'ana'", "screen"),
    ("[[sprite]];fill = 'left'", "screen"),
    ("[[text]]", "without `text`"),
    ("[[tilemap]];image = 'hero';rows = 'a';legend = { a = 0, ' ' = 1 }", "a space is always empty"),
    ("[camera];zoom = -1", "counts as 0"),
    ("[[sprite]];image = 'hero';path = { speed = 3 }", "without `points`"),
    ("[[sprite]];layer = 'hud';fill = 'top';attach = 'ana'", "with `fill`"),
    ("tilemap = [{ image = 'hero' }]", "without `rows`"),
    ("[canvas];max_size = [100, 400]", "counts as [320, 400]"),
    ("[[layer]];name = 'a';kind = 'upright';reflection = 0.5", "only a ground layer"),
    ("[[layer]];name = 'a';kind = 'screen';parallax = 2", "on a screen layer"),
    ("[[layer]];name = 'a';period = 8", "without `repeat`"),
    ("[[sprite]]", "draws nothing"),
    ("[[sprite]];image = 'hero';color = '#f00'", "use `tint`"),
    ("[[sprite]];image = 'hero';clip_start = 1", "without `clip`"),
    ("[[sprite]];image = 'hero';shadow = true", "upright"),
    ("[[sprite]];image = 'hero';path.points = [[0, 0]];speed = 9", "`path.speed`"),
    ("[[sprite]];image = 'hero';path.points = [[0, 0]];control = 'wasd'", "with a `path`"),
    ("[[sprite]];layer = 'hud';fill = 'top';size = [1, 1]", "with `fill`"),
    ("[[text]];text = 'a';layer = 'hud';attach = 'ana';anchor = 'top'", "with `attach`"),
    ("[[layer]];name = 'a';crop = [0, 0, 4, 4]", "screen"),
    ("[[layer]];name = 'a';kind = 'screen';walls = true", "on a screen layer"),
    ("[[sprite]];image = 'hero';parent = 'tag';lit = true", "never lit"),
    ("[[sprite]];image = 'hero';parent = 'tag';anchor = 'top'", "with `parent`"),
    ("[[light]];flicker = 2", "counts as 1"),
    ("[[shape]];kind = 'line';points = [[0, 0], [1, 1]];fill = '#fff'", "no inside"),
    ("[[shape]];kind = 'rect';size = [4, 4];fill = '#fff';width = 2", "without a `color`"),
    ("emitter = [{ rate = 0 }]", "draws nothing"),
];

fn scene_of(case: &str) -> (String, usize) {
    (case.replace(';', "\n") + DECLARED, case.split(';').count())
}

#[test]
fn each_mistake_is_named_once_at_its_line() {
    load(DECLARED);
    let wrong = MISTAKES.iter().filter_map(|(case, words)| {
        let (text, line) = scene_of(case);
        let error = refuse(&text);
        let shown = error.to_string();
        let right = lines(&error) == [line] && shown.contains(words) && shown.contains(&format!("scene.toml:{line}:"));
        (!right).then(|| format!("{case} should say {words}:\n{shown}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_key_with_no_effect_or_out_of_range_is_a_warning() {
    for (case, words) in WARNINGS {
        let (text, line) = scene_of(case);
        let mut loader = loader(&text);
        loader.scene("scene.toml").unwrap();
        let [warning] = loader.warnings() else { panic!("{case}: {:?}", loader.warnings()) };
        assert!(warning.line() == Some(line) && warning.message().contains(words), "{case}: {warning}");
        assert!(warning.to_string().starts_with("warning: "));
    }
}

#[test]
fn a_mistake_is_shown_as_rustc_would() {
    let error = refuse("\u{feff}[[sprite]]\r\nname = 'é'\r\npath = { points = [[1, 2]], sped = 3 } # é\r\n");
    let want = "\
error: unknown key `sped` in `path`
  --> scene.toml:3:29
  |
3 | path = { points = [[1, 2]], sped = 3 } # é
  |                             ^^^^
  |
  = help: did you mean `speed`?";
    assert_eq!(error.to_string(), want);
    assert_eq!(error.diagnostics()[0].file(), "scene.toml");
    assert_eq!(error.diagnostics()[0].message(), "unknown key `sped` in `path`");
    assert_eq!(error.diagnostics()[0].help(), Some("did you mean `speed`?"));
}

#[test]
fn one_run_reports_every_mistake_in_file_order() {
    let text = "[[sprite]]\nlayer = 'x'\nimage = 'gone.png'\nopacity = nan\nzzz = 1\n[camera]\npitch = 0\nfollow = 'y'\n\
                [image.unused]\nfile = 'lost.png'\nclips.a.frames = [0,\n-1,\n-2]";
    assert_eq!(lines(&refuse(text)), [2, 3, 4, 5, 7, 8, 10, 12, 13]);
}

#[test]
fn a_mistake_in_a_declaration_is_not_blamed_on_its_users() {
    for (right, wrong) in [
        ("name = \"hud\"", "name = 1"),
        ("name = \"ana\"", "nmae = \"ana\""),
        ("kind = \"screen\"", "kind = \"sreen\""),
        ("file = \"art/sheet.png\"", "file = \"gone.png\""),
        ("frame_size = [4, 3]", "frame_size = [4]"),
        ("frame_size = [4, 3]", "framesize = [4, 3]"),
        ("frames = [2, 0, 1]", "frames = 2"),
        ("legend = {", "legnd = {"),
        ("map.tmx", "gone.tmx"),
        ("[image.", "[images."),
    ] {
        // Every header of a table must be misspelt for the table to count as that one mistake.
        let error = refuse(&EVERY_KEY.replacen(right, wrong, if right.starts_with('[') { usize::MAX } else { 1 }));
        assert_eq!(error.diagnostics().len(), 1, "{error}");
    }
}

#[test]
fn each_line_of_broken_syntax_is_reported() {
    assert_eq!(lines(&refuse("[canvas]\nfit = top\nborder = 'a\n[camera]\nzoom = .5\n[split\n")), [2, 3, 5, 6]);
}

#[test]
fn another_format_is_reported_alone() {
    let error = refuse("format = 2\nlights = 3\n[canvas]\nfit = bent");
    assert_eq!(lines(&error), [1]);
    assert!(error.to_string().contains("unknown format 2"));
}

#[test]
fn five_targets_are_refused_at_the_fifth() {
    let sprites: String = "abcde".chars().map(|name| format!("[[sprite]]\nname = '{name}'\n")).collect();
    assert_eq!(lines(&refuse(&format!("camera.follow = ['a', 'b', 'c', 'd',\n'e']\n{sprites}"))), [2]);
}

#[test]
fn a_flood_of_mistakes_is_counted_and_a_long_line_is_cut() {
    let sprites: String = (0..5000).map(|n| format!("{{ name = 'é{n}', layer = 'l{n}' }}, ")).collect();
    let error = refuse(&format!("sprite = [{sprites}]"));
    assert_eq!(error.diagnostics().len(), 100);
    let shown = error.to_string();
    assert!(shown.ends_with("4900 more not shown") && shown.lines().all(|line| line.chars().count() < 250));
}

#[test]
fn a_message_holds_nothing_that_a_terminal_would_obey() {
    for text in ["[[sprite]]\nlayer = \"\\u001b[2J\\n\"", "\u{1b}[2J"] {
        let error = refuse(text);
        assert!(!error.to_string().contains('\u{1b}') && !error.diagnostics()[0].message().contains('\n'));
    }
}

#[test]
fn too_many_tables_are_refused_at_the_first_past_the_limit() {
    let error = refuse(&"[[sprite]]\n".repeat((1 << 21) + 2));
    assert_eq!(lines(&error), [(1 << 21) + 1]);
    assert!(error.to_string().contains("2097152"));
}

#[test]
fn a_missing_comma_is_reported_once() {
    assert_eq!(lines(&refuse("sprite = [\n{ name = 'a' }\n{ name = 'b' },\n]\n[camera]\nzoom = 2")), [3]);
}

#[test]
fn each_clip_in_a_legend_counts_towards_the_limit_on_frames() {
    let legend: String = (0x4e00..0x4e40).filter_map(char::from_u32).map(|key| format!("'{key}' = 'c'\n")).collect();
    let text = "[image.a]\nfile = 'a.png'\nframe_size = [1, 1]\nclips.c.frames = [0]\n\
                [[tilemap]]\nimage = 'a'\nrows = ''\n[tilemap.legend]\n";
    let sheet = super::png_of(&pixloom::image::RgbaImage::new(256, 256));
    let mut loader =
        Folder::new().with("a.png", sheet).with("scene.toml", text.to_owned() + &legend).loader().budget(64 << 20);
    assert!(loader.scene("scene.toml").map(drop).unwrap_err().to_string().contains("too many frames"));
}

#[test]
fn deep_nesting_is_refused() {
    for text in ["a = ".to_owned() + &"[".repeat(50_000), "a.".repeat(50_000) + "a = 1", "a = {".repeat(50_000)] {
        assert!(!refuse(&text).diagnostics().is_empty());
    }
}

#[test]
fn cut_and_corrupted_files_load_or_say_why_not() {
    const PIECES: &[&str] =
        &["[", "]", "{", "}", "\"", "'", "=", ",", ".", "\n", "\r", "\\", "#", "é", "-", "0", "9e9", "\0"];
    let mut random = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for _ in 0..1500 {
        let mut folder = Folder::new().with("scene.toml", EVERY_KEY);
        let path = if random.u8(..5) == 0 { "art/sheet.png" } else { "scene.toml" };
        let bytes = folder.0.get_mut(std::path::Path::new(path)).unwrap();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=bytes.len());
            let end = if random.u8(..8) == 0 { bytes.len() } else { (start + random.usize(..4)).min(bytes.len()) };
            bytes.splice(start..end, random.choice(PIECES).unwrap().bytes().take(random.usize(..4)));
        }
        if let Err(error) = folder.loader().scene("scene.toml") {
            refused += 1;
            assert!(error.to_string().starts_with("error: ") && error.to_string().contains("scene.toml:"), "{error}");
        }
    }
    assert!((750..1500).contains(&refused), "{refused} were refused");
}
