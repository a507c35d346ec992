//! Images that are made or changed in code, light maps, and loading on another thread.

use pixloom::glam::{UVec2, uvec2};
use pixloom::{DataError, Image, Loader};

use super::atlases::{OLD_GDX, PAGES};
use super::{art, assert_says, drawn, frame, letters, png, sheet, tmx};
use crate::art::loader;

#[test]
fn frames_may_be_any_rectangles() {
    let make = |rects: &[[u32; 4]]| {
        Image::from_rects(art("abc/def"), rects.iter().map(|&[x, y, w, h]| (uvec2(x, y), uvec2(w, h))))
    };
    let image = make(&[[1, 0, 2, 2], [0, 1, 2, 1]]).unwrap();
    assert_eq!([frame(&image, 0), frame(&image, 1)], ["bc/ef", "de"]);
    assert_says(make(&[[2, 0, 2, 1]]).unwrap_err(), &["2x1 at (2, 0) is not inside an image of 3x2"]);
    assert!(make(&[]).is_err() && make(&[[0, 0, 0, 1]]).is_err() && make(&[[u32::MAX, 0, 2, 1]]).is_err());
}

#[test]
fn painting_changes_one_image_and_not_its_clones() {
    let mut image = Image::sheet(art("abcd/efgh"), uvec2(2, 2)).unwrap();
    let before = image.clone();
    assert_eq!(frame(&image, 1), "cd/gh");
    image.paint(1, uvec2(0, 1), &art("x.")).unwrap();
    assert_eq!([frame(&image, 0), frame(&image, 1), frame(&before, 1)], ["ab/ef", "cd/x.", "cd/gh"]);
    assert!(image.paint(0, uvec2(1, 0), &art("xy")).is_err());
    assert_eq!(image.paint(2, UVec2::ZERO, &art("x")), Err(DataError::NoSuchFrame(2)));
}

#[test]
fn a_sendable_loader_moves_to_another_thread() {
    let mut loader = Loader::sendable().sendable_reader(|_| Ok(png("ab"))).set("canvas.size=[7, 7]");
    let (scene, loader) = std::thread::spawn(move || (loader.scene("a.png"), loader)).join().unwrap();
    assert_eq!((scene.unwrap().canvas.size, loader.files()), (uvec2(7, 7), &["a.png".into()][..]));
}

#[test]
fn a_plain_loader_needs_no_type_to_be_named() {
    assert_eq!(
        Loader::default().image("assets/coin.json").unwrap().frame_count(),
        Loader::new().image("assets/coin.json").unwrap().frame_count()
    );
}

#[test]
fn a_light_map_of_another_layout_is_refused_at_its_line() {
    let text = b"[image.a]\nfile = 'a.png'\nframe_size = [1, 1]\nnormals = 'n.png'";
    let mut loader = loader(&[("s.toml", text), ("a.png", &png("ab")), ("n.png", &png("abc"))]);
    assert_says(loader.scene("s.toml").unwrap_err(), &["s.toml:4", "`normals`", "it is 3x1, and the image is 2x1"]);
    assert!(loader.files().contains(&"n.png".into()));

    let mut cut = Image::sheet(art("abcd"), uvec2(2, 1)).unwrap();
    assert_says(cut.set_emission(&Image::new(art("ab"))).unwrap_err(), &["the image has 2 frames of 2x1"]);
    cut.set_emission(&Image::new(art("wxyz"))).unwrap();
    cut.set_normals(&Image::sheet(art("wx/yz"), uvec2(2, 1)).unwrap()).unwrap();
}

#[test]
fn in_the_dark_sheets_atlases_and_tiles_show_their_emission() {
    let property = r#"<properties><property name="emission" type="file" value="glow.png"/></properties></tileset>"#;
    let atlas = &OLD_GDX[OLD_GDX.find("two.png").unwrap()..];
    let table = |file| format!("[image.a]\nfile = '{file}'\nemission = 'glow.png'\n");
    for (text, expected) in [
        (table("two.png") + "frame_size = [2, 1]\n[[sprite]]\nimage = 'a'\nframe = 1", "op../..../...."),
        (table("a.atlas") + "[[sprite]]\nimage = 'a'", "..../.qom/.rpn"),
        (table("two.png") + "[[layer]]\nname = 'a'\nmap = 'plain.tmx'", "pm../..../...."),
        ("[[layer]]\nname = 'a'\nmap = 'own.tmx'".into(), "pm../..../...."),
    ] {
        let mut loader = loader(&[
            ("s.toml", format!("lighting.ambient = '#000'\n{text}").as_bytes()),
            ("two.png", &png(PAGES[1].1)),
            ("glow.png", &png("mn/op/qr")),
            ("a.atlas", atlas.as_bytes()),
            ("plain.tmx", tmx(&sheet("two.png"), "4,1", "").as_bytes()),
            ("own.tmx", tmx(&sheet("two.png").replace("</tileset>", property), "4,1", "").as_bytes()),
        ]);
        assert_eq!(letters(&drawn(loader.scene("s.toml").unwrap(), uvec2(4, 3))), expected, "{text}");
    }
}
