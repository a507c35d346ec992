//! A set of cells of a coarse grid.

use std::ops::Range;

use glam::DVec2;

use crate::projection::Rect;

/// One bit for each cell, and one word for each row. Rectangles are in whole cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells([u64; Self::SIDE]);

fn rows_and_bits(rect: Rect) -> (Range<usize>, u64) {
    let Rect { min, max } = rect.map(|corner| corner.min(DVec2::splat(Cells::SIDE as f64)));
    let before = |column: f64| !u64::MAX.unbounded_shl(column as u32);
    (min.y as usize..max.y.max(min.y) as usize, before(max.x) & !before(min.x))
}

impl Cells {
    pub(super) const SIDE: usize = u64::BITS as usize;
    pub(super) const NONE: Self = Self([0; Self::SIDE]);
    pub(super) const ALL: Self = Self([u64::MAX; Self::SIDE]);

    pub(super) fn insert(&mut self, rect: Rect) {
        let (rows, bits) = rows_and_bits(rect);
        self.0[rows].iter_mut().for_each(|row| *row |= bits);
    }

    pub(super) fn remove(&mut self, rect: Rect) {
        let (rows, bits) = rows_and_bits(rect);
        self.0[rows].iter_mut().for_each(|row| *row &= !bits);
    }

    pub(super) fn touches(&self, rect: Rect) -> bool {
        let (rows, bits) = rows_and_bits(rect);
        self.0[rows].iter().any(|row| row & bits != 0)
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub(super) fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    /// Rectangles that cover each cell once: every run in a row, as far down as it goes.
    pub(super) fn rects(mut self) -> impl Iterator<Item = Rect> {
        std::iter::from_fn(move || {
            let top = self.0.iter().position(|row| *row != 0)?;
            let left = self.0[top].trailing_zeros();
            let width = (self.0[top] >> left).trailing_ones();
            let height = self.0[top..].iter().take_while(|row| (**row >> left).trailing_ones() >= width).count();
            let corner = DVec2::new(left.into(), top as f64);
            let rect = Rect::new(corner, corner + DVec2::new(width.into(), height as f64));
            self.remove(rect);
            Some(rect)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_rectangles_cover_each_cell_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..50 {
            let (mut cells, mut covered) = (Cells::NONE, Cells::NONE);
            let mut point = || DVec2::new(rng.i32(-9..80).into(), rng.i32(-9..80).into());
            (0..count).for_each(|_| cells.insert(Rect::new(point(), point())));
            for rect in cells.rects() {
                assert!(!covered.touches(rect));
                covered.insert(rect);
            }
            assert_eq!(covered.0, cells.0);
        }
    }
}
