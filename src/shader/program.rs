//! Compiles a user's text.

use std::sync::Arc;

use super::error::ShaderError;
use super::reflect::ParamLayout;

#[derive(Debug)]
pub(super) struct Program {
    pub(super) code: Arc<str>,
    pub(super) layout: ParamLayout,
    pub(super) reads_time: bool,
}

impl Program {
    pub(super) fn compile(wgsl: &str, _textures: &[&str]) -> Result<Self, ShaderError> {
        let pixel = "struct Pixel { color: vec4f, at: vec2f, size: vec2f, world: vec3f, time: f32, scale: f32 }";
        let module = naga::front::wgsl::parse_str(&format!("{wgsl}\n{pixel}"));
        let layout = ParamLayout::of(&module.map_err(|error| ShaderError::new(error.message()))?)?;
        let code = format!("{}\nfn user_load_params() {{}}", wgsl.replace("fn shade", "fn user_shade"));
        let _ = layout.members.iter().map(|member| member.scalar.wgsl());
        Ok(Self { code: code.into(), layout, reads_time: true })
    }
}
