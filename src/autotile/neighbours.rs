//! The eight cells around a cell. In a mask, bit `i` stands for the cell at `STEPS[i]`.

use glam::{IVec2, ivec2};

/// The steps to the north, the north-east, and so on clockwise.
pub(crate) const STEPS: [IVec2; 8] =
    [ivec2(0, -1), ivec2(1, -1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)];

/// The places in [`STEPS`] of a cell's corners, in the order in which they are drawn.
pub(crate) const CORNERS: [usize; 4] = [7, 1, 5, 3];

/// The places in [`STEPS`] of the cells that share a side or a corner with the middle cell.
pub(crate) fn sharers(point: usize) -> impl Iterator<Item = usize> {
    let spread = point % 2;
    (point + 8 - spread..=point + 8 + spread).map(|place| place % 8)
}

/// The sum of 1, 2, 4 and 8 for the filled cells to the north-west, north-east, south-east and south-west of one of a
/// filled cell's [`CORNERS`].
pub(crate) fn corner_frame(mask: u8, corner: usize) -> u8 {
    // Clockwise around the corner come the diagonal neighbour, a side, the cell itself and the other side.
    let has = |place: usize| mask >> (place % 8) & 1;
    let from_diagonal = has(corner) | has(corner + 1) << 1 | 1 << 2 | has(corner + 7) << 3;
    let turned = from_diagonal << (corner.div_ceil(2) % 4);
    (turned | turned >> 4) & 15
}

/// Whether a filled cell is the one that draws this corner: the first of those around it, in reading order.
pub(crate) fn owns_corner(mask: u8, corner: usize) -> bool {
    sharers(corner).all(|place| mask >> place & 1 == 0 || (STEPS[place].y, STEPS[place].x) > (0, 0))
}
