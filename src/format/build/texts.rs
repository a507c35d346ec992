use super::Builder;
use super::names::Declared;
use crate::format::tables::SceneFile;
use crate::scene::Text;

impl<'a> Builder<'a, '_> {
    pub(super) fn add_texts(&mut self, tables: &'a SceneFile) {
        let mut names = Declared::new("text", false, self.report);
        for (table, span) in tables.text.items() {
            names.declare(&table.name, ());
            let home = self.find_layer(&table.layer);
            self.check_screen_keys(home, &table.anchor, &table.attach);
            self.expect(&table.text, "text", span);
            let words = table.text.value().map(|words| words.replace("\r\n", "\n"));
            let font = table.font.given();
            let default = Text::new(words.unwrap_or_default());
            let text = Text {
                layer: home.id,
                position: table.position.or(default.position),
                pivot: table.pivot.get(),
                anchor: table.anchor.or(default.anchor),
                attach: self.find_attachment(&table.attach),
                color: table.color.or(default.color),
                outline: table.outline.get(),
                align: table.align.or(default.align),
                wrap: table.wrap.get().filter(|width| *width > 0),
                font: font.and_then(|key| self.assets.fonts.share(key, &mut self.scene, self.files, self.report)),
                ..default
            };
            self.check_chain(&table.attach, text.attach);
            self.add(&table.name, text);
        }
    }
}
