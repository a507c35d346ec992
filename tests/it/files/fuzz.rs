//! Seeded damage to a file of each kind: it loads or is refused by name, and never panics.

use fastrand::Rng;
use pixloom::Viewport;
use pixloom::image::ImageFormat;
use pixloom::image::codecs::gif::Repeat;

use super::{art, atlases, encoded, fonts, ldtk, png, raster, sheet, tmx};
use crate::art::{damage, loader};

fn survives(name: &str, file: &[u8], rounds: usize) {
    let text = format!("[[text]]\ntext = 'A😀'\nfont = '{name}'");
    let (tiles, map) =
        (png(ldtk::TILES), tmx(&sheet("one.png"), "1", r#"<objectgroup><object gid="1"/></objectgroup>"#));
    let [one, two] = atlases::PAGES.map(|(_, rows)| png(rows));
    let load = |file: &[u8]| {
        let others: [(_, &[u8]); 6] = [
            ("s.toml", text.as_bytes()),
            ("art/set.png", &tiles),
            ("a.tmx", map.as_bytes()),
            ("one.png", &one),
            ("two.png", &two),
            ("page.png", &one),
        ];
        // A small budget keeps the damaged sizes that it admits quick.
        let mut loader = loader(&[&[(name, file)], &others[..]].concat()).budget(2 << 20);
        loader.scene(if name.ends_with(".fnt") { "s.toml" } else { name })
    };
    load(file).unwrap_or_else(|error| panic!("{error}"));

    let (mut rng, mut loaded) = (Rng::with_seed(file.len() as u64), 0);
    for _ in 0..rounds {
        let mut copy = file.to_vec();
        (0..rng.u8(1..4)).for_each(|_| damage(&mut copy, &mut rng));
        match load(&copy) {
            Ok(scene) => {
                scene.plan(Viewport::new(16, 9));
                loaded += 1;
            }
            Err(error) => assert!(error.to_string().contains(name), "{error}"),
        }
    }
    assert!(0 < loaded && loaded < rounds, "{loaded} of {rounds} copies of {name} loaded");
}

#[test]
fn ldtk_projects_and_tiled_worlds() {
    survives("a.ldtk", ldtk::sample().to_string().as_bytes(), 1500);
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 1, "y": 2}, {"fileName": "a.tmx", "x": 3}], "patterns": [{"regexp": "(1)(2)"}]}"#;
    survives("a.world", world.as_bytes(), 400);
}

#[test]
fn atlases_and_fonts() {
    let tags = [("a", 0, 1), ("b", 1, 1), ("c", 3, 4)];
    for names in [&["h #a 0", "h #a 1", "h #b 1", "h #c 3"][..], &["h 0", "h 1", "h 4"], &["a", "a", "b", "c", "c"]] {
        survives("a.json", atlases::exported(names, &tags).to_string().as_bytes(), 400);
    }
    survives("a.json", atlases::multiatlas().to_string().as_bytes(), 800);
    atlases::xml_atlases().iter().for_each(|text| survives("a.xml", text.as_bytes(), 300));
    survives("a.atlas", atlases::OLD_GDX.as_bytes(), 800);
    survives("a.fnt", fonts::as_json().to_string().as_bytes(), 400);
    survives("a.fnt", fonts::FONT.as_bytes(), 400);
}

#[test]
fn images() {
    let stills = [ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::Qoi].map(|format| encoded(&art("abc/d.f"), format));
    let animations = [raster::gif(Repeat::Finite(2)), raster::apng(Some("xy")), raster::webp()];
    for file in stills.iter().chain(&animations) {
        survives("a.tga", file, 400);
    }
}
