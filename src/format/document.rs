//! From text to the format's tables.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::batches::{self, BATCH_SIZE, Batch};
use super::key::Key;
use super::report::{Message, Report};
use super::syntax::report_syntax;
use super::tables::{SceneFile, SpriteTable};
use super::{overrides, precheck, read};

pub(super) type SpriteList = Key<Vec<Key<SpriteTable>>>;

/// A scene file's tables. Its later sprites are parsed only as they are needed.
pub(super) struct Document {
    pub(super) tables: SceneFile,
    pub(super) later_sprites: Vec<Batch>,
}

/// The report's source, unless it is too broken to look into.
pub(super) fn parse(report: Report<'_>) -> Option<Document> {
    let file = report.source.file();
    let sprites = precheck::count_sprites(report)?;
    // A setting finds its sprite by name or number, among all of them.
    let sets_sprite =
        |(_, setting): (_, &str)| setting.trim_start_matches([' ', '\t', '"', '\'']).starts_with("sprite");
    let is_cut = sprites > BATCH_SIZE as u64 && !report.source.settings().any(sets_sprite);
    let later_sprites = if is_cut { batches::find(file) } else { Vec::new() };
    precheck::find_room(if is_cut { file.len() as u64 } else { 0 }, report)?;
    let text = batches::without(file, &later_sprites);
    precheck::find_room_to_parse(&text, later_sprites.iter().map(|batch| batch.sprites).sum(), report)?;

    let (root, errors) = DeTable::parse_recoverable(&text);
    let mut document = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    if is_another_format(document.get_ref(), report) {
        return None;
    }
    if !errors.is_empty() {
        report_syntax(errors, 0, report);
        return None;
    }
    for (start, setting) in report.source.settings() {
        overrides::apply(&mut document, start, setting, report);
    }
    match read::read(&document, "", 0, report) {
        Key::Given(tables, _) => Some(Document { tables, later_sprites }),
        _ => None,
    }
}

/// The sprites of one batch.
pub(super) fn parse_batch(batch: &Batch, report: Report<'_>) -> SpriteList {
    let (text, offset) = batch.document(report.source.file());
    if precheck::find_room_to_parse(&text, 0, report).is_none() {
        return Key::Mistaken;
    }
    let (root, errors) = DeTable::parse_recoverable(&text);
    match root.get_ref().get("sprite") {
        Some(list) if errors.is_empty() => read::read(list, "sprite", offset, report),
        _ => {
            report_syntax(errors, offset, report);
            Key::Mistaken
        }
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
