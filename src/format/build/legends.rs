//! The tiles that a tilemap's `legend` and `side` name.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::images::{find_clip, has_frame};
use crate::error::DataError;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::{JoinTable, LegendTable, TilemapTable};
use crate::format::value::{OneOrMore, TileChoice};
use crate::scene::{Image, Tile, Tileset};

pub(super) const EMPTY: char = ' ';

/// The tile of each character, or `None` where a mistake has been reported.
pub(super) type Legend = FxHashMap<char, Option<Tile>>;

/// A tilemap's image, and the tileset that is being made from it.
pub(super) struct TileSource {
    /// `None` after a mistake has been reported.
    pub(super) image: Option<Image>,
    pub(super) tileset: Tileset,
}

impl Builder<'_, '_> {
    pub(super) fn legend(&mut self, table: &TilemapTable, source: &mut TileSource) -> Legend {
        let mut legend = Legend::default();
        for (key, entry) in table.legend.value().into_iter().flatten() {
            if let Some(span) = entry.span() {
                match key.parse() {
                    Ok(EMPTY) => self.report.warning(span, || "a space is always empty, whatever the `legend` says"),
                    Ok(_) => {}
                    Err(_) => self.report.error(span, || format!("a key of `legend` is one character, not `{key}`")),
                }
            }
            let tile = self.tile(entry, source, |builder, entry, source| builder.legend_tile(table, entry, source));
            legend.extend(key.chars().map(|character| (character, tile)));
        }
        legend
    }

    pub(super) fn side_tiles(
        &mut self,
        key: &Key<OneOrMore<TileChoice<JoinTable>>>,
        source: &mut TileSource,
    ) -> Vec<Tile> {
        key.value().into_iter().flat_map(|sides| &sides.0).filter_map(|side| self.face_tile(side, source)).collect()
    }

    fn face_tile(&mut self, key: &Key<TileChoice<JoinTable>>, source: &mut TileSource) -> Option<Tile> {
        self.tile(key, source, |builder, (table, span), source| builder.joining_tile(table, span, &mut source.tileset))
    }

    fn tile<T>(
        &mut self,
        key: &Key<TileChoice<T>>,
        source: &mut TileSource,
        of_table: impl FnOnce(&mut Self, (&T, Span), &mut TileSource) -> Option<Tile>,
    ) -> Option<Tile> {
        let ((choice, span), image) = key.given().zip(source.image.as_ref())?;
        match choice {
            TileChoice::Frame(frame) => has_frame(image, *frame, span, self.report).then(|| Tile::new(*frame)),
            TileChoice::Clip(name) => {
                let clip = find_clip(image, name, span, self.report)?;
                self.count_frames(image.frame_count(), span).then(|| source.tileset.add_animated(image, clip))
            }
            TileChoice::Table(table) => of_table(self, (table, span), source),
        }
    }

    fn legend_tile(
        &mut self,
        tilemap: &TilemapTable,
        (entry, span): (&LegendTable, Span),
        source: &mut TileSource,
    ) -> Option<Tile> {
        let LegendTable { top, side, slope, steps, blob, corners, terrain, layout } = entry;
        let join = JoinTable {
            blob: blob.clone(),
            corners: corners.clone(),
            terrain: terrain.clone(),
            layout: layout.clone(),
        };
        let joins = !(blob.is_absent() && corners.is_absent() && terrain.is_absent());
        if tilemap.heights.is_absent() {
            self.needless(side, "side", "without `heights`");
            self.needless(slope, "slope", "without `heights`");
        }
        if slope.is_absent() && steps.or(0) > 0 {
            self.misplaced(steps, "steps", "a `slope`");
        }
        let tile = match (top.is_absent(), joins) {
            (true, true) => self.joining_tile(&join, span, &mut source.tileset)?,
            (false, false) => {
                self.needless(layout, "layout", "outside `top`");
                let top = self.face_tile(top, source)?;
                source.tileset.add_copy(top)
            }
            _ => {
                self.report
                    .error(span, || "an entry of `legend` needs just one of `top`, `blob`, `corners` and `terrain`");
                return None;
            }
        };
        let (sides, kind) = (self.side_tiles(side, source), source.tileset.kind_mut(tile)?);
        (kind.slope, kind.steps) = (slope.get(), steps.or(0));
        if !side.is_absent() {
            kind.side = sides;
        }
        Some(tile)
    }

    fn joining_tile(&self, table: &JoinTable, span: Span, tileset: &mut Tileset) -> Option<Tile> {
        let JoinTable { blob, corners, terrain, layout } = table;
        if blob.is_mistaken() || corners.is_mistaken() || terrain.is_mistaken() || layout.is_mistaken() {
            return None;
        }
        let added = match (blob.get(), corners.get(), terrain.value()) {
            (Some(first), None, None) => tileset.add_blob(first, layout.get().unwrap_or_default()),
            (None, Some(first), None) => tileset.add_corners(first, layout.get().unwrap_or_default()),
            (None, None, Some(name)) => {
                self.needless(layout, "layout", "with a `terrain`");
                tileset.add_terrain(name)
            }
            _ => {
                self.report.error(span, || "a tile that joins needs just one of `blob`, `corners` and `terrain`");
                return None;
            }
        };
        let explain = |error: DataError| match &error {
            DataError::NoSuchTerrain(_) if tileset.terrains().next().is_none() => {
                Message::new(error.to_string()).help("`image` has to name a .tsx or .tsj file that has terrains")
            }
            DataError::NoSuchTerrain(name) => {
                Message::new(error.to_string()).suggest(name, tileset.terrains().map(|(_, name)| name))
            }
            DataError::NoSuchFrame(_) => {
                Message::new(error.to_string()).note("a blob takes 47 frames from its first, and corners take 16")
            }
            _ => Message::new(error.to_string()),
        };
        added.map_err(|error| self.report.error(span, || explain(error))).ok()
    }
}
