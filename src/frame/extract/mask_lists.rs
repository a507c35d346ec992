//! Gives each mask that the walk has met a draw list of its own.

use super::extractor::Extractor;
use super::groups::{QueueContext, extractors};
use super::layers::SortGroup;
use super::materials::MaterialCache;
use super::spaces::spaces;
use super::{primitives, sprites};
use crate::frame::draw::{DrawData, FrameMask, Style};
use crate::frame::layout::{Attachment, Layout, Placement};
use crate::frame::queue::{LayerQueue, SpaceQueue};
use crate::scene::{Anchor, Blend, Color, MaskSource, Primitive, Scene, Sprite};

/// Fills `data.masks`. A mask may be cut by one that nothing else uses, so the list grows as it is gone through.
pub(super) fn extract(
    scene: &Scene,
    layout: &Layout,
    mut materials: MaterialCache,
    mut data: DrawData,
    margin: f64,
) -> DrawData {
    while let Some(source) = materials.masks.get(data.masks.len()).and_then(|mask| scene.mask_source(mask)) {
        let cut_by = materials.mask(scene, source.mask());
        let home = match source {
            MaskSource::Sprite(_, sprite) => (sprite.layer, sprite.parent),
            MaskSource::Shape(_, shape) => (shape.layer, shape.parent),
        };
        let place =
            Placement::new(scene, &layout.params, home, Attachment::Picture(Anchor::TopLeft), |_| Default::default());
        let groups = Vec::from_iter(place.map(|place| {
            let material = materials.material(scene, place.layer.material.as_deref(), &mut data.styles);
            SortGroup::bare(place.layer_id.or(scene.default_layer()), place.layer, Style { material, ..Style::PLAIN })
        }));
        let has_solids = matches!(source, MaskSource::Sprite(_, sprite) if scene.is_solid(sprite));
        let context = QueueContext { is_lit: false, has_solids, caster_areas: &[], margin };
        let mut groups = extractors(scene, layout, groups, &context);
        let spaces = if has_solids { spaces(scene, layout, &mut groups, false) } else { Vec::new() };
        let mut walk = Extractor::new(scene, layout, data, materials, groups, spaces);
        walk.is_for_mask = true;
        match source {
            MaskSource::Sprite(id, sprite) => {
                let bare = Sprite { opacity: 1.0, blend: Blend::Normal, mask: None, ..sprite.clone() };
                sprites::add(&mut walk, id, &Sprite { silhouette: Color::TRANSPARENT, ..bare });
            }
            MaskSource::Shape(id, shape) => {
                primitives::add(
                    &mut walk,
                    id,
                    &Primitive { opacity: 1.0, blend: Blend::Normal, mask: None, ..shape.clone() },
                );
            }
        }
        (data, materials) = (walk.data, walk.materials);
        let mut solids = walk.spaces.into_iter().flat_map(|space| space.queues);
        let list_of = |queue: LayerQueue| {
            let list = solids.next().map_or_else(|| Some(queue.main.finish()), SpaceQueue::into_flat_list)?;
            Some((data.add_list(list)?, queue.camera.grid))
        };
        let views: Vec<_> = walk.groups.into_iter().flat_map(|group| group.queues).map(list_of).collect();
        let is_off_grid = !layout.params.snaps
            || layout.params.projection.perspective.is_some()
            || views.iter().flatten().any(|(list, _)| data[*list].transforms.iter().any(|it| !it.keeps_to_grid()));
        data.masks.push(FrameMask { cut_by, is_off_grid, views });
    }
    data
}
