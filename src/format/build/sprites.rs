//! `[[sprite]]`.

use super::builder::{Builder, Home, Placement};
use super::images::find_clip;
use super::links::{OFF_SCREEN_LAYER, WITH_PARENT};
use crate::format::choices::Fill;
use crate::format::document::SpriteList;
use crate::format::key::Key;
use crate::format::source::Span;
use crate::format::tables::{SpriteTable, WalkTable};
use crate::scene::{Color, Control, Id, Idle, LayerKind, Playback, Sprite, Walk};

impl Builder<'_, '_> {
    pub(super) fn add_sprites(&mut self, lists: impl Iterator<Item = SpriteList>) {
        // A sprite that names a later one takes its place in the order now, and is built afterwards.
        let mut waiting: Vec<(Id<Sprite>, Box<SpriteTable>, Span)> = Vec::new();
        for list in lists {
            self.sprites.note_gaps(list.has_gaps());
            for (table, span) in list.into_items() {
                let is_built = |id| waiting.binary_search_by_key(&id, |(waiting, ..)| *waiting).is_err();
                let links = [table.parent.value(), table.attach.value()];
                let is_ready = links.into_iter().flatten().all(|name| self.sprites.get(name).is_some_and(is_built));
                let sprite = if is_ready { self.checked_sprite(&table, span) } else { Sprite::default() };
                let id = self.add(&table.name, sprite);
                self.sprites.declare(&table.name, id);
                if is_ready {
                    self.check_chain(&table.attach, self.host_of(id));
                } else {
                    waiting.push((id, Box::new(table), span));
                }
            }
        }
        // Rings and inherited layers show only once every link is in place.
        for (id, table, _) in &waiting {
            self.scene[*id].parent = table.parent.value().and_then(|name| self.sprites.get(name));
            if table.parent.value().is_some() {
                self.declare_default_layer(&table.layer);
            }
            self.scene[*id].layer = table.layer.value().and_then(|name| self.layers.get(name)?.id);
        }
        for (id, table, span) in &waiting {
            self.scene[*id] = self.checked_sprite(table, *span);
        }
        for (id, table, _) in waiting {
            self.check_chain(&table.attach, self.host_of(id));
        }
    }

    fn checked_sprite(&mut self, table: &SpriteTable, span: Span) -> Sprite {
        let placement = self.place(&table.layer, &table.parent);
        let sprite = self.sprite(table, placement);
        self.check_look(table, &sprite, span);
        self.check_place(table, placement.home);
        self.check_motion(table);
        sprite
    }

    fn sprite(&mut self, table: &SpriteTable, Placement { parent, home }: Placement) -> Sprite {
        let default = Sprite::default();
        let path = self.path(&table.path);
        let color = if table.image.is_absent() { table.color.or(Color::WHITE) } else { Color::WHITE };
        let image = self.find_image(&table.image);
        let speed = self.amount(&table.speed, "speed");
        let control = table.control.get().map(Control::new);
        Sprite {
            position: path.as_ref().map_or(table.position.or(default.position), |path| path.position_at(0.0)),
            image,
            layer: home.id,
            clip: table.clip.value().map(|name| Box::new(Playback::new(name, table.clip_start.or(0.0)))),
            walk: walk(table),
            path,
            frame: self.frame(&table.frame, &table.image, image),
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
            fill: table.fill.get().and_then(Fill::side),
            fill_all: table.fill.get() == Some(Fill::All),
            blend: table.blend.or(default.blend),
            flip_x: table.flip_x.or(default.flip_x),
            flip_y: table.flip_y.or(default.flip_y),
            visible: table.visible.or(default.visible),
            shadow: table.shadow.or(default.shadow),
            reflection: table.reflection.or(default.reflection),
            pickable: table.pickable.or(default.pickable),
            parent,
            attach: self.find_attachment(&table.attach),
            material: self.item_material(&table.shader, &table.params, home),
            recolor: self.find_recolor(&table.recolor),
            order: table.order.or(default.order),
            lit: self.lit(&table.lit, home),
            clip_speed: table.clip_speed.or(default.clip_speed),
        }
    }

    fn check_look(&self, table: &SpriteTable, sprite: &Sprite, span: Span) {
        if table.image.is_absent() {
            self.misplaced(&table.clip, "clip", "an `image`");
            self.misplaced(&table.walk, "walk", "an `image`");
            self.misplaced(&table.idle, "idle", "an `image`");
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
        let walks = [&table.walk, &table.idle].into_iter().filter_map(Key::value).flat_map(directions);
        for (name, span) in walks.chain([&table.clip]).filter_map(Key::given) {
            find_clip(image, name, span, self.report);
        }
    }

    fn check_place(&self, table: &SpriteTable, home: Home) {
        if table.parent.value().is_none() {
            self.check_screen_keys(home, &table.anchor, &table.attach);
        }
        if table.parent.value().is_some() {
            self.check_anchor_of_child(&table.parent, &table.anchor, Some(&table.attach));
            self.needless(&table.fill, "fill", WITH_PARENT);
        } else if home.is_not(LayerKind::Screen) {
            self.needless(&table.fill, "fill", OFF_SCREEN_LAYER);
        } else if table.fill.value().is_some() {
            let why = "with `fill`, which says what it covers";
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

fn directions(table: &WalkTable) -> [&Key<String>; 4] {
    [&table.up, &table.down, &table.left, &table.right]
}

fn walk(table: &SpriteTable) -> Option<Box<Walk>> {
    let names = |key: &Key<WalkTable>| key.value().map(|table| directions(table).map(Key::get::<String>));
    let idle = names(&table.idle).map(|[up, down, left, right]| Idle { up, down, left, right, ..Idle::default() });
    let [up, down, left, right] = names(&table.walk).or(idle.as_ref().map(|_| Default::default()))?;
    Some(Box::new(Walk { up, down, left, right, idle, ..Walk::default() }))
}
