//! Turns an emitter's particles into items. The scene computes each from its index and the time.

use glam::{BVec2, DMat2, DVec2, UVec2};

use super::extractor::Extractor;
use crate::frame::draw::{ExplicitOrder, QuadFlags, Style};
use crate::frame::layout::{Attachment, Placement};
use crate::frame::queue::{DrawItem, PlainFrame, solid_cel};
use crate::projection::Rect;
use crate::scene::{Anchor, Cel, Color, Emitter, Id, LayerKind, Particle, Resample};

pub(super) fn extract(walk: &mut Extractor) {
    for (id, emitter) in walk.scene.near::<Emitter>(&|layer, reach| walk.areas_in_sight(layer, reach)) {
        add(walk, id, emitter);
    }
}

fn add(walk: &mut Extractor, id: Id<Emitter>, emitter: &Emitter) -> Option<()> {
    let scene = walk.scene;
    let particles = scene.particles(id, emitter, walk.layout.params.grid)?;
    let group = walk.group_of(particles.layer)?;
    let image = match emitter.image {
        Some(image) => Some(scene.get(image)?),
        None => None,
    };
    let clip = image.zip(emitter.clip.as_ref()).and_then(|(image, name)| image.clips.get(name));
    let solid = solid_cel(emitter.size.unwrap_or(UVec2::ONE)).unwrap_or_else(|| Cel::white().clone());
    let cel_at =
        |age: f64| image.map_or(Some(&solid), |image| image.cel(clip.map_or(emitter.frame, |clip| clip.frame_at(age))));
    let style = Style {
        blend: emitter.blend,
        is_clean: image.is_some_and(|image| image.resample == Resample::Clean),
        ..walk.style(group, (Color::WHITE, particles.opacity), emitter.lit, emitter.material.as_deref())
    };
    let style = walk.with_glow_and_mask(style, emitter.glow, emitter.mask.as_deref());

    if let Some([least, most]) = particles.bounds() {
        let art = image.map_or(0.0, |image| image.reach())
            + emitter.size.unwrap_or(UVec2::ONE).as_dvec2().length()
            + f64::from(2 * style.margin());
        let reach =
            art * particles.axes.to_cols_array().map(f64::abs).iter().sum::<f64>() + least.z.abs().max(most.z.abs());
        let ground = Rect::new(least.truncate(), most.truncate()).grown(DVec2::ONE);
        walk.areas_in_sight(particles.layer, reach).iter().find(|area| area.overlaps(ground))?;
    }
    let layer = walk.groups[group].group.layer;
    let mut shift = layer.offset;
    if layer.kind == LayerKind::Screen {
        let fields = (emitter.layer, emitter.parent);
        let place = Placement::new(scene, &walk.layout.params, fields, Attachment::Picture(Anchor::TopLeft), |_| {
            emitter.position
        })?;
        shift += walk.layout.anchor_points(scene, place.attachment).first()?.point;
        // On a parent in the world, they count from where that is shown, not from its world position.
        if let (Some(parent), Some(lineage), false) = (emitter.parent, particles.lineage, place.is_child) {
            let root_layer = scene.layer_of(lineage.root_sprite.layer)?;
            let moved = root_layer.offset + root_layer.velocity * scene.layer_time(root_layer);
            shift += layer.offset - moved - scene.position_on(parent, walk.layout.params.grid)?.truncate();
        }
    }
    // Even particles out of sight take time to compute.
    walk.data.budget.spend_repeats(particles.upper_bound() as f64).then_some(())?;

    let explicit_order = (emitter.order != 0).then_some(ExplicitOrder { order: emitter.order, family: None });
    let is_simple = explicit_order.is_none() && particles.axes == DMat2::IDENTITY && style.suits_small_quads();
    let (queues, data) = (&mut walk.groups[group].queues, &mut walk.data);
    let mut frame: Option<PlainFrame> = None;
    let mut last = (Color::TRANSPARENT, QuadFlags::default());
    particles.for_each(|Particle { position, tint, age }| {
        let Some(cel) = cel_at(age).filter(|_| tint.a > 0 && style.tint.w > 0.0) else { return };
        let (pivot, size) = (position + shift.extend(layer.z), emitter.size.unwrap_or(cel.size));
        let corner = -(size / 2).as_dvec2();
        let style =
            if image.is_none() { style.painted(tint) } else { Style { tint: style.tint * tint.to_unit(), ..style } };
        if !frame.is_some_and(|frame| std::ptr::eq(frame.cel, cel)) {
            frame = PlainFrame::new(cel, corner).filter(|_| is_simple && size == cel.size);
        }
        let item = || DrawItem {
            axes: particles.axes,
            corner: particles.axes * corner,
            explicit_order,
            ..DrawItem::new(pivot, size, style)
        };
        for queue in queues.iter_mut() {
            match frame.as_mut().filter(|_| queue.main.takes_plain(pivot.z)) {
                Some(frame) => {
                    if last.0 != tint {
                        last = (tint, QuadFlags::new(data.styles.add(&style), BVec2::FALSE, false));
                    }
                    queue.main.add_plain(frame, (pivot, DVec2::ZERO), last.1, None, data);
                    if queue.casts() {
                        queue.cast(cel, &item(), (false, true), data);
                    }
                }
                None => queue.add(cel, &item(), (false, true), data),
            }
        }
    });
    Some(())
}
