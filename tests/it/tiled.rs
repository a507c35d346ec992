//! Tiled maps, from small files that live in memory.

mod bad_input;
mod data;
mod pictures;
mod projects;

use std::collections::HashMap;
use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{LoadError, Loader, Map};

/// Four tiles of 2x2 in a row, numbered from 1, whose pixels are `ab/cd`, `ef/gh`, `ij/kl` and `mn/op`.
const SHEET: &str =
    r#"<tileset firstgid="1" name="sheet" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>"#;

fn ink(letter: u8) -> Rgba<u8> {
    if letter == b'.' { Rgba([0; 4]) } else { Rgba([(letter - b'a') * 10, 200, 100, 255]) }
}

/// A PNG from rows of letters with `/` between them. A dot is transparent.
fn png(art: &str) -> Vec<u8> {
    let rows: Vec<_> = art.split('/').map(str::as_bytes).collect();
    let image = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| ink(rows[y as usize][x as usize]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[derive(Clone)]
struct Folder(HashMap<PathBuf, Vec<u8>>);

impl Folder {
    /// The sheet's image, and `map` as `map.tmx`.
    fn new(map: impl Into<Vec<u8>>) -> Self {
        Self(HashMap::new()).with("sheet.png", png("abefijmn/cdghklop")).with("map.tmx", map)
    }

    fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    fn loader(&self) -> Loader {
        let files = self.0.clone();
        Loader::new().reader(move |path| files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into()))
    }

    fn load(&self) -> Result<Map, LoadError> {
        self.loader().map("map.tmx")
    }

    fn map(&self) -> Map {
        self.load().unwrap_or_else(|error| panic!("{error}"))
    }
}

/// A map of 2x2 pixel cells. It is orthogonal unless `attributes` says otherwise.
fn tmx(width: u32, height: u32, attributes: &str, content: &str) -> String {
    let orientation = if attributes.contains("orientation") { "" } else { r#"orientation="orthogonal""# };
    format!(
        "<map {orientation} width=\"{width}\" height=\"{height}\" tilewidth=\"2\" tileheight=\"2\" {attributes}>\n{content}\n</map>"
    )
}

fn tmj(width: u32, height: u32, members: &str) -> String {
    format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": {width}, "height": {height}, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "sheet.png"}}], {members}}}"#
    )
}

fn csv_layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(&bytes[..], &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

fn packed_layer(gids: &[u32], compression: &str) -> String {
    let data = packed(gids, compression);
    format!("<layer><data encoding=\"base64\" compression=\"{compression}\">\n   {data}\n  </data></layer>")
}
