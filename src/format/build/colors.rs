//! `[palette]`, `[recolor.NAME]`, and the `recolor` key of items.

use super::builder::Builder;
use crate::format::key::{Key, List};
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::{PaletteTable, RecolorTable};
use crate::format::value::Table;
use crate::import;
use crate::scene::{Color, Id, Palette, Recolor};

impl Builder<'_, '_> {
    pub(super) fn find_recolor(&self, key: &Key<String>) -> Option<Id<Recolor>> {
        key.given().and_then(|(name, span)| self.recolors.find(name, span)?)
    }

    pub(super) fn palette(&mut self, table: &PaletteTable, span: Span) -> Option<Palette> {
        let report = self.report;
        let palette = match (table.colors.span(), table.file.given()) {
            (Some(_), Some((_, span))) => {
                report.error(span, || "a palette has either `colors` or `file`, not both");
                None
            }
            (Some(span), None) => {
                let palette = Palette::new(self.opaque_colors(&table.colors)?);
                palette.map_err(|error| report.error(span, || format!("invalid `colors`: {error}"))).ok()
            }
            (None, Some((written, span))) => {
                let palette = import::palette::load(self.files, &self.files.locate(report.file, written));
                // Warnings about how an Aseprite file's layers are drawn say nothing of its palette.
                self.files.warnings.clear();
                palette.map_err(|fault| report.error(span, || Message::of_fault(&fault))).ok()
            }
            (None, None) => {
                if table.colors.is_absent() && table.file.is_absent() {
                    report.error(span, || "missing key `colors` or `file`");
                }
                None
            }
        };
        Some(table.over(palette?))
    }

    pub(super) fn recolor(&mut self, table: &RecolorTable) -> Option<Recolor> {
        let from = self.opaque_colors(&table.from)?;
        for (at, (_, span)) in table.from.items().enumerate().filter(|(at, _)| from[..*at].contains(&from[*at])) {
            self.report
                .warning(span, || format!("colour {} of `from` is there already, and only the first counts", at + 1));
        }
        let to = if table.to.is_absent() { from.clone() } else { self.opaque_colors(&table.to)? };
        if to.len() != from.len() {
            self.report
                .error(table.to.span()?, || format!("`to` has {} colours, but `from` has {}", to.len(), from.len()));
            return None;
        }
        Some(table.over(Recolor::new(from, to)))
    }

    /// `None` if any is mistaken.
    fn opaque_colors(&self, list: &Key<List<Color>>) -> Option<Vec<Color>> {
        let opaque = list.items().map(|(color, span)| {
            if color.a != 255 {
                self.report.warning(span, || "alpha has no effect here: each pixel keeps its own");
            }
            Color { a: 255, ..*color }
        });
        Some(opaque.collect()).filter(|_| !list.has_gaps())
    }
}
