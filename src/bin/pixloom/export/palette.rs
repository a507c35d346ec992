//! At most 256 colours for a picture.
//!
//! Beyond 256, the group of colours with the most variance is split at its mean until there are 256
//! groups. A colour with most of its group's pixels is used in place of the mean, so the flat
//! areas of pixel art stay exact and do not flicker. Nothing is dithered.

use pixloom::glam::{DVec3, U8Vec3};
use pixloom::image::Rgba;
use rustc_hash::FxHashMap;

/// A pixel as GIF can hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pixel {
    Clear,
    Opaque(U8Vec3),
}

impl Pixel {
    fn color(self) -> Option<U8Vec3> {
        if let Self::Opaque(color) = self { Some(color) } else { None }
    }
}

impl From<Rgba<u8>> for Pixel {
    fn from(Rgba([r, g, b, a]): Rgba<u8>) -> Self {
        if a < 128 { Self::Clear } else { Self::Opaque(U8Vec3::new(r, g, b)) }
    }
}

pub struct Palette {
    colors: Vec<Pixel>,
    indices: FxHashMap<Pixel, u8>,
}

impl Palette {
    pub fn new(pixels: &[Pixel]) -> Self {
        let mut counts = FxHashMap::<Pixel, f64>::default();
        for run in pixels.chunk_by(|left, right| left == right) {
            *counts.entry(run[0]).or_default() += run.len() as f64;
        }
        let clear = counts.contains_key(&Pixel::Clear).then_some(Pixel::Clear);
        let opaque: Vec<_> = counts.into_iter().filter_map(|(pixel, count)| Some((pixel.color()?, count))).collect();
        let room = 256 - usize::from(clear.is_some());
        let chosen: Vec<_> = Group::cut(opaque.clone(), room).iter().map(Group::representative).collect();

        let nearest = |color: U8Vec3| {
            let distance = |&index: &usize| chosen[index].as_ivec3().distance_squared(color.as_ivec3());
            (0..chosen.len()).min_by_key(distance).unwrap_or_default() as u8
        };
        let indices = opaque.iter().map(|&(color, _)| (Pixel::Opaque(color), nearest(color)));
        Self {
            indices: indices.chain(clear.map(|clear| (clear, chosen.len() as u8))).collect(),
            colors: chosen.into_iter().map(Pixel::Opaque).chain(clear).collect(),
        }
    }

    /// Adds a clear entry if it has none and there is room.
    pub fn reserve_clear(&mut self) {
        if let (None, Ok(index)) = (self.clear_index(), u8::try_from(self.colors.len())) {
            self.indices.insert(Pixel::Clear, index);
            self.colors.push(Pixel::Clear);
        }
    }

    pub fn is_exact(&self) -> bool {
        self.colors.len() == self.indices.len()
    }

    /// For one of the pixels from which the palette was made.
    pub fn index(&self, pixel: Pixel) -> u8 {
        self.indices[&pixel]
    }

    pub fn clear_index(&self) -> Option<u8> {
        self.indices.get(&Pixel::Clear).copied()
    }

    pub fn color(&self, index: u8) -> Pixel {
        self.colors[usize::from(index)]
    }

    pub fn to_rgb(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|pixel| pixel.color().unwrap_or_default().to_array()).collect()
    }
}

/// Colours that share an entry, each with its number of pixels.
struct Group {
    members: Vec<(U8Vec3, f64)>,
    pixels: f64,
    mean: DVec3,
    /// Summed squared distance from the mean, for each channel.
    error: DVec3,
}

impl Group {
    fn new(members: Vec<(U8Vec3, f64)>) -> Self {
        let pixels: f64 = members.iter().map(|(_, count)| count).sum();
        let mean = members.iter().map(|(color, count)| color.as_dvec3() * count).sum::<DVec3>() / pixels;
        let error = members.iter().map(|(color, count)| (color.as_dvec3() - mean).powf(2.0) * count).sum();
        Self { members, pixels, mean, error }
    }

    fn cut(colors: Vec<(U8Vec3, f64)>, most: usize) -> Vec<Self> {
        if colors.len() <= most {
            return colors.into_iter().map(|color| Self::new(vec![color])).collect();
        }
        let mut groups = vec![Self::new(colors)];
        while groups.len() < most {
            groups.sort_by(|left, right| left.error.element_sum().total_cmp(&right.error.element_sum()));
            let Self { members, mean, error, .. } = groups.remove(groups.len() - 1);
            let channel = error.max_position();
            let (low, high) = members.into_iter().partition(|(color, _)| f64::from(color[channel]) <= mean[channel]);
            groups.extend([low, high].map(Self::new));
        }
        groups
    }

    fn representative(&self) -> U8Vec3 {
        let dominant = self.members.iter().find(|(_, count)| 2.0 * count > self.pixels);
        dominant.map_or(self.mean.round().as_u8vec3(), |(color, _)| *color)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_areas_stay_exact_and_gradients_stay_close() {
        let flat = (0..32).map(|step| Pixel::Opaque(U8Vec3::new(step * 8, 255 - step * 8, 90)));
        let flat: Vec<_> = flat.chain([Pixel::Clear]).collect();
        let gradient = (0..64 * 64_u32).map(|n| U8Vec3::new((n % 64 * 4) as u8, (n / 64 * 4) as u8, 100));
        let pixels: Vec<_> = flat.repeat(500).into_iter().chain(gradient.clone().map(Pixel::Opaque)).collect();

        let palette = Palette::new(&pixels);
        assert_eq!(palette.colors.len(), 256);
        for pixel in flat {
            assert_eq!(palette.color(palette.index(pixel)), pixel);
        }
        for color in gradient {
            let Pixel::Opaque(shown) = palette.color(palette.index(Pixel::Opaque(color))) else {
                panic!("it is clear")
            };
            assert!(shown.chebyshev_distance(color) <= 20, "{color} is shown as {shown}");
        }
    }
}
