//! Says what a file is and whether it loads, before the playground keeps it.

use js_sys::Function;
use pixloom::glam::{DVec2, UVec2};
use pixloom::{Color, FileKind, LoadError, Loader};
use wasm_bindgen::prelude::*;

use crate::game::Pair;
use crate::load::loader;

/// What Pixloom can use a file as.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum AssetKind {
    Image = "image",
    Map = "map",
    Font = "font",
    Palette = "palette",
    MapPart = "map part",
    Other = "other",
}

/// What a file is, by its content and its name. It decodes no picture.
#[wasm_bindgen(js_name = assetKind)]
pub fn asset_kind(path: &str, bytes: &[u8]) -> AssetKind {
    match FileKind::of(path, bytes) {
        FileKind::Image => AssetKind::Image,
        FileKind::Map => AssetKind::Map,
        FileKind::Font => AssetKind::Font,
        FileKind::Palette => AssetKind::Palette,
        FileKind::MapPart => AssetKind::MapPart,
        FileKind::Unknown if is_palette_text(path, bytes) => AssetKind::Palette,
        _ => AssetKind::Other,
    }
}

/// Lospec and Paint.NET write palettes as `.txt` files, which only loading tells from other text.
fn is_palette_text(path: &str, bytes: &[u8]) -> bool {
    let loads = |bytes: Vec<u8>| Loader::new().reader(move |_| Ok(bytes.clone())).palette(path).is_ok();
    path.to_lowercase().ends_with(".txt") && loads(bytes.to_vec())
}

/// The name of a format that Pixloom recognises and does not read, such as "a Photoshop document".
#[wasm_bindgen(js_name = foreignFormat)]
pub fn foreign_format(path: &str, bytes: &[u8]) -> Option<String> {
    if let FileKind::Foreign(name) = FileKind::of(path, bytes) { Some(name.to_owned()) } else { None }
}

/// What loading one file gave.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Inspection {
    /// Why it did not load.
    pub fault: Option<String>,
    /// The top left corner of a map's art.
    pub corner: Pair,
    /// The size of a map's art, or of an image's first frame.
    pub size: Pair,
    /// The colour that a map's editor shows behind it, as `#rrggbb`.
    pub background: Option<String>,
}

/// Loads a file by itself, as an asset of this kind. `read` is as for `load`.
#[wasm_bindgen]
pub fn inspect(
    path: &str,
    kind: AssetKind,
    #[wasm_bindgen(unchecked_param_type = "(path: string) => Uint8Array | string")] read: Function,
) -> Inspection {
    measure(&mut loader(read, None), path, kind).unwrap_or_else(|error| Inspection {
        fault: error.diagnostics().first().map(|mistake| mistake.message().to_owned()),
        ..Inspection::default()
    })
}

fn measure(loader: &mut Loader, path: &str, kind: AssetKind) -> Result<Inspection, LoadError> {
    let (mut corner, mut size, mut background) = (DVec2::ZERO, DVec2::ZERO, None);
    match kind {
        AssetKind::Image => size = loader.image(path)?.frame_size(0).unwrap_or(UVec2::ZERO).as_dvec2(),
        AssetKind::Map => {
            let map = loader.map(path)?;
            let bounds = map.bounds();
            (corner, size) = (bounds.min, bounds.size());
            background = map.background.filter(|color| color.a > 0).map(hex);
        }
        AssetKind::Font => drop(loader.font(path)?),
        AssetKind::Palette => drop(loader.palette(path)?),
        _ => {}
    }
    Ok(Inspection { fault: None, corner: corner.into(), size: size.into(), background })
}

fn hex(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
