//! The key of `shaders/upscale.wgsl`.

use super::program::{Program, feature_test, wgsl};

bitflags::bitflags! {
    /// How one rectangle of the upscale is drawn. It has at most one of the first four flags, which say how its
    /// planes are read. With none of them it shows the border's colour.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct UpscaleFeatures: u32 {
        /// A loop reads any planes, with any filter.
        const STACK = 1;
        /// There is one plane, and its filter is no wider than a texel.
        const FOUR_TAPS = 1 << 1;
        /// The same for an opaque plane, filtered by the sampler. A sampler may weigh with only 8 bits, so
        /// this is exact inside a texel, and within 1/256 of the light at its edge.
        const ONE_TAP = 1 << 2;
        /// Each pixel shows a single texel of each plane. The next three flags add a plane each.
        const UNFILTERED = 1 << 3;
        const SECOND_PLANE = 1 << 4;
        const THIRD_PLANE = 1 << 5;
        const FOURTH_PLANE = 1 << 6;

        /// Some plane's filter is wider than a texel.
        const SHRINKS = 1 << 7;
        /// Some plane has a transmittance or a blend mode.
        const BLENDS = 1 << 8;
        /// The rectangle may hold a divider, or pixels of another view.
        const MASKED = 1 << 9;
        /// Screen layers lie over the divider.
        const COVERED_DIVIDER = 1 << 10;
        /// Every pixel of the picture is opaque.
        const OPAQUE = 1 << 11;
    }
}

impl UpscaleFeatures {
    /// The flags that read one to four planes unfiltered.
    pub(crate) fn unfiltered(planes: usize) -> Self {
        [Self::UNFILTERED, Self::SECOND_PLANE, Self::THIRD_PLANE, Self::FOURTH_PLANE].into_iter().take(planes).collect()
    }
}

/// Holds the features that are compiled in. With `None`, each rectangle gives its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UpscaleKey(pub(crate) Option<UpscaleFeatures>);

impl Program for UpscaleKey {
    fn source(&self) -> String {
        feature_test("uses", self.0, "rect_features") + wgsl!("common/blend", "upscale")
    }
}
