//! Where an item stands, through its layer and its parents.

use glam::{DMat2, DVec2, DVec3};

use super::FrameParams;
use crate::projection::Rect;
use crate::scene::{Anchor, Id, Layer, LayerKind, Scene, Sprite};

/// What the position of an item on a screen layer counts from.
#[derive(Clone, Copy)]
pub(crate) enum Attachment {
    Picture(Anchor),
    Sprite(Id<Sprite>),
    /// The corner of these design pixels, which it covers.
    Fill(Rect),
}

impl Attachment {
    pub(crate) fn new(anchor: Anchor, attach: Option<Id<Sprite>>) -> Self {
        attach.map_or(Self::Picture(anchor), Self::Sprite)
    }

    fn of(sprite: &Sprite, params: &FrameParams) -> Self {
        sprite.fill.map_or(Self::new(sprite.anchor, sprite.attach), |fill| Self::Fill(params.filled(fill)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Placement<'a> {
    pub(crate) layer_id: Option<Id<Layer>>,
    pub(crate) layer: &'a Layer,
    /// The time on the clock of the item's layer.
    pub(crate) time: f64,
    /// The item's position with its layer's offset or, for a child, that of its family's root.
    pub(crate) pivot: DVec3,
    /// The offset from `pivot` to a child's own position.
    pub(crate) offset: DVec3,
    /// The sprite that stands at `pivot`.
    pub(crate) root: Option<(Id<Sprite>, &'a Sprite)>,
    /// How fast it moves, if it has no such sprite.
    pub(crate) velocity: DVec3,
    pub(crate) is_child: bool,
    pub(crate) attachment: Attachment,
    /// What it inherits.
    pub(crate) axes: DMat2,
    pub(crate) opacity: f32,
    pub(crate) visible: bool,
}

impl<'a> Placement<'a> {
    /// `None` if its layer or an ancestor is missing. `position` is given the time.
    pub(crate) fn new(
        scene: &'a Scene,
        params: &FrameParams,
        (layer, parent): (Option<Id<Layer>>, Option<Id<Sprite>>),
        attachment: Attachment,
        position: impl Fn(f64) -> DVec3,
    ) -> Option<Self> {
        let own_layer = scene.inherited_layer(layer, parent)?;
        let time = scene.layer_time(own_layer);
        let own = Self {
            layer_id: layer,
            layer: own_layer,
            time,
            pivot: position(time) + own_layer.origin(),
            offset: DVec3::ZERO,
            root: None,
            velocity: DVec3::ZERO,
            is_child: false,
            attachment,
            axes: DMat2::IDENTITY,
            opacity: 1.0,
            visible: true,
        };
        let Some(parent) = parent else { return Some(own) };
        let lineage = scene.lineage(parent, position(time), params.grid)?;
        let root_layer = scene.layer_of(lineage.root_sprite.layer)?;
        let (axes, opacity, visible) = (lineage.axes, lineage.opacity, lineage.visible);
        let child = Self { layer_id: layer.or(lineage.layer), axes, opacity, visible, ..own };
        if own_layer.kind == LayerKind::Screen && root_layer.kind != LayerKind::Screen {
            return Some(Self { attachment: Attachment::Sprite(parent), ..child });
        }
        // A child keeps to its root, wherever its own layer has drifted.
        let drift: DVec2 = root_layer.velocity * scene.layer_time(root_layer) - own_layer.velocity * time;
        Some(Self {
            pivot: lineage.root_position + root_layer.origin() + drift.extend(0.0),
            offset: lineage.offset,
            root: Some((lineage.root, lineage.root_sprite)),
            is_child: true,
            attachment: Attachment::of(lineage.root_sprite, params),
            ..child
        })
    }

    pub(crate) fn of_sprite(
        scene: &'a Scene,
        params: &FrameParams,
        id: Id<Sprite>,
        sprite: &'a Sprite,
    ) -> Option<Self> {
        let place = Self::new(scene, params, (sprite.layer, sprite.parent), Attachment::of(sprite, params), |time| {
            scene.own_position(sprite, time)
        })?;
        Some(Self { root: place.root.or(Some((id, sprite))), ..place })
    }
}
