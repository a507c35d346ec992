//! The scenes of 0.1.0, frozen in `tests/released`, against the pictures that 0.1.0 drew of them.
//!
//! A moving sprite may be drawn one pixel from where it was, so that it does not tremble. The pixels
//! that moving sprites affect are found by drawing the scene again without them.

use std::path::Path;

use pixloom::image::{self, RgbaImage};
use pixloom::{Id, Loader, Scene, Sprite, Text};

use crate::support::{assert_pixels, draw, pixel_at};

/// Levels by which drivers may round differently.
const ROUNDING: u8 = 2;

#[test]
fn released_scenes_draw_their_released_pictures() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let pictures: Vec<_> = root.join("pictures").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(pictures.len(), 14);
    for picture in pictures {
        let case = picture.file_stem().unwrap().to_str().unwrap();
        let (name, time) = case.split_once('@').unwrap();
        let file = if name == "starter" { "assets/starter/scene.toml".into() } else { format!("scenes/{name}.toml") };
        let mut loader = Loader::new();
        let mut scene = loader.scene(root.join(file)).unwrap();
        assert_eq!(loader.warnings(), []);
        scene.set_time(time.parse().unwrap());
        compare(scene, &image::open(&picture).unwrap().into_rgba8(), case);
    }
}

fn compare(mut scene: Scene, released: &RgbaImage, case: &str) {
    let (width, height) = released.dimensions();
    let found = draw(&scene, width, height);
    hide_what_moves(&mut scene);
    let still = draw(&scene, width, height);

    let reach = width.div_ceil(scene.canvas.size.x) as i32;
    let around = |x, y| (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (x + dx, y + dy)));
    let moving = |x, y| pixel_at(&found, x, y) != pixel_at(&still, x, y);
    assert_pixels(&found, ROUNDING, case, |x, y| {
        pixel_at(released, x, y).filter(|_| !around(x, y).any(|(x, y)| moving(x, y)))
    });

    // A moving pixel had its colour nearby, unless it is a shadow or mirror image that now lies on other ground.
    let (mut all, mut matched) = (0, 0);
    for (x, y, pixel) in found.enumerate_pixels().filter(|&(x, y, _)| moving(x as i32, y as i32)) {
        let alike = |other: [u8; 4]| pixel.0.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= ROUNDING);
        all += 1;
        matched += u32::from(around(x as i32, y as i32).any(|(x, y)| pixel_at(released, x, y).is_some_and(alike)));
    }
    assert!(matched * 10 >= all * 8, "{case}: only {matched} of {all} moving pixels are as they were");
}

/// Sprites become markers, so that the camera still follows them.
fn hide_what_moves(scene: &mut Scene) {
    let walkers: Vec<_> =
        scene.iter::<Sprite>().filter(|(_, sprite)| sprite.path.is_some()).map(|(id, _)| id).collect();
    let moves = |id: Option<Id<Sprite>>| id.is_some_and(|id| walkers.contains(&id));
    let sprites = scene.iter::<Sprite>().filter(|(id, sprite)| moves(Some(*id)) || moves(sprite.attach));
    for id in sprites.map(|(id, _)| id).collect::<Vec<_>>() {
        (scene[id].image, scene[id].size) = (None, None);
    }
    let labels = scene.iter::<Text>().filter(|(_, text)| moves(text.attach));
    for id in labels.map(|(id, _)| id).collect::<Vec<_>>() {
        scene.remove(id);
    }
}
