//! TrueType fonts: exact pixels, shaping, direction, fallback and bad files.

use pixloom::glam::uvec2;
use pixloom::{Align, Font, LoadError, Scene, Text};

use super::truetype::{Writer, longs, shorts};
use super::{BLUE, GREEN, RED, picture, wrapped};
use crate::art::{corrupted, loader, png, warnings};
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
fn shown(text: Text) -> String {
    shown_in(&bars(), text)
}

fn shown_in(font: &Writer, mut text: Text) -> String {
    text.font_size = 8.0;
    let picture = picture(Some(&Font::from_bytes(font.bytes()).unwrap()), text);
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
fn a_pixel_font_keeps_its_strokes_wherever_they_lie_between_pixels() {
    let shown = |shift, size: f32| {
        let font = Writer { shift, ..Writer::of(&[('a', ".#.../...../.#.##/.#.#./.###./.....")]) };
        let mut text = Text::new("aa");
        text.font_size = size;
        // The ink alone, since a glyph may move by a fraction of its pixel.
        let rows: Vec<String> =
            picture(Some(&Font::from_bytes(font.bytes()).unwrap()), text).split('/').map(Into::into).collect();
        let (left, width) = (rows.iter().filter_map(|row| row.find('-')).min().unwrap(), rows[0].len());
        let rows: Vec<_> = rows.iter().map(|row| format!("{:.<width$}", &row[left..])).collect();
        rows.join("/").trim_matches(['.', '/']).to_owned()
    };
    // Half a pixel is 62.5 units.
    for shift in [[62, 0], [63, 0], [0, 62], [0, -63], [63, 62], [-62, 63], [31, 94], [42, -42]] {
        for size in [8.0, 16.0, 24.0, 40.0] {
            assert_eq!(shown(shift, size), shown([0, 0], size), "{shift:?} at {size}");
        }
    }
}

/// `bars`, with every pair of its letters, its space and its hyphen kerned by odd and even amounts.
fn kerned() -> Writer {
    let pairs = (1..=6).flat_map(|left| (1..=6).map(move |right| [left, right, (left * 2 + right) % 4 - 1]));
    Writer { kerning: pairs.collect(), ..bars() }
}

#[test]
fn a_pair_is_kerned_by_its_exact_amount() {
    for (pixels, expected) in [(-1, "---."), (1, "-..--."), (3, "-....--.")] {
        assert_eq!(shown_in(&Writer { kerning: vec![[1, 2, pixels]], ..bars() }, Text::new("ab")), expected);
    }
}

#[test]
fn a_wrapped_line_equals_one_that_is_broken_by_hand() {
    let cases = [
        ("ab ba", "ab\nba"),
        ("ba ab", "ba\nab"),
        ("bb-ab", "bb-\nab"),
        ("bb\u{ad}bbb", "bb-\nbbb"),
        ("אב בא", "אב\nבא"),
    ];
    for ((text, by_hand), align) in cases.iter().flat_map(|case| [Align::Left, Align::Right].map(|align| (case, align)))
    {
        let by_hand = |wrap| shown_in(&kerned(), wrapped(by_hand, wrap, align));
        // The narrowest box that holds the two lines.
        let wrap = (1..).find(|wrap| by_hand(*wrap).matches('/').count() == 1).unwrap();
        assert_eq!(shown_in(&kerned(), wrapped(text, wrap, align)), by_hand(wrap), "{text}");
    }
}

#[test]
fn letters_are_kerned_and_joined_across_what_is_not_seen() {
    let font = Writer { ligature: Some([1, 1, 10]), ..kerned() };
    for unseen in ["\u{ad}", "\u{200b}", "\u{2060}", "\u{feff}"] {
        for word in ["ba|b|b", "|ba|a|", "ب|ب"] {
            let shown = |between| shown_in(&font, Text::new(word.replace('|', between)));
            assert_eq!(shown(unseen), shown(""), "{word} {unseen:?}");
        }
    }
    // A ligature comes apart only where the line breaks in it.
    let font = Writer { ligature: Some([1, 1, 10]), ..bars() };
    assert_eq!(shown_in(&font, wrapped("ba\u{ad}abb a\u{ad}a", 10, Align::Left)), "--.-.-.-../-.--...--./----......");
}

#[test]
fn a_hyphen_stands_for_one_that_does_not_break() {
    assert_eq!(shown(Text::new("a\u{2011}b\u{2010}a\u{2212}")), shown(Text::new("a-b-a-")));
}

#[test]
fn colour_layers_and_embedded_bitmaps_are_drawn() {
    let font = |tables| Writer { tables, ..Writer::of(&[('a', "..."), ('b', "###"), ('c', ".#"), ('d', "..#")]) };
    // `a` is `b` in red, under `c` in blue, under `d` in the text's colour.
    let layers = [shorts(&[0, 1]), longs(&[14, 20]), shorts(&[3, 1, 0, 3, 2, 0, 3, 1, 4, -1])].concat();
    let palette = [shorts(&[0, 2, 1, 2]), longs(&[14]), shorts(&[0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
    assert_eq!(shown_in(&font(vec![("COLR", layers), ("CPAL", palette)]), Text::new("ab")), "rb-.---.");

    // One strike, at 4 pixels to the em, in which `a` is a PNG.
    let data = [shorts(&[0, 0]), b"png ".to_vec(), png(&[[RED, GREEN], [BLUE, RED]])].concat();
    let offsets = [28, 28, 28 + data.len(), 28 + data.len(), 28 + data.len(), 28 + data.len()];
    let bitmaps = [shorts(&[1, 1]), longs(&[1, 12]), shorts(&[4, 72]), longs(&offsets), data].concat();
    assert_eq!(shown_in(&font(vec![("sbix", bitmaps)]), Text::new("ab")), "bbrr---.");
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
