//! The canvas, the camera, the split and shadows.

use super::Builder;
use super::names::listed;
use crate::format::report::Message;
use crate::format::tables::{CameraTable, CanvasTable, InsetTable, SceneFile, ShadowTable, SplitTable};
use crate::limits;
use crate::projection::{Insets, UiMatch, UiScale};
use crate::scene::{Camera, Canvas, Id, Inset, InsetUnit, LayerKind, Shadow, Split, Sprite};

impl Builder<'_, '_> {
    pub(super) fn set_view(&mut self, tables: &SceneFile) {
        self.scene.canvas = tables.canvas.value().map(|table| self.canvas(table)).unwrap_or_default();
        self.scene.camera = tables.camera.value().map(|table| self.camera(table)).unwrap_or_default();
        self.scene.split = tables.split.value().map(|table| self.split(table)).unwrap_or_default();
        self.scene.shadow = tables.shadow.value().map(shadow);
    }

    fn canvas(&self, table: &CanvasTable) -> Canvas {
        let default = Canvas::default();
        let size = table.size.or(default.size);
        if let Some((most, span)) = table.max_size.given()
            && most.0.cmplt(size).any()
            && !table.size.is_mistaken()
        {
            self.report
                .warning(span, || format!("`max_size` is less than `size`, so it counts as {}", most.0.max(size)));
        }
        Canvas {
            size,
            fit: table.fit.or(default.fit),
            filter: table.filter.or(default.filter),
            max_size: table.max_size.get(),
            background: table.background.or(default.background),
            border: table.border.or(default.border),
            blending: table.blending.or(default.blending),
            native: table.native.or(default.native),
            snap: table.snap.or(default.snap),
        }
    }

    fn camera(&self, table: &CameraTable) -> Camera {
        let default = Camera::default();
        Camera {
            position: table.position.get(),
            offset: table.offset.or(default.offset),
            zoom: self.amount(&table.zoom, "zoom").unwrap_or(default.zoom),
            projection: table.projection.or(default.projection),
            pitch: table.pitch.or(default.pitch),
            fov: self.clamped(&table.fov, "fov", |fov: f64| fov.clamp(1.0, 179.0)).unwrap_or(default.fov),
            distance: table.distance.get(),
            height_axis: table.height_axis.or(default.height_axis),
            inset: table.inset.value().map(|table| self.inset(table)).unwrap_or_default(),
            follow: self.follow(table),
            damping: self.amounts(&table.damping, "damping").unwrap_or(default.damping),
            dead_zone: self.amounts(&table.dead_zone, "dead_zone").unwrap_or(default.dead_zone),
            bounds: self.rect(&table.bounds, "bounds"),
            scroll: table.scroll.or(default.scroll),
            room: table.room.get(),
            transition: self.amount(&table.transition, "transition").unwrap_or(default.transition),
        }
    }

    fn inset(&self, table: &InsetTable) -> Inset {
        if table.reference.is_absent() {
            self.needless(&table.matched, "match", "without a `reference` resolution");
        }
        let [left, right, top, bottom] =
            [(&table.left, "left"), (&table.right, "right"), (&table.top, "top"), (&table.bottom, "bottom")]
                .map(|(side, name)| self.amount(side, name).unwrap_or(0.0));
        let ui = table.reference.get().map(|reference| UiScale::new(reference, table.matched.or(UiMatch::default())));
        Inset::new(Insets { left, right, top, bottom }, ui.map_or(InsetUnit::Design, InsetUnit::Ui))
    }

    fn follow(&self, table: &CameraTable) -> Vec<Id<Sprite>> {
        let names = listed(&table.follow);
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

    fn split(&self, table: &SplitTable) -> Split {
        let default = Split::default();
        let line = table.line.value();
        Split {
            mode: table.mode.or(default.mode),
            merge_distance: self.amounts(&table.merge_distance, "merge_distance"),
            line_width: line.and_then(|line| self.amount(&line.width, "width")).unwrap_or(default.line_width),
            line_color: line.and_then(|line| line.color.get()).unwrap_or(default.line_color),
        }
    }
}

fn shadow(table: &ShadowTable) -> Shadow {
    let default = Shadow::default();
    Shadow { direction: table.direction.or(default.direction), color: table.color.or(default.color) }
}
