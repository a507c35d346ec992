//! Messages for text that is not TOML.

use super::report::{Message, Report};
use super::source::Span;

/// Reports mistakes of syntax, less those that come of the parser's own recovery.
///
/// `offset` is where in the file the parsed text starts.
pub(super) fn report_syntax(mut errors: Vec<toml::de::Error>, offset: usize, report: Report<'_>) {
    let span_of = |error: &toml::de::Error| Span::from(error.span().unwrap_or_default()).moved(offset);
    errors.sort_by_key(|error| report.source.line(span_of(error)));
    errors.dedup_by_key(|error| report.source.line(span_of(error)));
    for error in errors {
        let span = span_of(&error);
        report.error(span, || syntax_message(&error, report.source.text(span)));
        if may_be_unclosed(&error) {
            break;
        }
    }
}

/// Whether the parser may have run on past a missing bracket, so that every later line looks wrong.
fn may_be_unclosed(error: &toml::de::Error) -> bool {
    ["missing comma", "inline table"].iter().any(|words| error.message().contains(words))
}

/// The parser's message about the text `found`, with help for what people often type.
pub(super) fn syntax_message(error: &toml::de::Error, found: &str) -> Message {
    let says = |words: [&str; 2]| words.iter().any(|words| error.message().contains(words));
    let message = Message::new(error.message());
    if let Some(space) = found.chars().find(|character| character.is_whitespace() && !character.is_ascii()) {
        message.help(format!("U+{:04X} looks like a space, but is not one", u32::from(space)))
    } else if says(["invalid float", "invalid boolean"]) && found.starts_with(char::is_alphabetic) {
        // To the parser, `integer` is a misspelt `inf` and `top` a misspelt `true`.
        Message::new(format!("`{found}` is not a value")).help("text must be quoted; true and false are lower case")
    } else if says(["escape", "unicode value"]) {
        message.help(BACKSLASH)
    } else if may_be_unclosed(error) {
        message.help("a `]` or `}` may be missing before this")
    } else {
        message
    }
}

pub(super) const BACKSLASH: &str =
    "between double quotes a backslash starts an escape: write a path with `/`, or between single quotes";
