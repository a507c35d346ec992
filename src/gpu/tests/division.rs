//! WGSL lets a graphics card divide 2.5 ULP off. That must not move a pixel to another texel, light or shadow.

use glam::{DVec2, DVec3, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{BinaryOperator, Expression, ScalarKind};

use super::support::headless;
use crate::frame::Viewport;
use crate::gpu::resources::Tuning;
use crate::scene::{Color, Effect, EffectSource, Filter, Image, Layer, LayerKind, Light, Scene, Sprite};
use crate::shader::Shader;

/// 2.5 ULP is at most this share of a float.
const ERROR: f64 = 2.5 * f32::EPSILON as f64;

/// The same WGSL, with every quotient of floats multiplied by `factor`.
fn perturbed(source: &str, factor: f64) -> String {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate().map(|(index, it)| (&it.function, info.get_entry_point(index)));
    let mut ends = Vec::new();
    for (function, info) in functions.chain(entries) {
        for (handle, expression) in function.expressions.iter() {
            let is_float = info[handle].ty.inner_with(&module.types).scalar_kind() == Some(ScalarKind::Float);
            if is_float && matches!(expression, Expression::Binary { op: BinaryOperator::Divide, .. }) {
                ends.push(function.expressions.get_span(handle).to_range().unwrap().end);
            }
        }
    }
    assert!(!ends.is_empty());
    ends.sort();
    let mut source = source.to_owned();
    ends.iter().rev().for_each(|end| source.insert_str(*end, &format!(" * {factor}")));
    source
}

/// A lamp, a card that casts its shadow, tiled and scaled art, and an effect that floors its point.
fn scene(native: bool) -> Scene {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(1));
    (scene.canvas.size, scene.canvas.background) = (UVec2::new(100, 60), Color::WHITE);
    (scene.canvas.native, scene.canvas.filter) = (native, Filter::Nearest);
    let pixel = |_, _| Rgba([rng.u8(..), rng.u8(..), rng.u8(..), [0, 255][rng.usize(..2)]]);
    let art = scene.add(Image::new(RgbaImage::from_fn(7, 9, pixel)));
    let [ground, upright] = [LayerKind::Ground, LayerKind::Upright].map(|kind| scene.add(Layer::new(kind)));
    let turned = Sprite::solid(UVec2::splat(300), Color::WHITE).on(ground).at(DVec2::new(10.0, -100.0));
    scene.add(Sprite { rotation: 10.0, ..turned });
    scene.add(Sprite { size: Some(UVec2::new(60, 20)), scale: Vec2::splat(1.5), ..Sprite::new(art).on(ground) });
    for x in [36.0, 50.0, 64.0] {
        scene.add(Sprite { scale: Vec2::splat(1.5), ..Sprite::new(art).on(upright).at(DVec2::new(x, 27.0)) });
    }
    scene.add(Light { position: DVec3::new(50.0, 20.0, 15.0), ..Light::new(Color::WHITE, 70.0) });
    let checks = "fn shade(pixel: Pixel) -> vec4f { return pixel.color * vec4(1.0, floor(pixel.at) % 2.0, 1.0); }";
    let shader = scene.add(Shader::new(checks).unwrap());
    scene.add(Effect::new(shader, EffectSource::World));
    scene
}

#[test]
fn no_picture_depends_on_how_a_quotient_is_rounded() {
    // At each of these scales, some pixel centres fall on the edges of design pixels.
    let sizes = [(150, 90), (350, 210), (430, 258)];
    let frames: Vec<_> =
        [false, true].iter().flat_map(|native| sizes.map(|(x, y)| scene(*native).plan(Viewport::new(x, y)))).collect();
    let mut headless = headless(Tuning::Gpu);
    let exact: Vec<_> = frames.iter().map(|frame| headless.render(frame).unwrap()).collect();
    for factor in [1.0 - ERROR, 1.0 + ERROR] {
        let (device, cache) = (&headless.renderer.gpu.device, &mut headless.renderer.pipelines);
        for key in cache.pipelines.keys().cloned().collect::<Vec<_>>() {
            let pipeline = cache.build(device, &key, &perturbed(&key.source(), factor));
            cache.pipelines.insert(key, Ok(pipeline));
        }
        for (index, (frame, exact)) in frames.iter().zip(&exact).enumerate() {
            let picture = headless.render(frame).unwrap();
            let differing = picture.iter().zip(exact.iter()).filter(|(one, other)| one.abs_diff(**other) > 1).count();
            assert_eq!(differing, 0, "frame {index}, factor {factor}");
        }
    }
}

#[test]
fn native_art_is_lit_as_the_canvas_is_at_any_scale() {
    let mut headless = headless(Tuning::Cpu);
    for (width, height) in [(90, 54), (150, 90), (222, 135), (258, 155)] {
        let [canvas, native] = [false, true].map(|native| {
            let mut scene = Scene::new();
            (scene.canvas.size, scene.canvas.native, scene.canvas.filter) =
                (UVec2::new(60, 36), native, Filter::Nearest);
            scene.add(Light { position: DVec3::new(20.0, 20.0, 0.0), ..Light::new(Color::WHITE, 30.0) });
            // The first takes the ground's light. The second is raised, so it sums the lights itself.
            for (color, z) in [(Color::WHITE, 0.0), (Color::rgba(255, 0, 0, 128), 2.0)] {
                let position = DVec3::new(-40.0, -100.0, z);
                scene.add(Sprite { rotation: 10.0, position, ..Sprite::solid(UVec2::splat(300), color) });
            }
            headless.render(&scene.plan(Viewport::new(width, height))).unwrap()
        });
        let differing = canvas.iter().zip(native.iter()).filter(|(one, other)| one.abs_diff(**other) > 1).count();
        assert_eq!(differing, 0, "{width}x{height}");
    }
}
