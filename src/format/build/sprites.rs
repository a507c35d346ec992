use super::builder::{Builder, Home, Target};
use super::images::{find_clip, has_frame};
use crate::format::choices::Anchor;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::{PathTable, SceneFile, SpriteTable};
use crate::limits::ATTACHMENTS;
use crate::scene::{Color, Control, Id, LayerKind, Path, Playback, Repeat, Sprite, Walk};

const DEFAULT_PATH_SPEED: f64 = 30.0;
const OFF_SCREEN_LAYER: &str = "unless its layer has `kind = \"screen\"`";

impl<'a> Builder<'a, '_> {
    pub(super) fn add_sprites(&mut self, tables: &'a SceneFile) {
        let mut attached = Vec::new();
        for (table, span) in tables.sprite.items() {
            let home = self.find_layer(&table.layer);
            let sprite = self.sprite(table, home);
            self.check_look(table, &sprite, span);
            self.check_place(table, home);
            self.check_motion(table);
            let id = self.add(&table.name, sprite);
            self.sprites.declare(&table.name, Target { id, home });
            if table.attach.value().is_some() {
                attached.push((id, table));
            }
        }
        // A sprite may be attached to one that comes later.
        for (id, table) in &attached {
            self.scene[*id].attach = self.find_attachment(&table.attach);
        }
        for (id, table) in attached {
            self.check_chain(&table.attach, self.host_of(id));
        }
    }

    pub(super) fn find_attachment(&self, key: &Key<String>) -> Option<Id<Sprite>> {
        let (name, span) = key.given()?;
        Some(self.sprites.find(name, span)?.id)
    }

    /// The sprite that a sprite's `attach` names, if that key has any effect.
    fn host_of(&self, id: Id<Sprite>) -> Option<Id<Sprite>> {
        let sprite = &self.scene[id];
        let layer = self.scene.layer_of(sprite.layer)?;
        sprite.attach.filter(|_| layer.kind == LayerKind::Screen && sprite.fill.is_none())
    }

    /// Checks that the attachments which start at `host` come to an end.
    pub(super) fn check_chain(&self, key: &Key<String>, host: Option<Id<Sprite>>) {
        let chain: Vec<_> = std::iter::successors(host, |id| self.host_of(*id)).take(ATTACHMENTS + 1).collect();
        if let (Some((name, span)), Some(last)) = (key.given(), chain.get(ATTACHMENTS)) {
            self.report.error(span, || {
                Message::new(if chain[..ATTACHMENTS].contains(last) {
                    format!("`{name}` leads to a ring of sprites that are attached to each other")
                } else {
                    format!("`{name}` starts a chain of more than {ATTACHMENTS} attachments")
                })
                .help("attach one of them to a sprite that is not attached itself")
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

    fn sprite(&mut self, table: &SpriteTable, home: Home) -> Sprite {
        let default = Sprite::default();
        let path = table.path.given().and_then(|(path, span)| self.path(path, span));
        let color = if table.image.is_absent() { table.color.or(Color::WHITE) } else { Color::WHITE };
        let walk = table.walk.value().map(|walk| Walk {
            up: walk.up.get(),
            down: walk.down.get(),
            left: walk.left.get(),
            right: walk.right.get(),
            ..Walk::default()
        });
        let speed = self.amount(&table.speed, "speed");
        let control = table.control.get().map(Control::new);
        Sprite {
            position: path.as_ref().map_or(table.position.or(default.position), |path| path.position_at(0.0)),
            image: self.find_image(&table.image),
            layer: home.id,
            clip: table.clip.value().map(|name| Box::new(Playback::new(name, table.clip_start.or(0.0)))),
            walk: walk.map(Box::new),
            path: path.map(Box::new),
            frame: table.frame.or(default.frame),
            size: table.size.get(),
            pivot: table.pivot.get(),
            // Whole turns go first, or they would take an `f32`'s precision.
            rotation: (table.rotation.or(0.0_f64) % 360.0) as f32,
            spin: table.spin.or(0.0_f64) as f32,
            scale: table.scale.or(default.scale),
            tint: color * table.tint.or(default.tint),
            flash: table.flash.or(default.flash),
            opacity: self.fraction(&table.opacity, "opacity").unwrap_or(default.opacity),
            control: control.map(|keys| Control { speed: speed.map_or(keys.speed, |speed| speed as f32), ..keys }),
            anchor: table.anchor.or(default.anchor),
            fill: table.fill.get(),
            blend: table.blend.or(default.blend),
            flip_x: table.flip_x.or(default.flip_x),
            flip_y: table.flip_y.or(default.flip_y),
            visible: table.visible.or(default.visible),
            shadow: table.shadow.or(default.shadow),
            reflection: table.reflection.or(default.reflection),
            pickable: table.pickable.or(default.pickable),
            ..default
        }
    }

    fn path(&self, table: &PathTable, span: Span) -> Option<Path> {
        self.expect(&table.points, "points", span);
        let speed = self.amount(&table.speed, "speed").unwrap_or(DEFAULT_PATH_SPEED);
        if table.points.value()?.is_empty() {
            self.needless(&table.points, "points", "while it is empty");
            return None;
        }
        Some(Path::new(table.points.items().map(|(point, _)| point.0), speed, table.repeat.or(Repeat::default())))
    }

    fn check_look(&self, table: &SpriteTable, sprite: &Sprite, span: Span) {
        if table.image.is_absent() {
            if table.frame.or(0_u32) > 0 {
                self.misplaced(&table.frame, "frame", "an `image`");
            }
            self.misplaced(&table.clip, "clip", "an `image`");
            self.misplaced(&table.walk, "walk", "an `image`");
            // With a name and no colour it is a marker, for a camera to follow or a game to find.
            let is_marker = !table.name.is_absent() && table.color.is_absent();
            if table.size.is_absent() && table.fill.is_absent() && !is_marker {
                self.report.warning(span, || "this sprite draws nothing: it has no `image`, `size` or `fill`");
            }
        } else {
            self.needless(&table.color, "color", "with an `image`: use `tint` or `flash`");
        }
        if table.clip.is_absent() {
            self.needless(&table.clip_start, "clip_start", "without a `clip`");
        }
        let Some(image) = sprite.image.and_then(|image| self.scene.get(image)) else { return };
        if let Some((frame, span)) = table.frame.given() {
            has_frame(image, frame.0, span, self.report);
        }
        let walks = table.walk.value().into_iter().flat_map(|walk| [&walk.up, &walk.down, &walk.left, &walk.right]);
        for (name, span) in walks.chain([&table.clip]).filter_map(Key::given) {
            find_clip(image, name, span, self.report);
        }
    }

    fn check_place(&self, table: &SpriteTable, home: Home) {
        self.check_screen_keys(home, &table.anchor, &table.attach);
        if home.is_not(LayerKind::Screen) {
            self.needless(&table.fill, "fill", OFF_SCREEN_LAYER);
        } else if table.fill.value().is_some() {
            let why = "with `fill`, which covers the inset";
            self.needless(&table.attach, "attach", why);
            self.needless(&table.size, "size", why);
            self.needless(&table.pivot, "pivot", why);
            self.needless(&table.anchor, "anchor", why);
        }
        for (key, name) in [(&table.shadow, "shadow"), (&table.reflection, "reflection")] {
            if home.is_not(LayerKind::Upright) && key.or(false) {
                self.needless(key, name, "here: only sprites on upright layers have one");
            }
        }
    }

    fn check_motion(&self, table: &SpriteTable) {
        if table.control.is_absent() {
            self.needless(&table.speed, "speed", "without `control`; a path's speed is `path.speed`");
        }
        if table.path.value().is_some() {
            self.needless(&table.control, "control", "with a `path`, which says where the sprite is");
        }
    }
}
