//! A stable sort by depth.

/// Adding 1.5 * 2^28 gives a float whose bits count in steps of 2^-24, out to 2^27 either way.
const FIXED_POINT: f64 = (3 << 27) as f64;
const SHORTEST_RADIX_SORT: usize = 256;
const DIGIT_BITS: u32 = 11;
const DIGITS: u16 = 1 << DIGIT_BITS;

/// A depth as an integer. It depends on the world alone, so no camera can reorder anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey(i64);

impl SortKey {
    #[inline]
    pub(crate) fn new(near: f64) -> Self {
        Self((near + FIXED_POINT).max(0.0).to_bits() as i64)
    }
}

/// Sorts `order`, which indexes `keys`, far to near and keeps the order of ties.
///
/// It is an LSD radix sort of only the bits in which the keys differ.
pub(super) fn sort_by_depth(order: &mut Vec<u32>, keys: &[SortKey]) {
    if keys.len() < SHORTEST_RADIX_SORT {
        return order.sort_by_key(|index| keys[*index as usize]);
    }
    let (keys, first) = (keys.iter().map(|key| key.0), keys[0].0);
    let (least, most, varying) = keys.clone().fold((i64::MAX, i64::MIN, 0), |(least, most, varying), key| {
        (least.min(key), most.max(key), varying | (key ^ first))
    });
    let (mut next, mut digits) = (order.clone(), Vec::new());
    let bits = varying.trailing_zeros()..u64::BITS - most.abs_diff(least).leading_zeros();
    for shift in bits.step_by(DIGIT_BITS as usize) {
        digits.clear();
        digits.extend(keys.clone().map(|key| (key.wrapping_sub(least) as u64 >> shift) as u16 % DIGITS));
        let mut starts = [0_u32; DIGITS as usize];
        digits.iter().for_each(|&digit| starts[usize::from(digit % DIGITS)] += 1);
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &index in order.iter() {
            let start = &mut starts[usize::from(digits[index as usize] % DIGITS)];
            next[*start as usize] = index;
            *start += 1;
        }
        std::mem::swap(order, &mut next);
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
                let keys: Vec<_> = (0..length).map(|_| SortKey::new(f64::from(rng.i32(-span..span)) * step)).collect();
                let mut order: Vec<u32> = (0..length).collect();
                rng.shuffle(&mut order);
                let mut expected = order.clone();
                expected.sort_by_key(|index| keys[*index as usize]);
                sort_by_depth(&mut order, &keys);
                assert_eq!(order, expected);
            }
        }
    }
}
