//! `[[shape]]` and `[[emitter]]`.

use glam::UVec2;

use super::builder::{Builder, Placement};
use super::images::find_clip;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::{EmitterTable, ShapeTable};
use crate::format::value::{ShapeKind, Table};
use crate::scene::{Color, Emitter, Geometry, Primitive};

impl Builder<'_, '_> {
    pub(super) fn shape(&mut self, table: &ShapeTable, span: Span) -> Option<Primitive> {
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        self.check_screen_keys(home, &table.parent, &table.anchor, &table.attach);
        let attach = self.find_attachment(&table.attach);
        self.check_chain(&table.attach, attach);
        self.check_lit(&table.lit, home);
        let geometry = self.geometry(table, span)?;
        let mut shape =
            table.over(Primitive { layer: home.id, parent, attach, ..Primitive::new(geometry, Color::WHITE) });
        if matches!(shape.geometry, Geometry::Line(_)) {
            self.needless(&table.fill, "fill", "on a line, which has no inside");
            shape.fill = None;
        } else if shape.fill.is_some() && table.color.is_absent() {
            self.needless(&table.width, "width", "without a `color` for the outline");
            shape.color = None;
        }
        Some(shape)
    }

    /// A geometry of the table's `kind`, for its `points` or `size` to fill in.
    fn geometry(&self, table: &ShapeTable, span: Span) -> Option<Geometry> {
        let require = |is_absent: bool, name: &str| {
            if is_absent {
                self.report.error(span, || format!("missing key `{name}`"));
            }
        };
        let points = |least| {
            self.needless(&table.size, "size", "on a line or a polygon, which goes through `points`");
            require(table.points.is_absent(), "points");
            if let Some((points, span)) = table.points.given().filter(|(points, _)| points.len() < least) {
                self.report.error(span, || format!("`points` needs at least {least} items, and has {}", points.len()));
            }
            Vec::new()
        };
        let size = || {
            self.needless(&table.points, "points", "on a rect or an ellipse, which fills a box of `size`");
            require(table.size.is_absent(), "size");
            UVec2::ZERO
        };
        Some(match table.kind.get()? {
            ShapeKind::Line => Geometry::Line(points(2)),
            ShapeKind::Polygon => Geometry::Polygon(points(3)),
            ShapeKind::Rect => Geometry::Rect(size()),
            ShapeKind::Ellipse => Geometry::Ellipse(size()),
        })
    }

    pub(super) fn emitter(&mut self, table: &EmitterTable, span: Span) -> Option<Emitter> {
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        let image = self.find_image(&table.image);
        let mut emitter = table.over(Emitter {
            layer: home.id,
            parent,
            image,
            frame: self.frame(&table.frame, &table.image, image),
            clip: table.clip.get(),
            material: self.item_material(&table.shader, &table.params, home),
            ..Emitter::default()
        });
        emitter.path = self.path(&table.path, &mut emitter.position);
        self.check_lit(&table.lit, home);
        self.check_emitter(table, &emitter, span);
        Some(emitter)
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
