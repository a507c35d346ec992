//! The text that a scene was read from, and places in it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

use codespan_reporting::files::{self, Files};

/// Characters shown before, in and after the underlined part. A generated file may be one line.
const CONTEXT: usize = 100;

/// Bytes of a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// A scene file and then each setting on a line of its own, so that one span can name a place in any.
pub(super) struct Source {
    text: String,
    file_end: usize,
    settings: Vec<Range<usize>>,
    line_starts: OnceCell<Vec<usize>>,
}

impl Source {
    pub(super) fn new(mut text: String, settings: &[String]) -> Self {
        let file_end = text.len();
        let append = |setting: &String| {
            text.push('\n');
            text.push_str(setting);
            text.len() - setting.len()..text.len()
        };
        let settings = settings.iter().map(append).collect();
        Self { text, file_end, settings, line_starts: OnceCell::new() }
    }

    /// The text in which spans count.
    pub(super) fn whole(&self) -> &str {
        &self.text
    }

    pub(super) fn file(&self) -> &str {
        &self.text[..self.file_end]
    }

    /// Each setting, and where it starts.
    pub(super) fn settings(&self) -> impl Iterator<Item = (usize, &str)> {
        self.settings.iter().map(|range| (range.start, &self.text[range.clone()]))
    }

    pub(super) fn text(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub(super) fn is_setting(&self, span: Span) -> bool {
        span.start as usize > self.file_end
    }

    /// The line of the file on which a span starts, from 1. A setting has none.
    pub(super) fn line(&self, span: Span) -> Option<usize> {
        let starts = self.line_starts.get_or_init(|| files::line_starts(self.file()).collect());
        (!self.is_setting(span)).then(|| starts.partition_point(|start| *start <= span.start as usize))
    }

    /// The first line of a span, ready to show.
    pub(super) fn excerpt(&self, file: &Path, span: Span) -> Excerpt {
        let start = self.text.floor_char_boundary(span.start as usize);
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let rest = self.text[start..].lines().next().unwrap_or_default();
        let before = &self.text[line_start..start];
        let (inside, after) = rest.split_at(rest.floor_char_boundary((span.end as usize).saturating_sub(start)));

        let column = before.chars().count();
        let mut text = match column.saturating_sub(CONTEXT) {
            0 => printable(before, CONTEXT),
            hidden => format!("...{}", printable(&before.chars().skip(hidden).collect::<String>(), CONTEXT)),
        };
        let underline_start = text.len();
        text += &printable(inside, CONTEXT);
        let underline = underline_start..text.len();
        text += &printable(after, CONTEXT);

        let line = self.line(span);
        let name = if line.is_some() { printable(&file.to_string_lossy(), usize::MAX) } else { "--set".to_owned() };
        Excerpt { name, line: line.unwrap_or(1), column: column + 1, text, underline }
    }
}

/// The first `most` characters, with control characters replaced so that they cannot reach a terminal.
pub(super) fn printable(text: &str, most: usize) -> String {
    let mut characters =
        text.chars().map(|c| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c });
    let shown: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() { shown + "..." } else { shown }
}

/// One line of a file, which codespan takes for the whole file.
pub(super) struct Excerpt {
    name: String,
    line: usize,
    column: usize,
    text: String,
    pub(super) underline: Range<usize>,
}

impl<'a> Files<'a> for Excerpt {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(&self.name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, (): (), _byte: usize) -> Result<usize, files::Error> {
        Ok(0)
    }

    fn line_range(&'a self, (): (), _index: usize) -> Result<Range<usize>, files::Error> {
        Ok(0..self.text.len())
    }

    fn line_number(&'a self, (): (), _index: usize) -> Result<usize, files::Error> {
        Ok(self.line)
    }

    fn column_number(&'a self, (): (), _index: usize, _byte: usize) -> Result<usize, files::Error> {
        Ok(self.column)
    }
}
