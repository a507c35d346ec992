//! Lays rectangles out in one roughly square bitmap.

use std::cmp::Reverse;

use glam::{U64Vec2, UVec2, u64vec2};

/// The origin of each rectangle, shelf-packed from the tallest down, and the size of the whole.
pub(crate) fn shelves(sizes: &[UVec2]) -> (Vec<UVec2>, U64Vec2) {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| Reverse(sizes[index].y));
    let width = sizes.iter().map(|size| size.as_u64vec2().element_product()).sum::<u64>().isqrt();
    let mut origins = vec![UVec2::ZERO; sizes.len()];
    let (mut next, mut extent) = (U64Vec2::ZERO, U64Vec2::ZERO);
    for index in order {
        if next.x >= width {
            next = u64vec2(0, extent.y);
        }
        origins[index] = next.as_uvec2();
        extent = extent.max(next + sizes[index].as_u64vec2());
        next.x += u64::from(sizes[index].x);
    }
    (origins, extent)
}
