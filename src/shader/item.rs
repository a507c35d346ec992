//! A compiled shader with its default values and textures.

use std::sync::Arc;

use super::error::{ParamError, ShaderError};
use super::params::{Param, Params};
use super::program::Program;
use super::reflect::Texel;
use crate::scene::{Cel, Image};

/// A user's WGSL for sprites, texts, tiles, particles and effects. Clones share the compiled code.
///
/// ```
/// use pixloom::Shader;
///
/// let mut fade = Shader::new(
///     "struct Params { amount: f32 }
///      fn shade(pixel: Pixel) -> vec4f { return pixel.color * (1.0 - params.amount); }",
/// )?;
/// fade.params.set("amount", 0.25);
/// # Ok::<(), pixloom::ShaderError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shader {
    /// Default values, which those of an item or an effect override one by one. Any other is 0.
    pub params: Params,
    /// Pixels added around each frame, for outlines and glows. For a world effect, how far it may
    /// read across a divider and still find its own view.
    pub margin: u32,
    program: Arc<Program>,
    textures: Arc<[Cel]>,
}

impl Shader {
    /// The most textures that one shader may have.
    pub(crate) const MAX_TEXTURES: usize = 4;

    /// Compiles WGSL that defines `fn shade(pixel: Pixel) -> vec4f`. It needs no GPU.
    ///
    /// # Errors
    ///
    /// If the text has a mistake, is past a limit, or would not run on WebGL2 and WebGPU.
    pub fn new(wgsl: &str) -> Result<Self, ShaderError> {
        Self::with_textures(wgsl, &[])
    }

    /// As [`new`](Self::new), with up to four images. The shader calls each by its name, as
    /// `name(at: vec2f) -> vec4f`, which reads the image's first frame and repeats.
    ///
    /// # Errors
    ///
    /// As `new`, and if there are more than four images, one is empty, or a name is not free to use.
    pub fn with_textures(wgsl: &str, textures: &[(&str, &Image)]) -> Result<Self, ShaderError> {
        if textures.len() > Self::MAX_TEXTURES {
            return Err(ShaderError::new(format!("a shader may have up to {} textures", Self::MAX_TEXTURES)));
        }
        let first_frame = |(name, image): &(&str, &Image)| {
            let cel = image.cel(0).filter(|cel| cel.size.min_element() > 0);
            cel.cloned().ok_or_else(|| ShaderError::new(format!("the texture `{name}` has no pixels")))
        };
        let names: Vec<&str> = textures.iter().map(|(name, _)| *name).collect();
        Ok(Self {
            params: Params::new(),
            margin: 0,
            textures: textures.iter().map(first_frame).collect::<Result<_, _>>()?,
            program: Arc::new(Program::compile(wgsl, &names)?),
        })
    }

    /// Whether a value fits the member of `Params` that has this name. Drawing ignores one that does not.
    ///
    /// # Errors
    ///
    /// If there is no such member, or it has another type.
    pub fn check_param(&self, name: &str, value: impl Into<Param>) -> Result<(), ParamError> {
        self.program.layout.check(name, value.into())
    }

    /// What would make it slow to compile on some drivers, though it runs.
    pub fn warning(&self) -> Option<&ShaderError> {
        self.program.warning.as_ref()
    }

    /// The names of the members of `Params`, in the shader's order.
    pub fn param_names(&self) -> impl Iterator<Item = &str> {
        self.program.layout.members.iter().map(|member| member.name.as_str())
    }

    /// WGSL that defines `user_shade` and `user_load_params`. All its module-scope names start with `user_`.
    pub(crate) fn code(&self) -> &Arc<str> {
        &self.program.code
    }

    /// The textures, by the slot that the code passes to `shader_texture`.
    pub(crate) fn textures(&self) -> &[Cel] {
        &self.textures
    }

    /// Whether it may read `pixel.time`, so that its picture changes by itself.
    pub(crate) fn reads_time(&self) -> bool {
        self.program.reads_time
    }

    /// Appends the texels that the code reads with `shader_param`: none if it has no `Params`.
    pub(crate) fn pack(&self, overrides: &Params, out: &mut Vec<Texel>) {
        let (layout, start) = (&self.program.layout, out.len());
        out.resize(start + layout.texel_count(), [0; 4]);
        for (name, value) in self.params.iter().chain(overrides.iter()) {
            layout.write(name, value, &mut out[start..]);
        }
    }

    /// Takes the program of a shader that was made from the same text, so that they share pipelines.
    pub(crate) fn share_program(&mut self, same: &Self) {
        self.program = same.program.clone();
    }
}
