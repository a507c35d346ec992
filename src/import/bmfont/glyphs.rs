//! Cuts a font's glyphs from its pages.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::path::Path;

use bmfont_rs::{Char, Chnl, Packing};
use glam::{ivec2, uvec2};
use image::Rgba;
use rustc_hash::FxHashMap;
use yore::{CodePage, code_pages};

use super::records::{self, Records, STAND_IN};
use crate::import::budget::area;
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::picture::Page;
use crate::scene::Cel;
use crate::text::{Font, Glyph};

/// What a glyph or a kerning pair takes, in the file's records and in the font together.
const BYTES_PER_RECORD: u64 = 128;

pub(in crate::import) fn load(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Font, Fault> {
    let Records { font: source, lacks_baseline, is_distance_field, .. } = records::read(files, path, bytes)?;
    if source.chars.is_empty() {
        return Err(Fault::new(path, "it has no characters"));
    }
    let records = (source.chars.len() + source.kernings.len()) as u64;
    files.budget.keep(BYTES_PER_RECORD * records).map_err(|message| Fault::new(path, message))?;
    let code_page = code_page(&source).map_err(|message| files.warn(Fault::new(path, message))).unwrap_or_default();
    let character = |id: u32| match code_page.zip(u8::try_from(id).ok()) {
        Some((code_page, byte)) => code_page.decode(&[byte]).ok()?.chars().next(),
        None => char::from_u32(id),
    };

    let mut pages = Pages { files, path, source: &source, is_distance_field, loaded: BTreeMap::new() };
    let (mut glyphs, mut stand_in) = (FxHashMap::default(), None);
    for entry in &source.chars {
        let Some(glyph) = pages.glyph(entry)? else { continue };
        match character(entry.id) {
            Some(character) => _ = glyphs.insert(character, glyph),
            None if entry.id == STAND_IN => stand_in = Some(glyph).filter(|glyph| glyph.cel.size.min_element() > 0),
            // Half of a surrogate pair, which no text can hold.
            None => {}
        }
    }
    let kerning = (source.kernings.iter())
        .filter_map(|pair| Some(((character(pair.first)?, character(pair.second)?), pair.amount.into())))
        .collect();
    let baseline = (!lacks_baseline).then_some(source.common.base.into());
    Ok(Font::from_glyphs(source.common.line_height.into(), baseline, glyphs, kerning, stand_in))
}

/// The Windows code page in which its characters are numbered. `None` is Unicode.
fn code_page(source: &bmfont_rs::Font) -> Result<Option<&'static dyn CodePage>, String> {
    use bmfont_rs::*;
    let has = |numbers: Range<u32>| source.chars.iter().any(|entry| numbers.contains(&entry.id));
    // Some tools name a set, but write Unicode's numbers all the same.
    let is_unicode = source.info.unicode || has(0x100..STAND_IN) || !has(0x80..0x100);
    let (Charset::Tagged(set), false) = (&source.info.charset, is_unicode) else { return Ok(None) };
    Ok(Some(match *set {
        EASTEUROPE => &code_pages::CP1250,
        RUSSIAN => &code_pages::CP1251,
        ANSI | DEFAULT => &code_pages::CP1252,
        GREEK => &code_pages::CP1253,
        TURKISH => &code_pages::CP1254,
        HEBREW => &code_pages::CP1255,
        ARABIC => &code_pages::CP1256,
        BALTIC => &code_pages::CP1257,
        VIETNAMESE => &code_pages::CP1258,
        THAI => &code_pages::CP874,
        OEM => &code_pages::CP437,
        _ => {
            return Err(format!(
                "its characters are numbered in the {} set but are read as Unicode",
                source.info.charset
            ));
        }
    }))
}

/// The pages that glyphs have asked for.
struct Pages<'a, 'f> {
    files: &'a mut Files<'f>,
    path: &'a Path,
    source: &'a bmfont_rs::Font,
    is_distance_field: bool,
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
        let Some(channel) = packed.or(self.is_distance_field.then_some(3)).or_else(unpacked) else {
            if is_opaque {
                let message =
                    format!("page `{name}` has no transparency, so its glyphs are drawn with their background");
                self.files.warn(fault(message));
            }
            return Ok(Some(slot.insert(cel)));
        };
        // An opaque page may be dark ink on white. Glyphs are packed from the top left, so its last pixel is paper.
        let is_paper = |pixel: Rgba<u8>| pixel[channel] >= 128;
        let is_ink = is_opaque
            && packed.is_none()
            && is_paper(cel.pixel(cel.size - 1))
            && 2 * pixels().filter(|pixel| is_paper(*pixel)).count() as u64 > area(cel.size);
        let mut white = self.files.budget.pixels(cel.size).map_err(fault)?;
        for (pixel, stored) in white.pixels_mut().zip(pixels()) {
            let value = if is_ink { !stored[channel] } else { stored[channel] };
            *pixel = if self.is_distance_field { inside(stored) } else { coverage(value, outlined) };
        }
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

/// White inside the glyph of a distance field. The distance is in alpha, or is the median of the colour channels.
fn inside(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Rgba<u8> {
    let median = red.min(green).max(red.max(green).min(blue));
    Rgba([255, 255, 255, if median.min(alpha) >= 128 { 255 } else { 0 }])
}
