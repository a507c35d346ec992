//! Records which blocks of a picture are empty or opaque, for occlusion culling.

use glam::{DVec2, UVec2};
use image::RgbaImage;

use crate::projection::Rect;

const SMALLEST_BLOCK: u32 = 4;
/// The most blocks along each side of an image.
const MOST_BLOCKS: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Opacity {
    Empty,
    /// Partly transparent, or not known.
    Mixed,
    Opaque,
}

/// A summed-area table, so a rectangle of any size takes four reads.
#[derive(Debug)]
pub(crate) struct Coverage {
    origin: DVec2,
    block_side: f64,
    blocks: UVec2,
    /// For each corner of a block: how many blocks above and left of it are empty, and how many are opaque.
    sums: Vec<UVec2>,
}

impl Coverage {
    pub(crate) fn new(origin: DVec2, block_side: f64, blocks: UVec2, opacity: impl Fn(UVec2) -> Opacity) -> Self {
        let width = blocks.x as usize + 1;
        let mut sums = vec![UVec2::ZERO; width];
        for y in 0..blocks.y {
            let mut row = UVec2::ZERO;
            sums.push(row);
            for x in 0..blocks.x {
                let block = opacity(UVec2::new(x, y));
                row += UVec2::from([Opacity::Empty, Opacity::Opaque].map(|kind| u32::from(block == kind)));
                sums.push(row + sums[sums.len() - width]);
            }
        }
        Self { origin, block_side, blocks, sums }
    }

    pub(crate) fn of(image: &RgbaImage) -> Self {
        let size = UVec2::from(image.dimensions());
        let side = size.max_element().div_ceil(MOST_BLOCKS).next_power_of_two().max(SMALLEST_BLOCK);
        Self::new(DVec2::ZERO, side.into(), size.map(|length| length.div_ceil(side)), |block| {
            let (from, to) = (block * side, ((block + 1) * side).min(size));
            let mut alphas = (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| image[(x, y)][3]));
            match alphas.next().filter(|first| alphas.all(|alpha| alpha == *first)) {
                Some(0) => Opacity::Empty,
                Some(255) => Opacity::Opaque,
                _ => Opacity::Mixed,
            }
        })
    }

    /// The combined opacity of the blocks that `rect` touches.
    pub(crate) fn within(&self, rect: Rect) -> Opacity {
        let touched = rect.map(|corner| (corner - self.origin) / self.block_side);
        let to = touched.max.ceil().as_uvec2().min(self.blocks);
        let from = touched.min.as_uvec2().min(to);
        let sum = |x, y| self.sums[(y * (self.blocks.x + 1) + x) as usize];
        let counts = sum(to.x, to.y) + sum(from.x, from.y) - sum(from.x, to.y) - sum(to.x, from.y);
        match (to - from).element_product() {
            0 => Opacity::Mixed,
            all if all == counts.x => Opacity::Empty,
            all if all == counts.y => Opacity::Opaque,
            _ => Opacity::Mixed,
        }
    }
}
