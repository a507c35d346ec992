//! Turns shapes into items. `raster` cuts each into rectangles that do not overlap, and for a shader
//! those are painted into one bitmap.

use glam::{DMat2, DVec2};

use super::extractor::Extractor;
use crate::frame::layout::{Attachment, Placement};
use crate::frame::queue::{DrawItem, Orientation};
use crate::projection::Rect;
use crate::scene::{Cel, Color, Id, Primitive};

/// How far from its pivot a shape is rasterised, where the view does not say.
const FARTHEST: f64 = 16384.0;
/// The most pixels in the bitmap of a shape that has a shader. A larger one stays in rectangles.
const BITMAP_PIXELS: f64 = (1 << 22) as f64;

pub(super) fn extract(walk: &mut Extractor) {
    let shapes = walk.scene.near::<Primitive>(&|layer, reach| walk.areas_in_sight(layer, reach));
    for (id, primitive) in shapes.filter(|(_, primitive)| primitive.visible) {
        add(walk, id, primitive);
    }
}

pub(super) fn add(walk: &mut Extractor, id: Id<Primitive>, shape: &Primitive) -> Option<()> {
    let attachment = Attachment::new(shape.anchor, shape.attach);
    let place =
        Placement::new(walk.scene, &walk.layout.params, (shape.layer, shape.parent), attachment, |_| shape.position)?;
    let place = Placement { velocity: walk.scene.shape_velocity(id), ..place };
    let (place, group) = (walk.shown(place)?, walk.group_of(place.layer_id)?);
    let mut style = walk.style(group, (Color::WHITE, shape.opacity.min(1.0) * place.opacity), shape.lit, None);
    style = walk.with_glow_and_mask(style, shape.glow, shape.mask.as_deref());
    style.blend = shape.blend;
    let bounds = shape.bounds(place.axes);
    let is_small = !bounds.is_empty() && bounds.size().element_product() <= BITMAP_PIXELS;
    let bitmap = style.material.filter(|_| is_small).map(|_| bitmap(shape, place.axes, bounds));
    // Margins around rectangles would overlap.
    style.material.iter_mut().filter(|_| !is_small).for_each(|material| material.margin = 0);
    let extent = bounds.grown(DVec2::splat(style.margin().into()));
    walk.for_each_queue(group, &place, (style, shape.order), |queue, item, data| {
        if !queue.may_show(&item, extent) {
            return;
        }
        if let Some(cel) = &bitmap {
            let whole = DrawItem { axes: DMat2::IDENTITY, corner: bounds.min, size: cel.size, ..item };
            return queue.add(cel, &whole, (false, true), data);
        }
        let (main, position) = (&queue.main, item.pivot + item.offset);
        let clip = if main.settings.orientation == Orientation::Flat && !main.repeats().any() {
            main.ground_in_sight(DVec2::new(2.0, 2.0 + position.z.abs())).moved(-position.truncate())
        } else {
            Rect::new(DVec2::splat(-FARTHEST), DVec2::splat(FARTHEST))
        };
        shape.rasterize(place.axes, clip, &mut |min, size, color: Color| {
            let style = style.painted(color);
            let span = DrawItem { axes: DMat2::IDENTITY, corner: min.as_dvec2(), size, style, abuts: true, ..item };
            queue.add(Cel::white(), &span, (false, true), data);
        });
    });
    Some(())
}

fn bitmap(shape: &Primitive, axes: DMat2, bounds: Rect) -> Cel {
    let mut patches = Vec::new();
    shape.rasterize(axes, bounds, &mut |min, size, color| {
        patches.push(((min - bounds.min.as_ivec2()).as_uvec2(), size, color));
    });
    shape.bitmap.of(bounds.size().as_uvec2(), patches)
}
