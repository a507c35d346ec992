//! Starts the viewer or, with no display, saves a picture of the demo.

use pixloom::Scene;
use pixloom::glam::UVec2;
use winit::event_loop::EventLoop;

use super::app::App;
use super::session::Session;
use super::watch::Watch;
use crate::args::ViewArgs;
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
    let mut app = App::new(source, Session::new(scene, paused), watch, &picture);
    events.run_app(&mut app).map_err(|error| Failure::Failed(format!("the window failed: {error}")))?;
    app.outcome
}

fn save_demo(scene: &Scene, size: Option<UVec2>) -> Result<(), Failure> {
    let size = size.unwrap_or(scene.canvas.size * DEMO_SCALE);
    let path = export::save_new(&scene.to_image(size.x, size.y)?, "pixloom-demo")?;
    console::tell(format_args!("There is no display for a window, so the demo was drawn to {}", path.display()));
    Ok(())
}
