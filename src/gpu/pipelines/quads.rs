//! The key of the programs in `shaders/quad/`.

use super::program::{LightFeatures, Program, UserCode, feature_test, light_source, material_source, wgsl, when};
use crate::frame::draw::Sampling;
use crate::gpu::resources::Tuning;

/// Which record a quad is stored as, and so which entry points draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum QuadKind {
    /// Small quads that all have the plain style.
    Plain,
    /// Small quads of any style.
    Tinted,
    General,
    /// General quads that are drawn to an id buffer.
    Ids,
    /// The same, if all are [`QuadFeatures::PLAIN_FACE`].
    PlainFaces,
    /// One rectangle that stands for many opaque faces.
    Resolve,
}

bitflags::bitflags! {
    /// The optional steps of drawing a quad.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct QuadFeatures: u32 {
        /// The quad lies on the ground in perspective, rather than on the grid.
        const PERSPECTIVE = 1;
        /// Its art is a bake, which is premultiplied and in the blending space.
        const BAKED = 1 << 1;
        /// It has no art, and fills the scissor with its tint.
        const FILLS = 1 << 2;
        /// Its art is read with [`Sampling::Crisp`].
        const CRISP = 1 << 3;
        /// Its art is averaged over each pixel's area.
        const FILTERED = 1 << 4;
        /// That area is at least one texel wide.
        const SMOOTH = 1 << 5;
        /// Its style may swap colours.
        const RECOLORS = 1 << 6;
        /// It takes the light from the ground light texture.
        const GROUND_LIT = 1 << 7;
        /// It sums the lights at each of its pixels.
        const PIXEL_LIT = 1 << 8;
        /// Its art has normal and emission maps.
        const MAPS = 1 << 9;
        /// Its normals are written in place of its colours, for a bake.
        const BAKES_NORMALS = 1 << 10;
        /// Its emission is written in place of its colours, for a bake.
        const BAKES_EMISSION = 1 << 11;
        /// The sun's shadows or a mirror image fall on it.
        const RECEIVES = 1 << 12;
        /// It has a blend mode, and so changes what is behind it rather than covering it.
        const BLENDS = 1 << 13;
        /// Its shader blends it with a copy of the target.
        const READS_BACKDROP = 1 << 14;
        /// It is drawn opaque, as the ground that a mirror image blends with.
        const UNDERLAY = 1 << 15;
        /// Only the light that glows is written.
        const GLOWS = 1 << 16;
        /// Masks cut it.
        const MASKED = 1 << 17;
        /// Its art is read as if its stair-stepped lines were straight.
        const CLEAN = 1 << 18;

        /// The quad is a face of a solid, or that face's shadow on the ground.
        const FACE = 1 << 20;
        /// That face is drawn where the id buffer has its plane.
        const WON_FACE = 1 << 21;
        /// That face is drawn where it is in front of the one in the id buffer.
        const TRANSLUCENT_FACE = 1 << 22;
        /// That face is drawn art, which has several planes.
        const DRAWN_SOLID = 1 << 23;
        /// The quad is a card that faces may hide.
        const CARD_IN_SPACE = 1 << 24;
        /// That card is drawn in two parts, before and after the translucent faces.
        const AMID_TRANSLUCENT = 1 << 25;
        /// The quad is drawn where the id buffer of cards has another family.
        const SILHOUETTE = 1 << 26;
        /// Each of its pixels traces a ray to the sun.
        const SUNLIT = 1 << 27;
        /// Every texel of its art is opaque, so an id buffer needs none of them.
        const OPAQUE_ART = 1 << 28;

        /// Every texel is opaque or empty, so `discard` replaces blending.
        const CUTOUT = 1 << 29;
        /// The face is a whole, opaque rectangle, so [`QuadKind::PlainFaces`] can draw it. A graphics card draws all
        /// faces with one shader, because two may round the depth of one plane apart.
        const PLAIN_FACE = 1 << 19;
        /// No pixel is wider than a texel of the art, so the filter is four taps with no loop.
        const MAGNIFIED = 1 << 30;
    }
}

impl QuadFeatures {
    /// The shortcuts that only a software rasteriser takes. A graphics card's pipelines leave their code out.
    const CPU_ONLY: Self = Self::CUTOUT.union(Self::PLAIN_FACE).union(Self::MAGNIFIED);

    pub(crate) fn sampling(sampling: Sampling) -> Self {
        match sampling {
            Sampling::Nearest => Self::empty(),
            Sampling::Crisp => Self::CRISP,
            Sampling::Sharp => Self::FILTERED,
            Sampling::Smooth => Self::FILTERED | Self::SMOOTH,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct QuadKey {
    pub(crate) kind: QuadKind,
    /// The features that are compiled in. With `None`, each quad or draw gives its own.
    pub(crate) features: Option<QuadFeatures>,
    lights: Option<LightFeatures>,
    user: Option<UserCode>,
}

impl QuadKey {
    /// The key that draws quads with these features, in a view whose lighting has `lights`.
    pub(crate) fn new(tuning: Tuning, kind: QuadKind, features: QuadFeatures, lights: LightFeatures) -> Self {
        let read = when(features.contains(QuadFeatures::PIXEL_LIT), LightFeatures::all())
            | when(features.contains(QuadFeatures::GROUND_LIT), LightFeatures::FOG);
        let kind = if tuning == Tuning::Gpu && kind == QuadKind::Plain { QuadKind::Tinted } else { kind };
        Self { kind, features: tuning.compiled(features), lights: tuning.compiled(lights & read), user: None }
    }

    pub(crate) fn with_shader(self, user: Option<UserCode>) -> Self {
        Self { user, ..self }
    }

    /// The key for the same quads where they are [`QuadFeatures::MAGNIFIED`], if that is faster. It always takes
    /// four taps, so each must be cheap.
    pub(crate) fn magnified(&self) -> Option<Self> {
        let is_cheap = |it: &QuadFeatures| {
            it.contains(QuadFeatures::FILTERED)
                && !it.intersects(QuadFeatures::RECOLORS | QuadFeatures::CLEAN | QuadFeatures::FACE)
        };
        let features = self.features.filter(|features| is_cheap(features) && self.user.is_none())?;
        Some(Self { features: Some(features | QuadFeatures::MAGNIFIED), ..self.clone() })
    }

    /// The key that draws a batch of the same quads as one rectangle, if they are opaque faces on the grid.
    pub(crate) fn resolved(&self) -> Option<Self> {
        let features = self.features.filter(|_| self.kind == QuadKind::General && self.user.is_none())?;
        (features.contains(QuadFeatures::WON_FACE) && !features.contains(QuadFeatures::PERSPECTIVE))
            .then(|| Self { kind: QuadKind::Resolve, ..self.clone() })
    }
}

impl Program for QuadKey {
    fn source(&self) -> String {
        let at_run_time = format!("quad_features & {}u", QuadFeatures::CPU_ONLY.complement().bits());
        let common = feature_test("uses", self.features, &at_run_time)
            + &light_source(self.lights)
            + wgsl!("common/blend", "quad/mask", "quad/finish");
        if matches!(self.kind, QuadKind::Plain | QuadKind::Tinted) {
            return common + wgsl!("quad/small");
        }
        let (shaded, material) = (self.user.is_some(), material_source(self.user()));
        format!(
            "const SHADED = {shaded};\n{common}{}{material}",
            wgsl!("quad/sample", "quad/clean", "quad/depth", "quad/general", "quad/plain_face", "quad/resolve")
        )
    }

    fn entry_points(&self) -> [&'static str; 2] {
        match self.kind {
            QuadKind::Plain => ["plain_vertex", "plain_fragment"],
            QuadKind::Tinted => ["tinted_vertex", "tinted_fragment"],
            QuadKind::General => ["general_vertex", "general_fragment"],
            QuadKind::Ids => ["general_vertex", "id_fragment"],
            QuadKind::PlainFaces => ["plain_face_vertex", "plain_face_fragment"],
            QuadKind::Resolve => ["resolve_vertex", "resolve_fragment"],
        }
    }

    fn user(&self) -> Option<&UserCode> {
        self.user.as_ref()
    }
}
