//! Everything that tells one pipeline from another, and the WGSL that a key stands for.

use std::fmt::Write;
use std::sync::Arc;

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::texture::WeakKey;
use super::{Opacity, Target};
use crate::frame::draw::Sampling;
use crate::shader::Shader;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(crate) program: Program,
    pub(crate) switches: Switches,
    pub(crate) blend: BlendMode,
    pub(crate) target: Target,
    pub(crate) user: Option<UserCode>,
}

/// A pair of vertex and fragment entry points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    /// Small quads with no style.
    PlainQuads,
    /// Small quads.
    TintedQuads,
    GeneralQuads(Sampling),
    GroundLight,
    Effect,
    Quantize,
    Upscale(Reading),
}

/// How the upscale reads the planes under a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    /// Any planes, with any filter.
    Stack,
    /// One plane, with a filter no wider than a texel.
    FourTaps,
    /// The same for an opaque plane, in the sampler. A sampler may weigh with only 8 bits, so this
    /// is exact inside a texel, and within 1/256 of the light at its edge.
    OneTap,
    /// No plane, but the border's colour.
    Fill,
    /// One to four planes, of each of which a pixel shows one texel.
    Blocks(u8),
}

bitflags::bitflags! {
    /// Each is a `bool` constant in every shader, so a draw pays only for what it uses. They are joined
    /// in as source, because Safari draws nothing if a stage is given an override that it does not use.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Switches: u32 {
        /// Colours blend in linear light, in sRGB textures.
        const LINEAR = 1;
        /// The pass has a second attachment for dither thresholds or, in `Quantize`, reads one.
        const DITHER = 1 << 1;
        /// Quads multiply what is behind them or, in `Upscale`, some plane does.
        const MULTIPLIES = 1 << 2;

        /// Quads lie on the ground in perspective, rather than on the grid.
        const PERSPECTIVE = 1 << 3;
        /// Their art is a bake: premultiplied, and in the blending space.
        const BAKED = 1 << 4;
        /// Every texel is opaque or empty, so nothing needs blending.
        const CUTOUT = 1 << 5;
        /// The quad is just its tint, up to the scissor.
        const FILLS = 1 << 6;
        /// The sun's shadows or a mirror image fall on the quads.
        const RECEIVES = 1 << 7;
        /// That mirror image has a transmittance for each channel.
        const MIRROR_MULTIPLIES = 1 << 8;
        /// Quads read the ground's light.
        const GROUND_LIT = 1 << 9;
        /// Quads sum the lights for each pixel.
        const PIXEL_LIT = 1 << 10;
        /// Some light has a cone, a caster or bands.
        const SHAPED_LIGHTS = 1 << 11;
        /// The art has normal and emission maps.
        const MAPS = 1 << 12;
        /// A bake's normals are drawn, in place of its colours.
        const BAKES_NORMALS = 1 << 13;
        /// Likewise its emission.
        const BAKES_EMISSION = 1 << 14;
        /// Some quad swaps colours.
        const RECOLORS = 1 << 15;
        /// Quads have a user's shader.
        const SHADED = 1 << 16;
        /// There is fog.
        const FOG = 1 << 24;
        /// No pixel is wider than a texel of the art, which is in one texture.
        const MAGNIFIED = 1 << 25;

        /// Some plane's filter is wider than a texel.
        const SHRINKS = 1 << 17;
        /// The rectangles may hold a divider, or pixels of another view.
        const MASKED = 1 << 18;
        /// Screen layers lie over the divider.
        const COVERED_DIVIDER = 1 << 19;
        /// Every pixel of the picture is opaque or, for quads, every texel that is read inside the scissor.
        const OPAQUE = 1 << 20;
        /// The effect reads the whole output, as straight sRGB.
        const OUTPUT_EFFECT = 1 << 21;
        /// The target takes linear light, as sRGB and float formats do.
        const TARGET_LINEAR = 1 << 22;
        /// The target takes straight alpha, as an image file does.
        const TARGET_STRAIGHT = 1 << 23;
    }
}

impl Switches {
    /// These switches if `on`, and otherwise none.
    pub(crate) fn when(self, on: bool) -> Self {
        if on { self } else { Self::empty() }
    }

    /// Whether general quads gain by [`MAGNIFIED`](Self::MAGNIFIED). It always takes four taps, so they must be cheap.
    pub(crate) fn may_be_magnified(self, sampling: Sampling) -> bool {
        matches!(sampling, Sampling::Sharp | Sampling::Smooth) && !self.intersects(Self::SHADED | Self::RECOLORS)
    }
}

/// How a fragment meets the target. All colours are premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlendMode {
    Replace,
    Over,
    Multiply,
    /// Keeps the darker shadow, so that overlapping ones are no darker than one.
    Max,
    /// Only takes away what the fragment hides, to leave a transmittance.
    Occlude,
}

impl BlendMode {
    pub(super) fn state(self) -> Option<BlendState> {
        use BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
        let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        let max = BlendComponent { operation: BlendOperation::Max, ..sum(One, One) };
        Some(match self {
            Self::Replace => return None,
            Self::Over => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            Self::Multiply => BlendState { color: sum(Dst, OneMinusSrcAlpha), alpha: sum(Zero, One) },
            Self::Max => BlendState { color: max, alpha: max },
            Self::Occlude => BlendState { color: sum(Zero, OneMinusSrcAlpha), alpha: sum(Zero, One) },
        })
    }
}

/// A user's WGSL. Its pipelines are dropped once it is.
pub(crate) type UserCode = WeakKey<str>;

impl From<&Shader> for UserCode {
    fn from(shader: &Shader) -> Self {
        Self(Arc::downgrade(shader.code()))
    }
}

macro_rules! wgsl {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../../../shaders/", $file, ".wgsl"))),*) };
}

impl PipelineKey {
    /// For a pass that draws off screen.
    pub(crate) fn new(program: Program, switches: Switches, blend: BlendMode, format: wgpu::TextureFormat) -> Self {
        Self { program, switches, blend, target: Target::new(format), user: None }
    }

    /// The same general quads, where they are magnified. Opaque ones need no blending, and flat ones no filter.
    pub(crate) fn magnified(&self, opacity: Opacity) -> Self {
        let switches = self.switches | Switches::MAGNIFIED;
        if opacity < Opacity::Opaque || self.blend != BlendMode::Over {
            return Self { switches, ..self.clone() };
        }
        // If a flat colour were changed after the filter, it could round apart from the filtered cells beside it.
        let is_unchanged = (self.switches - Switches::DITHER - Switches::PERSPECTIVE).is_empty();
        let needs_filter = opacity != Opacity::Flat || !is_unchanged;
        let program = if needs_filter { self.program } else { Program::GeneralQuads(Sampling::Nearest) };
        Self { program, switches: switches | Switches::OPAQUE, blend: BlendMode::Replace, ..self.clone() }
    }

    pub(crate) fn draws_quads(&self) -> bool {
        matches!(self.program, Program::PlainQuads | Program::TintedQuads | Program::GeneralQuads(_))
    }

    /// Whether it draws into a second attachment.
    pub(super) fn writes_thresholds(&self) -> bool {
        self.switches.contains(Switches::DITHER) && self.program != Program::Quantize
    }

    pub(crate) fn entry_points(&self) -> [&'static str; 2] {
        match self.program {
            Program::PlainQuads => ["plain_vertex", "plain_fragment"],
            Program::TintedQuads => ["tinted_vertex", "tinted_fragment"],
            Program::GeneralQuads(_) => ["general_vertex", "general_fragment"],
            _ => ["vertex", "fragment"],
        }
    }

    pub(crate) fn source(&self) -> String {
        let mut source = String::new();
        for (name, switch) in Switches::all().iter_names() {
            _ = writeln!(source, "const {name} = {};", self.switches.contains(switch));
        }
        source += wgsl!("common/color", "common/frame");
        source += &match self.program {
            Program::PlainQuads | Program::TintedQuads => wgsl!("common/light", "quad/finish", "quad/small").into(),
            Program::GeneralQuads(sampling) => {
                let files = wgsl!("common/light", "common/material", "quad/finish", "quad/sample", "quad/general");
                format!("const SAMPLING = {}u;\n{files}", sampling as u8)
            }
            Program::GroundLight => wgsl!("common/light", "ground_light").into(),
            Program::Effect => wgsl!("common/material", "effect").into(),
            Program::Quantize => wgsl!("common/palette", "quantize").into(),
            Program::Upscale(reading) => {
                let number = match reading {
                    Reading::Stack => 0,
                    Reading::FourTaps => 1,
                    Reading::OneTap => 2,
                    Reading::Fill => 3,
                    Reading::Blocks(planes) => 3 + planes,
                };
                format!("const READING = {number}u;\n{}", wgsl!("upscale"))
            }
        };
        if matches!(self.program, Program::GeneralQuads(_) | Program::Effect) {
            source +=
                self.user.as_ref().and_then(|user| user.0.upgrade()).as_deref().unwrap_or(wgsl!("quad/no_shader"));
        }
        source
    }
}
