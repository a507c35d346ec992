//! BMP, with the headers that editors really write. Each is rewritten into one that `image` reads.

use image::{ImageFormat, RgbaImage};

use super::still;
use crate::import::budget::Budget;

/// Where the header's fields are, from the start of the file.
const DATA_OFFSET: usize = 10;
const HEADER_SIZE: usize = 14;
const DEPTH: usize = 28;
const COMPRESSION: usize = 30;
const MASKS: usize = 54;

/// The values of the compression field.
const PLAIN: u32 = 0;
const BITFIELDS: u32 = 3;
const ALPHA_BITFIELDS: u32 = 6;

/// The size of the shortest header that includes an alpha mask.
const HEADER_WITH_ALPHA: u32 = 56;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<RgbaImage, String> {
    let mut pixels = still::decode(standardised(bytes).as_deref().unwrap_or(bytes), ImageFormat::Bmp, budget)?;
    // A writer that has no alpha leaves zeros in its place.
    if pixels.pixels().all(|pixel| pixel[3] == 0) {
        pixels.pixels_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(pixels)
}

/// `None` if the file needs no change.
fn standardised(bytes: &[u8]) -> Option<Vec<u8>> {
    let field = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let set = |file: &mut [u8], at: usize, value: u32| file[at..at + 4].copy_from_slice(&value.to_le_bytes());
    // OS/2's shorter headers have other fields.
    field(HEADER_SIZE).filter(|size| *size >= 40)?;
    let masks = match (field(DEPTH)? & 0xffff, field(COMPRESSION)?) {
        // Aseprite marks grey and indexed sprites with no background so, but writes a palette and plain rows.
        (..=8, BITFIELDS) => {
            let mut file = bytes.to_vec();
            set(&mut file, COMPRESSION, PLAIN);
            return Some(file);
        }
        // The fourth byte is officially unused, but many programs keep alpha in it.
        (32, PLAIN) => &[0xff_0000_u32, 0xff00, 0xff, 0xff00_0000].map(u32::to_le_bytes).concat()[..],
        (_, ALPHA_BITFIELDS) => bytes.get(MASKS..MASKS + 16)?,
        _ => return None,
    };
    let mut file = [bytes.get(..MASKS)?, masks, bytes.get(field(DATA_OFFSET)? as usize..)?].concat();
    set(&mut file, DATA_OFFSET, HEADER_SIZE as u32 + HEADER_WITH_ALPHA);
    set(&mut file, HEADER_SIZE, HEADER_WITH_ALPHA);
    set(&mut file, COMPRESSION, BITFIELDS);
    Some(file)
}
