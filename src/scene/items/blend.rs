/// How art mixes with what is behind it. These are the modes of SVG, CSS and Tiled, with their formulas.
///
/// Below, `s` is a channel of the art and `d` is that of what is behind it, each from 0 to 1. The art's alpha
/// fades the effect. Over transparency every mode shows the art as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// `s`: it covers.
    #[default]
    Normal,
    /// `s + d`: it lightens, up to white.
    Add,
    /// `s d`: it darkens.
    Multiply,
    /// `s + d - s d`: it lightens, more gently than `Add`.
    Screen,
    /// It multiplies where `d` is dark and screens where `d` is light.
    Overlay,
    /// The lesser of `s` and `d`.
    Darken,
    /// The greater of `s` and `d`.
    Lighten,
    /// `d / (1 - s)`: it brightens.
    ColorDodge,
    /// `1 - (1 - d) / s`: it darkens and adds contrast.
    ColorBurn,
    /// It multiplies where `s` is dark and screens where `s` is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// `|s - d|`.
    Difference,
    /// `s + d - 2 s d`: a gentler `Difference`.
    Exclusion,
    /// `s + d` in linear light. This is how glow is added.
    #[doc(hidden)]
    AddLight,
}
