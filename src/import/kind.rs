//! Tells what a file is. Its content decides, and its extension only where the content does not.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;

use image::ImageFormat;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::fault::Fault;
use super::paths::extension;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Raster(ImageFormat),
    Aseprite,
    Vox,
    /// An Aseprite sheet or a TexturePacker atlas.
    JsonAtlas,
    GdxAtlas,
    /// A Starling, TexturePacker or Cocos2d atlas.
    XmlAtlas,
    Palette,
    TiledMap,
    TiledWorld,
    Ldtk,
    BmFont,
    OutlineFont,
    /// A kind that cannot be loaded by itself, and what to call it.
    Other(&'static str),
    Unknown,
}

const MP3: Kind = Kind::Other("an MP3 sound");

/// The bytes with which a file starts. A `?` stands for any byte.
const SIGNATURES: &[(&[u8], Kind)] = &[
    (b"GIMP Palette", Kind::Palette),
    (b"JASC-PAL", Kind::Palette),
    (b"VOX ", Kind::Vox),
    (b"ASEF", Kind::Palette),
    (b"RIFF????PAL ", Kind::Palette),
    (b"%PDF", Kind::Other("a PDF document")),
    (b"ID3", MP3),
    (b"\xff\xfb", MP3),
    (b"\xff\xf3", MP3),
    (b"\xff\xf2", MP3),
    (b"OggS", Kind::Other("an Ogg sound")),
    (b"fLaC", Kind::Other("a FLAC sound")),
    (b"RIFF????WAVE", Kind::Other("a WAV sound")),
    (b"????ftypavi", Kind::Other("an AVIF image")),
    (b"????ftyphei", Kind::Other("a HEIC image")),
    (b"????ftyp", Kind::Other("an MP4 video")),
    (b"bplist", Kind::Other("a binary property list (export it as XML)")),
    (b"BMF\x03", Kind::BmFont),
    (b"BMF\x02", Kind::Other("a binary BMFont file of version 2")),
    (b"info face", Kind::BmFont),
    (b"\0\x01\0\0\0", Kind::OutlineFont),
    (b"OTTO", Kind::OutlineFont),
    (b"ttcf", Kind::OutlineFont),
    (b"wOF", Kind::OutlineFont),
    (b"8BPS", Kind::Other("a Photoshop document")),
    (b"gimp xcf", Kind::Other("a GIMP document")),
    (b"PK\x03\x04", Kind::Other("a ZIP archive, as Krita and Pyxel Edit documents are")),
    (b"\xabKTX", Kind::Other("a KTX texture")),
    (b"version https://git-lfs", Kind::Other("a Git LFS pointer (`git lfs pull` fetches the file)")),
    (b"\xff\xfe", Kind::Other("UTF-16 text (save it as UTF-8)")),
    (b"\xfe\xff", Kind::Other("UTF-16 text (save it as UTF-8)")),
];

pub(super) const TILESET: Kind = Kind::Other("a Tiled tileset");
const TEMPLATE: Kind = Kind::Other("a Tiled template");
const LEVEL: Kind = Kind::Other("one level of an LDtk project (name the .ldtk file)");

impl Kind {
    pub(crate) fn of(path: &Path, bytes: &[u8]) -> Self {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        let named = Self::named(path);
        let by_content = match text.first() {
            _ if bytes.get(4..6) == Some(&[0xe0, 0xa5]) => Some(Self::Aseprite),
            None => Some(Self::Other("an empty file")),
            Some(b'{') => Self::of_json(text),
            Some(b'<') => Self::of_xml(text),
            _ => SIGNATURES.iter().find(|(start, _)| starts_with(text, start)).map(|(_, kind)| *kind),
        };
        // TGA has no signature, and a libGDX atlas starts with any file's name, such as BMX.png.
        let guess = || match named {
            Self::GdxAtlas if str::from_utf8(bytes).is_ok() => None,
            _ => image::guess_format(bytes)
                .ok()
                .filter(|format| is_read(*format) || named != Self::Raster(ImageFormat::Tga)),
        };
        by_content.or_else(|| guess().map(Self::of_format)).unwrap_or(named)
    }

    /// What its extension says.
    pub(crate) fn named(path: &Path) -> Self {
        let is_gdx = path.to_string_lossy().to_lowercase().ends_with(".atlas.txt");
        match extension(path).as_str() {
            "ase" | "aseprite" => Self::Aseprite,
            "vox" => Self::Vox,
            "atlas" | "pack" => Self::GdxAtlas,
            "txt" if is_gdx => Self::GdxAtlas,
            "tmx" | "tmj" => Self::TiledMap,
            "tsx" | "tsj" => TILESET,
            "world" => Self::TiledWorld,
            "ldtk" => Self::Ldtk,
            "ldtkl" => LEVEL,
            "gpl" | "pal" | "hex" | "act" | "aco" => Self::Palette,
            "plist" => Self::XmlAtlas,
            "fnt" => Self::BmFont,
            "ttf" | "otf" | "ttc" => Self::OutlineFont,
            other => ImageFormat::from_extension(other).map_or(Self::Unknown, Self::of_format),
        }
    }

    pub(crate) fn is_image(self) -> bool {
        self.is_atlas() || matches!(self, Self::Raster(_) | Self::Aseprite | Self::Vox)
    }

    pub(crate) fn is_atlas(self) -> bool {
        matches!(self, Self::JsonAtlas | Self::GdxAtlas | Self::XmlAtlas)
    }

    pub(crate) fn is_map(self) -> bool {
        matches!(self, Self::TiledMap | Self::TiledWorld | Self::Ldtk)
    }

    pub(super) fn is_map_part(self) -> bool {
        [TILESET, TEMPLATE, LEVEL].contains(&self)
    }

    /// The fault of a file of this kind where `wanted` is due.
    pub(crate) fn is_not(self, path: &Path, wanted: &str) -> Fault {
        let name = match self {
            Self::Raster(format) => &format!("a {} image", format_name(format)),
            Self::Aseprite => "an Aseprite file",
            Self::Vox => "a MagicaVoxel model",
            Self::JsonAtlas => "a JSON sprite sheet",
            Self::GdxAtlas => "a libGDX atlas",
            Self::XmlAtlas => "an XML atlas",
            Self::Palette => "a palette",
            Self::TiledMap => "a Tiled map",
            Self::TiledWorld => "a Tiled world",
            Self::Ldtk => "an LDtk project",
            Self::BmFont => "a BMFont file",
            Self::OutlineFont => "an outline font",
            Self::Other(name) => name,
            Self::Unknown => return Fault::new(path, format!("it is not {wanted}")),
        };
        Fault::new(path, format!("it is {name}, not {wanted}"))
    }

    fn of_format(format: ImageFormat) -> Self {
        match format {
            _ if is_read(format) => Self::Raster(format),
            ImageFormat::Tiff => Self::Other("a TIFF image"),
            ImageFormat::Dds => Self::Other("a DDS texture"),
            ImageFormat::Avif => Self::Other("an AVIF image"),
            ImageFormat::Ico => Self::Other("a Windows icon"),
            ImageFormat::Hdr | ImageFormat::OpenExr => Self::Other("a high dynamic range image"),
            _ => Self::Unknown,
        }
    }

    fn of_xml(text: &[u8]) -> Option<Self> {
        let start = String::from_utf8_lossy(&text[..text.len().min(1 << 16)]);
        let uncommented = start.split("-->").filter_map(|part| part.split("<!--").next());
        let mut tags =
            uncommented.flat_map(|part| part.split('<').skip(1)).filter(|tag| tag.starts_with(char::is_alphabetic));
        Some(match tags.next()?.split(|next: char| !next.is_alphabetic()).next()? {
            "map" => Self::TiledMap,
            "tileset" => TILESET,
            "template" => TEMPLATE,
            "font" | "Font" => Self::BmFont,
            "svg" => Self::Other("an SVG drawing"),
            "html" => Self::Other("a web page"),
            "TextureAtlas" | "plist" => Self::XmlAtlas,
            _ => return None,
        })
    }

    fn of_json(text: &[u8]) -> Option<Self> {
        let keys = TopKeys::default();
        // The keys before a mistake of syntax still tell which importer should report it.
        _ = serde_json::Deserializer::from_str(&String::from_utf8_lossy(text)).deserialize_map(&keys);
        let signs: [(&[&str], Self); 16] = [
            (&["frames"], Self::JsonAtlas),
            (&["textures"], Self::JsonAtlas),
            (&["layerInstances"], LEVEL),
            (&["jsonVersion"], Self::Ldtk),
            (&["ogmoVersion"], Self::Other("an Ogmo Editor file")),
            (&["bones"], Self::Other("a Spine skeleton")),
            (&["piskel"], Self::Other("a Piskel document")),
            (&["orientation"], Self::TiledMap),
            (&["layers", "tilesets"], Self::TiledMap),
            (&["maps"], Self::TiledWorld),
            (&["patterns"], Self::TiledWorld),
            (&["defs", "levels"], Self::Ldtk),
            (&["chars"], Self::BmFont),
            (&["font"], Self::BmFont),
            (&["tilecount"], TILESET),
            (&["object"], TEMPLATE),
        ];
        let keys = keys.0.into_inner();
        signs.iter().find(|(all, _)| all.iter().all(|sign| keys.iter().any(|key| key == sign))).map(|(_, kind)| *kind)
    }
}

fn starts_with(bytes: &[u8], pattern: &[u8]) -> bool {
    bytes.len() >= pattern.len() && pattern.iter().zip(bytes).all(|(wanted, byte)| wanted == byte || *wanted == b'?')
}

fn is_read(format: ImageFormat) -> bool {
    use ImageFormat::*;
    matches!(format, Png | Jpeg | Gif | Bmp | Tga | WebP | Qoi)
}

pub(super) fn format_name(format: ImageFormat) -> String {
    match format {
        ImageFormat::WebP => "WebP".into(),
        ImageFormat::Jpeg => "JPEG".into(),
        _ => format.extensions_str()[0].to_uppercase(),
    }
}

/// Collects the keys of a JSON object, and skips their values.
#[derive(Default)]
struct TopKeys(RefCell<Vec<String>>);

impl<'de> Visitor<'de> for &TopKeys {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key()? {
            self.0.borrow_mut().push(key);
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
