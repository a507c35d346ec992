use wgpu::{Features, TextureFormat, TextureFormatFeatureFlags, TextureSampleType, TextureUsages};

use crate::error::RenderError;
use crate::scene::Blending;

/// The attachments of the render pass that an [`Output`](crate::Output) draws in.
///
/// Colours look the same on every format: `Unorm` formats get sRGB values, and `UnormSrgb` and
/// float formats get linear light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The format of the pass's one colour attachment.
    pub format: TextureFormat,
    /// The samples for each pixel: 1 without multisampling.
    pub sample_count: u32,
    /// The format of the pass's depth attachment, if it has one. Depth is neither tested nor written.
    pub depth_format: Option<TextureFormat>,
}

impl Target {
    /// A colour attachment alone, without multisampling.
    pub const fn new(format: TextureFormat) -> Self {
        Self { format, sample_count: 1, depth_format: None }
    }

    /// An off-screen texture that colours are blended in. It is BGRA for the sake of `Tuning::quads_per_draw`.
    pub(in crate::gpu) fn offscreen(blending: Blending) -> Self {
        Self::new(if blending == Blending::Linear { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Bgra8Unorm })
    }

    /// Whether it takes linear light, rather than sRGB values.
    pub(in crate::gpu) fn is_linear(self) -> bool {
        use TextureFormat::{R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float, Rgba16Float, Rgba32Float};
        self.format.is_srgb()
            || matches!(
                self.format,
                R16Float | R32Float | Rg11b10Ufloat | Rg16Float | Rg32Float | Rgba16Float | Rgba32Float
            )
    }

    pub(in crate::gpu) fn blends(self, features: Features) -> bool {
        self.format.guaranteed_format_features(features).flags.contains(TextureFormatFeatureFlags::BLENDABLE)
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
