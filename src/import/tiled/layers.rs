//! The tree of layers, flattened from back to front.

use glam::BVec2;

use super::catalog::Catalog;
use super::document::{Node, excerpt};
use super::layout::Layout;
use super::{Import, cells, images, objects, properties};
use crate::import::Fault;
use crate::scene::{Blend, Color, MapContent, MapLayer, TileGrid};

const NOTHING: MapContent = MapContent::Objects(Vec::new());

pub(super) fn read(import: &mut Import, map: Node, layout: &Layout, catalog: &Catalog) -> Result<Vec<MapLayer>, Fault> {
    cells::charge(import, map, layout.size)?;
    let parallax_origin = map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    let top = MapLayer { parallax_origin, ..MapLayer::new("", NOTHING) };
    let mut reader = Reader { import, layout, catalog, layers: Vec::new() };
    reader.group(map, &top)?;
    Ok(reader.layers)
}

struct Reader<'a, 'f, 'r> {
    import: &'a mut Import<'f, 'r>,
    layout: &'a Layout,
    catalog: &'a Catalog,
    layers: Vec<MapLayer>,
}

impl Reader<'_, '_, '_> {
    fn group(&mut self, group: Node, parent: &MapLayer) -> Result<(), Fault> {
        for node in group.children() {
            let content = match node.name() {
                "layer" => self.tiles(node)?,
                "objectgroup" => {
                    MapContent::Objects(objects::read(self.import, node, self.layout.space, Some(self.catalog))?)
                }
                "imagelayer" => self.image(node)?,
                "group" => NOTHING,
                "properties" | "tileset" | "editorsettings" => continue,
                other => {
                    self.import.warn(node, format!("`{}` is no known kind of layer, and is not drawn", excerpt(other)));
                    continue;
                }
            };
            let mut layer = self.layer(node, parent, content)?;
            let count = self.layers.len();
            if node.name() == "group" {
                layer.groups.push(layer.name.clone());
                self.group(node, &layer)?;
            }
            // A group with no layers stays as an empty one, so that its name can still be used.
            if self.layers.len() == count {
                self.layers.push(layer);
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: Node) -> Result<MapContent, Fault> {
        let mut grid = TileGrid::on(self.layout.lattice, self.layout.order, self.catalog.tileset.clone());
        cells::read(layer, self.layout.size, self.catalog, &mut grid)?;
        Ok(MapContent::Tiles(grid))
    }

    fn image(&mut self, layer: Node) -> Result<MapContent, Fault> {
        let repeat = BVec2::new(layer.flag("repeatx")? == Some(true), layer.flag("repeaty")? == Some(true));
        let cel = layer.child("image").map_or(Ok(None), |image| images::read(self.import, image))?;
        Ok(cel.map_or(NOTHING, |cel| MapContent::Image { cel, repeat }))
    }

    /// Folds a layer's own settings into its parent's.
    fn layer(&mut self, node: Node, parent: &MapLayer, content: MapContent) -> Result<MapLayer, Fault> {
        let blend = match node.string("mode") {
            None | Some("normal") => parent.blend,
            Some("add") => Blend::Add,
            Some("multiply") => Blend::Multiply,
            Some(mode) => {
                self.import.warn(node, format!("the blend mode `{}` is drawn as `normal`", excerpt(mode)));
                Blend::Normal
            }
        };
        let names: usize = parent.groups.iter().map(String::len).sum();
        self.import.budget.copies.spend((names + properties::weight(&parent.properties)) as u64, node)?;
        let mut inherited = parent.properties.clone();
        properties::merge(&mut inherited, properties::read(node)?);
        // Before Tiled 0.15, an image layer's offset was its `x` and `y`.
        let is_old = node.name() == "imagelayer" && node.string("offsetx").or(node.string("offsety")).is_none();
        Ok(MapLayer {
            name: node.string("name").unwrap_or_default().to_owned(),
            class: node.string("class").unwrap_or_default().to_owned(),
            visible: node.flag("visible")?.unwrap_or(true) && parent.visible,
            properties: inherited,
            groups: parent.groups.clone(),
            offset: parent.offset + node.vector(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?,
            parallax: parent.parallax * node.vector(["parallaxx", "parallaxy"], 1.0)?,
            parallax_origin: parent.parallax_origin,
            blend,
            tint: parent.tint * self.import.color(node, "tintcolor").unwrap_or(Color::WHITE),
            opacity: parent.opacity * node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32,
            content,
        })
    }
}
