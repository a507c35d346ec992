//! The four forms of BMFont, which hold the same records, and the XML of FontBuilder, which Heaps games use.
//!
//! `bmfont_rs` reads the binary form. It reads the others too, but refuses what common tools write: the id -1, negative
//! spacing, fractions and extra keys. It also reserves memory for whatever count a file declares.

use std::cell::LazyCell;
use std::path::Path;
use std::str::FromStr;

use bmfont_rs::{Char, Charset, Chnl, Font, Kerning, LoadSettings, Packing};
use serde_json::Value;

use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::{json, xml};

/// The id, written -1, of the glyph that stands for missing characters.
pub(super) const STAND_IN: u32 = u32::MAX;

/// What a font's file says.
#[derive(Default)]
pub(super) struct Records {
    pub(super) font: Font,
    /// Whether the baseline is not given, and must be found from the glyphs.
    pub(super) lacks_baseline: bool,
    pub(super) is_distance_field: bool,
    has_common: bool,
    declared_chars: usize,
    /// In FontBuilder's XML, a character holds the kerning pairs that it starts.
    last_char: Option<u32>,
}

pub(super) fn read(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Records, Fault> {
    if bytes.starts_with(b"BMF") {
        let font =
            binary(bytes).map_err(|error| Fault::new(path, format!("it is not a whole BMFont file: {error}")))?;
        return Ok(Records { font, ..Records::default() });
    }
    // Only the face's name, which is not used, is commonly in another encoding.
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    files.budget.lend(16 * text.len() as u64).map_err(|message| Fault::new(path, message))?;
    let mut records = Records::default();
    if text.trim_start().starts_with('{') {
        let root: Value = json::parse(files, path, text, "a BMFont file")?;
        records.add_json("font", &root).map_err(|message| Fault::new(path, message))?;
    } else if text.trim_start().starts_with('<') {
        let cleaned = LazyCell::new(|| without_names(text));
        let xml = xml::parse(text, &files.budget).or_else(|_| xml::parse(&cleaned, &files.budget));
        let xml = xml.map_err(|(line, message)| Fault::new(path, message).at_line(line))?;
        for node in xml.descendants() {
            let values = node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
            records.add(&Record { tag: node.tag_name().name(), values }).map_err(|message| {
                Fault::new(path, message).at_line(xml.text_pos_at(node.range().start).row as usize)
            })?;
        }
    } else {
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            records.add(&Record::from_line(line)).map_err(|message| Fault::new(path, message).at_line(number))?;
        }
    }

    let Records { ref mut font, has_common, declared_chars, .. } = records;
    if !has_common {
        return Err(Fault::new(path, "it is not a BMFont file in the text, XML, JSON or binary form"));
    }
    // Some tools count a character that they do not write.
    if declared_chars > font.chars.len() + 1 {
        let message =
            format!("it declares {declared_chars} characters and has {}; it may be cut short", font.chars.len());
        files.warn(Fault::new(path, message));
    }
    // FontBuilder names no page: it has the font's own name.
    if records.last_char.is_some() {
        font.pages.push(format!("{}.png", path.file_stem().unwrap_or_default().to_string_lossy()));
    }
    Ok(records)
}

fn binary(mut bytes: Vec<u8>) -> bmfont_rs::Result<Font> {
    // The first block ends in the face's name, which is in a Windows code page and is not used.
    const FACE: usize = 23;
    if bytes.get(4) == Some(&1) {
        bytes.iter_mut().skip(FACE).take_while(|byte| **byte != 0).for_each(|byte| *byte = b'?');
    }
    bmfont_rs::binary::from_bytes_ext(&bytes, &LoadSettings::default().ignore_counts())
}

/// XML less the `face` and `letter` attributes. They are not used, and exporters write `&`, `<` and `"` in them as is.
fn without_names(xml: &str) -> String {
    let names = regex_lite::Regex::new(r#" (?:letter="[^\n]?[^"\n]*"|face="[^"\n]*")([\s/>])"#);
    names.map_or_else(|_| xml.to_owned(), |names| names.replace_all(xml, "$1").into_owned())
}

/// A line of text, an XML element or a JSON object.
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
                // Some tools leave a name with spaces unquoted. It lasts until the next key.
                None if matches!(key.trim(), "file" | "face") => {
                    let next_key = after.find('=').map(|at| after[..at].rfind([' ', '\t']).unwrap_or(0));
                    let (name, rest) = after.split_at(next_key.unwrap_or(after.len()));
                    (name.trim_end(), rest)
                }
                // Old versions of Hiero leave no space after a long number: `id=128512x=0`.
                None if word(after).0.contains('=') => after.split_at(after.find(char::is_alphabetic).unwrap_or(0)),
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

    /// A character that is written as itself, or as `&#N;` escaped once more.
    fn letter(&self, key: &str) -> Result<u32, String> {
        let text = self.text(key).unwrap_or_default();
        let escaped = text.strip_prefix("&#").and_then(|number| number.strip_suffix(';')?.parse().ok());
        escaped.or(text.chars().next().map(u32::from)).ok_or_else(|| format!("`{}` has no `{key}`", self.tag))
    }

    /// Whole numbers with spaces between them.
    fn list<T: FromStr, const N: usize>(&self, key: &str) -> Result<[T; N], String> {
        let numbers = self.text(key).unwrap_or_default().split_whitespace().map(|number| number.parse().ok());
        let numbers = numbers.collect::<Option<Vec<T>>>().and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| format!("`{}` must have {N} whole numbers in `{key}`", self.tag))
    }
}

impl Records {
    /// Adds a JSON value whose key is `tag`. Lists are `"chars": [..]` or, converted from XML, `"chars": {"char": [..]}`.
    fn add_json(&mut self, tag: &str, value: &Value) -> Result<(), String> {
        match value {
            Value::String(file) if tag == "page" => self.font.pages.push(file.clone()),
            Value::Array(items) => items.iter().try_for_each(|item| self.add_json(tag.trim_end_matches('s'), item))?,
            Value::Object(members) => {
                let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let scalars = members.iter().filter(|(_, value)| !value.is_object() && !value.is_array());
                let texts: Vec<_> =
                    scalars.map(|(key, value)| (key.trim_start_matches(['@', '_', '-']), text(value))).collect();
                self.add(&Record { tag, values: texts.iter().map(|(key, text)| (*key, text.as_str())).collect() })?;
                if matches!(tag, "font" | "pages" | "chars" | "kernings") {
                    members.iter().try_for_each(|(key, value)| self.add_json(key, value))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps what drawing needs.
    fn add(&mut self, record: &Record) -> Result<(), String> {
        let Font { info, common, pages, chars, kernings } = &mut self.font;
        match record.tag {
            "info" => {
                info.unicode = !matches!(record.text("unicode"), Some("0" | "false"));
                info.charset = Charset::from(record.text("charset").unwrap_or_default());
                info.outline = record.optional("outline").ok().flatten().unwrap_or(0);
            }
            "common" => {
                self.has_common = true;
                common.line_height = record.number("lineHeight")?;
                common.base =
                    record.optional::<i16>("base")?.map_or(common.line_height, |base| base.max(0).cast_unsigned());
                common.scale_w = record.optional("scaleW").ok().flatten().unwrap_or(0);
                common.scale_h = record.optional("scaleH").ok().flatten().unwrap_or(0);
                common.packed = matches!(record.text("packed"), Some("1" | "true"));
                if record.text("alphaChnl") == Some("2") {
                    common.alpha_chnl = Packing::GlyphOutline;
                }
            }
            "page" => {
                let id = usize::from(record.number::<u8>("id")?);
                pages.resize(pages.len().max(id + 1), String::new());
                pages[id] = record.text("file").ok_or("`page` has no `file`")?.to_owned();
            }
            "chars" => self.declared_chars = record.optional("count").ok().flatten().unwrap_or(0),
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
                chnl: record
                    .optional::<u8>("chnl")
                    .ok()
                    .flatten()
                    .and_then(|bits| Chnl::try_from(bits).ok())
                    .unwrap_or_default(),
            }),
            "kerning" => {
                kernings.push(Kerning::new(
                    record.character("first")?,
                    record.character("second")?,
                    record.number("amount")?,
                ));
            }
            "Font" if record.text("height").is_some() => {
                (self.has_common, self.lacks_baseline, info.unicode) = (true, true, true);
                common.line_height = record.number("height")?;
            }
            "Char" => {
                let ([x, y, width, height], [xoffset, yoffset]) = (record.list("rect")?, record.list("offset")?);
                let (id, xadvance) = (*self.last_char.insert(record.letter("code")?), record.number("width")?);
                chars.push(Char { id, x, y, width, height, xoffset, yoffset, xadvance, ..Char::default() });
            }
            "Kerning" => {
                let first = self.last_char.ok_or("`Kerning` is not inside a `Char`")?;
                kernings.push(Kerning::new(first, record.letter("id")?, record.number("advance")?));
            }
            "distanceField" => self.is_distance_field = true,
            _ => {}
        }
        Ok(())
    }
}
