//! What maps look like, as rows of the letters that their pixels stand for.

use base64::Engine;
use pixloom::glam::{IVec2, UVec2};
use pixloom::{Color, Layer, LayerKind, Map, Scene, Sprite, Tile};

use super::{Folder, SHEET, csv_layer, ink, packed, packed_layer, png, tmj, tmx};
use crate::support::draw;

const X: u32 = 1 << 31;
const Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A scene that shows the map's bounds.
fn scene(map: Map, kind: LayerKind) -> Scene {
    let (mut scene, mut layer) = (Scene::new(), Layer::new(kind));
    scene.canvas.size = map.bounds().size().as_uvec2();
    scene.canvas.background = Color::TRANSPARENT;
    layer.offset = -map.bounds().min;
    layer.map = Some(scene.add(map));
    scene.add_named("map", layer);
    scene
}

fn letters(scene: &Scene) -> String {
    let picture = draw(scene, scene.canvas.size.x, scene.canvas.size.y);
    let letter = |pixel| (b'a'..=b'z').chain([b'.']).find(|letter| ink(*letter) == pixel).map_or('?', char::from);
    let rows: Vec<String> = picture.rows().map(|row| row.copied().map(letter).collect()).collect();
    rows.join("/")
}

fn picture(folder: Folder) -> String {
    letters(&scene(folder.map(), LayerKind::Ground))
}

fn with_sheet(width: u32, height: u32, attributes: &str, content: &str) -> Folder {
    Folder::new(tmx(width, height, attributes, &format!("{SHEET}{content}")))
}

#[test]
fn every_encoding_of_either_syntax_gives_the_same_picture() {
    let gids = [1, 0, 4, 2];
    let mut maps = vec![
        with_sheet(2, 2, "", &csv_layer("", "\r\n1,0,\r\n4,2\r\n")),
        with_sheet(2, 2, "", r#"<layer><data><tile gid="1"/><tile/><tile gid="4"/><tile gid="2"/></data></layer>"#),
        Folder::new(tmj(2, 2, r#""layers": [{"type": "tilelayer", "encoding": "csv", "data": [1, 0, 4.0, 2]}]"#)),
        Folder::new(format!(
            "\u{feff}<?xml version=\"1.0\"?><!DOCTYPE map SYSTEM \"map.dtd\">{}",
            tmx(2, 2, "", &format!("{SHEET}{}", csv_layer("", "1,0,4,2")))
        )),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        maps.push(with_sheet(2, 2, "", &packed_layer(&gids, compression)));
        let data = format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{}""#,
            packed(&gids, compression)
        );
        maps.push(Folder::new(tmj(2, 2, &format!(r#""layers": [{{"type": "tilelayer", {data}}}]"#))));
    }
    for map in maps {
        assert_eq!(picture(map), "ab../cd../mnef/opgh");
    }
}

#[test]
fn infinite_maps_have_chunks_anywhere() {
    let chunks =
        r#"<chunk x="-17" y="-1" width="2" height="1">1,0</chunk><chunk x="-16" y="0" width="1" height="1">2</chunk>"#;
    let json = r#""infinite": true, "layers": [{"type": "tilelayer", "chunks": [
        {"x": -17, "y": -1, "width": 2, "height": 1, "data": [1, 0]}, {"x": -16, "y": 0, "width": 1, "height": 1, "data": [2]}]}]"#;
    for map in [with_sheet(9, 9, r#"infinite="1""#, &csv_layer("", chunks)), Folder::new(tmj(9, 9, json))] {
        assert_eq!(map.map().bounds().min.to_array(), [-34.0, -2.0]);
        assert_eq!(picture(map), "ab../cd../..ef/..gh");
    }
}

#[test]
fn all_eight_flips() {
    let gids = [0, X, Y, X | Y, DIAGONAL, DIAGONAL | X, DIAGONAL | Y, DIAGONAL | X | Y].map(|flags| flags | 1);
    assert_eq!(picture(with_sheet(8, 1, "", &packed_layer(&gids, ""))), "abbacddcaccabddb/cddcabbabddbacca");
}

#[test]
fn orientations() {
    let cells = csv_layer("", "1,2,3,4");
    for (attributes, expected) in [
        (r#"orientation="isometric""#, ".ab./ijef/kmnh/.op."),
        (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, "abef./cijmn/.klop"),
        (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, ".ef/abh/cmn/ijp/kl."),
        (r#"orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="2""#, ".abef/.cdgh/ijmn./klop."),
        (r#"orientation="oblique" skewx="1""#, ".abef./.cdgh./..ijmn/..klop"),
    ] {
        assert_eq!(picture(with_sheet(2, 2, attributes, &cells)), expected, "{attributes}");
    }
    let half_turn = packed_layer(&[1 | DIAGONAL | 1 << 28], "");
    assert_eq!(picture(with_sheet(1, 1, r#"orientation="hexagonal""#, &half_turn)), "dc/ba");
}

#[test]
fn sheets_have_margins_spacing_colour_keys_and_offsets() {
    let tileset = r#"<tileset tilewidth="2" tileheight="2" margin="1" spacing="1">
        <tileoffset x="1" y="-1"/><image source="..\art\padded.png" trans="0aC864"/></tileset>"#;
    let content = format!(r#"<tileset firstgid="7" source=".\sets\padded.tsx"/>{}"#, csv_layer("", "8,7"));
    let folder = Folder::new(tmx(2, 1, "", &content)).with("sets/padded.tsx", tileset);
    assert_eq!(picture(folder.with("art/padded.png", png("zzzzzz/zabzef/zcdzgh"))), ".efa./.ghcd/.....");
}

#[test]
fn oversized_tiles_overlap_in_render_order() {
    let tileset = r#"<tileset firstgid="1"><tile id="5" x="2" y="0" width="3" height="2"><image source="sheet.png"/></tile></tileset>"#;
    let map = |order| {
        Folder::new(tmx(2, 1, &format!(r#"renderorder="{order}""#), &format!("{tileset}{}", csv_layer("", "6,6"))))
    };
    assert_eq!(picture(map("right-down")), "efefi/ghghk");
    assert_eq!(picture(map("left-up")), "efifi/ghkhk");
}

#[test]
fn tiles_can_be_scaled_to_the_grid() {
    let data = base64::engine::general_purpose::STANDARD.encode(png("a/c"));
    let map = |fill| {
        let image = format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#);
        let tileset = format!(
            r#"<tileset firstgid="1" tilerendersize="grid" fillmode="{fill}"><tile id="0">{image}</tile></tileset>"#
        );
        Folder::new(
            tmx(1, 1, "", &format!("{tileset}{}", csv_layer("", "1"))).replace(r#"tilewidth="2""#, r#"tilewidth="3""#),
        )
    };
    assert_eq!(picture(map("stretch")), "aaa/ccc");
    assert_eq!(picture(map("preserve-aspect-fit")), ".a./.c.");
}

#[test]
fn animated_tiles_follow_the_clock() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="200"/></animation></tile>"#;
    let content = SHEET.replace("</tileset>", &format!("{frames}</tileset>")) + &csv_layer("", "1");
    let mut scene = scene(Folder::new(tmx(1, 1, "", &content)).map(), LayerKind::Ground);
    for (time, expected) in [(0.0, "ef/gh"), (0.1, "ef/gh"), (0.101, "mn/op"), (0.3, "mn/op"), (0.301, "ef/gh")] {
        scene.set_time(time);
        assert_eq!(letters(&scene), expected, "at {time}");
    }
}

#[test]
fn groups_pass_on_offset_visibility_tint_and_opacity() {
    let inner = csv_layer(r#"offsetx="1""#, "1");
    let content = format!(r#"<group offsety="1">{inner}</group><group visible="0">{}</group>"#, csv_layer("", "2"));
    assert_eq!(picture(with_sheet(1, 1, "", &content)), ".../.ab/.cd");

    let inner = csv_layer(r##"opacity="0.5" tintcolor="#ff80ff""##, "1");
    let map = with_sheet(1, 1, "", &format!(r##"<group opacity="0.8" tintcolor="#80ffff00">{inner}</group>"##)).map();
    let pixel = draw(&scene(map, LayerKind::Ground), 2, 2)[(0, 0)].0;
    assert!(pixel.iter().zip([0, 100, 0, 51]).all(|(got, due)| got.abs_diff(due) <= 3), "{pixel:?}");
}

#[test]
fn a_groups_blend_mode_does_not_reach_its_layers() {
    let content = format!(r#"{}<group mode="multiply">{}</group>"#, csv_layer("", "1"), csv_layer("", "2"));
    assert_eq!(picture(with_sheet(1, 1, "", &content)), "ef/gh");
}

#[test]
fn every_frame_is_fitted_to_its_tile_object() {
    for (fill, expected) in [("stretch", "aaaa/cccc"), ("preserve-aspect-fit", ".a../.c..")] {
        let content = format!(
            r#"<tileset firstgid="1" fillmode="{fill}"><tile id="1"><image source="thin.png"/></tile>
            <tile id="0"><image source="sheet.png"/><animation><frame tileid="1" duration="9"/></animation></tile></tileset>
            <objectgroup><object gid="1" y="2" width="{}" height="2"/></objectgroup>"#,
            if fill == "stretch" { 4 } else { 3 }
        );
        let folder =
            Folder::new(tmx(2, 1, "", &content)).with("thin.png", png("a/c")).with("sheet.png", png("zzz/zzz"));
        assert_eq!(picture(folder), expected);
    }
}

#[test]
fn image_layers_repeat() {
    let layer =
        r#"<imagelayer offsetx="1" offsety="1" repeatx="1"><image source="strip.png"/></imagelayer><imagelayer/>"#;
    assert_eq!(picture(Folder::new(tmx(3, 1, "", layer)).with("strip.png", png("abcd"))), "....../dabcda");
}

#[test]
fn tile_objects_are_aligned_scaled_flipped_turned_and_sorted() {
    let objects =
        |attributes, objects| with_sheet(2, 1, "", &format!("<objectgroup {attributes}>{objects}</objectgroup>"));
    assert_eq!(picture(objects("", r#"<object gid="1" x="1" y="2"/><object width="9" height="9"/>"#)), ".ab./.cd.");
    assert_eq!(picture(objects("", r#"<object gid="2147483649" y="2" width="4" height="2"/>"#)), "bbaa/ddcc");
    assert_eq!(
        picture(objects("", r#"<object gid="1" rotation="90"/><object gid="2" y="9" visible="0"/>"#)),
        "ca../db.."
    );
    let overlapping = r#"<object gid="1" y="3"/><object gid="2" y="2"/>"#;
    assert_eq!(picture(objects("", overlapping)), "ef../ab../cd..");
    assert_eq!(picture(objects(r#"draworder="index""#, overlapping)), "ef../gh../cd..");

    let centred = SHEET.replace("name=", r#"objectalignment="center" name="#);
    let content = format!(r#"{centred}<objectgroup><object gid="1" x="3" y="1"/></objectgroup>"#);
    assert_eq!(picture(Folder::new(tmx(2, 1, "", &content))), "..ab/..cd");
}

#[test]
fn a_sprite_walks_behind_a_run_of_tiles() {
    let map = with_sheet(1, 2, "", &csv_layer("", "1,2")).map();
    for (y, expected) in [(3.0, "ab/cd/ef/gh"), (5.0, "ab/c?/e?/g?")] {
        let mut scene = scene(map.clone(), LayerKind::Upright);
        let mut sprite = Sprite::default();
        (sprite.size, sprite.layer) = (Some(UVec2::new(1, 4)), scene.find("map"));
        sprite.position = [1.0, y, 0.0].into();
        scene.add(sprite);
        assert_eq!(letters(&scene), expected);
    }
}

#[test]
fn a_game_changes_a_tile_of_its_own_copy() {
    let original = with_sheet(2, 1, "", &csv_layer(r#"name="floor""#, "1,2")).map();
    let mut map = original.clone();
    let grid = map.layer_mut("floor").unwrap().tiles_mut().unwrap();
    grid.set(IVec2::ZERO, Some(Tile::new(4).with_flip_x(true)));
    grid.set(IVec2::X, None);
    assert_eq!(letters(&scene(map, LayerKind::Ground)), "nm../po..");
    assert_eq!(letters(&scene(original, LayerKind::Ground)), "abef/cdgh");
}
