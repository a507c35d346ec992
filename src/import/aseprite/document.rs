//! An Aseprite file as it is stored. Pixels stay compressed until they are drawn.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use flate2::bufread::ZlibDecoder;
use glam::{IVec2, UVec2};

use super::animation::Tag;
use super::blend::{BlendMode, CLEAR, Pixel};
use super::slices::Slice;
use crate::import::budget::Budget;

pub(super) struct Document<'a> {
    pub(super) size: UVec2,
    /// How many square pixels wide and high each of its pixels is shown.
    pub(super) pixel_size: UVec2,
    pub(super) colors: Colors,
    /// Whether a group is composited on its own and then blended. Otherwise its layers blend as if it were not there.
    pub(super) merges_groups: bool,
    /// Back to front, each group before its children.
    pub(super) layers: Vec<Layer<'a>>,
    /// How many entries the first frame's palette has in the file.
    pub(super) palette_length: usize,
    pub(super) frames: Vec<Frame<'a>>,
    /// By id. `None` is a tileset whose tiles are in another file.
    pub(super) tilesets: BTreeMap<u32, Option<Tileset<'a>>>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
}

/// How a pixel is stored.
#[derive(Clone, Copy)]
pub(super) enum Colors {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

/// The entries that a pixel's one byte can name.
pub(super) type Palette = [Pixel; 256];

impl Colors {
    pub(super) fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }

    /// The pixel at `index` of an unpacked image.
    #[inline]
    pub(super) fn pixel(self, image: &[u8], index: usize, palette: &Palette) -> Pixel {
        match self {
            Self::Rgba => image.as_chunks().0[index],
            Self::Grey => {
                let [value, alpha] = image.as_chunks().0[index];
                [value, value, value, alpha]
            }
            Self::Indexed { transparent } if image[index] == transparent => CLEAR,
            Self::Indexed { .. } => palette[usize::from(image[index])],
        }
    }
}

pub(super) struct Layer<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) kind: LayerKind,
    /// The index of its group.
    pub(super) parent: Option<usize>,
    /// Whether it and every group around it would be exported.
    pub(super) shown: bool,
    pub(super) is_background: bool,
    pub(super) blend: BlendMode,
    pub(super) opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub(super) struct Frame<'a> {
    pub(super) milliseconds: u16,
    pub(super) palette: Rc<Palette>,
    /// By the index of their layer.
    pub(super) cels: BTreeMap<usize, LayerCel<'a>>,
}

/// What one layer shows in one frame.
pub(super) struct LayerCel<'a> {
    pub(super) position: IVec2,
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    /// Pixels, or tiles if there is a `tile_format`.
    pub(super) grid: Grid<'a>,
    pub(super) tile_format: Option<TileFormat>,
}

/// The size of a stored tile, and the bits that hold each of its parts.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub(super) bytes: usize,
    pub(super) id: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) transpose: u32,
}

pub(super) struct Tileset<'a> {
    pub(super) tile_size: UVec2,
    pub(super) count: u32,
    /// The stored value of a cell with no tile.
    pub(super) empty: u32,
    /// The tiles, one below another.
    pub(super) grid: Grid<'a>,
}

/// Rows of pixels or tiles.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) size: UVec2,
    pub(super) data: &'a [u8],
    pub(super) compressed: bool,
}

impl<'a> Grid<'a> {
    pub(super) fn cells(&self) -> u64 {
        self.size.as_u64vec2().element_product()
    }

    /// Exactly `cell_bytes` for each cell.
    pub(super) fn unpack(&self, cell_bytes: usize, budget: &Budget) -> Result<Cow<'a, [u8]>, String> {
        let length = self.cells() * cell_bytes as u64;
        let mismatch = || format!("its data does not match its size of {}x{}", self.size.x, self.size.y);
        if !self.compressed {
            return (self.data.len() as u64 == length).then_some(Cow::Borrowed(self.data)).ok_or_else(mismatch);
        }
        let explain = |error: io::Error| match error.kind() {
            ErrorKind::UnexpectedEof => mismatch(),
            _ => format!("its compressed data is damaged: {error}"),
        };
        let (mut stream, mut bytes) = (ZlibDecoder::new(self.data), budget.scratch(length)?);
        stream.read_exact(&mut bytes).map_err(explain)?;
        // Asking for one byte more reaches the checksum. A stream that lacks only its end is accepted.
        match stream.read(&mut [0]) {
            Ok(1..) => Err(mismatch()),
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(explain(error)),
            _ => Ok(Cow::Owned(bytes)),
        }
    }
}
