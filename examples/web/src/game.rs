//! A scene being played: its clock, and the sprites that have `control`.

use pixloom::glam::{DVec2, DVec3};
use pixloom::{Control, Id, Keys, Scene, Sprite, Viewport};
use wasm_bindgen::prelude::*;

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
}

impl Game {
    pub(crate) fn new(scene: Scene) -> Self {
        let player =
            |(id, sprite): (_, &Sprite)| Some(Player { sprite: id, control: sprite.control?, start: sprite.position });
        Self { players: scene.iter().filter_map(player).collect(), scene }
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
        self.scene.set_time(time);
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
        let middle = target.and_then(|&sprite| frame.locate(&self.scene, sprite)).unwrap_or(area.min.midpoint(area.max));
        view.ground(middle + DVec2::Y * pixels * view.scale()).unwrap_or(view.camera()).into()
    }

    /// Whether any sprite is walked by these keys.
    pub fn uses(&self, cluster: Cluster) -> bool {
        self.players.iter().any(|player| player.uses(cluster))
    }

    /// Walks those sprites in a direction of any length. No direction makes them stand.
    pub fn walk(&mut self, cluster: Cluster, x: f64, y: f64, seconds: f64) {
        let direction = DVec2::new(x, y).normalize_or_zero();
        for player in self.players.iter().filter(|player| player.uses(cluster)) {
            self.scene.steer(player.sprite, direction, seconds);
        }
    }

    /// Takes the clock and the players' places from the game as it was before an edit.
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
        self.scene.set_time(old.scene.time());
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
