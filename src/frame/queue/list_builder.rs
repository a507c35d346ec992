//! Collects the items of one layer, for one view, into a draw list.

use glam::{BVec2, DVec2, DVec3, UVec2, Vec2, Vec4};

use super::place::{PlacedItem, place};
use super::{Card, DrawItem, ItemKind, ListSettings, Orientation, PlainFrame, solid_cel};
use crate::frame::draw::{
    Caster, DrawData, DrawList, ListLighting, Quad, QuadFlags, SortKey, Style, Transform, UnsortedQuads, WorldFrame,
};
use crate::projection::Rect;
use crate::scene::{Cel, Color, Id, Shadow, Sprite};

pub(crate) struct DrawListBuilder {
    pub(crate) settings: ListSettings,
    /// Whether [`add_plain`](Self::add_plain) may be used for an item at height 0, and at any height.
    takes_plain: [bool; 2],
    list: DrawList,
    quads: UnsortedQuads,
    pub(super) cards: Vec<Card>,
}

impl DrawListBuilder {
    pub(crate) fn new(settings: ListSettings) -> Self {
        let ListSettings { projector, orientation, clip, lighting, world_origin, time, .. } = settings;
        let (orthographic, lies_in_perspective) =
            (projector.projection.perspective.is_none(), settings.lies_in_perspective());
        let list = DrawList {
            perspective: lies_in_perspective.then(|| projector.matrix()),
            dither_origin: (orthographic || lies_in_perspective).then_some(projector.centre),
            upright: settings.is_upright(),
            clip,
            lighting,
            world_origin,
            time,
            ..DrawList::default()
        };
        let keeps_art = orthographic
            && match orientation {
                Orientation::Flat => projector.has_ground_grid && projector.projection.axes.ground.x_axis == DVec2::X,
                Orientation::Upright => projector.snaps,
                _ => false,
            }
            && projector.projection.uv(settings.downward()) == DVec2::Y
            && !settings.repeats().any();
        let takes_plain = [0.0, 1.0].map(|height| keeps_art && !settings.has_own_light(height));
        Self { settings, takes_plain, list, quads: UnsortedQuads::default(), cards: Vec::new() }
    }

    pub(crate) fn repeats(&self) -> BVec2 {
        self.settings.repeats()
    }

    pub(crate) fn ground_in_sight(&self, reach: DVec2) -> Rect {
        self.settings.ground_in_sight(reach)
    }

    /// The steps along the ground to each repeat of `content` that touches `ground`.
    pub(crate) fn copies(
        &self,
        content: Rect,
        ground: Rect,
        data: &mut DrawData,
    ) -> impl Iterator<Item = DVec2> + use<> {
        let (period, repeats) = (self.settings.period, self.repeats());
        let first = DVec2::select(repeats, ((ground.min - content.max) / period).ceil(), DVec2::ZERO);
        let last = DVec2::select(repeats, ((ground.max - content.min) / period).floor(), DVec2::ZERO);
        let count = (last - first + 1.0).max(DVec2::ZERO);
        // Each axis is tested first, to avoid 0 * infinity.
        let visits = count.cmpgt(DVec2::ZERO).all()
            && data.budget.spend_repeats(if repeats.any() { count.element_product() } else { 0.0 });
        let count = if visits { count.as_uvec2() } else { UVec2::ZERO };
        (0..count.y).flat_map(move |y| (0..count.x).map(move |x| (first + UVec2::new(x, y).as_dvec2()) * period))
    }

    #[inline]
    pub(crate) fn takes_plain(&self, height: f64) -> bool {
        self.takes_plain[usize::from(height != 0.0)]
    }

    /// The fast path, where the list [`takes_plain`](Self::takes_plain) items. The style must suit small quads.
    #[inline(always)]
    pub(crate) fn add_plain(
        &mut self,
        frame: &mut PlainFrame,
        (pivot, step): (DVec3, DVec2),
        flags: QuadFlags,
        owner: Option<Id<Sprite>>,
        data: &mut DrawData,
    ) {
        let ListSettings { projector, region, texels_per_pixel, .. } = &self.settings;
        let (offset, whole) = (projector.projection.uv(pivot - projector.eye), frame.corner + step);
        // Culling does not wait for the rounding, which is this loop's longest chain of results.
        let corner = projector.centre + whole;
        if region.shows(Rect::new(corner, corner + frame.size).moved(offset))
            && data.budget.spend_quad(frame.size.min(region.rect.size()).element_product() * texels_per_pixel)
        {
            let quad =
                Quad { at: projector.unsnapped(offset, whole).as_vec2(), index: frame.source(data), flags, owner };
            self.quads.push(quad, SortKey::new(projector.projection.axes.near(pivot.truncate())), None);
        }
    }

    /// Adds an item and its repeats.
    pub(crate) fn add_repeated(&mut self, cel: &Cel, item: &DrawItem, data: &mut DrawData) {
        if !self.settings.repeats().any() {
            return self.add(cel, item, data);
        }
        let (extent, at) = (item.extent(), (item.pivot + item.offset).truncate() + item.slide);
        let reach = extent.min.abs().max(extent.max.abs()) + DVec2::Y * (item.pivot + item.offset).z.abs();
        for step in self.copies(Rect::new(at, at), self.settings.ground_in_sight(reach), data) {
            self.add(cel, &DrawItem { slide: item.slide + step, abuts: true, ..*item }, data);
        }
    }

    pub(crate) fn add(&mut self, cel: &Cel, item: &DrawItem, data: &mut DrawData) {
        if cel.size.min(item.size).min_element() == 0 {
            return;
        }
        if self.settings.orientation == Orientation::Caster {
            return self.add_card(cel, item, data);
        }
        if let Some(placed) = place(&self.settings, item, cel.size) {
            let is_solid = std::ptr::eq(cel, Cel::white());
            let source = data.art(is_solid.then(|| solid_cel(placed.item.size)).flatten().as_ref().unwrap_or(cel));
            self.push(placed, source, data);
        }
    }

    /// Adds an item whose pixels are the source at this index.
    pub(super) fn add_source(&mut self, source: u32, item: &DrawItem, data: &mut DrawData) {
        if let Some(placed) = place(&self.settings, item, item.size) {
            self.push(placed, source, data);
        }
    }

    fn add_card(&mut self, cel: &Cel, item: &DrawItem, data: &mut DrawData) {
        let (foot, id) = self.settings.world_pivot(item);
        let extent = item.extent();
        let reach = DVec2::splat(extent.min.x.abs().max(extent.max.x.abs()));
        if self.settings.region.rect.grown(reach).contains(foot.truncate()) && data.budget.spend_quad(0.0) {
            self.cards.push(Card { cel: cel.clone(), item: *item, foot, id });
        }
    }

    fn push(&mut self, placed: PlacedItem, source: u32, data: &mut DrawData) {
        let PlacedItem { item, at, mut transform, pixels } = placed;
        if !data.budget.spend_quad(pixels * self.settings.texels_per_pixel) {
            return;
        }
        let mut style = item.style;
        if let Orientation::SunShadow(Shadow { color, .. }) = self.settings.orientation {
            let tint = Vec4::ONE.with_w(style.tint.w * color.to_unit().w);
            style = Style {
                tint,
                flash: Color { a: 255, ..color },
                base: style.base,
                material: style.material,
                ..Style::PLAIN
            };
        }
        let art = &data.sources[source as usize];
        let is_block = item.kind == ItemKind::Block;
        let has_own_light = self.settings.has_own_light(item.pivot.z + item.offset.z)
            || (self.list.lighting == ListLighting::Full && (is_block || art.has_maps()));
        if has_own_light || style.material.is_some() {
            let ((pivot, caster), corner) = (self.settings.world_pivot(&item), item.corner);
            let corner = if self.list.upright {
                (self.settings.projector.projection.axes.right() * corner.x).extend(-corner.y)
            } else {
                corner.extend(0.0)
            };
            let origin = (pivot - self.list.world_origin + corner).as_vec3();
            transform.world = Some(WorldFrame {
                origin,
                axes: item.axes.as_mat2(),
                caster: if is_block { Caster::BLOCK } else { caster },
                has_own_light,
            });
        }

        let flip = Vec2::new(transform.axes.x_axis.x, transform.axes.y_axis.y).cmplt(Vec2::ZERO);
        let small = Transform::small(0, art.size(), flip);
        let is_small = self.list.perspective.is_none()
            && (style.suits_small_quads() && !art.has_maps())
            && transform == Transform { shift: Vec2::ZERO, ..small };
        let axes = &self.settings.projector.projection.axes;
        let (id, key) = (data.styles.add(&style), SortKey::new(axes.near(item.pivot.truncate() + item.slide)));
        let (at, index, flags) = if is_small {
            (at - small.shift.as_dvec2(), source, QuadFlags::new(id, flip, item.pickable))
        } else {
            self.list.transforms.push(Transform { source, ..transform });
            (at, self.list.transforms.len() as u32 - 1, QuadFlags::new(id, BVec2::FALSE, item.pickable).transformed())
        };
        self.quads.push(Quad { at: at.as_vec2(), index, flags, owner: item.owner }, key, item.tie);
    }

    /// How many of its quads are not small.
    pub(crate) fn transformed(&self) -> usize {
        self.list.transforms.len()
    }

    pub(super) fn end_tiles(&mut self) {
        self.quads.end_tiles();
    }

    pub(crate) fn finish(self) -> DrawList {
        DrawList { quads: self.quads.sorted(self.settings.sorts_by_depth), ..self.list }
    }
}
