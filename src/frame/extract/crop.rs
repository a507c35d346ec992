//! Places a screen layer's `crop`, which is given at the design size, in a picture of any size.

use crate::frame::layout::Layout;
use crate::limits::ATTACHMENTS;
use crate::projection::Rect;
use crate::scene::{Anchor, Emitter, Id, Item, Layer, LayerKind, Primitive, Scene, Sprite, Text, Tilemap};

/// The design pixels to which a layer is cropped. They move with the anchor that all of its items share, or else with
/// the picture's top left corner.
pub(super) fn placed(scene: &Scene, id: Option<Id<Layer>>, layout: &Layout) -> Option<Rect> {
    let layer = scene.get(id?)?;
    let crop = layer.crop?;
    let is_on = |own: Option<Id<Layer>>, parent: Option<Id<Sprite>>| {
        // A child with no layer of its own goes by its root, which is counted anyway.
        own.or_else(|| scene.default_layer().filter(|_| parent.is_none())) == id
    };
    let sprites = near::<Sprite>(scene, id).filter(|it| is_on(it.layer, it.parent) && it.fill.is_none());
    let texts = near::<Text>(scene, id).filter(|it| is_on(it.layer, it.parent));
    let shapes = near::<Primitive>(scene, id).filter(|it| is_on(it.layer, it.parent));
    let emitters = near::<Emitter>(scene, id).filter(|it| is_on(it.layer, it.parent));
    let has_tiles = layer.map.is_some() || scene.iter::<Tilemap>().any(|(_, it)| is_on(it.layer, None));
    let mut anchors = (sprites.map(|it| (it.anchor, it.parent.or(it.attach))))
        .chain(texts.map(|it| (it.anchor, it.parent.or(it.attach))))
        .chain(shapes.map(|it| (it.anchor, it.parent.or(it.attach))))
        .chain(emitters.map(|it| (Anchor::TopLeft, it.parent)))
        .chain(has_tiles.then_some((Anchor::TopLeft, None)))
        .map(|(anchor, host)| host.map_or(anchor, |host| anchor_of_host(scene, host)));
    let anchor = anchors.next().filter(|first| anchors.all(|anchor| anchor == *first)).unwrap_or(Anchor::TopLeft);
    let picture = layout.params.picture.whole();
    Some(
        crop.moved(
            picture.min + (anchor.of(picture.size().as_ivec2()) - anchor.of(layout.design.as_ivec2())).as_dvec2(),
        ),
    )
}

/// The items of one kind on a layer, among those of other layers that are awake.
fn near<T: Item>(scene: &Scene, id: Option<Id<Layer>>) -> impl Iterator<Item = &T> {
    let areas = |layer: Option<Id<Layer>>, _| {
        Vec::from_iter((layer.or(scene.default_layer()) == id).then_some(Rect::EVERYTHING))
    };
    scene.near::<T>(&areas).map(|(_, item)| item)
}

/// The anchor at the end of a chain of parents and attachments. One that ends in the world counts as the top left.
fn anchor_of_host(scene: &Scene, host: Id<Sprite>) -> Anchor {
    let chain = std::iter::successors(scene.get(host), |sprite| scene.get(sprite.parent.or(sprite.attach)?));
    let is_on_screen = |root: &&Sprite| scene.layer_of(root.layer).is_some_and(|layer| layer.kind == LayerKind::Screen);
    chain.take(2 * ATTACHMENTS).last().filter(is_on_screen).map_or(Anchor::TopLeft, |root| root.anchor)
}
