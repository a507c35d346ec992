//! The scene file, read from memory wherever the disk is not what is being tested.

mod files;
mod keys;
mod long_lists;
mod mistakes;
mod pieces;
mod released;
mod rooms;
mod saving;
mod settings;
mod shipped;
mod smaller;
mod tracks;
mod whole;

use std::collections::HashMap;
use std::io::{Cursor, ErrorKind};
use std::path::PathBuf;

use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{LoadError, Loader, Scene};

/// Two layers of 2 x 1 tiles, the second in a group and with parallax.
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer name="grass" width="2" height="1"><data encoding="csv">1,0</data></layer>
 <group name="props">
  <layer name="rocks" width="2" height="1" parallaxx="0.5"><data encoding="csv">0,2</data></layer>
 </group>
</map>"#;

const TILESET: &str = r#"<tileset name="tiles" tilewidth="4" tileheight="4" tilecount="8" columns="4">
 <image source="sheet.png" width="16" height="8"/>
</tileset>"#;

/// Two frames of 4 x 4, which last 0.1 s and 0.2 s.
const ANIMATION: &str = r#"{"frames": [
 {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100},
 {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 200}
], "meta": {"image": "sheet.png", "frameTags": [{"name": "rest", "from": 0, "to": 0, "direction": "forward"}]}}"#;

const FONT: &str = r#"info face="tiny" size=4 bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=0 aa=1 padding=0,0,0,0 spacing=0,0
common lineHeight=4 base=4 scaleW=16 scaleH=8 pages=1 packed=0
page id=0 file="glyphs.png"
chars count=1
char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
"#;

const SHADER: &str = "struct Params { amount: f32 }
fn shade(pixel: Pixel) -> vec4f { return pixel.color * params.amount; }";

/// Sixteen by eight opaque pixels, no two alike.
fn sheet() -> RgbaImage {
    RgbaImage::from_fn(16, 8, |x, y| Rgba([x as u8 * 16, y as u8 * 32, 200, 255]))
}

fn png_of(pixels: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Files in memory: at first, some art.
#[derive(Clone)]
struct Folder(HashMap<PathBuf, Vec<u8>>);

impl Folder {
    fn new() -> Self {
        Self(HashMap::new())
            .with("art/sheet.png", png_of(&sheet()))
            .with("art/map.tmx", MAP)
            .with("art/tiles.tsx", TILESET)
            .with("art/coin.json", ANIMATION)
            .with("art/dim.wgsl", SHADER)
            .with("art/tiny.fnt", FONT)
            .with("art/glyphs.png", png_of(&RgbaImage::new(16, 8)))
    }

    fn with(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), content.into());
        self
    }

    fn loader(self) -> Loader {
        Loader::new().reader(move |path| self.0.get(path).cloned().ok_or_else(|| ErrorKind::NotFound.into()))
    }
}

/// A loader for which `scene.toml` holds the text.
fn loader(text: &str) -> Loader {
    Folder::new().with("scene.toml", text).loader()
}

/// The scene, which must have no warning.
#[track_caller]
fn load(text: &str) -> Scene {
    let mut loader = loader(text);
    let scene = loader.scene("scene.toml").unwrap();
    assert_eq!(loader.warnings(), []);
    scene
}

#[track_caller]
fn refuse(text: &str) -> LoadError {
    loader(text).scene("scene.toml").map(drop).expect_err(text)
}

fn lines(error: &LoadError) -> Vec<usize> {
    error.diagnostics().iter().filter_map(|diagnostic| diagnostic.line()).collect()
}

/// Gives every key a value other than its default.
const EVERY_KEY: &str = include_str!("format/every-key.toml");
