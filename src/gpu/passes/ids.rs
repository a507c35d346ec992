//! Draws the id buffers of a view's spaces: which face is nearest at each pixel, and which card shows there.

use glam::DVec2;

use super::packing::PackedPlanes;
use crate::error::RenderError;
use crate::frame::draw::{ListId, Plane, Sampling, SpaceId, SpaceView};
use crate::frame::layout::FrameParams;
use crate::gpu::pipelines::QuadFeatures;
use crate::gpu::quads::{Contents, IdBuffers, QuadBatcher, QuadInputs, QuadPass, Surface, ViewMasks};
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{DEPTH_FORMAT, ID_FORMAT, PassKind};
use crate::projection::Rect;

/// The texels of a space's id buffers that show the output pixels `rect`.
pub(super) fn surface(params: &FrameParams, space: &SpaceView, rect: Rect) -> Surface {
    // A sprite that scrolls smoothly is on a plane of its own, up to a pixel of the grid away.
    let margin = DVec2::splat(if params.smooth { space.grid.scale } else { 0.0 });
    let plane = [Plane::new(params, space.grid, params.native)];
    PackedPlanes::new(params, &plane, rect.grown(margin), u32::MAX).slots[0].surface()
}

/// `rect` is the output pixels that are drawn. A space with no face in sight and no silhouette runs no pass.
pub(crate) fn record(
    rec: &mut Recorder,
    quads: &QuadBatcher,
    view: usize,
    rect: Rect,
    masks: &Option<ViewMasks>,
) -> Result<Vec<IdBuffers>, RenderError> {
    profiling::scope!("pixloom id buffers");
    let (data, params, mut all) = (&quads.frame.data, &quads.frame.layout.params, Vec::new());
    for (index, space) in data.depth.spaces.iter().enumerate().filter(|(_, space)| space.view == view) {
        let mut surface = surface(params, space, rect);
        surface.rect.max = surface.rect.max.min(DVec2::splat(rec.gpu.largest_side.into()));

        let mut draw = |buffers: &IdBuffers, lists: &[(&Vec<ListId>, bool, QuadFeatures)]| {
            if lists.iter().all(|(lists, ..)| lists.is_empty()) {
                return Ok(None);
            }
            let mut pass = rec.begin(PassKind::Ids, surface.rect.max.as_uvec2(), ID_FORMAT, false)?;
            let depth = pass.depth.insert(rec.targets.take_exact(rec.gpu, pass.target.size, DEPTH_FORMAT)?).clone();
            let inputs = &QuadInputs { ids: vec![buffers.clone()], masks: masks.clone(), ..QuadInputs::default() };
            for &(lists, only_green, features) in lists {
                let how = QuadPass::new(surface, Contents::Ids { only_green }, inputs);
                let how = QuadPass { sampling: Some(Sampling::Nearest), features, ..how };
                lists.iter().try_for_each(|list| quads.add_list(rec, &mut pass, how, &data[*list]))?;
            }
            rec.targets.release(&depth);
            Ok::<_, RenderError>(Some(rec.end(pass)))
        };
        let mut buffers = IdBuffers { space: SpaceId(index), origin: surface.origin, faces: None, cards: None };
        let (none, won) = (QuadFeatures::empty(), QuadFeatures::WON_FACE);
        buffers.faces = draw(&buffers, &[(&space.opaque, false, none), (&space.translucent, true, none)])?;
        // A solid's faces overlap, so green chooses one of them to draw its silhouette at each pixel.
        let shown = [(&space.silhouetted, false, won), (&space.cards, false, none), (&space.silhouetted, true, none)];
        buffers.cards = draw(&buffers, &shown)?;
        all.push(buffers);
    }
    Ok(all)
}
