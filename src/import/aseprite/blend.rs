//! Aseprite's blend modes: those of W3C Compositing and Blending, and three more, with the editor's 8-bit rounding.

use std::array;

use glam::DVec3;

/// sRGB with straight alpha.
pub(super) type Pixel = [u8; 4];

pub(super) const CLEAR: Pixel = [0; 4];

#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    /// Mixes each channel of the backdrop with that of the source, from 0 to 255.
    PerChannel(fn(i32, i32) -> i32),
    /// Mixes the backdrop's colour with the source's, from 0 to 1.
    WholeColor(fn(DVec3, DVec3) -> DVec3),
}

impl BlendMode {
    /// The mode that has this number in a file, as the editor that saved the file draws it.
    pub(super) fn numbered(number: u16, old_editor: bool) -> Option<Self> {
        use BlendMode::{Normal, PerChannel, WholeColor};
        Some(match number {
            0 => Normal,
            1 => PerChannel(multiply),
            2 => PerChannel(screen),
            3 => PerChannel(|back, source| hard_light(source, back)), // overlay
            4 => PerChannel(i32::min),                                // darken
            5 => PerChannel(i32::max),                                // lighten
            6 => PerChannel(|back, source| divide(back, 255 - source)), // colour dodge
            7 => PerChannel(|back, source| 255 - divide(255 - back, source)), // colour burn
            8 => PerChannel(hard_light),
            9 => PerChannel(soft_light),
            10 => PerChannel(|back, source| (back - source).abs()), // difference
            11 => PerChannel(|back, source| back + source - 2 * multiply(back, source)), // exclusion
            12 if old_editor => WholeColor(|back, source| with_luminosity_of(old_saturation(source, back), back)),
            13 if old_editor => WholeColor(|back, source| with_luminosity_of(old_saturation(back, source), back)),
            12 => WholeColor(|back, source| with_luminosity_of(with_saturation_of(source, back), back)), // hue
            13 => WholeColor(|back, source| with_luminosity_of(with_saturation_of(back, source), back)), // saturation
            14 => WholeColor(|back, source| with_luminosity_of(source, back)),                           // colour
            15 => WholeColor(with_luminosity_of),
            16 => PerChannel(|back, source| (back + source).min(255)), // addition
            17 => PerChannel(|back, source| (back - source).max(0)),   // subtract
            18 => PerChannel(divide),
            _ => return None,
        })
    }

    /// `source` laid on `back`.
    #[inline]
    pub(super) fn apply(self, back: Pixel, source: Pixel, opacity: u8) -> Pixel {
        let alpha = scale(source[3], opacity);
        if alpha == 0 {
            return back;
        }
        let plain = over(back, source, alpha);
        let mixed = match self {
            Self::Normal => return plain,
            _ if back[3] == 0 => return plain,
            Self::PerChannel(mix) => array::from_fn(|channel| mix(back[channel].into(), source[channel].into()) as u8),
            Self::WholeColor(mix) => {
                let color = |[red, green, blue, _]: Pixel| DVec3::new(red.into(), green.into(), blue.into()) / 255.0;
                (mix(color(back), color(source)) * 255.0).extend(0.0).to_array().map(|channel| channel as u8)
            }
        };
        // Aseprite interpolates towards the mode's result twice: by the backdrop's alpha, and then by both alphas.
        let blended = over(back, mixed, alpha);
        lerp(lerp(plain, blended, back[3]), blended, scale(back[3], alpha))
    }
}

/// The product of two opacities.
#[inline]
pub(super) fn scale(a: u8, b: u8) -> u8 {
    multiply(a.into(), b.into()) as u8
}

/// The colour of `source` at `alpha`, which is not zero, in front of `back`.
#[inline]
fn over(back: Pixel, source: Pixel, alpha: u8) -> Pixel {
    if alpha == 255 || back[3] == 0 {
        return [source[0], source[1], source[2], alpha];
    }
    let total = screen(back[3].into(), alpha.into());
    let mix = |channel: usize| {
        let (back, source) = (i32::from(back[channel]), i32::from(source[channel]));
        (back + (source - back) * i32::from(alpha) / total) as u8
    };
    [mix(0), mix(1), mix(2), total as u8]
}

fn lerp(from: Pixel, to: Pixel, amount: u8) -> Pixel {
    array::from_fn(|channel| {
        let (from, to) = (i32::from(from[channel]), i32::from(to[channel]));
        (from + multiply(to - from, amount.into())) as u8
    })
}

/// a b / 255, rounded.
#[inline]
fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// 255 a / b, rounded, and at most 255.
fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

#[inline]
fn screen(back: i32, source: i32) -> i32 {
    back + source - multiply(back, source)
}

fn hard_light(back: i32, source: i32) -> i32 {
    if source < 128 { multiply(back, 2 * source) } else { screen(back, 2 * source - 255) }
}

fn soft_light(back: i32, source: i32) -> i32 {
    let (back, strength) = (f64::from(back) / 255.0, 2.0 * f64::from(source) / 255.0 - 1.0);
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let range = if strength > 0.0 { lightest - back } else { back * (1.0 - back) };
    ((back + strength * range) * 255.0).round() as i32
}

fn luminosity(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

/// Shifts the colour, and then fades it towards grey until it is in range again.
fn with_luminosity_of(color: DVec3, model: DVec3) -> DVec3 {
    let color = color + (luminosity(model) - luminosity(color));
    let (grey, low, high) = (luminosity(color), color.min_element(), color.max_element());
    if low < 0.0 {
        grey + (color - grey) * grey / (grey - low)
    } else if high > 1.0 {
        grey + (color - grey) * (1.0 - grey) / (high - grey)
    } else {
        color
    }
}

fn with_saturation_of(color: DVec3, model: DVec3) -> DVec3 {
    let saturation = |color: DVec3| color.max_element() - color.min_element();
    if saturation(color) > 0.0 {
        (color - color.min_element()) * saturation(model) / saturation(color)
    } else {
        DVec3::ZERO
    }
}

/// Old versions of Aseprite leave one of the two lowest channels as it was if they are equal and one is green.
fn old_saturation(color: DVec3, model: DVec3) -> DVec3 {
    let saturated = with_saturation_of(color, model);
    match color.to_array() {
        [red, green, blue] if red == green && green <= blue => saturated.with_x(red),
        [red, green, blue] if green == blue && green < red => saturated.with_y(green),
        _ => saturated,
    }
}
