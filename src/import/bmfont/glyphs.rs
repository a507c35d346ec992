//! Cuts a font's glyphs from its pages.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use bmfont_rs::{Char, Charset, Chnl, Packing};
use glam::{ivec2, uvec2};
use image::Rgba;
use rustc_hash::FxHashMap;

use super::records::{self, STAND_IN};
use crate::import::budget::area;
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::picture::Page;
use crate::scene::{Cel, Font, Glyph};

/// What a glyph or a kerning pair takes, in the file's records and in the font together.
const BYTES_PER_RECORD: u64 = 128;

pub(in crate::import) fn load(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Font, Fault> {
    let source = records::font(files, path, bytes)?;
    if source.chars.is_empty() {
        return Err(Fault::new(path, "it has no characters"));
    }
    let records = (source.chars.len() + source.kernings.len()) as u64;
    files.budget.keep(BYTES_PER_RECORD * records).map_err(|message| Fault::new(path, message))?;
    if has_legacy_numbers(&source) {
        let message = format!("its characters are numbered in the {} set but are read as Unicode", source.info.charset);
        files.warn(Fault::new(path, message));
    }

    let mut pages = Pages { files, path, source: &source, loaded: BTreeMap::new() };
    let (mut glyphs, mut stand_in) = (FxHashMap::default(), None);
    for entry in &source.chars {
        let Some(glyph) = pages.glyph(entry)? else { continue };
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
}

impl Pages<'_, '_> {
    /// `None`, with a warning, for a glyph that is not on any page.
    fn glyph(&mut self, entry: &Char) -> Result<Option<Glyph>, Fault> {
        let &Char { id, x, y, width, height, xoffset, yoffset, xadvance, page, .. } = entry;
        if width == 0 || height == 0 {
            return Ok(Some(Glyph::blank(xadvance.into())));
        }
        let cause = match self.page(entry)? {
            Some(sheet) => match sheet.part(uvec2(x.into(), y.into()), uvec2(width.into(), height.into())) {
                Some(cel) => {
                    let offset = ivec2(xoffset.into(), yoffset.into());
                    return Ok(Some(Glyph { cel, offset, advance: xadvance.into() }));
                }
                None => format!("lies outside page {page}, which is {}x{}", sheet.size.x, sheet.size.y),
            },
            None => format!("is on page {page}, which does not exist"),
        };
        self.files.warn(Fault::new(self.path, format!("character {id} {cause}, and is left out")));
        Ok(None)
    }

    fn page(&mut self, &Char { page, chnl, .. }: &Char) -> Result<Option<&Cel>, Fault> {
        let Self { path, source, .. } = *self;
        let channels = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA];
        let packed = channels.iter().position(|&channel| source.common.packed && channel == chnl);
        let slot = match self.loaded.entry((page, packed)) {
            Entry::Occupied(slot) => return Ok(Some(slot.into_mut())),
            Entry::Vacant(slot) => slot,
        };
        let Some(name) = source.pages.get(usize::from(page)).filter(|name| !name.is_empty()) else { return Ok(None) };
        let size = Some(uvec2(source.common.scale_w.into(), source.common.scale_h.into()));
        let size = size.filter(|size| size.min_element() > 0);
        let cel = Page { owner: path, name, size, number: page.into() }.load(self.files)?;
        let fault = |message| Fault::new(path, message);
        self.files.budget.work(2 * area(cel.size)).map_err(fault)?;

        let pixels = || (0..cel.size.y).flat_map(|y| (0..cel.size.x).map(move |x| uvec2(x, y))).map(|at| cel.pixel(at));
        let is_opaque = pixels().all(|pixel| pixel[3] == 255);
        let is_grey = || pixels().all(|Rgba([red, green, blue, _])| red == green && green == blue);
        let outlined = source.info.outline > 0 && source.common.alpha_chnl == Packing::GlyphOutline;
        let unpacked = || ((is_opaque || outlined) && is_grey()).then_some(if is_opaque { 0 } else { 3 });
        let Some(channel) = packed.or_else(unpacked) else {
            if is_opaque {
                let message =
                    format!("page `{name}` has no transparency, so its glyphs are drawn with their background");
                self.files.warn(fault(message));
            }
            return Ok(Some(slot.insert(cel)));
        };
        let mut white = self.files.budget.pixels(cel.size).map_err(fault)?;
        white.pixels_mut().zip(pixels()).for_each(|(pixel, stored)| *pixel = coverage(stored[channel], outlined));
        Ok(Some(slot.insert(Cel::whole(white))))
    }
}

/// White, with `value` as its alpha. If the channel is `outlined`, values below 128 are the alpha of a black outline,
/// and those above are the glyph's coverage over that outline.
fn coverage(value: u8, outlined: bool) -> Rgba<u8> {
    let (grey, alpha) = match value {
        _ if !outlined => (255, value),
        ..128 => (0, 2 * value + value / 64),
        _ => (2 * (value - 128) + (value - 128) / 64, 255),
    };
    Rgba([grey, grey, grey, alpha])
}
