//! `[[layer]]`.

use std::collections::BTreeSet;

use super::builder::{Builder, Home};
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::tables::{LayerTable, SceneFile};
use crate::format::value::{Names, Table};
use crate::scene::{Id, Layer, LayerKind, Map};

pub(super) const DEFAULT: &str = "default";

impl<'a> Builder<'a, '_> {
    pub(super) fn add_layers(&mut self, tables: &'a SceneFile) {
        for (table, _) in tables.layer.items() {
            let kind = Some(table.kind.or(LayerKind::default())).filter(|_| !table.kind.is_mistaken());
            let home = Home { kind, ..Home::default() };
            let layer = self.layer(table, home);
            if home.is_not(LayerKind::Ground) && layer.reflection > 0.0 {
                self.needless(&table.reflection, "reflection", "here: only a ground layer mirrors");
            }
            if home.is_not(LayerKind::Ground) || table.reflection.is_absent() {
                self.needless(&table.waterline, "waterline", "unless this is a ground layer with a `reflection`");
            }
            if home.is(LayerKind::Screen) {
                self.needless(&table.parallax, "parallax", "on a screen layer, which the camera does not move");
                self.needless(&table.walls, "walls", "on a screen layer, which is outside the world");
            }
            if home.is_not(LayerKind::Screen) {
                self.needless(&table.crop, "crop", "unless the layer has `kind = \"screen\"`");
            }
            if home.is_not(LayerKind::Upright) {
                self.misplaced(&table.height, "height", "a layer that has `kind = \"upright\"`");
            }
            self.check_lit(&table.lit, home);
            let id = Some(self.add(&table.name, layer));
            self.layers.declare(&table.name, Home { id, kind, resolved: id });
        }
    }

    /// The layer that an item's `layer` key means.
    pub(super) fn find_layer(&self, key: &Key<String>) -> Home {
        let undeclared = Home { kind: Some(LayerKind::Ground), ..Home::default() };
        match key.given() {
            None if key.is_absent() => Home { id: None, ..self.layers.get(DEFAULT).unwrap_or(undeclared) },
            Some((name, _)) if name == DEFAULT => self.layers.get(DEFAULT).unwrap_or(undeclared),
            Some((name, span)) => self.layers.find(name, span).unwrap_or_default(),
            None => Home::default(),
        }
    }

    fn layer(&mut self, table: &LayerTable, home: Home) -> Layer {
        let map =
            table.map.given().and_then(|key| self.assets.maps.share(key, &mut self.scene, self.files, self.report));
        let map = match table.level.given() {
            Some(level) => map.and_then(|map| self.assets.level(map, level, &mut self.scene, self.report)),
            None => map,
        };
        if table.map.is_absent() {
            self.misplaced(&table.level, "level", "a `map`");
            for (key, name) in [(&table.include, "include"), (&table.exclude, "exclude")] {
                if !key.listed().is_empty() {
                    self.misplaced(key, name, "a `map`");
                }
            }
        }
        table.over(Layer {
            map,
            side: self.face_art(&table.side),
            include: table.include.value().map(|_| self.map_layers(&table.include, map)),
            exclude: self.map_layers(&table.exclude, map),
            material: self.item_material(&table.shader, &table.params, home),
            recolor: self.find_recolor(&table.recolor),
            ..Layer::default()
        })
    }

    /// Names of a map's layers or groups. One that matches none is a mistake.
    fn map_layers(&self, key: &Key<Names>, map: Option<Id<Map>>) -> Vec<String> {
        let Some(map) = map.and_then(|map| self.scene.get(map)) else { return Vec::new() };
        let names = key.listed();
        for (name, span) in names.iter().filter(|(name, _)| !map.layers.iter().any(|layer| layer.answers_to(name))) {
            self.report.error(*span, || {
                let known = map.layers.iter().flat_map(|layer| layer.groups.iter().chain([&layer.name]));
                Message::new(format!("the map has no layer or group named `{name}`"))
                    .suggest(name, known.map(String::as_str).collect::<BTreeSet<_>>())
            });
        }
        names.into_iter().map(|(name, _)| name.clone()).collect()
    }
}
