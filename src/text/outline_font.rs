//! TrueType and OpenType fonts: their metrics, and the shaping of one run of text.

use std::fmt;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{IVec2, ivec2};
use harfrust::{Buffer, BufferFlags, Direction, GlyphId, Script, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::{FontRef, MetadataProvider};

use super::characters::{SOFT_HYPHEN, is_invisible, lookalike};
use super::cluster::{Cluster, ClusterKind, LineMetrics, ShapedText};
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
        if font.outline_glyphs().format().is_none() && font.bitmap_strikes().is_empty() {
            return Err("it has neither outlines nor bitmaps");
        }
        if !tables.charmap().has_unicode() {
            return Err("it has no table from Unicode characters to glyphs");
        }
        let caches = Mutex::new(Caches { rasterizer: Rasterizer::new(&font), plans: FxHashMap::default() });
        Ok(Self { bytes, tables: AssertUnwindSafe(tables), metrics, caches })
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.stand_in(character).is_some()
    }

    /// The character if the font has it, or else one that it has and that looks the same.
    fn stand_in(&self, character: char) -> Option<char> {
        let has = |it: &char| self.tables.charmap().map_unicode(*it).is_some_and(|glyph| glyph != GlyphId::NOTDEF);
        Some(character).filter(has).or_else(|| lookalike(character).filter(has))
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
        RunShaper { owner: self, font, caches: &mut self.caches(), level, style }.shape(text, run, shaped);
    }
}

/// A font, with its caches locked, at one size and bidi level.
struct RunShaper<'a> {
    owner: &'a OutlineFont,
    font: FontRef<'a>,
    caches: &'a mut Caches,
    level: u8,
    style: RasterStyle,
}

/// A glyph as the shaper placed it. Distances are in font units.
struct ShapedGlyph {
    id: GlyphId,
    /// The byte at which its cluster starts.
    cluster: usize,
    offset: IVec2,
    /// What shaping added to its advance. `None` is a mark, which has no advance.
    kerning: Option<i32>,
    /// Whether its cluster and the one before it in the text were shaped by each other.
    is_linked: bool,
}

impl RunShaper<'_> {
    fn shape(&mut self, text: &str, run: Range<usize>, shaped: &mut ShapedText) {
        let Some(glyphs) = self.glyphs(text, run.clone()) else {
            return TextProblem::BadGlyph.report(&mut shaped.problems);
        };
        // The shaper gives glyphs from left to right. Clusters are wanted in the order of the text.
        let mut clusters: Vec<_> = glyphs.chunk_by(|a, b| a.cluster == b.cluster).collect();
        clusters.sort_by_key(|glyphs| glyphs[0].cluster);
        let start_of = |index: usize| clusters.get(index).map_or(run.end, |glyphs| glyphs[0].cluster);
        // The shaper adds a pair's kerning to the left one's advance. It is kept apart, as the `kerning`
        // of the later cluster, so that a line that breaks between the two has none.
        let (scale, is_rtl) = (self.owner.scale(self.style.size), self.level % 2 == 1);
        let kerning_before = |index: usize| {
            let (earlier, later) = (clusters.get(index.checked_sub(1)?)?, clusters.get(index)?);
            let units = if is_rtl { later } else { earlier }.iter().rev().find_map(|glyph| glyph.kerning)?;
            later.iter().any(|glyph| glyph.is_linked).then(|| (units as f32 * scale).round() as i32)
        };
        self.push_soft_hyphen(text, run.start..start_of(0), shaped);
        for (index, glyphs) in clusters.iter().enumerate() {
            let bytes = start_of(index)..start_of(index + 1);
            let seen = text[bytes.clone()].trim_end_matches(is_invisible);
            let absent = seen.chars().find(|&character| !is_invisible(character) && !self.owner.has(character));
            shaped.begin_cluster(text, bytes.start..bytes.start + seen.len(), self.level);
            glyphs.iter().for_each(|glyph| self.push_glyph(glyph, absent, shaped));
            if let Some(cluster) = shaped.clusters.last_mut() {
                let on_its_right = kerning_before(if is_rtl { index } else { index + 1 });
                cluster.advance = cluster.advance.saturating_sub(on_its_right.unwrap_or(0));
                cluster.kerning = kerning_before(index).unwrap_or(0);
            }
            self.push_soft_hyphen(text, bytes, shaped);
        }
    }

    /// A run's glyphs from left to right, shaped as if it had no soft hyphens.
    fn glyphs(&mut self, text: &str, run: Range<usize>) -> Option<Vec<ShapedGlyph>> {
        let tables = &self.owner.tables;
        let shaper = ShaperFont::new(tables);
        let direction = if self.level % 2 == 1 { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = Buffer::new();
        for (index, character) in text[run.clone()].char_indices().filter(|(_, it)| *it != SOFT_HYPHEN) {
            buffer.push(self.owner.stand_in(character).unwrap_or(character).into(), (run.start + index) as u32);
        }
        buffer.set_pre_context(&text[..run.start]);
        buffer.set_post_context(&text[run.end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let plan = self.caches.plans.entry((direction, script));
        let plan = plan.or_insert_with(|| ShapePlan::new(tables, direction, script, None, &[]));
        harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(Some(plan))).ok()?;

        let mut glyphs = Vec::<ShapedGlyph>::new();
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let id = GlyphId::new(info.glyph_id);
            let is_mark = position.x_advance == 0 && id != GlyphId::NOTDEF;
            let mut kerning = (!is_mark).then(|| position.x_advance.saturating_sub(shaper.glyph_h_advance(id)));
            let mut offset = ivec2(position.x_offset, position.y_offset);
            // Kerning may come in two halves, one on each glyph. Rounded apart, they could be a pixel off.
            if let (Some(ShapedGlyph { kerning: Some(left), .. }), Some(own)) = (glyphs.last_mut(), &mut kerning) {
                (*left, *own, offset.x) = (left.saturating_add(offset.x), own.saturating_sub(offset.x), 0);
            }
            glyphs.push(ShapedGlyph {
                id,
                cluster: info.cluster as usize,
                offset,
                kerning,
                is_linked: info.unsafe_to_break(),
            });
        }
        Some(glyphs)
    }

    /// Adds a glyph to the last cluster, of which `absent` is a character that the font lacks.
    fn push_glyph(&mut self, glyph: &ShapedGlyph, absent: Option<char>, shaped: &mut ShapedText) {
        let Self { owner, style, .. } = *self;
        let bitmap = match absent.filter(|_| glyph.id == GlyphId::NOTDEF) {
            Some(absent) if absent.is_whitespace() => {
                Ok(SharedGlyph::new(Glyph::blank(owner.metrics(style.size).space), 0))
            }
            Some(absent) => Err(TextProblem::MissingCharacter(absent)),
            None => self.caches.rasterizer.glyph(&self.font, glyph.id, style),
        };
        let bitmap = bitmap.unwrap_or_else(|problem| {
            problem.report(&mut shaped.problems);
            self.caches.rasterizer.hollow_box(style.size).clone()
        });
        // Each advance is whole, so a letter is spaced alike everywhere. Kerning is added to the hinted one.
        let pixels = |units: i32| (units as f32 * owner.scale(style.size)).round() as i32;
        let advance = glyph.kerning.map_or(0, |kerning| bitmap.advance.saturating_add(pixels(kerning)));
        shaped.push_glyph(&bitmap, ivec2(pixels(glyph.offset.x), pixels(glyph.offset.y).saturating_neg()), advance);
    }

    /// If these bytes are a cluster and then a soft hyphen, adds the hyphen, kerned as a typed one would be.
    fn push_soft_hyphen(&mut self, text: &str, bytes: Range<usize>, shaped: &mut ShapedText) {
        let Some(letters) = text[bytes.clone()].strip_suffix(SOFT_HYPHEN) else { return };
        let (typed, mut pair) = (format!("{}-", letters.replace(SOFT_HYPHEN, "")), ShapedText::default());
        self.shape(&typed, 0..typed.len(), &mut pair);
        let Some(hyphen) = pair.clusters.last().filter(|last| last.bytes.start == typed.len() - 1) else { return };
        let (start, first) = (bytes.start + letters.len(), shaped.glyphs.len());
        shaped.glyphs.extend_from_slice(&pair.glyphs[hyphen.glyphs.clone()]);
        let (bytes, glyphs) = (start..bytes.end, first..shaped.glyphs.len());
        shaped.clusters.push(Cluster { bytes, glyphs, kind: ClusterKind::SoftHyphen, ..*hyphen });
    }
}

impl fmt::Debug for OutlineFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OutlineFont({} glyphs)", self.metrics.glyph_count)
    }
}
