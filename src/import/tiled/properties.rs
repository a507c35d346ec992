//! Custom properties and colours.

use super::document::{Node, whole};
use crate::import::Fault;
use crate::scene::{Color, Properties, Property};

/// The properties of an element, or the members of a class.
pub(super) fn read(owner: Node) -> Result<Properties, Fault> {
    let listed = owner.all("properties").flat_map(|properties| properties.all("property"));
    listed.map(|node| Ok((node.string("name").unwrap_or_default().to_owned(), value(node)?))).collect()
}

fn value(node: Node) -> Result<Property, Fault> {
    const VALUE: &str = "value";
    Ok(match node.string("type").unwrap_or("string") {
        "bool" => Property::Bool(node.flag(VALUE)?.unwrap_or_default()),
        "int" => Property::Int(node.parsed(VALUE, "a whole number", whole)?.unwrap_or_default()),
        "float" => Property::Float(node.parsed(VALUE, "a number", |text| text.parse().ok())?.unwrap_or_default()),
        "color" => Property::Color(node.parsed(VALUE, "#rrggbb or #aarrggbb", color)?.unwrap_or(Color::TRANSPARENT)),
        "file" => Property::File(node.path(VALUE).unwrap_or_default()),
        "object" => Property::Object(node.count(VALUE)?.unwrap_or_default()),
        "class" => Property::Class(read(node)?),
        "list" => Property::List(node.all("item").map(value).collect::<Result<_, _>>()?),
        // Text of several lines is the element's content. Tiled keeps a type that it does not know as text too.
        _ => Property::String(node.written(VALUE).unwrap_or(&node.element.text).to_owned()),
    })
}

/// Lays `own` over `inherited`. A class stores only the members that it changes, so those merge too.
pub(super) fn merge(inherited: &mut Properties, own: Properties) {
    for (name, value) in own {
        match (inherited.get_mut(&name), value) {
            (Some(Property::Class(inherited)), Property::Class(own)) => merge(inherited, own),
            (_, value) => _ = inherited.insert(name, value),
        }
    }
}

/// About how many bytes a copy takes.
pub(super) fn weight(properties: &Properties) -> usize {
    fn of(value: &Property) -> usize {
        let held = match value {
            Property::String(text) => text.len(),
            Property::File(path) => path.as_os_str().len(),
            Property::Class(members) => weight(members),
            Property::List(items) => items.iter().map(of).sum(),
            _ => 0,
        };
        size_of::<(String, Property)>() + held
    }
    properties.iter().map(|(name, value)| name.len() + of(value)).sum()
}

/// Tiled writes alpha first: `#aarrggbb`.
pub(super) fn color(text: &str) -> Option<Color> {
    let Color { r, g, b, a } = text.parse().ok()?;
    Some(if text.len() == "#aarrggbb".len() { Color::rgba(g, b, a, r) } else { Color::rgba(r, g, b, a) })
}
