//! Text layout and BMFont files.

mod effects;
mod outline_fonts;
mod truetype;

use pixloom::glam::{UVec2, uvec2};
use pixloom::{Align, Font, LoadError, Scene, Text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::art::{corrupted, loader, png, warnings};
use crate::support::draw;

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Every glyph is one pixel, of the colour that `picture` shows as that glyph. It has the habits of several tools.
const FONT: &str = r#"info face="Dots = Fun" size=-1 charset="" unicode=0 padding=0,0,0,0 spacing=-2,-2
common lineHeight=1 base=1 scaleW=4 scaleH=1 pages=2 packed=0
page id=1 file="pages\second one.png"
page id=0 file="first.png"
chars count=7
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=0 letter=" "
char id=45 letter=""" x=2 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=114   x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1.0 page=0 chnl=15
char id=103 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=98 x=0 y=0 width=1 height=1 xoffset=1 yoffset=0 xadvance=2 page=1 chnl=15
char id=-1 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
kernings count=1
kerning first=114 second=98 amount=-1
"#;

fn load(font: impl AsRef<[u8]>) -> Result<(Font, String), LoadError> {
    let mut loader = loader(&[
        ("dots.fnt", font.as_ref()),
        ("first.png", &png(&[[RED, GREEN, WHITE, CLEAR]])),
        ("pages/second one.png", &png(&[[BLUE, CLEAR]])),
        ("grey.png", &png(&[[WHITE, BLACK, WHITE, BLACK]])),
        ("solid.png", &png(&[[RED, GREEN, WHITE, BLUE]])),
    ]);
    Ok((loader.font("dots.fnt")?, warnings(&loader)))
}

fn wrapped(text: &str, wrap: u32, align: Align) -> Text {
    let mut text = Text::new(text);
    (text.wrap, text.align) = (Some(wrap), align);
    text
}

fn size(text: Text) -> UVec2 {
    let mut scene = Scene::new();
    let text = scene.add(text);
    scene.text_size(text).unwrap()
}

/// The text's box as it is drawn, a character to a pixel and `/` between rows. `None` is the built-in font.
fn picture(font: Option<&Font>, mut text: Text) -> String {
    let mut scene = Scene::new();
    text.font = font.map(|font| scene.add(font.clone()));
    let text = scene.add(text);
    let size = scene.text_size(text).unwrap();
    scene.canvas.size = size;
    let letter = |color| match color {
        RED => 'r',
        GREEN => 'g',
        BLUE => 'b',
        WHITE => '-',
        BLACK => '.',
        _ => '?',
    };
    let image = draw(&scene, size.x, size.y);
    image.rows().map(|row| row.map(|pixel| letter(pixel.0)).collect()).collect::<Vec<String>>().join("/")
}

#[test]
fn lines_break_and_align() {
    let font = load(FONT).unwrap().0;
    let shown = |text| picture(Some(&font), text);
    assert_eq!(shown(Text::new("r\r\n\ngg  \rr\n")), "r./../gg/r.");
    assert_eq!(shown(Text::new("r\tg\tr")), "r...g...r");
    assert_eq!(shown(wrapped("rr gg   rrr g", 5, Align::Left)), "rr.gg/rrr.g");
    assert_eq!(shown(wrapped("rr gg r", 4, Align::Right)), "..rr/gg.r");
    assert_eq!(shown(wrapped("r\ngg", 4, Align::Center)), ".r../.gg.");
    assert_eq!(shown(wrapped("g rrrrrrr g", 3, Align::Left)), "g../rrr/rrr/r.g");
    assert_eq!(shown(wrapped("r g\u{a0}gg", 4, Align::Left)), "r.../g.gg");
    assert_eq!(shown(wrapped("rr-ggg", 4, Align::Left)), "rr-./ggg.");
    assert_eq!(shown(wrapped("r\u{ad}r\u{ad}ggg", 4, Align::Left)), "rr-./ggg.");
    assert_eq!(shown(wrapped("r gg\u{ad}\nr", 4, Align::Left)), "r.gg/r...");
    assert_eq!(shown(wrapped("rr\u{200b}ggg", 4, Align::Left)), "rr../ggg.");
}

#[test]
fn the_built_in_font_draws_the_same_however_a_text_was_typed() {
    let shown = |text: &str| picture(None, Text::new(text));
    assert_eq!(shown("Cre\u{300}me bru\u{302}le\u{301}e"), shown("Crème brûlée"));
    assert_eq!(shown("\u{feff}I\u{a0}♥\u{fe0f} pix\u{ad}el\u{200d}s\u{7}"), shown("I ♥ pixels"));
    assert_ne!(shown("é"), shown("e"));
}

#[test]
fn a_missing_character_is_a_box() {
    let rows = [&["....."; 2][..], &["-----"], &["-...-"; 5], &["-----"], &["....."; 3]].concat();
    assert_eq!(picture(None, Text::new("猫")), rows.join("/"));
}

#[test]
fn a_text_measures_its_ink_and_its_lines() {
    assert_eq!(size(Text::new("")), uvec2(0, 12));
    assert_eq!(size(Text::new("A\nAB\nA")), uvec2(11, 36));
    assert_eq!(size(wrapped("AB AB", 11, Align::Left)), uvec2(11, 24));
    assert_eq!(size(wrapped("ABC", 0, Align::Left)), uvec2(0, 36));

    let mut scene = Scene::new();
    let mut text = Text::new("r");
    let font = scene.add(load(FONT).unwrap().0);
    text.font = Some(font);
    let text = scene.add(text);
    scene.remove(font);
    assert_eq!(scene.text_size(text), None);
}

#[test]
fn vast_texts_do_not_overflow() {
    let font =
        FONT.replace("lineHeight=1 base=1", "lineHeight=65535 base=32767").replace("xadvance=2", "xadvance=32767");
    let mut scene = Scene::new();
    let mut text = Text::new("b".repeat(70_000) + &"\nb".repeat(40_000));
    (text.font, text.align) = (Some(scene.add(load(font).unwrap().0)), Align::Center);
    let text = scene.add(text);
    assert_eq!(scene.text_size(text), Some(UVec2::splat(1 << 28)));
    assert_eq!(size(wrapped("A", u32::MAX, Align::Right)), uvec2(1 << 28, 12));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_text_wrapped_at_its_own_width_keeps_its_lines(text in "([a-cW \t\r\n\u{a0}\u{301}\u{200b}-]|\\PC){0,40}") {
        let text = text.replace('\u{ad}', "");
        let free = size(Text::new(&text));
        prop_assert_eq!(size(wrapped(&text, free.x, Align::Left)), free);
        prop_assert!(size(wrapped(&text, free.x / 2, Align::Left)).y >= free.y);
    }
}

fn as_xml(font: &str) -> String {
    let element = |line: &str| {
        let mut words = line.split_whitespace();
        let tag = words.next().unwrap();
        let pairs = words.filter_map(|word| word.split_once('=')).filter(|(_, value)| !value.contains('"'));
        let file = line.split_once("file=").map_or(String::new(), |(_, name)| format!("file={name}"));
        format!(
            "<{tag} {} {file}/>",
            pairs.map(|(key, value)| format!("{key}='{value}'")).collect::<Vec<_>>().join(" ")
        )
    };
    let elements: Vec<_> = font.replace("Dots = Fun", "Dots").lines().map(element).collect();
    format!("<?xml version=\"1.0\"?>\n<font>\n{}\n</font>", elements.join("\n"))
}

fn as_binary() -> Vec<u8> {
    let block = |kind: u8, content: &[u8]| [&[kind][..], &(content.len() as u32).to_le_bytes(), content].concat();
    let glyph = |id: u32, x: u8, offset: u8, page: u8| {
        [&id.to_le_bytes()[..], &[x, 0, 0, 0, 1, 0, 1, 0, offset, 0, 0, 0, 1 + offset, 0, page, 15]].concat()
    };
    [
        b"BMF\x03".to_vec(),
        block(1, &[1, 0, 0x40, 0, 100, 0, 1, 0, 0, 0, 0, 0, 0, 0, b'D', 0]),
        block(2, &[1, 0, 1, 0, 4, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0]),
        block(3, b"first.png\0pages/second one.png\0"),
        block(4, &[glyph(114, 0, 0, 0), glyph(103, 1, 0, 0), glyph(98, 0, 1, 1), glyph(u32::MAX, 1, 0, 0)].concat()),
        block(5, &[114, 0, 0, 0, 98, 0, 0, 0, 0xff, 0xff]),
    ]
    .concat()
}

#[test]
fn text_xml_and_binary_fonts_agree() {
    let from_windows = format!("\u{feff}{}", FONT.replace('\n', "\r\n"));
    for file in [FONT.into(), from_windows.into(), as_xml(FONT).into(), as_binary()] {
        let (font, warnings) = load(file).unwrap();
        assert_eq!(picture(Some(&font), Text::new("gb rb r!")), "g.b.rb.rg");
        assert_eq!(warnings, "");
    }
}

#[test]
fn pages_without_alpha_and_packed_channels_become_white_ink() {
    let shown = |font: String| picture(Some(&load(font).unwrap().0), Text::new("rg-"));
    assert_eq!(shown(FONT.replace("first.png", "grey.png")), "-.-");
    assert_eq!(shown(FONT.replace("packed=0", "packed=1").replace("chnl=15", "chnl=2")), ".--");
}

#[test]
fn characters_are_found_in_the_font_s_code_page() {
    for (set, number, letter) in
        [("RUSSIAN", 224, 'а'), ("ANSI", 128, '€'), ("EASTEUROPE", 179, 'ł'), ("GREEK", 945, 'α')]
    {
        let file = FONT.replace("charset=\"\"", &format!("charset=\"{set}\"")).replace("=114", &format!("={number}"));
        let (font, warnings) = load(file).unwrap();
        assert_eq!((&*picture(Some(&font), Text::new(format!("{letter}b"))), &*warnings), ("rb", ""), "{set}");
    }
}

#[test]
fn a_distance_field_is_cut_at_its_edge() {
    let page = png(&[[[200, 140, 10, 255], [250, 100, 90, 255], [255, 255, 255, 130], CLEAR]]);
    let file = format!("{FONT}distanceField fieldType=msdf");
    let mut loader = loader(&[("a.fnt", file.as_bytes()), ("first.png", &page), ("pages/second one.png", &page)]);
    assert_eq!(picture(Some(&loader.font("a.fnt").unwrap()), Text::new("rg-")), "-.-");
}

#[test]
fn hebrew_in_a_bitmap_font_runs_from_right_to_left() {
    let font = load(FONT.replace("id=114", "id=1488").replace("id=103", "id=1489")).unwrap().0;
    assert_eq!(picture(Some(&font), Text::new("אאב b")), ".b.grr");
    assert_eq!(picture(Some(&font), Text::new("\u{202d}אאב")), "rrg");
}

#[test]
fn a_page_s_name_may_have_spaces_and_no_quotes() {
    for page in ["page id=1 file=pages/second one.png ", "page file=pages/second one.png id=1"] {
        let (font, warnings) = load(FONT.replace("page id=1 file=\"pages\\second one.png\"", page)).unwrap();
        assert_eq!((&*picture(Some(&font), Text::new("b")), &*warnings), (".b", ""));
    }
}

#[test]
fn a_font_of_heaps_has_its_offsets_kerning_and_page() {
    let xml = r#"<?xml version="1.0" encoding="utf-8"?>
        <Font size="2" family="Dots" height="2" style="Regular">
         <Char width="1" offset="0 2" rect="1 1 0 0" code=" "/>
         <Char width="2" offset="1 1" rect="0 0 1 1" code="&quot;"><Kerning advance="-1" id="é"/></Char>
         <Char width="1" offset="0 0" rect="1 0 1 1" code="é"/>
         <Char width="2" offset="0 0" rect="1 0 2 1" code="&amp;#9829;"/>
        </Font>"#;
    let load =
        |name: &str, xml: &str| loader(&[(name, xml.as_bytes()), ("dots.png", &png(&[[RED, GREEN, BLUE]]))]).font(name);
    for name in ["dots.xml", "dots.fnt"] {
        assert_eq!(picture(Some(&load(name, xml).unwrap()), Text::new("\"é é\"♥")), ".g.g..gb/.r...r..");
    }
    let message = load("dots.xml", &xml.replace("1 0 1 1", "1 0 1")).unwrap_err().to_string();
    assert!(message.contains("dots.xml:5") && message.contains("`rect`"), "{message}");
}

#[test]
fn a_font_s_mistakes_are_named() {
    for (from, to, cause) in
        [("first.png", "gone.png", "gone.png"), ("x=2", "x=left", "dots.fnt:7"), ("common", "rare", "not a BMFont")]
    {
        let message = load(FONT.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("dots.fnt"), "no `{cause}` in: {message}");
    }
    for (font, cause) in [
        (FONT.replace("count=7", "count=4000000000"), "cut short"),
        (FONT.replace("first.png", "solid.png"), "no transparency"),
        (FONT.replace("charset=\"\"", "charset=\"SYMBOL\"").replace("id=45", "id=224"), "SYMBOL"),
    ] {
        assert!(load(font).unwrap().1.contains(cause), "no warning of `{cause}`");
    }
}

#[test]
fn cut_and_corrupt_fonts_never_panic() {
    for file in [FONT.into(), as_xml(FONT).into(), as_binary()] {
        let cuts = (0..file.len()).map(|length| file[..length].to_vec());
        let mut survivors = 0;
        for (font, _) in cuts.chain(corrupted(&file, 1000)).filter_map(|copy| load(copy).ok()) {
            let mut scene = Scene::new();
            let mut text = wrapped("rb g\t-!", 3, Align::Center);
            text.font = Some(scene.add(font));
            let text = scene.add(text);
            survivors += usize::from(scene.text_size(text).is_some());
        }
        assert!((10..1000).contains(&survivors), "{survivors}");
    }
}
