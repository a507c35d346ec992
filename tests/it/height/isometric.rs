//! Isometric maps as solids, and under the isometric camera.

use pixloom::glam::{DVec2, IVec2, dvec2, dvec3, ivec2};
use pixloom::image::{Rgba, RgbaImage, imageops};
use pixloom::{Layer, Scene, SolidId, Viewport};

use super::terrain::load;
use super::{GREEN, count};
use crate::support::{assert_alike, draw, noise};

/// Two cubes and a flat diamond, each 16 x 16, for cells of 16 x 8. A cube is 8 high.
fn sheet() -> RgbaImage {
    let colors = noise(48, 16);
    RgbaImage::from_fn(48, 16, |x, y| {
        let at = dvec2(f64::from(x % 16) - 7.5, f64::from(y) + 0.5);
        let top = if x < 32 { 4.0 } else { 12.0 };
        if at.x.abs() / 2.0 + (at.y - at.y.clamp(top, 12.0)).abs() < 4.0 { colors[(x, y)] } else { Rgba([0; 4]) }
    })
}

/// A map of 3 x 3 cells. Each layer has its attributes, its properties and its cells.
fn tmx(tiles: &str, layers: &[(&str, &str, [u32; 9])]) -> String {
    let layer = |(attributes, properties, cells): &(&str, &str, [u32; 9])| {
        let cells = cells.map(|gid| gid.to_string()).join(",");
        format!(
            r#"<layer {attributes}><properties>{properties}</properties><data encoding="csv">{cells}</data></layer>"#
        )
    };
    format!(
        r#"<map orientation="isometric" width="3" height="3" tilewidth="16" tileheight="8">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>{tiles}</tileset>{}</map>"#,
        layers.iter().map(layer).collect::<String>()
    )
}

/// The middle of the map is in the middle of the picture.
fn scene(map: &str, kind: &str, yaw: Option<i32>, more: &str) -> Scene {
    let camera = yaw.map_or("position = [24, 12]".into(), |yaw| {
        format!("projection = 'isometric', yaw = {yaw}, position = [12, 12]")
    });
    let text = format!(
        "canvas.size = [96, 72]\ncamera = {{ {camera} }}\nlayer = [{{ name = 'map', kind = '{kind}', map = 'a.tmx' }}]\n{more}"
    );
    load(&text, &sheet(), &[("a.tmx", map)]).unwrap()
}

fn picture(map: &str, kind: &str, yaw: Option<i32>) -> RgbaImage {
    draw(&scene(map, kind, yaw, ""), 96, 72)
}

const STOREYS: [[u32; 9]; 2] = [[1, 2, 3, 2, 1, 3, 3, 3, 2], [2, 0, 0, 1, 0, 0, 0, 0, 0]];

/// What the camera should show after so many quarter turns: each cell's art, painted from the back.
fn painted(turns: usize) -> RgbaImage {
    let (mut picture, mut tiles) = (RgbaImage::from_pixel(96, 72, Rgba([0, 0, 0, 255])), Vec::new());
    for (storey, cells) in (0..).zip(STOREYS) {
        for (at, gid) in (0..).zip(cells).filter(|(_, gid)| *gid > 0) {
            let cell = (0..turns).fold(ivec2(at % 3, at / 3) - 1, |cell, _| -cell.perp());
            tiles.push((storey, cell.x + cell.y, cell.x - cell.y, gid));
        }
    }
    tiles.sort_unstable();
    for (storey, down, across, gid) in tiles {
        let art = imageops::crop_imm(&sheet(), 16 * (gid - 1), 0, 16, 16).to_image();
        imageops::overlay(&mut picture, &art, (40 + 8 * across).into(), (24 + 4 * down - 8 * storey).into());
    }
    picture
}

fn two_storeys() -> String {
    tmx("", &[("", "", STOREYS[0]), (r#"offsety="-8""#, "", STOREYS[1])])
}

#[test]
fn a_map_of_two_storeys_is_tileds_picture_and_its_cells_go_round_at_each_quarter_turn() {
    for kind in ["ground", "upright"] {
        assert_alike(&picture(&two_storeys(), kind, None), &painted(0), 0, kind);
        for turns in 0..4 {
            let turned = picture(&two_storeys(), kind, Some(90 * turns as i32 - 45));
            assert_alike(&turned, &painted(turns), 0, &format!("{kind} after {turns} turns"));
        }
    }
}

#[test]
fn a_unit_stands_on_a_cube_and_behind_the_next() {
    let lone = tmx("", &[("", "", [0, 0, 0, 0, 1, 0, 0, 0, 0])]);
    for (yaw, middle, behind) in [(None, [24, 12], [24, 7]), (Some(-45), [12, 12], [7, 7])] {
        let shown = |[x, y]: [i32; 2], z| {
            let unit =
                format!("sprite = [{{ layer = 'map', size = [2, 6], color = '#0f0', position = [{x}, {y}, {z}] }}]");
            count(&draw(&scene(&lone, "upright", yaw, &unit), 96, 72), GREEN)
        };
        assert_eq!([shown(middle, 8), shown(behind, 0)], [12, 0], "{yaw:?}");
    }
}

#[test]
fn a_cells_top_comes_from_its_art_its_polygon_or_its_properties() {
    let number = |name, value| format!(r#"<property name="{name}" type="float" value="{value}"/>"#);
    let tall = format!(r#"<tile id="0"><properties>{}</properties></tile>"#, number("height", 30));
    let polygon = |grid, points| {
        format!(r#"{grid}<tile id="0"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>"#)
    };
    let cases = [
        (String::new(), "", String::new(), 8.0),
        (String::new(), r#"offsety="-5""#, String::new(), 13.0),
        (String::new(), r#"offsety="-5""#, number("z", 20) + &number("height", 2), 22.0),
        (tall, "", number("height", 2), 30.0),
        (polygon("", "8,10 12,12 8,14 4,12"), "", String::new(), 10.0),
        (
            polygon(r#"<grid orientation="isometric" width="16" height="8"/>"#, "3,3 5,3 5,5 3,5"),
            "",
            String::new(),
            11.0,
        ),
        (String::new(), "", r#"<property name="solid" type="bool" value="false"/>"#.into(), 0.0),
    ];
    for (tiles, attributes, properties, top) in cases {
        let scene = scene(&tmx(&tiles, &[(attributes, &properties, [1; 9])]), "upright", Some(-45), "");
        let layer = SolidId::Layer(scene.find("map").unwrap());
        assert_eq!(
            scene.cell_top(layer, ivec2(2, 0)),
            Some(dvec3(20.0, 4.0, top)),
            "{tiles} {attributes} {properties}"
        );
    }
}

#[test]
fn picks_and_points_of_the_map_are_in_tileds_object_coordinates() {
    for (kind, z) in [("ground", 0.0), ("upright", 8.0)] {
        let scene = scene(&two_storeys(), kind, Some(-45), "");
        let (layer, frame) = (scene.find::<Layer>("map").unwrap(), scene.plan(Viewport::new(96, 72)));
        let part = &scene[scene[layer].map.unwrap()].layers[0];
        let middle = scene.map_point(layer, part, part.tiles().unwrap().cell_center(IVec2::splat(2))).unwrap();
        assert_eq!(middle, DVec2::splat(20.0).extend(0.0));
        let pick = frame.pick(frame.views()[0].project(middle.with_z(z)).unwrap());
        assert_eq!((pick.solid, pick.cell), (Some(SolidId::Layer(layer)), Some(IVec2::splat(2))));
        assert!(pick.surface.unwrap().abs_diff_eq(middle.with_z(z), 1.0), "{pick:?}");
    }
}

#[test]
fn tiles_that_are_no_solids_and_tile_objects_keep_their_art_under_the_isometric_camera() {
    let cards = tmx("", &[("", r#"<property name="solid" type="bool" value="false"/>"#, STOREYS[0])]);
    let object = r#"<objectgroup><object gid="1" x="40" y="24"/></objectgroup><imagelayer offsety="26"><image source="a.png"/></imagelayer></map>"#;
    let map = cards.replace("</map>", object);
    for kind in ["ground", "upright"] {
        assert_alike(&picture(&map, kind, Some(-45)), &picture(&map, kind, None), 0, kind);
    }
}

#[test]
fn flat_tiles_whose_art_hangs_over_their_cells_take_no_shadows_from_each_other() {
    let map = tmx(r#"<tileoffset x="0" y="2"/>"#, &[("", "", [3; 9])]);
    let [plain, sunny] = ["", "shadow = {}"].map(|sun| draw(&scene(&map, "upright", Some(-45), sun), 96, 72));
    assert_alike(&sunny, &plain, 0, "sun");
    assert_alike(&plain, &picture(&map, "ground", Some(-45)), 0, "ground");
}
