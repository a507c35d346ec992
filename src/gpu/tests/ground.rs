//! Baking only the ground that is in sight leaves no gap.

use glam::{BVec2, DVec2, IVec2, UVec2};
use image::{Rgba, RgbaImage};

use crate::frame::Viewport;
use crate::gpu::Headless;
use crate::projection::Projection;
use crate::scene::{Filter, Image, Layer, Scene, Tile, TileGrid, Tilemap, Tileset};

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
