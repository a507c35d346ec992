//! The state of one build, and the checks that keys of every table share.

use super::names::Declared;
use crate::format::assets::Assets;
use crate::format::key::{Key, List};
use crate::format::report::Report;
use crate::format::source::Span;
use crate::format::value::Named;
use crate::import::Files;
use crate::scene::{Id, Image, Item, Layer, LayerKind, Recolor, Scene, Sprite};
use crate::shader::Shader;

pub(super) struct Builder<'a, 'f> {
    pub(super) scene: Scene,
    pub(super) assets: &'a mut Assets,
    pub(super) files: &'a mut Files<'f>,
    pub(super) report: Report<'a>,
    /// `None`, here and in the next two, for one that has a mistake.
    pub(super) images: Declared<'a, Option<Id<Image>>>,
    pub(super) shaders: Declared<'a, Option<Id<Shader>>>,
    pub(super) recolors: Declared<'a, Option<Id<Recolor>>>,
    pub(super) layers: Declared<'a, Home>,
    pub(super) sprites: Declared<'a, Id<Sprite>>,
    /// Whether frames have been refused, which is reported once.
    pub(super) is_over_budget: bool,
}

/// The layer that an item is on.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    /// For the item's `layer` field. `None` leaves it to its parent's or the default.
    pub(super) id: Option<Id<Layer>>,
    /// `None` if a mistake hides it.
    pub(super) kind: Option<LayerKind>,
    /// The layer that `id` comes to, unless that is the undeclared default.
    pub(super) resolved: Option<Id<Layer>>,
}

impl Home {
    pub(super) fn is(self, kind: LayerKind) -> bool {
        self.kind == Some(kind)
    }

    /// Whether it is known to be of another kind.
    pub(super) fn is_not(self, kind: LayerKind) -> bool {
        self.kind.is_some_and(|known| known != kind)
    }
}

/// An item's parent, and the layer that it is on.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) parent: Option<Id<Sprite>>,
    pub(super) home: Home,
}

impl<'a> Builder<'a, '_> {
    pub(super) fn add<T: Item>(&mut self, name: &Key<String>, item: T) -> Id<T> {
        match name.value() {
            Some(name) => self.scene.add_named(name, item),
            None => self.scene.add(item),
        }
    }

    /// Adds an item for each table of a list such as `[[light]]`, unless `build` finds a mistake.
    pub(super) fn add_each<T, I: Item>(
        &mut self,
        kind: &'static str,
        list: &Key<List<T>>,
        name: fn(&T) -> &Key<String>,
        build: impl Fn(&mut Self, &T, Span) -> Option<I>,
    ) {
        let mut names = Declared::new(kind, false, self.report);
        for (table, span) in list.items() {
            names.declare(name(table), ());
            if let Some(item) = build(self, table, span) {
                self.add(name(table), item);
            }
        }
    }

    /// Adds an item for each table such as `[image.NAME]`, in file order, and gives their names.
    pub(super) fn add_named<T, I: Item>(
        &mut self,
        kind: &'static str,
        tables: &Key<Named<T>>,
        mut build: impl FnMut(&mut Self, &T) -> Option<I>,
    ) -> Declared<'a, Option<Id<I>>> {
        let mut names = Declared::new(kind, tables.is_mistaken(), self.report);
        let mut tables: Vec<_> = tables.value().into_iter().flatten().collect();
        tables.sort_by_key(|(_, table)| table.span());
        for (name, table) in tables {
            let item = table.value().and_then(|table| build(self, table));
            names.insert(name, table.span().unwrap_or_default(), item.map(|item| self.scene.add_named(name, item)));
        }
        names
    }

    /// Warns of a key, if it is given, that does nothing where it stands.
    pub(super) fn needless<T>(&self, key: &Key<T>, name: &str, why: &str) {
        if let Some(span) = key.span() {
            self.report.warning(span, || format!("`{name}` has no effect {why}"));
        }
    }

    /// Refuses a key, if it is given, that names a part of something that is not there.
    pub(super) fn misplaced<T>(&self, key: &Key<T>, name: &str, needs: &str) {
        if let Some(span) = key.span() {
            self.report.error(span, || format!("`{name}` needs {needs}"));
        }
    }
}
