use glam::Vec4;

use crate::scene::Color;

impl Color {
    /// The channels from 0 to 1 in linear light, with straight alpha.
    pub(crate) fn to_linear(self) -> Vec4 {
        let curve = |srgb: f32| if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) };
        self.to_unit().truncate().map(curve).extend(self.to_unit().w)
    }
}
