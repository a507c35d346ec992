//! Why an item that was built in code does not show. Drawing leaves such items out without a word.

use std::fmt;

use glam::{DVec3, Vec2};

use super::items::emitter::Emitter;
use super::items::image::Image;
use super::items::layer::{Layer, LayerKind};
use super::items::light::{Light, Wall};
use super::items::material::{Effect, Material};
use super::items::placement::Anchor;
use super::items::primitive::Primitive;
use super::items::sprite::Sprite;
use super::items::tiles::Tilemap;
use super::root::Scene;
use super::store::id::Id;
use super::store::kinds::Item;
use super::text::Text;
use crate::limits::{ATTACHMENTS, TARGETS};
use crate::shader::{Params, Shader};

/// One reason why a part of a scene is not drawn as its fields ask. `Display` gives it on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneWarning {
    item: String,
    message: String,
}

impl SceneWarning {
    /// The kind of item, and its name or else its handle as `Debug` prints that: ``sprite `hero` ``.
    pub fn item(&self) -> &str {
        &self.item
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for SceneWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.item, self.message)
    }
}

impl Scene {
    /// Why items do not show: handles to removed items, unknown clips and frames, numbers that are not
    /// finite, fields that do nothing on their layer, and shader values that do not fit.
    ///
    /// What is hidden on purpose, by `visible` or `opacity`, is not listed. It looks at every item, so
    /// call it while debugging and not every frame.
    pub fn warnings(&self) -> Vec<SceneWarning> {
        let mut checker = Checker { scene: self, messages: Vec::new(), warnings: Vec::new() };
        checker.camera();
        checker.each("layer", Checker::layer);
        checker.each("sprite", Checker::sprite);
        checker.each("tilemap", Checker::tilemap);
        checker.each("text", Checker::text);
        checker.each("shape", Checker::primitive);
        checker.each("emitter", Checker::emitter);
        checker.each("light", Checker::light);
        checker.each("wall", Checker::wall);
        checker.each("shader", |checker, shader: &Shader| checker.params(shader, &shader.params));
        checker.each("effect", |checker, effect: &Effect| checker.shader(effect.shader, &effect.params));
        checker.warnings
    }
}

struct Checker<'a> {
    scene: &'a Scene,
    /// About the item that is being checked.
    messages: Vec<String>,
    warnings: Vec<SceneWarning>,
}

impl<'a> Checker<'a> {
    fn each<T: Item>(&mut self, kind: &str, check: impl Fn(&mut Self, &T)) {
        let scene = self.scene;
        for (id, item) in scene.iter::<T>() {
            check(self, item);
            self.flush(|| scene.name(id).map_or_else(|| format!("{kind} {id:?}"), |name| format!("{kind} `{name}`")));
        }
    }

    fn flush(&mut self, item: impl Fn() -> String) {
        self.warnings.extend(self.messages.drain(..).map(|message| SceneWarning { item: item(), message }));
    }

    fn warn_if(&mut self, is_wrong: bool, message: impl fmt::Display) {
        if is_wrong {
            self.messages.push(message.to_string());
        }
    }

    /// The item that a field names. One that is not in the scene is a warning.
    fn find<T: Item>(&mut self, id: Option<Id<T>>, field: &str) -> Option<&'a T> {
        let item = self.scene.get(id?);
        self.warn_if(item.is_none(), format_args!("its `{field}` was removed, or belongs to another scene"));
        item
    }

    fn camera(&mut self) {
        let follow = &self.scene.camera.follow;
        for id in follow {
            self.find(Some(*id), "follow");
        }
        self.warn_if(follow.len() > TARGETS, format_args!("it follows only the first {TARGETS} sprites in `follow`"));
        self.flush(|| "camera".to_owned());
    }

    fn layer(&mut self, layer: &Layer) {
        if let Some(map) = self.find(layer.map, "map") {
            for name in layer.include.iter().flatten().chain(&layer.exclude) {
                let is_known = map.layers.iter().any(|part| part.answers_to(name));
                self.warn_if(!is_known, format_args!("its map has no layer or group named `{name}`"));
            }
        }
        let is_finite = layer.offset.is_finite() && layer.parallax.is_finite() && layer.velocity.is_finite();
        self.warn_if(!is_finite, "its `offset`, `parallax` or `velocity` is not finite");
        self.screen_field(Some(layer), layer.crop.is_some(), "crop");
        self.find(layer.recolor, "recolor");
        self.material(layer.material.as_deref());
    }

    fn sprite(&mut self, sprite: &Sprite) {
        let layer = self.place(sprite.position, sprite.layer, sprite.parent);
        let fills = sprite.fill.is_some() || sprite.fill_all;
        self.screen_field(layer, fills, "fill");
        self.mount(layer, sprite.anchor, sprite.attach);
        self.scale(sprite.scale);
        self.warn_if(!(sprite.rotation + sprite.spin).is_finite(), "its `rotation` or `spin` is not finite");
        self.warn_if(!fills && sprite.size.is_some_and(|size| size.min_element() == 0), "its `size` is zero");
        let clips = sprite.clip.iter().map(|clip| &clip.name).chain(sprite.walk.iter().flat_map(|walk| walk.clips()));
        self.art(sprite.image, sprite.frame, clips);
        self.find(sprite.recolor, "recolor");
        self.material(sprite.material.as_deref());
    }

    fn tilemap(&mut self, tilemap: &Tilemap) {
        self.place(tilemap.position, tilemap.layer, None);
        self.find(tilemap.recolor, "recolor");
        self.material(tilemap.material.as_deref());
    }

    fn text(&mut self, text: &Text) {
        let layer = self.place(text.position, text.layer, text.parent);
        self.mount(layer, text.anchor, text.attach);
        self.scale(text.scale);
        self.find(text.font, "font");
        if let Some(layout) = self.scene.text_layout(text) {
            self.messages.extend(layout.problems.iter().map(ToString::to_string));
        }
        self.material(text.material.as_deref());
    }

    fn primitive(&mut self, shape: &Primitive) {
        let layer = self.place(shape.position, shape.layer, shape.parent);
        self.mount(layer, shape.anchor, None);
        self.warn_if(shape.edge_color().is_none(), "it has neither an outline nor an inside to fill");
        let is_empty = shape.bounds(glam::DMat2::IDENTITY).is_empty();
        self.warn_if(is_empty, "its `geometry` is empty, too large, or has a point that is not finite");
    }

    fn emitter(&mut self, emitter: &Emitter) {
        self.place(emitter.position, emitter.layer, emitter.parent);
        self.art(emitter.image, emitter.frame, &emitter.clip);
        self.warn_if(emitter.position.is_finite() && !emitter.is_finite(), "one of its numbers is not finite");
        let (count, limit) = (emitter.peak_particles(), Emitter::MAX_PARTICLES);
        self.warn_if(count == 0.0 || emitter.longest_life() == 0.0, "it needs a `life`, and a `rate` or a `burst`");
        self.warn_if(count > limit.into(), format_args!("it asks for {count} particles, and only {limit} are drawn"));
        self.material(emitter.material.as_deref());
    }

    fn light(&mut self, light: &Light) {
        self.ancestors(light.parent);
        self.warn_if(!light.is_finite(), "one of its numbers is not finite");
        self.warn_if(light.radius <= 0.0, "its `radius` is not above 0");
    }

    fn wall(&mut self, wall: &Wall) {
        self.warn_if(wall.points.len() < 2, "it needs at least 2 `points`");
        self.warn_if(!wall.points.iter().all(|point| point.is_finite()), "one of its `points` is not finite");
        self.warn_if(wall.height <= 0.0 || wall.height.is_nan(), "its `height` is not above 0");
    }

    /// Checks where an item is, and gives its layer.
    fn place(&mut self, position: DVec3, layer: Option<Id<Layer>>, parent: Option<Id<Sprite>>) -> Option<&'a Layer> {
        self.warn_if(!position.is_finite(), "its `position` is not finite");
        self.find(layer, "layer");
        self.ancestors(parent);
        self.scene.inherited_layer(layer, parent)
    }

    fn ancestors(&mut self, parent: Option<Id<Sprite>>) {
        let Some(id) = parent.filter(|_| self.find(parent, "parent").is_some()) else { return };
        if self.is_endless(parent, |sprite| sprite.parent) {
            self.warn_if(true, format_args!("its parents form a ring, or a chain of more than {ATTACHMENTS}"));
        } else {
            self.warn_if(self.scene.lineage(id, DVec3::ZERO).is_none(), "an ancestor, or its layer, was removed");
        }
    }

    fn is_endless(&self, first: Option<Id<Sprite>>, next: impl Fn(&Sprite) -> Option<Id<Sprite>>) -> bool {
        std::iter::successors(first, |id| next(self.scene.get(*id)?)).nth(ATTACHMENTS).is_some()
    }

    fn mount(&mut self, layer: Option<&Layer>, anchor: Anchor, attach: Option<Id<Sprite>>) {
        self.screen_field(layer, anchor != Anchor::default(), "anchor");
        self.screen_field(layer, attach.is_some(), "attach");
        self.find(attach, "attach");
        let is_endless = self.is_endless(attach, |sprite| sprite.attach);
        self.warn_if(is_endless, format_args!("its attachments form a ring, or a chain of more than {ATTACHMENTS}"));
    }

    fn screen_field(&mut self, layer: Option<&Layer>, is_set: bool, field: &str) {
        let is_in_world = layer.is_some_and(|layer| layer.kind != LayerKind::Screen);
        self.warn_if(is_set && is_in_world, format_args!("`{field}` has an effect only on a screen layer"));
    }

    fn scale(&mut self, scale: Vec2) {
        self.warn_if(!scale.is_finite() || scale.abs().min_element() == 0.0, "its `scale` is zero or not finite");
    }

    fn art<'c>(&mut self, id: Option<Id<Image>>, frame: u32, clips: impl IntoIterator<Item = &'c String>) {
        let image = self.find(id, "image");
        let lacks_frame = image.is_some_and(|image| frame >= image.frame_count());
        self.warn_if(lacks_frame, format_args!("its image has no frame {frame}"));
        for name in clips {
            self.warn_if(id.is_none(), format_args!("it has no `image` to play the clip `{name}` from"));
            let Some(image) = image else { continue };
            match image.clips.get(name) {
                Some(clip) => {
                    let is_short = clip.frames().any(|frame| frame >= image.frame_count());
                    self.warn_if(is_short, format_args!("the clip `{name}` has a frame that its image lacks"));
                }
                None => self.warn_if(true, format_args!("its image has no clip named `{name}`")),
            }
        }
    }

    fn material(&mut self, material: Option<&Material>) {
        if let Some(material) = material {
            self.shader(material.shader, &material.params);
        }
    }

    fn shader(&mut self, id: Id<Shader>, params: &Params) {
        if let Some(shader) = self.find(Some(id), "shader") {
            self.params(shader, params);
        }
    }

    fn params(&mut self, shader: &Shader, params: &Params) {
        let mistakes = params.iter().filter_map(|(name, value)| shader.check_param(name, value).err());
        self.messages.extend(mistakes.map(|mistake| mistake.to_string()));
    }
}
