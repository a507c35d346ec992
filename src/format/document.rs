//! From text to the format's tables.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::diagnostic::LoadError;
use super::key::Key;
use super::report::{Findings, Message, Report};
use super::source::{Source, Span};
use super::syntax::report_syntax;
use super::tables::SceneFile;
use super::value::{Node, Rule, Value, number};
use super::{batches, overrides};
use crate::limits::{SCENE_TABLES, SCENE_VALUES};

pub(super) struct Document<'a> {
    pub(super) tables: SceneFile,
    /// The `track` list as it was parsed. Its values can be read only once their keys have been found.
    pub(super) tracks: Option<Spanned<DeValue<'a>>>,
}

impl<'a> Document<'a> {
    fn new(mut root: Spanned<DeValue<'a>>, report: Report<'a>) -> Option<Self> {
        apply_settings(&mut root, report);
        let tables = SceneFile::read(Node { value: &root, key: "", report }, &Rule::ANY)?;
        Some(Self { tables, tracks: root.get_ref().get("track").cloned() })
    }
}

/// Calls `build` with the report's source, unless that is too broken to look into.
pub(super) fn read<T>(report: Report<'_>, build: impl FnOnce(&Document<'_>) -> T) -> Option<T> {
    check_size(report)?;
    let (rest, sprites) = batches::read_sprites(report).unzip();
    let mut document = Document::new(parse_toml(rest.as_deref().unwrap_or(report.source.file()), report)?, report)?;
    if let Some(sprites) = sprites {
        document.tables.sprite = Key::new(sprites, Span::default());
    }
    Some(build(&document))
}

/// As [`read`], but the file is parsed in one piece, which `inspect` sees before any setting is applied.
pub(super) fn read_whole(report: Report<'_>, inspect: impl FnOnce(&Spanned<DeValue<'_>>)) -> Option<Document<'_>> {
    check_size(report)?;
    Document::new(parse_toml(report.source.file(), report).inspect(inspect)?, report)
}

/// Calls `edit` with a file as TOML, under some settings, and with the text in which its spans count.
pub(crate) fn with_settings<T>(
    file: &Path,
    text: &str,
    settings: &[String],
    edit: impl FnOnce(&Spanned<DeValue<'_>>, &str) -> Option<T>,
) -> Result<T, LoadError> {
    let (source, findings) = (&Source::new(text.to_owned(), settings), Findings::default());
    let report = Report { file, source, findings: &findings };
    let edited = check_size(report).and_then(|()| parse_toml(source.file(), report)).and_then(|mut root| {
        apply_settings(&mut root, report);
        if report.has_errors() { None } else { edit(&root, source.whole()) }
    });
    if edited.is_none() && !report.has_errors() {
        report.error(Span::default(), || "the change does not fit the way in which this file is laid out");
    }
    findings.finish(edited).1
}

/// `text` is the report's file, or a part of it in which everything keeps its place.
fn parse_toml<'a>(text: &'a str, report: Report<'_>) -> Option<Spanned<DeValue<'a>>> {
    let (root, errors) = DeTable::parse_recoverable(text);
    let document = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    if is_another_format(document.get_ref(), report) {
        return None;
    }
    if !errors.is_empty() {
        report_syntax(&errors, report);
        return None;
    }
    Some(document)
}

fn apply_settings<'a>(root: &mut Spanned<DeValue<'a>>, report: Report<'a>) {
    for (start, setting) in report.source.settings() {
        overrides::apply(root, start, setting, report);
    }
}

/// Refuses a file that is past a limit before it is parsed, which takes many times the memory of the text.
fn check_size(report: Report<'_>) -> Option<()> {
    let (text, mut tables, mut values) = (report.source.file(), 0, 0);
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Equals | TokenKind::Comma => values += 1,
            TokenKind::LeftCurlyBracket => tables += 1,
            TokenKind::LeftSquareBracket | TokenKind::Dot if text[span.end..].starts_with(char::is_alphabetic) => {
                tables += 1;
            }
            _ => continue,
        }
        if tables > SCENE_TABLES || values > SCENE_VALUES {
            let (what, limit) = if tables > SCENE_TABLES { ("tables", SCENE_TABLES) } else { ("values", SCENE_VALUES) };
            let message = Message::new(format!("too many {what}: the limit for a scene file is {limit}"));
            report.error(span.into(), || message.help("a map or a [[tilemap]] holds many tiles cheaply"));
            return None;
        }
    }
    Some(())
}

/// Reports a `format` other than ours, whose keys it would be noise to list as unknown.
fn is_another_format(document: &DeValue<'_>, report: Report<'_>) -> bool {
    let Some(format) = document.get("format") else { return false };
    let Some(version) = number(format.get_ref()).filter(|version| *version != 1.0) else { return false };
    report.error(format.span().into(), || {
        let help = if version > 1.0 { "update Pixloom to read this file" } else { "write `format = 1`" };
        Message::new(format!("unknown format {version}: this version of Pixloom reads format 1")).help(help)
    });
    true
}
