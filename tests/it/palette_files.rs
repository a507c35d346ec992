//! Palettes and colour swaps: their keys, their files, and what is drawn.

mod drawn;

use pixloom::image::RgbaImage;
use pixloom::{Color, Dither, Palette, PaletteError, Recolor};

use crate::shader_files::{assert_mistake, clean, load, png};

const DUSK: [Color; 3] = [Color::rgb(0, 17, 34), Color::rgb(255, 136, 0), Color::rgb(170, 187, 204)];

fn named(file: &str) -> String {
    format!("[palette]\nfile = '{file}'")
}

#[test]
fn a_palette_file_as_people_save_it_gives_the_same_colours() {
    let texts = [
        (
            "dusk.gpl",
            "GIMP Palette\nName: Dusk\nColumns: 3\n#\n  0  17  34\tNight: 1\n255 136 0 2\n170 187 204\t#aabbcc\n",
        ),
        ("dusk.GPL", "gimp palette\n#Palette Name: Dusk\n#abc\n\n0 17 34\n255\t136\t0\tUntitled\n170 187 204\n0 17 34"),
        ("dusk.gpl", "GIMP Palette\nChannels: RGBA\n9 9 9 0 Clear\n0 17 34 255 a\n255 136 0 128\n170 187 204 255"),
        ("dusk.pal", "JASC-PAL\n0100\n3\n0 17 34\n255 136 0\n170 187 204\n\n"),
        ("dusk.pal", "JASC-PAL \n0100\n4\n1 1 1 0\n0 17 34 255\n255 136 0 255\n170 187 204 255"),
        ("dusk.hex", "001122\nff8800\naabbcc"),
        ("dusk.hex", "; Dusk\n# three colours\n#Colours: 3\n#001122 ; night\n  #FF8800 // sun\n\n0xAaBbCc # mist\n"),
        ("dusk.txt", "#012, #f80,#abc"),
    ];
    for (name, text) in texts {
        for text in [text.to_owned(), text.replace('\n', "\r"), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let scene = clean(&named(name), &[(name, text.as_bytes())]);
            assert_eq!(scene.palette.unwrap().colors(), DUSK, "{text}");
        }
    }
    let latin_1 = b"GIMP Palette\nName: Cr\xe9puscule\n0 17 34\n255 136 0\n170 187 204";
    assert_eq!(clean(&named("dusk.gpl"), &[("dusk.gpl", latin_1)]).palette.unwrap().colors(), DUSK);
}

#[test]
fn an_image_gives_its_distinct_colours() {
    let swatches = RgbaImage::from_fn(16, 4, |x, _| {
        DUSK.get(x as usize / 4).map_or([9, 9, 9, 0], |color| [color.r, color.g, color.b, 255]).into()
    });
    assert_eq!(clean(&named("dusk.png"), &[("dusk.png", &png(&swatches))]).palette.unwrap().colors(), DUSK);
    let photo = png(&crate::support::noise(32, 32));
    assert_mistake(&named("photo.png"), &[("photo.png", &photo)], &["photo.png", "more than 256"]);
}

#[test]
fn a_mistake_in_a_palette_file_has_its_line() {
    let cases: [(&str, &[u8], &[&str]); 10] = [
        ("a.gpl", b"0 0 0\n1 1 1", &["a.gpl:1", "GIMP Palette"]),
        ("a.gpl", b"GIMP Palette\n0 0 0\n1 256 1", &["a.gpl:3", "0 to 255"]),
        ("a.gpl", b"GIMP Palette\n0 0 0\n1 1", &["a.gpl:3"]),
        ("a.pal", b"JASC-PAL\n0100\n3\n0 0 0\n1 1 1", &["a.pal:3", "lists 2"]),
        ("a.pal", b"JASC-PAL\n2\n0 0 0\n1 1 1", &["a.pal:2", "0100"]),
        ("a.pal", b"RIFF\x10\0\0\0PAL data", &["binary"]),
        ("a.hex", b"000000\n#ff88zz\nffffff", &["a.hex:2", "#ff88zz"]),
        ("a.hex", b"000000\nff880", &["a.hex:2"]),
        ("a.hex", b"ff000000\nffffffff", &["a.hex:1", "alpha"]),
        ("a.hex", b"000000\n#000", &["at least 2"]),
    ];
    for (name, bytes, words) in cases {
        assert_mistake(&named(name), &[(name, bytes)], words);
    }
}

#[test]
fn the_keys_become_scene_data() {
    let text = "
        palette = { colors = ['#012', '#f80', '#abc'], dither = 8 }
        recolor.team = { from = ['#012'], to = ['#f80'] }
        recolor.water = { from = ['#012', '#f80', '#abc'], fps = -2 }";
    let scene = clean(text, &[]);
    let palette = scene.palette.as_ref().unwrap();
    assert_eq!((palette.colors(), palette.dither), (&DUSK[..], Dither::Bayer8));
    assert_eq!(scene[scene.find::<Recolor>("team").unwrap()], Recolor::new([DUSK[0]], [DUSK[1]]));
    let water = &scene[scene.find::<Recolor>("water").unwrap()];
    assert_eq!((&water.to[..], water.fps), (&DUSK[..], -2.0));
}

#[test]
fn a_mistaken_key_is_reported_once() {
    let cases: [(&str, &[&str]); 9] = [
        ("[palette]", &["`colors` or `file`"]),
        ("palette = { colors = ['#000', '#fff'], file = 'a.hex' }", &["not both"]),
        ("palette.colors = ['#000']", &["at least 2"]),
        ("palette.colors = ['#000', 'white']", &["`white`"]),
        ("palette = { colors = ['#000', '#fff'], dither = 3 }", &["0, 2, 4 or 8"]),
        ("recolor.a.to = ['#000']", &["missing key `from`"]),
        ("recolor.a.from = []", &["1 to 256"]),
        ("recolor.a = { from = ['#000'], to = ['#000', '#fff'] }", &["`to` has 2"]),
        ("recolor.team.from = ['#000']\n[[sprite]]\nsize = [1, 1]\nrecolor = 'taem'", &["did you mean `team`"]),
    ];
    for (text, words) in cases {
        assert_mistake(text, &[], words);
    }
    let (_, warnings) = load("recolor.a.from = ['#000', '#00000080']", &[]);
    assert!(warnings.contains("alpha has no effect") && warnings.contains("only the first counts"), "{warnings}");
}

#[test]
fn a_palette_has_2_to_256_different_colours() {
    let reds = |count: usize| (0..count).map(|at| Color::rgb(at as u8, (at >> 8) as u8, 0));
    assert_eq!(Palette::new(reds(256).chain(reds(256))).unwrap().colors().len(), 256);
    assert_eq!(Palette::new(reds(257)), Err(PaletteError::TooManyColors));
    assert_eq!(Palette::new([Color::BLACK, Color::TRANSPARENT]), Err(PaletteError::TooFewColors));
}
