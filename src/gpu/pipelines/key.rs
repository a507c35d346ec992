//! Everything that tells one pipeline from another: a program, and the attachments that it draws to.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::program::{LightFeatures, Program, UserCode, light_source, material_source, wgsl};
use super::{QuadKey, UpscaleKey};
use crate::gpu::resources::{Alpha, DEPTH_FORMAT, ID_FORMAT, Target};
use crate::scene::Blending;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(crate) program: ProgramKey,
    pub(crate) attachments: Attachments,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ProgramKey {
    Quads(QuadKey),
    GroundLight(GroundLightKey),
    Glow(GlowKey),
    Effect(EffectKey),
    Quantize(QuantizeKey),
    Upscale(UpscaleKey),
}

impl ProgramKey {
    pub(crate) fn get(&self) -> &dyn Program {
        match self {
            Self::Quads(key) => key,
            Self::GroundLight(key) => key,
            Self::Glow(key) => key,
            Self::Effect(key) => key,
            Self::Quantize(key) => key,
            Self::Upscale(key) => key,
        }
    }
}

impl PipelineKey {
    /// The whole shader module.
    pub(crate) fn source(&self) -> String {
        let Attachments { target, blending, thresholds, .. } = self.attachments;
        let constants = [
            ("LINEAR", blending == Blending::Linear),
            ("DITHER", thresholds),
            ("TARGET_LINEAR", target.is_linear()),
            ("TARGET_STRAIGHT", target.alpha == Alpha::Straight),
        ];
        let constants = constants.map(|(name, value)| format!("const {name} = {value};\n")).concat();
        constants + wgsl!("common/color", "common/frame") + &self.program.get().source()
    }
}

/// What a pipeline draws to, and how its colours are written there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attachments {
    pub(crate) target: Target,
    pub(crate) blend: BlendMode,
    /// The colour space that the frame blends in.
    pub(crate) blending: Blending,
    /// Whether a second attachment takes dither thresholds.
    pub(crate) thresholds: bool,
}

impl Attachments {
    /// One off-screen texture of premultiplied colours.
    pub(crate) fn colors(blending: Blending, blend: BlendMode) -> Self {
        Self { target: Target::offscreen(blending), blend, blending, thresholds: false }
    }

    /// An id buffer with its depth buffer. With `only_green`, the ids of opaque faces are left as they are.
    pub(crate) fn ids(only_green: bool) -> Self {
        let target = Target { depth_format: Some(DEPTH_FORMAT), ..Target::new(ID_FORMAT) };
        Self { target, ..Self::colors(Blending::Srgb, BlendMode::Nearest { only_green }) }
    }

    pub(crate) fn key(self, program: ProgramKey) -> PipelineKey {
        PipelineKey { program, attachments: self }
    }
}

/// The fixed-function blend of a fragment with the target. All colours are premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlendMode {
    Replace,
    /// Replaces what is no nearer, by the depth buffer.
    Nearest {
        only_green: bool,
    },
    Over,
    Add,
    /// This is exact only on an opaque target.
    Multiply,
    Screen,
    /// Keeps the darker shadow, so that overlapping ones are no darker than one.
    Max,
    /// Only takes away what the fragment hides, to leave a transmittance.
    Occlude,
    /// The same for `Screen`, which hides each channel by the fragment's colour.
    OccludeByColor,
}

impl BlendMode {
    pub(super) fn state(self) -> Option<BlendState> {
        use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
        let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        let max = BlendComponent { operation: BlendOperation::Max, ..sum(One, One) };
        Some(match self {
            Self::Replace | Self::Nearest { .. } => return None,
            Self::Over => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            Self::Multiply => BlendState { color: sum(Dst, OneMinusSrcAlpha), alpha: sum(Zero, One) },
            Self::Add => BlendState { color: sum(One, One), alpha: sum(One, One) },
            Self::Screen => BlendState { color: sum(One, OneMinusSrc), alpha: sum(One, OneMinusSrcAlpha) },
            Self::OccludeByColor => BlendState { color: sum(Zero, OneMinusSrc), alpha: sum(Zero, One) },
            Self::Max => BlendState { color: max, alpha: max },
            Self::Occlude => BlendState { color: sum(Zero, OneMinusSrcAlpha), alpha: sum(Zero, One) },
        })
    }
}

/// Holds the lighting's features if they are compiled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroundLightKey(pub(crate) Option<LightFeatures>);

impl Program for GroundLightKey {
    fn source(&self) -> String {
        light_source(self.0) + wgsl!("ground_light")
    }
}

/// The direction in which a pass of the glow blurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GlowKey {
    Across,
    Down,
}

impl Program for GlowKey {
    fn source(&self) -> String {
        format!("const DOWN = {};\n{}", *self == Self::Down, wgsl!("common/blend", "glow"))
    }

    fn entry_points(&self) -> [&'static str; 2] {
        ["vertex", if *self == Self::Down { "down" } else { "across" }]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EffectKey {
    pub(crate) user: UserCode,
    /// Whether it reads the whole output as straight sRGB, rather than one view's world.
    pub(crate) on_output: bool,
}

impl Program for EffectKey {
    fn source(&self) -> String {
        format!("const OUTPUT_EFFECT = {};\n{}{}", self.on_output, wgsl!("effect"), material_source(self.user()))
    }

    fn user(&self) -> Option<&UserCode> {
        Some(&self.user)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct QuantizeKey {
    /// Whether it reads dither thresholds and mixes colours, rather than taking the nearest.
    pub(crate) dithers: bool,
}

impl Program for QuantizeKey {
    fn source(&self) -> String {
        format!("const MIXES = {};\n{}", self.dithers, wgsl!("common/palette", "quantize"))
    }
}
