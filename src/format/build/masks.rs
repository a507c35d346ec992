//! The `mask` key. It may name any sprite or shape, so it is resolved once all of those are in the scene.

use super::builder::Builder;
use super::names::Declared;
use crate::format::key::{Key, List};
use crate::format::report::Message;
use crate::format::tables::{MaskKey, SceneFile};
use crate::scene::{Emitter, Item, Layer, Mask, Primitive, Sprite, Text, Tilemap};

type Names<'a> = Declared<'a, ()>;

impl Builder<'_, '_> {
    pub(super) fn add_masks(&mut self, tables: &SceneFile) {
        let mut names =
            Declared::new("sprite or shape", tables.sprite.has_gaps() || tables.shape.has_gaps(), self.report);
        let sprites = tables.sprite.items().map(|(table, _)| &table.name);
        for name in sprites.chain(tables.shape.items().map(|(table, _)| &table.name)) {
            // A sprite and a shape may share a name, for as long as no mask uses it.
            if name.value().is_none_or(|name| names.get(name).is_none()) {
                names.declare(name, ());
            }
        }
        let masks = [
            self.set_masks(&names, &tables.sprite, |table| &table.mask, |it: &mut Sprite| &mut it.mask),
            self.set_masks(&names, &tables.shape, |table| &table.mask, |it: &mut Primitive| &mut it.mask),
            self.set_masks(&names, &tables.text, |table| &table.mask, |it: &mut Text| &mut it.mask),
            self.set_masks(&names, &tables.emitter, |table| &table.mask, |it: &mut Emitter| &mut it.mask),
            self.set_masks(&names, &tables.tilemap, |table| &table.mask, |it: &mut Tilemap| &mut it.mask),
            self.set_masks(&names, &tables.layer, |table| &table.mask, |it: &mut Layer| &mut it.mask),
        ];
        masks.iter().flatten().for_each(|(mask, by)| self.check_mask_chain(mask, by));
    }

    /// Gives each item of a list its mask, and returns those masks with the keys that name them.
    fn set_masks<'t, T, I: Item>(
        &mut self,
        names: &Names,
        list: &'t Key<List<T>>,
        key: fn(&T) -> &Key<MaskKey>,
        field: fn(&mut I) -> &mut Option<Box<Mask>>,
    ) -> Vec<(Mask, &'t Key<String>)> {
        let found = list.items().enumerate().filter_map(|(index, (table, _))| {
            let MaskKey(table) = key(table).value()?;
            Some((index, Mask { invert: table.invert.or(false), ..self.find_mask(names, &table.by)? }, &table.by))
        });
        let found: Vec<_> = found.collect();
        // After a mistake the scene may lack an item, and then a table's place in its list says nothing.
        if found.is_empty() || self.scene.iter::<I>().count() < list.items().count() {
            return Vec::new();
        }
        let ids: Vec<_> = self.scene.iter::<I>().map(|(id, _)| id).collect();
        found.iter().for_each(|(index, mask, _)| *field(&mut self.scene[ids[*index]]) = Some(Box::new(*mask)));
        found.into_iter().map(|(_, mask, by)| (mask, by)).collect()
    }

    fn find_mask(&self, names: &Names, by: &Key<String>) -> Option<Mask> {
        let (name, span) = by.given()?;
        names.find(name, span)?;
        let (sprite, shape) = (self.scene.find::<Sprite>(name), self.scene.find::<Primitive>(name));
        if sprite.is_some() && shape.is_some() {
            self.report.error(span, || {
                Message::new(format!("both a sprite and a shape are named `{name}`")).help("rename one")
            });
        }
        sprite.map(Mask::by).or(shape.map(Mask::by))
    }

    fn check_mask_chain(&self, mask: &Mask, by: &Key<String>) {
        let chain: Vec<_> = self.scene.mask_chain(mask).map(|mask| mask.source).take(Mask::LONGEST_CHAIN + 1).collect();
        let (Some((name, span)), Some(last)) = (by.given(), chain.get(Mask::LONGEST_CHAIN)) else { return };
        self.report.error(span, || {
            let message = match chain[..Mask::LONGEST_CHAIN].contains(last) {
                true => format!("`{name}` leads to a ring of masks that mask each other"),
                false => format!("`{name}` starts a chain of more than {} masks", Mask::LONGEST_CHAIN),
            };
            Message::new(message).help("remove `mask` from one of them")
        });
    }
}
