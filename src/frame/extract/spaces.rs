//! Joins neighbouring upright layers into spaces, which share their solids, and puts each space's lists in order.

use std::ops::Range;

use glam::DVec2;

use super::groups::{GroupExtractor, GroupLists};
use crate::frame::draw::{DrawData, ListLighting};
use crate::frame::layout::{LayerCamera, Layout};
use crate::frame::queue::{ListSettings, SolidCasters, SpaceCards, SpaceQueue};
use crate::scene::{Layer, LayerKind, Scene};

pub(super) struct Space<'a> {
    groups: Range<usize>,
    /// Each view has its own queue.
    pub(super) queues: Vec<SpaceQueue<'a>>,
}

/// An upright layer that has parallax or repeats is a space by itself.
pub(super) fn spaces<'a>(
    scene: &Scene,
    layout: &'a Layout,
    groups: &mut [GroupExtractor<'a>],
    is_lit: bool,
) -> Vec<Space<'a>> {
    let is_shared = |it: &GroupExtractor| it.group.layer.is_in_space() && it.group.parallax == DVec2::ONE;
    let (mut spaces, mut end) = (Vec::new(), 0);
    for run in groups.chunk_by_mut(|a, b| is_shared(a) && is_shared(b)) {
        let groups = end..end + run.len();
        end = groups.end;
        let GroupExtractor { group, queues, .. } = &run[0];
        if group.layer.kind != LayerKind::Upright {
            continue;
        }
        // Each solid takes its own layer's drift, and its style says whether it is lit.
        let still = Layer { turns: group.layer.turns, ..Layer::new(LayerKind::Upright) };
        let lighting = match (is_lit, group.parallax == DVec2::ONE) {
            (false, _) => ListLighting::Unlit,
            (true, false) => ListLighting::Ambient,
            (true, true) => ListLighting::Full,
        };
        let queues = layout.views.iter().zip(queues).map(|(view, queue)| {
            let camera = LayerCamera::for_view(scene, view, &still, group.parallax);
            let (projector, drift, period) = (camera.projector, DVec2::ZERO, DVec2::ZERO);
            SpaceQueue::new(
                camera,
                &ListSettings { projector, drift, period, lighting, ..queue.main.settings.clone() },
                queue.extra,
            )
        });
        spaces.push(Space { groups, queues: queues.collect() });
        run.iter_mut().for_each(|extractor| extractor.space = Some(spaces.len() - 1));
    }
    spaces
}

/// Puts each space's faces before its layers in `groups`, and its silhouettes after them. Returns the casters by view.
pub(super) fn finish<'a>(
    spaces: Vec<Space>,
    groups: &mut Vec<GroupLists<'a>>,
    views: usize,
    data: &mut DrawData,
) -> Vec<Vec<SolidCasters>> {
    let mut casters: Vec<_> = (0..views).map(|_| Vec::new()).collect();
    for Space { groups: own, queues } in spaces.into_iter().rev() {
        let finish = |(view, queue): (usize, SpaceQueue)| {
            let mut cards = [SpaceCards::default(), SpaceCards::default()];
            for lists in groups[own.clone()].iter().map(|group| &group.views[view]) {
                cards[0].lists.extend(&lists.lists);
                cards[0].silhouettes.extend(lists.silhouettes);
                cards[1].lists.extend(&lists.mirror);
            }
            queue.finish(view, cards, &mut casters[view], data).into()
        };
        let (before, after) = queues.into_iter().enumerate().map(finish).unzip();
        let GroupLists { layer, parallax, .. } = groups[own.start];
        groups.insert(own.end, GroupLists { layer, parallax, views: after });
        groups.insert(own.start, GroupLists { layer, parallax, views: before });
    }
    casters
}
