//! Tiles that leave the grid are drawn from above first, then laid down as one filtered surface.
//!
//! Filtering each tile on its own would leave seams, and would sparkle once a pixel spans several.
//! The screen is cut into bands of rows, and a farther band keeps only every n-th art pixel. The
//! pixels kept are fixed in the world, so they hold still as the camera moves, and n is odd, so a
//! dither keeps both its colours.

use glam::{DMat2, DVec2, DVec3, Vec4};

use super::lens::Lens;
use super::painter::{Painter, Piece, Stance, Window};
use super::{Bake, Run, RunId, Sheaf, Source};
use crate::projection::Rect;

/// The largest texture that every device has.
const LARGEST_BAKE: f64 = 2048.0;
/// A band too large for one bake is halved within these limits, and thinned out beyond them.
const SMALLEST_BAND: f64 = 256.0;
const MOST_BANDS: usize = 32;
/// The most texels of a bake under one pixel, across and down.
const FOOTPRINT: DVec2 = DVec2::new(4.0, 6.0);

pub(super) struct Band {
    /// Takes the pieces, from above.
    pub(super) painter: Painter,
    origin: DVec3,
    /// From `origin`, in texels.
    texels: Rect,
    stride: DVec2,
    /// The part of the grid that it is laid on.
    clip: Rect,
}

/// Bands for what `ground` shows of `content`, on a plane with `density` texels to the design pixel.
pub(super) fn bands(ground: &Painter, density: f64, origin: DVec3, content: Rect) -> Vec<Band> {
    let (lens, window) = (&ground.lens, ground.window.rect.whole());
    let optics = &lens.optics;
    let lift = optics.uv(DVec3::Z * origin.z).abs();
    let stride_at = |row: f64| {
        let shrink = optics.shrink_at(optics.depth_at_row(row - lens.centre.y, 0.0).unwrap_or(optics.depth_limits().0));
        let footprint = DVec2::new(shrink, shrink * shrink / optics.shrink_at(0.0) / optics.squash().y) / density;
        (footprint / FOOTPRINT + 1.0).map(|least| least.log2().ceil().clamp(1.0, 20.0).exp2() - 1.0)
    };

    let mut pending: Vec<(Rect, DVec2)> = Vec::new();
    let step = (window.size().y / 256.0).ceil().max(1.0);
    for index in 0..(window.size().y / step).ceil() as u32 {
        let top = window.min.y + f64::from(index) * step;
        let (rows, stride) = (Rect::new(window.min.with_y(top), window.max.with_y(top + step)), stride_at(top));
        match pending.last_mut() {
            Some((above, same)) if *same == stride => *above = above.union(rows),
            _ => pending.push((rows, stride)),
        }
    }

    let mut bands = Vec::new();
    while let Some((clip, stride)) = pending.pop() {
        let seen =
            lens.ground_under(clip.grown(DVec2::splat(1.0 + 1.0 / density)), lift).intersection(content.grown(stride));
        let texels = seen.map(|corner| (corner - origin.truncate()) / stride).whole();
        if seen.is_empty() || !texels.size().is_finite() {
            continue;
        }
        if texels.size().max_element() <= LARGEST_BAKE {
            let above = Lens::flat(origin.truncate(), -texels.min * stride, true);
            let window = Window::new(Rect::new(DVec2::ZERO, texels.size() * stride));
            bands.push(Band { painter: ground.seen_from(above, window), origin, texels, stride, clip });
            continue;
        }
        let axis = usize::from(texels.size().y > texels.size().x);
        if clip.size()[axis] * density >= SMALLEST_BAND && clip.size()[axis] >= 2.0 && bands.len() < MOST_BANDS {
            pending.extend(clip.halves_along(axis).map(|half| (half, stride)));
        } else {
            pending.push((clip, stride + (stride + 1.0) * DVec2::AXES[axis]));
        }
    }
    bands
}

impl Band {
    /// The run that lays the band down where `ground` would have painted its pieces.
    pub(super) fn finish(self, lens: Lens, sheaf: &mut Sheaf) -> Option<RunId> {
        let bake = Bake {
            run: sheaf.add_run(self.painter.finish())?,
            size: self.texels.size().as_uvec2(),
            stride: self.stride,
        };
        let piece = Piece {
            slide: self.texels.min * self.stride,
            axes: DMat2::from_diagonal(self.stride),
            welded: true,
            ..Piece::new(self.origin, bake.size, Vec4::ONE)
        };
        let mut ground = Painter::new(lens, Stance::Lying, Window::new(self.clip));
        ground.surface(Source::Baked(bake), &piece, sheaf);
        sheaf.add_run(Run { clip: Some(self.clip), ..ground.finish() })
    }
}
