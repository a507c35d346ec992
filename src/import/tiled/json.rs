//! The JSON syntax: `.tmj`, `.tsj`, `.tj` and `.json`, reshaped into the tree that the XML one has.

use std::collections::BTreeMap;

use super::element::{Element, Malformed};
use super::json_value::{self, Object, Value};
use crate::import::budget::Budget;
use crate::import::fault::line_at;

/// A key whose value has the wrong shape, and the start of its object.
struct Misshapen(usize, String);

pub(super) fn parse(text: &str, budget: &Budget) -> Result<Element, Malformed> {
    let Value::Object(mut root) = json_value::parse(text, budget)? else {
        return Err(Malformed(1, "it is not a JSON object".into()));
    };
    // Files from before Tiled 1.0 have no `type`, and Tiled does not read it.
    let kind = root
        .take_text("type")
        .filter(|kind| ["map", "tileset", "template"].contains(&kind.as_str()))
        .unwrap_or_else(|| {
            let signs = [
                ("layers", "map"),
                ("object", "template"),
                ("tilewidth", "tileset"),
                ("folders", "project"),
                ("propertyTypes", "project"),
            ];
            signs.iter().find(|(key, _)| root.has(key)).map_or("", |(_, kind)| kind).to_owned()
        });
    element(&kind, root).map_err(|Misshapen(start, key)| {
        Malformed(line_at(text, start), format!("`{key}` does not hold what Tiled writes there"))
    })
}

fn element(name: &str, mut object: Object) -> Result<Element, Misshapen> {
    let start = object.start;
    let mut result = Element::new(name, start);
    match name {
        "layer" => result.children.extend(data(&mut object)?),
        "tileset" | "tile" | "imagelayer" => result.children.extend(image(&mut object)),
        _ => {}
    }
    if name == "tileset" {
        modernise_tiles(&mut object);
    }
    if let Some(listed) = object.take("properties") {
        result.children.push(properties(listed, object.take("propertytypes"), start)?);
    }
    for (key, value) in object.members {
        let each = |name, value| elements(name, value, start, &key);
        match (key.as_str(), value) {
            (_, Value::Null) => {}
            ("layers", value) => {
                for mut layer in objects(value, start, &key)? {
                    let kind = layer.take_text("type").ok_or(Misshapen(layer.start, "type".into()))?;
                    result.children.push(element(if kind == "tilelayer" { "layer" } else { &kind }, layer)?);
                }
            }
            ("tilesets", value) => result.children.extend(each("tileset", value)?),
            ("tiles", value) => result.children.extend(each("tile", value)?),
            ("objects", value) => result.children.extend(each("object", value)?),
            ("propertyTypes", value) => result.children.extend(each("propertytype", value)?),
            ("members", value) => result.children.push(properties(value, None, start)?),
            ("folders" | "useAs", Value::Array(items)) => {
                let item = |text| Element { text, ..Element::new(&key, start) };
                result.children.extend(scalars(items).map(item));
            }
            ("wangsets", value) => {
                result.children.push(Element { children: each("wangset", value)?, ..Element::new(&key, start) });
            }
            ("terrains", value) => {
                result
                    .children
                    .push(Element { children: each("terrain", value)?, ..Element::new("terraintypes", start) });
            }
            ("colors", value) => result.children.extend(each("wangcolor", value)?),
            ("edgecolors", value) => result.children.extend(each("wangedgecolor", value)?),
            ("cornercolors", value) => result.children.extend(each("wangcornercolor", value)?),
            ("wangtiles", value) => result.children.extend(each("wangtile", value)?),
            ("wangid" | "terrain", Value::Array(items)) => {
                result.attributes.push((key, scalars(items).collect::<Vec<_>>().join(",")));
            }
            ("animation", value) => {
                result.children.push(Element { children: each("frame", value)?, ..Element::new(&key, start) });
            }
            ("polygon" | "polyline", value) => {
                let point =
                    |mut point: Object| ["x", "y"].map(|axis| point.take_text(axis).unwrap_or_default()).join(",");
                let points: Vec<_> = objects(value, start, &key)?.into_iter().map(point).collect();
                result.children.push(Element::new(&key, start).with("points", points.join(" ")));
            }
            ("point" | "ellipse" | "capsule", Value::Scalar(on, "bool")) => {
                result.children.extend((on == "true").then(|| Element::new(&key, start)));
            }
            ("text", Value::Object(mut text)) => {
                let text = text.take_text("text").unwrap_or_default();
                result.children.push(Element { text, ..Element::new(&key, start) });
            }
            (
                "tileoffset" | "objectgroup" | "tileset" | "object" | "transformations" | "grid",
                Value::Object(child),
            ) => {
                result.children.push(element(&key, child)?);
            }
            ("data", Value::Gids(gids)) => result.gids = gids,
            ("data", Value::Scalar(text, _)) => result.text = text,
            (_, Value::Scalar(text, _)) => result.attributes.push((key, text)),
            // Most such keys are never read. If one is, this text makes it a mistake and not a missing value.
            (_, Value::Object(_)) => result.attributes.push((key, "{...}".into())),
            (_, Value::Array(_) | Value::Gids(_)) => result.attributes.push((key, "[...]".into())),
        }
    }
    Ok(result)
}

fn scalars(items: Vec<Value>) -> impl Iterator<Item = String> {
    items.into_iter().filter_map(|item| if let Value::Scalar(text, _) = item { Some(text) } else { None })
}

fn objects(value: Value, start: usize, key: &str) -> Result<Vec<Object>, Misshapen> {
    let misshapen = || Misshapen(start, key.to_owned());
    let Value::Array(items) = value else { return Err(misshapen()) };
    items.into_iter().map(|item| if let Value::Object(object) = item { Ok(object) } else { Err(misshapen()) }).collect()
}

fn elements(name: &str, value: Value, start: usize, key: &str) -> Result<Vec<Element>, Misshapen> {
    objects(value, start, key)?.into_iter().map(|object| element(name, object)).collect()
}

fn data(layer: &mut Object) -> Result<Option<Element>, Misshapen> {
    let mut data = Element::new("data", layer.start);
    match (layer.take("chunks"), layer.take("data")) {
        (Some(chunks), _) => data.children = elements("chunk", chunks, layer.start, "chunks")?,
        (None, Some(Value::Gids(gids))) => data.gids = gids,
        (None, Some(Value::Scalar(text, _))) => data.text = text,
        (None, Some(_)) => return Err(Misshapen(layer.start, "data".into())),
        (None, None) => return Ok(None),
    }
    // What JSON calls CSV is an array.
    let encoding = layer.take_text("encoding").filter(|encoding| encoding != "csv").unwrap_or_default();
    Ok(Some(data.with("encoding", encoding).with("compression", layer.take_text("compression").unwrap_or_default())))
}

fn image(owner: &mut Object) -> Option<Element> {
    let image = Element::new("image", owner.start).with("source", owner.take_text("image")?);
    let keys = [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
    Some(keys.iter().fold(image, |image, (from, to)| image.with(to, owner.take_text(from).unwrap_or_default())))
}

/// Before Tiled 1.2, tiles, their properties and those properties' types were three tables by id.
fn modernise_tiles(tileset: &mut Object) {
    let mut tiles = BTreeMap::<String, Object>::new();
    for (table, key) in
        [("tiles", None), ("tileproperties", Some("properties")), ("tilepropertytypes", Some("propertytypes"))]
    {
        match tileset.take(table) {
            Some(Value::Object(Object { start, members })) => {
                for (id, value) in members {
                    let id_member = ("id".to_owned(), Value::Scalar(id.clone(), "int"));
                    let tile = tiles.entry(id).or_insert(Object { start, members: vec![id_member] });
                    match (key, value) {
                        (Some(key), value) => tile.members.push((key.to_owned(), value)),
                        (None, Value::Object(own)) => tile.members.extend(own.members),
                        (None, _) => {}
                    }
                }
            }
            modern => tileset.members.extend(modern.map(|value| (table.to_owned(), value))),
        }
    }
    tileset.members.push(("tiles".into(), Value::Array(tiles.into_values().map(Value::Object).collect())));
}

/// Properties are a list. The members of a class, and all properties before Tiled 1.2, are a table.
fn properties(value: Value, types: Option<Value>, start: usize) -> Result<Element, Misshapen> {
    let children: Result<_, _> = match value {
        Value::Null => Ok(Vec::new()),
        Value::Object(table) => {
            let types = if let Some(Value::Object(types)) = types { types.members } else { Vec::new() };
            let mut types: BTreeMap<_, _> = types.into_iter().collect();
            let member = |(name, value): (String, Value)| {
                let kind = if let Some(Value::Scalar(kind, _)) = types.remove(&name) { Some(kind) } else { None };
                Ok(property("property", kind, value, table.start)?.with("name", name))
            };
            table.members.into_iter().map(member).collect()
        }
        list => objects(list, start, "properties")?.into_iter().map(|entry| typed("property", entry)).collect(),
    };
    Ok(Element { children: children?, ..Element::new("properties", start) })
}

fn typed(tag: &str, mut entry: Object) -> Result<Element, Misshapen> {
    let name = entry.take_text("name").unwrap_or_default();
    // A map and a project spell this key differently.
    let class = entry.take_text("propertytype").or_else(|| entry.take_text("propertyType")).unwrap_or_default();
    let property = property(tag, entry.take_text("type"), entry.take("value").unwrap_or(Value::Null), entry.start)?;
    Ok(property.with("name", name).with("propertytype", class))
}

fn property(tag: &str, kind: Option<String>, value: Value, start: usize) -> Result<Element, Misshapen> {
    let mut result = Element::new(tag, start);
    let implied = match value {
        Value::Null => "string",
        Value::Scalar(text, kind) => {
            result = result.with("value", text);
            kind
        }
        Value::Object(_) => {
            result.children.push(properties(value, None, start)?);
            "class"
        }
        Value::Array(_) | Value::Gids(_) => {
            let items = objects(value, start, "value")?.into_iter().map(|item| typed("item", item));
            result.children = items.collect::<Result<_, _>>()?;
            "list"
        }
    };
    Ok(match kind {
        Some(kind) => result.with("type", kind),
        None => result.with("implied", implied),
    })
}
