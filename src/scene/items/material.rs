//! A shader on an item's art.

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
