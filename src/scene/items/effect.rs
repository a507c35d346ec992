//! A shader on the whole picture.

use crate::scene::root::Scene;
use crate::scene::store::checker::Checker;
use crate::scene::store::id::Id;
use crate::scene::store::kind::Kind;
use crate::shader::{Params, Shader};

/// A shader that is run over the whole picture. Effects run in the order in which they were added.
#[derive(Clone, Debug, PartialEq)]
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

impl Kind for Effect {
    const NAME: &str = "effect";

    fn is_animated(&self, scene: &Scene) -> bool {
        self.visible && (!scene.paused || self.on == EffectSource::Output) && scene.reads_time(self.shader)
    }

    fn check(&self, checker: &mut Checker) {
        checker.shader(self.shader, &self.params);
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
