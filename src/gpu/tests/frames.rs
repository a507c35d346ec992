//! What frames cost: their passes, their batches, and what they create.

use glam::{DVec2, UVec2};
use image::{Rgba, RgbaImage};

use super::support::{headless, shipped_scenes};
use crate::frame::Viewport;
use crate::gpu::Headless;
use crate::gpu::passes::destination::Destination;
use crate::gpu::resources::{Alpha, PassKind, Target, Tuning};
use crate::gpu::warm_up;
use crate::scene::{Blend, Color, Image, Material, Scene, Sprite};
use crate::shader::Shader;

fn draw(headless: &mut Headless, scene: &Scene) -> Vec<PassKind> {
    headless.render(&scene.plan(Viewport::new(320, 180))).unwrap();
    headless.output.passes.iter().map(|pass| pass.kind).collect()
}

fn shipped(name: &str) -> Scene {
    Scene::load(format!("scenes/{name}.toml")).unwrap()
}

fn with_sprites(count: u32, change: impl Fn(u32, &mut Sprite)) -> Scene {
    let mut scene = Scene::new();
    let image = scene.add(Image::new(RgbaImage::from_pixel(4, 4, Rgba([200; 4]))));
    for index in 0..count {
        let mut sprite = Sprite::new(image).at(UVec2::new(index % 50, index / 50).as_dvec2() * 5.0);
        change(index, &mut sprite);
        scene.add(sprite);
    }
    scene
}

#[test]
fn a_scene_runs_only_the_passes_of_its_features() {
    use PassKind::{Color, GroundLight, Quantize, Reflection, SunShadows};
    let (headless, mut scene) = (&mut Headless::new().unwrap(), with_sprites(1, |_, _| ()));
    assert_eq!(draw(headless, &scene), [Color]);
    assert_eq!(draw(headless, &shipped("demo")), [SunShadows, Reflection, Color]);
    scene.lighting = Some(Default::default());
    assert_eq!(draw(headless, &scene), [GroundLight, Color]);
    scene.palette = crate::scene::Palette::new([crate::scene::Color::BLACK, crate::scene::Color::WHITE]).ok();
    assert_eq!(draw(headless, &scene), [GroundLight, Color, Quantize]);
}

#[test]
fn flipped_tinted_faded_and_flashing_sprites_are_one_batch_of_one_texel_each() {
    let scene = with_sprites(1000, |index, sprite| {
        (sprite.flip_x, sprite.flip_y) = (index % 2 == 0, index % 7 == 0);
        sprite.tint = [Color::WHITE, Color::rgb(255, 128, 128)][index as usize % 3 / 2];
        sprite.opacity = [1.0, 0.5][index as usize % 5 / 4];
        sprite.flash = [Color::TRANSPARENT, Color::WHITE][index as usize % 11 / 10];
        sprite.blend = [Blend::Normal, Blend::Add][index as usize % 13 / 12];
    });
    let headless = &mut Headless::new().unwrap();
    draw(headless, &scene);
    assert_eq!(headless.output.passes[0].draws.iter().map(|draw| draw.count).collect::<Vec<_>>(), [1000]);
    assert!(headless.output.data.texels.len() < 1200, "{}", headless.output.data.texels.len());
}

#[test]
fn sprites_with_one_shader_and_their_own_values_are_one_batch() {
    let mut scene = with_sprites(1000, |_, _| ());
    let text = "struct Params { red: f32 } fn shade(pixel: Pixel) -> vec4f { return vec4f(params.red); }";
    let (shader, headless) = (scene.add(Shader::new(text).unwrap()), &mut Headless::new().unwrap());
    let counts = [1.0, 0.5].map(|scale: f32| {
        for (index, id) in scene.iter::<Sprite>().map(|(id, _)| id).enumerate().collect::<Vec<_>>() {
            scene[id].material = Some(Material::new(shader).with("red", scale * index as f32 / 1000.0).into());
        }
        draw(headless, &scene);
        assert_eq!(headless.output.passes[0].draws.iter().map(|draw| draw.count).collect::<Vec<_>>(), [1000]);
        headless.renderer.pipeline_count()
    });
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn a_dropped_image_gives_up_its_room_in_the_next_frame() {
    let (headless, mut scene) = (&mut Headless::new().unwrap(), with_sprites(1, |_, _| ()));
    draw(headless, &scene);
    let before = headless.renderer.atlas.bytes();
    let wide = scene.add(Image::new(RgbaImage::new(2049, 4)));
    scene.add(Sprite::new(wide).at(DVec2::ZERO));
    draw(headless, &scene);
    assert!(headless.renderer.atlas.bytes() > before);
    scene.remove(wide);
    draw(headless, &scene);
    assert_eq!(headless.renderer.atlas.bytes(), before);
}

#[test]
fn a_graphics_card_draws_a_hundred_thousand_sprites_in_one_call() {
    let scene = with_sprites(100_000, |index, sprite| {
        sprite.position = UVec2::new(index % 316, index / 316 % 176).as_dvec2().extend(0.0);
        sprite.opacity = [1.0, 0.5][index as usize % 2];
    });
    let [gpu, cpu] = [Tuning::Gpu, Tuning::Cpu].map(|tuning| {
        let mut headless = headless(tuning);
        (headless.render(&scene.plan(Viewport::new(320, 180))).unwrap(), headless.output.stats())
    });
    // The other draw and quad are the upscale's.
    assert_eq!((gpu.1.passes, gpu.1.draws, gpu.1.quads), (1, 2, 100_001));
    assert_eq!(cpu.1.draws, 100_000_usize.div_ceil(170) + 1);
    assert!(gpu.0 == cpu.0);
}

fn host(alpha: Alpha) -> Destination {
    Destination { target: Target { alpha, ..Target::IMAGE }, visible: Default::default(), corner: DVec2::ZERO }
}

#[test]
fn a_graphics_card_needs_at_most_24_pipelines_for_any_shipped_scene() {
    let headless = headless(Tuning::Gpu);
    for (path, scene) in shipped_scenes() {
        let warm = warm_up::keys(&headless.renderer.gpu, &scene, &host(Alpha::Over));
        assert!(warm.len() <= 24, "{path:?}: {warm:#?}");
    }
}

#[test]
fn a_software_driver_does_not_build_thousands_of_pipelines_ahead() {
    let island = Scene::load("assets/tactics/island.toml").unwrap();
    let (mut cpu, card) = (headless(Tuning::Cpu), headless(Tuning::Gpu));
    let [on_cpu, on_card] = [&cpu, &card].map(|it| warm_up::keys(&it.renderer.gpu, &island, &host(Alpha::Over)).len());
    assert!(on_cpu > warm_up::MOST_ON_A_CPU && on_card <= 24, "{on_cpu} and {on_card}");
    cpu.renderer.warm_up(&island, &cpu.output).unwrap();
    assert_eq!(cpu.renderer.pipeline_count(), 0);
}

/// Checks that the warm-up names every pipeline that has been built.
fn assert_warm(headless: &Headless, scene: &Scene) {
    let warm = warm_up::keys(&headless.renderer.gpu, scene, &host(Alpha::Straight));
    let cold: Vec<_> = headless.renderer.pipelines.pipelines.keys().filter(|key| !warm.contains(key)).collect();
    assert!(cold.is_empty(), "{cold:#?}");
}

#[test]
fn a_third_round_of_any_shipped_scene_creates_nothing() {
    for (path, mut scene) in shipped_scenes() {
        let mut headless = Headless::new().unwrap();
        let counts = [(); 3].map(|()| {
            for second in [0, 3, 5, 8] {
                scene.set_time(second.into());
                headless.render(&scene.plan(Viewport::new(500, 300))).unwrap();
            }
            let (renderer, output) = (&headless.renderer, &headless.output);
            [
                renderer.pipeline_count(),
                renderer.atlas.uploads,
                output.targets.created,
                output.bind_groups.created,
                output.data.created,
            ]
        });
        assert!(counts[0].iter().all(|count| *count > 0) && counts[2] == counts[1], "{path:?}: {counts:?}");
        assert_warm(&headless, &scene);
    }
}
