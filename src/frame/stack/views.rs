//! Stacks each view's lists, with the shadows and mirror images that fall on them.

use glam::DVec2;

use super::glow;
use super::plane_stack::{PlaneStack, mask_plane};
use crate::frame::draw::{
    DrawData, DrawList, DrawRange, GroundEffects, ListId, ListLighting, Plane, Style, ViewGlow, ViewPlanes, Waterline,
};
use crate::frame::extract::{Extracted, GroupLists};
use crate::frame::layout::{Layout, Projector, ScaleOffset, waterline_row};
use crate::frame::queue::{CullRegion, DrawItem, DrawListBuilder, ListSettings};
use crate::projection::Rect;
use crate::scene::{Blend, Cel, Color, LayerKind, Scene};

pub(crate) struct Stacked {
    pub(crate) views: Vec<ViewPlanes>,
    /// What a divider shows where there are screen layers: they, over its colour.
    pub(crate) divider: Vec<Plane>,
    /// Each colour that a plane may be filled with has a list, whose one quad is the unit square.
    pub(crate) fills: Vec<(Color, ListId)>,
}

/// Puts every view's lists on planes.
pub(crate) fn stack(scene: &Scene, layout: &Layout, extracted: &mut Extracted) -> Stacked {
    profiling::scope!("pixloom stack");
    let Extracted { data, groups, lights, effects } = extracted;
    let (world, screen) = groups.split_at(groups.partition_point(|group| group.layer.kind != LayerKind::Screen));
    let params = &layout.params;
    let under_screen = |mut stack: PlaneStack, data: &DrawData| {
        for lists in screen.iter().flat_map(|group| &group.views) {
            lists.lists.iter().for_each(|list| stack.add(data, *list, lists.grid, false, &GroundEffects::default()));
        }
        stack.finish()
    };
    let lighting = if lights.is_some() { ListLighting::Full } else { ListLighting::Unlit };

    let mut views = Vec::new();
    for view in 0..layout.views.len() {
        let stacker = ViewStacker { scene, layout, view, groups: world, lighting, margin: effects.margin() };
        let (mut stack, waterlines) = stacker.stack(data);
        let glow = stacker.add_glow(&mut stack, lights.as_ref().is_some_and(|lights| lights.emits > 0.0), data);
        let masks = data.masks.iter().map(|mask| mask_plane(params, data, mask, view)).collect();
        if effects.world.is_empty() {
            let planes = under_screen(stack, data);
            views.push(ViewPlanes { planes, composites: false, over_effects: Vec::new(), masks, glow, waterlines });
            continue;
        }
        // An effect runs on the world's own plane if there is only one, and it is no coarser than the design.
        let planes = stack.finish();
        let composites = planes.len() > 1 || planes[0].output_from_texel.scale > params.screen.scale * (1.0 + 1e-9);
        let result = if composites {
            Plane::of_output(params)
        } else {
            Plane { fill: Color::TRANSPARENT, draws: Vec::new(), ..planes[0] }
        };
        let over_effects = under_screen(PlaneStack::on(params, result), data);
        views.push(ViewPlanes { planes, composites, over_effects, masks, glow, waterlines });
    }

    let color = Color { a: 255, ..layout.divider_color };
    let has_screen = screen.iter().flat_map(|group| &group.views).any(|lists| !lists.lists.is_empty());
    let is_covered = views.len() > 1 && has_screen && layout.divider_color.a > 0;
    let divider = if is_covered { under_screen(PlaneStack::new(params, color), data) } else { Vec::new() };

    let mut fills = Vec::new();
    if divider.len() > 1 || views.iter().any(|view| view.planes.len().max(view.over_effects.len()) > 1) {
        let unit = Rect::new(DVec2::ZERO, DVec2::ONE);
        fills.extend(
            [params.background, color, Color::WHITE]
                .into_iter()
                .filter_map(|color| Some((color, fill(unit, Style::PLAIN.painted(color), DrawList::default(), data)?))),
        );
    }
    Stacked { views, divider, fills }
}

/// The world layers of one view.
struct ViewStacker<'a> {
    scene: &'a Scene,
    layout: &'a Layout,
    view: usize,
    groups: &'a [GroupLists<'a>],
    /// Which light falls on the background.
    lighting: ListLighting,
    margin: f64,
}

impl<'a> ViewStacker<'a> {
    fn stack(&self, data: &mut DrawData) -> (PlaneStack<'a>, Vec<Waterline>) {
        let (params, view) = (&self.layout.params, &self.layout.views[self.view]);
        let in_perspective = params.projection.perspective.is_some();
        // The background is drawn as a quad if it needs light or a dither pattern.
        let is_drawn = self.scene.dithers() || self.lighting != ListLighting::Unlit;
        let mut stack = PlaneStack::new(params, if is_drawn { Color::TRANSPARENT } else { params.background });

        let each = || self.groups.iter().enumerate().map(|(index, group)| (index, group, &group.views[self.view]));
        let casters: Vec<_> =
            each().filter_map(|(index, group, lists)| lists.shadow.map(|_| (index, group.parallax))).collect();
        let mirrors: Vec<_> =
            each().flat_map(|(index, _, lists)| lists.mirror.iter().map(move |list| (index, *list))).collect();

        // An opaque background that is a quad takes the shadows on its own grid as any ground does.
        let takes_own = is_drawn && params.background.a == 255;
        let grid = view.grid(DVec2::ONE);
        if is_drawn && let Some(background) = self.backdrop(grid, DVec2::ONE, params.background, data) {
            let shadows = if takes_own { self.shadows(0, DVec2::ONE) } else { Vec::new() };
            stack.add(data, background, grid, in_perspective, &GroundEffects { shadows, ..GroundEffects::default() });
        }
        // Other shadows fall on the background through one more quad for each parallax.
        for (number, &(index, parallax)) in casters.iter().enumerate() {
            let grid = self.groups[index].views[self.view].grid;
            if !(takes_own && parallax == DVec2::ONE)
                && casters[..number].iter().all(|earlier| earlier.1 != parallax)
                && let Some(list) = self.backdrop(grid, parallax, Color::WHITE, data)
            {
                let effects = GroundEffects {
                    shadows: self.shadows(0, parallax),
                    shadows_only: true,
                    ..GroundEffects::default()
                };
                stack.add(data, list, grid, true, &effects);
            }
        }
        let on_ground = |index: usize, GroupLists { layer, .. }: &GroupLists| {
            let is_ground = layer.kind == LayerKind::Ground;
            let mirrors = mirrors.iter().filter(|_| is_ground && layer.reflection > 0.0 && layer.waterline.is_none());
            GroundEffects {
                shadows: self.shadows_on(index),
                mirrored: mirrors.filter(|mirror| mirror.0 >= index).map(|mirror| mirror.1).collect(),
                reflection: layer.reflection.clamp(0.0, 1.0),
                ..GroundEffects::default()
            }
        };
        let mut waterlines = Vec::new();
        for (index, group, lists) in each().filter(|(_, _, lists)| !lists.lists.is_empty()) {
            let mut effects = on_ground(index, group);
            if let Some(row) = waterline_row(self.scene, view, group.layer) {
                let mut draws = Vec::new();
                for (index, earlier, lists) in
                    each().take_while(|(_, other, _)| !std::ptr::eq(other.layer, group.layer))
                {
                    let draw = |id: &ListId| DrawRange {
                        effects: on_ground(index, earlier),
                        ..DrawRange::whole(*id, &data[*id])
                    };
                    draws.extend(lists.lists.iter().map(draw));
                }
                effects.waterline = Some(waterlines.len());
                waterlines.push(Waterline { row, draws });
            }
            lists.lists.iter().for_each(|list| stack.add(data, *list, lists.grid, in_perspective, &effects));
        }
        (stack, waterlines)
    }

    /// The sun's shadows of the groups that have this parallax, from the one at index `first` on.
    fn shadows(&self, first: usize, parallax: DVec2) -> Vec<ListId> {
        let casters = self.groups[first..].iter().filter(|group| group.parallax == parallax);
        casters.filter_map(|group| group.views[self.view].shadow).collect()
    }

    /// The sun's shadows that fall on the group at this index.
    fn shadows_on(&self, index: usize) -> Vec<ListId> {
        let GroupLists { layer, parallax, .. } = self.groups[index];
        if layer.kind == LayerKind::Ground { self.shadows(index, parallax) } else { Vec::new() }
    }

    /// If anything glows, adds a quad over the world that stands for its light.
    fn add_glow(&self, stack: &mut PlaneStack, emits: bool, data: &mut DrawData) -> Option<ViewGlow> {
        let (settings, grid) = (self.layout.glow?, self.layout.views[self.view].grid(DVec2::ONE));
        let lists = self.groups.iter().enumerate().flat_map(|(index, group)| {
            group.views[self.view].lists.iter().map(move |list| (*list, self.shadows_on(index)))
        });
        let area = CullRegion::of_view(self.layout, self.view, grid, self.margin).rect;
        let glow = glow::find(settings, (&self.layout.params, grid), data, lists, area, emits)?;
        let list = fill(
            glow.lit,
            Style { blend: Blend::AddLight, ..Style::PLAIN },
            DrawList { stands_for_glow: true, ..DrawList::default() },
            data,
        )?;
        stack.add(data, list, grid, false, &GroundEffects::default());
        Some(glow)
    }

    /// Makes a list of one quad, which covers all that the view shows of a grid.
    fn backdrop(&self, grid: ScaleOffset, parallax: DVec2, color: Color, data: &mut DrawData) -> Option<ListId> {
        let area = CullRegion::of_view(self.layout, self.view, grid, self.margin).rect.whole();
        let dither_origin = Some(self.layout.views[self.view].projector(parallax).centre);
        fill(
            area,
            Style::PLAIN.painted(color),
            DrawList { lighting: self.lighting, dither_origin, ..DrawList::default() },
            data,
        )
    }
}

/// `list` with one quad of a flat colour.
fn fill(area: Rect, style: Style, list: DrawList, data: &mut DrawData) -> Option<ListId> {
    let mut builder = DrawListBuilder::new(ListSettings::flat(
        Projector::flat(DVec2::ZERO, DVec2::ZERO, true),
        CullRegion::new(area),
    ));
    let item = DrawItem::new(area.min.extend(0.0), area.size().as_uvec2(), style);
    builder.add(Cel::white(), &item, data);
    let DrawList { quads, transforms, .. } = builder.finish();
    data.add_list(DrawList { quads, transforms, fills: true, ..list })
}
