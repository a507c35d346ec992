//! Mistakes, limits and warnings.

use std::path::PathBuf;

use fastrand::Rng;
use pixloom::{Layer, LayerKind, Scene, Viewport};

use super::{Folder, SHEET, csv_layer, packed, packed_layer, png, tmj, tmx};
use crate::art::damage;

#[track_caller]
fn assert_refused(folder: Folder, parts: &[&str]) {
    let message = folder.load().expect_err("it loaded").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in:\n{message}");
}

fn map_of(content: &str) -> Folder {
    Folder::new(tmx(2, 1, "", &format!("{SHEET}\n{content}")))
}

#[test]
fn an_error_names_the_file_at_fault_and_the_way_to_it() {
    let missing = format!(r#"<tileset firstgid="9" source="gone.tsx"/>{}"#, csv_layer("", "1,9"));
    assert_refused(map_of(&missing), &["gone.tsx", "map.tmx"]);
    let user = map_of(r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="2"/></template>"#;
    let chain = user.clone().with("a.tx", template).with("set.tsx", SHEET);
    assert_refused(
        chain.clone().with("set.tsx", SHEET.replace("sheet.png", "gone.png")),
        &["gone.png", "set.tsx", "a.tx", "map.tmx"],
    );
    assert_refused(chain.with("set.tsx", template), &["set.tsx", "a Tiled template, not a tileset"]);

    let naming = |other| format!(r#"<template><object template="{other}"/></template>"#);
    assert_refused(user.clone().with("a.tx", naming("./a.tx")), &["a.tx:1", "made from itself", "map.tmx"]);
    assert_refused(user.with("a.tx", naming("b.tx")).with("b.tx", naming("a.tx")), &["b.tx:1", "made from itself"]);
}

#[test]
fn a_mistake_has_a_line_and_a_cause() {
    for (content, cause) in [
        (csv_layer("", "1"), "has 1 cells, and 2x1 needs 2"),
        (csv_layer("", "1,1,1"), "more than the 2 cells"),
        (csv_layer("", "1,x"), "`x` is not a tile id"),
        (csv_layer(r#"offsetx="NaN""#, "1,1"), "`offsetx` is `NaN`"),
        (packed_layer(&[1, 1], "lzma").replace('\n', ""), "one of gzip, zlib, zstd"),
        (packed_layer(&[1, 1], "zlib").replace("zlib", "gzip"), "damaged"),
        (SHEET.replace(r#"tilewidth="2""#, r#"tilewidth="0""#), "`tilewidth` is 0"),
    ] {
        assert_refused(map_of(&content), &["map.tmx:3", cause]);
    }
    let layers = |layer| Folder::new(tmj(1, 1, &format!("\"layers\": [\n{layer}]")));
    assert_refused(layers(r#"{"type": "tilelayer", "data": [-1]}"#), &["map.tmx:3", "not a tile id"]);
    assert_refused(layers(r#"{"type": "group", "opacity": [1]}"#), &["map.tmx:3", "`opacity`"]);
    assert_refused(layers(r#"{"type": "objectgroup", "objects": 3}"#), &["map.tmx:3", "`objects`"]);
    for text in [tmx(1, 1, "", SHEET), tmj(1, 1, r#""layers": []"#)] {
        assert_refused(Folder::new(&text[..text.len() - 7]), &["map.tmx:2", "cut short"]);
    }
}

#[test]
fn what_would_unpack_past_a_limit_is_refused() {
    let limit = ["map.tmx", "limit"];
    assert_refused(Folder::new(tmx(u32::MAX, u32::MAX, "", &packed_layer(&[0], "zlib"))), &limit);
    assert_refused(Folder::new(tmx(1, 1 << 25, "", &packed_layer(&[0], "zlib"))), &limit);
    assert_refused(map_of(&packed_layer(&[0; 1 << 16], "zstd")), &["more than the 2 cells"]);
    assert_refused(map_of(&["<group>", "</group>"].map(|tag| tag.repeat(50_000)).concat()), &limit);
    assert_refused(Folder::new(tmj(1, 1, &r#""layers": [{"type": "group", "#.repeat(50_000))), &limit);
    assert_refused(Folder::new(r#"<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>"#), &["entity"]);
    let countless = SHEET.replace("name=", r#"tilecount="4000000000" name="#).replace(".png", ".gif");
    assert_refused(map_of(&countless).with("sheet.gif", "GIF89a"), &limit);

    // Only the header claims this size, so decoding would give another error.
    let mut vast = png("a");
    vast[16..24].copy_from_slice([16384u32, 16384].map(u32::to_be_bytes).as_flattened());
    let mut checksum = flate2::Crc::new();
    checksum.update(&vast[12..29]);
    vast[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    assert_refused(
        map_of(r#"<imagelayer><image source="vast.png"/></imagelayer>"#).with("vast.png", vast),
        &["16384x16384, and the limit"],
    );
}

#[test]
fn what_is_not_drawn_is_warned_of() {
    let collection = |tile: &str| format!(r#"<tileset firstgid="9">{tile}</tileset>"#);
    for (content, warning) in [
        (csv_layer(r#"mode="glow""#, "1,1").repeat(2), "`mode` is `glow`"),
        (csv_layer(r#"tintcolor="123456""#, "1,1"), "`tintcolor` is ignored"),
        (r#"<imagelayer><image source="photo.jpg"/></imagelayer>"#.into(), "not drawn"),
        (
            csv_layer(r#"name="floor""#, "5,5"),
            "`floor`: in cell (0, 0) and 1 more, tile id 5 is past its tileset: `sheet`",
        ),
        (r#"<objectgroup><object gid="77"/></objectgroup>"#.into(), "tile id 77"),
        (r#"<objectgroup><object template="gone.tx"/></objectgroup>"#.into(), "keep only their own values"),
        (r#"<tileset firstgid="9" source="gone.tsx"/>"#.into(), "no visible tile or object uses it"),
        (r#"<imagelayer visible="0"><image source="gone.png"/></imagelayer>"#.into(), "only a hidden layer"),
        (collection(r#"<tile id="0" x="7" width="2"><image source="sheet.png"/></tile>"#), "not inside"),
        (collection(r#"<tile id="0"><image source="gone.png"/></tile>"#), "no visible tile or object uses it"),
        (
            collection(
                r#"<tile id="0"><image source="sheet.png"/><animation><frame tileid="3" duration="9"/></animation></tile>"#,
            ),
            "skips tile 3",
        ),
        (r#"<properties><property name="hp" type="int" value="many"/></properties>"#.into(), "`hp` is kept as text"),
        (r#"<objectgroup><object x="nan"/></objectgroup>"#.into(), "`x` is `nan`"),
        (r#"<objectgroup draworder="any"/>"#.into(), "it is ignored"),
        ("<voxellayer/>".into(), "`voxellayer`"),
        (SHEET.replace(r#"firstgid="1""#, r#"firstgid="9" columns="3""#), "4 columns of tiles, not 3"),
    ] {
        let mut loader = map_of(&content).with("photo.jpg", [0xff, 0xd8, 0xff]).loader();
        loader.map("map.tmx").unwrap();
        assert!(matches!(loader.warnings(), [only] if only.message().contains(warning)), "{:?}", loader.warnings());
    }
    let mut loader = map_of("<objectgroup><object><text>Hi</text></object></objectgroup>").loader();
    loader.map("map.tmx").unwrap();
    assert!(loader.warnings().is_empty());
}

/// Maps that use most of the format, with the files that they name.
fn samples() -> Vec<Folder> {
    let tileset = r#"<tileset tilewidth="2" tileheight="2" margin="0" spacing="0" columns="4" tilerendersize="grid">
        <tileoffset x="1" y="2"/><image source="sheet.png" trans="ff00ff"/>
        <tile id="1"><animation><frame tileid="2" duration="50"/></animation><objectgroup><object template="a.tx"/></objectgroup></tile>
        <tile id="9" x="1" y="0" width="3" height="2"><image source="sheet.png"/></tile></tileset>"#;
    let template =
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="2" width="4" height="3"/></template>"#;
    let content = format!(
        r#"<tileset firstgid="1" source="set.tsx"/>{}<group offsetx="3" parallaxx="2" opacity="1">{}
        <imagelayer repeatx="1" offsety="1"><image source="sheet.png"/></imagelayer></group>
        <objectgroup><object id="1" template="a.tx" x="1" y="2" rotation="30"/><object><polygon points="0,0 1,2"/></object></objectgroup>"#,
        ["gzip", "zlib", "zstd"].map(|compression| packed_layer(&[1, 2, 10, 0], compression)).concat(),
        csv_layer("", r#"<chunk x="4" y="8" width="2" height="1">10,2684354562</chunk>"#),
    );
    let json = format!(
        r#""layers": [{{"type": "tilelayer", "x": 0, "width": 2, "data": [1, 2, 3, 4]}}, {{"type": "group", "layers": [
        {{"type": "tilelayer", "encoding": "base64", "chunks": [{{"x": 1, "y": 2, "width": 1, "height": 1, "data": "{}"}}]}},
        {{"type": "objectgroup", "objects": [{{"template": "a.tx", "x": 1, "properties": [{{"name": "a", "value": {{"b": 1}}}}]}}]}}]}}]"#,
        packed(&[3], "")
    );
    let orientations = [
        r#"orientation="isometric""#,
        r#"orientation="hexagonal" hexsidelength="1" staggeraxis="x""#,
        r#"orientation="oblique" skewx="1" skewy="1""#,
    ];
    let maps = orientations.map(|attributes| tmx(2, 2, attributes, &content)).into_iter().chain([tmj(2, 2, &json)]);
    maps.map(|map| Folder::new(map).with("set.tsx", tileset).with("a.tx", template)).collect()
}

#[test]
fn cut_and_corrupted_files_never_panic() {
    let mut rng = Rng::with_seed(5);
    let (mut loaded, mut refused) = (0, 0);
    for sample in samples() {
        sample.map();
        for _ in 0..600 {
            let mut folder = sample.clone();
            for _ in 0..rng.u8(1..3) {
                let name = rng.choice(["map.tmx", "map.tmx", "map.tmx", "set.tsx", "set.tsx", "a.tx", "sheet.png"]);
                damage(folder.0.get_mut(&PathBuf::from(name.unwrap())).unwrap(), &mut rng);
            }
            match folder.load() {
                Ok(map) => {
                    assert!(map.bounds().size().is_finite());
                    let mut scene = Scene::new();
                    let mut layer = Layer::new(if rng.bool() { LayerKind::Ground } else { LayerKind::Upright });
                    layer.map = Some(scene.add(map));
                    scene.add(layer);
                    scene.plan(Viewport::new(64, 36));
                    loaded += 1;
                }
                Err(error) => {
                    assert!(error.to_string().contains("map.tmx"), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(loaded > 200 && refused > 200, "{loaded} loaded and {refused} were refused");
}
