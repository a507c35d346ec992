//! `[[tilemap]]`.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::images::{find_clip, has_frame};
use crate::error::DataError;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::{JoinTable, TilemapTable};
use crate::format::value::{Table, TileChoice};
use crate::scene::{Image, Tile, TileGrid, Tilemap, Tileset};

const EMPTY: char = ' ';

/// The tile of each character, or `None` where a mistake has been reported.
type Legend = FxHashMap<char, Option<Tile>>;

impl Builder<'_, '_> {
    pub(super) fn tilemap(&mut self, table: &TilemapTable, span: Span) -> Option<Tilemap> {
        let home = self.find_layer(&table.layer);
        let image = self.find_image(&table.image).map(|image| self.scene[image].clone());
        let image = image.filter(|image| self.count_frames(image.frame_count(), span));

        let mut tileset = image.as_ref().map(Tileset::new).unwrap_or_default();
        let legend = self.legend(table, image.as_ref(), &mut tileset);
        let cell_size = image.and_then(|image| image.frame_size(0)).unwrap_or(glam::UVec2::ONE);
        let mut tilemap = table.over(Tilemap {
            layer: home.id,
            material: self.item_material(&table.shader, &table.params, home),
            recolor: self.find_recolor(&table.recolor),
            ..Tilemap::new(TileGrid::new(tileset, cell_size))
        });
        if let Some((rows, span)) = table.rows.given().filter(|_| !table.legend.is_mistaken()) {
            self.fill(&mut tilemap.grid, rows, span, legend);
        }
        Some(tilemap)
    }

    fn legend(&mut self, table: &TilemapTable, image: Option<&Image>, tileset: &mut Tileset) -> Legend {
        let mut legend = Legend::default();
        for (key, art) in table.legend.value().into_iter().flatten() {
            let tile = art.given().and_then(|(art, span)| {
                match key.parse() {
                    Ok(EMPTY) => self.report.warning(span, || "a space is always empty, whatever the `legend` says"),
                    Ok(_) => {}
                    Err(_) => self.report.error(span, || format!("a key of `legend` is one character, not `{key}`")),
                }
                self.tile((art, span), image?, tileset)
            });
            legend.extend(key.chars().map(|character| (character, tile)));
        }
        legend
    }

    fn tile(
        &mut self,
        (choice, span): (&TileChoice<JoinTable>, Span),
        image: &Image,
        tileset: &mut Tileset,
    ) -> Option<Tile> {
        match choice {
            TileChoice::Frame(frame) => has_frame(image, *frame, span, self.report).then(|| Tile::new(*frame)),
            TileChoice::Clip(name) => {
                let clip = find_clip(image, name, span, self.report)?;
                self.count_frames(image.frame_count(), span).then(|| tileset.add_animated(image, clip))
            }
            TileChoice::Table(table) => self.joining_tile(table, span, tileset),
        }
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

    fn fill(&self, grid: &mut TileGrid, rows: &str, span: Span, mut legend: Legend) {
        for (y, row) in (0..).zip(rows.lines()) {
            for (x, character) in (0..).zip(row.chars()).filter(|(_, character)| *character != EMPTY) {
                let tile = *legend.entry(character).or_insert_with(|| {
                    self.report_missing(character, span);
                    None
                });
                grid.set(IVec2::new(x, y), tile);
            }
        }
    }

    /// Reports a character that the legend lacks, where it is first typed in `rows`.
    fn report_missing(&self, character: char, rows: Span) {
        let typed = if self.report.is_full() { "" } else { self.report.source.text(rows) };
        let quotes = typed.bytes().take(3).take_while(|byte| matches!(byte, b'"' | b'\'')).count();
        let place = typed[quotes..].find(character).map_or(rows, |index| {
            let start = rows.start as usize + quotes + index;
            (start..start + character.len_utf8()).into()
        });
        self.report.error(place, || {
            Message::new(format!("{character:?} is not in the `legend`")).help("add it, or type a space for no tile")
        });
    }
}
