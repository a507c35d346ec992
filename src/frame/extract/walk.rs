//! The order of the walk.

use glam::DVec2;

use super::casters::{Blocks, add_casters};
use super::extractor::Extractor;
use super::groups::{GroupExtractor, GroupLists, QueueContext, extractors};
use super::layers::{SubLayerContent, sort_groups};
use super::materials::MaterialCache;
use super::{grid_solids, lights, mask_lists, particles, primitives, solids, spaces, sprites, sun, text};
use crate::frame::draw::{Budget, DrawData, EffectStack, FrameLights, Style};
use crate::frame::layout::{Layout, PlanOptions};
use crate::frame::queue::{CardCasters, LayerQueue};
use crate::projection::Rect;
use crate::scene::{Block, EffectSource, GridPlace, LayerKind, Scene};

/// Repeats of one layer of blocks that cast shadows in one view.
const MOST_BLOCK_REPEATS: usize = 256;

/// Everything that the walk over the scene finds.
pub(crate) struct Extracted<'a> {
    pub(crate) data: DrawData,
    /// Back to front, with screen layers last.
    pub(crate) groups: Vec<GroupLists<'a>>,
    pub(crate) lights: Option<FrameLights>,
    pub(crate) effects: EffectStack,
}

pub(crate) fn extract<'a>(scene: &'a Scene, layout: &'a Layout, options: &PlanOptions) -> Extracted<'a> {
    profiling::scope!("pixloom extract");
    // Cards cost more among solids. To learn whether a sprite is one would take a walk of all the sprites, so the
    // walk assumes that none is, and starts again at the first that it meets.
    try_extract(scene, layout, options, false)
        .unwrap_or_else(|| try_extract(scene, layout, options, true).expect("it assumed solids"))
}

/// Returns `None` if a sprite needs a space and the frame has none. With `assumes_solids` it always has them.
fn try_extract<'a>(
    scene: &'a Scene,
    layout: &'a Layout,
    options: &PlanOptions,
    assumes_solids: bool,
) -> Option<Extracted<'a>> {
    let params = &layout.params;
    let canvas = params.shown().size() / params.world_scale * params.density(params.world_scale, false);
    let mut data = DrawData::new(Budget::new(canvas.element_product(), options.budget));
    let mut materials = MaterialCache::default();
    let is_empty = params.viewport.size.min_element() == 0;
    let applies = |source| !is_empty && options.effects && (options.world_layers || source == EffectSource::Output);
    let effects = materials.effects(scene, applies, &mut data.styles);

    // Lights come first, since their reach says which items out of sight may cast a shadow.
    let margin = effects.margin();
    let lights = applies(EffectSource::World).then(|| lights::gather(scene, layout, margin)).flatten();
    let caster_areas = &lights.as_ref().map_or_else(Vec::new, |lights| lights.caster_areas(layout.views.len()));
    let groups =
        if is_empty { Vec::new() } else { sort_groups(scene, params, options, (&mut materials, &mut data.styles)) };
    let (is_lit, is_turned) = (lights.is_some(), params.projection.axes.is_turned());
    let has_solids =
        assumes_solids || scene.count::<Block>() > 0 || groups.iter().any(|group| group.has_solids(is_turned));
    let mut groups = extractors(scene, layout, groups, &QueueContext { is_lit, has_solids, caster_areas, margin });
    let spaces = if has_solids { spaces::spaces(scene, layout, &mut groups, is_lit) } else { Vec::new() };

    // Each layer's items, in the order in which they are drawn.
    let mut walk = Extractor::new(scene, layout, data, materials, groups, spaces);
    walk.groups.iter_mut().for_each(|group| add_tiles(group, &mut walk.data));
    solids::add_wall_tiles(&mut walk);
    grid_solids::extract(&mut walk);
    solids::extract_blocks(&mut walk);
    sprites::extract(&mut walk)?;
    primitives::extract(&mut walk);
    particles::extract(&mut walk);
    text::extract(&mut walk);

    let Extractor { data, materials, groups, spaces, .. } = walk;
    let mut data = mask_lists::extract(scene, layout, materials, data, margin);
    let blocks: Vec<Blocks> = groups.iter().flat_map(|group| blocks(group, caster_areas, &mut data)).collect();
    let mut cards: Vec<_> = layout.views.iter().map(|_| CardCasters::default()).collect();
    let finish = |extractor: GroupExtractor<'a>| {
        let baked = (extractor.baked_style.unwrap_or(Style::PLAIN), extractor.tile_kind());
        let views =
            (extractor.queues.into_iter().zip(&mut cards)).map(|(queue, cards)| queue.finish(baked, cards, &mut data));
        GroupLists { layer: extractor.group.layer, parallax: extractor.group.parallax, views: views.collect() }
    };
    let mut groups = groups.into_iter().map(finish).collect();
    let solids = spaces::finish(spaces, &mut groups, layout.views.len(), &mut data);
    let sun = scene.shadow.filter(|_| has_solids && !data.budget.is_spent());
    data.depth.sun = sun.map(|sun| sun::casters(sun, layout, &cards, &solids));
    let lights = lights
        .filter(|_| !data.budget.is_spent())
        .map(|lights| add_casters(scene, lights, (&cards, &solids), &blocks, &data.budget));
    Some(Extracted { data, groups, lights, effects })
}

fn add_tiles(extractor: &mut GroupExtractor, data: &mut DrawData) {
    let kind = extractor.tile_kind();
    for queue in &mut extractor.queues {
        for sub_layer in extractor.group.sub_layers.iter().filter(|sub_layer| sub_layer.solids.is_none()) {
            let baked = extractor.group.bakes && sub_layer.is_tiles();
            queue.builders(baked).for_each(|builder| sub_layer.add_to(builder, kind, data));
        }
        queue.end_tiles();
    }
}

/// The grids of a group whose cells are blocks: once for each repeat that is in one of `areas`.
fn blocks<'a>(
    GroupExtractor { group, queues, .. }: &GroupExtractor<'a>,
    areas: &[Option<Rect>],
    data: &mut DrawData,
) -> Vec<Blocks<'a>> {
    let is_in_world = group.parallax == DVec2::ONE && group.layer.kind != LayerKind::Screen;
    let Some(height) = group.layer.walls.filter(|_| is_in_world) else { return Vec::new() };
    let (LayerQueue { camera, main, .. }, mut blocks) = (&queues[0], Vec::new());
    // Solids cast their own shadows.
    for sub_layer in group.sub_layers.iter().filter(|sub_layer| sub_layer.solids.is_none()) {
        let SubLayerContent::Tiles(grid) = sub_layer.content else { continue };
        let origin = camera.projector.snap_ground(sub_layer.place.origin) + camera.drift.extend(0.0);
        let mut steps = Vec::new();
        for area in areas.iter().flatten() {
            let copies = main.copies(sub_layer.bounds(), area.moved(-camera.drift), data).take(MOST_BLOCK_REPEATS);
            steps.extend(copies.filter(|step| !steps.contains(step)).collect::<Vec<_>>());
        }
        blocks.extend(steps.into_iter().map(|step| Blocks {
            grid,
            place: GridPlace { origin: origin + step.extend(0.0), ..sub_layer.place },
            height,
        }));
    }
    blocks
}
