//! The text and XML forms of BMFont, which hold the same records.
//!
//! `bmfont_rs` reads these too, but refuses what common tools write: the id -1, negative spacing, fractions and extra
//! keys. It also reserves memory for whatever count a file declares.

use std::path::Path;

use bmfont_rs::{Char, Charset, Chnl, Font, Kerning, Packing};

use super::STAND_IN;
use crate::import::Fault;

pub(super) fn font(text: &str, path: &Path, warnings: &mut Vec<Fault>) -> Result<Font, Fault> {
    let mut builder = Builder::default();
    if text.trim_start().starts_with('<') {
        let xml = roxmltree::Document::parse(text).map_err(|error| {
            Fault::new(path, format!("it is not well-formed XML: {error}")).at_line(error.pos().row as usize)
        })?;
        for node in xml.descendants() {
            let values = node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
            builder.add(&Record { tag: node.tag_name().name(), values }).map_err(|message| {
                Fault::new(path, message).at_line(xml.text_pos_at(node.range().start).row as usize)
            })?;
        }
    } else {
        for (number, line) in (1..).zip(text.lines()) {
            builder.add(&Record::from_line(line)).map_err(|message| Fault::new(path, message).at_line(number))?;
        }
    }

    let Builder { font, has_common, declared_chars, is_distance_field } = builder;
    if !has_common {
        return Err(Fault::new(path, "it is not a BMFont file in the text, XML or binary form"));
    }
    // Some tools count a character that they do not write.
    if declared_chars > font.chars.len() + 1 {
        let message =
            format!("it declares {declared_chars} characters and has {}; it may be cut short", font.chars.len());
        warnings.push(Fault::new(path, message));
    }
    if is_distance_field {
        warnings.push(Fault::new(path, "its pages are distance fields, but are drawn as plain pixels"));
    }
    Ok(font)
}

/// A line of text or an XML element.
struct Record<'a> {
    tag: &'a str,
    values: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    /// `tag key=value key="value"`. Nothing is escaped, so only a quote that ends a word ends a value.
    fn from_line(line: &'a str) -> Self {
        let word = |text: &'a str| text.split_once([' ', '\t']).unwrap_or((text, ""));
        let (tag, mut rest) = word(line.trim());
        let mut values = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => {
                    let mut quotes = quoted.match_indices('"').map(|(at, _)| (&quoted[..at], &quoted[at + 1..]));
                    quotes.find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace)).unwrap_or((quoted, ""))
                }
                None => word(after),
            };
            values.push((key.trim(), value));
        }
        Self { tag, values }
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.values.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    /// To the nearest whole number.
    fn optional<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>, String> {
        let number = |text: &str| {
            let value = text.trim().parse::<f64>().ok().filter(|value| value.is_finite());
            let whole = value.and_then(|value| T::try_from((value + 0.5).floor() as i64).ok());
            whole.ok_or_else(|| format!("`{}` cannot have `{key}={text}`", self.tag))
        };
        self.text(key).map(number).transpose()
    }

    fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T, String> {
        self.optional(key)?.ok_or_else(|| format!("`{}` has no `{key}`", self.tag))
    }

    fn character(&self, key: &str) -> Result<u32, String> {
        if self.text(key) == Some("-1") { Ok(STAND_IN) } else { self.number(key) }
    }
}

#[derive(Default)]
struct Builder {
    font: Font,
    has_common: bool,
    declared_chars: usize,
    is_distance_field: bool,
}

impl Builder {
    /// Keeps what drawing needs.
    fn add(&mut self, record: &Record) -> Result<(), String> {
        let Font { info, common, pages, chars, kernings } = &mut self.font;
        match record.tag {
            "info" => {
                info.unicode = record.text("unicode") != Some("0");
                info.charset = Charset::from(record.text("charset").unwrap_or_default());
                info.outline = record.optional("outline").ok().flatten().unwrap_or(0);
            }
            "common" => {
                self.has_common = true;
                common.line_height = record.number("lineHeight")?;
                common.base =
                    record.optional::<i16>("base")?.map_or(common.line_height, |base| base.max(0).cast_unsigned());
                common.packed = record.text("packed") == Some("1");
                if record.text("alphaChnl") == Some("2") {
                    common.alpha_chnl = Packing::GlyphOutline;
                }
            }
            "page" => {
                let id = usize::from(record.number::<u8>("id")?);
                pages.resize(pages.len().max(id + 1), String::new());
                pages[id] = record.text("file").ok_or("`page` has no `file`")?.to_owned();
            }
            "chars" => self.declared_chars = record.optional("count")?.unwrap_or(0),
            "char" => chars.push(Char {
                id: record.character("id")?,
                x: record.number("x")?,
                y: record.number("y")?,
                width: record.number("width")?,
                height: record.number("height")?,
                xoffset: record.optional("xoffset")?.unwrap_or(0),
                yoffset: record.optional("yoffset")?.unwrap_or(0),
                xadvance: record.number("xadvance")?,
                page: record.optional("page")?.unwrap_or(0),
                chnl: record.optional::<u8>("chnl")?.and_then(|bits| Chnl::try_from(bits).ok()).unwrap_or_default(),
            }),
            "kerning" => {
                kernings.push(Kerning::new(
                    record.character("first")?,
                    record.character("second")?,
                    record.number("amount")?,
                ));
            }
            "distanceField" => self.is_distance_field = true,
            _ => {}
        }
        Ok(())
    }
}
