//! Custom properties.

use super::context::Context;
use super::document::{Node, color};
use super::element::whole;
use crate::import::fault::excerpt;
use crate::scene::{Color, Properties, Property};

/// The properties of an element, or the members of a class.
pub(super) fn read(context: &mut Context, owner: Node) -> Properties {
    let listed = owner.all("properties").flat_map(|properties| properties.all("property"));
    listed.map(|node| (node.string("name").unwrap_or_default().to_owned(), value(context, node))).collect()
}

fn value(context: &mut Context, node: Node) -> Property {
    // Text of several lines is the element's content.
    let text = node.written("value").unwrap_or(&node.element.text);
    let (kind, word) = (node.string("type").unwrap_or("string"), text.trim());
    let number = if word.is_empty() { "0" } else { word };
    let typed = match kind {
        "bool" => ["0", "1", "false", "true"]
            .iter()
            .position(|it| it.eq_ignore_ascii_case(number))
            .map(|place| Property::Bool(place % 2 == 1)),
        "int" => whole(number).map(Property::Int),
        "float" => number.parse().ok().map(Property::Float),
        "color" => color(word).or(word.is_empty().then_some(Color::TRANSPARENT)).map(Property::Color),
        "file" => Some(Property::File(node.path("value").unwrap_or_default())),
        "object" => whole(number).map(Property::Object),
        "class" => Some(Property::Class(read(context, node))),
        "list" => Some(Property::List(node.all("item").map(|item| value(context, item)).collect())),
        // Tiled too keeps a type that it does not know as text.
        _ => Some(Property::String(text.to_owned())),
    };
    typed.unwrap_or_else(|| {
        let name = excerpt(node.string("name").unwrap_or_default());
        context.warn(node, format!("property `{name}` is kept as text: `{}` is no {kind}", excerpt(text)));
        Property::String(text.to_owned())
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
