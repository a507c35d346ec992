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
        ("dusk.txt", "#012f #f80f #9990 #abcf"),
        ("dusk.pal", "GIMP Palette\n0 17 34\n255 136 0\n170 187 204"),
        ("dusk", "JASC-PAL\n0100\n3\n0 17 34\n255 136 0\n170 187 204"),
        ("dusk.txt", ";paint.net Palette File\nFF001122\n00123456\n80ff8800\nFFaabbcc"),
        ("dusk.txt", "ff001122\nffff8800\nffaabbcc"),
        ("dusk.txt", "#001122ff\n#ff8800ff\n#aabbccff"),
        ("dusk.txt", "000 017 034\n255 136 000 Sun\n170 187 204 ; 3 shades up"),
        ("dusk.csv", "0;17;34;night\n255,136,0,255\nrgb(170, 187, 204)"),
        ("dusk.txt", "0, 17, 34, 255, 136, 0, 170, 187, 204"),
        ("dusk.txt", "(0,17,34,255), (255,136,0,255), (170,187,204,255)"),
        ("dusk.txt", "0 17 34 255 255 136 0 255\n(170;187;204)"),
        ("dusk.txt", "0 17 34 night, 255 136 0 sun, 170 187 204 mist 2"),
        ("dusk.txt", "001 #001122\n2;#ff8800;sun\n003\t#aabbcc"),
        ("dusk.txt", "001122, f80, #aabbcc; bad"),
        ("dusk.txt", "001122;f80;aabbcc"),
        ("dusk.txt", "#012 night\n#f80 sun\n#abc"),
        ("dusk.txt", "#001122;#ff8800\n#aabbcc; was #aabbcd"),
        ("dusk.csv", "001122;night;ff8800;sun;aabbcc;"),
        ("dusk.hex", "#001122 Deep sea bed\nff8800\tOrange 500\naabbcc Facade"),
        ("dusk.hex", "#001122 night, #ff8800 sun, #aabbcc mist"),
        ("dusk.txt", "[\n  '#001122', \"#ff8800\",\n  '#aabbcc'\n]"),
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
fn binary_palettes_give_the_same_colours() {
    let levels = DUSK.map(|color| [color.r, color.g, color.b]);
    let each = |entry: &dyn Fn([u8; 3]) -> Vec<u8>| levels.map(entry).concat();
    let riff =
        [b"RIFF\0\0\0\0PAL note\x01\0\0\0x\0data\x10\0\0\0\0\x03\x03\0".into(), each(&|[r, g, b]| vec![r, g, b, 0])];
    let swatch = |rgb: [u8; 3]| {
        let shares = rgb.map(|level| (f32::from(level) / 255.0).to_be_bytes());
        [b"\0\x01\0\0\0\x18\0\x02\0a\0\0RGB ", shares.as_flattened(), b"\0\x02"].concat()
    };
    let exchange = [b"ASEF\0\x01\0\0\0\0\0\x04\xc0\x01\0\0\0\x02\0\0".into(), each(&swatch)];
    let swatches = [vec![0, 1, 0, 3], each(&|[r, g, b]| vec![0, 0, r, r, g, g, b, b, 0, 0])];
    let table = [each(&Vec::from), vec![9; 759], vec![0, 4, 0, 3]];
    let files = [
        ("a.pal", riff.concat()),
        ("a.ase", exchange.concat()),
        ("a.aco", swatches.concat()),
        ("a.act", table.concat()),
    ];
    for (name, bytes) in files {
        assert_eq!(clean(&named(name), &[(name, &bytes)]).palette.unwrap().colors(), DUSK, "{name}");
        assert_mistake(&named(name), &[(name, &bytes[..bytes.len() - 7])], &[name]);
    }
    let vga = [[0, 21, 42], [63; 3]].repeat(128).concat();
    let scene = clean(&named("a.pal"), &[("a.pal", &vga)]);
    assert_eq!(scene.palette.unwrap().colors(), [Color::rgb(0, 85, 170), Color::WHITE]);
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
    let cases: [(&str, &[u8], &[&str]); 20] = [
        ("a.txt", b"ff0000 bed, 0000ff sky", &["a.txt:1", "`bed` may be a colour or a name"]),
        ("a.txt", b"ff0000 fffff 0000ff", &["a.txt:1", "`fffff`"]),
        ("a.txt", b"9,9,9,255,0,0,0,255,1,1,1,255", &["a.txt:1", "red, green and blue"]),
        ("a.hex", b"#Face tones\n#000000\n#ffffff", &["a.hex:1", "colour or a comment"]),
        ("a.hex", b"#000000\n#ffffff\n#add more later", &["a.hex:3", "colour or a comment"]),
        ("a.hex", b"#2024 palette\n#000000\n#ffffff", &["a.hex:1", "colour or a comment"]),
        ("a.txt", b"0 0 0\n1 256 1", &["a.txt:2", "0 to 255"]),
        ("a.txt", b"0 255 0 0\n1 0 0 255", &["a.txt:1", "red, green and blue"]),
        ("a.txt", b"#000000\n255 250 240", &["a.txt:2", "`255`"]),
        ("a.txt", b"000000 ff880 ffffff", &["a.txt:1", "`ff880`"]),
        ("a.txt", b"\xff\xfef\0f\0f\0", &["UTF-16"]),
        ("a.gpl", b"GIMP Palette\n0 0 0\n1 256 1", &["a.gpl:3", "0 to 255"]),
        ("a.gpl", b"GIMP Palette\n0 0 0\n1 1", &["a.gpl:3"]),
        ("a.pal", b"JASC-PAL\n0100\n3\n0 0 0\n1 1 1", &["a.pal:3", "lists 2"]),
        ("a.pal", b"JASC-PAL\n2\n0 0 0\n1 1 1", &["a.pal:2", "0100"]),
        ("a.pal", b"RIFF\x10\0\0\0PAL data", &["cut short"]),
        ("a.hex", b"000000\n#ff88zz\nffffff", &["a.hex:2", "#ff88zz"]),
        ("a.hex", b"000000\nff880", &["a.hex:2"]),
        ("a.hex", b"80000000\nffffff80", &["a.hex:1", "alpha"]),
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
