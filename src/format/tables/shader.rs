//! Shaders, their values, and effects.

use super::prelude::*;

tables! {
    ShaderTable for Shader {
        /// A WGSL file that defines `fn shade(pixel: Pixel) -> vec4f`.
        file: String [required()],
        /// Default values for the members of its `Params`. One not given is 0.
        params: Named<Param>,
        /// Pixels added around each frame, for outlines and glows. For a world effect, how far it may
        /// read across a divider. Default: 0.
        margin: u32 [pixels(0.0)] => margin,
        /// Up to four images by name. `{ noise = "noise.png" }` supplies `noise(at) -> vec4f`, which repeats.
        textures: Named<String> [items(0, Shader::MAX_TEXTURES)],
    }

    EffectTable for Effect {
        /// A name by which a game or a setting finds it.
        name: String,
        /// The name of a [shader.NAME] table.
        shader: String [required()],
        /// Values that override the shader's own, one by one.
        params: Named<Param>,
        /// What it reads and replaces. Default: "world".
        on: EffectSource => on,
        /// Whether it runs. Default: true.
        visible: bool => visible,
    }
}
