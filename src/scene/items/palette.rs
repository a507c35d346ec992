//! A palette that holds the whole picture, and colour swaps for single items.

use std::sync::Arc;

use crate::scene::color::Color;

/// The colours to which the finished picture is reduced, after light, fog and translucency.
///
/// A pixel that has one of them keeps it. Any other takes the nearest in Oklab or, with
/// [`dither`](Self::dither), a pattern of them with the same mean in linear light.
///
/// ```
/// use pixloom::{Color, Dither, Palette};
///
/// let mut palette = Palette::new([Color::BLACK, Color::WHITE])?;
/// palette.dither = Dither::Bayer4;
/// # Ok::<(), pixloom::PaletteError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    /// The pattern in which colours between the palette's are drawn.
    pub dither: Dither,
    colors: Arc<[Color]>,
}

impl Palette {
    /// The most colours in a palette, or in one list of a [`Recolor`].
    pub(crate) const MAX_COLORS: usize = 256;

    /// A palette with no dither. Alpha is ignored, and a colour that is repeated counts once.
    ///
    /// # Errors
    ///
    /// If there are fewer than 2 different colours, or more than 256.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Result<Self, PaletteError> {
        let mut distinct = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for color in colors.into_iter().map(|color| Color { a: 255, ..color }).filter(|color| seen.insert(*color)) {
            if distinct.len() == Self::MAX_COLORS {
                return Err(PaletteError::TooManyColors);
            }
            distinct.push(color);
        }
        if distinct.len() < 2 {
            return Err(PaletteError::TooFewColors);
        }
        Ok(Self { dither: Dither::Off, colors: distinct.into() })
    }

    /// Its colours, opaque and all different, in the order in which they were given.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }
}

/// Why some colours make no [`Palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaletteError {
    /// There is one colour, or none.
    #[error("a palette needs at least 2 different colours")]
    TooFewColors,
    /// There are more than 256.
    #[error("there are more than 256 different colours, which is the limit for a palette")]
    TooManyColors,
}

/// An ordered dither pattern. A larger one has more shades between two colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dither {
    /// Each pixel takes the nearest colour.
    #[default]
    Off,
    /// A 2 x 2 Bayer matrix.
    Bayer2,
    /// A 4 x 4 Bayer matrix.
    Bayer4,
    /// An 8 x 8 Bayer matrix.
    Bayer8,
}

impl Dither {
    /// The side of the pattern in pixels, or `None` if there is none.
    pub fn side(self) -> Option<u32> {
        match self {
            Self::Off => None,
            Self::Bayer2 => Some(2),
            Self::Bayer4 => Some(4),
            Self::Bayer8 => Some(8),
        }
    }
}

/// Swaps exact colours of an item's art for others: a team's colours or, with `fps`, cycling water.
///
/// ```
/// use pixloom::{Color, Recolor};
///
/// let blue_team = Recolor::new([Color::rgb(200, 40, 40)], [Color::rgb(40, 80, 200)]);
/// let water = Recolor::cycle([Color::rgb(0, 0, 120), Color::rgb(0, 60, 180), Color::rgb(90, 160, 255)], 6.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Recolor {
    /// The colours that are replaced, up to 256. Alpha is ignored: art keeps its own.
    pub from: Vec<Color>,
    /// `from[i]` is drawn as `to[(i + floor(time * fps)) % to.len()]`. If it is empty, it is `from`.
    pub to: Vec<Color>,
    /// Steps a second by which the colours rotate. A negative rate runs backwards.
    pub fps: f64,
}

impl Recolor {
    /// Draws each colour of `from` as the one at the same place in `to`.
    pub fn new(from: impl Into<Vec<Color>>, to: impl Into<Vec<Color>>) -> Self {
        Self { from: from.into(), to: to.into(), fps: 0.0 }
    }

    /// Rotates `colors` among themselves, `fps` steps a second.
    pub fn cycle(colors: impl Into<Vec<Color>>, fps: f64) -> Self {
        Self { from: colors.into(), to: Vec::new(), fps }
    }

    /// Each replaced colour and its replacement at a time. If a colour comes twice, the first counts.
    pub(crate) fn pairs_at(&self, time: f64) -> impl ExactSizeIterator<Item = (Color, Color)> {
        let to = if self.to.is_empty() { &self.from } else { &self.to };
        // A NaN, from a rate that is not finite, converts to 0.
        let step = (time * self.fps).floor().rem_euclid(to.len() as f64) as usize;
        self.from.iter().take(Palette::MAX_COLORS).enumerate().map(move |(i, from)| (*from, to[(i + step) % to.len()]))
    }
}
