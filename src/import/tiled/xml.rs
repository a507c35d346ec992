//! The XML syntax: `.tmx`, `.tsx` and `.tx`.

use roxmltree::Node;

use super::element::{Element, Malformed, whole};
use crate::import::budget::Budget;
use crate::import::fault::{excerpt, line_at};
use crate::import::xml;
use crate::limits::MAP_DEPTH;

pub(super) fn parse(text: &str, budget: &Budget) -> Result<Element, Malformed> {
    let document = xml::parse(text, budget).map_err(|(line, message)| Malformed(line, message))?;
    element(document.root_element(), 1)
}

fn element(node: Node, depth: usize) -> Result<Element, Malformed> {
    let malformed = |node: Node, message| Malformed(line_at(node.document().input_text(), node.range().start), message);
    if depth > MAP_DEPTH {
        return Err(malformed(node, format!("it nests deeper than the limit of {MAP_DEPTH}")));
    }
    let mut result = Element::new(node.tag_name().name(), node.range().start);
    result.attributes.extend(node.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())));
    let holds_cells = matches!(result.name.as_str(), "data" | "chunk");
    for child in node.children() {
        if child.is_text() {
            result.text.push_str(child.text().unwrap_or_default());
        } else if holds_cells && child.has_tag_name("tile") {
            let gid = child.attribute("gid").unwrap_or("0");
            result
                .gids
                .push(whole(gid).ok_or_else(|| malformed(child, format!("`{}` is not a tile id", excerpt(gid))))?);
        } else if child.is_element() {
            result.children.push(element(child, depth + 1)?);
        }
    }
    Ok(result)
}
