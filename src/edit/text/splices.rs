//! Compares a parsed text with what it should mean, and finds the bytes to replace.
//!
//! Changed values are independent, so one round replaces them all. Adding or removing a key moves its neighbours, so
//! a round ends at the first, and the text is parsed again.

use std::ops::{ControlFlow, Range};

use toml::de::DeValue;

use super::spelling::{Value, Wanted, dotted};

/// Bytes of the text, and what takes their place.
pub(super) struct Splice {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

pub(super) fn insertion(at: usize, text: String) -> Splice {
    Splice { range: at..at, text }
}

/// The text with all of the splices made. Only removals may overlap.
pub(super) fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.range.start);
    let (mut changed, mut kept_from) = (String::with_capacity(text.len()), 0);
    for splice in splices {
        changed.extend([&text[kept_from..splice.range.start.max(kept_from)], &splice.text]);
        kept_from = splice.range.end.max(kept_from);
    }
    changed + &text[kept_from..]
}

/// The changes of one round. There are none if `root`, which was parsed from `text`, is as wanted.
pub(super) fn splices<'a>(text: &'a str, root: &'a Value<'a>, wanted: Wanted<'a>) -> Vec<Splice> {
    let mut round = Round::new(text, wanted.newline);
    match round.compare(root, wanted, Holder { table: root, depth: 0 }) {
        ControlFlow::Break(splices) => splices,
        ControlFlow::Continue(()) => round.replaced,
    }
}

/// How a value is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// After an `=` or in a list.
    Inline,
    /// The top level of the file.
    Root,
    /// A table with a `[header]`.
    Section,
    /// A list of tables with `[[headers]]`.
    Sections,
    /// A table that is only a part of dotted keys or of other tables' headers.
    Implied,
}

/// The section or inline table from which the keys at some place count, and the length of its path.
#[derive(Clone, Copy)]
struct Holder<'a> {
    table: &'a Value<'a>,
    depth: usize,
}

pub(super) struct Round<'a> {
    pub(super) text: &'a str,
    pub(super) newline: &'a str,
    /// Whether keys that are not wanted stay.
    keeps_others: bool,
    /// The keys from the top level to the value being compared.
    path: Vec<&'a str>,
    replaced: Vec<Splice>,
}

pub(super) fn children<'a>(value: &'a Value<'a>) -> impl Iterator<Item = &'a Value<'a>> {
    let entries = value.get_ref().as_table().into_iter().flat_map(|table| table.values());
    entries.chain(value.get_ref().as_array().into_iter().flatten())
}

impl<'a> Round<'a> {
    pub(super) fn new(text: &'a str, newline: &'a str) -> Self {
        Self { text, newline, keeps_others: false, path: Vec::new(), replaced: Vec::new() }
    }

    /// Gives an item of a list the keys that are wanted, and takes some others away. A `Break` needs another round.
    pub(super) fn assign(
        mut self,
        (list, item): (&'a str, &'a Value<'a>),
        wanted: Wanted<'a>,
        unwanted: &[&str],
    ) -> ControlFlow<Vec<Splice>, Vec<Splice>> {
        let holder = Holder { table: item, depth: 1 };
        if let Some(value) = unwanted.iter().find_map(|key| item.get_ref().get(*key)) {
            return ControlFlow::Break(self.remove(value, holder));
        }
        (self.path, self.keeps_others) = (vec![list], true);
        self.compare(item, wanted, holder)?;
        ControlFlow::Continue(self.replaced)
    }

    fn compare(&mut self, old: &'a Value<'a>, new: Wanted<'a>, holder: Holder<'a>) -> ControlFlow<Vec<Splice>> {
        let form = self.form(old);
        match (old.get_ref(), new.value.get_ref()) {
            (DeValue::Table(table), DeValue::Table(wanted)) => {
                let holder = if form == Form::Implied { holder } else { Holder { table: old, depth: self.path.len() } };
                // Adding comes first, so that a table of dotted keys never loses its last one and its place.
                for (key, entry) in new.entries() {
                    self.path.push(key);
                    match table.get(key) {
                        Some(old) => self.compare(old, entry, holder)?,
                        None => return ControlFlow::Break(self.add(old, entry, holder)),
                    }
                    self.path.pop();
                }
                let mut others = table.iter().filter(|(key, _)| !wanted.contains_key(&**key.get_ref()));
                if let Some((_, unwanted)) = others.next().filter(|_| !self.keeps_others) {
                    return ControlFlow::Break(self.remove(unwanted, holder));
                }
            }
            (DeValue::Array(items), DeValue::Array(_)) if form == Form::Inline => {
                let wanted = new.items();
                // Items that only move up or down the list keep their comments, so the list's end is matched first.
                let is_kept = |(old, new): &(&'a Value<'a>, &Wanted<'a>)| {
                    items.len() != wanted.len() && self.is_as_wanted(old, **new, holder)
                };
                let tail = items.iter().rev().zip(wanted.iter().rev()).take_while(is_kept).count();
                let (old_end, new_end) = (items.len() - tail, wanted.len() - tail);
                items[..old_end]
                    .iter()
                    .zip(&wanted[..new_end])
                    .try_for_each(|(old, new)| self.compare(old, *new, holder))?;
                let added = Vec::from_iter(wanted[..new_end].iter().skip(old_end).map(|item| item.spelt("")));
                self.replaced.extend(match added.is_empty() {
                    true => self.remove_items(items, &Vec::from_iter(new_end..old_end)),
                    false => self.insert_items(old, old_end, &added),
                });
            }
            (DeValue::Array(items), DeValue::Array(_)) if are_tables(new) => {
                let wanted = new.items();
                items.iter().zip(&wanted).try_for_each(|(old, new)| self.compare(old, *new, holder))?;
                let last = &items[items.len() - 1];
                if let Some(next) = wanted.get(items.len()) {
                    let header = format!("[[{}]]", dotted(&self.path));
                    return ControlFlow::Break(vec![self.section(last, header, &next.entries())]);
                } else if items.len() > wanted.len() {
                    return ControlFlow::Break(self.remove(last, holder));
                }
            }
            _ if form != Form::Inline => return ControlFlow::Break(self.remove(old, holder)),
            _ if new.is_met_by(old, self.text) => {}
            _ => self.replaced.push(Splice { range: old.span(), text: new.spelt(&self.text[old.span()]) }),
        }
        ControlFlow::Continue(())
    }

    fn is_as_wanted(&self, old: &'a Value<'a>, new: Wanted<'a>, holder: Holder<'a>) -> bool {
        let mut trial = Self { path: self.path.clone(), ..Self::new(self.text, self.newline) };
        trial.compare(old, new, holder).is_continue() && trial.replaced.is_empty()
    }

    pub(super) fn form(&self, value: &Value<'_>) -> Form {
        match (value.get_ref(), self.text[value.span()].chars().next()) {
            (DeValue::Table(_), None) => Form::Root,
            (DeValue::Table(_), Some('[')) => Form::Section,
            (DeValue::Table(_), Some(first)) if first != '{' => Form::Implied,
            (DeValue::Array(items), _) if items.first().is_some_and(|it| self.form(it) == Form::Section) => {
                Form::Sections
            }
            _ => Form::Inline,
        }
    }

    /// The spans of the values that a table assigns itself, through dotted keys too, in the order of the text.
    pub(super) fn assigned(&self, table: &'a Value<'a>) -> Vec<Range<usize>> {
        let spans = children(table).flat_map(|value| match self.form(value) {
            Form::Inline => vec![value.span()],
            Form::Implied => self.assigned(value),
            _ => Vec::new(),
        });
        let mut spans: Vec<_> = spans.collect();
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// Where the last thing within a value ends, its sections included.
    pub(super) fn end(&self, value: &'a Value<'a>) -> usize {
        match self.form(value) {
            Form::Root => self.text.trim_end().len(),
            Form::Inline => value.span().end,
            _ => children(value).map(|child| self.end(child)).fold(value.span().end, usize::max),
        }
    }

    /// The line that holds a byte, without its line ending or the file's BOM.
    pub(super) fn line(&self, at: usize) -> Range<usize> {
        let first = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
        let start = self.text[..at].rfind('\n').map_or(first, |newline| newline + 1);
        start..self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |end| at + end)
    }

    /// Adds the last key of the path to `table`.
    fn add(&self, table: &'a Value<'a>, new: Wanted<'a>, holder: Holder<'a>) -> Vec<Splice> {
        let (form, last, newline) = (self.form(table), self.assigned(table).pop(), self.newline);
        let (entry, (key, within)) = (new.assigned_to(&self.path[holder.depth..]), self.path.split_last().unzip());
        let takes_sections = form == Form::Root || form == Form::Implied && last.is_none();
        vec![match last {
            _ if takes_sections && new.value.get_ref().is_table() => {
                // A table that holds only tables, such as `image`, needs no header of its own.
                let (mut path, mut entries) = (self.path.clone(), new.entries());
                while let [(name, only)] = entries[..]
                    && path.len() == 1
                    && new.schema["additionalProperties"].is_object()
                    && only.value.get_ref().is_table()
                {
                    path.push(name);
                    entries = only.entries();
                }
                self.section(table, format!("[{}]", dotted(&path)), &entries)
            }
            _ if takes_sections && are_tables(new) => {
                self.section(table, format!("[[{}]]", dotted(&self.path)), &new.items()[0].entries())
            }
            Some(last) if self.form(holder.table) == Form::Inline => {
                let entry_span = self.entry(holder.table, last);
                return self.insert_after(entry_span, holder.table, &[entry]);
            }
            Some(last) => {
                let line = &self.text[self.line(last.start)];
                let indent = &line[..line.len() - line.trim_start().len()];
                self.new_line(last.end, &format!("{indent}{entry}"))
            }
            None if form == Form::Inline && self.text[table.span()].contains('#') => {
                insertion(table.span().end - 1, format!("{entry} "))
            }
            None if form == Form::Inline => Splice { range: table.span(), text: format!("{{ {entry} }}") },
            None if form == Form::Section => self.new_line(table.span().end, &entry),
            // An editor looks for its `#:schema` comment on the first line.
            None if form == Form::Root && self.text[self.line(0)].starts_with("#:") => self.new_line(0, &entry),
            None if form == Form::Root => insertion(self.line(0).start, format!("{entry}{newline}")),
            None => {
                let header = format!("[{}]", dotted(within.unwrap_or_default()));
                self.section(table, header, &[(key.unwrap_or(&""), new)])
            }
        }]
    }

    /// New text on the lines after the one that holds a byte. That line keeps its own ending.
    pub(super) fn new_line(&self, after: usize, text: &str) -> Splice {
        let end = self.line(after).end;
        match self.text[end..].find('\n') {
            Some(length) => insertion(end + length + 1, format!("{text}{}", self.newline)),
            None => insertion(end, format!("{}{text}", self.newline)),
        }
    }

    /// A value of an inline table together with its key.
    fn entry(&self, table: &'a Value<'a>, value: Range<usize>) -> Range<usize> {
        let before = self.assigned(table).into_iter().rfind(|before| before.end < value.start);
        let after_comma = before.and_then(|before| self.comma_after(before.end)).unwrap_or(table.span().start) + 1;
        self.next_token(after_comma)..value.end
    }

    /// A new section, on the lines after a value.
    fn section(&self, after: &'a Value<'a>, header: String, entries: &[(&str, Wanted<'_>)]) -> Splice {
        let lines = entries.iter().map(|(key, value)| value.assigned_to(&[key]));
        let (text, newline) = ([header].into_iter().chain(lines).collect::<Vec<_>>().join(self.newline), self.newline);
        let line = self.line(self.end(after));
        if line.is_empty() {
            insertion(line.end, text + newline)
        } else {
            self.new_line(line.end, &format!("{newline}{text}"))
        }
    }

    /// Removes a value or, if it is written in several places, one of them.
    fn remove(&self, value: &'a Value<'a>, holder: Holder<'a>) -> Vec<Splice> {
        let (form, span) = (self.form(value), value.span());
        if let Some(child) = children(value).last().filter(|_| form != Form::Inline) {
            return self.remove(child, holder);
        }
        let (mut entries, braces) = (self.assigned(holder.table), holder.table.span());
        let range = if self.form(holder.table) != Form::Inline {
            self.line(span.start).start..self.next_line(span.end)
        } else if entries.len() == 1 && !self.text[braces.clone()].contains('\n') {
            braces.start + 1..braces.end - 1
        } else {
            let index = entries.partition_point(|before| before.end < span.start);
            entries[index] = self.entry(holder.table, span);
            return self.remove_inline(&entries, &[index]);
        };
        vec![Splice { range, text: String::new() }]
    }
}

/// Whether a value is a list of one or more tables.
fn are_tables(list: Wanted<'_>) -> bool {
    list.value.get_ref().as_array().is_some_and(|all| !all.is_empty() && all.iter().all(|it| it.get_ref().is_table()))
}
