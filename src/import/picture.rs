//! Files that hold pixels: raster images, Aseprite files and models. A load decodes each once, however it is named.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use image::{ImageFormat, RgbaImage};

use super::budget::area;
use super::fault::{Fault, Warnings};
use super::files::{Change, Files, ambiguous};
use super::kind::Kind;
use super::paths::extension;
use super::{aseprite, raster, vox};
use crate::scene::{Cel, Color, Image, LightMap};

const WANTED: &str = "a PNG, JPEG, GIF, BMP, TGA, WebP, QOI or Aseprite image";
const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "bmp", "tga", "webp", "qoi"];

fn load(files: &mut Files, path: &Path) -> Result<Image, Fault> {
    if let Some(known) = files.pictures.get(path) {
        return known.clone();
    }
    let image = match files.bytes(path) {
        // A blank stand-in lets the importer go on, so that one try asks for all of a tileset's pictures.
        Err(_) if files.pending.last().is_some_and(|last| last == path) => Ok(Image::new(RgbaImage::new(1, 1))),
        bytes => bytes.and_then(|bytes| decode(files, path, &bytes)),
    };
    files.pictures.insert(path.to_owned(), image.clone());
    image
}

/// The first frame.
pub(crate) fn still(files: &mut Files, path: &Path) -> Result<Cel, Fault> {
    let known = files.pictures.get(path).and_then(|known| Some(known.as_ref().ok()?.cels()[0].clone()));
    known.map_or_else(|| Ok(load(files, path)?.cels()[0].clone()), Ok)
}

/// The image of a map's tiles or background, with any light maps that the scene file gives that file.
pub(super) fn for_map(files: &mut Files, path: &Path) -> Result<Cel, Fault> {
    let path = files.find(path)?;
    files.with_light_maps.get(&path).cloned().map_or_else(|| still(files, &path), Ok)
}

pub(super) fn decode(files: &mut Files, path: &Path, bytes: &[u8]) -> Result<Image, Fault> {
    let key = files.pictures_by_content.hasher().hash_one(bytes);
    if let Some(known) = files.pictures_by_content.get(&key) {
        return Ok(known.clone());
    }
    let mut warnings = Warnings::new();
    let kind = Kind::of(path, bytes);
    let fault = |message| Fault::new(path, message);
    let image = match kind {
        Kind::Raster(format) => raster::decode(bytes, format, &mut files.budget, &mut warnings).map_err(fault),
        Kind::Aseprite => aseprite::decode(bytes, &mut files.budget, &mut warnings).map_err(fault),
        Kind::Vox => vox::decode(bytes, &mut files.budget, &mut warnings).map_err(fault),
        other => Err(other.is_not(path, WANTED)),
    };
    let kind = if image::guess_format(bytes).is_ok() { kind } else { Kind::named(path) };
    let is_other_format = !matches!(kind, Kind::Raster(ImageFormat::Png) | Kind::Aseprite);
    let image = image.map_err(|fault| Fault { is_other_format, ..fault })?;
    files.warn_of(path, warnings);
    files.pictures_by_content.insert(key, image.clone());
    Ok(image)
}

/// A picture of this load, with one opaque colour made transparent.
pub(super) fn without_color(files: &mut Files, cel: &Cel, color: Color) -> Result<Cel, String> {
    let key = (Arc::as_ptr(&cel.bitmap).addr(), Change::WithoutColor([color.r, color.g, color.b]));
    if let Some(known) = files.changed.get(&key) {
        return Ok(known.clone());
    }
    files.budget.work(area(cel.bitmap.size()))?;
    let mut pixels = files.budget.pixels(cel.bitmap.size())?;
    let pairs = pixels.pixels_mut().zip(cel.bitmap.pixels().pixels());
    pairs.filter(|(_, old)| old.0 != [color.r, color.g, color.b, 255]).for_each(|(new, old)| *new = *old);
    let changed = Cel { bitmap: Arc::new(cel.bitmap.with_pixels(pixels)), ..*cel };
    Ok(files.changed.entry(key).or_insert(changed).clone())
}

/// A picture of this load, with the one at `path` as a light map.
pub(super) fn with_light_map(files: &mut Files, cel: &Cel, kind: LightMap, path: &Path) -> Result<Cel, Fault> {
    let map = files.find(path).and_then(|path| still(files, &path))?;
    let key = (Arc::as_ptr(&cel.bitmap).addr(), Change::WithLightMap(kind, Arc::as_ptr(&map.bitmap).addr()));
    if let Some(known) = files.changed.get(&key) {
        return Ok(known.clone());
    }
    let (mut image, map) = (Image::from_cels(vec![cel.clone()]), Image::from_cels(vec![map]));
    add_light_map(files, &mut image, kind, &map).map_err(|message| Fault::new(path, message))?;
    Ok(files.changed.entry(key).or_insert(image.cels()[0].clone()).clone())
}

/// [`Image::set_light_map`], within the budget.
pub(crate) fn add_light_map(files: &mut Files, image: &mut Image, kind: LightMap, map: &Image) -> Result<(), String> {
    // A whole bitmap shares its map. Otherwise the map's frames may have to be copied into a new one.
    let is_whole = |image: &Image| matches!(image.cels(), [only] if only.size == only.bitmap.size());
    if !(is_whole(image) && is_whole(map)) {
        let bitmaps: HashMap<_, _> =
            image.cels().iter().map(|cel| (Arc::as_ptr(&cel.bitmap), cel.bitmap.size())).collect();
        files.budget.keep(4 * bitmaps.into_values().map(area).sum::<u64>() + 128 * u64::from(image.frame_count()))?;
    }
    image.set_light_map(kind, map).map_err(|error| error.to_string())
}

/// One image of an atlas or a font, as that file describes it.
pub(super) struct Page<'a> {
    /// The atlas or the font.
    pub(super) owner: &'a Path,
    /// Its path as it is written, which may be empty.
    pub(super) name: &'a str,
    pub(super) size: Option<UVec2>,
    /// Its place among the owner's pages, from 0.
    pub(super) number: usize,
}

impl Page<'_> {
    /// The image that it names. An owner and its pages are often renamed together, so if that image is missing or has
    /// another size, one that is named after the owner is used instead.
    pub(super) fn load(&self, files: &mut Files) -> Result<Cel, Fault> {
        let (path, named) = self.as_named(files);
        let fits = |cel: &Cel| self.size.is_none_or(|size| size == cel.size);
        if named.as_ref().map_or_else(|fault| !fault.is_missing, fits) {
            return named.map_err(|fault| fault.through(self.owner));
        }

        let mut namesakes = self.namesakes(files);
        if named.is_ok() || namesakes.iter().any(|(_, cel)| fits(cel)) {
            namesakes.retain(|(_, cel)| fits(cel));
        }
        let (path, cel) = match (named, &namesakes[..]) {
            (named, [(namesake, cel)]) => {
                if !self.name.is_empty() {
                    let cause = named.map_or("is missing".into(), |cel| self.size_mismatch(&cel));
                    let message = format!("its image `{}` {cause}, so {} is used", self.name, namesake.display());
                    files.warn(Fault::new(self.owner, message));
                }
                (namesake.clone(), cel.clone())
            }
            (Ok(cel), _) => (path, cel),
            (Err(fault), []) => return Err(fault.through(self.owner)),
            (Err(_), several) => {
                let paths: Vec<_> = several.iter().map(|(path, _)| path.clone()).collect();
                return Err(ambiguous(&path, &paths).through(self.owner));
            }
        };
        // A font declares one size for all its pages, and some tools crop the later ones.
        let is_cropped = self.number > 0 && self.size.is_some_and(|size| cel.size.cmple(size).all());
        if !fits(&cel) && !is_cropped {
            files.warn(Fault::new(self.owner, format!("its image {} {}", path.display(), self.size_mismatch(&cel))));
        }
        Ok(cel)
    }

    /// An exporter writes the path as it was given: absolute, or relative to the folder in which it ran.
    fn as_named(&self, files: &mut Files) -> (PathBuf, Result<Cel, Fault>) {
        let mut places = match self.name.rsplit(['/', '\\']).next().unwrap_or_default() {
            "" => vec![self.owner.with_extension("png")],
            file_name => [self.name, file_name].map(|name| Files::resolve(self.owner, name)).into(),
        };
        if self.name.starts_with(['/', '\\']) || self.name.get(1..2) == Some(":") {
            places.reverse();
        }
        let mut open = |place: &PathBuf| (place.clone(), files.find(place).and_then(|path| still(files, &path)));
        let is_there = |(_, result): &(_, Result<Cel, Fault>)| !result.as_ref().is_err_and(|fault| fault.is_missing);
        places.iter().map(&mut open).find(is_there).unwrap_or_else(|| open(&places[0]))
    }

    /// The images beside the owner that are named after it, as exporters name this page.
    fn namesakes(&self, files: &mut Files) -> Vec<(PathBuf, Cel)> {
        let (stem, number) = (self.owner.file_stem().unwrap_or_default().to_string_lossy(), self.number);
        let plain = if number == 0 { stem.to_string() } else { format!("{stem}{}", number + 1) };
        let mut stems = vec![plain, format!("{stem}_{number}"), format!("{stem}-{number}")];
        // Tools for Phaser write `hero_atlas.json` beside `hero.png`.
        let bare = stem.strip_suffix("atlas").and_then(|stem| stem.strip_suffix(['_', '-', '.']));
        stems.extend(bare.filter(|_| number == 0).map(str::to_owned));
        let mut probe = |extensions: &[&str]| -> Vec<_> {
            let names = stems.iter().flat_map(|stem| extensions.iter().map(move |end| format!("{stem}.{end}")));
            let paths = names.map(|name| Files::resolve(self.owner, &name));
            paths.filter_map(|path| still(files, &path).ok().map(|cel| (path, cel))).collect()
        };
        let written = extension(Path::new(self.name));
        let same_format = probe(&[if written.is_empty() { "png" } else { &written }]);
        if same_format.is_empty() { probe(&EXTENSIONS) } else { same_format }
    }

    fn size_mismatch(&self, cel: &Cel) -> String {
        let declared = self.size.unwrap_or_default();
        format!("is {}x{}, not {}x{} as declared", cel.size.x, cel.size.y, declared.x, declared.y)
    }
}
