//! A unit on the stage: its sprite, its health bar, and how it strikes and is hurt.

use pixloom::glam::{DVec3, UVec2, dvec3, uvec2};
use pixloom::{Anchor, Color, DirectionClips, Ease, Emitter, Id, Image, Scene, Sprite, Text, Track, Walk};

use super::super::rules::Kind;
use super::assets::{CREAM, GOLD, INK, PINK, Result, find};

/// The width of one point of health in a bar.
const PIP: u32 = 3;

pub struct Actor {
    pub body: Id<Sprite>,
    /// The empty bar, which carries the full one.
    bar: Id<Sprite>,
    health: Id<Sprite>,
    number: Id<Text>,
    slash: Id<Image>,
    color: Color,
}

impl Actor {
    /// Brings a sprite of the scene file to life.
    pub fn new(scene: &mut Scene, body: Id<Sprite>, kind: Kind) -> Result<Self> {
        let (walk, color) = if kind.is_hero() {
            let idle = DirectionClips { down: Some("idle".into()), ..DirectionClips::eight("idle-") };
            (Walk::from(DirectionClips::eight("walk-")).with_idle(idle), CREAM)
        } else {
            (Walk::from(DirectionClips::eight("hop-")).with_idle(DirectionClips::eight("hop-")), PINK)
        };
        let sprite = &mut scene[body];
        (sprite.walk, sprite.grounded, sprite.silhouette) = (Some(walk.into()), true, Color { a: 150, ..color });
        sprite.face(if kind.is_hero() { 0 } else { 90 });

        let (pips, labels) = (find(scene, "pips")?, find(scene, "labels")?);
        let size = uvec2(PIP * kind.stats().health, 4);
        let bar = Sprite { size: Some(size), frame: 2, pickable: false, ..Sprite::new(pips).on(labels) };
        let above = if kind == Kind::Slime { -22.0 } else { -31.0 };
        let empty = scene.add(Sprite { attach: Some(body), ..bar.clone() }.at([-f64::from(size.x / 2), above]));
        let health = scene.add(Sprite { frame: u32::from(!kind.is_hero()), ..bar }.child_of(empty));

        let mut number = Text::new("").on(labels).with_pivot(Anchor::Bottom);
        (number.attach, number.color, number.outline) = (Some(body), GOLD, Some(INK));
        Ok(Self { body, bar: empty, health, number: scene.add(number), slash: find(scene, "slash")?, color })
    }

    pub fn feet(&self, scene: &Scene) -> DVec3 {
        scene.position(self.body).unwrap_or_default()
    }

    pub fn face(&self, scene: &mut Scene, point: DVec3) {
        let way = (point - self.feet(scene)).truncate();
        scene[self.body].face(way.to_angle().to_degrees());
    }

    /// Draws back, lunges at a target after `seconds`, and returns.
    pub fn strike(&self, scene: &mut Scene, target: &Self, seconds: f64) {
        let (from, to) = (self.feet(scene), target.feet(scene));
        self.face(scene, to);
        target.face(scene, from);
        let lunge = [(0.0, 0.0), (0.7, -0.15), (1.0, 0.45), (1.8, 0.0)];
        let lunge = lunge.map(|(time, share)| (time * seconds, from.lerp(to, share).with_z(from.z + 4.0)));
        scene.start(Track::new(self.body, |body| &mut body.position, lunge));

        let slash =
            Emitter { image: Some(self.slash), clip: Some("play".into()), life: 0.2..=0.2, ..self.spray(scene) };
        let slash = scene.burst(Emitter { position: to + DVec3::Z * 12.0, order: 1, ..slash }, 1);
        scene[slash].start += 0.7 * seconds;
    }

    pub fn hurt(&self, scene: &mut Scene, damage: u32, health: u32) {
        let flash = [(0.0, Color::WHITE), (0.3, Color { a: 0, ..Color::WHITE })];
        scene.start(Track::new(self.body, |body| &mut body.flash, flash));
        scene[self.number].text = format!("-{damage}");
        scene.start(Track::new(self.number, |it| &mut it.position.y, [(0.0, -20.0), (0.6, -34.0)]).eased(Ease::Out));
        scene.start(Track::new(self.number, |it| &mut it.opacity, [(0.7, 1.0), (1.0, 0.0)]));

        let drops = Emitter {
            position: self.feet(scene) + DVec3::Z * 8.0,
            velocity: dvec3(0.0, 0.0, 55.0),
            scatter: dvec3(28.0, 28.0, 20.0),
            gravity: dvec3(0.0, 0.0, -240.0),
            life: 0.3..=0.55,
            size: Some(UVec2::splat(2)),
            tint: self.color,
            ..self.spray(scene)
        };
        scene.burst(drops, if health == 0 { 36 } else { 8 });
        if health == 0 {
            (scene[self.bar].visible, scene[self.body].pickable) = (false, false);
            scene[self.body].silhouette = Color::TRANSPARENT;
            scene.start(Track::new(self.body, |body| &mut body.opacity, [(0.1, 1.0), (0.45, 0.0)]));
            scene.start(Track::new(self.body, |body| &mut body.visible, [(0.0, true), (1.0, false)]));
        } else {
            scene[self.health].size = Some(uvec2(PIP * health, 4));
        }
    }

    fn spray(&self, scene: &Scene) -> Emitter {
        Emitter { layer: scene[self.body].layer, lit: false, ..Emitter::default() }
    }
}
