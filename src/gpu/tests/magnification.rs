//! The shortcuts for magnified art and for baked ground change no pixel.

use glam::{BVec2, DVec2, IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};

use crate::frame::Viewport;
use crate::gpu::Headless;
use crate::gpu::resources::Switches;
use crate::projection::Projection;
use crate::scene::{Blending, Color, Filter, Image, Layer, Recolor, Scene, Sprite, Tile, TileGrid, Tilemap, Tileset};

const OUTPUT: UVec2 = UVec2::new(400, 300);

fn has_magnified_pipeline(headless: &Headless) -> bool {
    headless.renderer.pipelines.pipelines.keys().any(|key| key.switches.contains(Switches::MAGNIFIED))
}

#[test]
fn four_taps_give_what_the_loop_gives() {
    let (mut rng, mut fast, mut slow) =
        (fastrand::Rng::with_seed(1), Headless::new().unwrap(), Headless::new().unwrap());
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
        let picture = fast.render(&scene.plan(Viewport::new(OUTPUT.x, OUTPUT.y))).unwrap();

        // Recoloured art always takes the loop, and this art has no blue.
        let unused = scene.add(Recolor::new([Color::rgb(0, 0, 255)], [Color::WHITE]));
        scene.iter_mut::<Sprite>().for_each(|(_, sprite)| sprite.recolor = Some(unused));
        let expected = slow.render(&scene.plan(Viewport::new(OUTPUT.x, OUTPUT.y))).unwrap();
        assert!(picture.iter().zip(expected.iter()).all(|(one, other)| one.abs_diff(*other) <= 1), "round {round}");
    }
    assert!(has_magnified_pipeline(&fast) && !has_magnified_pipeline(&slow));
}

#[test]
fn baked_ground_reaches_both_sides_of_the_picture() {
    let (mut rng, mut headless) = (fastrand::Rng::with_seed(1), Headless::new().unwrap());
    let image = Image::new(RgbaImage::from_pixel(3, 3, Rgba([255; 4])));
    let mut grid = TileGrid::new(Tileset::new(&image), UVec2::splat(3));
    (0..400).for_each(|index| grid.set(IVec2::new(index % 20, index / 20), Some(Tile::new(0))));
    let mut scene = Scene::new();
    let layer = scene.add(Layer { repeat: BVec2::TRUE, ..Layer::default() });
    scene.add(Tilemap { layer: Some(layer), ..Tilemap::new(grid) });
    (scene.canvas.size, scene.camera.projection) = (UVec2::new(96, 54), Projection::Perspective);
    for _ in 0..24 {
        (scene.canvas.native, scene.canvas.filter) = (rng.bool(), [Filter::Sharp, Filter::Smooth][rng.usize(..2)]);
        // The horizon stays out of sight.
        (scene.camera.pitch, scene.camera.fov) = (50.0 + 40.0 * rng.f64(), 20.0 + 60.0 * rng.f64());
        scene.camera.position = Some(DVec2::new(rng.f64(), rng.f64()) * 900.0);
        let height = rng.u32(20..300);
        let picture = headless.render(&scene.plan(Viewport::new(2 * height, height))).unwrap();
        assert!(picture.iter().all(|level| *level == 255), "{:?}", scene.camera);
    }
}
