//! The time of day, which moves on with each round.

use pixloom::glam::{DVec2, dvec2};
use pixloom::{Color, Emitter, Id, Light, Mix, Scene, Sprite};

use super::assets::{Result, find};

/// The share of the way from noon to night that passes in a second.
const PACE: f64 = 0.12;

/// Each of these has values at even steps from noon to night.
const AMBIENT: [Color; 5] = [
    Color::rgb(0xff, 0xff, 0xff),
    Color::rgb(0xff, 0xe8, 0xd0),
    Color::rgb(0xe8, 0xac, 0xc0),
    Color::rgb(0x84, 0x7c, 0xbc),
    Color::rgb(0x58, 0x60, 0xa0),
];
/// The colour that the sky lays on the sea.
const SHEEN: [Color; 5] = [
    Color::rgba(0xc0, 0xb0, 0xff, 0),
    Color::rgba(0xc0, 0xb0, 0xff, 24),
    Color::rgba(0xe0, 0x78, 0xe0, 80),
    Color::rgba(0x70, 0x48, 0x78, 88),
    Color::rgba(0x20, 0x38, 0x48, 96),
];
const SHADOW: [DVec2; 3] = [dvec2(0.3, -0.45), dvec2(0.9, -0.8), dvec2(1.5, -1.1)];
const SHADOW_ALPHA: [f64; 5] = [72.0, 88.0, 72.0, 24.0, 0.0];
const LAMPS: [f32; 5] = [0.0, 0.0, 0.7, 1.0, 1.0];

pub struct Sky {
    /// From 0 at noon to 1 at night.
    hour: f64,
    pub goal: f64,
    /// Each light of the scene file, with its full intensity.
    lamps: Vec<(Id<Light>, f32)>,
    fireflies: Id<Emitter>,
    sea: Id<Sprite>,
}

impl Sky {
    pub fn new(scene: &Scene) -> Result<Self> {
        let lamps = scene.iter::<Light>().map(|(id, light)| (id, light.intensity)).collect();
        Ok(Self { hour: 0.0, goal: 0.0, lamps, fireflies: find(scene, "fireflies")?, sea: find(scene, "sea")? })
    }

    pub fn advance(&mut self, scene: &mut Scene, seconds: f64) {
        self.hour = self.goal.min(self.hour + PACE * seconds);
        let lamps = self.now(&LAMPS);
        let lighting = scene.lighting.get_or_insert_default();
        (lighting.ambient, lighting.emission) = (self.now(&AMBIENT), lamps);
        let shadow = scene.shadow.get_or_insert_default();
        (shadow.direction, shadow.color.a) = (self.now(&SHADOW), self.now(&SHADOW_ALPHA) as u8);
        scene[self.fireflies].opacity = lamps;
        scene[self.sea].flash = self.now(&SHEEN);
        for &(lamp, intensity) in &self.lamps {
            scene[lamp].intensity = intensity * lamps;
        }
    }

    fn now<T: Mix>(&self, values: &[T]) -> T {
        let place = self.hour * (values.len() - 1) as f64;
        values[place as usize].mix(&values[place.ceil() as usize], place.fract())
    }
}
