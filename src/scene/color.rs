//! Eight-bit sRGB colours.

use std::str::FromStr;

use glam::Vec4;

use crate::error::DataError;

/// An sRGB colour with straight alpha.
///
/// ```
/// assert_eq!("#F80".parse(), Ok(pixloom::Color::rgb(255, 136, 0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The colour that is `share` of the way from this one to `other`, mixed in sRGB with alpha as a fourth channel.
    /// `share` is held between 0 and 1.
    ///
    /// ```
    /// use pixloom::Color;
    ///
    /// assert_eq!(Color::rgb(0, 200, 10).lerp(Color::rgba(100, 0, 10, 55), 0.25), Color::rgba(25, 150, 10, 205));
    /// ```
    #[must_use]
    pub fn lerp(self, other: Self, share: impl Into<f64>) -> Self {
        let share = Some(share.into()).filter(|share| *share > 0.0).map_or(0.0, |share| share.min(1.0));
        let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// All four channels in one number, with red in the lowest byte.
    #[inline]
    pub(crate) fn to_bits(self) -> u32 {
        u32::from_le_bytes([self.r, self.g, self.b, self.a])
    }

    /// The channels from 0 to 1, still sRGB.
    pub(crate) fn to_unit(self) -> Vec4 {
        Vec4::from_array([self.r, self.g, self.b, self.a].map(f32::from)) / 255.0
    }

    /// This colour as a tint, with its alpha scaled by `opacity`.
    pub(crate) fn faded(self, opacity: f32) -> Vec4 {
        let opacity = if opacity > 0.0 { opacity.min(1.0) } else { 0.0 };
        self.to_unit() * Vec4::new(1.0, 1.0, 1.0, opacity)
    }
}

/// Red, green, blue and alpha.
impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a]
    }
}

/// Multiplies channel by channel, as a tint does.
impl std::ops::Mul for Color {
    type Output = Self;

    fn mul(self, tint: Self) -> Self {
        let [r, g, b, a] = (self.to_unit() * tint.to_unit() * 255.0).round().to_array().map(|level| level as u8);
        Self { r, g, b, a }
    }
}

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
///
/// # Errors
///
/// [`DataError::NotAColor`] for any other text.
impl FromStr for Color {
    type Err = DataError;

    fn from_str(text: &str) -> Result<Self, DataError> {
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .and_then(|hex| hex.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(r * 17, g * 17, b * 17)),
            Some(&[r, g, b, a]) => Ok(Self::rgba(r * 17, g * 17, b * 17, a * 17)),
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                let byte =
                    |index: usize| digits.get(2 * index..2 * index + 2).map_or(255, |pair| pair[0] * 16 + pair[1]);
                Ok(Self::rgba(byte(0), byte(1), byte(2), byte(3)))
            }
            _ => Err(DataError::NotAColor(text.to_owned())),
        }
    }
}
