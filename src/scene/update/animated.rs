//! Whether time alone changes the picture.

use glam::DVec2;

use crate::scene::items::emitter::Emitter;
use crate::scene::items::layer::{Layer, LayerKind};
use crate::scene::items::light::Light;
use crate::scene::items::material::{Effect, EffectSource, Material};
use crate::scene::items::palette::Recolor;
use crate::scene::items::sprite::Sprite;
use crate::scene::items::tiles::Tilemap;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;
use crate::scene::text::Text;
use crate::shader::Shader;

impl Scene {
    /// Whether the picture can change as the clock runs on, if nothing is edited.
    ///
    /// An app can stop drawing while this is `false`. It looks at every item.
    pub fn is_animated(&self) -> bool {
        let items = &self.items;
        (!self.paused && self.is_camera_moving())
            || !self.temporary.debug_shapes.is_empty()
            || items.layers.entries().any(|(_, layer)| self.is_layer_animated(layer))
            || items.effects.entries().any(|(_, effect)| self.is_effect_animated(effect))
            || items.emitters.entries().any(|(_, emitter)| self.is_emitter_animated(emitter))
            || items.tilemaps.entries().any(|(_, tilemap)| self.is_tilemap_animated(tilemap))
            || items.lights.entries().any(|(_, light)| self.is_light_animated(light))
            || items.texts.entries().any(|(_, text)| self.is_text_animated(text))
            || items.sprites.entries().any(|(_, sprite)| self.is_sprite_animated(sprite))
    }

    /// The time on a layer's clock, unless that is stopped.
    fn running_time(&self, layer: &Layer) -> Option<f64> {
        (!self.paused || layer.kind == LayerKind::Screen).then(|| self.layer_time(layer))
    }

    fn running_time_of(&self, layer: Option<Id<Layer>>, parent: Option<Id<Sprite>>) -> Option<f64> {
        self.inherited_layer(layer, parent).and_then(|layer| self.running_time(layer))
    }

    fn reads_time(&self, shader: Id<Shader>) -> bool {
        self.get(shader).is_some_and(Shader::reads_time)
    }

    fn is_look_animated(&self, material: Option<&Material>, recolor: Option<Id<Recolor>>) -> bool {
        material.is_some_and(|material| self.reads_time(material.shader))
            || recolor.and_then(|id| self.get(id)).is_some_and(|recolor| recolor.fps != 0.0)
    }

    fn is_layer_animated(&self, layer: &Layer) -> bool {
        self.running_time(layer).is_some()
            && (layer.velocity != DVec2::ZERO
                || layer.map.and_then(|map| self.get(map)).is_some_and(|map| map.tileset.is_animated())
                || self.is_look_animated(layer.material.as_deref(), layer.recolor))
    }

    fn is_effect_animated(&self, effect: &Effect) -> bool {
        effect.visible && (!self.paused || effect.on == EffectSource::Output) && self.reads_time(effect.shader)
    }

    fn is_emitter_animated(&self, emitter: &Emitter) -> bool {
        emitter.visible
            && self.running_time_of(emitter.layer, emitter.parent).is_some_and(|time| emitter.is_running(time))
    }

    fn is_tilemap_animated(&self, tilemap: &Tilemap) -> bool {
        self.running_time_of(tilemap.layer, None).is_some()
            && (tilemap.grid.is_animated() || self.is_look_animated(tilemap.material.as_deref(), tilemap.recolor))
    }

    fn is_light_animated(&self, light: &Light) -> bool {
        let walks = light.path.as_ref().is_some_and(|path| path.is_running(self.time()));
        !self.paused && light.visible && (light.flicker > 0.0 || walks)
    }

    fn is_text_animated(&self, text: &Text) -> bool {
        self.running_time_of(text.layer, text.parent)
            .is_some_and(|time| text.is_animated(time) || self.is_look_animated(text.material.as_deref(), None))
    }

    fn is_sprite_animated(&self, sprite: &Sprite) -> bool {
        let Some(time) = self.running_time_of(sprite.layer, sprite.parent) else { return false };
        let playing = sprite.image.and_then(|image| sprite.playing(self.get(image)?, time));
        sprite.spin != 0.0
            || sprite.path.as_ref().is_some_and(|path| path.is_running(time))
            || playing.is_some_and(|playing| sprite.clip_speed > 0.0 && playing.is_running())
            || self.is_look_animated(sprite.material.as_deref(), sprite.recolor)
    }
}
