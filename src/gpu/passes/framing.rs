//! Which part of a frame is drawn, where to, and in which tiles.

use glam::DVec2;

use super::sheet::Sheet;
use crate::error::RenderError;
use crate::frame::Frame;
use crate::gpu::resources::{BlendMode, Gpu, PipelineKey, Program, Switches, Target};
use crate::projection::Rect;

/// What becomes of a translucent pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alpha {
    /// It is blended over the host's picture.
    Over,
    /// It is written with straight alpha.
    Straight,
    /// It is written premultiplied.
    Premultiplied,
}

/// A target for output pixels.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    pub(crate) target: Target,
    pub(crate) alpha: Alpha,
    /// Whole output pixels.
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
    /// The output pixels that it shows. Its sheets hold more if world effects read beyond them.
    pub(crate) rect: Rect,
    pub(crate) planes: Sheet<'a>,
    pub(crate) over_effects: Sheet<'a>,
    pub(crate) divider: Sheet<'a>,
}

impl Framing {
    /// The origin and size of the visible pixels in the target.
    pub(crate) fn viewport(&self) -> [f32; 4] {
        Rect::new(self.visible.min + self.corner, self.visible.size()).to_edges()
    }

    /// The visible pixels that are not border.
    pub(crate) fn picture(&self, frame: &Frame) -> Rect {
        frame.layout.params.shown().by_centres().map(|corner| corner.clamp(self.visible.min, self.visible.max))
    }

    /// The key of a pipeline that draws on this target.
    pub(crate) fn key(&self, gpu: &Gpu, program: Program, switches: Switches) -> PipelineKey {
        let blends = self.alpha == Alpha::Over
            && !switches.contains(Switches::OPAQUE)
            && self.target.blends(gpu.device.features());
        let switches = switches
            | Switches::TARGET_LINEAR.when(self.target.is_linear())
            | Switches::TARGET_STRAIGHT.when(self.alpha == Alpha::Straight);
        let blend = if blends { BlendMode::Over } else { BlendMode::Replace };
        PipelineKey { program, switches, blend, target: self.target, user: None }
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
                    .map(|planes| Sheet::new(params, planes, drawn, largest_side));
            let composite = if has_effects || frame.palette.is_some() { drawn.size().as_uvec2() } else { planes.size };
            if planes.size.max(over_effects.size).max(divider.size).max(composite).max_element() <= largest_side {
                tiles.push(ViewTile { view, rect: rect.intersection(visible), planes, over_effects, divider });
            } else if rect.size().max_element() > (margin.x / 4.0).max(1.0) {
                pending.extend(rect.halves().map(|half| (view, half)));
            } else {
                return Err(RenderError::TooLarge("its planes do not fit in the device's largest texture".into()));
            }
        }
        Ok(tiles)
    }
}
