//! Finds what the errors of naga's parser leave out: the function that is called, or any place at all.

use super::precheck::{Token, is_word};

/// The name in the innermost call that starts at `offset` or has it among its arguments.
pub(super) fn callee<'a>(tokens: &[Token<'a>], offset: usize) -> Option<&'a str> {
    let mut open = Vec::new();
    for three in tokens.windows(3).take_while(|three| three[1].offset <= offset) {
        match [three[0].text, three[1].text, three[2].text] {
            [before, name, "("] => open.push(Some(name).filter(|_| before != "fn" && name.starts_with(is_word))),
            [_, _, ")"] if three[2].offset < offset => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().flatten().next_back()
}

/// The end of the first statement at which the text still `fails`, once all later statements are left out.
pub(super) fn first_failing_statement(text: &str, tokens: &[Token], fails: impl Fn(&str) -> bool) -> Option<usize> {
    // For each token, how many braces of a function's body are open after it.
    let (mut depths, mut ends, mut depth, mut brackets, mut in_struct) = (Vec::new(), Vec::new(), 0, 0, false);
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "struct" | "fn" => in_struct = token.text == "struct",
            "{" | "}" if !in_struct => depth += if token.text == "{" { 1 } else { -1 },
            "(" | ")" => brackets += if token.text == "(" { 1 } else { -1 },
            _ => {}
        }
        ends.extend((depth > 0 && brackets == 0 && matches!(token.text, ";" | "{")).then_some(index));
        depths.push(depth);
    }
    let cut_after = |end: usize| {
        let mut part = text[..=tokens[end].offset].to_owned() + &"}".repeat(depths[end] as usize - 1);
        for index in end + 1..tokens.len() {
            if depths[index - 1] == 0 || depths[index] == 0 {
                part += &text[tokens[index].offset..tokens.get(index + 1).map_or(text.len(), |next| next.offset)];
            }
        }
        part
    };
    ends.get(ends.partition_point(|end| !fails(&cut_after(*end)))).map(|end| tokens[*end].offset)
}
