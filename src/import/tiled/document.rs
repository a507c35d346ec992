//! A file of either syntax, and typed access to its elements.

use std::cell::OnceCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use glam::{DVec2, UVec2};

use super::element::{Element, Malformed, whole};
use super::{json, xml};
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::import::kind::Kind;
use crate::limits::SPRITE_SIDE;
use crate::scene::Color;

/// A map, a tileset, a template or a project.
pub(super) struct Document {
    pub(super) path: PathBuf,
    /// The files that led to it, nearest first.
    pub(super) chain: Vec<PathBuf>,
    pub(super) text: String,
    /// The bytes at which its lines end, found when the first fault needs them.
    line_ends: OnceCell<Vec<usize>>,
    root: Element,
}

impl Document {
    /// Reads the file that `referrer` names, which has to be a `kind`: "tileset" or "template".
    pub(super) fn read(files: &mut Files, path: &Path, kind: &str, referrer: Node) -> Result<Self, Fault> {
        let found = files.find(path).and_then(|path| Ok((files.bytes(&path)?, path)));
        let (bytes, path) = found.map_err(|fault| referrer.led_to(fault))?;
        Self::parse(files, &path, bytes, kind, Some(referrer))
    }

    pub(super) fn parse(
        files: &mut Files,
        path: &Path,
        bytes: Vec<u8>,
        kind: &str,
        referrer: Option<Node>,
    ) -> Result<Self, Fault> {
        let trace = |fault| if let Some(referrer) = referrer { referrer.led_to(fault) } else { fault };
        // The content decides, since Tiled lets a file have any extension.
        let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_start().first().copied();
        if !matches!(start, Some(b'{' | b'<')) {
            return Err(trace(match Kind::of(path, &bytes) {
                found if found != Kind::named(path) => found.is_not(path, &format!("a Tiled {kind}")),
                _ => Fault::new(path, format!("it is not a Tiled {kind}: it starts as neither XML nor JSON does")),
            }));
        }
        let text = files.exported_text(path, bytes).map_err(trace)?;
        let root =
            if start == Some(b'{') { json::parse(&text, &files.budget) } else { xml::parse(&text, &files.budget) };
        let root = root.map_err(|Malformed(line, message)| trace(Fault::new(path, message).at_line(line)))?;
        let chain = referrer.map(|node| [std::slice::from_ref(&node.document.path), &node.document.chain].concat());
        let document =
            Self { path: path.to_owned(), chain: chain.unwrap_or_default(), text, line_ends: OnceCell::new(), root };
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

    /// The `tilewidth` and `tileheight` of a map or a tileset.
    pub(super) fn tile_size(self) -> Result<UVec2, Fault> {
        let side = |key| match self.required_count(key)? {
            side @ 1..=SPRITE_SIDE => Ok(side),
            side => Err(self.fault(format!("`{key}` is {side}, and must be from 1 to {SPRITE_SIDE}"))),
        };
        Ok(UVec2::new(side("tilewidth")?, side("tileheight")?))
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
        self.parsed(key, names, |value| {
            choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|(_, choice)| *choice)
        })
    }

    pub(super) fn lacks(self, key: &str) -> Fault {
        self.fault(format!("this {} has no `{key}`", self.name()))
    }

    pub(super) fn fault(self, message: impl ToString) -> Fault {
        let Document { path, chain, text, line_ends, .. } = self.document;
        let line_ends = line_ends.get_or_init(|| text.match_indices('\n').map(|(at, _)| at).collect());
        let fault = Fault::new(path, message).at_line(1 + line_ends.partition_point(|end| *end < self.element.start));
        chain.iter().fold(fault, |fault, referrer| fault.through(referrer))
    }

    /// Adds the files that led here to a fault in a file that this element names.
    pub(super) fn led_to(self, fault: Fault) -> Fault {
        self.document.chain.iter().fold(fault.through(&self.document.path), |fault, referrer| fault.through(referrer))
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= f64::from(1u32 << 31))
}

/// Tiled writes alpha first: `#aarrggbb`.
pub(super) fn color(text: &str) -> Option<Color> {
    let Color { r, g, b, a } = text.parse().ok()?;
    Some(if text.len() == "#aarrggbb".len() { Color::rgba(g, b, a, r) } else { Color::rgba(r, g, b, a) })
}
