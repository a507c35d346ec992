//! Tiled maps, with their tilesets and templates.
//!
//! Both syntaxes are first read into one tree (`document`), so that each rule of the format is
//! written once and any file may name a file of the other syntax.

mod budget;
mod catalog;
mod cells;
mod document;
mod images;
mod json;
mod json_value;
mod layers;
mod layout;
mod objects;
mod properties;
mod templates;
mod tileset;
mod xml;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{IVec2, UVec2};

use self::budget::Budget;
use self::catalog::Catalog;
use self::document::{Document, Node, excerpt};
use self::images::ImageKey;
use self::layout::Layout;
use super::{Fault, Files};
use crate::limits::SPRITE_SIDE;
use crate::scene::{Cel, Color, Map};

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<Map, Fault> {
    let document = Document::read(files, path, "map", None)?;
    let map = document.root();
    let import = &mut Import::new(files);
    let layout = Layout::read(map)?;
    let catalog = Catalog::read(import, map, layout.alignment)?;
    let cells = layout.size.min(IVec2::MAX.as_uvec2()).as_ivec2();
    let is_finite = map.flag("infinite")? != Some(true);
    Ok(Map {
        layers: layers::read(import, map, &layout, &catalog)?,
        class: map.string("class").unwrap_or_default().to_owned(),
        properties: properties::read(map)?,
        background: import.color(map, "backgroundcolor"),
        size: layout.size,
        cell_size: layout.lattice.size().as_uvec2(),
        frame: Some(layout.lattice.frame(cells)).filter(|frame| is_finite && !frame.is_empty()),
        tileset: catalog.tileset,
        parallax_origin: map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        levels: Default::default(),
    })
}

/// What the files of one map share.
struct Import<'f, 'r> {
    files: &'f mut Files<'r>,
    budget: Budget,
    images: HashMap<ImageKey, Option<Cel>>,
    templates: HashMap<PathBuf, Rc<Document>>,
    warned: HashSet<(PathBuf, String)>,
}

impl<'f, 'r> Import<'f, 'r> {
    /// Past this many, more warnings tell nobody anything.
    const WARNINGS: usize = 100;

    fn new(files: &'f mut Files<'r>) -> Self {
        Self { files, budget: Budget::new(), images: HashMap::new(), templates: HashMap::new(), warned: HashSet::new() }
    }

    /// Says each thing once for each file.
    fn warn(&mut self, node: Node, message: impl ToString) {
        if self.warned.len() < Self::WARNINGS && self.warned.insert((node.document.path.clone(), message.to_string())) {
            self.files.warnings.push(node.fault(message));
        }
    }

    /// Tiled opens a file with a colour that it cannot read, and ignores the colour.
    fn color(&mut self, node: Node, key: &str) -> Option<Color> {
        let text = node.string(key)?;
        let color = properties::color(text);
        if color.is_none() {
            self.warn(node, format!("`{key}` is ignored: `{}` is not #rrggbb or #aarrggbb", excerpt(text)));
        }
        color
    }
}

/// The `tilewidth` and `tileheight` of a map or a tileset.
fn tile_size(node: Node) -> Result<UVec2, Fault> {
    let side = |key| match node.required_count(key)? {
        side @ 1..=SPRITE_SIDE => Ok(side),
        side => Err(node.fault(format!("`{key}` is {side}, and must be from 1 to {SPRITE_SIDE}"))),
    };
    Ok(UVec2::new(side("tilewidth")?, side("tileheight")?))
}
