//! One map file.

use std::path::Path;

use glam::IVec2;

use super::context::Context;
use super::document::Document;
use super::layout::Layout;
use super::tileset_list::{self, Catalogs};
use super::{layers, project, properties};
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::scene::Map;

pub(in crate::import) fn load(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Map, Fault> {
    read(&mut project::context(files, path)?, &mut Catalogs::new(), path, bytes)
}

pub(super) fn read(context: &mut Context, shared: &mut Catalogs, path: &Path, bytes: Vec<u8>) -> Result<Map, Fault> {
    let document = Document::parse(context.files, path, bytes, "map", None)?;
    let map = document.root();
    let layout = Layout::read(context, map)?;
    let catalog = tileset_list::read(context, shared, map, layout.alignment)?;
    let layers = layers::read(context, map, &layout, &catalog)?;
    for (_, fault) in catalog.unreadable {
        context.files.warn(fault.so("no visible tile or object uses it"));
    }
    let cells = layout.size.min(IVec2::MAX.as_uvec2()).as_ivec2();
    let is_finite = map.flag("infinite")? != Some(true);
    let class = map.string("class").unwrap_or_default();
    Ok(Map {
        layers,
        class: class.to_owned(),
        properties: properties::with_defaults(context, map, class, "map")?,
        background: context.color(map, "backgroundcolor"),
        size: layout.size,
        cell_size: layout.lattice.size().as_uvec2(),
        frame: Some(layout.lattice.frame(cells)).filter(|frame| is_finite && !frame.is_empty()),
        tileset: catalog.tileset,
        levels: Default::default(),
    })
}
