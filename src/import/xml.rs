//! Parses XML within the budget.

use roxmltree::{Document, Error, ParsingOptions};

use super::budget::Budget;
use super::fault::line_at;
use crate::limits::MAP_NODES;

/// About what a tag or an attribute takes, parsed and in an importer's own form together.
const BYTES_PER_NODE: u64 = 256;

/// The error is a line and a message.
pub(super) fn parse<'a>(text: &'a str, budget: &Budget) -> Result<Document<'a>, (usize, String)> {
    // Old maps and property lists have a doctype, so one is allowed. None has entities, which can unpack without end.
    if let Some(start) = text.find("<!DOCTYPE").and_then(|_| text.find("<!ENTITY")) {
        return Err((line_at(text, start), "it declares an XML entity, which no editor does".into()));
    }
    let nodes = (text.matches('<').count() + text.matches('=').count()) as u64;
    budget.lend(text.len() as u64 + nodes * BYTES_PER_NODE).map_err(|message| (1, message))?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAP_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => (1, format!("it has more XML nodes than the limit of {MAP_NODES}")),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            (text.lines().count().max(1), "it is cut short: the XML ends before its last tag".into())
        }
        error => (error.pos().row as usize, format!("it is not well-formed XML: {error}")),
    })
}
