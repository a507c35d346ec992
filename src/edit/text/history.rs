//! Undo and redo. A step keeps only the bytes between the first and the last that it changed.

use super::item::Target;

/// Replaces `length` bytes at `start` with `text`.
struct Step {
    start: usize,
    length: usize,
    text: String,
    /// What was selected in the text that this step leads to.
    selection: Vec<Target>,
}

pub(crate) struct History {
    text: String,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl History {
    pub(crate) fn new(text: String) -> Self {
        Self { text, undo: Vec::new(), redo: Vec::new() }
    }

    /// The text after the last step.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Adds a step to a new text, unless that is the same. `selection` is what was selected before it.
    pub(crate) fn record(&mut self, new: &str, selection: Vec<Target>) -> bool {
        let old = self.text.as_str();
        if old == new {
            return false;
        }
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
        let tail = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
        let end = old.ceil_char_boundary(old.len() - tail);
        self.undo.push(Step {
            start,
            length: new.len() + end - old.len() - start,
            text: old[start..end].into(),
            selection,
        });
        self.redo.clear();
        self.text = new.to_owned();
        true
    }

    /// Goes back a step, and swaps `selection` for the one that goes with that text.
    pub(crate) fn undo(&mut self, selection: &mut Vec<Target>) -> bool {
        self.undo.pop().map(|step| self.redo.push(step.apply(&mut self.text, selection))).is_some()
    }

    pub(crate) fn redo(&mut self, selection: &mut Vec<Target>) -> bool {
        self.redo.pop().map(|step| self.undo.push(step.apply(&mut self.text, selection))).is_some()
    }
}

impl Step {
    /// Gives the step that reverses it.
    fn apply(self, text: &mut String, selection: &mut Vec<Target>) -> Self {
        let (start, range) = (self.start, self.start..self.start + self.length);
        let removed = text[range.clone()].to_owned();
        text.replace_range(range, &self.text);
        Self { start, length: self.text.len(), text: removed, selection: std::mem::replace(selection, self.selection) }
    }
}
