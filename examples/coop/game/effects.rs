//! What a hit looks like: a flash, a spray of particles and a rising number.

use pixloom::glam::{DVec2, UVec2, dvec3};
use pixloom::{Anchor, Color, Emitter, Id, Layer, Scene, Sprite, Text};

use super::assets::INK;

const FLASH_SECONDS: f64 = 0.25;
const NUMBER_SECONDS: f64 = 0.8;

/// Covers a sprite in a colour that fades from the time of its last hit.
pub fn flash(scene: &mut Scene, sprite: Id<Sprite>, color: Color, hit_at: f64) {
    let strength = 1.0 - (scene.time() - hit_at) / FLASH_SECONDS;
    scene[sprite].flash = Color { a: (255.0 * strength.max(0.0)) as u8, ..color };
}

/// Throws particles up from a point. The scene removes them when they have died.
pub fn spray(scene: &mut Scene, layer: Id<Layer>, at: DVec2, colors: [Color; 2], count: u32) {
    let emitter = Emitter {
        velocity: dvec3(0.0, 0.0, 55.0),
        scatter: dvec3(45.0, 25.0, 20.0),
        gravity: dvec3(0.0, 0.0, -240.0),
        life: 0.3..=0.5,
        size: Some(UVec2::splat(2)),
        colors: colors.into(),
        ..Emitter::default()
    };
    scene.burst(emitter.on(layer).at(at).raised(6.0), count);
}

/// The damage numbers in the air, each with its age.
#[derive(Default)]
pub struct Numbers(Vec<(Id<Text>, f64)>);

impl Numbers {
    pub fn add(&mut self, scene: &mut Scene, layer: Id<Layer>, at: DVec2, amount: u32, color: Color) {
        let mut text = Text::new(format!("-{amount}")).on(layer).at(at);
        (text.pivot, text.color, text.outline) = (Some(Anchor::Bottom.into()), color, Some(INK));
        self.0.push((scene.add(text), 0.0));
    }

    pub fn update(&mut self, scene: &mut Scene, seconds: f64) {
        self.0.retain_mut(|(text, age)| {
            *age += seconds;
            let left = 1.0 - *age / NUMBER_SECONDS;
            scene[*text].position.z = 40.0 - 16.0 * left * left;
            scene[*text].opacity = (3.0 * left).min(1.0) as f32;
            if left <= 0.0 {
                scene.remove(*text);
            }
            left > 0.0
        });
    }
}
