//! A slime: it hops at the nearest player, and carries a health bar as its child.

use pixloom::glam::{DVec2, uvec2};
use pixloom::{Color, Geometry, Id, Primitive, Scene, Sprite};

use super::assets::{Art, INK, RED, Result};
use super::effects::flash;
use super::level::{Level, ground};

/// How near a player must be to be hurt.
pub const TOUCH: f64 = 8.0;
/// Also the width of its bar, in pixels.
const FULL_HEALTH: u32 = 12;
/// How near a player must be to be chased.
const SIGHT: f64 = 80.0;
/// World units a second, while it is in the air.
const SPEED: f64 = 55.0;
/// The frames of `hop` in which it is in the air.
const AIRBORNE: [u32; 2] = [2, 3];

pub struct Slime {
    pub body: Id<Sprite>,
    health: u32,
    bar: Id<Primitive>,
    hit_at: f64,
    /// The velocity that the last hit has left it.
    knockback: DVec2,
}

impl Slime {
    pub fn new(scene: &mut Scene, level: &Level, art: &Art, at: DVec2) -> Result<Self> {
        let body = scene.add(Sprite::new(art.slime).on(level.things).at(at));
        scene.play(body, "hop")?;
        let mut add_box = |size: [u32; 2], color, left: f64, top: f64| {
            let shape = Primitive::rect(size, color).filled(color).on(level.labels).child_of(body);
            scene.add(shape.at([left, 0.0]).raised(top))
        };
        add_box([FULL_HEALTH + 2, 4], INK, -7.0, 21.0);
        let bar = add_box([FULL_HEALTH, 2], RED, -6.0, 20.0);
        Ok(Self { body, health: FULL_HEALTH, bar, hit_at: f64::NEG_INFINITY, knockback: DVec2::ZERO })
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn hit(&mut self, scene: &mut Scene, damage: u32, from: DVec2) -> Result {
        (self.health, self.hit_at) = (self.health.saturating_sub(damage), scene.time());
        self.knockback = 130.0 * (ground(scene, self.body) - from).normalize_or_zero();
        scene[self.bar].geometry = Geometry::Rect(uvec2(self.health, 2));
        if self.is_alive() {
            scene.play_once(self.body, "flinch")?;
        } else {
            scene.play_and_hold(self.body, "melt")?;
        }
        Ok(())
    }

    /// Chases the nearest of `players`. Returns `false` once it has melted and left the scene.
    pub fn update(&mut self, scene: &mut Scene, level: &Level, players: &[DVec2], seconds: f64) -> bool {
        if !self.is_alive() && scene.clip_ended(self.body) {
            scene.remove_with_children(self.body);
            return false;
        }
        let offsets = players.iter().map(|player| player - ground(scene, self.body));
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).filter(|offset| offset.length() < SIGHT);
        let is_airborne = scene.frame(self.body).is_some_and(|frame| AIRBORNE.contains(&frame));
        let hop = nearest.filter(|_| is_airborne).map_or(DVec2::ZERO, |offset| SPEED * offset.normalize_or_zero());

        let step = level.slide(scene, self.body, (hop + self.knockback) * seconds);
        scene[self.body].step(step);
        self.knockback *= (-10.0 * seconds).exp();
        flash(scene, self.body, Color::WHITE, self.hit_at);
        true
    }
}
