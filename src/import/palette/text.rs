//! Palettes in text: GIMP's and JASC's, Paint.NET's, and lists of hex or decimal colours as people type them.

use crate::scene::Color;

/// A line that is not blank, trimmed, with its number from 1.
type Line<'a> = (usize, &'a str);
/// A cause, and its line.
type Mistake = (usize, String);

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Color>, Mistake> {
    // Only names and comments can be outside ASCII, and they are not used.
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim));
    let lines = lines.filter(|(_, line)| !is_comment(line) && words(line).next().is_some());
    let is_decimal = |(_, line): Line| words(line).take(2).all(is_level);
    match lines.clone().next() {
        Some((_, first)) if first.eq_ignore_ascii_case("GIMP Palette") => gimp(lines.skip(1)),
        Some((_, first)) if first.eq_ignore_ascii_case("JASC-PAL") => jasc(lines.skip(1)),
        _ if lines.clone().all(is_decimal) => decimal_list(lines),
        _ => hex_list(lines, text.to_ascii_lowercase().contains("paint.net")),
    }
}

/// `#` starts both colours and comments. A word that looks like a mistyped colour is no comment.
fn is_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with(';') || text.starts_with("//") };
    let word = rest.split(char::is_whitespace).next().unwrap_or_default();
    2 * word.chars().filter(char::is_ascii_hexdigit).count() <= word.len()
}

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Mistake> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
        match line.split_once(':').filter(|_| line.starts_with(char::is_alphabetic)) {
            // Aseprite's extension. The other fields, `Name` and `Columns`, do not matter here.
            Some((field, value)) if field.eq_ignore_ascii_case("channels") => {
                has_alpha = value.trim().eq_ignore_ascii_case("rgba")
            }
            Some(_) => {}
            None => colors.push(levels((number, line), has_alpha)?),
        }
    }
    Ok(colors)
}

fn jasc<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Mistake> {
    let mut lines = lines.filter(|(_, line)| !line.starts_with('#'));
    let (number, count) = match (lines.next(), lines.next()) {
        (Some((_, "0100")), Some((number, count))) => (number, count.parse::<usize>().ok()),
        (version, _) => (version.map_or(1, |(number, _)| number), None),
    };
    let count = count.ok_or((number, "expected `0100` and then the number of colours, each on a line".into()))?;
    let colors = lines.map(|line| levels(line, true)).collect::<Result<Vec<_>, _>>()?;
    if colors.len() != count {
        return Err((number, format!("it says that it has {count} colours, but it lists {}", colors.len())));
    }
    Ok(colors)
}

/// Red, green and blue, then alpha if `has_alpha` and it is there. The rest of the line is a name.
fn levels((number, line): Line, has_alpha: bool) -> Result<Color, Mistake> {
    let mut words = line.split_whitespace();
    let [r, g, b, a] = std::array::from_fn(|_| words.next().and_then(|word| word.parse::<u8>().ok()));
    match (r, g, b) {
        (Some(r), Some(g), Some(b)) => Ok(Color::rgba(r, g, b, a.filter(|_| has_alpha).unwrap_or(255))),
        _ => Err((number, format!("expected red, green and blue from 0 to 255, found `{line:.40}`"))),
    }
}

/// The words of a line before any comment, without the punctuation of spreadsheets, arrays and CSS.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| letter.is_whitespace() || ",;\"'()[]{}".contains(letter));
    words.filter(|word| !matches!(*word, "" | "rgb" | "RGB")).take_while(|word| !is_comment(word))
}

fn is_level(word: &str) -> bool {
    word.len() <= 3 && word.bytes().all(|digit| digit.is_ascii_digit())
}

/// A semicolon separates values in some spreadsheets, and elsewhere starts a comment. So the text after one is kept only
/// if `is_data` accepts it.
fn values(line: &str, is_data: impl Fn(&str) -> bool) -> Vec<&str> {
    let line = line.split("//").next().unwrap_or_default();
    let fields = line.split(';').enumerate().filter(|(place, field)| *place == 0 || is_data(field));
    fields.flat_map(|(_, field)| words(field)).collect()
}

fn decimal_list<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Mistake> {
    let mut colors = Vec::new();
    for (number, line) in lines {
        let values = values(line, |field| words(field).take(3).all(is_level));
        let numbers = values.iter().take_while(|word| word.starts_with(|first: char| first.is_ascii_digit()));
        let levels: Option<Vec<u8>> = numbers.map(|word| word.parse().ok()).collect();
        match levels.as_deref().map(<[u8]>::as_chunks) {
            Some((triples @ [_, ..], [] | [255])) => {
                colors.extend(triples.iter().map(|&[r, g, b]| Color::rgb(r, g, b)))
            }
            _ => {
                let expected = "red, green and blue from 0 to 255, or hex colours with `#`";
                return Err((number, format!("expected {expected}, found `{line:.40}`")));
            }
        }
    }
    Ok(colors)
}

/// A word of a hex list.
#[derive(Clone, Copy)]
struct Hex<'a> {
    word: &'a str,
    /// The word without its `#` or `0x`.
    digits: &'a str,
}

impl<'a> Hex<'a> {
    fn new(word: &'a str) -> Self {
        Self { word, digits: ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word) }
    }

    fn is_bare(self) -> bool {
        self.word == self.digits
    }

    /// Whether this is meant as another colour after `first`, even a mistyped one, and is not part of a name.
    fn follows(self, first: Self) -> bool {
        let (length, hex) = (self.digits.len(), self.digits.bytes().filter(u8::is_ascii_hexdigit).count());
        let is_alike = first.is_bare() && length == first.digits.len() && hex == length;
        match self.digits.contains(|letter: char| letter.is_ascii_digit()) {
            _ if !self.is_bare() => true,
            true => is_alike || hex >= 5 && length - hex <= 1,
            // `Facade` is a name, and `ffffff` is a colour.
            false => is_alike && [self.word.to_lowercase(), self.word.to_uppercase()].contains(&self.word.into()),
        }
    }
}

fn hex_list<'a>(lines: impl Iterator<Item = Line<'a>>, is_from_paint_net: bool) -> Result<Vec<Color>, Mistake> {
    let mut entries = Vec::new();
    for (number, line) in lines {
        let Some(first) = words(line).next().map(Hex::new) else { continue };
        let values = values(line, |field| words(field).next().is_some_and(|word| Hex::new(word).follows(first)));
        let later = values.iter().skip(1).map(|word| Hex::new(word)).filter(|hex| hex.follows(first));
        for hex in [first].into_iter().chain(later) {
            // Without a `#`, four digits are more likely a mistake, and three decimal numbers one colour.
            let is_row = values.len() >= 3 && values.iter().take(3).all(|word| is_level(word));
            let is_doubtful = is_row || hex.is_bare() && hex.digits.len() == 4;
            let color = format!("#{}", hex.digits).parse::<Color>().ok().filter(|_| !is_doubtful);
            let wrong = || (number, format!("expected a colour such as `#ff8800`, found `{:.40}`", hex.word));
            entries.push((color.ok_or_else(wrong)?, number, hex));
        }
    }

    // Programs differ on where alpha goes among eight digits. In a palette, it is the end that is `ff` throughout.
    let long = || entries.iter().filter(|(.., hex)| hex.digits.len() == 8);
    let (first_is_full, last_is_full) = (long().all(|it| it.0.r == 255), long().all(|it| it.0.a == 255));
    if let Some((_, number, hex)) = long().next().filter(|_| !is_from_paint_net && first_is_full == last_is_full) {
        return Err((*number, format!("`{}` may have its alpha first or last: write 6 digits", hex.word)));
    }
    let color = |(color @ Color { r, g, b, a }, _, hex): (Color, usize, Hex)| {
        if hex.digits.len() == 8 && (is_from_paint_net || first_is_full) { Color::rgba(g, b, a, r) } else { color }
    };
    Ok(entries.into_iter().map(color).collect())
}
