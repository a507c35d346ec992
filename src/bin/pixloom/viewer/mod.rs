//! The window: it plays a scene, follows its files, and lets the user look around.

mod app;
mod keys;
mod look;
mod overlay;
mod panels;
mod players;
mod screen;
mod session;
mod sheet;
mod watch;

use pixloom::Scene;
use pixloom::glam::UVec2;
use winit::event_loop::EventLoop;

use self::app::App;
use self::session::Session;
use self::watch::Watch;
use crate::args::ViewArgs;
use crate::{Failure, Source, console, export};

/// How much the demo is enlarged when a picture stands in for its window.
const DEMO_SCALE: u32 = 4;

pub fn run(ViewArgs { file, shot, paused }: ViewArgs) -> Result<(), Failure> {
    let source = match &file {
        Some(file) => Source::file(file, &shot.overrides),
        None => Source::demo(&shot.overrides),
    };
    let started = std::time::SystemTime::now();
    let loaded = source.load();
    let mut scene = loaded.scene?;
    scene.set_time(shot.time);

    let events = match (EventLoop::with_user_event().build(), file) {
        (Ok(events), _) => events,
        (Err(_), None) => return save_demo(&scene, shot.size),
        (Err(error), Some(file)) => {
            return Err(Failure::Failed(format!(
                "there is no display for a window. To draw without one, run:\n\n    \
                 pixloom render \"{}\" -o picture.png\n\nnote: {}",
                file.display(),
                app::cause(&error)
            )));
        }
    };
    let mut watch = Watch::new(events.create_proxy());
    watch.follow(&loaded.files, started);
    let mut app = App::new(source, Session::new(scene, paused), watch, shot.size);
    events.run_app(&mut app).map_err(|error| Failure::Failed(format!("the window failed: {}", app::cause(&error))))?;
    app.outcome
}

fn save_demo(scene: &Scene, size: Option<UVec2>) -> Result<(), Failure> {
    let size = size.unwrap_or(scene.canvas.size * DEMO_SCALE);
    let path = export::save_new(&scene.to_image(size.x, size.y)?, "pixloom-demo")?;
    console::tell(format_args!("There is no display for a window, so the demo was drawn to {}", path.display()));
    Ok(())
}
