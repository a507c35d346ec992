//! A list of quads that can sort itself by depth, and whose memory outlives its frame.

use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use super::Quad;

/// The bits of a sum with this count in steps of 2^-24, out to 2^27 either way. Closer depths are a tie.
const FIXED_POINT: f64 = (3 << 27) as f64;
const WORTH_A_RADIX_SORT: usize = 256;
const DIGIT_BITS: u32 = 11;
const DIGITS: u16 = 1 << DIGIT_BITS;

/// A list this long is kept for a later frame. An allocator would hand its pages back to the
/// system, and faulting them in again costs more than filling them.
const WORTH_KEEPING: usize = 4096;
/// A list that grows past this would double to a size worth keeping.
const TAKES_A_SPARE: usize = WORTH_KEEPING / 2;
const MOST_KEPT: usize = 8;
static SPARE: Mutex<Vec<Vec<Quad>>> = Mutex::new(Vec::new());

/// A depth as a whole number. It depends on the world alone, so no camera can reorder anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(i64);

impl Depth {
    #[inline]
    pub(super) fn new(y: f64) -> Self {
        Self((y + FIXED_POINT).max(0.0).to_bits() as i64)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct QuadList(Vec<Quad>);

/// An empty list, with the room of a kept one if there is any.
fn spare() -> Vec<Quad> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
}

impl QuadList {
    #[inline]
    pub(super) fn push(&mut self, quad: Quad) {
        if self.0.len() == TAKES_A_SPARE {
            self.move_to_spare();
        }
        self.0.push(quad);
    }

    #[cold]
    fn move_to_spare(&mut self) {
        let mut spare = spare();
        spare.clone_from(&self.0);
        self.0 = spare;
    }

    /// North to south, keeping the order of ties: a radix sort of only the bits in which depths differ.
    pub(super) fn sort_by_depth(&mut self) {
        if self.0.len() < WORTH_A_RADIX_SORT {
            return self.0.sort_by_key(|quad| quad.depth);
        }
        let first = self.0[0];
        let (least, most, varying) =
            self.iter().fold((i64::MAX, i64::MIN, 0), |(least, most, varying), Quad { depth, .. }| {
                (least.min(depth.0), most.max(depth.0), varying | (depth.0 ^ first.depth.0))
            });
        let keys = self.iter().map(|quad| quad.depth.0.wrapping_sub(least) as u64);
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        let (mut next, mut digits) = (order.clone(), Vec::new());
        let bits = varying.trailing_zeros()..u64::BITS - most.abs_diff(least).leading_zeros();
        for shift in bits.step_by(DIGIT_BITS as usize) {
            digits.clear();
            digits.extend(keys.clone().map(|key| (key >> shift) as u16 % DIGITS));
            let mut starts = [0_u32; DIGITS as usize];
            digits.iter().for_each(|&digit| starts[usize::from(digit % DIGITS)] += 1);
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            for &index in &order {
                let start = &mut starts[usize::from(digits[index as usize] % DIGITS)];
                next[*start as usize] = index;
                *start += 1;
            }
            std::mem::swap(&mut order, &mut next);
        }
        // Reading at random and writing in order is quicker than the reverse.
        let mut sorted = if self.len() > TAKES_A_SPARE { spare() } else { Vec::new() };
        sorted.extend(order.into_iter().map(|index| self.0[index as usize]));
        *self = Self(sorted);
    }
}

impl Deref for QuadList {
    type Target = [Quad];

    #[inline]
    fn deref(&self) -> &[Quad] {
        &self.0
    }
}

impl Drop for QuadList {
    fn drop(&mut self) {
        // One that is now far too large for what it held is let go.
        if (WORTH_KEEPING..=8 * self.0.len()).contains(&self.0.capacity()) {
            let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
            if spare.len() < MOST_KEPT {
                self.0.clear();
                spare.push(std::mem::take(&mut self.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_comparison_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (span, step) in [(3, 1.0), (300, 1.0), (5000, 0.37), (1 << 30, 0.25), (9, 1e300), (9, 0.0)] {
            for length in [100, 300, rng.u32(3000..6000)] {
                let mut list = QuadList::default();
                for source in 0..length {
                    let depth = Depth::new(f64::from(rng.i32(-span..span)) * step);
                    list.push(Quad { source, depth, ..Quad::default() });
                }
                let mut expected = list.to_vec();
                expected.sort_by_key(|quad| quad.depth);
                list.sort_by_depth();
                assert!(list.iter().map(|quad| quad.source).eq(expected.iter().map(|quad| quad.source)));
            }
        }
    }
}
