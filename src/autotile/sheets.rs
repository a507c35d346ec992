//! Where the frames of a joining tile are in a sheet.

/// The order of a joining tile's frames in a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetLayout {
    /// One after the other, by the rising sum of their neighbours.
    #[default]
    Rising,
    /// Godot's templates: a block of 12 x 4 frames for a blob, and of 4 x 4 for corners.
    Godot,
    /// GameMaker's 47 frames of a blob, one after the other from the full tile.
    GameMaker,
    /// Tilesetter's block of 11 x 5 frames for a blob.
    Tilesetter,
}

/// The sums that a layout's frames stand for, along its rows.
pub(crate) struct Arrangement {
    /// The frames in a row of its block, or `None` if they follow each other through the sheet.
    pub(crate) width: Option<u32>,
    sums: Vec<u8>,
}

/// A blob has no sum of 2, so it marks a frame that is not used.
const GAP: u8 = 2;

#[rustfmt::skip]
const GODOT_BLOB: [u8; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, GAP, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
];

#[rustfmt::skip]
const GAME_MAKER_BLOB: [u8; 47] = [
    255, 127, 253, 125, 247, 119, 245, 117, 223, 95, 221, 93, 215, 87, 213, 85,
     31,  29,  23,  21, 124, 116,  92,  84, 241, 209, 113, 81, 199, 71, 197, 69,
     17,  68,  28,  20, 112,  80, 193,  65,   7,  5,  16,  4,   1, 64,   0,
];

#[rustfmt::skip]
const TILESETTER_BLOB: [u8; 53] = [
     28, 124, 112,  16, 20, 116,  92,  80,  84, 221, GAP,
     31, 255, 241,  17, 23, 247, 223, 209, 215, 119, GAP,
      7, 199, 193,   1, 29, 253, 127, 113, 125,  93, 117,
      4,  68,  64,   0,  5, 197,  71,  65,  69,  87, 213,
    GAP, GAP, GAP, GAP, 21, 245,  95,  81,  85,
];

#[rustfmt::skip]
const GODOT_CORNERS: [u8; 16] = [
    8,  6, 13, 12,
    5, 14, 15, 11,
    2,  3,  7,  9,
    0,  4, 10,  1,
];

/// A mask of neighbours, less each corner that lacks one of its two sides.
pub(crate) fn blob_sum(mask: u8) -> u8 {
    const SIDES: u8 = 0b0101_0101;
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}

impl SheetLayout {
    pub(crate) fn blob(self) -> Arrangement {
        let (width, sums) = match self {
            Self::Rising => (None, (0..=u8::MAX).filter(|mask| blob_sum(*mask) == *mask).collect()),
            Self::Godot => (Some(12), GODOT_BLOB.into()),
            Self::GameMaker => (None, GAME_MAKER_BLOB.into()),
            Self::Tilesetter => (Some(11), TILESETTER_BLOB.into()),
        };
        Arrangement { width, sums }
    }

    /// `None` for a layout that has only blobs.
    pub(crate) fn corners(self) -> Option<Arrangement> {
        match self {
            Self::Rising => Some(Arrangement { width: None, sums: (0..16).collect() }),
            Self::Godot => Some(Arrangement { width: Some(4), sums: GODOT_CORNERS.into() }),
            Self::GameMaker | Self::Tilesetter => None,
        }
    }
}

impl Arrangement {
    /// How many frames after the first the one for `sum` is, if a row of the sheet has `columns` frames.
    pub(crate) fn place(&self, sum: u8, columns: u32) -> u32 {
        let place = self.sums.iter().position(|it| *it == sum).unwrap_or(0) as u32;
        self.width.map_or(place, |width| place / width * columns + place % width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_each_sum_once() {
        let rising = SheetLayout::Rising.blob().sums;
        assert_eq!(rising.len(), 47);
        for layout in [SheetLayout::Godot, SheetLayout::GameMaker, SheetLayout::Tilesetter] {
            let mut sums = layout.blob().sums;
            sums.retain(|sum| *sum != GAP);
            sums.sort_unstable();
            assert_eq!(sums, rising, "{layout:?}");
        }
    }

    /// Godot's artists paint one picture across each 4 x 4 frames, so frames that touch agree about the side between them.
    #[test]
    fn godots_frames_continue_each_other() {
        for pair in GODOT_BLOB.chunks(4).flat_map(|row| row.windows(2)).filter(|pair| !pair.contains(&GAP)) {
            assert_eq!(pair[0] & 4 != 0, pair[1] & 64 != 0, "{pair:?}");
        }
        for pair in GODOT_CORNERS.chunks(4).flat_map(|row| row.windows(2)) {
            assert_eq!([pair[0] & 2 != 0, pair[0] & 4 != 0], [pair[1] & 1 != 0, pair[1] & 8 != 0], "{pair:?}");
        }
    }
}
