//! TGA, whose header often misstates whether the spare bits of a pixel are alpha.

use image::{ImageFormat, Rgba, RgbaImage};

use super::still;
use crate::import::budget::Budget;

/// Where the header's fields are.
const ID_LENGTH: usize = 0;
const IMAGE_TYPE: usize = 2;
const MAP_LENGTH: usize = 5;
const MAP_DEPTH: usize = 7;
const DEPTH: usize = 16;
/// The low four bits of this byte count a pixel's alpha bits.
const DESCRIPTOR: usize = 17;

/// The values of the image type's low bits. A higher bit marks run-length encoding.
const MAPPED: u8 = 1;
const TRUE_COLOR: u8 = 2;
const GREY: u8 = 3;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<RgbaImage, String> {
    let Some(header) = bytes.first_chunk::<18>() else { return still::decode(bytes, ImageFormat::Tga, budget) };
    let (kind, declares_alpha) = (header[IMAGE_TYPE] & 3, header[DESCRIPTOR] & 15 > 0);
    let mut depth = header[if kind == MAPPED { MAP_DEPTH } else { DEPTH }];

    // `image` drops the alpha bit of a 16-bit pixel. Read as grey with alpha, both of its bytes come through.
    let has_alpha_bit = (kind, depth, declares_alpha) == (TRUE_COLOR, 16, true);
    let mut file = bytes.to_vec();
    file[IMAGE_TYPE] |= if has_alpha_bit { GREY } else { 0 };
    // It drops that of a colour map's entries too, so those are widened to 32 bits.
    let (start, length) = (header.len() + usize::from(header[ID_LENGTH]), [header[MAP_LENGTH], header[MAP_LENGTH + 1]]);
    let map = start..start + 2 * usize::from(u16::from_le_bytes(length));
    if let Some(entries) = bytes.get(map.clone()).filter(|_| (kind, depth, declares_alpha) == (MAPPED, 16, true)) {
        let colors = entries.as_chunks().0.iter().map(|entry| unpack(u16::from_le_bytes(*entry)));
        file.splice(map, colors.flat_map(|Rgba([red, green, blue, alpha])| [blue, green, red, alpha]));
        (file[MAP_DEPTH], depth) = (32, 32);
    }
    // `image` refuses a count of alpha bits that does not suit the depth.
    let has_alpha_byte = has_alpha_bit || depth == 32 || (kind, depth) == (GREY, 16);
    file[DESCRIPTOR] = header[DESCRIPTOR] & !15 | if has_alpha_byte { 8 } else { 0 };
    let mut pixels = still::decode(&file, ImageFormat::Tga, budget)?;
    if has_alpha_bit {
        pixels.pixels_mut().for_each(|pixel| *pixel = unpack(u16::from_le_bytes([pixel[0], pixel[3]])));
    }

    let first = pixels[(0, 0)][3];
    let is_constant = pixels.pixels().all(|pixel| pixel[3] == first);
    // Spare bits that vary are alpha whatever the header says, and colours under an alpha of all zeros are meant to
    // be seen. Aseprite reads them in the same way.
    let is_padding = is_constant && (!declares_alpha || first == 0 && pixels.iter().any(|level| *level > 0));
    match attribute_type(bytes) {
        Some(PREMULTIPLIED) => pixels.pixels_mut().for_each(|pixel| pixel.0 = still::straightened(pixel.0)),
        Some(ALPHA) => {}
        stated if is_padding || matches!(stated, Some(IGNORED | RETAINED)) => {
            pixels.pixels_mut().for_each(|pixel| pixel[3] = 255);
        }
        _ => {}
    }
    Ok(pixels)
}

/// A pixel of one alpha bit and five bits each of red, green and blue.
fn unpack(bits: u16) -> Rgba<u8> {
    let level = |shift: u16| (((bits >> shift & 31) * 255 + 15) / 31) as u8;
    Rgba([level(10), level(5), level(0), if bits >> 15 == 1 { 255 } else { 0 }])
}

/// What version 2 of the format can say that the spare bits hold. The first two are data other than alpha.
const IGNORED: u8 = 1;
const RETAINED: u8 = 2;
const ALPHA: u8 = 3;
const PREMULTIPLIED: u8 = 4;

/// The last byte of the extension area, if the file's footer points to one.
fn attribute_type(bytes: &[u8]) -> Option<u8> {
    let footer = bytes.strip_suffix(b"TRUEVISION-XFILE.\0")?.last_chunk::<8>()?;
    let start = Some(u32::from_le_bytes(*footer.first_chunk()?)).filter(|start| *start > 0)?;
    bytes.get(start as usize..)?.get(494).copied()
}
