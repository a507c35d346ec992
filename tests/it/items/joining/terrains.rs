//! Tiled's terrains.

use std::collections::HashSet;

use pixloom::glam::{IVec2, UVec2, ivec2, uvec2};
use pixloom::{Color, DataError, LayerKind, LoadError, Loader, Scene, Tile, TileGrid, Tilemap, Tileset};
use serde_json::json;

use super::{AROUND, cells, frames, sheet_png, shown};
use crate::art::loader;
use crate::support::draw;

/// Tile n of 16 has "Water" at the corners of its bits, clockwise from the north-east, and "Grass" at the others. Tiles
/// 16 and 17 are more grass, and 17 is never chosen. Tile 20 + n has "Road" on the sides of its bits, from the north.
fn tsx(attributes: &str) -> String {
    let points = |bits: u32, parity: u32, [off, on]: [u32; 2]| {
        let at = |point: u32| {
            if point % 2 != parity {
                0
            } else if bits >> (point / 2) & 1 == 1 {
                on
            } else {
                off
            }
        };
        Vec::from_iter((0..8).map(|point| at(point).to_string())).join(",")
    };
    let tile = |id: u32, points: String| format!(r#"<wangtile tileid="{id}" wangid="{points}"/>"#);
    let ground: String = (0..18).map(|id| tile(id, points(if id < 16 { id } else { 0 }, 1, [1, 2]))).collect();
    let roads: String = (1..16).map(|bits| tile(20 + bits, points(bits, 0, [0, 1]))).collect();
    format!(
        r#"<tileset {attributes} tilewidth="2" tileheight="2"><image source="sheet.png"/><tile id="17" probability="0"/><wangsets>
        <wangset name="Ground" type="corner"><wangcolor name="Grass"/><wangcolor name="Water"/>{ground}</wangset>
        <wangset name="Paths" type="edge"><wangcolor name="Road"/>{roads}</wangset></wangsets></tileset>"#
    )
}

fn folder(files: &[(&str, &str)]) -> Loader {
    let (sheet, tsx) = (sheet_png(uvec2(8, 5), 2), tsx(""));
    let files = files.iter().map(|(name, text)| (*name, text.as_bytes()));
    loader(&Vec::from_iter(files.chain([("sheet.png", &sheet[..]), ("set.tsx", tsx.as_bytes())])))
}

/// A layer of 8 x 8 cells of one tile.
fn layer(gid: u32) -> TileGrid {
    let map = format!(
        r#"<map orientation="orthogonal" width="8" height="8" tilewidth="2" tileheight="2">{}
        <layer><data encoding="csv">{}</data></layer></map>"#,
        tsx(r#"firstgid="5""#),
        vec![gid.to_string(); 64].join(",")
    );
    folder(&[("a.tmx", &map)]).map("a.tmx").unwrap().layers[0].tiles().unwrap().clone()
}

fn numbers(grid: &TileGrid) -> Vec<Option<u32>> {
    cells(10).map(|cell| grid.get(cell).map(|tile| tile.index() - 5)).collect()
}

/// The bits of the corners of a cell that touch one of `water`.
fn wet_corners(cell: IVec2, water: &HashSet<IVec2>) -> u32 {
    let is_wet =
        |(x, y)| [(0, 0), (x, 0), (0, y), (x, y)].iter().any(|step| water.contains(&(cell + IVec2::from(*step))));
    (0..4).filter(|corner| is_wet(AROUND[2 * corner + 1])).map(|corner| 1 << corner).sum()
}

#[test]
fn terrains_of_one_set_meet_with_their_transitions() {
    let mut set = Tileset::new(&folder(&[]).image("set.tsx").unwrap());
    assert_eq!(Vec::from_iter(set.terrains()), [("Ground", "Grass"), ("Ground", "Water"), ("Paths", "Road")]);
    assert_eq!(set.add_terrain("Lava"), Err(DataError::NoSuchTerrain("Lava".into())));
    let [grass, water] = ["Grass", "Ground/Water"].map(|name| set.add_terrain(name).unwrap());
    let (mut grid, mut rng) = (TileGrid::new(set, UVec2::splat(2)), fastrand::Rng::with_seed(1));
    let ponds: HashSet<_> = cells(18).filter(|_| rng.u8(0..12) == 0).collect();
    cells(18).for_each(|cell| grid.set(cell, Some(if ponds.contains(&cell) { water } else { grass })));

    let plain = |grid: &TileGrid| {
        let (shown, mut plain) = (shown(grid, LayerKind::Ground), Vec::new());
        for cell in cells(18) {
            match (wet_corners(cell, &ponds), shown(2 * cell).unwrap()) {
                (0, frame) => plain.push(frame),
                (wet, frame) => assert_eq!(u32::from(frame), wet, "{cell}"),
            }
        }
        plain
    };
    let before = plain(&grid);
    assert_eq!(HashSet::from_iter(before.clone()), HashSet::from([0, 16]));
    grid.seed = 1;
    assert_ne!(plain(&grid), before);
}

#[test]
fn painting_gives_the_same_tiles_in_any_order() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut strokes = Vec::from_iter(cells(4).map(|cell| (cell + 4, rng.usize(0..12))).filter(|(_, kind)| *kind < 4));
    let results = Vec::from_iter((0..6).map(|_| {
        let mut grid = layer(5 + 17);
        rng.shuffle(&mut strokes);
        for &(cell, kind) in &strokes {
            // A stroke also replaces an earlier one in its cell without a trace.
            grid.paint(cell, ["Water", "Road"][rng.usize(0..2)]).unwrap();
            match ["Grass", "Water", "Road"].get(kind) {
                Some(terrain) => grid.paint(cell, terrain).unwrap(),
                None => grid.erase(cell),
            }
        }
        numbers(&grid)
    }));
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn painted_corners_spill_into_neighbours_but_not_past_the_map() {
    let (mut grid, water) = (layer(5 + 17), HashSet::from([ivec2(0, 0), ivec2(4, 4), ivec2(5, 5)]));
    water.iter().for_each(|cell| grid.paint(*cell, "Water").unwrap());
    let expected = |cell: IVec2| match wet_corners(cell, &water) {
        _ if cell.min_element() < 0 || cell.max_element() > 7 => None,
        0 => Some(17),
        wet => Some(wet),
    };
    assert_eq!(numbers(&grid), Vec::from_iter(cells(10).map(expected)));

    let mut foreign = layer(5 + 39);
    foreign.paint(ivec2(2, 2), "Water").unwrap();
    assert_eq!([(2, 2), (2, 3)].map(|cell| foreign.get(cell.into())), [15, 39].map(|id| Some(Tile::new(5 + id))));
}

#[test]
fn a_road_joins_what_is_painted_and_what_the_file_had() {
    let mut grid = layer(0);
    grid.set(ivec2(1, 1), Some(Tile::new(5 + 20 + 8)));
    [(2, 1), (3, 1), (3, 2)].into_iter().for_each(|cell| grid.paint(cell.into(), "Paths").unwrap());
    let sides = |grid: &TileGrid| Vec::from_iter(numbers(grid).into_iter().flatten().map(|number| number - 20));
    assert_eq!(sides(&grid), [8 + 2, 8 + 2, 8 + 4, 1]);
    grid.erase(ivec2(2, 1));
    assert_eq!(sides(&grid), [8, 4, 1]);
}

#[test]
fn json_old_files_and_turned_tiles_give_terrains_too() {
    let sheet = json!({ "tilewidth": 2, "tileheight": 2, "image": "sheet.png", "firstgid": 1 });
    let [mut turned, mut old, mut old_wang] = [(); 3].map(|()| sheet.clone());
    let tiles = [(3, [0, 1, 0, 1, 0, 1, 0, 1]), (4, [0, 1, 0, 0, 0, 0, 0, 0])]
        .map(|(id, at)| json!({ "tileid": id, "wangid": at }));
    turned["wangsets"] = json!([{ "name": "", "type": "corner", "colors": [{ "name": "Moss" }], "wangtiles": tiles }]);
    turned["transformations"] = json!({ "rotate": true, "preferuntransformed": true });
    let tiles = json!([
        { "tileid": 3, "wangid": "0x10101010" }, { "tileid": 4, "wangid": "0x10" },
        { "tileid": 4, "wangid": "0x1000", "vflip": true },
    ]);
    old_wang["wangsets"] =
        json!([{ "edgecolors": [{ "name": "Path" }], "cornercolors": [{ "name": "Moss" }], "wangtiles": tiles }]);
    old["terrains"] = json!([{ "name": "Moss" }]);
    old["tiles"] = json!([{ "id": 3, "terrain": [0, 0, 0, 0] }, { "id": 4, "terrain": [-1, 0, -1, -1] }]);
    let quarter_turn = Tile::new(5).with_flip_diagonal(true).with_flip_x(true);
    for (tileset, north_west) in [(turned, Some(quarter_turn)), (old, None), (old_wang, None)] {
        let layers = json!([{ "type": "tilelayer", "data": vec![0; 9] }]);
        let map = json!({ "orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 2, "tileheight": 2, "tilesets": [tileset], "layers": layers });
        let mut map = folder(&[("a.tmj", &map.to_string())]).map("a.tmj").unwrap();
        let grid = map.layers[0].tiles_mut().unwrap();
        grid.paint(IVec2::ONE, "Moss").unwrap();
        let tiles = [(1, 1), (0, 2), (0, 0), (1, 0)].map(|cell| grid.get(cell.into()));
        assert_eq!(tiles, [Some(Tile::new(4)), Some(Tile::new(5)), north_west, None]);
    }
}

fn typed(keys: &str) -> Result<Scene, LoadError> {
    folder(&[("a.toml", &format!("[[tilemap]]\nname = 'map'\nimage = 'set.tsx'\nposition = [2, 2]\n{keys}"))])
        .scene("a.toml")
}

#[test]
fn a_legend_names_terrains_and_corners() {
    let shown =
        frames(typed("rows = '===  #'\nlegend = { '=' = { terrain = 'Road' }, '#' = { corners = 1 } }").unwrap());
    assert_eq!([2, 4, 6, 8].map(|x| shown(ivec2(x, 2))), [Some(22), Some(30), Some(28), None]);
    assert_eq!([(11, 1), (13, 1), (13, 3), (11, 3)].map(|at| shown(at.into()).unwrap()), [5, 9, 2, 3]);
}

#[test]
fn a_mistake_in_a_legend_is_named_on_its_line() {
    let cases = [
        ("{ terrain = 'road' }", "`Road`"),
        ("{ blob = 0 }", "has no frame 46"),
        ("{ blob = 0, layout = 'godot' }", "12 frames wide"),
        ("{ corners = 0, layout = 'gamemaker' }", "only for blobs"),
        ("{ corners = 0, blob = 0 }", "just one of"),
        ("{ corner = 0 }", "`corners`"),
    ];
    for (entry, message) in cases {
        let error = typed(&format!("rows = 'a'\nlegend.a = {entry}")).unwrap_err().to_string();
        assert!(error.contains("a.toml:6") && error.contains(message), "{error}");
    }
}

#[test]
fn a_tilemap_is_tinted_faded_and_hidden() {
    let mut scene = typed("rows = 'a'\nlegend.a = 30\ntint = '#ff00ff'\nopacity = 0.5").unwrap();
    (scene.canvas.size, scene.canvas.background) = (uvec2(4, 4), Color::rgb(0, 200, 0));
    let pixel = draw(&scene, 4, 4)[(2, 2)].0;
    assert!(pixel.iter().zip([15, 100, 4]).all(|(got, due)| got.abs_diff(due) <= 1), "{pixel:?}");
    let map = scene.find::<Tilemap>("map").unwrap();
    scene[map].visible = false;
    assert_eq!(draw(&scene, 4, 4)[(2, 2)].0, [0, 200, 0, 255]);
}
