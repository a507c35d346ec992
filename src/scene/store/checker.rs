//! The checks that several kinds of item share, for [`Scene::warnings`].

use std::fmt;

use glam::{DVec3, Vec2};

use super::id::Id;
use super::kinds::Item;
use crate::limits::ATTACHMENTS;
use crate::scene::{Anchor, Image, Layer, LayerKind, Mask, Material, Scene, Sprite};
use crate::shader::{Params, Shader};

/// Collects what is wrong with one item.
pub struct Checker<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) messages: Vec<String>,
}

impl<'a> Checker<'a> {
    /// The messages that `check` reports.
    pub(in crate::scene) fn run(scene: &'a Scene, check: impl FnOnce(&mut Self)) -> Vec<String> {
        let mut checker = Self { scene, messages: Vec::new() };
        check(&mut checker);
        checker.messages
    }

    pub(crate) fn warn_if(&mut self, is_wrong: bool, message: impl fmt::Display) {
        if is_wrong {
            self.messages.push(message.to_string());
        }
    }

    /// The item that a field names. One that is not in the scene is a warning.
    pub(crate) fn find<T: Item>(&mut self, id: Option<Id<T>>, field: &str) -> Option<&'a T> {
        let item = self.scene.get(id?);
        self.warn_if(item.is_none(), format_args!("its `{field}` was removed, or belongs to another scene"));
        item
    }

    /// Checks where an item is, and gives its layer.
    pub(crate) fn place(
        &mut self,
        position: DVec3,
        layer: Option<Id<Layer>>,
        parent: Option<Id<Sprite>>,
    ) -> Option<&'a Layer> {
        self.warn_if(!position.is_finite(), "its `position` is not finite");
        self.find(layer, "layer");
        self.ancestors(parent);
        self.scene.inherited_layer(layer, parent)
    }

    pub(crate) fn ancestors(&mut self, parent: Option<Id<Sprite>>) {
        let Some(id) = parent.filter(|_| self.find(parent, "parent").is_some()) else { return };
        if self.is_endless(parent, |sprite| sprite.parent) {
            self.warn_if(true, format_args!("its parents form a ring, or a chain of more than {ATTACHMENTS}"));
        } else {
            self.warn_if(self.scene.layer_through(id).is_none(), "an ancestor, or its layer, was removed");
        }
    }

    fn is_endless(&self, first: Option<Id<Sprite>>, next: impl Fn(&Sprite) -> Option<Id<Sprite>>) -> bool {
        std::iter::successors(first, |id| next(self.scene.get(*id)?)).nth(ATTACHMENTS).is_some()
    }

    pub(crate) fn mount(&mut self, layer: Option<&Layer>, anchor: Anchor, attach: Option<Id<Sprite>>) {
        self.screen_field(layer, anchor != Anchor::default(), "anchor");
        self.screen_field(layer, attach.is_some(), "attach");
        self.find(attach, "attach");
        let is_endless = self.is_endless(attach, |sprite| sprite.attach);
        self.warn_if(is_endless, format_args!("its attachments form a ring, or a chain of more than {ATTACHMENTS}"));
    }

    pub(crate) fn screen_field(&mut self, layer: Option<&Layer>, is_set: bool, field: &str) {
        let is_in_world = layer.is_some_and(|layer| layer.kind != LayerKind::Screen);
        self.warn_if(is_set && is_in_world, format_args!("`{field}` has an effect only on a screen layer"));
    }

    pub(crate) fn scale(&mut self, scale: Vec2) {
        self.warn_if(!scale.is_finite() || scale.abs().min_element() == 0.0, "its `scale` is zero or not finite");
    }

    pub(crate) fn art<'c>(&mut self, id: Option<Id<Image>>, frame: u32, clips: impl IntoIterator<Item = &'c String>) {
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

    pub(crate) fn mask(&mut self, mask: Option<&Mask>) {
        let Some(mask) = mask else { return };
        self.warn_if(self.scene.mask_source(mask).is_none(), "its `mask` was removed, or belongs to another scene");
        let is_endless = self.scene.mask_chain(mask).nth(Mask::LONGEST_CHAIN).is_some();
        self.warn_if(
            is_endless,
            format_args!("its masks form a ring, or a chain of more than {}", Mask::LONGEST_CHAIN),
        );
    }

    pub(crate) fn material(&mut self, material: Option<&Material>) {
        if let Some(material) = material {
            self.shader(material.shader, &material.params);
        }
    }

    pub(crate) fn shader(&mut self, id: Id<Shader>, params: &Params) {
        if let Some(shader) = self.find(Some(id), "shader") {
            self.params(shader, params);
        }
    }

    pub(crate) fn params(&mut self, shader: &Shader, params: &Params) {
        let mistakes = params.iter().filter_map(|(name, value)| shader.check_param(name, value).err());
        self.messages.extend(mistakes.map(|mistake| mistake.to_string()));
    }
}
