//! Adds, copies and removes the items of a list, whether it is written as `[[sections]]` or as an inline array.

use std::ops::Range;

use super::item::Kind;
use super::spelling::Value;
use super::splices::{Form, Round, Splice, children, insertion};

impl<'a> Round<'a> {
    pub(super) fn add_item(&self, root: &'a Value<'a>, kind: Kind, keys: &[String]) -> Vec<Splice> {
        let is_inline = root.get_ref().get(kind.key()).is_some_and(|list| self.form(list) == Form::Inline);
        let written = match is_inline {
            true => format!("{{ {} }}", keys.join(", ")),
            false => format!("[[{}]]{}{}", kind.key(), self.newline, keys.join(self.newline)),
        };
        self.append(root, kind, &[written])
    }

    pub(super) fn copy_items(&self, root: &'a Value<'a>, kind: Kind, indices: &[usize]) -> Vec<Splice> {
        let written = |item| Vec::from_iter(self.pieces(item).into_iter().map(|it| &self.text[it])).join(self.newline);
        let copies = Vec::from_iter(indices.iter().filter_map(|index| kind.list(root).get(*index)).map(written));
        if copies.is_empty() { Vec::new() } else { self.append(root, kind, &copies) }
    }

    /// `indices` rise. A comment above an item stays, because it may be about the items that follow too.
    pub(super) fn remove_items(&self, list: &'a [Value<'a>], indices: &[usize]) -> Vec<Splice> {
        if list.first().is_none_or(|item| self.form(item) == Form::Inline) {
            return self.remove_inline(&Vec::from_iter(list.iter().map(Value::span)), indices);
        }
        let pieces = indices.iter().filter_map(|index| list.get(*index)).flat_map(|item| self.pieces(item));
        pieces.map(|piece| Splice { range: self.with_blank_line(piece), text: String::new() }).collect()
    }

    /// Removes some of the items of an inline array, or of the entries of an inline table.
    pub(super) fn remove_inline(&self, spans: &[Range<usize>], indices: &[usize]) -> Vec<Splice> {
        let chosen = indices.iter().filter_map(|index| spans.get(*index).cloned());
        let mut removed = Vec::from_iter(chosen.flat_map(|span| self.with_comma(span)));
        // On one line, the comma goes from before a last item that has none after it.
        let kept = spans.iter().enumerate().rfind(|(index, _)| indices.binary_search(index).is_err());
        if let Some(((_, kept), last)) = kept.zip(spans.last()).filter(|((_, kept), last)| kept != last)
            && self.comma_after(last.end).is_none()
            && !self.text[kept.end..last.end].contains('\n')
        {
            removed.retain(|range| range.start < kept.end);
            removed.push(kept.end..last.end);
        }
        removed.into_iter().map(|range| Splice { range, text: String::new() }).collect()
    }

    /// Where an item is written: its braces, or else the lines of its section and of each section within it.
    pub(super) fn pieces(&self, item: &'a Value<'a>) -> Vec<Range<usize>> {
        let within = |table| children(table).filter(|child| self.form(child) != Form::Inline);
        let mut pieces = Vec::from_iter(match self.form(item) {
            Form::Inline => return vec![item.span()],
            Form::Section => {
                let end = self.assigned(item).pop().unwrap_or(item.span()).end;
                Some(self.line(item.span().start).start..self.line(end).end)
            }
            _ => None,
        });
        pieces.extend(within(item).flat_map(|child| self.pieces(child)));
        pieces.sort_by_key(|piece| piece.start);
        pieces
    }

    /// Adds items that are written in the list's own form.
    fn append(&self, root: &'a Value<'a>, kind: Kind, items: &[String]) -> Vec<Splice> {
        let (list, newline) = (root.get_ref().get(kind.key()), self.newline);
        let Some(list) = list.filter(|list| self.form(list) == Form::Inline) else {
            let (line, gap) = (self.line(self.end(kind.list(root).last().unwrap_or(root))), newline.repeat(2));
            let text = items.join(&gap);
            return vec![insertion(line.end, if line.is_empty() { text + newline } else { gap + &text })];
        };
        self.insert_items(list, kind.list(root).len(), items)
    }

    /// Inserts items into an inline array, before the one at `index`.
    pub(super) fn insert_items(&self, list: &'a Value<'a>, index: usize, items: &[String]) -> Vec<Splice> {
        if let Some(before) = index.checked_sub(1).and_then(|index| children(list).nth(index)) {
            return self.insert_after(before.span(), list, items);
        }
        let Some(first) = children(list).next().map(|first| first.span().start) else {
            return vec![insertion(list.span().start + 1, items.join(", "))];
        };
        let indent = &self.text[self.line(first).start..first];
        let gap = if indent.trim().is_empty() { format!(",{}{indent}", self.newline) } else { ", ".to_owned() };
        vec![insertion(first, items.join(&gap) + &gap)]
    }

    /// Inserts items after the one at `span` of an inline array or table. If that starts its line, they get lines too.
    pub(super) fn insert_after(&self, span: Range<usize>, within: &Value<'_>, items: &[String]) -> Vec<Splice> {
        let (indent, line_end) = (&self.text[self.line(span.start).start..span.start], self.line(span.end).end);
        let comma = self.comma_after(span.end);
        let is_alone = indent.trim().is_empty()
            && within.span().end > line_end
            && comma.is_none_or(|comma| comma < line_end && self.next_token(comma + 1) > line_end);
        if !is_alone {
            return vec![insertion(span.end, format!(", {}", items.join(", ")))];
        }
        let lines = indent.to_owned() + &items.join(&format!(",{}{indent}", self.newline));
        match comma {
            Some(_) => vec![self.new_line(span.end, &(lines + ","))],
            None => vec![insertion(span.end, ",".into()), self.new_line(span.end, &lines)],
        }
    }

    /// The comma that follows a value, past any spaces and comments.
    pub(super) fn comma_after(&self, end: usize) -> Option<usize> {
        Some(self.next_token(end)).filter(|at| self.text[*at..].starts_with(','))
    }

    /// The first byte from `at` on that is neither a space nor in a comment.
    pub(super) fn next_token(&self, at: usize) -> usize {
        let mut rest = self.text[at..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        self.text.len() - rest.len()
    }

    /// An item of an inline array with its comma, and with its lines if it has them to itself.
    fn with_comma(&self, item: Range<usize>) -> Vec<Range<usize>> {
        let (start, end) = (self.line(item.start).start, self.line(item.end).end);
        let comma = self.comma_after(item.end);
        let after = self.text[comma.filter(|comma| *comma < end).map_or(item.end, |comma| comma + 1)..end].trim_start();
        let is_alone = self.text[start..item.start].trim().is_empty() && (after.is_empty() || after.starts_with('#'));
        let own = if is_alone { start..self.next_line(end) } else { item.start..end - after.len() };
        [own].into_iter().chain(comma.map(|comma| comma..comma + 1)).collect()
    }

    /// Whole lines with their last ending, and with the blank line before them or else the one after.
    fn with_blank_line(&self, lines: Range<usize>) -> Range<usize> {
        let end = self.next_line(lines.end);
        let before =
            self.text[..lines.start].strip_suffix('\n').map(|before| self.line(before.trim_end_matches('\r').len()));
        match before.filter(|line| self.text[line.clone()].trim().is_empty()) {
            Some(blank) => blank.start..end,
            None if self.text[self.line(end)].trim().is_empty() => lines.start..self.next_line(end),
            None => lines.start..end,
        }
    }

    pub(super) fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline + 1)
    }
}
