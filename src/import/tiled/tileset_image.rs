//! A tileset by itself, as an image whose frames are its tiles.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use image::RgbaImage;

use super::document::Document;
use super::{project, tileset};
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Image, Tile, Tileset};

pub(in crate::import) fn load(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Image, Fault> {
    let mut context = project::context(files, path)?;
    let document = Document::parse(context.files, path, bytes, "tileset", None)?;
    let tiles = tileset::read(&mut context, document.root(), DVec2::Y)?;
    if let Some((_, fault)) = tiles.unreadable.into_iter().next() {
        return Err(fault);
    }
    let mut tileset = Tileset::default();
    tileset.terrain_sets = tiles.terrain_sets;
    tiles.kinds.into_iter().for_each(|(id, kind)| tileset.push(id, kind));
    let size = tileset.iter().find_map(|(_, kind)| Some(kind.cel.as_ref()?.size));
    let size = size.ok_or_else(|| document.root().fault("it has no tile that can be drawn"))?;
    if u64::from(tileset.end()) > IMAGE_FRAMES {
        return Err(document.root().fault(format!("its tile ids pass the limit of {IMAGE_FRAMES}")));
    }
    context.keep(document.root(), tileset.end() as usize * size_of::<Cel>() + 4 * size.element_product() as usize)?;
    // The ids of a collection may have gaps.
    let blank = Cel::whole(RgbaImage::new(size.x, size.y));
    let frame = |id| tileset.kind(Tile::new(id)).and_then(|kind| kind.cel.as_ref()).unwrap_or(&blank).clone();
    let mut image = Image::from_cels((0..tileset.end()).map(frame).collect());
    image.tileset = Some(Arc::new(tileset));
    Ok(image)
}
