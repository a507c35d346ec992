//! The lookup tables with which `shaders/common/palette.wgsl` reduces a colour to a palette.
//!
//! They are one run of texels, wrapped into rows:
//!
//! 1. A perfect hash of the palette, by which a pixel that has a palette colour keeps it.
//! 2. Without dither, a grid over Oklab with one texel for each cell: the nearest colour.
//!    With dither, a grid over sRGB with four: the colours that mix to the cell's centre, dark to
//!    light, with their weights in alpha.
//!
//! The alpha of each cell's last texel is the hash's seed, which saves the shader a load.

mod mixer;
#[cfg(test)]
mod tests;

use glam::{DMat3, DVec3, UVec2, Vec3, vec3};

use self::mixer::{Mix, Mixer};
use crate::scene::{Color, Dither, Palette};

type Texel = [u8; 4];

const WIDTH: usize = 1024;
const HASH_SLOTS: usize = 1 << 16;

/// Cells along Oklab's L, a and b, which cover sRGB. A cell's diagonal, 0.0174, bounds how much
/// further its colour can be from a pixel than the nearest is.
const OKLAB_CELLS: [usize; 3] = [101, 53, 53];
const OKLAB_STEP: f32 = 0.01;
const OKLAB_CORNER: Vec3 = vec3(0.0, -0.24, -0.32);

/// Cells along each channel of the dither grid.
const SRGB_CELLS: usize = 48;
/// Oklab's two matrices without the cube root between them, so that colours mix linearly. Chroma is
/// scaled by 1/3, since a pattern shows mostly by its lightness.
const MIXING_FROM_LINEAR: DMat3 = DMat3::from_cols_array(&[
    0.254565, 0.113512, 0.035047, 0.651942, -0.155112, 0.106302, 0.093494, 0.041600, -0.141350,
]);

/// The mixer's penalty on variance. This one is so small that it only breaks ties between exact mixes.
const EXACT_LIFT: f64 = 0.005;
/// A penalty that prefers neighbouring colours. The nearest mix at the hull's surface often joins
/// distant ones, which shows as bright specks in a shadow.
const SMOOTH_LIFT: f64 = 0.15;
/// An error too small to see: a tenth of the step between two 8 x 8 patterns of black and white.
const UNSEEN_ERROR: f64 = 0.0015;

/// The contents of one `Rgba8Unorm` texture. The shader's `MIXES` must be on just if the palette has dither.
pub(crate) struct PaletteTables {
    pub(crate) size: UVec2,
    pub(crate) texels: Vec<Texel>,
}

impl PaletteTables {
    pub(crate) fn new(palette: &Palette) -> Self {
        profiling::scope!("pixloom palette tables");
        let mut colors = palette.colors().to_vec();
        colors.sort_by(|a, b| to_oklab(*a).x.total_cmp(&to_oklab(*b).x));

        let seed = (0..=u8::MAX).find(|seed| is_perfect(&colors, *seed)).unwrap_or(0);
        // An empty slot holds a palette colour too, so that a match is never false.
        let mut texels = vec![texel(colors[0], 0); HASH_SLOTS];
        for color in &colors {
            texels[hash(*color, seed)] = texel(*color, 0);
        }
        match palette.dither {
            Dither::Off => push_nearest(&mut texels, &colors, seed),
            _ => push_mixes(&mut texels, &colors, seed),
        }
        texels.resize(texels.len().next_multiple_of(WIDTH), [0; 4]);
        Self { size: UVec2::new(WIDTH as u32, (texels.len() / WIDTH) as u32), texels }
    }
}

fn texel(color: Color, alpha: u8) -> Texel {
    [color.r, color.g, color.b, alpha]
}

/// Multiply-shift hashing. With 256 colours, more than half of the seeds give no collision.
fn hash(color: Color, seed: u8) -> usize {
    let multiplier = 0x9e37_79b1_u32.wrapping_mul(2 * u32::from(seed) + 1);
    (u32::from_le_bytes(texel(color, 0)).wrapping_mul(multiplier) >> 16) as usize
}

fn is_perfect(colors: &[Color], seed: u8) -> bool {
    let mut slots = rustc_hash::FxHashSet::default();
    colors.iter().all(|color| slots.insert(hash(*color, seed)))
}

fn to_oklab(color: Color) -> Vec3 {
    let lab = oklab::srgb_to_oklab(oklab::Rgb { r: color.r, g: color.g, b: color.b });
    vec3(lab.l, lab.a, lab.b)
}

fn srgb_to_linear(srgb: f64) -> f64 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

fn push_nearest(texels: &mut Vec<Texel>, colors: &[Color], seed: u8) {
    let labs: Vec<Vec3> = colors.iter().map(|color| (to_oklab(*color) - OKLAB_CORNER) / OKLAB_STEP).collect();
    let [l_cells, a_cells, b_cells] = OKLAB_CELLS;
    for (a, b) in (0..b_cells).flat_map(|b| (0..a_cells).map(move |a| (a as f32, b as f32))) {
        let chroma_distances: Vec<f32> = labs.iter().map(|lab| (lab.y - a).powi(2) + (lab.z - b).powi(2)).collect();
        // The colours are sorted by L, so along L the nearest never goes back: it is the lower
        // envelope of one parabola for each colour. This is the cell from which each is nearest.
        let mut envelope: Vec<(usize, f32)> = Vec::new();
        for (index, lab) in labs.iter().enumerate() {
            let overtakes = |other: usize| {
                let gap = (lab.x - labs[other].x).max(1e-6);
                (lab.x + labs[other].x + (chroma_distances[index] - chroma_distances[other]) / gap) / 2.0
            };
            while envelope.pop_if(|(other, start)| overtakes(*other) <= *start).is_some() {}
            envelope.push((index, envelope.last().map_or(f32::NEG_INFINITY, |(other, _)| overtakes(*other))));
        }
        let row = texels.len();
        for (at, (index, _)) in envelope.iter().enumerate() {
            let end = envelope.get(at + 1).map_or(l_cells, |(_, start)| (start.ceil() as usize).min(l_cells));
            texels.resize(row + end, texel(colors[*index], seed));
        }
    }
}

fn push_mixes(texels: &mut Vec<Texel>, colors: &[Color], seed: u8) {
    let linear = |color: &Color| color.to_unit().truncate().as_dvec3().map(srgb_to_linear);
    let points: Vec<DVec3> = colors.iter().map(|color| MIXING_FROM_LINEAR * linear(color)).collect();
    let (exact, smooth) = (Mixer::new(&points, EXACT_LIFT), Mixer::new(&points, SMOOTH_LIFT));
    // The shader's cell is (s + sqrt(s)) / 2 along each channel, which is finer near black.
    let centres: [f64; SRGB_CELLS] = std::array::from_fn(|cell| {
        let root = ((1.0 + 8.0 * cell as f64 / (SRGB_CELLS - 1) as f64).sqrt() - 1.0) / 2.0;
        srgb_to_linear(root * root)
    });
    let [mut exact_row, mut smooth_row] = [[Mix::default(); SRGB_CELLS]; 2];
    for (green, blue) in centres.iter().flat_map(|blue| centres.iter().map(move |green| (*green, *blue))) {
        let (start, direction) = (MIXING_FROM_LINEAR * DVec3::new(0.0, green, blue), MIXING_FROM_LINEAR.x_axis);
        exact.solve_line(start, direction, &centres, &mut exact_row);
        smooth.solve_line(start, direction, &centres, &mut smooth_row);
        for (red, (mut mix, mut smoother)) in centres.iter().zip(exact_row.into_iter().zip(smooth_row)) {
            let target = start + direction * *red;
            // Inside the palette's hull, the smoother mix must be exact too. Outside, every mix misses.
            if mix.shows_a_color_not_in(&smoother)
                && exact.refit(target, &mut smoother) <= 2.0 * exact.refit(target, &mut mix) + UNSEEN_ERROR
            {
                mix = smoother;
            }
            // The shader would make up the rest of the cell from such a colour, however unlike it is.
            mix.remove_weights_below(0.5 / 255.0);
            // With two colours there is no wrong one to add, and the rest of the cell may need both.
            if let ([lone], 2) = (mix.members(), colors.len()) {
                mix.insert(1 - lone.index);
            }
            texels.extend(mix_texels(&mix, colors, seed));
        }
    }
}

/// A mix of fewer than four colours repeats its lightest with no weight.
fn mix_texels(mix: &Mix, colors: &[Color], seed: u8) -> [Texel; 4] {
    let (mut cell, mut sum, mut levels) = ([[0; 4]; 4], 0.0, 0);
    let members = mix.members();
    for (at, slot) in cell.iter_mut().enumerate() {
        // Rounding the running sum keeps the errors from adding up.
        sum += members.get(at).map_or(0.0, |member| member.weight);
        let weight = ((sum * 255.0 + 0.5) as u8).saturating_sub(levels);
        levels += weight;
        *slot = texel(colors[members[at.min(members.len() - 1)].index], weight);
    }
    cell[3][3] = seed;
    cell
}
