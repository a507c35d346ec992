//! BMFont files, as text, XML or binary, with their PNG pages.

mod records;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use bmfont_rs::{Char, Charset, Chnl, Packing};
use glam::{ivec2, uvec2};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

use super::{Fault, Files, png};
use crate::limits::IMAGE_PIXELS;
use crate::scene::{Cel, Font, Glyph};

/// The id, written -1, of the glyph that stands for missing characters.
const STAND_IN: u32 = u32::MAX;

pub(crate) fn load(files: &mut Files, path: &Path) -> Result<Font, Fault> {
    let bytes = files.bytes(path)?;
    let source = if bytes.starts_with(b"BMF") {
        bmfont_rs::binary::from_bytes(&bytes)
            .map_err(|error| Fault::new(path, format!("it is not a whole BMFont file: {error}")))?
    } else {
        // Only the face's name, which is not used, is commonly in another encoding.
        records::font(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'), path, &mut files.warnings)?
    };
    if source.chars.is_empty() {
        return Err(Fault::new(path, "it has no characters"));
    }
    if has_legacy_numbers(&source) {
        let message = format!("its characters are numbered in the {} set but are read as Unicode", source.info.charset);
        files.warnings.push(Fault::new(path, message));
    }

    let mut pages = Pages { files, path, source: &source, loaded: BTreeMap::new(), pixels: 0 };
    let (mut glyphs, mut stand_in) = (FxHashMap::default(), None);
    for entry in &source.chars {
        let glyph = pages.glyph(entry)?;
        match char::from_u32(entry.id) {
            Some(character) => _ = glyphs.insert(character, glyph),
            None if entry.id == STAND_IN => stand_in = Some(glyph).filter(|glyph| glyph.cel.size.min_element() > 0),
            // Half of a surrogate pair, which no text can hold.
            None => {}
        }
    }
    let kerning = (source.kernings.iter())
        .filter_map(|pair| Some(((char::from_u32(pair.first)?, char::from_u32(pair.second)?), pair.amount.into())))
        .collect();
    Ok(Font::from_glyphs(source.common.line_height.into(), source.common.base.into(), glyphs, kerning, stand_in))
}

/// Whether it has a character whose number in a Windows code page is not its number in Unicode.
fn has_legacy_numbers(source: &bmfont_rs::Font) -> bool {
    let differing = match source.info.charset {
        _ if source.info.unicode => return false,
        Charset::Tagged(bmfont_rs::ANSI) => 0x80..0xa0,
        Charset::Tagged(_) => 0x80..0x100,
        Charset::Null | Charset::Undefined(_) => return false,
    };
    source.chars.iter().any(|entry| differing.contains(&entry.id))
}

/// The pages that glyphs have asked for.
struct Pages<'a, 'f> {
    files: &'a mut Files<'f>,
    path: &'a Path,
    source: &'a bmfont_rs::Font,
    /// By page, and by channel where glyphs are packed into single channels.
    loaded: BTreeMap<(u8, Option<usize>), Cel>,
    pixels: u64,
}

impl Pages<'_, '_> {
    fn glyph(&mut self, entry: &Char) -> Result<Glyph, Fault> {
        let &Char { id, x, y, width, height, xoffset, yoffset, xadvance, page, .. } = entry;
        if width == 0 || height == 0 {
            return Ok(Glyph::blank(xadvance.into()));
        }
        let path = self.path;
        let sheet = self.page(entry)?;
        let cel = sheet.part(uvec2(x.into(), y.into()), uvec2(width.into(), height.into())).ok_or_else(|| {
            Fault::new(
                path,
                format!("character {id} lies outside page {page}, which is {}x{}", sheet.size.x, sheet.size.y),
            )
        })?;
        Ok(Glyph { cel, offset: ivec2(xoffset.into(), yoffset.into()), advance: xadvance.into() })
    }

    fn page(&mut self, &Char { id, page, chnl, .. }: &Char) -> Result<&Cel, Fault> {
        let Self { path, source, .. } = *self;
        let channels = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA];
        let channel = channels.iter().position(|&channel| source.common.packed && channel == chnl);
        let slot = match self.loaded.entry((page, channel)) {
            Entry::Occupied(slot) => return Ok(slot.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let name = source.pages.get(usize::from(page)).filter(|name| !name.is_empty());
        let name =
            name.ok_or_else(|| Fault::new(path, format!("character {id} is on page {page}, which does not exist")))?;
        let mut pixels = png::load(self.files, &Files::resolve(path, name)).map_err(|fault| fault.through(path))?;
        self.pixels += u64::from(pixels.width()) * u64::from(pixels.height());
        if self.pixels > IMAGE_PIXELS {
            return Err(Fault::new(path, format!("its pages come to more than the limit of {IMAGE_PIXELS} pixels")));
        }

        let is_opaque = pixels.pixels().all(|pixel| pixel[3] == 255);
        let is_grey = is_opaque && pixels.pixels().all(|&Rgba([red, green, blue, _])| red == green && green == blue);
        if let Some(channel) = channel.or(is_grey.then_some(0)) {
            let outlined = source.info.outline > 0 && source.common.alpha_chnl == Packing::GlyphOutline;
            ink_from_channel(&mut pixels, channel, outlined);
        } else if is_opaque {
            let message = format!("page `{name}` has no transparency, so its glyphs are drawn with their background");
            self.files.warnings.push(Fault::new(path, message));
        }
        Ok(slot.insert(Cel::whole(pixels)))
    }
}

/// Makes white ink of one channel. If it is `outlined`, its lower half fades in a black outline, and its upper half
/// the glyph on that.
fn ink_from_channel(pixels: &mut RgbaImage, channel: usize, outlined: bool) {
    for pixel in pixels.pixels_mut() {
        let value = pixel[channel];
        let (grey, alpha) = match value {
            _ if !outlined => (255, value),
            ..128 => (0, 2 * value),
            _ => (2 * (value - 128) + 1, 255),
        };
        *pixel = Rgba([grey, grey, grey, alpha]);
    }
}
