//! Finds what glows in a view, and the lists that may hide it.

use glam::DVec2;

use crate::frame::draw::{
    DrawData, DrawList, DrawRange, GroundEffects, ListId, ListLighting, Plane, Quad, Source, ViewGlow, quad_bounds,
};
use crate::frame::layout::{FrameParams, ScaleOffset};
use crate::projection::Rect;
use crate::scene::Glow;

/// `lists` are a view's world lists from back to front, each with the sun's shadows on it, and `area` is all that it needs of its `grid`. Emission
/// maps glow if they shine, which `emits` says. `None` if nothing glows.
pub(super) fn find(
    glow: Glow,
    (params, grid): (&FrameParams, ScaleOffset),
    data: &DrawData,
    lists: impl Iterator<Item = (ListId, Vec<ListId>)>,
    area: Rect,
    emits: bool,
) -> Option<ViewGlow> {
    let has_emission = |source: &Source| match source {
        Source::Art(cel) => cel.bitmap.emission().is_some(),
        Source::Baked(bake) => bake.has_maps,
    };
    let glows = |list: &DrawList, quad: &Quad| {
        // A quad whose art has maps is never small.
        let may_emit = emits && list.lighting != ListLighting::Unlit && !quad.flags.is_small();
        data.styles[quad.flags.style()].glow > 0
            || (may_emit && has_emission(&data.sources[data.transform(list, quad).source as usize]))
    };
    let (mut sources, mut draws) = (Vec::new(), Vec::new());
    for (id, shadows) in lists {
        let (list, earlier) = (&data[id], sources.len());
        let glowing = list.quads.range(0..list.quads.len()).filter(|quad| glows(list, quad));
        let bounds = |quad| if list.perspective.is_some() { area } else { quad_bounds(data, list, quad, 0) };
        // A sprite that scrolls smoothly may be drawn up to a pixel from its bounds.
        sources
            .extend(glowing.map(|quad| bounds(quad).grown(DVec2::ONE).intersection(area)).filter(|it| !it.is_empty()));
        if !sources.is_empty() {
            let shadows = if sources.len() > earlier { shadows } else { Vec::new() };
            draws.push(DrawRange {
                effects: GroundEffects { shadows, ..GroundEffects::default() },
                ..DrawRange::whole(id, list)
            });
        }
    }
    let reach = DVec2::splat(f64::from(glow.radius.ceil()) + 1.0);
    let lit = sources.iter().copied().reduce(Rect::union)?.grown(reach).whole();
    // Among solids, cards read an id buffer, which must have the same resolution as their plane.
    let plane = Plane::new(params, grid, params.native && !data.depth.spaces.is_empty());
    Some(ViewGlow { glow, grid, sources, lit, plane: Plane { draws, bounds: grid.rect(lit).whole(), ..plane } })
}
