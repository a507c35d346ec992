//! Collects the items of one layer, for one view, into a draw list.

use glam::{BVec2, DVec2, DVec3, Vec2};

use super::place::{PlacedItem, place};
use super::place_face::PlacedFace;
use super::{Card, DrawItem, ItemKind, ListSettings, Orientation, PlainFrame, copies, solid_cel};
use crate::frame::draw::{
    CardDepth, Caster, DrawData, DrawList, ListLighting, ListTiles, Quad, QuadDepth, QuadFlags, SortKey, Style,
    TileRef, Transform, UnsortedQuads, WorldFrame, family,
};
use crate::projection::Rect;
use crate::scene::{Cel, Id, Shadow, Sprite};

pub(crate) struct DrawListBuilder {
    pub(crate) settings: ListSettings,
    /// Whether [`add_plain`](Self::add_plain) may be used for an item at height 0, and at any height.
    takes_plain: [bool; 2],
    list: DrawList,
    quads: UnsortedQuads,
    pub(super) cards: Vec<Card>,
    /// The tile that is being added, and those that have been.
    tile: Option<TileRef>,
    tiles: Vec<(u32, TileRef)>,
    /// Standing tiles under a yaw, which the list leaves for its space to draw as faces.
    pub(super) wall_tiles: Vec<(Cel, DrawItem, TileRef)>,
    pub(super) silhouettes: Option<Box<DrawListBuilder>>,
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
            right: projector.projection.axes.right(),
            clip,
            lighting,
            world_origin,
            time,
            ..DrawList::default()
        };
        let keeps_art = orthographic
            && match orientation {
                Orientation::Flat => projector.has_ground_grid && projector.projection.axes.ground.x_axis == DVec2::X,
                Orientation::Upright => projector.snaps && !settings.is_among_solids,
                _ => false,
            }
            && projector.projection.uv(settings.downward()) == DVec2::Y
            && !settings.repeats().any();
        let takes_plain = [0.0, 1.0].map(|height| keeps_art && !settings.has_own_light(height));
        Self {
            settings,
            takes_plain,
            list,
            quads: UnsortedQuads::default(),
            cards: Vec::new(),
            tile: None,
            tiles: Vec::new(),
            wall_tiles: Vec::new(),
            silhouettes: None,
        }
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
        copies(self.settings.period, content, ground, data)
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

    /// Calls `add`, and notes that what it adds is this tile.
    #[inline]
    pub(crate) fn add_tile(&mut self, tile: TileRef, add: impl FnOnce(&mut Self)) {
        let first = self.quads.len();
        self.tile = Some(tile);
        add(self);
        self.tile = None;
        self.tiles.extend((first..self.quads.len()).map(|index| (index as u32, tile)));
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
        let ListSettings { orientation, is_among_solids, projector, .. } = &self.settings;
        if matches!(orientation, Orientation::Caster | Orientation::SunCaster(_)) {
            return self.add_card(cel, item, data);
        }
        let is_wall =
            matches!(orientation, Orientation::Upright | Orientation::Mirrored) && item.kind != ItemKind::Free;
        if let Some(tile) = self.tile.filter(|_| is_wall && *is_among_solids && projector.projection.axes.is_turned()) {
            return self.wall_tiles.push((cel.clone(), *item, tile));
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
        let reach = extent.min.abs().max(extent.max.abs()) + DVec2::Y * foot.z.abs();
        if self.settings.ground_in_sight(reach).contains(foot.truncate() - self.settings.drift)
            && data.budget.spend_quad(0.0)
        {
            self.cards.push(Card { cel: cel.clone(), item: *item, foot, id });
        }
    }

    fn push(&mut self, placed: PlacedItem, source: u32, data: &mut DrawData) {
        let PlacedItem { item, at, mut transform, pixels } = placed;
        if !data.budget.spend_quad(pixels * self.settings.texels_per_pixel) {
            return;
        }
        let style = self.style_for(item.style);
        if self.settings.is_among_solids
            && self.list.upright
            && !matches!(self.settings.orientation, Orientation::SunShadow(_))
        {
            transform.depth = Some(QuadDepth::Card(data.depth.cards.len() as u32));
            data.depth.cards.push(self.card_depth(&item));
        }
        let art = &data.sources[source as usize];
        let is_block = item.kind == ItemKind::Block;
        let has_own_light = self.settings.has_own_light(item.pivot.z + item.offset.z)
            || (self.list.lighting == ListLighting::Full && (is_block || art.has_maps()));
        if has_own_light || style.material.is_some() || transform.depth.is_some() {
            let ((pivot, caster), corner) = (self.settings.world_pivot(&item), item.corner);
            let corner =
                if self.list.upright { (self.list.right * corner.x).extend(-corner.y) } else { corner.extend(0.0) };
            let origin = (pivot - self.list.world_origin + corner).as_vec3();
            transform.world = Some(WorldFrame {
                origin,
                axes: item.axes.as_mat2(),
                caster: if is_block { Caster::BLOCK } else { caster },
                has_own_light,
            });
        }

        if item.silhouette.a > 0 && transform.depth.is_some() && self.settings.orientation == Orientation::Upright {
            let unlit =
                || DrawListBuilder::new(ListSettings { lighting: ListLighting::Unlit, ..self.settings.clone() }).into();
            let placed =
                PlacedFace { at, transform, style: style.silhouette(item.silhouette), pixels, rise: Vec2::ZERO };
            self.silhouettes.get_or_insert_with(unlit).push_face(placed, source, SortKey::default(), data);
        }
        let art = &data.sources[source as usize];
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
        self.quads.push(Quad { at: at.as_vec2(), index, flags, owner: item.owner }, key, item.explicit_order);
    }

    /// Adds a quad that is already placed, and whose transform needs no more.
    pub(super) fn push_face(&mut self, placed: PlacedFace, source: u32, key: SortKey, data: &mut DrawData) {
        if data.budget.spend_quad(placed.pixels * self.settings.texels_per_pixel) {
            let style = self.style_for(placed.style);
            let flags = QuadFlags::new(data.styles.add(&style), BVec2::FALSE, false).transformed();
            let quad = Quad { at: placed.at.as_vec2(), index: self.list.transforms.len() as u32, flags, owner: None };
            self.list.transforms.push(Transform { source, ..placed.transform });
            self.quads.push(quad, key, None);
        }
    }

    /// The style with which this list draws art that has `style`.
    fn style_for(&self, style: Style) -> Style {
        match self.settings.orientation {
            Orientation::SunShadow(Shadow { color, .. }) => style.filled_with(color),
            _ => style,
        }
    }

    fn card_depth(&self, item: &DrawItem) -> CardDepth {
        let (extent, is_whole) = (item.art_extent(), item.owner.is_some() && item.owner == item.root());
        // A glyph or a child may be far to one side of the pivot that it goes by.
        let aside = self.settings.projector.projection.uv(item.offset).x;
        CardDepth {
            pivot: item.pivot + (item.slide + self.settings.drift).extend(0.0) - self.list.world_origin,
            reach: if is_whole {
                extent.size().x / 2.0
            } else {
                (extent.min.x + aside).abs().max((extent.max.x + aside).abs())
            },
            leans: 0..0,
            family: family(item.root()),
            has_silhouette: item.silhouette.a > 0,
        }
    }

    /// How many of its quads are not small.
    pub(crate) fn transformed(&self) -> usize {
        self.list.transforms.len()
    }

    pub(super) fn end_tiles(&mut self) {
        self.quads.end_tiles();
    }

    pub(crate) fn finish(self) -> DrawList {
        let tiles = (!self.tiles.is_empty())
            .then(|| ListTiles { projector: self.settings.projector, tiles: self.tiles }.into());
        DrawList { quads: self.quads.sorted(self.settings.sorts_by_depth), tiles, ..self.list }
    }
}
