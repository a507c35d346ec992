//! A stable radix sort that looks only at the bits in which the depths differ.

/// Steps of depth in one world unit. Depths closer than one step are a tie.
const RESOLUTION: f64 = (1 << 24) as f64;
const DIGIT_BITS: u32 = 11;

/// A depth as a whole number. It depends on the world alone, so no camera can reorder anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(i64);

impl Depth {
    #[inline]
    pub(super) fn new(y: f64) -> Self {
        Self((y * RESOLUTION) as i64)
    }
}

/// The items from north to south, with ties in the order given.
pub(super) fn sorted<T: Copy>(items: Vec<T>, depths: &[Depth]) -> Vec<T> {
    if depths.is_sorted() {
        return items;
    }
    let least = depths.iter().fold(i64::MAX, |least, depth| least.min(depth.0));
    let key = |index: u32| depths[index as usize].0.abs_diff(least);
    let varying = depths.iter().fold(0, |bits, depth| bits | depth.0.abs_diff(least));

    let mut order: Vec<u32> = (0..depths.len() as u32).collect();
    let mut spare = vec![0; depths.len()];
    for shift in (varying.trailing_zeros()..u64::BITS - varying.leading_zeros()).step_by(DIGIT_BITS as usize) {
        let digit = |index: u32| (key(index) >> shift) as usize % (1 << DIGIT_BITS);
        let mut starts = [0_u32; 1 << DIGIT_BITS];
        (0..depths.len() as u32).for_each(|index| starts[digit(index)] += 1);
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &index in &order {
            let start = &mut starts[digit(index)];
            spare[*start as usize] = index;
            *start += 1;
        }
        std::mem::swap(&mut order, &mut spare);
    }
    order.into_iter().map(|index| items[index as usize]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_comparison_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (span, step) in [(3, 1.0), (300, 1.0), (5000, 0.37), (1 << 30, 0.25), (9, 1e300)] {
            let depths: Vec<Depth> = (0..2000).map(|_| Depth::new(f64::from(rng.i32(-span..span)) * step)).collect();
            let mut expected: Vec<usize> = (0..depths.len()).collect();
            let found = sorted(expected.clone(), &depths);
            expected.sort_by_key(|index| depths[*index]);
            assert_eq!(found, expected);
        }
    }
}
