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
        let mut removed = Vec::new();
        for item in indices.iter().filter_map(|index| list.get(*index)) {
            match self.form(item) {
                Form::Inline => removed.extend(self.with_comma(item.span())),
                _ => removed.extend(self.pieces(item).into_iter().map(|piece| self.with_blank_line(piece))),
            }
        }
        // On one line, the comma goes from before a last item that has none after it.
        let kept = list.iter().enumerate().rfind(|(index, _)| indices.binary_search(index).is_err());
        if let Some(((_, kept), last)) = kept.zip(list.last())
            && self.form(last) == Form::Inline
            && self.comma_after(last.span().end).is_none()
            && !self.text[kept.span().end..last.span().end].contains('\n')
        {
            removed.push(kept.span().end..last.span().end);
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
        let Some(last) = kind.list(root).last().map(Value::span) else {
            return vec![insertion(list.span().start + 1, items.join(", "))];
        };
        let (before, line_end) = (&self.text[self.line(last.start).start..last.start], self.line(last.end).end);
        let comma = self.comma_after(last.end);
        if !before.trim().is_empty() || list.span().end <= line_end || comma.is_some_and(|comma| comma > line_end) {
            return vec![insertion(last.end, format!(", {}", items.join(", ")))];
        }
        let lines = format!("{newline}{before}") + &items.join(&format!(",{newline}{before}"));
        match comma {
            Some(_) => vec![insertion(line_end, lines + ",")],
            None => vec![insertion(last.end, ",".into()), insertion(line_end, lines)],
        }
    }

    /// The comma that follows a value, past any spaces and comments.
    fn comma_after(&self, end: usize) -> Option<usize> {
        let mut rest = self.text[end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        rest.starts_with(',').then_some(self.text.len() - rest.len())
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

    fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline + 1)
    }
}
