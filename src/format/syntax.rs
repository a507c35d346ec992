//! Messages for text that is not TOML.

use toml_parser::lexer::TokenKind;

use super::report::{Message, Report};
use super::source::Span;

pub(super) const BACKSLASH: &str =
    "between double quotes a backslash starts an escape: write a path with `/`, or between single quotes";

/// Reports the first mistake of syntax on each line.
pub(super) fn report_syntax(errors: &[toml::de::Error], report: Report<'_>) {
    let text = report.source.file();
    let mut errors: Vec<_> = errors.iter().map(|error| (Span::from(error.span().unwrap_or_default()), error)).collect();
    errors.sort_by_key(|(span, _)| report.source.line(*span));
    errors.dedup_by_key(|(span, _)| report.source.line(*span));
    let (mut tokens, mut depth) = (toml_parser::Source::new(text).lex().peekable(), 0);
    for (span, error) in errors {
        let line_start = text[..text.floor_char_boundary(span.start as usize)].rfind('\n').unwrap_or(0);
        while let Some(token) = tokens.next_if(|token| token.span().start() < line_start) {
            depth += depth_change(token.kind());
        }
        // After a missing bracket the parser runs on, and every later line looks wrong.
        if depth > 0 {
            let fallback = || Message::new(error.message()).help("a `,`, `]` or `}` may be missing before this");
            return report.error(span, || common_slip(error, text).unwrap_or_else(fallback));
        }
        report.error(span, || syntax_message(error, text));
    }
}

pub(super) fn depth_change(kind: TokenKind) -> i64 {
    match kind {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => -1,
        _ => 0,
    }
}

/// The message for a mistake in `text`.
pub(super) fn syntax_message(error: &toml::de::Error, text: &str) -> Message {
    common_slip(error, text).unwrap_or_else(|| Message::new(error.message()))
}

/// A message with help, if the text at the mistake is something that people often type.
fn common_slip(error: &toml::de::Error, text: &str) -> Option<Message> {
    let span = error.span()?;
    let (before, found) = (text.get(..span.start)?.rsplit('\n').next()?, text.get(span.clone())?);
    let is_value = before.contains('=') && before.trim_end().ends_with(['=', '[', ',']);
    let is_key = text[span.end..].trim_start_matches(' ').starts_with(['=', '.']);
    if let Some(space) = found.chars().find(|character| character.is_whitespace() && !character.is_ascii()) {
        Some(Message::new(error.message()).help(format!("U+{:04X} looks like a space, but is not one", space as u32)))
    } else if is_value && !is_key && found.starts_with(char::is_alphabetic) {
        // To the parser, `integer` is a misspelt `inf` and `top` a misspelt `true`.
        Some(
            Message::new(format!("`{found}` is not a value"))
                .help("text must be quoted; true and false are lower case"),
        )
    } else {
        before.rsplit_once('"')?.1.contains('\\').then(|| Message::new(error.message()).help(BACKSLASH))
    }
}
