//! Packs bitmaps into pages as they are first drawn, and frees them once they are dropped.
//!
//! No padding is needed, because the shader never reads outside a cel. Bitmaps with normal or
//! emission maps go in pages of three textures with one layout, so a quad needs only one origin.

use std::sync::{Arc, OnceLock, Weak};

use etagere::{AllocId, AtlasAllocator};
use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;
use wgpu::{TextureFormat, TextureUsages};

use super::{Coverage, Gpu, Texture};
use crate::error::RenderError;
use crate::scene::Bitmap;

/// The largest texture that every device has. A larger bitmap gets textures of its own.
pub(crate) const PAGE_SIDE: u32 = 2048;

/// The place of a bitmap in the atlas. A bitmap that is too large for any texture has several such pieces.
#[derive(Debug)]
pub(crate) struct Piece {
    /// The texture of colours, followed by those of normals and emission if the bitmap has maps.
    pub(crate) textures: Vec<Texture>,
    /// Added to a pixel of the bitmap, this gives its texel.
    pub(crate) offset: IVec2,
}

/// A bitmap in the atlas. Its room is not reused while an output holds on to this.
#[derive(Debug)]
pub(crate) struct AtlasEntry {
    pub(crate) pieces: Vec<Piece>,
    /// Whether every pixel is opaque or empty.
    pub(crate) is_cutout: bool,
    /// The bitmap's coverage, which is computed when occlusion culling first needs it.
    pub(crate) coverage: OnceLock<Coverage>,
    /// This reference also keeps the bitmap's address, which is the entry's key, from being reused.
    bitmap: Weak<Bitmap>,
    /// Its room in a page, or `None` if it has textures of its own.
    allocation: Option<AllocId>,
}

struct Page {
    textures: Vec<Texture>,
    allocator: AtlasAllocator,
}

pub(crate) struct Atlas {
    /// The most bytes that its textures may take.
    pub(crate) budget: u64,
    pages: Vec<Page>,
    /// The entries, keyed by their bitmap's address.
    entries: FxHashMap<usize, Arc<AtlasEntry>>,
    /// How many bitmaps it has ever uploaded.
    pub(crate) uploads: usize,
}

fn bytes(size: UVec2) -> u64 {
    4 * size.as_u64vec2().element_product()
}

impl Atlas {
    pub(crate) fn new() -> Self {
        Self { budget: 1 << 30, pages: Vec::new(), entries: FxHashMap::default(), uploads: 0 }
    }

    /// Frees the room of bitmaps that have been dropped.
    pub(crate) fn begin_frame(&mut self) {
        self.evict(|entry| entry.bitmap.strong_count() == 0);
    }

    pub(crate) fn entry(&mut self, gpu: &Gpu, bitmap: &Arc<Bitmap>) -> Result<Arc<AtlasEntry>, RenderError> {
        let address = Arc::as_ptr(bitmap).addr();
        if let Some(entry) = self.entries.get(&address) {
            return Ok(entry.clone());
        }
        let entry = self.insert(gpu, bitmap).or_else(|| {
            self.evict(|_| true);
            self.insert(gpu, bitmap)
        });
        let entry = Arc::new(entry.ok_or(RenderError::AtlasFull(bitmap.size()))?);
        self.entries.insert(address, entry.clone());
        self.uploads += 1;
        Ok(entry)
    }

    /// The memory that its textures take.
    pub(crate) fn bytes(&self) -> u64 {
        let own = self.entries.values().filter(|entry| entry.allocation.is_none()).flat_map(|entry| &entry.pieces);
        let textures = own.map(|piece| &piece.textures).chain(self.pages.iter().map(|page| &page.textures));
        textures.flatten().map(|texture| bytes(texture.size)).sum()
    }

    fn evict(&mut self, unwanted: impl Fn(&AtlasEntry) -> bool) {
        for (_, entry) in self.entries.extract_if(|_, entry| Arc::strong_count(entry) == 1 && unwanted(entry)) {
            let page = self.pages.iter_mut().find(|page| page.textures == entry.pieces[0].textures);
            if let (Some(page), Some(allocation)) = (page, entry.allocation) {
                page.allocator.deallocate(allocation);
            }
        }
        // The first page stays, so that replacing a scene's only image makes no new texture.
        let mut first = true;
        self.pages.retain(|page| std::mem::take(&mut first) || !page.allocator.is_empty());
    }

    fn insert(&mut self, gpu: &Gpu, bitmap: &Arc<Bitmap>) -> Option<AtlasEntry> {
        profiling::scope!("pixloom upload art");
        let size = bitmap.size();
        let images = [Some(bitmap.pixels()), bitmap.normals(), bitmap.emission()];
        let count = if images[1..].iter().any(Option::is_some) { 3 } else { 1 };
        let entry = |pieces, allocation| {
            let is_cutout = bitmap.pixels().pixels().all(|pixel| matches!(pixel[3], 0 | 255));
            Some(AtlasEntry {
                pieces,
                is_cutout,
                coverage: OnceLock::new(),
                bitmap: Arc::downgrade(bitmap),
                allocation,
            })
        };
        let has_room = |atlas: &Self, size| atlas.bytes() + count as u64 * bytes(size) <= atlas.budget;
        let new_textures = |size| {
            let texture =
                |_| gpu.texture("pixloom atlas", size, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST).ok();
            (0..count).map(texture).collect::<Option<Vec<_>>>()
        };
        let upload = |textures: Vec<Texture>, from: UVec2, to: UVec2, part: UVec2| {
            let start = 4 * (from.y as usize * size.x as usize + from.x as usize);
            for (texture, image) in textures.iter().zip(images) {
                match image {
                    Some(image) => gpu.write(texture, to, part, &image.as_raw()[start..], 4 * size.x),
                    // A missing map is cleared, because an evicted bitmap's map may still be there.
                    None => gpu.write(texture, to, part, &vec![0; bytes(part) as usize], 4 * part.x),
                }
            }
            Piece { textures, offset: to.as_ivec2() - from.as_ivec2() }
        };

        if size.max_element() > PAGE_SIDE {
            let starts = |length: u32| (0..length).step_by(gpu.largest_side as usize);
            let corners = starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y)));
            let pieces = corners.map(|from| {
                let part = (size - from).min(UVec2::splat(gpu.largest_side));
                Some(upload(new_textures(part)?, from, UVec2::ZERO, part))
            });
            return entry(has_room(self, size).then(|| pieces.collect::<Option<_>>())??, None);
        }

        let allocate = |page: &mut Page| {
            let allocation = (page.textures.len() == count)
                .then(|| page.allocator.allocate(etagere::size2(size.x as i32, size.y as i32)));
            Some((allocation??, page.textures.clone()))
        };
        let (allocation, textures) = self.pages.iter_mut().find_map(allocate).or_else(|| {
            let side = UVec2::splat(PAGE_SIDE);
            let textures = has_room(self, side).then(|| new_textures(side))??;
            self.pages.push(Page {
                textures,
                allocator: AtlasAllocator::new(etagere::size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
            });
            allocate(self.pages.last_mut()?)
        })?;
        let to = IVec2::from(allocation.rectangle.min.to_array()).as_uvec2();
        entry(vec![upload(textures, UVec2::ZERO, to, size)], Some(allocation.id))
    }
}
