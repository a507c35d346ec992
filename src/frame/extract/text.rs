//! Turns texts into items, one for each glyph. The scene caches their layout.

use glam::DMat2;

use super::extractor::Extractor;
use super::resolved_sprite::default_pivot;
use crate::frame::layout::{Attachment, Placement};
use crate::frame::queue::DrawItem;
use crate::scene::{Color, Id, Text, TextQuad, rotation};

pub(super) fn extract(walk: &mut Extractor) {
    let scene = walk.scene;
    for (id, text) in
        scene.near::<Text>(&|layer, reach| walk.areas_in_sight(layer, reach)).filter(|(_, text)| text.visible)
    {
        add(walk, id, text);
    }
}

fn add(walk: &mut Extractor, id: Id<Text>, text: &Text) -> Option<()> {
    let attachment = Attachment::new(text.anchor, text.attach);
    let place =
        Placement::new(walk.scene, &walk.layout.params, (text.layer, text.parent), attachment, |_| text.position)?;
    let place = place.visible.then(|| Placement { velocity: walk.scene.text_velocity(id), ..place })?;
    let (group, layout) = (walk.group_of(place.layer_id)?, walk.scene.text_layout(text)?);
    let style =
        walk.style(group, (Color::WHITE, text.opacity.min(1.0) * place.opacity), text.lit, text.material.as_deref());
    let style = walk.with_glow_and_mask(style, text.glow, text.mask.as_deref());
    let corner = -text.pivot.unwrap_or(default_pivot(place.layer)).of(layout.size).as_dvec2();
    let axes = place.axes * rotation(text.rotation.into()) * DMat2::from_diagonal(text.scale.as_dvec2());
    let extent = layout.bounds.grown(glam::DVec2::splat(style.margin().into())).moved(corner).transformed(axes);
    walk.for_each_queue(group, &place, (style, text.order), |queue, item, data| {
        if !queue.may_show(&item, extent) {
            return;
        }
        for TextQuad { cel, offset, color, .. } in text.quads(&layout, place.time, style.tint.w).iter() {
            let style = style.painted(*color);
            let glyph = DrawItem { axes, corner: axes * (corner + offset.as_dvec2()), size: cel.size, style, ..item };
            queue.add(cel, &glyph, (text.shadow, true), data);
        }
    });
    Some(())
}
