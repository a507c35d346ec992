//! A quick test of whether a cell of a grid can matter to a view, made before its faces are built.

use glam::{DMat2, DVec2, DVec3};

use super::ListSettings;
use crate::projection::Rect;

pub(crate) struct SolidSight {
    /// No cell whose middle is outside this matters.
    pub(crate) ground: Rect,
    /// A turned view covers only about half of that box.
    screen: Option<Screen>,
    /// The ground on which a cell may block a lamp.
    lamps: Rect,
}

struct Screen {
    from_ground: DMat2,
    /// Where a flat cell's middle has to be shown, from where the ground's origin is.
    rect: Rect,
    /// How much farther a cell, its mirror image or its shadow can reach for each unit of height.
    spread: DVec2,
}

impl SolidSight {
    pub(crate) fn all_of(ground: Rect) -> Self {
        Self { ground, screen: None, lamps: Rect::NOTHING }
    }

    /// For cells of this `radius` on a layer that has drifted. `sun` is the direction of shadows.
    pub(super) fn new(
        ground: Rect,
        settings: &ListSettings,
        (sun, lamps): (DVec2, Option<Rect>),
        (drift, radius): (DVec2, f64),
    ) -> Self {
        let (projector, projection) = (&settings.projector, &settings.projector.projection);
        let from_ground = projection.axes.ground;
        let origin = projector.centre + projection.uv(drift.extend(0.0) - projector.eye);
        let rect = settings
            .region
            .rect
            .moved(-origin)
            .grown((from_ground.x_axis.abs() + from_ground.y_axis.abs()) * radius + 1.0);
        let spread = projection.uv(DVec3::Z).abs() + (from_ground * sun).abs();
        Self {
            ground,
            screen: projection.perspective.is_none().then_some(Screen { from_ground, rect, spread }),
            lamps: lamps.map_or(Rect::NOTHING, |lamps| lamps.grown(DVec2::splat(radius + 1.0)).moved(-drift)),
        }
    }

    /// Whether a cell with this middle, which reaches this far up or down, may matter.
    #[inline]
    pub(crate) fn takes(&self, middle: DVec2, height: f64) -> bool {
        let shows = |it: &Screen| it.rect.grown(it.spread * height).contains(it.from_ground * middle);
        self.ground.contains(middle) && (self.screen.as_ref().is_none_or(shows) || self.lamps.contains(middle))
    }
}
