//! What the key of any shader program provides, and the pieces of WGSL that several programs share.

use std::sync::Arc;

use bitflags::{Flags, bitflags};

use crate::gpu::resources::WeakKey;
use crate::shader::Shader;

/// The key of one shader program. Variants are joined as source, because Safari draws nothing if a stage is
/// given an override that it does not use.
pub(crate) trait Program {
    /// The program's own WGSL, which follows `common/color.wgsl` and `common/frame.wgsl`.
    fn source(&self) -> String;

    /// The names of its vertex and fragment entry points.
    fn entry_points(&self) -> [&'static str; 2] {
        ["vertex", "fragment"]
    }

    /// The user's shader that is linked into it, if any.
    fn user(&self) -> Option<&UserCode> {
        None
    }
}

/// The text of some files in `shaders/`, joined.
macro_rules! wgsl {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../../../shaders/", $file, ".wgsl"))),*) };
}
pub(super) use wgsl;

/// `features` if `on` is true, and otherwise none.
pub(crate) fn when<F: Flags>(on: bool, features: F) -> F {
    if on { features } else { F::empty() }
}

/// WGSL with a constant for each flag of `F`, and a function called `test` that says whether any given flag is on.
/// That function reads `compiled` if there is one, and otherwise the WGSL expression `at_run_time`.
pub(super) fn feature_test<F: Flags<Bits = u32>>(test: &str, compiled: Option<F>, at_run_time: &str) -> String {
    let constants = F::FLAGS.iter().map(|flag| format!("const {} = {}u;\n", flag.name(), flag.value().bits()));
    let on = compiled.map_or(at_run_time.into(), |features| format!("{}u", features.bits()));
    format!("{}fn {test}(flags: u32) -> bool {{ return ({on} & flags) != 0; }}\n", constants.collect::<String>())
}

bitflags! {
    /// The features of `common/light.wgsl`, which tests them with `lighting_has`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct LightFeatures: u32 {
        /// Some light has a cone, a shadow caster or bands.
        const SHAPED_LIGHTS = 1;
        const FOG = 1 << 1;
        /// Some light has the face of a solid among its casters.
        const SOLID_CASTERS = 1 << 2;
    }
}

/// `common/light.wgsl`, with these features compiled in, or else with those of its uniform block.
pub(super) fn light_source(compiled: Option<LightFeatures>) -> String {
    feature_test("lighting_has", compiled, "lighting.features") + wgsl!("common/light")
}

/// Identifies a user's WGSL without keeping it alive. Its pipelines are dropped once the shader is.
pub(crate) type UserCode = WeakKey<str>;

impl From<&Shader> for UserCode {
    fn from(shader: &Shader) -> Self {
        Self(Arc::downgrade(shader.code()))
    }
}

/// `common/material.wgsl` with a user's shader, or with a stand-in that returns its input.
pub(super) fn material_source(user: Option<&UserCode>) -> String {
    let code = user.and_then(|user| user.0.upgrade());
    wgsl!("common/material").to_owned() + code.as_deref().unwrap_or(wgsl!("quad/no_shader"))
}
