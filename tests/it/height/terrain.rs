//! Terrain and maps with a height, against the blocks that they stand for.

use std::io::Cursor;

use pixloom::glam::{IVec2, dvec2, dvec3, ivec2};
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{LoadError, Scene, SolidId, Sprite, Tilemap, Viewport};

use super::{UP, eyes};
use crate::art::loader;
use crate::eye::Eye;
use crate::support::{assert_alike, draw, noise};

const TILES: &str = "image.t = { file = 'a.png', frame_size = [8, 8] }\n";

pub(super) fn load(text: &str, art: &RgbaImage, maps: &[(&str, &str)]) -> Result<Scene, LoadError> {
    let mut png = Cursor::new(Vec::new());
    art.write_to(&mut png, ImageFormat::Png).unwrap();
    let maps = maps.iter().map(|(name, text)| (*name, text.as_bytes()));
    loader(&Vec::from_iter(maps.chain([("a.toml", text.as_bytes()), ("a.png", png.get_ref())]))).scene("a.toml")
}

fn picture(text: &str, maps: &[(&str, &str)]) -> RgbaImage {
    draw(&load(text, &noise(32, 8), maps).unwrap(), 96, 72)
}

/// A pixel whose centre is on the edge between two faces may show either.
#[track_caller]
fn assert_nearly_alike(got: &RgbaImage, expected: &RgbaImage, what: &str) {
    let differs = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 2);
    let wrong = got.pixels().zip(expected.pixels()).filter(differs).count();
    assert!(wrong <= 12 && got.pixels().any(|pixel| *pixel != got[(0, 0)]), "{wrong} pixels differ in {what}");
}

fn block(cell: IVec2, [z, height]: [u32; 2], [top, side]: [usize; 2], more: &str) -> String {
    format!(
        "{{ layer = 'up', position = [{}, {}, {z}], size = [8, 8, {height}], top = {{ image = 't', frame = {top} }}, side = {{ image = 't', frame = {side} }}{more} }},",
        8 * cell.x,
        8 * cell.y
    )
}

#[test]
fn terrain_looks_and_casts_shadows_as_its_columns_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    let slopes = [("", ""), ("", ""), ("", ""), ("east", ""), ("north", ", steps = 2"), ("west", ", steps = 4")];
    let shape = |(slope, steps): (&str, &str)| {
        if slope.is_empty() { String::new() } else { format!(", slope = '{slope}'{steps}") }
    };
    let legend: String =
        (0..6).map(|kind| format!("{kind} = {{ top = {}{} }},", kind % 3, shape(slopes[kind]))).collect();
    let perspective = Eye { perspective: true, pitch: 50.0, yaw: 20.0, ..Eye::NORTH };
    let lights = ["", "shadow = {}", "light = [{ position = [3, 5, 36], radius = 40 }]"];
    for (eye, light) in eyes(&mut rng, 3).into_iter().chain([perspective]).zip(lights.iter().cycle()) {
        let (mut rows, mut heights, mut blocks) = (String::new(), String::new(), String::new());
        for y in -12..12 {
            for cell in (-12..12).map(|x| ivec2(x, y)) {
                let (kind, level) = (rng.usize(0..7), rng.u32(1..4));
                rows.extend(char::from_digit(kind as u32, 6).or(Some(' ')));
                heights.extend(char::from_digit(level, 10));
                if let Some(&slope) = slopes.get(kind) {
                    blocks += &block(cell, [0, 8 * level], [kind % 3, 3], "");
                    blocks.extend((kind >= 3).then(|| block(cell, [8 * level, 8], [kind % 3, 3], &shape(slope))));
                }
            }
            (rows, heights) = (rows + "\\n", heights + "\\n");
        }
        let head = format!("{}{UP}{TILES}{light}\n", eye.keys());
        let terrain = format!(
            r#"tilemap = [{{ layer = 'up', image = 't', position = [-96, -96], side = 3, rows = "{rows}", heights = "{heights}", legend = {{ {legend} }} }}]"#
        );
        // Perspective filters art, and a side that ends at its neighbour has other texels past its edge than a whole one.
        let flat = || RgbaImage::from_fn(32, 8, |x, _| Rgba([40 + x as u8 / 8 * 60, 200 - x as u8 / 8 * 50, 90, 255]));
        let art = if eye.perspective { flat() } else { noise(32, 8) };
        let [terrain, blocks] = [terrain, format!("block = [{blocks}]")]
            .map(|text| draw(&load(&(head.clone() + &text), &art, &[]).unwrap(), 96, 72));
        assert_nearly_alike(&terrain, &blocks, &format!("{eye:?} {light}"));
    }
}

/// The frame at the middle of each 2 x 2 pixels, seen from above with the south sides below the tops.
fn frames(keys: &str, [first, last]: [(i32, i32); 2]) -> Vec<Vec<u8>> {
    let sheet = RgbaImage::from_fn(200, 2, |x, _| Rgba([x as u8 / 2, 9, 9, 255]));
    let head = "image.t = { file = 'a.png', frame_size = [2, 2] }\n[[tilemap]]\nlayer = 'up'\nimage = 't'\nrise = 2\n";
    let picture = draw(&load(&format!("{}{UP}{head}{keys}", Eye::NORTH.keys()), &sheet, &[]).unwrap(), 96, 72);
    let frame = |x: i32, y: i32| picture[((49 + 2 * x) as u32, (37 + 2 * y) as u32)][0];
    (first.1..=last.1).map(|y| (first.0..=last.0).map(|x| frame(x, y)).collect()).collect()
}

#[test]
fn sides_run_from_the_top_down_and_the_last_repeats() {
    let keys =
        "rows = 'abc'\nheights = '424'\nside = [7, 8]\nlegend = { a = 1, b = 2, c = { top = 3, side = [4, 5, 6] } }";
    assert_eq!(frames(keys, [(0, -4), (2, 0)]), [[1, 0, 3], [7, 0, 4], [8, 2, 5], [8, 7, 6], [8, 8, 6]]);
    assert_eq!(frames("rows = 'ab'\nheights = ' 1'\nlegend = { a = 1, b = 2 }", [(0, -1), (1, 0)]), [[0, 2], [1, 2]]);
}

#[test]
fn tops_join_their_neighbours_and_sides_join_along_their_wall() {
    // In rising order, the sums 4, 68 and 64 are frames 2, 15 and 13, and 28, 124, 112, 7, 199 and 193 are 10, 31, 26, 4, 36 and 34.
    let keys = "rows = '###'\nheights = '222'\nside = { blob = 50 }\nlegend.'#' = { blob = 1 }";
    assert_eq!(frames(keys, [(0, -2), (2, 0)]), [[3, 16, 14], [60, 81, 76], [54, 86, 84]]);
    // The bottom right quarter of each top is the top left of the tile on its south-east corner.
    assert_eq!(frames("rows = '##'\nheights = '00'\nlegend.'#'.top = { corners = 20 }", [(0, 0), (1, 0)]), [[23, 21]]);
}

#[test]
fn a_game_raises_a_cell_and_picks_it() {
    let text = "tilemap = [{ name = 'hills', layer = 'up', image = 't', rows = 'aaa', heights = '1', legend.a = 0 }]";
    let mut scene = load(&format!("{}{UP}{TILES}{text}", Eye::ISOMETRIC.keys()), &noise(8, 8), &[]).unwrap();
    let (hills, cell) = (scene.find::<Tilemap>("hills").unwrap(), ivec2(2, 0));
    for height in [0, 3, 1] {
        scene[hills].set_height(cell, height);
        let top = scene.cell_top(SolidId::Tilemap(hills), cell).unwrap();
        assert_eq!(top, dvec3(20.0, 4.0, 8.0 * f64::from(height)));
        let frame = scene.plan(Viewport::new(96, 72));
        let pick = frame.pick(frame.views()[0].project(top).unwrap());
        assert_eq!((pick.solid, pick.cell), (Some(SolidId::Tilemap(hills)), Some(cell)));
        assert!(pick.surface.unwrap().abs_diff_eq(top, 1.0), "{pick:?}");
    }
    assert_eq!(scene.cell_top(SolidId::Tilemap(hills), ivec2(3, 0)), None);
}

fn tmx(layers: &[(&str, &str)]) -> String {
    let layer = |(properties, cells): &(&str, &str)| {
        let property = |pair: &str| {
            pair.split_once('=').map(|(name, value)| format!(r#"<property name="{name}" type="int" value="{value}"/>"#))
        };
        let properties: String = properties.split(' ').filter_map(property).collect();
        format!(r#"<layer><properties>{properties}</properties><data encoding="csv">{cells}</data></layer>"#)
    };
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="5" tilewidth="8" tileheight="8">
        <image source="a.png"/><tile id="1"><properties><property name="side" type="int" value="2"/></properties></tile></tileset>{}</map>"#,
        layers.iter().map(layer).collect::<String>()
    )
}

#[test]
fn a_maps_layers_are_blocks_by_the_scenes_keys_or_by_their_properties() {
    let head = format!("{}{TILES}", Eye { yaw: 35.0, pitch: 40.0, ..Eye::NORTH }.keys());
    let blocks = [(0, [3, 5], [0, 3]), (2, [3, 5], [1, 2]), (0, [19, 2], [0, 3]), (1, [19, 2], [0, 3])];
    let blocks: String = blocks.map(|(x, span, art)| block(ivec2(x, 0), span, art, "")).concat();
    let layer = "[[layer]]\nname = 'up'\nkind = 'upright'\nmap = 'a.tmx'\noffset = [0, 0, 3]\nheight = 5\nside = { image = 't', frame = 3 }";
    let map = tmx(&[("", "5,0,6"), ("z=16 height=2", "5,5,0")]);
    let got = picture(&(head.clone() + layer), &[("a.tmx", &map)]);
    assert_nearly_alike(&got, &picture(&format!("{head}{UP}block = [{blocks}]"), &[]), "a bridge");
}

#[test]
fn a_floor_keeps_its_flipped_and_stacked_tiles() {
    let tiles = r#"[{"px": [0, 0], "src": [0, 0], "f": 1}, {"px": [8, 0], "src": [8, 0]}, {"px": [3, 0], "src": [16, 0], "f": 2}]"#;
    let ldtk = format!(
        r#"{{"jsonVersion": "1.5.3", "defs": {{"tilesets": [{{"uid": 1, "relPath": "a.png", "tileGridSize": 8}}]}}, "levels": [{{"identifier": "A", "pxWid": 16, "pxHei": 8,
        "layerInstances": [{{"__identifier": "T", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1, "gridTiles": {tiles}}}]}}]}}"#
    );
    let maps = [("a.ldtk", ldtk.as_str()), ("a.tmx", &tmx(&[("", "2147483653,536870918,3758096391")]))];
    for (name, _) in maps {
        let layer = |keys| format!("{}layer = [{{ name = 'a', map = '{name}', {keys} }}]", Eye::NORTH.keys());
        let [floor, flat] = ["kind = 'upright', height = 0, offset = [0, 0, 6]", "offset = [0, -6]"]
            .map(|keys| picture(&layer(keys), &maps));
        assert_alike(&floor, &flat, 0, name);
    }
}

#[test]
fn a_roof_of_a_map_is_cut_away_and_the_floor_under_it_stays() {
    let text = "layer = [{ name = 'up', kind = 'upright', map = 'a.tmx', cutaway = true }]\nsprite = [{ name = 'hero', layer = 'up', position = [12, 4] }]";
    let shown = |layers: &[(&str, &str)]| {
        let mut scene = load(&(Eye::ISOMETRIC.keys() + text), &noise(32, 8), &[("a.tmx", &tmx(layers))]).unwrap();
        let hero = scene.find::<Sprite>("hero").unwrap();
        scene.camera.follow = vec![hero];
        let inside = draw(&scene, 96, 72);
        scene[hero].position = dvec2(12.0, 12.0).extend(0.0);
        scene.set_time(1.0);
        [inside, draw(&scene, 96, 72)]
    };
    let ([roofed, outside], [open, bare]) =
        (shown(&[("height=0", "5,5,5"), ("z=20 height=2", "6,6,6")]), shown(&[("height=0", "5,5,5")]));
    assert_alike(&roofed, &open, 0, "under the roof");
    assert!(outside != bare);
}

#[test]
fn a_layers_z_raises_all_that_is_on_it() {
    let items = |z: u32| {
        format!(
            "sprite = [{{ name = 's', layer = 'a', image = 't', position = [-30, 0, {z}] }}, {{ parent = 's', image = 't', position = [9, 0] }}, {{ layer = 'a', size = [4, 4], position = [0, 70, {}] }}]
            block = [{{ layer = 'a', size = [5, 5, 5], position = [20, 9, {z}] }}]
            emitter = [{{ layer = 'a', size = [3, 3], position = [0, 9, {z}] }}]
            tilemap = [{{ layer = 'a', image = 't', rows = 'a', legend.a = 1, position = [0, -9, {z}] }}]",
            z + 20
        )
    };
    let [raised, each] = [(21, 0), (0, 21)].map(|(layer, own)| {
        let text = format!(
            "{}{TILES}layer = [{{ name = 'a', kind = 'upright', offset = [1, 2, {layer}] }}]\n{}",
            Eye::NORTH.keys(),
            items(own)
        );
        let mut scene = load(&text, &noise(32, 8), &[]).unwrap();
        scene.set_time(0.5);
        draw(&scene, 96, 72)
    });
    assert_alike(&raised, &each, 0, "a raised layer");
}

#[test]
fn mistakes_in_terrain_are_named_on_their_line() {
    let cases = [
        ("layer = 'up'\nlegend.a = 0\nheights = '111'", "3x1, which is larger than the 2x1"),
        ("layer = 'up'\nlegend.a = 0\nheights = \"1\\n1\"", "1x2, which is larger"),
        ("layer = 'up'\nlegend.a = 0\nheights = '1A'", "'A' is not a height"),
        ("name = 'flat'\nlegend.a = 0\nheights = '1'", "must be on an upright layer"),
        ("layer = 'up'\nheights = '1'\nlegend.a = { top = 0, steps = 2 }", "`steps` needs a `slope`"),
        ("layer = 'up'\nheights = '1'\nlegend.a = { slope = 'east' }", "needs just one of `top`"),
        ("layer = 'up'\nheights = '1'\nlegend.a = { top = 0, side = [1, 9] }", "no frame 9"),
        ("legend.a = 0\nlayer = 'up'\nrise = -1", "`rise`"),
    ];
    for (keys, message) in cases {
        let error = load(&format!("{UP}{TILES}[[tilemap]]\nimage = 't'\nrows = 'aa'\n{keys}"), &noise(32, 8), &[])
            .unwrap_err()
            .to_string();
        assert!(error.contains("a.toml:8") && error.contains(message), "{error}");
    }
}
