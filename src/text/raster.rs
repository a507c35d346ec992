//! Rasterises the glyphs of one TrueType or OpenType font, and caches them by size.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{DrawSettings, HintingInstance, OutlineGlyphCollection, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Mask, Point};

use super::embedded;
use super::glyph::{Glyph, SharedGlyph, white_cel};
use super::problem::{RASTER_PIXELS, TextProblem};

/// No point of a glyph is more than this many ems from its pen. The widest Unicode ligature needs about 12.
const MAX_EMS: f32 = 16.0;
/// The least coverage, summed across a stroke, that hard edges keep. 255 is one pixel wide.
const THINNEST_STROKE: u32 = 100;
/// Pixel fonts centre narrow letters on half pixels, give or take the rounding of their units. The tie is
/// well past a half, so that both edges of such a stroke go the same way and it keeps its width.
const ROUNDS_UP_FROM: f32 = 0.57;
/// Unused glyphs are kept until the cache holds this many pixels.
const KEPT_PIXELS: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct RasterStyle {
    /// Pixels to the em.
    pub(super) size: f32,
    pub(super) antialias: bool,
}

pub(super) struct Rasterizer {
    /// Hinting would only distort a pixel font, so its corners are moved to whole pixels instead.
    is_pixel_font: bool,
    /// For the size that was last drawn.
    hinting: Option<HintingInstance>,
    /// By glyph, the bits of the size, and antialiasing.
    glyphs: FxHashMap<(GlyphId, u32, bool), Result<Arc<SharedGlyph>, TextProblem>>,
    /// By the size, rounded down.
    boxes: FxHashMap<i32, Arc<SharedGlyph>>,
    pixels: u64,
    /// The number of pixels at which unused glyphs are next dropped.
    trim_at: u64,
}

impl Rasterizer {
    pub(super) fn new(font: &FontRef) -> Self {
        let is_pixel_font = is_pixel_font(&font.outline_glyphs());
        Self {
            is_pixel_font,
            hinting: None,
            glyphs: FxHashMap::default(),
            boxes: FxHashMap::default(),
            pixels: 0,
            trim_at: KEPT_PIXELS,
        }
    }

    /// Drops the glyphs that no text uses, if the cache has doubled since it last did or is nearly full.
    pub(super) fn trim(&mut self) {
        if self.pixels >= self.trim_at {
            self.glyphs.retain(|_, glyph| glyph.as_ref().is_ok_and(|glyph| Arc::strong_count(glyph) > 1));
            self.pixels = self.glyphs.values().map(cost).sum();
            self.trim_at = (2 * self.pixels).clamp(KEPT_PIXELS, RASTER_PIXELS / 2);
        }
    }

    pub(super) fn glyph(
        &mut self,
        font: &FontRef,
        id: GlyphId,
        style: RasterStyle,
    ) -> Result<Arc<SharedGlyph>, TextProblem> {
        let key = (id, style.size.to_bits(), style.antialias);
        if let Some(known) = self.glyphs.get(&key) {
            return known.clone();
        }
        if self.pixels > RASTER_PIXELS {
            return Err(TextProblem::TooManyPixels);
        }
        let glyph =
            self.rasterize(font, id, style).map(|glyph| SharedGlyph::new(glyph, 0)).ok_or(TextProblem::BadGlyph);
        self.pixels += cost(&glyph);
        self.glyphs.insert(key, glyph.clone());
        glyph
    }

    /// What stands for a glyph that cannot be drawn.
    pub(super) fn hollow_box(&mut self, size: f32) -> &Arc<SharedGlyph> {
        self.boxes.entry(size as i32).or_insert_with_key(|&size| {
            let glyph = Glyph::hollow_box(size * 7 / 8);
            let baseline = glyph.offset.y + glyph.cel.size.y as i32;
            SharedGlyph::new(glyph, baseline)
        })
    }

    /// The glyph, with its offset from the baseline.
    fn rasterize(&mut self, font: &FontRef, id: GlyphId, style: RasterStyle) -> Option<Glyph> {
        let own = self.outline(font, id, style);
        let layers = embedded::layers(font, id);
        if !layers.is_empty() {
            let layers = layers.into_iter().map(|(id, color)| Some((self.outline(font, id, style)?, color)));
            return embedded::stack(layers, own?.advance);
        }
        // A font of bitmaps has empty outlines, or none.
        if own.as_ref().is_some_and(|own| own.cel.size != UVec2::ZERO) {
            return own;
        }
        match font.bitmap_strikes().glyph_for_size(Size::new(style.size), id) {
            Some(bitmap) => embedded::bitmap(font, id, &bitmap, style.size),
            None if font.color_glyphs().get(id).is_some() => None,
            None if font.outline_glyphs().format().is_none() => {
                Some(Glyph::blank(embedded::advance(font, id, style.size)))
            }
            None => own,
        }
    }

    /// The glyph's outline, filled in white.
    fn outline(&mut self, font: &FontRef, id: GlyphId, style: RasterStyle) -> Option<Glyph> {
        let (outlines, size) = (font.outline_glyphs(), Size::new(style.size));
        // Without hinting, thin stems fall between pixel centres and vanish when edges are hard.
        let is_hinted = !style.antialias && !self.is_pixel_font;
        if is_hinted && self.hinting.as_ref().is_none_or(|hinting| hinting.size() != size) {
            self.hinting = HintingInstance::new(&outlines, size, LocationRef::default(), Target::Mono).ok();
        }
        let settings = match self.hinting.as_ref().filter(|_| is_hinted) {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(size, LocationRef::default()),
        };
        let mut path = Vec::<PathElement>::new();
        let hinted = outlines.get(id)?.draw(settings, &mut path).ok()?;
        let advance =
            hinted.advance_width.or_else(|| font.glyph_metrics(size, LocationRef::default()).advance_width(id));
        let advance = advance.unwrap_or(0.0).round().clamp(0.0, MAX_EMS * style.size) as i32;

        let is_snapped = self.is_pixel_font && !style.antialias;
        let path: Vec<_> = path.into_iter().map(|element| command(element, is_snapped)).collect();
        let bounds = zeno::bounds(&path, zeno::Fill::NonZero, None);
        let (min, max) = (vec2(bounds.min.x, bounds.min.y).floor(), vec2(bounds.max.x, bounds.max.y).ceil());
        if !min.cmplt(max).all() {
            return Some(Glyph::blank(advance));
        }
        let too_far = min.abs().max(max.abs()).cmpgt(Vec2::splat(MAX_EMS * style.size)).any();
        if too_far || (max - min).element_product() > (RASTER_PIXELS / 4) as f32 {
            return None;
        }
        let size = (max - min).as_uvec2();
        let (coverage, _) = Mask::new(&path).size(size.x, size.y).offset((-min.x, -min.y)).render();
        let coverage = |at: IVec2| {
            let inside = at.as_uvec2().cmplt(size).all();
            if inside { coverage[(at.y * size.x as i32 + at.x) as usize] } else { 0 }
        };
        let cel = white_cel(size, |at| match coverage(at) {
            soft if style.antialias => soft,
            128.. => 255,
            _ if is_hinted && is_dropout(at, coverage) => 255,
            _ => 0,
        });
        Some(Glyph { cel, offset: min.as_ivec2(), advance })
    }
}

/// Whether a stroke that covers no pixel by half crosses this row or column, and covers this pixel most.
/// The tip of a stroke does not count, as in TrueType's dropout control without stubs.
fn is_dropout(at: IVec2, coverage: impl Fn(IVec2) -> u8) -> bool {
    IVec2::AXES.into_iter().any(|step| {
        let across = |at: IVec2| [at - step, at, at + step].map(|at| u32::from(coverage(at)));
        let goes_on = |along: IVec2| across(at + along).into_iter().sum::<u32>() >= THINNEST_STROKE / 2;
        let [before, here, after] = across(at);
        let is_peak = here > before && here >= after && before + here + after >= THINNEST_STROKE;
        is_peak && goes_on(step.perp()) && goes_on(-step.perp())
    })
}

/// A cache entry's pixels, with some more for its bookkeeping.
fn cost(glyph: &Result<Arc<SharedGlyph>, TextProblem>) -> u64 {
    64 + glyph.as_ref().map_or(0, |glyph| glyph.area())
}

/// The same path element with y down and, if `is_snapped`, its end on a corner of the pixels.
fn command(element: PathElement, is_snapped: bool) -> Command {
    let point = |x, y: f32| Point::new(x, -y);
    let snapped = |at: f32| if is_snapped { (at + 1.0 - ROUNDS_UP_FROM).floor() } else { at };
    let end = |x, y: f32| Point::new(snapped(x), snapped(-y));
    match element {
        PathElement::MoveTo { x, y } => Command::MoveTo(end(x, y)),
        PathElement::LineTo { x, y } => Command::LineTo(end(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => Command::QuadTo(point(cx0, cy0), end(x, y)),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
            Command::CurveTo(point(cx0, cy0), point(cx1, cy1), end(x, y))
        }
        PathElement::Close => Command::Close,
    }
}

/// Whether nine in ten of the edges of its first glyphs are horizontal or vertical lines.
fn is_pixel_font(outlines: &OutlineGlyphCollection) -> bool {
    let mut path = Vec::<PathElement>::new();
    for glyph in (1..100).filter_map(|id| outlines.get(GlyphId::new(id))) {
        // A damaged glyph adds no edges.
        _ = glyph.draw(Size::unscaled(), &mut path);
    }
    let (mut square, mut other, mut pen) = (0, 0, Vec2::ZERO);
    for element in path {
        let (x, y) = match element {
            PathElement::MoveTo { x, y } => (x, y),
            PathElement::LineTo { x, y } if x == pen.x || y == pen.y => {
                square += 1;
                (x, y)
            }
            PathElement::LineTo { x, y } | PathElement::QuadTo { x, y, .. } | PathElement::CurveTo { x, y, .. } => {
                other += 1;
                (x, y)
            }
            PathElement::Close => continue,
        };
        pen = vec2(x, y);
    }
    square >= 9 * other
}
