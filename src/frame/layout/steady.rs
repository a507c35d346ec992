//! Keeps moving things from trembling under a moving camera.
//!
//! A point P under a scroll E is normally drawn at `snap(P) - snap(E)`. If both move, the two terms
//! step in different frames and the point goes to and fro. There are three remedies:
//!
//! - A view's only target keeps that rule, and the *scroll* steps when the target does (`split.rs`).
//! - Any other moving point is drawn at `snap(P - r (E - T)) - T`, where T is the whole scroll. With
//!   r = 1 that is `snap(P - E)`: one rounding of a steady motion, so it is steady. A point much
//!   slower than the camera would then shake against the ground, so r falls with the ratio of their
//!   speeds, to the normal rule at rest. Any r above that ratio is still steady on screen.
//! - With smooth scrolling, a moving point is drawn on the grid and then *nudged* to the output pixel
//!   nearest its exact place.

use glam::{BVec2, DVec2, DVec3};

use super::{FrameParams, Projector, ScaleOffset, View};
use crate::projection::snap2;
use crate::scene::{Id, Layer, Scene, Sprite};

/// A speed in pixels a second. A slower point is at rest, and under a slower scroll every moving point has r = 1.
const AT_REST: f64 = 1e-6;
const SLOW_SCROLL: f64 = 12.0;

/// How far a moving item is drawn from where the grid's normal rule puts it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Correction {
    /// The move in whole grid pixels.
    pub(crate) step: DVec2,
    /// A further move in output pixels, which takes the item off its layer's grid.
    pub(crate) nudge: DVec2,
}

/// How one view sees one layer.
#[derive(Clone, Copy)]
pub(crate) struct LayerCamera<'a> {
    pub(crate) projector: Projector,
    /// Takes the layer's grid to the output.
    pub(crate) grid: ScaleOffset,
    /// How far the layer's `velocity` has carried it over the ground, as it is drawn and exactly.
    pub(crate) drift: DVec2,
    exact_drift: DVec2,
    /// `None` for a screen layer.
    view: Option<&'a View>,
    parallax: DVec2,
    /// How fast the layer moves, in `(u, v)`.
    velocity: DVec2,
}

impl<'a> LayerCamera<'a> {
    pub(crate) fn for_screen(params: &FrameParams, layer: &Layer, time: f64) -> Self {
        let drift = layer.velocity * time;
        let projector = Projector::flat(DVec2::ZERO, params.snapped(drift), params.snaps);
        Self {
            projector,
            grid: params.screen,
            drift,
            exact_drift: drift,
            view: None,
            parallax: DVec2::ONE,
            velocity: layer.velocity,
        }
    }

    pub(crate) fn for_view(scene: &Scene, view: &'a View, layer: &Layer, parallax: DVec2) -> Self {
        let (view, pushed) = (view.of_layer(layer), scene.offset_velocity(layer));
        let (params, drift) = (&view.params, layer.velocity * scene.layer_time(layer));
        let (axes, velocity) = (&params.projection.axes, params.projection.uv(layer.velocity.extend(0.0) + pushed));
        let (mut projector, mut grid) = (view.projector(parallax), view.grid(parallax));
        let mut camera = Self { projector, grid, drift, exact_drift: drift, view: Some(view), parallax, velocity };
        if params.projection.perspective.is_some() || params.is_turning {
            camera.projector.eye -= drift.extend(0.0);
            return camera;
        }
        // Drift is snapped on its own, so that the layer moves as one.
        let uv = axes.ground * drift;
        let mut whole = params.snapped(uv);
        // An offset that changes is steadied with the drift, though each item has it in its own position.
        let offset = if pushed == DVec3::ZERO { DVec2::ZERO } else { params.projection.uv(layer.origin()) };
        if camera.corrects() && params.smooth {
            grid = view.grid_showing(parallax, whole + snap2(offset), uv + offset);
        } else if camera.corrects() {
            whole = camera.steadied(view, uv + offset, camera.share(view, velocity)) - snap2(offset);
        }
        projector.centre += whole;
        Self { projector, grid, drift: axes.ground_at(whole), ..camera }
    }

    /// Whether any [`correction`](Self::correction) can be more than zero.
    #[inline]
    pub(crate) fn corrects(&self) -> bool {
        self.projector.has_ground_grid && self.view.is_some_and(|view| view.velocity.is_some())
    }

    pub(crate) fn follows(&self, id: Id<Sprite>) -> bool {
        self.view.is_some_and(|view| view.targets.contains(&id))
    }

    /// The correction for something at `position`, which moves over the layer at `velocity`. A sprite has an `id`.
    pub(crate) fn correction(&self, id: Option<Id<Sprite>>, position: DVec3, velocity: DVec3) -> Correction {
        let Some(view) = self.view.filter(|_| self.corrects()) else { return Correction::default() };
        let is_target = id.is_some_and(|id| self.follows(id));
        if velocity == DVec3::ZERO && !is_target {
            return Correction::default();
        }
        let projection = &self.projector.projection;
        let (own, velocity) = (projection.uv(position), projection.uv(velocity));
        let exact = own + projection.axes.ground * self.exact_drift;
        let whole = snap2(own) + self.projector.centre + view.scroll(self.parallax);
        let moves = velocity.abs().cmpgt(DVec2::splat(AT_REST)) | BVec2::splat(is_target);
        if view.params.smooth {
            let nudge = view.grid_showing(self.parallax, whole, exact).origin - self.grid.origin;
            return Correction { step: DVec2::ZERO, nudge: DVec2::select(moves, nudge, DVec2::ZERO) };
        }
        let mut share = self.share(view, velocity + self.velocity);
        if is_target {
            share = DVec2::select(BVec2::from(view.steps_with.map(|with| with == id)), DVec2::ZERO, share);
            // Its layer's scroll is rounded twice, so it cannot step with the target.
            share = DVec2::select(self.parallax.cmpne(DVec2::ONE), DVec2::ONE, share);
        }
        let step = self.steadied(view, exact, share) - whole;
        Correction { step: DVec2::select(moves, step, DVec2::ZERO), nudge: DVec2::ZERO }
    }

    /// The r of a point with this `(u, v)` velocity.
    ///
    /// It is well above the ratio of speeds. A changing r moves the point too, and the margin absorbs
    /// that while a damped camera gathers speed.
    fn share(&self, view: &View, velocity: DVec2) -> DVec2 {
        let scrolling = view.velocity.unwrap_or_default() * self.parallax;
        let share = (3.0 * velocity.abs() + SLOW_SCROLL) / scrolling.abs().max(DVec2::splat(SLOW_SCROLL));
        DVec2::select(velocity.abs().cmpgt(DVec2::splat(AT_REST)), share.min(DVec2::ONE), DVec2::ZERO)
    }

    /// `snap(P - r (E - T))`. The epsilon settles the tie of a point that keeps half a pixel from the camera.
    fn steadied(&self, view: &View, point: DVec2, share: DVec2) -> DVec2 {
        snap2(point - share * (view.exact_scroll(self.parallax) - view.scroll(self.parallax) - 1e-6))
    }
}
