use glam::{DVec2, UVec2};

use super::Rect;

/// How the design area meets an output. Every fit chooses one scale for both axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// The largest scale that shows all of it, with more world around it.
    #[default]
    Expand,
    /// The largest scale that shows all of it, with border around it.
    Letterbox,
    /// The largest whole scale that shows all of it, with border around it.
    Integer,
    /// The largest whole scale that shows all of it, with more world around it.
    IntegerExpand,
    /// The smallest whole scale that covers the output, cropping the design area.
    IntegerCrop,
}

/// Where a fit puts the design area: design point `q` lands on output point `origin + scale * q`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) scale: f64,
    pub(crate) origin: DVec2,
    /// The output less any border, in design pixels.
    pub(crate) picture: Rect,
}

impl Fit {
    /// Neither size may have a side of zero.
    pub(crate) fn place(self, design: UVec2, max_size: UVec2, output: UVec2) -> Placement {
        // The scale is a fraction, so that the origin is exact.
        let [w, h, wide, high] = [design.x, design.y, output.x, output.y].map(i64::from);
        let (over, under) = match self {
            Self::Expand | Self::Letterbox if wide * h <= high * w => (wide, w),
            Self::Expand | Self::Letterbox => (high, h),
            Self::Integer | Self::IntegerExpand => ((wide / w).min(high / h).max(1), 1),
            Self::IntegerCrop => (((wide + w - 1) / w).max((high + h - 1) / h), 1),
        };
        let margin = |output: i64, design: i64| (output * under - design * over).div_euclid(2 * under) as f64;
        let origin = DVec2::new(margin(wide, w), margin(high, h));

        let size = match self {
            Self::Expand | Self::IntegerExpand => max_size.max(design).as_dvec2(),
            Self::Letterbox | Self::Integer | Self::IntegerCrop => design.as_dvec2(),
        };
        let corner = ((design.as_dvec2() - size) / 2.0).ceil();
        let shown =
            Rect::new(DVec2::ZERO, output.as_dvec2()).map(|point| (point - origin) * under as f64 / over as f64);
        Placement {
            scale: over as f64 / under as f64,
            origin,
            picture: shown.intersection(Rect::new(corner, corner + size)),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const FITS: [Fit; 5] = [Fit::Expand, Fit::Letterbox, Fit::Integer, Fit::IntegerExpand, Fit::IntegerCrop];

    fn side() -> impl Strategy<Value = u32> {
        prop_oneof![4 => 1..4000_u32, 1 => 1..=u32::MAX, 1 => Just(u32::MAX)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_design_area_is_centred_and_as_large_as_its_fit_allows(
            design in (1..=8192_u32, 1..=8192_u32), output in (side(), side()), fit in prop::sample::select(&FITS[..]),
        ) {
            let (design, output) = (UVec2::from(design), UVec2::from(output));
            let Placement { scale, origin, picture } = fit.place(design, design * 4, output);
            let spare = output.as_dvec2() - scale * design.as_dvec2();
            let error = 1e-15 * scale * 8192.0 + 1e-6;
            prop_assert_eq!(origin, origin.floor());
            prop_assert!((spare / 2.0 - origin).cmpge(DVec2::splat(-error)).all());
            prop_assert!((spare / 2.0 - origin).cmplt(DVec2::ONE).all());
            prop_assert!(!picture.is_empty());
            match fit {
                Fit::Expand | Fit::Letterbox => prop_assert!(spare.min_element().abs() < error),
                Fit::IntegerCrop => prop_assert!(spare.max_element() <= 0.0 && (spare + design.as_dvec2()).max_element() > 0.0),
                _ => prop_assert!((spare.min_element() >= 0.0 || scale == 1.0) && (spare - design.as_dvec2()).min_element() < 0.0),
            }
            prop_assert!(matches!(fit, Fit::Expand | Fit::Letterbox) || scale.fract() == 0.0);
        }
    }

    #[test]
    fn expanding_stops_at_the_largest_size() {
        let placement = Fit::Expand.place(uvec2(100, 100), uvec2(200, 200), uvec2(1000, 100));
        assert_eq!(placement.picture, Rect::new(DVec2::new(-50.0, 0.0), DVec2::new(150.0, 100.0)));
    }
}
