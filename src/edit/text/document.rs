//! A scene file's text, as something to edit.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::item::{Item, Kind};
use super::spelling::{Value, Wanted};
use super::splices::{Round, spliced, splices};
use crate::format::{LoadError, schema_json, with_settings};

/// The text of a scene file. An edit keeps its comments, order, spacing, spelling, BOM and line endings.
///
/// ```
/// let mut document = pixloom::Document::new("yard.toml", "[camera]\npitch = 30.0  # degrees\n");
/// document.set(&["camera.pitch=45", "camera.scroll=smooth"])?;
/// assert_eq!(document.text(), "[camera]\npitch = 45  # degrees\nscroll = \"smooth\"\n");
/// # Ok::<(), pixloom::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    path: PathBuf,
    text: String,
}

impl Document {
    /// The text of the file at `path`. Nothing is read: the path is for messages.
    pub fn new(path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        Self { path: path.as_ref().to_owned(), text: text.into() }
    }

    /// The text as it is now.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Writes into the text what [`Loader::set`](crate::Loader::set) would override with each `KEY=VALUE`.
    ///
    /// It does not check that the keys exist or that their values are right. Loading the result does.
    ///
    /// # Errors
    ///
    /// If the text is not TOML, or a setting is malformed or names no item. The text is then as it was.
    pub fn set(&mut self, settings: &[impl AsRef<str>]) -> Result<(), LoadError> {
        let settings: Vec<_> = settings.iter().map(|setting| setting.as_ref().to_owned()).collect();
        self.text = with_settings(&self.path, &self.text, &settings, |value, source| {
            let newline = self.newline();
            let wanted = Wanted { value, schema: schema_json(), source, file_length: self.text.len(), newline };
            // All but the last rounds add or remove a value, and a value takes at least one byte.
            rewrite(self.text.clone(), wanted, source.len() + 2)
        })?;
        Ok(())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn newline(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// Changes the keys of any number of items, each of which is listed once. All share each parse.
    pub(crate) fn assign(&mut self, assignments: &[Assignment]) -> Option<()> {
        let wanted: Vec<_> = assignments.iter().map(|it| parse(&it.keys)).collect::<Option<_>>()?;
        let (newline, schema) = (self.newline(), &serde_json::Value::Null);
        // Each round but the last adds or removes one key of an item.
        let most_keys = assignments.iter().map(|it| it.keys.matches('=').count() + it.removed.len()).max();
        for _ in 0..=most_keys.unwrap_or(0) {
            let (root, mut splices, mut is_done) = (parse(&self.text)?, Vec::new(), true);
            for (Assignment { item, keys, removed }, value) in assignments.iter().zip(&wanted) {
                let wanted = Wanted { value, schema, source: keys, file_length: keys.len(), newline };
                let old = (item.kind.key(), item.kind.list(&root).get(item.index)?);
                match Round::new(&self.text, newline).assign(old, wanted, removed) {
                    ControlFlow::Continue(replaced) => splices.extend(replaced),
                    ControlFlow::Break(splice) => {
                        splices.push(splice);
                        is_done = false;
                    }
                }
            }
            self.text = spliced(&self.text, splices);
            if is_done {
                return Some(());
            }
        }
        None
    }

    /// Adds an item after the others of its kind. Each of its keys is one `key = value`.
    pub(crate) fn add(&mut self, kind: Kind, keys: &[String]) -> Option<()> {
        let splices = Round::new(&self.text, self.newline()).add_item(&parse(&self.text)?, kind, keys);
        self.text = spliced(&self.text, splices);
        Some(())
    }

    /// Adds a copy of each item, as it is written, after the others of its kind.
    pub(crate) fn copy(&mut self, items: &[Item]) -> Option<()> {
        let (root, round) = (parse(&self.text)?, Round::new(&self.text, self.newline()));
        let splices = Kind::ALL.iter().flat_map(|kind| round.copy_items(&root, *kind, &kind.indices(items))).collect();
        self.text = spliced(&self.text, splices);
        Some(())
    }

    pub(crate) fn remove(&mut self, items: &[Item]) -> Option<()> {
        let (root, round) = (parse(&self.text)?, Round::new(&self.text, self.newline()));
        let splices =
            Kind::ALL.iter().flat_map(|kind| round.remove_items(kind.list(&root), &kind.indices(items))).collect();
        self.text = spliced(&self.text, splices);
        Some(())
    }
}

/// New values for some of an item's keys.
pub(crate) struct Assignment {
    pub(crate) item: Item,
    /// Lines of TOML.
    pub(crate) keys: String,
    /// Keys to take away.
    pub(crate) removed: &'static [&'static str],
}

impl Assignment {
    pub(crate) fn new(item: Item, keys: String) -> Self {
        Self { item, keys, removed: &[] }
    }
}

pub(super) fn parse(text: &str) -> Option<Value<'_>> {
    Some(Spanned::new(0..0, DeValue::Table(DeTable::parse(text).ok()?.into_inner())))
}

/// Changes the text until it parses to what is wanted.
fn rewrite(mut text: String, wanted: Wanted<'_>, most_rounds: usize) -> Option<String> {
    for _ in 0..most_rounds {
        let splices = splices(&text, &parse(&text)?, wanted);
        if splices.is_empty() {
            return Some(text);
        }
        text = spliced(&text, splices);
    }
    None
}
