//! Where a sprite is shown, and so where the items of screen layers stand: at a point of the picture,
//! over an inset or on a sprite.

use glam::DVec2;

use super::{Attachment, Correction, LayerCamera, Layout, Placement, View};
use crate::limits::ATTACHMENTS;
use crate::projection::snap2;
use crate::scene::{Id, LayerKind, Scene, Sprite};

/// The design point from which an item on a screen layer counts.
#[derive(Clone, Copy)]
pub(crate) struct AnchorPoint {
    pub(crate) point: DVec2,
    /// How many output pixels the item moves off the grid, to stay on a smoothly scrolling sprite.
    pub(crate) nudge: DVec2,
}

impl LayerCamera<'_> {
    /// The correction that an item takes from its own motion, or from the sprite that it moves with.
    pub(crate) fn correction_of(&self, scene: &Scene, place: &Placement) -> Correction {
        match place.root {
            Some((id, root)) if self.corrects() => self.correction(Some(id), place.pivot, scene.velocity(id, root)),
            _ => self.correction(None, place.pivot, place.velocity),
        }
    }

    /// The grid point of an item's own pivot, before any correction.
    fn grid_point(&self, place: &Placement) -> Option<DVec2> {
        let (projector, (pivot, scale)) = (&self.projector, self.projector.project(place.pivot)?);
        Some(projector.centre + projector.snapped(pivot) + projector.child_offset(place.offset, scale))
    }
}

/// The output point of the pivot of an item on a world layer.
fn shown_in(view: &View, scene: &Scene, place: &Placement) -> Option<DVec2> {
    let camera = LayerCamera::for_view(scene, view, place.layer, place.layer.parallax);
    let Correction { step, nudge } = camera.correction_of(scene, place);
    Some(camera.grid.point(camera.grid_point(place)? + step) + nudge).filter(|point| point.is_finite())
}

impl Layout {
    /// The output point of a sprite's pivot: a followed sprite's in its own view, and another's in the first.
    pub(crate) fn locate(&self, scene: &Scene, id: Id<Sprite>) -> Option<DVec2> {
        let place = Placement::of_sprite(scene, &self.params, id, scene.get(id)?)?;
        if place.layer.kind != LayerKind::Screen {
            return shown_in(&self.views[self.own_view(id, &place).unwrap_or(0)], scene, &place);
        }
        let AnchorPoint { point, nudge } = *self.pivots_on_screen(ATTACHMENTS, scene, &place).first()?;
        Some(self.params.screen.point(point) + nudge)
    }

    /// The view that follows a sprite, or its family's root.
    fn own_view(&self, id: Id<Sprite>, place: &Placement) -> Option<usize> {
        let following = |id| self.views.iter().position(|view| view.targets().contains(&id));
        following(id).or_else(|| following(place.root?.0))
    }

    /// The point from which an item counts. An attached item has one for each view that shows its sprite.
    pub(crate) fn anchor_points(&self, scene: &Scene, attachment: Attachment) -> Vec<AnchorPoint> {
        self.anchor_points_within(ATTACHMENTS, scene, attachment)
    }

    /// As `anchor_points`, but a chain of more than `links` attachments, such as a ring, gives no point.
    fn anchor_points_within(&self, links: usize, scene: &Scene, attachment: Attachment) -> Vec<AnchorPoint> {
        let (params, picture) = (&self.params, self.params.picture.whole());
        let fixed = |point| vec![AnchorPoint { point, nudge: DVec2::ZERO }];
        let host = match attachment {
            Attachment::Fill(rect) => return fixed(rect.min),
            Attachment::Picture(anchor) => return fixed(picture.min + anchor.of(picture.size().as_ivec2()).as_dvec2()),
            Attachment::Sprite(host) => host,
        };
        let place =
            scene.get(host).filter(|_| links > 0).and_then(|sprite| Placement::of_sprite(scene, params, host, sprite));
        let Some(place) = place else { return Vec::new() };
        if place.layer.kind == LayerKind::Screen {
            return self.pivots_on_screen(links - 1, scene, &place);
        }
        let own = self.own_view(host, &place);
        let anchor_point = |(index, view): (usize, &View)| {
            let shown = shown_in(view, scene, &place)?;
            let point = params.snapped(params.screen.inverse().point(shown) + 1e-6);
            let nudge =
                if params.smooth { snap2((shown - params.screen.point(point)) * 256.0) / 256.0 } else { DVec2::ZERO };
            (own.unwrap_or_else(|| self.regions.view_at(shown)) == index).then_some(AnchorPoint { point, nudge })
        };
        self.views.iter().enumerate().filter_map(anchor_point).collect()
    }

    /// Wherever the pivot of an item on a screen layer is drawn.
    fn pivots_on_screen(&self, links: usize, scene: &Scene, place: &Placement) -> Vec<AnchorPoint> {
        let camera = LayerCamera::for_screen(&self.params, place.layer, place.time);
        let pivot = |anchor: AnchorPoint| {
            let point = camera.grid_point(&Placement { pivot: place.pivot + anchor.point.extend(0.0), ..*place })?;
            Some(AnchorPoint { point, ..anchor })
        };
        self.anchor_points_within(links, scene, place.attachment).into_iter().filter_map(pivot).collect()
    }
}
