//! What it costs to change one cell of a map whose tiles join, and to plan a frame of it or of terrain.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use pixloom::glam::{DVec2, IVec2, UVec2};
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{Layer, Loader, Map, Scene, SheetLayout, TileGrid, Tilemap, Tileset, Viewport};
use serde_json::json;

const SIDES: [i32; 2] = [64, 1024];

/// Caves, with about half of the cells filled.
fn is_wall(cell: IVec2) -> bool {
    let point = cell.as_dvec2();
    (point.x * 0.41).sin() + (point.y * 0.37 + point.x * 0.13).sin() > 0.0
}

fn cells(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |at| IVec2::new(at % side, at / side))
}

/// Gives cells all over a map, each with the opposite of what it holds, and then with what it held.
fn edits(side: i32) -> impl FnMut() -> (IVec2, bool) {
    let (mut rng, mut undo) = (fastrand::Rng::with_seed(1), None);
    move || {
        undo.take().unwrap_or_else(|| {
            let cell = IVec2::new(rng.i32(0..side), rng.i32(0..side));
            undo = Some((cell, is_wall(cell)));
            (cell, !is_wall(cell))
        })
    }
}

/// It reads `text` for any file but the sheet.
fn loader(text: String) -> Loader {
    let mut sheet = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(64, 64, Rgba([255; 4])).write_to(&mut sheet, ImageFormat::Png).unwrap();
    Loader::new()
        .reader(move |path| Ok(if path.ends_with("a.png") { sheet.get_ref().clone() } else { text.clone().into() }))
}

fn tileset() -> Tileset {
    let corner = |bits: u32, bit: u32| 1 + (bits >> bit & 1);
    let tile =
        |bits| json!({ "tileid": bits, "wangid": (0..4).flat_map(|bit| [0, corner(bits, bit)]).collect::<Vec<_>>() });
    let colors = json!([{ "name": "floor" }, { "name": "wall" }]);
    let set = json!({ "type": "corner", "colors": colors, "wangtiles": Vec::from_iter((0..16).map(tile)) });
    let tileset = json!({ "type": "tileset", "tilewidth": 8, "tileheight": 8, "tilecount": 64, "image": "a.png", "wangsets": [set] });
    Tileset::new(&loader(tileset.to_string()).image("a.tsj").unwrap())
}

/// A level with three layers of 30 rules each, with patterns of up to 7 x 7, flips, noise and stamps.
fn level(side: i32) -> Map {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut rule = |uid: usize| {
        let mut pattern = vec![0; [9, 9, 25, 49][uid % 4]];
        for _ in 0..4 {
            let place = rng.usize(0..pattern.len());
            pattern[place] = if rng.bool() { 1 } else { -1 };
        }
        let stamps = if uid.is_multiple_of(5) { json!([[0, 1, 8, 9]]) } else { json!([[2], [3]]) };
        json!({
            "uid": uid, "pattern": pattern, "flipX": true, "breakOnMatch": !uid.is_multiple_of(3), "chance": 0.8,
            "perlinActive": uid.is_multiple_of(7), "tileMode": "Stamp", "tileRectsIds": stamps, "alpha": 0.9,
        })
    };
    let mut def = |uid| json!({ "uid": uid, "autoSourceLayerDefUid": 0, "autoRuleGroups": [{ "rules": Vec::from_iter((0..30).map(&mut rule)) }] });
    let mut layers = [(0, "IntGrid"), (1, "AutoLayer"), (2, "AutoLayer")].map(|(uid, kind)| {
        json!({ "__identifier": kind, "__type": kind, "layerDefUid": uid, "__cWid": side, "__cHei": side, "__gridSize": 8, "__tilesetDefUid": 9 })
    });
    layers[0]["intGridCsv"] = cells(side).map(|cell| u8::from(is_wall(cell))).collect();
    let project = json!({
        "jsonVersion": "1.5.3",
        "defs": { "tilesets": [{ "uid": 9, "relPath": "a.png", "tileGridSize": 8 }], "layers": [def(0), def(1), def(2)] },
        "levels": [{ "identifier": "A", "pxWid": 8 * side, "pxHei": 8 * side, "layerInstances": layers }],
    });
    let mut map = loader(project.to_string()).map("a.ldtk").unwrap();
    map.run_rules();
    map
}

fn plan(criterion: &mut Criterion, name: &str, mut scene: Scene) {
    scene.camera.position = Some(DVec2::splat(256.0));
    criterion
        .bench_function(&format!("planning {name}"), |bencher| bencher.iter(|| scene.plan(Viewport::new(1920, 1080))));
}

fn joining(criterion: &mut Criterion) {
    for side in SIDES {
        let mut tileset = tileset();
        let wall = tileset.add_blob(0, SheetLayout::Rising).unwrap();
        let (mut grid, mut edit) = (TileGrid::new(tileset, UVec2::splat(8)), edits(side));
        cells(side).for_each(|cell| grid.set(cell, is_wall(cell).then_some(wall)));
        criterion.bench_function(&format!("editing a blob/{side}"), |bencher| {
            bencher.iter(|| {
                let (cell, is_wall) = edit();
                grid.set(cell, is_wall.then_some(wall));
            })
        });
        let mut scene = Scene::new();
        scene.add(Tilemap::new(grid));
        plan(criterion, &format!("a blob/{side}"), scene);
    }
}

fn painting(criterion: &mut Criterion) {
    for side in SIDES {
        let (mut grid, mut edit) = (TileGrid::new(tileset(), UVec2::splat(8)), edits(side));
        cells(side).for_each(|cell| grid.set(cell, Some(pixloom::Tile::new(0))));
        criterion.bench_function(&format!("painting a terrain/{side}"), |bencher| {
            bencher.iter(|| {
                let (cell, is_wall) = edit();
                grid.paint(cell, if is_wall { "wall" } else { "floor" })
            })
        });
    }
}

fn rules(criterion: &mut Criterion) {
    for side in SIDES {
        let (mut map, mut edit) = (level(side), edits(side));
        criterion.bench_function(&format!("setting an IntGrid value/{side}"), |bencher| {
            bencher.iter(|| {
                let (cell, is_wall) = edit();
                map.set_int_grid("IntGrid", cell, is_wall.into())
            })
        });
        let (mut scene, mut layer) = (Scene::new(), Layer::default());
        layer.map = Some(scene.add(map));
        scene.add(layer);
        plan(criterion, &format!("an LDtk level/{side}"), scene);
    }
}

/// Rolling hills of 16 x 16 cells up to 6 steps high, under the isometric camera and the sun, on a canvas of 480 x 270.
fn terrain(criterion: &mut Criterion) {
    let typed = |character: &dyn Fn(DVec2) -> char| {
        let row = |y| (0..1024).map(|x| character(IVec2::new(x, y).as_dvec2())).collect::<String>() + "\n";
        (0..1024).map(row).collect::<String>()
    };
    let height = |at: DVec2| char::from(b'0' + (3.5 + 1.7 * ((at.x * 0.3).sin() + (at.y * 0.23).sin())) as u8);
    let mut loader = loader(format!(
        "canvas.size = [480, 270]\ncamera = {{ projection = 'isometric', position = [4000, 4000] }}\nshadow = {{}}
        image.a = {{ file = 'a.png', frame_size = [16, 16] }}\nlayer = [{{ name = 'land', kind = 'upright' }}]
        [[tilemap]]\nimage = 'a'\nlayer = 'land'\nside = [1, 2]\nlegend.a = 0\nrows = '''\n{}'''\nheights = '''\n{}'''",
        typed(&|_| 'a'),
        typed(&height),
    ));
    criterion.bench_function("loading terrain/1024", |bencher| bencher.iter(|| loader.scene("a.toml").unwrap()));
    let scene = loader.scene("a.toml").unwrap();
    criterion.bench_function("planning terrain/1024", |bencher| bencher.iter(|| scene.plan(Viewport::new(1920, 1080))));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = joining, painting, rules, terrain
}
criterion_main!(benches);
