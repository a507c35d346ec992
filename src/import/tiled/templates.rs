//! The template files behind an object.

use std::rc::Rc;

use super::Import;
use super::document::{Document, Node};
use crate::import::Fault;
use crate::limits::MAP_DEPTH;

/// An object's template, that template's own, and so on. Each has an `object`, and is read once.
pub(super) fn of(import: &mut Import, object: Node) -> Result<Vec<Rc<Document>>, Fault> {
    let mut templates: Vec<Rc<Document>> = Vec::new();
    loop {
        let instance = match templates.last() {
            Some(template) => template.root().child("object").ok_or_else(|| template.root().lacks("object"))?,
            None => object,
        };
        let Some(path) = instance.path("template") else { return Ok(templates) };
        if templates.iter().any(|template| template.path == path) {
            let written = instance.string("template").unwrap_or_default();
            return Err(instance.fault(format!("the template `{written}` is made from itself")));
        }
        if templates.len() == MAP_DEPTH {
            return Err(instance.fault(format!("templates nest deeper than the limit of {MAP_DEPTH}")));
        }
        let template = match import.templates.get(&path) {
            Some(template) => template.clone(),
            None => Rc::new(Document::read(import.files, &path, "template", Some(instance))?),
        };
        import.templates.insert(path, template.clone());
        templates.push(template);
    }
}
