//! BMFont files as their exporters write them.

use pixloom::glam::uvec2;
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{Font, Scene, Text};
use serde_json::{Value, json};

use super::{art, assert_says, drawn, encoded, letters, png};
use crate::art::{loader, warnings};

/// `A` and `😀` are the two pixels of its page, the second drawn one to the right.
pub(super) const FONT: &str = r#"info face="Dots" unicode=1 outline=0
common lineHeight=1 base=1 scaleW=3 scaleH=1 alphaChnl=0
page id=0 file="page.png"
char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0
char id=128512 x=1 y=0 width=1 height=1 xoffset=1 yoffset=0 xadvance=2 page=0
"#;

pub(super) fn written(font: Font, text: &str) -> RgbaImage {
    let mut scene = Scene::new();
    let mut text = Text::new(text);
    text.font = Some(scene.add(font));
    scene.add(text);
    drawn(scene, uvec2(3, 1))
}

pub(super) fn as_json() -> Value {
    let glyph = |id: u32, x: u32| json!({ "id": id, "char": "\"", "x": x, "y": 0, "width": 1, "height": 1, "xoffset": x, "xadvance": 1 + x });
    json!({
        "pages": ["page.png"], "chars": [glyph(65, 0), glyph(128512, 1)], "kernings": [],
        "info": { "face": null, "padding": [0, 0] }, "common": { "lineHeight": 1, "base": 1, "pages": 1 },
    })
}

fn as_binary(face: &[u8]) -> Vec<u8> {
    let block = |kind: u8, content: &[u8]| [&[kind][..], &(content.len() as u32).to_le_bytes(), content].concat();
    let glyph =
        |id: u32, x: u8| [&id.to_le_bytes()[..], &[x, 0, 0, 0, 1, 0, 1, 0, x, 0, 0, 0, 1 + x, 0, 0, 15]].concat();
    let info = block(1, &[&[1, 0, 0x40, 0, 100, 0, 1, 0, 0, 0, 0, 0, 0, 0], face, &[0]].concat());
    let common = block(2, &[1, 0, 1, 0, 3, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]);
    [b"BMF\x03".to_vec(), info, common, block(3, b"page.png\0"), block(4, &[glyph(65, 0), glyph(128512, 1)].concat())]
        .concat()
}

#[test]
fn the_habits_of_exporters_change_nothing() {
    let json = as_json();
    let from_xml = json!({ "font": {
        "common": json["common"], "pages": { "page": { "_id": "0", "_file": "page.png" } }, "chars": { "char": json["chars"] },
    } });
    let xml = r#"<font><info face="R&D"/><common lineHeight="1"/><page id="0" file="page.png"/>
        <char id="65" x="0" y="0" width="1" height="1" xadvance="1" letter="<"/>
        <char id="128512" letter=""" x="1" y="0" width="1" height="1" xoffset="1" xadvance="2"/></font>"#;
    let texts = [
        FONT.into(),
        FONT.replace('\n', "\r"),
        FONT.replace("128512 x", "128512x"),
        json.to_string(),
        from_xml.to_string(),
        xml.into(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([as_binary(b"\x83\x68\x83\x62\x83\x67\x01")]) {
        let mut loader = loader(&[("a.fnt", &file), ("page.png", &encoded(&art("ab."), ImageFormat::Bmp))]);
        assert_eq!(letters(&written(loader.font("a.fnt").unwrap(), "A😀")), "a.b");
        assert_eq!(warnings(&loader), "");
    }
}

#[test]
fn an_outline_that_is_encoded_in_alpha_is_black() {
    let font = FONT.replace("outline=0", "outline=1").replace("alphaChnl=0", "alphaChnl=2");
    let page =
        encoded(&RgbaImage::from_fn(3, 1, |x, _| Rgba([255, 255, 255, [127, 255, 0][x as usize]])), ImageFormat::Png);
    let font = loader(&[("a.fnt", font.as_bytes()), ("page.png", &page)]).font("a.fnt").unwrap();
    assert_eq!(written(font, "A😀").into_raw(), [[0, 0, 0, 255], [0; 4], [255; 4]].concat());
}

#[test]
fn an_opaque_page_may_be_white_on_black_or_black_on_white() {
    for levels in [[255, 0, 0], [0, 255, 255]] {
        let page =
            RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 1, 2, 3].map(|at| if at < 3 { levels[x as usize] } else { 255 })));
        let font = loader(&[("a.fnt", FONT.as_bytes()), ("page.png", &encoded(&page, ImageFormat::Png))]).font("a.fnt");
        assert_eq!(written(font.unwrap(), "A😀").into_raw(), [[255; 4], [0; 4], [0; 4]].concat(), "{levels:?}");
    }
}

#[test]
fn a_stale_glyph_costs_only_itself() {
    for (from, to, cause) in [("x=1 y", "x=3 y", "128512 lies outside page 0"), ("2 page=0", "2 page=5", "page 5")] {
        let mut loader = loader(&[("a.fnt", FONT.replace(from, to).as_bytes()), ("page.png", &png("ab."))]);
        assert_eq!(letters(&written(loader.font("a.fnt").unwrap(), "AA")), "aa.");
        assert_says(warnings(&loader), &[cause]);
    }
}
