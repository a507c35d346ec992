//! The event loop.

use std::collections::HashSet;

use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use super::platform;
use super::screen::{Gesture, Gpu, Pointer, Result, Screen, Tick};

/// Opens a window and calls `start`, then calls what that returns for each frame until Escape.
pub fn run<Draw: FnMut(Tick) -> Result + 'static>(
    title: &'static str,
    start: impl FnOnce(&Gpu) -> Result<Draw> + 'static,
) -> Result {
    let events = EventLoop::with_user_event().build()?;
    let opened = events.create_proxy();
    let app = App {
        title,
        opened,
        start: Some(start),
        draw: None,
        screen: None,
        keys: HashSet::new(),
        pressed: HashSet::new(),
        mouse: [0.0; 2],
        pointer: Pointer::default(),
    };
    Ok(platform::run(events, app)?)
}

struct App<Start, Draw> {
    title: &'static str,
    /// A browser opens a device asynchronously, so the screen arrives as an event.
    opened: EventLoopProxy<Result<Screen>>,
    start: Option<Start>,
    draw: Option<Draw>,
    screen: Option<Screen>,
    keys: HashSet<KeyCode>,
    pressed: HashSet<KeyCode>,
    mouse: [f64; 2],
    pointer: Pointer,
}

impl<Start: FnOnce(&Gpu) -> Result<Draw>, Draw: FnMut(Tick) -> Result> App<Start, Draw> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result {
        self.screen = None;
        self.keys.clear();
        let window = events.create_window(platform::attributes().with_title(self.title))?;
        let (display, opened) = (events.owned_display_handle(), self.opened.clone());
        platform::spawn(async move { _ = opened.send_event(Screen::open(window, display).await) });
        Ok(())
    }

    fn adopt(&mut self, mut screen: Screen) -> Result {
        match self.start.take() {
            Some(start) => self.draw = Some(start(&screen.gpu)?),
            None => screen.replaces_lost = true,
        }
        screen.request_redraw();
        self.screen = Some(screen);
        Ok(())
    }

    fn point(&mut self, gesture: Gesture, position: [f64; 2]) {
        if self.pointer.gesture.is_none_or(|earlier| earlier == Gesture::Hover) {
            self.pointer = Pointer { position, gesture: Some(gesture) };
        }
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result {
        match (&mut self.screen, &mut self.draw) {
            (Some(screen), Some(draw)) if !screen.is_lost() => {
                screen.redraw(&self.keys, &mut self.pressed, &mut self.pointer, draw)
            }
            (Some(_), _) if platform::IN_PAGE => self.open(events),
            (Some(_), _) => Err("the graphics device was lost".into()),
            (None, _) => Ok(()),
        }
    }
}

impl<Start: FnOnce(&Gpu) -> Result<Draw>, Draw: FnMut(Tick) -> Result> ApplicationHandler<Result<Screen>>
    for App<Start, Draw>
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            exit_on_error(self.open(events), events);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, screen: Result<Screen>) {
        exit_on_error(screen.and_then(|screen| self.adopt(screen)), events);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Focused(false) => self.keys.clear(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. }, ..
            } => match key {
                KeyCode::Escape if !platform::IN_PAGE => events.exit(),
                // A key that repeats is already held.
                _ if state.is_pressed() => self.pressed.extend(self.keys.insert(key).then_some(key)),
                _ => _ = self.keys.remove(&key),
            },
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = position.into();
                self.point(Gesture::Hover, self.mouse);
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state: ElementState::Pressed, .. } => {
                self.point(Gesture::Click, self.mouse);
            }
            WindowEvent::Touch(Touch { phase: TouchPhase::Ended, location, .. }) => {
                self.point(Gesture::Tap, location.into());
            }
            WindowEvent::Resized(_) => self.screen.iter().for_each(Screen::request_redraw),
            WindowEvent::RedrawRequested => exit_on_error(self.redraw(events), events),
            _ => {}
        }
    }

    /// The surface and the device must be dropped before the display is.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.draw, self.screen) = (None, None);
    }
}

fn exit_on_error(result: Result, events: &ActiveEventLoop) {
    if let Err(error) = result {
        platform::report(&*error);
        events.exit();
    }
}
