//! The keys that place an item by something else: `parent`, `attach`, `anchor` and `path`.

use glam::DVec3;

use super::builder::{Builder, Home, Placement};
use super::layers::DEFAULT;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::tables::PathTable;
use crate::limits::ATTACHMENTS;
use crate::scene::{Anchor, Id, Layer, LayerKind, Path, Repeat, Sprite};

const DEFAULT_PATH_SPEED: f64 = 30.0;
pub(super) const OFF_SCREEN_LAYER: &str = "unless its layer has `kind = \"screen\"`";
pub(super) const WITH_PARENT: &str = "with `parent`, which says where `position` counts from";

impl Builder<'_, '_> {
    /// What an item's `layer` and `parent` keys mean together. The parent and its ancestors must be in the scene.
    pub(super) fn place(&mut self, layer: &Key<String>, parent: &Key<String>) -> Placement {
        if parent.is_absent() {
            return Placement { parent: None, home: self.find_layer(layer) };
        }
        let parent = self.find_parent(parent);
        self.declare_default_layer(layer);
        let inherited = || parent.map_or_else(Home::default, |parent| Home { id: None, ..self.home_of(parent) });
        Placement { parent, home: if layer.is_absent() { inherited() } else { self.find_layer(layer) } }
    }

    /// To a child, no layer means its parent's. So if it names the default layer, that needs a handle.
    pub(super) fn declare_default_layer(&mut self, key: &Key<String>) {
        if let Some((_, span)) = key.given().filter(|(name, _)| *name == DEFAULT && self.layers.get(DEFAULT).is_none())
        {
            let id = Some(self.scene.add_named(DEFAULT, Layer::default()));
            self.layers.insert(DEFAULT, span, Home { id, kind: Some(LayerKind::Ground), resolved: id });
        }
    }

    /// The sprite that a `parent` key names. A ring of parents is a mistake.
    pub(super) fn find_parent(&self, key: &Key<String>) -> Option<Id<Sprite>> {
        let parent = key.given().and_then(|(name, span)| self.sprites.find(name, span))?;
        self.check_links(
            key,
            self.ancestors(parent),
            ["each other's parents", "parents", "remove `parent` from one of them"],
        );
        Some(parent)
    }

    /// A sprite, its parent, and so on. A ring has no end.
    fn ancestors(&self, id: Id<Sprite>) -> impl Iterator<Item = Id<Sprite>> {
        std::iter::successors(Some(id), |id| self.scene[*id].parent)
    }

    /// The layer that a sprite is on, which may be an ancestor's.
    pub(super) fn home_of(&self, id: Id<Sprite>) -> Home {
        let layer = self.ancestors(id).take(ATTACHMENTS + 1).find_map(|id| self.scene[id].layer);
        let resolved = layer.or_else(|| self.scene.default_layer());
        Home { id: layer, kind: self.scene.layer_of(resolved).map(|layer| layer.kind), resolved }
    }

    pub(super) fn find_attachment(&self, key: &Key<String>) -> Option<Id<Sprite>> {
        let (name, span) = key.given()?;
        self.sprites.find(name, span)
    }

    /// The sprite that a sprite's `attach` names, if that key has any effect.
    pub(super) fn host_of(&self, id: Id<Sprite>) -> Option<Id<Sprite>> {
        let sprite = &self.scene[id];
        let layer = self.scene.layer_of(sprite.layer)?;
        sprite.attach.filter(|_| layer.kind == LayerKind::Screen && sprite.fill.is_none() && sprite.parent.is_none())
    }

    /// Checks that the attachments which start at `host` come to an end.
    pub(super) fn check_chain(&self, key: &Key<String>, host: Option<Id<Sprite>>) {
        let chain = std::iter::successors(host, |id| self.host_of(*id));
        let help = "attach one of them to a sprite that is not attached itself";
        self.check_links(key, chain, ["attached to each other", "attachments", help]);
    }

    fn check_links(&self, key: &Key<String>, chain: impl Iterator<Item = Id<Sprite>>, [ring, links, help]: [&str; 3]) {
        let Some((name, span)) = key.given() else { return };
        let chain: Vec<_> = chain.take(ATTACHMENTS + 1).collect();
        if let Some(last) = chain.get(ATTACHMENTS) {
            self.report.error(span, || {
                Message::new(if chain[..ATTACHMENTS].contains(last) {
                    format!("`{name}` leads to a ring of sprites that are {ring}")
                } else {
                    format!("`{name}` starts a chain of more than {ATTACHMENTS} {links}")
                })
                .help(help)
            });
        }
    }

    /// Warns of an `anchor` or an `attach` that the item's layer or its other keys overrule.
    pub(super) fn check_screen_keys(
        &self,
        home: Home,
        parent: &Key<String>,
        anchor: &Key<Anchor>,
        attach: &Key<String>,
    ) {
        if parent.value().is_some() || home.is_not(LayerKind::Screen) {
            let why = if parent.value().is_some() { WITH_PARENT } else { OFF_SCREEN_LAYER };
            self.needless(anchor, "anchor", why);
            self.needless(attach, "attach", why);
        } else if attach.value().is_some() {
            self.needless(anchor, "anchor", "with `attach`, which says where `position` counts from");
        }
    }

    /// The walk that a `path` key gives. It moves `position` to its start.
    pub(super) fn path(&self, key: &Key<PathTable>, position: &mut DVec3) -> Option<Box<Path>> {
        let table = key.value()?;
        let Some(start) = table.points.value()?.first() else {
            self.needless(&table.points, "points", "while it is empty");
            return None;
        };
        *position = *start;
        let (speed, repeat) = (table.speed.or(DEFAULT_PATH_SPEED), table.repeat.or(Repeat::default()));
        Some(Box::new(Path::new(table.points.get()?, speed, repeat)))
    }
}
