//! What the readers of one map share.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::document::{Document, Node, color};
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::scene::{Color, Properties};

/// A class that a project defines.
pub(super) struct Class {
    /// What may have it, in Tiled's words: "property", "map", "layer", "object" or "tile". `None` is anything.
    pub(super) uses: Option<Vec<String>>,
    pub(super) defaults: Rc<Properties>,
}

pub(super) struct Context<'f, 'r> {
    pub(super) files: &'f mut Files<'r>,
    /// `None` for one that is missing.
    pub(super) templates: HashMap<PathBuf, Option<Rc<Document>>>,
    pub(super) classes: HashMap<String, Vec<Class>>,
}

impl<'f, 'r> Context<'f, 'r> {
    pub(super) fn new(files: &'f mut Files<'r>) -> Self {
        Self { files, templates: HashMap::new(), classes: HashMap::new() }
    }

    /// The members of a class, if the project has one of that name for this use.
    pub(super) fn defaults(&self, class: &str, usage: &str) -> Option<Rc<Properties>> {
        let suits = |class: &&Class| class.uses.as_ref().is_none_or(|uses| uses.iter().any(|it| it == usage));
        Some(self.classes.get(class)?.iter().find(suits)?.defaults.clone())
    }

    pub(super) fn warn(&mut self, node: Node, message: impl ToString) {
        self.files.warn(node.fault(message));
    }

    /// For a value that Tiled takes as absent if it cannot read it.
    pub(super) fn or_absent<T>(&mut self, value: Result<Option<T>, Fault>) -> Option<T> {
        value.unwrap_or_else(|fault| {
            self.files.warn(fault.so("it is ignored"));
            None
        })
    }

    /// Charges the budget for what is made of `node`.
    pub(super) fn keep(&mut self, node: Node, bytes: usize) -> Result<(), Fault> {
        self.files.budget.keep(bytes as u64).map_err(|message| node.fault(message))
    }

    /// Tiled opens a file with a colour that it cannot read, and ignores the colour.
    pub(super) fn color(&mut self, node: Node, key: &str) -> Option<Color> {
        let text = node.string(key)?;
        let color = if key == "trans" { color(&format!("#{}", text.trim_start_matches('#'))) } else { color(text) };
        if color.is_none() {
            self.warn(node, format!("`{key}` is ignored: `{}` is not #rrggbb or #aarrggbb", excerpt(text)));
        }
        color
    }
}
