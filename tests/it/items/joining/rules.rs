//! LDtk's rules.

use std::path::Path;

use pixloom::glam::{DVec2, IVec2, UVec2, dvec2, ivec2, uvec2};
use pixloom::image::RgbaImage;
use pixloom::{Color, DataError, Layer, LayerKind, Loader, Map, MapLayer, Scene, Tile};
use serde_json::{Value, json};

use super::sheet_png;
use crate::art::{loader, warnings};
use crate::support::draw;

const ANYTHING: i32 = 1_000_001;

fn rule(uid: u32, pattern: &[i32], tile: u32, more: Value) -> Value {
    let mut rule =
        json!({ "uid": uid, "pattern": pattern, "tileRectsIds": [[tile]], "breakOnMatch": true, "tileXOffset": 0 });
    rule.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    rule
}

/// One level with no saved tiles, whose layer "Auto" has these groups of rules and reads "Walls". `rows` has its values,
/// of which 2 and 3 are in group 1.
fn project(rows: &str, groups: Value) -> Value {
    let size = uvec2(rows.split('/').next().unwrap().len() as u32, rows.split('/').count() as u32);
    let layer = |name, kind, uid| json!({ "__identifier": name, "__type": kind, "layerDefUid": uid, "__cWid": size.x, "__cHei": size.y, "__gridSize": 2, "__tilesetDefUid": 9, "seed": 77 });
    let mut walls = layer("Walls", "IntGrid", 1);
    walls["intGridCsv"] = rows.chars().filter_map(|digit| digit.to_digit(10)).collect();
    let values = json!([{ "value": 1, "groupUid": 0 }, { "value": 2, "groupUid": 1 }, { "value": 3, "groupUid": 1 }]);
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal",
        "defs": {
            "tilesets": [{ "uid": 9, "relPath": "sheet.png", "tileGridSize": 2 }],
            "layers": [{ "uid": 2, "autoSourceLayerDefUid": 1, "autoRuleGroups": groups }, { "uid": 1, "intGridValues": values }],
        },
        "levels": [{ "identifier": "A", "pxWid": 2 * size.x, "pxHei": 2 * size.y, "layerInstances": [layer("Auto", "AutoLayer", 2), walls] }],
    })
}

fn folder(project: &Value) -> Loader {
    loader(&[("a.ldtk", project.to_string().as_bytes()), ("sheet.png", &sheet_png(uvec2(4, 4), 2))])
}

fn ruled(project: &Value) -> Map {
    let mut map = folder(project).map("a.ldtk").unwrap();
    map.run_rules();
    map
}

/// The foremost tile of each cell in hexadecimal. A mirrored one is a letter from `g`.
fn tops(map: &Map) -> String {
    let (grid, size) = (map.layer("Auto").unwrap().tiles().unwrap(), map.bounds().size().as_ivec2() / 2);
    let digit =
        |tile: Tile| char::from_digit(tile.index() + 16 * u32::from(tile.flip_x() || tile.flip_y()), 36).unwrap();
    let row = |y| (0..size.x).map(|x| grid.stack(ivec2(x, y)).last().map_or('.', digit)).collect::<String>();
    Vec::from_iter((0..size.y).map(row)).join("/")
}

fn picture(map: &Map, keep: impl Fn(usize) -> bool) -> RgbaImage {
    let (mut scene, mut layer, mut map) = (Scene::new(), Layer::new(LayerKind::Ground), map.clone());
    map.layers.iter_mut().enumerate().for_each(|(index, layer)| layer.visible = keep(index));
    let UVec2 { x: width, y: height } = map.bounds().size().as_uvec2();
    (scene.canvas.size, scene.canvas.background) = (uvec2(width, height), Color::TRANSPARENT);
    layer.map = Some(scene.add(map));
    scene.add(layer);
    draw(&scene, width, height)
}

fn tiles(layer: &MapLayer) -> Vec<(IVec2, Tile)> {
    layer.tiles().into_iter().flat_map(|grid| grid.iter()).collect()
}

#[test]
fn each_part_of_a_rule_has_its_effect() {
    let left_edge = [0, 0, 0, -1, 1, 0, 0, 0, 0];
    let cases = [
        ("0110/1111", vec![rule(1, &left_edge, 5, json!({}))], ".5../...."),
        ("0110/1111", vec![rule(1, &left_edge, 5, json!({ "outOfBoundsValue": 0, "flipX": true }))], ".5l./5..l"),
        ("0123", vec![rule(1, &[2000], 5, json!({})), rule(2, &[ANYTHING], 6, json!({}))], ".655"),
        ("0123", vec![rule(1, &[-2000], 5, json!({})), rule(2, &[-ANYTHING], 6, json!({}))], "55.."),
        ("1111/1111", vec![rule(1, &[1], 5, json!({ "xModulo": 3, "xOffset": 1, "yModulo": 2 }))], ".5../...."),
        ("1111/1111", vec![rule(1, &[1], 5, json!({ "xModulo": 2, "checker": "Horizontal" }))], "5.5./.5.5"),
        ("1111", vec![rule(1, &[1], 5, json!({ "chance": 0 })), rule(2, &[1], 6, json!({ "active": false }))], "...."),
        (
            "0000/0010",
            vec![rule(
                1,
                &[1],
                0,
                json!({ "tileMode": "Stamp", "tileRectsIds": [[1, 2, 6]], "pivotX": 1, "pivotY": 1 }),
            )],
            ".12./..6.",
        ),
        ("0100", vec![rule(1, &[1], 0, json!({ "tileMode": "Stamp", "tileIds": [1, 2], "tileXOffset": 2 }))], "..12"),
    ];
    for (rows, rules, expected) in cases {
        assert_eq!(tops(&ruled(&project(rows, json!([{ "rules": rules }])))), expected, "{rules:?}");
    }
}

#[test]
fn earlier_rules_are_in_front_and_an_opaque_tile_ends_the_search() {
    let go_on = |alpha: f64| json!({ "breakOnMatch": false, "alpha": alpha });
    let rules = [rule(1, &[1], 1, go_on(0.5)), rule(2, &[1], 2, go_on(1.0)), rule(3, &[1], 3, go_on(1.0))];
    let map = ruled(&project("1", json!([{ "rules": rules }])));
    assert_eq!(tiles(map.layer("Auto").unwrap()), [2, 1].map(|number| (IVec2::ZERO, Tile::new(number))));
}

#[test]
fn a_level_switches_groups_on_and_other_tiles_keep_rules_away() {
    let only = |tile: u32| json!([rule(tile, &[tile as i32], tile, json!({}))]);
    let groups = json!([
        { "uid": 11, "isOptional": true, "rules": only(1) },
        { "uid": 12, "requiredBiomeValues": ["Ice", "Cave"], "rules": only(2) },
        { "uid": 13, "requiredBiomeValues": ["Ice", "Cave"], "biomeRequirementMode": 1, "rules": only(3) },
    ]);
    let mut project = project("1232", groups);
    project["defs"]["layers"][0]["biomeFieldUid"] = json!(5);
    project["levels"][0]["fieldInstances"] = json!([{ "__identifier": "biome", "defUid": 5, "__value": ["Cave"] }]);
    assert_eq!(tops(&ruled(&project)), ".2.2");

    project["defs"]["layers"][0]["autoTilesKilledByOtherLayerUid"] = json!(3);
    let layers = project["levels"][0]["layerInstances"].as_array_mut().unwrap();
    layers[0]["optionalRules"] = json!([11]);
    let door = json!([{ "px": [6, 0], "src": [0, 0] }]);
    layers.push(json!({ "__identifier": "Doors", "__type": "Tiles", "layerDefUid": 3, "__gridSize": 2, "__tilesetDefUid": 9, "gridTiles": door }));
    assert_eq!(tops(&ruled(&project)), "12..");
}

#[test]
fn edits_in_any_order_give_what_the_rules_give_for_the_whole_level() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..6 {
        let rules = Vec::from_iter((1..12).map(|uid| {
            let mut pattern = vec![0; [1, 9, 25][rng.usize(0..3)]];
            for _ in 0..3 {
                let place = rng.usize(0..pattern.len());
                pattern[place] = [1, -1, 2, 2000, ANYTHING, -ANYTHING][rng.usize(0..6)];
            }
            let more = json!({
                "flipX": rng.bool(), "flipY": rng.bool(), "breakOnMatch": rng.bool(), "chance": 0.7, "alpha": 0.5,
                "perlinActive": rng.bool(), "xModulo": rng.u8(1..3), "outOfBoundsValue": rng.bool().then_some(1),
                "tileMode": "Stamp", "tileRectsIds": [[uid], [0, 3, 9]], "tileRandomXMin": -3, "tileRandomYMax": 5,
            });
            rule(uid, &pattern, 0, more)
        }));
        let rows = vec!["0".repeat(20); 20].join("/");
        let mut edited = ruled(&project(&rows, json!([{ "rules": rules }])));
        for _ in 0..400 {
            edited.set_int_grid("Walls", ivec2(rng.i32(0..20), rng.i32(0..20)), rng.u32(0..4)).unwrap();
        }
        let mut whole = edited.clone();
        whole.run_rules();
        assert!(tiles(edited.layer("Auto").unwrap()).len() > 100);
        assert_eq!(tiles(edited.layer("Auto").unwrap()), tiles(whole.layer("Auto").unwrap()));
        assert!(picture(&edited, |_| true) == picture(&whole, |_| true));
    }
}

#[test]
fn an_edit_replaces_the_saved_tiles_of_its_own_level_alone() {
    let mut project = project("110", json!([{ "rules": [rule(4, &[1], 5, json!({}))] }]));
    let saved = [0, 1].map(|cell| json!({ "px": [2 * cell, 0], "src": [6, 0], "d": [4, cell] }));
    project["levels"][0]["layerInstances"][0]["autoLayerTiles"] = json!(saved);
    project["levels"] = json!([project["levels"][0], project["levels"][0]]);
    let mut world = folder(&project).map("a.ldtk").unwrap();
    world.set_int_grid_at("Walls", dvec2(6.0, 1.0), 0).unwrap();
    world.set_int_grid_at("Walls", dvec2(11.0, 1.0), 1).unwrap();
    let auto = Vec::from_iter(world.layers.iter().filter(|layer| layer.name == "Auto").map(tiles));
    let row = |tiles: [(i32, u32); 2]| tiles.map(|(x, number)| (ivec2(x, 0), Tile::new(number)));
    assert_eq!(auto, [row([(0, 3), (1, 3)]), row([(1, 3), (2, 5)])]);

    assert!(matches!(world.set_int_grid_at("Walls", DVec2::NEG_ONE, 1), Err(DataError::OutsideLevel(_))));
    assert_eq!(world.set_int_grid("Auto", IVec2::ZERO, 1), Err(DataError::NoSuchIntGrid("Auto".into())));
}

#[test]
fn a_rule_that_cannot_be_read_costs_only_the_rules() {
    let mut loader = folder(&project("1", json!([{ "rules": [rule(4, &[1, 1], 5, json!({}))] }])));
    loader.map("a.ldtk").unwrap().set_int_grid("Walls", IVec2::ZERO, 0).unwrap();
    assert!(warnings(&loader).contains("the pattern of rule 4 is not a square"));
}

/// Run it with `LDTK_PROJECTS` naming a folder, such as the samples that come with LDtk.
#[test]
#[ignore = "it needs projects that LDtk has saved"]
fn the_rules_of_real_projects_give_their_saved_tiles() {
    fn check(path: &Path, counts: &mut [usize; 3]) {
        if let Ok(entries) = path.read_dir() {
            return entries.for_each(|entry| check(&entry.unwrap().path(), counts));
        }
        if path.extension().is_none_or(|extension| extension != "ldtk") {
            return;
        }
        let world = Loader::new().map(path).unwrap();
        for saved in world.levels().map(|(name, _)| world.level(name).unwrap()).filter(|map| map.levels().count() == 0)
        {
            let mut ruled = saved.clone();
            let has_rules =
                |layer: &MapLayer| ["IntGrid", "AutoLayer"].contains(&&*layer.class) && !tiles(layer).is_empty();
            for layer in ruled.layers.iter_mut().filter(|layer| has_rules(layer)) {
                tiles(layer).into_iter().for_each(|(cell, _)| layer.tiles_mut().unwrap().set(cell, None));
            }
            ruled.run_rules();
            for (index, layer) in saved.layers.iter().enumerate().filter(|(_, layer)| has_rules(layer)) {
                assert_eq!(tiles(&ruled.layers[index]), tiles(layer), "{} {}", path.display(), layer.name);
                assert!(picture(&ruled, |it| it == index) == picture(&saved, |it| it == index), "{}", path.display());
                counts[2] += 1;
            }
            counts[1] += usize::from(saved.layers.iter().any(has_rules));
        }
        counts[0] += 1;
    }
    let mut counts = [0; 3];
    check(std::env::var("LDTK_PROJECTS").unwrap().as_ref(), &mut counts);
    println!("projects, levels and layers that match: {counts:?}");
    assert!(counts[2] > 0);
}
