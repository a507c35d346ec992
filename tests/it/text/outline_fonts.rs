//! TrueType fonts: exact pixels, shaping, direction, fallback and bad files.

use pixloom::glam::uvec2;
use pixloom::{Align, Font, LoadError, Scene, Text};

use super::truetype::Writer;
use super::{picture, wrapped};
use crate::art::{corrupted, loader, warnings};
use crate::support::draw;

const ALEF: char = 'א';
const BET: char = 'ב';
const BEH: char = 'ب';

/// Each glyph is a bar on the baseline, told from the others by its length.
fn bars() -> Writer {
    let mut font =
        Writer::of(&[('a', "#"), ('b', "##"), (ALEF, "###"), (BET, "####"), (' ', "."), ('-', "#.#"), (BEH, "#")]);
    font.glyphs.extend(["##", "###", "####"].map(|rows| (rows.into(), rows.len() as i32 + 1)));
    font.forms = vec![("fina", [7, 10]), ("init", [7, 8]), ("medi", [7, 9])];
    font.kerning = vec![[2, 2, 2]];
    font
}

/// The row above each line's baseline, in `bars`.
fn shown(mut text: Text) -> String {
    text.font_size = 8.0;
    let picture = picture(Some(&Font::from_bytes(bars().bytes()).unwrap()), text);
    picture.split('/').skip(6).step_by(8).collect::<Vec<_>>().join("/")
}

/// A scene of one text with these keys, and its warnings.
fn load(keys: &str, font: &[u8]) -> Result<(Scene, String), LoadError> {
    let mut loader = loader(&[("scene.toml", format!("[[text]]\n{keys}").as_bytes()), ("font.ttf", font)]);
    Ok((loader.scene("scene.toml")?, warnings(&loader)))
}

#[test]
fn a_pixel_font_comes_out_exactly_at_multiples_of_its_size() {
    let mut rng = fastrand::Rng::with_seed(3);
    let rows: Vec<String> = (0..7).map(|_| (0..6).map(|_| if rng.bool() { '#' } else { '.' }).collect()).collect();
    let font = Font::from_bytes(Writer::of(&[('a', &rows.join("/"))]).bytes()).unwrap();
    for (times, antialias) in [(1, false), (3, false), (2, true)] {
        let mut text = Text::new("aaa");
        (text.font_size, text.antialias) = (8.0 * times as f32, antialias);
        let widened = |row: &String| {
            format!("{row}.").repeat(3).replace('#', &"-".repeat(times)).replace('.', &".".repeat(times))
        };
        let expected =
            rows.iter().chain([&".".repeat(6)]).map(|row| vec![widened(row); times].join("/")).collect::<Vec<_>>();
        assert_eq!(picture(Some(&font), text), expected.join("/"));
    }
}

#[test]
fn edges_are_hard_unless_antialiased() {
    let levels = |keys: &str| {
        let (scene, _) =
            load(&format!("text = 'a'\nfont = 'font.ttf'\nfont_size = 20\n{keys}"), &bars().bytes()).unwrap();
        draw(&scene, 320, 180).pixels().map(|pixel| pixel[0]).filter(|level| *level > 0).collect::<Vec<_>>()
    };
    assert!(levels("").iter().all(|level| *level == 255) && !levels("").is_empty());
    // The square is 2.5 pixels across.
    let area: f64 = levels("antialias = true").into_iter().map(|level| f64::from(level) / 255.0).sum();
    assert!((area - 6.25).abs() < 0.05, "{area}");
}

#[test]
fn lines_are_kerned_wrapped_and_hyphenated() {
    assert_eq!(shown(Text::new("abb")), "-.--...--.");
    assert_eq!(shown(wrapped("ab a\nb", 6, Align::Right)), ".-.--./....-./...--.");
    assert_eq!(shown(wrapped("a\u{ad}a\u{ad}aaa", 8, Align::Left)), "-.-.-.-./-.-.-...");
    assert_eq!(shown(Text::new("a\ta\u{200b}a")), "-.......-.-.");
}

#[test]
fn right_to_left_text_is_reordered_line_by_line() {
    assert_eq!(shown(Text::new(format!("{ALEF}{BET}"))), "----.---.");
    assert_eq!(shown(Text::new(format!("a{ALEF}{BET}b"))), "-.----.---.--.");
    assert_eq!(shown(Text::new(format!("{ALEF}ab{BET}"))), "----.-.--.---.");
    assert_eq!(shown(wrapped(&format!("{ALEF}{BET} {ALEF}"), 10, Align::Right)), ".----.---./......---.");
}

#[test]
fn arabic_letters_take_their_joined_forms_even_across_markup() {
    assert_eq!(shown(Text::new(BEH)), "-.");
    let mut text = Text::new(format!("{BEH}[color=#fff]{BEH}[/color]{BEH}"));
    text.markup = true;
    assert_eq!(shown(text), "----.---.--.");
}

#[test]
fn a_fallback_supplies_what_the_font_lacks_on_the_same_baseline() {
    let font = Writer::of(&[('猫', "##/##"), ('A', "#")]).bytes();
    let (scene, warnings) = load("text = 'A猫'\nfallback = ['font.ttf']\nfont_size = 8", &font).unwrap();
    let (plain, _) = load("text = 'A'", &font).unwrap();
    let mut expected = draw(&plain, 320, 180);
    for (x, y) in [(6, 7), (7, 7), (6, 8), (7, 8)] {
        expected.put_pixel(x, y, [255; 4].into());
    }
    assert!(draw(&scene, 320, 180) == expected);
    assert_eq!(warnings, "");
}

#[test]
fn mistakes_and_limits_are_named() {
    let font = bars().bytes();
    let long = format!("text = '{}'\nfont = 'font.ttf'", "a".repeat(300_000));
    for (keys, font, cause) in [
        ("text = 'a'\nfont = 'font.ttf'", &font[..font.len() / 2], "cut short"),
        ("text = 'a'\nfallback = 'font.ttf'", b"wOF2 and so on", "WOFF"),
        ("text = 'a'\nfont = 'font.ttf'\nfont_size = 9000", &font, "from 1 to 512"),
        (&long, &font, "at most 262144 bytes"),
    ] {
        let message = load(keys, font).unwrap_err().to_string();
        assert!(message.contains(cause), "no `{cause}` in: {message}");
    }
    for (keys, cause) in [
        ("text = 'a猫'\nfont = 'font.ttf'", "U+732B"),
        ("text = 'a'\nfont_size = 8", "bitmap font"),
        ("text = 'a'\nreveal_start = 1", "without `reveal`"),
        ("text = '[colour=#f00]a'\nmarkup = true", "[colour=#f00]"),
    ] {
        assert!(load(keys, &font).unwrap().1.contains(cause), "no warning of `{cause}`");
    }
}

#[test]
fn any_font_size_in_code_is_safe() {
    let mut scene = Scene::new();
    let mut text = Text::new("a");
    text.font = Some(scene.add(Font::from_bytes(bars().bytes()).unwrap()));
    let text = scene.add(text);
    for (size, height) in [(f32::NAN, 16), (f32::INFINITY, 512), (-3.0, 1)] {
        scene[text].font_size = size;
        assert_eq!(scene.text_size(text).unwrap().y, height);
    }
}

#[test]
fn cut_and_corrupt_fonts_never_panic() {
    let file = bars().bytes();
    let cuts = (0..file.len()).map(|length| file[..length].to_vec());
    let mut survivors = 0;
    for font in cuts.chain(corrupted(&file, 4000)).filter_map(|copy| Font::from_bytes(copy).ok()) {
        let mut scene = Scene::new();
        let mut text = wrapped(&format!("abb {ALEF}\t{BEH}{BEH}\u{ad}?"), 20, Align::Center);
        text.font = Some(scene.add(font));
        let text = scene.add(text);
        survivors += usize::from(scene.text_size(text) != Some(uvec2(20, 0)));
    }
    assert!((1000..4000).contains(&survivors), "{survivors}");
}

#[test]
fn a_letter_may_have_any_number_of_marks() {
    let font = Writer::of(&[('b', "#"), ('\u{301}', "#")]).bytes();
    let (scene, warnings) =
        load(&format!("name = 't'\nfont = 'font.ttf'\ntext = 'b{}'", "\u{301}".repeat(50_000)), &font).unwrap();
    assert_eq!((scene.text_size(scene.find("t").unwrap()), &*warnings), (Some(uvec2(4, 16)), ""));
}
