//! `[palette]`, `[recolor.NAME]`, and the `recolor` key of items.

use super::builder::Builder;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::SceneFile;
use crate::format::tables::color::{PaletteTable, RecolorTable};
use crate::format::values;
use crate::import;
use crate::scene::{Color, Dither, Id, Palette, Recolor};

type ColorList = Key<Vec<Key<values::Color>>>;

impl<'a> Builder<'a, '_> {
    pub(super) fn add_colors(&mut self, tables: &'a SceneFile) {
        self.scene.palette = tables.palette.given().and_then(|(table, span)| self.palette(table, span));

        let mut declared: Vec<_> = tables.recolor.value().into_iter().flatten().collect();
        declared.sort_by_key(|(_, table)| table.span());
        for (name, table) in declared {
            let recolor = table.given().and_then(|(table, span)| self.recolor(table, span));
            let id = recolor.map(|recolor| self.scene.add_named(name, recolor));
            self.recolors.insert(name, table.span().unwrap_or_default(), id);
        }
    }

    pub(super) fn find_recolor(&self, key: &Key<String>) -> Option<Id<Recolor>> {
        key.given().and_then(|(name, span)| self.recolors.find(name, span)?)
    }

    fn palette(&mut self, table: &PaletteTable, span: Span) -> Option<Palette> {
        let report = self.report;
        let dither = table.dither.given().map_or(Dither::Off, |(side, span)| {
            let all = [Dither::Off, Dither::Bayer2, Dither::Bayer4, Dither::Bayer8];
            all.into_iter().find(|dither| f64::from(dither.side().unwrap_or(0)) == side.0).unwrap_or_else(|| {
                report.error(span, || format!("invalid `dither`: expected 0, 2, 4 or 8, found `{}`", side.0));
                Dither::Off
            })
        });
        let mut palette = match (table.colors.span(), table.file.given()) {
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
        }?;
        palette.dither = dither;
        Some(palette)
    }

    fn recolor(&self, table: &RecolorTable, span: Span) -> Option<Recolor> {
        let (_, from_span) = self.required(&table.from, "from", span)?;
        let from = self.opaque_colors(&table.from)?;
        if !(1..=Palette::MAX_COLORS).contains(&from.len()) {
            self.report.error(from_span, || format!("`from` needs 1 to {} colours", Palette::MAX_COLORS));
            return None;
        }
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
        let mut recolor = Recolor::new(from, to);
        recolor.fps = table.fps.or(0.0);
        Some(recolor)
    }

    /// `None` if any is mistaken.
    fn opaque_colors(&self, list: &ColorList) -> Option<Vec<Color>> {
        let opaque = list.items().map(|(color, span)| {
            let color = Color::from(*color);
            if color.a != 255 {
                self.report.warning(span, || "alpha has no effect here: each pixel keeps its own");
            }
            Color { a: 255, ..color }
        });
        Some(opaque.collect()).filter(|_| !list.has_gaps())
    }
}
