//! Looks up the names that a file declares, and reports those that are missing or repeated.

use std::collections::BTreeMap;

use crate::format::key::Key;
use crate::format::report::{Message, Report};
use crate::format::source::Span;

/// The names of one kind that a file declares.
pub(super) struct Declared<'a, T> {
    kind: &'static str,
    entries: BTreeMap<Box<str>, (T, Span)>,
    /// Whether a mistake hid a declaration, so that a name which is not found may be right.
    has_gaps: bool,
    report: Report<'a>,
}

impl<'a, T: Copy> Declared<'a, T> {
    pub(super) fn new(kind: &'static str, has_gaps: bool, report: Report<'a>) -> Self {
        Self { kind, entries: BTreeMap::new(), has_gaps, report }
    }

    pub(super) fn insert(&mut self, name: &str, span: Span, value: T) {
        let first = self.entries.entry(name.into()).or_insert((value, span)).1;
        if first != span {
            self.report.error(span, || {
                let message = Message::new(format!("there is already a {} named `{name}`", self.kind));
                let line = self.report.source.line(first);
                line.into_iter().fold(message, |message, line| message.note(format!("the first is on line {line}")))
            });
        }
    }

    pub(super) fn declare(&mut self, name: &Key<String>, value: T) {
        self.has_gaps |= name.is_mistaken();
        if let Some((name, span)) = name.given() {
            self.insert(name, span, value);
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<T> {
        self.entries.get(name).map(|(value, _)| *value)
    }

    /// As [`get`](Self::get), but a name that is not found is a mistake.
    pub(super) fn find(&self, name: &str, span: Span) -> Option<T> {
        let found = self.get(name);
        if found.is_none() && !self.has_gaps {
            self.report.error(span, || {
                let message = Message::new(format!("no {} is named `{name}`", self.kind));
                if self.entries.is_empty() {
                    return message.note(format!("this file gives no {} a name", self.kind));
                }
                message.suggest(name, self.entries.keys().map(|name| &**name))
            });
        }
        found
    }
}
