//! Image formats and their animations.

use pixloom::glam::uvec2;
use pixloom::image::codecs::gif::{GifEncoder, Repeat};
use pixloom::image::{Delay, DynamicImage, Frame, ImageFormat, Rgba, RgbaImage};

use super::{art, assert_says, drawn, encoded, frame, frame_pixels, letters, png, tenths};
use crate::art::{loader, warnings};
use crate::support::assert_alike;

/// Each picture, and its tenths of a second.
const FRAMES: [(&str, u16); 3] = [("ab", 1), ("c.", 3), (".d", 2)];

pub(super) fn gif(repeat: Repeat) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = GifEncoder::new(&mut file);
    encoder.set_repeat(repeat).unwrap();
    let delay = |tenths| Delay::from_numer_denom_ms(100 * u32::from(tenths), 1);
    encoder.encode_frames(FRAMES.map(|(rows, tenths)| Frame::from_parts(art(rows), 0, 0, delay(tenths)))).unwrap();
    drop(encoder);
    file
}

/// `still` is a default image that is not part of the animation.
pub(super) fn apng(still: Option<&str>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(::png::ColorType::Rgba);
    encoder.set_animated(3, 0).unwrap();
    encoder.set_sep_def_img(still.is_some()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (rows, tenths) in still.map(|rows| (rows, 0)).into_iter().chain(FRAMES) {
        writer.set_frame_delay(tenths, 10).unwrap();
        writer.write_image_data(&art(rows)).unwrap();
    }
    writer.finish().unwrap();
    file
}

pub(super) fn webp() -> Vec<u8> {
    let chunk = |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let frames = FRAMES.map(|(rows, tenths)| {
        let [low, high] = (100 * tenths).to_le_bytes();
        // At 0, 0 and 2x1, replacing what is under it; then a still file less its RIFF header.
        let header = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, low, high, 0, 2];
        chunk(b"ANMF", &[&header, &encoded(&art(rows), ImageFormat::WebP)[12..]].concat())
    });
    let canvas = chunk(b"VP8X", &[0x12, 0, 0, 0, 1, 0, 0, 0, 0, 0]);
    chunk(b"RIFF", &[b"WEBP".to_vec(), canvas, chunk(b"ANIM", &[0; 6]), frames.concat()].concat())
}

#[test]
fn every_format_is_told_by_its_content() {
    use ImageFormat::*;
    for (format, name) in [(Gif, "a.png"), (Bmp, "a.gif"), (WebP, "a"), (Qoi, "a.QOI"), (Png, "a.jpg"), (Tga, "a.TGA")]
    {
        let mut loader = loader(&[(name, &encoded(&art("ab./.cd"), format))]);
        assert_eq!(frame(&loader.image(name).unwrap(), 0), "ab./.cd", "{format:?}");
        assert_eq!(letters(&drawn(loader.scene(name).unwrap(), uvec2(3, 2))), "ab./.cd", "{format:?}");
        assert_eq!(warnings(&loader), "");
    }
}

#[test]
fn a_tga_of_32_bits_has_alpha_even_if_its_header_counts_no_alpha_bits() {
    let mut file = encoded(&art("a."), ImageFormat::Tga);
    file[17] &= 0xf0;
    assert_eq!(frame(&loader(&[("a.tga", &file)]).image("a.tga").unwrap(), 0), "a.");
}

/// The first row of a file's still image, as it is drawn.
fn row(name: &str, file: &[u8]) -> Vec<[u8; 4]> {
    let pixels = frame_pixels(&loader(&[(name, file)]).image(name).unwrap(), 0);
    pixels.rows().next().unwrap().map(|pixel| pixel.0).collect()
}

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

#[test]
fn the_spare_bits_of_a_tga_are_alpha_only_if_they_are_meant_so() {
    let tga = |kind, depth, alpha_bits: u8, data: &[u8]| {
        [&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, depth, 0x20 | alpha_bits], data].concat()
    };
    let stating = |file: Vec<u8>, attribute_type| {
        let start = (file.len() as u32).to_le_bytes();
        [&file[..], &[0; 494], &[attribute_type], &start, b"\0\0\0\0TRUEVISION-XFILE.\0"].concat()
    };
    let cases = [
        (tga(2, 16, 1, &[0, 0xfc, 0x1f, 0]), [RED, CLEAR]),
        (tga(10, 16, 1, &[0x80, 0, 0x7c, 0x80, 0x1f, 0x80]), [CLEAR, BLUE]),
        (tga(2, 16, 1, &[0, 0x7c, 0x1f, 0]), [RED, BLUE]),
        (tga(2, 16, 0, &[0, 0xfc, 0x1f, 0]), [RED, BLUE]),
        ([&[0, 1, 1, 0, 0, 2, 0, 16], &tga(1, 8, 1, &[0x1f, 0, 0, 0xfc, 1, 0])[8..]].concat(), [RED, CLEAR]),
        (tga(2, 24, 8, &[0, 0, 255, 255, 0, 0]), [RED, BLUE]),
        (tga(2, 32, 0, &[0, 0, 255, 0, 255, 0, 0, 0]), [RED, BLUE]),
        (tga(10, 32, 0, &[0x81, 0, 0, 0, 0]), [[0, 0, 0, 255]; 2]),
        (tga(10, 32, 8, &[0x81, 0, 0, 0, 0]), [CLEAR; 2]),
        (stating(tga(2, 32, 8, &[0, 0, 255, 7, 255, 0, 0, 0]), 2), [RED, BLUE]),
        (stating(tga(10, 32, 8, &[0x81, 0, 0, 128, 128]), 4), [[255, 0, 0, 128]; 2]),
    ];
    for (file, expected) in cases {
        assert_eq!(row("a.tga", &file), expected, "{:?}", &file[..20]);
    }
}

#[test]
fn a_bmp_is_read_whatever_its_header_calls_its_rows() {
    let bmp = |depth: u32, compression, table: &[u8], data: &[u8]| {
        let colors = if depth <= 8 { 2 } else { 0 };
        let header = [0, 0, 54 + table.len() as u32, 40, 2, 1, depth << 16 | 1, compression, 0, 0, 0, colors, 0];
        [b"BM", header.map(u32::to_le_bytes).as_flattened(), table, data].concat()
    };
    let (palette, masks) =
        ([0, 0, 255, 0, 255, 0, 0, 0], [0xff_u32, 0xff00, 0xff_0000, 0xff00_0000].map(u32::to_le_bytes));
    let cases = [
        (bmp(8, 3, &palette, &[1, 0, 0, 0]), [BLUE, RED]),
        (bmp(4, 3, &palette, &[0x01, 0, 0, 0]), [RED, BLUE]),
        (bmp(32, 0, &[], &[0, 0, 255, 0, 255, 0, 0, 0]), [RED, BLUE]),
        (bmp(32, 0, &[], &[0, 0, 255, 255, 255, 0, 0, 0]), [RED, CLEAR]),
        (bmp(32, 6, masks.as_flattened(), &[9, 9, 9, 0, 0, 0, 255, 255]), [CLEAR, BLUE]),
    ];
    for (file, expected) in cases {
        assert_eq!(row("a.bmp", &file), expected, "{:?}", &file[28..34]);
    }
}

#[test]
fn a_gif_with_no_loop_block_plays_once() {
    let mut file = gif(Repeat::Infinite);
    let block = file.windows(8).position(|name| name == b"NETSCAPE").unwrap() - 3;
    file.drain(block..block + 19);
    assert_eq!(tenths(&loader(&[("a", &file)]).image("a").unwrap(), "default", 9), [0, 1, 1, 1, 2, 2, 2, 2, 2]);
}

#[test]
fn a_jpeg_is_turned_as_its_camera_says() {
    let halves = RgbaImage::from_fn(32, 16, |x, _| Rgba(if x < 16 { [40, 40, 40, 255] } else { [200, 200, 200, 255] }));
    let mut plain = std::io::Cursor::new(Vec::new());
    DynamicImage::from(halves.clone()).into_rgb8().write_to(&mut plain, ImageFormat::Jpeg).unwrap();
    let plain = plain.into_inner();
    let quarter_turn = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = [&plain[..2], quarter_turn, &plain[2..]].concat();
    for (file, expected) in [(turned, pixloom::image::imageops::rotate90(&halves)), (plain, halves)] {
        assert_alike(&frame_pixels(&loader(&[("a.jpg", &file)]).image("a.jpg").unwrap(), 0), &expected, 3, "JPEG");
    }
}

#[test]
fn an_animation_brings_its_frames_and_their_times() {
    for file in [gif(Repeat::Infinite), apng(None), webp()] {
        let image = loader(&[("a", &file)]).image("a").unwrap();
        assert_eq!([0, 1, 2].map(|number| frame(&image, number)), FRAMES.map(|(rows, _)| rows));
        assert_eq!(tenths(&image, "default", 8), [0, 1, 1, 1, 2, 2, 0, 1]);
    }
    let twice = loader(&[("a", &gif(Repeat::Finite(1)))]).image("a").unwrap();
    assert_eq!(tenths(&twice, "default", 14)[5..], [2, 0, 1, 1, 1, 2, 2, 2, 2]);
}

#[test]
fn without_a_clip_the_still_image_shows_and_is_cut() {
    for (still, expected) in [(None, ["ab", "b.", "c."]), (Some("xy"), ["xy", "y.", "c."])] {
        let keys = [("", ""), ("frame_size = [1, 1]", "frame = 1"), ("", "clip = 'default'\nclip_start = -0.2")];
        let shown = keys.map(|(image, sprite)| {
            let text = format!("[image.a]\nfile = 'a.png'\n{image}\n[[sprite]]\nimage = 'a'\n{sprite}");
            let scene = loader(&[("a.png", &apng(still)), ("s.toml", text.as_bytes())]).scene("s.toml").unwrap();
            letters(&drawn(scene, uvec2(2, 1)))
        });
        assert_eq!(shown, expected);
    }
}

#[test]
fn each_frame_of_a_png_is_disposed_of_in_its_own_way() {
    use ::png::DisposeOp::{Background, None, Previous};
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, 4, 1);
    encoder.set_color(::png::ColorType::Rgba);
    encoder.set_depth(::png::BitDepth::Sixteen);
    encoder.set_animated(4, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.set_blend_op(::png::BlendOp::Over).unwrap();
    for (x, (rows, dispose)) in (0..).zip([("az..", None), ("b", Background), ("c", Previous), ("d", None)]) {
        writer.set_frame_dimension(rows.len() as u32, 1).unwrap();
        writer.set_frame_position(x, 0).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&art(rows).iter().flat_map(|level| [*level; 2]).collect::<Vec<_>>()).unwrap();
    }
    writer.finish().unwrap();
    let image = loader(&[("a.png", &file)]).image("a.png").unwrap();
    assert_eq!([0, 1, 2, 3].map(|number| frame(&image, number)), ["az..", "ab..", "a.c.", "a..d"]);
}

#[test]
fn a_damaged_animation_keeps_its_still_image() {
    let mut file = apng(None);
    let second = file.windows(4).position(|name| name == b"fdAT").unwrap();
    file[second + 9] ^= 0xff;
    let mut loader = loader(&[("a.png", &file)]);
    assert_eq!(frame(&loader.image("a.png").unwrap(), 0), "ab");
    assert_says(warnings(&loader), &["only up to frame 1"]);
}

#[test]
fn a_file_of_another_kind_is_called_by_its_kind() {
    let files: [(&[u8], &str); 9] = [
        (b"8BPS\0\x01", "a Photoshop document"),
        (b"II*\0\x08", "a TIFF image"),
        (b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"),
        (b"<?xml version='1.0'?>\n<svg/>", "an SVG drawing"),
        (b"%PDF-1.7", "a PDF document"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "a WAV sound"),
        (b"ASEF\0\x01\0\0", "a palette"),
        (br#"{"identifier": "A", "layerInstances": []}"#, "one level of an LDtk project"),
        (b"", "an empty file"),
    ];
    for (bytes, kind) in files {
        let mut loader = loader(&[("a.png", bytes)]);
        let errors = [loader.image("a.png").err(), loader.map("a.png").err(), loader.font("a.png").err()];
        for error in errors.into_iter().chain([loader.scene("a.png").err()]) {
            assert_says(error.unwrap(), &[&format!("a.png: it is {kind}")]);
        }
    }
    assert_says(loader(&[("a.tmx", &png("a"))]).map("a.tmx").unwrap_err(), &["it is a PNG image, not a Tiled map"]);
}
