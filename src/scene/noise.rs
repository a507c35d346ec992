//! Random numbers as pure functions of a seed and an index, so that any moment can be computed directly.

use glam::DVec3;

/// The output of SplitMix64 at step `index` from `seed`.
#[inline]
pub(super) fn hash(seed: u64, index: u64) -> u64 {
    let mut bits = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Three independent numbers between -1 and 1, from 21 bits each.
#[inline]
pub(super) fn signed3(bits: u64) -> DVec3 {
    let field = |shift: u32| f64::from((bits >> shift) as u32 & 0x1f_ffff);
    (DVec3::new(field(0), field(21), field(42)) + 0.5) / f64::from(1 << 20) - 1.0
}

/// Value noise between -1 and 1: a smooth curve through a random value at each whole `x`.
pub(super) fn value_noise(seed: u64, x: f64) -> f64 {
    let (cell, t) = (x.floor() as i64 as u64, x - x.floor());
    let [from, to] = [cell, cell.wrapping_add(1)].map(|index| signed3(hash(seed, index)).x);
    from + (to - from) * t * t * (3.0 - 2.0 * t)
}
