//! A scene being played: its clock, the sprites that have `control`, and the turn that the user gives its camera.

use pixloom::glam::{DVec2, DVec3};
use pixloom::{Control, Id, Keys, Projection, Scene, Sprite, Viewport};
use wasm_bindgen::prelude::*;

/// Seconds that the camera takes for one step of a turn.
const TURN_TIME: f64 = 0.35;

/// A value of a sprite's `control` key.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Cluster {
    Wasd = "wasd",
    Arrows = "arrows",
    Ijkl = "ijkl",
    Numpad = "numpad",
}

struct Player {
    sprite: Id<Sprite>,
    control: Control,
    /// Where its file puts it.
    start: DVec3,
}

impl Player {
    fn uses(&self, cluster: Cluster) -> bool {
        matches!(
            (cluster, self.control.keys),
            (Cluster::Wasd, Keys::Wasd)
                | (Cluster::Arrows, Keys::Arrows)
                | (Cluster::Ijkl, Keys::Ijkl)
                | (Cluster::Numpad, Keys::Numpad)
        )
    }
}

/// A scene and its players.
#[wasm_bindgen]
pub struct Game {
    pub(crate) scene: Scene,
    players: Vec<Player>,
    /// The camera's yaw as the file and its tracks have it.
    authored_yaw: f64,
    /// An empty scene whose yaw is the user's turn. It has its own clock, so the camera turns during a pause too.
    turn: Scene,
}

impl Game {
    pub(crate) fn new(scene: Scene) -> Self {
        let player =
            |(id, sprite): (_, &Sprite)| Some(Player { sprite: id, control: sprite.control?, start: sprite.position });
        let players = scene.iter().filter_map(player).collect();
        Self { players, authored_yaw: scene.camera.yaw, turn: Scene::new(), scene }
    }

    fn apply_turn(&mut self) {
        self.scene.camera.yaw = self.authored_yaw + self.turn.camera.yaw;
    }
}

#[wasm_bindgen]
impl Game {
    /// Seconds on the scene's clock.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.scene.time()
    }

    #[wasm_bindgen(setter)]
    pub fn set_time(&mut self, time: f64) {
        let yaw = self.scene.camera.yaw;
        self.scene.set_time(time);
        // A track may have overwritten the yaw. The user's turn then goes on top of its value.
        if self.scene.camera.yaw != yaw {
            self.authored_yaw = self.scene.camera.yaw;
            self.apply_turn();
        }
    }

    /// Whether the picture can change with no key held.
    #[wasm_bindgen(getter, js_name = isAnimated)]
    pub fn is_animated(&self) -> bool {
        self.scene.is_animated()
    }

    /// The design area, in art pixels.
    #[wasm_bindgen(getter)]
    pub fn size(&self) -> Pair {
        self.scene.canvas.size.as_dvec2().into()
    }

    /// The ground that is shown this many art pixels below the middle of the picture. A split screen has its divider
    /// there, so the first view's target serves as the middle.
    #[wasm_bindgen(js_name = groundBelowMiddle)]
    pub fn ground_below_middle(&self, pixels: f64) -> Pair {
        let size = self.scene.canvas.size;
        let frame = self.scene.plan(Viewport::new(size.x, size.y));
        let Some(view) = frame.views().first() else { return Pair::default() };
        let target = view.targets().first().filter(|_| frame.views().len() > 1);
        let area = frame.play_area();
        let middle =
            target.and_then(|&sprite| frame.locate(&self.scene, sprite)).unwrap_or(area.min.midpoint(area.max));
        view.ground(middle + DVec2::Y * pixels * view.scale()).unwrap_or(view.camera()).into()
    }

    /// Whether any sprite is walked by these keys.
    pub fn uses(&self, cluster: Cluster) -> bool {
        self.players.iter().any(|player| player.uses(cluster))
    }

    /// Walks those sprites in a direction on screen, of any length. No direction makes them stand.
    pub fn walk(&mut self, cluster: Cluster, x: f64, y: f64, seconds: f64) {
        for player in self.players.iter().filter(|player| player.uses(cluster)) {
            self.scene.steer(player.sprite, DVec2::new(x, y).normalize_or_zero(), seconds);
        }
    }

    /// Starts one step of a turn, which in an isometric view is a quarter. `way` is 1 for clockwise, or -1.
    #[wasm_bindgen(js_name = startTurn)]
    pub fn start_turn(&mut self, way: f64, is_repeat: bool) {
        let degrees = match (self.scene.camera.projection == Projection::Isometric, is_repeat) {
            (true, true) if self.turn.is_animated() => return,
            (true, _) => 90.0,
            (false, false) => 15.0,
            (false, true) => 3.0,
        };
        self.turn.turn_camera(way * degrees, TURN_TIME);
    }

    /// Carries a turn on, and returns whether one was under way.
    #[wasm_bindgen(js_name = advanceTurn)]
    pub fn advance_turn(&mut self, seconds: f64) -> bool {
        let is_turning = self.turn.is_animated();
        self.turn.advance(seconds);
        self.apply_turn();
        is_turning
    }

    /// Takes the clock, the turn and the players' places from the game as it was before an edit.
    ///
    /// A player is known by its name and its start, so editing its `position` puts it there.
    #[wasm_bindgen(js_name = continueFrom)]
    pub fn continue_from(&mut self, old: &Game) {
        let mut earlier: Vec<_> = old.players.iter().collect();
        for player in &self.players {
            let name = self.scene.name(player.sprite);
            let same = earlier.iter().position(|was| was.start == player.start && old.scene.name(was.sprite) == name);
            if let Some(index) = same {
                self.scene[player.sprite].position = old.scene[earlier.remove(index).sprite].position;
            }
        }
        self.turn = old.turn.clone();
        self.apply_turn();
        self.set_time(old.scene.time());
    }
}

/// A point or a size.
#[wasm_bindgen]
#[derive(Clone, Copy, Default)]
pub struct Pair {
    pub x: f64,
    pub y: f64,
}

impl From<DVec2> for Pair {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self { x, y }
    }
}
