//! One tree for both of Tiled's syntaxes, in the shape of the XML one, and typed access to it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use glam::DVec2;

use super::{json, xml};
use crate::import::{Fault, Files};

#[derive(Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    /// The byte of the file at which it starts.
    pub(super) start: usize,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    /// Cells that the file lists one by one, which would be too many as children.
    pub(super) gids: Vec<u32>,
}

impl Element {
    /// About what a tag, an attribute or a JSON value takes, parsed and in this tree together.
    pub(super) const BYTES_PER_NODE: u64 = 256;

    pub(super) fn new(name: &str, start: usize) -> Self {
        Self { name: name.to_owned(), start, ..Self::default() }
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<String>) -> Self {
        self.attributes.push((key.to_owned(), value.into()));
        self
    }
}

/// A mistake of syntax, and its line.
pub(super) struct Malformed(pub(super) usize, pub(super) String);

pub(super) fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}

/// A map, a tileset or a template.
pub(super) struct Document {
    pub(super) path: PathBuf,
    /// The files that led to it, nearest first.
    pub(super) chain: Vec<PathBuf>,
    pub(super) text: String,
    root: Element,
}

impl Document {
    /// Reads a file that has to be a `kind`: "map", "tileset" or "template".
    pub(super) fn read(files: &mut Files, path: &Path, kind: &str, referrer: Option<Node>) -> Result<Self, Fault> {
        let trace = |fault| if let Some(referrer) = referrer { referrer.led_to(fault) } else { fault };
        let text = files.text(path).map_err(trace)?;
        // The content decides, since Tiled lets a file have any extension.
        let root = if text.trim_start().starts_with('{') { json::parse(&text) } else { xml::parse(&text) };
        let root = root.map_err(|Malformed(line, message)| trace(Fault::new(path, message).at_line(line)))?;
        let chain = referrer.map(|node| [std::slice::from_ref(&node.document.path), &node.document.chain].concat());
        let document = Self { path: path.to_owned(), chain: chain.unwrap_or_default(), text, root };
        match document.root.name.as_str() {
            name if name == kind => Ok(document),
            name @ ("map" | "tileset" | "template") => {
                Err(document.root().fault(format!("it is a Tiled {name}, not a {kind}")))
            }
            _ => Err(document.root().fault(format!("it is not a Tiled {kind}"))),
        }
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node { document: self, element: &self.root }
    }
}

/// An element that knows its file, so that it can say where a mistake is.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) document: &'a Document,
    pub(super) element: &'a Element,
}

impl<'a> Node<'a> {
    pub(super) fn name(self) -> &'a str {
        &self.element.name
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.element.children.iter().map(move |element| Self { element, ..self })
    }

    pub(super) fn all(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(super) fn child(self, name: &'a str) -> Option<Self> {
        self.all(name).next()
    }

    /// An attribute as it is written, even if it is empty.
    pub(super) fn written(self, key: &str) -> Option<&'a str> {
        self.element.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// Tiled treats an empty attribute as a missing one.
    pub(super) fn string(self, key: &str) -> Option<&'a str> {
        self.written(key).filter(|value| !value.is_empty())
    }

    /// Tiled 1.9 wrote `class` where earlier and later versions write `type`.
    pub(super) fn class(self) -> Option<&'a str> {
        self.string("class").or(self.string("type"))
    }

    pub(super) fn path(self, key: &str) -> Option<PathBuf> {
        self.string(key).map(|written| Files::resolve(&self.document.path, written))
    }

    pub(super) fn parsed<T>(
        self,
        key: &str,
        expected: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let wrong = |value| self.fault(format!("`{key}` is `{}`, and must be {expected}", excerpt(value)));
        self.string(key).map(|value| parse(value.trim()).ok_or_else(|| wrong(value))).transpose()
    }

    /// The range keeps every sum and product of a map's numbers finite.
    pub(super) fn number(self, key: &str) -> Result<Option<f64>, Fault> {
        self.parsed(key, "a number within ±2^31", number)
    }

    pub(super) fn vector(self, [x, y]: [&str; 2], default: f64) -> Result<DVec2, Fault> {
        Ok(DVec2::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub(super) fn count(self, key: &str) -> Result<Option<u32>, Fault> {
        self.parsed(key, "a whole number from 0 to 2^32", whole)
    }

    pub(super) fn required_count(self, key: &str) -> Result<u32, Fault> {
        self.count(key)?.ok_or_else(|| self.lacks(key))
    }

    pub(super) fn integer(self, key: &str) -> Result<Option<i32>, Fault> {
        self.parsed(key, "a whole number within ±2^31", whole)
    }

    pub(super) fn flag(self, key: &str) -> Result<Option<bool>, Fault> {
        self.choice(key, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    pub(super) fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, Fault> {
        let names = std::fmt::from_fn(|f| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            write!(f, "one of {}", names.join(", "))
        });
        self.parsed(key, names, |value| choices.iter().find(|(name, _)| *name == value).map(|(_, choice)| *choice))
    }

    pub(super) fn lacks(self, key: &str) -> Fault {
        self.fault(format!("this {} has no `{key}`", self.name()))
    }

    pub(super) fn fault(self, message: impl ToString) -> Fault {
        let Document { path, chain, text, .. } = self.document;
        let fault = Fault::new(path, message).at_line(line_at(text, self.element.start));
        chain.iter().fold(fault, |fault, referrer| fault.through(referrer))
    }

    /// Adds the way here to a fault in a file that this element names.
    pub(super) fn led_to(self, fault: Fault) -> Fault {
        self.document.chain.iter().fold(fault.through(&self.document.path), |fault, referrer| fault.through(referrer))
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= f64::from(1u32 << 31))
}

/// Reads `3` or `3.0`.
pub(super) fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let float = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0 && number.abs() < 9e15);
    T::try_from(text.parse().ok().or_else(|| float().map(|number| number as i64))?).ok()
}

/// As much of a value as a message can hold.
pub(super) fn excerpt(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
