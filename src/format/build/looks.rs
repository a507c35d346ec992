//! The keys that say how an item looks, and that several tables share: `frame`, `lit`, `shader` and `params`.

use super::builder::{Builder, Home};
use super::images::has_frame;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::value::{Frame, Named};
use crate::scene::{Id, Image, LayerKind, Material};
use crate::shader::Param;

impl Builder<'_, '_> {
    /// The number of the frame that a `frame` key means, in the image that the item's `image` key gave.
    pub(super) fn frame(&self, key: &Key<Frame>, image_key: &Key<String>, image: Option<Id<Image>>) -> u32 {
        let Some((frame, span)) = key.given() else { return 0 };
        if image_key.is_absent() && !matches!(frame, Frame::Number(0)) {
            self.misplaced(key, "frame", "an `image`");
        }
        let Some(image) = image.and_then(|image| self.scene.get(image)) else { return 0 };
        match frame {
            Frame::Number(number) => {
                has_frame(image, *number, span, self.report);
                *number
            }
            Frame::Named(name) => image.frame_named(name).unwrap_or_else(|| {
                self.report.error(span, || {
                    let message = Message::new(format!("the image has no frame named `{name}`"));
                    match image.frame_names().next() {
                        Some(_) => message.suggest(name, image.frame_names()),
                        None => message.help("only an atlas names its frames: write a number, without quotes"),
                    }
                });
                0
            }),
        }
    }

    pub(super) fn check_lit(&self, key: &Key<bool>, home: Home) {
        if home.is(LayerKind::Screen) && key.or(false) {
            self.needless(key, "lit", "on a screen layer, which is never lit");
        }
    }

    /// The material of an item on a layer. With only `params`, it has the layer's shader.
    pub(super) fn item_material(
        &self,
        shader: &Key<String>,
        params: &Key<Named<Param>>,
        home: Home,
    ) -> Option<Box<Material>> {
        let of_layer = home.resolved.and_then(|layer| self.scene[layer].material.as_deref());
        let (shader, params) =
            self.material(shader, params, of_layer.map(|material| (material.shader, &material.params)))?;
        Some(Box::new(Material { shader, params }))
    }
}
