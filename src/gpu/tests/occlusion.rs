//! Occlusion culling shades fewer pixels, and changes none.

use glam::{DVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};

use crate::frame::Viewport;
use crate::gpu::Headless;
use crate::gpu::resources::Geometry;
use crate::scene::{Blend, Filter, Image, Scene, Sprite};

const OUTPUT: UVec2 = UVec2::new(864, 576);
/// No quad in a part of this size is large enough to be culled.
const UNCULLED_SIDE: u32 = 144;

/// Compares the picture with one that is not culled, and returns how many draws had a part of it for their scissor.
fn culled_draws(headless: &mut Headless, scene: &Scene) -> usize {
    let frame = scene.plan(Viewport::new(OUTPUT.x, OUTPUT.y));
    let expected = headless.render_in_parts(&frame, UNCULLED_SIDE).unwrap();
    let culled = headless.render(&frame).unwrap();
    // A part has its own origin, so it rounds differently.
    let differing = culled.iter().zip(expected.iter()).filter(|(one, other)| one.abs_diff(**other) > 2).count();
    assert_eq!(differing, 0);
    let draws = headless.output.passes.iter().flat_map(|pass| &pass.draws);
    draws.filter(|draw| matches!(draw.geometry, Geometry::Quads { scissor, .. } if scissor.x > 0)).count()
}

#[test]
fn a_landscape_with_a_lake_is_culled_and_looks_the_same() {
    let scene = Scene::load("scenes/lakeside.toml").unwrap();
    assert!(culled_draws(&mut Headless::new().unwrap(), &scene) > 10);
}

#[test]
fn large_sprites_of_any_shape_and_blend_are_culled_and_look_the_same() {
    let (headless, mut rng) = (&mut Headless::new().unwrap(), fastrand::Rng::with_seed(1));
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
        assert!(culled_draws(headless, &scene) > 10);
    }
}
