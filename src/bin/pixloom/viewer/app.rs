//! The viewer's event loop. It sleeps unless the scene is animating, or a redraw or reload is due.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use pixloom::glam::{DVec2, UVec2};
use pixloom::{Frame, Headless, PlanOptions, Viewport};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use super::editing::{Editing, Next};
use super::keys::{Action, notches};
use super::overlay::FrameCost;
use super::panels::Panels;
use super::screen::{Screen, SurfaceError};
use super::session::Session;
use super::watch::{Debounce, FileChanged, Watch};
use super::{overlay, ui};
use crate::args::PictureArgs;
use crate::failure::Failure;
use crate::source::Source;
use crate::{console, export};

/// How long to wait for a surface that cannot be drawn to now.
const RETRY: Duration = Duration::from_millis(100);

pub struct App {
    source: Source,
    session: Session,
    /// From the first time that the user edits. Its text is then the one that is played.
    pub editing: Option<Editing>,
    title: String,
    watch: Watch,
    panels: Panels,
    first_size: Option<UVec2>,
    options: PlanOptions,
    /// The size to ask for again when the window learns its scale. On Wayland it opens at scale 1 on no
    /// monitor, and would otherwise grow by the scale.
    unscaled_size: Option<PhysicalSize<u32>>,
    screen: Option<Screen>,
    pointer: Option<DVec2>,
    dragging: bool,
    modifiers: ModifiersState,
    occluded: bool,
    show_overlay: bool,
    cost: FrameCost,
    redraw_at: Option<Instant>,
    pending_reload: Option<Debounce>,
    pub outcome: Result<(), Failure>,
}

impl App {
    pub fn new(source: Source, session: Session, watch: Watch, picture: &PictureArgs) -> Self {
        Self {
            source,
            session,
            editing: None,
            title: String::new(),
            watch,
            panels: Panels::default(),
            first_size: picture.size,
            options: picture.plan_options(),
            unscaled_size: None,
            screen: None,
            pointer: None,
            dragging: false,
            modifiers: ModifiersState::empty(),
            occluded: false,
            show_overlay: false,
            cost: FrameCost::default(),
            redraw_at: None,
            pending_reload: None,
            outcome: Ok(()),
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<Screen, Failure> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map(|monitor| UVec2::from_array(monitor.size().into()) * 3 / 4);
        let room = room.filter(|room| room.min_element() > 0).unwrap_or(UVec2::new(1280, 720));
        let size = self.first_size.unwrap_or_else(|| {
            let design = self.session.scene().canvas.size;
            (design * (room / design).min_element().max(1)).min(room)
        });
        let attributes =
            Window::default_attributes().with_title(self.title()).with_inner_size(PhysicalSize::new(size.x, size.y));
        let window = events.create_window(attributes);
        let window = window.map_err(|error| Failure::Failed(format!("cannot open a window: {error}")))?;
        self.unscaled_size = window.current_monitor().is_none().then_some(PhysicalSize::new(size.x, size.y));
        Ok(Screen::new(Arc::new(window), events)?)
    }

    fn title(&self) -> String {
        let name = self.source.path().file_name().unwrap_or_default().display();
        let unsaved = if self.editing.as_ref().is_some_and(Editing::is_unsaved) { "*" } else { "" };
        format!(
            "{unsaved}{name} - Pixloom ({})",
            if self.is_editing() { "Tab to play" } else { "H for help, Tab to edit" }
        )
    }

    fn is_editing(&self) -> bool {
        self.editing.as_ref().is_some_and(|editing| editing.is_shown)
    }

    fn set_screen(&mut self, events: &ActiveEventLoop, screen: Result<Screen, Failure>) {
        match screen {
            Ok(screen) => self.screen.insert(screen).warm_up(self.session.scene()),
            Err(failure) => {
                self.outcome = Err(failure);
                events.exit();
            }
        }
    }

    fn redraw(&mut self, events: &ActiveEventLoop) {
        self.redraw_at = None;
        let (title, is_editing) = (self.title(), self.is_editing());
        let Some(screen) = self.screen.as_mut().filter(|_| !self.occluded) else { return };
        if title != self.title {
            screen.window().set_title(&title);
            self.title = title;
        }
        self.unscaled_size.take_if(|_| screen.window().current_monitor().is_some());
        let Some(surface) = screen.begin().transpose() else { return };
        let started = Instant::now();
        let drawn = surface.map(|surface| {
            if let Some(Editing { editor, .. }) = self.editing.as_mut().filter(|_| is_editing) {
                let size = screen.size();
                let text_scale = ui::text_scale(size, screen.window().scale_factor());
                editor.resize(size, text_scale);
                let [picture, overlay] = editor.frames();
                let checkerboard = (!export::is_opaque(editor.scene())).then(|| ui::checkerboard(size));
                let panels = self.panels.plan(size, text_scale, None, started);
                let refusal =
                    screen.draw(&surface, [checkerboard.as_ref(), Some(&picture), Some(&overlay), panels.as_ref()]);
                screen.present(surface);
                return refusal;
            }
            self.session.tick(started);
            let (scene, size) = (self.session.scene(), screen.size());
            let frame = scene.plan_with(Viewport::new(size.x, size.y), &self.options);
            let text_scale = ui::text_scale(size, screen.window().scale_factor());
            let readout = self.show_overlay.then(|| overlay::readout(&self.session, &frame, self.pointer, self.cost));
            let checkerboard = (!export::is_opaque(scene)).then(|| ui::checkerboard(size));
            let guides = self.show_overlay.then(|| overlay::guides(scene, &frame, self.pointer));
            let panels = self.panels.plan(size, text_scale, readout, started);
            let frames: [Option<&Frame>; 4] = [checkerboard.as_ref(), Some(&frame), guides.as_ref(), panels.as_ref()];
            let refusal = screen.draw(&surface, frames);
            self.cost =
                FrameCost { time: started.elapsed(), drawn: screen.stats(1), pipelines: screen.pipeline_count() };
            screen.present(surface);
            refusal
        });
        match drawn {
            Ok(refusal) => {
                // Vsync sets the pace. This timer only limits a driver that has no vsync.
                let is_running = self.session.is_running() && !is_editing;
                let next = is_running.then(|| started + screen.refresh_period().mul_f64(0.8));
                let changed = self.panels.set_refusal(refusal).then_some(started);
                self.redraw_at = [next, changed, self.panels.expiry()].into_iter().flatten().min();
            }
            Err(SurfaceError::Later) => self.redraw_at = Some(started + RETRY),
            Err(SurfaceError::Refused(error)) => {
                self.panels.set_refusal(Some(error));
                self.redraw_at = Some(started + RETRY);
            }
            Err(SurfaceError::Lost) => {
                let window = screen.window().clone();
                // A window has one surface at a time.
                self.screen = None;
                self.set_screen(events, Screen::new(window, events).map_err(Failure::from));
                self.redraw_at = Some(Instant::now() + RETRY);
            }
        }
    }

    fn reload(&mut self) {
        let started = SystemTime::now();
        if let Some(editing) = &mut self.editing {
            editing.files_changed();
            self.watch.follow(&editing.files(), started);
            editing.editor.mistakes().into_iter().for_each(console::tell);
            self.panels.set_mistakes(editing.editor.mistakes().filter(|_| !editing.is_shown));
            if let Some(scene) = (!editing.is_shown).then(|| editing.editor.play()).flatten() {
                self.session.replace(scene);
            }
            return self.warm_up();
        }
        let loaded = self.source.load();
        self.watch.follow(&loaded.files, started);
        self.panels.set_mistakes(loaded.scene.as_ref().err());
        match loaded.scene {
            Ok(scene) => {
                self.session.replace(scene);
                self.warm_up();
                console::tell(format_args!("reloaded {}", self.source.path().display()));
            }
            Err(error) => console::tell(error),
        }
    }

    /// Returns whether the picture may have changed.
    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent, synthetic: bool) -> bool {
        let pressed = event.state.is_pressed();
        let action = Action::of(event, self.modifiers).filter(|_| pressed && !synthetic);
        if let PhysicalKey::Code(code) = event.physical_key
            && !self.is_editing()
            && !(action.is_some() && self.modifiers.shift_key())
            && self.session.walk_key(code, pressed, Instant::now())
        {
            return true;
        }
        action.map(|action| self.act(events, action)).is_some()
    }

    /// Goes from playing to editing, or back.
    fn switch(&mut self, events: &ActiveEventLoop) {
        match &mut self.editing {
            Some(editing) if editing.is_shown => {
                let next = editing.play();
                return self.go_on(events, next);
            }
            Some(_) => {}
            None => match Editing::open(&self.source) {
                Ok(editing) => self.editing = Some(editing),
                Err(reason) => return self.panels.notify(reason),
            },
        }
        self.editing.iter_mut().for_each(|editing| editing.show(self.pointer));
        self.session.release_keys(Instant::now());
        self.set_dragging(false);
        self.panels.show_help = false;
        self.panels.set_mistakes(None);
    }

    fn go_on(&mut self, events: &ActiveEventLoop, next: Next) {
        match next {
            Next::Play(scene) => {
                self.session = Session::new(*scene, false);
                self.panels.notify("Tab goes back to the editor");
                self.warm_up();
            }
            Next::Close => events.exit(),
            Next::PassOn | Next::Redraw => {}
        }
    }

    fn close(&mut self, events: &ActiveEventLoop) {
        if self.editing.as_mut().is_none_or(Editing::may_close) {
            events.exit();
        }
        self.request_redraw();
    }

    fn act(&mut self, events: &ActiveEventLoop, action: Action) {
        if self.is_editing() && !matches!(action, Action::Edit | Action::Fullscreen | Action::Quit) {
            return;
        }
        let Some(screen) = &self.screen else { return };
        let (window, size) = (screen.window(), screen.size());
        let (session, panels) = (&mut self.session, &mut self.panels);
        match action {
            Action::Edit => self.switch(events),
            Action::Help => panels.show_help ^= true,
            Action::Overlay => self.show_overlay ^= true,
            Action::Pause => panels.notify(if session.toggle_pause() { "paused" } else { "playing" }),
            Action::Step(frames) => {
                session.step(frames);
                panels.notify(format!("paused at {:.3} s", session.scene().time()));
            }
            Action::Zoom(notches) => session.zoom(size, size.as_dvec2() / 2.0, notches),
            Action::Turn { way, is_repeat } => session.turn(way, is_repeat),
            Action::Reset => session.reset_settings(),
            Action::NextFit => panels.notify(format!("fit: {}", session.next_fit())),
            Action::NextFilter => panels.notify(format!("filter: {}", session.next_filter())),
            Action::Screenshot => {
                let name = self.source.path().file_stem().unwrap_or_default().display();
                let frame = session.scene().plan_with(Viewport::new(size.x, size.y), &self.options);
                let picture = Headless::new().and_then(|mut headless| headless.render(&frame)).map_err(Failure::from);
                let saved = picture.and_then(|picture| export::save_new(&picture, &format!("{name}-screenshot")));
                let message =
                    saved.map_or_else(|failure| failure.to_string(), |path| format!("saved {}", path.display()));
                console::tell(&message);
                panels.notify(message);
            }
            Action::Fullscreen => {
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Action::Back if panels.show_help => panels.show_help = false,
            Action::Back if window.fullscreen().is_some() => window.set_fullscreen(None),
            Action::Back if self.editing.is_some() => self.switch(events),
            Action::Back | Action::Quit => self.close(events),
        }
        if matches!(action, Action::NextFit | Action::NextFilter | Action::Reset) {
            self.warm_up();
        }
    }

    fn warm_up(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.warm_up(self.session.scene());
        }
    }

    fn set_dragging(&mut self, dragging: bool) {
        self.dragging = dragging;
        if let Some(screen) = &self.screen {
            screen.window().set_cursor(if dragging { CursorIcon::Grabbing } else { CursorIcon::Default });
        }
    }

    /// Returns whether the picture may have changed.
    fn input(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> bool {
        let size = self.screen.as_ref().map_or(UVec2::ZERO, Screen::size);
        let editing = self.editing.as_mut().filter(|editing| editing.is_shown);
        if let Some(next) = editing.map(|it| it.event(&event, self.modifiers)).filter(|it| !matches!(it, Next::PassOn))
        {
            self.go_on(events, next);
            return true;
        }
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => return self.key(events, &event, is_synthetic),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return false;
            }
            WindowEvent::CursorMoved { position, .. } => {
                let to = DVec2::new(position.x, position.y);
                match self.pointer.replace(to) {
                    Some(from) if self.dragging => self.session.pan(size, from, to),
                    _ => return self.show_overlay,
                }
            }
            WindowEvent::CursorLeft { .. } if !self.dragging => {
                self.pointer = None;
                return self.show_overlay;
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left | MouseButton::Middle, .. } => {
                self.set_dragging(state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.session.zoom(size, self.pointer.unwrap_or(size.as_dvec2() / 2.0), notches(delta));
            }
            WindowEvent::Focused(false) => {
                // The releases will go to another window.
                self.session.release_keys(Instant::now());
                self.set_dragging(false);
            }
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. } => {
                if let Some(size) = self.unscaled_size.take() {
                    _ = inner_size_writer.request_inner_size(size);
                }
            }
            WindowEvent::Resized(_) | WindowEvent::Focused(true) => {}
            _ => return false,
        }
        true
    }

    fn request_redraw(&self) {
        if let Some(screen) = &self.screen {
            screen.window().request_redraw();
        }
    }
}

impl ApplicationHandler<FileChanged> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let screen = self.open(events);
            self.set_screen(events, screen);
            self.request_redraw();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: FileChanged) {
        self.pending_reload = Some(Debounce::after(self.pending_reload, Instant::now()));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.close(events),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => self.redraw(events),
            event => {
                if self.input(events, event) {
                    self.request_redraw();
                }
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        let may_reload = !self.editing.as_ref().is_some_and(|editing| editing.editor.is_dragging());
        if self.pending_reload.take_if(|pending| may_reload && pending.due() <= now).is_some() {
            self.reload();
            self.request_redraw();
        }
        if self.redraw_at.take_if(|due| *due <= now).is_some() {
            self.request_redraw();
        }
        let due = self.pending_reload.filter(|_| may_reload).map(Debounce::due).into_iter().chain(self.redraw_at).min();
        events.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must be dropped while its display is still connected.
        self.screen = None;
    }
}
