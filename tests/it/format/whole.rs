//! An image, an animation or a map in place of a scene file.

use pixloom::glam::{DVec2, uvec2};
use pixloom::image::{Rgba, RgbaImage, imageops};
use pixloom::{Color, Fit, Viewport};

use super::{Folder, MAP, png_of, sheet};
use crate::support::draw;

fn part_of_sheet(x: u32, width: u32) -> RgbaImage {
    imageops::crop_imm(&sheet(), x, 0, width, 4).to_image()
}

#[test]
fn an_image_is_shown_whole_on_nothing() {
    let pixels = RgbaImage::from_fn(5, 3, |x, y| Rgba(if x == y { [0; 4] } else { [x as u8 * 50, y as u8, 9, 255] }));
    for name in ["a.png", "art/it's \"é\" 1.2.PNG"] {
        let scene = Folder::new().with(name, png_of(&pixels)).loader().scene(name).unwrap();
        assert_eq!((scene.canvas.size, scene.canvas.border), (uvec2(5, 3), Color::TRANSPARENT));
        assert_eq!(draw(&scene, 5, 3), pixels);
    }
}

#[test]
fn an_animation_plays_all_its_frames() {
    let mut scene = Folder::new().loader().scene("art/coin.json").unwrap();
    for (time, frame) in [(0.0, 0), (0.15, 1), (0.25, 1), (0.35, 0)] {
        scene.set_time(time);
        assert_eq!(draw(&scene, 4, 4), part_of_sheet(4 * frame, 4), "at {time}");
    }
}

#[test]
fn a_map_is_shown_whole_without_parallax_wherever_it_lies() {
    let scene = Folder::new().loader().scene("art/map.tmx").unwrap();
    assert_eq!(scene.canvas.size, uvec2(8, 4));
    assert_eq!(draw(&scene, 8, 4), part_of_sheet(0, 8));

    // The map's own frame stays in view, to the upper right of its layers.
    let moved = MAP.replace("<layer ", "<layer offsetx=\"-101\" offsety=\"33\" ");
    let scene = Folder::new().with("art/map.tmx", moved).loader().scene("art/map.tmx").unwrap();
    assert_eq!(scene.canvas.size, uvec2(109, 37));
    assert_eq!(imageops::crop_imm(&draw(&scene, 109, 37), 0, 33, 8, 4).to_image(), part_of_sheet(0, 8));
}

#[test]
fn json_with_layers_and_tilesets_is_a_map() {
    let map = r#"{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 4, "tileheight": 4, "tilesets": [],
        "layers": [{"type": "tilelayer", "name": "a", "width": 3, "height": 2, "data": [0, 0, 0, 0, 0, 0]}]}"#;
    assert_eq!(Folder::new().with("a.JSON", map).loader().scene("a.JSON").unwrap().canvas.size, uvec2(12, 8));
}

#[test]
fn what_is_larger_than_any_canvas_is_zoomed_out() {
    let mut loader = Folder::new().with("a.png", png_of(&RgbaImage::new(10_002, 6))).loader();
    let scene = loader.scene("a.png").unwrap();
    assert_eq!((scene.canvas.size, scene.camera.zoom), (uvec2(5001, 3), 0.5));
    let frame = scene.plan(Viewport::new(5001, 3));
    assert_eq!(frame.locate(&scene, scene.find("a").unwrap()), Some(DVec2::ZERO));
}

#[test]
fn settings_apply_to_it() {
    let loader =
        Folder::new().loader().set("canvas.fit=integer").set("canvas.size=[4, 4]").set("camera.position=[2, 2]");
    let scene = loader.set("image.sheet.frame_size=[4, 4]").set("sprite.sheet.frame=2").scene("art/sheet.png").unwrap();
    assert_eq!(scene.canvas.fit, Fit::Integer);
    assert_eq!(draw(&scene, 4, 4), part_of_sheet(8, 4));
}
