//! Chooses how a quad's blend mode is drawn.
//!
//! Normal, add, screen, and multiply on an opaque picture are fixed-function blends. For any other mode the
//! render pass is interrupted to copy the pixels behind the quads, which the shader then reads.

use crate::gpu::pipelines::{BlendMode, QuadFeatures};
use crate::gpu::resources::Alpha;
use crate::scene::Blend;

/// What the texture that quads are drawn into holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    /// Colours of a picture that is opaque in the end.
    Opaque,
    /// Colours of a picture that is laid over the host's. Additive art adds no alpha, so it hides nothing there.
    Overlay,
    /// Colours of a translucent picture that stands alone. Additive art adds its alpha too, as in SVG.
    Translucent,
    /// Colours of a group whose blend mode is applied later, to the group as a whole.
    Group,
    /// The light that glows. A mode that darkens the picture darkens this too, and any other leaves it as it is.
    Glow,
    /// The share of each channel that shows through a plane.
    Transmittance,
    SunShadows,
    /// An id buffer. With `only_green`, the ids of opaque faces are left as they are.
    Ids {
        only_green: bool,
    },
}

impl Contents {
    /// What the planes of a picture hold, if it is finally written with this `alpha`.
    pub(crate) fn of_planes(opaque: bool, alpha: Alpha) -> Self {
        match (opaque, alpha) {
            (true, _) => Self::Opaque,
            (false, Alpha::Over) => Self::Overlay,
            (false, _) => Self::Translucent,
        }
    }

    /// The fixed-function blend and the shader's features for quads with this mode.
    pub(crate) fn state(self, blend: Blend) -> (BlendMode, QuadFeatures) {
        let (none, blends) = (QuadFeatures::empty(), QuadFeatures::BLENDS);
        match (self, blend) {
            (Self::Ids { only_green }, _) => (BlendMode::Nearest { only_green }, none),
            (Self::SunShadows, _) => (BlendMode::Max, none),
            (Self::Opaque | Self::Glow | Self::Transmittance, Blend::Multiply) => (BlendMode::Multiply, blends),
            (Self::Transmittance, Blend::Screen) => (BlendMode::OccludeByColor, blends),
            (Self::Transmittance, _) => (BlendMode::Occlude, none),
            (Self::Translucent, Blend::Add) => (BlendMode::Add, blends),
            (_, Blend::Normal | Blend::Add) => (BlendMode::Over, none),
            (Self::Glow, Blend::Darken | Blend::ColorBurn) => (BlendMode::Over, blends | QuadFeatures::READS_BACKDROP),
            (Self::Group | Self::Glow, _) => (BlendMode::Over, blends),
            (_, Blend::Screen) => (BlendMode::Screen, blends),
            _ => (BlendMode::Over, blends | QuadFeatures::READS_BACKDROP),
        }
    }
}
