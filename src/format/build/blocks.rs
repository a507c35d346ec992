//! `[[block]]`, and the checks that all solids share.

use super::builder::{Builder, Home, Placement};
use super::images::find_clip;
use crate::error::DataError;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::BlockTable;
use crate::format::value::{Art, Table};
use crate::scene::{Block, FaceArt, LayerKind};

impl Builder<'_, '_> {
    pub(super) fn block(&mut self, table: &BlockTable, span: Span) -> Option<Block> {
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        self.check_upright(home, table.layer.span().unwrap_or(span), "a block");
        if table.slope.is_absent() && table.steps.or(0) > 0 {
            self.misplaced(&table.steps, "steps", "a `slope`");
        }
        let arts = [&table.top, &table.side, &table.north, &table.east, &table.south, &table.west];
        let [top, side, north, east, south, west] = arts.map(|key| self.face_art(key));
        let (material, recolor) =
            (self.item_material(&table.shader, &table.params, home), self.find_recolor(&table.recolor));
        let mut block = table.over(Block {
            layer: home.id,
            parent,
            top,
            side,
            north,
            east,
            south,
            west,
            material,
            recolor,
            ..Block::default()
        });
        block.path = self.path(&table.path, &mut block.position);
        Some(block)
    }

    /// Refuses a solid, which a message calls `what`, unless its layer is upright.
    pub(super) fn check_upright(&self, home: Home, span: Span, what: &str) {
        if home.is_not(LayerKind::Upright) {
            self.report.error(span, || {
                Message::new(format!("{what} must be on an upright layer"))
                    .help("give it a `layer` that has `kind = \"upright\"`")
            });
        }
    }

    pub(super) fn face_art(&mut self, key: &Key<Art>) -> Option<FaceArt> {
        let table = match key.given()? {
            (Art::Text(text), span) if text.value()?.starts_with('#') => {
                let color =
                    text.value()?.parse().map_err(|error: DataError| self.report.error(span, || error.to_string()));
                return color.ok().map(FaceArt::Color);
            }
            (Art::Text(image), _) => return Some(FaceArt::Frame(self.find_image(image)?, 0)),
            (Art::Table(table), _) => table,
        };
        let image = self.find_image(&table.image)?;
        let Some((clip, span)) = table.clip.given() else {
            return Some(FaceArt::Frame(image, self.frame(&table.frame, &table.image, Some(image))));
        };
        self.needless(&table.frame, "frame", "with a `clip`");
        find_clip(&self.scene[image], clip, span, self.report);
        Some(FaceArt::Clip(image, clip.clone()))
    }
}
