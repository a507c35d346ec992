use glam::{DVec2, UVec2};
use rustc_hash::FxHashMap;

use super::cutaway::Cutaways;
use super::groups::GroupExtractor;
use super::materials::MaterialCache;
use super::spaces::Space;
use crate::frame::draw::{DrawData, ExplicitOrder, Masks, Style};
use crate::frame::layout::{AnchorPoint, Correction, Layout, Placement};
use crate::frame::queue::{DrawItem, LayerQueue};
use crate::projection::Rect;
use crate::scene::{Color, Id, Layer, LayerKind, Mask, Material, Scene};

/// What the walk of a scene carries.
pub(super) struct Extractor<'a> {
    pub(super) scene: &'a Scene,
    pub(super) layout: &'a Layout,
    pub(super) data: DrawData,
    pub(super) materials: MaterialCache,
    /// Back to front.
    pub(super) groups: Vec<GroupExtractor<'a>>,
    /// A frame with no solids has no spaces.
    pub(super) spaces: Vec<Space<'a>>,
    /// What each view cuts away. It is worked out when the walk meets the first solid that can be cut away.
    pub(super) cutaways: Vec<Option<Cutaways>>,
    /// Whether it takes the shape of one item, which need not be shown, as a mask.
    pub(super) is_for_mask: bool,
    /// Finds the group that takes an item, by the item's `layer`.
    by_layer: FxHashMap<Option<Id<Layer>>, usize>,
}

impl<'a> Extractor<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        layout: &'a Layout,
        data: DrawData,
        materials: MaterialCache,
        groups: Vec<GroupExtractor<'a>>,
        spaces: Vec<Space<'a>>,
    ) -> Self {
        let last = groups.iter().enumerate().filter(|(_, it)| it.group.is_last);
        let mut by_layer: FxHashMap<_, _> = last.map(|(index, it)| (it.group.id, index)).collect();
        by_layer.extend(by_layer.get(&scene.default_layer()).map(|index| (None, *index)));
        Self {
            scene,
            layout,
            data,
            materials,
            groups,
            spaces,
            cutaways: vec![None; layout.views.len()],
            is_for_mask: false,
            by_layer,
        }
    }

    /// The group that takes the items of a layer, unless that is not drawn.
    pub(super) fn group_of(&self, layer: Option<Id<Layer>>) -> Option<usize> {
        self.by_layer.get(&layer).copied()
    }

    /// Where on a layer an item of this reach must stand to matter to any list.
    pub(super) fn areas_in_sight(&self, layer: Option<Id<Layer>>, reach: f64) -> Vec<Rect> {
        let Some(GroupExtractor { group, queues, .. }) = self.group_of(layer).map(|index| &self.groups[index]) else {
            return Vec::new();
        };
        if group.layer.kind == LayerKind::Screen || group.layer.repeat.any() {
            return vec![Rect::EVERYTHING];
        }
        queues
            .iter()
            .flat_map(|queue| queue.ground_in_sight(reach + group.layer.z.abs()))
            .map(|ground| ground.moved(-group.layer.offset))
            .collect()
    }

    /// The style of an item in a group. Its own shader replaces its layer's.
    pub(super) fn style(
        &mut self,
        group: usize,
        (tint, opacity): (Color, f32),
        lit: bool,
        material: Option<&Material>,
    ) -> Style {
        let layer = self.groups[group].group.style;
        let material = self.materials.material(self.scene, material, &mut self.data.styles).or(layer.material);
        Style { tint: layer.tint * tint.faded(opacity), lit, material, ..layer }
    }

    /// `style` with an item's own `glow` and `mask`.
    pub(super) fn with_glow_and_mask(&mut self, style: Style, glow: f32, mask: Option<&Mask>) -> Style {
        let masks = Masks { item: self.materials.mask(self.scene, mask), ..style.masks };
        Style { glow: (glow * 255.0 + 0.5) as u8, masks, ..style }
    }

    /// An item's place, unless an ancestor hides it. A mask takes on neither visibility nor opacity.
    pub(super) fn shown<'p>(&self, place: Placement<'p>) -> Option<Placement<'p>> {
        if self.is_for_mask { Some(Placement { opacity: 1.0, ..place }) } else { place.visible.then_some(place) }
    }

    /// Calls `add` for each queue of a group, with an item of one pixel that stands at `place`. On a
    /// screen layer it is called for each point that the item is attached to.
    pub(super) fn for_each_queue(
        &mut self,
        group: usize,
        place: &Placement,
        (style, order): (Style, i32),
        mut add: impl FnMut(&mut LayerQueue, DrawItem, &mut DrawData),
    ) {
        // A child on another layer than its root's is ordered as any item of that layer.
        let family = place.root.filter(|(_, root)| place.is_child && self.group_of(root.layer) == Some(group));
        let explicit_order = family.map(|(id, root)| ExplicitOrder { order: root.order, family: Some((id, order)) });
        let explicit_order = explicit_order.or((order != 0).then_some(ExplicitOrder { order, family: None }));
        let item = DrawItem {
            offset: place.offset,
            axes: place.axes,
            explicit_order,
            ..DrawItem::new(place.pivot, UVec2::ONE, style)
        };
        for queue in &mut self.groups[group].queues {
            if place.layer.kind != LayerKind::Screen {
                let correction = queue.camera.correction_of(self.scene, place);
                add(queue, DrawItem { correction, ..item }, &mut self.data);
                continue;
            }
            for AnchorPoint { point, nudge } in self.layout.anchor_points(self.scene, place.attachment) {
                let correction = Correction { step: DVec2::ZERO, nudge };
                add(queue, DrawItem { pivot: item.pivot + point.extend(0.0), correction, ..item }, &mut self.data);
            }
        }
    }
}
