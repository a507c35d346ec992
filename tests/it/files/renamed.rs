//! Files that have been renamed since an editor named them.

use pixloom::Loader;

use super::atlases::exported;
use super::fonts::{FONT, written};
use super::{assert_says, frame, letters, map_pixels, on_disk, png, sheet, tmx};
use crate::art::{loader, warnings};

#[test]
#[cfg(target_os = "linux")]
fn on_disk_one_file_in_another_letter_case_is_used() {
    let map = tmx(r#"<tileset firstgid="1" source="Sets/Grass.TSX"/>"#, "2,1", "");
    let (set, image) = (sheet(r"..\ART\é.png"), png("ab"));
    let scene = b"[[sprite]]\nimage = 'ART/e\xcc\x81.png'";
    let mut files: Vec<(_, &[u8])> = vec![
        ("a.tmx", map.as_bytes()),
        ("sets/grass.tsx", set.as_bytes()),
        ("art/e\u{301}.png", &image),
        ("s.toml", scene),
    ];
    let (folder, mut loader) = (on_disk(&files), Loader::new());
    assert_eq!(letters(&map_pixels(loader.map(folder.path().join("a.tmx")).unwrap(), &[], 2, 1)), "ba");
    assert_eq!(loader.warnings().len(), 2);
    assert_says(warnings(&loader), &["sets/grass.tsx is used", "letter case"]);
    assert!(["Sets/Grass.TSX", "sets/grass.tsx"].iter().all(|name| loader.files().contains(&folder.path().join(name))));
    // A scene file is typed, and stays strict.
    assert!(loader.scene(folder.path().join("s.toml")).is_err());

    files.push(("Art/É.png", &image));
    let folder = on_disk(&files);
    assert_says(loader.map(folder.path().join("a.tmx")).unwrap_err(), &["Art/É.png", "art/e\u{301}.png"]);
}

#[test]
fn a_sheet_finds_the_image_that_was_renamed_with_it() {
    let text = exported(&["a"], &[]).to_string().into_bytes();
    let mut one = loader(&[("walk.json", &text), ("walk.png", &png("w"))]);
    assert_eq!(frame(&one.image("walk.json").unwrap(), 0), "w");
    assert_says(warnings(&one), &["`one.png` is missing, so walk.png is used"]);

    let mut several = loader(&[("walk.json", &text), ("walk.png", &png("w")), ("walk-0.png", &png("x"))]);
    assert_says(several.image("walk.json").unwrap_err(), &["one.png", "walk.png, walk-0.png"]);
    assert_says(
        loader(&[("walk.json", &text)]).image("walk.json").unwrap_err(),
        &["one.png: cannot read it", "walk.json"],
    );
}

#[test]
fn a_page_of_another_size_is_replaced_or_reported() {
    let (other, own) = (png("xyz./...."), png("ab."));
    let mut with_own = loader(&[("dots.fnt", FONT.as_bytes()), ("page.png", &other), ("dots_0.png", &own)]);
    assert_eq!(letters(&written(with_own.font("dots.fnt").unwrap(), "A")), "a..");
    assert_says(warnings(&with_own), &["is 4x2, not 3x1 as declared, so dots_0.png is used"]);

    let mut without = loader(&[("dots.fnt", FONT.as_bytes()), ("page.png", &other), ("dots.png", &png("q"))]);
    assert_eq!(letters(&written(without.font("dots.fnt").unwrap(), "A")), "x..");
    assert_says(warnings(&without), &["page.png is 4x2, not 3x1"]);
}

#[test]
fn a_stale_tile_id_leaves_its_cell_empty() {
    let mut loader = loader(&[("a.tmx", tmx(&sheet("a.png"), "1,3,2", "").as_bytes()), ("a.png", &png("ab"))]);
    assert_eq!(letters(&map_pixels(loader.map("a.tmx").unwrap(), &[], 3, 1)), "a.b");
    assert_says(warnings(&loader), &["cell (1, 0), tile id 3"]);
}

#[test]
fn a_missing_image_is_a_mistake_only_where_it_is_shown() {
    let set = r#"<tileset firstgid="1"><tile id="0"><image source="a.png"/></tile><tile id="1"><image source="gone.png"/></tile></tileset>"#;
    let hidden = r#"<group visible="0"><layer><data encoding="csv">2</data></layer></group>"#;
    let load = |cells, more| loader(&[("a.tmx", tmx(set, cells, more).as_bytes()), ("a.png", &png("a"))]).map("a.tmx");
    assert_eq!(letters(&map_pixels(load("1", hidden).unwrap(), &[], 1, 1)), "a");
    assert_says(load("2", "").unwrap_err(), &["gone.png: cannot read it"]);
    assert_says(load("1", r#"<objectgroup><object gid="2"/></objectgroup>"#).unwrap_err(), &["gone.png"]);
}

#[test]
fn what_is_never_used_cannot_stop_a_load() {
    let set = r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="?" columns="-1"><image source="a.png" width="-1"/></tileset>"#;
    let mut map = tmx(set, "1", "<editorsettings note='é'/>").into_bytes();
    map.retain(|byte| *byte != 0xc3);
    let map = loader(&[("a.tmx", &map), ("a.png", &png("a"))]).map("a.tmx").unwrap();
    assert_eq!(letters(&map_pixels(map, &[], 1, 1)), "a");
}

#[test]
fn a_tag_in_a_comment_does_not_decide_what_a_file_is() {
    let map = r#"<!-- see <tileset> below --><map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>"#;
    assert!(loader(&[("a.tmx", map.as_bytes())]).map("a.tmx").unwrap().layers.is_empty());
}
