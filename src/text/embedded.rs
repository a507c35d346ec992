//! Glyphs of a TrueType or OpenType font that are not one outline: coloured layers, and bitmaps.

use std::io::Cursor;

use glam::{IVec2, UVec2, uvec2, vec2};
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, Limits, Pixel, Rgba, RgbaImage};
use skrifa::bitmap::{BitmapData, BitmapGlyph, Origin};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::glyph::Glyph;
use super::problem::RASTER_PIXELS;
use crate::scene::Cel;

/// The most pixels that go into making one glyph.
const MAX_PIXELS: u64 = RASTER_PIXELS / 4;
/// The most layers of one glyph. A detailed emoji has about a hundred.
const MAX_LAYERS: usize = 1024;

/// A colour glyph's layers from the bottom up, each a glyph and its colour. Other glyphs have none.
pub(super) fn layers(font: &FontRef, id: GlyphId) -> Vec<(GlyphId, Rgba<u8>)> {
    let (Ok(table), palettes) = (font.colr(), font.color_palettes()) else { return Vec::new() };
    let palette = palettes.get(0);
    let layer = |index| {
        let (id, color) = table.v0_layer(index)?;
        // An index past the palette means the text's own colour, which multiplies white.
        let color = palette.as_ref().and_then(|palette| palette.colors().get(usize::from(color)));
        Some((id.into(), Rgba(color.map_or([255; 4], |it| [it.red, it.green, it.blue, it.alpha]))))
    };
    table.v0_base_glyph(id).into_iter().flatten().take(MAX_LAYERS).filter_map(layer).collect()
}

/// Paints white glyphs over each other, each in its colour.
pub(super) fn stack(layers: impl Iterator<Item = Option<(Glyph, Rgba<u8>)>>, advance: i32) -> Option<Glyph> {
    let (mut inked, mut pixels, mut min, mut max) = (Vec::new(), 0, IVec2::MAX, IVec2::MIN);
    for layer in layers {
        let (glyph, color) = layer?;
        pixels += area(glyph.cel.size)?;
        (pixels <= MAX_PIXELS).then_some(())?;
        (min, max) = (min.min(glyph.offset), max.max(glyph.offset + glyph.cel.size.as_ivec2()));
        inked.push((glyph, color));
    }
    let size = (max - min).as_uvec2();
    let mut picture = area(size).map(|_| RgbaImage::new(size.x, size.y))?;
    for (Glyph { cel, offset, .. }, color) in inked {
        for at in (0..cel.size.y).flat_map(|y| (0..cel.size.x).map(move |x| uvec2(x, y))) {
            let (to, coverage) = ((offset - min).as_uvec2() + at, u32::from(cel.pixel(at)[3]));
            picture[to.into()]
                .blend(&color.map_with_alpha(|level| level, |alpha| (u32::from(alpha) * coverage / 255) as u8));
        }
    }
    Some(Glyph { cel: Cel::whole(picture), offset: min, advance })
}

/// A bitmap from the font, scaled to `size` pixels to the em.
pub(super) fn bitmap(font: &FontRef, id: GlyphId, bitmap: &BitmapGlyph, size: f32) -> Option<Glyph> {
    let BitmapGlyph { width, height, .. } = *bitmap;
    let scale = size / vec2(bitmap.ppem_x, bitmap.ppem_y).max(glam::Vec2::ONE);
    let advance = bitmap.advance.map_or_else(|| advance(font, id, size), |pixels| (pixels * scale.x).round() as i32);
    if area(uvec2(width, height))? == 0 {
        return Some(Glyph::blank(advance));
    }
    let stored = match &bitmap.data {
        BitmapData::Mask(mask) => {
            let alphas = mask.decode(width, height).ok()?;
            RgbaImage::from_vec(width, height, alphas.into_iter().flat_map(|alpha| [255, 255, 255, alpha]).collect())?
        }
        BitmapData::Bgra(bytes) => {
            let straight = |level: u8, alpha: u8| (u32::from(level) * 255 / u32::from(alpha.max(1))).min(255) as u8;
            let pixels = bytes
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[b, g, r, a]| [straight(r, a), straight(g, a), straight(b, a), a]);
            RgbaImage::from_vec(width, height, pixels.collect())?
        }
        BitmapData::Png(bytes) => {
            // A reader of any type but `Cursor<&[u8]>` would link a second copy of every decoder.
            let (mut reader, mut limits) =
                (ImageReader::with_format(Cursor::new(*bytes), ImageFormat::Png), Limits::default());
            limits.max_alloc = Some(4 * MAX_PIXELS);
            reader.limits(limits);
            reader.decode().ok()?.into_rgba8()
        }
    };
    let scaled = (vec2(width as f32, height as f32) * scale).round().as_uvec2().max(UVec2::ONE);
    let filter = if scale.min_element() < 1.0 { FilterType::Triangle } else { FilterType::Nearest };
    let picture = area(scaled).map(|_| imageops::resize(&stored, scaled.x, scaled.y, filter))?;
    let per_unit = size / f32::from(font.head().ok()?.units_per_em());
    let corner = vec2(bitmap.bearing_x, bitmap.bearing_y) * per_unit
        + vec2(bitmap.inner_bearing_x, bitmap.inner_bearing_y) * scale;
    let top = corner.y + if bitmap.placement_origin == Origin::BottomLeft { scaled.y as f32 } else { 0.0 };
    Some(Glyph { cel: Cel::whole(picture), offset: vec2(corner.x, -top).round().as_ivec2(), advance })
}

/// The advance in the font's table of metrics.
pub(super) fn advance(font: &FontRef, id: GlyphId, size: f32) -> i32 {
    font.glyph_metrics(Size::new(size), LocationRef::default()).advance_width(id).unwrap_or(0.0).round() as i32
}

/// The pixels in a rectangle, unless they are too many.
fn area(size: UVec2) -> Option<u64> {
    Some(size.as_u64vec2().element_product()).filter(|area| *area <= MAX_PIXELS)
}
