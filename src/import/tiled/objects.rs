//! Objects: their shapes, what they inherit, and how a tile object is drawn.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2, dvec2};

use super::catalog::Catalog;
use super::document::{Node, number};
use super::{Import, properties, templates};
use crate::import::Fault;
use crate::projection::Rect;
use crate::scene::{MapObject, ObjectLook, Shape, Tile, TileKind, rotation};

/// From the coordinates that a file gives its objects to art pixels as drawn.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub(super) origin: DVec2,
    pub(super) axes: DMat2,
    pub(super) hexagonal: bool,
}

impl Space {
    pub(super) const FLAT: Self = Self { origin: DVec2::ZERO, axes: DMat2::IDENTITY, hexagonal: false };
}

/// The objects of a group, in drawing order. A tile's collision shapes have no `catalog`.
pub(super) fn read(
    import: &mut Import,
    group: Node,
    space: Space,
    catalog: Option<&Catalog>,
) -> Result<Vec<MapObject>, Fault> {
    let objects = group.all("object").map(|node| object(import, node, space, catalog));
    let mut objects: Vec<_> = objects.collect::<Result<_, _>>()?;
    if group.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true) {
        objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    }
    Ok(objects)
}

fn object(import: &mut Import, node: Node, space: Space, catalog: Option<&Catalog>) -> Result<MapObject, Fault> {
    let templates = templates::of(import, node)?;
    import.budget.copies.spend(templates.iter().map(|template| template.text.len() as u64).sum(), node)?;
    // Each value comes from the first of these that has it.
    let sources: Vec<_> =
        [node].into_iter().chain(templates.iter().filter_map(|template| template.root().child("object"))).collect();
    let with = |key| sources.iter().copied().find(|source| source.string(key).is_some()).unwrap_or(node);
    let number = |key| with(key).number(key);

    let size = dvec2(number("width")?.unwrap_or(0.0), number("height")?.unwrap_or(0.0));
    let mut object = MapObject {
        id: node.count("id")?.unwrap_or(0),
        name: with("name").string("name").unwrap_or_default().to_owned(),
        class: String::new(),
        position: space.origin + space.axes * node.vector(["x", "y"], 0.0)?,
        rotation: number("rotation")?.unwrap_or(0.0),
        shape: project(shape(&sources, size)?, space.axes),
        visible: with("visible").flag("visible")?.unwrap_or(true),
        opacity: number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32,
        properties: Default::default(),
        look: None,
        alignment: DVec2::ZERO,
    };

    if let (Some(catalog), Some(tile)) = (catalog, with("gid").count("gid")?.and_then(Tile::from_gid)) {
        let (tile, kind) = find(catalog, tile, with("gid"))?;
        import.budget.copies.spend((kind.class.len() + properties::weight(&kind.properties)) as u64, node)?;
        dress(&mut object, tile, kind, size, space.hexagonal);
    }
    if let Some(class) = sources.iter().find_map(|source| source.class()) {
        object.class = class.to_owned();
    }
    for source in sources.iter().rev() {
        properties::merge(&mut object.properties, properties::read(*source)?);
    }
    Ok(object)
}

/// The map's tile for the gid of `owner`, which is an object of the map or of a template.
fn find<'a>(catalog: &'a Catalog, tile: Tile, owner: Node) -> Result<(Tile, &'a TileKind), Fault> {
    let with_kind = |tile| Some((tile, catalog.tileset.kind(tile)?));
    if owner.document.root().name() == "template" {
        let found = catalog.adopt(tile, owner.document).and_then(with_kind);
        found.ok_or_else(|| owner.fault(format!("tile id {} is not in this template's tileset", tile.index())))
    } else {
        with_kind(tile).ok_or_else(|| owner.fault(catalog.why_not(tile)))
    }
}

/// Makes it a tile object. A side of 0 is the tile's own.
fn dress(object: &mut MapObject, tile: Tile, kind: &TileKind, size: DVec2, hexagonal: bool) {
    let size = DVec2::select(size.cmpeq(DVec2::ZERO), kind.size(), size);
    object.shape = Shape::Tile(tile, size);
    object.class.clone_from(&kind.class);
    object.properties.clone_from(&kind.properties);
    object.alignment = kind.sizing.alignment;

    let target = Rect::new(DVec2::ZERO, size).moved(-object.alignment * size);
    let (corner, axes) = kind.fit(tile, kind.size(), target, hexagonal);
    let corner = axes.inverse() * corner;
    let look = ObjectLook { tile: tile.index(), axes: rotation(object.rotation) * axes, unrotated: axes, corner };
    object.look = (kind.cel.is_some() && corner.is_finite()).then_some(look);
}

fn shape(sources: &[Node], size: DVec2) -> Result<Shape, Fault> {
    for node in sources.iter().flat_map(|source| source.children()) {
        return Ok(match node.name() {
            "point" => Shape::Point,
            "ellipse" => Shape::Ellipse(size),
            "capsule" => Shape::Capsule(size),
            "polygon" => Shape::Polygon(points(node)?),
            "polyline" => Shape::Polyline(points(node)?),
            "text" => Shape::Text(node.element.text.clone(), size),
            _ => continue,
        });
    }
    Ok(Shape::Rectangle(size))
}

fn points(node: Node) -> Result<Vec<DVec2>, Fault> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(dvec2(number(x)?, number(y)?)));
    let points = node.parsed("points", "pairs such as `0,0 16,8`", |text| text.split_whitespace().map(point).collect());
    Ok(points?.unwrap_or_default())
}

/// On a slanted map a rectangle is not drawn as one, so it becomes the polygon that is drawn.
fn project(shape: Shape, axes: DMat2) -> Shape {
    let slant = |points: &[DVec2]| points.iter().map(|point| axes * *point).collect();
    match shape {
        _ if axes == DMat2::IDENTITY => shape,
        Shape::Polygon(points) => Shape::Polygon(slant(&points)),
        Shape::Polyline(points) => Shape::Polyline(slant(&points)),
        Shape::Rectangle(size) => Shape::Polygon(slant(&Rect::new(DVec2::ZERO, size).corners())),
        Shape::Ellipse(size) => Shape::Polygon(slant(&rounded(size, size / 2.0))),
        Shape::Capsule(size) => Shape::Polygon(slant(&rounded(size, DVec2::splat(size.min_element() / 2.0)))),
        Shape::Point | Shape::Text(..) | Shape::Tile(..) => shape,
    }
}

/// Points around a rectangle whose corners are rounded by `radius`.
fn rounded(size: DVec2, radius: DVec2) -> [DVec2; 32] {
    std::array::from_fn(|step| {
        let direction = DVec2::from_angle((step as f64 + 0.5) / 32.0 * TAU);
        size / 2.0 + (size / 2.0 - radius) * direction.signum() + radius * direction
    })
}
