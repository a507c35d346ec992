//! Strips `[color=#f00]`, `[wave]` and their closing tags from a text, and normalises it to NFC.

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::problem::TextProblem;
use crate::scene::Color;

/// The length of `[color=#rrggbbaa]`, with room for a mistake to be quoted whole.
const LONGEST_TAG: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub(super) color: Option<Color>,
    pub(super) wave: bool,
}

#[derive(Default)]
pub(super) struct StyledText {
    pub(super) text: String,
    /// Each style, with the byte at which it starts.
    styles: Vec<(usize, Style)>,
}

impl StyledText {
    pub(super) fn plain(text: &str) -> Self {
        let mut styled = Self::default();
        styled.push(text);
        styled
    }

    /// Tags nest, and one that is left open lasts to the end. Anything else in brackets is kept as text.
    pub(super) fn parse(mut rest: &str, problems: &mut Vec<TextProblem>) -> Self {
        let (mut styled, mut colors, mut waves) = (Self::default(), Vec::<Color>::new(), 0_usize);
        while let Some((before, after)) = rest.split_once('[') {
            styled.push(before);
            if let Some(after) = after.strip_prefix('[') {
                styled.push("[");
                rest = after;
                continue;
            }
            let tag = after.bytes().take(LONGEST_TAG).position(|byte| byte == b']').map(|end| &after[..end]);
            match (tag, tag.and_then(|tag| tag.strip_prefix("color=")?.parse().ok())) {
                (_, Some(color)) => colors.push(color),
                (Some("/color"), _) if !colors.is_empty() => _ = colors.pop(),
                (Some("wave"), _) => waves += 1,
                (Some("/wave"), _) if waves > 0 => waves -= 1,
                _ => {
                    TextProblem::UnknownTag(tag.map_or("[".into(), |tag| format!("[{tag}]"))).report(problems);
                    styled.push("[");
                    rest = after;
                    continue;
                }
            }
            styled.styles.push((styled.text.len(), Style { color: colors.last().copied(), wave: waves > 0 }));
            rest = &after[tag.map_or(0, |tag| tag.len() + 1)..];
        }
        styled.push(rest);
        styled
    }

    fn push(&mut self, text: &str) {
        if is_nfc(text) { self.text.push_str(text) } else { self.text.extend(text.nfc()) }
    }

    pub(super) fn style_at(&self, byte: usize) -> Style {
        let started = &self.styles[..self.styles.partition_point(|(start, _)| *start <= byte)];
        started.last().map_or_else(Style::default, |(_, style)| *style)
    }
}
