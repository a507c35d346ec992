//! Turns sprites into items. Most are only moved, flipped and coloured, and take a fast path.

use std::hint::cold_path;

use glam::{BVec2, DVec2, DVec3, UVec2, Vec2, Vec4};

use super::extractor::Extractor;
use super::groups::GroupExtractor;
use super::resolved_sprite::ResolvedSprite;
use super::solids;
use crate::frame::draw::{DrawData, QuadFlags, Style, StyleId};
use crate::frame::layout::{Attachment, Correction, Placement};
use crate::frame::queue::{DrawItem, LayerQueue, PlainFrame};
use crate::limits::TARGETS;
use crate::scene::{Blend, Color, Id, LayerKind, Resample, Scene, Sprite};

/// Once a list has this many quads that are not small, further sprites stay on the grid under smooth
/// scrolling. Each that leaves it needs a plane.
const MOST_NUDGED: usize = 512;

#[derive(PartialEq)]
pub(super) enum Added {
    Done,
    /// The sprite is a solid or has a silhouette, and its layer is in no space.
    LacksSpace,
}

type Entry<'a> = (Id<Sprite>, &'a Sprite);

/// Returns `None` if it meets a sprite that needs a space, in a frame that has none.
pub(super) fn extract(walk: &mut Extractor) -> Option<()> {
    let scene = walk.scene;
    let mut sprites = scene.near::<Sprite>(&|layer, reach| walk.areas_in_sight(layer, reach));
    let mut next = sprites.next();
    while let Some(first) = next {
        next = walk
            .group_of(first.1.layer)
            .map_or(next, |group| add_plain_run(&mut walk.groups[group], scene, first, &mut sprites, &mut walk.data));
        if let Some((id, sprite)) = next.filter(|(_, sprite)| sprite.layer == first.1.layer) {
            if sprite.visible && add(walk, id, sprite) == Some(Added::LacksSpace) {
                return None;
            }
            next = sprites.next();
        }
    }
    Some(())
}

/// Whether it is neither turned nor scaled.
#[inline]
fn is_untransformed(sprite: &Sprite) -> bool {
    (sprite.rotation == 0.0) & (sprite.spin == 0.0) & (sprite.scale == Vec2::ONE)
}

/// The fast path, for `first` and the sprites that follow it on its layer. Returns the first that it does not take.
///
/// `cold_path` marks the branches that make calls, so that the others keep their values in registers.
#[inline(never)]
fn add_plain_run<'a>(
    extractor: &mut GroupExtractor<'a>,
    scene: &'a Scene,
    first: Entry<'a>,
    rest: &mut impl Iterator<Item = Entry<'a>>,
    data: &mut DrawData,
) -> Option<Entry<'a>> {
    let GroupExtractor { group, time, queues, sprite_cache: Some(cache), .. } = extractor else { return Some(first) };
    let (layer, time, offset, tint) = (first.1.layer, *time, group.layer.origin(), group.style.tint);
    let (takes_raised, corrects) = (queues[0].main.takes_plain(1.0), queues[0].camera.corrects());
    let (casts, is_tinted) = (queues.iter().any(LayerQueue::casts), tint != Style::PLAIN.tint);
    let (queues, mut steps) = (&mut queues[..], [DVec2::ZERO; TARGETS]);
    let mut next = Some(first);
    while let Some((id, sprite)) = next {
        let is_simple = is_untransformed(sprite)
            && (sprite.parent.is_none() & sprite.material.is_none() & sprite.recolor.is_none())
            && (sprite.form.is_none() & (sprite.silhouette.a | sprite.outline.a == 0))
            && (sprite.size.is_none() && sprite.order == 0 && sprite.glow == 0.0 && sprite.mask.is_none());
        if !(is_simple && sprite.layer == layer && sprite.visible) {
            break;
        }
        let position = scene.own_position(sprite, time);
        let pivot = position + offset;
        if !takes_raised && pivot.z != 0.0 {
            break;
        }
        if corrects {
            cold_path();
            let Some(corrected) = steady_steps(queues, scene, (id, sprite), pivot) else { break };
            steps = corrected;
        }
        let Some(frame) = cache.frame(scene, sprite, group.layer, time) else { break };

        let is_uncolored = (sprite.tint.to_bits() == u32::MAX)
            & (sprite.opacity == 1.0)
            & (sprite.flash.a == 0)
            & (sprite.blend == Blend::Normal)
            & sprite.lit;
        let style = if is_uncolored & !is_tinted {
            StyleId::PLAIN
        } else {
            let style = plain_style(sprite, tint);
            if style.tint.w > 0.0 { data.styles.add(&style) } else { break }
        };
        let flags = QuadFlags::new(style, BVec2::new(sprite.flip_x, sprite.flip_y), sprite.pickable);
        for (queue, step) in queues.iter_mut().zip(&steps) {
            queue.main.add_plain(frame, (pivot, *step), flags, Some(id), data);
            if casts {
                cold_path();
                cast(queue, frame, (id, sprite), (pivot, *step), tint, data);
            }
        }
        next = rest.next();
    }
    next
}

#[inline]
fn plain_style(sprite: &Sprite, layer_tint: Vec4) -> Style {
    let tint = layer_tint * sprite.tint.faded(sprite.opacity);
    Style { tint, flash: sprite.flash, blend: sprite.blend, lit: sprite.lit, ..Style::PLAIN }
}

// What follows is kept out of line, so that the loop above stays short.

/// The whole pixels by which each view moves a sprite to keep it steady, unless one takes it off the grid.
#[inline(never)]
fn steady_steps(
    queues: &[LayerQueue],
    scene: &Scene,
    (id, sprite): (Id<Sprite>, &Sprite),
    pivot: DVec3,
) -> Option<[DVec2; TARGETS]> {
    let (mut steps, velocity) = ([DVec2::ZERO; TARGETS], scene.velocity(id, sprite));
    for (queue, step) in queues.iter().zip(&mut steps) {
        let correction = queue.camera.correction(Some(id), pivot, velocity);
        if correction.nudge != DVec2::ZERO && (queue.main.transformed() < MOST_NUDGED || queue.camera.follows(id)) {
            return None;
        }
        *step = correction.step;
    }
    Some(steps)
}

/// Adds the shadows and the mirror image of a sprite that took the fast path.
#[inline(never)]
fn cast(
    queue: &mut LayerQueue,
    frame: &PlainFrame,
    (id, sprite): (Id<Sprite>, &Sprite),
    (pivot, step): (DVec3, DVec2),
    layer_tint: Vec4,
    data: &mut DrawData,
) {
    let item = frame.item(pivot, BVec2::new(sprite.flip_x, sprite.flip_y), plain_style(sprite, layer_tint));
    let item = DrawItem { owner: Some(id), correction: Correction { step, nudge: DVec2::ZERO }, ..item };
    queue.cast(frame.cel, &item, (sprite.shadow, sprite.reflection), data);
}

#[inline(never)]
pub(super) fn add(walk: &mut Extractor, id: Id<Sprite>, sprite: &Sprite) -> Option<Added> {
    let place = walk.shown(Placement::of_sprite(walk.scene, &walk.layout.params, id, sprite)?)?;
    let group = walk.group_of(place.layer_id)?;
    let resolved =
        ResolvedSprite::new(walk.scene, sprite, place.layer, place.time, walk.layout.params.grid.yaw_on(place.layer))?;
    // A solid's colour is its `tint`.
    let (color, tint) = if sprite.image.is_none() { (sprite.tint, Color::WHITE) } else { (Color::WHITE, sprite.tint) };
    let style = walk.style(group, (tint, sprite.opacity), sprite.lit, sprite.material.as_deref());
    let style = walk.with_glow_and_mask(style, sprite.glow, sprite.mask.as_deref());
    let resample = sprite.resample.or_else(|| Some(walk.scene.get(sprite.image?)?.resample));
    let style = Style {
        is_clean: resample == Some(Resample::Clean),
        tint: style.tint.with_w(style.tint.w * place.opacity),
        flash: sprite.flash,
        blend: sprite.blend,
        recolor: walk
            .materials
            .recolor(walk.scene, sprite.recolor, place.time, &mut walk.data.styles)
            .or(style.recolor),
        ..style
    };
    // The colour of an outlined rectangle goes into its art, so that it does not tint the outline.
    let (unpainted, style) = (style, style.painted(color));
    let outlined = |item: &DrawItem| resolved.outlined(&DrawItem { style: unpainted, ..*item }, color);
    let fill = match place.attachment {
        Attachment::Fill(rect) if place.layer.kind == LayerKind::Screen && !place.is_child => {
            Some(rect.size().as_uvec2())
        }
        _ => None,
    };

    let needs_space = resolved.form.is_some()
        || resolved.is_model
        || (sprite.silhouette.a > 0 && place.layer.kind == LayerKind::Upright);
    if needs_space && walk.groups[group].space.is_none() {
        return Some(Added::LacksSpace);
    }
    if resolved.is_model {
        solids::add_model(walk, (group, &place), (id, sprite, &resolved.form.clone().unwrap_or_default()), style);
        return Some(Added::Done);
    }
    if let Some(form) = &resolved.form {
        let item = DrawItem { offset: place.offset, axes: place.axes, ..DrawItem::new(place.pivot, UVec2::ONE, style) };
        let item = resolved.shaped(item, None, place.time);
        let outlined = outlined(&item);
        let art = outlined.as_ref().map_or((resolved.cel, &item), |(cel, item)| (cel, item));
        solids::add_sprite(walk, (group, &place), (id, sprite, form), art);
        return Some(Added::Done);
    }

    // Flat repeats are baked, as tiles are. A bake is lit and blended as one.
    let extractor = &mut walk.groups[group];
    let baked = extractor.group.bakes
        && extractor.queues[0].main.repeats().any()
        && (is_untransformed(sprite) && !place.is_child && place.pivot.z == 0.0 && sprite.lit)
        && *extractor.baked_style.get_or_insert(style.of_bake()) == style.of_bake();
    walk.for_each_queue(group, &place, (style, sprite.order), |queue, item, data| {
        let item = DrawItem {
            owner: Some(id),
            pickable: sprite.pickable,
            silhouette: sprite.silhouette,
            ..resolved.shaped(item, fill, place.time)
        };
        let outlined = outlined(&item);
        let (cel, item) = outlined.as_ref().map_or((resolved.cel, &item), |(cel, item)| (cel, item));
        if baked {
            let item = DrawItem { correction: Correction::default(), ..*item };
            queue.builders(true).for_each(|builder| builder.add_repeated(cel, &item, data));
        } else {
            queue.add(cel, item, (sprite.shadow, sprite.reflection), data);
        }
    });
    Some(Added::Done)
}
