//! Characters that are not drawn as themselves.

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// A more common character that looks the same, for a font that lacks this one.
pub(super) fn lookalike(character: char) -> Option<char> {
    match character {
        '\u{2010}' | '\u{2011}' | '\u{2212}' => Some('-'),
        _ => None,
    }
}

/// Tabs, line ends and other controls. No letters are kerned or joined across one.
pub(super) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

/// Controls, and what Unicode says to leave unseen: joiners, direction marks, variation selectors.
pub(super) fn is_invisible(character: char) -> bool {
    is_control(character)
        || matches!(
            character,
            SOFT_HYPHEN
                | '\u{34f}'
                | '\u{61c}'
                | '\u{180b}'..='\u{180f}'
                | '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '\u{fe00}'..='\u{fe0f}'
                | '\u{feff}'
                | '\u{e0000}'..='\u{e0fff}'
        )
}
