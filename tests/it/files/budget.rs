//! One budget for a whole load.

use pixloom::image::codecs::gif::Repeat;
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{LoadError, Loader, Scene};

use super::fonts::FONT;
use super::{assert_says, encoded, raster, sheet, tmx};
use crate::art::{loader, warnings};

const MIB: u64 = 1 << 20;

/// A PNG that unpacks to 1 MiB.
fn mebibyte(shade: u8) -> Vec<u8> {
    encoded(&RgbaImage::from_pixel(512, 512, Rgba([shade, 1, 2, 3])), ImageFormat::Png)
}

/// Loads a scene that names four files of each kind. `image` gives the bytes of each PNG, by its name.
fn load(budget: u64, image: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Result<Scene, LoadError> {
    let tables = |n| {
        format!(
            "[[sprite]]\nimage = 's{n}.png'\n[[layer]]\nname = '{n}'\nmap = 'm{n}.tmx'\n[[text]]\ntext = 'A'\nfont = 'f{n}.fnt'\n"
        )
    };
    let read = move |path: &std::path::Path| {
        let name = path.with_extension("png").display().to_string();
        Ok(match path.extension().unwrap().to_str().unwrap() {
            "toml" => (0..4).map(tables).collect::<String>().into(),
            "tmx" => tmx(&sheet(&name).replace(r#"="1" tileheight="1""#, r#"="512" tileheight="512""#), "1", "").into(),
            "fnt" => FONT.replace("page.png", &name).replace("scaleW=3", "").into(),
            _ => image(&name),
        })
    };
    Loader::new().reader(read).budget(budget).scene("s.toml")
}

#[test]
fn images_maps_and_fonts_share_one_budget() {
    let distinct = |name: &str| mebibyte(name.as_bytes()[0].wrapping_mul(4).wrapping_add(name.as_bytes()[1]));
    assert_says(load(11 * MIB, distinct).unwrap_err(), &["the limit is 11 MiB", "`--memory` or `Loader::budget`"]);
    load(16 * MIB, distinct).unwrap();
}

#[test]
fn one_image_under_many_names_is_decoded_once() {
    let file = mebibyte(0);
    load(4 * MIB, move |_| file.clone()).unwrap();
}

#[test]
fn copies_of_frames_and_of_a_worlds_maps_are_charged() {
    let tables: String = (0..40).map(|n| format!("image.a{n} = {{ file = 'a.png', frame_size = [8, 8] }}\n")).collect();
    let objects = format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(500));
    let world = format!(r#"{{"maps": [{}]}}"#, [r#"{"fileName": "a.tmx"}"#; 200].join(","));
    let files: [(_, &[u8]); 4] = [
        ("s.toml", tables.as_bytes()),
        ("a.png", &mebibyte(0)),
        ("a.tmx", &tmx("", "0", &objects).into_bytes()),
        ("a.world", world.as_bytes()),
    ];
    for name in ["s.toml", "a.world"] {
        let error = loader(&files).budget(8 * MIB).scene(name).unwrap_err();
        assert_eq!(error.diagnostics().len(), 1);
        assert_says(error, &["the limit is 8 MiB"]);
        loader(&files).scene(name).unwrap();
    }
}

#[test]
fn a_long_animation_leaves_room_for_the_rest() {
    let mut long = raster::gif(Repeat::Infinite);
    // The same three frames on a canvas of 1 MiB.
    long[6..10].copy_from_slice(&[0, 2, 0, 2]);
    let mut loader = loader(&[("a.gif", &long)]).budget(8 * MIB);
    assert_eq!(loader.image("a.gif").unwrap().frame_count(), 1);
    assert_says(warnings(&loader), &["only its still image", "`--memory`"]);
    assert_eq!(loader.budget(16 * MIB).image("a.gif").unwrap().frame_count(), 3);
}
