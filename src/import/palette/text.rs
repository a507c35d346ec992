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
        // A closing bracket or a name ends a run of numbers.
        let marked = line.replace([')', ']', '}'], " | ");
        let values = values(&marked, |field| words(field).filter(|word| *word != "|").take(3).all(is_level));
        let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let runs = values.chunk_by(|a, b| is_number(a) == is_number(b)).filter(|run| is_number(run[0]));
        // One or two numbers after a colour are part of its name.
        for (_, run) in runs.enumerate().filter(|(place, run)| *place == 0 || run.len() >= 3) {
            let expected = "red, green and blue from 0 to 255, or hex colours with `#`";
            colors.extend(decimal_run(run).ok_or((number, format!("expected {expected}, found `{line:.40}`")))?);
        }
    }
    Ok(colors)
}

/// Colours of three numbers each, or of four with an alpha of 255. `None` if the run is neither, or could be both.
fn decimal_run(numbers: &[&str]) -> Option<Vec<Color>> {
    let levels: Vec<u8> = numbers.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let has_alpha = levels.len().is_multiple_of(4) && levels.chunks(4).all(|color| color[3] == 255);
    let colors = levels.chunks_exact(if has_alpha { 4 } else { 3 }).map(|it| Color::rgb(it[0], it[1], it[2]));
    (has_alpha != levels.len().is_multiple_of(3)).then(|| colors.collect())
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

    fn refusal(self) -> String {
        format!("expected a colour such as `#ff8800`, found `{:.40}`", self.word)
    }

    /// Whether it may as well be the first word of a comment: `#add`, `#Face` or `#2024`.
    fn may_be_word(self) -> bool {
        let is_letters = self.digits.bytes().all(|digit| digit.is_ascii_alphabetic());
        let is_year = self.digits.len() == 4 && self.digits.starts_with("20");
        is_year
            || is_letters
                && (self.is_capitalised()
                    || self.digits.len() < 6 && self.digits.contains(|it| !self.digits.starts_with(it)))
    }

    fn is_capitalised(self) -> bool {
        self.digits.starts_with(char::is_uppercase) && !self.digits.chars().skip(1).any(char::is_uppercase)
    }

    /// Whether it has only hex digits, and is not spelt as a name is.
    fn may_be_color(self) -> bool {
        self.digits.len() >= 3 && self.digits.bytes().all(|digit| digit.is_ascii_hexdigit()) && !self.is_capitalised()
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

/// The words of a line that are meant as colours.
fn hex_words(line: &str) -> Result<Vec<Hex<'_>>, String> {
    // A row may start with its number.
    let is_numbered =
        words(line).next().is_some_and(is_level) && words(line).nth(1).is_some_and(|it| it.starts_with('#'));
    let Some(first) = words(line).nth(is_numbered.into()).map(Hex::new) else { return Ok(Vec::new()) };
    let is_unclear = |hex: Hex| first.is_bare() && !hex.follows(first) && hex.may_be_color();
    let is_data = |field: &str| {
        let start = words(field).next().map(Hex::new);
        start.is_some_and(|hex| hex.follows(first) || hex.word == field && is_unclear(hex))
    };
    let all = Vec::from_iter(values(line, is_data).into_iter().skip(is_numbered.into()).map(Hex::new));
    // Three decimal numbers are one colour.
    if all.len() >= 3 && all[..3].iter().all(|hex| is_level(hex.word)) {
        return Err(first.refusal());
    }
    if all.iter().all(|hex| hex.may_be_color() && matches!(hex.digits.len(), 3 | 6)) {
        return Ok(all);
    }
    if let Some([_, hex]) = all.array_windows().find(|[before, hex]| before.follows(first) && is_unclear(*hex)) {
        return Err(format!("`{:.40}` may be a colour or a name: write `#` before each colour", hex.word));
    }
    if !first.is_bare() && first.may_be_word() && all.get(1).is_some_and(|next| !next.follows(first)) {
        return Err(format!("`{:.40}` may be a colour or a comment: write 6 digits, or a space after `#`", first.word));
    }
    Ok([first].into_iter().chain(all.into_iter().skip(1).filter(|hex| hex.follows(first))).collect())
}

fn hex_list<'a>(lines: impl Iterator<Item = Line<'a>>, is_from_paint_net: bool) -> Result<Vec<Color>, Mistake> {
    let mut entries = Vec::new();
    for (number, line) in lines {
        for hex in hex_words(line).map_err(|message| (number, message))? {
            // Without a `#`, four digits are more likely a mistake.
            let is_doubtful = hex.is_bare() && hex.digits.len() == 4;
            let color = format!("#{}", hex.digits).parse::<Color>().ok().filter(|_| !is_doubtful);
            entries.push((color.ok_or_else(|| (number, hex.refusal()))?, number, hex));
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
