//! `[[sprite]]`.

use super::builder::{Builder, Home, Placement};
use super::images::find_clip;
use super::links::{OFF_SCREEN_LAYER, WITH_PARENT};
use crate::format::key::Key;
use crate::format::source::Span;
use crate::format::tables::{SceneFile, SpriteTable, WalkTable};
use crate::format::value::Table;
use crate::scene::{Color, DirectionClips, Form, LayerKind, Playback, Sprite, SpritePose, Walk};

impl Builder<'_, '_> {
    pub(super) fn add_sprites(&mut self, tables: &SceneFile) {
        // A sprite may name a later one, so all take their places before any is built.
        let mut sprites = Vec::new();
        for (table, span) in tables.sprite.items() {
            let id = self.add(&table.name, Sprite::default());
            self.sprites.declare(&table.name, id);
            sprites.push((id, table, span));
        }
        // Rings and inherited layers show only once every link is in place.
        for &(id, table, _) in &sprites {
            self.scene[id].parent = table.parent.value().and_then(|name| self.sprites.get(name));
            if table.parent.value().is_some() {
                self.declare_default_layer(&table.layer);
            }
            self.scene[id].layer = table.layer.value().and_then(|name| self.layers.get(name)?.id);
        }
        for &(id, table, span) in &sprites {
            self.scene[id] = self.sprite(table, span);
        }
        for (id, table, _) in sprites {
            self.check_chain(&table.attach, self.host_of(id));
        }
    }

    fn sprite(&mut self, table: &SpriteTable, span: Span) -> Sprite {
        let Placement { parent, home } = self.place(&table.layer, &table.parent);
        let image = self.find_image(&table.image);
        let mut sprite = table.over(Sprite {
            image,
            layer: home.id,
            clip: table.clip.value().map(|name| Box::new(Playback::new(name, 0.0))),
            walk: walk(table),
            frame: self.frame(&table.frame, &table.image, image),
            parent,
            attach: self.find_attachment(&table.attach),
            material: self.item_material(&table.shader, &table.params, home),
            recolor: self.find_recolor(&table.recolor),
            ..Sprite::default()
        });
        sprite.path = self.path(&table.path, &mut sprite.position);
        if table.image.is_absent() {
            sprite.tint = sprite.tint * table.color.or(Color::WHITE);
        }
        self.check_look(table, &sprite, span);
        self.check_place(table, home);
        self.check_form(table, &sprite, home);
        self.check_motion(table);
        sprite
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
        let Some(image) = sprite.image.and_then(|image| self.scene.get(image)) else { return };
        if image.has_models() {
            self.check_model_keys(table, sprite);
        }
        let walks = [&table.walk, &table.idle].into_iter().filter_map(Key::value).flat_map(directions);
        for (name, span) in walks.chain([&table.clip]).filter_map(Key::given) {
            find_clip(image, name, span, self.report);
        }
    }

    fn check_place(&self, table: &SpriteTable, home: Home) {
        self.check_screen_keys(home, &table.parent, &table.anchor, &table.attach);
        self.check_lit(&table.lit, home);
        if table.parent.value().is_some() {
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

    fn check_form(&self, table: &SpriteTable, sprite: &Sprite, home: Home) {
        let is_posed = table.pose.or(SpritePose::Card) != SpritePose::Card;
        if let Some(span) = table.footprint.span().or(table.pose.span().filter(|_| is_posed)) {
            self.check_upright(home, span, "a sprite with a `pose` or a `footprint`");
        }
        if is_posed {
            self.needless(&table.footprint, "footprint", "unless `pose` is \"card\"");
        }
        let form = Form::merged(sprite.form.as_deref(), sprite.image.and_then(|image| self.scene[image].form.as_ref()));
        if table.footprint.is_absent() && form.is_none_or(|form| form.footprint.is_none()) {
            self.needless(&table.height, "height", "without a `footprint`");
        }
        if home.is_not(LayerKind::Upright) {
            self.needless(&table.silhouette, "silhouette", "unless its layer has `kind = \"upright\"`");
        }
    }

    fn check_motion(&self, table: &SpriteTable) {
        if table.control.is_absent() {
            self.needless(&table.speed, "speed", "without `control`; a path's speed is `path.speed`");
        }
        if table.parent.value().is_some() && table.grounded.or(false) {
            self.needless(&table.grounded, "grounded", "with a `parent`, which carries it");
        }
        if table.path.value().is_some() {
            self.needless(&table.control, "control", "with a `path`, which says where the sprite is");
        }
    }
}

fn directions(table: &WalkTable) -> [&Key<String>; 8] {
    let WalkTable { up, down, left, right, up_left, up_right, down_left, down_right } = table;
    [up, down, left, right, up_left, up_right, down_left, down_right]
}

fn walk(table: &SpriteTable) -> Option<Box<Walk>> {
    let clips = |table| {
        let [up, down, left, right, up_left, up_right, down_left, down_right] = directions(table).map(Key::get);
        DirectionClips { up, down, left, right, up_left, up_right, down_left, down_right }
    };
    let (moving, idle) = (table.walk.value().map(clips), table.idle.value().map(clips));
    (moving.is_some() || idle.is_some())
        .then(|| Box::new(Walk::from(moving.unwrap_or_default()).with_idle(idle.unwrap_or_default())))
}
