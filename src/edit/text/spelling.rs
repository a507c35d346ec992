//! Writes values and keys as TOML.

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::DeValue;

use crate::format::{number, quoted};

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A value that the text should have.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) value: &'a Value<'a>,
    /// The schema of its key, which says whether `1.50` is a number or text.
    pub(super) schema: &'a Json,
    /// The text that its span counts in: the file, and then the settings.
    pub(super) source: &'a str,
    pub(super) file_length: usize,
    /// The file's line ending.
    pub(super) newline: &'a str,
}

impl<'a> Wanted<'a> {
    /// The part of the schema that has a keyword, among the ways in which the key may be written.
    fn schema_for(self, keyword: &str) -> &'a Json {
        let ways = self.schema["anyOf"].as_array().into_iter().flatten();
        &ways.into_iter().find(|way| way.get(keyword).is_some()).unwrap_or(self.schema)[keyword]
    }

    /// A table's entries, in the order in which they were written.
    pub(super) fn entries(self) -> Vec<(&'a str, Self)> {
        let entry = |(key, value): (&'a Spanned<std::borrow::Cow<'a, str>>, _)| {
            let name: &str = key.get_ref();
            let schema = self.schema_for("properties").get(name).unwrap_or(self.schema_for("additionalProperties"));
            (name, Self { value, schema, ..self })
        };
        let mut entries: Vec<_> = self.value.get_ref().as_table().into_iter().flatten().map(entry).collect();
        entries.sort_by_key(|(_, entry)| entry.value.span().start);
        entries
    }

    pub(super) fn items(self) -> Vec<Self> {
        let items = self.value.get_ref().as_array().into_iter().flatten();
        items.map(|value| Self { value, schema: self.schema_for("items"), ..self }).collect()
    }

    fn written(self) -> &'a str {
        &self.source[self.value.span()]
    }

    /// Its words, if it is text. A setting for a key that takes only text needs no quotes around a number.
    fn words(self) -> Option<&'a str> {
        match self.value.get_ref() {
            DeValue::String(words) => Some(words),
            DeValue::Array(_) | DeValue::Table(_) => None,
            _ => {
                (self.schema["type"] == "string" && self.value.span().start > self.file_length).then(|| self.written())
            }
        }
    }

    /// Whether a value that is neither a list nor a table means the same.
    pub(super) fn is_met_by(self, old: &Value<'_>, text: &str) -> bool {
        match (self.words(), old.get_ref()) {
            (Some(new), DeValue::String(old)) => new.replace("\r\n", "\n") == old.replace("\r\n", "\n"),
            (None, old) if number(old).is_some() && number(old) == number(self.value.get_ref()) => true,
            (Some(_), _) | (_, DeValue::String(_) | DeValue::Array(_) | DeValue::Table(_)) => false,
            _ => text[old.span()] == *self.written(),
        }
    }

    /// The value as it follows an `=`. Text takes the quotes of the value that it `replaces`, if it can.
    pub(super) fn spelt(self, replaces: &str) -> String {
        if let Some(words) = self.words() {
            let lines = words.replace("\r\n", "\n");
            let is_plain = |quote| !lines.contains(|c: char| c == quote || c.is_control() && c != '\n' && c != '\t');
            let has_lines = lines.contains('\n');
            let block = |quotes: &str, lines: &str| format!("{quotes}\n{lines}{quotes}").replace('\n', self.newline);
            let is_block = has_lines && is_plain('\0');
            // Text that gains its first line break has no style to keep.
            let model = if has_lines && !replaces.contains('\n') && !replaces.contains(r"\n") {
                self.written()
            } else {
                replaces
            };
            return match model.as_bytes() {
                [b'\'', b'\'', b'\'', ..] if is_block && !lines.contains("'''") => block("'''", &lines),
                [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] if is_block => {
                    text_block(&lines).replace('\n', self.newline)
                }
                [b'\'', ..] if !has_lines && is_plain('\'') => format!("'{words}'"),
                _ => quoted(words),
            };
        }
        match self.value.get_ref() {
            DeValue::Array(_) => {
                format!("[{}]", self.items().iter().map(|item| item.spelt("")).collect::<Vec<_>>().join(", "))
            }
            DeValue::Table(table) if table.is_empty() => "{}".to_owned(),
            DeValue::Table(_) => {
                let entries: Vec<_> = self.entries().iter().map(|(key, value)| value.assigned_to(&[key])).collect();
                format!("{{ {} }}", entries.join(", "))
            }
            _ => self.written().to_owned(),
        }
    }

    pub(super) fn assigned_to(self, path: &[&str]) -> String {
        format!("{} = {}", dotted(path), self.spelt(""))
    }
}

/// Lines of text between triple quotes.
pub(crate) fn text_block(lines: &str) -> String {
    let escaped = lines.replace('\\', r"\\").replace(r#"""""#, r#"""\""#);
    format!("\"\"\"\n{escaped}\"\"\"")
}

pub(super) fn dotted(path: &[&str]) -> String {
    let is_bare = |key: &str| !key.is_empty() && key.bytes().all(|c| c.is_ascii_alphanumeric() || b"_-".contains(&c));
    path.iter().map(|key| if is_bare(key) { (*key).to_owned() } else { quoted(key) }).collect::<Vec<_>>().join(".")
}
