//! What every kind of atlas file says.

use glam::{I64Vec2, UVec2};

use crate::import::aseprite::{Slice, Tag};

#[derive(Default)]
pub(super) struct Description {
    pub(super) pages: Vec<PageEntry>,
    /// In file order, which numbers the frames.
    pub(super) regions: Vec<Region>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    /// Clips that the file lists by the names of their regions.
    pub(super) animations: Vec<(String, Vec<String>)>,
}

#[derive(Default)]
pub(super) struct PageEntry {
    pub(super) image: String,
    pub(super) size: Option<UVec2>,
    pub(super) is_premultiplied: bool,
}

/// One frame, whose transparent edges may have been trimmed off.
pub(super) struct Region {
    pub(super) name: String,
    /// Its place among the regions of the same name.
    pub(super) index: Option<u64>,
    /// An index into the pages.
    pub(super) page: usize,
    /// The top left corner of what is stored, on the page.
    pub(super) origin: I64Vec2,
    /// The size of what is stored, once it is upright.
    pub(super) size: UVec2,
    /// Clockwise quarter turns from upright to stored, from 0 to 3.
    pub(super) turns: u8,
    /// Where what is stored goes in the frame.
    pub(super) offset: I64Vec2,
    /// The frame's size before trimming.
    pub(super) full_size: UVec2,
    pub(super) milliseconds: Option<f64>,
}
