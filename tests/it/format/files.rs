//! How files are found and read.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Image, Loader, Scene};
use png::{BitDepth, ColorType};

use super::{Folder, TILESET, lines, png_of, sheet};
use crate::support::draw;

#[test]
fn a_path_is_relative_to_its_file_with_either_slash() {
    for written in ["../art/héros 1.PNG", r"..\art\héros 1.PNG", "./a/../..//art/héros 1.PNG"] {
        let folder = Folder::new().with("art/héros 1.PNG", png_of(&sheet()));
        let mut loader = folder.with("levels/one.toml", format!("[[sprite]]\nimage = '{written}'")).loader();
        loader.scene("levels/one.toml").unwrap();
        assert_eq!(loader.files(), ["levels/one.toml", "art/héros 1.PNG"].map(Path::new));
    }
}

#[test]
fn an_image_is_read_once_however_often_it_is_named() {
    let text =
        "image.a.file = 'a.png'\nimage.b.file = './a.png'\nsprite = [{ image = 'a.png' }, { image = 'x/../a.png' }]";
    let reads = Arc::new(AtomicU32::new(0));
    let counter = reads.clone();
    let mut loader = Loader::new().reader(move |path| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(if path == "scene.toml" { text.into() } else { png_of(&sheet()) })
    });
    let scene = loader.scene("scene.toml").unwrap();
    assert_eq!((reads.load(Ordering::Relaxed), scene.iter::<Image>().count()), (2, 3));
}

#[test]
fn a_fault_names_its_file_and_the_chain_that_led_to_it() {
    let folder = Folder::new().with("art/tiles.tsx", TILESET.replace("sheet.png", "gone.png"));
    let mut loader = folder.with("scene.toml", "[[layer]]\nname = 'a'\nmap = 'art/map.tmx'").loader();
    let error = loader.scene("scene.toml").map(drop).unwrap_err();
    assert_eq!(lines(&error), [3]);
    assert!(["gone.png", "tiles.tsx", "map.tmx"].iter().all(|file| error.to_string().contains(file)), "{error}");
    assert_eq!(loader.files(), ["scene.toml", "art/map.tmx", "art/tiles.tsx", "art/gone.png"].map(Path::new));

    let error = loader.map("art/map.tmx").map(drop).unwrap_err();
    assert!(["gone.png", "tiles.tsx", "map.tmx"].iter().all(|file| error.to_string().contains(file)), "{error}");
    assert_eq!(loader.files().len(), 3);
}

#[test]
fn a_warning_about_a_file_is_shown_at_the_key_that_names_it() {
    let opaque = Folder::new().with("art/glyphs.png", png_of(&sheet()));
    let mut loader = opaque.with("scene.toml", "[[text]]\ntext = 'A'\nfont = 'art/tiny.fnt'").loader();
    loader.scene("scene.toml").unwrap();
    let [warning] = loader.warnings() else { panic!("{:?}", loader.warnings()) };
    assert!(warning.line() == Some(3) && warning.message().contains("tiny.fnt"), "{warning}");

    loader.font("art/tiny.fnt").unwrap();
    assert_eq!(loader.warnings().iter().map(|warning| warning.file()).collect::<Vec<_>>(), ["art/tiny.fnt"]);
}

#[test]
fn each_kind_of_file_loads_by_itself() {
    let mut loader = Folder::new().loader();
    assert_eq!(loader.image("art/sheet.png").unwrap().frame_size(0), Some((16, 8).into()));
    assert_eq!(loader.image("art/coin.json").unwrap().frame_count(), 2);
    assert_eq!(loader.map("art/map.tmx").unwrap().layers.len(), 2);
    loader.font("art/tiny.fnt").unwrap();
    assert_eq!(loader.files(), ["art/tiny.fnt", "art/glyphs.png"].map(Path::new));
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    let error = Folder::new().with("a.toml", *b"[[text]]\ntext = 'h\xe9ros'").loader().scene("a.toml").unwrap_err();
    assert!(error.to_string().starts_with("error: a.toml:2: it is not UTF-8"), "{error}");
}

#[test]
fn the_disk_gives_only_regular_files_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |path: &Path| Scene::load(path).unwrap_err().to_string();
    assert!(refusal(folder.path()).contains("it is a folder"));
    assert!(refusal(&folder.path().join("gone.toml")).contains("gone.toml: cannot read it"));

    let huge = folder.path().join("huge.png");
    fs::File::create(&huge).unwrap().set_len((256 << 20) + 1).unwrap();
    assert!(refusal(&huge).contains("the limit is 256 MiB"));

    #[cfg(unix)]
    {
        let pipe = folder.path().join("pipe.toml");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        assert!(refusal(&pipe).contains("not a regular file"));
    }
}

#[cfg(unix)]
#[test]
fn two_dots_lead_out_of_the_folder_that_a_link_points_to() {
    let folder = tempfile::tempdir().unwrap();
    let at = |path: &str| folder.path().join(path);
    fs::create_dir_all(at("game/scenes")).unwrap();
    fs::write(at("game/a.png"), png_of(&sheet())).unwrap();
    fs::write(at("game/scenes/one.toml"), "[[sprite]]\nimage = '../a.png'").unwrap();
    std::os::unix::fs::symlink(at("game/scenes"), at("link")).unwrap();
    assert_eq!(Scene::load(at("link/one.toml")).unwrap().iter::<Image>().count(), 1);
}

/// A PNG that claims a size, and has no pixels.
fn hollow_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, width, height).write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
    bytes
}

#[test]
fn images_past_the_limits_are_refused_by_their_headers() {
    let error = Folder::new().with("a.png", hollow_png(50_000, 50_000)).loader().image("a.png").unwrap_err();
    assert!(error.to_string().contains("50000x50000, and the limit is 134217728 pixels"), "{error}");

    let error =
        Folder::new().with("a.png", hollow_png(4096, 4096)).loader().budget(63 << 20).image("a.png").unwrap_err();
    assert!(error.to_string().contains("the limit is 63 MiB: raise it with `--memory` or `Loader::budget`"), "{error}");
}

#[test]
fn every_kind_of_png_gives_its_pixels_whatever_its_gamma() {
    use BitDepth::*;
    const PALETTE: [u8; 6] = [10, 20, 30, 200, 100, 50];
    let grey = |level| [level, level, level, 255];
    let (colour, clear) = ([200, 100, 50, 255], [0; 4]);
    // Two pixels each: their bytes, the `tRNS` chunk, and what they show.
    type Case = (ColorType, BitDepth, &'static [u8], &'static [u8], [[u8; 4]; 2]);
    let cases: [Case; 17] = [
        (ColorType::Grayscale, One, &[0b0100_0000], &[], [grey(0), grey(255)]),
        (ColorType::Grayscale, Two, &[0b0110_0000], &[], [grey(85), grey(170)]),
        (ColorType::Grayscale, Four, &[0x3c], &[], [grey(0x33), grey(0xcc)]),
        (ColorType::Grayscale, Eight, &[7, 128], &[0, 7], [clear, grey(128)]),
        (ColorType::Grayscale, Sixteen, &[7, 7, 128, 128], &[], [grey(7), grey(128)]),
        (ColorType::GrayscaleAlpha, Eight, &[7, 0, 128, 255], &[], [clear, grey(128)]),
        (ColorType::GrayscaleAlpha, Sixteen, &[7, 7, 0, 0, 128, 128, 255, 255], &[], [clear, grey(128)]),
        (ColorType::Indexed, One, &[0b0100_0000], &[0], [clear, colour]),
        (ColorType::Indexed, Two, &[0b0001_0000], &[0], [clear, colour]),
        (ColorType::Indexed, Four, &[0x01], &[0], [clear, colour]),
        (ColorType::Indexed, Eight, &[0, 1], &[], [[10, 20, 30, 255], colour]),
        (ColorType::Rgb, Eight, &PALETTE, &[], [[10, 20, 30, 255], colour]),
        (ColorType::Rgb, Eight, &PALETTE, &[0, 10, 0, 20, 0, 30], [clear, colour]),
        (ColorType::Rgb, Sixteen, &[9, 9, 9, 9, 9, 9, 200, 200, 100, 100, 50, 50], &[], [grey(9), colour]),
        (ColorType::Rgb, Sixteen, &[9, 9, 9, 9, 9, 9, 200, 200, 100, 100, 50, 50], &[9; 6], [clear, colour]),
        (ColorType::Rgba, Eight, &[1, 2, 3, 0, 200, 100, 50, 255], &[], [clear, colour]),
        (
            ColorType::Rgba,
            Sixteen,
            &[1, 1, 2, 2, 3, 3, 0, 0, 200, 200, 100, 100, 50, 50, 255, 255],
            &[],
            [clear, colour],
        ),
    ];
    for (color, depth, data, transparency, want) in cases {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_source_gamma(png::ScaledFloat::new(1.0));
        if color == ColorType::Indexed {
            encoder.set_palette(&PALETTE[..]);
        }
        if !transparency.is_empty() {
            encoder.set_trns(transparency);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        let scene = Folder::new().with("a.png", bytes).loader().scene("a.png").unwrap();
        let want = RgbaImage::from_fn(2, 1, |x, _| Rgba(want[x as usize]));
        assert_eq!(draw(&scene, 2, 1), want, "{color:?} {depth:?}");
    }
}
