//! TrueType and OpenType fonts: their metrics, and the shaping of one run of text.

use std::fmt;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{IVec2, vec2};
use harfrust::{Buffer, BufferFlags, Direction, GlyphId, Script, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::{FontRef, MetadataProvider};

use super::cluster::{LineMetrics, ShapedText};
use super::glyph::{Glyph, SharedGlyph};
use super::problem::TextProblem;
use super::raster::{RasterStyle, Rasterizer};

pub(super) struct OutlineFont {
    bytes: Arc<Vec<u8>>,
    /// It never changes, but holds its bytes as a trait object, which would cost `Scene` its `UnwindSafe`.
    tables: AssertUnwindSafe<harfrust::Font>,
    /// In font units.
    metrics: Metrics,
    caches: Mutex<Caches>,
}

struct Caches {
    rasterizer: Rasterizer,
    plans: FxHashMap<(Direction, Option<Script>), ShapePlan>,
}

impl OutlineFont {
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, &'static str> {
        const DAMAGED: &str = "it is not a whole TrueType or OpenType font";
        let bytes = Arc::new(bytes);
        let font = FontRef::from_index(&bytes, 0).map_err(|_| DAMAGED)?;
        let ends = font
            .table_directory()
            .table_records()
            .iter()
            .map(|table| u64::from(table.offset()) + u64::from(table.length()));
        // Some writers count the last table's padding, and leave it out.
        if ends.max() > Some(bytes.len() as u64 + 3) {
            return Err("it is cut short");
        }
        let tables = harfrust::Font::new(bytes.clone() as Arc<dyn AsRef<[u8]> + Send + Sync>, 0).ok_or(DAMAGED)?;
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        if metrics.units_per_em < 16 || metrics.glyph_count == 0 {
            return Err(DAMAGED);
        }
        if font.outline_glyphs().format().is_none() {
            return Err("it has no outlines: fonts of embedded bitmaps alone are not read");
        }
        if !tables.charmap().has_unicode() {
            return Err("it has no table from Unicode characters to glyphs");
        }
        let caches = Mutex::new(Caches { rasterizer: Rasterizer::new(&font), plans: FxHashMap::default() });
        Ok(Self { bytes, tables: AssertUnwindSafe(tables), metrics, caches })
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.tables.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    pub(super) fn metrics(&self, size: f32) -> LineMetrics {
        let pixels = |units: f32| (units * self.scale(size)).round() as i32;
        let Metrics { ascent, descent, leading, .. } = self.metrics;
        let space =
            self.tables.charmap().map_unicode(' ').map(|glyph| ShaperFont::new(&self.tables).glyph_h_advance(glyph));
        LineMetrics {
            height: (pixels(ascent) + pixels(descent.abs()) + pixels(leading.max(0.0))).max(1),
            baseline: pixels(ascent),
            space: space.map_or((size / 4.0).ceil() as i32, |units| pixels(units as f32)),
        }
    }

    /// Pixels to a font unit.
    fn scale(&self, size: f32) -> f32 {
        size / f32::from(self.metrics.units_per_em)
    }

    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frees glyphs that no text uses, if there are many.
    pub(super) fn trim(&self) {
        self.caches().rasterizer.trim();
    }

    /// Appends the clusters of a run of `text` that has one script and one bidi level.
    pub(super) fn shape(&self, text: &str, run: Range<usize>, level: u8, style: RasterStyle, shaped: &mut ShapedText) {
        let Ok(font) = FontRef::from_index(&self.bytes, 0) else { return };
        let Caches { rasterizer, plans } = &mut *self.caches();
        let shaper = ShaperFont::new(&self.tables);
        let direction = if level % 2 == 1 { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = Buffer::new();
        for (index, character) in text[run.clone()].char_indices() {
            buffer.push(if character == '\u{ad}' { '-' } else { character }.into(), (run.start + index) as u32);
        }
        buffer.set_pre_context(&text[..run.start]);
        buffer.set_post_context(&text[run.end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let plan = plans
            .entry((direction, script))
            .or_insert_with(|| ShapePlan::new(&self.tables, direction, script, None, &[]));
        if harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(Some(plan))).is_err() {
            return TextProblem::BadGlyph.report(&mut shaped.problems);
        }

        // The shaper gives glyphs from left to right. Clusters are wanted in the order of the text.
        let glyphs: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        let mut clusters: Vec<_> = glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
        clusters.sort_by_key(|glyphs| glyphs[0].0.cluster);
        let start_of = |index: usize| clusters.get(index).map_or(run.end, |glyphs| glyphs[0].0.cluster as usize);
        let pixels = |x: f32, y: f32| (vec2(x, -y) * self.scale(style.size)).round().as_ivec2();
        for (index, glyphs) in clusters.iter().enumerate() {
            let bytes = start_of(index)..start_of(index + 1);
            let absent = text[bytes.clone()].chars().find(|&character| !self.has(character));
            shaped.begin_cluster(text, bytes, level);
            for (info, position) in *glyphs {
                let id = GlyphId::new(info.glyph_id);
                let glyph = match absent.filter(|_| id == GlyphId::NOTDEF) {
                    Some(absent) if absent.is_whitespace() => {
                        Ok(SharedGlyph::new(Glyph::blank(self.metrics(style.size).space), 0))
                    }
                    Some(absent) => Err(TextProblem::MissingCharacter(absent)),
                    None => rasterizer.glyph(&font, id, style),
                };
                match glyph {
                    Ok(glyph) => {
                        // Each advance is whole, so a letter is spaced alike everywhere. Kerning is added to the hinted one.
                        let kerning = pixels(position.x_advance as f32 - shaper.glyph_h_advance(id) as f32, 0.0).x;
                        let is_mark = position.x_advance == 0 && id != GlyphId::NOTDEF;
                        let advance = if is_mark { 0 } else { glyph.advance.saturating_add(kerning) };
                        shaped.push_glyph(&glyph, pixels(position.x_offset as f32, position.y_offset as f32), advance);
                    }
                    Err(problem) => {
                        problem.report(&mut shaped.problems);
                        let glyph = rasterizer.hollow_box(style.size);
                        shaped.push_glyph(glyph, IVec2::ZERO, glyph.advance);
                    }
                }
            }
        }
    }
}

impl fmt::Debug for OutlineFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OutlineFont({} glyphs)", self.metrics.glyph_count)
    }
}
