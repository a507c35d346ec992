use wgpu::{Features, SurfaceColorSpace, TextureFormat, TextureFormatFeatureFlags, TextureSampleType, TextureUsages};

use crate::error::RenderError;
use crate::scene::Blending;

/// How a picture's alpha is written to a [`Target`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alpha {
    /// The picture is blended over what the target holds.
    #[default]
    Over,
    /// The picture replaces what the target holds, with straight alpha, as an image file has it.
    Straight,
    /// The picture replaces what the target holds, with premultiplied alpha.
    Premultiplied,
}

/// What the values of a float [`Target`] mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatValues {
    /// Linear light, with white at 1, as in an HDR render target.
    #[default]
    Linear,
    /// sRGB values, as on a WebGPU canvas.
    Srgb,
}

/// The attachments of the render pass that an [`Output`](crate::Output) draws in.
///
/// Colours look the same on every format: `Unorm` formats get sRGB values, `UnormSrgb` formats get linear
/// light, and float formats get what [`float_values`](Self::float_values) says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The format of the pass's one colour attachment.
    pub format: TextureFormat,
    /// The samples for each pixel: 1 without multisampling.
    pub sample_count: u32,
    /// The format of the pass's depth attachment, if it has one. Depth is neither tested nor written.
    pub depth_format: Option<TextureFormat>,
    /// Whether the picture is blended over the target's pixels or replaces them.
    pub alpha: Alpha,
    /// What is written if the format is a float one.
    pub float_values: FloatValues,
    /// Whether a `Unorm` format gets linear light in place of sRGB values, for a host that keeps light in it.
    pub linear_unorm: bool,
}

impl Target {
    /// The pixels of an image file, which are also what output effects read.
    pub(in crate::gpu) const IMAGE: Self = Self { alpha: Alpha::Straight, ..Self::new(TextureFormat::Rgba8Unorm) };

    /// A colour attachment alone, without multisampling.
    pub const fn new(format: TextureFormat) -> Self {
        Self {
            format,
            sample_count: 1,
            depth_format: None,
            alpha: Alpha::Over,
            float_values: FloatValues::Linear,
            linear_unorm: false,
        }
    }

    /// The textures of a surface with this configuration. If their format is a float one, the surface's
    /// colour space decides between sRGB values and linear light.
    pub fn for_surface(config: &wgpu::SurfaceConfiguration) -> Self {
        let is_linear = match config.color_space {
            SurfaceColorSpace::Auto => config.format == TextureFormat::Rgba16Float && !cfg!(target_arch = "wasm32"),
            space => space == SurfaceColorSpace::ExtendedSrgbLinear,
        };
        Self {
            float_values: if is_linear { FloatValues::Linear } else { FloatValues::Srgb },
            ..Self::new(config.format)
        }
    }

    /// An off-screen texture that colours are blended in. It is BGRA for the sake of `Tuning::quads_per_draw`.
    pub(in crate::gpu) fn offscreen(blending: Blending) -> Self {
        let format =
            if blending == Blending::Linear { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Bgra8Unorm };
        Self { alpha: Alpha::Premultiplied, ..Self::new(format) }
    }

    /// Whether it takes linear light, rather than sRGB values.
    pub(in crate::gpu) fn is_linear(self) -> bool {
        use TextureFormat::{R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float, Rgba16Float, Rgba32Float};
        let is_float = matches!(
            self.format,
            R16Float | R32Float | Rg11b10Ufloat | Rg16Float | Rg32Float | Rgba16Float | Rgba32Float
        );
        self.format.is_srgb() || if is_float { self.float_values == FloatValues::Linear } else { self.linear_unorm }
    }

    /// Whether a translucent picture is blended over it.
    pub(in crate::gpu) fn blends(self, features: Features) -> bool {
        let abilities = self.format.guaranteed_format_features(features).flags;
        self.alpha == Alpha::Over && abilities.contains(TextureFormatFeatureFlags::BLENDABLE)
    }

    /// Refuses a translucent picture if it would erase the host's picture, rather than blend over it.
    pub(in crate::gpu) fn check_translucent(self, features: Features) -> Result<(), RenderError> {
        if self.alpha != Alpha::Over || self.blends(features) {
            return Ok(());
        }
        Err(RenderError::UnsupportedTarget(format!(
            "the picture is not opaque, and {:?} cannot blend without `Features::FLOAT32_BLENDABLE`; to replace \
             the target's pixels instead, set `Target::alpha` to `Straight` or `Premultiplied`",
            self.format
        )))
    }

    /// Refuses what wgpu's validation would, while the host can still handle it.
    pub(in crate::gpu) fn check(self, features: Features) -> Result<(), RenderError> {
        let refuse = |reason: String| Err(RenderError::UnsupportedTarget(reason));
        let is_colour = !self.format.is_depth_stencil_format()
            && matches!(self.format.sample_type(None, Some(features)), Some(TextureSampleType::Float { .. }));
        if !is_colour {
            return refuse(format!("{:?} does not hold colours", self.format));
        }
        if let Some(format) = self.depth_format.filter(|format| !format.is_depth_stencil_format()) {
            return refuse(format!("{format:?} is not a depth or stencil format"));
        }
        let adapter_decides = features.contains(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        for format in [self.format].into_iter().chain(self.depth_format) {
            let abilities = format.guaranteed_format_features(features);
            if !features.contains(format.required_features())
                || !(adapter_decides || abilities.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT))
            {
                return refuse(format!("the device cannot draw to {format:?}"));
            }
            let possible = adapter_decides && matches!(self.sample_count, 2 | 4 | 8 | 16);
            if !possible && !abilities.flags.sample_count_supported(self.sample_count) {
                return refuse(format!("{format:?} cannot have {} samples", self.sample_count));
            }
        }
        Ok(())
    }
}
