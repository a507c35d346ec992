//! A player: a walking sprite, with a weapon and a lantern as its children.

use pixloom::glam::{DVec2, dvec3};
use pixloom::{Color, DirectionClips, Id, Light, Scene, Sprite, Walk};

use super::assets::{Art, RED};
use super::effects::flash;
use super::input::Pad;
use super::level::{Level, ground};

pub const NAMES: [&str; 2] = ["Ana", "Bo"];
/// In half hearts.
pub const FULL_HEALTH: u32 = 6;
/// The radius of the circle that a swing hits.
pub const REACH: f64 = 16.0;
/// World units a second.
const SPEED: f64 = 70.0;
const SWING_SECONDS: f64 = 0.2;
/// For how long after a hit no other lands.
const SAFE_SECONDS: f64 = 1.0;

pub struct Player {
    pub body: Id<Sprite>,
    pub health: u32,
    weapon: Id<Sprite>,
    /// One of the four axes.
    facing: DVec2,
    swung_at: f64,
    hurt_at: f64,
}

impl Player {
    pub fn new(scene: &mut Scene, level: &Level, art: &Art, index: usize) -> Self {
        let walk = Walk::new("walk-up", "walk-down", "walk-left", "walk-right");
        let idle = DirectionClips::four("face-up", "idle", "face-left", "face-right");
        let body = Sprite::new(art.players[index]).on(level.things).with_walk(walk.with_idle(idle)).facing(90);
        let body = scene.add_named(NAMES[index], body);

        let weapon = scene.add(Sprite::new(art.weapons).child_of(body));
        (scene[weapon].frame, scene[weapon].shadow) = (index as u32, false);

        if scene.lighting.is_some() {
            let lantern = Sprite::new(art.lantern).child_of(body).at([-7.0, 0.0]).raised(2.0).unlit();
            scene.add(Sprite { shadow: false, ..lantern });
            let light = Light::new(Color::rgb(255, 220, 170), 72.0).child_of(body).at([-4.0, 6.0]).raised(20.0);
            scene.add(Light { intensity: 0.8, ..light });
        }
        let never = f64::NEG_INFINITY;
        Self { body, health: FULL_HEALTH, weapon, facing: DVec2::Y, swung_at: never, hurt_at: never }
    }

    pub fn is_standing(&self) -> bool {
        self.health > 0
    }

    /// The centre of the circle that a swing would hit.
    pub fn aim(&self, scene: &Scene) -> DVec2 {
        ground(scene, self.body) + 12.0 * self.facing
    }

    /// Walks and swings. Returns whether a swing has just begun.
    pub fn update(&mut self, scene: &mut Scene, level: &Level, pad: Pad, seconds: f64) -> bool {
        let pad = if self.is_standing() { pad } else { Pad::default() };
        let step = level.slide(scene, self.body, pad.direction.normalize_or_zero() * SPEED * seconds);
        let sideways = pad.direction.x.abs() >= pad.direction.y.abs();
        let axis = if sideways { DVec2::X } else { DVec2::Y };
        self.facing = (pad.direction * axis).normalize_or(self.facing);

        let body = &mut scene[self.body];
        body.step(step);
        body.rotation = if self.is_standing() { 0.0 } else { -90.0 };
        // A player turns even when a wall is in the way.
        body.face(self.facing.to_angle().to_degrees());
        flash(scene, self.body, RED, self.hurt_at);

        let swings = pad.act && scene.time() - self.swung_at > SWING_SECONDS;
        if swings {
            self.swung_at = scene.time();
        }
        self.pose_weapon(scene);
        swings
    }

    /// Holds the weapon upright at the player's side, or sweeps it across the way that they face.
    fn pose_weapon(&self, scene: &mut Scene) {
        let swing = (scene.time() - self.swung_at) / SWING_SECONDS;
        let side = if self.facing.x < 0.0 { -1.0 } else { 1.0 };
        let weapon = &mut scene[self.weapon];
        weapon.set_scale(side, 1.0);
        weapon.order = if self.facing.y < 0.0 { -1 } else { 0 };
        if swing < 1.0 {
            let heading = DVec2::NEG_Y.angle_to(self.facing).to_degrees();
            weapon.set_rotation(heading + side * 150.0 * (swing - 0.5));
            weapon.position = (6.0 * self.facing).extend(8.0);
        } else {
            (weapon.rotation, weapon.position) = (0.0, dvec3(8.0 * side, 0.0, 5.0));
        }
    }

    /// Takes half a heart, unless the player is down or was just hit. Returns whether it did.
    pub fn hurt(&mut self, scene: &Scene) -> bool {
        let lands = self.is_standing() && scene.time() - self.hurt_at > SAFE_SECONDS;
        if lands {
            (self.health, self.hurt_at) = (self.health - 1, scene.time());
        }
        lands
    }
}
