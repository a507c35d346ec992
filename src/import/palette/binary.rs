//! Microsoft's RIFF palettes, Adobe's swatches and colour tables, and bare tables of red, green and blue bytes.

use crate::import::reader::{CutShort, Reader};
use crate::scene::Color;

const NOT_RGB: &str = "it has swatches in CMYK or Lab, which are no exact screen colours: save them as RGB";

/// `None` if the file is none of these. Only the kinds that have no signature go by their `extension`.
pub(super) fn parse(bytes: &[u8], extension: &str) -> Option<Result<Vec<Color>, String>> {
    Some(match (bytes, extension) {
        ([b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', chunks @ ..], _) => riff(Reader(chunks)),
        ([b'A', b'S', b'E', b'F', _, _, _, _, blocks @ ..], _) => swatch_exchange(Reader(blocks)),
        ([0, 1, swatches @ ..], "aco") => photoshop_swatches(Reader(swatches)),
        (_, "act" | "pal") if is_table(bytes) => Ok(table(bytes, extension == "pal")),
        _ => return None,
    })
}

fn riff(mut file: Reader) -> Result<Vec<Color>, String> {
    while &file.array()? != b"data" {
        let length = file.u32()?;
        file.take(length as usize)?;
        file.take(length as usize % 2)?;
    }
    let (_length, _version, count) = (file.u32()?, file.u16()?, file.u16()?);
    // The fourth byte holds flags, not alpha.
    Ok(file.take(4 * usize::from(count))?.as_chunks().0.iter().map(|&[r, g, b, _]| Color::rgb(r, g, b)).collect())
}

fn swatch_exchange(mut file: Reader) -> Result<Vec<Color>, String> {
    const COLOR: [u8; 2] = [0, 1];
    let mut colors = Vec::new();
    for _ in 0..u32::from_be_bytes(file.array()?) {
        let (kind, length) = (file.array()?, u32::from_be_bytes(file.array()?));
        let mut block = Reader(file.take(length as usize)?);
        if kind == COLOR {
            let name_length = u16::from_be_bytes(block.array()?);
            block.take(2 * usize::from(name_length))?;
            let model = block.array()?;
            let mut level = || Ok::<_, CutShort>((f32::from_be_bytes(block.array()?) * 255.0).round() as u8);
            colors.push(match &model {
                b"RGB " => Color::rgb(level()?, level()?, level()?),
                b"Gray" => level().map(|grey| Color::rgb(grey, grey, grey))?,
                _ => return Err(NOT_RGB.into()),
            });
        }
    }
    Ok(colors)
}

fn photoshop_swatches(mut file: Reader) -> Result<Vec<Color>, String> {
    let count = u16::from_be_bytes(file.array()?);
    // A swatch is its colour space and four levels, of 16 bits each.
    let swatch = |_| match file.array()? {
        [0, 0, r, _, g, _, b, _, _, _] => Ok(Color::rgb(r, g, b)),
        _ => Err("it has swatches that are not RGB: save them as RGB".to_owned()),
    };
    (0..count).map(swatch).collect()
}

/// A text file of the same length has no control characters but its line ends and tabs.
fn is_table(bytes: &[u8]) -> bool {
    let is_binary = bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let is_utf16 = bytes.len() > 16 && bytes[2..].iter().skip(1).step_by(2).all(|byte| *byte == 0);
    matches!(bytes.len(), 48 | 192 | 768 | 772) && is_binary && !is_utf16
}

/// Photoshop may follow the table with the number of colours in use and the index of the transparent one.
fn table(bytes: &[u8], may_be_vga: bool) -> Vec<Color> {
    let (levels, footer) = bytes.split_at(bytes.len().min(768));
    let [count, clear] = [0, 1].map(|at| footer.as_chunks().0.get(at).map_or(256, |pair| u16::from_be_bytes(*pair)));
    // A VGA palette has six bits to a level.
    let is_vga = may_be_vga && levels.iter().all(|level| *level < 64);
    let entries = levels.as_chunks().0.iter().zip(0..count).filter(|(_, index)| *index != clear);
    let entries = entries.map(|(entry, _)| entry.map(|level| if is_vga { level << 2 | level >> 4 } else { level }));
    entries.map(|[r, g, b]| Color::rgb(r, g, b)).collect()
}
