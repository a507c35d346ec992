//! What a drag costs the editor in a scene of 5,000 items, of which about a fifth are in sight.
//!
//! A step is one move of the pointer and the planning of both frames. A release writes the text and loads it.
#![allow(missing_docs)]

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use pixloom::Loader;
use pixloom::edit::{Editor, Input, Response};
use pixloom::glam::{DVec2, DVec3, UVec2};

const STEPS: u32 = 61;

/// 4,400 sprites, 580 blocks and 20 lights, on terrain of 64 x 64 cells. One sprite stands alone at (512, 512).
fn text() -> String {
    let mut text = "canvas.size = [480, 270]\ncamera = { position = [512, 512], pitch = 45, yaw = 20 }\n\
                    image.tiles = { file = 'assets/starter/tiles.png', frame_size = [16, 16] }\n\
                    [[layer]]\nname = 'default'\nkind = 'upright'\n"
        .to_owned();
    let rows = format!("{}\n", ".".repeat(64)).repeat(64);
    _ = writeln!(text, "[[tilemap]]\nimage = 'tiles'\nlegend = {{ '.' = 1 }}\nheights = ''\nrows = '''\n{rows}'''");
    let mut random = fastrand::Rng::with_seed(1);
    let places = std::iter::repeat_with(|| [random.i32(0..1024), random.i32(0..1024)]);
    let places = places.filter(|place| place.iter().any(|coordinate| (coordinate - 512).abs() > 48));
    for (index, place) in [[512, 512]].into_iter().chain(places).take(5000).enumerate() {
        let item = match index {
            ..4400 => "[[sprite]]\nimage = 'assets/starter/tree.png'",
            4400..4980 => "[[block]]\nsize = [12, 12, 8]",
            _ => "[[light]]",
        };
        _ = writeln!(text, "\n{item}\nposition = {place:?}");
    }
    text
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn main() {
    for (name, keys) in
        [("one sprite", ""), ("everything", "ctrl+a"), ("a new block", "b"), ("a brush", "p"), ("heights", "h")]
    {
        let mut editor = Editor::new("scene.toml", &text(), Loader::new());
        editor.resize(UVec2::new(1920, 1080), 2);
        editor.input(Input::Key { name: keys.trim_start_matches("ctrl+"), command: keys.contains('+'), shift: false });
        let at = editor.frames()[0].views()[0].project(DVec3::new(512.0, 512.0, 14.0)).expect("it is in sight");
        let press = timed(|| _ = editor.input(Input::Press { at, pans: false, shift: false }));
        let mut steps = Vec::from_iter((1..=STEPS).map(|step| {
            timed(|| {
                editor.input(Input::Move(at + DVec2::new(8.0, 3.0) * f64::from(step)));
                black_box(editor.frames());
            })
        }));
        steps.sort();
        let release = timed(|| assert_eq!(editor.input(Input::Release), Response::Edited));
        let [median, worst] = [steps[steps.len() / 2], steps[steps.len() - 1]];
        println!("{name:12} press {press:8.1?}   step {median:8.1?}, at worst {worst:8.1?}   release {release:8.1?}");
    }
}
