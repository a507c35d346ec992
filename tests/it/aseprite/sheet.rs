//! Aseprite's JSON sheets.

use pixloom::glam::ivec2;
use pixloom::{Image, LoadError, Pivot};
use serde_json::{Value, json};

use super::{BLUE, CLEAR, GREEN, RED, WHITE, pixels, tenths};
use crate::art::{corrupted, loader, png, warnings};

fn load(sheet: impl AsRef<[u8]>) -> Result<(Image, String), LoadError> {
    let image = png(&[[RED, GREEN, BLUE], [WHITE, BLUE, RED], [GREEN, GREEN, WHITE]]);
    let mut loader = loader(&[("art/hero.json", sheet.as_ref()), ("art/hero.png", &image), ("shared/all.png", &image)]);
    Ok((loader.image("art/hero.json")?, warnings(&loader)))
}

fn rect([x, y, w, h]: [i32; 4]) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

fn dot(x: i32) -> Value {
    json!({ "frame": rect([x, 0, 1, 1]), "duration": 100 })
}

fn full_sheet() -> String {
    let trimmed = |frame, content, rotated| {
        json!({
            "frame": rect(frame), "rotated": rotated, "spriteSourceSize": rect(content),
            "sourceSize": { "w": 3, "h": 2 }, "duration": 200,
        })
    };
    let frames = [
        trimmed([0, 1, 3, 2], [0, 0, 3, 2], false),
        trimmed([1, 0, 2, 1], [1, 1, 2, 1], false),
        trimmed([0, 0, 2, 1], [0, 0, 2, 1], true),
        trimmed([0, 0, 3, 3], [2, 0, 1, 1], false),
    ];
    let tags = json!([{ "name": "bow", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "2" }]);
    let key =
        json!({ "frame": 0, "bounds": rect([0, 0, 3, 2]), "center": rect([1, 0, 1, 1]), "pivot": { "x": 0, "y": 0 } });
    let meta = json!({ "image": "hero.png", "frameTags": tags, "slices": [{ "name": "all", "keys": [key] }] });
    serde_json::to_string_pretty(&json!({ "frames": frames, "meta": meta })).unwrap()
}

#[test]
fn trimmed_turned_and_padded_frames_are_restored() {
    let (image, warnings) = load(full_sheet()).unwrap();
    assert_eq!(pixels(&image, 0), [WHITE, BLUE, RED, GREEN, GREEN, WHITE]);
    assert_eq!(pixels(&image, 1), [CLEAR, CLEAR, CLEAR, CLEAR, GREEN, BLUE]);
    assert_eq!(pixels(&image, 2), [RED, WHITE, CLEAR, CLEAR, CLEAR, CLEAR]);
    assert_eq!(pixels(&image, 3), [CLEAR, CLEAR, BLUE, CLEAR, CLEAR, CLEAR]);
    assert_eq!(tenths(&image, "bow", 8), [2, 2, 1, 1, 2, 2, 2, 2]);
    assert_eq!((image.pivot, image.slices), (Some(Pivot::Pixels(ivec2(0, 0))), Some([1, 0, 1, 1])));
    assert_eq!(warnings, "");
}

#[test]
fn a_hash_keeps_file_order_and_frames_of_the_same_name() {
    let sheet =
        format!("\u{feff}{{ \"frames\": {{ \"b 9\": {}, \"b 10\": {}, \"b 9\": {} }} }}", dot(2), dot(0), dot(1));
    let image = load(sheet).unwrap().0;
    assert_eq!([0, 1, 2].map(|frame| pixels(&image, frame)[0]), [BLUE, RED, GREEN]);
}

#[test]
fn the_image_is_found_wherever_the_artist_exported_from() {
    let naming = |image: &str| load(json!({ "frames": [dot(0)], "meta": { "image": image } }).to_string());
    for image in ["..\\shared\\all.png", "art/hero.png", "G:\\Game\\art\\hero.png", "/home/artist/hero.png"] {
        assert_eq!(naming(image).unwrap().1, "", "{image}");
    }
    assert!(naming("C:\\Export\\Sprite-0001.png").unwrap().1.contains("hero.png"));
    assert!(naming("gone.png").unwrap().1.contains("`gone.png` is missing, so art/hero.png is used"));
}

#[test]
fn mistakes_are_named() {
    let vast = json!({ "frame": rect([0, 0, 1, 1]), "sourceSize": { "w": u32::MAX, "h": u32::MAX } });
    for (frames, cause) in
        [(json!([]), "0 frames"), (json!([{ "duration": 5 }]), "`frame`"), (json!([vast, vast]), "limit")]
    {
        let message = load(json!({ "frames": frames }).to_string()).unwrap_err().to_string();
        assert!(message.contains(cause), "no `{cause}` in: {message}");
    }
    let (image, warnings) = load(json!({ "frames": [dot(3), dot(0)] }).to_string()).unwrap();
    assert!(warnings.contains("frame 0 lies outside"), "{warnings}");
    assert_eq!([0, 1].map(|frame| pixels(&image, frame)[0]), [CLEAR, RED]);
    let stale = json!({ "frames": [dot(0)], "meta": { "size": { "w": 6, "h": 3 } } });
    assert!(load(stale.to_string()).unwrap().1.contains("6x3"));
}

#[test]
fn cut_sheets_are_refused_and_corrupt_ones_never_panic() {
    let sheet: String = full_sheet().split_whitespace().collect();
    assert!((0..sheet.len()).all(|length| load(&sheet[..length]).is_err()));
    let survivors = corrupted(sheet.as_bytes(), 3000).filter(|copy| load(copy).is_ok()).count();
    assert!((30..2700).contains(&survivors), "{survivors}");
}
