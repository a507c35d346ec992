//! Cy's spell: a ball of fire that lights what it passes, and its blast.

use pixloom::glam::{DVec3, UVec2, dvec3};
use pixloom::{Anchor, Color, Ease, Emitter, Id, Image, Layer, Light, Scene, Sprite, Track};

use super::assets::{CREAM, GOLD, ORANGE, Result, find};

pub const FLIGHT_SECONDS: f64 = 0.75;
/// How far above a straight line it flies.
const ARC: f64 = 36.0;

pub struct Fire {
    image: Id<Image>,
    layer: Id<Layer>,
    light: Id<Light>,
    /// The ball that is in the air, and where it will land.
    flying: Option<(Id<Sprite>, DVec3)>,
}

impl Fire {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let light = scene.add(Light { intensity: 0.0, flicker: 0.2, ..Light::new(Color::rgb(0xff, 0xa0, 0x50), 80) });
        Ok(Self { image: find(scene, "fire")?, layer: find(scene, "world")?, light, flying: None })
    }

    pub fn throw(&mut self, scene: &mut Scene, from: DVec3, to: DVec3) {
        let ball = Sprite { frame: 1, glow: 1.0, shadow: false, pickable: false, ..Sprite::new(self.image) };
        let ball = scene.add(ball.on(self.layer).with_pivot(Anchor::Center).unlit());
        scene.add(
            Emitter { rate: 90.0, start: scene.time(), scatter: DVec3::splat(12.0), ..self.sparks() }.child_of(ball),
        );

        let arc = (0..=12).map(|step| f64::from(step) / 12.0).map(move |share| {
            let lift = 16.0 - 8.0 * share + 4.0 * ARC * share * (1.0 - share);
            (share * FLIGHT_SECONDS, from.lerp(to, share) + DVec3::Z * lift)
        });
        scene.start(Track::new(ball, |ball| &mut ball.position, arc.clone()));
        scene.start(Track::new(self.light, |light| &mut light.position, arc));
        scene.start(Track::new(self.light, |light| &mut light.intensity, [(0.0, 0.0), (0.2, 1.6)]));
        self.flying = Some((ball, to));
    }

    pub fn explode(&mut self, scene: &mut Scene) {
        let Some((ball, ground)) = self.flying.take() else { return };
        scene.remove_with_children(ball);
        let flames = Emitter {
            image: Some(self.image),
            clip: Some("play".into()),
            size: None,
            colors: Vec::new(),
            glow: 0.3,
            area: dvec3(18.0, 18.0, 4.0),
            velocity: dvec3(0.0, 0.0, 45.0),
            scatter: dvec3(45.0, 45.0, 40.0),
            drag: 3.0,
            life: 0.4..=0.6,
            ..self.sparks()
        };
        let embers = Emitter {
            velocity: dvec3(0.0, 0.0, 100.0),
            scatter: dvec3(55.0, 55.0, 45.0),
            gravity: dvec3(0.0, 0.0, -220.0),
            life: 0.5..=1.0,
            ..self.sparks()
        };
        for (emitter, count) in [(flames, 22), (embers, 50)] {
            scene.burst(Emitter { position: ground + DVec3::Z * 5.0, ..emitter }, count);
        }
        scene.start(Track::new(self.light, |light| &mut light.intensity, [(0.0, 4.0), (1.2, 0.0)]).eased(Ease::Out));
        scene.start(Track::on_scene(|scene| &mut scene.camera.shake, [(0.0, 3.0), (0.4, 0.0)]));
    }

    fn sparks(&self) -> Emitter {
        let colors = vec![CREAM, GOLD, ORANGE, Color { a: 0, ..ORANGE }];
        let sparks = Emitter { size: Some(UVec2::splat(2)), colors, life: 0.2..=0.45, glow: 1.0, ..Emitter::default() };
        sparks.on(self.layer).unlit()
    }
}
