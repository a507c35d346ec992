//! A scene file's text, as something to edit.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::item::{Item, Kind};
use super::spelling::{Value, Wanted};
use super::splices::{Form, Round, children, spliced, splices};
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
        self.text = with_settings(&self.path, &self.text, &settings, |value, source| self.rewritten(value, source))?;
        Ok(())
    }

    /// Takes a key out of the text, if it is there. It is named as in a setting: `sprite.ana.tint`.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set), and if it names an item of a list in place of a key.
    pub fn unset(&mut self, key: &str) -> Result<(), LoadError> {
        // A setting finds the key and marks it, because the new value's span lies past the end of the file.
        self.text = with_settings(&self.path, &self.text, &[format!("{key}=0")], |marked, source| {
            let round = Round::new(source, self.newline());
            self.rewritten(&without_marked(marked, &round, self.text.len())?, source)
        })?;
        Ok(())
    }

    /// The text, changed until it parses to `value`, whose spans count in `source`.
    fn rewritten(&self, value: &Value<'_>, source: &str) -> Option<String> {
        let (mut text, newline) = (self.text.clone(), self.newline());
        let wanted = Wanted { value, schema: schema_json(), source, file_length: text.len(), newline };
        // All but the last rounds add or remove a value, and a value takes at least one byte.
        for _ in 0..source.len() + 2 {
            let splices = splices(&text, &parse(&text)?, wanted);
            if splices.is_empty() {
                return Some(text);
            }
            text = spliced(&text, splices);
        }
        None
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
                    ControlFlow::Break(first) => {
                        splices.extend(first);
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

/// A value less the keys that a setting gave it, and less the tables that only those keys implied.
fn without_marked<'a>(value: &Value<'a>, round: &Round<'_>, file_length: usize) -> Option<Value<'a>> {
    let is_marked = |value: &Value<'_>| value.span().start > file_length;
    let kept = match value.get_ref() {
        DeValue::Array(items) if items.iter().any(is_marked) => return None,
        DeValue::Array(items) => {
            DeValue::Array(items.iter().map(|item| without_marked(item, round, file_length)).collect::<Option<_>>()?)
        }
        DeValue::Table(table) => {
            let mut kept = DeTable::new();
            for (key, entry) in table.iter().filter(|(_, entry)| !is_marked(entry)) {
                let entry = without_marked(entry, round, file_length)?;
                if round.form(&entry) != Form::Implied || children(&entry).next().is_some() {
                    kept.insert(key.clone(), entry);
                }
            }
            DeValue::Table(kept)
        }
        other => other.clone(),
    };
    Some(Spanned::new(value.span(), kept))
}
