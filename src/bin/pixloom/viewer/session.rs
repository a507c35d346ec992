//! A scene being played: its clock, its players and the user's view settings. It needs no window.

use std::time::Instant;

use pixloom::glam::{DVec2, UVec2};
use pixloom::{Camera, Canvas, Frame, Map, Projection, Scene, Scroll, Viewport};
use winit::keyboard::KeyCode;

use super::players::Players;
use super::settings::{self, FILTERS, FITS, ViewSettings};

/// Seconds in one step of a paused scene.
const STEP: f64 = 1.0 / 60.0;
/// A longer gap between frames is a stall or a hidden window, and counts as this long.
const LONGEST_TICK: f64 = 0.5;

/// Seconds that the camera takes for one step of a turn.
const TURN_TIME: f64 = 0.35;

pub struct Session {
    scene: Scene,
    /// As the file and its tracks have them.
    authored: (Canvas, Camera),
    settings: ViewSettings,
    players: Players,
    paused: bool,
    /// When the clock last advanced. `None` while the scene is paused or at rest.
    ticked: Option<Instant>,
}

impl Session {
    pub fn new(mut scene: Scene, paused: bool) -> Self {
        show_map_background(&mut scene);
        let authored = (scene.canvas.clone(), scene.camera.clone());
        Self { authored, settings: ViewSettings::default(), players: Players::new(&scene), scene, paused, ticked: None }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Switches to a reloaded scene, keeping the time, the players' positions and the view.
    pub fn replace(&mut self, mut scene: Scene) {
        show_map_background(&mut scene);
        let places = self.players.carry_over(&self.scene, &scene);
        let time = self.scene.time();
        // A new camera starts on its target. To keep the camera's offset inside the dead zone, put the
        // target where the camera was for one `set_time`.
        if let ([followed], [was]) = (&scene.camera.follow[..], &self.scene.camera.follow[..])
            && let Some(&(id, place)) = places.iter().find(|(id, _)| id == followed)
            && scene.name(id) == self.scene.name(*was)
        {
            let reach = scene.camera.dead_zone / 2.0;
            let slack = (self.aim() - place.truncate()).clamp(-reach, reach);
            scene[id].position = place + slack.extend(0.0);
            scene.set_time(time);
        }
        for (id, place) in places {
            scene[id].position = place;
        }
        scene.set_time(time);

        // An edit wins over a choice that was cycled to in the window.
        self.settings.fit.take_if(|_| scene.canvas.fit != self.authored.0.fit);
        self.settings.filter.take_if(|_| scene.canvas.filter != self.authored.0.filter);
        self.authored = (scene.canvas.clone(), scene.camera.clone());
        self.scene = scene;
        self.apply_settings();
    }

    /// The camera's position before bounds and offsets. It clears both, so only for a scene being replaced.
    fn aim(&mut self) -> DVec2 {
        (self.scene.camera.bounds, self.scene.camera.offset) = (None, DVec2::ZERO);
        self.plan(self.scene.canvas.size).views().first().map_or(DVec2::ZERO, |view| view.camera())
    }

    /// Whether the picture goes on changing after the last tick.
    pub fn is_running(&self) -> bool {
        self.ticked.is_some()
    }

    pub fn tick(&mut self, now: Instant) {
        let seconds = self.ticked.map_or(0.0, |ticked| (now - ticked).as_secs_f64().min(LONGEST_TICK));
        self.settings.turn.advance(seconds);
        self.apply_settings();
        if !self.paused {
            self.players.walk(&mut self.scene, seconds);
            self.move_clock(|scene| scene.advance(seconds));
        }
        let is_playing = !self.paused && (self.players.are_walking() || self.scene.is_animated());
        self.ticked = (is_playing || self.settings.turn.is_animated()).then_some(now);
    }

    /// A track may overwrite a key that the user has changed too. The user's change then goes on top of its value.
    fn move_clock(&mut self, run: impl FnOnce(&mut Scene)) {
        let Camera { offset, zoom, yaw, .. } = self.scene.camera;
        run(&mut self.scene);
        let (now, authored) = (&self.scene.camera, &mut self.authored.1);
        authored.offset = DVec2::select(now.offset.cmpne(offset), now.offset, authored.offset);
        authored.zoom = if now.zoom == zoom { authored.zoom } else { now.zoom };
        authored.yaw = if now.yaw == yaw { authored.yaw } else { now.yaw };
        self.apply_settings();
    }

    /// Turns the camera one step, which in an isometric view is a quarter. `way` is 1 for clockwise, or -1.
    pub fn turn(&mut self, way: f64, is_repeat: bool) {
        let degrees = match (self.scene.camera.projection == Projection::Isometric, is_repeat) {
            (true, true) if self.settings.turn.is_animated() => return,
            (true, _) => 90.0,
            (false, false) => 15.0,
            (false, true) => 3.0,
        };
        self.settings.turn.turn_camera(way * degrees, TURN_TIME);
    }

    /// Returns whether it is now paused.
    pub fn toggle_pause(&mut self) -> bool {
        (self.paused, self.ticked) = (!self.paused, None);
        self.paused
    }

    pub fn step(&mut self, frames: f64) {
        (self.paused, self.ticked) = (true, None);
        let time = self.scene.time();
        self.players.walk(&mut self.scene, frames.max(0.0) * STEP);
        self.move_clock(|scene| scene.set_time((time + frames * STEP).max(time.min(0.0))));
    }

    /// Returns whether the key is one that walks a player.
    pub fn walk_key(&mut self, key: KeyCode, pressed: bool, now: Instant) -> bool {
        // Ticking on both sides makes a walk last as long as its key, whatever the frame rate.
        self.tick(now);
        let used = self.players.press(key, pressed);
        self.tick(now);
        used
    }

    pub fn release_keys(&mut self, now: Instant) {
        self.tick(now);
        self.players.release();
    }

    fn plan(&self, size: UVec2) -> Frame {
        self.scene.plan(Viewport::new(size.x, size.y))
    }

    fn apply_settings(&mut self) {
        self.settings.apply(&self.authored.0, &self.authored.1, &mut self.scene);
    }

    /// Pans so that the ground under `from` ends up under `to`.
    pub fn pan(&mut self, size: UVec2, from: DVec2, to: DVec2) {
        let frame = self.plan(size);
        let Some(view) = frame.views().get(frame.pick(from).view) else { return };
        // Over the sky or the border there is no ground, so pan by the pointer's movement.
        let held = view.ground(from).zip(view.ground(to)).map(|(from, to)| from - to);
        self.settings.pan += held.unwrap_or((from - to) / view.scale());
        self.apply_settings();
    }

    /// Zooms so that the ground under a point stays there.
    pub fn zoom(&mut self, size: UVec2, point: DVec2, notches: f64) {
        let before = self.snapped_ground(size, point);
        self.settings.zoom(notches);
        self.apply_settings();
        if let Some((before, after)) = before.zip(self.snapped_ground(size, point)) {
            self.settings.pan += before - after;
            self.apply_settings();
        }
    }

    /// The ground under a point without smooth scrolling, whose rounding differs at each zoom and would add up.
    fn snapped_ground(&mut self, size: UVec2, point: DVec2) -> Option<DVec2> {
        let scroll = std::mem::replace(&mut self.scene.camera.scroll, Scroll::Snapped);
        let ground = self.plan(size).pick(point).ground;
        self.scene.camera.scroll = scroll;
        ground
    }

    pub fn reset_settings(&mut self) {
        self.settings = ViewSettings::default();
        self.apply_settings();
    }

    /// Returns the new fit's name.
    pub fn next_fit(&mut self) -> &'static str {
        let (fit, name) = settings::next(FITS, self.scene.canvas.fit);
        self.settings.fit = Some(fit);
        self.apply_settings();
        name
    }

    /// Returns the new filter's name.
    pub fn next_filter(&mut self) -> &'static str {
        let (filter, name) = settings::next(FILTERS, self.scene.canvas.filter);
        self.settings.filter = Some(filter);
        self.apply_settings();
        name
    }
}

/// A window cannot be transparent, so a scene with no background takes its map's, as the map's editor shows it.
fn show_map_background(scene: &mut Scene) {
    let of_map = scene.iter::<Map>().find_map(|(_, map)| map.background);
    if let Some(color) = of_map.filter(|_| scene.canvas.background.a == 0) {
        scene.canvas.background = color;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pixloom::{Fit, Loader};

    use super::*;

    const SIZE: UVec2 = UVec2::new(960, 540);
    const HERO: &str = "[[sprite]]\nname = 'hero'\nsize = [8, 8]\nposition = [100, 100]\ncontrol = 'wasd'\n";

    fn scene(text: &str) -> Scene {
        let text = text.to_owned();
        Loader::new().reader(move |_| Ok(text.clone().into())).scene("scene.toml").unwrap()
    }

    fn hero(session: &Session) -> DVec2 {
        session.scene.position(session.scene.find("hero").unwrap()).unwrap().truncate()
    }

    /// Holds keys for half a second, then lets the camera settle.
    fn walk(session: &mut Session, keys: &[KeyCode]) {
        let start = Instant::now();
        keys.iter().for_each(|&key| assert!(session.walk_key(key, true, start)));
        session.release_keys(start + Duration::from_millis(500));
        (1..=40).for_each(|ticks| session.tick(start + Duration::from_millis(500) * ticks));
    }

    #[test]
    fn a_map_by_itself_is_shown_on_its_background_colour() {
        let map = r##"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8" backgroundcolor="#102030"/>"##;
        let scene = pixloom::Loader::new().reader(move |_| Ok(map.into())).scene("a.tmx").unwrap();
        assert_eq!(scene.canvas.background.a, 0);
        assert_eq!(Session::new(scene, false).scene().canvas.background, "#102030".parse().unwrap());
    }

    #[test]
    fn a_walk_has_one_speed_in_every_direction_and_then_rests() {
        let mut session = Session::new(scene(&format!("{HERO}[camera]\nfollow = 'hero'\ndamping = 0.1")), false);
        walk(&mut session, &[KeyCode::KeyD]);
        assert_eq!(hero(&session), DVec2::new(130.0, 100.0));
        walk(&mut session, &[KeyCode::KeyA, KeyCode::KeyW]);
        assert!(hero(&session).abs_diff_eq(DVec2::new(130.0, 100.0) - 30.0 / 2.0_f64.sqrt(), 1e-9));
        assert!(!session.is_running());
        assert!(!session.walk_key(KeyCode::ArrowUp, true, Instant::now()));
    }

    #[test]
    fn the_ground_stays_under_the_pointer_in_every_projection() {
        for camera in ["", "pitch = 30", "pitch = 40\nprojection = 'perspective'", "bounds = [0, 0, 400, 200]"] {
            let mut session = Session::new(scene(&format!("[camera]\n{camera}")), false);
            let (from, to) = (DVec2::new(700.0, 400.0), DVec2::new(250.0, 301.0));
            let ground = session.plan(SIZE).pick(from).ground.unwrap();
            let shown = |session: &Session| session.plan(SIZE).views()[0].project(ground.extend(0.0)).unwrap();
            let under = |session: &Session| session.plan(SIZE).pick(to).ground.unwrap();

            session.pan(SIZE, from, to);
            assert!(under(&session).abs_diff_eq(ground, 1.0), "{camera}: {} after a drag", shown(&session));
            (0..8).for_each(|_| session.zoom(SIZE, to, 1.0));
            assert_eq!(session.plan(SIZE).views()[0].scale(), 12.0);
            assert!(under(&session).abs_diff_eq(ground, 1.0), "{camera}: {} after a zoom", shown(&session));

            session.reset_settings();
            assert_eq!(session.scene.camera, session.authored.1);
        }
    }

    #[test]
    fn the_camera_turns_by_quarters_while_paused_and_on_top_of_a_track() {
        let orbit = "[[track]]\nkey = 'camera.yaw'\ntimes = [0, 4]\nvalues = [0, 40]";
        for (text, paused, yaw) in [("camera.projection = 'isometric'", true, 135.0), (orbit, false, 70.0)] {
            let mut session = Session::new(scene(text), paused);
            session.turn(1.0, false);
            session.turn(1.0, false);
            walk(&mut session, &[]);
            assert_eq!((session.scene.camera.yaw, session.is_running()), (yaw, false));
        }
    }

    #[test]
    fn a_reload_keeps_the_time_the_players_and_the_camera() {
        let text = format!("{HERO}[camera]\nfollow = 'hero'\ndamping = 0.1\ndead_zone = [40, 40]");
        let mut session = Session::new(scene(&text), false);
        walk(&mut session, &[KeyCode::KeyD]);
        session.pan(SIZE, DVec2::ZERO, DVec2::splat(60.0));
        session.zoom(SIZE, DVec2::ZERO, 4.0);
        session.next_fit();
        let state = |session: &Session| {
            let view = session.plan(SIZE).views()[0].clone();
            (session.scene.time(), hero(session), view.camera().round(), view.scale(), session.scene.canvas.fit)
        };
        let before = state(&session);

        session.replace(scene(&format!("[[sprite]]\nsize = [1, 1]\ncontrol = 'arrows'\n{text}")));
        assert_eq!(state(&session), before);

        session.replace(scene(&format!("{}\n[canvas]\nfit = 'integer'", text.replace("[100, 100]", "[5, 6]"))));
        assert_eq!((hero(&session), session.scene.canvas.fit), (DVec2::new(5.0, 6.0), Fit::Integer));
    }
}
