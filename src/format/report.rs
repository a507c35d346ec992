//! Collects the mistakes and warnings of one load.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::Path;

use codespan_reporting::diagnostic::{self, Label, Severity};
use codespan_reporting::term::{self, Chars, Config};

use super::diagnostic::{Diagnostic, LoadError};
use super::source::{Source, Span, printable};
use crate::import::Fault;

/// The most mistakes, and the most warnings, that get a message. The rest are only counted, which keeps a load linear.
const LISTED: usize = 100;
/// Characters in a message or a note, which may quote anything that a file holds.
const LONGEST: usize = 1000;
const HELP: &str = "help: ";

/// What is wrong, and what to do about it.
pub(super) struct Message {
    cause: String,
    notes: Vec<String>,
}

impl Message {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), notes: Vec::new() }
    }

    pub(super) fn help(mut self, help: impl Display) -> Self {
        self.notes.push(format!("{HELP}{help}"));
        self
    }

    pub(super) fn note(mut self, note: impl Display) -> Self {
        self.notes.push(format!("note: {note}"));
        self
    }

    /// Names the known word that was meant or, if none is near, the first few.
    pub(super) fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST: usize = 32;
        let known: Vec<&str> = known.into_iter().collect();
        if let Some(nearest) = nearest(written, known.iter().copied()) {
            return self.help(format!("did you mean `{nearest}`?"));
        }
        match known.as_slice() {
            [] => self,
            [only] => self.help(format!("the only one is `{only}`")),
            _ => {
                let more = if known.len() > MOST { ", ..." } else { "" };
                self.help(format!("expected one of `{}`{more}", known[..known.len().min(MOST)].join("`, `")))
            }
        }
    }

    /// A fault in a file that the scene names.
    pub(super) fn of_fault(fault: &Fault) -> Self {
        Self::new(format!("{}: {}", place(&fault.file, fault.line), fault.message)).with_chain(fault)
    }

    fn with_chain(self, fault: &Fault) -> Self {
        fault.chain.iter().fold(self, |message, file| message.note(format!("reached through {}", file.display())))
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), notes: Vec::new() }
    }
}

/// The known word that is most like the written one, if any is like it at all.
pub(super) fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| word.chars().take(64).collect::<String>().to_lowercase().replace(['_', ' '], "-");
    let written = plain(written);
    // Edit distance finds typos, and Jaro-Winkler finds abbreviations. Of the words that begin with it, the first wins.
    let likeness = |word: &str| match written.len() >= 3 && word.len() > written.len() && word.starts_with(&written) {
        true => 0.85,
        false => {
            strsim::normalized_damerau_levenshtein(&written, word).max(strsim::jaro_winkler(&written, word) - 0.22)
        }
    };
    let alike = known.into_iter().map(|word| (likeness(&plain(word)), word)).filter(|(likeness, _)| *likeness >= 0.6);
    alike.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, word)| word)
}

fn place(file: &Path, line: Option<usize>) -> String {
    line.map_or_else(|| file.display().to_string(), |line| format!("{}:{line}", file.display()))
}

#[derive(Default)]
struct List {
    listed: Vec<(Span, Diagnostic)>,
    unlisted: usize,
}

impl List {
    fn add(&mut self, span: Span, diagnostic: impl FnOnce() -> Diagnostic) {
        if self.listed.len() < LISTED {
            self.listed.push((span, diagnostic()));
        } else {
            self.unlisted += 1;
        }
    }

    fn in_file_order(&mut self) -> Vec<Diagnostic> {
        self.listed.sort_by_key(|(span, _)| span.start);
        self.listed.drain(..).map(|(_, diagnostic)| diagnostic).collect()
    }
}

/// What a load has found so far.
#[derive(Default)]
pub(super) struct Findings {
    errors: RefCell<List>,
    warnings: RefCell<List>,
}

impl Findings {
    fn list(&self, severity: Severity) -> &RefCell<List> {
        if severity == Severity::Error { &self.errors } else { &self.warnings }
    }

    /// Notes a fault in a file that no key names.
    pub(super) fn fault(&self, severity: Severity, fault: &Fault) {
        self.list(severity).borrow_mut().add(Span::default(), || {
            let Message { cause, notes } = Message::of_fault(fault);
            let word = if severity == Severity::Error { "error" } else { "warning" };
            let notes: String = notes.iter().map(|note| format!("\n  = {}", printable(note, LONGEST))).collect();
            let shown = format!("{word}: {}{notes}", printable(&cause, LONGEST));
            Diagnostic {
                file: fault.file.clone(),
                line: fault.line,
                message: printable(&fault.message, LONGEST),
                help: None,
                shown,
            }
        });
    }

    /// The warnings, and what was loaded if there was no mistake.
    pub(super) fn finish<T>(self, loaded: Option<T>) -> (Vec<Diagnostic>, Result<T, LoadError>) {
        let (mut errors, mut warnings) = (self.errors.into_inner(), self.warnings.into_inner());
        let result = loaded
            .filter(|_| errors.listed.is_empty())
            .ok_or_else(|| LoadError { diagnostics: errors.in_file_order(), unlisted: errors.unlisted });
        let mut listed = warnings.in_file_order();
        if let Some(last) = listed.last_mut().filter(|_| warnings.unlisted > 0) {
            last.shown += &format!("\n\nwarning: {} more not shown", warnings.unlisted);
        }
        (listed, result)
    }
}

/// Adds to the [`Findings`] by places in one scene file.
///
/// Messages are closures because one that is not listed should cost nothing: a suggestion looks
/// at every name in the scene.
#[derive(Clone, Copy)]
pub(super) struct Report<'a> {
    pub(super) file: &'a Path,
    pub(super) source: &'a Source,
    pub(super) findings: &'a Findings,
}

impl Report<'_> {
    pub(super) fn error<M: Into<Message>>(self, span: Span, message: impl FnOnce() -> M) {
        self.add(Severity::Error, span, message);
    }

    pub(super) fn warning<M: Into<Message>>(self, span: Span, message: impl FnOnce() -> M) {
        self.add(Severity::Warning, span, message);
    }

    pub(super) fn has_errors(self) -> bool {
        !self.findings.errors.borrow().listed.is_empty()
    }

    /// Whether further mistakes are only counted.
    pub(super) fn is_full(self) -> bool {
        self.findings.errors.borrow().listed.len() == LISTED
    }

    fn add<M: Into<Message>>(self, severity: Severity, span: Span, message: impl FnOnce() -> M) {
        self.findings.list(severity).borrow_mut().add(span, || {
            let Message { cause, notes } = message().into();
            let message = printable(&cause, LONGEST);
            let excerpt = self.source.excerpt(self.file, span);
            let diagnostic = diagnostic::Diagnostic::new(severity)
                .with_message(&message)
                .with_label(Label::primary((), excerpt.underline.clone()))
                .with_notes(notes.iter().map(|note| printable(note, LONGEST)).collect());
            let config = Config { chars: Chars::ascii(), ..Config::default() };
            let shown = term::emit_into_string(&config, &excerpt, &diagnostic).unwrap_or_else(|_| message.clone());
            Diagnostic {
                file: self.file.to_owned(),
                line: self.source.line(span),
                message,
                help: notes.iter().find_map(|note| note.strip_prefix(HELP)).map(|help| printable(help, LONGEST)),
                shown: shown.trim_end().into(),
            }
        });
    }
}
