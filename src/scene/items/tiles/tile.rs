use std::fmt;
use std::num::NonZeroU32;

use glam::{DMat2, DVec2, IVec2};

use crate::scene::Cel;

// The flags sit where Tiled keeps them.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const THIRD_TURN: u32 = 1 << 28;
const NUMBER: u32 = THIRD_TURN - 1;

/// What a cell holds: a tile of the grid's [`Tileset`](crate::Tileset), perhaps mirrored or turned.
///
/// The diagonal flip comes first, so with `flip_x` it is a quarter turn clockwise. On a hexagonal
/// grid it is a turn of 60 degrees instead, after the other flips.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(
    /// The flags and the index plus one, so that an empty cell needs no room of its own.
    NonZeroU32,
);

impl Tile {
    /// No tileset has a tile of this number, or of a higher one.
    pub(crate) const END: u32 = NUMBER - 1;

    /// The tile with this number, as it was drawn. A number that the tileset lacks draws nothing.
    pub fn new(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index.min(Self::END)))
    }

    /// The tile that a global id of Tiled's means, with its flags. Number 0 is no tile.
    pub(crate) fn from_gid(gid: u32) -> Option<Self> {
        (gid & NUMBER != 0).then(|| Self(Self::new(gid & NUMBER).0 | (gid & !NUMBER)))
    }

    /// Its number in the tileset. In a [`Map`](crate::Map), that is Tiled's global id.
    #[inline]
    pub fn index(self) -> u32 {
        (self.0.get() & NUMBER) - 1
    }

    /// Another tile, mirrored and turned as this one is.
    pub(crate) fn with_index(self, index: u32) -> Self {
        Self(Self::new(index).0 | self.flags())
    }

    /// Whether left and right are swapped.
    pub fn flip_x(self) -> bool {
        self.has(FLIP_X)
    }

    /// Whether top and bottom are swapped.
    pub fn flip_y(self) -> bool {
        self.has(FLIP_Y)
    }

    /// Whether rows and columns are swapped.
    pub fn flip_diagonal(self) -> bool {
        self.has(FLIP_DIAGONAL)
    }

    /// This tile with [`flip_x`](Self::flip_x) set or cleared.
    pub fn with_flip_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// This tile with [`flip_y`](Self::flip_y) set or cleared.
    pub fn with_flip_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// This tile with [`flip_diagonal`](Self::flip_diagonal) set or cleared.
    pub fn with_flip_diagonal(self, flip: bool) -> Self {
        self.with(FLIP_DIAGONAL, flip)
    }

    #[inline]
    pub(super) fn is_plain(self) -> bool {
        self.flags() == 0
    }

    /// What its flags do to art, about the art's centre.
    pub(super) fn orientation(self, hexagonal: bool) -> DMat2 {
        let sign = |flag| if self.has(flag) { -1.0 } else { 1.0 };
        let mirror = DMat2::from_diagonal(DVec2::new(sign(FLIP_X), sign(FLIP_Y)));
        if hexagonal {
            let sixths = u8::from(self.flip_diagonal()) + 2 * u8::from(self.has(THIRD_TURN));
            rotation(60.0 * f64::from(sixths)) * mirror
        } else if self.flip_diagonal() {
            mirror * DMat2::from_cols(DVec2::Y, DVec2::X)
        } else {
            mirror
        }
    }

    #[inline]
    fn flags(self) -> u32 {
        self.0.get() & !NUMBER
    }

    fn has(self, flag: u32) -> bool {
        self.flags() & flag != 0
    }

    fn with(self, flag: u32, on: bool) -> Self {
        Self(Self::new(self.index()).0 | if on { self.flags() | flag } else { self.flags() & !flag })
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}", self.index())?;
        let names =
            [(FLIP_X, "flip_x"), (FLIP_Y, "flip_y"), (FLIP_DIAGONAL, "flip_diagonal"), (THIRD_TURN, "third_turn")];
        for (_, name) in names.iter().filter(|(flag, _)| self.has(*flag)) {
            write!(f, ", {name}")?;
        }
        write!(f, ")")
    }
}

/// One tile as it is drawn: its art's point `p` lands on `foot + corner + axes * p`, from the
/// grid's origin. Seen from above, that is the same on a ground layer and an upright one.
pub(crate) struct TileArt<'a> {
    pub(crate) cel: &'a Cel,
    /// The ground point that it stands on and is sorted by.
    pub(crate) foot: DVec2,
    pub(crate) corner: DVec2,
    pub(crate) axes: DMat2,
    pub(crate) opacity: f32,
    /// A map's tile object is in none.
    pub(crate) cell: Option<IVec2>,
}

/// A clockwise turn, exact at right angles so that art stays on the grid.
pub(crate) fn rotation(degrees: f64) -> DMat2 {
    let direction = DVec2::from_angle((degrees % 360.0).to_radians());
    let direction = if degrees % 90.0 == 0.0 { direction.round() } else { direction };
    DMat2::from_cols(direction, direction.perp())
}
