//! From text to the format's tables.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::key::Key;
use super::report::{Message, Report};
use super::syntax::report_syntax;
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
