//! The parts of the loop that are particular to the desktop.

use std::error::Error;
pub use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

/// Whether the app lives in a page, where Escape does not end it and a lost device is replaced.
pub const IN_PAGE: bool = false;

pub fn run<Event>(events: EventLoop<Event>, mut app: impl ApplicationHandler<Event>) -> Result<(), EventLoopError> {
    events.run_app(&mut app)
}

pub fn spawn(task: impl Future<Output = ()>) {
    pollster::block_on(task);
}

pub fn attributes() -> WindowAttributes {
    Window::default_attributes().with_inner_size(LogicalSize::new(960, 540))
}

/// A desktop reports this through the device.
pub fn has_lost_context(_: &Window) -> bool {
    false
}

pub fn report(error: &dyn Error) {
    eprintln!("error: {error}");
    std::process::exit(1);
}
