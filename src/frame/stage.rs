use glam::{DMat4, DVec2, DVec3, UVec2};

use super::{Viewport, Zoom};
use crate::limits::CANVAS_SIDE;
use crate::projection::{self, Insets, Projection, Rect, snap2};
use crate::scene::{Blending, Camera, Canvas, Color, Filter, InsetUnit, Scroll};

/// Zoom takes the world's scale no lower than this, and the upscale filters no further.
pub(super) const LEAST_SCALE: f64 = 0.25;
/// Perspective draws from this many times nearer than the camera's position to as many times farther.
pub(super) const DEPTH_RANGE: f64 = 16.0;

/// What all the views of a frame share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub(crate) viewport: Viewport,
    pub(crate) filter: Filter,
    pub(crate) blending: Blending,
    pub(crate) background: Color,
    pub(crate) border: Color,
    /// Design pixels to the output.
    pub(super) screen: Zoom,
    /// The output less any border, in design pixels.
    pub(super) picture: Rect,
    /// The picture less the insets, in design pixels.
    pub(super) play: Rect,
    pub(super) design_centre: DVec2,
    pub(super) focus: DVec2,
    /// Output pixels for each art pixel of the world.
    pub(super) world_scale: f64,
    pub(super) optics: Optics,
    pub(super) native: bool,
    pub(super) snaps: bool,
    pub(super) smooth: bool,
    pub(super) time: f64,
}

/// The camera's projection, without its position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Optics {
    /// A world offset to its orthographic `(u, v)`.
    pub(super) flat: DMat4,
    /// A world offset to homogeneous design pixels from the focus, with wgpu's depth.
    pub(super) perspective: Option<DMat4>,
    /// A point at `(u, v)` is shown at `(u, v) * focal / (distance - recession * dy)`.
    pub(super) focal: f64,
    pub(super) distance: f64,
    pub(super) recession: f64,
}

impl Optics {
    /// Straight down, with height ignored.
    pub(super) fn plan_view() -> Self {
        Self::orthographic(90.0, DVec2::ZERO)
    }

    fn orthographic(pitch: f64, height_axis: DVec2) -> Self {
        // One unit is one pixel, so the frustum is only a flip of y, and rounds nothing.
        let flat =
            DMat4::from_scale(DVec3::new(1.0, -1.0, 0.0)) * projection::view(DVec2::ZERO, pitch, 0.0, height_axis);
        Self { flat, perspective: None, focal: 1.0, distance: 1.0, recession: 0.0 }
    }

    fn new(camera: &Camera, resolution: DVec2, insets: Insets) -> Self {
        let orthographic = Self::orthographic(camera.pitch, camera.height_axis);
        if camera.projection == Projection::Orthographic {
            return orthographic;
        }
        let play = insets.play_area(resolution);
        let focal = play.size().y / 2.0 / (camera.fov.to_radians() / 2.0).tan();
        let distance = camera.distance.unwrap_or(focal);
        let matrix = DMat4::from_translation(-play.center().extend(0.0))
            * projection::screen_from_clip(resolution)
            * projection::perspective(camera.fov, resolution, insets, distance / DEPTH_RANGE..distance * DEPTH_RANGE)
            * projection::view(DVec2::ZERO, camera.pitch, distance, camera.height_axis);
        Self { perspective: Some(matrix), focal, distance, recession: camera.pitch.to_radians().cos(), ..orthographic }
    }

    /// What one unit of ground measures in `(u, v)`.
    #[inline]
    pub(super) fn squash(&self) -> DVec2 {
        DVec2::new(1.0, self.flat.y_axis.y)
    }

    /// The orthographic `(u, v)` of a world offset.
    #[inline]
    pub(super) fn uv(&self, offset: DVec3) -> DVec2 {
        offset.truncate() * self.squash() + offset.z * DVec2::new(self.flat.z_axis.x, self.flat.z_axis.y)
    }

    /// World units for each design pixel, across the screen, at `dy` south of the camera.
    pub(super) fn shrink_at(&self, dy: f64) -> f64 {
        (self.distance - self.recession * dy) / self.focal
    }

    /// The northmost and southmost `dy` that are drawn.
    pub(super) fn depth_limits(&self) -> (f64, f64) {
        let span = self.distance / self.recession;
        (span * (1.0 - DEPTH_RANGE), span * (1.0 - 1.0 / DEPTH_RANGE))
    }

    /// The `dy` at which a point that is `lift` above its ground shows `row` below the focus.
    pub(super) fn depth_at_row(&self, row: f64, lift: f64) -> Option<f64> {
        let slope = self.squash().y + row * self.recession / self.focal;
        let (far, near) = self.depth_limits();
        (slope > 0.0).then(|| ((row * self.distance / self.focal + lift) / slope).clamp(far, near))
    }
}

impl Stage {
    pub(super) fn new(canvas: &Canvas, camera: &Camera, viewport: Viewport, time: f64) -> Self {
        let design = canvas.size.clamp(UVec2::ONE, UVec2::splat(CANVAS_SIDE));
        let output = viewport.size.max(UVec2::ONE);
        let placement = canvas.fit.place(design, canvas.max_size.unwrap_or(design * 4), output);
        let (scale, picture) = (placement.scale, placement.picture);

        let insets = camera.inset.sides.scaled(match camera.inset.unit {
            InsetUnit::Design => 1.0,
            InsetUnit::Output => 1.0 / scale,
            InsetUnit::Ui(ui) => ui.pixels_per_unit(output.as_dvec2()) / scale,
        });
        let play = insets.play_area(picture.size());
        let design_centre = (design / 2).as_dvec2();
        // The nudge keeps the picture's fractional size from breaking a tie.
        let focus = design_centre + snap2(play.center() - picture.size() / 2.0 + 1e-9);

        let optics = Optics::new(camera, picture.size(), insets);
        Self {
            viewport,
            filter: canvas.filter,
            blending: canvas.blending,
            background: canvas.background,
            border: canvas.border,
            screen: Zoom { origin: placement.origin, scale },
            picture,
            play: play.moved(picture.min),
            design_centre,
            focus,
            world_scale: (scale * camera.zoom).max(scale.min(LEAST_SCALE)),
            optics,
            native: canvas.native,
            snaps: canvas.snap || !canvas.native,
            smooth: camera.scroll == Scroll::Smooth && !canvas.native && optics.perspective.is_none(),
            time,
        }
    }

    /// The viewport's corner in the render target.
    pub(crate) fn corner(&self) -> DVec2 {
        self.viewport.origin.as_dvec2()
    }

    /// The output less any border. Its edges may cut through pixels.
    pub(crate) fn shown(&self) -> Rect {
        self.screen.rect(self.picture)
    }

    /// The camera's zoom, as far as it takes effect.
    pub(super) fn zoom(&self) -> f64 {
        self.world_scale / self.screen.scale
    }

    pub(super) fn snapped(&self, point: DVec2) -> DVec2 {
        if self.snaps { snap2(point) } else { point }
    }
}
