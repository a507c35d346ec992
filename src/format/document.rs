//! From text to the format's tables.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::key::Key;
use super::report::{Message, Report};
use super::source::Span;
use super::tables::SceneFile;
use super::{overrides, precheck, read};

/// The tables of the report's source, unless it is too broken to look into.
pub(super) fn parse(report: Report<'_>) -> Option<SceneFile> {
    if !precheck::admits(report) {
        return None;
    }
    let (root, errors) = DeTable::parse_recoverable(report.source.file());
    let mut document = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    if is_another_format(document.get_ref(), report) {
        return None;
    }
    if !errors.is_empty() {
        report_syntax(errors, report);
        return None;
    }
    for (start, setting) in report.source.settings() {
        overrides::apply(&mut document, start, setting, report);
    }
    match read::read(&document, report) {
        Key::Given(file, _) => Some(file),
        _ => None,
    }
}

/// Reports a `format` other than ours, whose keys it would be noise to list as unknown.
fn is_another_format(document: &DeValue<'_>, report: Report<'_>) -> bool {
    let Some(format) = document.get("format") else { return false };
    let Some(version) = read::number(format.get_ref()).filter(|version| *version != 1.0) else { return false };
    report.error(format.span().into(), || {
        let help = if version > 1.0 { "update Pixloom to read this file" } else { "write `format = 1`" };
        Message::new(format!("unknown format {version}: this version of Pixloom reads format 1")).help(help)
    });
    true
}

/// Reports mistakes of syntax, less those that come of the parser's own recovery.
fn report_syntax(mut errors: Vec<toml::de::Error>, report: Report<'_>) {
    let span_of = |error: &toml::de::Error| Span::from(error.span().unwrap_or_default());
    errors.sort_by_key(|error| report.source.line(span_of(error)));
    errors.dedup_by_key(|error| report.source.line(span_of(error)));
    for error in errors {
        let span = span_of(&error);
        report.error(span, || syntax_message(&error, report.source.text(span)));
        if may_be_unclosed(&error) {
            break;
        }
    }
}

/// Whether the parser may have run on past a missing bracket, so that every later line looks wrong.
fn may_be_unclosed(error: &toml::de::Error) -> bool {
    ["missing comma", "inline table"].iter().any(|words| error.message().contains(words))
}

/// The parser's message about the text `found`, with help for what people often type.
pub(super) fn syntax_message(error: &toml::de::Error, found: &str) -> Message {
    let says = |words: [&str; 2]| words.iter().any(|words| error.message().contains(words));
    let message = Message::new(error.message());
    if let Some(space) = found.chars().find(|character| character.is_whitespace() && !character.is_ascii()) {
        message.help(format!("U+{:04X} looks like a space, but is not one", u32::from(space)))
    } else if says(["invalid float", "invalid boolean"]) && found.starts_with(char::is_alphabetic) {
        // To the parser, `integer` is a misspelt `inf` and `top` a misspelt `true`.
        Message::new(format!("`{found}` is not a value")).help("text must be quoted; true and false are lower case")
    } else if says(["escape", "unicode value"]) {
        message.help(BACKSLASH)
    } else if may_be_unclosed(error) {
        message.help("a `]` or `}` may be missing before this")
    } else {
        message
    }
}

pub(super) const BACKSLASH: &str =
    "between double quotes a backslash starts an escape: write a path with `/`, or between single quotes";
