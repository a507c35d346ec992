//! Gives each mask that the walk has met a draw list of its own.

use super::extractor::Extractor;
use super::groups::{QueueContext, extractors};
use super::layers::SortGroup;
use super::materials::MaterialCache;
use super::{primitives, sprites};
use crate::frame::draw::{DrawData, FrameMask};
use crate::frame::layout::{Attachment, Layout, Placement};
use crate::scene::{Anchor, Blend, MaskSource, Primitive, Scene, Sprite};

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
            MaskSource::Shape(shape) => (shape.layer, shape.parent),
        };
        let place =
            Placement::new(scene, &layout.params, home, Attachment::Picture(Anchor::TopLeft), |_| Default::default());
        let groups =
            Vec::from_iter(place.map(|place| SortGroup::bare(place.layer_id.or(scene.default_layer()), place.layer)));
        let context = QueueContext { is_lit: false, has_solids: false, caster_areas: &[], margin };
        let groups = extractors(scene, layout, groups, &context);
        let mut walk = Extractor::new(scene, layout, data, materials, groups, Vec::new());
        walk.is_for_mask = true;
        match source {
            MaskSource::Sprite(id, sprite) => {
                let bare = Sprite { opacity: 1.0, blend: Blend::Normal, mask: None, ..sprite.clone() };
                sprites::add(&mut walk, id, &Sprite { silhouette: crate::scene::Color::TRANSPARENT, ..bare });
            }
            MaskSource::Shape(shape) => {
                primitives::add(
                    &mut walk,
                    &Primitive { opacity: 1.0, blend: Blend::Normal, mask: None, ..shape.clone() },
                );
            }
        }
        (data, materials) = (walk.data, walk.materials);
        let queues = walk.groups.into_iter().flat_map(|group| group.queues);
        let views = queues.map(|queue| Some((data.add_list(queue.main.finish())?, queue.camera.grid))).collect();
        data.masks.push(FrameMask { cut_by, views });
    }
    data
}
