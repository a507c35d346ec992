//! Limits that are checked on the tokens, before parsing.
//!
//! naga recurses once for each level of an expression, each `else if` and each declaration that uses
//! another, and copies a constant wherever it is used. Unbounded, that overflows the stack or takes
//! exponential time.

use rustc_hash::FxHashMap;

use super::error::ShaderError;

const MAX_BYTES: usize = 256 << 10;
const MAX_TOKENS: usize = 1 << 15;
/// Functions, structs, aliases and constants.
const MAX_DECLARATIONS: usize = 512;
/// Brackets of any kind around one token.
const MAX_BRACKETS: usize = 24;
/// Operators on one path through an expression.
const MAX_OPERATORS: usize = 256;
/// Branches of the `else if` chains around one token. Each nests the rest of its chain.
const MAX_BRANCHES: usize = 48;
/// Tokens when every constant is replaced by its definition.
const MAX_EXPANDED_TOKENS: usize = 1 << 18;

/// A word, a number or a sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

/// The tokens of a text that is within the limits and has none of the refused keywords.
pub(super) fn check(text: &str) -> Result<Vec<Token<'_>>, ShaderError> {
    if text.len() > MAX_BYTES {
        return Err(ShaderError::new(format!("the shader is too long: the limit is {} KiB", MAX_BYTES >> 10)));
    }
    let tokens = tokenize(text);
    if tokens.len() > MAX_TOKENS {
        return Err(ShaderError::new(format!("the shader is too long: the limit is {MAX_TOKENS} words and signs")));
    }
    let checked = keywords(&tokens).and_then(|()| nesting(&tokens)).and_then(|()| constants(&tokens));
    checked.map_err(|(token, message)| ShaderError::at(text, token.offset, message))?;
    Ok(tokens)
}

type Checked<'a> = Result<(), (Token<'a>, String)>;

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

pub(super) fn is_word(c: char) -> bool {
    c == '_' || !(c.is_ascii_punctuation() || is_blank(c))
}

fn tokenize(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start_matches(is_blank));
    while !rest.is_empty() {
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}']).unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            block_comment_length(rest.as_bytes())
        } else {
            let sign = if rest.starts_with("<<") || rest.starts_with("<=") { 2 } else { 1 };
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let length = if word > 0 { word } else { sign };
            tokens.push(Token { text: &rest[..length], offset: text.len() - rest.len() });
            length
        };
        rest = rest[length..].trim_start_matches(is_blank);
    }
    tokens
}

/// WGSL's block comments nest.
fn block_comment_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        (depth, at) = match text[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

fn keywords<'a>(tokens: &[Token<'a>]) -> Checked<'a> {
    let mut declarations = 0;
    for (index, token) in tokens.iter().enumerate() {
        declarations += usize::from(matches!(token.text, "fn" | "struct" | "alias" | "const"));
        let message = match (token.text, tokens.get(index + 1).map_or("", |next| next.text)) {
            ("@", "must_use") => continue,
            ("@", name @ ("group" | "binding")) => {
                format!("`@{name}` is not allowed: values come from `Params`, and images from `textures`")
            }
            ("@", name @ ("vertex" | "fragment" | "compute")) => {
                format!("`@{name}` is not allowed: Pixloom supplies the entry point, which calls `shade`")
            }
            ("@", name) => format!("`@{name}` is not allowed: a shader here has no bindings, stages or layouts"),
            ("override", _) => "`override` is not allowed: use `const`, or a member of `Params`".into(),
            ("discard", _) => "`discard` is not allowed: return `vec4f(0.0)` for a transparent pixel".into(),
            (word @ ("enable" | "requires" | "diagnostic"), _) => {
                format!("`{word}` is not allowed: a shader must be plain WGSL that runs on WebGL2 and WebGPU")
            }
            (",", _) if ends_huge_array_type(&tokens[index + 1..]) => "this array is too large".into(),
            _ if declarations > MAX_DECLARATIONS => {
                format!("there are too many functions, types and constants: the limit is {MAX_DECLARATIONS}")
            }
            _ => continue,
        };
        return Err((*token, message));
    }
    Ok(())
}

/// naga fills in an empty array that is an operand, before anything has checked its size.
fn ends_huge_array_type(tokens: &[Token]) -> bool {
    let [length, rest @ ..] = tokens else { return false };
    let is_huge = length.text.trim_end_matches(['i', 'u']).parse::<usize>().is_ok_and(|length| length > MAX_TOKENS);
    let rest: Vec<&str> = rest.iter().take(3).map(|token| token.text).collect();
    is_huge && matches!(rest[..], [">", "(", ")"] | [">", ";", ..])
}

/// What is open inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// Operators since the last separator.
    operators: usize,
    /// The deepest expression in brackets since the last separator.
    inner: usize,
    /// The deepest expression so far.
    deepest: usize,
    /// Each `<` that may have opened a template list.
    angles: usize,
    branches: usize,
}

fn nesting<'a>(tokens: &[Token<'a>]) -> Checked<'a> {
    let (mut level, mut outer) = (Level::default(), Vec::<Level>::new());
    let mut previous = "";
    for token in tokens {
        match token.text {
            "(" | "[" | "{" => outer.push(std::mem::take(&mut level)),
            ")" | "]" => {
                let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                level.inner = level.inner.max(closed.deepest);
                level.operators += 1;
            }
            "}" => level = Level { branches: outer.pop().map_or(0, |level| level.branches), ..Level::default() },
            ";" => level = Level::default(),
            "," => (level.operators, level.inner) = (0, 0),
            "else" => level.branches += 1,
            "if" if previous != "else" => level.branches = 0,
            // The point in a number is no operator.
            "." if previous.starts_with(|c: char| c.is_ascii_digit()) => {}
            text if text.starts_with(is_word) => {}
            sign => {
                level.operators += 1;
                level.angles = (level.angles + usize::from(sign == "<")).saturating_sub(usize::from(sign == ">"));
            }
        }
        previous = token.text;
        level.deepest = level.deepest.max(level.operators + level.inner);
        let sum = |count: fn(&Level) -> usize| outer.iter().chain([&level]).map(count).sum::<usize>();
        let message = if outer.len() > MAX_BRACKETS || sum(|level| level.angles) > MAX_OPERATORS / 4 {
            format!("this is nested too deeply: the limit is {MAX_BRACKETS} brackets")
        } else if level.deepest > MAX_OPERATORS {
            format!("this expression has more than {MAX_OPERATORS} operators in a row: split it with `let`")
        } else if sum(|level| level.branches) > MAX_BRANCHES {
            format!("there are more than {MAX_BRANCHES} `else` branches in a row: use `switch` or an array")
        } else {
            continue;
        };
        return Err((*token, message));
    }
    Ok(())
}

/// Bounds the size of the text with its constants written out, which is an upper bound on naga's copying.
fn constants<'a>(tokens: &[Token<'a>]) -> Checked<'a> {
    let (mut globals, mut locals, mut depth) = (FxHashMap::default(), Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        if token.text == "const"
            && let Some([name, definition @ ..]) = tokens[index + 1..].split(|token| token.text == ";").next()
        {
            match depth {
                0 => drop(globals.insert(name.text, definition)),
                _ => locals.push((name.text, definition)),
            }
        }
    }
    let mut sizes = ExpandedSizes { unsized_globals: globals, sizes: FxHashMap::default() };
    // A local constant uses only earlier ones. Where names are shared, the largest counts.
    for (name, definition) in locals {
        let size = sizes.of_all(definition).max(sizes.of(name));
        sizes.sizes.insert(name, size);
    }
    let mut total = 0_usize;
    for token in tokens {
        total = total.saturating_add(sizes.of(token.text));
        if total > MAX_EXPANDED_TOKENS {
            let message = "the constants are too large when written out at each use: save a table as an image, and name that in `textures`";
            return Err((*token, message.into()));
        }
    }
    Ok(())
}

/// How many tokens each constant's name stands for.
struct ExpandedSizes<'a> {
    /// Constants outside functions may come in any order, so each is sized at its first use.
    unsized_globals: FxHashMap<&'a str, &'a [Token<'a>]>,
    sizes: FxHashMap<&'a str, usize>,
}

impl<'a> ExpandedSizes<'a> {
    fn of(&mut self, name: &'a str) -> usize {
        if let Some(definition) = self.unsized_globals.remove(name) {
            let size = self.of_all(definition);
            self.sizes.insert(name, size);
        }
        self.sizes.get(name).copied().unwrap_or(1)
    }

    fn of_all(&mut self, tokens: &[Token<'a>]) -> usize {
        tokens.iter().map(|token| self.of(token.text)).fold(0, usize::saturating_add)
    }
}
