/// Light that spreads from glowing items and from emission maps.
///
/// What can be seen of those pixels is blurred and added to the world's picture, in linear light and on the
/// grid. It comes before world effects and the palette, and leaves screen layers alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// How far it spreads, in art pixels, up to 64. The blur is a Gaussian whose sigma is a third of this.
    pub radius: f32,
    /// Multiplies the light that is added.
    pub strength: f32,
}

impl Glow {
    pub(crate) const LARGEST_RADIUS: f32 = 64.0;

    /// The same with a radius that is in range, or `None` if it adds no light.
    pub(crate) fn sanitized(self) -> Option<Self> {
        let radius = if self.radius.is_nan() { Self::default().radius } else { self.radius };
        let glow = Self { radius: radius.clamp(0.0, Self::LARGEST_RADIUS), strength: self.strength.min(1e6) };
        (self.strength > 0.0).then_some(glow)
    }
}

impl Default for Glow {
    fn default() -> Self {
        Self { radius: 12.0, strength: 1.0 }
    }
}
