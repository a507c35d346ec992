//! The parts of the loop that are particular to a browser, where nothing may block.

use std::error::Error;

use wasm_bindgen::JsCast;
pub use wasm_bindgen_futures::spawn_local as spawn;
use web_sys::{HtmlElement, WebGl2RenderingContext};
pub use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

/// Whether the app lives in a page, where Escape does not end it and a lost device is replaced.
pub const IN_PAGE: bool = true;

pub fn run<Event>(
    events: EventLoop<Event>,
    app: impl ApplicationHandler<Event> + 'static,
) -> Result<(), EventLoopError> {
    console_error_panic_hook::set_once();
    events.spawn_app(app);
    Ok(())
}

/// A new canvas, in place of all that the page shows. Its size comes from the page's style, and
/// winit reports that in physical pixels.
pub fn attributes() -> WindowAttributes {
    body().set_text_content(None);
    // The browser keeps its own keys, such as F5.
    Window::default_attributes().with_append(true).with_prevent_default(false)
}

/// wgpu reports a lost WebGPU device, but not a lost WebGL context.
pub fn has_lost_context(window: &Window) -> bool {
    let context = window.canvas().and_then(|canvas| canvas.get_context("webgl2").ok()?);
    context.is_some_and(|context| context.unchecked_into::<WebGl2RenderingContext>().is_context_lost())
}

pub fn report(error: &dyn Error) {
    body().set_text_content(Some(&format!("error: {error}")));
}

fn body() -> HtmlElement {
    web_sys::window().and_then(|window| window.document()?.body()).expect("the page has a body")
}
