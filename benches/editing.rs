//! What each kind of drag costs the editor in a scene of 5,000 items.
//!
//! A step is one move of the pointer and the planning of both frames. A release writes the text and loads it. Each
//! drag is made several times, and each of its events counts with the least CPU time that it took.
#![allow(missing_docs)]

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use pixloom::Loader;
use pixloom::edit::{Editor, Input};
use pixloom::glam::{DVec2, DVec3, UVec2};

const STEPS: usize = 15;
const REPEATS: usize = 3;

const TREE: [f64; 3] = [512.0, 512.0, 14.0];
const BLOCK_TOP: [f64; 3] = [482.0, 482.0, 16.0];
const LIGHT: [f64; 3] = [540.0, 480.0, 16.0];
const LIGHT_EDGE: [f64; 3] = [640.0, 480.0, 16.0];
const GROUND: [f64; 3] = [484.0, 540.0, 0.0];

type Point = [f64; 3];

/// Each drag's name, the keys and the click that come before it, and the point at which it starts.
const DRAGS: &[(&str, &str, Option<Point>, Point)] = &[
    ("move a sprite", "v", None, TREE),
    ("move everything", "ctrl+a", None, TREE),
    ("select by a box", "v", None, GROUND),
    ("add a light", "a", None, GROUND),
    ("drag out a block", "b", None, GROUND),
    ("pull a block", "v", Some(BLOCK_TOP), BLOCK_TOP),
    ("pull a light", "v", Some(LIGHT), LIGHT_EDGE),
    ("paint, brush", "p 1", None, GROUND),
    ("paint, rectangle", "p 2", None, GROUND),
    ("paint, fill", "p 3", None, GROUND),
    ("raise, brush", "h 1", None, GROUND),
    ("raise, rectangle", "h 2", None, GROUND),
    ("pan", "l", None, GROUND),
];

/// 4,400 sprites, 580 blocks and 20 lights, on terrain of 64 x 64 cells. One of each stands apart in the middle.
fn text() -> String {
    let mut text = "canvas.size = [480, 270]\ncamera = { position = [512, 512], pitch = 45, yaw = 20 }\n\
                    image.tiles = { file = 'assets/starter/tiles.png', frame_size = [16, 16] }\n\
                    [[layer]]\nname = 'default'\nkind = 'upright'\n\
                    [[sprite]]\nimage = 'assets/starter/tree.png'\nposition = [512, 512]\n\
                    [[block]]\nposition = [470, 470]\nsize = [24, 24, 16]\n\
                    [[light]]\nposition = [540, 480, 16]\nradius = 100\n"
        .to_owned();
    let rows = format!("{}\n", ".".repeat(64)).repeat(64);
    _ = writeln!(text, "[[tilemap]]\nimage = 'tiles'\nlegend = {{ '.' = 1 }}\nheights = ''\nrows = '''\n{rows}'''");
    let mut random = fastrand::Rng::with_seed(1);
    let places = std::iter::repeat_with(|| [random.i32(0..1024), random.i32(0..1024)]);
    let places = places.filter(|place| place.iter().any(|coordinate| (coordinate - 512).abs() > 96));
    for (index, place) in places.take(4997).enumerate() {
        let item = match index {
            ..4399 => "[[sprite]]\nimage = 'assets/starter/tree.png'",
            4399..4978 => "[[block]]\nsize = [12, 12, 8]",
            _ => "[[light]]",
        };
        _ = writeln!(text, "\n{item}\nposition = {place:?}");
    }
    text
}

fn press_keys(editor: &mut Editor, keys: &str) {
    for key in keys.split_whitespace() {
        editor.input(Input::Key { name: key.trim_start_matches("ctrl+"), command: key.contains('+'), shift: false });
    }
}

/// The time of the press, of each step and of the release, with the frames that follow each.
fn drag(mut editor: Editor, click: Option<[f64; 3]>, start: [f64; 3]) -> Vec<Duration> {
    let [picture, _] = editor.frames();
    let shown = |point| picture.views()[0].project(DVec3::from(point)).expect("it is in sight");
    let press = |point| Input::Press { at: shown(point), pans: false, shift: false };
    click.into_iter().flat_map(|point| [press(point), Input::Release]).for_each(|input| _ = editor.input(input));
    let steps = (1..=STEPS).map(|step| Input::Move(shown(start) + DVec2::new(32.0, -12.0) * step as f64));
    let timed = |input| {
        let started = ThreadTime::now();
        editor.input(input);
        black_box(editor.frames());
        started.elapsed()
    };
    [press(start)].into_iter().chain(steps).chain([Input::Release]).map(timed).collect()
}

fn main() {
    let text = text();
    for (view, zoom) in [("a fifth in sight", ""), ("all in sight", "- - - -")] {
        println!("{view:20} {:>10} {:>10} {:>10} {:>10}", "press", "step", "worst step", "release");
        for &(name, keys, click, start) in DRAGS {
            let runs = (0..REPEATS).map(|_| {
                let mut editor = Editor::new("scene.toml", &text, Loader::new());
                editor.resize(UVec2::new(1920, 1080), 2);
                press_keys(&mut editor, &format!("{zoom} {keys}"));
                drag(editor, click, start)
            });
            let mut times = runs.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect()).unwrap();
            times[1..=STEPS].sort();
            let [press, step, worst, release] = [0, 1 + STEPS / 2, STEPS, STEPS + 1].map(|event| times[event]);
            println!("  {name:18} {press:>10.1?} {step:>10.1?} {worst:>10.1?} {release:>10.1?}");
        }
    }
}
