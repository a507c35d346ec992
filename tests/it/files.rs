//! Art files as editors save them. Pictures are written as rows of letters with `/` between them.

mod api;
mod atlases;
mod budget;
mod fonts;
mod fuzz;
mod ldtk;
mod models;
mod raster;
mod renamed;
mod worlds;

use std::fs;
use std::io::Cursor;

use pixloom::glam::{DVec2, UVec2};
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{Color, Image, Layer, LayerKind, Map, Scene, Sprite};

use crate::support::draw;

/// A dot is transparent.
fn color(letter: u8) -> Rgba<u8> {
    if letter == b'.' { Rgba([0; 4]) } else { Rgba([(letter - b'a') * 10, 200, 100, 255]) }
}

fn art(rows: &str) -> RgbaImage {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| color(rows[y as usize][x as usize]))
}

fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png(rows: &str) -> Vec<u8> {
    encoded(&art(rows), ImageFormat::Png)
}

/// A colour that is no letter's is `?`.
fn letters(picture: &RgbaImage) -> String {
    let letter = |pixel: &Rgba<u8>| (b'a'..=b'z').chain([b'.']).find(|it| color(*it) == *pixel).map_or('?', char::from);
    picture.rows().map(|row| row.map(letter).collect::<String>()).collect::<Vec<_>>().join("/")
}

fn drawn(mut scene: Scene, size: UVec2) -> RgbaImage {
    (scene.canvas.size, scene.canvas.background) = (size, Color::TRANSPARENT);
    draw(&scene, size.x, size.y)
}

fn frame_pixels(image: &Image, number: u32) -> RgbaImage {
    let mut scene = Scene::new();
    let id = scene.add(image.clone());
    let sprite = scene.add(Sprite::new(id).at(DVec2::ZERO));
    scene[sprite].frame = number;
    drawn(scene, image.frame_size(number).unwrap())
}

fn frame(image: &Image, number: u32) -> String {
    letters(&frame_pixels(image, number))
}

/// The frames that a clip shows at each tenth of a second.
fn tenths(image: &Image, clip: &str, count: u32) -> Vec<u32> {
    (0..count).map(|tenth| image.clips[clip].frame_at(f64::from(tenth) / 10.0)).collect()
}

/// From the map's origin on.
fn map_pixels(map: Map, exclude: &[&str], width: u32, height: u32) -> RgbaImage {
    let mut scene = Scene::new();
    let mut layer = Layer::new(LayerKind::Ground);
    (layer.map, layer.exclude) = (Some(scene.add(map)), exclude.iter().map(|name| name.to_string()).collect());
    scene.add(layer);
    drawn(scene, UVec2::new(width, height))
}

/// A Tiled map of one row of 1x1 tiles.
fn tmx(tileset: &str, cells: &str, more: &str) -> String {
    let width = cells.split(',').count();
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="1" tilewidth="1" tileheight="1">{tileset}
        <layer name="ground"><data encoding="csv">{cells}</data></layer>{more}</map>"#
    )
}

fn sheet(image: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="{image}"/></tileset>"#)
}

fn on_disk(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

#[track_caller]
fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in:\n{text}");
}
