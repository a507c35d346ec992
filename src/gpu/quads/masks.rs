//! Tells a batch where its masks are in the texture that holds a view's masks.

use glam::DVec2;

use super::Surface;
use crate::frame::draw::{FrameMask, Masks};
use crate::frame::layout::ScaleOffset;
use crate::gpu::resources::{FrameData, Texture};
use crate::projection::Rect;

const INVERTED: u32 = 1;
const ENDS_CHAIN: u32 = 2;

/// Where one mask is in the texture.
#[derive(Clone, Copy)]
pub(crate) struct MaskPlace {
    pub(crate) rect: Rect,
    pub(crate) texture_from_output: ScaleOffset,
}

#[derive(Clone, Default)]
pub(crate) struct ViewMasks {
    /// `None` if every mask is out of sight.
    pub(crate) texture: Option<Texture>,
    /// The place of each of the frame's masks that is in sight.
    pub(crate) places: std::rc::Rc<[Option<MaskPlace>]>,
}

impl ViewMasks {
    /// Writes the records that `quad/mask.wgsl` reads for quads on this surface, and returns their start and end.
    pub(super) fn write(&self, data: &mut FrameData, all: &[FrameMask], masks: Masks, surface: &Surface) -> [u32; 2] {
        let first = data.end();
        for chain in masks.chains(all) {
            for (index, mask) in chain.iter().enumerate() {
                let nowhere =
                    MaskPlace { rect: Rect::new(DVec2::ZERO, DVec2::ZERO), texture_from_output: ScaleOffset::IDENTITY };
                let MaskPlace { rect, texture_from_output } =
                    self.places.get(mask.index()).copied().flatten().unwrap_or(nowhere);
                let origin = texture_from_output.point(surface.output_from_target.origin);
                let scale = texture_from_output.scale * surface.output_from_target.scale;
                let flags =
                    (u32::from(mask.is_inverted()) * INVERTED) | (u32::from(index + 1 == chain.len()) * ENDS_CHAIN);
                let [x, y] = origin.as_vec2().to_array().map(f32::to_bits);
                data.push(&[x, y, (scale as f32).to_bits(), flags]);
                data.push(&rect.to_edges());
            }
        }
        [first, data.end()]
    }
}
