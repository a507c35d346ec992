//! Gives each sort group its queues.

use glam::{DVec2, DVec3};

use super::crop;
use super::layers::SortGroup;
use super::resolved_sprite::{ResolvedSprite, default_pivot};
use super::sprite_cache::SpriteCache;
use crate::frame::draw::{ListLighting, Style};
use crate::frame::layout::{LayerCamera, Layout};
use crate::frame::queue::{
    CullRegion, DrawItem, ItemKind, LayerLists, LayerQueue, ListSettings, Orientation, QueueSettings,
};
use crate::projection::Rect;
use crate::scene::{Id, Layer, LayerKind, Primitive, Scene, Sprite, Text};

/// A sort group and its queues: one for each view, or one in all for a screen layer.
pub(super) struct GroupExtractor<'a> {
    pub(super) group: SortGroup<'a>,
    /// The time on the clock of the group's layer.
    pub(super) time: f64,
    pub(super) queues: Vec<LayerQueue<'a>>,
    /// The cache is present if sprites that are only moved, flipped and coloured can take the fast path.
    pub(super) sprite_cache: Option<SpriteCache<'a>>,
    /// The index of the space that it is in, if it is upright and the frame has solids.
    pub(super) space: Option<usize>,
    /// The style of the quad that draws the bake, once anything has been baked.
    pub(super) baked_style: Option<Style>,
}

/// What a sort group built.
pub(crate) struct GroupLists<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) parallax: DVec2,
    /// Each view has its own lists. A screen layer has one set for all views.
    pub(crate) views: Vec<LayerLists>,
}

/// What all the queues of a frame depend on, beyond the layout.
pub(super) struct QueueContext<'a> {
    pub(super) is_lit: bool,
    pub(super) has_solids: bool,
    /// The ground on which something may block a light, for each view.
    pub(super) caster_areas: &'a [Option<Rect>],
    /// How many design pixels are drawn across dividers.
    pub(super) margin: f64,
}

impl GroupExtractor<'_> {
    /// The kind of item that the tiles of this group's grids are.
    pub(super) fn tile_kind(&self) -> ItemKind {
        if self.group.layer.walls.is_some() { ItemKind::Block } else { ItemKind::Tile }
    }
}

pub(super) fn extractors<'a>(
    scene: &'a Scene,
    layout: &'a Layout,
    groups: Vec<SortGroup<'a>>,
    context: &QueueContext,
) -> Vec<GroupExtractor<'a>> {
    let periods: Vec<DVec2> = (groups.chunk_by(|a, b| a.id == b.id))
        .flat_map(|layer| std::iter::repeat_n(period(scene, layout, layer), layer.len()))
        .collect();
    let mut follows_reflective = false;
    let extractor = |(group, period): (SortGroup<'a>, DVec2)| {
        let (layer, time) = (group.layer, scene.layer_time(group.layer));
        follows_reflective |= layer.kind == LayerKind::Ground && layer.reflection > 0.0 && layer.waterline.is_none();
        let queues = if layer.kind == LayerKind::Screen {
            vec![screen_queue(layout, layer, crop::placed(scene, group.id, layout), period, time)]
        } else {
            let upright = layer.kind == LayerKind::Upright;
            let extra = QueueSettings {
                sun: scene.shadow.filter(|sun| upright && sun.color.a > 0),
                shades_faces: context.has_solids && group.parallax == DVec2::ONE && layer.turns,
                mirrors: upright && follows_reflective,
                ..QueueSettings::default()
            };
            (0..layout.views.len())
                .map(|view| view_queue(scene, layout, view, &group, period, context, extra))
                .collect()
        };
        let is_quick = group.is_last
            && layer.kind != LayerKind::Screen
            && group.style.suits_small_quads()
            && queues.iter().all(|queue| queue.main.takes_plain(0.0));
        GroupExtractor {
            time,
            queues,
            sprite_cache: is_quick.then(|| SpriteCache::new(layout.params.grid.yaw_on(layer))),
            space: None,
            baked_style: group.baked_style(),
            group,
        }
    };
    groups.into_iter().zip(periods).map(extractor).collect()
}

fn screen_queue<'a>(layout: &Layout, layer: &Layer, clip: Option<Rect>, period: DVec2, time: f64) -> LayerQueue<'a> {
    let camera = LayerCamera::for_screen(&layout.params, layer, time);
    let settings = ListSettings {
        period,
        sorts_by_depth: layer.sorts_by_depth(),
        clip,
        drift: camera.drift,
        time,
        ..ListSettings::flat(camera.projector, CullRegion::of_screen(layout))
    };
    LayerQueue::new(camera, settings, QueueSettings::default())
}

fn view_queue<'a>(
    scene: &Scene,
    layout: &'a Layout,
    view: usize,
    group: &SortGroup,
    period: DVec2,
    context: &QueueContext,
    mut extra: QueueSettings,
) -> LayerQueue<'a> {
    let (layer, params) = (group.layer, &layout.params);
    let camera = LayerCamera::for_view(scene, &layout.views[view], layer, group.parallax);
    let (upright, in_world) = (layer.kind == LayerKind::Upright, group.parallax == DVec2::ONE);
    let lighting = match (context.is_lit && layer.lit, in_world) {
        (false, _) => ListLighting::Unlit,
        (true, false) => ListLighting::Ambient,
        (true, true) => ListLighting::Full,
    };
    let settings = ListSettings {
        orientation: if upright { Orientation::Upright } else { Orientation::Flat },
        period,
        sorts_by_depth: layer.sorts_by_depth(),
        lighting,
        world_origin: layout.views[view].world_origin(),
        drift: camera.drift,
        is_among_solids: upright && context.has_solids,
        texels_per_pixel: params.density(camera.grid.scale, false).powi(2),
        time: scene.layer_time(layer),
        ..ListSettings::flat(camera.projector, CullRegion::of_view(layout, view, camera.grid, context.margin))
    };
    extra.casters = context.caster_areas.get(view).copied().flatten().filter(|_| upright && in_world);
    if group.bakes {
        let grids = group.sub_layers.iter().filter(|sub_layer| sub_layer.is_tiles());
        let origin = grids.clone().next().map_or(layer.origin(), |sub_layer| sub_layer.place.origin);
        let boxes = grids.map(|sub_layer| sub_layer.bounds().grown(DVec2::splat(sub_layer.style.margin().into())));
        let content = if period == DVec2::ZERO { boxes.fold(Rect::NOTHING, Rect::union) } else { Rect::EVERYTHING };
        extra.bake = (!content.is_empty()).then(|| (origin, content, params.density(camera.grid.scale, params.native)));
    }
    LayerQueue::new(camera, settings, extra)
}

/// The distance between the repeats of the layer that has these groups, or zero along an axis without them.
fn period(scene: &Scene, layout: &Layout, groups: &[SortGroup]) -> DVec2 {
    let SortGroup { id, layer, .. } = groups[0];
    if !layer.repeat.any() {
        return DVec2::ZERO;
    }
    let is_own = |other: Option<Id<Layer>>| other.or(scene.default_layer()) == id;
    let measure = || {
        let at =
            |position: DVec3, extent: Rect| extent.moved(layout.params.snapped(position.truncate() + layer.offset));
        let on_layer = |layer, _| Vec::from_iter(is_own(layer).then_some(Rect::EVERYTHING));
        let sprites = scene.near::<Sprite>(&on_layer);
        // At time zero, so that a sprite which walks or spins does not change the period.
        let sprites =
            sprites.filter(|(_, sprite)| is_own(sprite.layer) && sprite.parent.is_none()).filter_map(|(_, sprite)| {
                let resolved = ResolvedSprite::new(scene, sprite, layer, scene.layer_time(layer), 0.0)?;
                let item = resolved.shaped(DrawItem::new(DVec3::ZERO, resolved.cel.size, Style::PLAIN), None, 0.0);
                Some(at(sprite.position_at(0.0), item.extent()))
            });
        let texts = scene
            .near::<Text>(&on_layer)
            .filter(|(_, text)| is_own(text.layer) && text.parent.is_none())
            .filter_map(|(_, text)| {
                let laid_out = scene.text_layout(text)?;
                let corner = -text.pivot.unwrap_or(default_pivot(layer)).of(laid_out.size).as_dvec2();
                Some(at(
                    text.position,
                    laid_out.bounds.moved(corner).transformed(glam::DMat2::from_diagonal(text.scale.as_dvec2())),
                ))
            });
        let shapes =
            scene.near::<Primitive>(&on_layer).filter(|(_, shape)| is_own(shape.layer) && shape.parent.is_none());
        let shapes = shapes.map(|(_, shape)| at(shape.position, shape.bounds(glam::DMat2::IDENTITY)));
        let sub_layers = groups.iter().flat_map(|group| &group.sub_layers).map(|sub_layer| sub_layer.bounds());
        sub_layers
            .chain(sprites)
            .chain(texts)
            .chain(shapes)
            .filter(|rect| !rect.is_empty())
            .fold(Rect::NOTHING, Rect::union)
            .size()
            .round()
    };
    let period = layer.period.unwrap_or_else(measure);
    DVec2::select(layer.repeat & period.is_finite_mask() & period.cmpge(DVec2::ONE), period, DVec2::ZERO)
}
