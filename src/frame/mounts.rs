//! Where items on screen layers stand: at a point of the picture, over an inset or on a sprite.

use glam::DVec2;

use super::{Frame, Stage, View};
use crate::limits::ATTACHMENTS;
use crate::projection::{Rect, snap2};
use crate::scene::{Anchor, Id, LayerKind, Scene, Side, Sprite};

impl Stage {
    /// The whole design pixels that an inset touches.
    pub(super) fn inset(&self, side: Side) -> Rect {
        let (Rect { min, max }, play) = (self.picture, self.play);
        let inset = match side {
            Side::Left => Rect::new(min, max.with_x(play.min.x)),
            Side::Right => Rect::new(min.with_x(play.max.x), max),
            Side::Top => Rect::new(min, max.with_y(play.min.y)),
            Side::Bottom => Rect::new(min.with_y(play.max.y), max),
        };
        if inset.size().min_element() > 1e-6 { inset.whole() } else { Rect::new(inset.whole().min, inset.whole().min) }
    }
}

/// What the position of an item on a screen layer counts from.
#[derive(Clone, Copy)]
pub(super) struct Mount {
    pub(super) point: DVec2,
    /// Output pixels by which the item moves off the grid, to stay on a smoothly scrolling sprite.
    pub(super) nudge: DVec2,
}

impl Frame {
    /// One mount or, for an item that is attached, one for each view that shows its sprite.
    pub(super) fn mounts(
        &self,
        scene: &Scene,
        anchor: Anchor,
        attach: Option<Id<Sprite>>,
        fill: Option<Side>,
    ) -> Vec<Mount> {
        self.mounts_within(ATTACHMENTS, scene, anchor, attach, fill)
    }

    /// The same, or none if more than `links` attachments lead to it, as those of a ring do.
    fn mounts_within(
        &self,
        links: usize,
        scene: &Scene,
        anchor: Anchor,
        attach: Option<Id<Sprite>>,
        fill: Option<Side>,
    ) -> Vec<Mount> {
        let (stage, picture) = (&self.stage, self.stage.picture.whole());
        let fixed = |point| vec![Mount { point, nudge: DVec2::ZERO }];
        let host = match (fill, attach) {
            (Some(side), _) => return fixed(stage.inset(side).min),
            (None, None) => return fixed(picture.min + anchor.of(picture.size().as_ivec2()).as_dvec2()),
            (None, Some(_)) if links == 0 => return Vec::new(),
            (None, Some(host)) => host,
        };
        if let Some(pivots) = self.pivots_on_screen(links - 1, scene, host) {
            return pivots;
        }
        let followed = self.views.iter().any(|view| view.targets.contains(&host));
        let mount = |(index, view): (usize, &View)| {
            let shown = view.locate(scene, host)?;
            let owns = if followed { view.targets.contains(&host) } else { self.cells.view_at(shown) == index };
            let point = stage.snapped(stage.screen.inverse().point(shown) + 1e-6);
            let nudge =
                if stage.smooth { snap2((shown - stage.screen.point(point)) * 256.0) / 256.0 } else { DVec2::ZERO };
            owns.then_some(Mount { point, nudge })
        };
        self.views.iter().enumerate().filter_map(mount).collect()
    }

    /// Wherever a sprite's pivot is drawn, if it is on a screen layer.
    fn pivots_on_screen(&self, links: usize, scene: &Scene, id: Id<Sprite>) -> Option<Vec<Mount>> {
        let sprite = scene.get(id)?;
        let layer = scene.layer_of(sprite.layer).filter(|layer| layer.kind == LayerKind::Screen)?;
        let pivot = |mount: Mount| {
            let position = sprite.position_at(self.stage.time) + (layer.offset + mount.point).extend(0.0);
            Some(Mount { point: self.stage.screen_lens(layer).pivot(position)?, ..mount })
        };
        let mounts = self.mounts_within(links, scene, sprite.anchor, sprite.attach, sprite.fill);
        Some(mounts.into_iter().filter_map(pivot).collect())
    }

    /// The output point of the pivot of a sprite on a screen layer.
    pub(super) fn locate_on_screen(&self, scene: &Scene, id: Id<Sprite>) -> Option<DVec2> {
        let Mount { point, nudge } = *self.pivots_on_screen(ATTACHMENTS, scene, id)?.first()?;
        Some(self.stage.screen.point(point) + nudge)
    }
}
