//! An Aseprite file as it is stored. Pixels stay compressed until they are drawn.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::rc::Rc;

use flate2::bufread::ZlibDecoder;
use glam::{IVec2, UVec2};

use super::animation::{Slice, Tag};
use super::blend::{BlendMode, CLEAR, Pixel};

pub(super) struct Document<'a> {
    pub(super) size: UVec2,
    pub(super) colors: Colors,
    /// Whether a group is merged on its own and then blended, or is only a folder.
    pub(super) merges_groups: bool,
    /// Back to front, each group before its children.
    pub(super) layers: Vec<Layer<'a>>,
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

    /// Exactly `cell_bytes` for each cell. Memory grows with the data that is really there.
    pub(super) fn unpack(&self, cell_bytes: usize) -> Result<Cow<'a, [u8]>, String> {
        let length = self.cells() * cell_bytes as u64;
        let bytes = if self.compressed {
            let mut bytes = Vec::new();
            // Asking for one byte more reaches the checksum. A stream that only lacks its end is whole enough.
            match ZlibDecoder::new(self.data).take(length + 1).read_to_end(&mut bytes) {
                Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
                    return Err(format!("its compressed data is damaged: {error}"));
                }
                _ => Cow::Owned(bytes),
            }
        } else {
            Cow::Borrowed(self.data)
        };
        if bytes.len() as u64 != length {
            return Err(format!("its data does not match its size of {}x{}", self.size.x, self.size.y));
        }
        Ok(bytes)
    }
}
