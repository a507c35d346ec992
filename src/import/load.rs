//! Gives each file to the importer for its kind.

use std::path::Path;

use super::fault::Fault;
use super::files::Files;
use super::kind::{Kind, TILESET};
use super::paths::extension;
use super::{aseprite, atlas, bmfont, ldtk, picture, tiled};
use crate::scene::{Cel, Font, Image, Map};

pub(crate) fn image(files: &mut Files, path: &Path) -> Result<Image, Fault> {
    if let Some(Ok(known)) = files.pictures.get(path) {
        return Ok(known.clone());
    }
    let (kind, bytes) = read_image(files, path)?;
    if kind.is_atlas() {
        return atlas::load(files, path, kind, bytes, None);
    }
    if kind == TILESET {
        return tiled::load_tileset(files, path, bytes);
    }
    let image = picture::decode(files, path, &bytes)?;
    files.pictures.insert(path.to_owned(), Ok(image.clone()));
    Ok(image)
}

/// The frames that the atlas at `path` would have if `page` were its image, as a normal map's page is. `None` unless it
/// is an atlas of one page of that size.
pub(crate) fn cut_as_atlas(files: &mut Files, path: &Path, page: &Cel) -> Option<Image> {
    let (kind, bytes) = read_image(files, path).ok()?;
    kind.is_atlas().then(|| atlas::load(files, path, kind, bytes, Some(page)).ok())?
}

/// Each visible layer of each frame of an Aseprite file, as a frame. `None` if it is another kind of file.
pub(crate) fn layers(files: &mut Files, path: &Path) -> Result<Option<Image>, Fault> {
    let (kind, bytes) = read_image(files, path)?;
    let layers = (kind == Kind::Aseprite).then(|| aseprite::layers(&bytes, &mut files.budget));
    layers.transpose().map_err(|message| Fault::new(path, message))
}

fn read_image(files: &mut Files, path: &Path) -> Result<(Kind, Vec<u8>), Fault> {
    let bytes = files.bytes(path)?;
    Ok(match Kind::of(path, &bytes) {
        Kind::Unknown if extension(path) == "json" => (Kind::JsonAtlas, bytes),
        kind => (kind, bytes),
    })
}

pub(crate) fn map(files: &mut Files, path: &Path) -> Result<Map, Fault> {
    let bytes = files.bytes(path)?;
    match Kind::of(path, &bytes) {
        Kind::Ldtk => ldtk::load(files, path, bytes),
        Kind::TiledWorld => tiled::load_world(files, path, bytes),
        Kind::TiledMap | Kind::Unknown => tiled::load(files, path, bytes),
        other => Err(other.is_not(path, "a Tiled map or world or an LDtk project")),
    }
}

pub(crate) fn font(files: &mut Files, path: &Path) -> Result<Font, Fault> {
    let bytes = files.bytes(path)?;
    match Kind::of(path, &bytes) {
        kind if kind == Kind::OutlineFont || Font::is_outline_file(&bytes) => {
            files.budget.keep(bytes.len() as u64).map_err(|message| Fault::new(path, message))?;
            Font::from_bytes(bytes).map_err(|error| Fault::new(path, error))
        }
        Kind::BmFont | Kind::Unknown => bmfont::load(files, path, bytes),
        other => Err(other.is_not(path, "a BMFont, TrueType or OpenType font")),
    }
}
