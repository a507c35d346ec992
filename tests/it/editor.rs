//! The editor's core, worked as a host works it: with pointer and key events, and no GPU.

mod painting;
mod spellings;
mod tools;

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pixloom::edit::{Editor, Input, Response};
use pixloom::glam::{DVec2, DVec3, UVec2};
use pixloom::image::{ImageFormat, RgbaImage};
use pixloom::{Block, Emitter, Item, Light, Loader, Scene, Sprite, Text, Tilemap, Wall};

use crate::support::noise;

const SIZE: UVec2 = UVec2::new(1280, 840);

/// Each looks at (160, 90).
const CAMERAS: [&str; 5] = [
    "",
    "pitch = 40\nyaw = 110",
    "projection = 'isometric'",
    "projection = 'perspective'\npitch = 45\nfov = 40",
    "projection = 'perspective'\npitch = 55\nyaw = -30\nfov = 30\nzoom = 0.8",
];

const WORLD: &str = r##"
[image.tiles]
file = "tiles.png"
frame_size = [16, 16]

[image.tree]
file = "tree.png"

[[layer]]
name = "ground"

[[layer]]
name = "things"
kind = "upright"

[[layer]]
name = "hud"
kind = "screen"
"##;

fn png(art: RgbaImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    art.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// Gives `text` as the scene file.
fn loader_of(text: String) -> Loader {
    let (tiles, tree) = (png(noise(64, 64)), png(noise(12, 20)));
    Loader::new().reader(move |path| match path.to_str().unwrap() {
        "scene.toml" => Ok(text.clone().into()),
        "tiles.png" => Ok(tiles.clone()),
        "map.tmx" => Ok(r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>"#.into()),
        _ => Ok(tree.clone()),
    })
}

/// An editor with someone at it.
struct User(Editor);

impl User {
    fn of(text: &str) -> Self {
        let mut editor = Editor::new("scene.toml", text, loader_of(String::new()));
        assert!(editor.mistakes().is_none(), "{:?}", editor.mistakes());
        editor.resize(SIZE, 2);
        Self(editor)
    }

    fn new(camera: &str, items: &str) -> Self {
        Self::of(&format!("[camera]\nposition = [160, 90]\n{camera}\n{WORLD}\n{items}"))
    }

    /// Where a world point is shown.
    fn at(&self, point: [f64; 3]) -> DVec2 {
        self.0.frames()[0].views()[0].project(point.into()).unwrap()
    }

    fn send(&mut self, input: Input) -> Response {
        let response = self.0.input(input);
        match response {
            Response::Undo => _ = self.0.undo(),
            Response::Redo => _ = self.0.redo(),
            _ => {}
        }
        response
    }

    /// Keys such as `b 2 ctrl+z`.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            let name = key.rsplit_once('+').filter(|_| key != "+").map_or(key, |(_, name)| name);
            self.send(Input::Key { name, command: key.contains("ctrl+"), shift: key.contains("shift+") });
        }
        self
    }

    fn hold(&mut self, from: DVec2, to: DVec2, shift: bool) {
        self.send(Input::Press { at: from, pans: false, shift });
        for share in [0.5, 1.0] {
            self.send(Input::Move(from.lerp(to, share)));
        }
    }

    fn drag_on_screen(&mut self, from: DVec2, to: DVec2, shift: bool) -> Response {
        self.hold(from, to, shift);
        self.send(Input::Release)
    }

    fn drag(&mut self, from: [f64; 3], to: [f64; 3]) -> Response {
        self.drag_on_screen(self.at(from), self.at(to), false)
    }

    fn click(&mut self, at: [f64; 3]) -> Response {
        self.drag(at, at)
    }

    fn nth<T: Item>(&self, index: usize) -> &T {
        self.0.scene().iter().nth(index).unwrap_or_else(|| panic!("too few in\n{}", self.0.text())).1
    }

    #[track_caller]
    fn assert_has(&self, lines: &str) {
        assert!(self.0.text().contains(lines), "no `{lines}` in\n{}", self.0.text());
    }
}

/// All that the tools can change in a scene.
fn summary(scene: &Scene) -> Vec<String> {
    let mut all = Vec::new();
    all.extend(
        scene.iter::<Sprite>().map(|(_, it)| format!("sprite {} {} {}", it.position, it.rotation, it.direction)),
    );
    all.extend(
        scene
            .iter::<Block>()
            .map(|(_, it)| format!("block {:?}", (it.position, it.size, it.rotation, it.slope, it.steps, it.color))),
    );
    all.extend(
        scene.iter::<Light>().map(|(_, it)| format!("light {:?}", (it.position, it.radius, it.direction, it.angle))),
    );
    all.extend(scene.iter::<Emitter>().map(|(_, it)| format!("emitter {}", it.position)));
    all.extend(scene.iter::<Text>().map(|(_, it)| format!("text {}", it.position)));
    all.extend(scene.iter::<Wall>().map(|(_, it)| format!("wall {:?}", it.points)));
    for (_, map) in scene.iter::<Tilemap>() {
        let place =
            |cell| map.position + map.grid.cell_center(cell).extend(0.0) + DVec3::Z * f64::from(map.height(cell));
        let mut cells = Vec::from_iter(map.grid.iter().map(|(cell, tile)| format!("{} {}", place(cell), tile.index())));
        cells.sort();
        all.extend(cells);
    }
    all.iter().map(|line| line.replace("-0.0", "0.0").replace("-0,", "0,").replace("-0]", "0]")).collect()
}

fn load(text: &str) -> Scene {
    let mut scene = loader_of(text.to_owned()).scene("scene.toml").unwrap_or_else(|error| panic!("{error}"));
    scene.set_time(0.0);
    scene
}

const CROWD: &str = r##"
[[tilemap]]
image = "tiles"
layer = "ground"
position = [96, 48]
legend = { "." = 0, "#" = 1, w = { corners = 0 } }
rows = """
....##..
.ww.#...
........
....  ..
"""

[[sprite]] # the hero
name = "ana"
image = "tree"
layer = "things"
position = [150.25, 100]

[[sprite]]
parent = "ana"
size = [6, 6]
position = [9, 0, 4]

[[sprite]]
image = "tree"
layer = "things"
[sprite.path]
points = [[100, 120], [130, 130, 0]]

[[block]]
layer = "things"
position = [180, 70]
size = [32, 24, 12]

[[light]]
position = [120, 70, 20]
radius = 40

[[emitter]]
position = [210, 120]

[[text]]
text = "Hello"
layer = "hud"
anchor = "center"

[[wall]]
points = [[90, 50], [140, 50], [140, 66]]

[[track]]
key = "sprite.2.opacity"
times = [0, 1]
values = [1, 0]
"##;

const INLINE: &str = r##"camera.position = [160, 90]
image.tree.file = 'tree.png'
image.tiles = { file = 'tiles.png', frame_size = [16, 16] }
sprite = [
  { name = 'ana', image = 'tree', position = [150, 100] }, # the hero
  { image = 'tree', path.points = [[100, 120], [130, 130]] }
]
block = []
light = [{ position = [120, 70, 20] }, { position = [210, 120], angle = 90 }]
wall = [ { points = [[90, 50], [140, 50]] } , ]
tilemap = [{ image = 'tiles', position = [96, 48], legend."é" = 3, rows = "éééé\néé é" }]"##;

#[test]
fn any_run_of_edits_loads_to_what_is_shown_and_undoes_to_the_same_bytes() {
    const KEYS: &str =
        "v v v a a b b p p h 1 2 3 4 x u d g c c t Delete ArrowLeft PageUp ctrl+a q e ctrl+z ctrl+y Escape";
    const SPOTS: [[f64; 3]; 8] = [
        [150.0, 100.0, 8.0],
        [100.0, 120.0, 0.0],
        [130.0, 130.0, 0.0],
        [196.0, 82.0, 12.0],
        [212.0, 82.0, 12.0],
        [120.0, 70.0, 20.0],
        [210.0, 120.0, 0.0],
        [140.0, 50.0, 0.0],
    ];
    let mut edits = 0;
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let camera = CAMERAS[seed as usize % CAMERAS.len()];
        let text = if seed % 3 == 0 { INLINE.to_owned() } else { User::new(camera, CROWD).0.text().to_owned() };
        let original = if seed % 2 == 0 { text } else { format!("\u{feff}{}", text.replace('\n', "\r\n")) };
        let mut user = User::of(&original);
        for step in 0..40 {
            user.keys(random.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap());
            let mut anywhere = || DVec2::new(200.0 + 880.0 * random.f64(), 150.0 + 500.0 * random.f64());
            let (from, to) = (anywhere(), anywhere());
            let spot = user.0.frames()[0].views()[0].project(random.choice(SPOTS).unwrap().into());
            let from = match random.u8(..8) {
                0 => DVec2::new(from.x / 2.0, f64::from(SIZE.y) - 20.0),
                1..5 => spot.unwrap_or(from),
                _ => from,
            };
            user.hold(from, if random.u8(..4) == 0 { from } else { to }, random.u8(..5) == 0);
            let shown = summary(user.0.scene());
            edits += usize::from(user.send(Input::Release) == Response::Edited);
            let text = user.0.text();
            let loaded = summary(&load(text));
            let difference = loaded.iter().zip(&shown).find(|(loaded, shown)| loaded != shown);
            assert_eq!((difference, loaded.len()), (None, shown.len()), "seed {seed}, step {step}:\n{text}");
            assert_eq!(text.matches("\r\n").count(), if seed % 2 == 0 { 0 } else { text.matches('\n').count() });
        }
        while user.0.redo() {}
        let last = user.0.text().to_owned();
        while user.0.undo() {}
        assert_eq!(user.0.text(), original, "seed {seed}");
        assert_eq!(summary(user.0.scene()), summary(&load(&original)));
        while user.0.redo() {}
        assert_eq!(user.0.text(), last, "seed {seed}");
    }
    assert!(edits > 200, "only {edits} drags changed the text");
}

#[test]
fn typing_and_dragging_share_one_history_and_the_tools_wait_on_a_mistake() {
    let mut user = User::new("", CROWD);
    let first = user.0.text().to_owned();
    assert_eq!(user.drag([120.0, 70.0, 20.0], [130.0, 80.0, 20.0]), Response::Edited);
    let second = user.0.text().to_owned();
    assert_eq!(second, first.replace("[120, 70, 20]", "[130, 80, 20]"));

    let mistaken = second.replace("radius", "radios");
    user.0.set_text(&mistaken);
    assert_eq!(user.0.mistakes().unwrap().diagnostics()[0].help(), Some("did you mean `radius`?"));
    user.drag([130.0, 80.0, 20.0], [100.0, 80.0, 20.0]);
    user.keys("Delete c ArrowLeft");
    assert_eq!((user.0.play().is_none(), user.0.text()), (true, &*mistaken));

    assert_eq!(user.keys("ctrl+z").0.text(), second);
    assert_eq!(user.keys("ctrl+z").0.text(), first);
    assert_eq!(user.keys("ctrl+shift+Z").0.text(), second);

    user.hold(user.at([130.0, 80.0, 20.0]), user.at([10.0, 10.0, 20.0]), false);
    user.keys("Escape");
    assert_eq!((user.send(Input::Release), user.0.text()), (Response::Ignored, &*second));
    assert_eq!(user.nth::<Light>(0).position, DVec3::new(130.0, 80.0, 20.0));
}

#[test]
fn a_selection_and_its_lines_find_each_other() {
    let mut user = User::new("", CROWD);
    user.click([100.0, 120.0, 10.0]);
    let lines = "[[sprite]]\nimage = \"tree\"\nlayer = \"things\"\n[sprite.path]\npoints = [[100, 120], [130, 130, 0]]";
    assert_eq!(
        (&user.0.text()[user.0.selected_span().unwrap()], user.0.selected_key().unwrap()),
        (lines, "sprite.2".into())
    );

    for (words, key) in [("radius = 40", Some("light.0")), ("the hero", Some("sprite.0")), ("[image.tree]", None)] {
        user.0.select_at(user.0.text().find(words).unwrap());
        assert_eq!(user.0.selected_key().as_deref(), key);
    }

    let mut user = User::new("", "[[light]]\nposition = [5000, -700]");
    let end = user.0.text().len();
    user.0.select_at(end);
    assert!(user.0.frames()[0].picture().contains(user.at([5000.0, -700.0, 0.0])));
}

#[test]
fn the_free_view_keeps_the_ground_under_the_pointer_and_leaves_the_scene_alone() {
    for camera in CAMERAS {
        let mut user = User::new(camera, "[[sprite]]\nimage = 'tree'\nlayer = 'things'\ncontrol = 'wasd'");
        let (text, own) = (user.0.text().to_owned(), user.0.scene().camera.clone());
        assert_eq!(user.0.play().unwrap().iter::<Sprite>().next().unwrap().1.position, DVec3::ZERO);

        let (ground, to) = ([140.0, 100.0, 0.0], DVec2::new(800.0, 500.0));
        user.keys("e s l");
        user.drag_on_screen(user.at(ground), to, false);
        assert!(user.at(ground).distance(to) < 4.0, "{camera}: {} after a drag", user.at(ground));
        let scale = user.0.frames()[0].views()[0].scale();
        user.send(Input::Zoom { at: to, notches: 2.0 });
        assert!(user.at(ground).distance(to) < 8.0, "{camera}: {} after a zoom", user.at(ground));
        assert_eq!(user.0.frames()[0].views()[0].scale(), 2.0 * scale);
        assert_eq!((user.0.text(), &user.0.scene().camera), (&*text, &own));

        assert_eq!(user.send(Input::Key { name: "Enter", command: false, shift: false }), Response::Play);
        let middle = user.0.frames()[0].views()[0].camera();
        assert!(user.0.play().unwrap().iter::<Sprite>().next().unwrap().1.position.distance(middle.extend(0.0)) < 1.0);
    }
}

#[test]
fn a_view_that_is_kept_becomes_the_scenes_camera_and_stays_as_it_is() {
    for camera in CAMERAS {
        let mut user = User::new(camera, "");
        let (text, own) = (user.0.text().to_owned(), user.0.scene().camera.clone());
        assert_eq!(user.keys("k").0.text(), text);
        let before = user.keys("e s").at([100.0, 70.0, 9.0]);
        assert!(user.keys("k").at([100.0, 70.0, 9.0]).abs_diff_eq(before, 0.1), "{camera}");
        assert!(user.0.play().unwrap().camera.yaw > own.yaw, "{camera}");
        assert_eq!(user.keys("ctrl+z").0.text(), text);
    }
}

#[test]
fn any_size_and_any_pointer_are_safe() {
    let mut user = User::new(CAMERAS[3], CROWD);
    for size in [[0, 0], [1, 1], [90, 900], [667, 331], [40_000, 300]] {
        user.0.resize(size.into(), 2);
        for tool in ["v", "a", "b", "p 2", "h 3", "l"] {
            for to in [DVec2::NAN, DVec2::splat(1e30), DVec2::new(40.0, -9000.0)] {
                user.keys(tool).hold(DVec2::new(40.0, 200.0), to, false);
                user.0.frames();
                user.send(Input::Release);
                assert!(user.0.mistakes().is_none());
            }
        }
    }
}

#[test]
fn an_edit_reads_no_file_again_and_a_reload_reads_all() {
    let (reads, art) = (Arc::new(AtomicUsize::new(0)), png(noise(12, 20)));
    let counter = reads.clone();
    let loader = Loader::new().reader(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(art.clone())
    });
    let mut user = User(Editor::new("scene.toml", "[[sprite]]\nimage = 'tree.png'\n", loader));
    user.keys("ctrl+a ArrowRight c Delete ctrl+z ctrl+z").assert_has("position = [1, 0]");
    assert!(user.0.play().is_some());
    assert_eq!((reads.load(Ordering::Relaxed), user.0.loader().files()), (1, &["tree.png".into()][..]));
    user.0.reload();
    assert_eq!(reads.load(Ordering::Relaxed), 2);
}
