//! Art keeps to its grid, and tiles meet without seams.

use pixloom::glam::{DVec2, IVec2, UVec2, dvec2};
use pixloom::image::{RgbaImage, imageops};
use pixloom::{Anchor, Image, Layer, Scene, Sprite};

use crate::eye::Eye;
use crate::support::{assert_alike, assert_pixels, draw, noise, pixel_at, typed, within};

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Ways to see a scene that take different roads through the renderer.
const LOOKS: [&str; 13] = [
    "camera.zoom = 1.37",
    "camera.zoom = 0.31",
    "camera.pitch = 37",
    "camera = { pitch = 53, zoom = 2.3, scroll = 'smooth' }",
    "camera = { pitch = 55, projection = 'perspective' }",
    "camera = { pitch = 70, projection = 'perspective', zoom = 1.7, distance = 90 }",
    "canvas.native = true\ncamera.pitch = 41",
    "camera = { yaw = 33, pitch = 50, ground_scale = 1.2 }",
    "camera = { yaw = -70, pitch = 60, projection = 'perspective' }",
    "canvas.native = true\ncamera.projection = 'isometric'",
    "canvas.native = true\ncanvas.snap = false\ncamera.zoom = 1.13",
    "canvas.native = true\ncanvas.filter = 'smooth'\ncamera = { pitch = 60, projection = 'perspective' }",
    "canvas.native = true\ncanvas.filter = 'nearest'\ncanvas.snap = false\ncamera.pitch = 29",
];

/// Tiles, text and sprites that are turned, scaled and off the grid.
fn clutter(settings: &str) -> Scene {
    let text = "canvas.size = [48, 32]
        image.art = { file = 'art.png', frame_size = [5, 7] }
        layer = [{ name = 'floor' }, { name = 'things', kind = 'upright' }]
        tilemap = [{ image = 'art', layer = 'floor', position = [3.3, 1.5], rows = \"abab a\\nba bba\\naabbab\", legend = { a = 0, b = 1 } }]
        text = [{ text = 'Hi', layer = 'things', position = [30.4, 27.6] }]
        sprite = [
            { image = 'art', layer = 'floor', position = [34.5, 8.25], rotation = 33, scale = 1.7 },
            { image = 'art', layer = 'things', position = [12.75, 25.5], rotation = -71 },
            { image = 'art', layer = 'things', position = [20.5, 18.5, 2.5], scale = [1.5, 0.5] },
            { image = 'art', layer = 'things', position = [40.25, 22.5], flip_x = true },
        ]";
    typed(&format!("{text}\n{settings}"), &noise(10, 7))
}

#[test]
fn a_moving_camera_shifts_the_picture_by_whole_pixels() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (pitch, yaw) in [(90.0, 0.0), (37.0, 0.0), (90.0, 90.0), (52.0, -113.0), (30.0, 45.0)] {
        let light = "light = [{ position = [20, 20, 6], radius = 30 }]";
        let mut scene = clutter(&format!("camera = {{ pitch = {pitch}, yaw = {yaw} }}\nshadow = {{}}\n{light}"));
        let mut seen_from = |camera: DVec2| {
            scene.camera.position = Some(camera);
            (Eye { pitch, yaw, ..Eye::NORTH }.snapped(camera.extend(0.0)).as_ivec2(), draw(&scene, 48, 32))
        };
        let (home, still) = seen_from(dvec2(24.0, 16.0));
        for _ in 0..8 {
            let camera = dvec2(24.0 + within(&mut rng, 9.0), 16.0 + within(&mut rng, 9.0));
            let (away, moved) = seen_from(camera);
            let shift = away - home;
            assert_pixels(&moved, 0, &format!("{pitch} {camera}"), |x, y| pixel_at(&still, x + shift.x, y + shift.y));
        }
    }
}

#[test]
fn halves_round_up_on_both_sides_of_zero() {
    let art = noise(1, 1);
    for (fraction, carry) in [(0.0, 0), (0.499_999_9, 0), (0.5, 1), (0.500_000_1, 1), (0.999_999_9, 1)] {
        for (camera, corner) in [(0.0, -8), (-0.5, -8), (0.5, -7), (-1.5, -9), (-0.500_001, -9)] {
            let mut scene = typed("canvas.size = [16, 16]", &art);
            scene.camera.position = Some(DVec2::splat(camera));
            let image = scene.add(Image::new(art.clone()));
            for whole in [-4, -2, -1, 0, 3] {
                let mut sprite = Sprite::new(image).at(DVec2::splat(f64::from(whole) + fraction));
                sprite.flip_x = whole % 2 == 0;
                scene.add(sprite);
            }
            assert_pixels(&draw(&scene, 16, 16), 0, &format!("{fraction} from {camera}"), |x, y| {
                let covered = x == y && [-4, -2, -1, 0, 3].contains(&(x + corner - carry));
                Some(if covered { art[(0, 0)].0 } else { BLACK })
            });
        }
    }
}

#[test]
fn every_size_pivot_flip_and_canvas_parity_reproduces_the_art() {
    use Anchor::*;
    let anchors = [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight];
    for (width, height) in [(1, 1), (2, 3), (3, 2), (4, 4), (5, 5)] {
        for canvas in [UVec2::new(112, 52), UVec2::new(111, 51)] {
            let (art, mut scene) = (noise(width, height), Scene::new());
            scene.canvas.size = canvas;
            let image = scene.add(Image::new(art.clone()));
            let mut expected = RgbaImage::from_pixel(canvas.x, canvas.y, BLACK.into());
            for (column, anchor) in (0..).zip(anchors) {
                for row in 0..4 {
                    let at = IVec2::new(column, row) * 12 + 6;
                    let mut sprite = Sprite::new(image).at(at.as_dvec2());
                    (sprite.pivot, sprite.flip_x, sprite.flip_y) = (Some(anchor.into()), row % 2 == 1, row >= 2);
                    let flipped = if sprite.flip_x { imageops::flip_horizontal(&art) } else { art.clone() };
                    let flipped = if sprite.flip_y { imageops::flip_vertical(&flipped) } else { flipped };
                    let corner = at - IVec2::new(width as i32 * (column % 3), height as i32 * (column / 3)) / 2;
                    imageops::replace(&mut expected, &flipped, corner.x.into(), corner.y.into());
                    scene.add(sprite);
                }
            }
            assert_alike(&draw(&scene, canvas.x, canvas.y), &expected, 0, &format!("{width}x{height} on {canvas}"));
        }
    }
}

#[test]
fn moving_scene_and_camera_far_from_the_origin_changes_no_byte() {
    for settings in ["shadow = {}", "camera = { zoom = 1.5, scroll = 'smooth' }", "canvas.native = true"] {
        let picture = |far: DVec2| {
            let mut scene = clutter(settings);
            for name in ["floor", "things"] {
                let layer = scene.find::<Layer>(name).unwrap();
                scene[layer].offset = far;
            }
            scene.camera.position = Some(far + dvec2(23.25, 16.5));
            draw(&scene, 96, 64)
        };
        for far in [dvec2(1.0, -1.0), dvec2(-1.0, 1.0)].map(|side| side * f64::from(1 << 22)) {
            assert_alike(&picture(far), &picture(DVec2::ZERO), 0, settings);
        }
    }
}

#[test]
fn the_pixels_around_a_frame_never_show() {
    let inside = |at: u32| !at.is_multiple_of(6);
    let sheet = RgbaImage::from_fn(13, 7, |x, y| {
        if inside(x) && inside(y) { [0, 100 + 10 * x as u8, 0, 255] } else { [255, 0, 255, 255] }.into()
    });
    let text = "canvas.size = [48, 32]
        image.art = { file = 'art.png', frame_size = [5, 5], margin = 1, spacing = 1 }
        layer = [{ name = 'floor' }, { name = 'things', kind = 'upright' }]
        tilemap = [{ image = 'art', layer = 'floor', rows = \"abab\\nbaba\", legend = { a = 0, b = 1 } }]";
    let mut rng = fastrand::Rng::with_seed(2);
    for look in LOOKS {
        let mut scene = typed(&format!("{text}\n{look}"), &sheet);
        for index in 0..24 {
            let at = dvec2(24.0 + within(&mut rng, 24.0), 16.0 + within(&mut rng, 16.0));
            let mut sprite = Sprite::new(scene.find("art").unwrap()).at(at);
            sprite.layer = scene.find(["floor", "things"][index % 2]);
            sprite.rotation = [0.0, 90.0, 360.0 * rng.f32()][index % 3];
            sprite.scale = dvec2(within(&mut rng, 3.0), within(&mut rng, 3.0)).as_vec2();
            (sprite.frame, sprite.size) = (rng.u32(0..2), (index % 5 == 0).then_some(UVec2::new(12, 7)));
            scene.add(sprite);
        }
        let picture = draw(&scene, 85, 57);
        assert!(picture.pixels().any(|pixel| pixel[1] > 100), "{look}");
        assert!(picture.pixels().all(|pixel| pixel[0] == 0 && pixel[2] == 0), "{look}");
    }
}

#[test]
fn the_colour_of_a_transparent_pixel_has_no_effect() {
    let holed = |hole: [u8; 4]| {
        RgbaImage::from_fn(7, 7, |x, y| if (x + 2 * y) % 3 == 0 { hole } else { [250, 240, 90, 255] }.into())
    };
    let text = "canvas.size = [48, 32]
        canvas.background = '#00000000'
        layer = [{ name = 'things', kind = 'upright' }]
        image.art.file = 'art.png'
        tilemap = [{ image = 'art', rows = 'aaa', position = [9, 17], legend = { a = 0 } }]
        sprite = [{ image = 'art', position = [20, 2], rotation = 20, scale = 1.6 }, { image = 'art', layer = 'things', position = [30, 14] }]";
    for look in LOOKS {
        let [dark, bright] =
            [[0; 4], [255, 0, 255, 0]].map(|hole| draw(&typed(&format!("{text}\n{look}"), &holed(hole)), 85, 57));
        assert_alike(&dark, &bright, 0, look);
        // Faint pixels are left out: eight premultiplied bits cannot hold their colour.
        assert_pixels(&dark, 6, look, |x, y| {
            pixel_at(&dark, x, y).filter(|pixel| pixel[3] > 63).map(|pixel| [250, 240, 90, pixel[3]])
        });
    }
}

/// Translucent tiles show an overlap as well as a gap.
#[test]
fn a_tile_grid_has_no_cracks_and_no_overlaps() {
    let tile = RgbaImage::from_pixel(7, 5, [255, 255, 255, 128].into());
    let rows = format!("{}\\n", "a".repeat(36)).repeat(50);
    let text = format!(
        "canvas.size = [48, 32]
        image.art.file = 'art.png'
        tilemap = [{{ image = 'art', position = [-126.3, -150.6], rows = \"{rows}\", legend = {{ a = 0 }} }}]"
    );
    let mut rng = fastrand::Rng::with_seed(3);
    for look in LOOKS {
        let mut scene = typed(&format!("{text}\n{look}"), &tile);
        for _ in 0..2 {
            scene.camera.position = Some(dvec2(within(&mut rng, 9.0), within(&mut rng, 9.0)));
            assert_pixels(&draw(&scene, 85, 57), 2, look, |_, _| Some([128, 128, 128, 255]));
        }
    }
}

#[test]
fn a_standing_wall_of_tiles_has_no_cracks_and_no_overlaps() {
    let tile = RgbaImage::from_pixel(7, 5, [255, 255, 255, 128].into());
    let rows = format!("{}\\n", "a".repeat(36)).repeat(40);
    let text = format!(
        "canvas.size = [48, 32]
        image.art.file = 'art.png'
        layer = [{{ name = 'default', kind = 'upright' }}]
        tilemap = [{{ image = 'art', position = [-126.3, -200.6], rows = \"{rows}\", legend = {{ a = 0 }} }}]"
    );
    let mut rng = fastrand::Rng::with_seed(4);
    // Under a yaw, a wall's foot is no longer a row of the picture.
    for look in LOOKS.into_iter().filter(|look| !look.contains("yaw") && !look.contains("isometric")) {
        let mut scene = typed(&format!("{text}\n{look}"), &tile);
        for _ in 0..3 {
            scene.camera.position = Some(dvec2(within(&mut rng, 9.0), within(&mut rng, 9.0)));
            let wall = |_, y| (y < 7).then_some([128, 128, 128, 255]);
            assert_pixels(&draw(&scene, 85, 57), 2, look, wall);
        }
    }
}
