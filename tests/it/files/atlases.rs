//! TexturePacker and libGDX atlases, and the ways in which Aseprite splits a sheet.

use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{Image, Pivot};
use serde_json::{Value, json};

use super::{assert_says, drawn, encoded, frame, frame_pixels, letters, png, tenths};
use crate::art::{loader, warnings};

pub(super) const PAGES: [(&str, &str); 2] = [("one.png", "abc/def"), ("two.png", "gh/ij/kl")];

fn load(name: &str, text: impl ToString) -> (Image, String) {
    let [one, two] = PAGES.map(|(_, rows)| png(rows));
    let mut loader = loader(&[(name, text.to_string().as_bytes()), ("one.png", &one), ("two.png", &two)]);
    (loader.image(name).unwrap_or_else(|error| panic!("{error}")), warnings(&loader))
}

fn named(image: &Image, name: &str) -> String {
    frame(image, image.frame_named(name).unwrap_or_else(|| panic!("no {name}")))
}

fn rect([x, y, w, h]: [i32; 4]) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

pub(super) fn multiatlas() -> Value {
    json!({ "textures": [
        { "image": "one.png", "size": { "w": 3, "h": 2 }, "scale": "?", "frames": [
            { "filename": "run_10.png", "frame": rect([0, 0, 1, 1]) },
            { "filename": "run_9.png", "frame": rect([1, 0, 1, 1]), "pivot": null },
        ] },
        { "image": "gone.png", "frames": [] },
        { "image": "two.png", "frames": {
            "flag": { "frame": rect([0, 0, 3, 2]), "rotated": true, "spriteSourceSize": rect([1, 0, 3, 2]),
                "sourceSize": { "w": 4, "h": 3 } },
            "run_11.png": { "frame": rect([1, 2, 1, 1]), "rotated": 0 },
        } },
    ], "meta": { "size": "large" } })
}

#[test]
fn a_json_atlas_has_pages_names_and_numbered_clips() {
    let (image, warnings) = load("a.json", multiatlas());
    assert_eq!(named(&image, "flag"), ".hjl/.gik/....");
    assert_eq!(["run_9.png", "run_9", "run_11"].map(|name| named(&image, name)), ["b", "b", "l"]);
    assert_eq!(image.clips.keys().collect::<Vec<_>>(), ["run"]);
    assert_eq!((tenths(&image, "run", 4), warnings), (vec![1, 0, 3, 1], String::new()));
}

#[test]
fn a_sprite_names_its_frame() {
    let [one, two] = PAGES.map(|(_, rows)| png(rows));
    let scene = |name| {
        let (text, atlas) = (format!("[[sprite]]\nimage = 'a.json'\nframe = '{name}'"), multiatlas().to_string());
        loader(&[("s.toml", text.as_bytes()), ("a.json", atlas.as_bytes()), ("one.png", &one), ("two.png", &two)])
            .scene("s.toml")
    };
    assert_eq!(letters(&drawn(scene("flag").unwrap(), (4, 2).into())), ".hjl/.gik");
    assert_says(scene("flog").unwrap_err(), &["s.toml:3", "`flag`"]);
}

#[test]
fn listed_animations_and_linked_files_are_read() {
    let first = json!({
        "frames": { "up": { "frame": rect([0, 0, 1, 1]) } }, "animations": { "bob": ["down", "lost", "up"] },
        "meta": { "image": "one.png", "related_multi_packs": ["b.json"] },
    });
    let second = json!({ "frames": { "down": { "frame": rect([0, 0, 1, 1]) } }, "meta": { "image": "two.png" } });
    let [first, second] = [first, second].map(|file| file.to_string().into_bytes());
    let mut loader = loader(&[("a.json", &first), ("b.json", &second), ("one.png", &png("a")), ("two.png", &png("b"))]);
    let image = loader.image("a.json").unwrap();
    assert_eq!((named(&image, "down"), tenths(&image, "bob", 3)), ("b".into(), vec![1, 0, 1]));
    assert_says(warnings(&loader), &["`bob` skips `lost`"]);
}

pub(super) const OLD_GDX: &str = "
one.png
size: 3,2
filter: Nearest,Nearest
walk
  rotate: false
  xy: 0, 0
  size: 1, 1
  orig: 1, 1
  offset: 0, 0
  index: 2
walk
  xy: 2, 1
  size: 1, 1
  index: 1

two.png
format: RGBA8888
flag
  rotate: true
  xy: 0, 0
  size: 3, 2
  split: nonsense
  orig: 4, 3
  offset: 1, 0
  index: -1
";
const NEW_GDX: &str = "one.png\nsize:3,2\nwalk\nindex:2\nbounds:0,0,1,1\nwalk\nindex:1\nbounds:2,1,1,1\n\n\
    two.png\nflag\nbounds:0,0,3,2\noffsets:1,0,4,3\nrotate:90";

#[test]
fn both_forms_of_libgdx_agree() {
    let from_windows = format!("\u{feff}{}", OLD_GDX.replace('\n', "\r\n"));
    for text in [OLD_GDX, NEW_GDX, &from_windows, &NEW_GDX.replace('\n', "\r"), &OLD_GDX.replace("\nwalk", "\n\nwalk")]
    {
        let (image, warnings) = load("a.atlas", text);
        assert_eq!(named(&image, "flag"), "..../.kig/.ljh");
        assert_eq!(["walk", "walk_1", "walk_2"].map(|name| named(&image, name)), ["f", "f", "a"]);
        assert_eq!((tenths(&image, "walk", 3), warnings), (vec![1, 0, 1], String::new()));
    }
    let error = loader(&[("a.atlas", NEW_GDX.replace("2,1,1,1", "2,1").as_bytes())]).image("a.atlas").unwrap_err();
    assert_says(error, &["a.atlas:8", "`bounds` is `2,1`"]);
}

#[test]
fn a_premultiplied_page_gets_straight_alpha() {
    let page = encoded(&RgbaImage::from_pixel(1, 1, Rgba([128, 0, 0, 128])), ImageFormat::Png);
    let image = loader(&[("a.atlas", b"a.png\npma:true\ndot\nbounds:0,0,1,1"), ("a.png", &page)]).image("a.atlas");
    assert_eq!(frame_pixels(&image.unwrap(), 0)[(0, 0)], Rgba([255, 0, 0, 128]));
}

/// An Aseprite sheet with frames of these names, and tags with the source file's frame numbers.
pub(super) fn exported(names: &[&str], tags: &[(&str, u32, u32)]) -> Value {
    let frames = names.iter().map(|name| json!({ "filename": name, "frame": rect([0, 0, 1, 1]), "duration": 100 }));
    let tags = tags.iter().map(|(name, from, to)| json!({ "name": name, "from": from, "to": to }));
    json!({ "frames": Value::from_iter(frames), "meta": { "image": "one.png", "frameTags": Value::from_iter(tags) } })
}

#[test]
fn tags_follow_their_frames_through_every_kind_of_export() {
    let tags = [("all", 0, 2), ("mid", 1, 1), ("end 2", 3, 4)];
    let exports: [(&[&str], [u32; 3]); 7] = [
        (&["h 0.ase", "h 1.ase", "h 2.ase", "h 3.ase", "h 4.ase"], [3, 4, 3]),
        (&["h 1.ase", "h 2.ase", "h 3.ase", "h 4.ase", "h 5.ase"], [3, 4, 3]),
        (
            &["h #all 0.ase", "h #all 1.ase", "h #all 2.ase", "h #mid 1.ase", "h #end 2 3.ase", "h #end 2 4.ase"],
            [4, 5, 4],
        ),
        (&["all_a", "all_b", "all_c", "mid_a", "end 2_a", "end 2_b"], [4, 5, 4]),
        // "Ignore empty", and one tag with the source's numbers and with new ones.
        (&["h 0.ase", "h 1.ase", "h 3.ase", "h 4.ase"], [2, 3, 2]),
        (&["h 3.ase", "h 4.ase"], [0, 1, 0]),
        (&["h 0.ase", "h 1.ase"], [0, 1, 0]),
    ];
    for (names, expected) in exports {
        let (image, warnings) = load("a.json", exported(names, &tags));
        assert_eq!(tenths(&image, "end 2", 3), expected, "{names:?}");
        let is_one_tag = names.len() == 2;
        assert_eq!(
            (image.clips.len(), warnings.contains("tag `all` is no clip")),
            if is_one_tag { (1, true) } else { (3, false) }
        );
    }
}

#[test]
fn a_moving_pivot_follows_its_frames_through_an_export() {
    let key = |frame| json!({ "frame": frame, "bounds": rect([0, 0, 1, 1]), "pivot": { "x": frame, "y": 0 } });
    let exports: [(&[&str], &[i32]); 3] = [
        (&["h 0", "h 1", "h 2", "h 3"], &[0, 1, 2, 3]),
        (&["h 0", "h 3"], &[0, 3]),
        (&["h #b 0", "h #b 1", "h #a 0"], &[2, 3, 0]),
    ];
    for (names, expected) in exports {
        let mut sheet = exported(names, &[("b", 2, 3), ("a", 0, 0)]);
        sheet["meta"]["slices"] = json!([{ "name": "pivot", "keys": Value::from_iter((0..4).map(key)) }]);
        let image = load("a.json", sheet).0;
        for (frame, x) in (0..).zip(expected) {
            assert_eq!(image.frame_pivot(frame), Some(Pivot::Pixels((*x, 0).into())), "{names:?}");
        }
    }
}

#[test]
fn each_cell_of_a_split_grid_is_a_frame() {
    let cell = |x, y| json!({ "frame": rect([x, y, 1, 1]), "spriteSourceSize": rect([x, y, 1, 1]), "sourceSize": { "w": 1, "h": 1 } });
    let (image, warnings) = load("one.json", json!({ "frames": [cell(0, 0), cell(2, 0), cell(1, 1)] }));
    assert_eq!(
        ([0, 1, 2].map(|number| frame(&image, number)), warnings),
        (["a", "c", "e"].map(String::from), String::new())
    );
}

#[test]
fn a_path_with_bare_backslashes_is_read() {
    let text = exported(&["a"], &[]).to_string().replace("one.png", r"C:\Art\one.png");
    assert_eq!(frame(&load("a.json", text).0, 0), "a");
}

/// The region `flag` of the JSON and libGDX atlases above, in each XML form.
pub(super) fn xml_atlases() -> [String; 5] {
    let plist = |frame: &str| {
        let frame = frame.split(' ').map(|pair| pair.split_once('=').unwrap()).map(|(key, value)| match value {
            "true" => format!("<key>{key}</key><true/>"),
            _ => format!("<key>{key}</key>\n<string>{value}</string>"),
        });
        format!(
            "<!DOCTYPE plist><plist><dict><key>frames</key><dict><key>flag.png</key><dict>{}</dict></dict>
            <key>metadata</key><dict><key>textureFileName</key><string>two.png</string></dict></dict></plist>",
            frame.collect::<String>()
        )
    };
    let atlas =
        |region| format!("<?xml version='1.0'?>\n<TextureAtlas imagePath='two.png'>\n<{region}/></TextureAtlas>");
    let starling =
        "SubTexture name='flag' x='0' y='0' width='2' height='3' rotated='true' frameWidth='4' frameHeight='3'";
    [
        atlas(format!("{starling} frameX='-1' frameY='0'")),
        atlas(format!("{starling} frameX='-1.0'")),
        atlas("sprite n='flag.png' x='0' y='0' w='2' h='3' oX='1' oY='0' oW='4' oH='3' r='y'".into()),
        plist("frame={{0,0},{3,2}} offset={0.5,0.5} rotated=true sourceSize={4,3}"),
        plist(
            "spriteOffset={0.5,0.5} spriteSize={3,2} spriteSourceSize={4,3} textureRect={{0,0},{3,2}} textureRotated=true",
        ),
    ]
}

#[test]
fn xml_atlases_agree_with_json() {
    for text in xml_atlases() {
        let (image, warnings) = load("a.xml", &text);
        assert_eq!((&*named(&image, "flag"), &*warnings), (".hjl/.gik/....", ""), "{text}");
    }
    let wrong = xml_atlases()[0].replace("x='0'", "x='left'");
    assert_says(loader(&[("a.xml", wrong.as_bytes())]).image("a.xml").unwrap_err(), &["a.xml:3", "`x` is `left`"]);
}

/// A JSON atlas that has the whole of `one.png` several times, each with more keys.
fn with_keys(keys: &[Value]) -> Value {
    let frames = keys.iter().zip(0..).map(|(keys, number)| {
        let mut frame = keys.clone();
        (frame["frame"], frame["filename"]) = (rect([0, 0, 3, 2]), format!("run{number}").into());
        frame
    });
    json!({ "frames": Value::from_iter(frames), "meta": { "image": "one.png" } })
}

/// The frames of an atlas, each on a sprite at (3, 2) with more `keys`.
fn placed(name: &str, atlas: impl ToString, keys: &str) -> Vec<String> {
    let (atlas, one) = (atlas.to_string(), png(PAGES[0].1));
    let draw = |frame| {
        let text = format!("[[sprite]]\nimage = '{name}'\nposition = [3, 2]\nframe = {frame}\n{keys}");
        let scene = loader(&[("s.toml", text.as_bytes()), (name, atlas.as_bytes()), ("one.png", &one)]).scene("s.toml");
        Some(letters(&drawn(scene.ok()?, (7, 3).into())))
    };
    (0..).map_while(draw).collect()
}

#[test]
fn each_region_stands_on_its_own_pivot() {
    let (none, corner, foot) = ("......./......./...abc.", "abc..../def..../.......", "..abc../..def../.......");
    let pivots = [json!({ "anchor": { "x": 1, "y": 1 } }), json!({ "pivot": { "x": 0.333333, "y": 1 } }), json!({})];
    assert_eq!(placed("a.json", with_keys(&pivots), ""), [corner, foot, none]);
    assert_eq!(placed("a.json", with_keys(&pivots), "pivot = [0, 0]"), [none; 3]);
    let unchosen = json!({ "pivot": { "x": 0.5, "y": 0.5 } });
    assert_eq!(placed("a.json", with_keys(&[unchosen.clone(), unchosen]), ""), [none; 2]);

    let regions = [("run0000", "pivotX='1' pivotY='2'"), ("run0001", ""), ("sit0000", "")];
    let regions =
        regions.map(|(name, more)| format!("<SubTexture name='{name}' x='0' y='0' width='3' height='2' {more}/>"));
    let animate = format!("<TextureAtlas imagePath='one.png'>{}</TextureAtlas>", regions.concat());
    assert_eq!(placed("a.xml", animate, ""), [foot, foot, none]);
}

#[test]
fn each_region_has_its_own_nine_patch() {
    let patches =
        [json!({ "borders": { "left": 1, "right": 1 } }), json!({ "scale9Borders": rect([2, 0, 1, 2]) }), json!({})];
    let rows = ["abbc", "abcc", "abca"].map(|row| format!("......./......./...{row}"));
    assert_eq!(placed("a.json", with_keys(&patches), "size = [4, 2]"), rows);
    assert_eq!(placed("a.atlas", "one.png\nbox\nbounds:0,0,3,2\nsplit:1,1,0,0", "size = [4, 2]"), rows[..1]);
}

#[test]
fn a_polygon_leaves_out_its_neighbours() {
    let polygon = |corners: [[i32; 2]; 3], last| json!({ "verticesUV": corners, "triangles": [[0, 1, last]] });
    let halves = [polygon([[0, 0], [3, 0], [0, 2]], 2), polygon([[3, 0], [0, 2], [3, 2]], 2)];
    let (image, _) = load("a.json", with_keys(&halves));
    assert_eq!([0, 1].map(|number| frame(&image, number)), ["ab./d..", "..c/.ef"]);
    let stale = with_keys(&[polygon([[0; 2]; 3], 3)]).to_string();
    assert_says(loader(&[("a.json", stale.as_bytes())]).image("a.json").unwrap_err(), &["`triangles`"]);
}

#[test]
fn a_region_that_is_not_trimmed_is_shown_as_it_is_stored() {
    let stale = json!({ "trimmed": false, "spriteSourceSize": rect([2, 1, 1, 0]), "sourceSize": { "w": 9, "h": 9 } });
    let (image, warnings) = load("a.json", with_keys(&[stale]));
    assert_eq!((&*frame(&image, 0), &*warnings), (PAGES[0].1, ""));
}

#[test]
fn an_atlas_that_names_no_image_finds_the_one_that_it_is_named_after() {
    let (image, warnings) = load("two_atlas.json", json!({ "frames": [{ "frame": rect([1, 0, 1, 2]) }] }));
    assert_eq!((&*frame(&image, 0), &*warnings), ("h/j", ""));
}
