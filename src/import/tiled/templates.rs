//! The template files behind an object.

use std::rc::Rc;

use super::context::Context;
use super::document::{Document, Node};
use crate::import::fault::Fault;
use crate::limits::MAP_DEPTH;

/// An object's template, that template's own, and so on, as far as they exist. Each has an `object`, and is read once.
pub(super) fn of(context: &mut Context, object: Node) -> Result<Vec<Rc<Document>>, Fault> {
    let mut templates: Vec<Rc<Document>> = Vec::new();
    loop {
        let instance = match templates.last() {
            Some(template) => template.root().child("object").ok_or_else(|| template.root().lacks("object"))?,
            None => object,
        };
        let Some(path) = instance.path("template") else { return Ok(templates) };
        if !context.templates.contains_key(&path) {
            let template = match Document::read(context.files, &path, "template", instance) {
                Err(fault) if fault.is_missing => {
                    context.files.warn(fault.so("objects that are made from it keep only their own values"));
                    None
                }
                template => Some(Rc::new(template?)),
            };
            context.keep(instance, template.as_ref().map_or(0, |template| template.text.len().saturating_mul(16)))?;
            context.templates.insert(path.clone(), template);
        }
        let Some(template) = context.templates[&path].clone() else { return Ok(templates) };
        if templates.iter().any(|earlier| Rc::ptr_eq(earlier, &template)) {
            let written = instance.string("template").unwrap_or_default();
            return Err(instance.fault(format!("the template `{written}` is made from itself")));
        }
        if templates.len() == MAP_DEPTH {
            return Err(instance.fault(format!("templates nest deeper than the limit of {MAP_DEPTH}")));
        }
        templates.push(template);
    }
}
