//! `[[tilemap]]`.

use glam::{IVec2, UVec2};

use super::builder::Builder;
use super::legends::{EMPTY, Legend, TileSource};
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::TilemapTable;
use crate::format::value::Table;
use crate::scene::{Heights, TileGrid, Tilemap, Tileset};

impl Builder<'_, '_> {
    pub(super) fn tilemap(&mut self, table: &TilemapTable, span: Span) -> Option<Tilemap> {
        let home = self.find_layer(&table.layer);
        let image = self.find_image(&table.image).map(|image| self.scene[image].clone());
        let image = image.filter(|image| self.count_frames(image.frame_count(), span));
        let cell_size = image.as_ref().and_then(|image| image.frame_size(0)).unwrap_or(UVec2::ONE);

        let mut source = TileSource { tileset: image.as_ref().map(Tileset::new).unwrap_or_default(), image };
        let (legend, side) = (self.legend(table, &mut source), self.side_tiles(&table.side, &mut source));
        let mut tilemap = table.over(Tilemap {
            layer: home.id,
            legend: legend.iter().filter_map(|(character, tile)| Some((*character, (*tile)?))).collect(),
            side,
            material: self.item_material(&table.shader, &table.params, home),
            recolor: self.find_recolor(&table.recolor),
            ..Tilemap::new(TileGrid::new(source.tileset, cell_size))
        });
        if let Some((rows, span)) = table.rows.given().filter(|_| !table.legend.is_mistaken()) {
            self.fill(&mut tilemap.grid, rows, span, legend);
        }
        if let Some((heights, span)) = table.heights.given() {
            self.check_upright(home, span, "a tilemap with `heights`");
            tilemap.heights = Some(self.heights(heights, span, table.rows.value()));
        }
        Some(tilemap)
    }

    fn fill(&self, grid: &mut TileGrid, rows: &str, span: Span, mut legend: Legend) {
        grid.fill(typed_cells(rows).filter_map(|(cell, character)| {
            let tile = *legend.entry(character).or_insert_with(|| {
                self.report.error(self.first_typed(character, span), || {
                    Message::new(format!("{character:?} is not in the `legend`"))
                        .help("add it, or type a space for no tile")
                });
                None
            });
            Some((cell, tile?))
        }));
    }

    fn heights(&self, typed: &str, span: Span, rows: Option<&String>) -> Heights {
        let level = |character: char| character.to_digit(36).filter(|_| !character.is_ascii_uppercase());
        if let Some((_, wrong)) = typed_cells(typed).find(|(_, character)| level(*character).is_none()) {
            self.report.error(self.first_typed(wrong, span), || {
                Message::new(format!("{wrong:?} is not a height")).help("type 0 to 9, or a to z for 10 to 35")
            });
        }
        let own = typed_cells(typed).fold(IVec2::ZERO, |size, (cell, _)| size.max(cell + 1));
        let size = |rows: &String| {
            IVec2::new(
                rows.lines().map(|row| row.chars().count()).max().unwrap_or(0) as i32,
                rows.lines().count() as i32,
            )
        };
        if let Some(size) = rows.map(size).filter(|size| own.cmpgt(*size).any()) {
            self.report.error(span, || {
                format!("`heights` is {}x{}, which is larger than the {}x{} of `rows`", own.x, own.y, size.x, size.y)
            });
        }
        let mut heights = Heights::default();
        heights.fill(
            typed_cells(typed)
                .filter_map(|(cell, character)| Some((cell, level(character).filter(|level| *level > 0)?))),
        );
        heights
    }

    /// Where a character is first typed in the text at `span`.
    fn first_typed(&self, character: char, span: Span) -> Span {
        let typed = if self.report.is_full() { "" } else { self.report.source.text(span) };
        let quotes = typed.bytes().take(3).take_while(|byte| matches!(byte, b'"' | b'\'')).count();
        typed[quotes..].find(character).map_or(span, |index| {
            let start = span.start as usize + quotes + index;
            (start..start + character.len_utf8()).into()
        })
    }
}

/// Each character that is not a space, with its column and row.
fn typed_cells(rows: &str) -> impl Iterator<Item = (IVec2, char)> {
    let cells =
        (0..).zip(rows.lines()).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| (IVec2::new(x, y), it)));
    cells.filter(|(_, character)| *character != EMPTY)
}
