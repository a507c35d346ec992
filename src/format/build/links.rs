//! The keys that place an item by something else: `parent`, `attach`, `anchor` and `path`.

use super::builder::{Builder, Home, Placement};
use super::layers::DEFAULT;
use crate::format::choices::Anchor;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::tables::PathTable;
use crate::limits::ATTACHMENTS;
use crate::scene::{Id, Layer, LayerKind, Path, Repeat, Sprite};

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

    /// Warns of the keys that `parent` overrules.
    pub(super) fn check_anchor_of_child(
        &self,
        parent: &Key<String>,
        anchor: &Key<Anchor>,
        attach: Option<&Key<String>>,
    ) {
        if parent.value().is_some() {
            self.needless(anchor, "anchor", WITH_PARENT);
            self.needless(attach.unwrap_or(&Key::Absent), "attach", WITH_PARENT);
        }
    }

    pub(super) fn find_attachment(&self, key: &Key<String>) -> Option<Id<Sprite>> {
        let (name, span) = key.given()?;
        self.sprites.find(name, span)
    }

    /// The sprite that a sprite's `attach` names, if that key has any effect.
    pub(super) fn host_of(&self, id: Id<Sprite>) -> Option<Id<Sprite>> {
        let sprite = &self.scene[id];
        let layer = self.scene.layer_of(sprite.layer)?;
        sprite.attach.filter(|_| {
            layer.kind == LayerKind::Screen && sprite.fill.is_none() && !sprite.fill_all && sprite.parent.is_none()
        })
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

    /// Checks the keys that sprites and texts have for screen layers.
    pub(super) fn check_screen_keys(&self, home: Home, anchor: &Key<Anchor>, attach: &Key<String>) {
        if home.is_not(LayerKind::Screen) {
            self.needless(anchor, "anchor", OFF_SCREEN_LAYER);
            self.needless(attach, "attach", OFF_SCREEN_LAYER);
        } else if attach.value().is_some() {
            self.needless(anchor, "anchor", "with `attach`, which says where `position` counts from");
        }
    }

    pub(super) fn path(&self, key: &Key<PathTable>) -> Option<Box<Path>> {
        let (table, span) = key.given()?;
        self.expect(&table.points, "points", span);
        let speed = self.amount(&table.speed, "speed").unwrap_or(DEFAULT_PATH_SPEED);
        if table.points.value()?.is_empty() {
            self.needless(&table.points, "points", "while it is empty");
            return None;
        }
        let points = table.points.items().map(|(point, _)| point.0);
        Some(Box::new(Path::new(points, speed, table.repeat.or(Repeat::default()))))
    }
}
