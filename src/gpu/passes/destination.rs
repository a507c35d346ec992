//! Says which part of a frame is drawn and onto which target, and cuts it into tiles that fit in a texture.

use glam::{DVec2, UVec2};

use super::ids;
use super::packing::PackedPlanes;
use crate::error::RenderError;
use crate::frame::Frame;
use crate::gpu::pipelines::{Attachments, BlendMode};
use crate::gpu::resources::{Gpu, Target};
use crate::projection::Rect;
use crate::scene::Blending;

/// A render target that takes output pixels, and the part of the output that lands on it.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub(crate) target: Target,
    /// The whole output pixels that are drawn.
    pub(crate) visible: Rect,
    /// The point of the target at which the output's top left corner is.
    pub(crate) corner: DVec2,
}

/// A rectangle of one view whose planes fit in one texture.
///
/// A view is usually a single tile. One that the device's largest texture cannot hold is halved
/// until it can, so no size of canvas or output depends on the device.
pub(crate) struct ViewTile<'a> {
    pub(crate) view: usize,
    /// The output pixels that it shows. Its planes hold more if world effects read beyond them.
    pub(crate) rect: Rect,
    pub(crate) planes: PackedPlanes<'a>,
    pub(crate) over_effects: PackedPlanes<'a>,
    pub(crate) divider: PackedPlanes<'a>,
    pub(crate) masks: PackedPlanes<'a>,
    pub(crate) glowing: PackedPlanes<'a>,
    /// The output pixels that its id buffers cover, for both its planes and what glows.
    pub(crate) ids_rect: Rect,
}

impl Destination {
    /// The origin and size of the visible pixels in the target.
    pub(crate) fn viewport(&self) -> [f32; 4] {
        Rect::new(self.visible.min + self.corner, self.visible.size()).to_edges()
    }

    /// The visible pixels that are not border.
    pub(crate) fn picture(&self, frame: &Frame) -> Rect {
        frame.layout.params.shown().by_centres().map(|corner| corner.clamp(self.visible.min, self.visible.max))
    }

    /// The attachments of a pipeline that draws here. An `opaque` picture needs no blending.
    pub(crate) fn attachments(&self, gpu: &Gpu, blending: Blending, opaque: bool) -> Attachments {
        let blends = !opaque && self.target.blends(gpu.device.features());
        let blend = if blends { BlendMode::Over } else { BlendMode::Replace };
        Attachments { target: self.target, blend, blending, thresholds: false }
    }

    /// The tiles that cover the visible picture.
    pub(crate) fn tiles<'a>(&self, frame: &'a Frame, largest_side: u32) -> Result<Vec<ViewTile<'a>>, RenderError> {
        let (params, visible) = (&frame.layout.params, self.picture(frame));
        let (whole, has_effects) = (params.shown().by_centres(), !frame.effects.world.is_empty());
        // A world effect may read any of its view, visible or not.
        let area = if has_effects { whole } else { visible };
        let margin =
            DVec2::splat((frame.effects.margin() * params.screen.scale).ceil().min(f64::from(largest_side / 4)));
        let mut pending: Vec<_> =
            (0..frame.views.len()).map(|view| (view, frame.layout.regions.bounds(view, area))).collect();
        let mut tiles = Vec::new();
        while let Some((view, rect)) = pending.pop() {
            if rect.intersection(visible).is_empty() {
                continue;
            }
            let drawn = rect.grown(margin).intersection(whole);
            let [planes, over_effects, divider] =
                [&frame.views[view].planes, &frame.views[view].over_effects, &frame.divider]
                    .map(|planes| PackedPlanes::new(params, planes, drawn, largest_side));
            let (overscan, glow) = (&frame.layout.overscan[view], frame.views[view].glow.as_ref());
            let masks = PackedPlanes::new(params, &frame.views[view].masks, overscan.around(drawn), largest_side);
            let glowing = glow.map_or(&[][..], |glow| std::slice::from_ref(&glow.plane));
            let glowing = PackedPlanes::new(params, glowing, drawn.grown(DVec2::splat(overscan.glow)), largest_side);
            let composite = if has_effects || frame.palette.is_some() { drawn.size().as_uvec2() } else { planes.size };
            let ids_rect = if glowing.slots.is_empty() { drawn } else { glowing.rect };
            let spaces = frame.data.depth.spaces.iter().filter(|space| space.view == view);
            let id_sizes = spaces.map(|space| ids::surface(params, space, ids_rect).rect.max.as_uvec2());
            let sizes = [&planes, &over_effects, &divider, &masks, &glowing].map(|packed| packed.size);
            if id_sizes.chain(sizes).fold(composite, UVec2::max).max_element() <= largest_side {
                tiles.push(ViewTile {
                    view,
                    rect: rect.intersection(visible),
                    planes,
                    over_effects,
                    divider,
                    masks,
                    glowing,
                    ids_rect,
                });
            } else if rect.size().max_element() > (margin.x / 4.0).max(1.0) {
                pending.extend(rect.halves().map(|half| (view, half)));
            } else {
                return Err(RenderError::TooLarge("its planes do not fit in the device's largest texture".into()));
            }
        }
        Ok(tiles)
    }
}
