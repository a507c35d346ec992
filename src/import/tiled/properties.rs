//! Custom properties.

use super::context::Context;
use super::document::{Node, color};
use super::element::whole;
use crate::import::fault::{Fault, excerpt};
use crate::limits::SPRITE_SIDE;
use crate::scene::{Color, Properties, Property, properties_bytes};

/// The properties of a map, a layer or a tile, over the defaults of its class.
pub(super) fn with_defaults(context: &mut Context, owner: Node, class: &str, usage: &str) -> Result<Properties, Fault> {
    let mut properties = defaults(context, owner, class, usage)?;
    apply(context, owner, &mut properties)?;
    Ok(properties)
}

/// A copy of the defaults of a class, for `owner`.
pub(super) fn defaults(context: &mut Context, owner: Node, class: &str, usage: &str) -> Result<Properties, Fault> {
    let Some(defaults) = context.defaults(class, usage) else { return Ok(Properties::new()) };
    context.keep(owner, properties_bytes(&defaults))?;
    Ok(Properties::clone(&defaults))
}

/// Lays the properties of an element, or the members of a class, over those that it inherits.
pub(super) fn apply(context: &mut Context, owner: Node, properties: &mut Properties) -> Result<(), Fault> {
    for node in owner.all("properties").flat_map(|listed| listed.all("property")) {
        let name = node.string("name").unwrap_or_default();
        let value = value(context, node, properties.remove(name))?;
        properties.insert(name.to_owned(), value);
    }
    Ok(())
}

fn value(context: &mut Context, node: Node, inherited: Option<Property>) -> Result<Property, Fault> {
    // Text of several lines is the element's content.
    let text = node.written("value").unwrap_or(&node.element.text);
    // JSON stores no types for the members of a class, so there the default's type holds.
    let kind = match (node.string("implied"), &inherited) {
        (Some("string"), Some(Property::Color(_))) => "color",
        (Some("string"), Some(Property::File(_))) => "file",
        (Some("int"), Some(Property::Float(_))) => "float",
        (Some("int"), Some(Property::Object(_))) => "object",
        (implied, _) => implied.or(node.string("type")).unwrap_or("string"),
    };
    let word = text.trim();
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
        "class" => {
            // A class stores only the members that it changes.
            let mut members = match inherited {
                Some(Property::Class(members)) => members,
                _ => defaults(context, node, node.string("propertytype").unwrap_or_default(), "property")?,
            };
            apply(context, node, &mut members)?;
            Some(Property::Class(members))
        }
        "list" => {
            Some(Property::List(node.all("item").map(|item| value(context, item, None)).collect::<Result<_, _>>()?))
        }
        // Tiled too keeps a type that it does not know as text.
        _ => Some(Property::String(text.to_owned())),
    };
    Ok(typed.unwrap_or_else(|| {
        let name = excerpt(node.string("name").unwrap_or_default());
        context.warn(node, format!("property `{name}` is kept as text: `{}` is no {kind}", excerpt(text)));
        Property::String(text.to_owned())
    }))
}

/// A property that Pixloom reads as a number. Tiled makes a new property text unless it is told otherwise.
pub(super) fn number(property: &Property) -> Option<f64> {
    let number = property.as_f64().or_else(|| property.as_str()?.trim().parse().ok())?;
    (number.abs() <= f64::from(SPRITE_SIDE)).then_some(number)
}
