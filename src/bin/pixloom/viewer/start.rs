//! Starts the viewer or, with no display, saves a picture of the demo.

use std::path::Path;

use pixloom::Scene;
use pixloom::glam::UVec2;
use winit::event_loop::EventLoop;

use super::app::App;
use super::editing::Editing;
use super::session::Session;
use super::watch::{FileChanged, Watch};
use crate::args::{PictureArgs, ViewArgs};
use crate::failure::Failure;
use crate::source::Source;
use crate::{console, export};

/// How much the demo is enlarged in that picture.
const DEMO_SCALE: u32 = 4;

pub fn run(ViewArgs { file, picture, paused }: ViewArgs) -> Result<(), Failure> {
    let source = match &file {
        Some(file) => Source::file(file, &picture.load),
        None => Source::demo(&picture.load),
    };
    let started = std::time::SystemTime::now();
    let loaded = source.load();
    let mut scene = loaded.scene?;
    scene.set_time(picture.time);

    let events = match (EventLoop::with_user_event().build(), file) {
        (Ok(events), _) => events,
        (Err(_), None) => return save_demo(&scene, picture.size),
        (Err(error), Some(file)) => {
            return Err(Failure::Failed(format!(
                "there is no display for a window. To draw without one, run:\n\n    \
                 pixloom render \"{}\" -o picture.png\n\nnote: {error}",
                file.display()
            )));
        }
    };
    let mut watch = Watch::new(events.create_proxy());
    watch.follow(&loaded.files, started);
    show(events, App::new(source, Session::new(scene, paused), watch, &picture))
}

/// Opens the editor, even on a file that has a mistake.
pub fn edit(file: &Path, picture: &PictureArgs) -> Result<(), Failure> {
    let (source, started) = (Source::file(file, &picture.load), std::time::SystemTime::now());
    let editing = Editing::open(&source).map_err(Failure::Failed)?;
    editing.editor.loader().warnings().iter().for_each(console::tell);
    editing.editor.mistakes().into_iter().for_each(console::tell);
    let events = EventLoop::with_user_event().build();
    let events = events.map_err(|error| Failure::Failed(format!("there is no display for a window: {error}")))?;
    let mut watch = Watch::new(events.create_proxy());
    watch.follow(&editing.files(), started);
    let mut app = App::new(source, Session::new(editing.editor.scene().clone(), false), watch, picture);
    app.editing = Some(editing);
    show(events, app)
}

fn show(events: EventLoop<FileChanged>, mut app: App) -> Result<(), Failure> {
    events.run_app(&mut app).map_err(|error| Failure::Failed(format!("the window failed: {error}")))?;
    app.outcome
}

fn save_demo(scene: &Scene, size: Option<UVec2>) -> Result<(), Failure> {
    let size = size.unwrap_or(scene.canvas.size * DEMO_SCALE);
    let path = export::save_new(&scene.to_image(size.x, size.y)?, "pixloom-demo")?;
    console::tell(format_args!("There is no display for a window, so the demo was drawn to {}", path.display()));
    Ok(())
}
