//! Whether time alone changes the picture.

use crate::scene::store::kind::Kind;
use crate::scene::store::kinds::for_each_kind;
use crate::scene::{Id, Layer, LayerKind, Material, Recolor, Scene, Sprite};
use crate::shader::Shader;

impl Scene {
    /// Whether the picture can change as the clock runs on, if nothing is edited.
    ///
    /// An app can stop drawing while this is `false`. It looks at every item.
    pub fn is_animated(&self) -> bool {
        let mut found = self.is_camera_moving() || self.temporary.has_debug_shapes();
        for_each_kind!(T => found = found || self.iter::<T>().any(|(_, item)| Kind::is_animated(item, self)));
        found
    }

    /// The time on a layer's clock, unless that is stopped.
    pub(in crate::scene) fn running_time(&self, layer: &Layer) -> Option<f64> {
        (!self.paused || layer.kind == LayerKind::Screen).then(|| self.layer_time(layer))
    }

    pub(in crate::scene) fn running_time_of(
        &self,
        layer: Option<Id<Layer>>,
        parent: Option<Id<Sprite>>,
    ) -> Option<f64> {
        self.inherited_layer(layer, parent).and_then(|layer| self.running_time(layer))
    }

    pub(in crate::scene) fn reads_time(&self, shader: Id<Shader>) -> bool {
        self.get(shader).is_some_and(Shader::reads_time)
    }

    pub(in crate::scene) fn is_look_animated(&self, material: Option<&Material>, recolor: Option<Id<Recolor>>) -> bool {
        material.is_some_and(|material| self.reads_time(material.shader))
            || recolor.and_then(|id| self.get(id)).is_some_and(|recolor| recolor.fps != 0.0)
    }
}
