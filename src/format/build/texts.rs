//! `[[text]]`.

use super::builder::{Builder, Placement};
use crate::format::source::Span;
use crate::format::tables::TextTable;
use crate::format::value::Table;
use crate::scene::{LayerKind, Text};

impl Builder<'_, '_> {
    pub(super) fn text(&mut self, table: &TextTable, _: Span) -> Option<Text> {
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        let mut load = |path| self.assets.fonts.share(path, &mut self.scene, self.files, self.report);
        let font = table.font.given().and_then(&mut load);
        let fallback: Vec<_> = table.fallback.listed().into_iter().map(load).collect();
        let text = table.over(Text {
            layer: home.id,
            parent,
            attach: self.find_attachment(&table.attach),
            font,
            fallback: fallback.iter().flatten().copied().collect(),
            material: self.item_material(&table.shader, &table.params, home),
            ..Text::new("")
        });
        self.check_screen_keys(home, &table.parent, &table.anchor, &table.attach);
        self.check_chain(&table.attach, text.attach);
        self.check_lit(&table.lit, home);
        if home.is_not(LayerKind::Upright) && table.shadow.or(false) {
            self.needless(&table.shadow, "shadow", "here: only texts on upright layers have one");
        }
        if (font.is_some() || table.font.is_absent()) && !fallback.contains(&None) {
            self.check_glyphs(table, &text);
        }
        Some(text)
    }

    /// Reports keys that its fonts cannot use, and what laying it out finds.
    fn check_glyphs(&self, table: &TextTable, text: &Text) {
        let has_outline_font = text.font.iter().chain(&text.fallback).any(|&font| self.scene[font].is_outline());
        if !has_outline_font {
            self.needless(&table.font_size, "font_size", "on a bitmap font: use `scale`");
            self.needless(&table.antialias, "antialias", "on a bitmap font");
        }
        // Plain text in one bitmap font is past no limit, and is not laid out until it is needed.
        let is_plain = !has_outline_font && !text.markup && text.fallback.is_empty();
        let Some(span) = table.text.span().filter(|_| !is_plain && !self.report.is_full()) else { return };
        for problem in self.scene.text_layout(text).iter().flat_map(|layout| &layout.problems) {
            if problem.is_past_limit() {
                self.report.error(span, || problem.to_string());
            } else {
                self.report.warning(span, || problem.to_string());
            }
        }
    }
}
