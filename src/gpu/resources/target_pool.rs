use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::{Gpu, Texture};
use crate::error::RenderError;

/// The most texels that one output draws off screen: a gibibyte of colours.
const MOST_TEXELS: u64 = 1 << 28;
/// Sizes are rounded up to this, so that dragging a window's edge seldom makes a new texture.
const SIZE_STEP: u32 = 64;
/// An unused texture is kept for this many frames.
const IDLE_FRAMES: u32 = 240;

/// The textures that one output draws into.
#[derive(Debug, Default)]
pub(crate) struct RenderTargetPool {
    /// Each texture, with the number of frames since it was last used.
    textures: Vec<(Texture, u32)>,
    texels_taken: u64,
    /// The number of textures that it has ever made.
    pub(crate) created: usize,
}

fn texels(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

impl RenderTargetPool {
    pub(crate) fn begin_frame(&mut self) {
        self.texels_taken = 0;
        self.textures.retain_mut(|(_, idle)| {
            *idle += 1;
            *idle <= IDLE_FRAMES
        });
    }

    /// A texture of at least this size, for this frame.
    pub(crate) fn take(&mut self, gpu: &Gpu, size: UVec2, format: TextureFormat) -> Result<Texture, RenderError> {
        let rounded = size.map(|side| side.max(1).next_multiple_of(SIZE_STEP).min(gpu.largest_side));
        self.take_where(gpu, size, rounded, format, |other| other.cmpge(size).all())
    }

    /// A texture of just this size, as two attachments of one pass must be.
    pub(crate) fn take_exact(&mut self, gpu: &Gpu, size: UVec2, format: TextureFormat) -> Result<Texture, RenderError> {
        self.take_where(gpu, size, size, format, |other| other == size)
    }

    /// Lets a later pass of this frame draw into a texture that no later pass reads.
    pub(crate) fn release(&mut self, texture: &Texture) {
        self.textures.iter_mut().filter(|(known, _)| known == texture).for_each(|(_, idle)| *idle = 1);
        self.texels_taken = self.texels_taken.saturating_sub(texels(texture.size));
    }

    fn take_where(
        &mut self,
        gpu: &Gpu,
        needed: UVec2,
        size: UVec2,
        format: TextureFormat,
        fits: impl Fn(UVec2) -> bool,
    ) -> Result<Texture, RenderError> {
        self.texels_taken += texels(needed);
        if self.texels_taken > MOST_TEXELS {
            return Err(RenderError::TooLarge(format!("it needs more than {MOST_TEXELS} pixels off screen")));
        }
        let free = self
            .textures
            .iter_mut()
            .filter(|(texture, idle)| *idle > 0 && fits(texture.size) && texture.format() == format);
        if let Some((texture, idle)) = free.min_by_key(|(texture, _)| texels(texture.size)) {
            *idle = 0;
            return Ok(texture.clone());
        }
        // Drop idle textures no larger than the new one.
        self.textures
            .retain(|(texture, idle)| *idle < 2 || texture.size.cmpgt(size).any() || texture.format() != format);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture = gpu.texture("pixloom target", size, format, usage)?;
        self.textures.push((texture.clone(), 0));
        self.created += 1;
        Ok(texture)
    }
}
