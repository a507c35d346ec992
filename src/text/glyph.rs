//! A glyph's bitmap, and the bitmap of its outline.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, UVec2, ivec2};
use image::{Rgba, RgbaImage};

use crate::scene::Cel;

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub(crate) cel: Cel,
    /// From the pen, at the top of the line, to the cel's top left corner.
    pub(crate) offset: IVec2,
    pub(crate) advance: i32,
}

impl Glyph {
    pub(crate) fn blank(advance: i32) -> Self {
        Self { cel: empty_cel(), offset: IVec2::ZERO, advance }
    }

    /// A cell without its blank columns, followed by one blank column. A blank cell is half as wide.
    pub(super) fn trimmed(cell: &Cel) -> Self {
        let mut inked = (0..cell.size.x).filter(|&x| (0..cell.size.y).any(|y| cell.pixel(UVec2::new(x, y))[3] > 0));
        let Some(first) = inked.next() else { return Self::blank(cell.size.x.div_ceil(2) as i32) };
        let width = inked.next_back().unwrap_or(first) - first + 1;
        let cel = Cel { origin: cell.origin + UVec2::X * first, size: cell.size.with_x(width), ..cell.clone() };
        Self { cel, offset: IVec2::ZERO, advance: width as i32 + 1 }
    }

    /// A box about as large as a capital letter, standing on the baseline.
    pub(super) fn hollow_box(baseline: i32) -> Self {
        let height = (baseline * 4 / 5).clamp(3, 256);
        let width = (height * 3 / 4).max(3);
        let cel = white_cel(ivec2(width, height).as_uvec2(), |IVec2 { x, y }| {
            if x == 0 || y == 0 || x == width - 1 || y == height - 1 { 255 } else { 0 }
        });
        Self { cel, offset: ivec2(0, (baseline - height).max(0)), advance: width + 1 }
    }
}

/// A glyph as a font keeps it, for all its texts to share.
#[derive(Debug)]
pub(super) struct SharedGlyph {
    pub(super) cel: Cel,
    /// From the pen, on the baseline, to the cel's top left corner.
    pub(super) bearing: IVec2,
    pub(super) advance: i32,
    outline: OnceLock<Cel>,
}

impl SharedGlyph {
    /// `baseline` is from the top of the line that the glyph's offset counts from.
    pub(super) fn new(Glyph { cel, offset, advance }: Glyph, baseline: i32) -> Arc<Self> {
        Arc::new(Self { cel, bearing: offset - IVec2::Y * baseline, advance, outline: OnceLock::new() })
    }

    pub(super) fn area(&self) -> u64 {
        self.cel.size.as_u64vec2().element_product()
    }

    /// Gives it an empty outline.
    pub(super) fn forbid_outline(&self) {
        self.outline.get_or_init(empty_cel);
    }

    /// The glyph dilated by one pixel, in white, and clear wherever the glyph is opaque.
    pub(super) fn outline(&self) -> &Cel {
        self.outline.get_or_init(|| {
            // Each pixel's transparency, with two clear pixels on every side.
            let stride = self.cel.size.x as usize + 4;
            let mut clear = vec![1.0; stride * (self.cel.size.y as usize + 4)];
            for (y, row) in (0..self.cel.size.y).zip(clear.chunks_mut(stride).skip(2)) {
                for (x, clear) in (0..self.cel.size.x).zip(&mut row[2..]) {
                    *clear = 1.0 - f32::from(self.cel.pixel(UVec2::new(x, y))[3]) / 255.0;
                }
            }
            white_cel(self.cel.size + 2, |at| {
                let row = |y: usize| &clear[(at.y as usize + y) * stride + at.x as usize..][..3];
                let (above, here, below) = (row(0), row(1), row(2));
                let uncovered = above[0] * above[1] * above[2] * here[0] * here[2] * below[0] * below[1] * below[2];
                if here[1] == 0.0 { 0 } else { (255.0 * (1.0 - uncovered)).round() as u8 }
            })
        })
    }
}

fn empty_cel() -> Cel {
    Cel { size: UVec2::ZERO, ..Cel::white().clone() }
}

/// White pixels with the given alpha.
pub(super) fn white_cel(size: UVec2, alpha: impl Fn(IVec2) -> u8) -> Cel {
    Cel::whole(RgbaImage::from_fn(size.x, size.y, |x, y| Rgba([255, 255, 255, alpha(ivec2(x as i32, y as i32))])))
}
