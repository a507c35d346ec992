//! Projects, culls and sorts the items of one layer, for one view.

use glam::{BVec2, DMat2, DMat4, DVec2, DVec3, UVec2, Vec2, Vec4};

use super::{Card, CullRegion, DrawItem, ItemKind, PlainFrame, solid_cel};
use crate::frame::draw::{
    Caster, DrawData, DrawList, ListLighting, Quad, QuadFlags, SortKey, Style, Transform, UnsortedQuads, WorldFrame,
};
use crate::frame::layout::Projector;
use crate::projection::{self, Rect, snap, snap2};
use crate::scene::{Blend, Cel, Color, Id, Shadow, Sprite};

/// How items stand, and what is made of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Orientation {
    Flat,
    Upright,
    /// The shadows of upright items, on the ground.
    SunShadow(Shadow),
    /// The mirror images of upright items.
    Mirrored,
    /// Upright items are kept as [`Card`]s, and not drawn. The region is then a part of the ground.
    Caster,
}

#[derive(Clone)]
pub(crate) struct ListSettings {
    pub(crate) projector: Projector,
    pub(crate) orientation: Orientation,
    pub(crate) region: CullRegion,
    /// The part of the grid that the list may draw on.
    pub(crate) clip: Option<Rect>,
    /// The distance between repeats, or zero along an axis without them.
    pub(crate) period: DVec2,
    pub(crate) sorts_by_depth: bool,
    pub(crate) lighting: ListLighting,
    pub(crate) world_origin: DVec3,
    /// How far the layer has drifted over the ground.
    pub(crate) drift: DVec2,
    /// Texels that are shaded for each pixel of the grid.
    pub(crate) texels_per_pixel: f64,
    pub(crate) time: f64,
}

impl ListSettings {
    /// For unlit, flat items in the order given.
    pub(crate) fn flat(projector: Projector, region: CullRegion) -> Self {
        Self {
            projector,
            orientation: Orientation::Flat,
            region,
            clip: None,
            period: DVec2::ZERO,
            sorts_by_depth: false,
            lighting: ListLighting::Unlit,
            world_origin: DVec3::ZERO,
            drift: DVec2::ZERO,
            texels_per_pixel: 1.0,
            time: 0.0,
        }
    }
}

pub(crate) struct DrawListBuilder {
    pub(crate) settings: ListSettings,
    /// Takes the world to its shadow or its mirror image.
    cast: DMat4,
    /// Whether [`add_plain`](Self::add_plain) may be used for an item at height 0, and at any height.
    takes_plain: [bool; 2],
    list: DrawList,
    quads: UnsortedQuads,
    pub(super) cards: Vec<Card>,
}

impl DrawListBuilder {
    pub(crate) fn new(settings: ListSettings) -> Self {
        let ListSettings { projector, orientation, clip, lighting, world_origin, time, .. } = settings;
        let cast = match orientation {
            Orientation::SunShadow(shadow) => projection::shadow(shadow.direction),
            Orientation::Mirrored => projection::mirror(),
            _ => DMat4::IDENTITY,
        };
        let (orthographic, flat) = (projector.projection.perspective.is_none(), orientation == Orientation::Flat);
        let on_ground = flat || matches!(orientation, Orientation::SunShadow(_));
        let list = DrawList {
            perspective: (!orthographic && on_ground).then(|| projector.matrix()),
            dither_origin: (orthographic || on_ground).then_some(projector.centre),
            upright: !flat,
            clip,
            lighting,
            world_origin,
            time,
            ..DrawList::default()
        };
        let mut builder =
            Self { settings, cast, takes_plain: [false; 2], list, quads: UnsortedQuads::default(), cards: Vec::new() };
        let keeps_art = orthographic
            && projector.snaps
            && matches!(orientation, Orientation::Flat | Orientation::Upright)
            && projector.projection.uv(builder.downward()) == DVec2::Y
            && !builder.repeats().any();
        builder.takes_plain = [0.0, 1.0].map(|height| keeps_art && !builder.has_own_light(height));
        builder
    }

    /// Where one row down an item's art leads in the world.
    fn downward(&self) -> DVec3 {
        if self.list.upright { self.cast.transform_vector3(DVec3::NEG_Z) } else { DVec3::Y }
    }

    /// Whether an item at this height needs other light than the ground's under its pixels.
    fn has_own_light(&self, height: f64) -> bool {
        self.list.lighting == ListLighting::Full && (self.list.upright || height != 0.0)
    }

    pub(crate) fn repeats(&self) -> BVec2 {
        self.settings.period.cmpgt(DVec2::ZERO)
    }

    /// The ground on which a pivot must be for art within `reach` of it, across and up, to be seen.
    pub(crate) fn ground_in_sight(&self, reach: DVec2) -> Rect {
        let ListSettings { projector, region, orientation, drift, .. } = &self.settings;
        if *orientation == Orientation::Caster {
            // A card turns to face each light.
            return region.rect.grown(DVec2::splat(reach.x)).moved(-*drift);
        }
        let rise = self.cast.transform_vector3(DVec3::Z) * reach.y;
        let lying = if self.list.upright { 0.0 } else { reach.y };
        let lift = projector.projection.uv(DVec3::Z * rise.z).abs();
        projector.ground_under(region.rect, lift).grown(DVec2::new(reach.x, lying) + rise.truncate().abs())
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
        let (offset, whole) = (projector.projection.uv(pivot - projector.eye.extend(0.0)), frame.corner + step);
        // Culling does not wait for the rounding, which is this loop's longest chain of results.
        let corner = projector.centre + whole;
        if region.shows(Rect::new(corner, corner + frame.size).moved(offset))
            && data.budget.spend_quad(frame.size.min(region.rect.size()).element_product() * texels_per_pixel)
        {
            let quad =
                Quad { at: projector.unsnapped(offset, whole).as_vec2(), index: frame.source(data), flags, owner };
            self.quads.push(quad, SortKey::new(pivot.y), None, &data.pool);
        }
    }

    /// Adds an item and its repeats.
    pub(crate) fn add_repeated(&mut self, cel: &Cel, item: &DrawItem, data: &mut DrawData) {
        if !self.repeats().any() {
            return self.add(cel, item, data);
        }
        let (extent, at) = (item.extent(), (item.pivot + item.offset).truncate() + item.slide);
        let reach = extent.min.abs().max(extent.max.abs()) + DVec2::Y * (item.pivot + item.offset).z.abs();
        for step in self.copies(Rect::new(at, at), self.ground_in_sight(reach), data) {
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
        if let Some(placed) = self.place(item, cel.size, data) {
            let is_solid = std::ptr::eq(cel, Cel::white());
            let source = data.art(is_solid.then(|| solid_cel(placed.0.size)).flatten().as_ref().unwrap_or(cel));
            self.push(placed, source, data);
        }
    }

    /// Adds an item whose pixels are the source at this index.
    pub(super) fn add_source(&mut self, source: u32, item: &DrawItem, data: &mut DrawData) {
        if let Some(placed) = self.place(item, item.size, data) {
            self.push(placed, source, data);
        }
    }

    fn add_card(&mut self, cel: &Cel, item: &DrawItem, data: &mut DrawData) {
        let (foot, id) = self.world_pivot(item);
        let extent = item.extent();
        let reach = DVec2::splat(extent.min.x.abs().max(extent.max.x.abs()));
        if self.settings.region.rect.grown(reach).contains(foot.truncate()) && data.budget.spend_quad(0.0) {
            self.cards.push(Card { cel: cel.clone(), item: *item, foot, id });
        }
    }

    /// Where an item's own pivot is in the world, snapped as it is drawn, and its caster id.
    fn world_pivot(&self, item: &DrawItem) -> (DVec3, u32) {
        let ListSettings { projector, drift, .. } = &self.settings;
        let slide = item.slide.extend(0.0);
        let root = if self.list.upright {
            projector.snap_ground(item.pivot + slide)
        } else {
            projector.snap_ground(item.pivot) + slide
        };
        let moved = drift.extend(0.0) + projector.ground_step(item.correction.step);
        (root + moved + projector.snap_ground(item.offset), Caster::id_at(root))
    }

    /// The item as it is drawn, with its unsnapped pivot and its transform, if it can be seen.
    fn place(&self, item: &DrawItem, art: UVec2, data: &mut DrawData) -> Option<(DrawItem, DVec2, Transform)> {
        let ListSettings { projector, region, .. } = &self.settings;
        let (projection, mut item) = (&projector.projection, *item);
        let (foot, slide) = match self.list.upright {
            true => (self.cast.transform_point3(item.pivot + item.slide.extend(0.0)), DVec2::ZERO),
            false => (item.pivot, item.slide),
        };
        let offset = self.cast.transform_vector3(item.offset);
        let (at, basis, slide) = if self.list.perspective.is_some() {
            let basis = DMat2::from_cols(DVec2::X, self.downward().truncate());
            (DVec2::ZERO, basis, (foot + offset).truncate() - projector.eye + slide)
        } else {
            let (pivot, scale) = projector.project(foot)?;
            let basis = DMat2::from_cols(DVec2::X, projection.uv(self.downward())) * scale;
            let (at, rest) = match (projector.snaps, item.abuts && projection.perspective.is_some()) {
                (true, false) => (projector.unsnapped(pivot, DVec2::ZERO), DVec2::ZERO),
                // Columns of standing tiles would part if each snapped sideways.
                (true, true) => (projector.centre, DVec2::new(pivot.x, snap(pivot.y))),
                (false, _) => (DVec2::ZERO, projector.centre + pivot),
            };
            let offset = projector.snapped(projection.uv(offset) * scale);
            (at + item.correction.step, basis, rest + offset + slide * projection.squash())
        };
        let (axes, height) = (basis * item.axes, foot.z + offset.z);
        let covered = item.local_rect().transformed(axes).moved(snap2(at) + slide + basis * item.corner);
        let area = axes.as_mat2().determinant().abs();
        if !(area > 1e-12
            && area.is_finite()
            && covered.size().is_finite()
            && foot.is_finite()
            && item.style.tint.w > 0.0)
        {
            return None;
        }
        let mut pixels = covered.intersection(region.rect).size().element_product();
        if self.list.perspective.is_some() {
            let ground =
                projector.ground_under(region.rect, projection.uv(DVec3::Z * height).abs()).moved(-projector.eye);
            let share = covered.intersection(ground).size() / ground.size();
            pixels = ground.overlaps(covered).then(|| (share * region.rect.size()).element_product())?;
            if item.style.material.is_none() {
                item = item.cropped(art, ground.moved(-slide - basis * item.corner).transformed(axes.inverse()));
            }
        } else if !region.shows(covered) {
            return None;
        }

        // Whole pixels move from the shift to the pivot, where `f32` holds them exactly.
        let shift = slide + basis * item.corner;
        let whole = snap2(shift);
        let mut transform = Transform {
            axes: axes.as_mat2(),
            shift: (shift - whole).as_vec2(),
            height: self.list.perspective.map_or(0.0, |_| height as f32),
            slices: item.slices,
            nudge: item.correction.nudge,
            ..Transform::small(0, item.size, BVec2::FALSE)
        };
        transform.soft = !(item.abuts || projector.snaps && transform.keeps_to_grid());
        data.budget.spend_quad(pixels * self.settings.texels_per_pixel).then_some((item, at + whole, transform))
    }

    fn push(&mut self, (item, at, mut transform): (DrawItem, DVec2, Transform), source: u32, data: &mut DrawData) {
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
        let has_own_light = self.has_own_light(item.pivot.z + item.offset.z)
            || (self.list.lighting == ListLighting::Full && (is_block || art.has_maps()));
        if has_own_light || style.material.is_some() {
            let ((pivot, caster), corner) = (self.world_pivot(&item), item.corner);
            let corner = if self.list.upright { DVec3::new(corner.x, 0.0, -corner.y) } else { corner.extend(0.0) };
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
        let (id, key) = (data.styles.add(&style), SortKey::new(item.pivot.y + item.slide.y));
        let (at, index, flags) = if is_small {
            (at - small.shift.as_dvec2(), source, QuadFlags::new(id, flip, item.pickable))
        } else {
            self.list.transforms.push(Transform { source, ..transform });
            (at, self.list.transforms.len() as u32 - 1, QuadFlags::new(id, BVec2::FALSE, item.pickable).transformed())
        };
        self.list.multiplies |= style.blend == Blend::Multiply;
        self.quads.push(Quad { at: at.as_vec2(), index, flags, owner: item.owner }, key, item.tie, &data.pool);
    }

    /// How many of its quads are not small.
    pub(crate) fn transformed(&self) -> usize {
        self.list.transforms.len()
    }

    pub(super) fn end_tiles(&mut self) {
        self.quads.end_tiles();
    }

    pub(crate) fn finish(self, data: &DrawData) -> DrawList {
        DrawList { quads: self.quads.sorted(self.settings.sorts_by_depth, &data.pool), ..self.list }
    }
}
