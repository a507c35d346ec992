//! Tiled worlds, blend modes and the opacity of objects.

use pixloom::Loader;
use pixloom::glam::{dvec2, uvec2};
use pixloom::projection::Rect;
use serde_json::json;

use super::{assert_says, drawn, letters, map_pixels, on_disk, png, sheet, tmx};
use crate::art::{loader, warnings};
use crate::support::assert_pixels;

#[test]
fn each_map_is_in_its_place_with_its_own_tiles() {
    let object = r#"<objectgroup><object gid="2" x="1" y="1"/></objectgroup>"#;
    let world = json!({ "maps": [
        { "fileName": "west.tmx", "x": 0, "y": 0 },
        { "fileName": "gone.tmx", "x": 9, "y": 9 },
        { "fileName": "caves/east.tmx", "x": 3, "y": 1, "width": "?" },
    ] });
    let mut loader = loader(&[
        ("all.world", world.to_string().as_bytes()),
        ("west.tmx", tmx(&sheet("a.png"), "1,0", object).as_bytes()),
        ("caves/east.tmx", tmx(&sheet("b.png"), "1,0", object).as_bytes()),
        ("a.png", &png("ab")),
        ("caves/b.png", &png("xy")),
    ]);
    let scene = loader.scene("all.world").unwrap();
    assert_eq!(scene.canvas.size, uvec2(5, 2));
    assert_eq!(letters(&drawn(scene, uvec2(5, 2))), "ab.../...xy");
    assert_says(warnings(&loader), &["left out of the world"]);

    let world = loader.map("all.world").unwrap();
    assert_eq!(world.levels().last(), Some(("east", Rect::new(dvec2(3.0, 1.0), dvec2(5.0, 2.0)))));
    assert_eq!(letters(&map_pixels(world.level("east").unwrap(), &[], 2, 1)), "xy");
}

#[test]
fn a_layer_has_its_blend_mode_and_an_object_its_opacity_and_rotation() {
    let drawn = |more: &str, rotation| {
        let map = tmx(&sheet("a.png"), "1", more);
        let mut map = loader(&[("a.tmx", map.as_bytes()), ("a.png", &png("ck"))]).map("a.tmx").unwrap();
        map.layers[1].objects_mut().iter_mut().for_each(|object| object.rotation += rotation);
        map_pixels(map, &[], 1, 2)
    };
    let over = |mode| format!(r#"<layer mode="{mode}"><data encoding="csv">2</data></layer>"#);
    let faint = r#"<objectgroup><object gid="2" y="1" opacity="0.5"/></objectgroup>"#;
    // (100, 200, 100) over (20, 200, 100).
    for (more, expected) in [
        (over("add"), [120, 255, 200, 255]),
        (over("multiply"), [8, 157, 39, 255]),
        (over("screen"), [112, 243, 161, 255]),
        (over("overlay"), [16, 231, 78, 255]),
        (over("darken"), [20, 200, 100, 255]),
        (over("lighten"), [100, 200, 100, 255]),
        (over("color-dodge"), [33, 255, 165, 255]),
        (over("color-burn"), [0, 185, 0, 255]),
        (over("hard-light"), [16, 231, 78, 255]),
        (over("soft-light"), [16, 215, 87, 255]),
        (over("difference"), [80, 0, 0, 255]),
        (over("exclusion"), [104, 86, 122, 255]),
        (faint.into(), [60, 200, 100, 255]),
    ] {
        assert_pixels(&drawn(&more, 0.0), 1, &more, |_, y| (y == 0).then_some(expected));
    }
    assert_eq!(letters(&drawn(&faint.replace("0.5", "1"), 90.0)), "c/k");
}

#[test]
fn patterns_match_the_files_of_a_folder_on_disk() {
    let pattern = json!({ "regexp": r"room_(-?\d+)_(\d+)\.tmx", "multiplierX": 2, "offsetX": 2 });
    let world = json!({ "patterns": [pattern] }).to_string();
    let room = |cells| tmx(r#"<tileset firstgid="1" source="set.tsx"/>"#, cells, "").into_bytes();
    let files: [(_, &[u8]); 6] = [
        ("all.world", world.as_bytes()),
        ("room_-1_0.tmx", &room("1,2")),
        ("room_0_1.tmx", &room("2,2")),
        ("room_0_0.tmx.bak", &room("1,1")),
        ("set.tsx", &sheet("a.png").into_bytes()),
        ("a.png", &png("ab")),
    ];
    let world = Loader::new().map(on_disk(&files).path().join("all.world")).unwrap();
    assert_eq!(world.tileset().iter().count(), 2);
    assert_eq!(letters(&map_pixels(world, &[], 4, 2)), "ab../..bb");

    let mut from_memory = loader(&files);
    assert_says(from_memory.map("all.world").unwrap_err(), &["no map"]);
    assert_says(warnings(&from_memory), &["a reader cannot list a folder"]);
}
