//! Packs bitmaps into pages as they are first drawn, and frees them once nothing uses them.
//!
//! No padding is needed, because the shader never reads outside a cel.

use std::sync::{Arc, Weak};

use etagere::{AllocId, AtlasAllocator};
use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::memory::{Gpu, Texture};
use crate::error::RenderError;
use crate::scene::Bitmap;

/// The largest texture that every device has. A larger bitmap gets textures of its own.
pub(super) const PAGE_SIDE: u32 = 2048;

/// Where a bitmap, or a piece of one that is too large for any texture, is kept.
#[derive(Debug)]
pub(super) struct Piece {
    pub(super) texture: Texture,
    /// From a pixel of the bitmap to its texel.
    pub(super) offset: IVec2,
}

/// A bitmap in the atlas. Its room is not given away while an output holds on to this.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) pieces: Vec<Piece>,
    /// Whether every pixel is opaque or empty.
    pub(super) is_cutout: bool,
    /// Also keeps the bitmap's address from being used again.
    bitmap: Weak<Bitmap>,
    /// `None` for textures of its own.
    allocation: Option<AllocId>,
}

struct Page {
    texture: Texture,
    allocator: AtlasAllocator,
}

pub(super) struct Atlas {
    pub(super) budget: u64,
    pages: Vec<Page>,
    /// By the bitmap's address.
    entries: FxHashMap<usize, Arc<Entry>>,
    /// Whether this frame has already looked for dropped bitmaps.
    swept: bool,
}

fn bytes(size: UVec2) -> u64 {
    4 * size.as_u64vec2().element_product()
}

impl Atlas {
    pub(super) fn new() -> Self {
        Self { budget: 1 << 30, pages: Vec::new(), entries: FxHashMap::default(), swept: false }
    }

    pub(super) fn begin_frame(&mut self) {
        self.swept = false;
    }

    pub(super) fn entry(&mut self, gpu: &Gpu, bitmap: &Arc<Bitmap>) -> Result<Arc<Entry>, RenderError> {
        let address = Arc::as_ptr(bitmap).addr();
        if let Some(entry) = self.entries.get(&address) {
            return Ok(entry.clone());
        }
        if !std::mem::replace(&mut self.swept, true) {
            self.evict(|entry| entry.bitmap.strong_count() == 0);
        }
        let entry = self.insert(gpu, bitmap).or_else(|| {
            self.evict(|_| true);
            self.insert(gpu, bitmap)
        });
        let entry = Arc::new(entry.ok_or(RenderError::AtlasFull(bitmap.size()))?);
        self.entries.insert(address, entry.clone());
        Ok(entry)
    }

    fn evict(&mut self, unwanted: impl Fn(&Entry) -> bool) {
        for (_, entry) in self.entries.extract_if(|_, entry| Arc::strong_count(entry) == 1 && unwanted(entry)) {
            let page = self.pages.iter_mut().find(|page| page.texture.view == entry.pieces[0].texture.view);
            if let (Some(page), Some(allocation)) = (page, entry.allocation) {
                page.allocator.deallocate(allocation);
            }
        }
        // The first page stays, so that replacing a scene's only image makes no new texture.
        let mut first = true;
        self.pages.retain(|page| std::mem::take(&mut first) || !page.allocator.is_empty());
    }

    fn has_room_for(&self, size: UVec2) -> bool {
        let own = self.entries.values().filter(|entry| entry.allocation.is_none()).flat_map(|entry| &entry.pieces);
        let textures = own.map(|piece| &piece.texture).chain(self.pages.iter().map(|page| &page.texture));
        textures.map(|texture| bytes(texture.size)).sum::<u64>() + bytes(size) <= self.budget
    }

    fn insert(&mut self, gpu: &Gpu, bitmap: &Arc<Bitmap>) -> Option<Entry> {
        let size = bitmap.size();
        let entry = |pieces, allocation| {
            let is_cutout = bitmap.0.pixels().all(|pixel| matches!(pixel[3], 0 | 255));
            Some(Entry { pieces, is_cutout, bitmap: Arc::downgrade(bitmap), allocation })
        };
        let new_texture = |size| {
            gpu.texture("pixloom atlas", size, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_DST).ok()
        };
        let upload = |texture: Texture, from: UVec2, to: UVec2, part: UVec2| {
            let start = 4 * (from.y as usize * size.x as usize + from.x as usize);
            gpu.write(texture.view.texture(), to, part, &bitmap.0.as_raw()[start..], 4 * size.x);
            Piece { texture, offset: to.as_ivec2() - from.as_ivec2() }
        };

        if size.max_element() > PAGE_SIDE {
            let starts = |length: u32| (0..length).step_by(gpu.largest_side as usize);
            let corners = starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y)));
            let pieces = corners.map(|from| {
                let part = (size - from).min(UVec2::splat(gpu.largest_side));
                Some(upload(new_texture(part)?, from, UVec2::ZERO, part))
            });
            let pieces = self.has_room_for(size).then(|| pieces.collect::<Option<_>>())??;
            return entry(pieces, None);
        }

        let allocate = |page: &mut Page| {
            Some((page.allocator.allocate(etagere::size2(size.x as i32, size.y as i32))?, page.texture.clone()))
        };
        let (allocation, texture) = self.pages.iter_mut().find_map(allocate).or_else(|| {
            let texture =
                self.has_room_for(UVec2::splat(PAGE_SIDE)).then(|| new_texture(UVec2::splat(PAGE_SIDE)))??;
            self.pages.push(Page {
                texture,
                allocator: AtlasAllocator::new(etagere::size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
            });
            allocate(self.pages.last_mut()?)
        })?;
        let to = IVec2::from(allocation.rectangle.min.to_array()).as_uvec2();
        entry(vec![upload(texture, UVec2::ZERO, to, size)], Some(allocation.id))
    }
}
