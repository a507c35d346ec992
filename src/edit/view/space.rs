//! Projects an item's own coordinates to the output, and the pointer back.
//!
//! Its layer's offset and parallax, its parents, its anchor and the camera together make one matrix. So one piece of
//! code keeps anything under the pointer, from a HUD's text to a child's path in perspective.

use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3, Vec4Swizzles};

use crate::frame::layout::{Layout, Projector, ScaleOffset};

#[derive(Clone, Copy)]
pub(crate) struct Space {
    /// From the coordinates in which the item's `position` is written.
    pub(crate) to_world: DAffine3,
    /// From the same coordinates to homogeneous output pixels.
    to_output: DMat4,
    /// The step in the world for one art pixel to the right on screen.
    right: DVec2,
}

impl Space {
    pub(super) fn new(layout: &Layout, projector: &Projector, grid: ScaleOffset, to_world: DAffine3) -> Self {
        let to_output = DMat4::from_translation((grid.origin + layout.params.corner()).extend(0.0))
            * DMat4::from_scale(DVec3::splat(grid.scale))
            * projector.matrix()
            * DMat4::from(DAffine3::from_translation(-projector.eye.with_z(0.0)) * to_world);
        Self { to_world, to_output, right: projector.projection.axes.right() }
    }

    /// World coordinates, on a layer with no parallax.
    pub(crate) fn world(layout: &Layout) -> Self {
        let view = &layout.views[0];
        Self::new(layout, &view.projector(DVec2::ONE), view.grid(DVec2::ONE), DAffine3::IDENTITY)
    }

    /// The same view of world points.
    pub(crate) fn for_world(&self) -> Self {
        Self { to_world: DAffine3::IDENTITY, to_output: self.to_output * DMat4::from(self.to_world.inverse()), ..*self }
    }

    /// A step in the world, in its own coordinates.
    pub(crate) fn step(&self, world: DVec3) -> DVec3 {
        Some(self.to_world.matrix3.inverse() * world).filter(|step| step.is_finite()).unwrap_or_default()
    }

    /// The step for one art pixel to the right on screen.
    pub(crate) fn right(&self) -> DVec3 {
        self.step(self.right.extend(0.0))
    }

    /// Where a point is shown, unless it is behind the eye.
    pub(crate) fn show(&self, point: DVec3) -> Option<DVec2> {
        let clip = self.to_output * point.extend(1.0);
        Some(clip.xy() / clip.w).filter(|shown| clip.w > 1e-3 && shown.is_finite())
    }

    /// The point under the pointer on the plane through `origin` that two steps span.
    pub(crate) fn meet(&self, pointer: DVec2, origin: DVec3, [across, down]: [DVec3; 2]) -> Option<DVec3> {
        let [x, y, w] =
            [across.extend(0.0), down.extend(0.0), origin.extend(1.0)].map(|it| (self.to_output * it).xyw());
        let found = DMat3::from_cols(x, y, w).inverse() * pointer.extend(1.0);
        let point = origin + (across * found.x + down * found.y) / found.z;
        // Towards the horizon a pixel covers any distance.
        Some(point).filter(|point| found.z > 0.0 && point.distance(origin) < 1e6)
    }

    /// The point under the pointer that is level with `origin`.
    pub(crate) fn level(&self, pointer: DVec2, origin: DVec3) -> Option<DVec3> {
        self.meet(pointer, origin, [DVec3::X, DVec3::Y])
    }

    /// How many steps from `origin` the point of that line is that is shown nearest to the pointer.
    pub(crate) fn along(&self, pointer: DVec2, origin: DVec3, step: DVec3) -> Option<f64> {
        let (start, step) = (self.to_output * origin.extend(1.0), self.to_output * step.extend(0.0));
        let shown = step.xy() * start.w - start.xy() * step.w;
        let steps = shown.dot(pointer * start.w - start.xy()) / shown.dot(step.xy() - pointer * step.w);
        Some(steps).filter(|steps| steps.abs() < 1e6 && start.w + steps * step.w > 0.0)
    }
}
