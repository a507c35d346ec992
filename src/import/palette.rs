//! Palettes: GIMP's `.gpl`, JASC `.pal`, lists of hex colours, and the colours of Aseprite files and images.

use std::path::Path;

use super::fault::Fault;
use glam::UVec2;

use super::files::Files;
use crate::scene::{Color, Palette, PaletteError};

/// A line that is not blank, trimmed, with its number from 1.
type Line<'a> = (usize, &'a str);
/// A cause, and its line.
type Mistake = (usize, String);

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<Palette, Fault> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let palette = match extension.as_str() {
        "gpl" | "hex" | "pal" | "txt" => {
            let colors = parse(&files.bytes(path)?, &extension);
            visible(colors.map_err(|(line, message)| Fault::new(path, message).at_line(line))?)
        }
        "ase" | "aseprite" => visible(super::aseprite::palette(files, path)?),
        _ => {
            let image = super::picture::still(files, path)?;
            let places = (0..image.size.y).flat_map(|y| (0..image.size.x).map(move |x| UVec2::new(x, y)));
            visible(places.map(|at| image.pixel(at).0).map(|[r, g, b, a]| Color::rgba(r, g, b, a)))
        }
    };
    palette.map_err(|error| Fault::new(path, error))
}

/// A fully transparent entry is no colour.
fn visible(colors: impl IntoIterator<Item = Color>) -> Result<Palette, PaletteError> {
    Palette::new(colors.into_iter().filter(|color| color.a > 0))
}

fn parse(bytes: &[u8], extension: &str) -> Result<Vec<Color>, Mistake> {
    if bytes.contains(&0) {
        return Err((1, "it is binary or UTF-16: save it as UTF-8 text, in the GIMP, JASC or hex format".into()));
    }
    // Only names and comments can be outside ASCII, and they are not used.
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let mut header = |expected: &str| match lines.next() {
        Some((_, line)) if line.eq_ignore_ascii_case(expected) => Ok(()),
        other => Err((
            other.map_or(1, |(number, _)| number),
            format!("expected `{expected}` at the start of a .{extension} file"),
        )),
    };
    match extension {
        "gpl" => header("GIMP Palette").and_then(|()| gimp(lines)),
        "pal" => header("JASC-PAL").and_then(|()| jasc(lines)),
        _ => hex_list(lines),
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

fn hex_list<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Mistake> {
    let mut colors = Vec::new();
    for (number, line) in lines {
        let words = line.split(';').next().unwrap_or_default().split([' ', '\t', ',', '\u{a0}']);
        for word in words.filter(|word| !word.is_empty()).take_while(|word| !is_comment(word)) {
            let digits = ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
            let color = format!("#{digits}").parse();
            let color =
                color.map_err(|_| (number, format!("expected a colour such as `ff8800`, found `{word:.40}`")))?;
            if digits.len() == 8 {
                return Err((
                    number,
                    format!("`{word}` may have its alpha first or last: write 6 digits, with no alpha"),
                ));
            }
            colors.push(color);
        }
    }
    Ok(colors)
}
