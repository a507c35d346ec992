//! LDtk projects.

use pixloom::glam::{I64Vec2, dvec2, ivec2, uvec2};
use pixloom::image::{RgbaImage, imageops};
use pixloom::projection::Rect;
use pixloom::{Color, Layer, LayerKind, LoadError, Loader, Map, Property, Scene, Sort, Tile};
use serde_json::{Value, json};

use super::{art, assert_says, drawn, letters, map_pixels, png};
use crate::art::{loader, warnings};
use crate::support::assert_alike;

/// Three tiles of 2x2, with one pixel of padding and of spacing.
pub(super) const TILES: &str = "zzzzzzzzzz/zabze.zijz/zcdz.hzk.z/zzzzzzzzzz";
const BACKGROUND: &[&str] = &["@background"];

fn tile(number: i64, [x, y]: [i64; 2]) -> Value {
    json!({ "px": [x, y], "src": [1 + 3 * number, 1], "f": 0 })
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn layer(name: &str, kind: &str, more: Value) -> Value {
    let plain = json!({ "__identifier": name, "__type": kind, "__cWid": 2, "__gridSize": 2, "__tilesetDefUid": 7, "layerDefUid": 1 });
    with(plain, more)
}

fn tiles(tiles: impl IntoIterator<Item = Value>) -> Value {
    layer("Tiles", "Tiles", json!({ "gridTiles": Value::from_iter(tiles) }))
}

/// A level of 4x2 pixels whose colour is the letter `z`.
fn level(name: &str, layers: Value) -> Value {
    json!({ "identifier": name, "pxWid": 4, "pxHei": 2, "worldX": -1, "worldY": -1, "__bgColor": "#FAC864", "layerInstances": layers })
}

fn project(levels: Value) -> Value {
    let tileset = json!({
        "uid": 7, "identifier": "Set", "relPath": "art/set.png", "pxWid": 10, "pxHei": 4, "tileGridSize": 2, "spacing": 1, "padding": 1,
        "enumTags": [{ "enumValueId": "Solid", "tileIds": [1] }], "customData": [{ "tileId": 1, "data": "ice" }],
    });
    let values = json!([{ "value": 3, "identifier": "wall" }]);
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "defaultGridSize": 2, "levels": levels,
        "defs": { "tilesets": [tileset, { "uid": 8, "relPath": null }], "layers": [{ "uid": 1, "intGridValues": values }] },
    })
}

fn folder(project: &Value, more: &[(&str, &[u8])]) -> Loader {
    loader(&[&[("a.ldtk", project.to_string().as_bytes()), ("art/set.png", &png(TILES))], more].concat())
}

fn load(project: &Value) -> Result<Map, LoadError> {
    folder(project, &[]).map("a.ldtk")
}

#[test]
fn stacked_shifted_and_flipped_tiles_are_drawn_in_the_files_order() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..12 {
        let (mut expected, mut placed) = (RgbaImage::new(8, 6), Vec::new());
        for _ in 0..24 {
            let (number, flips) = (rng.i64(0..3), rng.u8(0..4));
            let at = I64Vec2::new(rng.i64(-1..8), rng.i64(-1..6)) & if round % 2 == 0 { !1 } else { !0 };
            let mut pixels = imageops::crop_imm(&art(TILES), 1 + 3 * number as u32, 1, 2, 2).to_image();
            if flips & 1 != 0 {
                imageops::flip_horizontal_in_place(&mut pixels);
            }
            if flips & 2 != 0 {
                imageops::flip_vertical_in_place(&mut pixels);
            }
            imageops::overlay(&mut expected, &pixels, at.x, at.y);
            placed.push(with(tile(number, at.into()), json!({ "f": flips })));
        }
        let level = with(level("A", json!([tiles(placed)])), json!({ "pxWid": 8, "pxHei": 6 }));
        let map = load(&project(json!([level]))).unwrap();
        for kind in [LayerKind::Ground, LayerKind::Upright] {
            let mut scene = Scene::new();
            let mut layer = Layer::new(kind);
            (layer.map, layer.exclude) = (Some(scene.add(map.clone())), vec!["@background".into()]);
            layer.sort = Some(Sort::Order);
            scene.add(layer);
            assert_eq!(letters(&drawn(scene, uvec2(8, 6))), letters(&expected), "round {round}");
        }
    }
}

#[test]
fn a_cell_lists_its_stacked_tiles_and_is_replaced_whole() {
    let stacked = tiles([tile(0, [0, 0]), tile(2, [0, 0]), tile(1, [2, 0])]);
    let mut map = load(&project(json!([level("A", json!([stacked]))]))).unwrap();
    let grid = map.layer_mut("Tiles").unwrap().tiles_mut().unwrap();
    assert_eq!(Vec::from_iter(grid.stack(ivec2(0, 0)).map(Tile::index)), [0, 2]);
    assert_eq!((grid.get(ivec2(0, 0)), grid.iter().count()), (Some(Tile::new(0)), 3));
    grid.set(ivec2(0, 0), Some(Tile::new(1)));
    grid.set(ivec2(1, 0), None);
    assert_eq!(letters(&map_pixels(map, BACKGROUND, 4, 2)), "e.../.h..");
}

#[test]
fn tiles_end_at_their_levels_edge() {
    let past = tiles([tile(0, [-1, 0]), with(tile(0, [3, 1]), json!({ "f": 1 })), tile(2, [4, 0])]);
    let moved = with(tiles([tile(2, [0, 0])]), json!({ "__pxTotalOffsetX": -1 }));
    let map = load(&project(json!([level("A", json!([past])), level("B", json!([moved]))]))).unwrap();
    assert_eq!(map.level("B").unwrap().bounds(), Rect::new(dvec2(0.0, 0.0), dvec2(4.0, 2.0)));
    assert_eq!(letters(&map_pixels(map, BACKGROUND, 6, 3)), "b...j./d..b../......");
}

#[test]
fn a_flip_mirrors_the_whole_square_of_a_tile_that_its_sheet_cuts_short() {
    let flipped = [(0, 0), (2, 1), (4, 2), (6, 3)].map(|(x, f)| json!({ "px": [x, 0], "src": [2, 2], "f": f }));
    let mut cut = project(json!([with(level("A", json!([tiles(flipped)])), json!({ "pxWid": 8 }))]));
    cut["defs"]["tilesets"][0] = json!({ "uid": 7, "relPath": "cut.png", "tileGridSize": 2 });
    let map = folder(&cut, &[("cut.png", &png("zzz/zzz/zza"))]).map("a.ldtk").unwrap();
    assert_eq!(letters(&map_pixels(map, BACKGROUND, 8, 2)), "a..a..../....a..a");
}

#[test]
fn parallax_scaling_shrinks_a_layer_towards_its_levels_corner() {
    let row = (0..40).map(|column| json!({ "px": [4 * column, 0], "src": [4 * (column % 2), 0] }));
    let layer = with(tiles(row), json!({ "__gridSize": 4, "__pxTotalOffsetY": 4 }));
    let mut far = project(json!([with(level("A", json!([layer])), json!({ "pxWid": 160, "pxHei": 8 }))]));
    far["defs"]["tilesets"][0] = json!({ "uid": 7, "relPath": "flat.png", "tileGridSize": 4 });
    let mut picture = |factor: f64, size| {
        far["defs"]["layers"][0] = json!({ "uid": 1, "parallaxFactorX": factor, "parallaxScaling": true });
        let mut loader = folder(&far, &[("flat.png", &png(&["aaaabbbb"; 4].join("/")))]);
        let map = loader.map("a.ldtk").unwrap();
        assert!(loader.warnings().is_empty());
        letters(&map_pixels(map, BACKGROUND, size, 5))
    };
    // The camera is at x = 4, which moves the layer by 2.
    assert_eq!(picture(0.5, 8), "......../......../..aabbaa/..aabbaa/........");
    // The camera is at x = 50, and at no scale do the tiles part.
    for factor in [0.06, 0.1, 0.125] {
        let bottom = picture(factor, 100);
        assert!(!bottom.rsplit('/').next().unwrap()[7..].contains(['.', '?']), "{bottom}");
    }
}

#[test]
fn layers_are_listed_front_first_with_offset_opacity_and_visibility() {
    let front = json!({ "__pxTotalOffsetX": 1, "__opacity": 0.5, "autoLayerTiles": [with(tile(0, [0, 0]), json!({ "a": 0.5 }))] });
    let hidden = with(tiles([tile(0, [2, 0])]), json!({ "visible": false }));
    let layers = json!([hidden, layer("Auto", "AutoLayer", front), tiles([tile(2, [0, 0])])]);
    let mut expected = art("ij../k...");
    let mut faint = art("ab/cd");
    faint.pixels_mut().for_each(|pixel| pixel[3] = 64);
    imageops::overlay(&mut expected, &faint, 1, 0);
    let map = load(&project(json!([level("A", layers)]))).unwrap();
    assert_alike(&map_pixels(map, BACKGROUND, 4, 2), &expected, 3, "a quarter opaque");
}

#[test]
fn levels_are_in_their_places_or_picked_by_name() {
    let levels = [("A", 0), ("B", 2)].map(|(name, number)| level(name, json!([tiles([tile(number, [0, 0])])])));
    let linear = project(json!(levels));
    let scene = folder(&linear, &[]).scene("a.ldtk").unwrap();
    assert_eq!(scene.canvas.size, uvec2(8, 2));
    assert_eq!(letters(&drawn(scene, uvec2(8, 2))), "abzzijzz/cdzzkzzz");

    let mut free = with(linear.clone(), json!({ "worldLayout": "Free" }));
    free["levels"][0] = with(levels[0].clone(), json!({ "worldX": 0, "worldY": 0, "worldDepth": 1 }));
    free["levels"][1] = with(levels[1].clone(), json!({ "worldX": 3, "worldY": 1 }));
    assert_eq!(letters(&map_pixels(load(&free).unwrap(), &[], 7, 3)), "abzz.../cdzzjzz/...kzzz");

    let text = |name| {
        format!("[[layer]]\nname = 'a'\nmap = 'a.ldtk'\noffset = [1, 0]\nexclude = '@background'\nlevel = '{name}'")
    };
    let scene = |name| folder(&free, &[("s.toml", text(name).as_bytes())]).scene("s.toml");
    assert_eq!(letters(&drawn(scene("B").unwrap(), uvec2(4, 2))), ".ij./.k..");
    assert_says(scene("b").unwrap_err(), &["s.toml:6", "no level named `b`", "`B`"]);
}

#[test]
fn several_worlds_and_separate_level_files_are_read() {
    let outside = level("B", json!([tiles([tile(2, [2, 0])])])).to_string();
    let stub = |name| with(level(name, Value::Null), json!({ "externalRelPath": format!("a/{name}.ldtkl") }));
    let worlds = json!([
        { "identifier": "Land", "levels": [level("A", json!([tiles([tile(0, [0, 0])])]))] },
        { "identifier": "Sea", "worldLayout": "LinearVertical", "levels": [stub("A"), stub("B")] },
    ]);
    let mut loader =
        folder(&with(project(json!([])), json!({ "worlds": worlds })), &[("a/B.ldtkl", outside.as_bytes())]);
    let map = loader.map("a.ldtk").unwrap();
    assert_says(warnings(&loader), &["that level is empty"]);
    assert!(loader.files().contains(&"a/B.ldtkl".into()));
    assert_eq!(map.levels().map(|(name, _)| name).collect::<Vec<_>>(), ["A", "Sea/A", "B", "Land", "Sea"]);
    assert_eq!(letters(&map_pixels(map.level("Sea").unwrap(), BACKGROUND, 4, 4)), "..../..../..ij/..k.");
    assert_eq!(letters(&map_pixels(map, BACKGROUND, 4, 2)), "ab../cd..");
}

#[test]
fn a_background_image_is_cropped_and_scaled_or_repeated() {
    let cover = json!({ "__bgPos": { "topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [1, 0, 1, 1] } });
    let inside_pixels = json!({ "__bgPos": { "topLeftPx": [0, 0], "scale": [2, 4], "cropRect": [0.5, 0.25, 2, 0.5] } });
    let repeat = json!({ "bgPos": "Repeat", "bgPivotX": 1 });
    for (keys, expected) in [(cover, "zbbz/zbbz"), (inside_pixels, "abbc/abbc"), (repeat, "cabc/cabc")] {
        let level = with(with(level("A", json!([])), json!({ "bgRelPath": "sky.png" })), keys);
        let map = folder(&project(json!([level])), &[("sky.png", &png("abc"))]).map("a.ldtk").unwrap();
        assert_eq!(letters(&map_pixels(map, &[], 4, 2)), expected);
    }
}

/// A project that uses most of what is read.
pub(super) fn sample() -> Value {
    let field = |name, kind, value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = [
        field("speed", "Float", json!(2)),
        field("glow", "Color", json!("#FF0000")),
        field("script", "FilePath", json!("../a.lua")),
        field("opens", "Array<EntityRef>", json!([{ "entityIid": "door" }])),
        field("goal", "Point", json!({ "cx": 4, "cy": 5 })),
        field("motto", "String", Value::Null),
    ];
    let key = json!({ "__identifier": "Key", "px": [8, 6], "__pivot": [0.5, 1], "width": 4, "height": 2, "fieldInstances": fields });
    let door = json!({ "__identifier": "Door", "iid": "door", "px": [0, 0] });
    let walls = json!({ "intGridCsv": [0, 0, 0, 3], "autoLayerTiles": [tile(1, [2, 2]), with(tile(0, [3, 1]), json!({ "a": 0.5 }))] });
    let old = json!({ "intGrid": [{ "coordId": 3, "v": 2 }] });
    let layers = [
        layer("Things", "Entities", json!({ "entityInstances": [key, door] })),
        layer("Walls", "IntGrid", walls),
        layer("Old", "IntGrid", old),
    ];
    let keys = json!({
        "fieldInstances": [field("dark", "Bool", json!(true))], "pxHei": 4, "bgRelPath": "art/set.png",
        "__bgPos": { "topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [1, 0, 1, 1] },
    });
    let repeated = json!({ "bgRelPath": "art/set.png", "bgPos": "Repeat", "bgPivotX": 1 });
    project(json!([with(level("A", json!(layers)), keys), with(level("B", json!([])), repeated)]))
}

#[test]
fn whole_numbers_may_have_a_point() {
    fn with_points(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(items) => items.iter_mut().for_each(with_points),
            Value::Object(members) => {
                members.iter_mut().filter(|(key, _)| *key != "__value").for_each(|(_, it)| with_points(it))
            }
            _ => {}
        }
    }
    let mut rewritten = sample();
    with_points(&mut rewritten);
    assert_eq!(format!("{:?}", load(&rewritten).unwrap()), format!("{:?}", load(&sample()).unwrap()));
}

#[test]
fn entities_fields_and_int_grids_are_data() {
    let map = load(&sample()).unwrap().level("A").unwrap();
    assert_eq!(map.properties["dark"], Property::Bool(true));
    let [key, door] = map.layer("Things").unwrap().objects() else { panic!() };
    assert_eq!((&*key.class, key.position), ("Key", dvec2(8.0, 6.0)));
    assert_eq!(key.bounds(), Rect::new(dvec2(6.0, 4.0), dvec2(10.0, 6.0)));
    let goal = [("cx", 4), ("cy", 5)].map(|(name, value)| (name.into(), Property::Int(value)));
    let expected = [
        ("speed", Property::Float(2.0)),
        ("glow", Property::Color(Color::rgba(255, 0, 0, 255))),
        ("script", Property::File("../a.lua".into())),
        ("opens", Property::List(vec![Property::Object(door.id)])),
        ("goal", Property::Class(goal.into())),
    ];
    assert_eq!(key.properties, expected.map(|(name, value)| (name.to_owned(), value)).into());

    for name in ["Walls", "Old"] {
        let values = map.layer(name).unwrap().int_grid().unwrap();
        assert_eq!(values.iter().collect::<Vec<_>>(), [(ivec2(1, 1), Tile::new(3))]);
        assert_eq!(values.kind(ivec2(1, 1)).unwrap().class, "wall");
    }
    let tile = &map.layer("Walls").unwrap().tiles().unwrap().kind(ivec2(1, 1)).unwrap().properties;
    assert_eq!((tile["Solid"].as_bool(), tile["@data"].as_str()), (Some(true), Some("ice")));
}

#[test]
fn a_stale_tile_or_an_unused_image_costs_only_itself() {
    let mut stale = project(json!([level("A", json!([tiles([tile(0, [0, 0]), tile(9, [2, 0])])]))]));
    stale["defs"]["tilesets"][1] = json!({ "uid": 8, "relPath": "gone.png", "tileGridSize": 2 });
    let mut loader = folder(&stale, &[]);
    assert_eq!(letters(&map_pixels(loader.map("a.ldtk").unwrap(), BACKGROUND, 4, 2)), "ab../cd..");
    assert_says(warnings(&loader), &["no tile at (28, 1)", "no visible layer uses it"]);

    stale["levels"][0]["layerInstances"][0]["__tilesetDefUid"] = json!(8);
    assert_says(load(&stale).unwrap_err(), &["gone.png: cannot read it", "a.ldtk"]);
}
