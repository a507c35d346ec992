//! `[[text]]`.

use super::builder::{Builder, Home, Placement};
use super::names::Declared;
use crate::format::key::Key;
use crate::format::source::Span;
use crate::format::tables::SceneFile;
use crate::format::tables::text::TextTable;
use crate::format::values::Names;
use crate::scene::{FONT_SIZES, Font, Id, LayerKind, Text};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_texts(&mut self, tables: &'a SceneFile) {
        let mut names = Declared::new("text", false, self.report);
        for (table, span) in tables.text.items() {
            names.declare(&table.name, ());
            let Placement { parent, home } = self.place(&table.layer, &table.parent);
            if table.parent.value().is_some() {
                self.check_anchor_of_child(&table.parent, &table.anchor, Some(&table.attach));
            } else {
                self.check_screen_keys(home, &table.anchor, &table.attach);
            }
            self.expect(&table.text, "text", span);
            let fonts: Vec<_> = font_paths(table).map(|path| self.font(path)).collect();
            let text = Text { parent, ..self.text(table, home, &fonts) };
            self.check_chain(&table.attach, text.attach);
            self.check_text_keys(table, home);
            if !fonts.contains(&None) && !table.font.is_mistaken() {
                self.check_glyphs(table, &text);
            }
            self.add(&table.name, text);
        }
    }

    fn font(&mut self, path: (&String, Span)) -> Option<Id<Font>> {
        self.assets.fonts.share(path, &mut self.scene, self.files, self.report)
    }

    /// `fonts` are those of [`font_paths`].
    fn text(&mut self, table: &TextTable, home: Home, fonts: &[Option<Id<Font>>]) -> Text {
        let default = Text::new(table.text.value().map(|words| words.replace("\r\n", "\n")).unwrap_or_default());
        let mut fonts = fonts.iter().copied();
        Text {
            layer: home.id,
            position: table.position.or(default.position),
            pivot: table.pivot.get(),
            anchor: table.anchor.or(default.anchor),
            attach: self.find_attachment(&table.attach),
            color: table.color.or(default.color),
            outline: table.outline.get(),
            align: table.align.or(default.align),
            wrap: table.wrap.get().filter(|width| *width > 0),
            font: table.font.value().and_then(|_| fonts.next()?),
            fallback: fonts.flatten().collect(),
            font_size: table.font_size.get::<f64>().map_or(default.font_size, |size| size as f32),
            antialias: table.antialias.or(default.antialias),
            markup: table.markup.or(default.markup),
            reveal: table.reveal.or(default.reveal),
            reveal_start: table.reveal_start.or(default.reveal_start),
            scale: table.scale.or(default.scale),
            opacity: self.fraction(&table.opacity, "opacity").unwrap_or(default.opacity),
            visible: table.visible.or(default.visible),
            shadow: table.shadow.or(default.shadow),
            order: table.order.or(default.order),
            lit: self.lit(&table.lit, home),
            material: self.item_material(&table.shader, &table.params, home),
            ..default
        }
    }

    fn check_text_keys(&self, table: &TextTable, home: Home) {
        if let Some((_, span)) = table.font_size.given().filter(|(size, _)| !FONT_SIZES.contains(&(size.0 as f32))) {
            let (least, most) = FONT_SIZES.into_inner();
            self.report.error(span, || format!("`font_size` must be from {least} to {most}"));
        }
        if table.reveal.is_absent() {
            self.needless(&table.reveal_start, "reveal_start", "without `reveal`");
        }
        if home.is_not(LayerKind::Upright) && table.shadow.or(false) {
            self.needless(&table.shadow, "shadow", "here: only texts on upright layers have one");
        }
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

/// Its `font`, if it names one, and then each `fallback`.
fn font_paths(table: &TextTable) -> impl Iterator<Item = (&String, Span)> {
    let fallback = match table.fallback.given() {
        Some((Names::One(path), span)) => vec![(path, span)],
        Some((Names::Several(paths), _)) => paths.iter().filter_map(Key::given).collect(),
        None => Vec::new(),
    };
    table.font.given().into_iter().chain(fallback)
}
