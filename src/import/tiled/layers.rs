//! The tree of layers, flattened from back to front.

use glam::BVec2;

use super::catalog::Catalog;
use super::context::Context;
use super::document::Node;
use super::layout::Layout;
use super::objects::{self, Art};
use super::{cells, images, properties};
use crate::import::fault::{Fault, excerpt};
use crate::scene::{Blend, Color, MapContent, MapLayer, TileGrid};

const NOTHING: MapContent = MapContent::Objects(Vec::new());

const BLENDS: [(&str, Blend); 13] = [
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColorDodge),
    ("color-burn", Blend::ColorBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

pub(super) fn read(
    context: &mut Context,
    map: Node,
    layout: &Layout,
    catalog: &Catalog,
) -> Result<Vec<MapLayer>, Fault> {
    cells::charge(context, map, layout.size)?;
    let parallax_origin = map.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    let top = MapLayer { parallax_origin, ..MapLayer::new("", NOTHING) };
    let mut reader = Reader { context, layout, catalog, layers: Vec::new() };
    reader.group(map, &top)?;
    Ok(reader.layers)
}

struct Reader<'a, 'f, 'r> {
    context: &'a mut Context<'f, 'r>,
    layout: &'a Layout,
    catalog: &'a Catalog,
    layers: Vec<MapLayer>,
}

impl Reader<'_, '_, '_> {
    fn group(&mut self, group: Node, parent: &MapLayer) -> Result<(), Fault> {
        for node in group.children() {
            match node.name() {
                "layer" | "objectgroup" | "imagelayer" | "group" => {}
                "properties" | "tileset" | "editorsettings" => continue,
                other => {
                    self.context
                        .warn(node, format!("`{}` is no known kind of layer, and is not drawn", excerpt(other)));
                    continue;
                }
            }
            let mut layer = self.layer(node, parent)?;
            layer.content = self.content(node, layer.visible)?;
            self.read_height(&mut layer);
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

    fn content(&mut self, layer: Node, is_shown: bool) -> Result<MapContent, Fault> {
        let Self { context, layout, catalog, .. } = self;
        Ok(match layer.name() {
            "layer" => {
                let mut grid = TileGrid::on(layout.lattice, layout.order, catalog.tileset.clone());
                grid.size = (layer.document.root().flag("infinite")? != Some(true)).then_some(layout.size);
                cells::read(context, layer, is_shown, layout.size, catalog, &mut grid)?;
                MapContent::Tiles(grid.into())
            }
            "objectgroup" => {
                MapContent::Objects(objects::read(context, layer, layout.space, Some(Art { catalog, is_shown }))?)
            }
            "imagelayer" => {
                let repeat = BVec2::new(layer.flag("repeatx")? == Some(true), layer.flag("repeaty")? == Some(true));
                match images::read(context, layer) {
                    Err(fault) if !is_shown => {
                        context.files.warn(fault.so("only a hidden layer uses it"));
                        NOTHING
                    }
                    cel => cel?.map_or(NOTHING, |cel| MapContent::Image { cel, repeat }),
                }
            }
            _ => NOTHING,
        })
    }

    /// Reads the custom properties that make a layer's tiles solids.
    fn read_height(&self, layer: &mut MapLayer) {
        let (lattice, properties) = (&self.layout.lattice, &layer.properties);
        let number = |name: &str| properties::number(properties.get(name)?);
        let switch = |name: &str| properties.get(name)?.as_bool();
        layer.squares = lattice.squares();
        layer.lift = if lattice.interlocks() { (-layer.offset.y).max(0.0) } else { 0.0 };
        layer.z = number("z").unwrap_or(layer.lift);
        layer.height = number("height").filter(|height| *height >= 0.0);
        (layer.solid, layer.cutaway) = (switch("solid") != Some(false), switch("cutaway") == Some(true));
    }

    /// Folds a layer's own settings into its parent's.
    fn layer(&mut self, node: Node, parent: &MapLayer) -> Result<MapLayer, Fault> {
        // Tiled lets a group have a blend mode, but draws each layer with its own alone.
        let blend = self.context.or_absent(node.choice("mode", &BLENDS)).filter(|_| node.name() != "group");
        self.context.keep(node, parent.clone_bytes())?;
        let class = node.string("class").unwrap_or_default();
        let mut inherited = parent.properties.clone();
        inherited.extend(properties::defaults(self.context, node, class, "layer")?);
        properties::apply(self.context, node, &mut inherited)?;
        // Before Tiled 0.15, an image layer's offset was its `x` and `y`.
        let is_old = node.name() == "imagelayer" && node.string("offsetx").or(node.string("offsety")).is_none();
        Ok(MapLayer {
            name: node.string("name").unwrap_or_default().to_owned(),
            class: class.to_owned(),
            visible: node.flag("visible")?.unwrap_or(true) && parent.visible,
            properties: inherited,
            groups: parent.groups.clone(),
            offset: parent.offset + node.vector(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?,
            parallax: parent.parallax * node.vector(["parallaxx", "parallaxy"], 1.0)?,
            parallax_origin: parent.parallax_origin,
            blend: blend.unwrap_or_default(),
            tint: parent.tint * self.context.color(node, "tintcolor").unwrap_or(Color::WHITE),
            opacity: parent.opacity * node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32,
            ..MapLayer::new("", NOTHING)
        })
    }
}
