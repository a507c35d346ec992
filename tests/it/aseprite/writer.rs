//! Writes small Aseprite files, chunk by chunk.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const TRANSPOSE: u32 = 1 << 29;

/// The little-endian bytes of numbers, one after another.
macro_rules! le {
    ($($number:expr),*) => { [$($number.to_le_bytes().as_slice()),*].concat() };
}

pub type Chunk = Vec<u8>;

#[derive(Clone)]
pub struct Ase {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    pub transparent: u8,
    pub pixel_ratio: [u8; 2],
    /// Milliseconds, and chunks.
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl Ase {
    /// One RGBA frame.
    pub fn new(size: [u16; 2], chunks: impl Into<Vec<Chunk>>) -> Self {
        Self { size, depth: 32, flags: 1, transparent: 0, pixel_ratio: [1, 1], frames: vec![(100, chunks.into())] }
    }

    pub fn frame(mut self, milliseconds: u16, chunks: impl Into<Vec<Chunk>>) -> Self {
        self.frames.push((milliseconds, chunks.into()));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut file = le![0xa5e0_u16, self.frames.len() as u16, width, height, self.depth, self.flags, 70_u16, 0_u64];
        file.extend([self.transparent, 0, 0, 0, 0, 0, self.pixel_ratio[0], self.pixel_ratio[1]]);
        file.resize(124, 0);
        for (milliseconds, chunks) in &self.frames {
            let header = le![0xf1fa_u16, chunks.len() as u16, milliseconds, 0_u16, chunks.len() as u32];
            file.extend(block(&[&header, &chunks.concat()]));
        }
        block(&[&file])
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    /// 0 for an image, 1 for a group, 2 for a tilemap of tileset 0.
    pub kind: u16,
    pub depth: u16,
    pub blend: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, depth: 0, blend: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn chunk(self) -> Chunk {
        let head = le![self.flags, self.kind, self.depth, 0_u32, self.blend, u32::from(self.opacity)];
        chunk(0x2004, &[&head, &string("ink"), if self.kind == 2 { &[0; 4] } else { &[] }])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z_index: 0 }
}

impl Cel {
    /// One row of RGBA pixels.
    pub fn row(self, pixels: &[[u8; 4]]) -> Chunk {
        self.image([pixels.len() as u16, 1], pixels.as_flattened())
    }

    pub fn image(self, [width, height]: [u16; 2], bytes: &[u8]) -> Chunk {
        self.chunk(2, &[le![width, height], zlib(bytes)].concat())
    }

    pub fn raw(self, [width, height]: [u16; 2], bytes: &[u8]) -> Chunk {
        self.chunk(0, &[&le![width, height], bytes].concat())
    }

    pub fn link(self, frame: u16) -> Chunk {
        self.chunk(1, &le![frame])
    }

    /// One row of tiles.
    pub fn tiles(self, tiles: &[u32]) -> Chunk {
        let head = le![tiles.len() as u16, 1_u16, 32_u16, TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE, 0_u64, 0_u16];
        self.chunk(3, &[head, zlib(&tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect::<Vec<_>>())].concat())
    }

    fn chunk(self, kind: u16, content: &[u8]) -> Chunk {
        chunk(0x2005, &[&le![self.layer, self.at[0], self.at[1], self.opacity, kind, self.z_index], &[0; 5], content])
    }
}

/// Tileset 0, of 2x2 tiles, after the empty one.
pub fn tileset(tiles: &[[[u8; 4]; 4]]) -> Chunk {
    let pixels = zlib(&[&[0; 16], tiles.as_flattened().as_flattened()].concat());
    let head = le![0_u32, 6_u32, tiles.len() as u32 + 1, 2_u16, 2_u16, 1_u128];
    chunk(0x2023, &[&head, &string("tiles"), &le![pixels.len() as u32], &pixels])
}

pub fn palette(first: u32, colors: &[[u8; 4]]) -> Chunk {
    let end = first + colors.len() as u32;
    let entries: Vec<_> = colors.iter().map(|color| [&le![1_u16], &color[..], &string("named")].concat()).collect();
    chunk(0x2019, &[&le![end, first, end - 1, 0_u64], &entries.concat()])
}

/// `kind` is 4 for channels of 8 bits, and 0x11 for 6.
pub fn old_palette(kind: u16, colors: &[[u8; 3]]) -> Chunk {
    chunk(kind, &[&le![1_u16, 0_u8, colors.len() as u8], colors.as_flattened()])
}

pub fn tag(name: &str, [from, to]: [u16; 2], direction: u8, repeat: u16) -> Chunk {
    chunk(0x2018, &[&le![1_u16, 0_u64, from, to, direction, repeat], &[0; 10], &string(name)])
}

pub fn slice(name: &str, bounds: [i32; 4], center: Option<[i32; 4]>, pivot: Option<[i32; 2]>) -> Chunk {
    let flags = u32::from(center.is_some()) + 2 * u32::from(pivot.is_some());
    let numbers = [0].into_iter().chain(bounds).chain(center.into_iter().flatten()).chain(pivot.into_iter().flatten());
    chunk(0x2022, &[&le![1_u32, flags, 0_u32], &string(name), &numbers.flat_map(i32::to_le_bytes).collect::<Vec<_>>()])
}

pub fn chunk(kind: u16, parts: &[&[u8]]) -> Chunk {
    block(&[&le![kind], &parts.concat()])
}

fn block(parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [le![content.len() as u32 + 4], content].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&le![text.len() as u16], text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
