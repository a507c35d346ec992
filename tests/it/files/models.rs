//! Models. One is written as its slices from the bottom up, each as rows of letters with `/` between them.

mod vox;

use pixloom::glam::{UVec3, uvec2, uvec3};
use pixloom::image::RgbaImage;
use pixloom::{Color, Cube, DataError, Image, Model, Scene, Sprite};

use crate::shader_files::{assert_mistake, clean, png};
use crate::support::draw;

/// A dot is transparent.
fn color(letter: u8) -> Color {
    if letter == b'.' { Color::TRANSPARENT } else { Color::rgb((letter - b'a') * 10, 200, 100) }
}

fn picture(rows: &str) -> RgbaImage {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    let pixel = |x: u32, y: u32| <[u8; 4]>::from(color(rows[y as usize][x as usize])).into();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, pixel)
}

fn model(slices: &str) -> Model {
    Model::from_slices(slices.split(' ').map(picture)).unwrap()
}

pub fn slices(model: &Model) -> String {
    let UVec3 { x: width, y: depth, z: height } = model.size();
    let letter = |at| model.get(at).map_or('.', |cube| char::from(b'a' + cube.color.r / 10));
    let row = |y, z| (0..width).map(|x| letter(uvec3(x, y, z))).collect::<String>();
    let slice = |z| (0..depth).map(|y| row(y, z)).collect::<Vec<_>>().join("/");
    (0..height).map(slice).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_changes_a_cube_of_its_own_copy() {
    let original = Image::from(model("ab/c. ../.d"));
    let mut copy = original.clone();
    let edit = |model: &mut Model| model.set(uvec3(0, 0, 0), Cube::EMPTY).and(model.set(uvec3(1, 0, 1), color(b'e')));
    copy.edit_model(0, edit).unwrap();
    assert_eq!([&original, &copy].map(|image| slices(image.model(0).unwrap())), ["ab/c. ../.d", ".b/c. .e/.d"]);
    assert_eq!(copy.edit_model(1, edit), Err(DataError::NoSuchFrame(1)));

    // On a ground layer, a model is seen from above.
    let mut scene = Scene::new();
    (scene.canvas.size, scene.canvas.background) = (uvec2(2, 2), Color::TRANSPARENT);
    let image = scene.add(copy);
    scene.add(Sprite::new(image));
    assert_eq!(draw(&scene, 2, 2), picture(".e/cd"));
}

#[test]
fn a_pixel_is_a_cube_from_half_alpha() {
    let model = Model::from_slices([RgbaImage::from_fn(2, 1, |x, _| [9, 8, 7, 127 + x as u8].into())]).unwrap();
    assert_eq!([0, 1, 2].map(|x| model.get(uvec3(x, 0, 0))), [None, Some(Color::rgb(9, 8, 7).into()), None]);
}

#[test]
fn what_cannot_be_a_model_is_an_error() {
    assert!(matches!(Model::from_slices([picture("a"), picture("ab")]), Err(DataError::UnequalSlices(..))));
    assert!(matches!(model("a").set(uvec3(0, 1, 0), Color::WHITE), Err(DataError::OutsideModel(..))));
    for size in [UVec3::ZERO, uvec3(1, 4097, 1), UVec3::splat(513), UVec3::MAX] {
        assert_eq!(Model::new(size).err(), Some(DataError::ModelSize(size)));
    }
    assert!(Image::from_models([]).is_err());
}

#[test]
fn a_sheet_stacks_either_way_with_its_emission() {
    let files: [(_, &[u8]); 2] = [("a.png", &png(&picture("ab.c/..de"))), ("e.png", &png(&picture(".z../....")))];
    for (order, expected, z) in [("bottom-first", "ab/.. .c/de", 0), ("top-first", ".c/de ab/..", 1)] {
        let text =
            format!("image.a = {{ file = 'a.png', emission = 'e.png', frame_size = [2, 2], stack = '{order}' }}");
        let scene = clean(&text, &files);
        let image = &scene[scene.find::<Image>("a").unwrap()];
        let model = image.model(0).unwrap();
        assert_eq!((image.frame_count(), &*slices(model)), (1, expected));
        assert_eq!([0, 1].map(|x| model.get(uvec3(x, 0, z)).unwrap().emission), [Color::TRANSPARENT, color(b'z')]);
    }
}

#[test]
fn keys_that_do_not_suit_a_model_are_mistakes() {
    let files: [(_, &[u8]); 2] = [("a.png", &png(&picture("a"))), ("a.vox", &vox::file(&[vox::part([1; 3], &[])]))];
    let cases: [(&str, &[&str]); 5] = [
        ("file = 'a.png', stack = 'layers'", &["Aseprite"]),
        ("file = 'a.png', stack = 'top-first', normals = 'a.png'", &["`normals`", "model"]),
        ("file = 'a.vox', stack = 'top-first'", &["`stack`", "MagicaVoxel"]),
        ("file = 'a.vox', frame_size = [1, 1]", &["`frame_size`", "MagicaVoxel"]),
        ("file = 'a.vox', emission = 'a.png'", &["`emission`", "MagicaVoxel"]),
    ];
    for (keys, words) in cases {
        assert_mistake(&format!("image.a = {{ {keys} }}"), &files, words);
    }
    let squashed =
        "layer = [{ name = 'up', kind = 'upright' }]\nsprite = [{ image = 'a.vox', layer = 'up', scale = [1, 2] }]";
    assert_mistake(squashed, &files, &["`scale` is one number"]);
}
