//! `[[shape]]` and `[[emitter]]`.

use glam::UVec2;

use super::builder::{Builder, Placement};
use super::images::find_clip;
use super::names::Declared;
use crate::format::choices::ShapeKind;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::{EmitterTable, SceneFile, ShapeTable};
use crate::scene::{Color, Emitter, Geometry, Primitive};

/// Points in one shape. Drawing costs up to the number of points times the number of rows in sight.
const MAX_POINTS: usize = 1 << 14;

impl<'a> Builder<'a, '_> {
    pub(super) fn add_shapes(&mut self, tables: &'a SceneFile) {
        let mut names = Declared::new("shape", false, self.report);
        for (table, span) in tables.shape.items() {
            names.declare(&table.name, ());
            let shape = self.shape(table, span);
            self.add(&table.name, shape);
        }
    }

    fn shape(&mut self, table: &ShapeTable, span: Span) -> Primitive {
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        if table.parent.value().is_some() {
            self.check_anchor_of_child(&table.parent, &table.anchor, None);
        } else {
            self.check_screen_keys(home, &table.anchor, &Key::Absent);
        }
        let default = Primitive::new(self.geometry(table, span), Color::WHITE);
        let fill = table.fill.get().filter(|_| !matches!(default.geometry, Geometry::Line(_)));
        let color = table.color.get().or(default.color.filter(|_| fill.is_none()));
        if color.is_none() && !table.color.is_mistaken() {
            self.needless(&table.width, "width", "without a `color` for the outline");
        }
        Primitive {
            layer: home.id,
            position: table.position.or(default.position),
            parent,
            anchor: table.anchor.or(default.anchor),
            color,
            fill,
            width: table.width.or(default.width),
            opacity: self.fraction(&table.opacity, "opacity").unwrap_or(default.opacity),
            order: table.order.or(default.order),
            visible: table.visible.or(default.visible),
            lit: self.lit(&table.lit, home),
            ..default
        }
    }

    fn geometry(&self, table: &ShapeTable, span: Span) -> Geometry {
        let points = |least| {
            self.needless(&table.size, "size", "on a line or a polygon, which goes through `points`");
            if let Some((points, span)) = table.points.given().filter(|(points, _)| points.len() > MAX_POINTS) {
                self.report
                    .error(span, || format!("`points` has {} items, and the limit is {MAX_POINTS}", points.len()));
            }
            self.required_list(&table.points, "points", least, span)
        };
        let size = || {
            self.needless(&table.points, "points", "on a rect or an ellipse, which fills a box of `size`");
            self.required(&table.size, "size", span).map_or(UVec2::ZERO, |(size, _)| size.0)
        };
        match self.required(&table.kind, "kind", span).map(|(kind, _)| kind) {
            Some(ShapeKind::Line) => {
                self.needless(&table.fill, "fill", "on a line, which has no inside");
                Geometry::Line(points(2))
            }
            Some(ShapeKind::Polygon) => Geometry::Polygon(points(3)),
            Some(ShapeKind::Rect) => Geometry::Rect(size()),
            Some(ShapeKind::Ellipse) => Geometry::Ellipse(size()),
            None => Geometry::Rect(UVec2::ZERO),
        }
    }

    pub(super) fn add_emitters(&mut self, tables: &'a SceneFile) {
        let mut names = Declared::new("emitter", false, self.report);
        for (table, span) in tables.emitter.items() {
            names.declare(&table.name, ());
            let emitter = self.emitter(table);
            self.check_emitter(table, &emitter, span);
            self.add(&table.name, emitter);
        }
    }

    fn emitter(&mut self, table: &EmitterTable) -> Emitter {
        let default = Emitter::default();
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        let (path, image) = (self.path(&table.path), self.find_image(&table.image));
        Emitter {
            position: path.as_ref().map_or(table.position.or(default.position), |path| path.position_at(0.0)),
            layer: home.id,
            path,
            parent,
            image,
            frame: self.frame(&table.frame, &table.image, image),
            clip: table.clip.get(),
            size: table.size.get(),
            tint: table.color.or(default.tint),
            colors: table.colors.items().map(|(color, _)| (*color).into()).collect(),
            blend: table.blend.or(default.blend),
            opacity: self.fraction(&table.opacity, "opacity").unwrap_or(default.opacity),
            material: self.item_material(&table.shader, &table.params, home),
            order: table.order.or(default.order),
            visible: table.visible.or(default.visible),
            lit: self.lit(&table.lit, home),
            rate: table.rate.or(default.rate),
            burst: table.burst.or(default.burst),
            start: table.start.or(default.start),
            duration: table.duration.get(),
            life: table.life.get().map_or(default.life, |[least, most]: [f64; 2]| least..=most),
            velocity: table.velocity.or(default.velocity),
            scatter: table.scatter.or(default.scatter),
            area: table.area.or(default.area),
            gravity: table.gravity.or(default.gravity),
            drag: table.drag.or(default.drag),
            seed: table.seed.get(),
        }
    }

    fn check_emitter(&self, table: &EmitterTable, emitter: &Emitter, span: Span) {
        if table.image.is_absent() {
            self.misplaced(&table.clip, "clip", "an `image`");
        } else if let Some((image, (name, span))) = emitter.image.zip(table.clip.given()) {
            find_clip(&self.scene[image], name, span, self.report);
        }
        if table.colors.value().is_some_and(Vec::is_empty) {
            self.needless(&table.colors, "colors", "while it is empty");
        }
        if let Some(span) = table.life.span().filter(|_| emitter.life.is_empty()) {
            self.report.error(span, || "invalid `life`: expected [least, most], found the larger number first");
        }
        let (count, limit) = (emitter.peak_particles(), Emitter::MAX_PARTICLES);
        if count > limit.into() {
            let is_burst = f64::from(emitter.burst) > count / 2.0;
            let key = if is_burst { table.burst.span() } else { table.rate.span().or(table.life.span()) };
            self.report.error(key.unwrap_or(span), || {
                Message::new(format!(
                    "too many particles: {count} would be alive, and the limit for an emitter is {limit}"
                ))
                .help("lower `burst`, or `rate` times `life`")
            });
        } else if count == 0.0 && !table.burst.is_mistaken() {
            self.report.warning(span, || "this emitter draws nothing: it needs a `rate` and a `life`, or a `burst`");
        }
    }
}
