//! The XML syntax: `.tmx`, `.tsx` and `.tx`.

use roxmltree::{Error, Node, ParsingOptions};

use super::element::{Element, Malformed, whole};
use crate::import::budget::Budget;
use crate::import::fault::{excerpt, line_at};
use crate::limits::{MAP_DEPTH, MAP_NODES};

pub(super) fn parse(text: &str, budget: &Budget) -> Result<Element, Malformed> {
    // Old maps have a doctype, so one is allowed. None has entities, which can unpack without end.
    if let Some(start) = text.find("<!DOCTYPE").and_then(|_| text.find("<!ENTITY")) {
        return Err(Malformed(line_at(text, start), "it declares an XML entity, which Tiled never does".into()));
    }
    let nodes = (text.matches('<').count() + text.matches('=').count()) as u64;
    budget.lend(text.len() as u64 + nodes * Element::BYTES_PER_NODE).map_err(|message| Malformed(1, message))?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAP_NODES, ..ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => Malformed(1, format!("it has more XML nodes than the limit of {MAP_NODES}")),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            Malformed(text.lines().count().max(1), "it is cut short: the XML ends before its last tag".into())
        }
        error => Malformed(error.pos().row as usize, format!("it is not well-formed XML: {error}")),
    })?;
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
