//! Where a shader is used: on an item's art, or on the whole picture.

use crate::scene::store::id::Id;
use crate::shader::{Param, Params, Shader};

/// A shader for an item's art, and the values that this item gives it.
///
/// Items that share a shader are drawn in one batch, whatever their values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The shader that each pixel goes through.
    pub shader: Id<Shader>,
    /// Values that override the shader's own, one by one.
    pub params: Params,
}

impl Material {
    /// The shader with its own values.
    pub fn new(shader: Id<Shader>) -> Self {
        Self { shader, params: Params::new() }
    }

    /// The same material with one more value.
    #[must_use]
    pub fn with(self, name: &str, value: impl Into<Param>) -> Self {
        Self { params: self.params.with(name, value), ..self }
    }
}

/// A shader that is run over the whole picture. Effects run in the order in which they were added.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The shader that each pixel goes through.
    pub shader: Id<Shader>,
    /// Values that override the shader's own, one by one.
    pub params: Params,
    /// The picture that it reads and replaces.
    pub on: EffectSource,
    /// Whether it runs.
    pub visible: bool,
}

impl Effect {
    /// The shader with its own values.
    pub fn new(shader: Id<Shader>, on: EffectSource) -> Self {
        Self { shader, params: Params::new(), on, visible: true }
    }
}

/// The picture that an [`Effect`] reads and replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectSource {
    /// A view's finished world, in design pixels, under the screen layers.
    #[default]
    World,
    /// The whole viewport, in output pixels.
    Output,
}
