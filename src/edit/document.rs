//! A scene file's text, as something to edit.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::spelling::Wanted;
use super::splices::splices;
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
            let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
            let wanted = Wanted { value, schema: schema_json(), source, file_length: self.text.len(), newline };
            // All but the last rounds add or remove a value, and a value takes at least one byte.
            rewrite(self.text.clone(), wanted, source.len() + 2)
        })?;
        Ok(())
    }
}

/// Changes the text until it parses to what is wanted.
fn rewrite(mut text: String, wanted: Wanted<'_>, most_rounds: usize) -> Option<String> {
    for _ in 0..most_rounds {
        let root = Spanned::new(0..0, DeValue::Table(DeTable::parse(&text).ok()?.into_inner()));
        let mut splices = splices(&text, &root, wanted);
        if splices.is_empty() {
            return Some(text);
        }
        splices.sort_by_key(|splice| splice.range.start);
        let (mut changed, mut kept_from) = (String::with_capacity(text.len()), 0);
        for splice in splices {
            changed.extend([&text[kept_from..splice.range.start], &splice.text]);
            kept_from = splice.range.end;
        }
        text = changed + &text[kept_from..];
    }
    None
}
