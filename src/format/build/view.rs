//! What is left to do for the canvas, the camera and the fog once their plain keys are set.

use super::builder::Builder;
use crate::format::report::Message;
use crate::format::tables::{CameraTable, SceneFile};
use crate::format::value::Rooms;
use crate::limits;
use crate::projection::Rect;
use crate::scene::{Id, LayerKind, Sprite};

impl Builder<'_, '_> {
    pub(super) fn finish_view(&mut self, tables: &SceneFile) {
        if let Some(table) = tables.camera.value() {
            self.scene.camera.follow = self.follow(table);
            self.scene.camera.rooms = self.rooms(table).unwrap_or_default();
        }
        let size = self.scene.canvas.size;
        if let Some(table) = tables.canvas.value().filter(|table| !table.size.is_mistaken())
            && let Some((most, span)) = table.max_size.given().filter(|(most, _)| most.cmplt(size).any())
        {
            self.report.warning(span, || format!("`max_size` is less than `size`, so it counts as {}", most.max(size)));
        }
        if let Some((fog, (table, span))) = self.scene.fog.zip(tables.fog.given())
            && fog.end < fog.start
            && !(table.start.is_mistaken() || table.end.is_mistaken())
        {
            self.report.error(table.end.span().or(table.start.span()).unwrap_or(span), || {
                format!("the fog's `end`, {}, is nearer than its `start`, {}", fog.end, fog.start)
            });
        }
    }

    fn rooms(&self, table: &CameraTable) -> Option<Vec<Rect>> {
        let (name, span) = match table.rooms.given()? {
            (Rooms::Listed(rooms), _) => return Some(rooms.clone()),
            (Rooms::OfLayer(name), span) => (name, span),
        };
        let layer = &self.scene[self.layers.find(name, span)?.id?];
        if layer.map.is_none() && !self.report.has_errors() {
            self.report.error(span, || format!("`rooms` needs a layer with a `map`, and `{name}` has none"));
        }
        // A map with no levels is one room.
        let map = &self.scene[layer.map?];
        let whole = map.levels().next().is_none().then(|| map.bounds());
        Some(map.levels().map(|(_, area)| area).chain(whole).map(|room| room.moved(layer.offset)).collect())
    }

    fn follow(&self, table: &CameraTable) -> Vec<Id<Sprite>> {
        let names = table.follow.listed();
        if let Some((_, span)) = names.get(limits::TARGETS) {
            let (count, limit) = (names.len(), limits::TARGETS);
            self.report.error(*span, || format!("`follow` names {count} sprites, and the limit is {limit}"));
        }
        let mut follow = Vec::new();
        for (name, span) in names {
            let Some(target) = self.sprites.find(name, span) else { continue };
            if follow.contains(&target) {
                self.report.warning(span, || format!("`follow` names `{name}` twice"));
            } else if self.home_of(target).is(LayerKind::Screen) {
                self.report.warning(span, || {
                    Message::new(format!("`{name}` is not followed")).note("it is on a screen layer, outside the world")
                });
            } else if follow.len() < limits::TARGETS {
                follow.push(target);
            }
        }
        follow
    }
}
