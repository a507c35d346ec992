use glam::{DVec2, UVec2};

use super::{CameraProjection, ScaleOffset, Viewport};
use crate::limits::CANVAS_SIDE;
use crate::projection::{Rect, ScreenAxes, snap2};
use crate::scene::{Blending, Camera, Canvas, Color, Fill, Filter, InsetUnit, Layer, PixelGrid, Scroll};

/// The smallest scale that zoom gives the world, and the smallest that the upscale filters.
const LEAST_SCALE: f64 = 0.25;

/// What all the views of a frame share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameParams {
    pub(crate) viewport: Viewport,
    pub(crate) filter: Filter,
    pub(crate) blending: Blending,
    pub(crate) background: Color,
    pub(crate) border: Color,
    /// Takes design pixels to the output.
    pub(crate) screen: ScaleOffset,
    /// The output less any border, in design pixels.
    pub(crate) picture: Rect,
    /// The picture less the insets, in design pixels.
    pub(crate) play: Rect,
    pub(crate) design_centre: DVec2,
    /// The design point that shows the camera's position.
    pub(crate) focus: DVec2,
    /// The number of output pixels in one art pixel of the world.
    pub(crate) world_scale: f64,
    pub(crate) projection: CameraProjection,
    /// What the places of children depend on.
    pub(crate) grid: PixelGrid,
    pub(crate) native: bool,
    /// Whether positions are rounded to the grid.
    pub(crate) snaps: bool,
    /// Whether layers scroll by output pixels.
    pub(crate) smooth: bool,
    /// Whether the yaw is changing. Positions are then measured from the camera, and rounded once.
    pub(crate) is_turning: bool,
}

impl FrameParams {
    pub(crate) fn new(canvas: &Canvas, camera: &Camera, viewport: Viewport) -> Self {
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
        // The epsilon keeps rounding error in the picture's size from deciding a tie.
        let focus = design_centre + snap2(play.center() - picture.size() / 2.0 + 1e-9);

        let projection = CameraProjection::new(camera, picture.size(), insets);
        Self {
            viewport,
            filter: canvas.filter,
            blending: canvas.blending,
            background: canvas.background,
            border: canvas.border,
            screen: ScaleOffset { origin: placement.origin, scale },
            picture,
            play: play.moved(picture.min),
            design_centre,
            focus,
            world_scale: (scale * camera.zoom).max(scale.min(LEAST_SCALE)),
            projection,
            grid: PixelGrid::new(canvas, camera),
            native: canvas.native,
            snaps: canvas.snap || !canvas.native,
            smooth: camera.scroll == Scroll::Smooth && !canvas.native && projection.perspective.is_none(),
            is_turning: false,
        }
    }

    /// These parameters for a camera whose yaw is changing.
    pub(crate) fn turning(self) -> Self {
        Self { is_turning: true, smooth: false, ..self }
    }

    /// How a world layer is shown.
    pub(crate) fn axes_of(&self, layer: &Layer) -> ScreenAxes {
        if layer.turns { self.projection.axes } else { self.projection.axes.facing_north() }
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
    pub(crate) fn zoom(&self) -> f64 {
        self.world_scale / self.screen.scale
    }

    pub(crate) fn snapped(&self, point: DVec2) -> DVec2 {
        if self.snaps { snap2(point) } else { point }
    }

    /// Whether the ground has a pixel grid, as it has unless it is in perspective, is turning or does not snap.
    pub(crate) fn has_ground_grid(&self) -> bool {
        self.snaps && self.projection.perspective.is_none() && !self.is_turning
    }

    /// Texels to the design pixel, on a plane with this scale.
    pub(crate) fn density(&self, scale: f64, native: bool) -> f64 {
        // Below the smallest filtered scale, a plane keeps every n-th pixel. An odd n avoids ties.
        if native { scale } else { 1.0 / (((LEAST_SCALE / scale - 1e-9).ceil() / 2.0).floor() * 2.0 + 1.0) }
    }

    /// The whole design pixels that a sprite with this `fill` covers.
    pub(crate) fn filled(&self, fill: Fill) -> Rect {
        let (Rect { min, max }, play) = (self.picture, self.play);
        let inset = match fill {
            Fill::All => return self.picture.whole(),
            Fill::Left => Rect::new(min, max.with_x(play.min.x)),
            Fill::Right => Rect::new(min.with_x(play.max.x), max),
            Fill::Top => Rect::new(min, max.with_y(play.min.y)),
            Fill::Bottom => Rect::new(min.with_y(play.max.y), max),
        };
        if inset.size().min_element() > 1e-6 { inset.whole() } else { Rect::new(inset.whole().min, inset.whole().min) }
    }
}
