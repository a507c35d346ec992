//! Objects: their shapes, what they inherit, and how a tile object is drawn.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2, dvec2};

use super::catalog::{Catalog, Lookup};
use super::context::Context;
use super::document::{Node, number};
use super::layout::Space;
use super::{properties, templates};
use crate::import::fault::Fault;
use crate::projection::Rect;
use crate::scene::{MapObject, ObjectLook, Shape, Tile, TileKind};

/// The tiles that objects may show, and whether their layer is visible.
#[derive(Clone, Copy)]
pub(super) struct Art<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) is_shown: bool,
}

/// The objects of a group, in drawing order. A tile's collision shapes have no `art`.
pub(super) fn read(
    context: &mut Context,
    group: Node,
    space: Space,
    art: Option<Art>,
) -> Result<Vec<MapObject>, Fault> {
    let objects = group.all("object").map(|node| object(context, node, space, art));
    let mut objects: Vec<_> = objects.collect::<Result<_, _>>()?;
    if context.or_absent(group.choice("draworder", &[("topdown", true), ("index", false)])).unwrap_or(true) {
        objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    }
    Ok(objects)
}

fn object(context: &mut Context, node: Node, space: Space, art: Option<Art>) -> Result<MapObject, Fault> {
    let templates = templates::of(context, node)?;
    let inherited: usize = templates.iter().map(|template| template.text.len()).sum();
    context.files.budget.work(16 * inherited as u64).map_err(|message| node.fault(message))?;
    // Each value comes from the first of these that has it.
    let sources: Vec<_> =
        [node].into_iter().chain(templates.iter().filter_map(|template| template.root().child("object"))).collect();
    let with = |key| sources.iter().copied().find(|source| source.string(key).is_some()).unwrap_or(node);
    let mut number = |node: Node, key| context.or_absent(node.number(key));
    let [x, y] = ["x", "y"].map(|key| number(node, key).unwrap_or(0.0));
    let [width, height, rotation] = ["width", "height", "rotation"].map(|key| number(with(key), key).unwrap_or(0.0));
    let opacity = number(with("opacity"), "opacity").unwrap_or(1.0).clamp(0.0, 1.0) as f32;

    let size = dvec2(width, height);
    let mut object = MapObject {
        id: node.count("id").ok().flatten().unwrap_or(0),
        name: with("name").string("name").unwrap_or_default().to_owned(),
        class: String::new(),
        position: space.origin + space.axes * dvec2(x, y),
        rotation,
        shape: project(shape(&sources, size)?, space.axes),
        visible: with("visible").flag("visible")?.unwrap_or(true),
        opacity,
        properties: Default::default(),
        look: None,
        alignment: DVec2::ZERO,
    };

    if let (Some(art), Some(tile)) = (art, with("gid").count("gid")?.and_then(Tile::from_gid)) {
        let art = Art { is_shown: art.is_shown && object.visible, ..art };
        match find(context, art, tile, with("gid"))? {
            (tile, Some(kind)) => set_tile(&mut object, tile, kind, size, space.hexagonal),
            (tile, None) => object.shape = Shape::Tile(tile, size),
        }
    }
    if let Some(class) = sources.iter().find_map(|source| source.class()).filter(|class| *class != object.class) {
        // An object of another class than its tile does not have the defaults of the tile's class.
        let of_tile = context.defaults(&object.class, "tile").unwrap_or_default();
        object.properties.retain(|name, value| of_tile.get(name) != Some(value));
        object.class = class.to_owned();
    }
    for (name, value) in properties::defaults(context, node, &object.class, "object")? {
        object.properties.entry(name).or_insert(value);
    }
    for source in sources.iter().rev() {
        properties::apply(context, *source, &mut object.properties)?;
    }
    context.keep(node, object.clone_bytes())?;
    Ok(object)
}

/// The map's tile for the gid of `owner`, which is an object of the map or of a template, and its kind if it has one.
fn find<'a>(
    context: &mut Context,
    art: Art<'a>,
    tile: Tile,
    owner: Node,
) -> Result<(Tile, Option<&'a TileKind>), Fault> {
    let is_template = owner.document.root().name() == "template";
    let adopted = if is_template { art.catalog.adopt(tile, owner.document) } else { Some(tile) };
    let kind = match adopted.map_or(Lookup::Stale, |tile| art.catalog.look_up(tile)) {
        Lookup::Found(kind) => Some(kind),
        Lookup::Unreadable(_, fault) if art.is_shown => return Err(fault.clone()),
        Lookup::Unreadable(kind, _) => kind,
        Lookup::Stale => {
            let cause = match tile.index() {
                id if is_template => format!("tile id {id} is not in this template's tileset"),
                id => art.catalog.why_not(id),
            };
            context.warn(owner, format!("{cause}, so its object is not drawn"));
            None
        }
    };
    Ok((adopted.unwrap_or(tile), kind))
}

/// Makes it a tile object. A side of 0 is the tile's own.
fn set_tile(object: &mut MapObject, tile: Tile, kind: &TileKind, size: DVec2, hexagonal: bool) {
    let size = DVec2::select(size.cmpeq(DVec2::ZERO), kind.size(), size);
    object.shape = Shape::Tile(tile, size);
    object.class.clone_from(&kind.class);
    object.properties.clone_from(&kind.properties);
    object.alignment = kind.sizing.alignment;

    let target = Rect::new(DVec2::ZERO, size).moved(-object.alignment * size);
    let (corner, axes) = kind.fit(tile, kind.size(), target, hexagonal);
    let corner = axes.inverse() * corner;
    let look = ObjectLook { tile: tile.index(), axes, corner };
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
