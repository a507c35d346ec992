//! A graphics card and a software rasteriser take different paths to the same picture.

use glam::{DVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::support::{headless, shipped_scenes};
use crate::frame::Viewport;
use crate::gpu::Headless;
use crate::gpu::pipelines::{ProgramKey, QuadFeatures, QuadKey, QuadKind};
use crate::gpu::resources::Tuning;
use crate::projection::Projection;
use crate::scene::{Blend, Blending, Block, Color, Filter, Image, Layer, LayerKind, Scene, Shadow, Sprite};
use crate::solid::Compass;

struct Both {
    gpu: Headless,
    cpu: Headless,
}

impl Both {
    fn new() -> Self {
        Self { gpu: headless(Tuning::Gpu), cpu: headless(Tuning::Cpu) }
    }

    /// Different shaders may round a filtered or lit colour apart by one level.
    fn assert_same(&mut self, scene: &Scene, size: UVec2, name: &str) {
        let frame = scene.plan(Viewport::new(size.x, size.y));
        let [gpu, cpu] = [&mut self.gpu, &mut self.cpu].map(|headless| headless.render(&frame).unwrap());
        let differing = gpu.iter().zip(cpu.iter()).filter(|(one, other)| one.abs_diff(**other) > 1).count();
        assert_eq!(differing, 0, "{name}");
    }

    fn assert_only_the_cpu_used(&self, path: impl Fn(&QuadKey) -> bool) {
        let used = [&self.gpu, &self.cpu].map(|headless| {
            let mut keys = headless.renderer.pipelines.pipelines.keys();
            keys.any(|key| matches!(&key.program, ProgramKey::Quads(key) if path(key)))
        });
        assert_eq!(used, [false, true]);
    }
}

fn compiled(feature: QuadFeatures) -> impl Fn(&QuadKey) -> bool {
    move |key| key.features.is_some_and(|all| all.contains(feature))
}

#[test]
fn every_shipped_scene_looks_the_same() {
    let mut both = Both::new();
    for (path, mut scene) in shipped_scenes() {
        scene.set_time(3.0);
        both.assert_same(&scene, UVec2::new(700, 400), &path.to_string_lossy());
    }
    both.assert_only_the_cpu_used(compiled(QuadFeatures::CUTOUT));
}

#[test]
fn resolved_faces_look_as_triangles_do() {
    let (mut both, mut rng) = (Both::new(), fastrand::Rng::with_seed(1));
    for round in 0..4 {
        let mut scene = Scene::new();
        (scene.canvas.size, scene.canvas.native) = (UVec2::new(96, 72), round == 3);
        (scene.camera.yaw, scene.camera.pitch) = (360.0 * rng.f64(), 30.0 + 50.0 * rng.f64());
        scene.shadow = (round > 0).then(Shadow::default);
        let layer = scene.add(Layer { shade: 0.5, ..Layer::new(LayerKind::Upright) });
        for _ in 0..150 {
            let block =
                Block::new([(); 3].map(|()| rng.f64() * 14.0 + 1.0)).on(layer).at([rng.f64() * 96.0, rng.f64() * 72.0]);
            scene.add(Block { color: Color::rgb(rng.u8(..), rng.u8(..), 99), rotation: rng.f32() * 360.0, ..block });
        }
        both.assert_same(&scene, UVec2::new(192, 144), &format!("round {round}"));
        assert!(both.cpu.output.stats().quads + 200 < both.gpu.output.stats().quads);
    }
}

#[test]
fn plain_faces_tie_with_other_faces_in_their_plane() {
    let (mut both, mut rng) = (Both::new(), fastrand::Rng::with_seed(2));
    for round in 0..4 {
        let mut scene = Scene::new();
        scene.canvas.size = UVec2::new(96, 72);
        (scene.camera.yaw, scene.camera.pitch) = (360.0 * rng.f64(), 30.0 + 50.0 * rng.f64());
        let layer = scene.add(Layer { shade: 0.5, ..Layer::new(LayerKind::Upright) });
        // Ramps have cut sides, which are not plain. All the sides on one axis are in one of a few planes.
        for index in 0..200 {
            let corner = DVec2::new(f64::from(rng.u8(..12)), f64::from(rng.u8(..9))) * 8.0;
            let block = Block::new([8.0, 8.0, 1.0 + 15.0 * rng.f64()]).on(layer).at(corner);
            let slope = (index / 100 == round % 2).then(|| Compass::ALL[rng.usize(..4)]);
            scene.add(Block { color: Color::rgb(rng.u8(..), rng.u8(..), 99), slope, ..block });
        }
        both.assert_same(&scene, UVec2::new(96, 72), &format!("round {round}"));
    }
    both.assert_only_the_cpu_used(|key| key.kind == QuadKind::PlainFaces);
}

#[test]
fn four_taps_give_what_the_loop_gives() {
    let (mut both, mut rng) = (Both::new(), fastrand::Rng::with_seed(1));
    for round in 0..16 {
        let mut scene = Scene::new();
        (scene.canvas.size, scene.canvas.native, scene.canvas.snap) = (UVec2::new(93, 70), true, false);
        scene.canvas.filter = [Filter::Sharp, Filter::Smooth][round % 2];
        scene.canvas.blending = [Blending::Srgb, Blending::Linear][round / 2 % 2];
        if round >= 8 {
            (scene.camera.projection, scene.camera.pitch) = (Projection::Perspective, 25.0 + 65.0 * rng.f64());
        }
        let pixel = |_, _| Rgba([rng.u8(..), rng.u8(..), 0, [0, 128, 255, 255][rng.usize(..4)]]);
        let image = scene.add(Image::sheet(RgbaImage::from_fn(32, 16, pixel), UVec2::splat(16)).unwrap());
        for _ in 0..5 {
            let mut sprite = Sprite::new(image).at(DVec2::new(rng.f64(), rng.f64()) * 70.0);
            (sprite.frame, sprite.flip_x, sprite.rotation) = (rng.u32(..2), rng.bool(), rng.f32() * 360.0);
            sprite.scale = Vec2::new(rng.f32(), rng.f32()) * 2.0 + 0.2;
            sprite.size = rng.bool().then_some(UVec2::new(40, 70));
            scene.add(sprite);
        }
        both.assert_same(&scene, UVec2::new(400, 300), &format!("round {round}"));
    }
    both.assert_only_the_cpu_used(compiled(QuadFeatures::MAGNIFIED));
}

#[test]
fn large_sprites_of_any_shape_and_blend_are_culled_and_look_the_same() {
    const OUTPUT: UVec2 = UVec2::new(864, 576);
    let (mut both, mut rng) = (Both::new(), fastrand::Rng::with_seed(1));
    for filter in [Filter::Sharp, Filter::Smooth].repeat(3) {
        let mut scene = Scene::new();
        (scene.canvas.size, scene.canvas.native, scene.canvas.filter) = (OUTPUT / 4, true, filter);
        for _ in 0..6 {
            let alphas = [(); 16].map(|()| [0, 0, 128, 255, 255, 255][rng.usize(..6)]);
            // Half the images are flat, but for a few dots.
            let noise_in = [1, 2000][rng.usize(..2)];
            let pixel = |x, y| {
                let red = if rng.u32(..noise_in) == 0 { rng.u8(..) } else { (y / 50 * 90) as u8 };
                Rgba([red, 255 - red, 0, alphas[(x / 32 + y / 32 * 4) as usize]])
            };
            let image = scene.add(Image::sheet(RgbaImage::from_fn(128, 128, pixel), UVec2::new(64, 128)).unwrap());
            let mut sprite = Sprite::new(image).at(DVec2::new(rng.f64() * 100.0, rng.f64() * 40.0));
            (sprite.frame, sprite.flip_x) = (rng.u32(..2), rng.bool());
            (sprite.rotation, sprite.scale) = (rng.f32() * 40.0 - 20.0, Vec2::new(1.5 + rng.f32(), 0.9 + rng.f32()));
            sprite.size = (rng.u8(..4) == 0).then_some(UVec2::new(150, 128));
            sprite.opacity = [1.0, 1.0, 1.0, 0.5][rng.usize(..4)];
            sprite.blend = [Blend::Normal, Blend::Normal, Blend::Normal, Blend::Add, Blend::Multiply][rng.usize(..5)];
            scene.add(sprite);
        }
        both.assert_same(&scene, OUTPUT, &format!("{filter:?}"));
        assert!(both.cpu.output.stats().draws > both.gpu.output.stats().draws + 10);
    }
}
